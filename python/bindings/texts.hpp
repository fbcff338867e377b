#pragma once

#include <map>

#include "explore/explainers/fewest_words.hpp"
#include "job.hpp"

namespace explore::python {

/// From the dictionary that `_text/vocabulary.py` makes.
[[nodiscard]] inline CountedText counted_text_of(const nb::dict& given) {
  const std::map<std::string, Counting> countings{{"occurrences", Counting::occurrences},
                                                  {"presence", Counting::presence},
                                                  {"logarithm", Counting::logarithm}};
  const std::map<std::string, TextNorm> norms{
      {"none", TextNorm::none}, {"l1", TextNorm::l1}, {"l2", TextNorm::l2}};
  CountedText text{.words = nb::cast<Index>(given["words"]),
                   .tokens = nb::cast<std::vector<Index>>(given["tokens"]),
                   .counting = countings.at(nb::cast<std::string>(given["counting"])),
                   .norm = norms.at(nb::cast<std::string>(given["norm"]))};
  using GivenTerm = std::tuple<std::vector<Index>, Index, double>;
  for (const auto& [words, feature, weight] : nb::cast<std::vector<GivenTerm>>(given["terms"]))
    text.terms.push_back({words, feature, weight});
  return text;
}

[[nodiscard]] inline nb::dict prediction_object(const TextPrediction& prediction) {
  nb::dict entry;
  entry["class"] = prediction.class_index;
  entry["confidence"] = std::vector<double>(prediction.confidence.begin(), prediction.confidence.end());
  return entry;
}

[[nodiscard]] inline nb::dict fewest_words_object(const FewestWords& found) {
  nb::dict entry = prediction_object(found.prediction);
  if (found.removal) {
    entry["removed"] = found.removal->words;
    entry["reached"] = prediction_object(found.removal->prediction);
  }
  entry["lower_bound"] = found.lower_bound;
  entry["status"] = to_string(found.status);
  if (found.stopped_by) entry["stopped_by"] = to_string(*found.stopped_by);
  entry["cells"] = found.work.cells;
  entry["seconds"] = found.work.seconds;
  return entry;
}

[[nodiscard]] inline FewestWordsOptions fewest_words_options(const nb::dict& given) {
  FewestWordsOptions options;
  read(given, "threshold", options.decision.threshold);
  read(given, "target", options.target);
  read(given, "fixed", options.fixed);
  read(given, "max_changes", options.max_changes);
  read(given, "time_limit", options.budget.seconds);
  read(given, "cell_limit", options.budget.cells);
  options.budget.in_full = given.contains("time_limit");
  return options;
}

inline void bind_texts(nb::module_& module) {
  module.def("predict_text",
             [](const AnyModel<double>& model, const nb::dict& text, const nb::dict& options) {
               return prediction_object(
                   predict_text(model, counted_text_of(text), fewest_words_options(options).decision));
             });
  module.def("fewest_words",
             [](const AnyModel<double>& model, const nb::dict& given_text, const nb::dict& given) {
               const CountedText text = counted_text_of(given_text);
               FewestWordsOptions options = fewest_words_options(given);
               FewestWords found;
               run_job([&](Job& job) {
                 options.budget.cancelled = job.is_cancelled();
                 found = fewest_words(model, text, options);
               });
               return fewest_words_object(found);
             });
}

}  // namespace explore::python
