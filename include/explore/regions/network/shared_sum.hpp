#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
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
  enum class Outcome { done, out_of_time, refused };

  /// Parts cost little, since they add no walls.
  SharedSum(const Branch<Real>& branch, std::size_t part_count)
      : whole_(VertexSum<Real>::whole_of(branch)),
        part_count_(part_count),
        parts_{whole_},
        refused_(!branch.cell.listed) {}

  /// Works until the sum is complete or the meter runs out. When done, adds each class's volume.
  Outcome advance(const Effort& effort, std::vector<Real>& volumes) {
    try {
      if (!refused_ && sums_.empty()) divide(effort);
    } catch (const GaveOut&) {
      refused_ = !effort.meter.out();
    }
    parallel_for(sums_.empty() ? 0 : parts_.size(), effort.meter.counts_cells() ? 1 : effort.threads,
                 [&](std::size_t i) { sum_part(i, effort); });
    if (refused_) return Outcome::refused;
    if (sums_.empty() ||
        std::any_of(sums_.begin(), sums_.end(), [](const Sums& sums) { return sums.empty(); }))
      return Outcome::out_of_time;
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
    const auto heavier = [](const Part& a, const Part& b) {
      return work_left(a.branch.cell) > work_left(b.branch.cell);
    };
    const auto fits = [&] {
      std::size_t bytes = 0;
      for (const Part& part : parts_) bytes += part.branch.bytes();
      return bytes < std::size_t{1} << 27;
    };
    while (!parts_.empty() && parts_.size() < part_count_ &&
           work_left(parts_.front().branch.cell) > 1 << 14 && fits()) {
      std::vector<Part> halves = sum.halves(parts_.front());
      refused_ = refused_ || sum.is_degenerate();
      if (refused_) return;
      parts_.erase(parts_.begin());
      for (Part& half : halves)
        parts_.insert(std::upper_bound(parts_.begin(), parts_.end(), half, heavier), std::move(half));
    }
    sum.add_corners();
    sums_.resize(parts_.size());
    sums_.push_back(sum.sums());
  }

  void sum_part(std::size_t i, const Effort& effort) {
    if (refused_ || effort.meter.out() || !sums_[i].empty()) return;
    try {
      VertexSum<Real> sum(whole_, effort.engine, effort.meter);
      sum.add(parts_[i]);
      sums_[i] = sum.sums();
      if (sum.is_degenerate()) refused_ = true;
    } catch (const GaveOut&) {
      if (!effort.meter.out()) refused_ = true;
    }
  }

  Part whole_;
  std::size_t part_count_;
  std::vector<Part> parts_;  ///< The heaviest first.
  std::vector<Sums> sums_;   ///< For each part, empty until it is done, and last for the corners.
  std::atomic<bool> refused_;
};

}  // namespace explore::detail
