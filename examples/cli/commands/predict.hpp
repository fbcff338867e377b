#pragma once

#include "job.hpp"

namespace explore::cli {

/// The table streams, so its widths come from the names alone.
[[nodiscard]] inline std::string prediction_line(const Job& job, const Names& cells) {
  std::size_t width = std::string_view("true class").size();
  for (const std::string& name : job.classes()) width = std::max(width, name.size());
  std::string line =
      concat(padded(cells[0], 7, true), "  ", padded(cells[1], width), "  ", padded(cells[2], 16, true));
  if (!cells[3].empty()) line += concat("  ", printable(cells[3]));
  return line + '\n';
}

inline void run_predict(Job& job) {
  const std::string heading = prediction_line(
      job, {"row", "predicted", "model confidence", job.inputs().has_labels() ? "true class" : ""});
  job.for_each_instance([&](const Case& c, Answer& answer) {
    const Point confidence = job.model().confidence(c.row.x);
    if (answer.format() != Format::text) {
      answer.add_each("scores", job.classes(), list_of(job.inputs().model().scores(c.row.x)));
      answer.add_each("confidence", job.classes(), list_of(confidence));
      return;
    }
    answer.heading = heading;
    answer.text = prediction_line(
        job, {c.row.number ? concat(*c.row.number) : "-", job.classes()[c.predicted],
              percent(confidence[c.predicted]), c.row.true_class ? job.classes()[*c.row.true_class] : ""});
  });
}

}  // namespace explore::cli
