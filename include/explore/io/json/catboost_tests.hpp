#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/json/catboost_features.hpp"

namespace explore::detail::json {

/// Writes each of CatBoost's splits as a test of the user's own features: a diagram of plain splits that ends
/// in `fails` or `holds`. A statistic of one feature takes one split, and that of a combination nested ones.
template <std::floating_point Scalar>
class CatboostTests {
  using Json = View<Working<Scalar>>;
  using Combination = typename CatboostFeatures<Scalar>::Combination;

 public:
  static constexpr Index fails = 0;
  static constexpr Index holds = 1;

  /// The file counts all the splits that are possible: numbers' borders, one-hot values, statistics' borders.
  CatboostTests(const Json& info, const CatboostFeatures<Scalar>& features) : features_(features), nodes_(2) {
    Index position = 0;
    for (const Json& item : items_of(info, "float_features"))
      position += std::ssize(items_of(item, "borders"));
    for (const Json& item : items_of(info, "categorical_features"))
      position += std::ssize(items_of(item, "values"));
    for (const Json& item : items_of(info, "ctrs")) {
      for (const float border : item["borders"].template list<float>())
        borders_.emplace(position++, Border{item, border});
    }
  }

  [[nodiscard]] const TreeNode<Scalar>& operator[](Index node) const { return nodes_[node]; }

  /// The first node of the split's test.
  [[nodiscard]] Index of(const Json& split) {
    constexpr std::array<std::string_view, 3> types{"OnlineCtr", "FloatFeature", "OneHotFeature"};
    if (choice(split["split_type"], types) != 0) return add(features_.plain_split(split));
    const auto found = borders_.find(split["split_index"].template as<Index>());
    if (found == borders_.end() || found->second.value != split["border"].template as<float>())
      split.refuse("is the border of no target statistic. Export the model again.");
    Border& border = found->second;
    if (!border.test) border.test = test_of(border);
    return *border.test;
  }

 private:
  struct Border {
    Json statistic;
    float value;
    std::optional<Index> test{};
  };

  /// A test while it is built. Equal parts are made once, so that levels which decide alike stay together.
  struct Draft {
    const Combination& combination;
    TargetStatistic statistic;
    float border;
    std::vector<NameHash> parts;  ///< The combination that is being tried.
    std::map<std::pair<std::size_t, std::vector<Index>>, Index> made{};  ///< By a part and its children.

    [[nodiscard]] Index outcome(std::span<const float> counts) const {
      return statistic(counts) > border ? holds : fails;
    }
  };

  [[nodiscard]] Index add(TreeNode<Scalar> node) {
    catboost_nodes.check(std::ssize(nodes_));
    listed_.add(std::ssize(node.categories));
    nodes_.push_back(std::move(node));
    return std::ssize(nodes_) - 1;
  }

  [[nodiscard]] Index test_of(const Border& border) {
    const Combination& combination = features_.combination(border.statistic);
    Draft draft{combination, TargetStatistic(border.statistic, combination.counts), border.value,
                std::vector<NameHash>(combination.categories.size() + combination.outcomes.size())};
    return by_outcome(draft, 0);
  }

  /// Outcomes go first, since the tree has most often decided them further up.
  [[nodiscard]] Index by_outcome(Draft& draft, std::size_t k) {
    if (k == draft.combination.outcomes.size()) return by_category(draft, 0);
    std::vector<Index> children;
    for (const NameHash outcome : {0, 1}) {
      draft.parts[draft.combination.categories.size() + k] = outcome;
      children.push_back(by_outcome(draft, k + 1));
    }
    if (children[fails] == children[holds]) return children[fails];
    TreeNode<Scalar> split = features_.plain_split(draft.combination.outcomes[k]);
    split.left = children[split.left];
    split.right = children[split.right];
    return add(std::move(split));
  }

  [[nodiscard]] Index by_category(Draft& draft, std::size_t k) {
    work_.add(1);
    if (k == draft.combination.categories.size())
      return draft.outcome(draft.combination.counts.of(draft.parts));
    const Index feature = draft.combination.categories[k];
    std::vector<Index> children;
    for (const NameHash level : features_.levels(feature)) {
      draft.parts[k] = level;
      children.push_back(by_category(draft, k + 1));
    }
    const auto [entry, fresh] = draft.made.try_emplace({k, children});
    if (fresh) entry->second = chain(feature, children, draft.outcome({}));
    return entry->second;
  }

  /// Splits that lead each level to its child, and a new category to `otherwise`.
  [[nodiscard]] Index chain(Index feature, const std::vector<Index>& children, Index otherwise) {
    std::map<Index, std::vector<Scalar>> levels_by_child;
    for (std::size_t level = 0; level < children.size(); ++level) {
      if (children[level] != otherwise)
        levels_by_child[children[level]].push_back(static_cast<Scalar>(level));
    }
    Index rest = otherwise;
    for (auto& [child, levels] : levels_by_child) {
      rest = add({.feature = feature,
                  .left = child,
                  .right = rest,
                  .rule = SplitRule::one_of,
                  .categories = std::move(levels)});
    }
    return rest;
  }

  const CatboostFeatures<Scalar>& features_;
  std::vector<TreeNode<Scalar>> nodes_;  ///< The first two only hold the places of the outcomes.
  std::map<Index, Border> borders_;      ///< By split_index.
  Tally work_{catboost_steps};
  Tally listed_{limits::tree_values};
};

}  // namespace explore::detail::json
