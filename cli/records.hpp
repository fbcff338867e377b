#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>

#include "text.hpp"

namespace explore::cli {

/// One row of a CSV file, with its fields unquoted and trimmed.
struct Record {
  std::size_t line = 0;  ///< Where it begins, from 1.
  char separator = ',';
  bool begins_with_quote = false;
  Names fields{};
  Names untrimmed{};  ///< The same with the blanks at their ends. Empty if none has any.

  [[nodiscard]] bool has_no_values() const;
};

/// Streams the records of a CSV file. It never waits for more than the line that it needs, so it can sit in a
/// pipe.
class RecordReader {
 public:
  /// Asked of a record and the next one, which is null at the end of the file.
  using IsHeader = std::function<bool(const Record&, const Record*)>;

  /// `name` is for messages. The file stays the caller's.
  RecordReader(std::FILE* file, std::string name);
  ~RecordReader();

  /// Reads the top of the file under each of the usual separators until one of them shows a header.
  /// Call it once, first.
  [[nodiscard]] std::optional<Record> find_header(const IsHeader& is_header);
  /// The next record below the header, which may have no values.
  [[nodiscard]] std::optional<Record> next();

  class Parser;

 private:
  bool advance();
  void check_signature() const;

  std::FILE* file_;
  std::string name_;
  std::string text_;  ///< The current line.
  std::size_t line_ = 0;
  bool after_carriage_return_ = false;
  bool ended_ = false;
  std::vector<std::unique_ptr<Parser>> parsers_;  ///< One for each separator that is still possible.
};

/// The items of an option's value: `a,b`, or `"a, with a comma",b`.
[[nodiscard]] Names split_list(std::string_view text);

/// The items of an option that may repeat.
[[nodiscard]] Names names_in(const Names& lists);
/// As split_list, but the items keep the blanks at their ends.
[[nodiscard]] Names split_cells(std::string_view text);

}  // namespace explore::cli
