#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/geometry/halfspaces.hpp"

namespace explore::detail {

/// The point of a polytope with the least weighted Euclidean norm, by Goldfarb and Idnani's dual method.
///
/// Invariant: with y = weights * x, y is the nearest point of the active constraints' intersection, and
/// their multipliers are not negative. Each step adds a violated constraint, dropping those whose multiplier
/// would turn negative. An active side of the box just removes its coordinate, so a step costs
/// O(k^2 d) for k active rows however many sides are active.
template <std::floating_point Real>
class LeastSquaresPoint {
 public:
  explicit LeastSquaresPoint(BatchedMeter* work = nullptr) : work_(work) {}

  /// False if the polytope is empty.
  bool solve(const Halfspaces<Real>& polytope, const std::vector<Real>& weights, std::vector<Real>& x) {
    d_ = polytope.dimension();
    rows_.clear();
    normals_.clear();
    side_.assign(d_, 0);
    side_multiplier_.assign(d_, 0);
    x.assign(d_, 0);
    for (Index steps = 0; steps < 100 + 20 * (d_ + polytope.size()); ++steps) {
      const Violated next = most_violated(polytope, x);
      if (next.gap <= zero_tolerance<Real> / 32) return true;
      spend_step(work_, polytope.size() + std::ssize(rows_) * std::ssize(rows_), d_);
      normal_.assign(d_, 0);
      if (next.row < 0) normal_[next.axis] = next.side / weights[next.axis];
      for (Index k = 0; k < d_ && next.row >= 0; ++k) normal_[k] = polytope.row(next.row)[k] / weights[k];
      if (!activate(next, weights, x)) return false;
      if (next.row < 0) x[next.axis] = next.side > 0 ? polytope.lower[next.axis] : polytope.upper[next.axis];
    }
    throw GaveOut(StopReason::arithmetic);
  }

  template <class Visitor>
  void for_each_tight_row(const Visitor& visit) const {
    for (const ActiveRow& active : rows_) visit(active.row, active.multiplier);
  }

 private:
  struct Violated {
    Real gap = 0;
    Index row = -1;  ///< Or, if negative, the side of an axis: 1 is the lower.
    Index axis = 0;
    Real side = 0;
  };
  struct ActiveRow {
    Index row;
    Real multiplier;
  };

  [[nodiscard]] Violated most_violated(const Halfspaces<Real>& polytope, const std::vector<Real>& x) const {
    Violated worst;
    for (Index r = 0; r < polytope.size(); ++r) {
      const Real gap = -evaluate(polytope.row(r), x.data(), d_);
      if (gap > worst.gap) worst = {gap, r};
    }
    for (Index k = 0; k < d_; ++k) {
      if (polytope.lower[k] - x[k] > worst.gap) worst = {polytope.lower[k] - x[k], -1, k, 1};
      if (x[k] - polytope.upper[k] > worst.gap) worst = {x[k] - polytope.upper[k], -1, k, -1};
    }
    return worst;
  }

  /// Takes the first `count` basis vectors out of `vector`, twice for accuracy, noting how much of each.
  void orthogonalise(Real* vector, Index count, Real* amounts) const {
    for (Index k = 0; k < d_; ++k) vector[k] = side_[k] == 0 ? vector[k] : 0;
    std::fill_n(amounts, count, 0);
    for (int pass = 0; pass < 2; ++pass) {
      for (Index i = 0; i < count; ++i) {
        const Real amount = dot(&basis_[i * d_], vector, d_);
        add_scaled(vector, &basis_[i * d_], -amount, d_);
        amounts[i] += amount;
      }
    }
  }

