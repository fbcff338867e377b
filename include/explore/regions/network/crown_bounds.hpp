#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// CROWN: bounds a row of a network from above by an affine function of the coordinates. Going back through
/// the neurons, it replaces each by a line above it or below it, as the sign of its weight asks.
template <std::floating_point Real>
class CrownBounds {
 public:
  using Network = ReducedNetwork<Real>;

  /// Notes the line of the neuron at `position`, from its range.
  void relax(Index position, const typename Network::Neuron& neuron) {
    room_in(lines_, position + 1)[position] = neuron.relaxed();
  }

  void relax(const Network& network) {
    for (Index j = 0; j < network.size(); ++j) relax(j, network.neurons[j]);
  }

  /// Bounds sign * row, which reads `inputs` neurons. Any slope from 0 to 1 is below a hinge: `slopes`, if
  /// given, has one for each neuron. After the affine function, the
  /// result holds the weight that each neuron had when it was replaced. Valid until the next call.
  [[gnu::flatten]] const Real* above(const Network& network, const Real* row, Index inputs, Real sign,
                                     const Real* slopes = nullptr) {
    const Index first = network.first();
    Real* out = room_in(row_, network.stride());
    for (Index k = 0; k < first + inputs; k += lane_count) lanes_at(out + k) = sign * lanes_at(row + k);
    Real offset = 0;
    for (Index j = inputs - 1; j >= 0; --j) {
      const auto& neuron = network.neurons[j];
      const Real weight = out[first + j];
      const Line<Real>& line = lines_[j];
      Real slope = line.slope;
      if (weight > 0 || neuron.smooth != nullptr) {
        offset += weight * line.offset + std::abs(weight) * line.error;
      } else {
        slope = slopes != nullptr ? slopes[j] : Real(line.slope > Real(0.5));
      }
      add_lanes(out, network.row(j), weight * slope, first + neuron.inputs);
    }
    out[network.dimension()] += offset;
    return out;
  }

  [[nodiscard]] const Line<Real>& line(Index position) const { return lines_[position]; }

 private:
  std::vector<Line<Real>> lines_;
  std::vector<Real> row_;
};

}  // namespace explore::detail
