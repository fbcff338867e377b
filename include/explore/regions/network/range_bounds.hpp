#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/regions/network/lead_bound.hpp"

namespace explore::detail {

/// The dual variables of RangeBounds, which a cell passes on to its parts. Empty ones are a cold start.
struct RangeMultipliers {
  /// The neurons whose ranges are narrowed, in blocks of objective_count / 2 that are padded with -1. Each
  /// has two objectives: its upper end, then its lower.
  std::vector<Index> neurons;
  /// For each block: the factor of each planar row, then the shortfall, the cut's factor and the price.
  std::vector<PerObjective> values;

  [[nodiscard]] std::size_t bytes() const { return values.size() * sizeof(PerObjective); }
};

/// Narrows the open neurons' ranges to where the lead's cut and the planar splits hold.
///
/// A neuron that reads others is bounded together with a multiple of the lead, so that their weights on a
/// planar neuron cancel before that is replaced by a line. The line below it is chosen like a multiplier.
class RangeBounds {
 public:
  /// The line below a hinge holds on any range, so a last neuron of negative weight loosens nothing.
  enum class Neurons { that_loosen, all };

  /// Call it when the network's rows have changed.
  void prepare(const BallNetwork& network) {
    planar_.clear();
    for (Index r = 0; r < network.lead(); ++r) {
      if (network.row(r).is_planar()) planar_.push_back(r);
    }
    stride_ = std::ssize(planar_) + 3;
    is_read_.assign(network.neurons(), false);
    for (Index j = 0; j < network.neurons(); ++j) {
      const BallNetwork::Row& row = network.row(j);
      std::fill(is_read_.begin() + row.first_input, is_read_.begin() + row.end_of_inputs, true);
    }
  }

  /// False if the cell holds no wanted point.
  /// @throws GaveOut
  bool narrow(const BallNetwork& network, const ClippedBall& ball, const LeadCut& cut, Neurons which,
              RowBounds& known, RangeMultipliers& multipliers, BatchedMeter& work) {
    arrange(network, cut, which, known, multipliers);
    influence_.assign(network.neurons(), 0);
    const float length = Eigen::Map<const Vector<float>>(cut.normal.data(), ball.dimension).squaredNorm();
    cut_step_ = length > least_price * least_price ? cut_overshoot / length : 0;
    for (Index first = 0; first < std::ssize(multipliers.neurons); first += per_block) {
      const Index* neurons = &multipliers.neurons[first];
      const Block block{network, cut, known, neurons, &multipliers.values[first / per_block * stride_]};
      const PerObjective bounds = bound(block, ball);
      work.charge(block_cost + vector_step_cost * (products_ + dual_.steps() * (ball.dimension + 8)));
      for (Index i = 0; i < per_block && neurons[i] >= 0; ++i) {
        Interval<float>& range = known.ranges[neurons[i]];
        if (bounds[2 * i] < range.upper) range.upper = bounds[2 * i];
        if (-bounds[2 * i + 1] > range.lower) range.lower = -bounds[2 * i + 1];
        if (range.lower > range.upper) return false;
      }
    }
    return true;
  }

  /// For each neuron: how much its chord's gap loosens the lead by widening the ranges of later neurons.
  [[nodiscard]] const std::vector<float>& influence() const { return influence_; }

 private:
  static constexpr Index per_block = objective_count / 2;
  /// The multipliers start from those of a cell that differs by one split.
  static constexpr int warm_sweeps = 2;
  static constexpr int cold_sweeps = 4;
  /// A step is sized as if no coordinate were clamped, and so is often too short. Any factor under 2
  /// converges.
  static constexpr float overshoot = 1.6F;
  static constexpr float cut_overshoot = 1.9F;
  /// In the operations that a BatchedMeter counts.
  static constexpr Index block_cost = 2000;

  struct Block {
    const BallNetwork& network;
    const LeadCut& cut;
    const RowBounds& known;
    const Index* neurons;
    PerObjective* multipliers;
  };

  /// The relaxed lead minus the cut, at each objective's last best point.
  [[nodiscard]] PerObjective& shortfall_of(const Block& block) const {
    return block.multipliers[stride_ - 3];
  }
  [[nodiscard]] PerObjective& cut_factor_of(const Block& block) const {
    return block.multipliers[stride_ - 2];
  }
  [[nodiscard]] PerObjective& price_of(const Block& block) const { return block.multipliers[stride_ - 1]; }

