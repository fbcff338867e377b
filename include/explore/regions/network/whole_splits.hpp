#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "explore/geometry/whole_grid.hpp"
#include "explore/regions/network/lead_bound.hpp"

// What a LeadBound says of the narrow integers, which are the axes that have a step in the ClippedBall.
namespace explore::detail {

/// Takes from `box` the values at which the dome has fallen by more than its height. On one axis the dome is
/// -curvature (y - peak)^2 / 2 and a constant. True if the box has changed; its ends may then be off the
/// grid.
template <std::floating_point Real>
bool drop_dear_values(const BallNetwork& network, const ClippedBall& ball, const LeadDome& dome,
                      Halfspaces<Real>& box) {
  constexpr double rounding = 1e-3;  // Of a step, in `float`.
  bool has_changed = false;
  for (Index k = 0; k < ball.dimension; ++k) {
    const double step = ball.steps[k];
    if (step == 0 || box.lower[k] == box.upper[k]) continue;
    const double curvature = static_cast<double>(dome.price) * ball.cost[k];
    const double peak = dome.gradient[k] / curvature;
    const double count = (std::clamp<double>(peak, ball.lower[k], ball.upper[k]) - ball.offsets[k]) / step;
    const double best = ball.offsets[k] + std::round(count) * step;
    const double reach =
        std::sqrt(2 * dome.height / curvature + (best - peak) * (best - peak)) + rounding * step;
    if (!(peak - reach > ball.lower[k] || peak + reach < ball.upper[k])) continue;
    box.lower[k] = std::max(box.lower[k], static_cast<Real>((peak - reach) * network.axis_scale(k)));
    box.upper[k] = std::min(box.upper[k], static_cast<Real>((peak + reach) * network.axis_scale(k)));
    has_changed = true;
  }
  return has_changed;
}

/// Parts a box between two neighbouring whole values.
template <std::floating_point Real>
struct WholeSplit {
  Index axis = 0;
  Real near = 0;
  Real far = 0;

  void keep_near_side(Halfspaces<Real>& box) const { keep(box, near, far); }
  void keep_far_side(Halfspaces<Real>& box) const { keep(box, far, near); }

 private:
  void keep(Halfspaces<Real>& box, Real kept, Real dropped) const {
    if (kept < dropped) {
      box.upper[axis] = kept;
    } else {
      box.lower[axis] = kept;
    }
  }
};

/// The split that the bound's best point would lose most by, if that is more than `to_beat`. Between whole
/// values that are f and 1 - f steps away, the dome falls by curvature * step^2 * f (1 - f) / 2 on average.
template <std::floating_point Real>
[[nodiscard]] std::optional<WholeSplit<Real>> whole_split(const BallNetwork& network, const ClippedBall& ball,
                                                          const LeadBound& lead, const WholeGrid<Real>& grid,
                                                          const Halfspaces<Real>& box, float to_beat) {
  // A point this near a whole value counts as on it. Only a coarse axis is split there, since it has few
  // values.
  constexpr double least_fraction = 0.02;
  constexpr double coarse_step = 1.0 / 16;
  std::optional<WholeSplit<Real>> best;
  double most = to_beat;
  for (Index k = 0; k < ball.dimension; ++k) {
    if (ball.steps[k] == 0 || !(box.upper[k] - box.lower[k] > grid.steps[k] / 2)) continue;
    const auto wanted = static_cast<Real>(lead.point()[k] * network.axis_scale(k));
    const Real count = grid.count(k, std::clamp(wanted, box.lower[k], box.upper[k]));
    const Real near = std::round(count);
    const auto fraction = static_cast<double>(std::abs(count - near));
    const double cost = ball.cost[k] * ball.steps[k] * ball.steps[k];
    if (fraction < least_fraction && cost < coarse_step * coarse_step) continue;
    const double loss = lead.dome().price * cost * std::max(fraction * (1 - fraction), 1e-3) / 2;
    if (!(loss > most)) continue;
    most = loss;
    const bool has_room_below = grid.value(k, near - Real(0.5)) > box.lower[k];
    const bool has_room_above = grid.value(k, near + Real(0.5)) < box.upper[k];
    const bool goes_up = has_room_above && (count >= near || !has_room_below);
    best = {k, grid.value(k, near), grid.value(k, goes_up ? near + 1 : near - 1)};
  }
  return best;
}

}  // namespace explore::detail
