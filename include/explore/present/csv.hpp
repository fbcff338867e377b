#pragma once

#include <string>
#include <string_view>

#include "explore/data/coding.hpp"
#include "explore/present/present.hpp"

// The lines of a CSV table. A spreadsheet shows each text as it is, and never runs it as a formula.
namespace explore {
namespace detail {

[[nodiscard]] inline std::string csv_field(std::string_view text) {
  std::string safe = concat(trimmed(text).find_first_of("=+-@") == 0 ? "'" : "", text);
  if (safe.find_first_of(",;\"\t\r\n") == std::string::npos) return safe;
  std::string field = "\"";
  for (const char c : safe) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace detail

/// The columns' names, with a line end.
[[nodiscard]] inline std::string csv_heading(const NamedValues& cells) {
  std::string line;
  for (const auto& cell : cells)
    line.append(&cell == cells.data() ? "" : ",") += detail::csv_field(cell.first);
  return line + '\n';
}

/// Their values, with a line end. Each number reads back exactly.
[[nodiscard]] inline std::string csv_line(const NamedValues& cells) {
  std::string line;
  for (const auto& cell : cells) {
    const auto* text = std::get_if<std::string>(&cell.second);
    line.append(&cell == cells.data() ? "" : ",") +=
        text != nullptr ? detail::csv_field(*text) : detail::text_of(cell.second);
  }
  return line + '\n';
}

}  // namespace explore
