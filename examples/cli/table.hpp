#pragma once

#include <deque>
#include <map>

#include "columns.hpp"
#include "explore/core/feature.hpp"

namespace explore::cli {

using Features = std::vector<Feature<double>>;
using Point = Vector<double>;

/// One instance, and where it came from.
struct Row {
  Point x{};
  std::optional<std::size_t> number{};  ///< Among the file's rows, from 0. None for an option's instance.
  std::size_t line = 0;
  std::optional<Index> true_class{};
  /// By feature, the text of a category that the model has never seen, which x does not keep.
  std::map<Index, std::string> new_categories{};
};

/// Sets feature `i` of `row` from a cell. `number` is the cell's value, if it spells one.
/// @throws Error with the cause and the cure, but not the place.
void set_value(Row& row, Index i, const Feature<double>& feature, std::string_view cell,
               std::optional<double> number);

/// A class by its name, or else by its index.
[[nodiscard]] std::optional<Index> find_class(const Names& classes, std::string_view text);

struct TableOptions {
  Features features{};
  Names classes{};
  Names columns{};        ///< The features' columns. Empty to take the file's in order.
  std::string label{};    ///< The column of true classes, if the user names one.
  char decimal_mark = 0;  ///< '.', ',', or 0 to go by the file's own numbers.
};

/// Streams a CSV file as instances. Every Error names the file, the line and the column.
class Table {
 public:
  /// Reads the header. `name` is for messages. The file stays the caller's.
  Table(std::FILE* file, std::string name, TableOptions options);

  /// The header's name for each feature.
  [[nodiscard]] Names input_names() const;
  [[nodiscard]] bool has_labels() const { return columns_.label.has_value(); }
  [[nodiscard]] std::size_t rows_read() const { return rows_read_; }

  [[nodiscard]] std::optional<Row> next();
  /// Passes over a row without reading its values. False at the end.
  bool skip();

 private:
  /// The first cell that could be read with one decimal mark only.
  struct Evidence {
    std::size_t line = 0;
    std::string cell{};
  };

  std::optional<Record> next_record();
  void fit_to_header(Record& record);
  void note_marks(const Record& record);
  double resolve(const Record& record, const std::string& cell);
  [[nodiscard]] std::optional<Index> true_class(const Record& record) const;

  std::string name_;
  TableOptions options_;
  RecordReader reader_;
  Columns columns_;
  std::deque<Record> ahead_;
  std::size_t rows_read_ = 0;
  std::optional<bool> has_row_names_;
  Evidence point_;
  Evidence comma_;
  Evidence guessed_;  ///< The first ambiguous cell, which was read with `guessed_mark_`.
  char guessed_mark_ = 0;
};

}  // namespace explore::cli
