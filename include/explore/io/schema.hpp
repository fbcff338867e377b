#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/io/file.hpp"
#include "explore/io/json/features.hpp"
#include "explore/io/trees.hpp"
#include "explore/model/any_model.hpp"

namespace explore {

/// What a schema says of one feature. Whatever is left empty keeps the model's value.
template <std::floating_point Scalar>
struct FeatureSchema {
  std::string name{};
  std::optional<Scalar> min{};
  std::optional<Scalar> max{};
  std::optional<FeatureKind> kind{};
  std::optional<Change> change{};
  std::vector<std::string> categories{};
  /// For a column that the model reads as a number: the number that each category stands for. Without
  /// them, the categories must be those numbers.
  std::vector<Scalar> codes{};
  // A Study's searches keep to these. They are no part of a model.
  std::optional<Scalar> step{};
  std::vector<std::string> levels{};  ///< The categories that it may take. Empty means all.
};

/// What the user knows of a model's features and classes, and its file does not say.
template <std::floating_point Scalar>
struct Schema {
  std::vector<FeatureSchema<Scalar>> features{};
  std::vector<std::string> classes{};  ///< In output order.
  // As the fields of a Request, for each that a Study answers.
  std::vector<std::string> require{};
  bool or_more = false;
  std::optional<double> margin{};
};

namespace detail {

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] FeatureSchema<Scalar> read_feature_schema(const json::View<Real>& item) {
  item.allow_keys({"name", "min", "max", "kind", "change", "categories", "codes", "step", "levels"});
  FeatureSchema<Scalar> f;
  if (const auto key = item.find("name")) f.name = key->text();
  if (const auto key = item.find("min")) f.min = key->template as<Scalar>();
  if (const auto key = item.find("max")) f.max = key->template as<Scalar>();
  if (const auto key = item.find("kind")) f.kind = static_cast<FeatureKind>(choice(*key, json::kind_names));
  if (const auto key = item.find("change")) f.change = static_cast<Change>(choice(*key, json::change_names));
  if (const auto key = item.find("categories")) f.categories = distinct_labels(*key, limits::categories);
  if (const auto key = item.find("codes")) f.codes = key->template list<Scalar>();
  if (const auto key = item.find("step")) {
    f.step = key->template as<Scalar>();
    if (!(*f.step > 0)) key->refuse("is ", *f.step, ". Give a positive size, or leave it out.");
  }
  if (const auto key = item.find("levels")) {
    f.levels = distinct_labels(*key, limits::categories);
    if (f.levels.empty()) key->refuse("is empty. List a category, or leave it out.");
  }
  return f;
}

/// Names match without regard to ASCII letter case. LightGBM turns spaces into underscores.
[[nodiscard]] inline std::string folded_name(std::string name) {
  for (char& c : name) c = c == ' ' ? '_' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return name;
}

/// The feature that each entry of a schema speaks of.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> match_features(const std::vector<FeatureSchema<Scalar>>& entries,
                                                const Features<Scalar>& features) {
  std::multimap<std::string, Index> positions;
  std::string known;
  for (Index i = 0; i < std::ssize(features); ++i) {
    if (features[i].name.empty()) continue;
    positions.emplace(folded_name(features[i].name), i);
    known += concat(known.empty() ? "" : ", ", features[i].name);
  }
  if (positions.empty() && !entries.empty() && entries.size() != features.size()) {
    fail("the schema has ", entries.size(), " features, but the model has ", features.size(),
         " and names none. List them all, in the model's order.");
  }
  std::vector<Index> matches;
  std::set<std::string> seen;
  for (const FeatureSchema<Scalar>& entry : entries) {
    Index match = std::ssize(matches);
    const bool by_order = positions.empty() || (entry.name.empty() && entries.size() == features.size() &&
                                                features[match].name.empty());
    if (!by_order) {
      const auto [first, last] = positions.equal_range(folded_name(entry.name));
      if (first == last) {
        fail("the schema has the feature \"", entry.name,
             "\", but the model does not. Its features are: ", known, ".");
      }
      const auto same = [&](const auto& item) { return features[item.second].name == entry.name; };
      const auto exact = std::find_if(first, last, same);
      match = (exact == last ? first : exact)->second;
    }
    const std::string& name = by_order ? entry.name : features[match].name;
    if (!name.empty() && !seen.insert(name).second) {
      fail("the schema has the feature \"", name, "\" twice. Give it once.");
    }
    matches.push_back(match);
  }
  return matches;
}

