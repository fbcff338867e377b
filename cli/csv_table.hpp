#pragma once

#include <deque>

#include "explore/data/table.hpp"
#include "numbers.hpp"
#include "records.hpp"

namespace explore::cli {

/// What the user has said of a file's form.
struct CsvFormat {
  char decimal_mark = 0;  ///< '.', ',', or 0 to go by the file's own numbers.
  bool has_header = true;
  std::function<void(const std::string&)> on_warning{};
};

/// A CSV file as people save it: it finds the header, fits each line to it, and settles the decimal mark.
class CsvTable final : public TableSource {
 public:
  /// The file stays the caller's.
  CsvTable(std::FILE* file, std::string name, CsvFormat format);

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] Names read_header(const WantedColumns& wanted) override;
  void expect_numbers(const std::vector<std::size_t>& columns) override;

  [[nodiscard]] bool advance() override;
  [[nodiscard]] std::size_t line() const override { return row_.line > 0 ? row_.line : header_.line; }
  [[nodiscard]] const std::string& text(std::size_t column) const override { return row_.fields[column]; }
  [[nodiscard]] std::optional<double> number(std::size_t column) override;
  [[nodiscard]] const std::string& untrimmed_text(std::size_t column) const override {
    return column < row_.untrimmed.size() ? row_.untrimmed[column] : text(column);
  }
  [[nodiscard]] bool has_header() const override { return format_.has_header; }

 private:
  /// The first cell that could be read with one decimal mark only.
  struct Evidence {
    std::size_t line = 0;
    std::string cell{};
  };

  std::optional<Record> next_instance();
  bool read_ahead();
  void fit_to_header(Record& record);
  void note_marks(const Record& record);
  double resolve(const std::string& cell, const Readings& readings);

  std::string name_;
  CsvFormat format_;
  RecordReader reader_;
  Record header_;
  std::size_t least_width_ = 0;  ///< A line may leave out the unnamed columns at the header's end.
  std::vector<std::size_t> number_columns_;
  std::vector<bool> holds_numbers_;  ///< The same, by column.
  std::optional<Record> first_row_;  ///< Of a file without a header, until it is read.
  std::size_t warnings_ = 0;
  Record row_;
  std::deque<Record> ahead_;
  std::optional<bool> has_row_names_;
  Evidence point_;
  Evidence comma_;
  Evidence guessed_;  ///< The first ambiguous cell, which was read with `guessed_mark_`.
  char guessed_mark_ = 0;
};

}  // namespace explore::cli
