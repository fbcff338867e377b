#pragma once

#include <optional>
#include <vector>

#include "explore/core/rows.hpp"
#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/nearest_change.hpp"

namespace explore {

struct NearestOptions {
  Metric metric{};
  AllowedChanges allowed{};
  std::optional<Index> target{};  ///< The boundary of this class only. If x has it, the distance is 0.
  Budget budget{};
  Engine engine{};
  /// A row for each instance. If the search gives out, those of another class may lead to a nearer point.
  Matrix<double> background{};
};

namespace detail {

/// How a boundary point may be moved, so that rounding it for print takes it past the boundary.
template <std::floating_point Scalar>
struct Leeway {
  Vector<Scalar> inside{};  ///< The segment from here to the point has the new class, but for that end.
  Box<Scalar> room{};       ///< What the allowed changes leave each feature.
  Vector<Scalar> normal{};  ///< As in a Hit.
  LinearLimits<Scalar> rules{};
};

}  // namespace detail

/// A point in the closure of the set where `to_class` is predicted.
template <std::floating_point Scalar>
struct BoundaryPoint {
  Index to_class = 0;
  Scalar distance = 0;
  Vector<Scalar> point;
  Vector<Scalar> direction;         ///< point - x in raw units; 0 for a category or a missing value.
  detail::Leeway<Scalar> leeway{};  ///< Not for users.
};

template <std::floating_point Scalar>
struct NearestBoundary {
  /// Empty if the status is `none`, or if the budget ran out before any point was found.
  std::optional<BoundaryPoint<Scalar>> boundary;
  Scalar lower_bound = 0;  ///< Proven: no boundary is nearer. Infinite if the status is `none`.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] BoundaryPoint<Scalar> boundary_point(const Hit<Scalar>& hit, const ChangeSpace<Scalar>& space) {
  return {hit.to_class,
          hit.distance,
          hit.point,
          space.direction(hit.point),
          {hit.inside, space.room_at(hit.point), hit.normal, space.rules}};
}

/// The search's result that a nearest boundary was made from.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> hit_of(const NearestBoundary<Scalar>& nearest) {
  Hit<Scalar> hit{.lower_bound = nearest.lower_bound, .stopped_by = nearest.stopped_by};
  if (hit.stopped_by == StopReason::tolerance) hit.stopped_by = std::nullopt;
  if (!nearest.boundary) return hit;
  hit.to_class = nearest.boundary->to_class;
  hit.distance = nearest.boundary->distance;
  hit.point = nearest.boundary->point;
  hit.inside = nearest.boundary->leeway.inside;
  hit.normal = nearest.boundary->leeway.normal;
  return hit;
}

/// A search may give an `inside` that breaks a rule on which the point rests. This looks close by for one
/// that keeps them all, so that the step can be printed.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> inside_within_rules(const ModelGeometry<Scalar>& geometry,
                                                 ChangeSpace<Scalar> space, const Hit<Scalar>& hit,
                                                 const Effort& effort) {
  constexpr auto clearance = Scalar(1e-6);  // Of each range.
  const auto is_inside = [&](const Vector<Scalar>& z) {
    return keeps_all(space.rules, z) && argmax(geometry.scores(z)) == hit.to_class;
  };
  if (is_inside(hit.inside)) return hit.inside;
  const LinearLimits<Scalar> rules = space.rules;
  Vector<Scalar> slack = Vector<Scalar>::Zero(space.x.size());
  space.box = space.room_at(hit.point);
  for (const Index i : varying_axes(space.box)) {
    slack[i] = clearance * (space.domain.upper[i] - space.domain.lower[i]);
    space.box.lower[i] = std::max(space.box.lower[i], hit.point[i] - 100 * slack[i]);
    space.box.upper[i] = std::min(space.box.upper[i], hit.point[i] + 100 * slack[i]);
  }
  space.rules = tightened(rules, slack);
  Query<Scalar> goal;
  goal.targets = {hit.to_class};
  const Hit<Scalar> near = search_changes(geometry, space, goal, effort);
  if (!near.found()) return hit.inside;
  Vector<Scalar> inside = near.point;
  for (const Index i : varying_axes(space.box)) inside[i] += (near.inside[i] - near.point[i]) / 200;
  space.rules = rules;
  return is_inside(inside) ? inside : hit.inside;
}

template <std::floating_point Scalar>
[[nodiscard]] NearestBoundary<Scalar> nearest_of(const ModelGeometry<Scalar>& geometry,
                                                 const ChangeSpace<Scalar>& space, std::vector<Index> targets,
                                                 const Effort& effort,
                                                 const Matrix<Scalar>& background = {}) {
  Hit<Scalar> hit = nearest_change(geometry, space, std::move(targets), effort, background);
  if (hit.found() && !space.rules.empty()) hit.inside = inside_within_rules(geometry, space, hit, effort);
  const Stop stop = stop_of(hit, geometry);
  NearestBoundary<Scalar> result{{}, hit.lower_bound, status_of(stop, hit.found()), stop};
  if (hit.found()) result.boundary = boundary_point(hit, space);
  return result;
}

/// `background` is checked already, and stands in for that of the options.
template <std::floating_point Scalar>
[[nodiscard]] NearestBoundary<Scalar> find_nearest(const PreparedModel<Scalar>& model,
                                                   const Vector<Scalar>& x, const Matrix<Scalar>& background,
                                                   const NearestOptions& options, Meter& meter) {
  const ChangeSpace space(model.features(), x, options.metric, options.allowed, false);
  return nearest_of(geometry_of(model), space,
                    rivals(std::ssize(model.classes()), predict(model, x), options.target),
                    {meter, options.engine}, background);
}
EXPLORE_COMPILED_ONCE(find_nearest);

template <std::floating_point Scalar>
[[nodiscard]] std::vector<NearestBoundary<Scalar>> find_nearest_by_class(const PreparedModel<Scalar>& model,
                                                                         const Vector<Scalar>& x,
                                                                         const Matrix<Scalar>& background,
                                                                         const NearestOptions& options,
                                                                         Meter& meter) {
  const ChangeSpace space(model.features(), x, options.metric, options.allowed, false);
  const Index classes = std::ssize(model.classes());
  std::vector<NearestBoundary<Scalar>> results;
  for (Index k = 0; k < classes; ++k) {
    const Progress before = meter.work();
    Meter share(meter, 1.0 / static_cast<double>(classes - k));
    results.push_back(nearest_of(geometry_of(model), space, {k}, {share, options.engine}, background));
    results.back().work = {meter.cells() - before.cells, meter.seconds() - before.seconds};
  }
  return results;
}
EXPLORE_COMPILED_ONCE(find_nearest_by_class);

}  // namespace detail

/// The smallest change that alters the decision, proven smallest over the whole domain. Categories and
/// missing values stay as they are.
template <Explainable Model>
[[nodiscard]] NearestBoundary<typename Model::Scalar> nearest_boundary(const Model& model,
                                                                       const Instance<Model>& x,
                                                                       const NearestOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    return detail::find_nearest(ready, x, detail::checked_background(ready.features(), options.background),
                                options, meter);
  });
}

/// nearest_boundary with each class as the target, under one budget. `options.target` is not used.
template <Explainable Model>
[[nodiscard]] std::vector<NearestBoundary<typename Model::Scalar>> nearest_by_class(
    const Model& model, const Instance<Model>& x, const NearestOptions& options = {}) {
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  return detail::find_nearest_by_class(
      ready, x, detail::checked_background(ready.features(), options.background), options, meter);
}

}  // namespace explore
