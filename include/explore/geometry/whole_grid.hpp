#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/geometry/halfspaces.hpp"

namespace explore::detail {

/// An integer is narrow if one step of it costs this share of the radius. The others round at next to no
/// cost.
inline constexpr double narrow_step = 1.0 / 256;

/// The values that some coordinates are confined to: offset + n * step, for whole n.
template <std::floating_point Real>
struct WholeGrid {
  std::vector<Real> steps{};  ///< 0 where any value will do. Empty if that is everywhere.
  std::vector<Real> offsets{};

  /// A finer step would come too near the tolerance of a Halfspaces.
  static constexpr Real least_step = Real(1e-8);

  [[nodiscard]] bool empty() const { return steps.empty(); }
  [[nodiscard]] bool is_whole(Index k) const { return !empty() && steps[k] > 0; }
  /// The n of a value, which need not be whole.
  [[nodiscard]] Real count(Index k, Real value) const { return (value - offsets[k]) / steps[k]; }
  [[nodiscard]] Real value(Index k, Real n) const { return offsets[k] + n * steps[k]; }
  [[nodiscard]] Real nearest(Index k, Real to) const {
    return is_whole(k) ? value(k, std::round(count(k, to))) : to;
  }

  /// Moves the box's ends inwards onto the grid. They cross where it holds no whole value.
  void round_inwards(Halfspaces<Real>& box) const {
    constexpr Real rounding = Real(1e-6);  // Of a count.
    for (Index k = 0; k < box.dimension(); ++k) {
      if (!is_whole(k)) continue;
      box.lower[k] = value(k, std::ceil(count(k, box.lower[k]) - rounding));
      box.upper[k] = value(k, std::floor(count(k, box.upper[k]) + rounding));
    }
  }
};

}  // namespace explore::detail
