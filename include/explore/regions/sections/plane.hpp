#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "explore/core/types.hpp"
#include "explore/geometry/polygon.hpp"

namespace explore {

/// Two directions, with an entry for each feature, in shares of its range.
template <std::floating_point Scalar>
using Directions = std::array<Vector<Scalar>, 2>;

/// A plane through an instance. Its coordinates are in range units, with the instance at (0, 0).
template <std::floating_point Scalar>
struct ObliquePlane {
  Vector<Scalar> origin;
  Directions<Scalar> directions;  ///< Orthonormal. Both are 0 for a feature that the plane holds.
  Vector<Scalar> ranges;          ///< Each feature's width in raw units.

  /// What feature i gains, in raw units, for each unit of the two coordinates.
  [[nodiscard]] PlanePoint slope_of(Index i) const {
    return {static_cast<double>(directions[0][i] * ranges[i]),
            static_cast<double>(directions[1][i] * ranges[i])};
  }
  [[nodiscard]] bool moves(Index i) const { return slope_of(i) != PlanePoint{}; }

  [[nodiscard]] Scalar value_at(Index i, PlanePoint place) const {
    return origin[i] + static_cast<Scalar>(detail::dot(slope_of(i), place));
  }

  [[nodiscard]] Vector<Scalar> point_at(PlanePoint place) const {
    Vector<Scalar> point(origin.size());
    for (Index i = 0; i < point.size(); ++i) point[i] = value_at(i, place);
    return point;
  }

  /// The orthogonal projection. It is NaN if the point lacks a value that the plane moves.
  [[nodiscard]] PlanePoint place_of(const Vector<Scalar>& point) const {
    PlanePoint place;
    for (Index i = 0; i < point.size(); ++i) {
      if (!moves(i)) continue;
      const Scalar share = (point[i] - origin[i]) / ranges[i];
      place.x += static_cast<double>(directions[0][i] * share);
      place.y += static_cast<double>(directions[1][i] * share);
    }
    return place;
  }
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> moved_features(const ObliquePlane<Scalar>& plane) {
  std::vector<Index> moved;
  for (Index i = 0; i < plane.origin.size(); ++i) {
    if (plane.moves(i)) moved.push_back(i);
  }
  return moved;
}

/// The slope within a plane of a linear function with this gradient in raw units.
template <std::floating_point Scalar, class Gradient>
[[nodiscard]] PlanePoint slope_within(const ObliquePlane<Scalar>& plane, const Gradient& gradient) {
  PlanePoint slope;
  for (Index i = 0; i < plane.origin.size(); ++i)
    slope = slope + static_cast<double>(gradient[i]) * plane.slope_of(i);
  return slope;
}

}  // namespace detail
}  // namespace explore
