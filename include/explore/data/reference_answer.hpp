#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "explore/data/coding.hpp"

// The cells of `check_against`.
namespace explore::detail {

/// Half of the last place that is written, which is at least the `least_places`-th.
[[nodiscard]] inline double rounding_of(std::string_view cell, double least_places) {
  if (cell.find_first_of("eE") != std::string_view::npos) return 0;
  const std::size_t mark = cell.find_first_of(".,");
  const std::size_t places = mark == std::string_view::npos ? 0 : cell.size() - mark - 1;
  return std::pow(10, -std::max(least_places, static_cast<double>(places))) / 2;
}

/// Empty unless the number is from 0 to 1. A short figure such as 0.5 is not taken to be that coarse.
[[nodiscard]] inline std::optional<ReferenceAnswer::Confidence> confidence_in(std::string_view cell,
                                                                              std::optional<double> number) {
  if (!number || *number < 0 || *number > 1) return std::nullopt;
  return ReferenceAnswer::Confidence{*number, rounding_of(cell, 2)};
}

/// A regressor's value stands in place of a confidence.
/// @throws Error with the cause and the cure, but not the place.
[[nodiscard]] inline ReferenceAnswer reference_value(std::string_view cell, std::optional<double> number) {
  if (!number) fail(in_quotes(cell), " is no number. Give the values that your regressor predicts.");
  return {.text = std::string(cell), .confidences = {{*number, rounding_of(cell, 0)}}};
}

/// Adds one cell to `answer`. A cell that is `alone` may also be a class.
/// @throws Error with the cause and the cure, but not the place.
inline void add_reference_cell(ReferenceAnswer& answer, std::string_view cell, std::optional<double> number,
                               bool alone, const Names& classes, const OptionNames& option) {
  answer.text += concat(answer.text.empty() ? "" : ", ", cell);
  if (alone) answer.class_index = find_class(classes, cell);
  const bool is_surely_a_class = answer.class_index && cell.find_first_of(".,") == std::string_view::npos;
  const auto confidence = is_surely_a_class ? std::nullopt : confidence_in(cell, number);
  if (confidence) answer.confidences.push_back(*confidence);
  if (confidence || answer.class_index) return;
  fail(in_quotes(cell), " is no confidence from 0 to 1",
       alone ? concat(", and none of the classes ", listed(classes), ". Name them with ", option("classes"),
                      ".")
             : ". Give a column of them for each class.");
}

}  // namespace explore::detail
