#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/geometry/projection.hpp"
#include "explore/geometry/whole_grid.hpp"
#include "explore/regions/frame.hpp"
#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// One thing that must hold for a target to be predicted: its score minus the rival's is at least `least`.
template <std::floating_point Real>
struct Condition {
  Index rival = -1;  ///< Negative for the target's score alone.
  Real least = 0;
  bool strict = false;  ///< A tie goes to the lower class.
};

/// A Query in the coordinates of a frame whose origin is the instance.
template <std::floating_point Real>
struct LocalQuery {
  Halfspaces<Real> domain;
  std::vector<Real> weights;
  Norm norm;
  std::vector<Index> targets;
  Real lead;
  Real floor;
  Real horizon;
  bool any;
  bool ties_win;

  /// The model's scores are the local ones plus `shift`.
  template <std::floating_point Scalar>
  LocalQuery(const Query<Scalar>& query, const Frame<Scalar>& frame, Real shift = 0)
      : domain(frame.box()),
        norm(query.norm),
        targets(query.targets),
        lead(query.lead),
        floor(query.floor - shift),
        horizon(query.horizon),
        any(query.any),
        ties_win(query.ties_win) {
    frame.add_rows(query.M, query.l, domain);
    for (Index k = 0; k < frame.dimension(); ++k)
      weights.push_back(query.weights[frame.axis(k)] * frame.scale(k));
  }

  [[nodiscard]] std::vector<Condition<Real>> conditions(Index target, Index classes) const {
    std::vector<Condition<Real>> result;
    for (Index k = 0; k < classes; ++k) {
      if (k != target) result.push_back({k, lead, k < target && !ties_win});
    }
    if (std::isfinite(floor)) result.push_back({-1, floor, false});
    return result;
  }
};

/// The whole values of the query's integers in the frame. One whose values are too close to tell apart, there
/// or in Scalar, is left out.
template <std::floating_point Scalar>
[[nodiscard]] WholeGrid<Working<Scalar>> grid_of(const Query<Scalar>& query, const Frame<Scalar>& frame) {
  using Grid = WholeGrid<Working<Scalar>>;
  constexpr Scalar largest_whole = 1 / std::numeric_limits<Scalar>::epsilon() / 4;
  Grid grid;
  for (Index k = 0; k < frame.dimension() && !query.is_integer.empty(); ++k) {
    const Index i = frame.axis(k);
    const auto step = 1 / frame.scale(k);
    const Scalar size = std::max(-query.box.lower[i], query.box.upper[i]);
    if (!query.is_integer[i] || step < Grid::least_step || size > largest_whole) continue;
    grid.steps.resize(frame.dimension());
    grid.offsets.resize(frame.dimension());
    grid.steps[k] = step;
    grid.offsets[k] = frame.local(k, std::round(query.origin[i]));
  }
  return grid;
}

/// The nearest point that a search has proven so far to touch a target class.
template <std::floating_point Real>
class Incumbent {
 public:
  explicit Incumbent(const LocalQuery<Real>& query, BatchedMeter* work = nullptr)
      : projection_(query.norm, query.weights, work),
        simplex_(work),
        least_squares_(work),
        distance_(query.horizon) {}

  [[nodiscard]] bool found() const { return target_ >= 0; }
  /// The horizon until a point is found.
  [[nodiscard]] Real distance() const { return distance_; }
  /// A point must be nearer than this to count as better, and not as the same but for rounding.
  [[nodiscard]] Real distance_to_beat() const {
    return found() ? distance_ * (1 - zero_tolerance<Real> / 16) : distance_;
  }
  [[nodiscard]] Projection<Real>& projection() { return projection_; }
  [[nodiscard]] std::vector<Real> point() const { return point_; }
  [[nodiscard]] std::vector<Real> inside() const { return inside_; }

