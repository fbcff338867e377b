#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "explore/core/wording.hpp"
#include "explore/regions/prepared_model.hpp"

// What stands in a second model for each feature, category and class of the first.
namespace explore::detail::pairs {

/// For each of `names`, its position in `others`. Empty unless they are the same, and all differ.
[[nodiscard]] inline std::optional<std::vector<Index>> positions_in(const Names& others, const Names& names) {
  std::vector<Index> positions;
  std::vector<bool> is_taken(others.size());
  for (const std::string& name : names) {
    const Index k = std::find(others.begin(), others.end(), name) - others.begin();
    if (k == std::ssize(others) || is_taken[k]) return std::nullopt;
    is_taken[k] = true;
    positions.push_back(k);
  }
  if (names.size() != others.size()) return std::nullopt;
  return positions;
}

/// Those of `names` that `others` lacks.
[[nodiscard]] inline Names lacking(Names names, const Names& others) {
  std::erase_if(names,
                [&](const std::string& name) { return std::count(others.begin(), others.end(), name) > 0; });
  return names;
}

[[nodiscard]] inline std::vector<Index> in_order(std::size_t count) {
  std::vector<Index> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

/// For each feature of the first model, the second's.
/// @throws Error if they have different columns.
[[nodiscard]] inline std::vector<Index> matching_columns(const Features<double>& first,
                                                         const Features<double>& second) {
  const auto given_names = [](const Features<double>& features) {
    Names names;
    for (const Feature<double>& feature : features) {
      if (!feature.name.empty()) names.push_back(feature.name);
    }
    return names;
  };
  const Names ours = given_names(first);
  const Names theirs = given_names(second);
  const bool have_names = ours.size() == first.size() && theirs.size() == second.size();
  const Names only_ours = have_names ? lacking(ours, theirs) : Names();
  const Names only_theirs = have_names ? lacking(theirs, ours) : Names();
  if (!only_ours.empty() || !only_theirs.empty()) {
    fail("the two models have different columns.",
         only_ours.empty() ? "" : " Only the first has " + listed(only_ours) + ".",
         only_theirs.empty() ? "" : " Only the second has " + listed(only_theirs) + ".",
         " Compare models of the same features.");
  }
  if (first.size() != second.size()) {
    fail("the two models have different columns: the first has ", first.size(), " and the second ",
         second.size(), ". Compare models of the same features.");
  }
  std::vector<Index> columns =
      have_names ? positions_in(theirs, ours).value_or(in_order(first.size())) : in_order(first.size());
  for (Index i = 0; i < std::ssize(first); ++i) {
    const bool is_category = first[i].kind == FeatureKind::category;
    const Names& theirs_of_it = second[columns[i]].categories;
    if (is_category && !theirs_of_it.empty() &&
        lacking(first[i].categories, theirs_of_it) == first[i].categories) {
      fail("the two models share no category of ", mention(first, i), ": the first has ",
           listed(first[i].categories, 5), ", and the second ", listed(theirs_of_it, 5),
           ". Give both a schema that lists its categories.");
    }
    if (is_category != (second[columns[i]].kind == FeatureKind::category)) {
      fail(mention(first, i), " is a category in the ", is_category ? "first" : "second",
           " model, and a number in the other. Give both a schema that lists its categories.");
    }
  }
  return columns;
}

/// The code of a category in the second model's feature. Empty if that cannot take it.
[[nodiscard]] inline std::optional<double> matching_code(const Feature<double>& second,
                                                         const std::string& category) {
  const auto found = std::find(second.categories.begin(), second.categories.end(), category);
  if (found != second.categories.end()) return second.code(found - second.categories.begin());
  if (!second.accepts_unknown) return std::nullopt;
  return static_cast<double>(second.categories.size());
}

/// For each class of the first model, the second's.
/// @throws Error if their numbers differ.
[[nodiscard]] inline std::vector<Index> matching_classes(const Names& first, const Names& second) {
  if (first.size() != second.size()) {
    fail("the first model has the classes ", listed(first), ", and the second ", listed(second),
         ". Compare models of the same classes.");
  }
  return positions_in(second, first).value_or(in_order(first.size()));
}

}  // namespace explore::detail::pairs
