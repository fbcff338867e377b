#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "explore/model/activation.hpp"
#include "explore/model/concepts.hpp"

namespace explore::detail {

/// Collects the sides of a network's linear region, neuron by neuron. An affine function of x is a row of
/// coefficients, of which the last is the constant.
template <std::floating_point Scalar>
class RegionSides {
 public:
  /// Holds a neuron's sum to the piece of its activation that holds `sum_here`, and gives that piece.
  [[nodiscard]] Line<Scalar> hold(const Vector<Scalar>& sum, const Activation<Scalar>& f, Scalar sum_here) {
    const Index d = sum.size() - 1;
    Interval<Scalar> covers;
    const Line<Scalar> piece = piece_at(f, sum_here, covers);
    for (const auto& [sign, end] : {std::pair<Scalar, Scalar>{-1, covers.lower}, {1, covers.upper}}) {
      if (std::isinf(end) || sum.head(d).isZero(0)) continue;
      sides_.push_back(sign * sum);
      sides_.back()[d] -= sign * end;
    }
    return piece;
  }

  /// `scores` has a row for each class.
  [[nodiscard]] LinearRegion<Scalar> region_of(const Rows<Scalar>& scores) const {
    const Index d = scores.cols() - 1;
    LinearRegion<Scalar> region{scores.leftCols(d), scores.col(d), Matrix<Scalar>(std::ssize(sides_), d),
                                Vector<Scalar>(std::ssize(sides_))};
    for (Index r = 0; r < std::ssize(sides_); ++r) {
      region.M.row(r) = sides_[r].head(d);
      region.l[r] = -sides_[r][d];
    }
    return region;
  }

 private:
  std::vector<Vector<Scalar>> sides_;  ///< Each means side . (x, 1) <= 0.
};

}  // namespace explore::detail
