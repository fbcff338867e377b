#pragma once

#include <cmath>
#include <string>

#include "explore/core/wording.hpp"
#include "explore/study/answer.hpp"

// Our answers beside those of the user's own framework.
namespace explore::detail {

/// The class in which a lone reference confidence is.
[[nodiscard]] inline Index compared_class(const Answer& answer) {
  return answer.confidence.size() == 2 ? 1 : answer.class_index;
}

[[nodiscard]] inline bool agrees_with(const ReferenceAnswer& reference, const Answer& answer) {
  constexpr double float32_drift = 1e-4;  // Frameworks sum in float32, over thousands of terms.
  if (reference.class_index == answer.class_index) return true;
  for (Index k = 0; k < std::ssize(reference.confidences); ++k) {
    const ReferenceAnswer::Confidence& theirs = reference.confidences[k];
    const Index of_class = reference.confidences.size() == 1 ? compared_class(answer) : k;
    if (of_class >= answer.confidence.size()) return false;
    const double drift = float32_drift * std::max(1.0, std::abs(theirs.value));
    if (std::abs(theirs.value - answer.confidence[of_class]) > theirs.rounding + drift) return false;
  }
  return !reference.confidences.empty();
}

/// Whether a lone reference confidence would agree as that in the first of two classes.
[[nodiscard]] inline bool agrees_in_first_class(ReferenceAnswer reference, const Answer& answer) {
  if (answer.value || reference.confidences.size() != 1 || answer.confidence.size() != 2) return false;
  reference.confidences[0].value = 1 - reference.confidences[0].value;
  return agrees_with(reference, answer);
}

/// "the class is A here, but B there".
[[nodiscard]] inline std::string difference_in_words(const Answer& answer, const Names& classes) {
  const ReferenceAnswer& reference = answer.row.reference.value();
  const auto brief = [](double confidence) { return concat(std::round(1e6 * confidence) / 1e6); };
  std::string ours = "the class is " + classes[answer.class_index];
  if (answer.value) {
    ours = "the value is " + brief(*answer.value);
  } else if (reference.confidences.size() > 1) {
    Names all;
    for (const double confidence : answer.confidence) all.push_back(brief(confidence));
    ours = "the confidences are " + listed(all);
  } else if (!reference.confidences.empty()) {
    const Index k = compared_class(answer);
    ours = concat("the confidence in ", classes[k], " is ", brief(answer.confidence[k]));
  }
  return concat(ours, " here, but ", printable(reference.text), " there");
}

}  // namespace explore::detail
