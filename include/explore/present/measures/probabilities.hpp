#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string probabilities_sentence(const Telling& told,
                                                        const ClassProbabilities<double>& result) {
  const Inquiry& asked = told.asked;
  const std::string finding = concat(
      "The prediction stays ", told.predicted(), " in ", result.status == Status::exact ? "" : "about ",
      percent(result.probabilities[told.answer.class_index]), " of the neighbourhood (",
      neighbourhood_in_words(asked), asked.request.switches.empty() ? "" : ", and categories that may switch",
      "). ");
  if (result.status == Status::exact) return finding + "The shares are exact.";
  const std::string estimate = concat("The shares are estimates, probably within ",
                                      rounded(100 * result.error, 2), " percentage points");
  if (result.status == Status::bounded)
    return concat(finding, estimate, "; only their bounds are proven. ",
                  advice(asked, result, {"radius", "features"}));
  return concat(finding, estimate, ", and not proven. For proven ones, use ",
                any_of_options(asked.names.option, {"radius", "box", "histogram"}), ".",
                advice_on_samples(asked, result.stopped_by));
}

[[nodiscard]] inline std::string probabilities_text(const Telling& told) {
  const ClassProbabilities<double>& result = *told.answer.probabilities;
  std::vector<Names> rows{{"class", "share of the neighbourhood", "proven bounds", "model confidence"}};
  for (Index k = 0; k < result.probabilities.size(); ++k) {
    const std::string bounds =
        concat(percent(result.lower[k], Rounding::down), " to ", percent(result.upper[k], Rounding::up));
    rows.push_back({told.classes[k], percent(result.probabilities[k]),
                    result.status == Status::bounded ? bounds : "",
                    told.has_bands() ? "" : percent(told.answer.confidence[k])});
  }
  return section(probabilities_sentence(told, result), aligned("lrrr", rows));
}

/// `prefix` is that of their status.
inline void add_probabilities(const Telling& told, std::string_view prefix, Record& record) {
  const ClassProbabilities<double>& result = *told.answer.probabilities;
  record.add_each("probabilities", told.classes, list_of(result.probabilities));
  record.add_each("lower", told.classes, list_of(result.lower));
  record.add_each("upper", told.classes, list_of(result.upper));
  record.add("error", result.error);
  record.add_ending(prefix, result, told.asked.request);
}

}  // namespace explore::detail
