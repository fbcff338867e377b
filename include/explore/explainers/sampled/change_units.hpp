#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/sensitivity/changes.hpp"
#include "explore/sensitivity/missing_gaps.hpp"

namespace explore::detail {

/// A value for each ChangeUnit.
template <std::floating_point Scalar>
using Setting = std::vector<Scalar>;

/// What counts as one change: a number, whose value is its own, or a category or one-hot group, whose value
/// is the position of one of its levels.
template <std::floating_point Scalar>
struct ChangeUnit {
  struct Level {
    std::vector<Scalar> values;  ///< Of the unit's features.
    Scalar cost;
  };

  std::vector<Index> features{};
  std::vector<Level> levels{};  ///< Those that are allowed, the cheapest first. Empty for a number.
  Interval<Scalar> ends{};      ///< The least and the greatest value that is allowed.
  bool is_whole = true;
  Scalar start = 0;  ///< The cheapest value that is allowed.

  [[nodiscard]] bool switches() const { return !levels.empty(); }
};

/// A ChangeSpace as independent units. Invariant: a setting of values that came from here keeps every limit
/// but that on the number of changes.
template <std::floating_point Scalar>
class ChangeUnits {
 public:
  /// `space` must outlive this.
  explicit ChangeUnits(const ChangeSpace<Scalar>& space) : space_(space) {
    std::vector<bool> is_grouped(space.x.size());
    for (std::size_t g = 0; g < space.one_hot.size(); ++g) {
      add_group(space.one_hot[g], space.may_be_all_zero[g]);
      for (const Index i : space.one_hot[g]) is_grouped[i] = true;
    }
    for (Index i = 0; i < space.x.size(); ++i) {
      if (is_grouped[i] || std::isnan(space.x[i])) continue;
      if (space.is_category[i]) {
        add_category(i);
      } else {
        add_number(i);
      }
    }
    for (const ChangeUnit<Scalar>& unit : units_) start_.push_back(unit.start);
  }

  [[nodiscard]] const ChangeSpace<Scalar>& space() const { return space_; }
  [[nodiscard]] Index size() const { return std::ssize(units_); }
  [[nodiscard]] const ChangeUnit<Scalar>& operator[](Index u) const { return units_[u]; }
  /// The instance, but for the changes that the limits force.
  [[nodiscard]] const Setting<Scalar>& start() const { return start_; }
  /// Whether any point keeps the limits.
  [[nodiscard]] bool has_room() const { return each_has_a_value_ && is_sparse_enough(start_); }

  [[nodiscard]] Scalar cost(Index u, Scalar value) const {
    const ChangeUnit<Scalar>& unit = units_[u];
    if (unit.switches()) return unit.levels[static_cast<std::size_t>(value)].cost;
    return space_.cost(unit.features[0], value);
  }

  [[nodiscard]] Scalar distance(const Setting<Scalar>& setting) const {
    Scalar total = 0;
    for (Index u = 0; u < size(); ++u) {
      if (const Scalar own = cost(u, setting[u]); own > 0) total = combine(space_.norm, total, own);
    }
    return total;
  }

  /// What a search makes small. In L-infinity the lesser changes are free, and so break ties.
  [[nodiscard]] Scalar price(const Setting<Scalar>& setting) const {
    Scalar total = distance(setting);
    for (Index u = 0; space_.norm == Norm::linf && u < size(); ++u)
      total += Scalar(1e-3) * cost(u, setting[u]) / static_cast<Scalar>(size());
    return total;
  }

  [[nodiscard]] Index changes(const Setting<Scalar>& setting) const {
    Index count = 0;
    for (Index u = 0; u < size(); ++u) count += cost(u, setting[u]) > 0 ? 1 : 0;
    return count;
  }
  [[nodiscard]] bool is_sparse_enough(const Setting<Scalar>& setting) const {
    return space_.max_changes >= size() || changes(setting) <= space_.max_changes;
  }

