#pragma once

#include <algorithm>
#include <cmath>
#include <deque>

#include "explore/study/audit/findings.hpp"

// Figures of a stream of rows, with their 95% intervals.
namespace explore::detail {

inline constexpr double z_of_95_percent = 1.959963984540054;

class RateCounter {
 public:
  void add(bool counts) {
    ++of_;
    if (counts) ++count_;
  }

  /// With Wilson's interval, which stays sound for few rows and for rates near 0 or 1.
  [[nodiscard]] Statistic rate() const {
    if (of_ == 0) return {};
    const auto n = static_cast<double>(of_);
    const double p = static_cast<double>(count_) / n;
    const double z = z_of_95_percent;
    const double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
    const double reach = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {.value = p,
            .lower = count_ == 0 ? 0 : centre - reach,
            .upper = count_ == of_ ? 1 : centre + reach,
            .of = of_,
            .count = count_};
  }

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

/// The greatest k for which n tosses of a coin give fewer than k heads with a chance of at most 2.5%. The
/// k-th least and k-th greatest of n values then hold their population's median with a chance of 95% or more.
[[nodiscard]] inline std::size_t rank_of_median_interval(std::size_t n) {
  double log_chance = static_cast<double>(n) * std::log(0.5);  // Of exactly k heads.
  double chance_of_no_more = 0;
  for (std::size_t k = 0;; ++k) {
    chance_of_no_more += std::exp(log_chance);
    if (chance_of_no_more > 0.025) return k;
    log_chance += std::log(static_cast<double>(n - k) / static_cast<double>(k + 1));
  }
}

/// Distances, some of which are known only between bounds. Exact medians need them all, so this is the one
/// part of an audit that grows with the rows: by 8 bytes, or 24 where a distance is bounded.
class Distances {
 public:
  /// `found` is infinite if no point was found, and `lower` is proven.
  void add(double lower, double found) {
    if (lower >= found) return exact_.push_back(found);
    bounded_.push_back({lower, found});
  }

  /// Of the distances that were found. The interval's lower end is that of their lower bounds.
  [[nodiscard]] Statistic median() const {
    const std::size_t n = exact_.size() + bounded_.size();
    if (n == 0) return {};
    const std::size_t k = rank_of_median_interval(n);
    const double lower = k == 0 ? 0 : sorted(&Interval<double>::lower)[k - 1];
    const std::vector<double> found = sorted(&Interval<double>::upper);
    return {.value = (found[(n - 1) / 2] + found[n / 2]) / 2,
            .lower = lower,
            .upper = k == 0 ? infinity<double> : found[n - k],
            .of = n};
  }

  [[nodiscard]] FlipCount within(double size) const {
    FlipCount count{.size = size};
    for (const double distance : exact_) count.rows += distance <= size ? 1 : 0;
    count.at_most = count.rows;
    for (const auto& [lower, found] : bounded_) {
      count.rows += found <= size ? 1 : 0;
      count.at_most += lower <= size ? 1 : 0;
    }
    return count;
  }

  /// 0 if none is finite.
  [[nodiscard]] double greatest_finite() const {
    const std::vector<double> found = sorted(&Interval<double>::upper);
    const auto end = std::lower_bound(found.begin(), found.end(), infinity<double>);
    return end == found.begin() ? 0 : *std::prev(end);
  }

 private:
  [[nodiscard]] std::vector<double> sorted(double Interval<double>::*end) const {
    std::vector<double> all;
    all.reserve(exact_.size() + bounded_.size());
    all.assign(exact_.begin(), exact_.end());
    for (const Interval<double>& bounds : bounded_) all.push_back(bounds.*end);
    std::sort(all.begin(), all.end());
    return all;
  }

  std::deque<double> exact_;
  std::deque<Interval<double>> bounded_;
};

}  // namespace explore::detail
