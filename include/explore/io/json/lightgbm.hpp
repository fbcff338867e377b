#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/file.hpp"
#include "explore/io/json/lightgbm_categories.hpp"
#include "explore/model/missing_values.hpp"

namespace explore::detail::json {

/// Reads what LightGBM's dump_model gives.
template <std::floating_point Scalar>
class LightgbmReader {
  using Json = View<Working<Scalar>>;

 public:
  explicit LightgbmReader(Json root)
      : root_(std::move(root)),
        features_(
            boosted_features<Scalar>(root_, root_["max_feature_idx"].template as<Index>() + 1, "Column_")),
        groups_(root_["num_tree_per_iteration"].template as<Index>()) {
    const auto objective = root_.find("objective");
    const std::string text = objective ? objective->text() : "custom";
    const std::string name = text.substr(0, text.find(' '));
    const bool multi = name == "multiclass" || name == "multiclassova" || (name == "custom" && groups_ > 1);
    score_kind_ = multi && name == "custom" ? ScoreKind::softmax : kind_of(name);
    is_square_root_ = text.ends_with(" sqrt");
    if (name == "custom") {
      unsaid_.assumptions.push_back(multi ? "The model was trained with a custom objective. Its confidence "
                                            "is taken to be the softmax of its raw scores."
                                          : raw_score_assumption("a custom objective"));
    }
    limits::classes.check(groups_);
    if (multi ? groups_ < 2 : groups_ != 1) {
      fail("num_tree_per_iteration does not fit the objective. Export the model again.");
    }
    constexpr std::string_view steepness = "sigmoid:";
    if (const std::size_t at = text.find(steepness); objective && at != std::string::npos) {
      const auto numbers = numbers_in<double>(*objective, text.substr(at + steepness.size()), " ");
      scale_ = numbers.size() == 1 ? numbers[0] : 0;
      if (!(scale_ > 0)) objective->refuse("has no positive sigmoid. Export the model again.");
    }
  }

  [[nodiscard]] AnyModel<Scalar> read() && {
    const Json list = root_["tree_info"];
    if (const auto average = root_.find("average_output"); average && average->flag() && list.size() > 0) {
      scale_ *= static_cast<double>(groups_) / static_cast<double>(list.size());
    }
    std::vector<Tree<Scalar>> trees;
    for (Index t = 0; t < list.size(); ++t) {
      const Json top = list.at(t)["tree_structure"];
      trees.push_back(
          within(concat("tree ", t), [&] { return read_tree(top, groups_ == 1 ? 1 : t % groups_); }));
    }
    LightgbmCategories<Scalar>(root_, features_, trees).read();
    TreeEnsemble<Scalar> ensemble(std::move(trees), std::move(features_), {}, {.score_kind = score_kind_});
    if (is_square_root_) return squared(ensemble);
    return AnyModelAccess::with_unsaid(AnyModel<Scalar>(std::move(ensemble)), std::move(unsaid_));
  }

 private:
  [[nodiscard]] static ScoreKind kind_of(const std::string& objective) {
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
      return std::find(names.begin(), names.end(), objective) != names.end();
    };
    if (is_among({"binary", "cross_entropy", "multiclass"})) return ScoreKind::softmax;
    if (objective == "multiclassova") return ScoreKind::one_vs_rest;
    if (is_among({"poisson", "gamma", "tweedie"})) return ScoreKind::log_value;
    if (is_among({"regression", "regression_l1", "huber", "fair", "quantile", "mape", "lambdarank",
                  "rank_xendcg", "custom"}))
      return ScoreKind::value;
    fail("the objective \"", objective,
         "\" is not supported. Train with binary, cross_entropy, multiclass or ", "regression.");
  }

