#pragma once

#include "explore/present/present.hpp"
#include "options.hpp"

namespace explore::cli {

/// Writes findings to standard output as text, JSON or CSV, and progress to a terminal. It serves one thread
/// at a time.
class Printer {
 public:
  Printer(const Options& options, bool flush_each)
      : json_(options.json), csv_(options.csv), flush_each_(flush_each) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer() { hide_progress(); }

  [[nodiscard]] bool prints_text() const { return !json_ && !csv_; }

  void print(const Answer& answer);
  void print(const Study& study);
  void print(const std::vector<MethodEvaluation>& evaluations);
  void print(const CheckedClaim& checked);
  /// A row of a CSV table.
  void print_cells(const NamedValues& cells);

  /// Shows a line of progress, once a measure has lasted long enough for anyone to wonder.
  void show(const BatchProgress& progress);
  void hide_progress();

 private:
  template <class Found>
  void print_record(const Found& found);

  bool json_;
  bool csv_;
  bool flush_each_;
  bool has_heading_ = false;
  bool shows_progress_ = false;
};

}  // namespace explore::cli
