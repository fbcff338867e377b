#pragma once

#include "explore/sensitivity/nearest.hpp"
#include "job.hpp"

// Phrases that several commands use.
namespace explore::cli {

/// A table and the sentence that leads into it.
[[nodiscard]] inline std::string section(std::string_view lead, std::string_view table) {
  return concat("\n", paragraph(lead), table.empty() ? "" : "\n", table);
}

[[nodiscard]] inline bool is_smooth(const Job& job) {
  const Network<double>* network = job.inputs().model().network();
  return network != nullptr && network->is_smooth();
}

/// Why an answer is `bounded`, and the options that would make it exact.
[[nodiscard]] inline std::string way_to_exact(const Job& job, std::string_view narrowing) {
  if (is_smooth(job)) return "The network has smooth activations, so its answers are bounds, never exact.";
  if (job.options().time_limit == 0)
    return concat("For an exact answer, narrow the question with ", narrowing, ".");
  return concat("For an exact answer, raise --time-limit (0 is no limit) or narrow the question with ",
                narrowing, ".");
}

[[nodiscard]] inline std::string units_of(const Job& job) {
  const Options& o = job.options();
  return concat(o.norm == "linf" ? "L-infinity"
                : o.norm == "l1" ? "L1"
                                 : "L2",
                o.weights.empty() ? "" : ", weighted", ", in ", o.units, " units");
}

/// Each feature's step as a share of its range, without its sign.
[[nodiscard]] inline Point shares_of_range(const Job& job, const Point& x, const Point& direction) {
  const Box<double> domain = detail::domain_around(job.features(), x);
  return (direction.array() == 0).select(0, direction.array().abs() / (domain.upper - domain.lower).array());
}

/// A step of feature i that is too small for its digits to mean anything, as when x sits on a tree's
/// threshold.
[[nodiscard]] inline bool is_a_hair(const Job& job, Index i, double step) {
  const Feature<double>& feature = job.features()[i];
  return std::abs(step) < 1e-6 * (feature.max - feature.min);
}

[[nodiscard]] inline std::string amount_in_words(const Job& job, Index i, double step) {
  return is_a_hair(job, i, step) ? "a hair" : rounded(std::abs(step), 3);
}

/// "lowering a by 2 and raising b by 0.5", the largest step first.
[[nodiscard]] inline std::string steps_in_words(const Job& job, const Point& x, const Point& direction) {
  constexpr std::size_t most = 3;
  constexpr double rounding_noise = 1e-12;
  const Point shares = shares_of_range(job, x, direction);
  std::vector<Index> moved;
  for (Index i = 0; i < shares.size(); ++i) {
    if (shares[i] > rounding_noise) moved.push_back(i);
  }
  std::stable_sort(moved.begin(), moved.end(), [&](Index a, Index b) { return shares[a] > shares[b]; });
  Names steps;
  for (const Index i : moved) {
    if (steps.size() == most) break;
    steps.push_back(concat(direction[i] < 0 ? "lowering " : "raising ", job.feature_names()[i], " by ",
                           amount_in_words(job, i, direction[i])));
  }
  if (moved.size() > most) steps.push_back(concat("making ", counted(moved.size() - most, "smaller change")));
  return steps.empty() ? "the slightest change" : listed(steps);
}

}  // namespace explore::cli
