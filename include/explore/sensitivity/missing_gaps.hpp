#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "explore/model/rounding.hpp"

namespace explore::detail {

/// If float32 does not tell `value` from one of a feature's `missing_values`, no change may end on it. This
/// then gives the nearest numbers on either side that it does tell from that one.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<Interval<Scalar>> gap_around(Scalar value,
                                                         const std::vector<Scalar>& missing_values) {
  for (const Scalar stand_in : missing_values) {
    if (!std::isfinite(stand_in)) continue;
    const auto [first, last] = same_in_float(stand_in);
    if (first <= value && value <= last)
      return Interval<Scalar>{std::nextafter(first, -infinity<Scalar>),
                              std::nextafter(last, infinity<Scalar>)};
  }
  return std::nullopt;
}

}  // namespace explore::detail
