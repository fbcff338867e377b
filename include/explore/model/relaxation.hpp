#pragma once

#include <algorithm>
#include <cmath>

#include "explore/model/activation.hpp"

namespace explore::detail {

/// At least |f''| on the interval, for a smooth activation. ELU's kink at 0 is for the caller to avoid.
template <std::floating_point Real>
[[nodiscard]] Real curvature_bound(const Activation<Real>& f, Interval<Real> span) {
  const Real from_zero = std::max({span.lower, -span.upper, Real(0)});
  switch (f.kind) {
    case ActivationKind::tanh:  // 2 tanh / cosh^2 peaks at 4 / sqrt(27).
      return std::min(Real(0.7699), 8 * std::exp(-2 * from_zero));
    case ActivationKind::sigmoid:  // It peaks at 1 / sqrt(108).
      return std::min(Real(0.0963), std::exp(-from_zero));
    case ActivationKind::elu:
      return span.lower >= 0 ? 0 : std::abs(f.slope) * std::exp(-from_zero);
    default:  // GELU's is (2 - z^2) times the normal density, and its approximation's is within 0.01 of that.
      return std::min(Real(0.81), 3 * std::exp(-from_zero));
  }
}

/// A line that is proven to stay within its `error` of a smooth activation on an interval.
///
/// The slope is the chord's. The gap to it is read at a few knots, and between two knots h apart it can
/// stray from their chord by at most max |f''| h^2 / 8.
template <std::floating_point Real>
[[nodiscard]] Line<Real> relax(const Activation<Real>& f, Interval<Real> span) {
  const Real width = span.upper - span.lower;
  const Real first = f(span.lower);
  const Real last = f(span.upper);
  const Real slope = width > 0 ? (last - first) / width : 0;
  Interval<Real> gap;
  Real before = 0;
  const auto advance = [&](Real from, Real to) {
    const Real here = to == span.upper ? 0 : f(to) - first - slope * (to - span.lower);
    const Real stray = curvature_bound(f, {from, to}) * (to - from) * (to - from) / 8;
    gap = {std::min(gap.lower, std::min(before, here) - stray),
           std::max(gap.upper, std::max(before, here) + stray)};
    before = here;
  };
  // Beyond 48 every activation here is straight to within rounding, so the knots are spent inside.
  const Real start = std::clamp(Real(-48), span.lower, span.upper);
  const Real end = std::clamp(Real(48), span.lower, span.upper);
  const auto steps = static_cast<int>(std::clamp(2 * (end - start), Real(4), Real(192)));
  if (span.lower < start) advance(span.lower, start);
  for (int step = 0; step < steps; ++step) {
    const Real from = start + (end - start) * static_cast<Real>(step) / static_cast<Real>(steps);
    const Real to = step + 1 == steps
                        ? end
                        : start + (end - start) * static_cast<Real>(step + 1) / static_cast<Real>(steps);
    if (f.kind == ActivationKind::elu && from < 0 && to > 0) {
      advance(from, 0);
      advance(0, to);
    } else {
      advance(from, to);
    }
  }
  if (end < span.upper) advance(end, span.upper);
  const Real rounding = 8 * std::numeric_limits<Real>::epsilon() *
                        (std::abs(first) + std::abs(last) + std::abs(slope * span.lower));
  return {slope, first - slope * span.lower + (gap.lower + gap.upper) / 2,
          (gap.upper - gap.lower) / 2 + rounding};
}

/// The best line for max(z, 0) on an interval that holds 0.
template <std::floating_point Real>
[[nodiscard]] inline Line<Real> relax_hinge(Interval<Real> span) {
  const Real slope = span.upper / (span.upper - span.lower);
  const Real half_gap = -slope * span.lower / 2;
  return {slope, half_gap, half_gap};
}

}  // namespace explore::detail
