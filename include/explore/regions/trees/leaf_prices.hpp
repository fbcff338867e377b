#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/regions/trees/leaf_table.hpp"

namespace explore::detail {

/// A bound on the lead within a ball that makes all trees agree on one point and pay from one budget.
///
/// A wall w has a price p_w >= 0. A leaf pays it if it belongs to w's tree and has w, or a wall before w, in
/// that run; a step earns it if w holds it. So a point's leaves pay no more than its steps earn. With a rate
/// m >= 0, and costs as shares of the ball's, every point of the ball then has
///
///     lead <= constant + sum over trees of max over leaves (gain - payments)
///                      + sum over axes of max over steps (earnings - m * cost) + m.
///
/// That holds for any prices, so only bound() needs care. The best prices give the linear relaxation of the
/// usual integer program. To find good ones, each maximum is softened to a distribution, proportional to
/// exp(term / temperature), and each price in turn is set so that its leaves are as likely as its steps.
template <std::floating_point Scalar>
class LeafPrices {
 public:
  using Real = Working<Scalar>;

  LeafPrices(const Grid<Scalar>& grid, const StepCosts<Scalar>& costs) : costs_(costs) {
    std::size_t steps = 0;
    for (const Steps& whole : grid.whole()) {
      axis_starts_.push_back(static_cast<Index>(steps));
      steps += whole.last + 1;
    }
    step_shares_.resize(steps);
    step_terms_.resize(steps);
    step_odds_.resize(steps);
  }

  /// The rest works on this table's prices, and on `rate`. All three must outlive it.
  void focus(LeafTable<Real>& table, const GridBox& box, Real limit, double& rate) {
    table_ = &table;
    box_ = &box;
    rate_ = &rate;
    const GridPoint near = costs_.nearest_in(box);
    least_cost_ = costs_.of(near);
    shares_a_budget_ = costs_.add_up() && std::isfinite(limit);
    limit_ = limit;
    if (!shares_a_budget_) rate = 0;
    steps_ = 0;
    for (Index a = 0; a < std::ssize(box); ++a) {
      steps_ += box[a].last - box[a].first + 1;
      for (std::int32_t s = box[a].first; s <= box[a].last; ++s) {
        const Real extra = costs_.of(a, s) - costs_.of(a, near[a]);
        step_shares_[axis_starts_[a] + s] = shares_a_budget_ ? static_cast<double>(extra / limit) : 0;
      }
    }
    room_share_ = shares_a_budget_ ? static_cast<double>(1 - least_cost_ / limit) : 0;
  }

  /// The cost of bound(), or of one sweep.
  [[nodiscard]] Index size() const { return table_->size() + steps_; }

  /// On the sum of the gains, with room for its own rounding.
  [[nodiscard]] double bound() {
    const LeafTable<Real>& table = *table_;
    leaf_terms_.assign(table.gains.begin(), table.gains.end());
    double magnitude = *rate_;
    for (Index run = 0; run < table.runs(); ++run) magnitude += collect_prices(run);
    double total = *rate_ * room_share_;
    tree_bests_.resize(table.trees());
    for (Index t = 0; t < table.trees(); ++t) {
      tree_bests_[t] = *std::max_element(&leaf_terms_[table.tree_starts[t]],
                                         leaf_terms_.data() + table.tree_starts[t + 1]);
      total += tree_bests_[t];
      magnitude += std::abs(tree_bests_[t]);
    }
    axis_bests_.resize(box_->size());
    for (Index a = 0; a < std::ssize(*box_); ++a) {
      const double* terms = &step_terms_[axis_starts_[a]];
      axis_bests_[a] = *std::max_element(terms + (*box_)[a].first, terms + (*box_)[a].last + 1);
      total += axis_bests_[a];
    }
    return total + rounding * magnitude;
  }

  /// After bound(), whose excess over what is needed is `slack`: no point in reach has enough and costs less.
  [[nodiscard]] Real least_cost(double slack) const {
    if (!(*rate_ > 0)) return least_cost_;
    return std::max(least_cost_, limit_ * static_cast<Real>(1 - slack / *rate_));
  }

