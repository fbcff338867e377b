#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/properties/witness.hpp"

namespace explore::detail::pairs {

/// Grows a witness into a cell in which every pair meets the witness's goal. The free traits keep their
/// values. A larger cell is taken only once a search has proven that none of the goal's margins fails in it.
///
/// Every number first gets a little room, since a rule that names single values describes nobody. Then whole
/// traits are set free, for a short rule. The others grow in turns, so that the first does not use up the
/// room of the rest. Their ends have few digits.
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
    make_room();
    std::vector<Index> held;
    std::vector<End> ends;
    for (const Index t : least_telling_first()) {
      if (work_ < work_in_all / 2 && set_free(t)) continue;
      held.push_back(t);
      for (const bool up : {false, true}) {
        if (!witness_[t].is_level())
          ends.push_back(
              {t, up, std::max(first_step * space_.trait(t).range, space_.trait(t).is_whole ? 1.0 : 0)});
      }
    }
    while (!ends.empty() && may_go_on()) {
      for (End& end : ends) end.step = push(end) ? 2 * end.step : shorter(end);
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
  /// In ranges.
  static constexpr std::array first_rooms{1.0 / 64, 1.0 / 256, 1.0 / 1024};
  static constexpr double first_step = 1.0 / 16;

  struct End {
    Index trait;
    bool up;
    double step;
  };

  [[nodiscard]] bool may_go_on() { return work_ < work_in_all && meter_.spend(); }

  /// After a step that failed. The last is one unit of the finest place, and then 0.
  [[nodiscard]] double shorter(const End& end) const {
    const double unit = std::pow(10.0, finest_place(space_.trait(end.trait)));
    return end.step > unit ? std::max(unit, end.step / 4) : 0;
  }

  [[nodiscard]] bool is_done(const End& end) const {
    const Values& own = cell_[end.trait];
    const Values& whole = asked_.cell[end.trait];
    const bool is_at_the_edge = end.up ? own.upper == whole.upper : own.lower == whole.lower;
    return is_at_the_edge || end.step == 0;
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

  [[nodiscard]] bool has_no_exception(const Cell& part) {
    if (!may_go_on()) return false;
    Quest quest(space_, asked_.engine().runs(), exceptions_, Quest::Aim::any);
    const Outcome outcome = asked_.engine().search(part, quest, meter_, work_of_a_proof);
    work_ += outcome.operations + asked_.engine().run_cost();
    return !quest.is_over() && !outcome.stopped_by;
  }

  /// Where trait t has these values, and the others those of the cell.
  [[nodiscard]] bool has_no_exception(Index t, const Values& values) {
    Cell part = cell_;
    part[t] = values;
    return has_no_exception(part);
  }

  /// A short number of the domain, about a step beyond one end of the cell.
  [[nodiscard]] double beyond(const End& end) const {
    const Trait& trait = space_.trait(end.trait);
    const Values& own = cell_[end.trait];
    const int place = std::max(finest_place(trait), static_cast<int>(std::floor(std::log10(end.step))));
    const double wanted = to_decimal_place(end.up ? own.upper + end.step : own.lower - end.step, place);
    const double next = trait.nearest_number(asked_.cell[end.trait], wanted).number;
    return end.up ? std::max(next, own.upper) : std::min(next, own.lower);
  }

  void make_room() {
    for (const double share : first_rooms) {
      Cell wider = cell_;
      for (Index t = 0; t < space_.trait_count(); ++t) {
        const double step = share * space_.trait(t).range;
        if (!space_.is_free(t) && !witness_[t].is_level())
          wider[t] = {beyond({t, false, step}), beyond({t, true, step})};
      }
      if (!has_no_exception(wider)) continue;
      cell_ = std::move(wider);
      return;
    }
  }

  bool set_free(Index t) {
    if (cell_[t] != asked_.cell[t] && !has_no_exception(t, asked_.cell[t])) return false;
    cell_[t] = asked_.cell[t];
    return true;
  }

  /// Moves one end outwards. Only what that adds needs a proof.
  bool push(const End& end) {
    const Trait& trait = space_.trait(end.trait);
    double& here = end.up ? cell_[end.trait].upper : cell_[end.trait].lower;
    const double next = beyond(end);
    const Values added =
        end.up ? trait.between(trait.next_above(here), next) : trait.between(next, trait.next_below(here));
    if (added.empty() || !has_no_exception(end.trait, added)) return false;
    here = next;
    return true;
  }

  void add_levels(Index t) {
    for (const Index level : asked_.cell[t].levels.list()) {
      if (!cell_[t].levels.contains(level) && has_no_exception(t, Values::only({.level = level})))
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