  /// `inside` has the class `target`, and `point` is a limit of such points.
  void offer(Index target, const std::vector<Real>& point, const std::vector<Real>& inside,
             const std::vector<Real>& normal) {
    const Real distance = projection_.length(point.data());
    if (distance >= distance_) return;
    distance_ = distance;
    target_ = target;
    point_ = point;
    inside_ = inside;
    normal_ = normal;
  }

  /// Offers the nearest point of a polytope whose last rows are the conditions, and returns its distance:
  /// infinite if ties alone fill the polytope. The scores need be linear only within `valid_within`.
  Real offer_region(Index target, const Halfspaces<Real>& polytope,
                    const std::vector<Condition<Real>>& conditions, Real valid_within = infinity<Real>) {
    const Real distance = projection_.solve(polytope);
    if (distance >= distance_) return distance;
    std::vector<Real> inside;
    if (!find_inside(polytope, conditions, inside)) return infinity<Real>;
    std::vector<Real> normal = projection_.separating_plane(polytope);
    projection_.tidy(polytope);
    const std::vector<Real>& point = projection_.point();
    if (const Real far = projection_.length(inside.data()); far > valid_within) {
      const Real share = (valid_within - distance) / (far - distance);
      for (std::size_t k = 0; k < inside.size(); ++k) inside[k] = point[k] + share * (inside[k] - point[k]);
    }
    offer(target, point, inside, normal);
    distance_ = std::min(distance_, distance);
    return distance;
  }

  /// `unproven` is the least lower bound of what was left unsearched.
  template <std::floating_point Scalar>
  [[nodiscard]] Hit<Scalar> hit(const Frame<Scalar>& frame, Real unproven, Stop stopped_by) const {
    Hit<Scalar> result;
    result.stopped_by = stopped_by;
    result.lower_bound =
        static_cast<Scalar>(std::min(unproven, found() || stopped_by ? distance_ : infinity<Real>));
    if (!found()) return result;
    result.to_class = target_;
    result.distance = static_cast<Scalar>(distance_);
    result.point = frame.raw(point_.data());
    result.inside = frame.raw(inside_.data());
    result.normal.resize(result.point.size());
    frame.raw_function(normal_.data(), result.normal);
    return result;
  }

 private:
  /// A point where the strict conditions hold. If possible it is clear of every other row too, so that
  /// rounding leaves its class alone.
  bool find_inside(const Halfspaces<Real>& polytope, const std::vector<Condition<Real>>& conditions,
                   std::vector<Real>& inside) {
    const Index first = polytope.size() - std::ssize(conditions);
    const auto is_strict = [&](Index r) { return r >= first && conditions[r - first].strict; };
    const auto can_be_positive = [&](Index r) {
      return is_strict(r) || polytope.range(polytope.row(r)).upper > zero_tolerance<Real>;
    };
    const auto is_condition = [&](Index r) { return r >= first && can_be_positive(r); };
    if (polytope.dimension() > many_features) {
      // The deepest point would take thousands of pivots, and a clear one will do.
      scratch_ = polytope;
      for (Index r = 0; r < polytope.size(); ++r)
        scratch_.rows[(r + 1) * (polytope.dimension() + 1) - 1] -= can_be_positive(r) ? Real(1e-4) : 0;
      if (least_squares_.solve(scratch_, std::vector<Real>(polytope.dimension(), 1), inside)) return true;
    }
    const bool found = deepest_point(polytope, can_be_positive, simplex_, scratch_) > zero_tolerance<Real> ||
                       deepest_point(polytope, is_condition, simplex_, scratch_) > zero_tolerance<Real> ||
                       deepest_point(polytope, is_strict, simplex_, scratch_) > zero_tolerance<Real>;
    inside.assign(simplex_.point(), simplex_.point() + polytope.dimension());
    return found;
  }

  Projection<Real> projection_;
  DualSimplex<Real> simplex_;
  LeastSquaresPoint<Real> least_squares_;
  Halfspaces<Real> scratch_;
  Real distance_;
  Index target_ = -1;
  std::vector<Real> point_;
  std::vector<Real> inside_;
  std::vector<Real> normal_;  ///< An affine function.
};

}  // namespace explore::detail
