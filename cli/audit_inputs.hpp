#pragma once

#include "explore/study/audit/options.hpp"
#include "kept_file.hpp"

namespace explore::cli {

/// The files of an audit. --data is read twice and never held: first to find its faults, count its rows and,
/// unless it has a file of its own, sample the background; then for the audit.
class AuditInputs {
 public:
  /// `on_warning` gets those of the files and of the study.
  AuditInputs(const Options& options, const std::function<void(const std::string&)>& on_warning);

  [[nodiscard]] const Study& study() const { return *study_; }
  [[nodiscard]] const std::vector<Grouping>& groups() const { return groups_; }
  [[nodiscard]] const std::vector<AuditSource>& sources() const { return sources_; }
  [[nodiscard]] std::size_t rows() const { return row_count_; }

  [[nodiscard]] std::optional<Row> next();

 private:
  void add_source(std::string role, const std::string& path);
  void read_background(const Options& options, const CsvFormat& format, Data& data);
  void survey(const Options& options, RowReader& table, Data& data);

  RowList wanted_;
  std::vector<Grouping> groups_;
  std::vector<AuditSource> sources_;
  std::size_t row_count_ = 0;
  std::optional<KeptFile> file_;
  std::optional<CsvTable> table_;
  std::optional<RowReader> reader_;
  std::optional<Study> study_;
};

}  // namespace explore::cli
