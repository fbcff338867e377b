#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/applicant_advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/limits.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// With all the digits that the new class takes. Empty if the feature stays.
[[nodiscard]] inline std::string counterfactual_cell(const Telling& told, const Counterfactual<double>& found,
                                                     Index i) {
  return found.direction[i] == 0 ? "" : told.value(found.point, i);
}

/// What is known of nearer counterfactuals. `limits` completes "That is proven ...".
[[nodiscard]] inline std::string counterfactual_trust(const Telling& told, const std::string& limits) {
  const Counterfactuals<double>& result = *told.answer.counterfactuals;
  if (result.status == Status::exact) return concat("It is proven the nearest ", limits, ".");
  if (result.status == Status::estimated) {
    return concat(result.counterfactuals.empty() ? "One may exist all the same"
                                                 : "The model confirms it, but a nearer one may exist",
                  ", since a black box can only be sampled. It was searched ", limits, ".",
                  result.stopped_by == StopReason::cancelled
                      ? " The work was cancelled."
                      : advice_on_samples(told.asked, result.stopped_by));
  }
  return concat("It is proven only that none is nearer than ", rounded(result.lower_bound, 4, Rounding::down),
                " ", limits, ". ", advice(told.asked, result, {"features", "fix"}));
}

[[nodiscard]] inline std::string counterfactual_sentence(const Telling& told) {
  const Counterfactuals<double>& result = *told.answer.counterfactuals;
  const CounterfactualOptions& options = *told.asked.counterfactual;
  const std::string goal = told.goal(options.target);
  std::string limits = SearchLimits(told, options).in_words(result.status);
  if (options.near_background) limits += ", near a row of the background";
  if (options.least_confidence > 0)
    limits += concat(", at a confidence of ",
                     given_percent(options.least_confidence, percent(options.least_confidence)), " or more");
  if (options.or_more) limits += ", among those that hold further on";
  if (options.margin > 0)
    limits += concat(", at a margin of ", given_percent(options.margin, rounded(100 * options.margin) + "%"));
  const std::string_view firmly = options.or_more      ? " and holds further on"
                                  : options.margin > 0 ? " and keeps the margin"
                                                       : "";
  if (result.status == Status::none)
    return concat("No allowed change leads to ", goal, firmly, ". That is proven ", limits, ".");
  const std::string trust = counterfactual_trust(told, limits);
  const auto& found = result.counterfactuals;
  if (found.empty()) return concat("No change that leads to ", goal, " was found. ", trust);
  const Counterfactual<double>& nearest = told.asked.request.trade_off ? found.back() : found.front();
  if (nearest.changes == 0) return concat("It is ", told.predicted(), " already.");
  const bool fewer = std::ssize(found) < options.count && result.status == Status::exact;
  const bool step_shows = result.status == Status::exact && nearest.distance > 1.02 * result.lower_bound;
  const std::string step = !step_shows ? ""
                                       : concat(" The boundary itself lies at ", rounded(result.lower_bound),
                                                ", and the rest is the step past it.");
  const std::string further = further_sentence(told, nearest);
  return concat("A change of ", counted(nearest.changes, "feature"), " makes it ",
                told.classes[nearest.to_class], ", at a distance of ", rounded(nearest.distance), " (",
                units_in_words(told.asked.request), "). ", trust, step,
                fewer ? " No further one really differs." : "", further.empty() ? "" : " ", further,
                told.asked.request.question == Question::explain && nearest.box && !is_image(told)
                    ? " " + advice_sentence(told, nearest)
                    : "");
}

/// The values of one feature for which a counterfactual is proven. Empty if there is only its own.
[[nodiscard]] inline std::string proven_cell(const Box<double>& box, Index i) {
  return box.lower[i] < box.upper[i] ? concat(in_full(box.lower[i]), " to ", in_full(box.upper[i])) : "";
}

/// A sentence of advice for each.
[[nodiscard]] inline std::string advice_text(const Telling& told) {
  const std::vector<Counterfactual<double>>& all = told.answer.counterfactuals->counterfactuals;
  std::string text;
  for (const Counterfactual<double>& found : all) {
    const std::string further = all.size() > 1 ? further_sentence(told, found) : "";
    if (found.changes > 0)
      text += paragraph(concat(text.empty() ? "Advice: " : "Or: ", advice_sentence(told, found),
                               further.empty() ? "" : " ", further));
  }
  return text.empty() ? "" : "\n" + text;
}

