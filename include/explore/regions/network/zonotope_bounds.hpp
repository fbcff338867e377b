#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// Reduces a network to a cell, by bounding each row there with a zonotope: an affine function plus noise.
///
/// Invariant: on the cell, a row's value is its form's affine part plus sum of noise[j] * e_j, with one
/// e_j in [-1, 1] for each open neuron. The e_j are shared, so differences of rows stay tight. For a row that
/// reads no neuron the bound is its exact range.
template <std::floating_point Real>
class ZonotopeBounds {
 public:
  using Network = ReducedNetwork<Real>;

  /// The neuron that the cell was cut by.
  struct Forced {
    Index position = -1;
    Side side = Side::open;
    Index beaten = -1;  ///< An output that the cut has ruled out.
  };

  /// `range_of(f)` gives the range of an affine function on the cell. `sides` gets the side of each neuron
  /// that is folded, by its id, if it is not null.
  template <class RangeOf>
  void reduce(const Network& from, Forced forced, Network& to, const RangeOf& range_of,
              Side* sides = nullptr) {
    first_ = from.first();
    stride_ = first_ + padded(from.size());
    room_in(forms_, (from.size() + std::ssize(from.outputs) + 1) * stride_);
    room_in(errors_, padded(from.size()));
    touched_ = false;
    reducer_.reduce(from, to, [&](Index position, typename Network::Neuron& neuron, const Real* row) {
      Side side = forced.side;
      if (position != forced.position) side = bound(neuron, row, to, range_of);
      if (sides != nullptr) sides[neuron.id] = side;
      return side;
    });
    if (forced.beaten >= 0) to.drop_output(forced.beaten);
    for (Index k = 0; k < std::ssize(to.outputs); ++k)
      propagate(to.output_row(k), to.size(), to, form(to.size() + k));
  }

  /// After reduce: drops each class that another beats throughout the cell, up to a set of no volume.
  template <class RangeOf>
  void drop_beaten_classes(Network& network, const RangeOf& range_of) {
    for (Index a = 0; a + 1 < std::ssize(network.outputs); ++a) {
      for (Index b = a + 1; b < std::ssize(network.outputs); ++b) {
        const Real* gap = lead(network, a, b);
        const Real noise = noise_of(gap, network.size());
        const Interval<Real> range = range_of(gap);
        // The lower class wins a tie. The higher needs a strict lead, or a linear one that is not all zero.
        const bool a_wins = range.lower - noise >= -zero_tolerance<Real>;
        const Real worst = a_wins ? range.lower - noise : -range.upper - noise;
        if (!a_wins && worst <= (noise == 0 ? -zero_tolerance<Real> : zero_tolerance<Real>)) continue;
        tied_ = tied_ || worst <= zero_tolerance<Real>;
        const Index loser = a_wins ? b : a;
        std::copy(form(network.size() + loser + 1), form(network.size() + std::ssize(network.outputs)),
                  form(network.size() + loser));
        network.drop_output(loser);
        b = a_wins ? b - 1 : a;
      }
    }
  }

  /// The form of output a minus output b, scaled so that its terms are about 1. Valid until the next call.
  [[gnu::flatten]] const Real* lead(const Network& network, Index a, Index b) {
    Real* gap = room_in(gap_, stride_);
    const Real scale = 1 / std::max(network.outputs[a].magnitude, network.outputs[b].magnitude);
    const Real* high = form(network.size() + a);
    const Real* low = form(network.size() + b);
    for (Index k = 0; k < first_ + network.size(); k += lane_count)
      lanes_at(gap + k) = scale * (lanes_at(high + k) - lanes_at(low + k));
    return gap;
  }

  [[nodiscard, gnu::flatten]] Real noise_of(const Real* of, Index neurons) const {
    Lanes<Real> sum = Lanes<Real>::Zero();
    for (Index j = 0; j < neurons; j += lane_count) sum += lanes_at(of + first_ + j).abs();
    return sum.sum();
  }

  /// The form of an open neuron's output, without its own noise.
  [[nodiscard]] const Real* neuron_form(Index j) const { return &forms_[j * stride_]; }

  /// Of the neurons whose boundary is a plane, the one that blurs the scores' differences most.
  [[nodiscard]] Index loosest_neuron(const Network& network) const {
    const Real* scores = &forms_[network.size() * stride_ + first_];
    Index best = 0;
    Real most = -1;
    for (Index j = 0; j < network.size(); ++j) {
      if (network.neurons[j].inputs > 0) continue;
      Real lowest = scores[j];
      Real highest = lowest;
      for (Index k = 1; k < std::ssize(network.outputs); ++k) {
        lowest = std::min(lowest, scores[k * stride_ + j]);
        highest = std::max(highest, scores[k * stride_ + j]);
      }
      best = highest - lowest > most ? j : best;
      most = std::max(most, highest - lowest);
    }
    return best;
  }

  /// Whether the last reduce folded a neuron that reaches zero on the cell.
  [[nodiscard]] bool touched() const { return touched_; }
  /// Whether any class was ever dropped that may tie with the winner.
  [[nodiscard]] bool tied() const { return tied_; }

 private:
  Real* form(Index r) { return &forms_[r * stride_]; }

  EIGEN_ALWAYS_INLINE void propagate(const Real* row, Index inputs, const Network& network, Real* out) {
    const Index first = first_;
    for (Index k = 0; k < first; k += lane_count) {
      Lanes<Real> sum = lanes_at(row + k);
      for (Index j = 0; j < inputs; ++j) sum += row[first + j] * lanes_at(form(j) + k);
      lanes_at(out + k) = sum;
    }
    for (Index j = 0; j < inputs; j += lane_count)
      lanes_at(out + first + j) = lanes_at(row + first + j) * lanes_at(errors_.data() + j);
    for (Index j = 0; j < inputs; ++j)
      add_lanes(out + first, form(j) + first, row[first + j], network.neurons[j].inputs);
  }

  template <class RangeOf>
  Side bound(typename Network::Neuron& neuron, const Real* row, const Network& network,
             const RangeOf& range_of) {
    Real* own = form(network.size());
    Real noise = 0;
    if (neuron.inputs > 0) {
      propagate(row, neuron.inputs, network, own);
      noise = noise_of(own, neuron.inputs);
      row = own;
    }
    const Interval<Real> range = range_of(row);
    neuron.range = {std::max(neuron.range.lower, range.lower - noise),
                    std::min(neuron.range.upper, range.upper + noise)};
    if (neuron.smooth == nullptr) {
      if (const Side side = side_of(neuron.range); side != Side::open) {
        touched_ |= std::max(neuron.range.lower, -neuron.range.upper) <= zero_tolerance<Real>;
        return side;
      }
    }
    const Line<Real> line = neuron.relaxed();
    for (Index k = 0; k < first_ + neuron.inputs; k += lane_count)
      lanes_at(own + k) = line.slope * lanes_at(row + k);
    own[network.dimension()] += line.offset;
    errors_[network.size()] = line.error;
    return Side::open;
  }

  Reducer<Real> reducer_;
  Index first_ = 0;
  Index stride_ = 0;
  std::vector<Real> forms_;   ///< Of each open neuron's output, then of each score; laid out like rows.
  std::vector<Real> errors_;  ///< Each open neuron's own noise.
  std::vector<Real> gap_;
  bool touched_ = false;
  bool tied_ = false;
};

}  // namespace explore::detail
