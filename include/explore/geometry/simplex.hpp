#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/geometry/halfspaces.hpp"
#include "explore/geometry/lanes.hpp"

namespace explore::detail {

/// A dense dual simplex method for a box cut by tens of rows.
///
/// It starts at the box's best corner and repairs one violated row at a time. The current point is fixed by
/// d tight constraints, the columns: each is a variable at one of its bounds, or a row at zero. The tableau
/// holds only the variables that rows have freed, so a pivot costs O(d) for each tight row.
///
/// Invariant: loosening any column lowers the objective, so the current value is always an upper bound.
template <std::floating_point Real>
class DualSimplex final : public LinearSolver<Real> {
 public:
  explicit DualSimplex(BatchedMeter* work = nullptr) : work_(work) {}

  Real maximise(const Halfspaces<Real>& polytope, const Real* objective, Real enough) override {
    Pivots fine{zero_tolerance<Real> / 16};
    const Real value = iterate(polytope, objective, enough, fine);
    if (fine.least > doubtful_pivot || std::isinf(value)) return value;
    const Real rounding = 16 * std::numeric_limits<Real>::epsilon() / fine.least;
    if (proven_bound(polytope, objective) <= value + rounding) return value;
    // On a flat polytope, rounding has passed for a pivot and broken the invariant.
    Pivots coarse{doubtful_pivot};
    return iterate(polytope, objective, enough, coarse);
  }

  /// Where the last maximum was reached.
  [[nodiscard]] const Real* point() const { return x_.data(); }

  /// Calls visit(row, multiplier) for the rows that hold the last maximum down.
  template <class Visitor>
  void for_each_tight_row(const Visitor& visit) const {
    for (Index j = 0; j < d_; ++j) {
      if (column_[j] >= d_ && cost_[j] < 0) visit(column_[j] - d_, -cost_[j]);
    }
  }

 private:
  static constexpr Real feasibility = zero_tolerance<Real> / 32;

  /// Constraints are numbered: variables from 0, rows from d.
  struct Violation {
    Real amount = 0;
    Index constraint = 0;
    Index freed = -1;  ///< For a variable, its row of the tableau.
    Real sign = 1;     ///< Whether its value must rise or fall.
  };
  struct Candidate {
    Real ratio;
    Index column;
  };

  /// Both as shares of the largest term in the pivot's row.
  struct Pivots {
    Real noise;      ///< None is taken that is under this.
    Real least = 1;  ///< Of those that were taken.
  };
  static constexpr Real doubtful_pivot = 4096 * zero_tolerance<Real>;

  Real iterate(const Halfspaces<Real>& polytope, const Real* objective, Real enough, Pivots& sizes) {
    if (!start(polytope, objective)) return -infinity<Real>;
    const Index patience = 20 + 3 * (d_ + polytope.size());
    for (Index pivots = 0; pivots < 20 * patience; ++pivots) {
      const Real value = evaluate(objective, x_.data(), d_);
      if (value < enough) return value;
      spend_step(work_, polytope.size(), d_);
      const Violation worst = find_violation(polytope, pivots > patience);
      if (worst.amount <= feasibility) return value;
      if (!repair(polytope, worst, pivots > patience, sizes)) return -infinity<Real>;
    }
    throw GaveOut(StopReason::arithmetic);
  }

  /// The objective plus any positive multiples of rows is an upper bound, whatever the tableau has become.
  [[nodiscard]] Real proven_bound(const Halfspaces<Real>& polytope, const Real* objective) const {
    std::vector<Real> sum(objective, objective + d_ + 1);
    for_each_tight_row(
        [&](Index row, Real multiplier) { add_scaled(sum.data(), polytope.row(row), multiplier, d_ + 1); });
    return polytope.range(sum.data()).upper;
  }

