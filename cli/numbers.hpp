#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "text.hpp"

namespace explore::cli {

/// The number that a cell spells if `mark` is the decimal mark. Thousands may be set off by the other mark,
/// a space or an apostrophe, but only in groups of three.
[[nodiscard]] inline std::optional<double> number_with_mark(std::string_view text, char mark) {
  std::string plain;
  const auto take = [&](std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found) text.remove_prefix(prefix.size());
    return found;
  };
  const auto take_digits = [&] {
    const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
  };
  if (take("-") || take("\u2212")) {
    plain = "-";
  } else {
    take("+");
  }
  const bool leading_zero = text.starts_with('0');
  const std::size_t first_group = take_digits();
  while (take(mark == '.' ? "," : ".") || take(" ") || take("'") || take("\u00A0") || take("\u202F")) {
    if (leading_zero || first_group == 0 || first_group > 3 || take_digits() != 3) return std::nullopt;
    if (text.find_first_of("eE") != std::string_view::npos) return std::nullopt;
  }
  if (take({&mark, 1})) {
    plain += '.';
  } else if (first_group == 0) {
    return std::nullopt;
  }
  return plain_number(plain += text);
}

/// A cell, read both ways. `1,234` has two different readings, `1,5` has one, and `12` has two equal ones.
struct Readings {
  explicit Readings(std::string_view cell)
      : with_point(number_with_mark(cell, '.')),
        with_comma(cell.find_first_of(".,") == std::string_view::npos ? with_point
                                                                      : number_with_mark(cell, ',')) {}

  [[nodiscard]] bool any() const { return with_point || with_comma; }
  [[nodiscard]] bool ambiguous() const { return with_point && with_comma && *with_point != *with_comma; }

  std::optional<double> with_point;
  std::optional<double> with_comma;
};

}  // namespace explore::cli
