#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "explore/regions/sparse/boundary_chase.hpp"
#include "explore/regions/sparse/cone_bounds.hpp"

namespace explore::detail {

/// The nearest point of a target class, where too many neurons bend for the exact engines.
///
/// It takes turns, of growing length, at finding nearer points and at proving larger balls empty. The box
/// around the nearest point's ball has fewer neurons that bend, so the exact engines then get that. Every
/// choice follows from counted work.
template <std::floating_point Scalar>
class SparseSearch {
 public:
  using Real = Working<Scalar>;
  using ExactSearch = std::function<Hit<Scalar>(const Query<Scalar>&, const Effort&)>;

  /// `part` is the network within the query's box. All must outlive this.
  SparseSearch(const Restriction<Scalar>& part, const Query<Scalar>& query, const Effort& effort)
      : query_(query),
        effort_(effort),
        goal_(query, part.features, part.network.outputs),
        work_(effort.meter),
        chase_(part.network, goal_, work_),
        bounds_(part.network, goal_.space(), work_),
        patience_(effort.meter.patience() * operations_per_second) {}

  /// Whether one untuned bound shows that there is no answer. That costs less than setting up an exact
  /// search.
  /// @throws GaveOut
  [[nodiscard]] bool is_plainly_empty() { return !has_point() && try_ball(reach(), 0); }

  [[nodiscard]] Hit<Scalar> run(const ExactSearch& search_exactly) {
    Stop stop;
    try {
      take_turns();
    } catch (const GaveOut& gave_out) {
      stop = gave_out.reason;
    }
    effort_.meter.book_effort(spent() / operations_per_second);
    if (is_decided()) return hit(std::nullopt);
    if (stop) return hit(stop);
    const bool is_thrifty = effort_.meter.is_thrifty();
    const bool is_promising = goal_.space().dimension() <= many_features || cleared_ >= nearly_all * reach();
    if (is_thrifty && !is_promising) return hit(StopReason::outlook);
    return with_exact_search(hit(is_thrifty ? StopReason::outlook : StopReason::capacity), search_exactly);
  }

 private:
  struct Turn {
    int steps;     ///< Of the chase.
    int tunings;   ///< Of each bound's slopes.
    Real growth;   ///< From ball to ball, until one fails.
    int halvings;  ///< Of the gap that is then left.
  };
  /// The last ones gain little, and are for a limit that the caller states.
  static constexpr std::array<Turn, 6> turns{{{20, 0, 2.5, 4},
                                              {120, 4, 1.2, 2},
                                              {240, 12, 1.05, 2},
                                              {480, 24, 1.03, 2},
                                              {960, 48, 1.02, 2},
                                              {1920, 96, 1.01, 2}}};
  static constexpr std::size_t thrifty_turns = 3;
  static constexpr double operations_per_second = 2.5e9;
  /// Of the patience: for all turns, and for one round of the chase.
  static constexpr double share_for_turns = 0.5;
  static constexpr double share_for_a_chase = 0.08;
  static constexpr int fewest_steps = 8;
  /// Once there is a point, a turn that closes less of the gap than this is the last.
  static constexpr Real least_gain = 0.002;
  static constexpr Real first_shrinking = 32;
  static constexpr int most_shrinkings = 6;
  /// A proof that has come this far leaves so few neurons open that the exact search may end.
  static constexpr Real nearly_all = 0.9;

  [[nodiscard]] double spent() const { return static_cast<double>(work_.operations()); }
  [[nodiscard]] bool has_point() const { return chase_.best().target >= 0; }

  /// The radius of the ball that holds every point that is still wanted.
  [[nodiscard]] Real reach() const {
    return std::min(goal_.radius_for(std::min<Real>(chase_.best().distance, query_.horizon)),
                    goal_.space().farthest());
  }

  [[nodiscard]] bool is_decided() const {
    if (has_point()) return query_.any || goal_.radius_for(chase_.best().distance) == 0;
    return is_empty_ || query_.targets.empty();
  }

  void take_turns() {
    // Most boxes that are asked about hold no point at all.
    if (query_.any && !is_decided()) try_ball(reach(), 0);
    const std::size_t count = effort_.meter.is_thrifty() ? thrifty_turns : turns.size();
    for (std::size_t t = 0; t < count && !is_decided(); ++t) {
      if (t > 0 && spent() > share_for_turns * patience_) return;
      const Real gap_before = reach() - cleared_;
      const double affordable = share_for_a_chase * patience_ / static_cast<double>(chase_.cost_of_a_step());
      chase_.chase(static_cast<int>(std::clamp<double>(affordable, fewest_steps, turns[t].steps)));
      if (!is_decided()) clear_balls(turns[t]);
      if (has_point() && reach() - cleared_ > (1 - least_gain) * gap_before) return;
    }
  }

