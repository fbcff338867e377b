#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <utility>

namespace explore::detail {

[[nodiscard]] inline double normal_cdf(double z) {
  return std::erfc(-z / std::numbers::sqrt2) / 2;
}

/// The inverse of normal_cdf on (0, 1/2].
[[nodiscard]] inline double lower_quantile(double tail) {
  // Inverts the tail's approximation 4 q (1 - q) = exp(-2 z^2 / pi), then mends it by Halley's steps on
  // log cdf(z) = log q, which is almost a parabola.
  double z = -std::sqrt(-std::numbers::pi / 2 * std::log(4 * tail * (1 - tail)));
  for (int step = 0; step < 8; ++step) {
    const double cdf = normal_cdf(z);
    const double slope = std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2 / cdf;
    const double newton = std::log(cdf / tail) / slope;
    z -= newton / (1 + newton * (z + slope) / 2);
    if (std::abs(newton) < 1e-5) break;  // The error is now about the cube of this.
  }
  return z;
}

/// The inverse of normal_cdf on (0, 1), good to about 1e-14. Away from the ends it is Taylor's series around
/// the nearest of some knots, which needs no logarithm or error function.
[[nodiscard]] inline double normal_quantile(double p) {
  constexpr int steps = 2048;
  static const auto knots = [] {
    std::array<std::pair<double, double>, steps / 2 + 1> result{};  // The quantile and its derivative.
    for (int k = 1; k <= steps / 2; ++k) {
      const double z = lower_quantile(static_cast<double>(k) / steps);
      result[k] = {z, std::exp(z * z / 2) * std::numbers::sqrt2 / std::numbers::inv_sqrtpi};
    }
    return result;
  }();
  const double tail = std::min(p, 1 - p);
  if (!(tail > 1.0 / 32)) return std::copysign(lower_quantile(std::fmax(tail, 1e-300)), p - 0.5);
  const int k = (static_cast<int>(tail * 2 * steps) + 1) / 2;
  const auto [z, slope] = knots[k];
  const double u = (tail - static_cast<double>(k) / steps) * slope;
  const double s = z * z;
  const double rest = (1 + 2 * s) / 6 + u * (z * (7 + 6 * s) / 24 + u * (7 + s * (46 + 24 * s)) / 120);
  return std::copysign(z + u * (1 + u * (z / 2 + u * rest)), p - 0.5);
}

/// Seeded numbers that are the same with every standard library, which <random>'s distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// In (0, 1).
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }
  double uniform(double lower, double upper) { return lower + (upper - lower) * uniform(); }
  double normal() { return normal_quantile(uniform()); }
  /// In [0, count).
  std::int64_t below(std::int64_t count) {
    return static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(count));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace explore::detail
