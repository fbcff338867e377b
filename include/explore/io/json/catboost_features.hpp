#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/catboost_statistics.hpp"

namespace explore::detail::json {

/// CatBoost takes no missing category, so its users make a text of it. This is that level's code, if any.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<Scalar> missing_level(const Feature<Scalar>& feature) {
  for (std::size_t k = 0; k < feature.categories.size(); ++k) {
    const std::string& name = feature.categories[k];
    if (name.empty() || name == "nan" || name == "NaN") return feature.code(k);
  }
  return std::nullopt;
}

/// What a CatBoost file says of its columns. It numbers those of numbers and those of categories apart, and
/// has one list of the categories' names for all columns together.
template <std::floating_point Scalar>
class CatboostFeatures {
  using Json = View<Working<Scalar>>;

 public:
  /// What a target statistic is kept for.
  struct Combination {
    CombinationCounts counts;
    std::vector<Index> categories{};  ///< Features.
    std::vector<Json> outcomes{};     ///< Splits, as the file has them.
  };

  explicit CatboostFeatures(const Json& root) {
    const Json info = root["features_info"];
    if (info.find("text_features") || info.find("embedding_features"))
      fail("the model has text or embedding features, which are not read. Train it without them.");
    const std::vector<Json> numbers = items_of(info, "float_features");
    const std::vector<Json> categories = items_of(info, "categorical_features");
    limits::features.check(std::ssize(numbers) + std::ssize(categories));
    features_.resize(numbers.size() + categories.size());
    levels_.resize(features_.size());
    missing_is_above_.resize(features_.size());
    for (const Json& item : numbers) add_number(item);
    for (const Json& item : categories) add_category(item);
    std::set<Index> placed(numbers_.begin(), numbers_.end());
    placed.insert(categories_.begin(), categories_.end());
    if (placed.size() != features_.size())
      info.refuse("has two features in one place. Export the model again.");
    drop_generated_names();
    for (const Json& item : items_of(info, "cat_features_hash"))
      names_[name_hash(item["hash"])] = item["value"].label();
    for (const Json& item : items_of(info, "ctrs")) add_combination(item, root["ctr_data"]);
    for (std::size_t k = 0; k < categories.size(); ++k) take_stated_levels(categories[k], categories_[k]);
    name_levels(root);
  }

  [[nodiscard]] const Features<Scalar>& features() const { return features_; }
  /// The hashes of a feature's first categories. Any other category is to the model as a new one is.
  [[nodiscard]] const std::vector<NameHash>& levels(Index feature) const { return levels_[feature]; }
  [[nodiscard]] const Combination& combination(const Json& statistic) const {
    return combinations_.at(statistic["identifier"].text());
  }

  /// A split on a number or on one category, whose children are 0 where it fails and 1 where it holds.
  [[nodiscard]] TreeNode<Scalar> plain_split(const Json& item) const {
    if (const auto number = item.find("float_feature_index")) {
      const Index feature = feature_at(numbers_, *number);
      return {.feature = feature,
              .threshold = last_rounding_to<Scalar>(item["border"].template as<float>()),
              .left = 0,
              .right = 1,
              .missing_goes_left = !missing_is_above_[feature]};
    }
    const Index feature = feature_at(categories_, item["cat_feature_index"]);
    const std::vector<NameHash>& known = levels_[feature];
    const auto level = std::find(known.begin(), known.end(), name_hash(item["value"]));
    if (level == known.end()) item.refuse("has a category that its feature lacks. Export the model again.");
    return {.feature = feature,
            .left = 1,
            .right = 0,
            .rule = SplitRule::one_of,
            .categories = {static_cast<Scalar>(level - known.begin())}};
  }

 private:
  [[nodiscard]] static Index feature_at(const std::vector<Index>& places, const Json& index) {
    const auto k = index.template as<Index>();
    if (k < 0 || k >= std::ssize(places)) index.refuse("is no feature. Export the model again.");
    return places[k];
  }

