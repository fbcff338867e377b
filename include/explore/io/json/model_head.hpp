#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "explore/io/json/features.hpp"
#include "explore/model/link.hpp"

// What our own model file says of any model: its version, features, classes and link.
namespace explore::detail::json {

/// In the order of ScoreKind.
inline constexpr std::array<std::string_view, 8> score_kind_names{
    "softmax",     "one_vs_rest", "one_vs_rest_normalised", "shares", "value", "log_value",
    "log1p_value", "logit_value"};

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Scalar number_or(const View<Real>& object, const std::string& key, Scalar otherwise) {
  const auto found = object.find(key);
  return found ? found->template as<Scalar>() : otherwise;
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Feature<Scalar> read_feature(const View<Real>& item) {
  item.allow_keys({"name", "min", "max", "kind", "change", "categories", "codes", "accepts_missing",
                   "accepts_unknown", "missing_values", "one_hot"});
  Feature<Scalar> f{.min = number_or(item, "min", missing<Scalar>),
                    .max = number_or(item, "max", missing<Scalar>)};
  if (const auto key = item.find("name")) f.name = key->text();
  if (const auto key = item.find("categories")) f.categories = distinct_labels(*key, limits::categories);
  if (!f.categories.empty()) f.kind = FeatureKind::category;
  if (const auto key = item.find("kind")) f.kind = static_cast<FeatureKind>(choice(*key, kind_names));
  if (const auto key = item.find("change")) f.change = static_cast<Change>(choice(*key, change_names));
  if (const auto key = item.find("codes")) f.codes = key->template list<Scalar>();
  if (const auto key = item.find("accepts_missing")) f.accepts_missing = key->flag();
  if (const auto key = item.find("accepts_unknown")) f.accepts_unknown = key->flag();
  if (const auto key = item.find("missing_values")) f.missing_values = key->template list<Scalar>();
  if (const auto key = item.find("one_hot")) {
    key->allow_keys({"group", "has_baseline"});
    const auto baseline = key->find("has_baseline");
    f.one_hot = OneHotColumn{(*key)["group"].template as<Index>(), baseline && baseline->flag()};
  }
  return f;
}

template <std::floating_point Scalar>
struct ModelHead {
  Features<Scalar> features{};
  std::vector<std::string> classes{};
  ScoreKind link = ScoreKind::softmax;
};

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] ModelHead<Scalar> read_head(const View<Real>& root) {
  ModelHead<Scalar> head;
  if (const auto list = root.find("features")) {
    limits::features.check(list->size());
    for (Index i = 0; i < list->size(); ++i) head.features.push_back(read_feature<Scalar>(list->at(i)));
  }
  if (const auto list = root.find("classes")) head.classes = distinct_labels(*list, limits::classes);
  if (const auto key = root.find("link") ? root.find("link") : root.find("scores"))
    head.link = static_cast<ScoreKind>(choice(*key, score_kind_names));
  return head;
}

template <std::floating_point Scalar>
[[nodiscard]] std::string model_feature_keys(const Feature<Scalar>& f) {
  std::string text = feature_keys(f, false);
  if (f.accepts_missing) text += ", \"accepts_missing\": true";
  if (f.accepts_unknown) text += ", \"accepts_unknown\": true";
  if (!f.missing_values.empty()) text += concat(", \"missing_values\": ", list_of(f.missing_values));
  if (f.one_hot) {
    text += concat(R"(, "one_hot": {"group": )", f.one_hot->group,
                   f.one_hot->has_baseline ? ", \"has_baseline\": true}" : "}");
  }
  return text;
}

/// It has the lowest version, from `least_version` on, that holds it, so that older releases read what they
/// can.
template <std::floating_point Scalar>
[[nodiscard]] std::string write_head(const ModelHead<Scalar>& head, Index least_version) {
  const auto needs_version_2 = [](const Feature<Scalar>& f) {
    return !f.missing_values.empty() || f.one_hot;
  };
  const bool has_link = head.link != ScoreKind::softmax;
  const bool fits_version_1 =
      !has_link && std::none_of(head.features.begin(), head.features.end(), needs_version_2);
  if (!fits_version_1) least_version = std::max<Index>(least_version, 2);
  const Index version = head.link >= ScoreKind::value ? 3 : least_version;
  std::string text = opening(version, head.features, head.classes, model_feature_keys<Scalar>);
  if (has_link)
    text += concat(",\n  \"link\": \"", score_kind_names.at(static_cast<std::size_t>(head.link)), "\"");
  return text;
}

}  // namespace explore::detail::json
