#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/explainers/recourse/box_prover.hpp"
#include "explore/geometry/simplex.hpp"
#include "explore/regions/frame.hpp"

namespace explore::detail {

/// The counterfactuals of a piecewise-linear model that one flaw rules out.
///
/// The worst flaw w within one linear region solves a linear program in the box of the counterfactual z. The
/// sides on which it rests make it an affine function w(z). Wherever w(z) stays in the region, in z's box and
/// with the rival class, it is a flaw of z, and those z form a polytope. That holds for any affine function,
/// so a poor guess at the sides costs only time.
template <std::floating_point Scalar>
class FlawPolytope {
 public:
  /// `candidates` holds `point`. A feature goes further only if all of them change it the same way, and
  /// `flaw` must need no more. All must outlive this.
  FlawPolytope(const BoxProver<Scalar>& prover, const Promise<Scalar>& promise, const Box<Scalar>& candidates,
               Index target, const Vector<Scalar>& point, Vector<Scalar> flaw)
      : prover_(prover),
        promise_(promise),
        candidates_(candidates),
        target_(target),
        point_(point),
        flaw_(std::move(flaw)),
        box_{point, point} {
    for (Index i = 0; i < point.size(); ++i) {
      if (!promise.is_number(i)) continue;
      const Scalar reach = promise.reach(i, false);
      Interval<Scalar> span{promise.off_by(i, point[i], -reach), promise.off_by(i, point[i], reach)};
      if (way(i) != 0) span = promise.span(i, point[i]);
      box_.lower[i] = span.lower;
      box_.upper[i] = span.upper;
      if (span.lower < span.upper || candidates.lower[i] < candidates.upper[i]) axes_.push_back(i);
    }
    deepen();
  }