  [[nodiscard]] Index place(const Json& item) {
    const auto i = item["flat_feature_index"].template as<Index>();
    check_feature_index(features_, i, "flat_feature_index");
    if (const auto name = item.find("feature_id")) features_[i].name = name->text();
    return i;
  }

  /// Unless it is AsTrue, a missing value is above no border.
  void add_number(const Json& item) {
    const Index i = numbers_.emplace_back(place(item));
    features_[i].accepts_missing = true;
    constexpr std::array<std::string_view, 3> treatments{"AsTrue", "AsFalse", "AsIs"};
    missing_is_above_[i] = choice(item["nan_value_treatment"], treatments) == 0 && item["has_nans"].flag();
  }

  void add_category(const Json& item) {
    const Index i = categories_.emplace_back(place(item));
    features_[i].kind = FeatureKind::category;
    features_[i].accepts_unknown = true;
    for (const Json& value : items_of(item, "values")) found_[i].insert(name_hash(value));
  }

  void drop_generated_names() {
    for (Index i = 0; i < std::ssize(features_); ++i) {
      if (features_[i].name != concat(i)) return;
    }
    for (Feature<Scalar>& feature : features_) feature.name.clear();
  }

  /// `categories` is our own addition to the file, which leaves no doubt about a feature's levels.
  void take_stated_levels(const Json& item, Index i) {
    const auto stated = item.find("categories");
    if (!stated) return;
    const std::vector<std::string> list = stated->labels();
    std::set<std::string> unmatched(list.begin(), list.end());
    work_.add(std::ssize(names_));
    for (const auto& [hash, name] : names_) {
      if (unmatched.erase(name) > 0) found_[i].insert(hash);
    }
    if (!unmatched.empty()) {
      fail("\"", *unmatched.begin(), "\" is given as a category of ", mention(features_, i),
           ", but CatBoost has no such name in its pool. Make that column's values text, and save it with "
           "them all.");
    }
    complete_.insert(i);
    stated_.insert(i);
    // A feature with one level would have no split.
    if (found_[i].size() == 1 && !items_of(item, "values").empty()) fail_for_want_of_names({i});
  }

  void add_combination(const Json& statistic, const Json& tables) {
    const std::string key = statistic["identifier"].text();
    if (combinations_.contains(key)) return;
    Combination made{CombinationCounts(Json(tables[key].raw(), "a table of ctr_data"))};
    Limit{16, "parts in a combination"}.check(statistic["elements"].size());
    for (const Json& part : items_of(statistic, "elements")) {
      if (part["combination_element"].text() == "cat_feature_value") {
        made.categories.push_back(feature_at(categories_, part["cat_feature_index"]));
        continue;
      }
      made.outcomes.push_back(part);
      if (const auto value = part.find("value"))
        found_[feature_at(categories_, part["cat_feature_index"])].insert(name_hash(*value));
    }
    combinations_.emplace(key, std::move(made));
  }

  /// Tries each name in each open place of the combination from `parts` on, and notes those that occurred.
  /// Returns how many of the table's combinations it met.
  [[nodiscard]] Index find_levels(const Combination& combination, std::vector<NameHash>& parts) {
    Index met = 0;
    const auto try_next = [&](NameHash part) {
      work_.add(1);
      parts.push_back(part);
      met += find_levels(combination, parts);
      parts.pop_back();
    };
    const std::vector<Index>& features = combination.categories;
    if (parts.size() == features.size() + combination.outcomes.size()) {
      if (combination.counts.of(parts).empty()) return 0;
      met = 1;
      for (std::size_t k = 0; k < features.size(); ++k) found_[features[k]].insert(parts[k]);
    } else if (parts.size() >= features.size()) {
      try_next(0);
      try_next(1);
    } else if (complete_.contains(features[parts.size()])) {
      for (const NameHash level : found_[features[parts.size()]]) try_next(level);
    } else {
      for (const auto& [hash, name] : names_) try_next(hash);
    }
    return met;
  }

