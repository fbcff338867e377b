#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/present/comparison.hpp"
#include "explore/present/leads.hpp"
#include "explore/view/scene.hpp"
#include "explore/view/scene_json.hpp"

// What a report and the live page both hold, in the form that report/data.js describes.
namespace explore::detail {

template <std::floating_point Scalar>
[[nodiscard]] PageJson values_json(const Vector<Scalar>& x) {
  return std::vector<double>(x.begin(), x.end());
}

template <std::floating_point Scalar>
[[nodiscard]] PageJson dot_json(const Vector<Scalar>& x, Index predicted, Index shown) {
  return {{"x", values_json(x)}, {"predicted", predicted}, {"shown", shown}};
}

[[nodiscard]] inline PageJson index_or_null(std::optional<Index> index) {
  return index ? PageJson(*index) : PageJson();
}

template <std::floating_point Scalar>
[[nodiscard]] PageJson kind_json(const Feature<Scalar>& feature) {
  constexpr std::array kinds{"number", "integer", "category"};
  constexpr std::array changes{"any", "fixed", "only_up", "only_down"};
  std::vector<double> codes;
  for (std::size_t k = 0; k < feature.categories.size(); ++k)
    codes.push_back(static_cast<double>(feature.code(k)));
  return {{"kind", kinds.at(static_cast<std::size_t>(feature.kind))},
          {"min", static_cast<double>(feature.min)},
          {"max", static_cast<double>(feature.max)},
          {"categories", feature.categories},
          {"codes", codes},
          {"acceptsMissing", feature.accepts_missing},
          {"oneHot", feature.one_hot ? PageJson(feature.one_hot->group) : PageJson()},
          {"hasAxis", has_axis(feature)},
          {"change", changes.at(static_cast<std::size_t>(feature.change))}};
}

/// All but the header's words, the rows and the pools of `scenes`.
template <std::floating_point Scalar>
[[nodiscard]] PageJson shared_json(const PreparedModel<Scalar>& model, const Dots<Scalar>& dots,
                                   SceneWriter& scenes) {
  PageJson report{
      {"features", names_of(model.features())},
      {"omissions", PageJson::array()},
      {"data", PageJson::array()},
      {"rows", PageJson::array()},
      {"spacing", dots.spacing()},
      {"styles", {{"wrong", scenes.glyph(wrong_glyph())}, {"region", scenes.glyph({region_pen(), ""})}}}};
  for (const Feature<Scalar>& feature : model.features()) report["kinds"].push_back(kind_json(feature));
  for (const auto& [status, meaning] : status_meanings)
    report["statuses"].push_back({{"title", to_string(status)}, {"text", meaning}});
  for (Index k = 0; k < std::ssize(model.classes()); ++k) {
    report["classes"].push_back({{"name", class_title(model, k)},
                                 {"area", scenes.glyph({{area_colour(k)}, "M-10-8H10V8H-10Z"})},
                                 {"dot", scenes.glyph(dot_glyph(k))}});
  }
  for (int level = 0; level <= Dots<Scalar>::nearest_level; ++level)
    report["opacities"].push_back(Dots<Scalar>::opacity(level));
  for (const auto& [x, predicted, shown] : dots.all())
    report["data"].push_back(dot_json(x, predicted, shown));
  return report;
}

template <std::floating_point Scalar>
[[nodiscard]] double distance_of(const Findings<Scalar>& f) {
  return f.nearest && f.nearest->boundary ? static_cast<double>(f.nearest->boundary->distance)
                                          : infinity<double>;
}

/// Without its pictures.
template <std::floating_point Scalar>
[[nodiscard]] PageJson row_json(const PreparedModel<Scalar>& model, const Findings<Scalar>& f,
                                const Account& account) {
  const Index own = predict(model, f.x);
  const double distance = distance_of(f);
  const double stays =
      f.probabilities ? static_cast<double>(f.probabilities->probabilities[own]) : missing<double>;
  const CommonLead lead = common_lead(leads_of(model, f), names_of(model.features()));
  PageJson row = dot_json(f.x, own, f.true_class.value_or(own));
  row.update({{"name", f.name},
              {"headline", account.headline},
              {"verdict", account.verdict},
              {"proof", account.proof},
              {"distance", distance},
              {"distanceText", distance_text(f)},
              {"stays", stays},
              {"staysText", f.probabilities ? share_text(*f.probabilities, own) : "–"},
              {"staysDoubt", f.probabilities ? share_doubt(*f.probabilities, own) : ""},
              {"leading", index_or_null(lead.feature)},
              {"support", lead.support},
              {"agreement", lead.sentence},
              {"notes", PageJson::array()},
              {"columns", PageJson::array()},
              {"pictures", PageJson::array()}});
  for (Index i = 0; i < f.x.size(); ++i) row["values"].push_back(typeset_value(model.features()[i], f.x[i]));
  for (const auto& [title, text] : account.notes) row["notes"].push_back({{"title", title}, {"text", text}});
  for (const auto& [title, unit, cells, leading, summary] : Comparison<Scalar>::of(model, f, account)) {
    row["columns"].push_back({{"title", title},
                              {"unit", unit},
                              {"cells", cells},
                              {"leading", index_or_null(leading)},
                              {"summary", summary}});
  }
  return row;
}

/// Repeats the limits of the searches beside their marks.
inline void add_limits(std::vector<Key>& keys, const Account& account) {
  for (Key& key : keys) {
    const bool is_a_search =
        (key.layer == "nearest" && account.limits_bind_nearest) || key.layer == "counterfactual";
    if (is_a_search && !account.limits.empty()) key.text += " " + account.limits;
  }
}

/// Of a slice along two features, without its regions.
template <std::floating_point Scalar>
[[nodiscard]] PageJson slice_json(const PreparedModel<Scalar>& model, const Findings<Scalar>& f,
                                  const Slice& plane, const Dots<Scalar>& dots, const Account& account,
                                  SceneWriter& scenes) {
  const Sight<Scalar> sight(plane);
  Scene scene = compose(model, f, sight, dots);
  add_limits(scene.keys, account);
  scene.keys.insert(scene.keys.end() - 1, {"others",
                                           "Other observations",
                                           "Click one to select it.",
                                           {{{ink::paper, ink::soft, 1}, circle(7.5)}, dot_glyph(0)}});
  PageJson picture = scenes.picture(scene, plane);
  picture.update({{"held", held_values(model.features(), f.x, sight.axes())},
                  {"nearness", nearness_text(dots.nearness(f.x, sight))},
                  {"regions", ""}});
  return picture;
}

}  // namespace explore::detail
