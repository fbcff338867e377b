#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "explore/model/any_model.hpp"
#include "explore/model/missing_values.hpp"

namespace explore {

/// One thing that a pipeline does to a column. Only the last two alter a missing value.
struct ColumnStep {
  enum class Kind {
    add,
    multiply,
    divide,
    round_to_float,  ///< To the nearest float32.
    impute,          ///< A missing value becomes the operand.
    flag_missing,    ///< 1 for a missing value, and 0 for any other.
  };

  Kind kind = Kind::add;
  double operand = 0;

  [[nodiscard]] double operator()(double value) const {
    switch (kind) {
      case Kind::add:
        return value + operand;
      case Kind::multiply:
        return value * operand;
      case Kind::divide:
        return value / operand;
      case Kind::round_to_float:
        return static_cast<float>(value);
      case Kind::impute:
        return std::isnan(value) ? operand : value;
      case Kind::flag_missing:
        return std::isnan(value) ? 1 : 0;
    }
    return value;
  }
};

/// How a pipeline makes one of a model's inputs: it reads one of the user's features, and takes some steps.
struct PipelineColumn {
  EncodedInput<double> source{};  ///< A `by_category` has an entry for each category, and one for an unknown.
  std::vector<ColumnStep> steps{};

  [[nodiscard]] double operator()(double value) const {
    value = source(value);
    for (const ColumnStep& step : steps) value = step(value);
    return value;
  }
};

namespace detail {

/// Moves a pipeline into the model behind it. It is a template so that only its users compile it.
template <std::same_as<double> Real>
class PipelineFolder {
 public:
  PipelineFolder(const Features<Real>& inner, Features<Real> features, std::vector<PipelineColumn> columns)
      : features_(std::move(features)), columns_(std::move(columns)), tables_(columns_.size()) {
    check_size(inner, std::ssize(columns_), "the pipeline's list of columns");
    check_features(features_);
    for (Index j = 0; j < std::ssize(columns_); ++j) {
      within(concat("the pipeline's column ", j), [&] { check_column(columns_[j], inner[j]); });
      keep_rules_of(inner[j], columns_[j]);
    }
    for (Index j = 0; j < std::ssize(columns_); ++j) tabulate(j);
  }

  [[nodiscard]] TreeEnsemble<Real> operator()(const TreeEnsemble<Real>& model) const {
    std::vector<Tree<Real>> trees = model.trees();
    for (Tree<Real>& tree : trees) {
      for (TreeNode<Real>& node : tree) {
        if (!node.is_leaf()) node = split_on_feature(node);
      }
    }
    return with_missing_values_routed(
        TreeEnsemble<Real>(std::move(trees), features_, model.classes(), model.options()));
  }

  [[nodiscard]] Network<Real> operator()(const Network<Real>& model) const {
    std::vector<Layer<Real>> layers = model.layers();
    const Matrix<Real>& own_weights = model.layers().front().weights;
    std::vector<EncodedInput<Real>> encoding;
    std::vector<Vector<Real>> weights;
    for (Index k = 0; k < own_weights.cols(); ++k) {
      const Terms terms = terms_of(model.encoding()[k]);
      layers.front().bias += terms.offset * own_weights.col(k);
      for (const auto& [input, slope] : terms.inputs) {
        encoding.push_back(input);
        weights.emplace_back(slope * own_weights.col(k));
      }
    }
    layers.front().weights.resize(own_weights.rows(), std::ssize(weights));
    for (Index k = 0; k < std::ssize(weights); ++k) layers.front().weights.col(k) = weights[k];
    return Network<Real>(std::move(layers), features_, model.classes(), std::move(encoding),
                         model.score_kind());
  }

 private:
  using Kind = ColumnStep::Kind;

  /// offset + the sum of slope * input.
  struct Terms {
    std::vector<std::pair<EncodedInput<Real>, Real>> inputs{};
    Real offset = 0;
  };

  void check_column(const PipelineColumn& column, const Feature<Real>& inner) const {
    check_feature_index(features_, column.source.feature, "it");
    const Feature<Real>& feature = features_[column.source.feature];
    const bool is_category = feature.kind == FeatureKind::category;
    if (column.source.by_category.size() != (is_category ? feature.categories.size() + 1 : 0) ||
        !feature.codes.empty()) {
      fail("it does not fit ", mention(features_, column.source.feature),
           ". For a category alone, give a value for each of the codes 0, 1, ... and one for an unknown.");
    }
    if (inner.kind == FeatureKind::category && !is_category)
      fail("the model reads it as a category. Make ", mention(features_, column.source.feature), " one.");
    for (const ColumnStep& step : column.steps) {
      const bool scales = step.kind == Kind::multiply || step.kind == Kind::divide;
      if (!std::isfinite(step.operand) || (scales && step.operand == 0))
        fail("a step has the operand ", step.operand, ". Give finite numbers, and no factor of 0.");
    }
  }

