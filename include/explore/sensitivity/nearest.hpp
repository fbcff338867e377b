#pragma once

#include <optional>
#include <vector>

#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/change_search.hpp"

namespace explore {

struct NearestOptions {
  Metric metric{};
  AllowedChanges allowed{};
  std::optional<Index> target{};  ///< The boundary of this class only. If x has it, the distance is 0.
  Budget budget{};
  Engine engine{};
};

/// A point in the closure of the set where `to_class` is predicted.
template <std::floating_point Scalar>
struct BoundaryPoint {
  Index to_class = 0;
  Scalar distance = 0;
  Vector<Scalar> point;
  Vector<Scalar> direction;  ///< point - x in raw units; 0 for a category or a missing value.
};

template <std::floating_point Scalar>
struct NearestBoundary {
  /// Empty if the status is `none`, or if the budget ran out before any point was found.
  std::optional<BoundaryPoint<Scalar>> boundary;
  Scalar lower_bound = 0;  ///< Proven: no boundary is nearer. Infinite if the status is `none`.
  Status status = Status::bounded;
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] BoundaryPoint<Scalar> boundary_point(const Hit<Scalar>& hit, const ChangeSpace<Scalar>& space) {
  return {hit.to_class, hit.distance, hit.point, space.direction(hit.point)};
}

template <std::floating_point Scalar>
[[nodiscard]] NearestBoundary<Scalar> nearest_of(const ModelGeometry<Scalar>& geometry,
                                                 const ChangeSpace<Scalar>& space, std::vector<Index> targets,
                                                 const Effort& effort) {
  const Hit<Scalar> hit = nearest_change(geometry, space, std::move(targets), effort);
  NearestBoundary<Scalar> result{{}, hit.lower_bound, status_of(hit, geometry)};
  if (hit.found()) result.boundary = boundary_point(hit, space);
  return result;
}

}  // namespace detail

/// The smallest change that alters the decision, proven smallest over the whole domain. Categories and
/// missing values stay as they are.
template <Explainable Model>
[[nodiscard]] NearestBoundary<typename Model::Scalar> nearest_boundary(const Model& model,
                                                                       const Instance<Model>& x,
                                                                       const NearestOptions& options = {}) {
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  const detail::ChangeSpace space(ready.features(), x, options.metric, options.allowed, false);
  return detail::nearest_of(detail::geometry_of(ready), space,
                            detail::rivals(std::ssize(ready.classes()), predict(ready, x), options.target),
                            {meter, options.engine});
}

/// nearest_boundary with each class as the target, under one budget. `options.target` is not used.
template <Explainable Model>
[[nodiscard]] std::vector<NearestBoundary<typename Model::Scalar>> nearest_by_class(
    const Model& model, const Instance<Model>& x, const NearestOptions& options = {}) {
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  const detail::ChangeSpace space(ready.features(), x, options.metric, options.allowed, false);
  const Index classes = std::ssize(ready.classes());
  std::vector<NearestBoundary<typename Model::Scalar>> results;
  for (Index k = 0; k < classes; ++k) {
    detail::Meter share(meter, 1.0 / static_cast<double>(classes - k));
    results.push_back(detail::nearest_of(detail::geometry_of(ready), space, {k}, {share, options.engine}));
  }
  return results;
}

}  // namespace explore
