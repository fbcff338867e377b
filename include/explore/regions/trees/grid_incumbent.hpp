#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "explore/regions/trees/grid_goal.hpp"

namespace explore::detail {

/// The nearest point that the searches of a grid have found so far, in raw units.
template <std::floating_point Scalar>
class GridIncumbent {
 public:
  using Real = Working<Scalar>;

  /// All must outlive this.
  GridIncumbent(const Query<Scalar>& query, const Grid<Scalar>& grid, const StepCosts<Scalar>& costs)
      : query_(query),
        grid_(grid),
        costs_(costs),
        frame_(query.box, query.origin),
        local_(query, frame_),
        projection_(query.norm, local_.weights),
        limit_(costs.of_distance(query.horizon)) {}

  [[nodiscard]] const LocalQuery<Real>& local_query() const { return local_; }
  [[nodiscard]] const Hit<Scalar>& hit() const { return best_; }
  /// Only points that cost less are still wanted.
  [[nodiscard]] Real limit() const { return limit_; }
  [[nodiscard]] bool has_further_limits() const { return query_.M.rows() > 0; }

  /// `steps` meet the goal and cost less than the limit, and the query has no further limits.
  void accept(const GridGoal<Real>& goal, const GridPoint& steps) {
    Vector<Scalar> point = query_.origin;
    for (const Index i : varying_axes(query_.box)) point[i] = costs_.cheapest(i);
    GridBox cell;
    for (const std::int32_t step : steps) cell.push_back({step, step});
    note(goal.target, point, cell);
    limit_ = std::min(limit_, costs_.of(steps));  // The two sums may differ by rounding.
  }

  /// The cost of the box's nearest point that keeps the query's further limits.
  [[nodiscard]] Real cost_within_limits(const GridBox& box) {
    Halfspaces<Real> part = local_.domain;
    const Box<Scalar> closure = grid_.closure(box);
    for (Index k = 0; k < frame_.dimension(); ++k) {
      part.lower[k] = frame_.local(k, closure.lower[frame_.axis(k)]);
      part.upper[k] = frame_.local(k, closure.upper[frame_.axis(k)]);
    }
    return costs_.of_distance(projection_.solve(part));
  }

  /// After cost_within_limits, of a box that meets the goal wherever it is in reach. An integer that is
  /// fractional at the point keeps its steps, and the point is only a bound. The point is refused if it lacks
  /// the class, as a step may that costs the ball's radius but for rounding, and whose leaves were left out.
  void accept_within_limits(const GridGoal<Real>& goal, GridBox cell) {
    const Vector<Scalar> point = frame_.raw(projection_.point().data());
    GridPoint steps(grid_.dimension());
    bool is_a_bound = false;
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Index i = grid_.feature(a);
      steps[a] = std::clamp(grid_.step_at(a, point[i]), cell[a].first, cell[a].last);
      if (grid_.is_integer(i) && point[i] != std::round(point[i])) {
        is_a_bound = true;
      } else {
        cell[a] = {steps[a], steps[a]};
      }
    }
    if (is_a_bound || goal.is_met(grid_.scores_at(steps))) note(goal.target, point, cell);
  }

 private:
  /// Takes the point of the cell that is nearest to `point`.
  void note(Index target, const Vector<Scalar>& point, const GridBox& cell) {
    const Box<Scalar> closure = grid_.closure(cell);
    const Box<Scalar> members = grid_.members(cell);
    best_.to_class = target;
    best_.point = best_.inside = closure.lower;
    best_.normal.setZero(point.size());
    Real cost = 0;
    for (const Index i : varying_axes(query_.box)) {
      best_.point[i] = best_.inside[i] = std::clamp(point[i], closure.lower[i], closure.upper[i]);
      const bool outside = best_.point[i] < members.lower[i] || best_.point[i] > members.upper[i];
      if (!grid_.is_integer(i) && (outside || best_.point[i] != query_.origin[i]))
        best_.inside[i] = std::midpoint(members.lower[i], members.upper[i]);
      cost = costs_.joined(cost, costs_.of_value(i, best_.point[i]));
    }
    limit_ = query_.any ? 0 : cost;
    best_.distance = static_cast<Scalar>(costs_.distance_of(cost));
    for (const Index i : varying_axes(query_.box)) {  // The norm's gradient.
      const Scalar part = query_.weights[i] * (best_.point[i] - query_.origin[i]);
      const bool counts =
          query_.norm == Norm::linf ? std::abs(part) >= best_.distance * Scalar(0.999) : part != 0;
      if (counts)
        best_.normal[i] =
            query_.weights[i] * (query_.norm == Norm::l2 ? part : std::copysign(Scalar(1), part));
    }
  }

  const Query<Scalar>& query_;
  const Grid<Scalar>& grid_;
  const StepCosts<Scalar>& costs_;
  Frame<Scalar> frame_;
  LocalQuery<Real> local_;
  Projection<Real> projection_;
  Real limit_;
  Hit<Scalar> best_;
};

}  // namespace explore::detail
