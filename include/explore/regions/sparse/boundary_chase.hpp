#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/regions/sparse/sparse_query.hpp"

namespace explore::detail {

/// Finds near points of the targets, and proves nothing.
///
/// A point in each lane walks along the boundary. Each step takes the boundary for the plane that the
/// gradient gives, and goes to a mixture of two points on it: the nearest to the walker, and the nearest to
/// home. The share of the second falls, so that the walker settles among the kinks. An object serves one
/// thread.
template <std::floating_point Scalar>
class BoundaryChase {
 public:
  using Real = Working<Scalar>;
  using Point = std::vector<Real>;

  struct Found {
    Index target = -1;
    Real distance = infinity<Real>;
    Point point{};
    Point inside{};  ///< A little farther on, or the point itself.
  };

  /// All must outlive this.
  BoundaryChase(const SparseNeurons<Real>& network, const SparseQuery<Scalar>& goal, BatchedMeter& work)
      : goal_(goal),
        space_(goal.space()),
        work_(work),
        run_(network),
        problem_(space_),
        nearest_(goal.classes()) {
    walkers_.fill(space_.home);
    load_walkers();
    run_.run();
    for (const Index target : goal.query().targets) at_home_.push_back(goal.shortfall(run_, 0, target));
    std::stable_sort(at_home_.begin(), at_home_.end(),
                     [](const auto& a, const auto& b) { return a.margin > b.margin; });
    if (goal.target_at(run_, 0) >= 0) try_ray(space_.home);
  }

  /// For each target, the most promising first.
  [[nodiscard]] const std::vector<typename SparseQuery<Scalar>::Shortfall>& at_home() const {
    return at_home_;
  }
  /// It is allowed by the query, whole where it must be, and within the horizon.
  [[nodiscard]] const Found& best() const { return best_; }
  [[nodiscard]] std::int64_t cost_of_a_step() const {
    return 2 * run_.cost() + input_cost * space_.dimension();
  }

  /// Walks in rounds. Each starts around home and the best points of those before.
  /// @throws GaveOut, and keeps what it has found.
  void chase(int steps) {
    if (at_home_.empty() || space_.dimension() == 0) return;
    const int round = std::min(steps, longest_round);
    for (int step = 0; step < steps && !(goal_.query().any && best_.target >= 0); ++step) {
      work_.charge(cost_of_a_step());
      if (step % round == 0) choose_starts();
      const Real progress = static_cast<Real>(step % round) / static_cast<Real>(round);
      advance(first_pull * std::pow(last_pull / first_pull, progress));
    }
    const auto is_nearer = [](const Found& a, const Found& b) { return a.distance < b.distance; };
    const Found& nearest = *std::min_element(nearest_.begin(), nearest_.end(), is_nearer);
    if (nearest.target < 0) return;
    work_.charge(ray_passes * run_.cost());
    try_ray(nearest.point);
  }

 private:
  /// The share of the way towards home that the first step of a round takes, and the last.
  static constexpr Real first_pull = 0.4;
  static constexpr Real last_pull = 0.01;
  static constexpr Index favoured_targets = 4;  ///< After the first round.
  static constexpr int longest_round = 40;      ///< In steps. New starts gain more than longer walks do.
  static constexpr int ray_passes = 8;
  static constexpr std::int64_t input_cost = 192 * sparse_lanes;

  void load_walkers() {
    for (Index k = 0; k < space_.dimension(); ++k) {
      for (Index n = 0; n < sparse_lanes; ++n) run_.input(k)[n] = walkers_[n][k];
    }
  }

  /// Moves a share of the way to a random point of the box, but no more than `reach`.
  void shake(Point& point, Real share, Real reach) {
    Point step(point.size());
    for (Index k = 0; k < space_.dimension(); ++k)
      step[k] = std::lerp(space_.lower[k], space_.upper[k], static_cast<Real>(random_.uniform())) - point[k];
    const Real length = space_.length([&](Index k) { return step[k]; });
    if (share * length > reach) share = reach / length;
    for (Index k = 0; k < space_.dimension(); ++k) point[k] += share * step[k];
  }

  void choose_starts() {
    std::vector<Index> targets;
    for (const auto& shortfall : at_home_) targets.push_back(shortfall.lead.target);
    std::stable_sort(targets.begin(), targets.end(),
                     [&](Index a, Index b) { return nearest_[a].distance < nearest_[b].distance; });
    const Real least = nearest_[targets[0]].distance;
    const Index count = std::min(std::ssize(targets), std::isinf(least) ? sparse_lanes : favoured_targets);
    for (Index n = 0; n < sparse_lanes; ++n) {
      targets_[n] = targets[n % count];
      const Index repeat = n / count;
      const Found& known = nearest_[targets_[n]];
      walkers_[n] = known.target >= 0 && repeat % 2 == 0 ? known.point : space_.home;
      if (repeat == 0 && (rounds_ == 0 || known.target >= 0)) continue;
      const auto share = static_cast<Real>(random_.uniform());
      shake(walkers_[n], rounds_ == 0 ? share * share : share, 4 * share * least);
    }
    ++rounds_;
  }

