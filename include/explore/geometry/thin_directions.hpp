#pragma once

#include <algorithm>
#include <cmath>

#include "explore/core/types.hpp"

namespace explore::detail {

/// Whole combinations of whole variables along which an ellipsoid is thin, by the reduction of Lenstra,
/// Lenstra and Lovász.
///
/// Invariant: `directions` and `inverse` are whole matrices and each other's inverse, so n is whole exactly
/// if directions * n is. Rounding can only make the directions less thin.
template <std::floating_point Real>
class ThinDirections {
 public:
  /// The ellipsoid's width along c is the root of c' shape c. Costs O(m^2) for each of about m^2 swaps.
  explicit ThinDirections(const Rows<Real>& shape)
      : size_(shape.rows()),
        directions_(Rows<Real>::Identity(size_, size_)),
        inverse_(directions_),
        vectors_(Rows<Real>::Zero(size_, size_)),
        across_(vectors_) {
    factor(shape);
    for (Index k = 0, swaps = 0; k < size_ && swaps < most_swaps * size_ * size_;) {
      for (Index j = k - 1; j >= 0; --j) subtract(k, j, std::round(along(k, j)));
      across_.row(k) = vectors_.row(k);
      for (Index j = 0; j < k; ++j) across_.row(k) -= along(k, j) * across_.row(j);
      if (k == 0 || !is_thinner_than_the_last(k)) {
        ++k;
        continue;
      }
      vectors_.row(k).swap(vectors_.row(k - 1));
      directions_.row(k).swap(directions_.row(k - 1));
      inverse_.col(k).swap(inverse_.col(k - 1));
      --k;
      ++swaps;
    }
  }

  /// One in each row. Each is thin where those before it are fixed.
  [[nodiscard]] const Rows<Real>& directions() const { return directions_; }
  [[nodiscard]] const Rows<Real>& inverse() const { return inverse_; }

 private:
  static constexpr Index most_swaps = 64;
  /// Larger entries would bring the planes of whole values too close to tell apart.
  static constexpr Real largest_direction = 1e4;
  /// Products of the two then stay exact.
  static constexpr Real largest_inverse = 1e6;

  /// Cholesky's factor: its rows are vectors whose inner products are `shape`.
  void factor(const Rows<Real>& shape) {
    for (Index i = 0; i < size_; ++i) {
      for (Index j = 0; j < i; ++j)
        vectors_(i, j) = (shape(i, j) - vectors_.row(i).dot(vectors_.row(j))) / vectors_(j, j);
      const Real rest = shape(i, i) - vectors_.row(i).squaredNorm();
      vectors_(i, i) = std::sqrt(std::max<Real>({rest, 1e-14 * shape(i, i), 1e-100}));
    }
  }

  [[nodiscard]] Real along(Index k, Index j) const {
    return vectors_.row(k).dot(across_.row(j)) / across_.row(j).squaredNorm();
  }

  /// Lovász's condition, with the usual margin that makes the swaps end.
  [[nodiscard]] bool is_thinner_than_the_last(Index k) const {
    const Real share = along(k, k - 1);
    return across_.row(k).squaredNorm() < (0.9 - share * share) * across_.row(k - 1).squaredNorm();
  }

  /// Takes `times` direction j from direction k, unless the entries would grow too large.
  void subtract(Index k, Index j, Real times) {
    if (times == 0) return;
    if (!((directions_.row(k) - times * directions_.row(j)).array().abs() <= largest_direction).all() ||
        !((inverse_.col(j) + times * inverse_.col(k)).array().abs() <= largest_inverse).all())
      return;
    vectors_.row(k) -= times * vectors_.row(j);
    directions_.row(k) -= times * directions_.row(j);
    inverse_.col(j) += times * inverse_.col(k);
  }

  Index size_;
  Rows<Real> directions_;
  Rows<Real> inverse_;
  Rows<Real> vectors_;  ///< Their lengths are the directions' widths.
  Rows<Real> across_;   ///< What is left of each that is square to those before it.
};

}  // namespace explore::detail
