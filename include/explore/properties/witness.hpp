#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/properties/case.hpp"

namespace explore::detail::pairs {

/// The power of ten in which a trait's numbers are worth stating: about a thousandth of its range.
[[nodiscard]] inline int finest_place(const Trait& trait) {
  const auto place = static_cast<int>(std::floor(std::log10(trait.range))) - 3;
  return trait.is_whole ? std::max(place, 0) : place;
}

/// Of a pair's first point from a row: L2 in units of range, in which another level counts 1.
[[nodiscard]] inline double distance_between(const PairSpace& space, const Spot& spot, const Spot& row) {
  double squares = 0;
  for (Index t = 0; t < space.trait_count(); ++t) {
    const bool are_numbers = !spot[t].is_level() && !row[t].is_level();
    squares += are_numbers         ? std::pow((spot[t].number - row[t].number) / space.trait(t).range, 2)
               : spot[t] == row[t] ? 0
                                   : 1;
  }
  return std::sqrt(squares);
}

/// Makes a violation into one of somebody who could exist: as near to a row of the background as a short
/// search finds, changed no more than it must be, and in few digits. It stays clear of a tie, so that it also
/// holds in the model's own framework.
class WitnessSearch {
 public:
  /// `found` violates the property. `asked` and `meter` must outlive this.
  WitnessSearch(const Case& asked, const Trial& found, Meter& meter)
      : asked_(asked),
        space_(asked.space),
        meter_(meter),
        judge_(asked.quest_for(asked.violations())),
        best_(found),
        clearance_(std::min(found.worth, clearance_in_scales * asked.scale())) {}

  /// Without `least_change`, a rise keeps its size.
  [[nodiscard]] Trial run(bool least_change) && {
    const std::vector<const Spot*> rows = rows_nearest_to(best_.spot, rows_to_try);
    if (!rows.empty()) distance_ = distance_between(space_, best_.spot, *rows[0]);
    const Trial found = best_;
    for (const Spot* row : rows) keep_if_nearer(found, *row);
    for (double radius = first_radius; radius < std::min(distance_, 1.0); radius *= 2) {
      for (const Spot* row : rows) search_around(*row, radius);
    }
    for (const Index t : space_.free()) {
      if (least_change) pull(best_, space_.axis(t, second_run), best_.spot[t]);
    }
    const std::vector<const Spot*> nearest = rows_nearest_to(best_.spot, 1);
    for (Index a = 0; a < space_.axis_count(); ++a) {
      const bool is_the_rows =
          a < space_.trait_count() && !nearest.empty() && (*nearest[0])[a] == best_.spot[a];
      if (!is_the_rows) shorten(best_, a, !least_change && (nearest.empty() || a >= space_.trait_count()));
    }
    return best_;
  }

 private:
  static constexpr double clearance_in_scales = 1e-3;
  static constexpr std::size_t rows_to_try = 32;
  static constexpr double first_radius = 1.0 / 64;
  static constexpr std::int64_t work_of_a_search = 1'000'000;
  static constexpr std::int64_t work_in_all = 150'000'000;

  /// Those in the domain come first.
  [[nodiscard]] std::vector<const Spot*> rows_nearest_to(const Spot& spot, std::size_t count) const {
    std::vector<std::tuple<bool, double, std::size_t>> ranks;
    const std::vector<Crowd::Member>& members = asked_.crowd.members;
    for (std::size_t m = 0; m < members.size(); ++m)
      ranks.emplace_back(!members[m].is_in_domain, distance_between(space_, spot, members[m].values), m);
    std::sort(ranks.begin(), ranks.end());
    std::vector<const Spot*> rows;
    for (std::size_t k = 0; k < std::min(count, ranks.size()); ++k)
      rows.push_back(&members[std::get<2>(ranks[k])].values);
    return rows;
  }

  [[nodiscard]] bool may_go_on() { return distance_ > 0 && work_ < work_in_all && meter_.spend(); }

  /// Gives axis a that value, if the pair then still violates the property clearly.
  bool move(Trial& trial, Index a, Value value) {
    if (trial.spot[a] == value) return true;
    if (!asked_.cell[a].contains(value)) return false;
    Spot spot = trial.spot;
    spot[a] = value;
    work_ += asked_.engine().run_cost();
    Trial moved = judge_.offer(spot);
    if (!moved.meets_it || moved.worth < std::min(clearance_, trial.worth)) return false;
    trial = std::move(moved);
    return true;
  }

  /// Moves axis a to `target`, or as far towards it as halving finds.
  void pull(Trial& trial, Index a, Value target) {
    const Trait& trait = space_.trait(a);
    if (!target.is_level() && asked_.cell[a].has_numbers())
      target = trait.nearest_number(asked_.cell[a], target.number);
    if (move(trial, a, target) || target.is_level() || trial.spot[a].is_level()) return;
    while (true) {
      const double here = trial.spot[a].number;
      const Value halfway = trait.nearest_number(
          asked_.cell[a], to_decimal_place(std::midpoint(here, target.number), finest_place(trait)));
      if (!(std::min(here, target.number) < halfway.number && halfway.number < std::max(here, target.number)))
        return;
      if (!move(trial, a, halfway)) target = halfway;
    }
  }

  /// Drops digits. Unless it may go `far`, only those that are not worth stating.
  void shorten(Trial& trial, Index a, bool far) {
    if (trial.spot[a].is_level()) return;
    const Trait& trait = space_.trait(a);
    const int finest = finest_place(trait);
    for (int place = far ? finest + 2 : finest; place > finest - 12; --place) {
      const double number = trial.spot[a].number;
      const double unit = std::pow(10.0, place);
      for (const double near : {number, number - unit, number + unit}) {
        const double brief = to_decimal_place(near, place);
        if (trait.first_from(brief, true) == brief && move(trial, a, {brief})) return;
      }
    }
  }

  /// Draws a violation back towards a row: first the traits that can go all the way, and then the rest.
  void keep_if_nearer(Trial trial, const Spot& row) {
    if (!may_go_on()) return;
    for (Index t = 0; t < space_.trait_count(); ++t) {
      if (asked_.domain.holds(t, row[t])) move(trial, t, row[t]);
    }
    for (Index t = 0; t < space_.trait_count(); ++t) pull(trial, t, row[t]);
    const double distance = distance_between(space_, trial.spot, row);
    if (distance >= distance_) return;
    distance_ = distance;
    best_ = std::move(trial);
  }

  /// Looks for a violation among those who differ from a row by at most `radius` of each range.
  void search_around(const Spot& row, double radius) {
    if (radius >= distance_ || !may_go_on()) return;
    Cell cell = asked_.cell;
    for (Index t = 0; t < space_.trait_count(); ++t) {
      const Trait& trait = space_.trait(t);
      const double reach = radius * trait.range;
      const Values near = row[t].is_level()
                              ? Values{.levels = cell[t].levels.part(LevelSet::only(row[t].level), true)}
                              : trait.between(std::max(cell[t].lower, row[t].number - reach),
                                              std::min(cell[t].upper, row[t].number + reach));
      if (!near.empty()) cell[t] = near;
    }
    Quest quest = asked_.quest_for(asked_.violations());
    work_ += asked_.engine().search(cell, quest, meter_, work_of_a_search).operations;
    if (quest.is_over()) keep_if_nearer(quest.best(), row);
  }

  const Case& asked_;
  const PairSpace& space_;
  Meter& meter_;
  Quest judge_;
  Trial best_;
  double clearance_;
  double distance_ = 0;  ///< Of the best from its row.
  std::int64_t work_ = 0;
};

}  // namespace explore::detail::pairs
