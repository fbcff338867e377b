#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <vector>

#include "explore/model/composite/kernel_machine.hpp"
#include "explore/regions/bounded/enclosure.hpp"

// Bounds on a kernel machine, whose inputs are z + e on a patch. Its terms are large and nearly cancel, so
// bounds on each of them say little. These take the sum's Taylor terms in e up to the second as they are, and
// bound only what is left. docs/method.md derives them.
namespace explore::detail {

/// At least 0, and at least the greatest eigenvalue of a symmetric matrix: t is, if t I - form has a Cholesky
/// factor.
template <std::same_as<double> Real>
[[nodiscard]] Real eigenvalue_bound(const Matrix<Real>& form) {
  constexpr int halvings = 6;
  Interval<Real> limits{std::max<Real>(0, form.diagonal().maxCoeff()), form.norm()};
  Eigen::LLT<Matrix<Real>> cholesky;
  for (int n = 0; n < halvings; ++n) {
    Matrix<Real> shifted = -form;
    shifted.diagonal().array() += middle(limits);
    if (cholesky.compute(shifted).info() == Eigen::Success) {
      limits.upper = middle(limits);
    } else {
      limits.lower = middle(limits);
    }
  }
  return limits.upper;
}

/// For each output, the sum over all pairs of support vectors of their two coefficients and their kernel.
/// That is its squared norm in the kernel's own space. A polynomial's is that of its top power alone. Cost:
/// vectors^2 * (inputs + outputs).
template <std::same_as<double> Real = double>
struct KernelNorms {
  explicit KernelNorms(const KernelMachine<Real>& machine)
      : squared(Vector<Real>::Zero(machine.coefficients.cols())) {
    const bool is_rbf = machine.kind == KernelMachine<Real>::Kind::rbf;
    Vector<Real> sizes = squared;
    for (Index s = 0; s < machine.vectors.rows(); ++s) {
      Vector<Real> arguments = machine.arguments(machine.vectors.row(s));
      if (!is_rbf) arguments = machine.gamma * (arguments.array() - machine.offset);
      const Vector<Real> kernels = machine.kernels(std::move(arguments));
      for (Index k = 0; k < squared.size(); ++k) {
        const Real own = machine.coefficients(s, k);
        if (own == 0) continue;
        squared[k] += own * machine.coefficients.col(k).dot(kernels);
        sizes[k] += std::abs(own) * machine.coefficients.col(k).cwiseAbs().dot(kernels.cwiseAbs());
      }
    }
    squared += zero_tolerance<Real> * sizes;
  }

  Vector<Real> squared;  ///< With room for rounding.
};

/// One machine on one patch.
template <std::floating_point Scalar, std::same_as<double> Real = double>
class KernelBounds {
 public:
  /// All but `inputs` must outlive this.
  KernelBounds(const KernelMachine<Real>& machine, const KernelNorms<Real>& norms,
               const std::vector<const Enclosed<Real>*>& inputs, const Patch<Scalar>& patch)
      : machine_(machine),
        norms_(norms),
        patch_(patch),
        z_(std::ssize(inputs)),
        noise_(z_.size()),
        slopes_(Matrix<Real>::Zero(z_.size(), patch.dimension())) {
    for (Index i = 0; i < z_.size(); ++i) {
      z_[i] = middle(inputs[i]->rest);
      noise_[i] = half_width(inputs[i]->rest);
      if (inputs[i]->slopes.size() > 0) slopes_.row(i) = inputs[i]->slopes;
    }
    arguments_ = machine.arguments(z_);
    kernels_ = machine.kernels(arguments_);
    radius_ = longest_move() + noise_.norm();
    operations_ = (machine.vectors.rows() + 2 * patch.dimension()) * z_.size() + 30 * machine.vectors.rows();
  }

  [[nodiscard]] Enclosed<Real> output(Index k) {
    operations_ += (2 * machine_.vectors.rows() + patch_.dimension()) * z_.size();
    return machine_.kind == KernelMachine<Real>::Kind::rbf ? rbf_output(k) : polynomial_output(k);
  }

  /// By axis, its share of how far the inputs move.
  [[nodiscard]] Vector<Real> shares_of_move() const {
    const Vector<Real> squares =
        slopes_.colwise().norm().transpose().cwiseProduct(patch_.longest_steps()).cwiseAbs2();
    return squares.sum() > 0 ? Vector<Real>(squares / squares.sum()) : squares;
  }

