#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/circuit.hpp"
#include "explore/io/trees.hpp"

namespace explore::detail::onnx {

/// The greatest finite Input at which `holds`, which is true up to some point and false after it.
/// Bisects on the bits, since they order the numbers of one sign.
template <std::floating_point Input, std::predicate<Input> Holds>
[[nodiscard]] Input last_where(const Holds& holds) {
  using Bits = std::conditional_t<std::same_as<Input, float>, std::int32_t, std::int64_t>;
  const auto number = [](Bits rank) {
    return rank < 0 ? -std::bit_cast<Input>(-rank) : std::bit_cast<Input>(rank);
  };
  Bits high = std::bit_cast<Bits>(infinity<Input>);
  Bits low = 1 - high;
  while (low + 1 < high) {
    const Bits middle = std::midpoint(low, high);
    (holds(number(middle)) ? low : high) = middle;
  }
  return number(low);
}

/// Rewrites splits on a pipeline's columns as splits on the user's features, which decide alike for
/// every value.
template <std::floating_point Scalar>
class SplitTranslator {
 public:
  SplitTranslator(Circuit& circuit, const Forest& forest)
      : circuit_(circuit), forest_(forest), features_(circuit.columns().features<Scalar>()) {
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
    split.threshold =
        last_rounding_to<Scalar>(last_where<Input>([&](Input x) { return goes_left(x) == low_goes_left; }));
    if (!low_goes_left) swap_sides(split);
  }

  /// An unknown category is in no list, so its side becomes the right.
  void list_categories(const TreeNode<double>& node, Index column, TreeNode<Scalar>& split) {
    const Index count = std::ssize(features_[split.feature].categories);
    circuit_.work().add(count);
    std::vector<std::optional<double>>& table = tables_[column];
    if (table.empty()) {
      circuit_.work().add(count, 4 * (circuit_.columns()[column].cost + 1));
      circuit_.memory().add(count, sizeof(table.front()));
      table = circuit_.columns().by_category(column);
    }
    const auto goes_left = [&](const std::optional<double>& value) {
      return node.goes_left(value.value_or(missing<double>));
    };
    const bool rest_go_left = features_[split.feature].accepts_unknown
                                  ? goes_left(table.back())
                                  : 2 * std::count_if(table.begin(), table.end() - 1, goes_left) > count;
    split.rule = SplitRule::one_of;
    for (Index k = 0; k < count; ++k) {
      if (goes_left(table[k]) != rest_go_left) split.categories.push_back(static_cast<Scalar>(k));
    }
    listed_.add(std::ssize(split.categories));
    if (rest_go_left) swap_sides(split);
  }

  Circuit& circuit_;
  const Forest& forest_;
  Features<Scalar> features_;
  std::map<Index, std::vector<std::optional<double>>> tables_;
  Tally listed_{limits::tree_values};
};

template <std::floating_point Scalar>
[[nodiscard]] TreeEnsemble<Scalar> to_ensemble(Circuit& circuit, Head& head) {
  Forest& forest = head.forest;
  SplitTranslator<Scalar> translate(circuit, forest);
  std::vector<Tree<Scalar>> trees;
  for (Tree<double>& from : forest.trees) {
    Tree<Scalar>& tree = trees.emplace_back();
    tree.reserve(from.size());
    for (const TreeNode<double>& node : std::exchange(from, {})) tree.push_back(translate(node));
  }
  const Numbers& base = forest.options.base_scores;
  EnsembleOptions<Scalar> options{std::vector<Scalar>(base.begin(), base.end()),
                                  forest.options.scores_are_confidence};
  if (options.scores_are_confidence) {
    // The shares sum to 1 and each was rounded to float at most twice, so two classes' sums drift apart by
    // at most float's epsilon. TreeEnsemble then moves each leaf by up to 4 of Scalar's.
    options.tie_margin = 2 * std::numeric_limits<float>::epsilon() +
                         8 * std::numeric_limits<Scalar>::epsilon() * static_cast<Scalar>(trees.size());
  }
  return TreeEnsemble<Scalar>(std::move(trees), translate.features(), head.labels, std::move(options));
}

}  // namespace explore::detail::onnx
