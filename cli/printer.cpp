#include "printer.hpp"

#include <utility>

#include "console.hpp"
#include "records.hpp"

namespace explore::cli {
namespace {

constexpr std::string_view clear_line = "\r\033[K";

std::string csv_field(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return csv_text(*text);
  if (const auto* number = std::get_if<double>(&value)) return concat(*number);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return concat(*whole);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  return "";
}

}  // namespace

template <class Found>
void Printer::print_record(const Found& found) {
  if (json_) return cli::print(to_json(found) + '\n');
  const bool needs_heading = !std::exchange(has_heading_, true);
  std::string heading;
  std::string line;
  for (const auto& [name, value] : to_columns(found)) {
    if (needs_heading) heading += csv_text(name) + ',';
    line += csv_field(value) + ',';
  }
  if (needs_heading) heading.back() = '\n';
  line.back() = '\n';
  cli::print(heading + line);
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
