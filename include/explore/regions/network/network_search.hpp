#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "explore/regions/network/exact_search.hpp"
#include "explore/regions/network/first_points.hpp"
#include "explore/regions/network/growing_balls.hpp"
#include "explore/regions/network/relaxed_search.hpp"
#include "explore/regions/network/whole_starts.hpp"

namespace explore::detail {

/// The nearest point of a target class. It finds first points, chooses a branch and bound, lets that clear
/// ever larger balls, and under a thrifty budget drops a proof that is out of reach.
///
/// Every choice follows from counted work, and patience only ever ends the search. So a complete answer does
/// not depend on the budget.
template <std::floating_point Real>
class NetworkSearch {
 public:
  /// In L2, a search of many features keeps to `grid`. Others ignore that, and so search more points.
  NetworkSearch(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, WholeGrid<Real> grid,
                const Effort& effort)
      : network_(network),
        query_(query),
        meter_(effort.meter),
        method_(method_for(network, query, effort.engine)),
        grid_(method_ == Method::relaxed && query.norm == Norm::l2 && !query.any ? std::move(grid)
                                                                                 : WholeGrid<Real>{}),
        work_(effort.meter),
        best_(query, &work_),
        descent_(network, query, best_, work_),
        exact_(query, grid_, effort.engine, best_, descent_, work_),
        patience_(effort.meter.patience() * operations_per_second) {}

  template <std::floating_point Scalar>
  [[nodiscard]] Hit<Scalar> run(const Frame<Scalar>& frame) {
    Hit<Scalar> hit = search(frame);
    meter_.book_effort(static_cast<double>(work_.operations()) / operations_per_second);
    for (Index k = 0; k < frame.dimension() && hit.found(); ++k) {
      const Index i = frame.axis(k);
      if (grid_.is_whole(k)) hit.inside[i] = hit.point[i] = std::round(hit.point[i]);
    }
    return hit;
  }

 private:
  enum class Method { exact, exact_then_relaxed, relaxed };

  /// What one core does of a BatchedMeter's operations here. It turns patience into counted work.
  static constexpr double operations_per_second = 4e9;
  /// Up to these sizes the exact search is the faster: always, and on most queries.
  static constexpr Index few_neurons = 15;
  static constexpr Index few_features = 5;
  static constexpr Index some_features = 7;
  /// Most searches end within these, and need no smaller balls.
  static constexpr int quick_nodes = 256;
  static constexpr double quick_work = 0.01 * operations_per_second;
  /// A hopeless proof still gets this share of the patience, for a lower bound and a good point.
  static constexpr double grace_share = 0.03;
  /// Between balls, this share of the last one's work goes to looking for nearer points.
  static constexpr double climbing_share = 0.15;
  /// A forecast from within an unfinished ball is often several times too high.
  static constexpr double forecast_margin = 8;

  /// In few features the exact search's linear programs give tight ranges at little cost. An engine that is
  /// asked for by name is one of those programs.
  [[nodiscard]] static Method method_for(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query,
                                         const Engine& engine) {
    if (!EngineAccess::is_automatic(engine) || network.is_smooth() || query.norm == Norm::l1 ||
        network.size() <= few_neurons || network.dimension() <= few_features)
      return Method::exact;
    return network.dimension() <= some_features ? Method::exact_then_relaxed : Method::relaxed;
  }

  template <std::floating_point Scalar>
  [[nodiscard]] Hit<Scalar> search(const Frame<Scalar>& frame) {
    try {
      proven_ = best_.projection().solve(query_.domain);
      if (proven_ < best_.distance() && grid_.empty())
        descent_.seed(std::vector<Real>(best_.projection().point()));
      start_ = static_cast<double>(work_.operations());
      prove();
    } catch (const GaveOut& stop) {
      return best_.hit(frame, std::min(proven_, exact_.undecided()), stop.reason);
    }
    if (exact_.undecided() < exact_.limit() && !(query_.any && best_.found()))
      return best_.hit(frame, exact_.undecided(), StopReason::arithmetic);
    return best_.hit(frame, best_.found() ? proven_ : infinity<Real>, std::nullopt);
  }

  void prove() {
    const bool is_over = !(proven_ < best_.distance_to_beat()) || (query_.any && best_.found());
    if (method_ != Method::relaxed || is_over) {
      int nodes = 0;
      if (clear_exactly(infinity<Real>, [&] { return nodes++ < quick_nodes && has_patience(0); })) return;
    }
    if (method_ == Method::exact || reach() == 0) return search_exactly();
    if (grid_.empty()) {
      FirstPoints<Real> starts(network_, query_, best_, descent_, work_);
      search_relaxed(starts);
    } else {
      WholeStarts<Real> starts(network_, query_, grid_, best_, work_);
      search_relaxed(starts);
    }
  }

  /// On the proof.
  [[nodiscard]] double spent() const { return static_cast<double>(work_.operations()) - start_; }
  /// Of little patience it is a larger share, since a forecast needs some cells to go by.
  [[nodiscard]] double grace() const {
    return std::max(grace_share * patience_, std::min(patience_ / 3, quick_work));
  }

