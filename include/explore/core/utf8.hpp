#pragma once

#include <bit>
#include <concepts>
#include <string_view>

namespace explore::detail {

/// Stands for bytes that are not UTF-8.
inline constexpr char32_t stray_byte = 0x110000;

/// Removes the first character of `text`, which is not empty, and returns its code point.
[[nodiscard]] inline char32_t take_character(std::string_view& text) {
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

[[nodiscard]] inline bool is_accent(char32_t code) {
  return code >= 0x300 && code < 0x370;
}

[[nodiscard]] inline bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) == stray_byte) return false;
  }
  return true;
}

}  // namespace explore::detail
