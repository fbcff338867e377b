#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "explore/regions/trees/grid_incumbent.hpp"

namespace explore::detail {

/// Searches a ball for a goal by depth-first branch and bound over boxes of steps. Its bound is weak, since
/// each tree may spend the whole radius in its own way, but costs next to nothing.
///
/// Invariant: a node's forest holds just the leaves that its box can reach within the ball, so the sum of
/// each tree's best leaf bounds the target's lead there.
template <std::floating_point Scalar>
class BallSearch {
 public:
  using Real = Working<Scalar>;

  /// All must outlive this.
  BallSearch(const Grid<Scalar>& grid, const StepCosts<Scalar>& costs, GridIncumbent<Scalar>& best,
             BatchedMeter& work)
      : grid_(grid), costs_(costs), best_(best), work_(work), votes_(grid.whole()) {}

  /// Searches the points that cost up to `radius`, for each goal. False if the work's operations reach
  /// `until` first.
  [[nodiscard]] bool clear(const std::vector<GridGoal<Real>>& goals, Real radius, double until) {
    radius_ = radius;
    until_ = until;
    beyond_ = infinity<Real>;
    nodes_ = 0;
    box_ = grid_.whole();
    at_ = costs_.home();
    const bool is_shared = goals.size() > few_targets;
    if (is_shared) keep_reachable(grid_.forest(), costs_.of(at_), in_ball_);
    for (const GridGoal<Real>& goal : goals) {
      goal_ = &goal;
      descend(is_shared ? in_ball_ : grid_.forest(), 0, costs_.of(at_));
    }
    return !is_out_of_steps();
  }

  /// Of the last ball: the least cost that it put off, and the boxes that it took.
  [[nodiscard]] Real beyond() const { return beyond_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  [[nodiscard]] bool is_out_of_steps() const { return static_cast<double>(work_.operations()) >= until_; }

  /// Whether points of this cost are wanted in this ball. Notes the cheapest that a later one must take.
  bool wanted(Real cost) {
    if (cost >= best_.limit()) return false;
    if (cost > radius_) beyond_ = std::min(beyond_, cost);
    return cost <= radius_;
  }

  /// Copies the part of a subtree that is in reach. at_ holds the nearest step of each axis on this path.
  void copy_reachable(const GridNode* node, Real cost, std::vector<GridNode>& out) {
    while (!node->is_leaf()) {
      const Index a = node->axis;
      const std::int32_t here = at_[a];
      const bool near_is_left = here <= node->cut;
      const std::int32_t across = near_is_left ? node->cut + 1 : node->cut;
      const Real far_cost = costs_.raised(cost, costs_.of(a, here), costs_.of(a, across));
      if (across >= box_[a].first && across <= box_[a].last && wanted(far_cost)) {
        const std::size_t split = out.size();
        out.push_back(*node);
        at_[a] = near_is_left ? here : across;
        copy_reachable(node + 1, near_is_left ? cost : far_cost, out);
        out[split].right = static_cast<std::int32_t>(out.size() - split);
        at_[a] = near_is_left ? across : here;
        copy_reachable(node + node->right, near_is_left ? far_cost : cost, out);
        at_[a] = here;
        return;
      }
      node += near_is_left ? 1 : node->right;
    }
    out.push_back(*node);
  }

  void keep_reachable(const GridForest<Scalar>& outer, Real cost, GridForest<Scalar>& forest) {
    work_.charge(32 * std::ssize(outer.nodes));
    forest.nodes.clear();
    forest.roots.clear();
    forest.constant = outer.constant;
    for (const std::int32_t root : outer.roots) {
      const std::size_t start = forest.nodes.size();
      copy_reachable(&outer.nodes[root], cost, forest.nodes);
      grid_.close_tree(forest, start);
    }
  }

  void descend(const GridForest<Scalar>& outer, std::size_t depth, Real cost) {
    if (!wanted(cost) || is_out_of_steps()) return;
    if (best_.has_further_limits() && !wanted(best_.cost_within_limits(box_))) return;
    ++nodes_;
    if (forests_.size() <= depth) forests_.emplace_back();
    GridForest<Scalar>& forest = forests_[depth];
    keep_reachable(outer, cost, forest);
    const LeadCondition<Real>* tightest = nullptr;
    Real least_room = infinity<Real>;
    bool holds_here = true;
    for (const LeadCondition<Real>& condition : goal_->conditions) {
      Real most = condition.lead(forest.constant.data());
      Real here = most;
      for (const std::int32_t root : forest.roots) {
        most += best_lead(&forest.nodes[root], condition);
        here += condition.lead(grid_.scores(*leaf_at(&forest.nodes[root], at_)));
      }
      const Real room = -condition.shortfall(most);
      if (room <= 0) return;
      if (condition.holds(here) && !best_.has_further_limits()) continue;
      holds_here = holds_here && condition.holds(here);
      if (room < least_room) std::tie(tightest, least_room) = std::pair(&condition, room);
    }
    if (best_.has_further_limits() && forest.roots.empty()) return best_.accept_within_limits(*goal_, box_);
    if (!best_.has_further_limits() && holds_here) return best_.accept(*goal_, at_);
    branch(forest, depth, cost, *tightest);
  }

  void branch(const GridForest<Scalar>& forest, std::size_t depth, Real cost,
              const LeadCondition<Real>& condition) {
    for (const std::int32_t root : forest.roots) vote(&forest.nodes[root], condition);
    GridNode split = votes_.take_best();
    if (split.is_leaf()) split = forest.nodes[0];
    const Index a = split.axis;
    const Steps whole = box_[a];
    const std::int32_t here = at_[a];
    const bool near_is_left = here <= split.cut;
    for (const bool left : {!near_is_left, near_is_left}) {
      box_[a] = left ? Steps{whole.first, split.cut} : Steps{split.cut + 1, whole.last};
      at_[a] = std::clamp(here, box_[a].first, box_[a].last);
      descend(forest, depth + 1, costs_.raised(cost, costs_.of(a, here), costs_.of(a, at_[a])));
    }
    box_[a] = whole;
    at_[a] = here;
  }

  [[nodiscard]] Real best_lead(const GridNode* node, const LeadCondition<Real>& condition) const {
    Real most = -infinity<Real>;
    for (; !node->is_leaf(); node += node->right) most = std::max(most, best_lead(node + 1, condition));
    return std::max(most, condition.lead(grid_.scores(*node)));
  }

  /// Each split on the way to a tree's best leaf gets the votes that its other side would lose.
  void vote(const GridNode* node, const LeadCondition<Real>& condition) {
    while (!node->is_leaf()) {
      const Real left = best_lead(node + 1, condition);
      const Real right = best_lead(node + node->right, condition);
      if (left != right) votes_.add(*node, static_cast<double>(std::abs(left - right)));
      node += left > right ? 1 : node->right;
    }
  }

  const Grid<Scalar>& grid_;
  const StepCosts<Scalar>& costs_;
  GridIncumbent<Scalar>& best_;
  BatchedMeter& work_;
  CutVotes votes_;
  const GridGoal<Real>* goal_ = nullptr;
  GridForest<Scalar> in_ball_;  ///< What many goals share.
  Real radius_ = 0;
  Real beyond_ = 0;
  double until_ = 0;
  std::uint64_t nodes_ = 0;
  GridBox box_;
  GridPoint at_;
  std::deque<GridForest<Scalar>> forests_;  ///< One for each depth.
};

}  // namespace explore::detail
