#pragma once

#include <Eigen/Cholesky>
#include <cmath>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

/// A linear stand-in for a model near one instance: its scores at z are at_instance + slopes * step, where
/// step is z - instance in raw units, 1 for a switched category and 0 for a missing value.
template <std::floating_point Scalar>
struct LinearSurrogate {
  Vector<Scalar> instance;
  Vector<Scalar> at_instance;  ///< One for each class. The highest wins, so a threshold is part of class 0's.
  Matrix<Scalar> slopes;       ///< A row for each class.
  std::vector<bool> is_category;

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& z) const {
    Vector<Scalar> result = at_instance;
    for (Index i = 0; i < z.size(); ++i) {
      const Scalar step = z[i] - instance[i];
      if (step != 0 && !std::isnan(step)) result += slopes.col(i) * (is_category[i] ? 1 : step);
    }
    return result;
  }
  [[nodiscard]] Index predict(const Vector<Scalar>& z) const { return detail::argmax(scores(z)); }
};

namespace detail {

/// outputs = weights * inputs + intercepts.
template <std::floating_point Real>
struct RidgeFit {
  Matrix<Real> weights;
  Vector<Real> intercepts;
};

/// Minimises the sum of mass * |error|^2, plus penalty * |weights|^2. Each sample is a column. The intercepts
/// bear no penalty, so centring takes them out.
template <std::floating_point Real>
[[nodiscard]] RidgeFit<Real> ridge(Matrix<Real> inputs, const Matrix<Real>& outputs,
                                   const Vector<Real>& masses, Real penalty) {
  const Vector<Real> input_mean = inputs * masses / masses.sum();
  const Vector<Real> output_mean = outputs * masses / masses.sum();
  inputs.colwise() -= input_mean;
  const Matrix<Real> weighted = masses.asDiagonal() * inputs.transpose();
  const Matrix<Real> centred = outputs.colwise() - output_mean;
  Matrix<Real> gram = inputs * weighted;
  gram.diagonal().array() += penalty;
  const Matrix<Real> moments = centred * weighted;
  const Eigen::LLT<Matrix<Real>> cholesky(gram);
  RidgeFit<Real> fit{moments, {}};
  for (Index k = 0; k < moments.rows(); ++k)
    fit.weights.row(k) = cholesky.solve(Vector<Real>(moments.row(k)));
  fit.intercepts = output_mean - fit.weights * input_mean;
  return fit;
}

}  // namespace detail
}  // namespace explore
