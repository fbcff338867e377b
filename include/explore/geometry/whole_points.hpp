#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "explore/geometry/projection.hpp"
#include "explore/geometry/thin_directions.hpp"
#include "explore/geometry/whole_grid.hpp"

namespace explore::detail {

/// Finds the point of a polytope that is on a grid and nearest to the origin in L2, by Lenstra's method.
///
/// If p is the polytope's nearest point and m are the multipliers of its tight rows, then
/// |x|^2 - |p|^2 = |x - p|^2 + sum of 2 m row(x). So the points that are at most `gap` farther in the square
/// form a flake: on a fine grid it is many steps wide along each axis, and far less than one thick. Branching
/// on axes would list it point by point. This branches on whole combinations of axes along which it is thin.
template <std::floating_point Real>
class WholePoints {
 public:
  using Limit = std::function<Real()>;
  using Visit = std::function<void(const Halfspaces<Real>&)>;

  /// All must outlive this.
  WholePoints(const WholeGrid<Real>& grid, const std::vector<Real>& weights, BatchedMeter& work)
      : full_grid_(grid), full_weights_(weights), work_(work) {}

  /// Visits the polytope with its whole axes fixed, at every choice that leaves a point nearer than limit(),
  /// which is finite. A visit may lower the limit.
  /// @throws GaveOut
  void search(Halfspaces<Real> polytope, const Limit& limit, const Visit& visit) {
    Projection<Real>(Norm::l2, full_weights_).confine(polytope, limit());
    full_grid_.round_inwards(polytope);
    std::vector<Index> varying;
    Real fixed_square = 0;
    for (Index k = 0; k < polytope.dimension(); ++k) {
      const Real cost = full_weights_[k] * polytope.lower[k];
      if (polytope.lower[k] > polytope.upper[k]) return;
      if (polytope.lower[k] < polytope.upper[k]) {
        varying.push_back(k);
      } else {
        fixed_square += cost * cost;
      }
    }
    if (std::none_of(varying.begin(), varying.end(), [&](Index k) { return full_grid_.is_whole(k); }))
      return visit(polytope);
    const auto rest_of_limit = [&] { return std::sqrt(std::max<Real>(limit() * limit() - fixed_square, 0)); };
    search_varying(restrict_to(varying, polytope), rest_of_limit, [&](const Halfspaces<Real>& fixed) {
      for (Index k = 0; k < d_; ++k) {
        polytope.lower[varying[k]] = fixed.lower[k];
        polytope.upper[varying[k]] = fixed.upper[k];
      }
      visit(polytope);
    });
  }

 private:
  static constexpr Real gap_growth = 4;
  /// A combination is held within this of a whole value, since two opposite rows could part by rounding.
  static constexpr Real slack = Real(0.01);

  struct Round {
    const ThinDirections<double>& thin;
    Real radius;
    const Limit& limit;
    const Visit& visit;
    Halfspaces<Real> slice;  ///< The rows that cut the flake, and two for each direction that is fixed.
    Vector<double> values;   ///< Of those directions, counted from start_.
  };

  /// From here on only the `varying` axes exist.
  Halfspaces<Real> restrict_to(const std::vector<Index>& varying, const Halfspaces<Real>& polytope) {
    d_ = std::ssize(varying);
    grid_ = {};
    std::vector<Real> weights;
    std::vector<Real> fixed_part = polytope.lower;
    Halfspaces<Real> part;
    for (const Index k : varying) {
      grid_.steps.push_back(full_grid_.steps[k]);
      grid_.offsets.push_back(full_grid_.offsets[k]);
      weights.push_back(full_weights_[k]);
      part.lower.push_back(polytope.lower[k]);
      part.upper.push_back(polytope.upper[k]);
      fixed_part[k] = 0;
    }
    for (Index r = 0; r < polytope.size(); ++r) {
      for (const Index k : varying) part.rows.push_back(polytope.row(r)[k]);
      part.rows.push_back(evaluate(polytope.row(r), fixed_part.data(), polytope.dimension()));
    }
    projection_.emplace(Norm::l2, std::move(weights), &work_);
    return part;
  }

