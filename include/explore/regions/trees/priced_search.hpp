#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "explore/regions/trees/grid_climb.hpp"
#include "explore/regions/trees/grid_incumbent.hpp"
#include "explore/regions/trees/leaf_prices.hpp"

namespace explore::detail {

/// When a search should stop early, in the operations that its meter has counted.
struct Allowance {
  double sure = infinity<double>;     ///< It goes on until here, whatever it foresees.
  double hopeful = infinity<double>;  ///< After that, only if it foresees an end before here.
};

/// Searches a ball for a goal by depth-first branch and bound, with the bound of LeafPrices. A box costs
/// hundreds of times what it does in BallSearch, but hard questions need millions of times fewer. Each box
/// inherits its parent's prices, and loses the leaves and steps that those rule out.
template <std::floating_point Scalar>
class PricedSearch {
 public:
  using Real = Working<Scalar>;

  enum class Outcome { cleared, dropped, too_large };

  /// All must outlive this. The query has no further limits.
  PricedSearch(const Grid<Scalar>& grid, const StepCosts<Scalar>& costs, const GridGoal<Real>& goal,
               GridIncumbent<Scalar>& best, BatchedMeter& work)
      : grid_(grid),
        costs_(costs),
        goal_(goal),
        best_(best),
        work_(work),
        sieve_(costs),
        prices_(grid, costs),
        climb_(grid, costs, goal, work) {}

  /// Searches the points that cost less than `radius`.
  [[nodiscard]] Outcome clear(Real radius, Allowance allowance) {
    radius_ = radius;
    allowance_ = allowance;
    began_at_ = spent();
    start(grid_.whole(), 0, 1);
    return spent() < allowance.hopeful ? outcome_ : Outcome::dropped;  // That may have steered it.
  }

  /// However clear() ended: no point that is still wanted costs less.
  [[nodiscard]] Real least_cost() const { return least_cost_; }

  /// Looks for a point by single moves from `point`.
  void climb_from(GridPoint point) {
    const double before = spent();
    GridBox ball = grid_.whole();
    if (costs_.confine(ball, best_.limit()) && climb_.settle(point, ball, best_.limit())) offer(point);
    climbing_ += spent() - before;
  }

  /// Looks for a point by single moves from the one that the whole grid's prices favour.
  void climb_from_prices() {
    if (!list_leaves(grid_.whole(), goal_.tightest(grid_.scores_at(costs_.home())), node_at(0))) return;
    if (nodes_[0].table.trees() > 0 && tighten(nodes_[0], grid_.whole(), first_temperature) >= 0)
      climb_from(prices_.likely_point());
  }

 private:
  /// Temperatures are shares of what one tree can gain. A cooler one gives a tighter bound, in more sweeps.
  static constexpr double first_temperature = 0.3;
  static constexpr double last_temperature = 0.06;
  static constexpr double cooling = 0.8;
  static constexpr int sweeps_in_a_round = 4;
  /// A box is split once a round closes less than this share of what keeps it open.
  static constexpr double useful_progress = 0.2;
  /// Of the work, for finding points.
  static constexpr double share_for_climbing = 0.15;
  /// Leaves and walls, in the tables of all depths: about 200 MB.
  static constexpr Index most_entries = Index{1} << 23;

  struct Pricing {
    LeadCondition<Real> condition;
    double rate = 0;
    double tree_gain = 0;  ///< The mean over the trees of the most that each could gain, at the start.
    Real granule = 0;
  };
  struct Node {
    LeafTable<Real> table;
    Pricing pricing;
  };

  [[nodiscard]] Real limit() const { return std::min(radius_, best_.limit()); }
  [[nodiscard]] double spent() const { return static_cast<double>(work_.operations()); }

  Node& node_at(std::size_t depth) {
    while (nodes_.size() <= depth) nodes_.emplace_back();
    return nodes_[depth];
  }