  /// A feature takes a missing value or a new category only if the model takes what becomes of it.
  void keep_rules_of(const Feature<Real>& inner, const PipelineColumn& column) {
    const auto is_taken = [&](Real value) {
      if (std::isnan(value)) return inner.accepts_missing;
      return inner.kind != FeatureKind::category || inner.accepts_unknown ||
             category_of(inner, value) < inner.categories.size();
    };
    Feature<Real>& feature = features_[column.source.feature];
    feature.accepts_missing = feature.accepts_missing && is_taken(column(missing<Real>));
    feature.accepts_unknown =
        feature.accepts_unknown && is_taken(column(static_cast<Real>(feature.categories.size())));
  }

  void tabulate(Index j) {
    const Feature<Real>& feature = features_[columns_[j].source.feature];
    if (feature.kind != FeatureKind::category) return;
    const std::size_t codes = feature.categories.size() + (feature.accepts_unknown ? 1 : 0);
    for (std::size_t code = 0; code < codes; ++code)
      tables_[j].push_back(columns_[j](static_cast<Real>(code)));
  }

  /// The split that sends every value of the user's feature where `node` sends its column.
  [[nodiscard]] TreeNode<Real> split_on_feature(const TreeNode<Real>& node) const {
    const PipelineColumn& column = columns_[node.feature];
    TreeNode<Real> split{.feature = column.source.feature,
                         .left = node.left,
                         .right = node.right,
                         .missing_goes_left = node.goes_left(column(missing<Real>))};
    if (tables_[node.feature].empty()) {
      // Each step keeps or reverses the order of numbers, rounding included, so the side changes once at
      // most.
      const bool low_goes_left = node.goes_left(column(std::numeric_limits<Real>::lowest()));
      const auto goes_as_low = [&](Real x) { return node.goes_left(column(x)) == low_goes_left; };
      split.threshold = last_where<Real>(goes_as_low, node.threshold);
      if (!low_goes_left) swap_sides(split);
    } else {
      list_categories(node, split);
    }
    return split;
  }

  /// An unknown category is in no list, so its side becomes the right. Without one, the longer side does.
  void list_categories(const TreeNode<Real>& node, TreeNode<Real>& split) const {
    const std::vector<Real>& table = tables_[node.feature];
    const auto goes_left = [&](Real value) { return node.goes_left(value); };
    const bool rest_go_left =
        features_[split.feature].accepts_unknown
            ? goes_left(table.back())
            : 2 * std::count_if(table.begin(), table.end(), goes_left) > std::ssize(table);
    split.rule = SplitRule::one_of;
    for (std::size_t code = 0; code < table.size(); ++code) {
      if (goes_left(table[code]) != rest_go_left) split.categories.push_back(static_cast<Real>(code));
    }
    if (rest_go_left) swap_sides(split);
  }

  /// One of a network's own inputs, in terms of the user's feature. Rounding a number is left out.
  [[nodiscard]] Terms terms_of(const EncodedInput<Real>& own) const {
    const PipelineColumn& column = columns_[own.feature];
    const Index feature = column.source.feature;
    const Real if_missing = own(column(missing<Real>));
    if (!tables_[own.feature].empty()) {
      EncodedInput<Real> input{feature, {}, if_missing};
      for (const Real value : tables_[own.feature]) input.by_category.push_back(own(value));
      if (!std::all_of(input.by_category.begin(), input.by_category.end(),
                       [](Real v) { return std::isfinite(v); }))
        fail("a category of ", mention(features_, feature),
             " reaches the network as no number. Give it one.");
      return {{{std::move(input), 1}}};
    }
    Real slope = 1;
    Real offset = 0;
    for (const ColumnStep& step : column.steps) {
      if (step.kind == Kind::flag_missing) slope = offset = 0;
      if (step.kind == Kind::multiply || step.kind == Kind::divide) slope = step(slope);
      if (step.kind == Kind::multiply || step.kind == Kind::divide || step.kind == Kind::add)
        offset = step(offset);
    }
    if (slope != 0) return {{{{feature, {}, (if_missing - offset) / slope}, slope}}, offset};
    // A flag is the difference of two copies of the feature that are imputed with 1 and with 0.
    const Real jump = if_missing - offset;
    return {{{{feature, {}, 1}, jump}, {{feature, {}, 0}, -jump}}, offset};
  }

  Features<Real> features_;
  std::vector<PipelineColumn> columns_;
  std::vector<std::vector<Real>> tables_;  ///< For a column that reads a category, its value at each code.
};

}  // namespace detail

/// The model that takes the user's `features` and decides as `model` does on the `columns` made of them, one
/// for each of its own features. A tree's splits take the same side for every value, rounding included.
/// @throws Error if the columns do not fit the features or the model.
template <std::same_as<double> Scalar>
[[nodiscard]] AnyModel<Scalar> behind_pipeline(const AnyModel<Scalar>& model,
                                               std::vector<Feature<Scalar>> features,
                                               std::vector<PipelineColumn> columns) {
  const detail::PipelineFolder<Scalar> fold(model.features(), std::move(features), std::move(columns));
  return detail::AnyModelAccess::visit(model, [&](const auto& held) { return AnyModel<Scalar>(fold(held)); });
}

}  // namespace explore
