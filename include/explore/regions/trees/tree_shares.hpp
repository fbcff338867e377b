#pragma once

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/core/forecasts.hpp"
#include "explore/core/parallel.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/trees/grid_masses.hpp"

namespace explore::detail {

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

  [[nodiscard]] double operations() const { return static_cast<double>(work_.operations()); }

  /// For is_out_of_reach: the operations that settling a box takes.
  [[nodiscard]] double probe(GridBox box, Random& random, double enough) {
    box_ = std::move(box);
    GridForest<Scalar> outer = grid_.forest();
    GridForest<Scalar> forest;
    double total = 0;
    for (double boxes = 1; total < enough && work_.spend(cost_of_box_in(outer)); std::swap(outer, forest)) {
      total += boxes * static_cast<double>(cost_of_box_in(outer));
      grid_.restrict(outer, box_, forest);
      const GridNode split = loosest_cut(forest, likely_winner(forest));
      if (split.is_leaf()) break;
      const Steps left{box_[split.axis].first, split.cut};
      const Steps right{split.cut + 1, box_[split.axis].last};
      const bool has_left = masses_.of(split.axis, left) > 0;
      const bool has_both = has_left && masses_.of(split.axis, right) > 0;
      box_[split.axis] = (has_both ? random.below(2) == 0 : has_left) ? left : right;
      if (has_both) boxes *= 2;
    }
    return total;
  }

 private:
  [[nodiscard]] std::int64_t cost_of_box_in(const GridForest<Scalar>& outer) const {
    return (10 + 3 * grid_.classes()) * std::ssize(outer.nodes);
  }

  bool descend(const GridForest<Scalar>& outer, std::size_t depth, Real mass) {
    if (!(mass > 0)) return true;
    if (!work_.spend(cost_of_box_in(outer))) return false;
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
/// runs of boxes, so the bytes do not depend on the threads. A thrifty meter ends it once it can neither
/// finish nor bring the unproven mass down to `width`.
template <std::floating_point Scalar>
[[nodiscard]] Shares<Scalar> tree_shares(const Grid<Scalar>& grid,
                                         const std::vector<Marginal<Scalar>>& marginals, double width,
                                         const Effort& effort) {
  using Real = Working<Scalar>;
  constexpr double share_before_outlook = 1e-3;  // Quick proofs are not worth a forecast.
  const Index d = grid.dimension();
  const GridMasses<Real> masses = masses_of(grid, marginals);
  std::vector<Real> proven(grid.classes());
  std::vector<Steps> open = grid.whole();
  bool finished = true;
  const double patience = effort.meter.patience() * tree_operations_a_second;
  double spent = 0;
  Narrowing narrowing;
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
      spent += settlers[task]->operations();
      settlers[task].reset();
    }
    const auto unproven = static_cast<double>(1 - std::accumulate(proven.begin(), proven.end(), Real(0)));
    narrowing.note(spent, unproven);
    // A round takes several times all before it, and the last must end too.
    const bool narrows = unproven > width && 4 * narrowing.work_to_reach(width) < patience;
    if (!open.empty() && !narrows && spent > share_before_outlook * patience) {
      BoxSettler<Scalar> scout(grid, masses, 0, effort.meter);
      Random random(0);
      const Index boxes = std::ssize(open) / d;
      const auto probe = [&](double enough) {
        const auto box = open.begin() + random.below(boxes) * d;
        return scout.probe({box, box + d}, random, enough);
      };
      if (is_out_of_reach(patience / static_cast<double>(boxes), probe))
        return {Eigen::Map<const Vector<Real>>(proven.data(), grid.classes()).template cast<Scalar>(),
                StopReason::outlook};
    }
    lightest =
        open.size() < std::size_t{1} << 21 ? lightest / 8 : 0;  // With memory short, nothing more is put off.
  }
  const Vector<Real> total = Eigen::Map<const Vector<Real>>(proven.data(), grid.classes());
  const Shares<Real> found = finished ? checked_whole(total) : Shares<Real>{total, effort.meter.reason()};
  return {found.proven.template cast<Scalar>(), found.stopped_by};
}

}  // namespace explore::detail
