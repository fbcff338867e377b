#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// For each axis, the mass below each edge. A box's mass is a product of their differences.
template <std::floating_point Real>
struct GridMasses {
  std::vector<std::vector<Real>> below;

  [[nodiscard]] Real of(Index axis, Steps steps) const {
    return below[axis][steps.last + 1] - below[axis][steps.first];
  }
  [[nodiscard]] Real of(const GridBox& box) const {
    Real mass = 1;
    for (Index a = 0; a < std::ssize(box); ++a) mass *= of(a, box[a]);
    return mass;
  }
};

/// Splits boxes until bounds on the scores settle their class, or they are too light to be worth it yet.
template <std::floating_point Scalar>
class BoxSettler {
 public:
  using Real = Working<Scalar>;

  std::vector<Real> proven;
  std::vector<Steps> postponed;  ///< Boxes, one after another.

  BoxSettler(const Grid<Scalar>& grid, const GridMasses<Real>& masses, Real lightest, Meter& meter)
      : proven(grid.classes()),
        grid_(grid),
        masses_(masses),
        lightest_(lightest),
        work_(meter),
        votes_(grid.whole()) {}

  /// False if the meter ran out.
  bool settle(GridBox box) {
    box_ = std::move(box);
    return descend(grid_.forest(), 0, masses_.of(box_));
  }

 private:
  bool descend(const GridForest<Scalar>& outer, std::size_t depth, Real mass) {
    if (!(mass > 0)) return true;
    if (!work_.spend(16 * std::ssize(outer.nodes))) return false;
    if (forests_.size() <= depth) forests_.emplace_back();
    GridForest<Scalar>& forest = forests_[depth];
    grid_.restrict(outer, box_, forest);
    const Index leader = likely_winner(forest);
    const GridNode split = loosest_cut(forest, leader);
    if (split.is_leaf()) {
      proven[leader] += mass;
      return true;
    }
    if (mass < lightest_ && forest.nodes.size() > few_nodes) {
      postponed.insert(postponed.end(), box_.begin(), box_.end());
      return true;
    }
    const Steps whole = box_[split.axis];
    bool finished = true;
    for (const Steps part : {Steps{whole.first, split.cut}, Steps{split.cut + 1, whole.last}}) {
      box_[split.axis] = part;
      finished = finished && descend(forest, depth + 1,
                                     mass * (masses_.of(split.axis, part) / masses_.of(split.axis, whole)));
    }
    box_[split.axis] = whole;
    return finished;
  }

  /// The class at the box's highest corner, which is the only one that may win throughout.
  Index likely_winner(const GridForest<Scalar>& forest) {
    sums_ = forest.constant;
    for (std::size_t t = 1; t <= forest.roots.size(); ++t) {
      const GridNode& last =
          t < forest.roots.size() ? forest.nodes[forest.roots[t] - 1] : forest.nodes.back();
      add_scaled(sums_.data(), grid_.scores(last), Real(1), grid_.classes());
    }
    return argmax(sums_.data(), grid_.classes());
  }

  /// A leaf if the leader's least lead over every rival, summed tree by tree, is enough. Otherwise each tree
  /// votes for its top split, by how much it blurs the lead over the most dangerous rival.
  GridNode loosest_cut(const GridForest<Scalar>& forest, Index leader) {
    const Index classes = grid_.classes();
    const std::size_t trees = forest.roots.size();
    spreads_.resize(classes * trees);
    Index rival = -1;
    Real worst = 0;
    for (Index k = 0; k < classes; ++k) {
      if (k == leader) continue;
      Real least = forest.constant[leader] - forest.constant[k];
      for (std::size_t t = 0; t < trees; ++t) {
        Interval<Real> lead{infinity<Real>, -infinity<Real>};
        const GridNode* end =
            forest.nodes.data() + (t + 1 < trees ? forest.roots[t + 1] : std::ssize(forest.nodes));
        for (const GridNode* node = &forest.nodes[forest.roots[t]]; node != end; ++node) {
          const Real* scores = grid_.scores(node->is_leaf() ? *node : end[-1]);
          lead = {std::min(lead.lower, scores[leader] - scores[k]),
                  std::max(lead.upper, scores[leader] - scores[k])};
        }
        least += lead.lower;
        spreads_[k * trees + t] = lead.upper - lead.lower;
      }
      if ((least < 0 || (least == 0 && k < leader)) && least <= worst)
        std::tie(rival, worst) = std::pair(k, least);
    }
    for (std::size_t t = 0; t < trees && rival >= 0; ++t) {
      const GridNode& top = forest.nodes[forest.roots[t]];
      if (spreads_[rival * trees + t] > 0) votes_.add(top, static_cast<double>(spreads_[rival * trees + t]));
    }
    return votes_.take_best();
  }

