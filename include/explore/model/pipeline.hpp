#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "explore/model/composite/simplest_model.hpp"
#include "explore/model/missing_values.hpp"
#include "explore/model/pipeline_column.hpp"

namespace explore {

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
    std::vector<Tree<Real>> trees;
    for (const Tree<Real>& tree : model.trees()) trees.push_back(on_features(tree));
    return with_missing_values_routed(
        TreeEnsemble<Real>(std::move(trees), features_, model.classes(), model.options()));
  }

  [[nodiscard]] AnyModel<Real> operator()(const Network<Real>& model) const {
    const auto is_bent = [&](const EncodedInput<Real>& own) {
      return is_binned(own.feature) || is_clipped(own.feature);
    };
    if (std::any_of(model.encoding().begin(), model.encoding().end(), is_bent)) {
      Formula<Real> own;
      const Member member = add_member(own, model);
      return on_features(own, member.scores, model.classes(), member.kind);
    }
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
    return AnyModel<Real>(Network<Real>(std::move(layers), features_, model.classes(), std::move(encoding),
                                        model.score_kind()));
  }

  [[nodiscard]] AnyModel<Real> operator()(const Composite<Real>& model) const {
    return on_features(model.formula(), model.outputs(), model.classes(), model.score_kind());
  }

  /// Each of the model's own inputs becomes a neuron that reads the user's feature.
  [[nodiscard]] SparseNetwork<Real> operator()(const SparseNetwork<Real>& model) const {
    const SparseNeurons<Real>& own = model.neurons();
    std::vector<EncodedInput<Real>> encoding;
    SparseNeurons<Real> neurons;
    for (const EncodedInput<Real>& own_input : model.encoding()) {
      const Terms terms = terms_of(own_input);
      for (const auto& [input, slope] : terms.inputs) {
        neurons.add_term(std::ssize(encoding), slope);
        encoding.push_back(input);
      }
      neurons.add_neuron(terms.offset);
    }
    neurons.inputs = std::ssize(encoding);
    neurons.outputs = own.outputs;
    for (Index unit = own.inputs; unit < own.units(); ++unit) {
      for (const auto& term : own.terms_of(unit)) neurons.add_term(neurons.inputs + term.unit, term.weight);
      neurons.add_neuron(own.neuron(unit).bias, own.neuron(unit).activation);
    }
    return SparseNetwork<Real>(std::move(neurons), features_, model.classes(), std::move(encoding),
                               model.score_kind());
  }

 private:
  using Kind = ColumnStep::Kind;

  static constexpr Index next_split = -1;  ///< As a child.

  /// offset + the sum of slope * input.
  struct Terms {
    std::vector<std::pair<EncodedInput<Real>, Real>> inputs{};
    Real offset = 0;
  };

  [[nodiscard]] bool is_binned(Index j) const {
    return tables_[j].empty() && has_step(columns_[j], Kind::bins);
  }

  [[nodiscard]] bool is_clipped(Index j) const {
    return tables_[j].empty() &&
           (has_step(columns_[j], Kind::at_least) || has_step(columns_[j], Kind::at_most));
  }

  [[nodiscard]] AnyModel<Real> on_features(const Formula<Real>& own, const Nodes& own_outputs,
                                           const std::vector<std::string>& classes, ScoreKind kind) const {
    Formula<Real> formula;
    const Nodes of_bins = add_bins(formula);
    const auto copy_input = [&](const EncodedInput<Real>& input) {
      if (!is_binned(input.feature)) return add_input(formula, input);
      // The leaf of a missing value is 0 where the column passes it on.
      if (!std::isnan(columns_[input.feature](missing<Real>)) || std::isnan(input.if_missing))
        return of_bins[input.feature];
      return formula.sum({{of_bins[input.feature], 1},
                          {add_flag(formula, columns_[input.feature].source.feature), input.if_missing}});
    };
    const auto copy_trees = [&](const TreeEnsemble<Real>& ensemble) {
      return formula.trees((*this)(ensemble));
    };
    const Nodes outputs = formula.copy(own, own_outputs, copy_input, copy_trees);
    return simplest_model(std::move(formula), outputs, features_, classes, kind);
  }

  /// A node for each binned column. Those of one feature are the scores of one tree, so a scorecard has a
  /// tree for each feature.
  [[nodiscard]] Nodes add_bins(Formula<Real>& formula) const {
    std::map<Index, std::vector<Index>> by_feature;
    for (Index j = 0; j < std::ssize(columns_); ++j) {
      if (is_binned(j)) by_feature[columns_[j].source.feature].push_back(j);
    }
    Nodes nodes(columns_.size());
    for (const auto& entry : by_feature) {
      const std::vector<Index>& binned = entry.second;
      std::vector<Real> ends;
      for (const Index j : binned) {
        const std::vector<Real> own = ends_of_bins(columns_[j]);
        ends.insert(ends.end(), own.begin(), own.end());
      }
      tidy_ends(ends);
      const auto leaf_at = [&](Real x) {
        TreeNode<Real> leaf{.scores = {0}};  // An ensemble has two scores or more.
        for (const Index j : binned) leaf.scores.push_back(std::isnan(columns_[j](x)) ? 0 : columns_[j](x));
        return leaf;
      };
      const Nodes scores = formula.trees(with_missing_values_routed(
          TreeEnsemble<Real>({tree_of_bins(entry.first, ends, leaf_at)}, features_)));
      for (std::size_t k = 0; k < binned.size(); ++k) nodes[binned[k]] = scores[k + 1];
    }
    return nodes;
  }

  /// 1 where the feature is missing, and otherwise 0.
  [[nodiscard]] static Index add_flag(Formula<Real>& formula, Index feature) {
    const Index with_one = formula.input({feature, {}, 1});
    return difference(formula, with_one, formula.input({feature, {}, 0}));
  }

  /// Whatever the order of its steps, a clipped column is a line that is held between the column's two ends.
  [[nodiscard]] Index add_input(Formula<Real>& formula, const EncodedInput<Real>& own) const {
    const Terms terms = line_of(own);
    std::vector<SumNode::Term> parts;
    for (const auto& [input, slope] : terms.inputs) parts.push_back({formula.input(input), slope});
    const Index line = formula.sum(std::move(parts), terms.offset);
    const PipelineColumn& column = columns_[own.feature];
    if (!is_clipped(own.feature) || has_step(column, Kind::flag_missing)) return line;
    const auto [lower, upper] = std::minmax({column(-infinity<Real>), column(infinity<Real>)});
    const Index held =
        formula.curve(line, Curve::of({.kind = ActivationKind::clip, .lower = lower, .upper = upper}));
    const Real if_missing = own(column(missing<Real>));
    const Real beyond = if_missing - std::clamp(if_missing, lower, upper);
    return std::abs(beyond) > 0 ? formula.sum({{held, 1}, {add_flag(formula, column.source.feature), beyond}})
                                : held;
  }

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
      const auto is_finite = [](Real number) { return std::isfinite(number); };
      if (step.kind == Kind::bins && (step.values.size() != step.edges.size() + 1 ||
                                      !std::is_sorted(step.edges.begin(), step.edges.end()) ||
                                      !std::all_of(step.values.begin(), step.values.end(), is_finite)))
        fail("its bins have ", step.values.size(), " values for ", step.edges.size(),
             " edges. Give rising edges, and one finite value more.");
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

  [[nodiscard]] Tree<Real> on_features(const Tree<Real>& tree) const {
    std::vector<Tree<Real>> parts;
    std::vector<Index> places{0};
    for (const TreeNode<Real>& node : tree) {
      if (node.is_leaf()) {
        parts.push_back({node});
      } else {
        parts.push_back(is_binned(node.feature) ? splits_on_bins(node) : Tree<Real>{split_on_feature(node)});
      }
      places.push_back(places.back() + std::ssize(parts.back()));
    }
    Tree<Real> result;
    for (Tree<Real>& part : parts) {
      for (TreeNode<Real>& node : part) {
        for (Index* child : {&node.left, &node.right})
          *child = *child == next_split ? std::ssize(result) + 1 : places[*child];
        result.push_back(std::move(node));
      }
    }
    return result;
  }

  /// The side may change at several edges, so this is a chain of splits, with a stretch of the feature on the
  /// left of each.
  [[nodiscard]] Tree<Real> splits_on_bins(const TreeNode<Real>& node) const {
    constexpr Real largest = std::numeric_limits<Real>::max();
    const PipelineColumn& column = columns_[node.feature];
    const auto child_at = [&](Real x) { return node.goes_left(column(x)) ? node.left : node.right; };
    const Index of_missing = child_at(missing<Real>);
    std::vector<Real> ends = ends_of_bins(column);
    tidy_ends(ends);
    Tree<Real> chain;
    for (const Real end : ends) {
      if (child_at(end) == child_at(std::nextafter(end, largest))) continue;
      chain.push_back({.feature = column.source.feature,
                       .threshold = end,
                       .left = child_at(end),
                       .right = next_split,
                       .missing_goes_left = child_at(end) == of_missing});
    }
    if (chain.empty())
      return {{.feature = column.source.feature,
               .threshold = largest,
               .left = child_at(largest),
               .right = of_missing}};
    chain.back().right = child_at(largest);
    return chain;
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
    if (is_binned(own.feature) || is_clipped(own.feature))
      fail("a large network cannot stand behind bins or clipping. Apply those steps to the data beforehand.");
    return line_of(own);
  }

  /// The same, with any clipping left out.
  [[nodiscard]] Terms line_of(const EncodedInput<Real>& own) const {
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
  using Access = detail::AnyModelAccess;
  return Access::with_unsaid(
      Access::visit(model, [&](const auto& held) { return AnyModel<Scalar>(fold(held)); }),
      Access::unsaid(model));
}

}  // namespace explore
