#pragma once

#include <string>
#include <utility>

#include "explore/present/account.hpp"
#include "explore/present/measures/nearest.hpp"
#include "explore/present/measures/prediction.hpp"
#include "explore/present/measures/probabilities.hpp"
#include "explore/present/measures/side_by_side.hpp"

// The terminal's sentences on an answer, gathered for the page.
namespace explore::detail {

[[nodiscard]] inline std::string featurewise_note(const Telling& told, bool is_limited) {
  const std::string doubt = featurewise_doubt(told);
  return concat(
      "The least change of one feature alone that alters the class; – means that none in its range does.",
      is_limited ? " The limits of the searches do not apply to these." : "", doubt.empty() ? "" : " ",
      doubt);
}

/// A finding that was put into the answer from elsewhere has no sentence, since its options are unknown.
[[nodiscard]] inline Account account_of(const Answer& answer) {
  constexpr std::size_t most_in_legend = 8;
  const Telling told(answer);
  const Inquiry& asked = told.asked;
  const bool is_limited = !limits_in_words(asked, most_in_legend).empty();
  Account account{.headline = title_sentence(told),
                  .limits = is_limited ? limits_note(asked, most_in_legend) : "",
                  .limits_bind_nearest = !asked.audit};
  const auto note = [&](std::string title, std::string text) {
    account.notes.push_back({std::move(title), std::move(text)});
  };
  if (answer.nearest && asked.nearest) {
    account.verdict = nearest_verdict(told, *answer.nearest);
    account.proof = nearest_proof(told, *answer.nearest);
  }
  if (answer.probabilities && asked.probabilities)
    note("Neighbourhood", probabilities_sentence(told, *answer.probabilities));
  if (answer.featurewise) note("Feature-wise", featurewise_note(told, is_limited));
  if (answer.counterfactuals && asked.counterfactual) note("Counterfactual", counterfactual_sentence(told));
  if (answer.anchor && asked.anchor) note("Anchor", anchor_sentence(told));
  if (answer.data_anchor && asked.anchor) note("Anchor for the data", data_anchor_sentence(told));
  if (asked.shap_lacks_data) note("SHAP", shap_lacks_data_sentence(asked));
  if (answer.shap && asked.shap) {
    account.shap_output = output_in_words(told, answer.shap->class_index);
    note("SHAP", shap_sentence(told));
  }
  if (answer.lime && asked.lime) {
    account.lime_output = output_in_words(told, answer.lime->class_index);
    note("LIME", lime_sentence(told));
  }
  return account;
}

}  // namespace explore::detail
