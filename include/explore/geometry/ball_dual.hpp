#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "explore/geometry/chunks.hpp"
#include "explore/geometry/floats.hpp"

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
  [[nodiscard, gnu::always_inline]] Values nearest(Index k, const Values& y) const {
    if (steps[k] == 0) return y;
    return ((y - offsets[k]) * (1 / steps[k])).rounded() * steps[k] + offsets[k];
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
[[nodiscard, gnu::always_inline]] inline Terms rounding_allowance(const Terms& terms, Index steps,
                                                                  const ClippedBall& ball) {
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
/// What a multiply-add of so many lanes counts for on a BatchedMeter.
inline constexpr Index vector_step_cost = 4;

/// That bound for `objective_count` objectives side by side. A step costs O(d) vector operations.
///
/// Invariant: g = price * (point + pending move), where the point is not clamped.
template <int bytes>
class BallDual {
 public:
  using PerObjective = Floats<objective_count, bytes>;

  /// Every objective starts as 0. The points are kept in `room`. Both must outlive this.
  [[gnu::always_inline]] BallDual(const ClippedBall& ball, Chunks& room)
      : pending_normal_(ball.cost.data()),  // Any will do for a move of 0.
        ball_(&ball) {
    room.assign(ball.dimension * objective_count, 0);
    point_ = PerObjective::array_at(room.data());
  }

  /// Before add(): makes a plane the objective 2 * pair, and its negative the next. Its normal may be null.
  [[gnu::always_inline]] void set_both_signs(Index pair, const FloatPlane& plane) {
    const Index d = plane.normal != nullptr ? ball_->dimension : 0;
    PerObjective* point = point_;
    for (Index k = 0; k < d; ++k) {
      const float slope = plane.normal[k];
      point[k][2 * pair] = slope;
      point[k][2 * pair + 1] = -slope;
    }
    constant_[2 * pair] = plane.constant;
    constant_[2 * pair + 1] = -plane.constant;
    terms_[2 * pair] = plane.terms;
    terms_[2 * pair + 1] = plane.terms;
  }

  /// Before begin(): adds a multiple of a plane to each objective. Its normal may be null.
  [[gnu::always_inline]] void add(const FloatPlane& plane, const PerObjective& factors) {
    add_constant(plane, factors);
    if (plane.normal == nullptr) return;
    waiting_factors_[waiting_] = factors;
    waiting_normals_[waiting_] = plane.normal;
    if (++waiting_ == most_waiting) add_waiting_planes();
  }

  /// Starts the steps. A price of 0 is replaced by a guess.
  [[gnu::always_inline]] void begin(const PerObjective& price) {
    if (waiting_ > 0) add_waiting_planes();
    price_ = price;
    if (std::find(price.begin(), price.end(), 0.0F) != price.end()) {
      PerObjective square = 0;
      for (Index k = 0; k < ball_->dimension; ++k) square += point_[k].square();
      const PerObjective guess = square.sqrt() / ball_->radius + least_price;
      for (Index lane = 0; lane < objective_count; ++lane) {
        if (price[lane] == 0) price_[lane] = guess[lane];
      }
    }
    inverse_price_ = 1 / price_;
    scale_points(inverse_price_);
  }

  /// A plane's value at each objective's best point. The pending move is made on the way.
  [[nodiscard, gnu::always_inline]] PerObjective value_of(const FloatPlane& plane) {
    const PerObjective move = pending_;
    const float* along = pending_normal_;
    const float* normal = plane.normal;
    const float* lower = ball_->lower.data();
    const float* upper = ball_->upper.data();
    PerObjective* point = point_;
    PerObjective even = plane.constant;
    PerObjective odd = 0;
    const Index d = ball_->dimension;
    for (Index k = 0; k + 1 < d; k += 2) {
      even += moved(point[k], move * along[k], lower[k], upper[k]) * normal[k];
      odd += moved(point[k + 1], move * along[k + 1], lower[k + 1], upper[k + 1]) * normal[k + 1];
    }
    if (d % 2 == 1)
      even += moved(point[d - 1], move * along[d - 1], lower[d - 1], upper[d - 1]) * normal[d - 1];
    pending_ = 0;
    return even + odd;
  }

  /// After value_of: changes that plane's multipliers.
  [[gnu::always_inline]] void step(const FloatPlane& plane, const PerObjective& change) {
    pending_ = change * inverse_price_;
    pending_normal_ = plane.normal;
    add_constant(plane, change);
  }

  /// Moves each price towards the one that puts the best point on the ball's surface.
  [[gnu::always_inline]] void end_sweep() {
    PerObjective square = 0;
    PerObjective gain = 0;
    for (Index k = 0; k < ball_->dimension; ++k) {
      point_[k] += pending_ * pending_normal_[k];
      const PerObjective y = point_[k].max(ball_->lower[k]).min(ball_->upper[k]);
      square += y.square() * ball_->cost[k];
      gain += (y * point_[k]).abs();
    }
    pending_ = 0;
    const PerObjective ratio =
        (square.sqrt() / ball_->radius).max(gain * smoothing_price).max(least_price_ratio);
    const PerObjective price = (price_ * ratio).max(least_price);
    inverse_price_ = 1 / price;
    scale_points(price_ * inverse_price_);
    price_ = price;
    steps_ += 2;
  }

  /// After end_sweep: the bounds, of which `offset` is a further term.
  [[nodiscard, gnu::always_inline]] PerObjective bound(const PerObjective& offset) const {
    const float radius_squared = ball_->radius * ball_->radius;
    PerObjective gain = 0;  // Both in units of the price.
    PerObjective square = 0;
    PerObjective in_box = 0;
    for (Index k = 0; k < ball_->dimension; ++k) {
      const float cost = ball_->cost[k];
      const PerObjective y = ball_->nearest(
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

  /// Moves a coordinate, and returns it as clamped.
  [[nodiscard, gnu::always_inline]] static PerObjective moved(PerObjective& coordinate,
                                                              const PerObjective& move, float lower,
                                                              float upper) {
    const PerObjective next = coordinate + move;
    coordinate = next;
    return next.max(lower).min(upper);
  }

  [[gnu::always_inline]] void scale_points(const PerObjective factor) {
    PerObjective* point = point_;
    for (Index k = 0, end = ball_->dimension; k < end; ++k) point[k] *= factor;
  }

  [[gnu::always_inline]] void add_waiting_planes() {
    for (; waiting_ < most_waiting; ++waiting_) {
      waiting_factors_[waiting_] = 0;
      waiting_normals_[waiting_] = waiting_normals_[0];
    }
    // The copies cannot alias the point.
    const PerObjective a = waiting_factors_[0];
    const PerObjective b = waiting_factors_[1];
    const PerObjective c = waiting_factors_[2];
    const PerObjective d = waiting_factors_[3];
    const auto [along_a, along_b, along_c, along_d] = waiting_normals_;
    PerObjective* point = point_;
    for (Index k = 0, end = ball_->dimension; k < end; ++k)
      point[k] = point[k] + a * along_a[k] + b * along_b[k] + c * along_c[k] + d * along_d[k];
    waiting_ = 0;
  }

  [[gnu::always_inline]] void add_constant(const FloatPlane& plane, const PerObjective& factor) {
    constant_ += factor * plane.constant;
    terms_ += factor.abs() * plane.terms;
    ++steps_;
  }

  PerObjective constant_ = 0;
  PerObjective terms_ = 0;
  PerObjective price_ = 1;
  PerObjective inverse_price_ = 1;
  PerObjective pending_ = 0;
  std::array<PerObjective, most_waiting> waiting_factors_;
  std::array<const float*, most_waiting> waiting_normals_{};
  int waiting_ = 0;
  const float* pending_normal_ = nullptr;
  const ClippedBall* ball_ = nullptr;
  PerObjective* point_ = nullptr;  ///< One for each axis.
  Index steps_ = 0;
};

}  // namespace explore::detail
