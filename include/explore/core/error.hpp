#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace explore {

/// Bad input. The message says where the fault is, what it is and how to proceed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

inline void append(std::string& text, std::string_view part) {
  text += part;
}

/// Writes the shortest digits that read back exactly, whatever the locale.
template <class Number>
requires std::is_arithmetic_v<Number>
void append(std::string& text, Number number) {
  std::array<char, 64> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// Joins strings and numbers.
template <class... Parts>
[[nodiscard]] std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

/// Runs `action`, and puts `place` before the message of any Error that it throws.
template <std::invocable Action>
auto within(std::string_view place, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail(place, ": ", error.what());
  }
}

}  // namespace detail
}  // namespace explore
