// All that `explore explain` does, for a model file and a table in memory.

#include <explore/io/read_model.hpp>
#include <explore/study.hpp>
#include <iostream>

int main() {
  const explore::Table patients{
      .columns = {"baseline_heart_rate", "prolonged_decelerations", "abnormal_short_term_variability",
                  "histogram_width", "uterine_contractions", "label"},
      .rows = {{133, 0, 46, 69, 3, "NORMAL"}, {135, 0, 58, 53, 1, "NORMAL"}}};

  const explore::Study study(explore::read_model("examples/models/fetal.json"), patients);
  const auto answers = study.answers({.fix = {"baseline_heart_rate"}}, patients);
  for (const explore::Answer& answer : answers) std::cout << to_text(answer);
  explore::save("patients.html", explore::report_html(answers));

  const explore::Answer one = study.answer_for({.question = explore::Question::nearest}, {140, 0, 60, 40, 2});
  std::cout << one.nearest->boundary->distance << '\n' << to_json(one) << '\n';
}
