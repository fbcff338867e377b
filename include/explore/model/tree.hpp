#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

enum class SplitRule {
  less_or_equal,  ///< Left where x <= threshold.
  less,           ///< Left where x < threshold.
  one_of,         ///< Left where x is one of `categories`.
};

/// A split, or with `scores` a leaf.
template <std::floating_point Scalar>
struct TreeNode {
  Index feature = 0;
  Scalar threshold = 0;
  Index left = 0;  ///< Positions in the tree, both after this node's own. Splits may share a child.
  Index right = 0;
  SplitRule rule = SplitRule::less_or_equal;
  bool missing_goes_left = false;
  std::vector<Scalar> categories{};  ///< Codes.
  std::vector<Scalar> scores{};      ///< What a leaf adds to each class.

  [[nodiscard]] bool is_leaf() const { return !scores.empty(); }

  [[nodiscard]] bool goes_left(Scalar value) const {
    if (std::isnan(value)) return missing_goes_left;
    if (rule == SplitRule::one_of)
      return std::find(categories.begin(), categories.end(), value) != categories.end();
    return rule == SplitRule::less ? value < threshold : value <= threshold;
  }
};

/// The root comes first.
template <std::floating_point Scalar>
using Tree = std::vector<TreeNode<Scalar>>;

namespace detail {

/// The greatest number that a split by a threshold sends left.
template <std::floating_point Scalar>
[[nodiscard]] Scalar last_left_of(const TreeNode<Scalar>& node) {
  return node.rule == SplitRule::less ? std::nextafter(node.threshold, -infinity<Scalar>) : node.threshold;
}

template <std::floating_point Scalar>
void swap_sides(TreeNode<Scalar>& split) {
  std::swap(split.left, split.right);
  split.missing_goes_left = !split.missing_goes_left;
}

}  // namespace detail
}  // namespace explore
