#pragma once

#include <algorithm>

#include "explore/core/budget.hpp"
#include "explore/explainers/surrogate.hpp"

namespace explore::detail {

/// The fit of `ridge` by conjugate gradients, for inputs so many that a matrix of their pairs would take too
/// long to build and to solve. It centres `inputs` in place, and needs no other memory of their size.
///
/// Every step lowers the error, so if the meter runs out, the fit so far is returned. One step is always
/// made.
template <std::floating_point Real>
[[nodiscard]] RidgeFit<Real> wide_ridge(Eigen::Ref<Matrix<Real>> inputs, const Matrix<Real>& outputs,
                                        const Vector<Real>& masses, Real penalty, Meter& meter) {
  constexpr Real residual_share = 1e-8;
  const Vector<Real> input_mean = inputs * masses / masses.sum();
  const Vector<Real> output_mean = outputs * masses / masses.sum();
  inputs.colwise() -= input_mean;

  // (inputs * masses * inputs^T + penalty) * direction, a few samples at a time so that they are read once.
  const auto gram_times = [&](const Vector<Real>& direction) {
    constexpr Index samples_at_a_time = 8;
    Vector<Real> product = penalty * direction;
    for (Index first = 0; first < inputs.cols(); first += samples_at_a_time) {
      const Index count = std::min(samples_at_a_time, inputs.cols() - first);
      const Vector<Real> along = inputs.middleCols(first, count).transpose() * direction;
      product.noalias() += inputs.middleCols(first, count) * along.cwiseProduct(masses.segment(first, count));
    }
    return product;
  };

  // A column for each output. They take their steps in turn, so that a limit leaves them equally good.
  Matrix<Real> residuals = inputs * (masses.asDiagonal() * (outputs.colwise() - output_mean).transpose());
  Matrix<Real> directions = residuals;
  Matrix<Real> weights = Matrix<Real>::Zero(inputs.rows(), outputs.rows());
  const Vector<Real> goals = residual_share * residuals.colwise().norm();
  bool moved = true;
  for (Index step = 0; moved; ++step) {
    moved = false;
    for (Index k = 0; k < outputs.rows(); ++k) {
      if (!(residuals.col(k).norm() > goals[k]) || (step > 0 && !meter.spend())) continue;
      const Vector<Real> image = gram_times(directions.col(k));
      const Real before = residuals.col(k).squaredNorm();
      const Real length = before / directions.col(k).dot(image);
      weights.col(k) += length * directions.col(k);
      residuals.col(k) -= length * image;
      directions.col(k) = residuals.col(k) + residuals.col(k).squaredNorm() / before * directions.col(k);
      moved = true;
    }
  }
  return {weights.transpose(), output_mean - weights.transpose() * input_mean};
}

/// By whichever way suits the number of inputs. It may overwrite them.
template <std::floating_point Real>
[[nodiscard]] RidgeFit<Real> ridge_within(Meter& meter, Eigen::Ref<Matrix<Real>> inputs,
                                          const Matrix<Real>& outputs, const Vector<Real>& masses,
                                          Real penalty) {
  constexpr Index most_inputs_to_solve = 256;  // Up to here, that costs about what drawing the samples did.
  if (inputs.rows() <= most_inputs_to_solve) return ridge<Real>(inputs, outputs, masses, penalty);
  return wide_ridge(inputs, outputs, masses, penalty, meter);
}

}  // namespace explore::detail
