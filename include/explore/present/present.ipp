#pragma once

#include "explore/present/measures/boundaries.hpp"
#include "explore/present/measures/evaluation.hpp"
#include "explore/present/measures/inspection.hpp"
#include "explore/present/measures/interactions.hpp"
#include "explore/present/measures/nearest.hpp"
#include "explore/present/measures/prediction.hpp"
#include "explore/present/measures/probabilities.hpp"
#include "explore/present/measures/range.hpp"
#include "explore/present/measures/regions.hpp"
#include "explore/present/measures/side_by_side.hpp"
#include "explore/present/measures/verification.hpp"
#include "explore/present/present.hpp"

namespace explore {
namespace detail {

inline void add_facts(const Answer& answer, Record& record) {
  const Telling told(answer);
  add_instance(told, record);
  switch (told.asked.request.question) {
    case Question::explain:
      if (!answer.value) record.add_each("confidence", told.own_classes(), list_of(answer.confidence));
      if (answer.nearest) add_distances(told, "nearest_", record);
      add_probabilities(told, "probabilities_", record);
      if (has_explainers(answer)) add_side_by_side(told, record);
      return;
    case Question::predict:
      if (answer.value) return record.add("score", answer.scores[1] - answer.scores[0]);
      record.add_each("scores", told.own_classes(), list_of(answer.scores));
      return record.add_each("confidence", told.own_classes(), list_of(answer.confidence));
    case Question::probabilities:
      return add_probabilities(told, "", record);
    case Question::nearest:
      add_distances(told, "", record);
      if (!answer.by_class.empty()) add_by_class(told, record);
      return;
    case Question::boundaries:
      return add_boundaries(told, record);
    case Question::interactions:
      return add_interactions(told, record);
    case Question::counterfactual:
      return add_counterfactuals(told, record);
    case Question::anchor:
      return answer.data_anchor ? add_data_anchor(told, record) : add_anchor(told, record);
    case Question::shap:
      return add_shap(told, record);
    case Question::lime:
      return add_lime(told, record);
    case Question::regions:
      return add_regions(told, record);
    case Question::range:
      return add_range(told, record);
  }
}

/// What follows the title.
[[nodiscard]] inline std::string findings_text(const Telling& told) {
  switch (told.asked.request.question) {
    case Question::explain:
      return concat(told.answer.nearest ? distances_text(told) : "", probabilities_text(told),
                    has_explainers(told.answer) ? side_by_side_text(told) : "");
    case Question::probabilities:
      return probabilities_text(told);
    case Question::nearest:
      return concat(distances_text(told), told.answer.by_class.empty() ? "" : by_class_text(told));
    case Question::boundaries:
      return boundaries_text(told);
    case Question::interactions:
      return interactions_text(told);
    case Question::counterfactual:
      return counterfactual_text(told);
    case Question::anchor:
      return told.answer.data_anchor ? data_anchor_text(told) : anchor_text(told);
    case Question::shap:
      return shap_text(told);
    case Question::lime:
      return lime_text(told);
    case Question::regions:
      return regions_text(told);
    case Question::range:
      return range_text(told);
    case Question::predict:
      break;
  }
  return "";
}

[[nodiscard]] inline std::string work_text(const Answer& answer) {
  std::vector<Names> rows{{"measure", "cells", "seconds", "stopped by"}};
  const auto add = [&](const std::string& measure, const auto& result) {
    if (!result) return;
    rows.push_back({measure, concat(result->work.cells), rounded(result->work.seconds, 2),
                    concat(result->stopped_by ? to_string(*result->stopped_by) : "")});
  };
  add("nearest", answer.nearest);
  for (std::size_t k = 0; k < answer.by_class.size(); ++k)
    add("nearest " + inquiry_of(answer).model().classes()[k], &answer.by_class[k]);
  add("feature-wise", answer.featurewise);
  add("probabilities", answer.probabilities);
  add("boundaries", answer.boundaries);
  add("interactions", answer.interactions);
  add("counterfactual", answer.counterfactuals);
  add("anchor", answer.anchor);
  add("anchor for the data", answer.data_anchor);
  add("SHAP", answer.shap);
  add("LIME", answer.lime);
  add("regions", answer.regions);
  add("range", answer.range);
  return section("The work done:", aligned("lrrl", rows));
}

template <class Found>
[[nodiscard]] Record record_of(const Found& found, Record::Form form) {
  Record record(form);
  add_facts(found, record);
  return record;
}

template <class Found>
[[nodiscard]] NamedValues named_values_of(const Found& found) {
  Record::Cells cells = record_of(found, Record::Form::row).take_row();
  NamedValues values;
  values.reserve(cells.size());
  for (Record::Cell& cell : cells) values.emplace_back(std::move(cell.column), std::move(cell.value));
  return values;
}

}  // namespace detail

EXPLORE_INLINE std::string to_text(const Answer& answer) {
  using namespace detail;
  const Telling told(answer);
  if (told.asked.request.question == Question::predict) return prediction_text(told);
  return concat(title_text(told), image_sketches(told), findings_text(told),
                told.asked.request.work ? work_text(answer) : "");
}

EXPLORE_INLINE std::string text_heading(const Answer& answer) {
  using namespace detail;
  const Telling told(answer);
  const Question question = told.asked.request.question;
  if (question == Question::predict) return prediction_heading(told);
  const std::string decision = decision_in_words(told.asked, percent);
  return concat(needs_ranges(question) ? paragraph(ranges_in_words(told.asked.study->data), 0) : "",
                decision.empty() ? "" : paragraph(decision, 0));
}

EXPLORE_INLINE std::string to_text(const Study& study) {
  return detail::inspection_text(study);
}

EXPLORE_INLINE std::string to_text(const std::vector<MethodEvaluation>& evaluations) {
  return evaluations.empty() ? "" : detail::evaluations_text(evaluations);
}

EXPLORE_INLINE std::string to_text(const BatchProgress& progress) {
  using namespace detail;
  return concat(progress.row ? concat("row ", *progress.row, ": ") : "", counted(progress.work.cells, "cell"),
                " in ", rounded(progress.work.seconds, 2), " s; ", counted(progress.rows_done, "row"),
                " done");
}

EXPLORE_INLINE std::string to_json(const Answer& answer) {
  return detail::record_of(answer, detail::Record::Form::object).take_object();
}

EXPLORE_INLINE NamedValues to_columns(const Answer& answer) {
  return detail::named_values_of(answer);
}

EXPLORE_INLINE std::vector<ColumnType> column_types(const Answer& answer) {
  using detail::Record;
  std::vector<ColumnType> types;
  for (const Record::Cell& cell : detail::record_of(answer, Record::Form::row).take_row())
    types.push_back(cell.type);
  return types;
}

EXPLORE_INLINE std::string to_json(const Study& study) {
  return detail::record_of(study, detail::Record::Form::object).take_object();
}

EXPLORE_INLINE NamedValues to_columns(const Study& study) {
  return detail::named_values_of(study);
}

EXPLORE_INLINE std::string to_json(const MethodEvaluation& evaluation) {
  return detail::record_of(evaluation, detail::Record::Form::object).take_object();
}

EXPLORE_INLINE NamedValues to_columns(const MethodEvaluation& evaluation) {
  return detail::named_values_of(evaluation);
}

EXPLORE_INLINE std::string to_text(const CheckedClaim& checked) {
  return detail::ClaimTelling(checked).text();
}

EXPLORE_INLINE std::string to_json(const CheckedClaim& checked) {
  return detail::record_of(checked, detail::Record::Form::object).take_object();
}

EXPLORE_INLINE NamedValues to_columns(const CheckedClaim& checked) {
  return detail::named_values_of(checked);
}

}  // namespace explore
