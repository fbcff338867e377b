#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/pairs/frontier.hpp"
#include "explore/regions/pairs/step_split.hpp"

namespace explore::detail::pairs {

/// The search where both runs are of tree ensembles. A part is a set of steps on each axis. Messages bound
/// each margin there, strike out the steps that cannot matter, and say where to split.
class ForestSearch {
 public:
  using Stored = std::vector<std::vector<float>>;  ///< Messages, by margin.

  struct Part {
    Index goal = 0;
    double bound = infinity<double>;
    LiveSteps live{};  ///< Empty for the whole cell.
    std::shared_ptr<const Stored> start{};
  };

  /// All must outlive this. The cell holds a pair.
  ForestSearch(const PairedForests& forests, const PairSpace& space, const Cell& cell, Quest& quest,
               Labour& labour)
      : forests_(forests),
        space_(space),
        cell_(cell),
        quest_(quest),
        labour_(labour),
        written_(quest.goals().size()) {}

  [[nodiscard]] Outcome run() && {
    std::vector<Part> roots;
    for (Index g = 0; g < std::ssize(quest_.goals()); ++g) roots.push_back({g});
    return Frontier<ForestSearch>(*this, quest_, labour_).run(std::move(roots));
  }

  [[nodiscard]] bool is_exact() const { return true; }

  [[nodiscard]] std::size_t bytes_of(const Part& part) const {
    std::size_t bytes = 2 * sizeof(Part);
    for (const std::vector<std::int32_t>& steps : part.live)
      bytes += 48 + sizeof(std::int32_t) * steps.size();
    return bytes;
  }

  [[nodiscard]] std::optional<std::vector<Part>> expand(Part& part) {
    const std::vector<Part> settled;
    if (part.live.empty() && std::isinf(part.bound)) return first_look(part);
    if (part.live.empty()) write_down(part);
    const Goal& goal = quest_.goals()[part.goal];
    const StepGrid& grid = *written_[part.goal].grid;
    messages_.resize(std::max(messages_.size(), goal.size()));
    bounds_.resize(goal.size());
    if (!keep_order(grid, part.live)) return settled;
    for (std::size_t m = 0; m < goal.size(); ++m) {
      if (!tighten(part, m)) return settled;
    }
    const std::vector<Index> likeliest = likeliest_steps(part);
    quest_.offer(spot_at(grid, part.live, likeliest));
    labour_.charge(operations_a_tree * std::ssize(forests_.trees(first_run)));
    const std::optional<std::size_t> obstacle = obstacle_in(goal);
    if (!obstacle || quest_.is_over()) return settled;

    const double gap = bounds_[*obstacle] - quest_.level();
    const double temperature = std::max(gap * temperature_in_gaps, std::numeric_limits<double>::min());
    const StepSplit split = most_disputed(messages_[*obstacle], grid, part.live, temperature);
    labour_.charge(4 * std::ssize(messages_[*obstacle].sum().class_of));
    return parts_of(part, split, likeliest[split.axis]);
  }

 private:
  static constexpr std::int64_t operations_a_tree = 60;
  static constexpr std::size_t most_stored_bytes = std::size_t{256} << 20;
  /// Sweeps go on while each closes this share of what is left between the bound and the quest's level.
  static constexpr double least_progress = 0.01;
  static constexpr double temperature_in_gaps = 0.03;
  static constexpr int most_sweeps = 100;

  /// A goal's margins on the cell.
  struct Written {
    std::vector<LeafSum> sums;
    std::optional<StepGrid> grid;
  };

  /// The terms' own greatest leaves may rule a goal out, as they do where a model was trained to be monotone.
  [[nodiscard]] std::vector<Part> first_look(Part root) {
    LeafWalk walk(space_, cell_, labour_);
    for (const Margin& margin : quest_.goals()[root.goal]) {
      const double bound = term_by_term(forests_, margin, walk).upper;
      if (quest_.rules_out(margin, bound)) return {};
      root.bound = std::min(root.bound, bound);
    }
    return {std::move(root)};
  }

  /// Gives a goal's first part its steps.
  void write_down(Part& root) {
    const Goal& goal = quest_.goals()[root.goal];
    Written& written = written_[root.goal];
    for (const Margin& margin : goal)
      written.sums.push_back(LeafSumWriter(space_, cell_, margin, labour_).of(forests_));
    written.grid.emplace(space_, cell_, written.sums, labour_);
    for (Index a = 0; a < space_.axis_count(); ++a) {
      std::vector<std::int32_t>& steps = root.live.emplace_back(written.grid->steps(a));
      std::iota(steps.begin(), steps.end(), 0);
    }
  }

  /// Strikes out the steps that are in no rising pair. False if none is left.
  [[nodiscard]] bool keep_order(const StepGrid& grid, LiveSteps& live) const {
    if (!space_.rises()) return true;
    const Index low = space_.low_axis();
    const Index high = space_.high_axis();
    const double least = grid.values(low, live[low].front()).lower;
    const double greatest = grid.values(high, live[high].back()).upper;
    std::erase_if(live[low], [&](Index step) { return grid.values(low, step).lower >= greatest; });
    std::erase_if(live[high], [&](Index step) { return grid.values(high, step).upper <= least; });
    return least < greatest;
  }

