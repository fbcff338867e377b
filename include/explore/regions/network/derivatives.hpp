#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// In one linear region of a network, the derivatives of its rows by the outputs of its neurons. A row costs
/// one backward pass, when it is first asked for. An object serves one thread.
template <std::floating_point Real>
class Derivatives {
 public:
  /// `network` must outlive this.
  explicit Derivatives(const ReducedNetwork<Real>& network)
      : network_(network),
        width_(padded(network.size())),
        known_(network.size() + network.outputs.size()),
        relays_(network.size() + 1) {}

  /// Moves to the region where the neurons are on these sides.
  void reset(const Side* sides) {
    sides_ = sides;
    relay_count_ = -1;
    ++region_;
  }

  /// Of a row, minus the row `base` unless that is negative. An entry for each neuron, valid until the next
  /// call.
  [[gnu::flatten]] const Real* of(Index row, Index base = -1) {
    const auto direct = [&](Index r) { return network_.row(r) + network_.first(); };
    const Index inputs = row < network_.size() ? network_.neurons[row].inputs : network_.size();
    if (relay_count_ < 0) find_relays();
    if (base < 0 && (relay_count_ == 0 || relays_[0] >= inputs)) return direct(row);
    Real* result = room_in(rows_, std::ssize(known_) * width_) + row * width_;
    if (std::exchange(known_[row], std::pair(region_, base)) == std::pair(region_, base)) return result;
    for (Index j = 0; j < width_; j += lane_count) lanes_at(result + j) = lanes_at(direct(row) + j);
    if (base >= 0) add_lanes(result, direct(base), Real(-1), width_);
    Index end = std::lower_bound(relays_.begin(), relays_.begin() + relay_count_, inputs) - relays_.begin();
    while (end > 0) {
      // Relays that do not read each other go together, so that each entry is summed in a register.
      Index begin = end;
      Index reach = 0;
      while (begin > 0 && relays_[begin - 1] >= reach)
        reach = std::max<Index>(reach, network_.neurons[relays_[--begin]].inputs);
      for (Index j = 0; j < reach; j += lane_count) {
        Lanes<Real> sum = Lanes<Real>::Zero();
        for (Index n = begin; n < end; ++n) sum += result[relays_[n]] * lanes_at(direct(relays_[n]) + j);
        lanes_at(result + j) += sum;
      }
      end = begin;
    }
    return result;
  }

 private:
  void find_relays() {
    Index count = 0;
    for (Index j = 0; j < network_.size(); ++j) {
      relays_[count] = j;
      count += static_cast<Index>(sides_[j] == Side::on) & static_cast<Index>(network_.neurons[j].inputs > 0);
    }
    relay_count_ = count;
  }

  const ReducedNetwork<Real>& network_;
  Index width_;
  const Side* sides_ = nullptr;
  Index region_ = 0;                            ///< Counts from 1.
  std::vector<std::pair<Index, Index>> known_;  ///< The region and the base that each row was worked out for.
  std::vector<Real> rows_;
  std::vector<Index> relays_;  ///< The neurons that are on and read others, rising.
  Index relay_count_ = -1;     ///< Negative until they are found.
};

}  // namespace explore::detail
