#pragma once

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
    heading_.resize(ball.dimension);
    for (PerObjective& slope : heading_) {
      for (float& lane : slope) lane = static_cast<float>(random_.uniform(-1, 1));
    }
    std::optional<std::vector<float>> best;
    float best_margin = 0;
    for (int step = 0; step < steps; ++step) {
      work.charge(cost);
      follow_heading(ball);
      const PerObjective margin = run(network);
      if (Index lane = 0; margin.maxCoeff(&lane) > best_margin) {
        best_margin = margin[lane];
        best.emplace();
        for (const PerObjective& coordinate : point_) best->push_back(coordinate[lane]);
      }
      turn(network, margin, step == 0 ? 1 : first_turn * half_life / static_cast<float>(half_life + step));
    }
    return best;
  }

 private:
  static constexpr int steps = 24;
  /// The newest gradient's share of the mean starts near this, and has halved after so many steps.
  static constexpr float first_turn = 0.6F;
  static constexpr int half_life = 5;
  static constexpr int price_rounds = 5;

  /// 1 where a lane is positive, and otherwise 0.
  [[nodiscard]] static PerObjective is_positive(const PerObjective& value) {
    return (value * 1e30F).max(0.0F).min(1.0F);
  }

  /// Stretches the heading until, clamped to the box, it reaches the ball's surface.
  [[gnu::flatten]] void follow_heading(const ClippedBall& ball) {
    point_.resize(ball.dimension);
    PerObjective square = PerObjective::Zero();
    for (const PerObjective& slope : heading_) square += slope.square();
    PerObjective stretch = ball.radius / (square.sqrt() + least_price);
    PerObjective shortness = PerObjective::Ones();
    for (int round = 0; round < price_rounds; ++round) {
      stretch *= shortness;
      square.setZero();
      for (Index k = 0; k < ball.dimension; ++k) {
        point_[k] = (heading_[k] * stretch).max(ball.lower[k]).min(ball.upper[k]);
        square += point_[k].square() * ball.cost[k];
      }
      shortness = (ball.radius / (square.sqrt() + least_price)).min(2.0F);
    }
  }

  /// Sets values_, and returns the least of the limits and conditions.
  [[gnu::flatten]] PerObjective run(const BallNetwork& network) {
    values_.resize(network.size());
    PerObjective margin = PerObjective::Constant(infinity<float>);
    for (Index r = 0; r < network.size(); ++r) {
      const BallNetwork::Row& row = network.row(r);
      PerObjective even = PerObjective::Constant(row.constant);
      PerObjective odd = PerObjective::Zero();
      const auto add = [&](const PerObjective* inputs, const float* weights, Index begin, Index end) {
        for (; begin + 1 < end; begin += 2) {
          even += inputs[begin] * weights[begin];
          odd += inputs[begin + 1] * weights[begin + 1];
        }
        if (begin < end) even += inputs[begin] * weights[begin];
      };
      if (row.reads_point) add(point_.data(), network.normal(r), 0, network.dimension());
      add(values_.data(), network.weights(r), row.first_input, row.end_of_inputs);
      values_[r] = even + odd;
      if (r < network.neurons()) {
        values_[r] = values_[r].max(0.0F);
      } else {
        margin = margin.min(values_[r]);
      }
    }
    return margin;
  }

  /// Gives the gradient of each lane's worst row this share of its heading.
  [[gnu::flatten]] void turn(const BallNetwork& network, const PerObjective& margin, float share) {
    for (PerObjective& slope : heading_) slope *= 1 - share;
    weights_.assign(network.neurons(), PerObjective::Zero());
    for (Index r = network.lead(); r >= 0; --r) {
      const BallNetwork::Row& row = network.row(r);
      const PerObjective factor = r < network.neurons()
                                      ? PerObjective(weights_[r] * is_positive(values_[r]))
                                      : PerObjective(share * (1 - is_positive(values_[r] - margin)));
      const auto add = [&](PerObjective* sums, const float* weights, Index begin, Index end) {
        for (; begin < end; ++begin) sums[begin] += factor * weights[begin];
      };
      if (row.reads_point) add(heading_.data(), network.normal(r), 0, network.dimension());
      add(weights_.data(), network.weights(r), row.first_input, row.end_of_inputs);
    }
  }

  Random random_{0};
  std::vector<PerObjective> heading_;
  std::vector<PerObjective> point_;
  std::vector<PerObjective> values_;  ///< Each neuron's output, and each other row's value.
  std::vector<PerObjective> weights_;
};

}  // namespace explore::detail
