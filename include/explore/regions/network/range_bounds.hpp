#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/regions/network/range_block.hpp"

namespace explore::detail {

/// The dual variables of RangeBounds, which a cell passes on to its parts. Empty ones are a cold start.
struct RangeMultipliers {
  /// The neurons whose ranges are narrowed, in blocks that are padded with -1.
  std::vector<Index> neurons;
  Chunks values;  ///< Those of each RangeBlock in turn.

  [[nodiscard]] std::size_t bytes() const { return values.size() * sizeof(float); }
};

/// Narrows the open neurons' ranges to where the lead's cut and the planar splits hold.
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
    stride_ = (std::ssize(planar_) + RangeBlock::other_multipliers) * objective_count;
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
    buffers_.influence.assign(network.neurons(), 0);
    const float length = std::inner_product(cut.normal.begin(), cut.normal.end(), cut.normal.begin(), 0.0F);
    const float cut_step = length > least_price * least_price ? cut_overshoot / length : 0;
    for (Index first = 0; first < std::ssize(multipliers.neurons); first += per_block) {
      const Index* neurons = &multipliers.neurons[first];
      float* values = &multipliers.values[first / per_block * stride_];
      const RangeBlock block{network, ball, cut, known, planar_, cut_step, neurons, values};
      BlockBounds found;
      run_on(unit_, Kernel{block, buffers_, found});
      work.charge(block_cost + vector_step_cost * found.vector_steps);
      const auto& bounds = found.of_objectives;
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
  [[nodiscard]] const std::vector<float>& influence() const { return buffers_.influence; }

 private:
  static constexpr Index per_block = RangeBlock::size;
  /// As BlockDual::overshoot, for the cut.
  static constexpr float cut_overshoot = 1.9F;
  /// In the operations that a BatchedMeter counts.
  static constexpr Index block_cost = 2000;

  struct Kernel {
    const RangeBlock& block;
    RangeBuffers& buffers;
    BlockBounds& result;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      BlockDual<bytes>(block, buffers).bound(result);
    }
  };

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
    spare_.values.assign(wanted.size() / per_block * stride_, 0);
    for (Index place = 0; place < std::ssize(wanted); ++place) {
      const Index old = wanted[place] < 0 ? -1 : places_[wanted[place]];
      if (old < 0) continue;
      const float* from = &multipliers.values[old / per_block * stride_ + old % per_block * 2];
      float* to = &spare_.values[place / per_block * stride_ + place % per_block * 2];
      for (Index s = 0; s < stride_; s += objective_count) std::copy_n(from + s, 2, to + s);
    }
    std::swap(multipliers, spare_);
  }

  VectorUnit unit_ = widest_vector_unit();
  RangeBuffers buffers_;
  std::vector<Index> planar_;
  Index stride_ = 0;  ///< The floats of one block's multipliers.
  std::vector<bool> is_read_;
  std::vector<Index> places_;
  RangeMultipliers spare_;
};

}  // namespace explore::detail
