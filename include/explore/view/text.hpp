#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "explore/core/error.hpp"

// Numbers and users' names, as a picture shows them.
namespace explore::detail {

[[nodiscard]] inline std::string formatted(double value, std::chars_format format, int precision) {
  std::array<char, 400> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0, format, precision).ptr};
}

/// Whole numbers keep all their digits.
[[nodiscard]] inline std::string significant(double value, int digits = 3) {
  const bool whole = std::abs(value) >= std::pow(10, digits) - 1 && std::abs(value) < 1e12;
  const std::string text = whole ? formatted(value, std::chars_format::fixed, 0)
                                 : formatted(value, std::chars_format::general, digits);
  return value < 0 ? "−" + text.substr(1) : text;
}

[[nodiscard]] inline std::string with_sign(double value, int digits = 3) {
  return (value > 0 ? "+" : "") + significant(value, digits);
}

/// Never 0% or 100% for a share that is neither.
[[nodiscard]] inline std::string as_percent(double share) {
  if (share <= 0 || std::abs(share - 1) < 1e-12) return share <= 0 ? "0%" : "100%";
  if (share < 1e-4) return "<0.01%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return significant(100 * share, share < 0.1 ? 2 : 3) + "%";
}

/// The bytes of the first character, or 0 if XML does not allow it or it is not UTF-8.
[[nodiscard]] inline std::size_t character_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead < 0x20 ? 0 : 1;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t k = 1; k < size; ++k) {
    if ((text[k] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[k] & 0x3F);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return code < least[size] || code > 0x10FFFF || reserved ? 0 : size;
}

[[nodiscard]] inline std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> result;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    result.push_back(size > 0 ? text.substr(0, size) : text[0] == '\n' || text[0] == '\t' ? " " : "?");
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

/// Safe as the content of an element.
[[nodiscard]] inline std::string xml_text(std::string_view text) {
  std::string safe;
  for (const std::string_view c : characters(text))
    safe += c == "<" ? "&lt;" : c == ">" ? "&gt;" : c == "&" ? "&amp;" : c;
  return safe;
}

/// A little over its width in Helvetica or Arial, in pixels.
[[nodiscard]] inline double text_width(std::string_view text, double font_size) {
  double ems = 0;
  for (const std::string_view c : characters(text)) {
    const auto among = [c](std::string_view set) { return set.find(c) != std::string_view::npos; };
    ems += among("ijl'|")                  ? 0.24
           : among(" .,:;!tfrI()-/\u00A0") ? 0.31
           : among("mwMW%@")               ? 0.9
           : c[0] >= 'A' && c[0] <= 'Z'    ? 0.72
           : c.size() > 2 && !among("−")   ? 1.0
                                           : 0.57;
  }
  return ems * font_size;
}

[[nodiscard]] inline std::string shortened(std::string_view text, double font_size, double width) {
  if (text_width(text, font_size) <= width) return std::string(text);
  std::string start;
  for (const std::string_view c : characters(text)) {
    if (text_width(concat(start, c, "…"), font_size) > width) break;
    start += c;
  }
  return start + "…";
}

/// Broken between words. A word that is wider than a line is shortened.
[[nodiscard]] inline std::vector<std::string> wrapped(std::string_view text, double font_size, double width) {
  std::vector<std::string> lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    const std::string word = shortened(text.substr(start, end - start), font_size, width);
    if (lines.empty() || text_width(concat(lines.back(), " ", word), font_size) > width) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  return lines;
}

struct Tick {
  double value = 0;
  std::string text;
};

/// At most `most` + 1 multiples of 1, 2 or 5 times a power of ten.
[[nodiscard]] inline std::vector<Tick> round_ticks(double lower, double upper, double most) {
  const double least_step = (upper - lower) / most;
  const double power = std::pow(10, std::floor(std::log10(least_step)));
  const double step = power * (least_step <= power       ? 1
                               : least_step <= 2 * power ? 2
                               : least_step <= 5 * power ? 5
                                                         : 10);
  const double largest = std::max(std::abs(lower), std::abs(upper));
  const int digits =
      std::clamp(static_cast<int>(std::floor(std::log10(largest)) - std::log10(power) + 1.5), 1, 17);
  std::vector<Tick> ticks;
  for (int k = 0; k <= most; ++k) {
    const double value = (std::ceil(lower / step - 1e-9) + k) * step;
    if (value <= upper + 1e-9 * step) ticks.push_back({value, significant(value, digits)});
  }
  return ticks;
}

}  // namespace explore::detail
