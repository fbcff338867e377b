#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/properties/witness.hpp"

namespace explore::detail::pairs {

/// Grows a witness into a cell in which every pair meets the witness's goal. The free traits keep their
/// values. A larger cell is taken only once a search has proven that none of the goal's margins fails in it.
///
/// Whole traits are set free first, for a short rule. The others then grow in turns, so that the first does
/// not use up the room of the rest. Their ends have few digits.
class RegionGrowth {
 public:
  /// `asked` and `meter` must outlive this.
  RegionGrowth(const Case& asked, const Trial& witness, Meter& meter)
      : asked_(asked),
        space_(asked.space),
        meter_(meter),
        witness_(witness.spot),
        cell_(cell_of(witness.spot)) {
    for (const Margin& margin : asked.violations()[witness.goal]) {
      if (!margin.is_implied) exceptions_.push_back({margin.negated()});
    }
  }

  [[nodiscard]] ViolatingRegion run() {
    std::vector<Index> held;
    for (const Index t : least_telling_first()) {
      if (!widen(t, asked_.cell[t])) held.push_back(t);
    }
    std::vector<End> ends;
    for (const Index t : held) {
      for (const bool up : {false, true}) {
        if (!witness_[t].is_level() && !push(t, up, infinity<double>))
          ends.push_back({t, up, space_.trait(t).range / 16});
      }
    }
    while (!ends.empty() && may_go_on()) {
      for (End& end : ends) end.step *= push(end.trait, end.up, end.step) ? 1 : 0.5;
      std::erase_if(ends, [&](const End& end) { return is_done(end); });
    }
    for (const Index t : held) add_levels(t);
    return described();
  }

  /// In operations.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  static constexpr std::int64_t work_of_a_proof = 4'000'000;
  static constexpr std::int64_t work_in_all = 120'000'000;

  struct End {
    Index trait;
    bool up;
    double step;
  };

  [[nodiscard]] bool may_go_on() { return work_ < work_in_all && meter_.spend(); }

  [[nodiscard]] bool is_done(const End& end) const {
    const Values& own = cell_[end.trait];
    const Values& whole = asked_.cell[end.trait];
    const bool is_at_the_edge = end.up ? own.upper == whole.upper : own.lower == whole.lower;
    return is_at_the_edge || end.step < 0.7 * std::pow(10.0, finest_place(space_.trait(end.trait)));
  }

  /// By how near to an exception each trait alone can take the witness.
  [[nodiscard]] std::vector<Index> least_telling_first() const {
    constexpr int steps = 8;
    std::vector<std::pair<double, Index>> ranks;
    for (Index t = 0; t < space_.trait_count(); ++t) {
      if (space_.is_free(t)) continue;
      Quest quest(space_, asked_.engine().runs(), exceptions_, Quest::Aim::any);
      Spot spot = witness_;
      for (const Value value : spread_over(space_.trait(t), asked_.cell[t], steps)) {
        spot[t] = value;
        quest.offer(spot);
      }
      ranks.emplace_back(quest.best().worth, t);
    }
    std::sort(ranks.begin(), ranks.end());
    std::vector<Index> traits;
    for (const auto& [worth, t] : ranks) traits.push_back(t);
    return traits;
  }

  /// Whether no pair is an exception where trait t has these values, and the others those of the cell.
  [[nodiscard]] bool is_proven(Index t, const Values& values) {
    if (!may_go_on()) return false;
    Cell part = cell_;
    part[t] = values;
    Quest quest(space_, asked_.engine().runs(), exceptions_, Quest::Aim::any);
    const Outcome outcome = asked_.engine().search(part, quest, meter_, work_of_a_proof);
    work_ += outcome.operations + asked_.engine().run_cost();
    return !quest.is_over() && !outcome.stopped_by;
  }

  bool widen(Index t, const Values& values) {
    if (values != cell_[t] && !is_proven(t, values)) return false;
    cell_[t] = values;
    return true;
  }

  /// Moves one end outwards by about `step`. Only what that adds needs a proof.
  bool push(Index t, bool up, double step) {
    const Trait& trait = space_.trait(t);
    const Values& whole = asked_.cell[t];
    double& end = up ? cell_[t].upper : cell_[t].lower;
    if (end == (up ? whole.upper : whole.lower)) return true;
    const double wanted = up ? end + step : end - step;
    const int place =
        std::isinf(step) ? 0 : std::max(finest_place(trait), static_cast<int>(std::floor(std::log10(step))));
    const double next = trait.nearest_number(whole, to_decimal_place(wanted, place)).number;
    const Values added =
        up ? trait.between(trait.next_above(end), next) : trait.between(next, trait.next_below(end));
    if (added.empty() || !is_proven(t, added)) return false;
    end = next;
    return true;
  }

  void add_levels(Index t) {
    for (const Index level : asked_.cell[t].levels.list()) {
      if (!cell_[t].levels.contains(level) && is_proven(t, Values::only({.level = level})))
        cell_[t].levels.insert(level);
    }
  }

  [[nodiscard]] ViolatingRegion described() const {
    ViolatingRegion region;
    std::vector<Index> limited;
    for (Index t = 0; t < space_.trait_count(); ++t) {
      if (space_.is_free(t) || cell_[t] == asked_.cell[t]) continue;
      limited.push_back(t);
      region.conditions.push_back(asked_.domain.described_briefly(t, cell_[t]));
    }
    for (const Crowd::Member& member : asked_.crowd.members) {
      const auto is_met = [&](Index t) { return cell_[t].contains(member.values[t]); };
      if (member.is_in_domain && std::all_of(limited.begin(), limited.end(), is_met)) ++region.rows;
    }
    return region;
  }

  const Case& asked_;
  const PairSpace& space_;
  Meter& meter_;
  Spot witness_;
  Cell cell_;
  std::vector<Goal> exceptions_;
  std::int64_t work_ = 0;
};

}  // namespace explore::detail::pairs
