#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/geometry/arrangement.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/walk.hpp"

namespace explore::detail {

/// Counts the regions in a branch. Once every open neuron is a plane, they are counted without being built.
template <std::floating_point Real>
class RegionCounter {
 public:
  RegionCounter(const Engine& engine, Meter& meter) : walk_(engine, meter, Pruning::none), meter_(meter) {}

  [[nodiscard]] Count count(const Branch<Real>& branch) {
    regions_ = 0;
    walk_.enter(branch);
    try {
      descend(branch.cell);
    } catch (const GaveOut& stop) {
      return {regions_, stop.reason};
    }
    // The arrangement's count stops short without throwing.
    return {regions_, meter_.out() ? Stop(meter_.reason()) : std::nullopt};
  }

 private:
  void descend(const Cell<Real>& cell) {
    const ReducedNetwork<Real>& network = cell.network;
    const bool all_planes = std::all_of(network.neurons.begin(), network.neurons.end(),
                                        [](const auto& n) { return n.inputs == 0; });
    if (cell.is_linear() || (all_planes && cell.listed)) {
      regions_ +=
          arrangement_.count(cell.vertices, network.row(0), network.stride(), network.size(), walk_.work());
    } else {
      walk_.split(cell, [this](const Cell<Real>& part) { descend(part); });
    }
  }

  Walk<Real> walk_;
  Meter& meter_;
  ArrangementCounter<Real> arrangement_;
  std::uint64_t regions_ = 0;
};

/// @throws GaveOut if the meter runs out before the counting begins.
template <std::floating_point Real>
[[nodiscard]] Count count_network_regions(ReducedNetwork<Real> network, const Effort& effort) {
  network.outputs.clear();
  Walk<Real> walk(effort.engine, effort.meter, Pruning::none);
  std::vector<Branch<Real>> branches{walk.root(network)};
  const int threads = effort.meter.counts_cells() ? 1 : thread_count(effort.threads);
  const auto lighter = [](const Branch<Real>& a, const Branch<Real>& b) {
    return work_left(a.cell) < work_left(b.cell);
  };
  // Many branches for each thread even out their sizes. The count does not depend on the cutting.
  const std::size_t wanted =
      threads == 1 ? 1
                   : std::min<std::size_t>(32 * threads, 1 + (std::size_t{1} << 26) / branches[0].bytes());
  while (branches.size() < wanted && work_left(branches.front().cell) > 4096) {
    std::pop_heap(branches.begin(), branches.end(), lighter);
    const Branch<Real> heaviest = std::move(branches.back());
    branches.pop_back();
    walk.enter(heaviest);
    walk.split(heaviest.cell, [&](const Cell<Real>& part) {
      branches.push_back(walk.keep(part));
      std::push_heap(branches.begin(), branches.end(), lighter);
    });
  }
  std::vector<Count> counts(branches.size());
  parallel_for(branches.size(), threads, [&](std::size_t i) {
    counts[i] = RegionCounter<Real>(effort.engine, effort.meter).count(branches[i]);
  });
  Count total{0, std::nullopt};
  for (const Count& count : counts) {
    total.regions += std::max<std::uint64_t>(count.regions, 1);
    total.stopped_by = graver(total.stopped_by, count.stopped_by);
  }
  return total;
}

}  // namespace explore::detail
