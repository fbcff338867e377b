#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/regions/pairs/values.hpp"

// A property compares two *runs*: of one model at two points that differ in a few traits, or of two models at
// one point. The searches in this folder look for such a pair, or prove that there is none.
namespace explore::detail::pairs {

/// Which run.
enum Side : std::size_t { first_run = 0, second_run = 1 };
inline constexpr std::array both_runs{first_run, second_run};

/// What varies as one: a number, a category or a one-hot group. A missing value is a level, of a number too.
struct Trait {
  /// How one run's model reads it. Two models may order their columns, and code their categories,
  /// differently.
  struct Coding {
    std::vector<Index> columns{};
    std::vector<std::vector<double>> levels{};  ///< For each level, a value for each column.
  };

  std::array<Coding, 2> coding{};
  bool is_whole = false;
  /// Numbers strictly within these stand for a missing value, and so are none of its numbers.
  std::vector<Interval<double>> gaps{};
  double range = 1;  ///< The unit of distance. Positive.

  [[nodiscard]] Index level_count() const { return std::ssize(coding[first_run].levels); }

  /// The first number from `start` on, upwards or downwards, that it can take.
  [[nodiscard]] double first_from(double start, bool upwards) const {
    while (true) {
      if (is_whole) start = (upwards ? std::ceil(start) : std::floor(start)) + 0.0;
      const auto holds_it = [&](Interval<double> gap) { return gap.lower < start && start < gap.upper; };
      const auto gap = std::find_if(gaps.begin(), gaps.end(), holds_it);
      if (gap == gaps.end()) return start;
      start = upwards ? gap->upper : gap->lower;
    }
  }
  [[nodiscard]] double next_above(double number) const {
    return first_from(std::nextafter(number, infinity<double>), true);
  }
  [[nodiscard]] double next_below(double number) const {
    return first_from(std::nextafter(number, -infinity<double>), false);
  }

  /// Its numbers from `lower` to `upper`, with these levels.
  [[nodiscard]] Values between(double lower, double upper, LevelSet levels = {}) const {
    const Values numbers{first_from(lower, true), first_from(upper, false)};
    if (!numbers.has_numbers()) return {.levels = std::move(levels)};
    return {numbers.lower, numbers.upper, std::move(levels)};
  }

  [[nodiscard]] Values part(const Values& values, const Parting& parting, bool left) const {
    LevelSet levels = values.levels.part(parting.left_levels, left);
    if (left) return between(values.lower, std::min(values.upper, parting.last_left), std::move(levels));
    const double first_right = std::nextafter(parting.last_left, infinity<double>);
    return between(std::max(values.lower, first_right), values.upper, std::move(levels));
  }

  /// Of `values`, which have numbers.
  [[nodiscard]] Value nearest_number(const Values& values, double wanted) const {
    wanted = std::clamp(wanted, values.lower, values.upper);
    const double below = first_from(wanted, false);
    const double above = first_from(wanted, true);
    return {wanted - below <= above - wanted ? below : above};
  }

  /// One of `values` that is easy to read.
  [[nodiscard]] Value plainest(const Values& values) const {
    if (!values.has_numbers()) return values.first();
    const double plain = plainest_in(values.lower, values.upper);
    if (first_from(plain, true) == plain) return {plain};
    return nearest_number(values, plainest_in(next_above(plain), values.upper));
  }
};

/// Values for each axis of a PairSpace.
using Cell = std::vector<Values>;
/// A value for each, and so one pair of points.
using Spot = std::vector<Value>;

/// The pairs of points that differ only in the *free* traits. Axis t is trait t of the first point. Each free
/// trait has a further axis for the second.
class PairSpace {
 public:
  /// With `rises`, there is one free trait, and its second value is a number above its first.
  PairSpace(std::vector<Trait> traits, std::vector<Index> free, bool rises)
      : traits_(std::move(traits)), free_(std::move(free)), rises_(rises) {
    for (Index t = 0; t < trait_count(); ++t) {
      second_axes_.push_back(t);
      for (const Side side : both_runs) {
        const std::vector<Index>& columns = traits_[t].coding[side].columns;
        for (Index k = 0; k < std::ssize(columns); ++k) {
          if (columns[k] >= std::ssize(places_[side])) places_[side].resize(columns[k] + 1);
          places_[side][columns[k]] = {t, k};
        }
      }
    }
    for (Index k = 0; k < std::ssize(free_); ++k) second_axes_[free_[k]] = trait_count() + k;
  }