  void search_varying(const Halfspaces<Real>& polytope, const Limit& limit, const Visit& visit) {
    const Real distance = projection_->solve(polytope);
    if (!(distance < limit())) return;
    const std::vector<Real> nearest = projection_->point();
    const std::vector<std::vector<Real>> walls = walls_of(polytope);
    axes_.clear();
    start_.clear();
    Real gap = infinity<Real>;
    for (Index k = 0; k < d_; ++k) {
      if (!grid_.is_whole(k)) continue;
      axes_.push_back(k);
      start_.push_back(std::round(grid_.count(k, nearest[k])));
      const Real step = grid_.steps[k] * projection_->weights()[k];
      gap = std::min(gap, step * step);
    }

    // The flake grows until it holds a point, since the limit may be far above the answer.
    gap = std::max({gap, distance * distance * zero_tolerance<Real>, last_gap_ / gap_growth});
    for (Real radius = distance; radius < limit(); gap *= gap_growth) {
      const Real before = limit();
      const Real whole_gap = (before - distance) * (before + distance);
      if (whole_gap <= 2 * gap_growth * gap) gap = whole_gap;
      radius = gap == whole_gap ? before : std::sqrt(distance * distance + gap);
      work_.charge(256 * d_ * d_ * std::ssize(axes_));
      const ThinDirections<double> thin(shape_of(polytope, walls, gap));
      Round round{thin,
                  radius,
                  limit,
                  visit,
                  near_rows(polytope, nearest, gap),
                  Vector<double>::Zero(std::ssize(axes_))};
      branch(round, 0, nearest);
      if (limit() < before) last_gap_ = (limit() - distance) * (limit() + distance);
    }
  }

  /// Without the rows that hold everywhere within the root of `gap` from `point`.
  [[nodiscard]] Halfspaces<Real> near_rows(const Halfspaces<Real>& polytope, const std::vector<Real>& point,
                                           Real gap) const {
    Halfspaces<Real> result{polytope.lower, polytope.upper};
    for (Index r = 0; r < polytope.size(); ++r) {
      Real square = 0;
      for (Index k = 0; k < d_; ++k) {
        const Real slope = polytope.row(r)[k] / projection_->weights()[k];
        square += slope * slope;
      }
      if (evaluate(polytope.row(r), point.data(), d_) <= std::sqrt(square * gap)) result.add(polytope.row(r));
    }
    return result;
  }

  /// After a projection: the normal of each tight row or side, times twice its multiplier.
  [[nodiscard]] std::vector<std::vector<Real>> walls_of(const Halfspaces<Real>& polytope) const {
    std::vector<std::vector<Real>> walls;
    for (const auto& [row, multiplier] : projection_->tight_rows())
      add_scaled(walls.emplace_back(d_).data(), polytope.row(row), 2 * multiplier, d_);
    const std::vector<Real> of_rows = projection_->separating_plane(polytope);
    for (Index k = 0; k < d_; ++k) {
      const Real x = projection_->point()[k];
      const Real weight = projection_->weights()[k];
      if (x == polytope.lower[k] || x == polytope.upper[k])
        walls.emplace_back(d_)[k] = 2 * (weight * weight * x - of_rows[k]);
    }
    return walls;
  }

