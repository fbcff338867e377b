#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/geometry/halfspaces.hpp"

namespace explore::detail {

/// Coordinates u in which a box is 1 wide: x[axes[k]] = origin[axes[k]] + scale[k] * u[k]. Every
/// tolerance is applied in them, so that no answer depends on the features' units or offsets.
template <std::floating_point Scalar>
class Frame {
 public:
  using Real = Working<Scalar>;

  /// The box becomes the unit cube.
  explicit Frame(const Box<Scalar>& box) : Frame(box, box.lower) {}

  /// `zero` becomes the origin, on the features that vary.
  Frame(const Box<Scalar>& box, const Vector<Scalar>& zero)
      : box_(box), axes_(varying_axes(box)), origin_(box.lower) {
    for (const Index i : axes_) {
      origin_[i] = zero[i];
      scale_.push_back(static_cast<Real>(std::max(box.upper[i], zero[i])) -
                       static_cast<Real>(std::min(box.lower[i], zero[i])));
    }
  }

  [[nodiscard]] Index dimension() const { return std::ssize(axes_); }
  [[nodiscard]] Index axis(Index k) const { return axes_[k]; }
  [[nodiscard]] Real scale(Index k) const { return scale_[k]; }
  [[nodiscard]] const Vector<Scalar>& origin() const { return origin_; }
  [[nodiscard]] const Box<Scalar>& raw_box() const { return box_; }

  [[nodiscard]] Real local(Index k, Scalar value) const {
    return (static_cast<Real>(value) - static_cast<Real>(origin_[axes_[k]])) / scale_[k];
  }

  [[nodiscard]] Halfspaces<Real> box() const {
    Halfspaces<Real> result;
    for (Index k = 0; k < dimension(); ++k) {
      result.lower.push_back(local(k, box_.lower[axes_[k]]));
      result.upper.push_back(local(k, box_.upper[axes_[k]]));
    }
    return result;
  }

  [[nodiscard]] Scalar raw(Index k, Real u) const {
    const Index i = axes_[k];
    if (u >= local(k, box_.upper[i])) return box_.upper[i];
    if (u <= local(k, box_.lower[i])) return box_.lower[i];
    return std::clamp(static_cast<Scalar>(static_cast<Real>(origin_[i]) + scale_[k] * u), box_.lower[i],
                      box_.upper[i]);
  }

  [[nodiscard]] Vector<Scalar> raw(const Real* u) const {
    Vector<Scalar> x = origin_;
    for (Index k = 0; k < dimension(); ++k) x[axes_[k]] = raw(k, u[k]);
    return x;
  }

  /// The affine function gradient . x + constant, in these coordinates.
  template <class Gradient>
  [[nodiscard]] std::vector<Real> local_function(const Gradient& gradient, Scalar constant) const {
    std::vector<Real> function;
    for (Index k = 0; k < dimension(); ++k)
      function.push_back(static_cast<Real>(gradient[axes_[k]]) * scale_[k]);
    long double at_origin = constant;
    for (Index i = 0; i < origin_.size(); ++i) {
      if (gradient[i] != 0 && !std::isnan(origin_[i]))
        at_origin += static_cast<long double>(gradient[i]) * origin_[i];
    }
    function.push_back(static_cast<Real>(at_origin));
    return function;
  }

  /// The reverse: writes the gradient by x, and returns the constant.
  template <class Gradient>
  Scalar raw_function(const Real* function, Gradient&& gradient) const {
    gradient.setZero();
    long double constant = function[dimension()];
    for (Index k = 0; k < dimension(); ++k) {
      gradient[axes_[k]] = static_cast<Scalar>(function[k] / scale_[k]);
      constant -= static_cast<long double>(gradient[axes_[k]]) * origin_[axes_[k]];
    }
    return static_cast<Scalar>(constant);
  }

  /// Appends the rows M x <= l, scaled to size 1.
  void add_rows(const Matrix<Scalar>& M, const Vector<Scalar>& l, Halfspaces<Real>& polytope) const {
    for (Index r = 0; r < M.rows(); ++r) polytope.add(normalised(local_function(M.row(r), -l[r])).data(), -1);
  }

  /// The polytope as M x <= l: the box's sides first, then its rows.
  void write(const Halfspaces<Real>& polytope, Matrix<Scalar>& M, Vector<Scalar>& l) const {
    const Index d = dimension();
    M.setZero(2 * d + polytope.size(), origin_.size());
    l.resize(M.rows());
    for (Index k = 0; k < d; ++k) {
      M(2 * k, axes_[k]) = -1;
      M(2 * k + 1, axes_[k]) = 1;
      l[2 * k] = -box_.lower[axes_[k]];
      l[2 * k + 1] = box_.upper[axes_[k]];
    }
    for (Index r = 0; r < polytope.size(); ++r) {
      l[2 * d + r] = raw_function(polytope.row(r), M.row(2 * d + r));
      M.row(2 * d + r) *= -1;
    }
  }

  [[nodiscard]] static std::vector<Real> normalised(std::vector<Real> function) {
    Real size = 0;
    for (const Real term : function) size = std::max(size, std::abs(term));
    for (Real& term : function) term = size > 0 ? term / size : 0;
    return function;
  }

 private:
  Box<Scalar> box_;
  std::vector<Index> axes_;
  Vector<Scalar> origin_;
  std::vector<Real> scale_;
};

}  // namespace explore::detail
