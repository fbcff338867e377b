#include "printer.hpp"

#include <utility>

#include "console.hpp"
#include "explore/present/csv.hpp"

namespace explore::cli {

template <class Found>
void Printer::print_record(const Found& found) {
  if (json_) return cli::print(to_json(found) + '\n');
  print_cells(to_columns(found));
}

void Printer::print_cells(const NamedValues& cells) {
  cli::print((std::exchange(has_heading_, true) ? "" : csv_heading(cells)) + csv_line(cells));
  if (flush_each_) flush();
}

void Printer::print(const Answer& answer) {
  hide_progress();
  if (prints_text()) {
    if (!std::exchange(has_heading_, true)) cli::print(text_heading(answer));
    cli::print(to_text(answer));
  } else {
    print_record(answer);
  }
  if (flush_each_) flush();
}

void Printer::print(const Study& study) {
  if (prints_text()) return cli::print(to_text(study));
  print_record(study);
}

void Printer::print(const std::vector<MethodEvaluation>& evaluations) {
  if (prints_text()) return cli::print(to_text(evaluations));
  for (const MethodEvaluation& evaluation : evaluations) print_record(evaluation);
}

void Printer::print(const CheckedClaim& checked) {
  hide_progress();
  if (prints_text()) return cli::print(to_text(checked));
  print_record(checked);
}

void Printer::show(const BatchProgress& progress) {
  if (progress.work.seconds < 0.3) return;
  std::fputs(concat(clear_line, to_text(progress)).c_str(), stderr);
  shows_progress_ = true;
}

void Printer::hide_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs(clear_line.data(), stderr);
}

}  // namespace explore::cli
