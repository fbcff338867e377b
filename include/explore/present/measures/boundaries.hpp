#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/limits.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// A column for each way out, and a line for each feature's step.
[[nodiscard]] inline std::string boundaries_text(const Telling& told) {
  const Boundaries<double>& result = *told.answer.boundaries;
  std::string trust =
      concat("That is proven ", SearchLimits(told, *told.asked.boundaries).in_words(result.status),
             result.boundaries.empty() ? "." : ". Ways that are much further are left out.");
  if (result.status == Status::bounded) {
    trust = "Nearer or further ones may exist. " +
            advice(told.asked, result, {"features", result.boundaries.empty() ? "fix" : "count"});
  }
  if (result.boundaries.empty())
    return section(concat("No allowed way out of ", told.predicted(), " was found. ", trust), "");

  std::vector<Names> rows{{"to class"}, {concat("distance (", units_in_words(told.asked.request), ")")}};
  for (const std::string& name : told.feature_names) rows.push_back({name});
  std::string nearest;
  for (const BoundaryPoint<double>& way : result.boundaries) {
    const Vector<double> steps = printed_steps(told.model, told.x, way);
    if (nearest.empty()) nearest = told.steps_in_words(way, steps);
    rows[0].push_back(told.classes[way.to_class]);
    rows[1].push_back(rounded(way.distance));
    for (Index i = 0; i < steps.size(); ++i) rows[2 + i].push_back(signed_text(steps[i], in_full(steps[i])));
  }
  return section(concat("The ways out of ", told.predicted(),
                        " that really differ, nearest first, with each feature's step. The nearest is ",
                        nearest, ". ", trust),
                 feature_table(told, "l" + std::string(result.boundaries.size(), 'r'), rows,
                               result.boundaries[0].direction, 2));
}

inline void add_boundaries(const Telling& told, Record& record) {
  const Boundaries<double>& result = *told.answer.boundaries;
  Json list = Json::array();
  for (const BoundaryPoint<double>& way : result.boundaries) {
    list.push_back({{"to_class", way.to_class},
                    {"to_label", told.classes[way.to_class]},
                    {"distance", way.distance},
                    {"direction", list_of(way.direction)},
                    {"point", values_of(told, way.point)}});
  }
  record.add_key("boundaries", list);
  for (Index k = 0; record.is_row() && k < told.asked.boundaries->count; ++k) {
    // Reading past the end gives nulls, which keep the columns alike in every row.
    record.add_column(concat("to_label_", k + 1), list[k]["to_label"], ColumnType::text);
    record.add_column(concat("distance_", k + 1), list[k]["distance"]);
    record.add_columns(concat("direction_", k + 1), told.feature_names, list[k]["direction"]);
  }
  record.add_ending("", result, told.asked.request);
  SearchLimits(told, *told.asked.boundaries).add_to(record);
}

}  // namespace explore::detail
