#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/regions/trees/grid_goal.hpp"

namespace explore::detail {

/// One wall of a leaf's box: the leaf lies at or below, or at or above, a step of an axis.
struct LeafWall {
  std::int32_t leaf = 0;
  std::int32_t tree = 0;
  std::int32_t step = 0;  ///< The last that the leaf holds.
  bool closes = true;     ///< No later wall of its run has the same tree and step.
  double price = 0;       ///< See LeafPrices. 0 unless it closes.
};

/// The leaves that a box can reach, with what each adds to one condition's lead, and their walls.
///
/// Invariant: every point of the box that is still wanted has, in each tree, a listed leaf that holds it and
/// that gains at least as much as its own. A tree's worst leaves are listed as one, without walls.
///
/// Run 2a holds the upper walls along axis a, and run 2a + 1 the lower ones. In each, the walls that leave
/// the fewest steps come first, so a wall's steps include those of the walls before it.
template <std::floating_point Real>
struct LeafTable {
  Real constant = 0;                      ///< Of the trees that have one leaf left, and each other's worst.
  std::vector<Real> gains;                ///< By leaf; exact, as all sums of leaves are.
  std::vector<std::int32_t> tree_starts;  ///< Each tree's first leaf, and last the number of leaves.
  std::vector<LeafWall> walls;
  std::vector<std::int32_t> run_starts;  ///< Likewise.

  [[nodiscard]] Index trees() const { return std::ssize(tree_starts) - 1; }
  [[nodiscard]] Index runs() const { return std::ssize(run_starts) - 1; }
  [[nodiscard]] Index size() const { return std::ssize(gains) + std::ssize(walls); }

  /// The lead if each tree had its best leaf.
  [[nodiscard]] Real best_lead() const {
    Real lead = constant;
    for (Index t = 0; t < trees(); ++t)
      lead += *std::max_element(gains.begin() + tree_starts[t], gains.begin() + tree_starts[t + 1]);
    return lead;
  }

  /// The greatest number of which all gains are whole multiples, such as one vote of a forest.
  [[nodiscard]] Real granule() const {
    return std::accumulate(gains.begin(), gains.end(), Real(0), common_divisor<Real>);
  }
};

/// The order in which a run of walls takes in the steps of its axis.
struct RunOrder {
  RunOrder(Index run, const GridBox& box)
      : axis(run / 2),
        way(run % 2 == 0 ? 1 : -1),
        start(way > 0 ? box[axis].first : box[axis].last),
        end(way > 0 ? box[axis].last : box[axis].first) {}

  /// Whether a wall at `wall` holds `step`.
  [[nodiscard]] bool holds(std::int32_t wall, std::int32_t step) const { return way * step <= way * wall; }

  Index axis;
  std::int32_t way;
  std::int32_t start;
  std::int32_t end;
};

/// Lists the leaves of a forest that lie in a box and within a cost.
template <std::floating_point Scalar>
class LeafLister {
 public:
  using Real = Working<Scalar>;

  LeafLister(const Grid<Scalar>& grid, const StepCosts<Scalar>& costs, const LeadCondition<Real>& condition,
             const GridBox& box, Real limit)
      : grid_(grid),
        costs_(costs),
        condition_(condition),
        limit_(limit),
        least_cost_(costs.of(costs.nearest_in(box))),
        steps_(box),
        runs_(2 * box.size()) {
    table_.constant = condition.lead(grid.forest().constant.data());
  }

  /// False if there are more than `most_walls`.
  [[nodiscard]] bool run(Index most_walls, BatchedMeter& work, LeafTable<Real>& table) {
    Index walls = 0;
    for (const std::int32_t root : grid_.forest().roots) {
      add_tree(&grid_.forest().nodes[root]);
      work.charge(64 * std::ssize(reached_walls_));
      walls += std::ssize(reached_walls_);
      if (walls > most_walls) return false;
    }
    table = finish();
    return true;
  }

 private:
  struct Reached {
    Real lead;
    std::size_t first_wall;
    std::size_t end_wall;
  };

