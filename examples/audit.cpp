// All that `explore audit` does, for a table in memory.

#include <explore/io/read_model.hpp>
#include <explore/study.hpp>
#include <iostream>

int main() {
  const explore::Table patients{
      .columns = {"baseline_heart_rate", "prolonged_decelerations", "abnormal_short_term_variability",
                  "histogram_width", "uterine_contractions", "ward"},
      .rows = {{133, 0, 46, 69, 3, "east"}, {135, 0, 58, 53, 1, "west"}}};
  const explore::Study study(explore::read_model("examples/models/fetal.json"), patients);

  const explore::AuditSummary summary = explore::audit(
      study, patients, {.radius = {.all = 0.02}, .fix = {"baseline_heart_rate"}},
      {.group = {"ward"}, .favourable = "NORMAL", .output = "audit.csv", .report = "audit.html"},
      [](const explore::AuditRow& row) { std::cout << row.advice << '\n'; });
  std::cout << to_text(summary);
}
