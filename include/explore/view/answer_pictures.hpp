#pragma once

#include <cctype>
#include <optional>
#include <string>
#include <vector>

#include "explore/present/answer_account.hpp"
#include "explore/study/examination.hpp"
#include "explore/view/findings.hpp"
#include "explore/view/picture_options.hpp"

// From a study's answers to what a picture draws.
namespace explore::detail {

inline void check_drawable(const PreparedModel<double>& model) {
  require_regions(model, "a picture", "Take the answers as text, JSON or a table.");
}

[[nodiscard]] inline Outline<double> outline_around(const Inquiry& asked, const Vector<double>& x) {
  const auto* ball = std::get_if<Ball>(&asked.neighbourhood->shape());
  const auto* gaussian = std::get_if<Gaussian>(&asked.neighbourhood->shape());
  Outline<double> outline{support(asked.neighbourhood->around(x).marginals),
                          ball != nullptr || gaussian != nullptr, neighbourhood_in_words(asked)};
  outline.description[0] = static_cast<char>(std::toupper(outline.description[0]));
  if (!outline.round) return outline;
  if (gaussian != nullptr) outline.description += ", drawn at two deviations";
  const Box<double> domain = domain_around(asked.model().features(), x);
  for (const Index i : varying_axes(outline.box)) {
    const double share = ball != nullptr ? ball->radius : 2 * gaussian->deviations[i];
    const double reach = share * (domain.upper[i] - domain.lower[i]);
    outline.box.lower[i] = x[i] - reach;
    outline.box.upper[i] = x[i] + reach;
  }
  return outline;
}

[[nodiscard]] inline Findings<double> drawable(const Answer& answer) {
  Findings<double> findings = answer;
  const Inquiry& asked = inquiry_of(answer);
  if (asked.neighbourhood && !findings.neighbourhood)
    findings.neighbourhood = outline_around(asked, answer.x);
  return findings;
}

[[nodiscard]] inline std::vector<Observation<double>> observations_of(const Inquiry& asked) {
  std::vector<Observation<double>> data;
  for (Index r = 0; r < asked.background().rows(); ++r)
    data.push_back({asked.background().row(r), DataAccess::true_class(asked.study->data, r)});
  return data;
}

[[nodiscard]] inline Budget drawing_budget(const Inquiry& asked, const PictureOptions& options) {
  Budget budget = budget_of(asked.request);
  budget.cancelled = options.cancelled;
  return budget;
}

}  // namespace explore::detail
