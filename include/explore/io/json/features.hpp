#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/io/json/document.hpp"

// What the model file and the schema file share.
namespace explore::detail::json {

/// In the order of FeatureKind and of Change.
inline constexpr std::array<std::string_view, 3> kind_names{"number", "integer", "category"};
inline constexpr std::array<std::string_view, 4> change_names{"any", "fixed", "only_up", "only_down"};

template <std::floating_point Real>
[[nodiscard]] std::vector<std::string> distinct_labels(const View<Real>& list, const Limit& limit) {
  limit.check(list.size());
  std::vector<std::string> names = list.labels();
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) list.refuse("has \"", name, "\" twice. Give each name once.");
  }
  return names;
}

/// The keys that a schema may set, without braces. With `defaults`, kind and change are always written.
template <std::floating_point Scalar>
[[nodiscard]] std::string feature_keys(const Feature<Scalar>& f, bool defaults) {
  std::string text = concat("\"name\": ", literal(f.name));
  if (defaults || f.kind != FeatureKind::number || !f.categories.empty()) {
    text += concat(R"(, "kind": ")", kind_names.at(static_cast<std::size_t>(f.kind)), "\"");
  }
  if (!std::isnan(f.min)) text += concat(", \"min\": ", literal(f.min), ", \"max\": ", literal(f.max));
  if (!f.categories.empty()) text += concat(", \"categories\": ", list_of(f.categories));
  if (!f.codes.empty()) text += concat(", \"codes\": ", list_of(f.codes));
  if (defaults || f.change != Change::any) {
    text += concat(R"(, "change": ")", change_names.at(static_cast<std::size_t>(f.change)), "\"");
  }
  return text;
}

/// The opening of either file, up to the end of its classes.
template <std::floating_point Scalar, std::invocable<Feature<Scalar>> Keys>
[[nodiscard]] std::string opening(Index version, const Features<Scalar>& features,
                                  const std::vector<std::string>& classes, const Keys& keys) {
  const auto write = [&](const Feature<Scalar>& f) { return concat("{", keys(f), "}"); };
  return concat("{\n  \"version\": ", version, ",\n  \"features\": ", list_of(features, write, "    "),
                ",\n  \"classes\": ", list_of(classes));
}

}  // namespace explore::detail::json
