#pragma once

#include <utility>
#include <vector>

#include "explore/sensitivity/nearest_change.hpp"

// Searches of a given box, which need no ranges.
namespace explore::detail {

/// As ModelGeometry::nearest, but a feature that `is_whole` takes only whole values, if the box holds any.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> nearest_in_box(const ModelGeometry<Scalar>& geometry, const Query<Scalar>& query,
                                         const std::vector<bool>& is_whole, const Effort& effort) {
  Features<Scalar> features(is_whole.size(), {.min = 0, .max = 0, .accepts_missing = true});
  Box<Scalar> box = query.box;
  bool any_whole = false;
  for (const Index i : varying_axes(box)) {
    const auto [first, last] = whole_values_in(box.lower[i], box.upper[i]);
    if (!is_whole[i] || first > last) continue;
    features[i].kind = FeatureKind::integer;
    box.lower[i] = first;
    box.upper[i] = last;
    any_whole = true;
  }
  if (!any_whole) return geometry.nearest(query, effort);
  ChangeSpace<Scalar> space(features, query.origin, {.norm = query.norm}, {}, false);
  space.domain = query.box;
  space.box = std::move(box);
  space.weights = query.weights;
  return search_changes(geometry, space, query, effort);
}

template <std::floating_point Scalar>
[[nodiscard]] Query<Scalar> query_for_any_point(const Box<Scalar>& box, std::vector<Index> targets) {
  Query<Scalar> query{centre(box), box, Vector<Scalar>::Zero(box.lower.size()), Norm::linf,
                      std::move(targets)};
  for (const Index i : varying_axes(box)) query.weights[i] = 1 / (box.upper[i] - box.lower[i]);
  query.any = true;
  return query;
}

/// Any point of one of `targets` in a box, or the proof that there is none.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> any_point_in(const ModelGeometry<Scalar>& geometry, const Box<Scalar>& box,
                                       const std::vector<bool>& is_whole, std::vector<Index> targets,
                                       const Effort& effort) {
  return nearest_in_box(geometry, query_for_any_point(box, std::move(targets)), is_whole, effort);
}

}  // namespace explore::detail
