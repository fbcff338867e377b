#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/io/file.hpp"
#include "explore/io/json/boosting.hpp"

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
    const bool multi = name == "multiclass" || name == "multiclassova";
    if (!multi && name != "binary" && name != "cross_entropy") {
      fail("the objective \"", name, "\" gives no classes. Train with binary or multiclass.");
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

  [[nodiscard]] TreeEnsemble<Scalar> read() && {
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
    name_bare_codes(features_, trees, read_categories());
    return TreeEnsemble<Scalar>(std::move(trees), std::move(features_));
  }

 private:
  /// Marks and names the categories. Returns how many codes each feature had in training.
  [[nodiscard]] std::vector<Index> read_categories() {
    std::vector<Index> counts(features_.size());
    std::vector<Index> certain;
    std::vector<Index> possible;  // A column that was constant in training has no entry to tell its kind.
    const auto infos = root_.find("feature_infos");
    for (Index i = 0; i < std::ssize(features_); ++i) {
      const auto info = infos ? infos->find(root_["feature_names"].at(i).label()) : std::nullopt;
      for (const Index code : info ? (*info)["values"].template list<Index>() : std::vector<Index>{}) {
        features_[i].kind = FeatureKind::category;
        counts[i] = std::max(counts[i], code + 1);
      }
      if (features_[i].kind == FeatureKind::category) certain.push_back(i);
      if (features_[i].kind == FeatureKind::category || !info) possible.push_back(i);
    }
    // It has one list for each column of pandas' category type, in order, and does not say which they are.
    const auto lists = root_.find("pandas_categorical");
    if (!lists || lists->size() == 0) return counts;
    const std::vector<Index>& columns = lists->size() == std::ssize(certain) ? certain : possible;
    if (lists->size() != std::ssize(columns)) {
      lists->refuse("names the categories of ", lists->size(), " columns, but the model has ", certain.size(),
                    " categorical features, so the names cannot be matched. Train with every categorical ",
                    "column, and no other, as an unordered pandas category.");
    }
    for (Index k = 0; k < lists->size(); ++k) {
      limits::categories.check(lists->at(k).size());
      Feature<Scalar>& f = features_[columns[k]];
      f.kind = FeatureKind::category;
      f.categories = lists->at(k).labels();
      f.accepts_unknown = true;
    }
    return counts;
  }

  [[nodiscard]] Tree<Scalar> read_tree(const Json& top, Index target) {
    Tree<Scalar> tree(1);
    std::vector<std::pair<Json, Index>> pending{{top, 0}};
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
        read_threshold(item, tree, n);
        continue;
      }
      // Missing and unknown categories go right, whatever default_left says.
      tree[n].rule = SplitRule::one_of;
      features_[tree[n].feature].kind = FeatureKind::category;
      for (const Index code : numbers_in<Index>(item["threshold"], item["threshold"].label(), "|")) {
        values_.add(1);
        tree[n].categories.push_back(category_code<Scalar>(code));
      }
    }
    return parents_first(std::move(tree));
  }

  static void read_threshold(const Json& item, Tree<Scalar>& tree, Index n) {
    const auto threshold = item["threshold"].template as<double>();
    const std::size_t type =
        choice(item["missing_type"], std::array<std::string_view, 3>{"None", "NaN", "Zero"});
    TreeNode<Scalar> split = tree[n];
    split.threshold = last_rounding_to<Scalar>(threshold);
    // With the type None, a missing value is read as 0.
    split.missing_goes_left = type == 0 ? 0 <= threshold : item["default_left"].flag();
    tree[n] = split;
    // With the type Zero, the values in [-zero, zero] take the default side too.
    constexpr double zero = 1e-35F;
    if (type != 2 || (split.missing_goes_left ? zero <= threshold : threshold < -zero)) return;
    const Index plain = std::ssize(tree);
    const auto below_zero = last_rounding_to<Scalar>(std::nextafter(-zero, -1.0));
    tree[n] = {.feature = split.feature, .threshold = below_zero, .left = plain, .right = plain + 1};
    tree.push_back(split);
    tree.push_back({.feature = split.feature,
                    .threshold = last_rounding_to<Scalar>(zero),
                    .left = split.missing_goes_left ? split.left : split.right,
                    .right = plain,
                    .missing_goes_left = true});
  }

  Json root_;
  Features<Scalar> features_;
  Index groups_;      ///< Trees in a round: one for two classes, else one for each.
  double scale_ = 1;  ///< Of every leaf: the sigmoid's steepness, and a forest's averaging.
  Tally nodes_{limits::tree_nodes};
  Tally values_{limits::tree_values};
};

}  // namespace explore::detail::json
