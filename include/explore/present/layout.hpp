#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/core/wording.hpp"

// Paragraphs and tables for a fixed-width font.
namespace explore::detail {

/// Places on a terminal: none for an accent, two for an East Asian character or an emoji.
[[nodiscard]] inline std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code, std::string_view) {
    const bool wide =
        (code >= 0x2E80 && code < 0xD7A4) || (code >= 0xFF01 && code < 0xFF61) || code >= 0x1F300;
    width += is_accent(code) ? 0 : wide ? 2 : 1;
  });
  return width;
}

/// Filled with spaces to `width` places.
[[nodiscard]] inline std::string padded(std::string_view text, std::size_t width, bool on_the_left = false) {
  const std::string safe = printable(text);
  const std::string filling(width - std::min(width, width_of(safe)), ' ');
  return on_the_left ? concat(filling, safe) : concat(safe, filling);
}

/// Broken between words, with each line indented and ended.
[[nodiscard]] inline std::string paragraph(std::string_view text, std::size_t indent = 2) {
  constexpr std::size_t page_width = 100;
  const std::string safe = printable(text);
  std::string lines(indent, ' ');
  std::size_t used = indent;
  for (std::size_t start = 0, end = 0; start < safe.size(); start = end + 1) {
    end = std::min(safe.find(' ', start), safe.size());
    const std::string_view word = std::string_view(safe).substr(start, end - start);
    if (start > 0) {
      const bool fits = used + 1 + width_of(word) <= page_width;
      lines += fits ? " " : concat("\n", std::string(indent, ' '));
      used = fits ? used + 1 : indent;
    }
    lines += word;
    used += width_of(word);
  }
  return lines + '\n';
}

/// An indented table. `alignment` has an 'l' or an 'r' for each column. A column with no entries below its
/// heading is left out.
[[nodiscard]] inline std::string aligned(std::string_view alignment, const std::vector<Names>& rows) {
  std::vector<std::size_t> widths(alignment.size());
  for (std::size_t c = 0; c < widths.size(); ++c) {
    for (std::size_t r = 1; r < rows.size(); ++r)
      widths[c] = std::max(widths[c], width_of(printable(rows[r].at(c))));
    if (widths[c] > 0) widths[c] = std::max(widths[c], width_of(printable(rows[0].at(c))));
  }
  std::string text;
  for (const Names& row : rows) {
    std::string line;
    for (std::size_t c = 0; c < widths.size(); ++c) {
      if (widths[c] > 0) line += concat("  ", padded(row[c], widths[c], alignment[c] == 'r'));
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

/// A table and the sentence that leads into it.
[[nodiscard]] inline std::string section(std::string_view lead, std::string_view table) {
  return concat("\n", paragraph(lead), table.empty() ? "" : "\n", table);
}

}  // namespace explore::detail
