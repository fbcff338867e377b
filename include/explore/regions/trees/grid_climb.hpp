#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/regions/trees/grid_goal.hpp"

namespace explore::detail {

/// Looks for near points that meet a goal, by moves along one axis at a time. It proves only that the points
/// it gives do meet it.
template <std::floating_point Scalar>
class GridClimb {
 public:
  using Real = Working<Scalar>;

  /// All must outlive this.
  GridClimb(const Grid<Scalar>& grid, const StepCosts<Scalar>& costs, const GridGoal<Real>& goal,
            BatchedMeter& work)
      : grid_(grid), costs_(costs), goal_(goal), work_(work), changes_(grid.dimension()) {}

  /// Moves `point` within `box` until it meets the goal, and then draws it back as far as that allows. False
  /// if it is stuck before, or does not end under `limit`.
  [[nodiscard]] bool settle(GridPoint& point, const GridBox& box, Real limit) {
    if (!gain_enough(point, box, overshoot * limit, -1)) return false;
    draw_back(point);
    return costs_.of(point) < limit;
  }

  /// Improves a point that meets the goal: it gives up part of one axis's move, and makes up for that
  /// elsewhere. It begins no trial once the work's operations have reached `until`.
  void exchange(GridPoint& point, const GridBox& box, double until) {
    const Index d = grid_.dimension();
    for (Index a = 0, untried = d; untried > 0; a = (a + 1) % d, --untried) {
      if (static_cast<double>(work_.operations()) >= until) return;
      const std::int32_t home = costs_.home()[a];
      if (point[a] == home) continue;
      for (const std::int32_t step : {home, (home + point[a]) / 2, point[a] + (home > point[a] ? 1 : -1)}) {
        if (step == point[a]) continue;
        GridPoint trial = point;
        trial[a] = step;
        if (!gain_enough(trial, box, overshoot * costs_.of(point), a)) continue;
        draw_back(trial);
        if (costs_.of(trial) >= costs_.of(point)) continue;
        point = std::move(trial);
        untried = d + 1;
        break;
      }
    }
  }

 private:
  /// Drawing back seldom saves more than this.
  static constexpr Real overshoot = Real(1.3);

  [[nodiscard]] std::vector<Real> scores_at(const GridPoint& point) {
    work_.charge((32 + grid_.classes()) * std::ssize(grid_.forest().roots));
    return grid_.scores_at(point);
  }

  /// Takes the move that gains most for its cost until the goal is met. Axis `held` stays.
  bool gain_enough(GridPoint& point, const GridBox& box, Real most, Index held) {
    for (Index moves = 0; moves < 4 * grid_.dimension() + 16; ++moves) {
      const std::vector<Real> scores = scores_at(point);
      if (goal_.is_met(scores)) return true;
      const LeadCondition<Real>& condition = goal_.tightest(scores);
      find_changes(point, condition);
      const Real gap = condition.least - condition.lead(scores.data());
      const Real cost = costs_.of(point);
      Real best_rate = 0;
      std::pair<Index, std::int32_t> move;
      for (Index a = 0; a < grid_.dimension(); ++a) {
        const Real here = costs_.of(a, point[a]);
        for (std::int32_t s = box[a].first; s <= box[a].last && a != held; ++s) {
          if (changes_[a][s] <= 0 || costs_.raised(cost, here, costs_.of(a, s)) > most) continue;
          // A gain beyond the gap is of little use.
          const Real gain = std::min(changes_[a][s], gap + changes_[a][s] / 16);
          const Real rate = gain / std::max(costs_.of(a, s) - here, zero_tolerance<Real> * (1 + cost));
          if (rate > best_rate) std::tie(best_rate, move) = std::pair(rate, std::pair(a, s));
        }
      }
      if (best_rate == 0) return false;
      point[move.first] = move.second;
    }
    return false;
  }

