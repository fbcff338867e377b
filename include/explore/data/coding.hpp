#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "explore/data/names.hpp"
#include "explore/data/option_style.hpp"
#include "explore/data/row.hpp"

// From cells in the user's terms to the numbers that a model reads.
namespace explore::detail {

/// How spreadsheets, R and pandas write a missing value.
[[nodiscard]] inline bool spells_missing(std::string_view cell) {
  const std::string key = folded(cell);
  return key.empty() || key == "na" || key == "nan" || key == "n/a" || key == "#n/a" || key == "<na>" ||
         key == "null";
}

[[noreturn]] inline void fail_on_number(std::string_view cell) {
  const std::string key = folded(cell);
  double ignored = 0;
  const char* const last = key.data() + key.size();
  const auto [end, error] = std::from_chars(key.data() + (key.starts_with('+') ? 1 : 0), last, ignored);
  if (end == last && error == std::errc::result_out_of_range) {
    fail(in_quotes(cell), " is too large or too small for a number. Correct the value.");
  }
  if (end == last && std::isinf(ignored)) fail(in_quotes(cell), " is not finite. Give a finite number.");
  if (cell.starts_with('#'))
    fail(in_quotes(cell), " is a spreadsheet's error. Mend the cell and export it again.");
  if (cell.ends_with('%')) {
    fail(in_quotes(cell),
         " is a percentage, not a number. Write it without the sign, in the model's own unit.");
  }
  fail(in_quotes(cell), " is not a number. Write it like -1234.5, with no unit or other text.");
}

/// Sets feature `i` of `row` from a cell. `number` is the cell's value, if it spells one.
/// @throws Error with the cause and the cure, but not the place.
inline void set_value(Row& row, Index i, const Feature<double>& feature, std::string_view cell,
                      std::optional<double> number) {
  const bool is_category = feature.kind == FeatureKind::category;
  if (const auto k = is_category ? find_category(feature.categories, cell, number) : std::nullopt) {
    row.x[i] = feature.code(*k);
  } else if (!is_category && number) {
    row.x[i] = *number;
  } else if (spells_missing(cell)) {
    if (!feature.accepts_missing) {
      fail("the value is missing", cell.empty() ? "" : concat(" (", in_quotes(cell), ")"),
           ", and the model has no rule for that. Fill it in, or leave the row out.");
    }
    row.x[i] = missing<double>;
  } else if (!is_category) {
    const std::string key = folded(cell);
    if (key != "true" && key != "false") fail_on_number(cell);
    row.x[i] = key == "true" ? 1 : 0;
  } else if (!is_utf8(cell)) {
    fail(in_quotes(cell), " is not UTF-8 text. Save the table as CSV in UTF-8.");
  } else if (feature.accepts_unknown) {
    row.x[i] = static_cast<double>(feature.categories.size());
    row.new_categories.emplace(i, cell);
  } else {
    fail(in_quotes(cell), " is not a category that the model knows. It knows ",
         listed(feature.categories, 50), ".");
  }
}

/// As a file would spell it.
[[nodiscard]] inline std::string text_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* number = std::get_if<double>(&value)) return std::isnan(*number) ? "" : concat(*number);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return concat(*whole);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  return "";
}

/// As set_value, for the value of an option.
inline void set_from_option(std::string_view option, Row& row, Index i, const Feature<double>& feature,
                            const Value& value) {
  const std::string text = text_of(value);
  try {
    set_value(row, i, feature, text, plain_number(text));
  } catch (const Error& error) {
    fail(option, ", feature ", in_quotes(feature.name), ": ", error.what());
  }
}

inline void check_one_each(std::string_view option, std::size_t count, const Features<double>& features) {
  if (count == features.size()) return;
  fail(option, " has ", counted(count, "value"), ", but the model has ", counted(features.size(), "feature"),
       ": ", listed(names_of(features)), ". Give one for each, with decimal points.");
}

}  // namespace explore::detail
