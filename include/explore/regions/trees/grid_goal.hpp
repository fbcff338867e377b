#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/regions/incumbent.hpp"
#include "explore/regions/trees/grid_forest.hpp"

// A Query in the terms of a Grid: what each step costs, and what the scores must do.
namespace explore::detail {

/// The cost of reaching each step from the instance. Costs are distances, but squared in L2, so that they add
/// up in every norm but L-infinity. Along an axis they rise on both sides of home().
template <std::floating_point Scalar>
class StepCosts {
 public:
  using Real = Working<Scalar>;

  /// `query` and `grid` must outlive this.
  StepCosts(const Query<Scalar>& query, const Grid<Scalar>& grid)
      : query_(query), grid_(grid), costs_(grid.dimension()), home_(grid.dimension()) {
    for (Index a = 0; a < grid.dimension(); ++a) {
      const Index i = grid.feature(a);
      home_[a] = grid.step_at(a, cheapest(i));
      for (std::int32_t step = 0; step <= grid.whole()[a].last; ++step) {
        const Interval<Scalar> span = grid.closure(a, {step, step});
        costs_[a].push_back(of_value(i, std::clamp(cheapest(i), span.lower, span.upper)));
      }
    }
    for (const Index i : varying_axes(query.box)) {
      if (grid.axis_of(i) < 0)
        uncut_ = joined(uncut_, of_value(i, std::clamp(cheapest(i), query.box.lower[i], query.box.upper[i])));
    }
  }

  [[nodiscard]] bool add_up() const { return query_.norm != Norm::linf; }
  [[nodiscard]] Real of_distance(Real distance) const {
    return query_.norm == Norm::l2 ? distance * distance : distance;
  }
  [[nodiscard]] Real distance_of(Real cost) const { return query_.norm == Norm::l2 ? std::sqrt(cost) : cost; }
  [[nodiscard]] Real joined(Real a, Real b) const { return add_up() ? a + b : std::max(a, b); }
  /// The total once one axis costs `now` instead of `before`, which is no more.
  [[nodiscard]] Real raised(Real total, Real before, Real now) const {
    return add_up() ? total + (now - before) : std::max(total, now);
  }

  /// The value of a feature that costs least, whatever the box.
  [[nodiscard]] Scalar cheapest(Index i) const {
    return grid_.is_integer(i) ? std::round(query_.origin[i]) : query_.origin[i];
  }
  [[nodiscard]] Real of_value(Index i, Real value) const {
    return of_distance(query_.weights[i] * std::abs(value - query_.origin[i]));
  }

  [[nodiscard]] Real of(Index axis, std::int32_t step) const { return costs_[axis][step]; }
  [[nodiscard]] Real of(const GridPoint& point) const {
    Real cost = uncut_;
    for (Index a = 0; a < std::ssize(point); ++a) cost = joined(cost, of(a, point[a]));
    return cost;
  }

  /// The instance's steps.
  [[nodiscard]] const GridPoint& home() const { return home_; }
  [[nodiscard]] GridPoint nearest_in(const GridBox& box) const {
    GridPoint point = home_;
    for (std::size_t a = 0; a < box.size(); ++a) point[a] = std::clamp(point[a], box[a].first, box[a].last);
    return point;
  }

  /// Takes the steps out of a box that no point under `limit` has. False if it holds no such point.
  [[nodiscard]] bool confine(GridBox& box, Real limit) const {
    const GridPoint near = nearest_in(box);
    const Real least = of(near);
    if (least >= limit) return false;
    for (Index a = 0; a < std::ssize(box); ++a) {
      const auto is_too_far = [&](std::int32_t step) {
        return raised(least, of(a, near[a]), of(a, step)) >= limit;
      };
      while (is_too_far(box[a].first)) ++box[a].first;
      while (is_too_far(box[a].last)) --box[a].last;
    }
    return true;
  }

 private:
  const Query<Scalar>& query_;
  const Grid<Scalar>& grid_;
  std::vector<std::vector<Real>> costs_;
  GridPoint home_;
  Real uncut_ = 0;  ///< Of entering the box along features that no threshold cuts.
};

/// A Condition on a grid's scores: the target's lead over a rival must pass `least`, or may meet it.
template <std::floating_point Real>
struct LeadCondition {
  Index target = 0;
  Index rival = -1;  ///< Negative for the target's score alone.
  Real least = 0;
  bool strict = false;

  [[nodiscard]] Real lead(const Real* scores) const {
    return scores[target] - (rival < 0 ? 0 : scores[rival]);
  }
  /// By how much it fails at this lead; negative if it holds.
  [[nodiscard]] Real shortfall(Real lead) const { return lead == least && !strict ? -1 : least - lead; }
  [[nodiscard]] bool holds(Real lead) const { return shortfall(lead) < 0; }
};

/// With more targets than this, work that each would repeat is shared or spared.
inline constexpr std::size_t few_targets = 4;

/// All that must hold for one target to be predicted.
template <std::floating_point Real>
struct GridGoal {
  Index target = 0;
  std::vector<LeadCondition<Real>> conditions;

  /// The condition that these scores are furthest from meeting, or meet most narrowly.
  [[nodiscard]] const LeadCondition<Real>& tightest(const std::vector<Real>& scores) const {
    return *std::min_element(conditions.begin(), conditions.end(), [&](const auto& a, const auto& b) {
      return std::pair(a.lead(scores.data()) - a.least, !a.strict) <
             std::pair(b.lead(scores.data()) - b.least, !b.strict);
    });
  }
  [[nodiscard]] bool is_met(const std::vector<Real>& scores) const {
    return std::all_of(conditions.begin(), conditions.end(),
                       [&](const auto& condition) { return condition.holds(condition.lead(scores.data())); });
  }
};

}  // namespace explore::detail
