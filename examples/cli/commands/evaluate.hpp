#pragma once

#include <unistd.h>

#include "console.hpp"
#include "explainers.hpp"
#include "explore/explainers/class_subspaces.hpp"
#include "explore/explainers/evaluate.hpp"
#include "explore/explainers/lime.hpp"
#include "explore/explainers/rolex.hpp"
#include "wording.hpp"

namespace explore::cli {

using Evaluations = std::vector<std::pair<std::string_view, Evaluation>>;

[[nodiscard]] inline std::string evaluations_text(const Evaluations& evaluations,
                                                  std::string_view neighbourhood) {
  const auto cell = [](const MeanScore& score) { return score.mean ? rounded(*score.mean) : ""; };
  const Evaluation& first = evaluations.front().second;
  std::vector<Names> rows{{"method", "fidelity", "robustness",
                           concat("on ", first.robustness_right.instances, " right"),
                           concat("on ", first.robustness_wrong.instances, " wrong")}};
  for (const auto& [method, e] : evaluations) {
    rows.push_back({concat(method), cell(e.fidelity), cell(e.robustness), cell(e.robustness_right),
                    cell(e.robustness_wrong)});
  }
  return section(concat("Fidelity is the share of a neighbourhood (", neighbourhood,
                        ") on which an explanation agrees with the model; 1 is best. It counts the ",
                        first.fidelity.instances, " of ", counted(first.robustness.instances, "instance"),
                        " with two classes or more nearby. Robustness is the share that changes when the "
                        "instance is perturbed; 0 is best, but a poor explanation can be very stable."),
                 aligned("lrrrr", rows));
}

inline void print_evaluations(const Job& job, const Evaluations& evaluations) {
  for (const auto& [method, e] : evaluations) {
    Answer answer(job.format());
    answer.add("method", method);
    for (const auto& [key, score] : {std::pair{"fidelity", e.fidelity},
                                     {"robustness", e.robustness},
                                     {"robustness_right", e.robustness_right},
                                     {"robustness_wrong", e.robustness_wrong}}) {
      answer.add(key, or_null(score.mean));
      answer.add(concat(key, "_instances"), score.instances);
    }
    answer.add("status", to_string(e.status));
    answer.close();
    print(method == evaluations.front().first ? answer.heading + answer.text : answer.text);
  }
}

inline void run_evaluate(Job& job) {
  const Options& o = job.options();
  const PreparedModel<double>& model = job.model();
  const Matrix<double> background = background_of(job);
  const ChosenNeighbourhood neighbourhood(job);
  const std::vector<Row> rows = job.take_instances();
  if (rows.empty()) fail("there is no instance to evaluate on. Give --data a file with rows.");
  const Matrix<double> instances = matrix_of(job, rows);
  EvaluationOptions options{.seed = o.seed, .threads = o.threads};
  for (const Row& row : rows) options.labels.push_back(row.true_class);
  options.budget.cancelled = [] { return interrupted.load(); };

  Evaluations evaluations;
  const auto add = [&](std::string_view method, const auto& explain) {
    if (isatty(STDERR_FILENO) != 0)
      tell(concat("evaluating ", method, " on ", counted(rows.size(), "instance")));
    const Evaluation evaluation = evaluate(model, instances, explain, neighbourhood, options);
    if (!interrupted) evaluations.emplace_back(method, evaluation);
  };
  const Budget unlimited{.seconds = 0};
  add("explore", [&](const Point& x, std::uint64_t /*seed*/) { return ClassSubspaces(model, x); });
  add("lime", [&](const Point& x, std::uint64_t seed) {
    LimeOptions fit{.output = output_of(job), .fidelity_samples = 1, .seed = seed, .budget = unlimited};
    if (o.samples) fit.samples = *o.samples;
    return lime(model, x, background, neighbourhood, fit).surrogate;
  });
  add("rolex", [&](const Point& x, std::uint64_t seed) {
    return rolex_style(model, x, background, neighbourhood, {.seed = seed, .budget = unlimited});
  });

  if (job.format() != Format::text) return print_evaluations(job, evaluations);
  if (evaluations.empty()) return;
  print(paragraph(job.inputs().describe_ranges(), 0) +
        evaluations_text(evaluations, neighbourhood.description()));
}

}  // namespace explore::cli
