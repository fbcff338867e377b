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
  explicit Readings(std::string_view cell) {
    if (read_bare_digits(cell)) return;
    with_point = number_with_mark(cell, '.');
    with_comma =
        cell.find_first_of(".,") == std::string_view::npos ? with_point : number_with_mark(cell, ',');
  }

  [[nodiscard]] bool any() const { return with_point || with_comma; }
  [[nodiscard]] bool ambiguous() const { return with_point && with_comma && *with_point != *with_comma; }

  std::optional<double> with_point;
  std::optional<double> with_comma;

 private:
  /// The usual cell, in one pass: a minus or none, and up to 15 digits with a point among them or none. Its
  /// digits and a power of ten are both exact, so their quotient is the nearest double. False for any other.
  bool read_bare_digits(std::string_view cell) {
    constexpr std::size_t most_exact_digits = 15;
    const double sign = !cell.empty() && cell.front() == '-' ? -1 : 1;
    if (sign < 0) cell.remove_prefix(1);
    if (cell.empty() || cell.size() > most_exact_digits) return false;
    std::optional<std::size_t> point;
    double digits = 0;
    double divisor = 1;
    for (std::size_t at = 0; at < cell.size(); ++at) {
      if (cell[at] >= '0' && cell[at] <= '9') {
        digits = 10 * digits + (cell[at] - '0');
        if (point) divisor *= 10;
      } else if (cell[at] == '.' && !point && at > 0 && at + 1 < cell.size()) {
        point = at;
      } else {
        return false;
      }
    }
    with_point = sign * digits / divisor;
    const bool may_set_off_thousands = point && *point <= 3 && divisor == 1000 && cell.front() != '0';
    if (!point || may_set_off_thousands) with_comma = sign * digits;
    return true;
  }
};

}  // namespace explore::cli
