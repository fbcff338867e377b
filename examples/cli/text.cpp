#include "text.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace explore::cli {
namespace {

constexpr char32_t stray_byte = 0x110000;

/// Removes the first character of `text`, which is not empty, and returns its code point.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const int length = std::countl_one(lead);
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4) return stray_byte;
  char32_t code = lead & (0x7F >> length);
  for (int k = 1; k < length; ++k) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return stray_byte;
    code = code << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < least || code > stray_byte || (code >= 0xD800 && code < 0xE000) ? stray_byte : code;
}

/// Calls visit(code point, its bytes) for each character.
template <std::invocable<char32_t, std::string_view> Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t code = take_character(text);
    visit(code, before.substr(0, before.size() - text.size()));
  }
}

bool is_accent(char32_t code) {
  return code >= 0x300 && code < 0x370;
}

/// Places on a terminal: none for an accent, two for an East Asian character or an emoji.
std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code, std::string_view) {
    const bool wide =
        (code >= 0x2E80 && code < 0xD7A4) || (code >= 0xFF01 && code < 0xFF61) || code >= 0x1F300;
    width += is_accent(code) ? 0 : wide ? 2 : 1;
  });
  return width;
}

std::string with_format(double value, std::chars_format format, int precision) {
  std::array<char, 64> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, format, precision).ptr};
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) == stray_byte) return false;
  }
  return true;
}

std::string_view trimmed(std::string_view text) {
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

std::string folded(std::string_view text) {
  // The base letters of U+00C0 to U+00DF, and again of the 32 lower-case ones after them.
  constexpr std::string_view bases = "aaaaaa?ceeeeiiii?nooooo?ouuuuy??";
  std::string key;
  for_each_character(trimmed(text), [&](char32_t code, std::string_view bytes) {
    const bool capital = (code >= 'A' && code <= 'Z') || (code >= 0xC0 && code < 0xDF) ||
                         (code >= 0x391 && code < 0x3AA) || (code >= 0x410 && code < 0x430);
    if (capital) code += 0x20;  // Latin, Greek and Cyrillic alike.
    if (code >= 0xE0 && code <= 0xFF && bases[code - 0xE0] != '?') code = bases[code - 0xE0];
    if (code == 0xA0) code = ' ';
    if (code < 0x80) {
      key += static_cast<char>(code);
    } else if (capital) {
      key += {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
    } else if (!is_accent(code)) {
      key += bytes;
    }
  });
  return key;
}

std::string name_key(std::string_view name) {
  std::string key = folded(name);
  std::erase_if(key, [](char c) { return std::string_view(" _.-\t\r\n").find(c) != std::string_view::npos; });
  return key;
}

std::optional<std::size_t> find_name(const Names& names, std::string_view wanted,
                                     std::string (*key)(std::string_view)) {
  const auto same = std::find(names.begin(), names.end(), wanted);
  if (same != names.end()) return same - names.begin();
  const std::string wanted_key = key(wanted);
  std::optional<std::size_t> found;
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (key(names[k]) != wanted_key) continue;
    if (found) return std::nullopt;
    found = k;
  }
  return found;
}

std::string printable(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == stray_byte;
    safe += code == '\n' || code == '\t' ? " " : control ? "?" : bytes;
  });
  return safe;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most = 100;
  return concat("\"", printable(text.substr(0, most)), text.size() > most ? "...\"" : "\"");
}

std::string listed(const Names& items, std::size_t most) {
  std::string text;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k == most) return concat(text, " and ", items.size() - most, " more");
    text += k == 0 ? "" : k + 1 == items.size() ? " and " : ", ";
    text += printable(items[k]);
  }
  return text;
}

std::string rounded(double value, int digits) {
  if (value == 0) return "0";
  const double size = std::abs(value);
  if (size >= std::pow(10, digits) - 1 && size < 1e15) return with_format(value, std::chars_format::fixed, 0);
  return with_format(value, std::chars_format::general, digits);
}

std::string rounded_down(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 3);
  return rounded(std::isnormal(unit) ? std::floor(value / unit) * unit : value);
}

std::string percent(double share) {
  if (share == 0 || share == 1) return share == 0 ? "0%" : "100%";
  if (share > 0 && share < 1e-4) return "<0.01%";
  if (share < 1 && share > 1 - 1e-4) return ">99.99%";
  if (!(std::abs(share) < 10)) return rounded(100 * share) + "%";
  return with_format(100 * share, std::chars_format::fixed, 2) + "%";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = concat(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return concat(digits, " ", noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string padded(std::string_view text, std::size_t width, bool on_the_left) {
  const std::string safe = printable(text);
  const std::string filling(width - std::min(width, width_of(safe)), ' ');
  return on_the_left ? concat(filling, safe) : concat(safe, filling);
}

std::string paragraph(std::string_view text, std::size_t indent) {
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

std::string aligned(std::string_view alignment, const std::vector<Names>& rows) {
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

}  // namespace explore::cli
