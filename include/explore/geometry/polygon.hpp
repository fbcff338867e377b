#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

struct PlanePoint {
  double x = 0;
  double y = 0;

  friend PlanePoint operator+(PlanePoint a, PlanePoint b) { return {a.x + b.x, a.y + b.y}; }
  friend PlanePoint operator-(PlanePoint a, PlanePoint b) { return {a.x - b.x, a.y - b.y}; }
  friend PlanePoint operator*(double factor, PlanePoint a) { return {factor * a.x, factor * a.y}; }
  bool operator==(const PlanePoint&) const = default;
};

/// Corners in order, with the inside on the left. The first is not repeated.
using Polygon = std::vector<PlanePoint>;

namespace detail {

[[nodiscard]] inline double dot(PlanePoint a, PlanePoint b) {
  return a.x * b.x + a.y * b.y;
}
[[nodiscard]] inline double cross(PlanePoint a, PlanePoint b) {
  return a.x * b.y - a.y * b.x;
}
[[nodiscard]] inline double length(PlanePoint a) {
  return std::sqrt(dot(a, a));
}

/// The point of the segment from a to b that is nearest to p.
[[nodiscard]] inline PlanePoint foot(PlanePoint p, PlanePoint a, PlanePoint b) {
  return a == b ? a : a + std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0) * (b - a);
}

[[nodiscard]] inline Polygon rectangle(PlanePoint lower, PlanePoint upper) {
  return {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
}

/// Negative for a hole.
[[nodiscard]] inline double area(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t k = 2; k < polygon.size(); ++k)
    twice += cross(polygon[k - 1] - polygon[0], polygon[k] - polygon[0]);
  return twice / 2;
}

/// The part of a convex polygon where normal . p <= offset.
[[nodiscard]] inline Polygon clip(const Polygon& polygon, PlanePoint normal, double offset) {
  Polygon kept;
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const PlanePoint a = polygon[k];
    const PlanePoint b = polygon[(k + 1) % polygon.size()];
    const double over_a = dot(normal, a) - offset;
    const double over_b = dot(normal, b) - offset;
    if (over_a <= 0) kept.push_back(a);
    if (std::min(over_a, over_b) < 0 && std::max(over_a, over_b) > 0)
      kept.push_back(a + over_a / (over_a - over_b) * (b - a));
  }
  return kept;
}

/// Whether p is inside an odd number of the rings.
[[nodiscard]] inline bool encloses(const std::vector<Polygon>& rings, PlanePoint p) {
  bool inside = false;
  for (const Polygon& ring : rings) {
    for (std::size_t k = 0; k < ring.size(); ++k) {
      const PlanePoint a = ring[k];
      const PlanePoint b = ring[(k + 1) % ring.size()];
      if ((a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y)) inside = !inside;
    }
  }
  return inside;
}

}  // namespace detail
}  // namespace explore
