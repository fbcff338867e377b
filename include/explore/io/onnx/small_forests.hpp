#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/io/onnx/cells.hpp"

// Steps that are written as trees, so that a sum of them is one exact ensemble.
namespace explore::detail::onnx {

/// One tree that scores 1 for the bin that a column of bins gives, and 0 for the others.
[[nodiscard]] inline Forest tree_of_bins(Index column, Index count) {
  Tree<double> tree(1);
  std::vector<std::pair<Index, Index>> spans{{0, count}};  // The first bin of each node, and their count.
  for (std::size_t n = 0; n < spans.size(); ++n) {
    const auto [first, size] = spans[n];
    if (size == 1) {
      tree[n].scores.resize(count);
      tree[n].scores[first] = 1;
      continue;
    }
    const Index middle = first + size / 2;
    tree[n] = {.threshold = static_cast<double>(middle - 1),
               .left = std::ssize(tree),
               .right = std::ssize(tree) + 1};
    tree.resize(tree.size() + 2);
    spans.emplace_back(first, middle - first);
    spans.emplace_back(middle, first + size - middle);
  }
  return {{std::move(tree)}, {column}, {.base_scores = Numbers(count), .scores_are_confidence = true}};
}

/// From a forest of one tree, the tree whose leaves score 1 for their winner.
[[nodiscard]] inline Forest voting_tree(Forest forest) {
  Numbers& base = forest.options.base_scores;
  for (TreeNode<double>& node : forest.trees.front()) {
    if (!node.is_leaf()) continue;
    for (std::size_t k = 0; k < base.size(); ++k) node.scores[k] += base[k];
    const auto winner = std::max_element(node.scores.begin(), node.scores.end());
    std::fill(node.scores.begin(), node.scores.end(), 0);
    *winner = 1;
  }
  std::fill(base.begin(), base.end(), 0);
  forest.options.scores_are_confidence = true;
  forest.has_one_score = false;
  return forest;
}

}  // namespace explore::detail::onnx
