#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/model_head.hpp"
#include "explore/model/missing_values.hpp"

// Trees in our own model file. A tree is a few long lists and not an object for each node, which would take
// several times the memory to parse.
namespace explore::detail::json {

template <std::floating_point Real>
void expect_entries(const View<Real>& list, Index count, std::string_view what) {
  if (list.size() != count)
    list.refuse("has ", list.size(), " entries, but the tree has ", count, " ", what, ". Give one for each.");
}

/// Reads the trees of one file, within its limits.
template <std::floating_point Scalar>
class TreeReader {
  using Json = View<Working<Scalar>>;

 public:
  [[nodiscard]] Tree<Scalar> read(const Json& item) {
    item.allow_keys({"left", "right", "feature", "threshold", "missing_left", "scores"});
    const Json scores = item["scores"];
    const Json thresholds = item["threshold"];
    nodes_.add(item["left"].size());
    const std::vector<Index> left = item["left"].template list<Index>();
    const Index leaves = std::count(left.begin(), left.end(), 0);
    expect_entries(item["right"], std::ssize(left), "nodes");
    expect_entries(scores, leaves, "leaves");
    for (const char* key : {"feature", "threshold", "missing_left"})
      expect_entries(item[key], std::ssize(left) - leaves, "splits");
    const std::vector<Index> right = item["right"].template list<Index>();
    const std::vector<Index> features = item["feature"].template list<Index>();
    const Json missing_left = item["missing_left"];

    Tree<Scalar> tree(left.size());
    Index leaf = 0;
    Index split = 0;
    for (Index n = 0; n < std::ssize(tree); ++n) {
      if (left[n] == 0) {
        if (right[n] != 0)
          item["right"].at(n).refuse("is not 0, but its left is. Give both children, or none.");
        tree[n].scores = counted_list(scores.at(leaf));
        if (!tree[n].is_leaf()) scores.at(leaf).refuse("is empty. Give a score for each class.");
        ++leaf;
        continue;
      }
      tree[n] = {.feature = features[split],
                 .left = left[n],
                 .right = right[n],
                 .missing_goes_left = missing_left.at(split).flag()};
      read_threshold(thresholds.at(split), tree[n]);
      ++split;
    }
    check_depth(tree);
    return tree;
  }

 private:
  [[nodiscard]] std::vector<Scalar> counted_list(const Json& list) {
    values_.add(list.size());
    return list.template list<Scalar>();
  }

  void read_threshold(const Json& threshold, TreeNode<Scalar>& split) {
    if (threshold.raw().is_array()) {
      split.rule = SplitRule::one_of;
      split.categories = counted_list(threshold);
    } else {
      split.threshold = threshold.template as<Scalar>();
    }
  }

  /// A child that is out of place is left for the ensemble to name.
  static void check_depth(const Tree<Scalar>& tree) {
    std::vector<Index> depth(tree.size());
    for (Index n = 0; n < std::ssize(tree); ++n) {
      limits::tree_depth.check(depth[n]);
      for (const Index child : {tree[n].left, tree[n].right}) {
        if (child > n && child < std::ssize(tree)) depth[child] = std::max(depth[child], depth[n] + 1);
      }
    }
  }

  Tally nodes_{limits::tree_nodes};
  Tally values_{limits::tree_values};
};

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] TreeEnsemble<Scalar> read_ensemble(const View<Real>& root) {
  check_version(root, model_file_version);
  root.allow_keys({"version", "features", "classes", "link", "base_scores", "tie_margin", "trees"});
  ModelHead<Scalar> head = read_head<Scalar>(root);
  EnsembleOptions<Scalar> options{.scores_are_confidence = head.link == ScoreKind::shares,
                                  .tie_margin = number_or<Scalar>(root, "tie_margin", 0),
                                  .score_kind = head.link};
  if (const auto list = root.find("base_scores")) options.base_scores = list->template list<Scalar>();
  TreeReader<Scalar> reader;
  std::vector<Tree<Scalar>> trees;
  const View<Real> list = root["trees"];
  for (Index t = 0; t < list.size(); ++t) trees.push_back(reader.read(list.at(t)));
  return with_missing_values_routed(TreeEnsemble<Scalar>(std::move(trees), std::move(head.features),
                                                         std::move(head.classes), std::move(options)));
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_threshold(const TreeNode<Scalar>& split) {
  if (split.rule == SplitRule::one_of) return list_of(split.categories);
  constexpr Scalar largest = std::numeric_limits<Scalar>::max();  // JSON has no infinity.
  return literal(std::clamp(last_left_of(split), -largest, largest));
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_tree(const Tree<Scalar>& tree) {
  using Node = TreeNode<Scalar>;
  std::vector<const Node*> splits;
  std::vector<const Node*> leaves;
  for (const Node& node : tree) {
    if (node.is_leaf()) {
      leaves.push_back(&node);
    } else {
      splits.push_back(&node);
    }
  }
  const auto left = [](const Node& node) { return concat(node.is_leaf() ? 0 : node.left); };
  const auto right = [](const Node& node) { return concat(node.is_leaf() ? 0 : node.right); };
  const auto feature = [](const Node* split) { return concat(split->feature); };
  const auto threshold = [](const Node* split) { return write_threshold(*split); };
  const auto missing_left = [](const Node* split) { return split->missing_goes_left ? "true" : "false"; };
  const auto scores = [](const Node* leaf) { return list_of(leaf->scores); };
  return concat("{\"left\": ", list_of(tree, left), ",\n     \"right\": ", list_of(tree, right),
                ",\n     \"feature\": ", list_of(splits, feature),
                ",\n     \"threshold\": ", list_of(splits, threshold),
                ",\n     \"missing_left\": ", list_of(splits, missing_left),
                ",\n     \"scores\": ", list_of(leaves, scores), "}");
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_ensemble(const TreeEnsemble<Scalar>& ensemble) {
  const EnsembleOptions<Scalar>& options = ensemble.options();
  const ScoreKind link = options.scores_are_confidence ? ScoreKind::shares : options.score_kind;
  return concat(write_head<Scalar>({ensemble.features(), ensemble.classes(), link}, 2),
                ",\n  \"base_scores\": ", list_of(options.base_scores),
                options.tie_margin == 0 ? "" : concat(",\n  \"tie_margin\": ", literal(options.tie_margin)),
                ",\n  \"trees\": ", list_of(ensemble.trees(), write_tree<Scalar>, "    "), "\n}\n");
}

}  // namespace explore::detail::json
