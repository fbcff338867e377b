#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/explainers/reaches.hpp"

namespace explore::detail {

/// A box, and an estimate of the share of it that has the instance's class.
struct LooseBox {
  Vector<double> reach;
  double precision = 1;
};

/// Ever larger boxes around a pure one, until their precision seems well under `precision`. Each step adds
/// the thin slab in which samples show the fewest other classes.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<LooseBox> looser_boxes(const BlackBox<Scalar>& model,
                                                 const Reaches<Scalar>& reaches, const Box<Scalar>& pure,
                                                 double precision, std::uint64_t seed, Meter& meter) {
  Random random(seed);
  const Index own = model.predict(reaches.instance());
  const auto moved_out = [&](Vector<double> reach, Index side) {
    const double further = reach[side] + 0.04 * reaches.width(reach, side) + 0.001;
    reach[side] = std::max(further, reach[side] + reaches.unit(side));
    // An integer's side that has reached its last value is at its end.
    if (reach[side] + 0.75 * reaches.unit(side) >= reaches.whole()[side]) reach[side] = reaches.whole()[side];
    return reach;
  };
  const auto purity = [&](const Vector<double>& reach, Index side, int samples) {
    const Index i = reaches.feature(side);
    const Box<Scalar> inner = reaches.box(reach);
    Box<Scalar> slab = reaches.box(moved_out(reach, side));
    const Scalar gap = reaches.integers()[i] ? 1 : 0;
    if (reaches.is_upper(side)) {
      slab.lower[i] = std::min(inner.upper[i] + gap, slab.upper[i]);
    } else {
      slab.upper[i] = std::max(inner.lower[i] - gap, slab.lower[i]);
    }
    int kept = 0;
    for (int n = 0; n < samples; ++n)
      kept += model.predict(reaches.random_point(slab, random)) == own ? 1 : 0;
    return static_cast<double>(kept) / samples;
  };
  std::vector<LooseBox> path{{reaches.of(pure)}};
  while (1 - path.back().precision < 1.25 * (1 - precision) && meter.spend()) {
    const LooseBox& last = path.back();
    Index side = -1;
    double best = -1;
    for (Index s = 0; s < reaches.sides(); ++s) {
      if (last.reach[s] + 0.75 * reaches.unit(s) >= reaches.whole()[s]) continue;
      if (s % 32 == 31 && !meter.spend()) return path;
      // Among slabs that seem equally pure, the narrowest feature's comes first.
      const double merit = purity(last.reach, s, 96) - 1e-3 * reaches.width(last.reach, s);
      if (merit > best) std::tie(best, side) = std::pair(merit, s);
    }
    if (side < 0) break;
    const Vector<double> reach = moved_out(last.reach, side);
    const double old_share = reaches.width(last.reach, side) / reaches.width(reach, side);
    path.push_back({reach, old_share * last.precision + (1 - old_share) * purity(last.reach, side, 256)});
  }
  return path;
}

}  // namespace explore::detail
