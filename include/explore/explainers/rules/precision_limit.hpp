#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string_view>
#include <vector>

#include "explore/explainers/rules/ranked_column.hpp"
#include "explore/explainers/rules/rule_condition.hpp"

// A lower limit on a rule's precision that holds although the rule was chosen on the same rows.
//
// Every rule that can be written gets a share of the chance of error before any row is seen: the longer the
// rule, the smaller its share, and the shares add up to at most 1. Each rule's limit is Clopper and Pearson's
// at its own share. So the limits hold for all rules at once, whichever a search picks (an Occam bound). A
// `cost` is minus the logarithm of a share.
namespace explore::detail {

/// The chance, over backgrounds of independent rows, that all limits hold.
inline constexpr double confidence_of_limits = 0.95;

[[nodiscard]] inline double log_of_choices(Index all, Index chosen) {
  double sum = 0;
  for (Index k = 0; k < std::min(chosen, all - chosen); ++k)
    sum += std::log(static_cast<double>(all - k) / static_cast<double>(k + 1));
  return sum;
}

/// The least chance of success under which so many successes or more have a chance of exp(-cost).
[[nodiscard]] inline double binomial_lower_limit(Index trials, Index successes, double cost) {
  const double log_ways = log_of_choices(trials, successes);
  const auto log_tail = [&](double chance) {
    double sum = 0;  // In units of the first term. The terms fall, since the mean is under `successes`.
    double term = 1;
    for (Index k = successes; k <= trials; ++k) {
      sum += term;
      term *= static_cast<double>(trials - k) / static_cast<double>(k + 1) * chance / (1 - chance);
      if (term < 1e-20) break;
    }
    return log_ways + static_cast<double>(successes) * std::log(chance) +
           static_cast<double>(trials - successes) * std::log1p(-chance) + std::log(sum);
  };
  double too_low = 0;
  double plausible = static_cast<double>(successes) / static_cast<double>(trials);
  for (int step = 0; step < 40 && successes > 0; ++step) {
    const double middle = (too_low + plausible) / 2;
    if (log_tail(middle) < -cost) {
      too_low = middle;
    } else {
      plausible = middle;
    }
  }
  return too_low;
}

/// The shares 1 / ((n + 1)(n + 2)) of n = 0, 1, ... add up to 1.
[[nodiscard]] inline double cost_of_count(Index n) {
  return std::log(static_cast<double>(n + 1) * static_cast<double>(n + 2));
}

/// Zero has a quarter. The rest goes by the sign, the exponent and the digits of a number's shortest form.
template <std::floating_point Scalar>
[[nodiscard]] double cost_of_number(Scalar number) {
  if (number == 0) return std::log(4.0);
  std::array<char, 64> buffer{};  // Its zeros end the text.
  std::to_chars(buffer.data(), buffer.data() + buffer.size() - 1, std::abs(number),
                std::chars_format::scientific);
  const std::size_t mark = std::string_view(buffer.data()).find('e');
  const auto digits = static_cast<double>(mark == 1 ? 1 : mark - 1);
  const Index exponent = std::atoi(buffer.data() + mark + 1);
  const double of_sign = std::log(2 / 0.75);
  const double of_exponent = cost_of_count(std::abs(exponent)) + std::log(1.5);  // Negative ones add a half.
  const double of_length = digits * std::numbers::ln2;
  const double of_digits = std::log(9.0) + (digits - 1) * std::numbers::ln10;
  return of_sign + of_exponent + of_length + of_digits;
}

/// Among all conditions on its column.
template <std::floating_point Scalar>
[[nodiscard]] double cost_of_condition(const RuleCondition<Scalar>& condition,
                                       const RankedColumn<Scalar>& column) {
  constexpr double of_a_choice = std::numbers::ln2;
  if (column.is_ordered()) {
    // A lower end, an upper end, both, neither or no number at all; and whether it may be missing.
    double cost = std::log(5.0) + of_a_choice;
    for (const Scalar end : {condition.lower, condition.upper}) {
      if (std::isfinite(end)) cost += cost_of_number(end);
    }
    return cost;
  }
  const Index levels =
      column.first.one_hot ? std::ssize(column.features) + 2 : std::ssize(column.first.categories) + 1;
  const Index named = std::ssize(condition.levels);
  // Whether they are excluded, whether it may be missing, how many they are, and which.
  return 2 * of_a_choice + cost_of_count(named) + log_of_choices(levels, named);
}

/// For a rule about one of so many `classes`. `columns` are all of the model's.
template <std::floating_point Scalar>
[[nodiscard]] double precision_limit(const std::vector<RuleCondition<Scalar>>& conditions, RowCount covered,
                                     const std::vector<RankedColumn<Scalar>>& columns, Index classes) {
  double cost = -std::log(1 - confidence_of_limits) + std::log(static_cast<double>(classes));
  cost += cost_of_count(std::ssize(conditions)) + log_of_choices(std::ssize(columns), std::ssize(conditions));
  for (const RankedColumn<Scalar>& column : columns) {
    for (const RuleCondition<Scalar>& condition : conditions) {
      if (condition.feature == column.features.front()) cost += cost_of_condition(condition, column);
    }
  }
  return binomial_lower_limit(covered.rows, covered.agreeing, cost);
}

}  // namespace explore::detail