  /// The units that have left their start.
  [[nodiscard]] std::vector<Index> moved(const Setting<Scalar>& setting) const {
    std::vector<Index> result;
    for (Index u = 0; u < size(); ++u) {
      if (setting[u] != start_[u]) result.push_back(u);
    }
    return result;
  }

  /// The values of a number that cost at most `reach`, or its start.
  [[nodiscard]] Interval<Scalar> values_within(Index u, Scalar reach) const {
    const Index i = units_[u].features[0];
    const Scalar step = reach / space_.weights[i];
    return {std::clamp(space_.x[i] - step, units_[u].ends.lower, start_[u]),
            std::clamp(space_.x[i] + step, start_[u], units_[u].ends.upper)};
  }

  /// An allowed value near this one.
  [[nodiscard]] Scalar allowed(Index u, Scalar value) const {
    const ChangeUnit<Scalar>& unit = units_[u];
    if (value == unit.start) return value;
    const Index i = unit.features[0];
    if (space_.steps[i] > 0) {
      value = space_.grid(i).nearest(value);
    } else {
      value = unit.is_whole ? std::round(value) : readable(i, value);
    }
    value = std::clamp(value, unit.ends.lower, unit.ends.upper) + 0;  // Adding 0 turns -0 into 0.
    return !unit.switches() && stands_for_missing(i, value) ? unit.start : value;
  }

  /// Each number moves that share of the way to `to`, or past it. Categories stay as in `to`.
  [[nodiscard]] Setting<Scalar> between(const Setting<Scalar>& from, Setting<Scalar> to, double share) const {
    for (Index u = 0; u < size(); ++u) {
      if (!units_[u].switches() && to[u] != from[u])
        to[u] = allowed(u, from[u] + static_cast<Scalar>(share) * (to[u] - from[u]));
    }
    return to;
  }

  /// Takes back changes at random until there are few enough.
  [[nodiscard]] Setting<Scalar> thinned(Setting<Scalar> setting, Random& random) const {
    std::vector<Index> optional = moved(setting);
    std::erase_if(optional, [&](Index u) { return cost(u, start_[u]) > 0; });
    for (Index excess = changes(setting) - space_.max_changes; excess > 0 && !optional.empty(); --excess) {
      std::swap(optional[random.below(std::ssize(optional))], optional.back());
      setting[optional.back()] = start_[optional.back()];
      optional.pop_back();
    }
    return setting;
  }

  /// As much of a point as is allowed.
  [[nodiscard]] Setting<Scalar> setting_near(const Vector<Scalar>& point) const {
    Setting<Scalar> setting = start_;
    for (Index u = 0; u < size(); ++u) {
      const ChangeUnit<Scalar>& unit = units_[u];
      std::vector<Scalar> values;
      for (const Index i : unit.features) values.push_back(point[i]);
      if (!unit.switches() && !std::isnan(values[0])) setting[u] = allowed(u, values[0]);
      for (std::size_t k = 0; k < unit.levels.size(); ++k) {
        if (unit.levels[k].values == values) setting[u] = static_cast<Scalar>(k);
      }
    }
    return setting;
  }

  /// Writes a value for each feature.
  void write(const Setting<Scalar>& setting, Scalar* point) const {
    std::copy_n(space_.x.data(), space_.x.size(), point);
    for (Index u = 0; u < size(); ++u) {
      const ChangeUnit<Scalar>& unit = units_[u];
      for (std::size_t k = 0; k < unit.features.size(); ++k) {
        point[unit.features[k]] =
            unit.switches() ? unit.levels[static_cast<std::size_t>(setting[u])].values[k] : setting[u];
      }
    }
  }

