#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "explore/data/names.hpp"
#include "explore/data/option_style.hpp"

// Which numbers are integers.
namespace explore::detail {

/// Two whole values may be chance in fewer rows.
inline constexpr Index least_rows_of_a_flag = 30;

/// What a column of the background shows.
enum class Wholeness {
  fractions,  ///< Or no values at all.
  constant,   ///< One whole value.
  flag,       ///< Two, one apart, in enough rows.
  whole,      ///< Any other whole values.
};

template <class Column>
[[nodiscard]] Wholeness wholeness_of(const Column& column) {
  Interval<double> range{infinity<double>, -infinity<double>};
  for (const double value : column) {
    if (std::isnan(value)) continue;
    if (value != std::round(value)) return Wholeness::fractions;
    range = {std::min(range.lower, value), std::max(range.upper, value)};
  }
  if (range.lower > range.upper) return Wholeness::fractions;
  if (range.lower == range.upper) return Wholeness::constant;
  const bool is_flag = range.upper - range.lower == 1 && column.size() >= least_rows_of_a_flag;
  return is_flag ? Wholeness::flag : Wholeness::whole;
}

/// The value of `integer` or `continuous`: features, and perhaps a word that stands for many.
struct NamedNumbers {
  std::vector<Index> features{};
  bool has_word = false;

  /// A feature that is itself named `word` keeps that meaning.
  NamedNumbers(const Features<double>& all, const Names& names, std::string_view word,
               const std::string& option) {
    const Names known = names_of(all);
    for (const std::string& name : names) {
      const std::optional<std::size_t> found = find_feature(known, name);
      if (!found && folded(name) == word) {
        has_word = true;
      } else if (!found) {
        fail(option, ": the model has no feature ", in_quotes(name), ". Its features are ", listed(known),
             ".");
      } else if (all[*found].kind == FeatureKind::category) {
        fail(option, " names ", in_quotes(name), ", which is a category. Name only numbers.");
      } else {
        features.push_back(static_cast<Index>(*found));
      }
    }
  }

  [[nodiscard]] bool names(Index i) const { return std::count(features.begin(), features.end(), i) > 0; }
};

}  // namespace explore::detail
