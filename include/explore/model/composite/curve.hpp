#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/model/activation.hpp"

namespace explore::detail {

/// A function of one number.
struct Curve {
  enum class Kind {
    activation,
    exp,
    square,
    steps,  ///< values[the number of knots under z]. So there is one value more than there are knots.
    lines,  ///< Straight from each (knot, value) to the next, and level beyond the ends.
  };

  Kind kind = Kind::activation;
  Activation<double> activation{};
  std::vector<double> knots{};  ///< Rising.
  std::vector<double> values{};

  [[nodiscard]] static Curve of(Activation<double> f) { return {.activation = f}; }
  /// 1 above 0, and otherwise 0.
  [[nodiscard]] static Curve is_positive() { return {.kind = Kind::steps, .knots = {0}, .values = {0, 1}}; }

  [[nodiscard]] bool has_knots() const { return kind == Kind::steps || kind == Kind::lines; }

  [[nodiscard]] Index knots_under(double z) const {
    return std::lower_bound(knots.begin(), knots.end(), z) - knots.begin();
  }

  [[nodiscard]] double operator()(double z) const {
    if (kind == Kind::activation) return activation(z);
    if (kind == Kind::exp) return std::exp(z);
    if (kind == Kind::square) return z * z;
    const Index next = knots_under(z);
    if (kind == Kind::steps || next == 0) return values[next];
    if (next == std::ssize(knots)) return values.back();
    return std::lerp(values[next - 1], values[next], (z - knots[next - 1]) / (knots[next] - knots[next - 1]));
  }

  /// Whether it is the same a little way to either side.
  [[nodiscard]] bool is_level_at(double z) const {
    const double step = 1e-7 * (1 + std::abs(z));
    return (*this)(z - step) == (*this)(z + step);
  }

  /// 1 if it never falls, else -1 if it never rises, else 0.
  [[nodiscard]] int direction() const {
    if (has_knots()) {
      if (std::is_sorted(values.begin(), values.end())) return 1;
      return std::is_sorted(values.rbegin(), values.rend()) ? -1 : 0;
    }
    const bool dips = activation.kind == ActivationKind::gelu || activation.kind == ActivationKind::gelu_tanh;
    return kind == Kind::square || dips || activation.slope < 0 ? 0 : 1;
  }

  /// @throws Error unless it gives a number for each number.
  void check() const {
    const auto is_finite = [](double number) { return std::isfinite(number); };
    if (!std::isfinite(activation.slope) || !(activation.lower <= activation.upper) ||
        !std::isfinite(activation(0)))
      fail("an activation has no finite slope, or its limits are reversed. Give the lower limit first.");
    if (!has_knots()) return;
    if (values.empty() || values.size() != knots.size() + (kind == Kind::steps ? 1 : 0)) {
      fail("a curve has ", values.size(), " values for ", knots.size(),
           " knots. Give lines a value for each knot, and steps one more.");
    }
    if (!std::all_of(knots.begin(), knots.end(), is_finite) ||
        !std::all_of(values.begin(), values.end(), is_finite) ||
        std::adjacent_find(knots.begin(), knots.end(), std::greater_equal{}) != knots.end())
      fail("a curve's knots do not rise, or a number is not finite. Give each knot once, the lowest first.");
  }
};

}  // namespace explore::detail
