#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "explore/core/types.hpp"

namespace explore::detail {

/// Points of the unit cube, laid out for vector lanes. Along an axis each has a level of its own, and all
/// share the offset within a level. So 16 bits say exactly on which side of any threshold a point lies.
struct SampleBlock {
  static constexpr int size_bits = 10;
  static constexpr Index size = Index{1} << size_bits;
  static constexpr int level_bits = 15;
  static constexpr double levels = 1 << level_bits;

  /// A number for each point.
  template <class Number>
  struct alignas(64) Lanes : std::array<Number, size> {};

  explicit SampleBlock(Index dimension) : levels_of(dimension), offsets(dimension) {}

  /// In (0, 1).
  [[nodiscard]] double share(Index axis, Index point) const {
    return (levels_of[axis][point] + offsets[axis]) / levels;
  }

  std::vector<Lanes<std::int16_t>> levels_of;  ///< By axis.
  std::vector<double> offsets;                 ///< By axis, in (0, 1).
};

}  // namespace explore::detail