  [[nodiscard]] std::int64_t operations() const { return operations_; }

 private:
  /// With more inputs, the second term costs more than the smaller patches that it spares.
  static constexpr Index most_inputs_to_curve = 128;

  /// The second Taylor term, e' H e / 2.
  struct Curvature {
    Interval<Real> values{};
    Real squared_size = 0;  ///< Of H's entries.
  };

  [[nodiscard]] bool takes_curvature() const { return z_.size() <= most_inputs_to_curve && has_extent(); }
  [[nodiscard]] bool has_extent() const { return !patch_.longest_steps().isZero(0); }

  /// At least |slopes * step|. A matrix stretches by no more than the root of its greatest sum along a row
  /// times that along a column, which is exact for a scaler.
  [[nodiscard]] Real longest_move() const {
    if (patch_.dimension() == 0) return 0;
    const Real on_box = slopes_.cwiseAbs().lazyProduct(patch_.longest_steps()).norm();
    if (patch_.reach == nullptr) return on_box;
    const Matrix<Real> sizes = slopes_.cwiseAbs() * patch_.weights().cwiseInverse().asDiagonal();
    const Real stretch = std::sqrt(sizes.rowwise().sum().maxCoeff() * sizes.colwise().sum().maxCoeff());
    return std::min(on_box, stretch * patch_.weighted_radius());
  }

  /// H is the sum over the rows r of `directions` of factors[r] r r'.
  [[nodiscard]] Curvature curvature(const Matrix<Real>& directions, const Vector<Real>& factors) {
    const Matrix<Real> weighted = factors.asDiagonal() * directions;
    const Matrix<Real> hessian = directions.transpose() * weighted;
    const Matrix<Real> half_way = hessian * slopes_;
    const Matrix<Real> form = slopes_.transpose() * half_way;
    const Index d = form.rows();
    operations_ += (directions.rows() + 2 * d) * z_.size() * z_.size() / 2;

    const Vector<Real> steps = patch_.longest_steps();
    Interval<Real> values;
    for (Index a = 0; a < d; ++a) {
      values = values + form(a, a) * Interval<Real>{0, steps[a] * steps[a]};
      for (Index b = 0; b < a; ++b)
        values = values + around(0, 2 * std::abs(form(a, b)) * steps[a] * steps[b]);
    }
    if (patch_.reach != nullptr && patch_.weighted_radius() < patch_.weights().cwiseProduct(steps).norm()) {
      const Vector<Real> ranges = patch_.weighted_radius() * patch_.weights().cwiseInverse();
      const Matrix<Real> on_ball = ranges.asDiagonal() * form * ranges.asDiagonal();
      values = overlap(values, {-eigenvalue_bound<Real>(-on_ball), eigenvalue_bound(on_ball)});
      operations_ += 4 * d * d * d;
    }
    // e = slopes * step + noise, and the noise alters e' H e by no more than |H| |noise| (2 |e| + |noise|).
    const Real of_noise = hessian.norm() * noise_.norm() * (2 * radius_ + noise_.norm());
    return {0.5 * (values + around(0, of_noise)), hessian.squaredNorm()};
  }

  /// gradient . e
  [[nodiscard]] Enclosed<Real> first_term(const Vector<Real>& gradient) const {
    Enclosed<Real> term{slopes_.transpose().lazyProduct(gradient),
                        around(0, gradient.cwiseAbs().dot(noise_))};
    term.range = term.rest + patch_.range_of(term.slopes);
    return term;
  }

