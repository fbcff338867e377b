#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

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

/// The greatest finite Input at which `holds`, which is true up to some point and false after it.
/// Unless it is `guess` or the number before, this bisects on the bits, since they order the numbers of one
/// sign.
template <std::floating_point Input, std::predicate<Input> Holds>
[[nodiscard]] Input last_where(const Holds& holds, double guess) {
  if (std::abs(guess) < std::numeric_limits<Input>::max() / 2) {
    const auto near = static_cast<Input>(guess);
    const bool holds_near = holds(near);
    const Input neighbour = std::nextafter(near, holds_near ? infinity<Input> : -infinity<Input>);
    if (holds(neighbour) != holds_near) return std::min(near, neighbour);
  }
  using Bits = std::conditional_t<std::same_as<Input, float>, std::int32_t, std::int64_t>;
  const auto number = [](Bits rank) {
    return rank < 0 ? -std::bit_cast<Input>(-rank) : std::bit_cast<Input>(rank);
  };
  Bits high = std::bit_cast<Bits>(infinity<Input>);
  Bits low = 1 - high;
  while (low + 1 < high) {
    const Bits middle = std::midpoint(low, high);
    (holds(number(middle)) ? low : high) = middle;
  }
  return number(low);
}

}  // namespace explore::detail
