#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/geometry/projection.hpp"

namespace explore::detail {

/// Upper bounds on affine functions over the part of a polytope that lies within a ball around the origin.
template <std::floating_point Real>
class BallSupport {
 public:
  BallSupport(LinearSolver<Real>& solver, Norm norm, std::vector<Real> weights)
      : solver_(solver), norm_(norm), weights_(std::move(weights)), d_(std::ssize(weights_)) {}

  /// The polytope's box must be confined to the ball already, and it must outlive the calls of maximum().
  void focus(const Halfspaces<Real>& polytope, Real radius) {
    polytope_ = &polytope;
    radius_ = radius;
    if (std::isinf(radius) || d_ < 2) radius_ = infinity<Real>;
    if (std::isinf(radius_) || norm_ == Norm::linf) return;
    norm_ == Norm::l1 ? lift() : list_planes();
  }

  /// As LinearSolver::maximise.
  Real maximum(const Real* function, Real enough) {
    Real bound = polytope_->range(function).upper;
    if (bound < enough) return bound;
    if (norm_ == Norm::l1 && std::isfinite(radius_)) {
      objective_.assign(function, function + d_);
      for (Index k = 0; k < d_; ++k) objective_.push_back(-function[k]);
      objective_.push_back(function[d_]);
      return solver_.maximise(lifted_, objective_.data(), enough);
    }
    if (norm_ == Norm::l2 && std::isfinite(radius_)) {
      bound = std::min(bound, dual_bound(function, enough));
      if (bound < enough || d_ > 8) return bound;  // Higher up, the box is too poor a likeness of the ball.
    }
    return std::min(bound, solver_.maximise(*polytope_, function, enough));
  }

 private:
  /// With x = up - down, the L1 ball is one more row.
  void lift() {
    split_signs(*polytope_, lifted_);
    const Real size = *std::max_element(weights_.begin(), weights_.end());
    for (Index k = 0; k < 2 * d_; ++k) lifted_.rows.push_back(-weights_[k % d_] / size);
    lifted_.rows.push_back(radius_ / size);
  }

  /// The rows and sides that cut the ball, with unit normals in the coordinates where it is round.
  void list_planes() {
    planes_.clear();
    sides_.clear();
    for (Index r = 0; r < polytope_->size(); ++r) {
      const Real* row = polytope_->row(r);
      objective_.resize(d_);
      for (Index k = 0; k < d_; ++k) objective_[k] = row[k] / weights_[k];
      const Real length = std::sqrt(dot(objective_.data(), objective_.data(), d_));
      if (!(std::abs(row[d_]) < radius_ * length * cutting)) continue;
      for (const Real term : objective_) planes_.push_back(term / length);
      planes_.push_back(row[d_] / length);
    }
    for (Index k = 0; k < d_; ++k) {
      for (const Real sign : {Real(1), Real(-1)}) {
        const Real offset = -sign * weights_[k] * (sign > 0 ? polytope_->lower[k] : polytope_->upper[k]);
        if (std::abs(offset) < radius_ * cutting) sides_.push_back({k, sign, offset});
      }
    }
  }

  /// For any multipliers m >= 0 of the planes a . y + b >= 0, the maximum of c . y is at most
  /// radius * |c + sum m a| + sum m b. A few sweeps choose each m in turn, in closed form.
  Real dual_bound(const Real* function, Real enough) {
    const Index count = std::ssize(planes_) / (d_ + 1);
    objective_.resize(d_);
    for (Index k = 0; k < d_; ++k) objective_[k] = function[k] / weights_[k];
    multipliers_.assign(count + sides_.size(), 0);
    Real* sum = objective_.data();
    Real constant = function[d_];
    Real square = dot(sum, sum, d_);
    const auto step = [&](Real& multiplier, Real along, Real offset) -> Real {
      const Real across = std::max<Real>(0, square - along * along);
      if (multiplier == 0 && offset >= 0 &&
          (along >= 0 || along * along * radius_ * radius_ <= offset * offset * square))
        return 0;
      const Real change = std::max(
          -multiplier, -offset * std::sqrt(across / ((radius_ - offset) * (radius_ + offset))) - along);
      multiplier += change;
      constant += change * offset;
      square = across + (along + change) * (along + change);
      return change;
    };
    Real bound = constant + radius_ * std::sqrt(square);
    for (int sweep = 0; sweep < 4 && bound >= enough; ++sweep) {
      for (Index p = count - 1; p >= 0; --p) {
        const Real* plane = &planes_[p * (d_ + 1)];
        const Real change = step(multipliers_[p], dot(plane, sum, d_), plane[d_]);
        if (change != 0) add_scaled(sum, plane, change, d_);
      }
      for (std::size_t s = 0; s < sides_.size(); ++s) {
        const auto [k, sign, offset] = sides_[s];
        sum[k] += sign * step(multipliers_[count + s], sign * sum[k], offset);
      }
      square = dot(sum, sum, d_);
      bound = std::min(bound, constant + radius_ * std::sqrt(square));
    }
    return bound;
  }

  /// A plane that only grazes the ball would get a multiplier large enough to cost digits.
  static constexpr Real cutting = Real(0.99999);
  struct BoxSide {
    Index axis;
    Real sign;
    Real offset;
  };

  LinearSolver<Real>& solver_;
  Norm norm_;
  std::vector<Real> weights_;
  Index d_;
  const Halfspaces<Real>* polytope_ = nullptr;
  Real radius_ = 0;
  Halfspaces<Real> lifted_;
  std::vector<Real> planes_;
  std::vector<BoxSide> sides_;
  std::vector<Real> multipliers_;
  std::vector<Real> objective_;
};

}  // namespace explore::detail
