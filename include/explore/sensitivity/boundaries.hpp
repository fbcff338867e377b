#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "explore/sensitivity/nearest.hpp"

namespace explore {

struct BoundaryOptions {
  Metric metric{};
  AllowedChanges allowed{};
  std::optional<Index> target{};  ///< Only ways into this class.
  Index count = 5;                ///< At most this many.
  double reach = 3;  ///< Only ways within this multiple of the nearest, or within a tenth of a range.
  double merge_degrees = 45;  ///< Ways into one class that are closer in angle count as one.
  Budget budget{};
  Engine engine{};
};

template <std::floating_point Scalar>
struct Boundaries {
  std::vector<BoundaryPoint<Scalar>> boundaries;  ///< Nearest first.
  Status status = Status::bounded;                ///< If `bounded`, nearer or further ways may exist.
  std::optional<StopReason> stopped_by{};         ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

namespace detail {

/// The ways into one class, nearest first. Each point found covers the half-space behind its tangent plane,
/// drawn a quarter nearer, and the next is the nearest point of the class that nothing covers. Whole
/// numbers have no tangent, so there the plane is square to the step.
template <std::floating_point Scalar>
class WaysInto {
 public:
  explicit WaysInto(Index target) { goal_.targets = {target}; }

  /// The next way, which pop() then passes. Not found if there is none within `horizon`.
  const Hit<Scalar>& peek(const ModelGeometry<Scalar>& geometry, const ChangeSpace<Scalar>& space,
                          Scalar horizon, const Effort& effort) {
    goal_.horizon = horizon;
    if (!next_ || (!next_->found() && horizon > searched_)) {
      next_ = search_changes(geometry, space, goal_, effort);
      searched_ = horizon;
    }
    return *next_;
  }

  void pop(const ChangeSpace<Scalar>& space) {
    const Hit<Scalar> hit = *std::exchange(next_, std::nullopt);
    const Vector<Scalar> step = space.direction(hit.point);
    const bool has_tangent = moving_integers(space).empty() && hit.normal.dot(step) > 0;
    const Vector<Scalar> normal = has_tangent ? hit.normal : normal_along_step(space, hit.point);
    const Scalar depth = normal.dot(step);
    if (!(depth > 0) || goal_.M.rows() == max_planes) {  // At the instance itself, the way covers everything.
      next_.emplace().stopped_by = depth > 0 ? Stop(StopReason::capacity) : std::nullopt;
      searched_ = infinity<Scalar>;
      return;
    }
    const Index row = goal_.M.rows();
    goal_.M.conservativeResize(row + 1, space.x.size());
    goal_.l.conservativeResize(row + 1);
    goal_.M.row(row) = normal;
    goal_.l[row] = normal.dot(space.x.array().isNaN().select(0, space.x).matrix()) + Scalar(0.75) * depth;
  }

  /// Whether the point only continues a wall that was found before, so that a plane alone keeps it from being
  /// nearer. Either it rests on that plane, or a whole step back leads behind it and keeps the class.
  [[nodiscard]] bool continues_a_wall(const Hit<Scalar>& hit, const ModelGeometry<Scalar>& geometry,
                                      const ChangeSpace<Scalar>& space) const {
    const std::vector<Index> integers = moving_integers(space);
    if (integers.size() < varying_axes(space.box).size() && is_covered(hit.point, space)) return true;
    return std::any_of(integers.begin(), integers.end(), [&](Index i) {
      const Scalar step = hit.point[i] - space.x[i];
      Vector<Scalar> back = hit.point;
      for (const Index k : varying_axes(space.box)) back[k] += Scalar(1e-3) * (hit.inside[k] - back[k]);
      const Scalar unit = space.grid(i).step;
      back[i] -= std::copysign(unit, step);
      const bool is_allowed = space.box.lower[i] <= back[i] && back[i] <= space.box.upper[i];
      return std::abs(step) >= unit * Scalar(0.999999) && is_allowed && is_covered(back, space) &&
             argmax(geometry.scores(back)) == hit.to_class;
    });
  }

 private:
  static constexpr Index max_planes = 256;

  [[nodiscard]] static std::vector<Index> moving_integers(const ChangeSpace<Scalar>& space) {
    std::vector<Index> axes = varying_axes(space.box);
    std::erase_if(axes, [&](Index i) { return !space.is_discrete(i); });
    return axes;
  }

