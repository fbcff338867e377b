#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/category_tables.hpp"
#include "explore/io/trees.hpp"

namespace explore::detail::onnx {

/// Rewrites splits on a pipeline's columns as splits on the user's features, which decide alike for
/// every value.
template <std::floating_point Scalar>
class SplitTranslator {
 public:
  SplitTranslator(Circuit& circuit, const Forest& forest)
      : circuit_(circuit),
        forest_(forest),
        features_(circuit.columns().features<Scalar>()),
        tables_(circuit) {
    for (const Index column : forest.columns) {
      Feature<Scalar>& feature = features_[circuit.columns()[column].feature];
      feature.accepts_missing = feature.accepts_missing && has_side(circuit.columns().if_missing(column));
      if (feature.kind != FeatureKind::category) continue;
      feature.accepts_unknown =
          feature.accepts_unknown && has_side(circuit.columns().number(column, Unknown{}));
    }
  }

  [[nodiscard]] const Features<Scalar>& features() const { return features_; }

  [[nodiscard]] TreeNode<Scalar> operator()(const TreeNode<double>& node) {
    if (node.is_leaf()) return {.scores = std::vector<Scalar>(node.scores.begin(), node.scores.end())};
    const Columns& columns = circuit_.columns();
    const Index column = forest_.columns[node.feature];
    TreeNode<Scalar> split{.feature = columns[column].feature, .left = node.left, .right = node.right};
    split.missing_goes_left = node.goes_left(columns.if_missing(column).value_or(missing<double>));
    if (features_[split.feature].kind == FeatureKind::category) {
      list_categories(node, column, split);
    } else if (columns.source(split.feature).type == Type::float32) {
      find_threshold<float>(node, column, split);
    } else {
      find_threshold<double>(node, column, split);
    }
    return split;
  }

 private:
  [[nodiscard]] bool has_side(const std::optional<double>& value) const {
    return value && (forest_.has_missing_rule || !std::isnan(*value));
  }

  /// Every step of a numeric column keeps or reverses order, rounding included.
  template <std::floating_point Input>
  void find_threshold(const TreeNode<double>& node, Index column, TreeNode<Scalar>& split) const {
    const auto goes_left = [&](Input x) {
      return node.goes_left(circuit_.columns().number(column, double{x}).value_or(missing<double>));
    };
    const bool low_goes_left = goes_left(std::numeric_limits<Input>::lowest());
    const auto goes_as_low = [&](Input x) { return goes_left(x) == low_goes_left; };
    split.threshold = last_rounding_to<Scalar>(last_where<Input>(goes_as_low, node.threshold));
    if (!low_goes_left) swap_sides(split);
  }

  /// An unknown category is in no list, so its side becomes the right.
  void list_categories(const TreeNode<double>& node, Index column, TreeNode<Scalar>& split) {
    const Index count = std::ssize(features_[split.feature].categories);
    const CategoryTable& table = tables_.of(column);
    circuit_.work().add(std::ssize(table.listed));
    const bool usual_goes_left = node.goes_left(table.usual);
    Index on_the_left = usual_goes_left ? count - std::ssize(table.listed) : 0;
    for (const CategoryTable::Entry& entry : table.listed) on_the_left += node.goes_left(entry.value) ? 1 : 0;
    const bool rest_go_left = features_[split.feature].accepts_unknown
                                  ? node.goes_left(table.unknown.value_or(missing<double>))
                                  : 2 * on_the_left > count;
    split.rule = SplitRule::one_of;
    const auto consider = [&](Index category, double value) {
      if (node.goes_left(value) != rest_go_left) split.categories.push_back(static_cast<Scalar>(category));
    };
    if (usual_goes_left == rest_go_left) {
      for (const CategoryTable::Entry& entry : table.listed) consider(entry.category, entry.value);
    } else {
      circuit_.work().add(count);
      const Numbers values = table.in_full(count);
      for (Index k = 0; k < count; ++k) consider(k, values[k]);
    }
    listed_.add(std::ssize(split.categories));
    if (rest_go_left) swap_sides(split);
  }

  Circuit& circuit_;
  const Forest& forest_;
  Features<Scalar> features_;
  CategoryTables tables_;
  Tally listed_{limits::tree_values};
};

/// Calls visit with the base scores, and with those of each leaf.
template <std::invocable<Numbers&> Visit>
void for_each_scores(Forest& forest, const Visit& visit) {
  visit(forest.options.base_scores);
  for (Tree<double>& tree : forest.trees) {
    for (TreeNode<double>& node : tree) {
      if (node.is_leaf()) visit(node.scores);
    }
  }
}

/// Scales the scores. Two classes with one score z between them, which CatBoost writes as (-z, z) and others
/// as z alone, get (0, z), whose softmax is their sigmoids.
inline void settle_scores(Head& head) {
  bool mirrored = head.class_count == 2;
  bool second_alone = head.class_count == 2;
  for_each_scores(head.forest, [&](Numbers& scores) {
    for (double& score : scores) score *= head.scale;
    mirrored = mirrored && scores[0] == -scores[1];
    second_alone = second_alone && scores[0] == 0;
  });
  if (head.kind == ScoreKind::softmax || !(mirrored || second_alone)) return;
  for_each_scores(head.forest, [](Numbers& scores) { scores[0] = 0; });
  head.kind = ScoreKind::softmax;
}

/// The head's forest with its scores as they are. It uses the forest up.
template <std::floating_point Scalar>
[[nodiscard]] TreeEnsemble<Scalar> translated(Circuit& circuit, Head& head) {
  Forest& forest = head.forest;
  SplitTranslator<Scalar> translate(circuit, forest);
  std::vector<Tree<Scalar>> trees;
  for (Tree<double>& from : forest.trees) {
    Tree<Scalar>& tree = trees.emplace_back();
    tree.reserve(from.size());
    for (const TreeNode<double>& node : std::exchange(from, {})) tree.push_back(translate(node));
  }
  const Numbers& base = forest.options.base_scores;
  EnsembleOptions<Scalar> options{.base_scores = std::vector<Scalar>(base.begin(), base.end()),
                                  .scores_are_confidence = forest.options.scores_are_confidence,
                                  .score_kind = head.kind};
  if (options.scores_are_confidence) {
    // The shares sum to 1 and each was rounded to float at most twice, so two classes' sums drift apart by
    // at most float's epsilon. TreeEnsemble then moves each leaf by up to 4 of Scalar's.
    options.tie_margin = 2 * std::numeric_limits<float>::epsilon() +
                         8 * std::numeric_limits<Scalar>::epsilon() * static_cast<Scalar>(trees.size());
  }
  return TreeEnsemble<Scalar>(std::move(trees), translate.features(), head.labels, std::move(options));
}

template <std::floating_point Scalar>
[[nodiscard]] TreeEnsemble<Scalar> to_ensemble(Circuit& circuit, Head& head) {
  settle_scores(head);
  return translated<Scalar>(circuit, head);
}

}  // namespace explore::detail::onnx
