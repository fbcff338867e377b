#pragma once

#include <deque>
#include <memory>

#include "csv_table.hpp"
#include "explore/study/study.hpp"
#include "options.hpp"
#include "row_list.hpp"

namespace explore::cli {

/// Standard input for "-".
[[nodiscard]] std::FILE* open_for_reading(const std::string& path);
[[nodiscard]] bool is_regular_file(std::FILE* file);
/// @throws Error if two tables are to come from it.
void check_standard_input(const Options& options);
[[nodiscard]] CsvFormat format_of(const Options& options);
[[nodiscard]] StudyOptions study_options(const Options& options);
/// The listed rows, which may have flaws.
[[nodiscard]] std::vector<Row> read_rows(RowReader& table, const RowList& list);

/// A file, or standard input for "-", whose header has been read.
class TableFile {
 public:
  enum class Role { instances, background };

  /// If the features' columns are not known yet, `data` adopts this file's.
  TableFile(const std::string& path, const CsvFormat& format, Role role, Data& data);

  [[nodiscard]] RowReader& rows() { return rows_; }
  /// False for a pipe or a terminal, where the next row may be long in coming.
  [[nodiscard]] bool is_regular() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  CsvTable table_;
  RowReader rows_;
};

/// The files that the options name, as a study and a stream of instances.
///
/// Rows are streamed, unless they must first give the ranges or --rows picks some.
class Inputs {
 public:
  /// `used` holds the command's bits from `uses`.
  Inputs(const Options& options, unsigned used);

  [[nodiscard]] const AnyModel<double>& model() const { return model_; }
  [[nodiscard]] const Study& study() const { return *study_; }

  [[nodiscard]] std::optional<Row> next();
  /// Whether reading a row may have to wait for another program.
  [[nodiscard]] bool may_wait() const { return !loaded_ && !data_file_->is_regular(); }

 private:
  [[nodiscard]] bool may_show_kinds(const Options& options, Data& data) const;
  void read_background(const Options& options, bool needs_instances, Data& data);
  void load_instances(const Options& options, const Data& data);

  AnyModel<double> model_;
  std::optional<TableFile> data_file_;
  std::optional<TableFile> background_file_;
  std::optional<std::deque<Row>> loaded_;  ///< The instances to come, where they are not streamed.
  std::optional<Study> study_;
};

}  // namespace explore::cli
