#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "explore/core/wording.hpp"

// Numbers as text. A figure that is only a measurement is rounded to the nearest. One that makes a claim is
// rounded the way that keeps the claim true: a lower bound down, an upper bound up, a given value not at all.
namespace explore::detail {

enum class Rounding { nearest, down, up };

[[nodiscard]] inline std::string formatted(double value, std::chars_format format, int precision) {
  std::array<char, 400> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0, format, precision).ptr};
}

/// Whether `digits` would not reach the decimal point. Such a number keeps all its whole digits.
[[nodiscard]] inline bool is_shown_whole(double value, int digits) {
  return std::abs(value) >= std::pow(10, digits) - 1 && std::abs(value) < 1e15;
}

/// To the nearest of so many significant digits.
[[nodiscard]] inline std::string rounded(double value, int digits = 4) {
  if (is_shown_whole(value, digits)) return formatted(value, std::chars_format::fixed, 0);
  return formatted(value, std::chars_format::general, digits);
}

/// The number that reads back from `value` once it is rounded one way.
[[nodiscard]] inline double to_digits(double value, int digits, Rounding way = Rounding::nearest) {
  const double near = plain_number(rounded(value, digits)).value_or(value);
  const bool is_wrong_side = way == Rounding::down ? near > value : way == Rounding::up && near < value;
  if (!is_wrong_side) return near;
  if (is_shown_whole(value, digits)) return way == Rounding::down ? near - 1 : near + 1;
  const double unit = std::pow(10, std::floor(std::log10(std::abs(value))) - digits + 1);
  const double next = to_digits(way == Rounding::down ? near - unit : near + unit, digits);
  return (way == Rounding::down ? next <= value : next >= value) ? next : value;
}

[[nodiscard]] inline std::string rounded(double value, int digits, Rounding way) {
  return rounded(to_digits(value, digits, way), digits);
}

/// The fewest digits that read back exactly.
[[nodiscard]] inline std::string in_full(double value) {
  const std::string brief = rounded(value, std::numeric_limits<double>::digits10);
  return plain_number(brief) == value ? brief : concat(value);
}

/// The number that a value of any scalar type is written as: 0.1f is 0.1.
template <std::floating_point Scalar>
[[nodiscard]] double as_written(Scalar value) {
  if constexpr (std::same_as<Scalar, float>) return plain_number(concat(value)).value_or(value);
  return static_cast<double>(value);
}

[[nodiscard]] inline std::string signed_text(double value, const std::string& text) {
  return value > 0 ? "+" + text : text;
}

[[nodiscard]] inline std::string with_sign(double value, int digits = 3) {
  return signed_text(value, rounded(value, digits));
}

/// With a true minus sign, for pictures.
[[nodiscard]] inline std::string typeset(const std::string& number) {
  return number.starts_with('-') ? "−" + number.substr(1) : number;
}

/// With two decimals. Never 0% or 100% for a share that is neither, unless it is rounded that way.
[[nodiscard]] inline std::string percent(double share, Rounding way = Rounding::nearest) {
  if (way == Rounding::down) share = std::floor(1e4 * share) / 1e4;
  if (way == Rounding::up) share = std::ceil(1e4 * share) / 1e4;
  if (share == 0 || share == 1) return share == 0 ? "0%" : "100%";
  if (share > 0 && share < 1e-4) return "<0.01%";
  if (share < 1 && share > 1 - 1e-4) return ">99.99%";
  if (!(std::abs(share) < 10)) return rounded(100 * share, 4, way) + "%";
  return formatted(100 * share, std::chars_format::fixed, 2) + "%";
}

/// As `percent`, in the two or three digits that a picture has room for.
[[nodiscard]] inline std::string brief_percent(double share, Rounding way = Rounding::nearest) {
  if (share <= 0 || share == 1) return share <= 0 ? "0%" : "100%";
  if (share < 1e-4) return way == Rounding::down ? "0%" : "<0.01%";
  if (share > 0.999 && share < 1)
    return way == Rounding::down ? "99.9%" : way == Rounding::up ? "100%" : ">99.9%";
  const double hundredths = to_digits(100 * share, std::numeric_limits<double>::digits10);
  return rounded(hundredths, share < 0.1 ? 2 : 3, way) + "%";
}

/// A share that the user gave, such as a threshold: as `usual` if that is exact, and otherwise in full.
[[nodiscard]] inline std::string given_percent(double share, const std::string& usual) {
  const double hundredths = to_digits(100 * share, std::numeric_limits<double>::digits10);
  return plain_number(usual.substr(0, usual.size() - 1)) == hundredths ? usual : in_full(hundredths) + "%";
}

}  // namespace explore::detail