  /// Writes normal_ = step_ + sum of rates_ * (active rows) + side_rates_ * (active sides), with step_
  /// orthogonal to them all. The factors of the rows before `factored_` still hold.
  void decompose() {
    const Index count = std::ssize(rows_);
    basis_.resize(count * d_);
    triangle_.resize(count * (count + 1) / 2);
    for (Index i = std::min(factored_, count); i < count; ++i) {
      Real* vector = &basis_[i * d_];
      Real* column = &triangle_[i * (i + 1) / 2];
      std::copy_n(&normals_[i * d_], d_, vector);
      orthogonalise(vector, i, column);
      column[i] = std::sqrt(dot(vector, vector, d_));
      if (!(column[i] > 0)) throw GaveOut(StopReason::arithmetic);
      for (Index k = 0; k < d_; ++k) vector[k] /= column[i];
    }
    factored_ = count;
    step_ = normal_;
    rates_.resize(count);
    orthogonalise(step_.data(), count, rates_.data());
    side_rates_ = normal_;
    for (Index i = count - 1; i >= 0; --i) {
      const Real* column = &triangle_[i * (i + 1) / 2];
      rates_[i] /= column[i];
      for (Index j = 0; j < i; ++j) rates_[j] -= rates_[i] * column[j];
      add_scaled(side_rates_.data(), &normals_[i * d_], -rates_[i], d_);
    }
    for (Index k = 0; k < d_; ++k) side_rates_[k] *= side_[k];
  }

  /// How far step_ mends the constraint: its squared length, or 0 where that is only rounding.
  [[nodiscard]] Real progress(const std::vector<Real>& weights) const {
    Real left = 0;  // Both in the polytope's own units, where tolerances mean something.
    Real whole = 0;
    for (Index k = 0; k < d_; ++k) {
      left = std::max(left, std::abs(step_[k] * weights[k]));
      whole = std::max(whole, std::abs(normal_[k] * weights[k]));
    }
    return left > whole * zero_tolerance<Real> / 16 ? dot(step_.data(), step_.data(), d_) : 0;
  }

  bool activate(Violated next, const std::vector<Real>& weights, std::vector<Real>& x) {
    for (Real multiplier = 0;;) {
      decompose();
      const Real rate = progress(weights);
      Real length = rate > 0 ? std::max<Real>(next.gap, 0) / rate : infinity<Real>;
      Index blocker = -1;  // Rows from 0, sides from the number of rows.
      const auto consider = [&](Index which, Real held, Real used) {
        if (used > 0 && held < length * used)
          std::tie(length, blocker) = std::pair(std::max<Real>(held, 0) / used, which);
      };
      const Index count = std::ssize(rows_);
      for (Index i = 0; i < count; ++i) consider(i, rows_[i].multiplier, rates_[i]);
      for (Index k = 0; k < d_; ++k) consider(count + k, side_multiplier_[k], side_rates_[k]);
      if (std::isinf(length)) return false;

      for (Index i = 0; i < count; ++i) rows_[i].multiplier -= length * rates_[i];
      for (Index k = 0; k < d_; ++k) {
        side_multiplier_[k] -= length * side_rates_[k];
        if (rate > 0) x[k] += length * step_[k] / weights[k];
      }
      multiplier += length;
      next.gap -= length * rate;
      if (blocker < 0) {
        add(next, multiplier / (next.row < 0 ? weights[next.axis] : 1));
        return true;
      }
      drop(blocker);
    }
  }

  void add(const Violated& constraint, Real multiplier) {
    if (constraint.row < 0) {
      side_[constraint.axis] = constraint.side;
      side_multiplier_[constraint.axis] = multiplier;
      factored_ = 0;
    } else {
      rows_.push_back({constraint.row, multiplier});
      normals_.insert(normals_.end(), normal_.begin(), normal_.end());
    }
  }

  void drop(Index which) {
    const Index count = std::ssize(rows_);
    factored_ = which < count ? which : 0;
    if (which < count) {
      rows_.erase(rows_.begin() + which);
      normals_.erase(normals_.begin() + which * d_, normals_.begin() + (which + 1) * d_);
    } else {
      side_[which - count] = side_multiplier_[which - count] = 0;
    }
  }

  BatchedMeter* work_;
  Index d_ = 0;
  Index factored_ = 0;
  std::vector<ActiveRow> rows_;
  std::vector<Real> normals_;  ///< Of the active rows, by y.
  std::vector<Real> side_;     ///< For each axis: 1 at its lower side, -1 at its upper, 0 if free.
  std::vector<Real> side_multiplier_;
  std::vector<Real> basis_;     ///< With triangle_, the QR factors of normals_ on the free axes.
  std::vector<Real> triangle_;  ///< Packed by columns.
  std::vector<Real> normal_;
  std::vector<Real> step_;
  std::vector<Real> rates_;
  std::vector<Real> side_rates_;
};

}  // namespace explore::detail
