#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "explore/regions/network/lead_bound.hpp"

namespace explore::detail {

/// Neurons of one layer whose ranges are narrowed together. Each has two objectives: its upper end, then its
/// lower.
struct RangeBlock {
  static constexpr Index size = objective_count / 2;
  static constexpr Index other_multipliers = 3;

  const BallNetwork& network;
  const ClippedBall& ball;
  const LeadCut& cut;
  const RowBounds& known;
  const std::vector<Index>& planar;  ///< The network's planar rows, without the lead.
  float cut_step;
  const Index* neurons;  ///< Padded with -1.
  /// For each objective: the factor of each planar row, then the shortfall, the cut's factor and the price.
  float* multipliers;
};

/// What blocks use in turn, so that none allocates.
struct RangeBuffers {
  Chunks point;
  Chunks weights;
  std::vector<Index> splits;  ///< Both are positions in RangeBlock::planar.
  std::vector<Index> hinges;
  std::vector<float> influence;  ///< Of each neuron. Each block adds to it.
};

struct BlockBounds {
  std::array<float, objective_count> of_objectives{};
  Index vector_steps = 0;
};

/// Improves the multipliers of one block, in registers of `bytes`.
///
/// A neuron that reads others is bounded together with a multiple of the lead, so that their weights on a
/// planar neuron cancel before that is replaced by a line. The line below it is chosen like a multiplier.
template <int bytes>
class BlockDual {
 public:
  [[gnu::always_inline]] BlockDual(const RangeBlock& block, RangeBuffers& buffers)
      : dual_(block.ball, buffers.point),
        block_(block),
        buffers_(buffers),
        multipliers_(PerObjective::array_at(block.multipliers)) {}

  /// Call it once.
  [[gnu::always_inline]] void bound(BlockBounds& result) {
    const bool is_cold = std::all_of(price().begin(), price().end(), [](float lane) { return lane == 0; });
    load_objectives();
    substitute_deep_neurons();
    add_planar_rows(is_cold);
    dual_.begin(price());
    for (int sweep = 0; sweep < (is_cold ? cold_sweeps : warm_sweeps); ++sweep) {
      if (sweep > 0 || !is_cold) step_cut();
      step_splits();
      step_hinges();
      dual_.end_sweep();
    }
    price() = dual_.price();
    dual_.bound(deep_offset_ + planar_offset_).store(result.of_objectives.data());
    result.vector_steps = products_ + dual_.steps() * (block_.ball.dimension + 8);
  }

 private:
  using PerObjective = Floats<objective_count, bytes>;

  /// The multipliers start from those of a cell that differs by one split.
  static constexpr int warm_sweeps = 2;
  static constexpr int cold_sweeps = 4;
  /// A step is sized as if no coordinate were clamped, and so is often too short. Any factor under 2
  /// converges.
  static constexpr float overshoot = 1.6F;

  /// The relaxed lead minus the cut, at each objective's last best point.
  [[nodiscard]] PerObjective& shortfall() const { return multipliers_[block_.planar.size()]; }
  [[nodiscard]] PerObjective& cut_factor() const { return multipliers_[block_.planar.size() + 1]; }
  [[nodiscard]] PerObjective& price() const { return multipliers_[block_.planar.size() + 2]; }

  /// Also sets stakes_: how fast the lead's bound grows with each objective's.
  [[gnu::always_inline]] void load_objectives() {
    for (Index i = 0; i < RangeBlock::size && block_.neurons[i] >= 0; ++i)
      inputs_ = std::max(inputs_, block_.network.row(block_.neurons[i]).end_of_inputs);
    buffers_.weights.assign(inputs_ * objective_count, 0);
    weights_ = PerObjective::array_at(buffers_.weights.data());
    for (Index i = 0; i < RangeBlock::size && block_.neurons[i] >= 0; ++i) {
      const Index j = block_.neurons[i];
      const BallNetwork::Row& row = block_.network.row(j);
      dual_.set_both_signs(i, block_.network.plane(j));
      const float* weights = block_.network.weights(j);
      for (Index input = row.first_input; input < row.end_of_inputs; ++input) {
        weights_[input][2 * i] = weights[input];
        weights_[input][2 * i + 1] = -weights[input];
      }
      products_ += row.end_of_inputs - row.first_input;
      if (!block_.known.is_open(j)) continue;
      const float slope = block_.known.chord_slope(j);
      const float weight = std::max(block_.cut.weights[j], 0.0F);
      stakes_[2 * i] = weight * (1 - slope) * (1 - slope);
      stakes_[2 * i + 1] = weight * slope * slope;
    }
  }

