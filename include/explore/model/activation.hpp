#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "explore/core/types.hpp"

namespace explore {

enum class ActivationKind {
  identity,
  relu,
  leaky_relu,  ///< z above 0 and slope * z below. Any slope, so PReLU and the absolute value too.
  clip,        ///< z held within [lower, upper]: ReLU6, hard tanh.
  tanh,
  sigmoid,
  gelu,       ///< z times the normal distribution function.
  gelu_tanh,  ///< Its approximation by tanh.
  elu,        ///< z above 0 and slope * (exp(z) - 1) below.
};

template <std::floating_point Scalar>
struct Activation {
  ActivationKind kind = ActivationKind::identity;
  Scalar slope = 0;  ///< For leaky_relu and elu.
  Scalar lower = 0;  ///< For clip; either end may be infinite.
  Scalar upper = 0;

  [[nodiscard]] bool is_smooth() const { return kind >= ActivationKind::tanh; }

  [[nodiscard]] Scalar operator()(Scalar z) const {
    switch (kind) {
      case ActivationKind::identity:
        break;
      case ActivationKind::relu:
        return z > 0 ? z : 0;
      case ActivationKind::leaky_relu:
        return z > 0 ? z : slope * z;
      case ActivationKind::clip:
        return std::clamp(z, lower, upper);
      case ActivationKind::tanh:
        return std::tanh(z);
      case ActivationKind::sigmoid:
        return 1 / (1 + std::exp(-z));
      case ActivationKind::gelu:
        return z * std::erfc(-z / std::numbers::sqrt2_v<Scalar>) / 2;
      case ActivationKind::gelu_tanh: {
        const Scalar root = std::numbers::sqrt2_v<Scalar> * std::numbers::inv_sqrtpi_v<Scalar>;
        return z * (1 + std::tanh(root * (z + Scalar(0.044715L) * z * z * z))) / 2;
      }
      case ActivationKind::elu:
        return z > 0 ? z : slope * std::expm1(z);
    }
    return z;
  }
  bool operator==(const Activation&) const = default;
};

namespace detail {

/// slope * z + offset, which is within `error` of an activation on some interval.
template <std::floating_point Real>
struct Line {
  Real slope = 1;
  Real offset = 0;
  Real error = 0;
};

/// The linear piece of a piecewise-linear activation that holds z, and the interval that it covers.
/// A neuron exactly at zero counts as off.
template <std::floating_point Real>
[[nodiscard]] Line<Real> piece_at(const Activation<Real>& f, Real z, Interval<Real>& covers) {
  covers = {-infinity<Real>, infinity<Real>};
  if (f.kind == ActivationKind::identity) return {};
  if (f.kind == ActivationKind::clip) {
    if (z <= f.lower) {
      covers.upper = f.lower;
      return {0, f.lower};
    }
    if (z > f.upper) {
      covers.lower = f.upper;
      return {0, f.upper};
    }
    covers = {f.lower, f.upper};
    return {};
  }
  (z > 0 ? covers.lower : covers.upper) = 0;
  return {z > 0 ? 1 : f.kind == ActivationKind::relu ? 0 : f.slope};
}

}  // namespace detail
}  // namespace explore