  void add_tree(const GridNode* root) {
    reached_.clear();
    reached_walls_.clear();
    descend(root, least_cost_);
    Real worst = infinity<Real>;
    for (const Reached& leaf : reached_) worst = std::min(worst, leaf.lead);
    table_.constant += worst;
    std::erase_if(reached_, [&](const Reached& leaf) { return leaf.lead == worst; });
    if (reached_.empty()) return;
    const auto tree = static_cast<std::int32_t>(table_.tree_starts.size());
    table_.tree_starts.push_back(static_cast<std::int32_t>(table_.gains.size()));
    table_.gains.push_back(0);
    for (const Reached& leaf : reached_) {
      for (std::size_t w = leaf.first_wall; w < leaf.end_wall; ++w) {
        const auto [run, step] = reached_walls_[w];
        runs_[run].push_back(
            {.leaf = static_cast<std::int32_t>(table_.gains.size()), .tree = tree, .step = step});
      }
      table_.gains.push_back(leaf.lead - worst);
    }
  }

  void descend(const GridNode* node, Real cost) {
    if (node->is_leaf()) {
      const std::size_t first = reached_walls_.size();
      for (const Index run : walled_)
        reached_walls_.emplace_back(run, run % 2 == 0 ? steps_[run / 2].last : steps_[run / 2].first);
      reached_.push_back({condition_.lead(grid_.scores(*node)), first, reached_walls_.size()});
      return;
    }
    const Index a = node->axis;
    const Steps whole = steps_[a];
    if (node->cut >= whole.last) return descend(node + 1, cost);
    if (node->cut < whole.first) return descend(node + node->right, cost);
    const auto least_of = [&](Steps steps) {
      return costs_.of(a, std::clamp(costs_.home()[a], steps.first, steps.last));
    };
    for (const bool left : {true, false}) {
      steps_[a] = left ? Steps{whole.first, node->cut} : Steps{node->cut + 1, whole.last};
      const Real part_cost = costs_.raised(cost, least_of(whole), least_of(steps_[a]));
      if (part_cost >= limit_) continue;
      const Index run = 2 * a + (left ? 0 : 1);
      const bool is_new = std::find(walled_.begin(), walled_.end(), run) == walled_.end();
      if (is_new) walled_.push_back(run);
      descend(left ? node + 1 : node + node->right, part_cost);
      if (is_new) walled_.pop_back();
    }
    steps_[a] = whole;
  }

  [[nodiscard]] LeafTable<Real> finish() {
    table_.tree_starts.push_back(static_cast<std::int32_t>(table_.gains.size()));
    for (Index run = 0; run < std::ssize(runs_); ++run) {
      std::vector<LeafWall>& walls = runs_[run];
      const std::int32_t way = RunOrder(run, steps_).way;
      std::stable_sort(walls.begin(), walls.end(),
                       [&](const LeafWall& a, const LeafWall& b) { return way * a.step < way * b.step; });
      for (std::size_t w = 1; w < walls.size(); ++w)
        walls[w - 1].closes = walls[w - 1].tree != walls[w].tree || walls[w - 1].step != walls[w].step;
      table_.run_starts.push_back(static_cast<std::int32_t>(table_.walls.size()));
      table_.walls.insert(table_.walls.end(), walls.begin(), walls.end());
    }
    table_.run_starts.push_back(static_cast<std::int32_t>(table_.walls.size()));
    return std::move(table_);
  }

  const Grid<Scalar>& grid_;
  const StepCosts<Scalar>& costs_;
  const LeadCondition<Real>& condition_;
  Real limit_;
  Real least_cost_;
  GridBox steps_;              ///< Those of the current node.
  std::vector<Index> walled_;  ///< The runs in which they are narrower than the box.
  std::vector<Reached> reached_;
  std::vector<std::pair<Index, std::int32_t>> reached_walls_;
  std::vector<std::vector<LeafWall>> runs_;
  LeafTable<Real> table_;
};

/// Narrows a table to a smaller box and a lower cost. It holds the scratch space, so it serves one thread.
template <std::floating_point Scalar>
class LeafSieve {
 public:
  using Real = Working<Scalar>;

  explicit LeafSieve(const StepCosts<Scalar>& costs) : costs_(costs) {}