  /// With reg_sqrt, the trees give the root z of the value, which is z * |z|.
  [[nodiscard]] static AnyModel<Scalar> squared(const TreeEnsemble<Scalar>& ensemble) {
    Formula<Scalar> formula;
    const Index root = formula.trees(ensemble).back();
    std::vector<SumNode::Term> sides;
    for (const double sign : {1.0, -1.0}) {
      const Index size = formula.curve(formula.sum({{root, sign}}), Curve::of({ActivationKind::relu}));
      sides.push_back({formula.curve(size, {.kind = Curve::Kind::square}), sign});
    }
    const Nodes scores{formula.constant(0), formula.sum(std::move(sides))};
    return AnyModel<Scalar>(Composite<Scalar>(formula, scores, ensemble.features(), {}, ScoreKind::value));
  }

  /// LightGBM reads the values from -zero to zero as 0.
  static constexpr double zero = 1e-35F;

  /// In the order of their names in the file.
  enum class MissingType { none, nan, zero };

  [[nodiscard]] Tree<Scalar> read_tree(const Json& top, Index target) {
    Tree<Scalar> tree(1);
    std::vector<std::pair<Json, Index>> pending{{top, 0}};
    std::set<Index> zero_is_missing;
    while (!pending.empty()) {
      const Index n = pending.back().second;
      const Json item(pending.back().first.raw(), "a node");
      pending.pop_back();
      nodes_.add(1);
      if (!item.find("split_feature")) {
        if (item.find("leaf_const")) fail("its leaves are linear models. Train with linear_tree=False.");
        const Index classes = std::max<Index>(groups_, 2);
        values_.add(classes);
        tree[n] = leaf_for<Scalar>(target, classes, scale_ * item["leaf_value"].template as<double>());
        continue;
      }
      const Index left = std::ssize(tree);
      tree.resize(tree.size() + 2);
      pending.emplace_back(item["left_child"], left);
      pending.emplace_back(item["right_child"], left + 1);
      tree[n] = {.feature = item["split_feature"].template as<Index>(), .left = left, .right = left + 1};
      check_feature_index(features_, tree[n].feature, "a split");
      if (choice(item["decision_type"], std::array<std::string_view, 2>{"<=", "=="}) == 0) {
        if (read_threshold(item, tree[n]) == MissingType::zero) zero_is_missing.insert(tree[n].feature);
        continue;
      }
      // Missing and unknown categories go right, whatever default_left says.
      tree[n].rule = SplitRule::one_of;
      for (const Index code : numbers_in<Index>(item["threshold"], item["threshold"].label(), "|")) {
        values_.add(1);
        tree[n].categories.push_back(category_code<Scalar>(code));
      }
    }
    tree = parents_first(std::move(tree));
    const Interval<Scalar> zeros{-last_rounding_to<Scalar>(zero), last_rounding_to<Scalar>(zero)};
    for (const Index feature : zero_is_missing) tree = routed_as_missing(std::move(tree), feature, zeros);
    return tree;
  }

  [[nodiscard]] static MissingType read_threshold(const Json& item, TreeNode<Scalar>& split) {
    auto threshold = item["threshold"].template as<double>();
    if (std::abs(threshold) <= zero) threshold = threshold < 0 ? std::nextafter(-zero, -1.0) : zero;
    const auto type = static_cast<MissingType>(
        choice(item["missing_type"], std::array<std::string_view, 3>{"None", "NaN", "Zero"}));
    split.threshold = last_rounding_to<Scalar>(threshold);
    // With the type None, a missing value is read as 0.
    split.missing_goes_left = type == MissingType::none ? 0 <= threshold : item["default_left"].flag();
    return type;
  }

  Json root_;
  Features<Scalar> features_;
  Index groups_;      ///< Trees in a round: one for two classes, else one for each.
  double scale_ = 1;  ///< Of every leaf: the sigmoid's steepness, and a forest's averaging.
  ScoreKind score_kind_ = ScoreKind::softmax;
  bool is_square_root_ = false;
  Unsaid unsaid_{.kind_is_stated = true};
  Tally nodes_{limits::tree_nodes};
  Tally values_{limits::tree_values};
};

}  // namespace explore::detail::json