  /// After bound(): a leaf or step whose term is below the best by more than `slack` would leave too little.
  void rule_out(double slack, std::vector<char>& leaves, GridBox& box) const {
    leaves.resize(leaf_terms_.size());
    for (Index t = 0; t < table_->trees(); ++t) {
      for (Index leaf = table_->tree_starts[t]; leaf < table_->tree_starts[t + 1]; ++leaf)
        leaves[leaf] = leaf_terms_[leaf] < tree_bests_[t] - slack ? 1 : 0;
    }
    for (Index a = 0; a < std::ssize(box); ++a) {
      const double* terms = &step_terms_[axis_starts_[a]];
      while (terms[box[a].first] < axis_bests_[a] - slack) ++box[a].first;
      while (terms[box[a].last] < axis_bests_[a] - slack) --box[a].last;
    }
  }

  /// After bound(): sets every price `sweeps` times.
  void improve(double temperature, int sweeps) {
    LeafTable<Real>& table = *table_;
    soften(temperature);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      total_trees();
      for (Index run = 0; run < table.runs(); ++run) balance(run);
      if (shares_a_budget_) balance_budget(temperature);
    }
    for (std::size_t w = 0; w < table.walls.size(); ++w) {
      if (!table.walls[w].closes) continue;
      const double discount = discounts_[w];
      table.walls[w].price = discount > 0 && discount < 1 ? -temperature * std::log(discount) : 0;
    }
  }

  /// After improve(): each axis at the median of its distribution.
  [[nodiscard]] GridPoint likely_point() const {
    GridPoint point(box_->size());
    for (Index a = 0; a < std::ssize(point); ++a) {
      const double* odds = &step_odds_[axis_starts_[a]];
      double rest = total_of(a) / 2;
      for (point[a] = (*box_)[a].first; point[a] < (*box_)[a].last; ++point[a]) {
        rest -= odds[point[a]];
        if (rest < 0) break;
      }
    }
    return point;
  }

  /// After improve(): the cut to branch on, or a leaf if no wall is left. The relaxation gains by having the
  /// point on both sides of priced walls. This takes the cut that settles most of that.
  [[nodiscard]] GridNode most_doubtful_cut() {
    const LeafTable<Real>& table = *table_;
    GridNode best;
    double most = -1;
    for (Index a = 0; a < std::ssize(*box_); ++a) {
      if (table.run_starts[2 * a] == table.run_starts[2 * a + 2]) continue;
      const auto [first, last] = (*box_)[a];
      stakes_.assign(last + 1, 0);  // By cut.
      for (Index w = table.run_starts[2 * a]; w < table.run_starts[2 * a + 2]; ++w) {
        const LeafWall& wall = table.walls[w];
        stakes_[w < table.run_starts[2 * a + 1] ? wall.step : wall.step - 1] += wall.price + least_odds;
      }
      below_.resize(last + 1);
      const double total = total_of(a);
      double sum = 0;
      double later = 0;  // What going left would take from the later cuts.
      for (std::int32_t s = first; s < last; ++s) {
        sum += step_odds_[axis_starts_[a] + s];
        below_[s] = sum / total;
        later += stakes_[s] * (1 - below_[s]);
      }
      double earlier = 0;  // What going right would take from this cut and the earlier ones.
      for (std::int32_t s = first; s < last; ++s) {
        earlier += stakes_[s] * below_[s];
        later -= stakes_[s] * (1 - below_[s]);
        const double merit = earlier * (1 - below_[s]) + later * below_[s];
        if (stakes_[s] == 0 || merit <= most) continue;
        most = merit;
        best = {static_cast<std::int32_t>(a), s};
      }
    }
    return best;
  }

 private:
  /// Of the size of the terms: far more than the rounding of their sum, and far less than any gap.
  static constexpr double rounding = 1e-9;
  /// One update changes odds by at most this factor, which keeps running sums accurate.
  static constexpr double longest_stride = 30;
  static constexpr double least_odds = 1e-100;

  struct TreeOdds {
    double inside = 0;  ///< Of the leaves whose walls have come so far in this run.
    double outside = 0;
    double factor = 1;
  };

