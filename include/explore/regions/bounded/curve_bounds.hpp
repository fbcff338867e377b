#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/model/composite/curve.hpp"
#include "explore/model/relaxation.hpp"
#include "explore/regions/bounded/patch.hpp"

namespace explore::detail {

/// The places strictly within `span` at which a curve bends sharply, jumps or turns.
[[nodiscard]] inline std::vector<double> corners_of(const Curve& f, Interval<double> span) {
  std::vector<double> corners{0};
  if (f.has_knots()) {
    corners.assign(f.knots.begin() + f.knots_under(span.lower), f.knots.begin() + f.knots_under(span.upper));
  } else if (f.activation.kind == ActivationKind::clip) {
    corners = {f.activation.lower, f.activation.upper};
  }
  std::erase_if(corners, [&](double z) { return !(span.lower < z && z < span.upper); });
  return corners;
}

/// Holds f on `span`. Between its corners every curve is monotone, but for GELU's dip.
[[nodiscard]] inline Interval<double> image_of(const Curve& f, Interval<double> span) {
  constexpr double deepest_gelu = -0.171;
  if (!std::isfinite(span.upper - span.lower) && f.direction() == 0)
    return {-infinity<double>, infinity<double>};
  Interval<double> image = hull(around(f(span.lower), 0), around(f(span.upper), 0));
  for (const double corner : corners_of(f, span)) image = hull(image, around(f(corner), 0));
  const bool dips = f.kind == Curve::Kind::activation && f.activation.is_smooth() && f.direction() == 0;
  if (dips && f.activation.kind != ActivationKind::elu && span.lower < 0) image.lower = deepest_gelu;
  return image;
}

/// A line that is proven to stay within its `error` of f on a finite `span`. On a single point it is the
/// tangent.
[[nodiscard]] inline Line<double> line_along(const Curve& f, Interval<double> span) {
  if (f.kind == Curve::Kind::steps) return {0, middle(image_of(f, span)), half_width(image_of(f, span))};
  // A chord that is too short has no digits left in its slope.
  const double shortest = 1e-7 * (1 + magnitude(span));
  if (half_width(span) < shortest) span = around(middle(span), shortest);
  if (f.kind == Curve::Kind::activation && f.activation.is_smooth()) return relax(f.activation, span);

  const double slope = (f(span.upper) - f(span.lower)) / (span.upper - span.lower);
  // The gap to the chord is greatest at a corner, or where a convex curve runs along it.
  std::vector<double> places = corners_of(f, span);
  if (f.kind == Curve::Kind::exp && slope > 0)
    places.push_back(std::clamp(std::log(slope), span.lower, span.upper));
  if (f.kind == Curve::Kind::square) places.push_back(middle(span));
  Interval<double> gap =
      hull(around(f(span.lower) - slope * span.lower, 0), around(f(span.upper) - slope * span.upper, 0));
  for (const double z : places) gap = hull(gap, around(f(z) - slope * z, 0));
  return {slope, middle(gap), half_width(gap)};
}

}  // namespace explore::detail
