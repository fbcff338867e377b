#pragma once

#include <algorithm>
#include <cmath>

#include "explore/study/audit/findings.hpp"

// Rates and means of a stream of rows, with their 95% intervals.
namespace explore::detail {

inline constexpr double z_of_95_percent = 1.959963984540054;

/// With Wilson's interval, which stays sound for few rows and for rates near 0 or 1.
[[nodiscard]] inline Statistic rate_of(std::size_t count, std::size_t of) {
  if (of == 0) return {};
  const auto n = static_cast<double>(of);
  const double p = static_cast<double>(count) / n;
  const double z = z_of_95_percent;
  const double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
  const double reach = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {.value = p,
          .lower = count == 0 ? 0 : centre - reach,
          .upper = count == of ? 1 : centre + reach,
          .of = of,
          .count = count};
}

class RateCounter {
 public:
  void add(bool counts) {
    ++of_;
    if (counts) ++count_;
  }

  [[nodiscard]] Statistic rate() const { return rate_of(count_, of_); }

 private:
  std::size_t count_ = 0;
  std::size_t of_ = 0;
};

/// Of two independent rates, of which the second is not 0. The interval combines theirs (the method of
/// variance estimates recovery), and so needs no correction for a count of 0.
[[nodiscard]] inline Statistic ratio_of(const Statistic& rate, const Statistic& reference) {
  if (!rate.value || !(reference.value.value_or(0) > 0)) return {};
  const double p = *rate.value;
  const double q = *reference.value;
  // An end r solves (p - r q)^2 = a^2 + r^2 b^2, where a and b are the rates' distances to their own ends.
  const auto root = [&](double a, double b, double sign) {
    const double square = q * q - b * b;
    const double constant = p * p - a * a;
    const double spread = std::sqrt(std::max(0.0, p * p * q * q - square * constant));
    return sign < 0 ? constant / (p * q + spread) : (p * q + spread) / square;
  };
  return {.value = p / q,
          .lower = p == 0 ? 0 : root(p - rate.lower, reference.upper - q, -1),
          .upper = root(rate.upper - p, q - reference.lower, 1),
          .of = rate.of};
}

/// The mean of numbers between 0 and 1, by Welford's updates.
class MeanOfShares {
 public:
  void add(double share) {
    const double step = share - mean_;
    mean_ += step / static_cast<double>(++count_);
    squares_ += step * (share - mean_);
  }

  /// With the normal interval, which takes too much for granted in a small group. That gets none.
  [[nodiscard]] Statistic mean() const {
    constexpr std::size_t least_rows = 10;
    if (count_ == 0) return {};
    const auto n = static_cast<double>(count_);
    const double reach = count_ < least_rows ? 1 : z_of_95_percent * std::sqrt(squares_ / (n - 1) / n);
    return {.value = mean_,
            .lower = std::max(0.0, mean_ - reach),
            .upper = std::min(1.0, mean_ + reach),
            .of = count_};
  }

 private:
  std::size_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

}  // namespace explore::detail
