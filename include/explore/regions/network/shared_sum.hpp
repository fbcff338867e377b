#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/vertex_sum.hpp"

namespace explore::detail {

/// The VertexSum of one branch, in parts that threads can share and that a later call can take up again.
/// The parts depend on the branch alone and are added in order, so the bytes do not depend on the threads.
template <std::floating_point Real>
class SharedSum {
 public:
  enum class Outcome { done, interrupted, refused };

  /// Parts cost little, since they add no walls.
  SharedSum(const Branch<Real>& branch, std::size_t part_count)
      : whole_(VertexSum<Real>::whole_of(branch)), part_count_(part_count), refused_(!branch.cell.listed) {
    offer(whole_);
  }

  /// Works until the sum is complete or the meter runs out. When done, adds each class's volume.
  Outcome advance(const Effort& effort, std::vector<Real>& volumes) {
    try {
      if (!refused_ && sums_.empty()) divide(effort);
    } catch (const GaveOut& stop) {
      refused_ = !is_interruption(stop.reason);
    }
    const int team = effort.meter.counts_cells() ? 1 : thread_count(effort.threads);
    std::atomic<std::size_t> next = 0;
    parallel_for(sums_.empty() ? 0 : std::min<std::size_t>(team, parts_.size()), team,
                 [&](std::size_t /*member*/) { sum_parts(next, effort); });
    if (refused_) return Outcome::refused;
    if (sums_.empty() ||
        std::any_of(sums_.begin(), sums_.end(), [](const Sums& sums) { return sums.empty(); }))
      return Outcome::interrupted;
    Sums totals(sums_.front().size());
    for (const Sums& sums : sums_) {
      for (std::size_t k = 0; k < sums.size(); ++k) totals[k].add(sums[k]);
    }
    const auto accurate = [](const TermSum<Real>& sum) { return sum.is_within(zero_tolerance<Real> / 4); };
    if (!std::all_of(totals.begin(), totals.end(), accurate)) return Outcome::refused;
    const auto& outputs = whole_.branch.cell.network.outputs;
    for (std::size_t k = 0; k < totals.size(); ++k)
      volumes[outputs[k].class_index] += std::max<Real>(totals[k].value(), 0);
    return Outcome::done;
  }

 private:
  using Part = typename VertexSum<Real>::Part;
  using Sums = std::vector<TermSum<Real>>;

  /// Halves the heaviest part until there are enough, and sums the corners.
  void divide(const Effort& effort) {
    VertexSum<Real> sum(whole_, effort.engine, effort.meter);
    while (!open_.empty() && open_.size() < part_count_ && open_.begin()->first > 1 << 14 &&
           bytes_ < std::size_t{1} << 27) {
      std::vector<Part> halves = sum.halves(open_.begin()->second);
      refused_ = refused_ || sum.is_degenerate();
      if (refused_) return;
      bytes_ -= open_.begin()->second.branch.bytes();
      open_.erase(open_.begin());
      for (Part& half : halves) offer(std::move(half));
    }
    sum.add_corners();
    for (auto& [work, part] : open_) parts_.push_back(std::move(part));
    sums_.resize(parts_.size());
    sums_.push_back(sum.take_sums());
  }

  void offer(Part part) {
    bytes_ += part.branch.bytes();
    open_.emplace(work_left(part.branch.cell), std::move(part));
  }

  /// One thread's work. It keeps its buffers from one part to the next.
  void sum_parts(std::atomic<std::size_t>& next, const Effort& effort) {
    try {
      VertexSum<Real> sum(whole_, effort.engine, effort.meter);
      for (std::size_t i = next++; i < parts_.size() && !refused_ && !effort.meter.out(); i = next++) {
        if (!sums_[i].empty()) continue;
        sum.add(parts_[i]);
        sums_[i] = sum.take_sums();
        if (sum.is_degenerate()) refused_ = true;
      }
    } catch (const GaveOut& stop) {
      if (!is_interruption(stop.reason)) refused_ = true;
    }
  }

  Part whole_;
  std::size_t part_count_;
  std::multimap<double, Part, std::greater<>> open_;  ///< By work_left, while they are being divided.
  std::size_t bytes_ = 0;
  std::vector<Part> parts_;  ///< The heaviest first.
  std::vector<Sums> sums_;   ///< For each part, empty until it is done, and last for the corners.
  std::atomic<bool> refused_;
};

}  // namespace explore::detail
