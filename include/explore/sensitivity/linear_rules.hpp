#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

/// A changed instance keeps lower <= the sum of coefficient * feature <= upper, in raw units. It does not
/// apply to an instance that lacks one of those features.
struct LinearRule {
  struct Term {
    Index feature = 0;
    double coefficient = 0;
  };

  std::vector<Term> terms{};
  double lower = -detail::infinity<double>;
  double upper = detail::infinity<double>;
  std::string text{};  ///< How messages quote it.
};

namespace detail {

static_assert(meet_vectors<LinearRule::Term, LinearRule>());

/// normal . z <= bound, where only features that are present have a coefficient.
template <std::floating_point Scalar>
struct LinearLimit {
  Vector<Scalar> normal;
  Scalar bound = 0;
  bool is_half_of_equation = false;

  /// By how much the points of a box pass the bound, less what rounding can explain.
  [[nodiscard]] Interval<Scalar> excess(const Box<Scalar>& box) const {
    Interval<Scalar> sum{-bound, -bound};
    Scalar size = std::abs(bound);
    for (Index i = 0; i < normal.size(); ++i) {
      if (normal[i] == 0) continue;
      const Scalar at_lower = normal[i] * box.lower[i];
      const Scalar at_upper = normal[i] * box.upper[i];
      sum.lower += std::min(at_lower, at_upper);
      sum.upper += std::max(at_lower, at_upper);
      size += std::max(std::abs(at_lower), std::abs(at_upper));
    }
    // A point that a solver has put on an equation cannot be moved clear of it.
    const Scalar roundings = is_half_of_equation && !std::same_as<Scalar, float> ? 4096 : 4;
    const Scalar rounding = roundings * std::numeric_limits<Scalar>::epsilon() * size;
    return {sum.lower - rounding, sum.upper - rounding};
  }

  /// The closure of the other side.
  [[nodiscard]] LinearLimit reversed() const { return {-normal, -bound}; }
};

template <std::floating_point Scalar>
using LinearLimits = std::vector<LinearLimit<Scalar>>;

/// Up to rounding.
template <std::floating_point Scalar>
[[nodiscard]] bool keeps_all(const LinearLimits<Scalar>& limits, const Vector<Scalar>& point) {
  if (limits.empty()) return true;
  const Box<Scalar> here{point, point};
  return std::all_of(limits.begin(), limits.end(),
                     [&](const LinearLimit<Scalar>& limit) { return limit.excess(here).upper <= 0; });
}

/// Whether no single limit rules the whole box out.
template <std::floating_point Scalar>
[[nodiscard]] bool may_keep_all(const LinearLimits<Scalar>& limits, const Box<Scalar>& box) {
  return std::all_of(limits.begin(), limits.end(),
                     [&](const LinearLimit<Scalar>& limit) { return limit.excess(box).lower <= 0; });
}

/// Appends to M z <= l those limits that cut the box.
template <std::floating_point Scalar>
void append_rows(const LinearLimits<Scalar>& limits, const Box<Scalar>& box, Matrix<Scalar>& M,
                 Vector<Scalar>& l) {
  Index row = M.rows();
  M.conservativeResize(row + std::ssize(limits), box.lower.size());
  l.conservativeResize(M.rows());
  for (const LinearLimit<Scalar>& limit : limits) {
    if (limit.excess(box).upper <= 0) continue;
    M.row(row) = limit.normal;
    l[row++] = limit.bound;
  }
  M.conservativeResize(row, M.cols());
  l.conservativeResize(row);
}

/// The limits that hold wherever each feature is then off by up to its `slack`. An equation stays as it is.
template <std::floating_point Scalar>
[[nodiscard]] LinearLimits<Scalar> tightened(LinearLimits<Scalar> limits, const Vector<Scalar>& slack) {
  for (LinearLimit<Scalar>& limit : limits) {
    for (Index i = 0; i < slack.size() && !limit.is_half_of_equation; ++i)
      limit.bound -= std::abs(limit.normal[i]) * slack[i];
  }
  return limits;
}

}  // namespace detail
}  // namespace explore