  /// Each training row is in every table, so one table shows all the levels of its features. The smallest
  /// combinations go first, since they have the fewest names to try. Stated levels are checked too: one that
  /// is left out would be taken for a new category, though the model has statistics for it.
  void find_levels_in_tables() {
    std::multimap<std::size_t, const Combination*> by_size;
    for (const auto& [key, combination] : combinations_)
      by_size.emplace(combination.categories.size(), &combination);
    std::set<Index> checked;
    for (const auto& [size, combination] : by_size) {
      const std::vector<Index>& features = combination->categories;
      std::vector<Index> unchecked = features;
      std::erase_if(unchecked, [&](Index i) { return checked.contains(i); });
      if (unchecked.empty()) continue;
      std::vector<NameHash> parts;
      if (find_levels(*combination, parts) < combination->counts.size()) fail_for_want_of_names(unchecked);
      checked.insert(features.begin(), features.end());
      complete_.insert(features.begin(), features.end());
    }
  }

  /// One of `suspects` has a category without a name.
  [[noreturn]] void fail_for_want_of_names(const std::vector<Index>& suspects) const {
    if (std::all_of(suspects.begin(), suspects.end(), [&](Index i) { return stated_.contains(i); })) {
      std::string names;
      for (const Index i : suspects) names += concat(names.empty() ? "" : " or ", mention(features_, i));
      fail("it was trained on a category of ", names,
           " that is not among those given, and keeps only its hash. Give every category of its training "
           "data.");
    }
    fail(
        "the file has hashes in place of the names of its categories. Save it with all the data that it was "
        "fitted on: ",
        "model.save_model(\"model.json\", format=\"json\", pool=catboost.Pool(X, y, cat_features=...)).");
  }

  /// A one-hot feature shows only the levels that a split names. If it is the only such feature, the names
  /// that are left over are its own.
  void claim_names_left_over() {
    if (complete_.size() + 1 != categories_.size()) return;
    std::map<NameHash, std::string> left_over = names_;
    for (const Index i : complete_) {
      for (const NameHash level : found_[i]) left_over.erase(level);
    }
    for (const Index i : categories_) {
      if (complete_.contains(i)) continue;
      const std::size_t named = found_[i].size();
      for (const auto& [hash, name] : left_over) found_[i].insert(hash);
      if (found_[i].size() > named || categories_.size() == 1) complete_.insert(i);
    }
  }

  void name_levels(const Json& root) {
    find_levels_in_tables();
    if (const auto most =
            find_path(root, {"model_info", "params", "cat_feature_params", "one_hot_max_size"})) {
      for (const auto& [i, levels] : found_) {
        if (std::ssize(levels) >= most->template as<Index>()) complete_.insert(i);
      }
    }
    claim_names_left_over();
    for (const Index i : categories_) {
      limits::categories.check(std::ssize(found_[i]));
      std::map<std::string, NameHash> by_name;
      for (const NameHash level : found_[i]) {
        if (!names_.contains(level)) fail_for_want_of_names({i});
        by_name[names_[level]] = level;
      }
      for (const auto& [name, level] : by_name) {
        features_[i].categories.push_back(name);
        levels_[i].push_back(level);
      }
      // One level stands for those that no split names, so that a search can still move to them.
      if (by_name.empty() || !complete_.contains(i))
        features_[i].categories.emplace_back(by_name.empty() ? "any" : "(other)");
      features_[i].accepts_missing = missing_level(features_[i]).has_value();
    }
  }

  Features<Scalar> features_;
  std::vector<Index> numbers_;  ///< The features of each kind, in order.
  std::vector<Index> categories_;
  std::vector<bool> missing_is_above_;
  std::map<NameHash, std::string> names_;
  std::map<std::string, Combination> combinations_;
  std::map<Index, std::set<NameHash>> found_;  ///< By feature: its levels so far.
  std::set<Index> complete_;                   ///< The features whose levels are all found.
  std::set<Index> stated_;                     ///< Those whose levels the file lists.
  std::vector<std::vector<NameHash>> levels_;
  Tally work_{catboost_steps};
};

}  // namespace explore::detail::json
