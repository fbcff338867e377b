#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/json/catboost_tests.hpp"

namespace explore::detail::json {

/// A node of one of CatBoost's trees: a test with a child for each outcome, or with `scores` a leaf.
template <std::floating_point Scalar>
struct CatboostNode {
  Index test = 0;
  std::array<Index, 2> children{};
  std::vector<Scalar> scores{};
};

/// Puts each test's splits in its place. Those that the path has decided already are left out, which keeps
/// nested tests from multiplying, and drops the leaves of a symmetric tree that nothing reaches.
template <std::floating_point Scalar>
class CatboostExpansion {
  using Tests = CatboostTests<Scalar>;

 public:
  CatboostExpansion(const Tests& tests, const Features<Scalar>& features) : tests_(tests) {
    for (const Feature<Scalar>& feature : features) {
      std::vector<Scalar>& codes = open_.emplace_back().codes;
      missing_levels_.push_back(missing_level(feature));
      codes.resize(feature.categories.size() + 1);
      std::iota(codes.begin(), codes.end(), Scalar{0});
    }
  }

  /// The root comes first.
  [[nodiscard]] Tree<Scalar> operator()(std::vector<CatboostNode<Scalar>> nodes) {
    from_ = std::move(nodes);
    add(0, from_.front().test, 0);
    return std::exchange(tree_, {});
  }

 private:
  /// The values of a feature that reach a node. A missing number acts as the lowest or the highest one.
  struct Open {
    Scalar above = -infinity<Scalar>;
    Scalar up_to = infinity<Scalar>;
    std::vector<Scalar> codes{};  ///< Rising. The last may be that of a new category.

    [[nodiscard]] bool is_empty() const { return above >= up_to || codes.empty(); }
  };

  [[nodiscard]] std::pair<Open, Open> sides_of(const TreeNode<Scalar>& split) {
    const Open& open = open_[split.feature];
    if (split.rule != SplitRule::one_of) {
      return {{open.above, std::min(open.up_to, split.threshold), open.codes},
              {std::max(open.above, split.threshold), open.up_to, open.codes}};
    }
    work_.add(std::ssize(open.codes));
    std::pair<Open, Open> sides;
    for (const Scalar code : open.codes) {
      const bool is_listed = std::binary_search(split.categories.begin(), split.categories.end(), code);
      (is_listed ? sides.first : sides.second).codes.push_back(code);
    }
    return sides;
  }

  /// Adds what follows the place `step` in the test of the node `n`, and returns its position.
  Index add(Index n, Index step, Index depth) {
    limits::tree_depth.check(depth);
    while (from_[n].scores.empty()) {
      if (step == Tests::fails || step == Tests::holds) {
        n = from_[n].children[step];
        step = from_[n].test;
        continue;
      }
      auto [left, right] = sides_of(tests_[step]);
      if (!left.is_empty() && !right.is_empty())
        return add_split(n, tests_[step], std::move(left), std::move(right), depth);
      step = left.is_empty() ? tests_[step].right : tests_[step].left;
    }
    return append({.scores = from_[n].scores});
  }

  Index add_split(Index n, TreeNode<Scalar> split, Open left, Open right, Index depth) {
    if (split.rule == SplitRule::one_of) split.categories = left.codes;
    if (const std::optional<Scalar> level = missing_levels_[split.feature])
      split.missing_goes_left = split.goes_left(*level);
    const Index position = append(split);
    Open before = std::exchange(open_[split.feature], std::move(left));
    const Index left_child = add(n, split.left, depth + 1);
    open_[split.feature] = std::move(right);
    const Index right_child = add(n, split.right, depth + 1);
    open_[split.feature] = std::move(before);
    tree_[position].left = left_child;
    tree_[position].right = right_child;
    return position;
  }

  Index append(TreeNode<Scalar> node) {
    nodes_.add(1);
    values_.add(std::ssize(node.scores) + std::ssize(node.categories));
    tree_.push_back(std::move(node));
    return std::ssize(tree_) - 1;
  }

  const Tests& tests_;
  std::vector<Open> open_;  ///< These two by feature.
  std::vector<std::optional<Scalar>> missing_levels_;
  std::vector<CatboostNode<Scalar>> from_;
  Tree<Scalar> tree_;
  Tally nodes_{catboost_nodes};
  Tally values_{limits::tree_values};
  Tally work_{catboost_steps};
};

}  // namespace explore::detail::json
