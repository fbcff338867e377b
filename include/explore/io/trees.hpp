#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/limits.hpp"
#include "explore/model/rounding.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore::detail {

/// A boosted tree adds to one class alone.
template <std::floating_point Scalar>
[[nodiscard]] TreeNode<Scalar> leaf_for(Index target, Index class_count, double value) {
  TreeNode<Scalar> leaf{.scores = std::vector<Scalar>(class_count)};
  leaf.scores[target] = static_cast<Scalar>(value);
  return leaf;
}

/// The names of categories that a file knows by their codes alone.
[[nodiscard]] inline std::vector<std::string> bare_codes(Index count) {
  limits::categories.check(count);
  std::vector<std::string> names;
  for (Index code = 0; code < count; ++code) names.push_back(concat(code));
  return names;
}

/// The nodes that `root` reaches, each before its children.
/// @throws Error on a child that does not exist, a cycle, or a tree that is too deep.
template <std::floating_point Scalar>
[[nodiscard]] Tree<Scalar> parents_first(Tree<Scalar> nodes, Index root = 0) {
  if (nodes.empty()) fail("it has no nodes. Export the model again.");
  std::vector<Index> parents(nodes.size());
  std::vector<Index> order{root};
  for (std::size_t k = 0; k < order.size(); ++k) {
    const TreeNode<Scalar>& node = nodes[order[k]];
    if (node.is_leaf()) continue;
    for (const Index child : {node.left, node.right}) {
      if (child < 0 || child >= std::ssize(nodes)) {
        fail("node ", order[k], " has the child ", child, ", which does not exist. Export the model again.");
      }
      if (parents[child]++ == 0 && child != root) order.push_back(child);
    }
  }
  const std::size_t reached = std::exchange(order, {}).size();
  if (parents[root] == 0) order.push_back(root);
  std::vector<Index> depth(nodes.size());
  std::vector<Index> position(nodes.size());
  for (Index k = 0; k < std::ssize(order); ++k) {
    const Index n = order[k];
    position[n] = k;
    limits::tree_depth.check(depth[n]);
    if (nodes[n].is_leaf()) continue;
    for (const Index child : {nodes[n].left, nodes[n].right}) {
      depth[child] = std::max(depth[child], depth[n] + 1);
      if (--parents[child] == 0) order.push_back(child);
    }
  }
  if (order.size() != reached) fail("its nodes form a cycle. Export the model again.");
  Tree<Scalar> tree;
  tree.reserve(reached);
  for (const Index n : order) {
    TreeNode<Scalar>& node = tree.emplace_back(std::move(nodes[n]));
    if (node.is_leaf()) continue;
    node.left = position[node.left];
    node.right = position[node.right];
  }
  return tree;
}

}  // namespace explore::detail
