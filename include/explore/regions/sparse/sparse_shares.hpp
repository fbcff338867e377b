#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/sparse/cone_bounds.hpp"
#include "explore/regions/sparse/restriction.hpp"

// The classes' shares of a box in which too many neurons bend for the exact engines.
namespace explore::detail {

/// The share of a box that is proven for the class at its centre.
///
/// Each rival's lead is under a linear function. A uniform step of up to h is sub-Gaussian with its own
/// variance, h^2 / 3, so Chernoff's bound limits the mass on which that function reaches 0. In many features
/// this is small long before the function's highest value is negative.
/// @throws GaveOut
template <std::floating_point Scalar>
[[nodiscard]] Shares<Scalar> shares_by_concentration(const Restriction<Scalar>& part, const Box<Scalar>& box,
                                                     Index own, Meter& meter) {
  using Real = Working<Scalar>;
  constexpr int tunings = 8;
  constexpr std::size_t most_terms_to_tune = std::size_t{1} << 20;
  StepSpace<Real> space{Norm::linf};
  for (const Index i : part.features) {
    space.lower.push_back(box.lower[i]);
    space.upper.push_back(box.upper[i]);
    space.home.push_back(space.lower.back() / 2 + space.upper.back() / 2);
    space.weights.push_back(1);
  }
  BatchedMeter work(meter);
  ConeBounds<Real> bounds(part.network, space, work);
  bounds.enclose(infinity<Real>, part.network.terms.size() <= most_terms_to_tune ? tunings : 0);

  const Index classes = part.network.outputs;
  Real lost = 0;
  bool is_whole_box = true;
  for (Index first = 0; first < classes && lost < 1; first += sparse_lanes) {
    std::vector<OutputLead> leads;
    for (Index k = first; k < std::min(classes, first + sparse_lanes); ++k) {
      if (k != own) leads.push_back({k, own});
    }
    const PerLane<Real> highest = bounds.highest(leads, {}, tunings);
    for (Index n = 0; n < std::ssize(leads); ++n) {
      if (highest[n] < 0) continue;
      is_whole_box = false;
      Real variance = 0;
      for (Index k = 0; k < space.dimension(); ++k) {
        const Real reach = bounds.slope(k, n) * (space.upper[k] - space.home[k]);
        variance += reach * reach / 3;
      }
      const Real gap = -bounds.at_home(n);
      lost += gap > 0 && variance > 0 ? std::exp(-gap * gap / (2 * variance)) : 1;
    }
  }
  if (is_whole_box) return {Vector<Scalar>::Unit(classes, own), std::nullopt};
  const Real proven = lost < 1 ? 1 - lost - zero_tolerance<Real> : 0;
  return {Vector<Scalar>::Unit(classes, own) * static_cast<Scalar>(std::max<Real>(proven, 0)),
          StopReason::capacity};
}

}  // namespace explore::detail
