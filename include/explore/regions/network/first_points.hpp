#pragma once

#include <algorithm>
#include <vector>

#include "explore/regions/network/descent.hpp"
#include "explore/regions/network/lead_ascent.hpp"

namespace explore::detail {

/// Improves the best point from many starts, in a network of hinges. A wide network has many boundaries that
/// are nearest only locally, and the work of a proof grows steeply with the distance that it has to beat.
template <std::floating_point Real>
class FirstPoints {
 public:
  /// All must outlive this.
  FirstPoints(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, Incumbent<Real>& best,
              Descent<Real>& descent, BatchedMeter& work)
      : network_(network), query_(query), best_(best), descent_(descent), work_(work) {}

  /// Goes round the targets until a round finds nothing better and `operations` are spent.
  /// @throws GaveOut
  void improve(std::int64_t operations) {
    const std::int64_t end = work_.operations() + operations;
    for (int gains = 0; !(query_.any && best_.found());) {
      const Real radius = std::min(best_.distance() * least_gain, best_.projection().farthest(query_.domain));
      if (!(radius > best_.projection().distance_to_box(query_.domain))) return;
      for (const Index target : query_.targets) climb(target, radius);
      const bool has_gained = best_.distance() < radius && ++gains < most_gains;
      if (!has_gained && work_.operations() >= end) return;
    }
  }

  /// @throws GaveOut
  void try_point(const std::vector<Real>& point) {
    if (best_.projection().length(point.data()) < best_.distance_to_beat()) descent_.try_point(point);
  }

 private:
  /// A climb looks only for a point this much nearer, so that it does not find the last one again.
  static constexpr Real least_gain = Real(0.998);
  static constexpr int most_gains = 8;

  void climb(Index target, Real radius) {
    if (query_.any && best_.found()) return;
    if (radius != radius_) {
      radius_ = radius;
      Halfspaces<Real> box = query_.domain;
      best_.projection().confine(box, radius);
      work_.charge(8 * network_.size() * network_.stride());
      scaled_.assign(network_, query_, box, radius);
      scaled_.write_ball(box, Real(1), ball_);
    }
    scaled_.aim(network_, target, descent_.conditions(target));
    if (const auto point = ascent_.climb(scaled_, ball_, work_))
      descent_.try_point(scaled_.unscaled(point->data(), query_.domain));
  }

  const ReducedNetwork<Real>& network_;
  const LocalQuery<Real>& query_;
  Incumbent<Real>& best_;
  Descent<Real>& descent_;
  BatchedMeter& work_;
  Real radius_ = 0;  ///< That of scaled_.
  BallNetwork scaled_;
  ClippedBall ball_;
  LeadAscent ascent_;
};

}  // namespace explore::detail
