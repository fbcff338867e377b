#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/geometry/volume.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/shared_sum.hpp"

namespace explore::detail {

/// Each class's volume in a branch, piece by piece. Slower than VertexSum, but right in any position.
template <std::floating_point Real>
class PieceSum {
 public:
  PieceSum(Walk<Real>& walk, std::vector<Real>& volumes)
      : walk_(walk), volumes_(walk.work()), totals_(volumes) {}

  /// @throws GaveOut, with what was proven until then added.
  void add(const Branch<Real>& branch) {
    walk_.enter(branch);
    descend(branch.cell);
  }

  /// Of the cell that the walk is visiting.
  Real volume(const Cell<Real>& cell) {
    return cell.listed ? volumes_.of(cell.vertices, walk_.polytope()) : volumes_.of(walk_.polytope());
  }

 private:
  void descend(const Cell<Real>& cell) {
    if (cell.is_settled()) {
      totals_[cell.network.outputs[0].class_index] += volume(cell);
    } else if (cell.is_linear()) {
      const LinearScores<Real> scores = cell.network.linear_scores();
      for (std::size_t own = 0; own < scores.scores.size(); ++own)
        totals_[scores.scores[own].class_index] += subspace(cell, scores, own);
    } else {
      walk_.split(cell, [this](const Cell<Real>& part) { descend(part); });
    }
  }

  /// No two of the classes that are left tie throughout the cell, so ties have no volume.
  Real subspace(const Cell<Real>& cell, const LinearScores<Real>& scores, std::size_t own) {
    Halfspaces<Real> polytope = walk_.polytope();
    bool listed = cell.listed;
    if (listed) piece_ = cell.vertices;
    for (std::size_t rival = 0; rival < scores.scores.size(); ++rival) {
      if (rival == own) continue;
      const std::vector<Real> lead = scores.lead(own, rival);
      polytope.add(lead.data());
      listed = listed && !piece_.is_full();
      if (!listed) continue;
      const Side side = side_of(cutter_.measure(piece_, lead.data()));
      if (side == Side::off) return 0;
      if (side == Side::on) continue;
      cutter_.cut();
      cutter_.take({.label = polytope.facet_label(polytope.size() - 1)}, spare_);
      std::swap(piece_, spare_);
    }
    return listed ? volumes_.of(piece_, polytope) : volumes_.of(polytope);
  }

  Walk<Real>& walk_;
  Volumes<Real> volumes_;
  std::vector<Real>& totals_;
  Cutter<Real> cutter_;
  VertexCell<Real> piece_;
  VertexCell<Real> spare_;
};

/// Each class's share of the unit cube, where one VertexSum over all of it was refused.
///
/// It cuts the largest undecided cell first, until a cell is light enough to be a task. Each task tries its
/// own VertexSum, so only those that hold the degeneracy are measured piece by piece. Their order is fixed,
/// so the bytes do not depend on the threads. Whenever the meter runs out, what has been added is proven.
template <std::floating_point Real>
class CellShares {
 public:
  CellShares(const Effort& effort, Index classes) : effort_(effort), totals_(classes) {}

  [[nodiscard]] Shares<Real> run(const Branch<Real>& root) {
    try {
      Walk<Real> walk(effort_.engine, effort_.meter, Pruning::classes);
      offer(root, 1);
      while (!open_.empty() || !tasks_.empty()) {
        if (open_.empty() || tasks_.size() >= batch) {
          run_tasks();
        } else {
          split_next(walk);
        }
      }
    } catch (const GaveOut& stop) {
      stopped_by_ = graver(stopped_by_, stop.reason);
    }
    return {Eigen::Map<const Vector<Real>>(totals_.data(), std::ssize(totals_)), stopped_by_};
  }

 private:
  static constexpr double task_size =
      1 << 16;  ///< In work_left. Smaller tasks repeat more work at their walls.
  static constexpr std::size_t batch = 128;
  static constexpr std::size_t max_bytes = std::size_t{1} << 27;

  void offer(Branch<Real> branch, Real volume) {
    if (branch.cell.is_settled()) {
      totals_[branch.cell.network.outputs[0].class_index] += volume;
      return;
    }
    bytes_ += branch.bytes();
    if (work_left(branch.cell) <= task_size) {
      tasks_.push_back(std::move(branch));
    } else {
      open_.emplace(volume, std::move(branch));
    }
  }

  void split_next(Walk<Real>& walk) {
    // When memory is short, going on with the smallest cell is depth first, which needs no more.
    const auto next = open_.extract(bytes_ > max_bytes ? open_.begin() : std::prev(open_.end()));
    const Branch<Real>& branch = next.mapped();
    bytes_ -= branch.bytes();
    PieceSum<Real> measure(walk, totals_);
    walk.enter(branch);
    walk.split(branch.cell, [&](const Cell<Real>& part) {
      const bool is_task = !part.is_settled() && work_left(part) <= task_size;
      offer(walk.keep(part), is_task ? 0 : measure.volume(part));
    });
  }

  void run_tasks() {
    std::vector<std::vector<Real>> volumes(tasks_.size(), std::vector<Real>(totals_.size()));
    std::vector<Stop> stops(tasks_.size());
    std::stable_sort(tasks_.begin(), tasks_.end(),
                     [](const auto& a, const auto& b) { return work_left(a.cell) > work_left(b.cell); });
    parallel_for(tasks_.size(), effort_.meter.counts_cells() ? 1 : effort_.threads, [&](std::size_t i) {
      try {
        if (effort_.meter.out()) throw GaveOut(effort_.meter.reason());
        const auto outcome =
            SharedSum<Real>(tasks_[i], 1).advance({effort_.meter, effort_.engine, 1}, volumes[i]);
        if (outcome == SharedSum<Real>::Outcome::interrupted) stops[i] = effort_.meter.reason();
        if (outcome == SharedSum<Real>::Outcome::refused) {
          Walk<Real> walk(effort_.engine, effort_.meter, Pruning::classes);
          PieceSum<Real>(walk, volumes[i]).add(tasks_[i]);
        }
      } catch (const GaveOut& stop) {
        stops[i] = stop.reason;
      }
    });
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      add_scaled(totals_.data(), volumes[i].data(), Real(1), std::ssize(totals_));
      stopped_by_ = graver(stopped_by_, stops[i]);
      bytes_ -= tasks_[i].bytes();
    }
    tasks_.clear();
    if (stopped_by_ && effort_.meter.out()) throw GaveOut(effort_.meter.reason());
  }

  Effort effort_;
  std::vector<Real> totals_;
  std::multimap<Real, Branch<Real>> open_;  ///< By volume.
  std::vector<Branch<Real>> tasks_;
  std::size_t bytes_ = 0;
  Stop stopped_by_;
};

}  // namespace explore::detail