  /// Whether the point lies on or behind a plane.
  [[nodiscard]] bool is_covered(const Vector<Scalar>& point, const ChangeSpace<Scalar>& space) const {
    const Vector<Scalar> x = space.x.array().isNaN().select(0, space.x);
    const Vector<Scalar> step = space.direction(point);
    for (Index r = 0; r < goal_.M.rows(); ++r) {
      if (goal_.M.row(r).dot(step) > Scalar(0.9999) * (goal_.l[r] - goal_.M.row(r).dot(x))) return true;
    }
    return false;
  }

  Query<Scalar> goal_;
  std::optional<Hit<Scalar>> next_;
  Scalar searched_ = 0;
};

template <std::floating_point Scalar>
[[nodiscard]] Scalar cosine(const Vector<Scalar>& a, const Vector<Scalar>& b, const Vector<Scalar>& weights) {
  return a.cwiseProduct(weights).normalized().dot(b.cwiseProduct(weights).normalized());
}

template <std::floating_point Scalar>
[[nodiscard]] Boundaries<Scalar> find_boundaries(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                                 const BoundaryOptions& options, Meter& meter) {
  if (options.count < 1 || !(options.reach >= 1) ||
      !(options.merge_degrees >= 0 && options.merge_degrees <= 180)) {
    fail("the count is ", options.count, ", the reach ", options.reach, " and the angle ",
         options.merge_degrees, ". The first two must be 1 or more, and the angle from 0 to 180.");
  }
  const auto& geometry = geometry_of(model);
  const ChangeSpace<Scalar> space(model.features(), x, options.metric, options.allowed, false);
  const std::vector<Index> targets = rivals(std::ssize(model.classes()), predict(model, x), options.target);

  Meter first_share(meter, share_for::first_of_several);
  const auto first = nearest_change(geometry, space, targets, {first_share, options.engine});
  Stop stop = stop_of(first, geometry);
  if (!first.found()) return {{}, status_of(stop, false), stop};
  Boundaries<Scalar> result;
  result.boundaries.push_back(boundary_point(first, space));

  Scalar reach = static_cast<Scalar>(options.reach) * first.distance;
  for (const Index i : varying_axes(space.domain)) {
    reach = std::max(reach, space.weights[i] * (space.domain.upper[i] - space.domain.lower[i]) / 10);
  }
  reach = horizon_including(reach);  // Whole numbers often lie exactly that far.
  const auto merged = static_cast<Scalar>(std::cos(options.merge_degrees * std::numbers::pi / 180));
  std::vector<WaysInto<Scalar>> ways(targets.begin(), targets.end());
  // A search costs far more as its horizon grows, so the horizon grows only as it must.
  Scalar horizon = std::max(reach / 16, std::min(reach, Scalar(1.5) * first.distance));
  while (std::ssize(result.boundaries) < options.count) {
    if (meter.out()) {
      stop = graver(stop, meter.reason());
      break;
    }
    WaysInto<Scalar>* nearest = nullptr;
    Hit<Scalar> hit;
    for (WaysInto<Scalar>& way : ways) {
      const auto& next = way.peek(geometry, space, horizon, {meter, options.engine});
      stop = graver(stop, stop_of(next, geometry));
      if (next.distance < hit.distance) std::tie(nearest, hit) = std::pair(&way, next);
    }
    if (nearest == nullptr) {
      if (horizon >= reach) break;
      horizon = std::min(reach, Scalar(1.5) * horizon);
      continue;
    }
    BoundaryPoint<Scalar> found = boundary_point(hit, space);
    const bool known =
        std::any_of(result.boundaries.begin(), result.boundaries.end(), [&](const auto& listed) {
          return listed.to_class == found.to_class &&
                 (found.distance == 0 ||
                  cosine(listed.direction, found.direction, space.weights) >= merged * Scalar(0.999999));
        });
    if (!known && !nearest->continues_a_wall(hit, geometry, space))
      result.boundaries.push_back(std::move(found));
    nearest->pop(space);
  }
  std::stable_sort(result.boundaries.begin(), result.boundaries.end(),
                   [](const auto& a, const auto& b) { return a.distance < b.distance; });
  result.status = status_of(stop, true);
  result.stopped_by = stop;
  return result;
}
EXPLORE_COMPILED_ONCE(find_boundaries);

}  // namespace detail

/// The ways out of x's class that really differ, nearest first. The first is the nearest boundary.
template <Explainable Model>
[[nodiscard]] Boundaries<typename Model::Scalar> nearby_boundaries(const Model& model,
                                                                   const Instance<Model>& x,
                                                                   const BoundaryOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::find_boundaries(detail::prepared(model), x, options, meter);
  });
}

}  // namespace explore
