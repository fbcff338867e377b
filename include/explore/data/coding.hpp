#pragma once

#include <algorithm>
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

/// A cell that is well written, but that the model cannot take.
class UnusableValue : public Error {
 public:
  using Error::Error;
};

/// What the user has said of the cells.
struct CellRules {
  Names missing{};  ///< These count as missing too.
  OptionNames option{};
};

[[noreturn]] inline void fail_on_number(std::string_view cell, const OptionNames& option) {
  const std::string key = folded(cell);
  double ignored = 0;
  const char* const last = key.data() + key.size();
  const auto [end, error] = std::from_chars(key.data() + (key.starts_with('+') ? 1 : 0), last, ignored);
  if (end == last && error == std::errc::result_out_of_range) {
    fail(in_quotes(cell), " is too large or too small for a number. Correct the value.");
  }
  const std::string if_missing =
      concat("If it stands for a missing value, name it with ", option("missing"), ".");
  if (end == last && std::isinf(ignored))
    throw UnusableValue(concat(in_quotes(cell), " is not finite. Give a finite number. ", if_missing));
  if (cell.starts_with('#'))
    fail(in_quotes(cell), " is a spreadsheet's error. Mend the cell and export it again.");
  if (cell.ends_with('%')) {
    fail(in_quotes(cell),
         " is a percentage, not a number. Write it without the sign, in the model's own unit.");
  }
  fail(in_quotes(cell), " is not a number. Write it like -1234.5, with no unit or other text. ", if_missing);
}

inline void set_missing(Row& row, Index i, const Feature<double>& feature, std::string_view cell) {
  if (!feature.accepts_missing) {
    throw UnusableValue(concat("the value is missing", cell.empty() ? "" : concat(" (", in_quotes(cell), ")"),
                               ", and the model has no rule for that. Fill it in, or leave the row out."));
  }
  row.x[i] = missing<double>;
}

[[nodiscard]] inline bool is_stated_missing(const Feature<double>& feature, std::string_view cell,
                                            std::optional<double> number, const CellRules& rules) {
  // The frameworks compare in float32.
  const auto is_the_number = [&](double value) {
    return std::abs(value - *number) <= std::abs(value) * std::numeric_limits<float>::epsilon() / 2;
  };
  return (number &&
          std::any_of(feature.missing_values.begin(), feature.missing_values.end(), is_the_number)) ||
         std::count(rules.missing.begin(), rules.missing.end(), cell) > 0;
}

/// As in a sparse matrix.
[[nodiscard]] inline bool takes_zero_for_missing(const Feature<double>& feature) {
  return std::count(feature.missing_values.begin(), feature.missing_values.end(), 0.0) > 0;
}

/// 0, 1, 2, ..., as from a model's file that holds no names.
[[nodiscard]] inline bool are_bare_codes(const Names& categories) {
  for (std::size_t k = 0; k < categories.size(); ++k) {
    if (categories[k] != concat(k)) return false;
  }
  return true;
}

/// A category that is spelled exactly as `written` comes first, so that NA can be one, and "a " differ from
/// "a".
inline void set_category(Row& row, Index i, const Feature<double>& feature, std::string_view written,
                         std::optional<double> number, const CellRules& rules, bool may_spell_missing) {
  const Names& known = feature.categories;
  const std::string_view cell = trimmed(written);
  if (const auto same = std::find(known.begin(), known.end(), written); same != known.end()) {
    row.x[i] = feature.code(same - known.begin());
    return;
  }
  if ((written.empty() && may_spell_missing) || is_stated_missing(feature, cell, number, rules))
    return set_missing(row, i, feature, cell);
  if (const auto similar = find_category(known, cell, number)) {
    row.x[i] = feature.code(*similar);
    // pandas writes the category 1 as 1.0 in a column with gaps, which leaves no doubt.
    if (written != known[*similar] + ".0") row.loose_categories.emplace(i, written);
    return;
  }
  if (may_spell_missing && spells_missing(cell)) return set_missing(row, i, feature, cell);
  if (!is_utf8(cell)) fail(in_quotes(cell), " is not UTF-8 text. Save the table as CSV in UTF-8.");
  if (are_bare_codes(known) && !(number && feature.accepts_unknown)) {
    throw UnusableValue(
        concat(in_quotes(cell), " is not a category that the model knows. Its file has only the codes ",
               listed(known, 50),
               ". If they stand for names, list those in the order of their codes as the feature's ",
               "\"categories\" in a ", rules.option("schema"), " file."));
  }
  if (!feature.accepts_unknown) {
    throw UnusableValue(concat(in_quotes(cell), " is not a category that the model knows. It knows ",
                               listed(known, 50), "."));
  }
  row.x[i] = static_cast<double>(known.size());
  row.new_categories.emplace(i, cell);
}

/// Sets feature `i` of `row` from a cell, which may have blanks at its ends. `number` is the cell's value, if
/// it spells one. Without `may_spell_missing`, a category's text is missing only if the user has said so.
/// @throws Error with the cause and the cure, but not the place.
inline void set_value(Row& row, Index i, const Feature<double>& feature, std::string_view written,
                      std::optional<double> number, const CellRules& rules, bool may_spell_missing = true) {
  if (feature.kind == FeatureKind::category)
    return set_category(row, i, feature, written, number, rules, may_spell_missing);
  const std::string_view cell = trimmed(written);
  if (is_stated_missing(feature, cell, number, rules) || (!number && spells_missing(cell)))
    return set_missing(row, i, feature, cell);
  if (!number) {
    const std::string key = folded(cell);
    if (key != "true" && key != "false") fail_on_number(cell, rules.option);
    return set_value(row, i, feature, cell, key == "true" ? 1 : 0, rules);
  }
  row.x[i] = *number;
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
                            const Value& value, const CellRules& rules) {
  const std::string text = text_of(value);
  try {
    set_value(row, i, feature, text, plain_number(trimmed(text)), rules);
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
