#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/geometry/least_squares_point.hpp"
#include "explore/geometry/simplex.hpp"

namespace explore::detail {

/// The same polytope over (up, down), where x = up - down and neither is negative. The L1 norm is linear
/// there.
template <std::floating_point Real>
void split_signs(const Halfspaces<Real>& polytope, Halfspaces<Real>& lifted) {
  const Index d = polytope.dimension();
  lifted.lower.resize(2 * d);
  lifted.upper.resize(2 * d);
  lifted.rows.clear();
  for (Index k = 0; k < d; ++k) {
    lifted.lower[k] = std::max<Real>(polytope.lower[k], 0);
    lifted.upper[k] = std::max<Real>(polytope.upper[k], 0);
    lifted.lower[d + k] = std::max<Real>(-polytope.upper[k], 0);
    lifted.upper[d + k] = std::max<Real>(-polytope.lower[k], 0);
  }
  for (Index r = 0; r < polytope.size(); ++r) {
    const Real* row = polytope.row(r);
    lifted.rows.insert(lifted.rows.end(), row, row + d);
    for (Index k = 0; k < d; ++k) lifted.rows.push_back(-row[k]);
    lifted.rows.push_back(row[d]);
  }
}

/// Finds the point of a polytope that is nearest to the origin, in a weighted norm.
template <std::floating_point Real>
class Projection {
 public:
  /// Weights are positive; for Norm::linf they may be 0.
  Projection(Norm norm, std::vector<Real> weights, BatchedMeter* work = nullptr)
      : norm_(norm),
        weights_(std::move(weights)),
        d_(std::ssize(weights_)),
        work_(work),
        least_squares_(work),
        simplex_(work) {}

  [[nodiscard]] Norm norm() const { return norm_; }
  [[nodiscard]] const std::vector<Real>& weights() const { return weights_; }

  [[nodiscard]] Real length(const Real* x) const {
    Real total = 0;
    for (Index k = 0; k < d_; ++k) {
      const Real part = weights_[k] * std::abs(x[k]);
      total = norm_ == Norm::linf ? std::max(total, part) : total + (norm_ == Norm::l2 ? part * part : part);
    }
    return norm_ == Norm::l2 ? std::sqrt(total) : total;
  }

  /// To the nearest point of the polytope's box. Infinite if that is empty.
  [[nodiscard]] Real distance_to_box(const Halfspaces<Real>& polytope) {
    corner_.resize(d_);
    for (Index k = 0; k < d_; ++k) {
      if (polytope.lower[k] > polytope.upper[k]) return infinity<Real>;
      corner_[k] = std::clamp<Real>(0, polytope.lower[k], polytope.upper[k]);
    }
    return length(corner_.data());
  }

  /// To the farthest corner of the polytope's box.
  [[nodiscard]] Real farthest(const Halfspaces<Real>& polytope) {
    corner_.resize(d_);
    for (Index k = 0; k < d_; ++k) corner_[k] = std::max(-polytope.lower[k], polytope.upper[k]);
    return length(corner_.data());
  }

  /// Narrows the polytope's box to the ball of `radius`.
  void confine(Halfspaces<Real>& polytope, Real radius) const {
    for (Index k = 0; k < d_; ++k) {
      if (weights_[k] == 0) continue;
      polytope.lower[k] = std::max(polytope.lower[k], -radius / weights_[k]);
      polytope.upper[k] = std::min(polytope.upper[k], radius / weights_[k]);
    }
  }

  /// The distance, which is infinite if the polytope is empty.
  /// @throws GaveOut
  Real solve(const Halfspaces<Real>& polytope) {
    tight_.clear();
    point_.resize(d_);
    for (Index k = 0; k < d_; ++k) {
      if (polytope.lower[k] > polytope.upper[k]) return infinity<Real>;
      point_[k] = std::clamp<Real>(0, polytope.lower[k], polytope.upper[k]);
    }
    if (polytope.holds(point_.data(), zero_tolerance<Real> / 32)) return length(point_.data());
    const bool found = norm_ == Norm::l2   ? solve_l2(polytope)
                       : norm_ == Norm::l1 ? solve_l1(polytope)
                                           : solve_linf(polytope);
    for (Index k = 0; k < d_; ++k) point_[k] = std::clamp(point_[k], polytope.lower[k], polytope.upper[k]);
    return found ? length(point_.data()) : infinity<Real>;
  }

  [[nodiscard]] const std::vector<Real>& point() const { return point_; }
  /// The rows that keep the last point from being nearer, with their multipliers.
  [[nodiscard]] const std::vector<std::pair<Index, Real>>& tight_rows() const { return tight_; }