  /// The ball that holds every point that is still wanted. Its surface is not searched, so it must lie beyond
  /// the domain's corners.
  [[nodiscard]] Real reach() {
    return std::min(best_.distance(), best_.projection().farthest(query_.domain) * Real(1.001));
  }

  bool clear_exactly(Real radius, const std::function<bool()>& may_go_on) {
    std::vector<typename ExactSearch<Real>::Node> roots;
    for (const Index target : query_.targets) roots.push_back({target, network_, query_.domain});
    return exact_.clear(std::move(roots), radius, proven_, may_go_on);
  }

  void search_exactly() {
    if (!descent_.is_smooth() && network_.dimension() > few_features)
      FirstPoints<Real>(network_, query_, best_, descent_, work_).improve(0);
    const Real whole = reach();
    double last_work = infinity<double>;  // Of the ball of half the radius.
    for (const int part : {16, 4, 2}) {
      if (query_.any || proven_ >= whole / static_cast<Real>(part)) continue;
      const double start = spent();
      // Each doubling of the radius multiplies the work about as the last did, and at most as the volume.
      const auto may_go_on = [&] {
        const double volume = std::exp2(static_cast<double>(std::min(network_.dimension(), many_features)));
        const double growth = std::clamp((spent() - start) / last_work, 2.0, std::max(volume, 2.0));
        return has_patience((spent() - start) * std::pow(growth, std::log2(part)));
      };
      if (!clear_exactly(whole / static_cast<Real>(part), may_go_on)) throw GaveOut(StopReason::outlook);
      if (part == 4) last_work = spent() - start;
    }
    if (!clear_exactly(infinity<Real>, [&] { return has_patience(0); })) throw GaveOut(StopReason::outlook);
  }

  /// `foreseen` is a rough figure for the work that is left.
  [[nodiscard]] bool has_patience(double foreseen) const {
    return spent() <= grace() || (spent() <= 2 * patience_ && foreseen <= forecast_margin * patience_);
  }

  template <class Starts>
  void search_relaxed(Starts& starts) {
    RelaxedSearch<Real> search(network_, query_, grid_, best_, exact_, work_,
                               [&](const std::vector<Real>& point) { starts.try_point(point); });
    if (!query_.any) starts.improve(0);  // Most boxes that are asked about hold no point at all.
    start_ += spent();
    if (!clear_quickly(search)) clear_growing_balls(search, starts);
    if (!(query_.any && best_.found())) proven_ = best_.distance();
  }

  bool clear_quickly(RelaxedSearch<Real>& search) {
    const auto size = static_cast<double>(network_.size());
    if (size * size * size > quick_work) return false;  // One cell would take longer.
    const double end = spent() + quick_work;
    return search.clear(reach(), [&](double /*done*/) { return spent() < end && has_patience(0); });
  }

  template <class Starts>
  void clear_growing_balls(RelaxedSearch<Real>& search, Starts& starts) {
    GrowingBalls balls(std::count(query_.weights.begin(), query_.weights.end(), Real(0)) > 0);
    for (double last_work = quick_work;;) {
      if (!has_patience(0)) throw GaveOut(StopReason::outlook);
      starts.improve(static_cast<std::int64_t>(climbing_share * last_work));
      const auto whole = static_cast<double>(reach());
      const double next = query_.any ? whole : balls.next(whole);
      const Real radius = next < whole ? static_cast<Real>(next) : reach();
      const double expected = balls.foreseen_work(next, whole);
      // Small balls make poor forecasts, so even a hopeless search goes on while they are cheap.
      const bool is_hopeless = balls.foreseen_work(whole, whole) > patience_;
      if (is_hopeless && spent() + expected > 1.5 * grace()) throw GaveOut(StopReason::outlook);

      const double start = spent();
      const std::int64_t first_cell = search.cells();
      const auto may_go_on = [&](double done) {
        const double used = spent() - start;
        if (is_hopeless) return spent() <= 2 * grace();
        const bool is_overdue = used > std::max(2 * expected, grace());
        return has_patience(is_overdue ? used / std::max(done, 1e-9) : 0);
      };
      if (!search.clear(radius, may_go_on)) throw GaveOut(StopReason::outlook);
      proven_ = std::max(proven_, std::min(radius, best_.distance()));
      if (radius >= reach()) return;
      last_work = spent() - start;
      balls.note(next, static_cast<double>(search.cells() - first_cell), last_work);
    }
  }

  const ReducedNetwork<Real>& network_;
  const LocalQuery<Real>& query_;
  Meter& meter_;
  Method method_;
  WholeGrid<Real> grid_;
  BatchedMeter work_;
  Incumbent<Real> best_;
  Descent<Real> descent_;
  ExactSearch<Real> exact_;
  double patience_;   ///< In operations.
  double start_ = 0;  ///< The operations that the first points took.
  Real proven_ = 0;   ///< No answer is nearer, but for the exact search's undecided nodes.
};

}  // namespace explore::detail