/// Makes a category of a column that the model reads as a number.
template <std::floating_point Scalar>
void declare_categories(const FeatureSchema<Scalar>& entry, Feature<Scalar>& f) {
  if (entry.categories.empty()) fail("it is made a category. List its \"categories\".");
  f.categories = entry.categories;
  f.codes = entry.codes;
  for (std::size_t k = 0; entry.codes.empty() && k < f.categories.size(); ++k) {
    const std::string& name = f.categories[k];
    const auto parsed = std::from_chars(name.data(), name.data() + name.size(), f.codes.emplace_back());
    if (parsed.ec != std::errc{} || parsed.ptr != name.data() + name.size() ||
        !std::isfinite(f.codes.back())) {
      fail("the model reads it as a number, which the category \"", name,
           R"(" is not. Add "codes", with the number for each category.)");
    }
  }
  if (std::set<Scalar>(f.codes.begin(), f.codes.end()).size() != f.codes.size()) {
    fail("two of its categories have the same code. Give each its own.");
  }
  f.accepts_unknown = false;
}

/// The model's own codes stay. A schema may repeat its names, or supply those that its file lacks.
template <std::floating_point Scalar>
void name_categories(const FeatureSchema<Scalar>& entry, Feature<Scalar>& f, bool may_add) {
  const std::vector<std::string>& names = entry.categories;
  if (!entry.codes.empty() && (entry.codes != f.codes || names != f.categories)) {
    fail("the model gives its categories their codes. Leave out \"codes\".");
  }
  using Bag = std::multiset<std::string>;
  if (names.empty() || Bag(names.begin(), names.end()) == Bag(f.categories.begin(), f.categories.end()))
    return;
  const bool bare = f.codes.empty() && f.categories == bare_codes(std::ssize(f.categories));
  bool renumbers = false;
  for (std::size_t k = 0; bare && k < f.categories.size(); ++k) {
    const auto found = std::find(names.begin(), names.end(), f.categories[k]);
    renumbers = renumbers || (found != names.end() && found != names.begin() + static_cast<Index>(k));
  }
  if (!bare || renumbers || names.size() < f.categories.size() ||
      (names.size() > f.categories.size() && !may_add)) {
    fail("its categories differ from the model's, which are ", json::list_of(f.categories), ". ",
         bare ? "Give a name for each code, in that order." : "List those, or leave the key out.");
  }
  f.categories = names;
}

template <std::floating_point Scalar>
void apply_feature_schema(const FeatureSchema<Scalar>& entry, Feature<Scalar>& f, bool may_add) {
  const FeatureKind kind = entry.kind.value_or(entry.categories.empty() ? f.kind : FeatureKind::category);
  if (kind != FeatureKind::category && (!entry.categories.empty() || !entry.codes.empty())) {
    fail(R"(it lists categories. Make its "kind" "category", or remove them.)");
  }
  if (f.kind == FeatureKind::category) {
    if (kind != f.kind) fail(R"(the model reads it as a category. Leave its "kind" as "category".)");
    name_categories(entry, f, may_add);
  } else if (kind == FeatureKind::category) {
    declare_categories(entry, f);
  }
  f.kind = kind;
  f.change = entry.change.value_or(f.change);
  if (kind == FeatureKind::category && f.change != Change::any && f.change != Change::fixed) {
    fail(R"(categories have no order. Make its "change" "any" or "fixed".)");
  }
  if (entry.step && kind == FeatureKind::category) fail(R"(a category has no "step". List its "levels".)");
  for (const std::string& level : entry.levels) {
    if (kind != FeatureKind::category) fail(R"(only a category has "levels". Give it "min" and "max".)");
    if (std::count(f.categories.begin(), f.categories.end(), level) == 0)
      fail("its level \"", level, "\" is none of its categories, which are ", json::list_of(f.categories),
           ".");
  }
  f.min = entry.min.value_or(f.min);
  f.max = entry.max.value_or(f.max);
  if (std::isnan(f.min) != std::isnan(f.max)) fail(R"(its range has one end. Give both "min" and "max".)");
}