  /// Lists the neurons whose range matters. The last layout stays while it has them all and is no longer.
  void arrange(const BallNetwork& network, const LeadCut& cut, Neurons which, const RowBounds& known,
               RangeMultipliers& multipliers) {
    places_.assign(network.neurons(), -1);
    for (Index place = 0; place < std::ssize(multipliers.neurons); ++place) {
      if (multipliers.neurons[place] >= 0) places_[multipliers.neurons[place]] = place;
    }
    std::vector<Index>& wanted = spare_.neurons;
    wanted.clear();
    const auto fill_block = [&] {
      wanted.resize((wanted.size() + per_block - 1) / per_block * per_block, -1);
    };
    bool has_all = true;
    Index block_start = 0;
    for (Index j = 0; j < network.neurons(); ++j) {
      const BallNetwork::Row& row = network.row(j);
      const bool loosens = row.is_planar() || is_read_[j] || cut.weights[j] > 0;
      if (!known.is_open(j) || !(loosens || which == Neurons::all)) continue;
      if (row.end_of_inputs > block_start || (!row.is_planar() && network.row(block_start).is_planar()))
        fill_block();  // A new layer.
      if (wanted.size() % per_block == 0) block_start = j;
      wanted.push_back(j);
      has_all = has_all && places_[j] >= 0;
    }
    fill_block();
    if (has_all && wanted.size() >= multipliers.neurons.size()) return;
    spare_.values.assign(wanted.size() / per_block * stride_, PerObjective::Zero());
    for (Index place = 0; place < std::ssize(wanted); ++place) {
      const Index old = wanted[place] < 0 ? -1 : places_[wanted[place]];
      for (Index s = 0; s < stride_ && old >= 0; ++s) {
        spare_.values[place / per_block * stride_ + s].segment<2>(place % per_block * 2) =
            multipliers.values[old / per_block * stride_ + s].segment<2>(old % per_block * 2);
      }
    }
    std::swap(multipliers, spare_);
  }

  [[gnu::flatten]] PerObjective bound(const Block& block, const ClippedBall& ball) {
    PerObjective& price = price_of(block);
    const bool is_cold = (price == 0).all();
    dual_.reset(ball);
    load_objectives(block);
    substitute_deep_neurons(block);
    add_planar_rows(block, is_cold);
    dual_.begin(price);
    for (int sweep = 0; sweep < (is_cold ? cold_sweeps : warm_sweeps); ++sweep) {
      if (sweep > 0 || !is_cold) step_cut(block);
      step_splits(block);
      step_hinges(block);
      dual_.end_sweep();
    }
    price = dual_.price();
    return dual_.bound(deep_offset_ + planar_offset_);
  }

  /// Also sets stakes_: how fast the lead's bound grows with each objective's.
  void load_objectives(const Block& block) {
    inputs_ = 0;
    for (Index i = 0; i < per_block && block.neurons[i] >= 0; ++i)
      inputs_ = std::max(inputs_, block.network.row(block.neurons[i]).end_of_inputs);
    weights_.assign(inputs_, PerObjective::Zero());
    stakes_.setZero();
    products_ = 0;
    for (Index i = 0; i < per_block && block.neurons[i] >= 0; ++i) {
      const Index j = block.neurons[i];
      const BallNetwork::Row& row = block.network.row(j);
      dual_.set_both_signs(i, block.network.plane(j));
      const float* weights = block.network.weights(j);
      for (Index input = row.first_input; input < row.end_of_inputs; ++input) {
        weights_[input][2 * i] = weights[input];
        weights_[input][2 * i + 1] = -weights[input];
      }
      products_ += row.end_of_inputs - row.first_input;
      if (!block.known.is_open(j)) continue;
      const float slope = block.known.chord_slope(j);
      const float weight = std::max(block.cut.weights[j], 0.0F);
      stakes_[2 * i] = weight * (1 - slope) * (1 - slope);
      stakes_[2 * i + 1] = weight * slope * slope;
    }
  }