 private:
  /// `value` with four digits of its step, and none that float32 would lose. A tree may split a hair from 0,
  /// so there is a least digit too.
  [[nodiscard]] Scalar readable(Index i, Scalar value) const {
    constexpr int most_exact_places = 22;  // Greater powers of ten are rounded.
    const Scalar range = space_.domain.upper[i] - space_.domain.lower[i];
    const Scalar size = std::max(std::abs(value), std::min<Scalar>(range, 1));
    const Scalar finest = std::max(std::abs(value - space_.x[i]) * Scalar(1e-3), size * Scalar(2e-6));
    const Scalar places = -std::floor(std::log10(finest));
    if (!(std::abs(places) <= most_exact_places)) return value;
    const Scalar power = std::pow(Scalar(10), std::abs(places));
    return places > 0 ? std::round(value * power) / power : std::round(value / power) * power;
  }

  [[nodiscard]] bool stands_for_missing(Index i, Scalar value) const {
    return value != space_.x[i] && gap_around(value, space_.missing_values[i]);
  }

  /// The first value from `end` on, upwards or downwards, that a number may take.
  [[nodiscard]] Scalar first_allowed(Index i, bool is_whole, Scalar end, bool upwards) const {
    while (true) {
      if (is_whole) end = space_.grid(i).first_from(end, upwards);
      if (!stands_for_missing(i, end)) return end;
      const Interval<Scalar> gap = *gap_around(end, space_.missing_values[i]);
      end = upwards ? gap.upper : gap.lower;
    }
  }

  /// An integer that is held at a fraction keeps it, and one that may move becomes whole.
  void add_number(Index i) {
    const Scalar x = space_.x[i];
    const Interval<Scalar> box{space_.box.lower[i], space_.box.upper[i]};
    if (box.lower == x && box.upper == x) return;
    const bool is_whole = space_.is_discrete(i);
    const Interval<Scalar> ends{first_allowed(i, is_whole, box.lower, true),
                                first_allowed(i, is_whole, box.upper, false)};
    if (ends.lower > ends.upper) {
      each_has_a_value_ = false;
      return;
    }
    const Scalar nearest = std::clamp(is_whole ? space_.grid(i).nearest(x) : x, ends.lower, ends.upper);
    units_.push_back({.features = {i},
                      .ends = ends,
                      .is_whole = is_whole,
                      .start = first_allowed(i, is_whole, nearest, true)});
  }

  void add_category(Index i) {
    ChangeUnit<Scalar> unit{.features = {i}};
    for (const Scalar code : space_.codes_of(i)) {
      if (!stands_for_missing(i, code)) unit.levels.push_back({{code}, space_.cost(i, code)});
    }
    if (unit.levels.empty()) {
      each_has_a_value_ = false;
    } else if (unit.levels.size() > 1 || unit.levels[0].cost > 0) {
      add_switch(std::move(unit));
    }
  }

  void add_group(const std::vector<Index>& columns, bool may_be_all_zero) {
    ChangeUnit<Scalar> unit{.features = columns};
    std::vector<Index> set_columns = columns;
    if (may_be_all_zero) set_columns.push_back(OneHotGroup::baseline);
    for (const Index set : set_columns) {
      typename ChangeUnit<Scalar>::Level level{{}, 0};
      bool is_allowed = true;
      for (const Index i : columns) {
        const Scalar value = i == set ? 1 : 0;
        is_allowed = is_allowed && space_.box.lower[i] <= value && value <= space_.box.upper[i];
        level.values.push_back(value);
        level.cost = combine(space_.norm, level.cost, space_.cost(i, value));
      }
      if (!is_allowed) continue;
      unit.levels.push_back(std::move(level));
      if (unit.levels.back().cost < unit.levels.front().cost)
        std::swap(unit.levels.front(), unit.levels.back());
    }
    if (unit.levels.empty()) {
      each_has_a_value_ = false;
      return;
    }
    add_switch(std::move(unit));
  }

  void add_switch(ChangeUnit<Scalar> unit) {
    unit.ends = {0, static_cast<Scalar>(unit.levels.size() - 1)};
    units_.push_back(std::move(unit));
  }

  const ChangeSpace<Scalar>& space_;
  std::vector<ChangeUnit<Scalar>> units_;
  Setting<Scalar> start_;
  bool each_has_a_value_ = true;
};

}  // namespace explore::detail
