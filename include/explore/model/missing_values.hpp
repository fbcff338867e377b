#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "explore/model/rounding.hpp"
#include "explore/model/tree_ensemble.hpp"

// Numbers that stand for a missing value, written into the trees, so that no geometry needs to know of them.
namespace explore::detail {

/// Where all the `values` go from node n by splits on `feature` alone: a leaf, a split on another feature, or
/// the split that parts them.
template <std::floating_point Scalar>
[[nodiscard]] Index after_splits_on(const Tree<Scalar>& tree, Index n, Index feature,
                                    Interval<Scalar> values) {
  while (!tree[n].is_leaf() && tree[n].feature == feature) {
    const bool left = tree[n].goes_left(values.lower);
    if (left != tree[n].goes_left(values.upper)) break;
    n = left ? tree[n].left : tree[n].right;
  }
  return n;
}

/// The tree in which the `values` of a numeric feature end wherever a missing one does. Two splits that pick
/// them out go before each split that would lead them astray, and before no other.
template <std::floating_point Scalar>
[[nodiscard]] Tree<Scalar> routed_as_missing(Tree<Scalar> tree, Index feature, Interval<Scalar> values) {
  constexpr Index no_detour = -1;
  std::vector<Index> detours(tree.size(), no_detour);  // Where the values must go in place of each node.
  std::vector<Index> position(tree.size());
  std::vector<bool> missing_reaches(tree.size());
  missing_reaches[0] = true;
  Index added = 0;
  for (Index n = 0; n < std::ssize(tree); ++n) {
    position[n] = n + added;
    if (!missing_reaches[n] || tree[n].is_leaf()) continue;
    if (tree[n].feature != feature) {
      missing_reaches[tree[n].left] = true;
      missing_reaches[tree[n].right] = true;
      continue;
    }
    const Index goal = after_splits_on(tree, n, feature, {missing<Scalar>, missing<Scalar>});
    missing_reaches[goal] = true;
    if (after_splits_on(tree, n, feature, values) == goal) continue;
    detours[n] = goal;
    added += 2;
  }
  if (added == 0) return tree;

  Tree<Scalar> routed;
  routed.reserve(tree.size() + added);
  for (Index n = 0; n < std::ssize(tree); ++n) {
    if (detours[n] != no_detour) {
      const Index second = position[n] + 1;
      const Index original = position[n] + 2;
      routed.push_back({.feature = feature,
                        .threshold = std::nextafter(values.lower, -infinity<Scalar>),
                        .left = original,
                        .right = second});
      routed.push_back({.feature = feature,
                        .threshold = values.upper,
                        .left = position[detours[n]],
                        .right = original,
                        .missing_goes_left = true});
    }
    TreeNode<Scalar>& node = routed.emplace_back(std::move(tree[n]));
    if (node.is_leaf()) continue;
    node.left = position[node.left];
    node.right = position[node.right];
  }
  return routed;
}

/// The model in which each of a feature's `missing_values`, and whatever rounds to it in float32, is scored
/// as a missing value is. Categories, and features without a rule for missing values, stay as they are. A
/// second call changes nothing.
template <std::floating_point Scalar>
[[nodiscard]] TreeEnsemble<Scalar> with_missing_values_routed(const TreeEnsemble<Scalar>& model) {
  const auto has_none = [](const Feature<Scalar>& feature) { return feature.missing_values.empty(); };
  if (std::all_of(model.features().begin(), model.features().end(), has_none)) return model;
  std::vector<Tree<Scalar>> trees = model.trees();
  for (Tree<Scalar>& tree : trees) {
    std::set<Index> split_features;
    for (const TreeNode<Scalar>& node : tree) {
      if (!node.is_leaf()) split_features.insert(node.feature);
    }
    for (const Index i : split_features) {
      const Feature<Scalar>& feature = model.features()[i];
      if (feature.kind == FeatureKind::category || !feature.accepts_missing) continue;
      for (const Scalar value : feature.missing_values) {
        if (std::isfinite(value)) tree = routed_as_missing(std::move(tree), i, same_in_float(value));
      }
    }
  }
  return TreeEnsemble<Scalar>(std::move(trees), model.features(), model.classes(), model.options());
}

}  // namespace explore::detail
