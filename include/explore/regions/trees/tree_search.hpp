#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/trees/ball_search.hpp"
#include "explore/regions/trees/priced_search.hpp"

namespace explore::detail {

/// The nearest point of a target class of an ensemble, within balls that grow until they hold one. BallSearch
/// clears them while that is quick, and PricedSearch after that. Counted work decides when, so the answer
/// does not depend on the budget.
template <std::floating_point Scalar>
class TreeSearch {
 public:
  using Real = Working<Scalar>;

  /// Searches that need no prices end within this many passes over the forest.
  static constexpr double usual_plain_passes = 40;

  TreeSearch(const TreeEnsemble<Scalar>& ensemble, const Query<Scalar>& query, Meter& meter)
      : query_(query),
        grid_(ensemble, query.box, query.is_integer),
        costs_(query, grid_),
        best_(query, grid_, costs_),
        meter_(meter),
        work_(meter),
        balls_(grid_, costs_, best_, work_),
        allowance_{.sure = sure_share * meter.patience() * tree_operations_a_second,
                   .hopeful = meter.patience() * tree_operations_a_second} {
    list_goals(ensemble.options().tie_margin);
  }

  [[nodiscard]] Hit<Scalar> run(double plain_passes = usual_plain_passes) {
    Stop stop;
    const double pass = 32 * static_cast<double>(grid_.forest().nodes.size() + small_forest);
    try {
      if (!clear(plain_passes * pass)) stop = StopReason::outlook;
    } catch (const GaveOut& gave_out) {
      stop = gave_out.reason;
    }
    const double making_the_grid = 4 * pass;
    meter_.book_effort((making_the_grid + static_cast<double>(work_.operations())) /
                       tree_operations_a_second);
    Hit<Scalar> hit = best_.hit();
    hit.stopped_by = stop;
    hit.lower_bound = hit.distance;
    if (stop) hit.lower_bound = std::min(hit.distance, static_cast<Scalar>(costs_.distance_of(cleared_)));
    return hit;
  }

 private:
  using Outcome = typename PricedSearch<Scalar>::Outcome;

  /// Of the patience. The forecast of a depth-first search is poor until it has done a fair part.
  static constexpr double sure_share = 0.2;
  /// In nodes. Below this, setting prices costs more than its passes over the forest do.
  static constexpr std::size_t small_forest = 1000;

  /// The strongest targets come first, and in each the strongest rivals, which are the likeliest to rule a
  /// box out.
  void list_goals(Real tie_margin) {
    for (const Index target : query_.targets) {
      GridGoal<Real>& goal = goals_.emplace_back(GridGoal<Real>{target, {}});
      for (const auto& [rival, least, strict] : best_.local_query().conditions(target, grid_.classes())) {
        const Real margin = rival < 0 ? static_cast<Real>(target) * tie_margin : 0;
        goal.conditions.push_back({target, rival, least - margin, strict});
      }
    }
    if (goals_.size() <= few_targets) return;
    const std::vector<Real> scores = grid_.scores_at(costs_.home());
    for (GridGoal<Real>& goal : goals_) {
      std::stable_sort(goal.conditions.begin(), goal.conditions.end(), [&](const auto& a, const auto& b) {
        return a.lead(scores.data()) < b.lead(scores.data());
      });
    }
    std::stable_sort(goals_.begin(), goals_.end(),
                     [&](const auto& a, const auto& b) { return scores[a.target] > scores[b.target]; });
  }

  /// False if it is dropped.
  [[nodiscard]] bool clear(double plain_work) {
    if (best_.has_further_limits()) return clear_plainly(infinity<double>);
    if (clear_plainly(plain_work)) return true;
    find_a_point();
    const bool has_one_condition = goals_.size() == 1 && goals_[0].conditions.size() == 1;
    const Outcome outcome = has_one_condition ? clear_with_prices(allowance_) : clear_in_turns();
    return outcome == Outcome::too_large ? clear_plainly(allowance_.hopeful) : outcome == Outcome::cleared;
  }