  /// As CROWN does: the line below a neuron has the slope 0 or 1.
  [[gnu::always_inline]] void substitute_deep_neurons() {
    for (Index j = inputs_ - 1; j >= 0; --j) {
      const BallNetwork::Row& row = block_.network.row(j);
      if (row.is_planar() || block_.known.ranges[j].upper <= 0) continue;
      PerObjective factor = weights_[j];
      if (block_.known.is_open(j)) {
        const float slope = block_.known.chord_slope(j);
        const PerObjective above = factor.max(0.0F);
        buffers_.influence[j] += (stakes_ * above).sum();
        deep_offset_ -= above * (slope * block_.known.ranges[j].lower);
        factor = above * slope + factor.min(0.0F) * (slope > 0.5F ? 1.0F : 0.0F);
      }
      dual_.add(block_.network.plane(j), factor);
      const float* weights = block_.network.weights(j);
      PerObjective* sums = weights_;
      for (Index input = row.first_input, end = row.end_of_inputs; input < end; ++input)
        sums[input] += factor * weights[input];
      products_ += row.end_of_inputs - row.first_input;
    }
  }

  /// Adds them with their last factors, which the first sweep brings back within what is allowed.
  [[gnu::always_inline]] void add_planar_rows(bool is_cold) {
    buffers_.splits.clear();
    buffers_.hinges.clear();
    for (Index s = 0; s < std::ssize(block_.planar); ++s) {
      const Index r = block_.planar[s];
      PerObjective& factor = multipliers_[s];
      if (block_.known.signs[r] != 0) {
        buffers_.splits.push_back(s);
      } else if (r >= inputs_ || block_.known.ranges[r].upper <= 0) {
        continue;
      } else if (block_.known.is_on(r)) {
        factor = weights_[r];
      } else {
        buffers_.hinges.push_back(s);
        buffers_.influence[r] += (stakes_ * weights_[r].max(0.0F)).sum();
        if (is_cold) factor = weights_[r] * block_.known.chord_slope(r);
      }
      dual_.add(block_.network.plane(r), factor);
    }
    dual_.add(block_.cut.plane(), cut_factor());
  }

  [[gnu::always_inline]] void move_to(PerObjective& factor, const PerObjective& next,
                                      const FloatPlane& plane) {
    dual_.step(plane, next - factor);
    factor = next;
  }

  [[gnu::always_inline]] void step_cut() {
    PerObjective& factor = cut_factor();
    const PerObjective value = dual_.value_of(block_.cut.plane()) + shortfall();
    move_to(factor, (factor - value * dual_.price() * block_.cut_step).max(0.0F), block_.cut.plane());
  }

  /// A row that is on has a factor of at least its weight, and one that is off has one of at most 0.
  [[gnu::always_inline]] void step_splits() {
    for (const Index s : buffers_.splits) {
      const Index r = block_.planar[s];
      const FloatPlane plane = block_.network.plane(r);
      PerObjective& factor = multipliers_[s];
      const PerObjective wanted = factor - dual_.value_of(plane) * dual_.price() * overshoot;
      if (block_.known.signs[r] < 0) {
        move_to(factor, wanted.min(0.0F), plane);
      } else if (r < inputs_) {
        move_to(factor, wanted.max(weights_[r]), plane);
      } else {
        move_to(factor, wanted.max(0.0F), plane);
      }
    }
  }

  /// With c times the lead, a neuron's whole weight is w = own + c * (the lead's). Its whole factor must be
  /// w * (the chord's slope) if w > 0, and otherwise from w to 0. The cut has brought c * (its slope) of
  /// that.
  [[gnu::always_inline]] void step_hinges() {
    const PerObjective leads = cut_factor();
    PerObjective offset = 0;
    PerObjective short_by = 0;
    for (const Index s : buffers_.hinges) {
      const Index j = block_.planar[s];
      const FloatPlane plane = block_.network.plane(j);
      const float lower = block_.known.ranges[j].lower;
      const float slope = block_.known.chord_slope(j);
      const float cut_weight = block_.cut.weights[j];
      const float cut_slope = block_.cut.slopes[j];
      const float cut_offset = block_.cut.offsets[j];
      PerObjective& factor = multipliers_[s];

      const PerObjective weight = weights_[j] + leads * cut_weight;
      const PerObjective on_chord = weight.max(0.0F) * slope;
      const PerObjective most = on_chord - leads * cut_slope;
      offset -= on_chord * lower + leads * cut_offset;
      const PerObjective before = dual_.value_of(plane);
      const PerObjective next =
          (factor - before * dual_.price() * overshoot).max(most + weight.min(0.0F)).min(most);

      const PerObjective z = before + (next - factor) * dual_.inverse_price();
      const PerObjective hinge = z.max(0.0F);
      const PerObjective is_above = (weight * 1e30F).max(0.0F).min(1.0F);
      const PerObjective output = hinge + is_above * ((z - lower) * slope - hinge);
      short_by += output * cut_weight - z * cut_slope - cut_offset;
      move_to(factor, next, plane);
    }
    planar_offset_ = offset;
    shortfall() = short_by;
  }

  BallDual<bytes> dual_;
  PerObjective stakes_ = 0;
  PerObjective deep_offset_ = 0;  ///< The chords' constants.
  PerObjective planar_offset_ = 0;
  const RangeBlock block_;
  RangeBuffers& buffers_;
  PerObjective* multipliers_;
  PerObjective* weights_ = nullptr;  ///< Of each neuron's output, in the block's objectives.
  Index inputs_ = 0;                 ///< The block reads no neuron from here on.
  Index products_ = 0;
};

}  // namespace explore::detail