  /// What lies outside it: every point that keeps one of these. They leave out a further `clearance`, in
  /// shares of the ranges, unless a tie is the target's. Each comes with the share by which `point` misses
  /// it.
  [[nodiscard]] std::vector<std::pair<Scalar, LinearLimit<Scalar>>> ways_out(Scalar clearance) const {
    std::vector<Side> sides = box_sides();
    for (Index r = 0; r < region_.M.rows(); ++r) {
      Real slack = region_.l[r];
      for (Index i = 0; i < flaw_.size(); ++i) {
        if (region_.M(r, i) != 0) slack -= Real(region_.M(r, i)) * flaw_[i];
      }
      add_side(-region_.M.row(r), slack, sides);
    }
    std::vector<Side> resting;
    for (const Side& side : sides) {
      if (side.slack > rests_within) continue;
      Side rest = reduced(side, resting);
      const Real length = rest.by_flaw.norm();
      if (length > independent) resting.push_back({rest.by_flaw / length, rest.by_point / length, 0});
    }

    std::vector<std::pair<Scalar, LinearLimit<Scalar>>> ways;
    std::vector<Side> lead;
    const Vector<Scalar> scores = prover_.scores(flaw_);
    add_side(rival_slopes(), Real(scores[rival_]) - scores[target_], lead);
    for (const Side& side : lead) {
      const bool may_tie = target_ < rival_ && side.slack > clearance;
      add_way_out(reduced(side, resting), may_tie ? 0 : clearance, ways);
    }
    const auto leads = std::ssize(ways);
    for (const Side& side : sides) add_way_out(reduced(side, resting), clearance, ways);
    std::stable_sort(ways.begin() + leads, ways.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    return ways;
  }

 private:
  using Real = Working<Scalar>;

  /// slack + by_flaw . dw + by_point . dz >= 0, for changes from flaw_ and point_ in shares of the ranges.
  struct Side {
    Vector<Real> by_flaw;
    Vector<Real> by_point;
    Real slack;
  };

  static constexpr Real rests_within = std::max<Real>(1e-11, 4 * std::numeric_limits<Scalar>::epsilon());
  static constexpr auto independent = Real(1e-6);
  static constexpr auto flat = Real(1e-11);

  /// 1 if all the candidates raise feature i, -1 if they lower it, and otherwise 0.
  [[nodiscard]] int way(Index i) const {
    const Scalar x = promise_.instance()[i];
    return candidates_.lower[i] > x ? 1 : candidates_.upper[i] < x ? -1 : 0;
  }
  [[nodiscard]] Real range(Index i) const { return promise_.outer().upper[i] - promise_.outer().lower[i]; }
  [[nodiscard]] Vector<Scalar> rival_slopes() const { return region_.T.row(rival_) - region_.T.row(target_); }

  /// Climbs the rival's lead: by a linear program within a region, and along its slopes to the next.
  void deepen() {
    constexpr int most_regions = 4;
    Box<Scalar> room = box_;
    for (const Index i : axes_) {
      if (promise_.is_whole()[i]) room.lower[i] = room.upper[i] = flaw_[i];
    }
    for (int n = 1;; ++n) {
      region_ = prover_.region_at(flaw_);
      rival_ = argmax(prover_.scores(flaw_));
      climb_in_region(room);
      if (n == most_regions || !climb_beyond(room)) return;
    }
  }

  void climb_in_region(const Box<Scalar>& room) {
    const Frame<Scalar> frame(room);
    if (frame.dimension() == 0) return;
    Halfspaces<Real> polytope = frame.box();
    frame.add_rows(region_.M, region_.l, polytope);
    std::vector<Real> objective = frame.local_function(rival_slopes(), 0);
    objective.back() = 0;
    DualSimplex<Real> simplex;
    try {
      if (std::isinf(simplex.maximise(polytope, frame.normalised(objective).data(), -infinity<Real>))) return;
    } catch (const GaveOut&) {
      return;
    }
    Vector<Scalar> worst = frame.raw(simplex.point());
    if (prover_.fails_at(target_, worst)) flaw_ = std::move(worst);
  }

  [[nodiscard]] bool climb_beyond(const Box<Scalar>& room) {
    const Vector<Scalar> slopes = rival_slopes();
    const Scalar lead = lead_of(target_, prover_.scores(flaw_));
    for (const Scalar share : {Scalar(1), Scalar(0.25), Scalar(0.03)}) {
      Vector<Scalar> trial = flaw_;
      for (const Index i : axes_) {
        if (slopes[i] != 0)
          trial[i] = std::lerp(flaw_[i], slopes[i] > 0 ? room.upper[i] : room.lower[i], share);
      }
      if (lead_of(target_, prover_.scores(trial)) >= lead - Scalar(1e-6) * std::abs(lead)) continue;
      flaw_ = std::move(trial);
      return true;
    }
    return false;
  }

  /// Those that move with the point come first, and so are the first to hold the flaw.
  [[nodiscard]] std::vector<Side> box_sides() const {
    const Index d = std::ssize(axes_);
    std::vector<Side> moving;
    std::vector<Side> still;
    for (Index k = 0; k < d; ++k) {
      const Index i = axes_[k];
      const Vector<Real> unit = Vector<Real>::Unit(d, k);
      const Vector<Real> none = Vector<Real>::Zero(d);
      const Real reach = promise_.reach(i, way(i) != 0);
      bool rests = false;
      for (const int sign : {-1, 1}) {  // The lower end, and the upper.
        const Real inwards = -sign;
        const bool goes_further = promise_.or_more() && way(i) == sign;
        const Box<Scalar>& ends = goes_further ? box_ : promise_.outer();
        const Real end = sign > 0 ? ends.upper[i] : ends.lower[i];
        still.push_back({inwards * unit, none, inwards * (flaw_[i] - end) / range(i)});
        if (goes_further) continue;
        moving.push_back(
            {inwards * unit, -inwards * unit, (inwards * (Real(flaw_[i]) - point_[i]) + reach) / range(i)});
        rests = rests || moving.back().slack <= rests_within;
      }
      // A whole value may move only by whole steps: with the point, or not at all.
      if (promise_.is_whole()[i] && !rests) moving.push_back({unit, none, 0});
    }
    moving.insert(moving.end(), still.begin(), still.end());
    return moving;
  }

  /// slack + slopes . dw >= 0, in raw units.
  void add_side(const Vector<Scalar>& slopes, Real slack, std::vector<Side>& sides) const {
    Vector<Real> by_flaw(axes_.size());
    for (Index k = 0; k < by_flaw.size(); ++k) by_flaw[k] = slopes[axes_[k]] * range(axes_[k]);
    const Real length = by_flaw.norm();
    if (length > 0) sides.push_back({by_flaw / length, Vector<Real>::Zero(by_flaw.size()), slack / length});
  }

  /// Gram-Schmidt. The flaw makes the shortest move that keeps it on the resting sides, so what is left of
  /// `by_flaw` has no effect.
  [[nodiscard]] static Side reduced(Side side, const std::vector<Side>& resting) {
    for (const Side& rest : resting) {
      const Real share = side.by_flaw.dot(rest.by_flaw);
      side.by_flaw -= share * rest.by_flaw;
      side.by_point -= share * rest.by_point;
    }
    return side;
  }

  void add_way_out(const Side& side, Scalar clearance,
                   std::vector<std::pair<Scalar, LinearLimit<Scalar>>>& ways) const {
    Vector<Real> slopes = side.by_point;
    for (Index k = 0; k < slopes.size(); ++k) {
      const bool is_fixed = candidates_.lower[axes_[k]] == candidates_.upper[axes_[k]];
      if (is_fixed || std::abs(slopes[k]) < flat) slopes[k] = 0;
    }
    const Real length = slopes.norm();
    if (length == 0) return;
    const Real miss = std::max<Real>(side.slack, 0) / length + clearance;
    LinearLimit<Scalar> limit{Vector<Scalar>::Zero(point_.size())};
    Real bound = -miss;
    for (Index k = 0; k < slopes.size(); ++k) {
      const Index i = axes_[k];
      limit.normal[i] = static_cast<Scalar>(slopes[k] / length / range(i));
      bound += Real(limit.normal[i]) * point_[i];
    }
    limit.bound = static_cast<Scalar>(bound);
    if (limit.excess(candidates_).lower <= 0) ways.emplace_back(static_cast<Scalar>(miss), std::move(limit));
  }

  const BoxProver<Scalar>& prover_;
  const Promise<Scalar>& promise_;
  const Box<Scalar>& candidates_;
  Index target_;
  const Vector<Scalar>& point_;
  Vector<Scalar> flaw_;
  Box<Scalar> box_;          ///< The part of the point's box that every candidate has in its own way.
  std::vector<Index> axes_;  ///< Along which the flaw or the point may move.
  LinearRegion<Scalar> region_;
  Index rival_ = 0;
};

}  // namespace explore::detail
