#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string evaluations_text(const std::vector<MethodEvaluation>& evaluations) {
  const auto cell = [](const MeanScore& score) { return score.mean ? rounded(*score.mean) : ""; };
  const MethodEvaluation& first = evaluations.front();
  const Inquiry& asked = inquiry_of(first);
  std::vector<Names> rows{{"method", "fidelity", "robustness",
                           concat("on ", first.robustness_right.instances, " right"),
                           concat("on ", first.robustness_wrong.instances, " wrong")}};
  for (const MethodEvaluation& e : evaluations)
    rows.push_back(
        {e.method, cell(e.fidelity), cell(e.robustness), cell(e.robustness_right), cell(e.robustness_wrong)});
  std::string unfinished;
  for (const MethodEvaluation& e : evaluations) {
    if (e.stopped_by == StopReason::time)
      unfinished +=
          concat(" Time ran out for ", e.method, " after ", counted(e.robustness.instances, "instance"), ".");
  }
  return paragraph(ranges_in_words(asked.study->data), 0) +
         section(concat("Fidelity is the share of a neighbourhood (", neighbourhood_in_words(asked),
                        ") on which an explanation agrees with the model; 1 is best. It counts the ",
                        first.fidelity.instances, " of ", counted(first.robustness.instances, "instance"),
                        " with two classes or more nearby. Robustness is the share that changes when the "
                        "instance is perturbed; 0 is best, but a poor explanation can be very stable.",
                        unfinished),
                 aligned("lrrrr", rows));
}

inline void add_facts(const MethodEvaluation& e, Record& record) {
  record.add("method", e.method);
  for (const auto& [key, score] : {std::pair{"fidelity", e.fidelity},
                                   {"robustness", e.robustness},
                                   {"robustness_right", e.robustness_right},
                                   {"robustness_wrong", e.robustness_wrong}}) {
    record.add(key, or_null(score.mean));
    record.add(concat(key, "_instances"), score.instances);
  }
  record.add_ending("", e, inquiry_of(e).request);
}

}  // namespace explore::detail