  /// An ellipsoid like the flake, in whole steps. From a ball of squared radius `gap`, each wall a flattens
  /// it to |a . x| <= gap / 2, which adds a term of rank one to its inverse (Sherman and Morrison).
  [[nodiscard]] Rows<double> shape_of(const Halfspaces<Real>& polytope,
                                      const std::vector<std::vector<Real>>& walls, Real gap) const {
    constexpr Real flattest = Real(1e-10);  // Keeps the shape positive despite rounding.
    Rows<Real> shape = Rows<Real>::Zero(d_, d_);
    for (Index k = 0; k < d_; ++k) {
      const Real reach =
          std::min(std::sqrt(gap) / projection_->weights()[k], polytope.upper[k] - polytope.lower[k]);
      shape(k, k) = reach * reach;
    }
    std::vector<Real> image(d_);
    for (const std::vector<Real>& wall : walls) {
      for (Index k = 0; k < d_; ++k) image[k] = dot(&shape(k, 0), wall.data(), d_);
      const Real width = dot(image.data(), wall.data(), d_) * (1 + flattest) + gap * gap / 4;
      for (Index k = 0; k < d_; ++k) add_scaled(&shape(k, 0), image.data(), -image[k] / width, d_);
    }
    const Index m = std::ssize(axes_);
    Rows<double> in_steps(m, m);
    for (Index i = 0; i < m; ++i) {
      for (Index j = 0; j < m; ++j) {
        const Real steps = grid_.steps[axes_[i]] * grid_.steps[axes_[j]];
        in_steps(i, j) = static_cast<double>(shape(axes_[i], axes_[j]) / steps);
      }
    }
    return in_steps;
  }

  /// Tries the whole values of direction `level`, outwards from its value at the slice's nearest point. The
  /// distance is convex in that value, so a side ends at its first miss.
  void branch(Round& round, Index level, const std::vector<Real>& nearest) {
    if (level == std::ssize(axes_)) return visit_point(round);
    std::vector<Real> direction(d_ + 1);
    Real size = 0;
    for (Index i = 0; i < std::ssize(axes_); ++i) {
      const Index k = axes_[i];
      direction[k] = static_cast<Real>(round.thin.directions()(level, i)) / grid_.steps[k];
      direction[d_] -= direction[k] * grid_.value(k, start_[i]);
      size = std::max(size, std::abs(direction[k]));
    }
    const Real middle = evaluate(direction.data(), nearest.data(), d_);
    const Real constant = direction[d_];
    std::array next{std::floor(middle), std::floor(middle) + 1};
    const std::size_t rows = round.slice.rows.size();
    while (std::isfinite(next[0]) || std::isfinite(next[1])) {
      const int side = middle - next[0] <= next[1] - middle ? 0 : 1;
      const Real outwards = side == 0 ? -1 : 1;
      for (const Real sign : {Real(1), Real(-1)}) {
        direction[d_] = constant - next[side] + sign * slack;
        round.slice.add(direction.data(), sign / size);
      }
      work_.charge(64 * (d_ + 1) * (round.slice.size() + level * level));
      if (projection_->solve(round.slice) < std::min(round.radius, round.limit())) {
        round.values[level] = static_cast<double>(next[side]);
        branch(round, level + 1, std::vector<Real>(projection_->point()));
        next[side] += outwards;
      } else {
        next[side] = outwards * infinity<Real>;
      }
      round.slice.rows.resize(rows);
    }
  }

  void visit_point(const Round& round) const {
    Halfspaces<Real> fixed{round.slice.lower, round.slice.upper};
    for (Index i = 0; i < std::ssize(axes_); ++i) {
      const Index k = axes_[i];
      const auto steps = static_cast<Real>(round.thin.inverse().row(i).dot(round.values.transpose()));
      const Real value = grid_.value(k, start_[i] + steps);
      if (value < fixed.lower[k] - grid_.steps[k] / 2 || value > fixed.upper[k] + grid_.steps[k] / 2) return;
      fixed.lower[k] = fixed.upper[k] = value;
    }
    round.visit(fixed);
  }

  const WholeGrid<Real>& full_grid_;
  const std::vector<Real>& full_weights_;
  BatchedMeter& work_;
  Real last_gap_ = 0;  ///< Of the last point found. Neighbouring polytopes have flakes of like size.
  // The rest is over the axes that vary.
  Index d_ = 0;
  WholeGrid<Real> grid_;
  std::optional<Projection<Real>> projection_;
  std::vector<Index> axes_;  ///< The whole ones.
  std::vector<Real> start_;  ///< Their counts, rounded, at the nearest point.
};

}  // namespace explore::detail