  void advance(Real pull) {
    load_walkers();
    run_.run_with_slopes();
    std::vector<PerLane<Real>> by_output(goal_.classes());
    PerLane<Real> margins;
    for (Index n = 0; n < sparse_lanes; ++n) {
      note(goal_.target_at(run_, n), walkers_[n]);
      const auto shortfall = goal_.shortfall(run_, n, targets_[n]);
      margins[n] = shortfall.margin;
      by_output[shortfall.lead.target][n] = 1;
      if (shortfall.lead.rival >= 0) by_output[shortfall.lead.rival][n] = -1;
    }
    const std::vector<PerLane<Real>>& gradient = run_.differentiate(by_output);
    for (Index n = 0; n < sparse_lanes; ++n) move(n, gradient, margins[n], pull);
  }

  void move(Index n, const std::vector<PerLane<Real>>& gradient, Real margin, Real pull) {
    Point& walker = walkers_[n];
    Real gained = 0;  // Since home, on the plane.
    bool is_flat = true;
    for (Index k = 0; k < space_.dimension(); ++k) {
      gained += gradient[k][n] * (walker[k] - space_.home[k]);
      is_flat = is_flat && gradient[k][n] == 0;
    }
    if (is_flat || !std::isfinite(gained - margin)) return shake(walker, pull, infinity<Real>);
    // Kinks eat some of each step, so a walker that has fallen short aims past the plane.
    const Real past = margin < 0 ? std::min(-margin, pull * std::abs(gained - margin)) : 0;
    next_ = walker;
    if (margin < 0) {
      pose(gradient, n, walker);
      problem_.shortest_step(past - margin);
      problem_.for_each_step([&](Index k, Real step) { next_[k] += step; });
    }
    for (Index k = 0; k < space_.dimension(); ++k) walker[k] = next_[k] + pull * (space_.home[k] - next_[k]);
    pose(gradient, n, space_.home);
    problem_.shortest_step(gained - margin + past);
    problem_.for_each_step([&](Index k, Real step) { walker[k] += pull * step; });
    for (Index k = 0; k < space_.dimension(); ++k)
      walker[k] = std::clamp(walker[k], space_.lower[k], space_.upper[k]);
  }

  void pose(const std::vector<PerLane<Real>>& gradient, Index n, const Point& from) {
    problem_.clear();
    for (Index k = 0; k < space_.dimension(); ++k) problem_.add(k, gradient[k][n], from[k]);
  }

  void note(Index target, const Point& point) {
    if (target < 0) return;
    const Real distance = goal_.distance(point);
    if (!(distance < nearest_[target].distance) || !goal_.keeps_limits(point)) return;
    nearest_[target] = {target, distance, point};
    if (!goal_.has_integers()) offer({target, distance, point, point});
  }

  void offer(const Found& found) {
    if (found.distance < best_.distance && found.distance < goal_.query().horizon) best_ = found;
  }

  /// Offers the first allowed point of a target on the ray from home through `far`. Rounding to whole numbers
  /// may put that well beyond `far`.
  void try_ray(const Point far) {
    Found found;
    PerLane<Real> shares;
    for (Index n = 0; n < sparse_lanes; ++n) {
      const auto beyond = static_cast<Real>(n - 3);
      shares[n] = n <= 3 ? static_cast<Real>(n) / 3 : 1 + std::pow(Real(3), beyond) / 4096;
    }
    Real failed = 0;  // The last share before the first point.
    Real reached = 0;
    for (int pass = 0; pass < ray_passes; ++pass) {
      const Index first = first_on_ray(far, shares);
      if (first == sparse_lanes) break;
      found = {goal_.target_at(run_, first), goal_.distance(walkers_[first]), walkers_[first],
               walkers_[first]};
      reached = shares[first];
      if (first > 0) failed = shares[first - 1];
      for (Index n = 0; n < sparse_lanes; ++n)
        shares[n] = std::lerp(failed, reached, static_cast<Real>(n + 1) / sparse_lanes);
    }
    if (found.target < 0) return;
    for (Index n = 0; n < sparse_lanes; ++n) shares[n] = reached * (1 + static_cast<Real>(n + 1) / 16384);
    if (!goal_.has_integers() && first_on_ray(far, shares) == 0) {
      for (Index n = 0; n < sparse_lanes && goal_.target_at(run_, n) == found.target; ++n)
        found.inside = walkers_[n];
    }
    offer(found);
  }

  /// The first lane whose point will do, or `sparse_lanes`. The points are left in the walkers.
  [[nodiscard]] Index first_on_ray(const Point& far, const PerLane<Real>& shares) {
    for (Index n = 0; n < sparse_lanes; ++n) {
      for (Index k = 0; k < space_.dimension(); ++k)
        walkers_[n][k] = goal_.allowed(k, std::lerp(space_.home[k], far[k], shares[n]));
    }
    load_walkers();
    run_.run();
    Index first = 0;
    while (first < sparse_lanes &&
           !(goal_.target_at(run_, first) >= 0 && goal_.keeps_limits(walkers_[first])))
      ++first;
    return first;
  }

  const SparseQuery<Scalar>& goal_;
  const StepSpace<Real>& space_;
  BatchedMeter& work_;
  LaneRun<Real> run_;
  StepProblem<Real> problem_;
  Random random_{0};
  std::vector<typename SparseQuery<Scalar>::Shortfall> at_home_;
  std::array<Point, sparse_lanes> walkers_;
  std::array<Index, sparse_lanes> targets_{};
  Point next_;
  std::vector<Found> nearest_;  ///< By class, with integers taken for numbers.
  Found best_;
  int rounds_ = 0;
};

}  // namespace explore::detail
