#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "explore/core/wording.hpp"
#include "explore/explainers/rules/ranked_column.hpp"
#include "explore/explainers/rules/rule_condition.hpp"

// Of the many rules that cover the same rows, one that is short to write. It needs no further rounding.
namespace explore::detail {

/// `inside`, rounded up to the fewest significant digits that keep it under `outside`.
template <std::floating_point Scalar>
[[nodiscard]] Scalar round_limit(Scalar inside, Scalar outside) {
  const auto value = static_cast<double>(inside);
  if (!std::isnormal(value)) return inside;
  const auto leading = static_cast<int>(std::floor(std::log10(std::abs(value))));
  for (int digits = 1; digits <= std::numeric_limits<double>::digits10; ++digits) {
    const int exponent = leading - digits + 1;
    const double units = std::floor(value / std::pow(10.0, exponent));
    if (!std::isfinite(units)) break;
    for (const double near : {units, units + 1}) {
      // Read from its text, as the printed rule will be.
      const std::optional<double> read = plain_number(concat(static_cast<std::int64_t>(near), "e", exponent));
      if (!read || *read > static_cast<double>(outside)) break;
      const auto limit = static_cast<Scalar>(*read);
      if (inside <= limit && limit < outside) return limit;
    }
  }
  return inside;
}

/// The keys that a condition must admit, or must not.
template <std::floating_point Scalar>
struct KeySet {
  std::vector<Scalar> keys;  ///< Ascending, without `missing`.
  bool has_missing = false;

  void add(Scalar key) {
    if (std::isnan(key)) {
      has_missing = true;
    } else if (const auto place = std::lower_bound(keys.begin(), keys.end(), key);
               place == keys.end() || *place != key) {
      keys.insert(place, key);
    }
  }
  [[nodiscard]] std::size_t size() const { return keys.size() + (has_missing ? 1 : 0); }
};

/// No number of `outside` lies between two of `inside`.
template <std::floating_point Scalar>
[[nodiscard]] RuleCondition<Scalar> condition_between(const RankedColumn<Scalar>& column,
                                                      const KeySet<Scalar>& inside,
                                                      const KeySet<Scalar>& outside) {
  RuleCondition<Scalar> condition{.feature = column.features.front(), .admits_missing = inside.has_missing};
  if (!column.is_ordered()) {
    condition.excludes_levels = outside.size() < inside.size();
    if (condition.excludes_levels) condition.admits_missing = !outside.has_missing;
    for (const Scalar key : (condition.excludes_levels ? outside : inside).keys)
      condition.levels.push_back(static_cast<Index>(key));
  } else if (inside.keys.empty()) {
    std::swap(condition.lower, condition.upper);
  } else {
    const auto above = std::upper_bound(outside.keys.begin(), outside.keys.end(), inside.keys.back());
    if (above != outside.keys.end()) condition.upper = round_limit(inside.keys.back(), *above);
    if (above != outside.keys.begin()) condition.lower = 0 - round_limit(-inside.keys.front(), -*(above - 1));
  }
  return condition;
}

/// The keys of the rows that `is_wanted`.
template <std::floating_point Scalar, class Predicate>
[[nodiscard]] KeySet<Scalar> keys_of_rows(const RankedColumn<Scalar>& column, const Predicate& is_wanted) {
  std::vector<bool> occurs(column.keys.size() + 1);
  for (Index row = 0; row < std::ssize(column.ranks); ++row) {
    if (is_wanted(row)) occurs[column.ranks[row]] = true;
  }
  KeySet<Scalar> found{{}, occurs.back()};
  for (std::size_t rank = 0; rank < column.keys.size(); ++rank) {
    if (occurs[rank]) found.keys.push_back(column.keys[rank]);
  }
  return found;
}

/// Conditions that hold `x` and the same rows as `cuts`. `columns` are those of the table.
///
/// Each in turn is written anew, to admit the covered rows and to keep out those that no other condition
/// does.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<RuleCondition<Scalar>> plain_conditions(
    const std::vector<const RankedColumn<Scalar>*>& columns, const CutTable& table, const Cuts& cuts,
    const Vector<Scalar>& x) {
  std::vector<Index> failures(table.rows());
  for (Index row = 0; row < table.rows(); ++row) {
    for (Index c = 0; c < table.columns(); ++c) failures[row] += table.keeps(cuts, row, c) ? 0 : 1;
  }
  std::vector<RuleCondition<Scalar>> conditions;
  for (Index c = 0, own = -1; c < table.columns(); ++c) {
    if (table.condition_of(c) == c) ++own;
    if (!table.limits(cuts, c)) continue;
    const RankedColumn<Scalar>& column = *columns[own];
    KeySet<Scalar> inside = keys_of_rows(column, [&](Index row) { return failures[row] == 0; });
    inside.add(column.key_of(x));
    const KeySet<Scalar> outside =
        keys_of_rows(column, [&](Index row) { return failures[row] == 1 && !table.keeps(cuts, row, c); });
    const bool is_needed = outside.size() > 0;
    if (is_needed) conditions.push_back(condition_between(column, inside, outside));
    for (Index row = 0; row < table.rows(); ++row) {
      if (!table.keeps(cuts, row, c)) --failures[row];
      if (is_needed && !admits(conditions.back(), column.is_ordered(), column.key_at(row))) ++failures[row];
    }
  }
  for (std::size_t k = conditions.size(); k-- > 1;) {  // Two ends of one number.
    if (conditions[k].feature != conditions[k - 1].feature) continue;
    conditions[k - 1].lower = std::max(conditions[k - 1].lower, conditions[k].lower);
    conditions[k - 1].upper = std::min(conditions[k - 1].upper, conditions[k].upper);
    conditions.erase(conditions.begin() + static_cast<Index>(k));
  }
  return conditions;
}

}  // namespace explore::detail