  /// Takes one run's prices from the leaves and gives them to the steps. Returns their sum.
  double collect_prices(Index run) {
    const LeafTable<Real>& table = *table_;
    const RunOrder order(run, *box_);
    double* terms = &step_terms_[axis_starts_[order.axis]];
    if (run % 2 == 0) {
      const double* shares = &step_shares_[axis_starts_[order.axis]];
      for (std::int32_t s = order.start; s <= order.end; ++s) terms[s] = -*rate_ * shares[s];
    }
    if (table.run_starts[run] == table.run_starts[run + 1]) return 0;
    owed_.assign(table.trees(), 0);
    double earned = 0;
    std::int32_t step = order.end;
    for (Index w = table.run_starts[run + 1] - 1; w >= table.run_starts[run]; --w) {
      const LeafWall& wall = table.walls[w];
      for (; step != wall.step; step -= order.way) terms[step] += earned;
      earned += wall.price;
      owed_[wall.tree] += wall.price;
      leaf_terms_[wall.leaf] -= owed_[wall.tree];
    }
    for (; step != order.start - order.way; step -= order.way) terms[step] += earned;
    return earned;
  }

  [[nodiscard]] static double odds_of(double term_below_best, double temperature) {
    return std::exp(std::max(term_below_best / temperature, -200.0));
  }

  void soften(double temperature) {
    const LeafTable<Real>& table = *table_;
    leaf_odds_.resize(leaf_terms_.size());
    for (Index t = 0; t < table.trees(); ++t) {
      for (Index leaf = table.tree_starts[t]; leaf < table.tree_starts[t + 1]; ++leaf)
        leaf_odds_[leaf] = odds_of(leaf_terms_[leaf] - tree_bests_[t], temperature);
    }
    for (Index a = 0; a < std::ssize(*box_); ++a) {
      for (Index s = axis_starts_[a] + (*box_)[a].first; s <= axis_starts_[a] + (*box_)[a].last; ++s)
        step_odds_[s] = odds_of(step_terms_[s] - axis_bests_[a], temperature);
    }
    discounts_.resize(table.walls.size());
    factors_.resize(table.walls.size());
    for (std::size_t w = 0; w < table.walls.size(); ++w)
      discounts_[w] = table.walls[w].price > 0 ? odds_of(-table.walls[w].price, temperature) : 1;
  }

  [[nodiscard]] double total_of(Index a) const {
    const double* odds = &step_odds_[axis_starts_[a]];
    double total = 0;
    for (std::int32_t s = (*box_)[a].first; s <= (*box_)[a].last; ++s) total += odds[s];
    return total;
  }

  void total_trees() {
    trees_.resize(table_->trees());
    for (Index t = 0; t < table_->trees(); ++t) {
      double total = 0;
      for (Index leaf = table_->tree_starts[t]; leaf < table_->tree_starts[t + 1]; ++leaf)
        total += leaf_odds_[leaf];
      trees_[t] = {.outside = total};
    }
  }

