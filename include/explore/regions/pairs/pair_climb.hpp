#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/regions/pairs/quest.hpp"

namespace explore::detail::pairs {

[[nodiscard]] inline Value random_value(const Trait& trait, const Values& values, Random& random) {
  const std::vector<Index> levels = values.levels.list();
  const std::int64_t kinds_of_number = values.has_numbers() ? 7 : 0;
  const std::int64_t pick = random.below(std::ssize(levels) + kinds_of_number);
  if (pick < std::ssize(levels)) return {.level = levels[pick]};
  return trait.nearest_number(values, random.uniform(values.lower, values.upper));
}

/// Of a cell that holds a pair.
[[nodiscard]] inline Spot random_pair(const PairSpace& space, const Cell& cell, Random& random) {
  Spot spot;
  for (Index a = 0; a < space.axis_count(); ++a)
    spot.push_back(random_value(space.trait(a), cell[a], random));
  return space.as_a_pair(std::move(spot), cell);
}

/// Each level, and numbers at `steps` equal steps from end to end.
[[nodiscard]] inline std::vector<Value> spread_over(const Trait& trait, const Values& values, int steps) {
  std::vector<Value> spread;
  for (const Index level : values.levels.list()) spread.push_back({.level = level});
  for (int k = 0; k <= steps && values.has_numbers(); ++k) {
    const Value value = trait.nearest_number(values, std::lerp(values.lower, values.upper, 1.0 * k / steps));
    if (spread.empty() || spread.back() != value) spread.push_back(value);
  }
  return spread;
}

/// Looks for pairs of high worth by running the models, and proves nothing. It changes one axis at a time:
/// first to values all over it, and then by ever shorter steps.
class PairClimb {
 public:
  /// `run_cost` is that of one pair, in operations. All must outlive this.
  PairClimb(const PairSpace& space, const Cell& cell, Quest& quest, Labour& labour, std::int64_t run_cost)
      : space_(space), cell_(cell), quest_(quest), labour_(labour), run_cost_(run_cost) {}

  /// Climbs from the quest's best pair, and then by turns from a seeded one and from a cross of that with the
  /// best.
  /// @throws GaveOut
  void run(int starts) {
    if (!quest_.best().spot.empty()) climb_from(quest_.best().spot);
    for (int n = 0; n < starts && !quest_.is_over(); ++n) {
      Spot start = random_pair(space_, cell_, random_);
      for (std::size_t a = 0; n % 2 == 1 && a < start.size(); ++a) {
        if (random_.below(4) > 0) start[a] = quest_.best().spot[a];
      }
      climb_from(space_.as_a_pair(std::move(start), cell_));
    }
  }

 private:
  static constexpr int steps_of_a_scan = 8;
  static constexpr int random_steps = 4;
  static constexpr int most_scans = 4;
  static constexpr int halvings = 8;

  void climb_from(const Spot& start) {
    here_ = quest_.offer(start);
    for (int n = 0; n < most_scans && scan(); ++n) continue;
    // Short steps gain little, so only a start that leads the others gets them.
    if (quest_.best().beats(here_)) return;
    for (int n = 1; n <= halvings; ++n) step_aside(std::ldexp(1.0 / steps_of_a_scan, -n));
  }

  /// Whether it has moved.
  [[nodiscard]] bool scan() {
    bool has_moved = false;
    for (Index a = 0; a < space_.axis_count(); ++a) {
      for (const Value value : spread_over(space_.trait(a), cell_[a], steps_of_a_scan))
        has_moved = move(a, value) || has_moved;
      // Real values often crowd near one end of a range, and so do a tree's thresholds.
      for (int n = 0; n < random_steps && !here_.spot[a].is_level(); ++n) {
        const double step = std::ldexp(random_.uniform(-1, 1), -n - 3) * (cell_[a].upper - cell_[a].lower);
        has_moved =
            move(a, space_.trait(a).nearest_number(cell_[a], here_.spot[a].number + step)) || has_moved;
      }
    }
    return has_moved;
  }

  void step_aside(double share) {
    for (Index a = 0; a < space_.axis_count(); ++a) {
      for (const double step : {-share, share}) {
        if (here_.spot[a].is_level()) continue;
        const double wanted = here_.spot[a].number + step * (cell_[a].upper - cell_[a].lower);
        move(a, space_.trait(a).nearest_number(cell_[a], wanted));
      }
    }
  }

  bool move(Index a, Value value) {
    if (quest_.is_over() || here_.spot[a] == value) return false;
    Spot spot = here_.spot;
    spot[a] = value;
    labour_.charge(run_cost_);
    Trial trial = quest_.offer(spot);
    if (!trial.beats(here_)) return false;
    here_ = std::move(trial);
    return true;
  }

  const PairSpace& space_;
  const Cell& cell_;
  Quest& quest_;
  Labour& labour_;
  std::int64_t run_cost_;
  Random random_{0};
  Trial here_;
};

}  // namespace explore::detail::pairs