  /// A column's trait, and its position among that one's columns.
  struct Place {
    Index trait = 0;
    Index position = 0;
  };

  [[nodiscard]] Index trait_count() const { return std::ssize(traits_); }
  [[nodiscard]] Index axis_count() const { return trait_count() + std::ssize(free_); }
  [[nodiscard]] const std::vector<Index>& free() const { return free_; }
  [[nodiscard]] bool is_free(Index trait) const { return second_axes_[trait] != trait; }
  [[nodiscard]] Index axis(Index trait, Side side) const {
    return side == first_run ? trait : second_axes_[trait];
  }
  [[nodiscard]] const Trait& trait(Index axis) const {
    return traits_[axis < trait_count() ? axis : free_[axis - trait_count()]];
  }
  [[nodiscard]] Place place_of(Index column, Side side) const { return places_[side][column]; }

  [[nodiscard]] bool rises() const { return rises_; }
  /// The two axes of the trait that rises.
  [[nodiscard]] Index low_axis() const { return free_[0]; }
  [[nodiscard]] Index high_axis() const { return trait_count(); }

  [[nodiscard]] bool has_a_pair(const Cell& cell) const {
    return !rises_ || cell[low_axis()].lower < cell[high_axis()].upper;
  }
  [[nodiscard]] bool is_a_pair(const Spot& spot) const {
    return !rises_ || spot[low_axis()].number < spot[high_axis()].number;
  }

  /// A spot of a cell that holds a pair, with the rising trait's two values moved apart if they must be.
  [[nodiscard]] Spot as_a_pair(Spot spot, const Cell& cell) const {
    if (is_a_pair(spot)) return spot;
    const Trait& rising = trait(low_axis());
    double& low = spot[low_axis()].number;
    double& high = spot[high_axis()].number;
    high = std::min(rising.next_above(low), cell[high_axis()].upper);
    low = std::min(low, rising.next_below(high));
    return spot;
  }

  /// From an entry for each trait, in which both points are alike.
  template <class Entry>
  [[nodiscard]] std::vector<Entry> on_all_axes(std::vector<Entry> by_trait) const {
    by_trait.reserve(axis_count());
    for (const Index t : free_) by_trait.push_back(by_trait[t]);
    return by_trait;
  }

  /// As that run's model takes it.
  [[nodiscard]] Vector<double> point(const Spot& spot, Side side) const {
    Vector<double> x(std::ssize(places_[side]));
    for (Index column = 0; column < x.size(); ++column) {
      const auto [t, position] = places_[side][column];
      const Value value = spot[axis(t, side)];
      x[column] = value.is_level() ? traits_[t].coding[side].levels[value.level][position] : value.number;
    }
    return x;
  }

 private:
  std::vector<Trait> traits_;
  std::vector<Index> free_;
  bool rises_;
  std::vector<Index> second_axes_;            ///< By trait.
  std::array<std::vector<Place>, 2> places_;  ///< By run and column.
};

[[nodiscard]] inline Cell cell_of(const Spot& spot) {
  Cell cell;
  for (const Value value : spot) cell.push_back(Values::only(value));
  return cell;
}

/// Some spot of a cell, whose two points may not be a pair.
[[nodiscard]] inline Spot corner_of(const Cell& cell) {
  Spot spot;
  for (const Values& values : cell) spot.push_back(values.first());
  return spot;
}

}  // namespace explore::detail::pairs
