#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/record.hpp"
#include "explore/study/anchor_plan.hpp"

namespace explore::detail {

/// For each feature: "58 to 71", "any" or the value that is held.
[[nodiscard]] inline Names anchor_cells(const Telling& told) {
  const AnchorSides<double> sides(told.features, told.x, told.answer.anchor->box);
  Names cells;
  for (Index i = 0; i < told.x.size(); ++i) {
    if (sides.is_held(i)) {
      cells.push_back(told.value(i));
    } else {
      cells.push_back(sides.is_free(i) ? "any" : concat(sides.lower(i), " to ", sides.upper(i)));
    }
  }
  return cells;
}

[[nodiscard]] inline Names anchor_conditions(const Telling& told) {
  const AnchorSides<double> sides(told.features, told.x, told.answer.anchor->box);
  Names lines;
  for (Index i = 0; i < told.x.size(); ++i) {
    const std::string& name = told.feature_names[i];
    if (sides.is_held(i)) {
      lines.push_back(concat(name, " is ", told.value(i)));
    } else if (!sides.is_free(i)) {
      lines.push_back(concat(sides.lower(i), " <= ", name, " <= ", sides.upper(i)));
    }
  }
  return lines;
}

[[nodiscard]] inline std::string anchor_sentence(const Telling& told) {
  const Anchor<double>& result = *told.answer.anchor;
  std::string text = "The class is " + told.classes[result.class_index];
  if (result.least_precision == 1) {
    text += " throughout the anchor, which is proven within the ranges";
  } else {
    text += concat(" in ", percent(result.precision), " of the anchor's volume");
    if (result.least_precision != result.precision)
      text += concat(", of which ", percent(result.least_precision, Rounding::down), " is proven");
  }
  text += concat(
      ". It covers ",
      result.coverage < 1e-3 ? concat(rounded(100 * result.coverage, 2), "%") : percent(result.coverage),
      " of the domain");
  if (result.background_coverage)
    text += concat(" and ", percent(*result.background_coverage), " of the background");
  if (result.status != Status::exact)
    return concat(text, ". A larger one may hold. ", advice(told.asked, result, {"features"}));
  return concat(text, told.asked.anchor->precision == 1 ? ", and no side can move further out." : ".");
}

[[nodiscard]] inline std::string conditions_text(const Names& conditions) {
  std::string text;
  for (const std::string& condition : conditions)
    text += concat(text.empty() ? "    if  " : "    and ", printable(condition), "\n");
  return text;
}

[[nodiscard]] inline std::string anchor_text(const Telling& told) {
  std::string sentence = anchor_sentence(told);
  if (covers_nobody(*told.answer.anchor, told.asked.background().rows()))
    sentence +=
        concat(" For a short rule that covers more rows, give ", told.asked.names.option("for_data"), ".");
  Names conditions = anchor_conditions(told);
  std::string unlisted;
  if (is_image(told) && conditions.size() > most_listed_pixels) {
    unlisted = concat("    ", unlisted_pixels_note(told, conditions.size() - most_listed_pixels), "\n");
    conditions.resize(most_listed_pixels);
  }
  const std::string rule = conditions_text(conditions) + unlisted;
  return section(sentence, rule.empty() ? "    for any values within the ranges\n" : rule);
}

inline void add_anchor(const Telling& told, Record& record) {
  const Anchor<double>& result = *told.answer.anchor;
  record.add_point("lower", told.features, values_of(told, result.box.lower));
  record.add_point("upper", told.features, values_of(told, result.box.upper));
  record.add_key("rule", anchor_conditions(told));
  record.add("precision", result.precision);
  record.add("least_precision", result.least_precision);
  record.add("coverage", result.coverage);
  record.add("background_coverage", or_null(result.background_coverage));
  record.add_ending("", result, told.asked.request);
}

}  // namespace explore::detail
