#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/regions/bounded/curve_bounds.hpp"

namespace explore::detail::pairs {

/// Whether the curve is straight between its corners, and has no jumps.
[[nodiscard]] inline bool is_straight_in_pieces(const Curve& f) {
  return f.kind == Curve::Kind::lines || (f.kind == Curve::Kind::activation && !f.activation.is_smooth());
}

/// The piece of such a curve that holds z.
[[nodiscard]] inline Line<double> piece_of(const Curve& f, double z) {
  Interval<double> covers;
  if (f.kind == Curve::Kind::activation) return piece_at(f.activation, z, covers);
  const Index next = f.knots_under(z);
  if (next == 0 || next == std::ssize(f.knots)) return {0, f(z)};
  const double slope = (f.values[next] - f.values[next - 1]) / (f.knots[next] - f.knots[next - 1]);
  return {slope, f.values[next] - slope * f.knots[next]};
}

/// Its pieces on `span`, from left to right.
[[nodiscard]] inline std::vector<Line<double>> pieces_on(const Curve& f, Interval<double> span) {
  std::vector<double> ends = corners_of(f, span);
  ends.push_back(span.upper);
  std::vector<Line<double>> pieces;
  double start = span.lower;
  for (const double end : ends) pieces.push_back(piece_of(f, middle({std::exchange(start, end), end})));
  return pieces;
}

/// Holds (f(a) - f(b)) / (a - b) for all a and b of a finite span.
[[nodiscard]] inline Interval<double> slopes_on(const Curve& f, Interval<double> span) {
  if (f.kind == Curve::Kind::exp) return {std::exp(span.lower), std::exp(span.upper)};
  if (f.kind == Curve::Kind::square) return 2 * span;
  if (is_straight_in_pieces(f)) {
    Interval<double> slopes{infinity<double>, -infinity<double>};
    for (const Line<double>& piece : pieces_on(f, span)) slopes = hull(slopes, around(piece.slope, 0));
    return slopes;
  }
  const Activation<double>& g = f.activation;
  if (g.kind == ActivationKind::elu) {
    if (span.lower >= 0) return {1, 1};
    const Interval<double> below =
        g.slope * Interval<double>{std::exp(span.lower), std::exp(std::min(span.upper, 0.0))};
    return span.upper > 0 ? hull(below, {1, 1}) : below;
  }
  if (g.kind == ActivationKind::tanh || g.kind == ActivationKind::sigmoid) {
    // The slope falls with the distance from 0. The sigmoid is tanh(z / 2) / 2 + 1 / 2.
    const double scale = g.kind == ActivationKind::tanh ? 1 : 0.5;
    const auto slope_at = [&](double z) { return std::pow(scale / std::cosh(scale * z), 2); };
    return {slope_at(magnitude(span)), slope_at(std::max({span.lower, -span.upper, 0.0}))};
  }
  // GELU. Its slope is the chord's somewhere, and changes no faster than its curvature.
  constexpr Interval<double> of_gelu{-0.14, 1.14};
  span = around(middle(span), std::max(half_width(span), 1e-6 * (1 + magnitude(span))));
  const double width = span.upper - span.lower;
  return overlap(around((f(span.upper) - f(span.lower)) / width, curvature_bound(g, span) * width), of_gelu);
}

/// Holds a * b. An infinite end times 0 is 0.
[[nodiscard]] inline Interval<double> product(Interval<double> a, Interval<double> b) {
  const auto times = [](double x, Interval<double> y) {
    if (!std::isinf(x)) return x * y;
    return hull(y.lower * around(x, 0), y.upper * around(x, 0));
  };
  return hull(times(a.lower, b), times(a.upper, b));
}

}  // namespace explore::detail::pairs