  /// The work so far, over the share of the search tree that it has finished, foretells the whole.
  [[nodiscard]] bool may_go_on(std::size_t depth) {
    Index entries = 0;
    for (std::size_t k = 0; k < depth; ++k) entries += nodes_[k].table.size();
    if (entries > most_entries) outcome_ = Outcome::too_large;
    if (spent() > allowance_.sure && began_at_ + (spent() - began_at_) / finished_ > allowance_.hopeful)
      outcome_ = Outcome::dropped;
    return outcome_ == Outcome::cleared;
  }

  /// False if there are too many.
  [[nodiscard]] bool list_leaves(const GridBox& box, const LeadCondition<Real>& condition, Node& node) {
    if (!LeafLister<Scalar>(grid_, costs_, condition, box, limit()).run(most_entries / 4, work_, node.table))
      return false;
    const auto all_gains = static_cast<double>(node.table.best_lead() - node.table.constant);
    node.pricing = {.condition = condition,
                    .tree_gain = all_gains / static_cast<double>(std::max<Index>(1, node.table.trees())),
                    .granule = node.table.granule()};
    return true;
  }

  /// Prices one condition afresh: `chosen`, or else that which the box's nearest point misses most.
  void start(GridBox box, std::size_t depth, double share, const LeadCondition<Real>* chosen = nullptr) {
    if (!costs_.confine(box, limit())) return;
    const LeadCondition<Real>& condition =
        chosen != nullptr ? *chosen : goal_.tightest(grid_.scores_at(costs_.nearest_in(box)));
    if (list_leaves(box, condition, node_at(depth))) {
      search(std::move(box), depth, share, first_temperature, chosen == nullptr);
    } else {
      outcome_ = Outcome::too_large;
    }
  }

  /// `share` is the box's part of the whole search, as far as can be guessed.
  void search(GridBox box, std::size_t depth, double share, double temperature, bool may_switch) {
    Node& node = nodes_[depth];
    const LeadCondition<Real>& condition = node.pricing.condition;
    if (!condition.holds(node.table.best_lead())) return;
    const GridPoint near = costs_.nearest_in(box);
    const std::vector<Real> scores = grid_.scores_at(near);
    if (goal_.is_met(scores)) return offer(near);
    if (condition.holds(condition.lead(scores.data()))) return start(std::move(box), depth, share);

    const double slack = tighten(node, box, temperature);
    if (slack < 0) return;
    if (depth == 0) least_cost_ = std::max(least_cost_, prices_.least_cost(slack));
    GridNode split = prices_.most_doubtful_cut();
    const GridPoint likely = prices_.likely_point();
    const std::vector<Real> there = grid_.scores_at(likely);
    const LeadCondition<Real>& missed = goal_.tightest(there);
    // The priced condition is not the one that keeps the target away.
    if (may_switch && missed.rival != condition.rival && !missed.holds(missed.lead(there.data())) &&
        !missed.holds(missed.lead(scores.data()))) {
      return start(std::move(box), depth, share, &missed);
    }
    prices_.rule_out(slack, ruled_out_, box);
    if (depth == 0 || climbing_ < share_for_climbing * (spent() - began_at_)) climb_from(likely);
    if (!costs_.confine(box, limit()) || !sieve_.narrow(node.table, box, limit(), ruled_out_, spare_)) return;
    std::swap(node.table, spare_);
    if (split.is_leaf()) split = any_cut_of(box);
    if (!split.is_leaf()) return branch(box, depth, share, split, likely[split.axis] <= split.cut);
    if (goal_.is_met(grid_.scores_at(costs_.nearest_in(box)))) offer(costs_.nearest_in(box));
  }

