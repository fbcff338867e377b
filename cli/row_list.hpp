#pragma once

#include <algorithm>
#include <charconv>

#include "explore/data/row.hpp"
#include "records.hpp"

namespace explore::cli {

/// `0-9,78`, in the order given. Empty text picks every row.
class RowList {
 public:
  RowList(std::string_view option, std::string_view text) : option_(option) {
    for (const std::string& item : text.empty() ? Names{} : split_list(text)) {
      const std::size_t dash = item.find('-');
      const std::optional<std::size_t> first = row_in(item.substr(0, dash));
      const std::optional<std::size_t> last =
          dash == std::string::npos ? first : row_in(item.substr(dash + 1));
      if (!first || !last || *first > *last) {
        fail(option, ": ", in_quotes(item),
             " is not a row or a rising span of rows. Write them like 0-9,78.");
      }
      spans_.emplace_back(*first, *last);
      last_ = std::max(last_, *last);
    }
  }

  [[nodiscard]] bool holds(std::size_t row) const {
    return spans_.empty() || std::any_of(spans_.begin(), spans_.end(), [&](const auto& span) {
             return span.first <= row && row <= span.second;
           });
  }
  [[nodiscard]] bool ends_before(std::size_t row) const { return !spans_.empty() && row > last_; }

  /// @throws Error if a file of `total` rows lacks one.
  void check(std::size_t total, std::string_view file) const {
    if (spans_.empty() || last_ < total) return;
    fail(option_, " asks for row ", last_, ", but ", file, " has ", counted(total, "row"),
         ". Count them from 0.");
  }

  /// The listed rows out of `rows`, which rise and hold them all if the file, of `total` rows, does.
  [[nodiscard]] std::vector<Row> pick(std::vector<Row>&& rows, std::size_t total,
                                      std::string_view file) const {
    return spans_.empty() ? std::move(rows) : pick(rows, total, file);
  }
  [[nodiscard]] std::vector<Row> pick(const std::vector<Row>& rows, std::size_t total,
                                      std::string_view file) const {
    if (spans_.empty()) return rows;
    check(total, file);
    std::vector<Row> picked;
    for (const auto& span : spans_) {
      const auto first = std::partition_point(rows.begin(), rows.end(),
                                              [&](const Row& row) { return *row.number < span.first; });
      picked.insert(picked.end(), first, first + static_cast<std::ptrdiff_t>(span.second - span.first + 1));
    }
    return picked;
  }

 private:
  static std::optional<std::size_t> row_in(std::string_view text) {
    text = trimmed(text);
    std::size_t row = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), row);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(row) : std::nullopt;
  }

  std::string_view option_;
  std::vector<std::pair<std::size_t, std::size_t>> spans_;
  std::size_t last_ = 0;
};

}  // namespace explore::cli