  bool start(const Halfspaces<Real>& polytope, const Real* objective) {
    d_ = polytope.dimension();
    stride_ = padded(d_);
    free_count_ = 0;
    room_in(x_, d_);
    room_in(column_, d_);
    room_in(loosens_, d_);
    room_in(freed_, d_ + 1);
    room_in(candidates_, d_);
    room_in(tableau_, (std::min(d_, polytope.size()) + 1) * stride_);
    std::fill_n(room_in(cost_, stride_), stride_, 0);
    std::fill_n(room_in(pivot_row_, stride_), stride_, 0);
    for (Index j = 0; j < d_; ++j) {
      if (polytope.lower[j] > polytope.upper[j]) return false;
      const bool up = objective[j] > 0;
      x_[j] = up ? polytope.upper[j] : polytope.lower[j];
      loosens_[j] = up ? -1 : 1;
      column_[j] = j;
      cost_[j] = objective[j];
    }
    return true;
  }

  /// The worst one or, against cycling, the first (Bland's rule).
  [[nodiscard]] Violation find_violation(const Halfspaces<Real>& polytope, bool first) const {
    Violation worst;
    const auto consider = [&](const Violation& next) {
      if (next.amount <= feasibility) return;
      if (worst.amount == 0 || (first ? next.constraint < worst.constraint : next.amount > worst.amount))
        worst = next;
    };
    for (Index b = 0; b < free_count_; ++b) {
      const Index v = freed_[b];
      consider({polytope.lower[v] - x_[v], v, b, 1});
      consider({x_[v] - polytope.upper[v], v, b, -1});
    }
    with_dimension(d_, [&](auto d) {
      const Real* row = polytope.rows.data();
      for (Index r = 0, count = polytope.size(); r < count; ++r, row += d + 1)
        consider({-evaluate(row, x_.data(), d), d + r});
    });
    return worst;
  }

  /// Sets pivot_row_ to the violated constraint's rates by each column. Returns the size of its terms.
  Real express(const Halfspaces<Real>& polytope, const Violation& violation) {
    Real size = 0;
    if (violation.freed >= 0) {
      std::copy_n(&tableau_[violation.freed * stride_], stride_, pivot_row_.data());
    } else {
      const Real* row = polytope.row(violation.constraint - d_);
      for (Index j = 0; j < d_; ++j) {
        pivot_row_[j] = column_[j] < d_ ? row[column_[j]] : 0;
        size = std::max(size, std::abs(row[j]));
      }
      for (Index b = 0; b < free_count_; ++b)
        add_lanes(pivot_row_.data(), &tableau_[b * stride_], row[freed_[b]], d_);
    }
    for (Index j = 0; j < d_; ++j) size = std::max(size, std::abs(pivot_row_[j]));
    return size;
  }

  /// Loosens the columns that cost least for what they mend. A variable that reaches its other bound first
  /// just stays there; the column that closes the gap is exchanged. False if none can.
  bool repair(const Halfspaces<Real>& polytope, const Violation& violation, bool bland, Pivots& sizes) {
    const Real size = express(polytope, violation);
    const Real noise = size * sizes.noise;
    Index count = 0;
    for (Index j = 0; j < d_; ++j) {
      const Real rate = violation.sign * pivot_row_[j] * loosens_[j];
      candidates_[count] = {std::abs(cost_[j]) / std::max(rate, noise), j};
      count += rate > noise ? 1 : 0;
    }
    const auto dearer = [&](const Candidate& a, const Candidate& b) {
      if (a.ratio != b.ratio) return a.ratio > b.ratio;
      return bland ? column_[a.column] > column_[b.column]
                   : std::abs(pivot_row_[a.column]) < std::abs(pivot_row_[b.column]);
    };
    const bool heap = count > 32;
    if (heap) std::make_heap(candidates_.begin(), candidates_.begin() + count, dearer);
    for (Real gap = violation.amount; count > 0; --count) {
      const auto end = candidates_.begin() + count;
      if (heap) {
        std::pop_heap(candidates_.begin(), end, dearer);
      } else {
        std::iter_swap(std::max_element(candidates_.begin(), end, dearer), end - 1);
      }
      const Index j = (end - 1)->column;
      const Index v = column_[j];
      const Real rate = std::abs(pivot_row_[j]);
      const Real width = v < d_ ? polytope.upper[v] - polytope.lower[v] : infinity<Real>;
      if (bland || gap - width * rate <= feasibility) {
        move(j, loosens_[j] * gap / rate);
        exchange(polytope, violation, j);
        if (rate < sizes.least * size) sizes.least = rate / size;
        return true;
      }
      gap -= width * rate;
      move(j, loosens_[j] * width);
      x_[v] = loosens_[j] > 0 ? polytope.upper[v] : polytope.lower[v];
      loosens_[j] = -loosens_[j];
    }
    return false;
  }