  /// The likely side comes first, and holds most of the work.
  void branch(const GridBox& box, std::size_t depth, double share, GridNode split, bool left_is_likely) {
    const Steps whole = box[split.axis];
    for (const bool left : {left_is_likely, !left_is_likely}) {
      if (!may_go_on(depth + 1)) return;
      const double part_share = share * (left == left_is_likely ? 0.6 : 0.4);
      const double finished_after = finished_ + part_share;
      GridBox part = box;
      Steps& steps = part[split.axis];
      steps = left ? Steps{whole.first, std::min(split.cut, whole.last)}
                   : Steps{std::max(split.cut + 1, whole.first), whole.last};
      Node& child = node_at(depth + 1);
      child.pricing = nodes_[depth].pricing;
      work_.charge(8 * nodes_[depth].table.size());
      if (steps.first <= steps.last && costs_.confine(part, limit()) &&
          sieve_.narrow(nodes_[depth].table, part, limit(), {}, child.table)) {
        search(std::move(part), depth + 1, part_share, last_temperature, true);
      }
      finished_ = finished_after;
    }
  }

  /// Improves the prices while that pays. Returns by how much the bound exceeds what is needed.
  [[nodiscard]] double tighten(Node& node, const GridBox& box, double temperature) {
    const double needed = least_gain(node);
    prices_.focus(node.table, box, limit(), node.pricing.rate);
    double slack = prices_.bound() - needed;
    for (bool pays = true; pays && !(slack < 0);) {
      work_.charge(16 * (sweeps_in_a_round + 2) * prices_.size());
      prices_.improve(temperature * node.pricing.tree_gain, sweeps_in_a_round);
      const double before = std::exchange(slack, prices_.bound() - needed);
      pays = (temperature > last_temperature || before - slack > useful_progress * slack) &&
             spent() < allowance_.hopeful;
      temperature = std::max(last_temperature, temperature * cooling);
    }
    return slack;
  }

  /// The least sum of gains that meets the condition. Where all are whole votes, so is that.
  [[nodiscard]] static double least_gain(const Node& node) {
    const LeadCondition<Real>& condition = node.pricing.condition;
    const Real granule = node.pricing.granule;
    const Real gap = condition.least - node.table.constant;
    if (!(granule > std::abs(gap) * Real(1e-6))) return static_cast<double>(gap);
    const Real rounded = std::floor(gap / granule) * granule;
    return static_cast<double>(condition.holds(node.table.constant + rounded) ? rounded : rounded + granule);
  }

  /// `point` meets the goal.
  void offer(GridPoint point) {
    if (costs_.of(point) >= best_.limit()) return;
    best_.accept(goal_, point);
    GridBox ball = grid_.whole();
    if (!costs_.confine(ball, best_.limit())) return;
    climb_.exchange(point, ball, 2 * spent());
    if (costs_.of(point) < best_.limit()) best_.accept(goal_, point);
  }

  /// A leaf if every tree is constant on the box.
  [[nodiscard]] GridNode any_cut_of(const GridBox& box) {
    work_.charge(16 * std::ssize(grid_.forest().nodes));
    GridForest<Scalar> forest;
    grid_.restrict(grid_.forest(), box, forest);
    return forest.nodes.empty() ? GridNode{} : forest.nodes[0];
  }

  const Grid<Scalar>& grid_;
  const StepCosts<Scalar>& costs_;
  const GridGoal<Real>& goal_;
  GridIncumbent<Scalar>& best_;
  BatchedMeter& work_;
  LeafSieve<Scalar> sieve_;
  LeafPrices<Scalar> prices_;
  GridClimb<Scalar> climb_;
  Real radius_ = infinity<Real>;
  Real least_cost_ = 0;
  Allowance allowance_;
  Outcome outcome_ = Outcome::cleared;  ///< Unless something stops it.
  double began_at_ = 0;
  double climbing_ = 0;
  double finished_ = 0;     ///< The shares of the boxes that are done.
  std::deque<Node> nodes_;  ///< One for each depth.
  LeafTable<Real> spare_;
  std::vector<char> ruled_out_;
};

}  // namespace explore::detail
