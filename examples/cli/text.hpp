#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explore/core/error.hpp"

namespace explore::cli {

using detail::concat;
using detail::fail;
using Names = std::vector<std::string>;

[[nodiscard]] bool is_utf8(std::string_view text);
/// Without the blanks at its ends, no-break spaces included.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Equal for texts that differ only in letter case or in the accents of western European letters.
[[nodiscard]] std::string folded(std::string_view text);
/// As `folded`, and blind to spaces, underscores, points and hyphens too, which tools swap in column names.
[[nodiscard]] std::string name_key(std::string_view name);
/// The position of the name that equals `wanted`, or else of the only one with the same `key`.
[[nodiscard]] std::optional<std::size_t> find_name(const Names& names, std::string_view wanted,
                                                   std::string (*key)(std::string_view) = name_key);

/// A user's text, made safe for a terminal: control characters and stray bytes become question marks.
[[nodiscard]] std::string printable(std::string_view text);
/// Printable, shortened and in quotes, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// "a", "a and b", "a, b and c". Past `most` items, it counts the rest.
[[nodiscard]] std::string listed(const Names& items, std::size_t most = 25);

[[nodiscard]] std::string rounded(double value, int digits = 4);
/// For a lower bound that is not negative, which must still hold as printed.
[[nodiscard]] std::string rounded_down(double value);
/// Never 0% or 100% for a share that is neither.
[[nodiscard]] std::string percent(double share);
/// "1 row", "1,200 rows".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
/// Filled with spaces to `width` places on a terminal.
[[nodiscard]] std::string padded(std::string_view text, std::size_t width, bool on_the_left = false);
/// Broken between words, with each line indented and ended.
[[nodiscard]] std::string paragraph(std::string_view text, std::size_t indent = 2);

/// An indented table. `alignment` has an 'l' or an 'r' for each column. A column with no entries below its
/// heading is left out.
[[nodiscard]] std::string aligned(std::string_view alignment, const std::vector<Names>& rows);

}  // namespace explore::cli
