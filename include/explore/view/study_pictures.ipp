#pragma once

#include <algorithm>
#include <cctype>
#include <optional>

#include "explore/present/answer_account.hpp"
#include "explore/study/examination.hpp"
#include "explore/view/report.hpp"
#include "explore/view/study_pictures.hpp"
#include "explore/view/svg.hpp"

namespace explore {
namespace detail {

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

[[nodiscard]] inline bool measure_alike(const Inquiry& one, const Inquiry& other) {
  const Metric a = one.names.metric(one.request);
  const Metric b = other.names.metric(other.request);
  return a.norm == b.norm && a.units == b.units && a.weights == b.weights;
}

/// `answers` must outlive the result, and cannot be empty.
[[nodiscard]] inline ReportWords words_on(const std::vector<Answer>& answers) {
  std::string limits = limits_note(inquiry_of(answers.front()));
  const auto has_others = [&](const Answer& answer) { return limits_note(inquiry_of(answer)) != limits; };
  if (std::any_of(answers.begin(), answers.end(), has_others))
    limits = "The searches' limits differ between the observations, and each states its own.";
  return {.limits = limits, .account_of = [&answers](std::size_t k) { return account_of(answers[k]); }};
}

}  // namespace detail

EXPLORE_INLINE void check_pictures(const Study& study, const PictureOptions& options) {
  detail::check_drawable(study.model());
  (void)detail::chosen_pair(detail::Resolver(study.data()), options.plot);
}

EXPLORE_INLINE std::string figure_svg(const Answer& answer, const PictureOptions& options) {
  using namespace detail;
  const Inquiry& asked = inquiry_of(answer);
  check_drawable(asked.model());
  return draw_figure<double>(asked.model(), drawable(answer),
                             {.pair = chosen_pair(asked.names, options.plot),
                              .data = observations_of(asked),
                              .note = picture_note(asked, options.note),
                              .regions = options.show_regions,
                              .budget = drawing_budget(asked, options),
                              .engine = asked.request.engine});
}

EXPLORE_INLINE std::string report_html(const std::vector<Answer>& answers, const PictureOptions& options) {
  using namespace detail;
  if (answers.empty()) fail("there is no row to draw. Give at least one.");
  const Inquiry& asked = inquiry_of(answers.front());
  check_drawable(asked.model());
  std::vector<Findings<double>> findings;
  for (const Answer& answer : answers) {
    if (inquiry_of(answer).study != asked.study)
      fail("the answers come from different studies. Make a report of each.");
    if (!measure_alike(inquiry_of(answer), asked))
      fail(
          "the answers measure distance in different ways, so they cannot be ranked. Make a report of each.");
    findings.push_back(drawable(answer));
  }
  return write_report<double>(asked.model(), findings,
                              {.title = options.title,
                               .note = request_note(asked, options.note),
                               .pair = chosen_pair(asked.names, options.plot),
                               .data = observations_of(asked),
                               .budget = drawing_budget(asked, options),
                               .engine = asked.request.engine},
                              words_on(answers));
}

}  // namespace explore