  /// Looks for the largest ball that these tunings prove empty.
  void clear_balls(const Turn& turn) {
    const auto may_try = [&] {
      const double foreseen = untuned_work_ * (1 + 2 * turn.tunings);
      return spent() + foreseen <= (cleared_ > 0 ? share_for_turns : 1) * patience_;
    };
    if (!has_point() && may_try() && try_ball(reach(), turn.tunings)) return;
    if (query_.any) return;
    // Small balls are cheap, and soon give something to show. So the first turn comes from far below, and a
    // later one goes on from where the last has ended.
    Real failed = reach();
    for (int n = 0; n < most_shrinkings && cleared_ == 0 && may_try(); ++n) {
      if (!try_ball(failed / first_shrinking, turn.tunings)) failed /= first_shrinking;
    }
    while (cleared_ > 0 && cleared_ * turn.growth < failed && may_try()) {
      if (!try_ball(cleared_ * turn.growth, turn.tunings)) failed = cleared_ * turn.growth;
    }
    for (int n = 0; n < turn.halvings && cleared_ > 0 && may_try(); ++n) {
      const Real radius = std::sqrt(cleared_) * std::sqrt(failed);
      if (!try_ball(radius, turn.tunings)) failed = radius;
    }
  }

  /// Whether the ball is proven to hold no target. The further limits are left out, which is safe.
  bool try_ball(Real radius, int tunings) {
    const double start = spent();
    // A ball that holds the box is the box, and one without room still holds home.
    const bool holds_box = radius >= goal_.space().farthest();
    bounds_.enclose(holds_box ? infinity<Real> : std::max(radius, std::numeric_limits<Real>::min()), tunings);
    const auto& targets = chase_.at_home();
    bool is_clear = true;
    for (Index first = 0; first < std::ssize(targets) && is_clear; first += sparse_lanes) {
      std::vector<OutputLead> leads;
      PerLane<Real> least{};
      for (Index n = 0; n < std::min(sparse_lanes, std::ssize(targets) - first); ++n) {
        leads.push_back(targets[first + n].lead);
        least[n] = targets[first + n].least;
      }
      const PerLane<Real> highest = bounds_.highest(leads, least, 4 * tunings);
      for (Index n = 0; n < std::ssize(leads); ++n) is_clear = is_clear && highest[n] < least[n];
    }
    if (tunings == 0) untuned_work_ = spent() - start;
    if (is_clear) cleared_ = std::max(cleared_, radius);
    is_empty_ = is_empty_ || (is_clear && !has_point() && radius >= reach());
    return is_clear;
  }

  [[nodiscard]] Hit<Scalar> hit(Stop stop) const {
    Hit<Scalar> result{.lower_bound = static_cast<Scalar>(goal_.distance_beyond(cleared_)),
                       .stopped_by = stop};
    const auto& best = chase_.best();
    if (!has_point()) {
      if (!stop) result.lower_bound = infinity<Scalar>;
      return result;
    }
    result.to_class = best.target;
    result.distance = static_cast<Scalar>(best.distance);
    result.lower_bound = std::min(result.lower_bound, result.distance);
    result.point = goal_.raw(best.point);
    result.inside = goal_.raw(best.inside);
    result.normal.setZero(result.point.size());
    for (const Index i : varying_axes(query_.box))
      result.normal[i] = query_.weights[i] * (query_.weights[i] * (result.point[i] - query_.origin[i]));
    return result;
  }

  [[nodiscard]] Hit<Scalar> with_exact_search(Hit<Scalar> own, const ExactSearch& search_exactly) const {
    // A little beyond the point, so that the exact search finds that one if there is no nearer.
    Query<Scalar> near = query_;
    near.horizon = std::min(query_.horizon, own.distance * Scalar(1.001));
    for (const Index i : varying_axes(query_.box)) {
      const Scalar room = near.horizon / query_.weights[i];
      if (!std::isfinite(room)) continue;
      Scalar lower = query_.origin[i] - room;
      Scalar upper = query_.origin[i] + room;
      if (!query_.is_integer.empty() && query_.is_integer[i]) {
        lower = std::floor(lower);
        upper = std::ceil(upper);
      }
      lower = std::max(lower, query_.box.lower[i]);
      upper = std::min(upper, query_.box.upper[i]);
      if (!(lower < upper)) continue;  // A fixed feature would not count towards the distance.
      near.box.lower[i] = lower;
      near.box.upper[i] = upper;
    }
    Meter rest(effort_.meter, 1);
    rest.set_patience(std::max(patience_ - spent(), 0.0) / operations_per_second);
    Hit<Scalar> exact = search_exactly(near, {rest, effort_.engine, effort_.threads});
    if (exact.complete() && (exact.found() || !own.found())) return exact;
    if (exact.complete()) exact.stopped_by = StopReason::arithmetic;  // It has missed our point.
    if (exact.stopped_by == StopReason::capacity) exact.stopped_by = own.stopped_by;
    const Scalar proven = std::max(own.lower_bound, std::min(exact.lower_bound, near.horizon));
    // The exact search's point need not be whole, and rounding one is a search of its own.
    const bool is_better = exact.distance < own.distance && !(goal_.has_integers() && own.found());
    own.stopped_by = exact.stopped_by;
    Hit<Scalar> result = is_better ? std::move(exact) : std::move(own);
    result.lower_bound = std::min(proven, result.distance);
    return result;
  }

  const Query<Scalar>& query_;
  const Effort& effort_;
  SparseQuery<Scalar> goal_;
  BatchedMeter work_;
  BoundaryChase<Scalar> chase_;
  ConeBounds<Real> bounds_;
  double patience_;          ///< In operations.
  double untuned_work_ = 0;  ///< Of the last ball without tunings.
  Real cleared_ = 0;         ///< No target is nearer to home.
  bool is_empty_ = false;    ///< No target is within the horizon.
};

}  // namespace explore::detail
