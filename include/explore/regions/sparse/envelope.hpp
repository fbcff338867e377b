#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "explore/model/relaxation.hpp"

namespace explore::detail {

/// An interval that holds an activation's values on another.
template <std::floating_point Real>
[[nodiscard]] Interval<Real> image_of(const Activation<Real>& f, Interval<Real> span) {
  const Real at_zero = f(std::clamp(Real(0), span.lower, span.upper));
  const auto [least, greatest] = std::minmax({f(span.lower), at_zero, f(span.upper)});
  // Each activation is monotone on either side of 0, but for GELU's dip.
  const bool is_gelu = f.kind == ActivationKind::gelu || f.kind == ActivationKind::gelu_tanh;
  if (is_gelu && span.lower < Real(-0.7) && span.upper > Real(-0.8)) return {Real(-0.171), greatest};
  return {least, greatest};
}

/// The lines that enclose an activation on an interval.
///
/// It lies between slope * z + below and slope * z + above. If it has just one kink there, then on the side
/// that it bends away from, any line through the kink bounds it whose slope is left_slope + share * bend, for
/// a share from 0 to 1.
template <std::floating_point Real>
struct Envelope {
  Real slope = 1;
  Real below = 0;
  Real above = 0;
  Real bend = 0;  ///< 0 unless there is just one kink.
  Real left_slope = 0;
  Real kink = 0;
  Real at_kink = 0;

  Envelope() = default;

  Envelope(const Activation<Real>& f, Interval<Real> span) {
    if (f.is_smooth()) {
      const Line<Real> line = relax(f, span);
      slope = line.slope;
      below = line.offset - line.error;
      above = line.offset + line.error;
      return;
    }
    Interval<Real> first;
    Interval<Real> last;
    const Line<Real> left = piece_at(f, std::nextafter(span.lower, span.upper), first);
    const Line<Real> right = piece_at(f, span.upper, last);
    if (first.upper >= span.upper) {
      slope = left.slope;
      below = above = left.offset;
      return;
    }
    slope = (f(span.upper) - f(span.lower)) / (span.upper - span.lower);
    const auto offset_at = [&](Real z) { return f(z) - slope * z; };
    std::tie(below, above) =
        std::minmax({offset_at(span.lower), offset_at(first.upper), offset_at(last.lower)});
    if (first.upper != last.lower) return;
    bend = right.slope - left.slope;
    left_slope = left.slope;
    kink = first.upper;
    at_kink = f(kink);
  }

  [[nodiscard]] bool is_linear() const { return below == above; }

  /// A line whose product with `factor` is at least that of the activation.
  [[nodiscard]] Line<Real> line_for(Real factor, Real share) const {
    if (factor * bend >= 0) return {slope, factor > 0 ? above : below};
    const Real chosen = left_slope + share * bend;
    return {chosen, at_kink - chosen * kink};
  }
};

}  // namespace explore::detail
