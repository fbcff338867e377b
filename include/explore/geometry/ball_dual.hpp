#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "explore/core/types.hpp"

// Upper bounds on affine functions over the part of a box that lies in a ball and behind some planes.
//
// For any multipliers m >= 0 of the planes a . y + b >= 0, and any price p >= 0 of the ball, the maximum of
// c . y is at most
//
//     sum m b + p radius^2 / 2 + sum over axes of max (g y - p cost y^2 / 2),   where g = c + sum m a,
//
// and each axis's maximum is at y = g / (p cost), clamped to the box. A plane's value at that point is the
// bound's slope by its multiplier, so the multipliers are improved one at a time (Hildreth's method). They
// need not converge: any of them give a bound. That is why `float` will do, with an allowance for rounding.
namespace explore::detail {

/// The points y with lower <= y <= upper and sum of cost * y^2 <= radius^2. Costs and radius are at most 1,
/// and the box is not much narrower than the ball. Each vector is padded with zeros.
struct ClippedBall {
  Index dimension = 0;
  std::vector<float> lower;
  std::vector<float> upper;
  std::vector<float> cost;
  float radius = 1;
  /// Where a step is not 0, y must be offset + n * step for a whole n, as the box's ends are. The steps of
  /// the multipliers ignore that, and only the bound gains by it.
  std::vector<float> steps;
  std::vector<float> offsets;

  /// The allowed value of axis k that is nearest to y, in each lane.
  template <class Values>
  [[nodiscard]] Values nearest(Index k, const Values& y) const {
    if (steps[k] == 0) return y;
    return ((y - offsets[k]) * (1 / steps[k])).rint() * steps[k] + offsets[k];
  }
};

/// normal . y + constant.
struct FloatPlane {
  const float* normal = nullptr;
  float constant = 0;
  float terms = 0;  ///< At least the sum of its terms' sizes, anywhere in the ball.
};

/// How far `steps` additions of products can move a sum whose terms' sizes add up to `terms`. Each rounds
/// twice, by half an epsilon. The steps that end a bound are added here.
template <class Terms>
[[nodiscard]] Terms rounding_allowance(const Terms& terms, Index steps, const ClippedBall& ball) {
  constexpr float underflow = 1e-20F;
  return terms * (static_cast<float>(steps + ball.dimension + 16) * std::numeric_limits<float>::epsilon()) +
         underflow;
}

/// A sweep lowers the ball's price by at most this factor, since the multipliers must follow.
inline constexpr float least_price_ratio = 0.5F;
/// Where the box binds and the ball does not, the price only smooths the dual. This share of g . y keeps the
/// steps long, and costs little of the bound.
inline constexpr float smoothing_price = 0.25F;
inline constexpr float least_price = 1e-12F;

/// So many objectives are bounded at once: two registers of the widest vector unit, to hide their latency.
inline constexpr Index objective_count = 32;
using PerObjective = Eigen::Array<float, objective_count, 1>;
/// What a multiply-add of those counts for on a BatchedMeter.
inline constexpr Index vector_step_cost = 4;

/// That bound for `objective_count` objectives side by side. A step costs O(d) vector operations.
///
/// Invariant: g = price * (point + pending move), where the point is not clamped.
class BallDual {
 public:
  /// Every objective becomes 0. `ball` must outlive the calls that follow.
  void reset(const ClippedBall& ball) {
    ball_ = &ball;
    point_.assign(ball.dimension, PerObjective::Zero());
    constant_.setZero();
    terms_.setZero();
    price_.setOnes();
    inverse_price_.setOnes();
    pending_.setZero();
    pending_normal_ = ball.cost.data();  // Any will do for a move of 0.
    steps_ = 0;
  }

  /// After reset: makes a plane the objective 2 * pair, and its negative the next. Its normal may be null.
  void set_both_signs(Index pair, const FloatPlane& plane) {
    const Index d = plane.normal != nullptr ? ball_->dimension : 0;
    PerObjective* point = point_.data();
    for (Index k = 0; k < d; ++k) {
      const float slope = plane.normal[k];
      point[k][2 * pair] = slope;
      point[k][2 * pair + 1] = -slope;
    }
    constant_.segment<2>(2 * pair) << plane.constant, -plane.constant;
    terms_.segment<2>(2 * pair).setConstant(plane.terms);
  }

  /// Before begin(): adds a multiple of a plane to each objective. Its normal may be null.
  [[gnu::flatten]] void add(const FloatPlane& plane, const PerObjective& factors) {
    add_constant(plane, factors);
    if (plane.normal == nullptr) return;
    waiting_factors_[waiting_] = factors;
    waiting_normals_[waiting_] = plane.normal;
    if (++waiting_ == most_waiting) add_waiting_planes();
  }

  /// Starts the steps. A price of 0 is replaced by a guess.
  [[gnu::flatten]] void begin(const PerObjective& price) {
    if (waiting_ > 0) add_waiting_planes();
    price_ = price;
    if ((price == 0).any()) {
      PerObjective square = PerObjective::Zero();
      for (const PerObjective& slope : point_) square += slope.square();
      price_ = (price == 0).select(square.sqrt() / ball_->radius + least_price, price);
    }
    inverse_price_ = price_.inverse();
    for (PerObjective& slope : point_) slope *= inverse_price_;
  }