  /// Those rows as one: an affine function that is at least 0 on the polytope, and 0 at the point.
  [[nodiscard]] std::vector<Real> separating_plane(const Halfspaces<Real>& polytope) const {
    std::vector<Real> plane(d_ + 1);
    for (const auto& [row, multiplier] : tight_)
      add_scaled(plane.data(), polytope.row(row), multiplier, d_ + 1);
    return plane;
  }

  /// In L-infinity many points are nearest. This moves the last one to that with the least L1 norm.
  void tidy(Halfspaces<Real> polytope) {
    if (norm_ != Norm::linf) return;
    confine(polytope, length(point_.data()));
    Projection least(Norm::l1, weights_, work_);
    for (Real& weight : least.weights_) weight = weight > 0 ? weight : 1;
    if (std::isfinite(least.solve(polytope))) point_ = least.point_;
  }

 private:
  template <class Solver>
  void note_tight_rows(const Solver& solver) {
    tight_.clear();
    solver.for_each_tight_row([&](Index row, Real multiplier) { tight_.emplace_back(row, multiplier); });
  }

  bool solve_l2(const Halfspaces<Real>& polytope) {
    const bool found = least_squares_.solve(polytope, weights_, point_);
    note_tight_rows(least_squares_);
    return found;
  }

  bool solve_l1(const Halfspaces<Real>& polytope) {
    split_signs(polytope, lifted_);
    std::vector<Real> objective(2 * d_ + 1);
    for (Index k = 0; k < d_; ++k) objective[k] = objective[d_ + k] = -weights_[k];
    if (std::isinf(simplex_.maximise(lifted_, objective.data(), -infinity<Real>))) return false;
    for (Index k = 0; k < d_; ++k) point_[k] = simplex_.point()[k] - simplex_.point()[d_ + k];
    note_tight_rows(simplex_);
    return true;
  }

  /// Grows a cube. While it misses the polytope, the simplex method gives a plane between them, and the
  /// cube grows to touch that plane: Newton's method on a concave piecewise-linear function.
  bool solve_linf(const Halfspaces<Real>& polytope) {
    Real radius = length(point_.data());
    cube_.rows = polytope.rows;
    for (int round = 0; round < 200; ++round) {
      set_cube(polytope, radius);
      const Real depth = deepest_point(
          cube_, [](Index) { return true; }, simplex_, lifted_);
      std::copy_n(simplex_.point(), d_, point_.begin());
      if (depth >= -zero_tolerance<Real> / 32) return true;
      note_tight_rows(simplex_);
      const Real grown = radius_to_reach(polytope, separating_plane(polytope), radius);
      if (std::isinf(grown)) return false;
      if (grown == radius) return true;
      radius = grown;
    }
    throw GaveOut(StopReason::arithmetic);
  }

  void set_cube(const Halfspaces<Real>& polytope, Real radius) {
    cube_.lower = polytope.lower;
    cube_.upper = polytope.upper;
    confine(cube_, radius);
    for (Index k = 0; k < d_; ++k) {  // Rounding must not empty it.
      cube_.lower[k] = std::min(cube_.lower[k], polytope.upper[k]);
      cube_.upper[k] = std::max(cube_.upper[k], polytope.lower[k]);
    }
  }

  Real radius_to_reach(const Halfspaces<Real>& polytope, const std::vector<Real>& plane, Real radius) {
    for (Index round = 0; round <= d_; ++round) {  // In each, one more axis reaches the box.
      set_cube(polytope, radius);
      const Real gap = -cube_.range(plane.data()).upper;
      if (gap <= zero_tolerance<Real> / 128) break;
      Real rate = 0;
      for (Index k = 0; k < d_; ++k) {
        const bool grows =
            plane[k] > 0 ? cube_.upper[k] < polytope.upper[k] : cube_.lower[k] > polytope.lower[k];
        if (grows) rate += std::abs(plane[k]) / weights_[k];
      }
      if (rate == 0) return gap <= zero_tolerance<Real> / 32 ? radius : infinity<Real>;
      radius += gap / rate;
    }
    return radius;
  }

  Norm norm_;
  std::vector<Real> weights_;
  Index d_;
  BatchedMeter* work_;
  std::vector<Real> point_;
  std::vector<Real> corner_;
  std::vector<std::pair<Index, Real>> tight_;
  LeastSquaresPoint<Real> least_squares_;
  DualSimplex<Real> simplex_;
  Halfspaces<Real> lifted_;
  Halfspaces<Real> cube_;
};

}  // namespace explore::detail
