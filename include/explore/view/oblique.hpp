#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "explore/regions/sections/plane_geometry.hpp"
#include "explore/view/slice.hpp"

namespace explore {

/// A model on any plane through an instance.
template <std::floating_point Scalar>
struct ObliqueSlice {
  ObliquePlane<Scalar> plane;
  /// In the plane's coordinates, which its `pair` calls 0 and 1. Trees give it no regions, only subspaces.
  Slice slice;
  /// Each point has the class of the integers' nearest whole values, as trees allow. Otherwise an integer
  /// varies like any number.
  bool rounds_integers = false;
};

namespace detail {

/// Of unit length. What is left of a feature by rounding alone becomes 0, so that the plane holds it.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> unit_direction(const Vector<Scalar>& direction) {
  const Vector<Scalar> unit = direction.stableNormalized();
  return (unit.array().abs() > 64 * std::numeric_limits<Scalar>::epsilon()).select(unit, 0);
}

/// Keeps the first direction, and takes its part out of the second.
template <std::floating_point Scalar>
[[nodiscard]] ObliquePlane<Scalar> plane_through(const Features<Scalar>& features, const Vector<Scalar>& x,
                                                 Directions<Scalar> directions) {
  const Box<Scalar> domain = domain_around(features, x);
  Vector<Scalar> ranges = Vector<Scalar>::Zero(x.size());
  for (const Index i : varying_axes(domain)) ranges[i] = domain.upper[i] - domain.lower[i];
  for (Vector<Scalar>& direction : directions) {
    check_size(features, direction.size(), "a direction");
    if (!direction.allFinite() || direction.isZero(0))
      fail("a direction of the plane is zero or not finite. Give some feature a weight in each of the two.");
    for (Index i = 0; i < x.size(); ++i) {
      if (direction[i] == 0 || ranges[i] > 0) continue;
      check_axis(features, x, i, "a direction");
      fail(mention(features, i), " has no width to draw. Give it a range, or leave it out of the plane.");
    }
    direction = unit_direction(direction);
  }
  const Vector<Scalar> across = directions[1] - directions[0].dot(directions[1]) * directions[0];
  if (across.norm() < Scalar(1e-3))
    fail("the plane's two directions are parallel. Give the second another mix of features.");
  return {x, {directions[0], unit_direction(across)}, std::move(ranges)};
}

template <std::floating_point Scalar>
[[nodiscard]] ObliqueSlice<Scalar> slice_on(const PreparedModel<Scalar>& model, ObliquePlane<Scalar> plane,
                                            const Window& window, const Effort& effort) {
  const PlanePoint size = window.upper - window.lower;
  if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x + size.y)))
    fail("the window has no area. Give finite corners, the lower first.");
  const std::vector<Index> whole = whole_axes(model.features(), plane.origin, moved_features(plane));
  const SharedGeometry<Scalar> centred =
      whole.empty() ? nullptr : geometry_of(model).centred_on_whole_values(whole);
  const ModelGeometry<Scalar>& geometry = centred ? *centred : geometry_of(model);
  SliceBuilder<Scalar> builder({0, 1}, window, model.classes().size());
  Stop stop;
  if (geometry.abilities().stepwise) {
    stop = for_each_class_cell<Scalar, PolygonCell<Scalar>>(
        geometry, {&plane, rectangle(window.lower, window.upper)}, effort.meter,
        [&](const PolygonCell<Scalar>& cell, Index k) { builder.add_cell(cell.corners, k); });
  } else {
    const auto corner = [](PlanePoint p) {
      return Vector<Scalar>{{static_cast<Scalar>(p.x), static_cast<Scalar>(p.y)}};
    };
    const auto add = [&](const Piece<Scalar>& piece) {
      builder.add(piece);
      return true;
    };
    const Box<Scalar> box{corner(window.lower), corner(window.upper)};
    stop = geometry_on_plane(geometry, plane)->for_each_piece(box, effort, add).stopped_by;
  }
  Slice result = builder.finish([&](PlanePoint p) { return argmax(geometry.scores(plane.point_at(p))); });
  note_ending(result, model, stop, effort.meter);
  return {std::move(plane), std::move(result), centred != nullptr};
}
EXPLORE_COMPILED_ONCE(slice_on);

}  // namespace detail

/// The model's classes and boundaries on the plane through x along any two directions, which are made
/// orthonormal. The window is in range units, by default half a range each way, and may reach past the
/// ranges.
/// @throws Error if the directions are parallel, or move a category or a missing value.
template <Explainable Model, std::floating_point Scalar = typename Model::Scalar>
[[nodiscard]] ObliqueSlice<Scalar> slice_along(const Model& model, const Instance<Model>& x,
                                               const Directions<typename Model::Scalar>& directions,
                                               const SliceOptions& options = {}) {
  const auto& ready = detail::prepared(model);
  detail::Meter meter(options.budget);
  return detail::slice_on(ready, detail::plane_through(ready.features(), x, directions),
                          options.window.value_or(Window{{-0.5, -0.5}, {0.5, 0.5}}), {meter, options.engine});
}

}  // namespace explore
