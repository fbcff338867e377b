#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "explore/regions/incumbent.hpp"
#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// The nearest point of a target class of an ensemble: depth-first branch and bound over boxes of steps,
/// within balls that grow until they hold one.
///
/// Invariant: a node's forest holds just the leaves that its box can reach within the ball, so the sum of
/// each tree's best leaf bounds the target's lead there. Costs are distances, but squared in L2.
template <std::floating_point Scalar>
class TreeSearch {
 public:
  using Real = Working<Scalar>;

  TreeSearch(const TreeEnsemble<Scalar>& ensemble, const Query<Scalar>& query, Meter& meter)
      : query_(query),
        grid_(ensemble, query.box, query.is_integer),
        frame_(query.box, query.origin),
        local_(query, frame_),
        projection_(query.norm, local_.weights),
        work_(meter),
        votes_(grid_.whole()),
        costs_(grid_.dimension()),
        home_(grid_.dimension()),
        floor_margin_(ensemble.options().tie_margin),
        best_cost_(cost_of(query.horizon)) {
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Index i = grid_.feature(a);
      home_[a] = grid_.step_at(a, cheapest(i));
      for (std::int32_t step = 0; step <= grid_.whole()[a].last; ++step) {
        const Interval<Scalar> span = grid_.closure(a, {step, step});
        costs_[a].push_back(cost_at(i, std::clamp(cheapest(i), span.lower, span.upper)));
      }
    }
    for (const Index i : varying_axes(query.box)) {
      if (grid_.axis_of(i) < 0)
        uncut_cost_ =
            joined(uncut_cost_, cost_at(i, std::clamp(cheapest(i), query.box.lower[i], query.box.upper[i])));
    }
  }

  [[nodiscard]] Hit<Scalar> run() {
    Real cleared = 0;  // No answer costs less.
    try {
      bool complete = false;
      Real step = Real(1) / 16;
      bool may_climb = query_.M.rows() == 0;
      for (Real radius = query_.any ? infinity<Real> : 0; !complete;) {
        radius_cost_ = radius;
        beyond_ = infinity<Real>;
        const std::uint64_t before = nodes_;
        search_ball();
        complete = best_cost_ <= radius || beyond_ >= best_cost_ || (query_.any && best_.found());
        cleared = std::max(radius, beyond_);
        // A search that gives out must have a point to show. An easy one is not worth the climb.
        if (!complete && nodes_ > 256 && std::isinf(best_cost_) && std::exchange(may_climb, false))
          climb_to_targets();
        // The work grows as a high power of the radius, so the steps get shorter as it does.
        step = nodes_ - before < 64 ? 1 : Real(0.25);
        radius = cost_of(distance_of(cleared) * (1 + step));
      }
      best_.stopped_by = std::nullopt;
      best_.lower_bound = best_.distance;
    } catch (const GaveOut& stop) {
      best_.stopped_by = stop.reason;
      best_.lower_bound = std::min(best_.distance, static_cast<Scalar>(distance_of(cleared)));
    }
    return best_;
  }

 private:
  /// With more targets than this, work that each would repeat is shared or spared.
  static constexpr std::size_t few_targets = 4;

  [[nodiscard]] Real cost_of(Real distance) const {
    return query_.norm == Norm::l2 ? distance * distance : distance;
  }
  [[nodiscard]] Real distance_of(Real cost) const { return query_.norm == Norm::l2 ? std::sqrt(cost) : cost; }
  [[nodiscard]] Real joined(Real a, Real b) const {
    return query_.norm == Norm::linf ? std::max(a, b) : a + b;
  }
  /// The total once one axis costs `now` instead of `before`, which is no more.
  [[nodiscard]] Real raised(Real total, Real before, Real now) const {
    return query_.norm == Norm::linf ? std::max(total, now) : total + (now - before);
  }

  /// The value of a feature that costs least, whatever the box.
  [[nodiscard]] Scalar cheapest(Index i) const {
    return grid_.is_integer(i) ? std::round(query_.origin[i]) : query_.origin[i];
  }

  [[nodiscard]] Real cost_at(Index i, Real value) const {
    return cost_of(query_.weights[i] * std::abs(value - query_.origin[i]));
  }

  /// Whether points of this cost are wanted in this round. Notes the cheapest that a later round must take.
  bool wanted(Real cost) {
    if (cost >= best_cost_) return false;
    if (cost > radius_cost_) beyond_ = std::min(beyond_, cost);
    return cost <= radius_cost_;
  }

  void aim_at(Index target) {
    target_ = target;
    conditions_ = local_.conditions(target, grid_.classes());
    go_home();
    if (query_.targets.size() <= few_targets) return;
    // The strongest rival is the likeliest to rule a box out, which spares the other conditions.
    if (home_scores_.empty()) home_scores_ = scores_here();
    std::stable_sort(conditions_.begin(), conditions_.end(), [&](const auto& a, const auto& b) {
      return lead(home_scores_.data(), a) < lead(home_scores_.data(), b);
    });
  }

  void go_home() {
    box_ = grid_.whole();
    at_ = home_;
  }

  [[nodiscard]] Real cost_here() const {
    Real cost = uncut_cost_;
    for (Index a = 0; a < grid_.dimension(); ++a) cost = joined(cost, costs_[a][at_[a]]);
    return cost;
  }

  /// One round, for every target.
  void search_ball() {
    go_home();
    const bool is_shared = query_.targets.size() > few_targets;
    if (is_shared) keep_reachable(grid_.forest(), cost_here(), in_ball_);
    for (const Index target : query_.targets) {
      aim_at(target);
      descend(is_shared ? in_ball_ : grid_.forest(), 0, cost_here());
    }
  }

  /// At at_.
  std::vector<Real> scores_here() {
    const GridForest<Scalar>& forest = grid_.forest();
    work_.charge((32 + grid_.classes()) * std::ssize(forest.roots));
    std::vector<Real> scores = forest.constant;
    for (const std::int32_t root : forest.roots)
      add_scaled(scores.data(), grid_.scores(*leaf_at(&forest.nodes[root])), Real(1), grid_.classes());
    return scores;
  }

  /// Of the worst condition at at_.
  Real shortfall_here() {
    const std::vector<Real> scores = scores_here();
    Real worst = -infinity<Real>;
    for (const Condition<Real>& condition : conditions_)
      worst = std::max(worst, shortfall(lead(scores.data(), condition), condition));
    return worst;
  }

  /// Of many targets, only the strongest are worth it.
  void climb_to_targets() {
    std::vector<Index> targets = query_.targets;
    if (targets.size() > few_targets) {
      std::stable_sort(targets.begin(), targets.end(),
                       [&](Index a, Index b) { return home_scores_[a] > home_scores_[b]; });
      targets.resize(few_targets);
    }
    for (const Index target : targets) climb(target);
  }

  /// Looks for any point of the target: takes the move along one axis that gains most for its cost until the
  /// conditions hold, and then draws each axis back as far as they allow.
  void climb(Index target) {
    aim_at(target);
    for (Real gap = shortfall_here(); gap >= 0; gap = shortfall_here()) {
      Real best_rate = 0;
      std::pair<Index, std::int32_t> move;
      for (Index a = 0; a < grid_.dimension(); ++a) {
        const std::int32_t from = at_[a];
        for (const std::int32_t end : {box_[a].first, box_[a].last}) {
          for (std::int32_t stride = 1; at_[a] != end; stride += 1 + stride / 2) {
            at_[a] = std::clamp(end, from - stride, from + stride);
            const Real price = std::max(costs_[a][at_[a]] - costs_[a][from], zero_tolerance<Real>);
            const Real rate = (gap - shortfall_here()) / price;
            if (rate > best_rate) std::tie(best_rate, move) = std::pair(rate, std::pair(a, at_[a]));
          }
          at_[a] = from;
        }
      }
      if (best_rate == 0) return;
      at_[move.first] = move.second;
    }
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const std::int32_t far = std::exchange(at_[a], home_[a]);
      while (at_[a] != far && shortfall_here() >= 0) at_[a] += far > at_[a] ? 1 : -1;
    }
    if (cost_here() < best_cost_) accept();
  }

  [[nodiscard]] Real lead(const Real* scores, const Condition<Real>& condition) const {
    return scores[target_] - (condition.rival < 0 ? 0 : scores[condition.rival]);
  }

  /// By how much a condition fails at this lead; negative if it holds.
  [[nodiscard]] Real shortfall(Real lead, const Condition<Real>& condition) const {
    const Real least =
        condition.least - (condition.rival < 0 ? static_cast<Real>(target_) * floor_margin_ : 0);
    return lead == least && !condition.strict ? -1 : least - lead;
  }

  /// Copies the part of a subtree that is in reach. at_ holds the nearest step of each axis on this path.
  void copy_reachable(const GridNode* node, Real cost, std::vector<GridNode>& out) {
    while (!node->is_leaf()) {
      const Index a = node->axis;
      const std::int32_t here = at_[a];
      const bool near_is_left = here <= node->cut;
      const std::int32_t across = near_is_left ? node->cut + 1 : node->cut;
      const Real far_cost = raised(cost, costs_[a][here], costs_[a][across]);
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
    if (!wanted(cost) || (query_.any && best_.found())) return;
    if (query_.M.rows() > 0 && !wanted(cost_within_limits())) return;
    ++nodes_;
    if (forests_.size() <= depth) forests_.emplace_back();
    GridForest<Scalar>& forest = forests_[depth];
    keep_reachable(outer, cost, forest);
    const Condition<Real>* tightest = nullptr;
    Real least_room = infinity<Real>;
    bool holds_here = true;
    for (const Condition<Real>& condition : conditions_) {
      Real most = lead(forest.constant.data(), condition);
      Real here = most;
      for (const std::int32_t root : forest.roots) {
        most += best_lead(&forest.nodes[root], condition);
        here += lead(grid_.scores(*leaf_at(&forest.nodes[root])), condition);
      }
      const Real room = -shortfall(most, condition);
      if (room <= 0) return;
      if (shortfall(here, condition) < 0 && query_.M.rows() == 0) continue;
      holds_here = holds_here && shortfall(here, condition) < 0;
      if (room < least_room) std::tie(tightest, least_room) = std::pair(&condition, room);
    }
    if (query_.M.rows() == 0 ? holds_here : forest.roots.empty()) return accept();
    branch(forest, depth, cost, *tightest);
  }

  void branch(const GridForest<Scalar>& forest, std::size_t depth, Real cost,
              const Condition<Real>& condition) {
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
      descend(forest, depth + 1, raised(cost, costs_[a][here], costs_[a][at_[a]]));
    }
    box_[a] = whole;
    at_[a] = here;
  }

  [[nodiscard]] const GridNode* leaf_at(const GridNode* node) const {
    while (!node->is_leaf()) node += at_[node->axis] <= node->cut ? 1 : node->right;
    return node;
  }

  [[nodiscard]] Real best_lead(const GridNode* node, const Condition<Real>& condition) const {
    Real most = -infinity<Real>;
    for (; !node->is_leaf(); node += node->right) most = std::max(most, best_lead(node + 1, condition));
    return std::max(most, lead(grid_.scores(*node), condition));
  }

  /// Each split on the way to a tree's best leaf gets the votes that its other side would lose.
  void vote(const GridNode* node, const Condition<Real>& condition) {
    while (!node->is_leaf()) {
      const Real left = best_lead(node + 1, condition);
      const Real right = best_lead(node + node->right, condition);
      if (left != right) votes_.add(*node, static_cast<double>(std::abs(left - right)));
      node += left > right ? 1 : node->right;
    }
  }

  /// The cost of the box's nearest point that keeps the query's further limits.
  Real cost_within_limits() {
    Halfspaces<Real> part = local_.domain;
    const Box<Scalar> closure = grid_.closure(box_);
    for (Index k = 0; k < frame_.dimension(); ++k) {
      part.lower[k] = frame_.local(k, closure.lower[frame_.axis(k)]);
      part.upper[k] = frame_.local(k, closure.upper[frame_.axis(k)]);
    }
    return cost_of(projection_.solve(part));
  }

  /// Narrows `cell` to the steps of a point within the further limits. An integer that is fractional there
  /// keeps its steps, and the point is only a bound. False if it lacks the class, as a step may that costs
  /// the ball's radius but for rounding, and whose leaves were left out.
  bool narrow_to(const Vector<Scalar>& point, GridBox& cell) {
    std::vector<std::int32_t> steps(grid_.dimension());
    bool is_a_bound = false;
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Index i = grid_.feature(a);
      steps[a] = std::clamp(grid_.step_at(a, point[i]), cell[a].first, cell[a].last);
      if (grid_.is_integer(i) && point[i] != std::round(point[i])) {
        is_a_bound = true;
      } else {
        cell[a] = {steps[a], steps[a]};
      }
    }
    std::swap(at_, steps);
    const bool holds = is_a_bound || shortfall_here() < 0;
    std::swap(at_, steps);
    return holds;
  }

  /// The box's nearest point has the target class.
  void accept() {
    Vector<Scalar> point = query_.origin;
    for (const Index i : varying_axes(query_.box)) point[i] = cheapest(i);
    GridBox cell = box_;
    if (query_.M.rows() > 0) {
      point = frame_.raw(projection_.point().data());
      if (!narrow_to(point, cell)) return;
    } else {
      for (Index a = 0; a < grid_.dimension(); ++a) cell[a] = {at_[a], at_[a]};
    }

    const Box<Scalar> closure = grid_.closure(cell);
    const Box<Scalar> members = grid_.members(cell);
    best_.to_class = target_;
    best_.point = best_.inside = closure.lower;
    best_.normal.setZero(point.size());
    best_cost_ = 0;
    for (const Index i : varying_axes(query_.box)) {
      best_.point[i] = best_.inside[i] = std::clamp(point[i], closure.lower[i], closure.upper[i]);
      const bool outside = best_.point[i] < members.lower[i] || best_.point[i] > members.upper[i];
      if (!grid_.is_integer(i) && (outside || best_.point[i] != query_.origin[i]))
        best_.inside[i] = std::midpoint(members.lower[i], members.upper[i]);
      best_cost_ = joined(best_cost_, cost_at(i, best_.point[i]));
    }
    best_.distance = static_cast<Scalar>(distance_of(best_cost_));
    for (const Index i : varying_axes(query_.box)) {  // The norm's gradient.
      const Scalar part = query_.weights[i] * (best_.point[i] - query_.origin[i]);
      const bool counts =
          query_.norm == Norm::linf ? std::abs(part) >= best_.distance * Scalar(0.999) : part != 0;
      if (counts)
        best_.normal[i] =
            query_.weights[i] * (query_.norm == Norm::l2 ? part : std::copysign(Scalar(1), part));
    }
  }

  const Query<Scalar>& query_;
  Grid<Scalar> grid_;
  Frame<Scalar> frame_;
  LocalQuery<Real> local_;
  Projection<Real> projection_;
  BatchedMeter work_;
  CutVotes votes_;
  std::vector<std::vector<Real>> costs_;  ///< Of reaching each step of each axis.
  std::vector<std::int32_t> home_;        ///< The instance's steps.
  std::vector<Real> home_scores_;         ///< Only where there are many targets.
  GridForest<Scalar> in_ball_;            ///< What they share in one round.
  Real floor_margin_;
  Real uncut_cost_ = 0;  ///< Of entering the box along features that no threshold cuts.
  Real best_cost_;
  Real radius_cost_ = 0;
  Real beyond_ = 0;  ///< The least cost that this round has put off.
  std::uint64_t nodes_ = 0;
  Hit<Scalar> best_;
  Index target_ = 0;
  std::vector<Condition<Real>> conditions_;
  GridBox box_;
  std::vector<std::int32_t> at_;
  std::deque<GridForest<Scalar>> forests_;  ///< One for each depth.
};

}  // namespace explore::detail