  /// A plane's value at each objective's best point. The pending move is made on the way.
  [[nodiscard, gnu::flatten]] PerObjective value_of(const FloatPlane& plane) {
    const PerObjective move = pending_;
    const float* along = pending_normal_;
    const float* normal = plane.normal;
    const float* lower = ball_->lower.data();
    const float* upper = ball_->upper.data();
    PerObjective* point = point_.data();
    const auto term = [&](Index k) -> PerObjective {
      const PerObjective moved = point[k] + move * along[k];
      point[k] = moved;
      return moved.max(lower[k]).min(upper[k]);
    };
    PerObjective even = PerObjective::Constant(plane.constant);
    PerObjective odd = PerObjective::Zero();
    const Index d = ball_->dimension;
    for (Index k = 0; k + 1 < d; k += 2) {
      even += term(k) * normal[k];
      odd += term(k + 1) * normal[k + 1];
    }
    if (d % 2 == 1) even += term(d - 1) * normal[d - 1];
    pending_.setZero();
    return even + odd;
  }

  /// After value_of: changes that plane's multipliers.
  [[gnu::flatten]] void step(const FloatPlane& plane, const PerObjective& change) {
    pending_ = change * inverse_price_;
    pending_normal_ = plane.normal;
    add_constant(plane, change);
  }

  /// Moves each price towards the one that puts the best point on the ball's surface.
  [[gnu::flatten]] void end_sweep() {
    PerObjective square = PerObjective::Zero();
    PerObjective gain = PerObjective::Zero();
    for (Index k = 0; k < ball_->dimension; ++k) {
      point_[k] += pending_ * pending_normal_[k];
      const PerObjective y = point_[k].max(ball_->lower[k]).min(ball_->upper[k]);
      square += y.square() * ball_->cost[k];
      gain += (y * point_[k]).abs();
    }
    pending_.setZero();
    const PerObjective ratio =
        (square.sqrt() / ball_->radius).max(gain * smoothing_price).max(least_price_ratio);
    const PerObjective price = (price_ * ratio).max(least_price);
    inverse_price_ = price.inverse();
    const PerObjective rescale = price_ * inverse_price_;
    for (PerObjective& coordinate : point_) coordinate *= rescale;
    price_ = price;
    steps_ += 2;
  }

  /// After end_sweep: the bounds, of which `offset` is a further term.
  [[nodiscard, gnu::flatten]] PerObjective bound(const PerObjective& offset) const {
    const float radius_squared = ball_->radius * ball_->radius;
    PerObjective gain = PerObjective::Zero();  // Both in units of the price.
    PerObjective square = PerObjective::Zero();
    PerObjective in_box = PerObjective::Zero();
    for (Index k = 0; k < ball_->dimension; ++k) {
      const float cost = ball_->cost[k];
      const PerObjective y = ball_->nearest<PerObjective>(
          k, (point_[k] * (1 / std::max(cost, least_price))).max(ball_->lower[k]).min(ball_->upper[k]));
      gain += y * point_[k];
      square += y.square() * cost;
      in_box += (point_[k] * ball_->lower[k]).max(point_[k] * ball_->upper[k]);
    }
    const PerObjective terms = terms_ + offset.abs() + price_ * (radius_squared + square);
    return constant_ + offset + price_ * in_box.min(gain + (radius_squared - square) / 2) +
           rounding_allowance(terms, steps_, *ball_);
  }

  [[nodiscard]] const PerObjective& price() const { return price_; }
  [[nodiscard]] const PerObjective& inverse_price() const { return inverse_price_; }
  [[nodiscard]] Index steps() const { return steps_; }

 private:
  /// Planes are added so many at a time, since storing the point costs more than a product.
  static constexpr int most_waiting = 4;

  void add_waiting_planes() {
    for (; waiting_ < most_waiting; ++waiting_) {
      waiting_factors_[waiting_].setZero();
      waiting_normals_[waiting_] = waiting_normals_[0];
    }
    const auto [a, b, c, d] = waiting_factors_;  // The copies cannot alias the point.
    const auto [along_a, along_b, along_c, along_d] = waiting_normals_;
    PerObjective* point = point_.data();
    for (Index k = 0, end = ball_->dimension; k < end; ++k)
      point[k] = point[k] + a * along_a[k] + b * along_b[k] + c * along_c[k] + d * along_d[k];
    waiting_ = 0;
  }

  void add_constant(const FloatPlane& plane, const PerObjective& factor) {
    constant_ += factor * plane.constant;
    terms_ += factor.abs() * plane.terms;
    ++steps_;
  }

  PerObjective constant_ = PerObjective::Zero();
  PerObjective terms_ = PerObjective::Zero();
  PerObjective price_ = PerObjective::Ones();
  PerObjective inverse_price_ = PerObjective::Ones();
  PerObjective pending_ = PerObjective::Zero();
  std::array<PerObjective, most_waiting> waiting_factors_;
  std::array<const float*, most_waiting> waiting_normals_{};
  int waiting_ = 0;
  const float* pending_normal_ = nullptr;
  const ClippedBall* ball_ = nullptr;
  std::vector<PerObjective> point_;
  Index steps_ = 0;
};

}  // namespace explore::detail