  /// Also drops the leaves that are `ruled_out`, unless that is empty. False if a tree has no leaf left.
  [[nodiscard]] bool narrow(const LeafTable<Real>& from, const GridBox& box, Real limit,
                            const std::vector<char>& ruled_out, LeafTable<Real>& to) {
    find_costs(from, box);
    if (!keep_leaves(from, limit, ruled_out, to)) return false;
    keep_walls(from, box, to);
    return true;
  }

 private:
  static constexpr std::int32_t dropped = -1;

  /// Of each leaf's nearest point in the box; infinite if it has none.
  void find_costs(const LeafTable<Real>& table, const GridBox& box) {
    const GridPoint near = costs_.nearest_in(box);
    leaf_costs_.assign(table.gains.size(), costs_.of(near));
    for (Index run = 0; run < table.runs(); ++run) {
      const RunOrder order(run, box);
      const Real here = costs_.of(order.axis, near[order.axis]);
      for (Index w = table.run_starts[run]; w < table.run_starts[run + 1]; ++w) {
        const LeafWall& wall = table.walls[w];
        if (order.holds(wall.step, near[order.axis])) break;
        Real& cost = leaf_costs_[wall.leaf];
        cost = order.holds(wall.step, order.start)
                   ? costs_.raised(cost, here, costs_.of(order.axis, wall.step))
                   : infinity<Real>;
      }
    }
  }

  bool keep_leaves(const LeafTable<Real>& from, Real limit, const std::vector<char>& ruled_out,
                   LeafTable<Real>& to) {
    to.constant = from.constant;
    to.gains.clear();
    to.tree_starts.clear();
    new_leaf_.resize(from.gains.size());
    new_tree_.resize(from.trees());
    for (Index t = 0; t < from.trees(); ++t) {
      const auto first = static_cast<std::int32_t>(to.gains.size());
      for (Index leaf = from.tree_starts[t]; leaf < from.tree_starts[t + 1]; ++leaf) {
        const bool stays = leaf_costs_[leaf] < limit && (ruled_out.empty() || ruled_out[leaf] == 0);
        new_leaf_[leaf] = stays ? static_cast<std::int32_t>(to.gains.size()) : dropped;
        if (stays) to.gains.push_back(from.gains[leaf]);
      }
      if (std::ssize(to.gains) == first) return false;
      new_tree_[t] = static_cast<std::int32_t>(to.tree_starts.size());
      to.tree_starts.push_back(first);
    }
    to.tree_starts.push_back(static_cast<std::int32_t>(to.gains.size()));
    return true;
  }

  /// A dropped wall hands its price to the tree's wall before it, so that the leaves pay what they did.
  void keep_walls(const LeafTable<Real>& from, const GridBox& box, LeafTable<Real>& to) {
    to.walls.clear();
    to.run_starts.clear();
    latest_wall_.assign(from.trees(), dropped);
    for (Index run = 0; run < from.runs(); ++run) {
      const RunOrder order(run, box);
      const auto first = static_cast<std::int32_t>(to.walls.size());
      to.run_starts.push_back(first);
      for (Index w = from.run_starts[run]; w < from.run_starts[run + 1]; ++w) {
        const LeafWall& wall = from.walls[w];
        if (order.holds(wall.step, order.end)) break;  // It no longer cuts the box, nor do the later ones.
        std::int32_t& latest = latest_wall_[wall.tree];
        if (new_leaf_[wall.leaf] != dropped) {
          latest = static_cast<std::int32_t>(to.walls.size());
          to.walls.push_back(
              {new_leaf_[wall.leaf], new_tree_[wall.tree], wall.step, wall.closes, wall.price});
        } else if (latest >= first && wall.closes) {
          to.walls[latest].closes = true;
          to.walls[latest].price += wall.price;
        }
      }
    }
    to.run_starts.push_back(static_cast<std::int32_t>(to.walls.size()));
  }

  const StepCosts<Scalar>& costs_;
  std::vector<Real> leaf_costs_;
  std::vector<std::int32_t> new_leaf_;
  std::vector<std::int32_t> new_tree_;
  std::vector<std::int32_t> latest_wall_;
};

}  // namespace explore::detail