  /// Multiplying a wall's leaves by f and dividing its steps by f makes both as likely when f is the root of
  /// the ratio of their odds. The walls' sets are nested, so running sums give all those odds in one pass,
  /// and a pass back applies the factors.
  void balance(Index run) {
    const LeafTable<Real>& table = *table_;
    const Index first = table.run_starts[run];
    const Index last = table.run_starts[run + 1] - 1;
    if (first > last) return;
    const RunOrder order(run, *box_);
    double* odds = &step_odds_[axis_starts_[order.axis]];
    beyond_.resize(std::max(order.start, order.end) + 1);
    double beyond = 0;
    for (std::int32_t s = order.end; s != order.start - order.way; s -= order.way) {
      beyond_[s] = beyond;
      beyond += odds[s];
    }
    double inside = 0;
    std::int32_t step = order.start;
    for (Index w = first; w <= last; ++w) {
      const LeafWall& wall = table.walls[w];
      TreeOdds& tree = trees_[wall.tree];
      tree.inside += leaf_odds_[wall.leaf];
      tree.outside -= leaf_odds_[wall.leaf];
      factors_[w] = 1;
      if (!wall.closes) continue;
      for (; order.holds(wall.step, step); step += order.way) inside += odds[step];
      const double supply = inside * std::max(tree.outside, 1e-13 * tree.inside);
      const double demand = beyond_[wall.step] * tree.inside;
      if (discounts_[w] >= 1 && supply >= demand) continue;
      const double wanted = std::clamp(std::sqrt(supply / demand), 1 / longest_stride, longest_stride);
      const double discount = std::clamp(discounts_[w] * wanted, least_odds, 1.0);
      factors_[w] = discount / discounts_[w];
      discounts_[w] = discount;
      tree.inside *= factors_[w];
      inside /= factors_[w];
    }
    const double norm = 1 / (inside + beyond_[step - order.way]);
    double divisor = 1;
    double factor = norm;
    step = order.end;
    for (Index w = last; w >= first; --w) {
      const LeafWall& wall = table.walls[w];
      if (step != wall.step) {
        factor = norm / divisor;
        for (; step != wall.step; step -= order.way) odds[step] *= factor;
      }
      divisor *= factors_[w];
      TreeOdds& tree = trees_[wall.tree];
      tree.factor *= factors_[w];
      leaf_odds_[wall.leaf] *= tree.factor;
    }
    factor = norm / divisor;
    for (; step != order.start - order.way; step -= order.way) odds[step] *= factor;
    for (TreeOdds& tree : trees_) tree = {.outside = tree.inside + std::max(tree.outside, 0.0)};
  }

  /// Newton's step on the rate, towards a mean cost that fills the ball.
  void balance_budget(double temperature) {
    double mean = 0;
    double variance = 0;
    for (Index a = 0; a < std::ssize(*box_); ++a) {
      double total = 0;
      double first_moment = 0;
      double second_moment = 0;
      for (Index s = axis_starts_[a] + (*box_)[a].first; s <= axis_starts_[a] + (*box_)[a].last; ++s) {
        total += step_odds_[s];
        first_moment += step_odds_[s] * step_shares_[s];
        second_moment += step_odds_[s] * step_shares_[s] * step_shares_[s];
      }
      mean += first_moment / total;
      variance += second_moment / total - (first_moment / total) * (first_moment / total);
    }
    const double longest = 20 / room_share_;  // Changes no odds by more than exp(20).
    const double newton = (mean - room_share_) / std::max(variance, least_odds);
    const double change = std::max(std::clamp(newton, -longest, longest), -*rate_ / temperature);
    if (change == 0 || std::isnan(change)) return;
    *rate_ = std::max(0.0, *rate_ + temperature * change);
    for (Index a = 0; a < std::ssize(*box_); ++a) {
      for (Index s = axis_starts_[a] + (*box_)[a].first; s <= axis_starts_[a] + (*box_)[a].last; ++s)
        step_odds_[s] *= std::exp(-change * step_shares_[s]);
    }
  }

  const StepCosts<Scalar>& costs_;
  LeafTable<Real>* table_ = nullptr;
  const GridBox* box_ = nullptr;
  double* rate_ = nullptr;
  bool shares_a_budget_ = false;
  Real least_cost_ = 0;  ///< Of the box's nearest point.
  Real limit_ = 0;
  double room_share_ = 0;  ///< What the ball leaves beyond that point.
  Index steps_ = 0;
  std::vector<Index> axis_starts_;   ///< In the three lists by step.
  std::vector<double> step_shares_;  ///< Of the ball's cost, beyond the box's nearest point.
  std::vector<double> step_terms_;
  std::vector<double> step_odds_;
  std::vector<double> leaf_terms_;
  std::vector<double> leaf_odds_;
  std::vector<double> tree_bests_;
  std::vector<double> axis_bests_;
  std::vector<double> discounts_;  ///< By wall: exp(-price / temperature).
  std::vector<double> factors_;    ///< By wall: the latest change of that.
  std::vector<TreeOdds> trees_;
  std::vector<double> owed_;    ///< By tree. This and the rest are scratch space.
  std::vector<double> beyond_;  ///< By step: the odds of those after it in a run's order.
  std::vector<double> below_;   ///< By step: the chance of it or a lower one.
  std::vector<double> stakes_;
};

}  // namespace explore::detail
