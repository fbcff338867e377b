#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// The integers that the request lets vary, but that have no second value in the neighbourhood.
[[nodiscard]] inline std::string unmoved_integers_note(const Telling& told) {
  const std::vector<Index>& chosen = told.asked.neighbourhood->varying();
  const auto holds = [](const std::vector<Index>& list, Index i) {
    return std::binary_search(list.begin(), list.end(), i);
  };
  Names names;
  for (Index i = 0; i < told.x.size(); ++i) {
    const bool may_vary =
        has_axis(told.features[i]) && !std::isnan(told.x[i]) && (chosen.empty() || holds(chosen, i));
    if (may_vary && told.features[i].kind == FeatureKind::integer && !holds(told.answer.varied, i))
      names.push_back(told.feature_names[i]);
  }
  return names.empty() ? "" : concat("It reaches no other whole value of ", listed(names, 8), ". ");
}

/// Why no proof was tried, and what would allow one.
[[nodiscard]] inline std::string way_to_a_proof(const Telling& told) {
  const ChosenNeighbourhood::Shape& shape = told.asked.neighbourhood->shape();
  const OptionNames& option = told.asked.names.option;
  if (std::holds_alternative<Gaussian>(shape) || std::holds_alternative<Ball>(shape))
    return concat("For proven ones, use ", any_of_options(option, {"radius", "box", "histogram"}), ".");
  return concat("The integers have too many combinations; for proven ones, vary fewer with ",
                option("features"), ".");
}

[[nodiscard]] inline std::string probabilities_sentence(const Telling& told,
                                                        const ClassProbabilities<double>& result) {
  const Inquiry& asked = told.asked;
  if (told.answer.varied.empty()) {
    return concat("Nothing varies in the neighbourhood (", neighbourhood_in_words(asked),
                  "), so its shares are those of the instance alone. ", unmoved_integers_note(told),
                  "Categories vary only with ", asked.names.option(asked.names.switch_field()), ".");
  }
  const std::string finding = concat(
      "The prediction stays ", told.predicted(), " in ", result.status == Status::exact ? "" : "about ",
      percent(result.probabilities[told.answer.class_index]), " of the neighbourhood (",
      neighbourhood_in_words(asked), asked.request.switches.empty() ? "" : ", and categories that may switch",
      "). ", unmoved_integers_note(told));
  if (result.status == Status::exact) return finding + "The shares are exact.";
  const std::string estimate = concat("The shares are estimates, probably within ",
                                      rounded(100 * result.error, 2), " percentage points");
  if (result.status == Status::bounded)
    return concat(finding, estimate, "; only their bounds are proven. ",
                  advice(asked, result, {"radius", "features"}));
  if (only_runs(told.model)) {
    return concat(finding, estimate, ". They come from samples, since the model can only be run.",
                  result.stopped_by == StopReason::tolerance
                      ? concat(" For closer ones, lower ", asked.names.option("tolerance"), ".")
                      : advice_on_samples(asked, result.stopped_by));
  }
  return concat(finding, estimate, ", and not proven. ", way_to_a_proof(told),
                advice_on_samples(asked, result.stopped_by));
}

[[nodiscard]] inline std::string probabilities_text(const Telling& told) {
  const ClassProbabilities<double>& result = *told.answer.probabilities;
  std::vector<Names> rows{{"class", "share of the neighbourhood", "proven bounds", "model confidence"}};
  const bool is_brief =
      is_image(told) && told.asked.request.question == Question::explain && !told.has_bands();
  for (Index k = 0; k < result.probabilities.size(); ++k) {
    if (is_brief && result.probabilities[k] == 0 && told.answer.confidence[k] < 0.01) continue;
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
  Names varied;
  for (const Index i : told.answer.varied) varied.push_back(told.feature_names[i]);
  record.add_key("varied", varied);
}

}  // namespace explore::detail
