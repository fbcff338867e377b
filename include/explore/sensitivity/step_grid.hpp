#pragma once

#include <cmath>
#include <limits>

#include "explore/core/types.hpp"

namespace explore::detail {

/// `value` without what lies past the 15th digit of `size`, which is rounding if it came from numbers that
/// people wrote. A float has no digits to spare, and stays.
template <std::floating_point Scalar>
[[nodiscard]] Scalar without_noise(Scalar value, Scalar size) {
  constexpr int digits = std::numeric_limits<double>::digits10;
  constexpr int most_exact_places = 22;  // Greater powers of ten are rounded.
  const Scalar places = digits - 1 - std::floor(std::log10(size));
  if (std::numeric_limits<Scalar>::digits10 < digits || !(places > 0 && places <= most_exact_places))
    return value;
  const Scalar power = std::pow(Scalar(10), places);
  return std::round(value * power) / power + 0;  // Adding 0 turns -0 into 0.
}

/// a + b as on paper, where 0.1 + 0.2 is 0.3.
template <std::floating_point Scalar>
[[nodiscard]] Scalar paper_sum(Scalar a, Scalar b) {
  return b == 0 ? a : without_noise(a + b, std::abs(a) + std::abs(b));
}

/// The values that lie a whole number of steps from `origin`.
template <std::floating_point Scalar>
struct StepGrid {
  Scalar origin = 0;
  Scalar step = 1;

  [[nodiscard]] Scalar at(Scalar steps) const { return paper_sum(origin, steps * step); }
  [[nodiscard]] Scalar nearest(Scalar value) const { return at(std::round((value - origin) / step)); }

  /// The first from `value` on, upwards or downwards.
  [[nodiscard]] Scalar first_from(Scalar value, bool upwards) const {
    const Scalar steps = std::round((value - origin) / step);
    const Scalar near = at(steps);
    if (upwards) return near >= value ? near : at(steps + 1);
    return near <= value ? near : at(steps - 1);
  }
};

}  // namespace explore::detail
