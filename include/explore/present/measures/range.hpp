#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// "under 12.5", rounded outwards. Empty if nothing is proven.
[[nodiscard]] inline std::string passing_words(const Telling& told, double bound, Rounding way) {
  if (!std::isfinite(bound)) return "";
  return concat(way == Rounding::down ? "under " : "over ", told.output_text(bound, way));
}

[[nodiscard]] inline std::string range_sentence(const Telling& told) {
  const OutputRange<double>& range = *told.answer.range;
  const std::string output =
      told.is_regressor() ? "the value" : "the confidence in " + told.own_classes()[range.class_index];
  const std::string opening =
      concat("In the neighbourhood (", neighbourhood_in_words(told.asked), "), ", output);
  const std::string ends =
      concat("from ", told.output_text(range.least.value), " to ", told.output_text(range.greatest.value));
  if (range.status == Status::exact) return concat(opening, " runs ", ends, ". That is exact.");

  const std::string under = passing_words(told, range.least.bound, Rounding::down);
  const std::string over = passing_words(told, range.greatest.bound, Rounding::up);
  const std::string proof = under.empty() && over.empty()
                                ? "No bound is proven. "
                                : concat("It is proven never to be ", under,
                                         under.empty() || over.empty() ? "" : " or ", over, ". ");
  const bool is_bent = range.stopped_by == StopReason::tolerance && geometry_of(told.model).abilities().exact;
  return concat(opening, " was found to run ", ends, ". ", proof,
                is_bent ? "This confidence is not linear in the scores, so its ends are bounds."
                        : advice(told.asked, range, {"radius", "features"}));
}

[[nodiscard]] inline std::string range_text(const Telling& told) {
  const OutputRange<double>& range = *told.answer.range;
  std::vector<Names> rows{{"feature", "value", "at the least", "at the greatest"}};
  for (Index i = 0; i < told.x.size(); ++i) {
    const auto cell = [&](const Vector<double>& point) {
      return same_value(point[i], told.x[i]) ? "" : told.value(point, i);
    };
    rows.push_back(
        {told.feature_names[i], told.value(i), cell(range.least.point), cell(range.greatest.point)});
  }
  return section(
      range_sentence(told),
      feature_table(told, "lrrr", rows, (range.greatest.point - range.least.point).unaryExpr([](double gap) {
        return std::isnan(gap) ? 0 : gap;
      })));
}

inline void add_range(const Telling& told, Record& record) {
  const OutputRange<double>& range = *told.answer.range;
  if (!told.is_regressor())
    record.add_each("confidence", told.own_classes(), list_of(told.answer.confidence));
  record.add("least", range.least.value);
  record.add("greatest", range.greatest.value);
  record.add("least_bound", range.least.bound);
  record.add("greatest_bound", range.greatest.bound);
  record.add_point("least_point", told.features, values_of(told, range.least.point));
  record.add_point("greatest_point", told.features, values_of(told, range.greatest.point));
  record.add_ending("", range, told.asked.request);
}

}  // namespace explore::detail
