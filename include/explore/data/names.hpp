#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "explore/core/feature.hpp"
#include "explore/core/wording.hpp"

// Finding a column, a category or a class by the name that a user gives it.
namespace explore::detail {

/// Equal for texts that differ only in letter case or in the accents of western European letters.
[[nodiscard]] inline std::string folded(std::string_view text) {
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

/// As `folded`, and blind to spaces, underscores, points and hyphens too, which tools swap in column names.
[[nodiscard]] inline std::string name_key(std::string_view name) {
  std::string key = folded(name);
  std::erase_if(key, [](char c) { return std::string_view(" _.-\t\r\n").find(c) != std::string_view::npos; });
  return key;
}

/// The name that skl2onnx gives a column: an underscore for each sign, and one before a leading digit.
[[nodiscard]] inline std::string as_exported(std::string_view name) {
  std::string key;
  for_each_character(trimmed(name), [&](char32_t code, std::string_view bytes) {
    const bool is_digit = code >= '0' && code <= '9';
    const bool is_letter = (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    const bool is_wide_sign = (code >= 0xA0 && code < 0xC0) || code == 0xD7 || code == 0xF7 ||
                              (code >= 0x2000 && code < 0x2C00) || (code >= 0x3000 && code < 0x3040);
    if (is_digit && key.empty()) key += '_';
    key += is_digit || is_letter || (code >= 0x80 && !is_wide_sign) ? bytes : "_";
  });
  return key;
}

/// The position of the name that equals `wanted`, or else of the only one with the same `key`.
[[nodiscard]] inline std::optional<std::size_t> find_name(const Names& names, std::string_view wanted,
                                                          std::string (*key)(std::string_view) = name_key) {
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

/// A feature by its own name, or by that of its column before the export.
[[nodiscard]] inline std::optional<std::size_t> find_feature(const Names& names, std::string_view wanted) {
  if (const auto same = std::find(names.begin(), names.end(), wanted); same != names.end())
    return same - names.begin();
  if (const auto found = find_name(names, trimmed(wanted))) return found;
  return find_name(names, wanted, as_exported);
}

/// By its text, or by its value, since pandas writes the category 1 as 1.0 in a column with gaps.
[[nodiscard]] inline std::optional<std::size_t> find_category(const Names& categories, std::string_view cell,
                                                              std::optional<double> number) {
  if (const auto found = find_name(categories, cell, folded)) return found;
  for (std::size_t k = 0; number && k < categories.size(); ++k) {
    if (plain_number(categories[k]) == number) return k;
  }
  return std::nullopt;
}

/// A class by its name, or else by its index, which of two classes may be a truth value.
[[nodiscard]] inline std::optional<Index> find_class(const Names& classes, std::string_view text) {
  const std::optional<double> number = plain_number(text);
  if (const auto named = find_category(classes, text, number)) return static_cast<Index>(*named);
  if (number && *number >= 0 && *number < static_cast<double>(classes.size()) &&
      *number == std::floor(*number)) {
    return static_cast<Index>(*number);
  }
  if (classes == Names{"0", "1"} && (folded(text) == "false" || folded(text) == "true"))
    return folded(text) == "true" ? 1 : 0;
  return std::nullopt;
}

[[nodiscard]] inline Names names_of(const Features<double>& features) {
  Names names;
  for (const Feature<double>& feature : features) names.push_back(feature.name);
  return names;
}

}  // namespace explore::detail