  void move(Index j, Real step) {
    if (column_[j] < d_) x_[column_[j]] += step;
    for (Index b = 0; b < free_count_; ++b) x_[freed_[b]] += step * tableau_[b * stride_ + j];
  }

  void exchange(const Halfspaces<Real>& polytope, const Violation& violation, Index j) {
    if (violation.freed >= 0) {
      const Index v = violation.constraint;
      x_[v] = violation.sign > 0 ? polytope.lower[v] : polytope.upper[v];
      --free_count_;
      freed_[violation.freed] = freed_[free_count_];
      std::copy_n(&tableau_[free_count_ * stride_], stride_, &tableau_[violation.freed * stride_]);
    }
    if (column_[j] < d_) {
      Real* row = room_in(tableau_, (free_count_ + 1) * stride_) + free_count_ * stride_;
      std::fill_n(row, stride_, 0);
      row[j] = 1;
      freed_[free_count_++] = column_[j];
    }
    const Real inverse = 1 / pivot_row_[j];
    const auto substitute = [&](Real* row) {
      const Real factor = row[j] * inverse;
      add_lanes(row, pivot_row_.data(), -factor, d_);
      row[j] = factor;
    };
    for (Index b = 0; b < free_count_; ++b) substitute(&tableau_[b * stride_]);
    substitute(cost_.data());
    column_[j] = violation.constraint;
    loosens_[j] = violation.sign;
  }

  BatchedMeter* work_;
  Index d_ = 0;
  Index stride_ = 0;
  Index free_count_ = 0;
  std::vector<Real> x_;
  std::vector<Index> column_;  ///< The constraint that each column holds tight.
  std::vector<Real> loosens_;  ///< The sign of the only change that a column allows.
  std::vector<Real> cost_;     ///< The objective's rate by each column.
  std::vector<Index> freed_;   ///< The variable of each row of the tableau.
  std::vector<Real> tableau_;
  std::vector<Real> pivot_row_;
  std::vector<Candidate> candidates_;
};

/// Maximises the least value of the rows that `counts(row)` picks, keeping the other rows at 0 or more.
/// The result is at most 1, and -infinity if those others leave nothing. The point is simplex.point().
template <std::floating_point Real, class Picker>
Real deepest_point(const Halfspaces<Real>& polytope, const Picker& counts, DualSimplex<Real>& simplex,
                   Halfspaces<Real>& scratch) {
  const Index d = polytope.dimension();
  scratch.lower = polytope.lower;
  scratch.upper = polytope.upper;
  scratch.rows.clear();
  Real lowest = 0;
  for (Index r = 0; r < polytope.size(); ++r) {
    const Real* row = polytope.row(r);
    scratch.rows.insert(scratch.rows.end(), row, row + d);
    scratch.rows.insert(scratch.rows.end(), {counts(r) ? Real(-1) : Real(0), row[d]});
    lowest = std::min(lowest, polytope.range(row).lower);
  }
  scratch.lower.push_back(lowest - 1);
  scratch.upper.push_back(1);
  std::vector<Real> depth(d + 2);
  depth[d] = 1;
  return simplex.maximise(scratch, depth.data(), -infinity<Real>);
}

}  // namespace explore::detail
