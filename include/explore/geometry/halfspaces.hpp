#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/core/types.hpp"

namespace explore::detail {

// An affine function of d variables is d coefficients followed by a constant.

template <std::floating_point Real>
[[nodiscard]] inline Real dot(const Real* a, const Real* b, Index size) {
  using Span = Eigen::Map<const Vector<Real>>;
  if (size >= 16) return Span(a, size).dot(Span(b, size));
  Real sum = 0;
  for (Index k = 0; k < size; ++k) sum += a[k] * b[k];
  return sum;
}

template <std::floating_point Real>
[[nodiscard]] inline Real evaluate(const Real* function, const Real* point, Index d) {
  return dot(function, point, d) + function[d];
}

/// to += factor * from
template <std::floating_point Real>
inline void add_scaled(Real* __restrict to, const Real* __restrict from, Real factor, Index size) {
  for (Index k = 0; k < size; ++k) to[k] += factor * from[k];
}

/// The points of a box at which every one of some affine functions is at least 0.
///
/// Invariant: the box is about 1 wide and the functions' terms are about 1 in size, so one absolute
/// tolerance serves every sign test.
template <std::floating_point Real>
struct Halfspaces {
  std::vector<Real> lower;
  std::vector<Real> upper;
  std::vector<Real> rows{};

  [[nodiscard]] static Halfspaces unit_cube(Index d) {
    return {std::vector<Real>(d, 0), std::vector<Real>(d, 1)};
  }

  [[nodiscard]] Index dimension() const { return std::ssize(lower); }
  [[nodiscard]] Index size() const { return std::ssize(rows) / (dimension() + 1); }
  [[nodiscard]] const Real* row(Index r) const { return rows.data() + r * (dimension() + 1); }

  /// How a VertexCell names the facet of row r. The box's sides come first.
  [[nodiscard]] Index facet_label(Index r) const { return 2 * dimension() + r; }

  /// Keeps the side where sign * function >= 0.
  void add(const Real* function, Real sign = 1) {
    for (Index k = 0; k <= dimension(); ++k) rows.push_back(sign * function[k]);
  }

  /// The function's values over the box alone.
  [[nodiscard]] Interval<Real> range(const Real* function) const {
    Interval<Real> result{function[dimension()], function[dimension()]};
    for (Index k = 0; k < dimension(); ++k) {
      result.lower += std::min(function[k] * lower[k], function[k] * upper[k]);
      result.upper += std::max(function[k] * lower[k], function[k] * upper[k]);
    }
    return result;
  }

  [[nodiscard]] bool holds(const Real* point, Real tolerance) const {
    for (Index r = 0; r < size(); ++r) {
      if (evaluate(row(r), point, dimension()) < -tolerance) return false;
    }
    return true;
  }
};

/// Books one step of a solver on `work`, if there is one.
/// @throws GaveOut
inline void spend_step(BatchedMeter* work, Index rows, Index d) {
  if (work != nullptr && d > many_features) work->charge(8 * (rows + 1) * d);
}

/// Maximises affine functions over polytopes. An object serves one thread.
template <std::floating_point Real>
class LinearSolver {
 public:
  LinearSolver() = default;
  LinearSolver(const LinearSolver&) = delete;
  LinearSolver& operator=(const LinearSolver&) = delete;
  virtual ~LinearSolver() = default;

  /// The maximum, or -infinity if the polytope is empty. The solver may stop at any proven upper bound
  /// that is below `enough`.
  /// @throws GaveOut
  virtual Real maximise(const Halfspaces<Real>& polytope, const Real* objective, Real enough) = 0;
};

}  // namespace explore::detail
