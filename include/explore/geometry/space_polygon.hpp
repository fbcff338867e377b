#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "explore/geometry/polygon.hpp"

namespace explore {

using SpacePoint = std::array<double, 3>;

namespace detail {

/// normal . p <= offset, or the plane where they are equal.
struct SpaceSide {
  Eigen::Vector3d normal;
  double offset = 0;
};

/// Written out, since Eigen's own needs a module that is slow to compile.
[[nodiscard]] inline Eigen::Vector3d cross_product(const Eigen::Vector3d& a, const Eigen::Vector3d& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The part of a plane that lies within all `sides`, which must keep it within the unit cube. Its corners run
/// counter-clockwise as seen from where the normal points. Empty if it has no area.
[[nodiscard]] inline std::vector<SpacePoint> polygon_in_cube(const SpaceSide& plane,
                                                             const std::vector<SpaceSide>& sides) {
  constexpr double tolerance = 1e-10;
  const Eigen::Vector3d normal = plane.normal.normalized();
  const Eigen::Vector3d origin = plane.offset / plane.normal.norm() * normal;
  Index least = 0;
  normal.cwiseAbs().minCoeff(&least);
  const Eigen::Vector3d first = cross_product(normal, Eigen::Vector3d::Unit(least)).normalized();
  const Eigen::Vector3d second = cross_product(normal, first);
  Polygon flat = rectangle({-2, -2}, {2, 2});  // The cube lies within √3 of the origin.
  for (const SpaceSide& side : sides) {
    const double size = side.normal.norm();
    const PlanePoint slope{side.normal.dot(first), side.normal.dot(second)};
    const double room = side.offset - side.normal.dot(origin);
    // A side that runs along the plane keeps all of it or none.
    if (length(slope) > tolerance * size) {
      flat = clip(flat, slope, room);
    } else if (room < -tolerance * size) {
      return {};
    }
  }
  if (!(area(flat) > tolerance * tolerance)) return {};
  std::vector<SpacePoint> corners;
  for (const PlanePoint p : flat) {
    const Eigen::Vector3d corner = origin + p.x * first + p.y * second;
    corners.push_back({corner[0], corner[1], corner[2]});
  }
  return corners;
}

}  // namespace detail
}  // namespace explore
