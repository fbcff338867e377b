#pragma once

#include <cctype>
#include <optional>
#include <string>
#include <vector>

#include "explore/present/answer_account.hpp"
#include "explore/study/examination.hpp"
#include "explore/view/picture_options.hpp"
#include "explore/view/report.hpp"

// From a study's answers to what a picture draws.
namespace explore::detail {

inline void check_drawable(const PreparedModel<double>& model) {
  require_regions(model, "a picture", "Take the answers as text, JSON or a table.");
}

[[nodiscard]] inline std::optional<FeaturePair> chosen_pair(const Resolver& names, const Names& plot) {
  if (plot.empty()) return std::nullopt;
  const std::string option = names.option("plot");
  if (plot.size() != 2) fail(option, " names ", counted(plot.size(), "feature"), ". Give two, as in A,B.");
  const FeaturePair pair{names.feature("plot", plot[0]), names.feature("plot", plot[1])};
  if (pair.horizontal == pair.vertical)
    fail(option, " names ", in_quotes(plot[0]), " twice. Give two different features.");
  for (const Index i : {pair.horizontal, pair.vertical}) {
    if (names.data().features()[i].kind == FeatureKind::category)
      fail(option, ": ", in_quotes(names.feature_names()[i]),
           " is a category, so it has no axis. Give two numeric features.");
  }
  return pair;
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

/// `asked` is one of the answers' inquiries, and `limits` the header's sentence on those of the searches.
[[nodiscard]] inline std::string report_of(const Inquiry& asked, const std::vector<Answer>& answers,
                                           const PictureOptions& options, std::string limits,
                                           std::size_t max_bytes = ReportOptions<double>().max_bytes) {
  std::vector<Findings<double>> findings;
  findings.reserve(answers.size());
  for (const Answer& answer : answers) findings.push_back(drawable(answer));
  return write_report<double>(
      asked.model(), findings,
      {.title = options.title,
       .note = request_note(asked, options.note),
       .pair = chosen_pair(asked.names, options.plot),
       .data = answers.empty() ? std::vector<Observation<double>>() : observations_of(asked),
       .max_bytes = max_bytes,
       .budget = drawing_budget(asked, options),
       .engine = asked.request.engine},
      {.limits = std::move(limits), .account_of = [&](std::size_t k) { return account_of(answers[k]); }});
}

}  // namespace explore::detail
