#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/geometry/ball_dual.hpp"
#include "explore/geometry/chunks.hpp"
#include "explore/geometry/whole_grid.hpp"
#include "explore/regions/incumbent.hpp"
#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// A network of hinges in `float`, over coordinates y in which the ball that is searched has radius 1.
///
/// Its rows are the neurons, then the limits and conditions that a wanted point keeps at 0 or above, and last
/// the lead: the condition that the origin misses most. A row that reads no neuron is `planar`, and has a
/// normal of length 1. The terms of any other add up to 1.
class BallNetwork {
 public:
  struct Row {
    float constant = 0;
    float terms = 0;
    Index first_input = 0;  ///< It reads the neurons from here up to, but without, `end_of_inputs`.
    Index end_of_inputs = 0;
    bool reads_point = false;

    [[nodiscard]] bool is_planar() const { return end_of_inputs == 0; }
  };

  /// The ranges of `network` must hold within `radius`, which is finite, and `box` be confined to that.
  template <std::floating_point Real>
  void assign(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, const Halfspaces<Real>& box,
              Real radius) {
    d_ = network.dimension();
    neurons_ = network.size();
    choose_coordinates(query, box, radius);
    rows_.clear();
    normals_.clear();
    weights_.clear();
    ranges_.clear();
    row_scales_.clear();
    for (Index j = 0; j < neurons_; ++j) {
      const auto& neuron = network.neurons[j];
      add_row(network.row(j), network.row(j) + network.first(), neuron.inputs);
      ranges_.push_back({rounded_down(neuron.range.lower / row_scales_[j]),
                         -rounded_down(-neuron.range.upper / row_scales_[j])});
    }
    for (Index r = 0; r < box.size(); ++r) add_row(box.row(r), box.row(r), 0);
    first_condition_ = size();
  }

  /// Replaces the conditions, of which there is at least one.
  template <std::floating_point Real>
  void aim(const ReducedNetwork<Real>& network, Index target, std::vector<Condition<Real>> conditions) {
    rows_.resize(first_condition_);
    row_scales_.resize(first_condition_);
    std::vector<Real> state;
    std::vector<Real> values;
    network.run(std::vector<Real>(d_).data(), state, values);
    const auto demand = [&](const Condition<Real>& condition) {
      return condition.least + (condition.rival < 0 ? 0 : values[neurons_ + condition.rival]);
    };
    std::stable_sort(conditions.begin(), conditions.end(),
                     [&](const auto& a, const auto& b) { return demand(a) < demand(b); });
    std::vector<Real> row;
    for (const Condition<Real>& condition : conditions) {
      network.write_lead(target, condition.rival, condition.least, row);
      add_row(row.data(), row.data() + network.first(), neurons_);
    }
  }

  /// The part of `box` within `radius_share` of the radius.
  template <std::floating_point Real>
  void write_ball(const Halfspaces<Real>& box, Real radius_share, ClippedBall& ball) const {
    ball.dimension = d_;
    ball.cost = cost_;
    ball.radius = -rounded_down(-radius_share);
    ball.steps.resize(whole_chunks(d_));
    ball.offsets.resize(whole_chunks(d_));
    ball.lower.assign(whole_chunks(d_), 0);
    ball.upper.assign(whole_chunks(d_), 0);
    for (Index k = 0; k < d_; ++k) {
      ball.lower[k] = rounded_down(static_cast<double>(box.lower[k]) / axis_scales_[k]);
      ball.upper[k] = -rounded_down(-static_cast<double>(box.upper[k]) / axis_scales_[k]);
    }
  }

  /// Sets the ball's steps, for the integers of which one costs at least `least_step` of the radius.
  template <std::floating_point Real>
  void write_steps(const WholeGrid<Real>& grid, double least_step, ClippedBall& ball) const {
    ball.steps.assign(whole_chunks(d_), 0);
    ball.offsets.assign(whole_chunks(d_), 0);
    for (Index k = 0; k < d_; ++k) {
      if (!grid.is_whole(k)) continue;
      const double step = static_cast<double>(grid.steps[k]) / axis_scales_[k];
      if (step * std::sqrt(cost_[k]) < least_step) continue;
      ball.steps[k] = static_cast<float>(step);
      ball.offsets[k] = static_cast<float>(grid.offsets[k] / axis_scales_[k]);
    }
  }

  [[nodiscard]] Index dimension() const { return d_; }
  [[nodiscard]] Index neurons() const { return neurons_; }
  [[nodiscard]] Index first_condition() const { return first_condition_; }
  [[nodiscard]] Index lead() const { return size() - 1; }
  [[nodiscard]] Index size() const { return std::ssize(rows_); }
  [[nodiscard]] const Row& row(Index r) const { return rows_[r]; }
  [[nodiscard]] const float* normal(Index r) const { return normals_.data() + r * whole_chunks(d_); }
  [[nodiscard]] const float* weights(Index r) const { return weights_.data() + r * whole_chunks(neurons_); }
  /// The row without its neurons, but with the terms of all.
  [[nodiscard]] FloatPlane plane(Index r) const {
    const Row& of = rows_[r];
    return {of.reads_point || of.is_planar() ? normal(r) : nullptr, of.constant, of.terms};
  }
  /// Of the neurons, in the whole ball.
  [[nodiscard]] const std::vector<Interval<float>>& ranges() const { return ranges_; }