  /// The output is fade * (value + gradient . e + e' H e / 2 + ...), with fade = exp(-gamma |e|^2). The terms
  /// are orthogonal in the kernel's space, so the rest is at most its own norm there, times that of the
  /// kernel's rest.
  [[nodiscard]] Enclosed<Real> rbf_output(Index k) {
    const Real twice_gamma = 2 * machine_.gamma;
    const Vector<Real> terms = machine_.coefficients.col(k).cwiseProduct(kernels_);
    const Matrix<Real> offsets = machine_.vectors.rowwise() - z_.transpose();
    const Real value = terms.sum();
    const Vector<Real> pull = offsets.transpose().lazyProduct(terms);
    const Real u = twice_gamma * radius_ * radius_;

    Real rest_norm =
        norms_.squared[k] - value * value - twice_gamma * pull.squaredNorm();  // Both are squared.
    Real kernel_rest = u < 0.1 ? u * u / 2 : 1 - std::exp(-u) * (1 + u);
    Interval<Real> second_term;
    if (takes_curvature()) {
      const Curvature found = curvature(offsets, twice_gamma * terms);
      second_term = twice_gamma * found.values;
      rest_norm -= found.squared_size / 2;
      kernel_rest = u < 0.1 ? u * u * u / 6 : 1 - std::exp(-u) * (1 + u + u * u / 2);
    }
    const Real rest = std::sqrt(std::max<Real>(0, rest_norm) * kernel_rest);

    const Interval<Real> fade{std::exp(-u / 2), 1};
    const Enclosed<Real> first = first_term(twice_gamma * pull);
    const Interval<Real> rounding = around(0, zero_tolerance<Real> * terms.cwiseAbs().sum());
    Enclosed<Real> result;
    result.add(middle(fade), first);
    result.rest = result.rest + value * fade + hull(second_term, {}) + rounding +
                  around(0, half_width(fade) * magnitude(first.range) + rest);
    result.range = rbf_range(k) + rounding;
    return result;
  }

  /// Term by term, which is closer where the patch is large or far from the support vectors.
  [[nodiscard]] Interval<Real> rbf_range(Index k) {
    if (least_kernels_.size() == 0) {
      const Vector<Real> distances = arguments_.cwiseSqrt();
      least_kernels_ = machine_.kernels((distances.array() + radius_).square());
      greatest_kernels_ = machine_.kernels((distances.array() - radius_).max(0).square());
    }
    const auto gains = machine_.coefficients.col(k).cwiseMax(0);
    const auto losses = machine_.coefficients.col(k).cwiseMin(0);
    return {gains.dot(least_kernels_) + losses.dot(greatest_kernels_),
            gains.dot(greatest_kernels_) + losses.dot(least_kernels_)};
  }

  /// By the binomial theorem, with t = gamma z . s + offset, term n is C(degree, n) times the sum of
  /// coefficient * t^(degree - n) * (gamma s . e)^n. The last does not depend on z, and is bounded by its
  /// norm.
  [[nodiscard]] Enclosed<Real> polynomial_output(Index k) {
    const int degree = machine_.degree;
    const Vector<Real> moves = machine_.gamma * radius_ * machine_.vectors.rowwise().norm();
    const Vector<Real> terms = machine_.coefficients.col(k).cwiseProduct(kernels_);
    Enclosed<Real> result =
        Enclosed<Real>::within(around(terms.sum(), zero_tolerance<Real> * terms.cwiseAbs().sum()));
    Real binomial = 1;
    for (int n = 1; n <= degree; ++n) {
      binomial = binomial * (degree - n + 1) / n;
      Vector<Real> factors = binomial * machine_.coefficients.col(k);
      Real term_by_term = 0;
      for (Index s = 0; s < factors.size(); ++s) {
        factors[s] *= power(arguments_[s], degree - n);
        term_by_term += std::abs(factors[s]) * power(moves[s], n);
      }
      if (n == 1) {
        result.add(1, first_term(machine_.gamma * machine_.vectors.transpose().lazyProduct(factors)));
        continue;
      }
      Interval<Real> values = around(0, term_by_term);
      if (n == degree) values = overlap(values, around(0, std::sqrt(norms_.squared[k]) * power(radius_, n)));
      if (n == 2 && takes_curvature())
        values = overlap(values,
                         curvature(machine_.vectors, 2 * machine_.gamma * machine_.gamma * factors).values);
      result.add(1, Enclosed<Real>::within(values));
    }
    operations_ += 4 * degree * degree * terms.size();
    return result;
  }

  const KernelMachine<Real>& machine_;
  const KernelNorms<Real>& norms_;
  const Patch<Scalar>& patch_;
  Vector<Real> z_;  ///< The inputs are z + e, with e = slopes * step + something within the noise.
  Vector<Real> noise_;
  Matrix<Real> slopes_;
  Real radius_ = 0;  ///< At least |e|.
  Vector<Real> arguments_;
  Vector<Real> kernels_;
  Vector<Real> least_kernels_;
  Vector<Real> greatest_kernels_;
  std::int64_t operations_ = 0;
};

}  // namespace explore::detail
