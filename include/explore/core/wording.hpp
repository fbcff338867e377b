#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/core/utf8.hpp"

// How the library reads and quotes users' text. A front end that does the same gives messages of one style.
namespace explore::wording {

using Names = std::vector<std::string>;

using detail::concat;  ///< Joins strings and numbers, whatever the locale.

/// Without the blanks at its ends, no-break spaces included.
[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00A0";
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0'; };
  while (!text.empty() && (blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

/// The finite number that all of `text` spells, with a decimal point and either kind of minus sign.
[[nodiscard]] inline std::optional<double> plain_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\u2212";
  if (text.starts_with(typeset_minus)) return plain_number(concat("-", text.substr(typeset_minus.size())));
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Safe for a terminal: control characters and stray bytes become question marks.
[[nodiscard]] inline std::string printable(std::string_view text) {
  std::string safe;
  detail::for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == detail::stray_byte;
    safe += code == '\n' || code == '\t' ? " " : control ? "?" : bytes;
  });
  return safe;
}

/// Printable, shortened and in quotes.
[[nodiscard]] inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t most = 100;
  return concat("\"", printable(text.substr(0, most)), text.size() > most ? "...\"" : "\"");
}

/// "a", "a and b", "a, b and c". Past `most` items, it counts the rest.
[[nodiscard]] inline std::string listed(const Names& items, std::size_t most = 25) {
  std::string text;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k == most) return concat(text, " and ", items.size() - most, " more");
    text += k == 0 ? "" : k + 1 == items.size() ? " and " : ", ";
    text += printable(items[k]);
  }
  return text;
}

/// "1 row", "1,200 rows".
[[nodiscard]] inline std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = concat(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return concat(digits, " ", noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

}  // namespace explore::wording

namespace explore::detail {
using wording::counted;
using wording::in_quotes;
using wording::listed;
using wording::Names;
using wording::plain_number;
using wording::printable;
using wording::trimmed;
}  // namespace explore::detail
