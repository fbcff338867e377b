#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/boosting.hpp"
#include "explore/io/json/level_matcher.hpp"

namespace explore::detail::json {

/// Makes categories of the features that a LightGBM file shows to be so, and names their levels.
template <std::floating_point Scalar>
class LightgbmCategories {
  using Json = View<Working<Scalar>>;
  using Use = TrainedColumn::Use;

 public:
  LightgbmCategories(const Json& root, Features<Scalar>& features, std::vector<Tree<Scalar>>& trees)
      : root_(root), features_(features), trees_(trees), columns_(features.size()) {}

  void read() && {
    read_feature_infos();
    read_splits();
    if (const auto lists = root_.find("pandas_categorical"); lists && lists->size() > 0) {
      if (const auto names = root_.find("category_columns")) {
        name_as_stated(*lists, *names);
      } else {
        name_as_matched(*lists);
      }
    }
    std::vector<Index> counts(features_.size());
    for (Index i = 0; i < std::ssize(features_); ++i) {
      if (columns_[i].use == Use::category) features_[i].kind = FeatureKind::category;
      if (features_[i].kind != FeatureKind::category) continue;
      features_[i].accepts_unknown = true;  // Also a code that was too rare for the file to mention it.
      counts[i] = static_cast<Index>(category_code<Scalar>(static_cast<Index>(columns_[i].greatest))) + 1;
    }
    name_bare_codes(features_, trees_, std::move(counts));
    list_ordered_levels();
  }

 private:
  static constexpr std::string_view cure =
      " Save dump = booster.dump_model() as JSON, and name them first: dump[\"category_columns\"] = "
      "list(X.select_dtypes(\"category\")).";

  void read_feature_infos() {
    const auto infos = root_.find("feature_infos");
    for (Index i = 0; infos && i < std::ssize(columns_); ++i) {
      const auto info = infos->find(root_["feature_names"].at(i).label());
      if (!info) continue;
      TrainedColumn& column = columns_[i];
      const std::vector<Index> codes = (*info)["values"].template list<Index>();
      if (!codes.empty()) {
        const Index highest = std::max<Index>(0, *std::max_element(codes.begin(), codes.end()));
        column = {.use = Use::category, .greatest = static_cast<double>(highest)};
        continue;
      }
      column = {.use = Use::number,
                .least = (*info)["min_value"].template as<double>(),
                .greatest = (*info)["max_value"].template as<double>()};
      column.may_be_codes = is_code(column.least) && is_code(column.greatest);
    }
  }

  [[nodiscard]] static bool is_code(double value) {
    return value >= 0 && value <= limits::categories.most && value == std::floor(value);
  }

  /// A threshold lies midway between two values, so between codes it is a multiple of one half.
  void read_splits() {
    for (const Tree<Scalar>& tree : trees_) {
      for (const TreeNode<Scalar>& node : tree) {
        if (node.is_leaf()) continue;
        TrainedColumn& column = columns_[node.feature];
        if (node.rule == SplitRule::one_of) {
          if (column.use != Use::category) column = {.use = Use::category};
        } else if (column.use != Use::category) {
          column.use = Use::number;
          if (std::abs(std::remainder(node.threshold, Scalar(0.5))) > Scalar(1e-6))
            column.may_be_codes = false;
        }
      }
    }
  }

  void name(Index i, const Json& list) {
    limits::categories.check(list.size());
    if (!columns_[i].may_be_codes) {
      fail(mention(features_, i), " was trained on numbers that are no codes of categories.", cure);
    }
    features_[i].kind = FeatureKind::category;
    features_[i].categories = list.labels();
  }

  void name_as_stated(const Json& lists, const Json& names) {
    if (names.size() != lists.size()) {
      names.refuse("has ", names.size(), " names, but ", lists.size(), " columns were categories.", cure);
    }
    const std::vector<std::string> known = root_["feature_names"].labels();
    for (Index k = 0; k < names.size(); ++k) {
      std::string wanted = names.at(k).label();
      std::replace(wanted.begin(), wanted.end(), ' ', '_');  // As LightGBM does.
      const Index i = std::find(known.begin(), known.end(), wanted) - known.begin();
      if (i >= std::min(std::ssize(known), std::ssize(features_)))
        names.at(k).refuse("is \"", wanted, "\", which is none of the model's columns.", cure);
      name(i, lists.at(k));
    }
  }

  void name_as_matched(const Json& lists) {
    std::vector<LevelList> levels;
    for (Index k = 0; k < lists.size(); ++k) {
      const Json list = lists.at(k);
      levels.push_back({list.size(), list.size() > 0 && list.at(0).raw().is_number()});
    }
    const LevelMatcher matcher(std::move(levels), columns_);
    const std::vector<ColumnSpan> found = matcher.columns();
    if (found.empty()) lists.refuse("cannot be matched to the columns that were categories.", cure);
    for (Index k = 0; k < lists.size(); ++k) {
      const auto [first, last] = found[k];
      if (first == last) {
        name(first, lists.at(k));
      } else if (!matcher.matters(k, found[k])) {
        take_any_value(first, last);
      } else if (lists.at(k).labels() != bare_codes(lists.at(k).size())) {
        lists.at(k).refuse("may be the levels of ", mention(features_, first), " or of ",
                           mention(features_, last),
                           ", and LightGBM does not say which columns were categories.", cure);
      }
    }
  }

  /// No tree reads these columns, and each may hold text or numbers.
  void take_any_value(Index first, Index last) {
    for (Index i = first; i <= last; ++i) {
      if (columns_[i].use != Use::none) continue;
      features_[i].kind = FeatureKind::category;
      features_[i].categories = {"any"};
    }
  }

  /// Turns thresholds on codes into lists, so that a new level goes where a missing one does.
  void list_ordered_levels() {
    Tally listed(limits::tree_values);
    for (Tree<Scalar>& tree : trees_) {
      for (TreeNode<Scalar>& node : tree) {
        const Feature<Scalar>& feature = features_[node.feature];
        if (node.is_leaf() || node.rule == SplitRule::one_of || feature.kind != FeatureKind::category)
          continue;
        listed.add(std::ssize(feature.categories));
        for (std::size_t k = 0; k < feature.categories.size(); ++k) {
          if (node.goes_left(feature.code(k)) != node.missing_goes_left)
            node.categories.push_back(feature.code(k));
        }
        node.rule = SplitRule::one_of;
        if (node.missing_goes_left) swap_sides(node);
      }
    }
  }

  const Json& root_;
  Features<Scalar>& features_;
  std::vector<Tree<Scalar>>& trees_;
  std::vector<TrainedColumn> columns_;
};

}  // namespace explore::detail::json
