#pragma once

#include <type_traits>
#include <vector>

#include "explore/core/types.hpp"

// Kernels are marked [[gnu::flatten]], since in a large source GCC stops inlining Eigen's small functions.
namespace explore::detail {

/// The kernels work on four numbers at a time, which Eigen maps to whatever vector unit there is.
inline constexpr Index lane_count = 4;

template <std::floating_point Real>
using Lanes = Eigen::Array<Real, lane_count, 1>;

[[nodiscard]] constexpr Index padded(Index size) {
  return (size + lane_count - 1) & -lane_count;
}

template <std::floating_point Real>
[[nodiscard]] EIGEN_ALWAYS_INLINE Eigen::Map<const Lanes<Real>> lanes_at(const Real* from) {
  return Eigen::Map<const Lanes<Real>>(from);
}

template <std::floating_point Real>
[[nodiscard]] EIGEN_ALWAYS_INLINE Eigen::Map<Lanes<Real>> lanes_at(Real* to) {
  return Eigen::Map<Lanes<Real>>(to);
}

/// to += factor * from, over `size` numbers rounded up to whole lanes.
template <std::floating_point Real>
EIGEN_ALWAYS_INLINE void add_lanes(Real* to, const Real* from, Real factor, Index size) {
  for (Index k = 0; k < size; k += lane_count) lanes_at(to + k) += factor * lanes_at(from + k);
}

/// Room for at least `size` entries. Buffers only grow, so a walk stops allocating after its first descent.
template <class Entry>
EIGEN_ALWAYS_INLINE Entry* room_in(std::vector<Entry>& buffer, Index size) {
  if (std::ssize(buffer) < size) [[unlikely]] {
    buffer.resize(size);
  }
  return buffer.data();
}

/// Calls a small kernel with the dimension as a constant where that is usual, so that its loops unroll.
template <class Kernel>
EIGEN_ALWAYS_INLINE decltype(auto) with_dimension(Index d, const Kernel& kernel) {
  switch (d) {
    case 4:
      return kernel(std::integral_constant<Index, 4>{});
    case 5:
      return kernel(std::integral_constant<Index, 5>{});
    case 6:
      return kernel(std::integral_constant<Index, 6>{});
    case 7:
      return kernel(std::integral_constant<Index, 7>{});
    default:
      return kernel(d);
  }
}

}  // namespace explore::detail
