#pragma once

#include <set>
#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// The table streams, so its widths come from the names alone.
[[nodiscard]] inline std::string prediction_line(const Names& classes, const Row& row, const Names& cells) {
  std::size_t width = std::string_view("true class").size();
  for (const std::string& name : classes) width = std::max(width, name.size());
  std::string line =
      concat(padded(cells[0], 7, true), "  ", padded(cells[1], width), "  ", padded(cells[2], 16, true));
  if (row.labelled) line += concat("  ", padded(cells[3], width));
  line += concat("  ", printable(cells[4]));
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

[[nodiscard]] inline std::string prediction_heading(const Telling& told) {
  const Row& row = told.answer.row;
  return prediction_line(
      told.classes, row,
      {"row", told.has_classes() ? "predicted" : "", told.is_regressor() ? "value" : "model confidence",
       "true class", row.id ? "id" : ""});
}

[[nodiscard]] inline std::string prediction_text(const Telling& told) {
  const Row& row = told.answer.row;
  return prediction_line(told.classes, row,
                         {row.number ? concat(*row.number) : "-", told.has_classes() ? told.predicted() : "",
                          told.output_text(told.confidence()),
                          row.true_class ? told.classes[*row.true_class] : "", row.id.value_or("")});
}

[[nodiscard]] inline std::string title_sentence(const Telling& told) {
  const Answer& answer = told.answer;
  const std::string output = told.output_text(told.confidence());
  if (!told.has_classes()) return concat(answer.name, " has the value ", output, ".");
  std::string text =
      concat(answer.name, " is predicted ", told.predicted(),
             told.is_regressor() ? ", with the value " : ", with a model confidence of ", output, ".");
  if (answer.true_class) {
    text += *answer.true_class == answer.class_index
                ? " That is its true class."
                : concat(" Its true class is ", told.classes[*answer.true_class], ".");
  }
  return text;
}

/// What opens the text of every other question.
[[nodiscard]] inline std::string title_text(const Telling& told) {
  return concat("\n", paragraph(title_sentence(told), 0));
}

/// The keys that every answer begins with.
inline void add_instance(const Telling& told, Record& record) {
  const Row& row = told.answer.row;
  if (row.number) record.add("row", *row.number);
  if (row.id) record.add_last("id", *row.id);
  if (!told.asked.study->data.options().check_against.empty())
    record.add_last("agrees", or_null(told.answer.agrees), ColumnType::truth);
  record.add_key("features", told.feature_names);
  record.add_point("instance", told.features, values_of(told, told.x));
  if (told.answer.value) record.add("value", *told.answer.value);
  if (told.has_classes()) {
    record.add("class", told.answer.class_index);
    record.add("label", told.predicted());
  }
  if (row.labelled) {
    record.add("true_class", or_null(row.true_class), ColumnType::whole_number);
    record.add("true_label", row.true_class ? Json(told.classes[*row.true_class]) : Json(), ColumnType::text);
  }
  if (!needs_ranges(told.asked.request.question)) return;
  const std::vector<RangeSource>& all = told.asked.study->data.range_sources();
  std::string sources;
  for (const RangeSource source : std::set(all.begin(), all.end())) {
    if (source != RangeSource::none) sources += concat(sources.empty() ? "" : "+", to_string(source));
  }
  record.add("ranges_from", sources);
}

}  // namespace explore::detail