  /// Bounds one margin on the part. False if that rules the part out.
  [[nodiscard]] bool tighten(Part& part, std::size_t m) {
    const Margin& margin = quest_.goals()[part.goal][m];
    Messages& messages = messages_[m];
    const std::span<const float> stored = part.start ? (*part.start)[m] : std::span<const float>();
    labour_.charge(messages.start(written_[part.goal].sums[m], part.live, stored));
    const double exact_bound = messages.sum().greatest + margin.constant;
    if (quest_.rules_out(margin, exact_bound)) return false;
    double bound = infinity<double>;
    for (int sweeps = 0; sweeps < most_sweeps; ++sweeps) {
      const double before = std::exchange(bound, messages.sweep() + margin.constant);
      labour_.charge(3 * messages.sum().size());
      if (quest_.rules_out(margin, bound)) return false;
      part.bound = std::min({part.bound, bound, exact_bound});
      if (before - bound <= least_progress * (bound - quest_.level())) break;
    }
    bounds_[m] = bound;
    return true;
  }

  /// For each axis, the position of the live step that all margins together believe in most.
  [[nodiscard]] std::vector<Index> likeliest_steps(const Part& part) const {
    std::vector<Index> positions;
    for (Index a = 0; a < space_.axis_count(); ++a) {
      std::vector<double> total(part.live[a].size());
      for (std::size_t m = 0; m < bounds_.size(); ++m) {
        for (std::size_t s = 0; s < total.size(); ++s) total[s] += messages_[m].beliefs(a)[s];
      }
      positions.push_back(argmax(total.data(), std::ssize(total)));
    }
    return positions;
  }

  /// A pair on these steps, or if they do not rise, on the outermost.
  [[nodiscard]] Spot spot_at(const StepGrid& grid, const LiveSteps& live,
                             const std::vector<Index>& positions) const {
    Spot spot;
    for (Index a = 0; a < space_.axis_count(); ++a)
      spot.push_back(space_.trait(a).plainest(grid.values(a, live[a][positions[a]])));
    if (space_.is_a_pair(spot)) return spot;
    const Index low = space_.low_axis();
    const Index high = space_.high_axis();
    spot[low] = {grid.values(low, live[low].front()).lower};
    spot[high] = {grid.values(high, live[high].back()).upper};
    return spot;
  }

  /// The margin to split for: one that still varies, fails at the pair just offered, and is nearest to being
  /// ruled out. Empty if the part is settled.
  [[nodiscard]] std::optional<std::size_t> obstacle_in(const Goal& goal) const {
    std::optional<std::size_t> chosen;
    const auto rank = [&](std::size_t m) {
      return std::pair(!quest_.rules_out(goal[m], quest_.latest_value_of(goal[m])), bounds_[m]);
    };
    for (std::size_t m = 0; m < goal.size(); ++m) {
      if (quest_.rules_out(goal[m], bounds_[m])) return std::nullopt;
      if (!messages_[m].sum().terms.empty() && (!chosen || rank(m) < rank(*chosen))) chosen = m;
    }
    return chosen;
  }

  /// The two sides of a split, the likeliest step's first, without the steps that some margin rules out.
  [[nodiscard]] std::vector<Part> parts_of(const Part& part, const StepSplit& split, Index likeliest) {
    const auto is_inside = [&](Index s) { return split.first <= s && s < split.end; };
    const Goal& goal = quest_.goals()[part.goal];
    std::vector<Part> parts(2, {part.goal, -infinity<double>, LiveSteps(part.live.size()), stored_for(part)});
    for (Index a = 0; a < space_.axis_count(); ++a) {
      std::vector<double> bounds(part.live[a].size(), part.bound);  // If the axis were at that step.
      for (std::size_t m = 0; m < goal.size(); ++m) {
        const std::vector<double>& beliefs = messages_[m].beliefs(a);
        const double top = *std::max_element(beliefs.begin(), beliefs.end());
        for (std::size_t s = 0; s < bounds.size(); ++s) {
          const double bound = bounds_[m] - (top - beliefs[s]);
          bounds[s] = quest_.rules_out(goal[m], bound) ? -infinity<double> : std::min(bounds[s], bound);
        }
      }
      for (Index s = 0; s < std::ssize(bounds); ++s) {
        if (bounds[s] == -infinity<double>) continue;
        if (a != split.axis) {
          for (Part& side : parts) side.live[a].push_back(part.live[a][s]);
          continue;
        }
        Part& side = parts[is_inside(s) == is_inside(likeliest) ? 0 : 1];
        side.live[a].push_back(part.live[a][s]);
        side.bound = std::max(side.bound, bounds[s]);
      }
    }
    std::erase_if(parts, [](const Part& side) {
      return std::any_of(side.live.begin(), side.live.end(), [](const auto& steps) { return steps.empty(); });
    });
    return parts;
  }

  /// The present messages, or once memory is short the older ones that the part began with.
  [[nodiscard]] std::shared_ptr<const Stored> stored_for(const Part& part) {
    if (*stored_bytes_ > most_stored_bytes) return part.start;
    auto stored = std::make_unique<Stored>();
    std::size_t bytes = 0;
    for (std::size_t m = 0; m < bounds_.size(); ++m) {
      messages_[m].store(stored->emplace_back(written_[part.goal].sums[m].messages));
      bytes += sizeof(float) * stored->back().size();
    }
    *stored_bytes_ += bytes;
    return {stored.release(), [total = stored_bytes_, bytes](const Stored* done) {
              *total -= bytes;
              delete done;
            }};
  }

  const PairedForests& forests_;
  const PairSpace& space_;
  const Cell& cell_;
  Quest& quest_;
  Labour& labour_;
  std::vector<Written> written_;  ///< By goal.
  std::shared_ptr<std::size_t> stored_bytes_ = std::make_shared<std::size_t>(0);
  // By margin, of the part in hand.
  std::vector<Messages> messages_;
  std::vector<double> bounds_;
};

}  // namespace explore::detail::pairs
