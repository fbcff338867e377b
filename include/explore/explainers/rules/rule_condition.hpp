#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

/// What a rule asks of one feature or one-hot group.
template <std::floating_point Scalar>
struct RuleCondition {
  Index feature = 0;  ///< Of a one-hot group, its first column.
  /// A number lies between these, ends included. If it must be missing, `lower` is above `upper`.
  Scalar lower = -detail::infinity<Scalar>;
  Scalar upper = detail::infinity<Scalar>;
  /// Of a category: positions among its categories, where their count stands for a new one. Of a one-hot
  /// group: the column that is 1, -1 for all at 0, and -2 for any other values.
  std::vector<Index> levels{};
  bool excludes_levels = false;  ///< The level is none of those, and not one of them.
  bool admits_missing = false;
};

namespace detail {

/// `key` is a number if the feature `is_ordered`, and otherwise a level. Either may be missing.
template <std::floating_point Scalar>
[[nodiscard]] bool admits(const RuleCondition<Scalar>& condition, bool is_ordered, Scalar key) {
  if (std::isnan(key)) return condition.admits_missing;
  if (is_ordered) return condition.lower <= key && key <= condition.upper;
  const std::vector<Index>& levels = condition.levels;
  return std::binary_search(levels.begin(), levels.end(), static_cast<Index>(key)) !=
         condition.excludes_levels;
}

}  // namespace detail
}  // namespace explore