  /// Prices bound one condition at a time, and the plain search all of them. Either may be faster by far, so
  /// they take ever longer turns.
  [[nodiscard]] Outcome clear_in_turns() {
    constexpr double first_turn = 0.01 * tree_operations_a_second;
    const auto spent = [&] { return static_cast<double>(work_.operations()); };
    for (double turn = std::max(first_turn, spent()); spent() < allowance_.hopeful; turn *= 3) {
      const double until = std::min(spent() + turn, allowance_.hopeful);
      const Outcome outcome = clear_with_prices({until, until});
      if (outcome != Outcome::dropped) return outcome;
      if (clear_plainly(std::min(spent() + turn, allowance_.hopeful))) return Outcome::cleared;
    }
    return Outcome::dropped;
  }

  /// False if the work's operations reach `until` first.
  [[nodiscard]] bool clear_plainly(double until) {
    for (Real radius = query_.any ? infinity<Real> : cleared_; balls_.clear(goals_, radius, until);) {
      cleared_ = std::max(radius, balls_.beyond());
      if (cleared_ >= best_.limit()) return true;
      // The work grows as a high power of the radius, so the steps get shorter as it does.
      radius = costs_.of_distance(costs_.distance_of(cleared_) * (balls_.nodes() < 64 ? 2 : Real(1.25)));
    }
    return false;
  }

  [[nodiscard]] Outcome clear_with_prices(Allowance allowance) {
    while (cleared_ < best_.limit()) {
      const Real radius = next_radius();
      for (const GridGoal<Real>& goal : goals_) {
        if (const Outcome outcome = clear_for(goal, radius, allowance); outcome != Outcome::cleared)
          return outcome;
      }
      cleared_ = radius;
    }
    return Outcome::cleared;
  }

  [[nodiscard]] Outcome clear_for(const GridGoal<Real>& goal, Real radius, Allowance allowance) {
    if (static_cast<double>(work_.operations()) > allowance.hopeful) return Outcome::dropped;
    PricedSearch<Scalar> search(grid_, costs_, goal, best_, work_);
    const auto note_bound = [&] {
      if (goals_.size() == 1) cleared_ = std::max(cleared_, search.least_cost());
    };
    try {
      const Outcome outcome = search.clear(radius, allowance);
      note_bound();
      return outcome;
    } catch (const GaveOut&) {
      note_bound();
      throw;
    }
  }

  /// A search that gives out must have a point to show, and a near one makes every box smaller. Single moves
  /// get stuck where no tree answers to one; the prices then lead the way.
  void find_a_point() {
    const std::size_t strongest = std::min(goals_.size(), few_targets);
    for (std::size_t g = 0; g < strongest; ++g)
      PricedSearch<Scalar>(grid_, costs_, goals_[g], best_, work_).climb_from(costs_.home());
    for (std::size_t g = 0; g < strongest && std::isinf(best_.limit()) && costs_.add_up(); ++g)
      PricedSearch<Scalar>(grid_, costs_, goals_[g], best_, work_).climb_from_prices();
  }

  /// A ball that is well short of the best point costs little, and leaves a bound if the last does not end.
  [[nodiscard]] Real next_radius() const {
    if (query_.any) return best_.limit();
    GridPoint corner;
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Steps whole = grid_.whole()[a];
      corner.push_back(costs_.of(a, whole.first) > costs_.of(a, whole.last) ? whole.first : whole.last);
    }
    const Real reach = costs_.distance_of(std::min(best_.limit(), costs_.of(corner)));
    const Real least = reach * (best_.hit().found() ? Real(0.5) : Real(0.125));
    const Real distance = std::max(least, Real(1.5) * costs_.distance_of(cleared_));
    const Real radius = costs_.of_distance(distance);
    return distance < Real(0.8) * reach && radius > cleared_ ? radius : best_.limit();
  }

  const Query<Scalar>& query_;
  Grid<Scalar> grid_;
  StepCosts<Scalar> costs_;
  GridIncumbent<Scalar> best_;
  Meter& meter_;
  BatchedMeter work_;
  BallSearch<Scalar> balls_;
  Allowance allowance_;
  std::vector<GridGoal<Real>> goals_;
  Real cleared_ = 0;  ///< No answer costs less.
};

}  // namespace explore::detail