  /// As CROWN does: the line below a neuron has the slope 0 or 1.
  void substitute_deep_neurons(const Block& block) {
    deep_offset_.setZero();
    for (Index j = inputs_ - 1; j >= 0; --j) {
      const BallNetwork::Row& row = block.network.row(j);
      if (row.is_planar() || block.known.ranges[j].upper <= 0) continue;
      PerObjective factor = weights_[j];
      if (block.known.is_open(j)) {
        const float slope = block.known.chord_slope(j);
        const PerObjective above = factor.max(0.0F);
        influence_[j] += (stakes_ * above).sum();
        deep_offset_ -= above * (slope * block.known.ranges[j].lower);
        factor = above * slope + factor.min(0.0F) * (slope > 0.5F ? 1.0F : 0.0F);
      }
      dual_.add(block.network.plane(j), factor);
      const float* weights = block.network.weights(j);
      PerObjective* sums = weights_.data();
      for (Index input = row.first_input, end = row.end_of_inputs; input < end; ++input)
        sums[input] += factor * weights[input];
      products_ += row.end_of_inputs - row.first_input;
    }
  }

  /// Adds them with their last factors, which the first sweep brings back within what is allowed.
  void add_planar_rows(const Block& block, bool is_cold) {
    splits_.clear();
    hinges_.clear();
    for (Index s = 0; s < std::ssize(planar_); ++s) {
      const Index r = planar_[s];
      PerObjective& factor = block.multipliers[s];
      if (block.known.signs[r] != 0) {
        splits_.push_back(s);
      } else if (r >= inputs_ || block.known.ranges[r].upper <= 0) {
        continue;
      } else if (block.known.is_on(r)) {
        factor = weights_[r];
      } else {
        hinges_.push_back(s);
        influence_[r] += (stakes_ * weights_[r].max(0.0F)).sum();
        if (is_cold) factor = weights_[r] * block.known.chord_slope(r);
      }
      dual_.add(block.network.plane(r), factor);
    }
    dual_.add(block.cut.plane(), cut_factor_of(block));
  }

  void move_to(PerObjective& factor, const PerObjective& next, const FloatPlane& plane) {
    dual_.step(plane, next - factor);
    factor = next;
  }

  void step_cut(const Block& block) {
    PerObjective& factor = cut_factor_of(block);
    const PerObjective value = dual_.value_of(block.cut.plane()) + shortfall_of(block);
    move_to(factor, (factor - value * dual_.price() * cut_step_).max(0.0F), block.cut.plane());
  }

  /// A row that is on has a factor of at least its weight, and one that is off has one of at most 0.
  void step_splits(const Block& block) {
    for (const Index s : splits_) {
      const Index r = planar_[s];
      const FloatPlane plane = block.network.plane(r);
      PerObjective& factor = block.multipliers[s];
      const PerObjective wanted = factor - dual_.value_of(plane) * dual_.price() * overshoot;
      if (block.known.signs[r] < 0) {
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
  void step_hinges(const Block& block) {
    const PerObjective leads = cut_factor_of(block);
    PerObjective offset = PerObjective::Zero();
    PerObjective shortfall = PerObjective::Zero();
    for (const Index s : hinges_) {
      const Index j = planar_[s];
      const FloatPlane plane = block.network.plane(j);
      const float lower = block.known.ranges[j].lower;
      const float slope = block.known.chord_slope(j);
      const float cut_weight = block.cut.weights[j];
      const float cut_slope = block.cut.slopes[j];
      const float cut_offset = block.cut.offsets[j];
      PerObjective& factor = block.multipliers[s];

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
      shortfall += output * cut_weight - z * cut_slope - cut_offset;
      move_to(factor, next, plane);
    }
    planar_offset_ = offset;
    shortfall_of(block) = shortfall;
  }

  BallDual dual_;
  PerObjective stakes_ = PerObjective::Zero();
  PerObjective deep_offset_ = PerObjective::Zero();  ///< The chords' constants.
  PerObjective planar_offset_ = PerObjective::Zero();
  std::vector<PerObjective> weights_;  ///< Of each neuron's output, in the block's objectives.
  Index inputs_ = 0;                   ///< The block reads no neuron from here on.
  Index products_ = 0;
  std::vector<Index> planar_;
  Index stride_ = 0;
  std::vector<bool> is_read_;
  std::vector<Index> splits_;  ///< Both are positions in planar_.
  std::vector<Index> hinges_;
  std::vector<Index> places_;
  std::vector<float> influence_;
  float cut_step_ = 0;
  RangeMultipliers spare_;
};

}  // namespace explore::detail
