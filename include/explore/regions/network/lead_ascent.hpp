#pragma once

#include <array>
#include <optional>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/core/random.hpp"
#include "explore/regions/network/ball_network.hpp"

namespace explore::detail {

/// Looks in a ball for a point that meets every condition, from `objective_count` seeded starts side by side.
///
/// Each goes to the point of the ball that is farthest along the running mean of the gradients of its worst
/// condition. The mean lets it settle on a crease, which single gradients would cross back and forth. It
/// proves nothing.
class LeadAscent {
 public:
  /// The point that meets them by most, if any does. Each call tries other starts.
  /// @throws GaveOut
  std::optional<std::vector<float>> climb(const BallNetwork& network, const ClippedBall& ball,
                                          BatchedMeter& work) {
    const Index cost = vector_step_cost * (2 * network.products() + 16 * (ball.dimension + network.size()));
    heading_.resize(ball.dimension * objective_count);
    point_.resize(ball.dimension * objective_count);
    values_.resize(network.size() * objective_count);
    for (float& slope : heading_) slope = static_cast<float>(random_.uniform(-1, 1));
    std::optional<std::vector<float>> best;
    float best_margin = 0;
    for (int step = 0; step < steps; ++step) {
      work.charge(cost);
      const float share = step == 0 ? 1 : first_turn * half_life / static_cast<float>(half_life + step);
      run_on(unit_, Step{*this, network, ball, share});
      const Index lane = argmax(margins_.data(), objective_count);
      if (margins_[lane] > best_margin) {
        best_margin = margins_[lane];
        best.emplace();
        for (Index k = 0; k < ball.dimension; ++k) best->push_back(point_[k * objective_count + lane]);
      }
    }
    return best;
  }

 private:
  static constexpr int steps = 24;
  /// The newest gradient's share of the mean starts near this, and has halved after so many steps.
  static constexpr float first_turn = 0.6F;
  static constexpr int half_life = 5;
  static constexpr int price_rounds = 5;

  /// Sets point_ and margins_, and turns the headings.
  struct Step {
    LeadAscent& ascent;
    const BallNetwork& network;
    const ClippedBall& ball;
    float share;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      using PerStart = Floats<objective_count, bytes>;
      ascent.follow_heading<PerStart>(ball);
      const PerStart margin = ascent.evaluate<PerStart>(network);
      margin.store(ascent.margins_.data());
      ascent.turn(network, margin, share);
    }
  };

  /// 1 where a lane is positive, and otherwise 0.
  template <class PerStart>
  [[nodiscard, gnu::always_inline]] static PerStart is_positive(const PerStart& value) {
    return (value * 1e30F).max(0.0F).min(1.0F);
  }

  /// Stretches the heading until, clamped to the box, it reaches the ball's surface.
  template <class PerStart>
  [[gnu::always_inline]] void follow_heading(const ClippedBall& ball) {
    const PerStart* heading = PerStart::array_at(heading_.data());
    PerStart* point = PerStart::array_at(point_.data());
    PerStart square = 0;
    for (Index k = 0; k < ball.dimension; ++k) square += heading[k].square();
    PerStart stretch = ball.radius / (square.sqrt() + least_price);
    PerStart shortness = 1;
    for (int round = 0; round < price_rounds; ++round) {
      stretch *= shortness;
      square = 0;
      for (Index k = 0; k < ball.dimension; ++k) {
        point[k] = (heading[k] * stretch).max(ball.lower[k]).min(ball.upper[k]);
        square += point[k].square() * ball.cost[k];
      }
      shortness = (ball.radius / (square.sqrt() + least_price)).min(2.0F);
    }
  }

  /// Adds up the products in two sums, so that one need not wait for the last.
  template <class PerStart>
  [[gnu::always_inline]] static void add_products(PerStart& even, PerStart& odd, const PerStart* inputs,
                                                  const float* weights, Index begin, Index end) {
    for (; begin + 1 < end; begin += 2) {
      even += inputs[begin] * weights[begin];
      odd += inputs[begin + 1] * weights[begin + 1];
    }
    if (begin < end) even += inputs[begin] * weights[begin];
  }

  /// Sets values_, and returns the least of the limits and conditions.
  template <class PerStart>
  [[nodiscard, gnu::always_inline]] PerStart evaluate(const BallNetwork& network) {
    const PerStart* point = PerStart::array_at(point_.data());
    PerStart* values = PerStart::array_at(values_.data());
    PerStart margin = infinity<float>;
    for (Index r = 0; r < network.size(); ++r) {
      const BallNetwork::Row& row = network.row(r);
      PerStart even = row.constant;
      PerStart odd = 0;
      if (row.reads_point) add_products(even, odd, point, network.normal(r), 0, network.dimension());
      add_products(even, odd, values, network.weights(r), row.first_input, row.end_of_inputs);
      values[r] = even + odd;
      if (r < network.neurons()) {
        values[r] = values[r].max(0.0F);
      } else {
        margin = margin.min(values[r]);
      }
    }
    return margin;
  }

  /// Gives the gradient of each lane's worst row this share of its heading.
  template <class PerStart>
  [[gnu::always_inline]] void turn(const BallNetwork& network, const PerStart& margin, float share) {
    weights_.assign(network.neurons() * objective_count, 0);
    const PerStart* values = PerStart::array_at(values_.data());
    PerStart* heading = PerStart::array_at(heading_.data());
    PerStart* sums = PerStart::array_at(weights_.data());
    const Index d = network.dimension();
    for (Index k = 0; k < d; ++k) heading[k] *= 1 - share;
    for (Index r = network.lead(); r >= 0; --r) {
      const BallNetwork::Row& row = network.row(r);
      const PerStart factor = r < network.neurons() ? sums[r] * is_positive(values[r])
                                                    : share * (1 - is_positive(values[r] - margin));
      const float* normal = network.normal(r);
      const float* weights = network.weights(r);
      for (Index k = 0, end = row.reads_point ? d : 0; k < end; ++k) heading[k] += factor * normal[k];
      for (Index j = row.first_input, end = row.end_of_inputs; j < end; ++j) sums[j] += factor * weights[j];
    }
  }

  VectorUnit unit_ = widest_vector_unit();
  Random random_{0};
  std::array<float, objective_count> margins_{};
  // Each entry of these is a float for each start.
  Chunks heading_;
  Chunks point_;
  Chunks values_;  ///< Each neuron's output, and each other row's value.
  Chunks weights_;
};

}  // namespace explore::detail