  /// Takes the move that saves most for what it loses, while the goal stays met.
  void draw_back(GridPoint& point) {
    std::vector<bool> is_stuck(grid_.dimension());
    for (std::vector<Real> scores = scores_at(point);;) {
      const LeadCondition<Real>& condition = goal_.tightest(scores);
      find_changes(point, condition);
      const Real lead = condition.lead(scores.data());
      const Real spare = lead - condition.least;
      Real best_rate = 0;
      std::pair<Index, std::int32_t> move;
      for (Index a = 0; a < grid_.dimension(); ++a) {
        const Real here = costs_.of(a, point[a]);
        for (std::int32_t s = 0; s <= grid_.whole()[a].last && !is_stuck[a]; ++s) {
          if (costs_.of(a, s) >= here || !condition.holds(lead + changes_[a][s])) continue;
          const Real loss = std::max<Real>(0, -changes_[a][s]);
          const Real rate = (here - costs_.of(a, s)) * (loss > 0 ? spare / (loss + spare / 4) : 4);
          if (rate > best_rate) std::tie(best_rate, move) = std::pair(rate, std::pair(a, s));
        }
      }
      if (best_rate == 0) return;
      const std::int32_t before = std::exchange(point[move.first], move.second);
      std::vector<Real> moved = scores_at(point);
      if (goal_.is_met(moved)) {
        scores = std::move(moved);
      } else {  // Another rival has won.
        point[move.first] = before;
        is_stuck[move.first] = true;
      }
    }
  }

  /// Sets changes_[a][s] to what the lead gains if axis a alone moves to step s. Only a split on the point's
  /// own path can lead to another leaf, so all axes together take O(trees * depth^2 + steps).
  void find_changes(const GridPoint& point, const LeadCondition<Real>& condition) {
    const GridForest<Scalar>& forest = grid_.forest();
    Index steps = 0;
    for (Index a = 0; a < grid_.dimension(); ++a) {
      changes_[a].assign(grid_.whole()[a].last + 2, 0);
      steps += std::ssize(changes_[a]);
    }
    work_.charge(256 * std::ssize(forest.roots) + 8 * steps);
    open_ = grid_.whole();
    for (const std::int32_t root : forest.roots) {
      const Real own = condition.lead(grid_.scores(*leaf_at(&forest.nodes[root], point)));
      for (const GridNode* node = &forest.nodes[root]; !node->is_leaf();) {
        Steps& kept = open_[node->axis];
        if (point[node->axis] <= node->cut) {
          add_leaves(node + node->right, point, node->axis, {node->cut + 1, kept.last}, condition, own);
          kept.last = node->cut;
          node += 1;
        } else {
          add_leaves(node + 1, point, node->axis, {kept.first, node->cut}, condition, own);
          kept.first = node->cut + 1;
          node += node->right;
        }
      }
      for (const GridNode* node = &forest.nodes[root]; !node->is_leaf(); node = child_at(node, point))
        open_[node->axis] = grid_.whole()[node->axis];
    }
    for (std::vector<Real>& changes : changes_)
      std::partial_sum(changes.begin(), changes.end(), changes.begin());
  }

  /// Notes, as differences from step to step, the leaves that the point meets as it runs over some steps.
  void add_leaves(const GridNode* node, const GridPoint& point, Index axis, Steps steps,
                  const LeadCondition<Real>& condition, Real own) {
    while (!node->is_leaf()) {
      if (node->axis != axis) {
        node = child_at(node, point);
        continue;
      }
      add_leaves(node + 1, point, axis, {steps.first, node->cut}, condition, own);
      steps.first = node->cut + 1;
      node += node->right;
    }
    const Real change = condition.lead(grid_.scores(*node)) - own;
    changes_[axis][steps.first] += change;
    changes_[axis][steps.last + 1] -= change;
  }

  const Grid<Scalar>& grid_;
  const StepCosts<Scalar>& costs_;
  const GridGoal<Real>& goal_;
  BatchedMeter& work_;
  std::vector<std::vector<Real>> changes_;
  GridBox open_;  ///< The steps that lead to the current node.
};

}  // namespace explore::detail
