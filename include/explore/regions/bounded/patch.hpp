#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/feature.hpp"

namespace explore::detail {

[[nodiscard]] inline Interval<double> operator+(Interval<double> a, Interval<double> b) {
  return {a.lower + b.lower, a.upper + b.upper};
}

[[nodiscard]] inline Interval<double> operator*(double factor, Interval<double> a) {
  if (factor == 0) return {};
  if (factor > 0) return {factor * a.lower, factor * a.upper};
  return {factor * a.upper, factor * a.lower};
}

[[nodiscard]] inline Interval<double> around(double middle, double error) {
  return {middle - error, middle + error};
}

/// An end that is NaN says nothing.
[[nodiscard]] inline Interval<double> overlap(Interval<double> a, Interval<double> b) {
  return {std::fmax(a.lower, b.lower), std::fmin(a.upper, b.upper)};
}

[[nodiscard]] inline Interval<double> hull(Interval<double> a, Interval<double> b) {
  return {std::min(a.lower, b.lower), std::max(a.upper, b.upper)};
}

[[nodiscard]] inline double magnitude(Interval<double> a) {
  return std::max(-a.lower, a.upper);
}

[[nodiscard]] inline double half_width(Interval<double> a) {
  return (a.upper - a.lower) / 2;
}

[[nodiscard]] inline double middle(Interval<double> a) {
  return a.lower + half_width(a);
}

/// The points within `radius` of `origin`.
template <std::floating_point Scalar>
struct Reach {
  const Vector<Scalar>& origin;
  const Vector<Scalar>& weights;  ///< The cost of one raw unit of each feature.
  Norm norm;
  double radius;
};

/// The points on which a model is to be bounded: a box, or its part within a Reach. In many features a ball
/// is far smaller than the box around it.
///
/// A *step* is a point less `centre`, in raw units, with an entry for each of `axes`.
template <std::floating_point Scalar>
class Patch {
 public:
  /// `axes` holds every feature that varies in the box. All must outlive this.
  Patch(const std::vector<Index>& varying, const Box<Scalar>& whole, Vector<Scalar> point,
        const Reach<Scalar>* within = nullptr)
      : axes(varying), box(whole), centre(std::move(point)), down_(dimension()), up_(dimension()) {
    for (Index k = 0; k < dimension(); ++k) {
      down_[k] = step(k, box.lower[axes[k]]);
      up_[k] = step(k, box.upper[axes[k]]);
    }
    // A ball of L-infinity is a box, which the caller has taken already.
    if (within == nullptr || within->norm == Norm::linf || !std::isfinite(within->radius)) return;
    reach = within;
    to_origin_.resize(dimension());
    weights_.resize(dimension());
    for (Index k = 0; k < dimension(); ++k) {
      to_origin_[k] = step(k, reach->origin[axes[k]]);
      weights_[k] = static_cast<double>(reach->weights[axes[k]]);
    }
  }

  const std::vector<Index>& axes;
  const Box<Scalar>& box;
  Vector<Scalar> centre;                 ///< Any point of the box.
  const Reach<Scalar>* reach = nullptr;  ///< Null, or of L1 or L2.

  [[nodiscard]] Index dimension() const { return std::ssize(axes); }
  [[nodiscard]] double step(Index k, Scalar value) const {
    return static_cast<double>(static_cast<Working<Scalar>>(value) - centre[axes[k]]);
  }
  [[nodiscard]] Interval<double> steps(Index k) const { return {down_[k], up_[k]}; }
  /// For each axis, the longest step along it.
  [[nodiscard]] Vector<double> longest_steps() const { return up_.cwiseMax(-down_); }

  /// Of a patch with a reach: its weights by axis, and an R with |weights * step| <= R in L2.
  [[nodiscard]] const Vector<double>& weights() const { return weights_; }
  [[nodiscard]] double weighted_radius() const {
    return reach->radius + weights_.cwiseProduct(to_origin_).norm();
  }

  /// Holds slopes . step. Empty slopes are zeros.
  [[nodiscard]] Interval<double> range_of(const Vector<double>& slopes) const {
    if (slopes.size() == 0) return {};
    Interval<double> on_box;
    for (Index k = 0; k < dimension(); ++k) on_box = on_box + slopes[k] * steps(k);
    if (reach == nullptr) return on_box;
    const auto gains = slopes.cwiseQuotient(weights_);
    const double dual_norm = reach->norm == Norm::l2 ? gains.norm() : gains.cwiseAbs().maxCoeff();
    return overlap(on_box, around(slopes.dot(to_origin_), reach->radius * dual_norm));
  }

 private:
  Vector<double> down_;
  Vector<double> up_;
  Vector<double> to_origin_;
  Vector<double> weights_;
};

}  // namespace explore::detail