[[nodiscard]] inline std::string counterfactual_text(const Telling& told) {
  const std::vector<Counterfactual<double>>& all = told.answer.counterfactuals->counterfactuals;
  if (all.empty()) return section(counterfactual_sentence(told), "");
  const Index d = told.x.size();
  std::vector<Names> rows{{"feature", "value"}};
  for (Index i = 0; i < d; ++i) rows.push_back({told.feature_names[i], told.value(i)});
  for (const char* aim :
       {"valid: the model's class", told.is_regressor() ? "       its value" : "       its confidence",
        "close: distance", "sparse: features changed", "plausible: distance to data"})
    rows.push_back({aim, ""});
  for (const Counterfactual<double>& found : all) {
    rows[0].push_back(rows[0].size() == 2 ? "changed to" : "or to");
    for (Index i = 0; i < d; ++i) rows[1 + i].push_back(counterfactual_cell(told, found, i));
    const Names aims{told.classes[found.to_class], told.output_text(told.confidence(found)),
                     rounded(found.distance), concat(found.changes),
                     rounded(found.background_distance.value_or(0))};
    for (Index k = 0; k < std::ssize(aims); ++k) rows[1 + d + k].push_back(aims[k]);
    if (!found.box) continue;
    rows[0].emplace_back("proven for");
    for (Index r = 1; r < std::ssize(rows); ++r)
      rows[r].push_back(r <= d ? proven_cell(*found.box, r - 1) : "");
  }
  if (told.asked.background().rows() == 0) rows.pop_back();
  const std::string table =
      feature_table(told, "l" + std::string(rows[0].size() - 1, 'r'), rows, all[0].direction);
  return section(counterfactual_sentence(told), table) + (is_image(told) ? "" : advice_text(told));
}

/// These columns came after the others were released.
inline void add_recourse_columns(const Telling& told, Index k, const Json& entry, Record& record) {
  const auto value = [&](const char* key) { return entry.contains(key) ? entry[key] : Json(); };
  record.add_final_column(concat("holds_further_", k + 1), value("holds_further"), ColumnType::truth);
  if (!told.asked.counterfactual->or_more && told.asked.counterfactual->margin == 0) return;
  record.add_final_column(concat("advice_", k + 1), value("advice"), ColumnType::text);
  for (const char* corner : {"lower", "upper"}) {
    const Json point = value(corner);
    for (std::size_t i = 0; i < told.features.size(); ++i) {
      const bool is_category = told.features[i].kind == FeatureKind::category;
      record.add_final_column(concat(corner, "_", k + 1, ":", told.feature_names[i]),
                              point.is_null() ? point : point[i],
                              is_category ? ColumnType::text : ColumnType::number);
    }
  }
}

inline void add_counterfactuals(const Telling& told, Record& record) {
  const Counterfactuals<double>& result = *told.answer.counterfactuals;
  const char* output = told.is_regressor() ? "value" : "confidence";
  Json list = Json::array();
  for (const Counterfactual<double>& found : result.counterfactuals) {
    list.push_back({{"point", values_of(told, found.point)},
                    {"distance", found.distance},
                    {"to_class", found.to_class},
                    {"to_label", told.classes[found.to_class]},
                    {"direction", list_of(found.direction)},
                    {output, told.confidence(found)},
                    {"changes", found.changes},
                    {"background_distance", or_null(found.background_distance)},
                    {"holds_further", or_null(found.holds_further)},
                    {"advice", advice_sentence(told, found)}});
    if (!found.box) continue;
    list.back()["lower"] = values_of(told, found.box->lower);
    list.back()["upper"] = values_of(told, found.box->upper);
  }
  record.add_key("counterfactuals", list);
  const Index columns = told.asked.request.trade_off ? told.x.size() : told.asked.counterfactual->count;
  for (Index k = 0; record.is_row() && k < columns; ++k) {
    // Reading past the end gives nulls, which keep the columns alike in every row.
    const auto add = [&](const char* key, ColumnType type) {
      record.add_column(concat(key, "_", k + 1), list[k][key], type);
    };
    add("to_label", ColumnType::text);
    add("distance", ColumnType::number);
    add(output, ColumnType::number);
    add("changes", ColumnType::whole_number);
    add("background_distance", ColumnType::number);
    record.add_point_columns(concat("point_", k + 1), told.features, list[k]["point"]);
    add_recourse_columns(told, k, list[k], record);
  }
  record.add("lower_bound", result.lower_bound);
  record.add_ending("", result, told.asked.request);
  SearchLimits(told, *told.asked.counterfactual).add_to(record);
}

}  // namespace explore::detail
