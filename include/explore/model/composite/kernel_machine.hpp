#pragma once

#include <cmath>
#include <concepts>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/core/types.hpp"

namespace explore::detail {

/// z to a whole power.
[[nodiscard]] inline double power(double z, int exponent) {
  double product = 1;
  for (int n = 0; n < exponent; ++n) product *= z;
  return product;
}

/// Output k at z is the sum over the support vectors s of coefficients(s, k) * kernel(z, s).
///
/// It is a template so that only its users compile it.
template <std::same_as<double> Real = double>
struct KernelMachine {
  enum class Kind {
    rbf,         ///< exp(-gamma |z - s|^2)
    polynomial,  ///< (gamma z . s + offset)^degree
  };
  static constexpr int highest_degree = 32;

  Kind kind = Kind::rbf;
  Real gamma = 1;
  Real offset = 0;
  int degree = 3;
  Matrix<Real> vectors{};       ///< A row for each support vector.
  Matrix<Real> coefficients{};  ///< A row for each support vector, and a column for each output.

  /// What the kernel is a function of, for each support vector: |z - s|^2, or gamma z . s + offset.
  [[nodiscard]] Vector<Real> arguments(const Vector<Real>& z) const {
    Vector<Real> sums = Vector<Real>::Constant(vectors.rows(), kind == Kind::rbf ? 0 : offset);
    for (Index i = 0; i < z.size(); ++i) {
      if (kind == Kind::rbf) {
        sums.array() += (vectors.col(i).array() - z[i]).square();
      } else {
        sums += gamma * z[i] * vectors.col(i);
      }
    }
    return sums;
  }

  [[nodiscard]] Vector<Real> kernels(Vector<Real> arguments) const {
    if (kind == Kind::rbf) return (-gamma * arguments.array()).exp();
    for (Real& argument : arguments) argument = power(argument, degree);
    return arguments;
  }

  [[nodiscard]] Vector<Real> outputs(const Vector<Real>& z) const {
    return coefficients.transpose().lazyProduct(kernels(arguments(z)));
  }

  /// @throws Error unless it fits so many inputs.
  void check(Index inputs) const {
    if (vectors.size() == 0 || vectors.cols() != inputs || coefficients.rows() != vectors.rows() ||
        coefficients.cols() == 0) {
      fail("a kernel machine's support vectors do not fit its inputs and coefficients. Give each vector a ",
           "value for each of the ", inputs, " inputs, and a coefficient for each output.");
    }
    if (!(gamma >= 0 && std::isfinite(gamma + offset)) || !vectors.allFinite() || !coefficients.allFinite())
      fail("a kernel machine has a negative gamma, or a number that is not finite. Export the model again.");
    if (kind == Kind::polynomial && (degree < 0 || degree > highest_degree))
      fail("a polynomial kernel has the degree ", degree, ". Give one from 0 to ", highest_degree, ".");
  }
};

}  // namespace explore::detail
