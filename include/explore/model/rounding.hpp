#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "explore/core/types.hpp"

namespace explore::detail {

/// The greatest Scalar that is at most `value` once it is rounded to the framework's type.
template <std::floating_point Scalar, std::floating_point Framework>
[[nodiscard]] Scalar last_rounding_to(Framework value) {
  constexpr Scalar largest = std::numeric_limits<Scalar>::max();
  if (value >= std::numeric_limits<Framework>::max() || value >= largest) return largest;
  if (value < std::numeric_limits<Framework>::lowest() || value < -largest) return -largest;
  auto last = static_cast<Scalar>(value);
  if constexpr (std::numeric_limits<Scalar>::digits > std::numeric_limits<Framework>::digits) {
    last = (last + static_cast<Scalar>(std::nextafter(value, infinity<Framework>))) / 2;
  }
  return static_cast<Framework>(last) <= value ? last : std::nextafter(last, -infinity<Scalar>);
}

/// The numbers that float32 does not tell from `value`, which is finite. Both ends are among them.
template <std::floating_point Scalar>
[[nodiscard]] Interval<Scalar> same_in_float(Scalar value) {
  if (std::abs(value) > std::numeric_limits<float>::max()) return {value, value};
  const auto rounded = static_cast<float>(value);
  const auto before = last_rounding_to<Scalar>(std::nextafter(rounded, -infinity<float>));
  return {std::min(value, std::nextafter(before, infinity<Scalar>)), last_rounding_to<Scalar>(rounded)};
}

}  // namespace explore::detail