  /// The query's coordinate is y times this.
  [[nodiscard]] double axis_scale(Index k) const { return axis_scales_[k]; }

  /// A point in the query's coordinates, where it is clamped to `box`.
  template <std::floating_point Real>
  [[nodiscard]] std::vector<Real> unscaled(const float* point, const Halfspaces<Real>& box) const {
    std::vector<Real> result(d_);
    for (Index k = 0; k < d_; ++k)
      result[k] = std::clamp(static_cast<Real>(point[k] * axis_scales_[k]), box.lower[k], box.upper[k]);
    return result;
  }

  /// A plane in the query's coordinates, with a largest term of 1.
  template <std::floating_point Real>
  [[nodiscard]] std::vector<Real> unscaled_plane(const FloatPlane& plane) const {
    std::vector<Real> function(d_ + 1, plane.constant);
    for (Index k = 0; k < d_; ++k) function[k] = plane.normal[k] / axis_scales_[k];
    return Frame<Real>::normalised(std::move(function));
  }

  /// The multiplications that one pass through the rows takes.
  [[nodiscard]] Index products() const {
    Index total = 0;
    for (const Row& of : rows_) total += (of.reads_point ? d_ : 0) + of.end_of_inputs - of.first_input;
    return total;
  }

 private:
  /// Below the exact value, whatever the few roundings that `value` has had.
  template <std::floating_point Real>
  [[nodiscard]] static float rounded_down(Real value) {
    return static_cast<float>(value - std::abs(value) * std::numeric_limits<float>::epsilon());
  }

  /// An axis on which the box is far narrower than the ball is stretched, and its cost lowered to match. In
  /// L-infinity the box is the ball, and no axis costs anything. L1 gets the L2 ball around its own.
  template <std::floating_point Real>
  void choose_coordinates(const LocalQuery<Real>& query, const Halfspaces<Real>& box, Real radius) {
    axis_scales_.resize(d_);
    reach_.resize(d_);
    cost_.assign(whole_chunks(d_), 0);
    for (Index k = 0; k < d_; ++k) {
      const Real reach = std::max(-box.lower[k], box.upper[k]);
      Real scale = reach > 0 ? reach * std::sqrt(static_cast<Real>(d_)) : 1;
      if (query.norm != Norm::linf) {
        scale = std::min(scale, radius / query.weights[k]);
        const Real share = query.weights[k] * scale / radius;
        cost_[k] = rounded_down(share * share);
      }
      axis_scales_[k] = static_cast<double>(scale);
      reach_[k] = static_cast<double>(reach / scale);
    }
  }

  template <std::floating_point Real>
  void add_row(const Real* affine, const Real* weights, Index inputs) {
    Row row;
    double square = 0;
    double in_box = 0;
    for (Index k = 0; k < d_; ++k) {
      const double slope = static_cast<double>(affine[k]) * axis_scales_[k];
      square += slope * slope;
      in_box += std::abs(slope) * reach_[k];
    }
    // The axes that cost 1 make up at most a unit vector, and so do the others, which reach 1 / sqrt(d).
    double terms = std::abs(static_cast<double>(affine[d_])) + std::min(in_box, std::sqrt(2 * square));
    row.reads_point = square > 0;
    for (Index j = 0; j < inputs; ++j) {
      if (weights[j] == 0) continue;
      if (row.is_planar()) row.first_input = j;
      row.end_of_inputs = j + 1;
      const float size = std::max(-ranges_[j].lower, ranges_[j].upper);
      terms += std::abs(static_cast<double>(weights[j])) * row_scales_[j] * size;
    }
    // A plane that misses the ball by far keeps a short normal, so that its constant stays in range.
    const double length = std::max(std::sqrt(square), terms / 1024);
    const double scale = terms == 0 ? 1 : row.is_planar() ? length : terms;
    row.constant = static_cast<float>(affine[d_] / scale);
    row.terms = static_cast<float>(terms / scale);

    const Index r = size();
    normals_.resize((r + 1) * whole_chunks(d_));
    weights_.resize((r + 1) * whole_chunks(neurons_));
    for (Index k = 0; k < d_; ++k)
      normals_[r * whole_chunks(d_) + k] = static_cast<float>(affine[k] * axis_scales_[k] / scale);
    for (Index j = 0; j < inputs; ++j)
      weights_[r * whole_chunks(neurons_) + j] = static_cast<float>(weights[j] * row_scales_[j] / scale);
    rows_.push_back(row);
    row_scales_.push_back(scale);
  }

  Index d_ = 0;
  Index neurons_ = 0;
  Index first_condition_ = 0;
  std::vector<Row> rows_;
  Chunks normals_;
  Chunks weights_;
  std::vector<Interval<float>> ranges_;
  std::vector<float> cost_;
  std::vector<double> axis_scales_;
  std::vector<double> reach_;       ///< The greatest |y| on each axis.
  std::vector<double> row_scales_;  ///< What each row was divided by.
};

}  // namespace explore::detail
