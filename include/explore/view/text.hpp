#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "explore/present/numbers.hpp"

// Fitting text into a picture.
namespace explore::detail {

/// Each character's bytes. What XML does not allow, or is not UTF-8, becomes a question mark or a space.
[[nodiscard]] inline std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> result;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool is_allowed = code >= 0x20 && code != 0xFFFE && code != 0xFFFF && code != stray_byte;
    result.push_back(is_allowed ? bytes : code == '\n' || code == '\t' ? " " : "?");
  });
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
[[nodiscard]] inline std::vector<Tick> round_ticks(double lower, double upper, double most, bool whole) {
  const double least_step = std::max((upper - lower) / most, whole ? 1.0 : 0.0);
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
    if (value <= upper + 1e-9 * step) ticks.push_back({value, typeset(rounded(value, digits))});
  }
  return ticks;
}

}  // namespace explore::detail