  /// A forest this small is finished sooner than its box is taken up again.
  static constexpr std::size_t few_nodes = 48;

  const Grid<Scalar>& grid_;
  const GridMasses<Real>& masses_;
  Real lightest_;
  BatchedMeter work_;
  CutVotes votes_;
  GridBox box_;
  std::deque<GridForest<Scalar>> forests_;  ///< One for each depth.
  std::vector<Real> sums_;
  std::vector<Real> spreads_;
};

/// Each class's mass under independent marginals. It works in rounds, each taking up boxes that are a few
/// times lighter than the last, so that the most probable are decided first. The threads' tasks are fixed
/// runs of boxes, so the bytes do not depend on the threads.
template <std::floating_point Scalar>
[[nodiscard]] Shares<Scalar> tree_shares(const Grid<Scalar>& grid,
                                         const std::vector<Marginal<Scalar>>& marginals,
                                         const Effort& effort) {
  using Real = Working<Scalar>;
  const Index d = grid.dimension();
  GridMasses<Real> masses{std::vector<std::vector<Real>>(d)};
  for (Index a = 0; a < d; ++a) {
    const Marginal<Scalar>& marginal = marginals[grid.feature(a)];
    masses.below[a].push_back(0);
    for (Index step = 0; step <= grid.whole()[a].last; ++step) {
      // A whole value on a threshold has a mass, so its side matters.
      masses.below[a].push_back(
          marginal.cdf(marginal.is_whole() ? grid.last_in(a, step) : grid.edge(a, step + 1)));
    }
  }
  std::vector<Real> proven(grid.classes());
  std::vector<Steps> open = grid.whole();
  bool finished = true;
  Real lightest = Real(1) / 256;
  for (Index count = 1; count > 0 && finished; count = d == 0 ? 0 : std::ssize(open) / d) {
    const Index tasks = std::min<Index>(count, 64);
    std::vector<std::unique_ptr<BoxSettler<Scalar>>> settlers(tasks);
    std::vector<char> done(tasks, 1);
    parallel_for(tasks, effort.meter.counts_cells() ? 1 : effort.threads, [&](std::size_t task) {
      settlers[task] = std::make_unique<BoxSettler<Scalar>>(grid, masses, lightest, effort.meter);
      for (auto b = static_cast<Index>(task); b < count && done[task] != 0; b += tasks) {
        done[task] = settlers[task]->settle({open.begin() + b * d, open.begin() + (b + 1) * d}) ? 1 : 0;
      }
    });
    open.clear();
    for (Index task = 0; task < tasks; ++task) {
      finished = finished && done[task] != 0;
      add_scaled(proven.data(), settlers[task]->proven.data(), Real(1), grid.classes());
      if (finished)
        open.insert(open.end(), settlers[task]->postponed.begin(), settlers[task]->postponed.end());
      settlers[task].reset();
    }
    lightest =
        open.size() < std::size_t{1} << 21 ? lightest / 8 : 0;  // With memory short, nothing more is put off.
  }
  const Vector<Real> total = Eigen::Map<const Vector<Real>>(proven.data(), grid.classes());
  const Shares<Real> found = finished ? checked_whole(total) : Shares<Real>{total, effort.meter.reason()};
  return {found.proven.template cast<Scalar>(), found.stopped_by};
}

}  // namespace explore::detail