/// A file of trees lists only the codes that its splits use, so a schema may name more.
template <Classifier Model>
[[nodiscard]] bool may_gain_categories(const Model& model) {
  if constexpr (std::same_as<Model, AnyModel<typename Model::Scalar>>) {
    return model.ensemble() != nullptr;
  } else {
    return std::same_as<Model, TreeEnsemble<typename Model::Scalar>>;
  }
}

/// Returns the feature that each entry spoke of.
template <std::floating_point Scalar>
std::vector<Index> apply_feature_schemas(const std::vector<FeatureSchema<Scalar>>& entries,
                                         Features<Scalar>& features, bool may_add) {
  std::vector<Index> matches = match_features(entries, features);
  for (std::size_t k = 0; k < matches.size(); ++k) {
    Feature<Scalar>& f = features[matches[k]];
    if (f.name.empty()) f.name = entries[k].name;
    within(concat("the schema's ", mention(features, matches[k])),
           [&] { apply_feature_schema(entries[k], f, may_add); });
  }
  check_features(features);
  return matches;
}

}  // namespace detail

/// @throws Error, with the place in the text, on a malformed schema or an unknown key.
template <std::floating_point Scalar = double>
[[nodiscard]] Schema<Scalar> parse_schema(std::string_view text) {
  namespace json = detail::json;
  const json::Document<Scalar> document = json::parse<Scalar>(text);
  const json::View<detail::Working<Scalar>> root(document);
  json::check_version(root, json::schema_version);
  root.allow_keys({"version", "features", "classes", "require", "or_more", "margin"});
  Schema<Scalar> schema;
  if (const auto list = root.find("features")) {
    detail::limits::features.check(list->size());
    for (Index i = 0; i < list->size(); ++i) {
      schema.features.push_back(detail::read_feature_schema<Scalar>(list->at(i)));
    }
  }
  if (const auto list = root.find("classes"))
    schema.classes = distinct_labels(*list, detail::limits::classes);
  if (const auto list = root.find("require")) {
    for (Index i = 0; i < list->size(); ++i) schema.require.push_back(list->at(i).text());
  }
  if (const auto key = root.find("or_more")) schema.or_more = key->flag();
  if (const auto key = root.find("margin")) {
    schema.margin = key->template as<double>();
    if (!(*schema.margin >= 0 && *schema.margin <= 1))
      key->refuse("is ", *schema.margin, ". Give a share of the range, from 0 to 1.");
  }
  return schema;
}
EXPLORE_COMPILED_ONCE(parse_schema);

/// As parse_schema, from a file. Every error names the file.
template <std::floating_point Scalar = double>
[[nodiscard]] Schema<Scalar> read_schema(const std::filesystem::path& path) {
  return detail::parse_file(path, parse_schema<Scalar>);
}

/// Features match by name, whatever its letter case, or by order if the model names none.
/// @throws Error if the schema does not fit the model, which is then unchanged.
template <std::floating_point Scalar>
void apply_schema(const Schema<Scalar>& schema, AnyModel<Scalar>& model) {
  std::vector<Feature<Scalar>> features = model.features();
  detail::apply_feature_schemas(schema.features, features, detail::may_gain_categories(model));
  if (!schema.classes.empty()) model.set_classes(schema.classes);
  model.set_features(std::move(features));
}

/// A schema file that states all of these features and classes, for the user to edit.
template <std::floating_point Scalar>
[[nodiscard]] std::string to_schema_json(const std::vector<Feature<Scalar>>& features,
                                         const std::vector<std::string>& classes) {
  const auto keys = [](const Feature<Scalar>& f) { return detail::json::feature_keys(f, true); };
  return detail::json::opening(detail::json::schema_version, features, classes, keys) + "\n}\n";
}
EXPLORE_COMPILED_ONCE(to_schema_json);

}  // namespace explore
