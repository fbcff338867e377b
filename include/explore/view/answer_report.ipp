#pragma once

#include <utility>

#include "explore/view/answer_report.hpp"
#include "explore/view/report_views.hpp"

namespace explore::detail {

EXPLORE_INLINE std::string report_of(const Inquiry& asked, const std::vector<Answer>& answers,
                                     ReportOptions<double> options, const ViewChoice& choice,
                                     ReportExtras<double> extras) {
  std::vector<Findings<double>> findings;
  findings.reserve(answers.size());
  for (const Answer& answer : answers) findings.push_back(drawable(answer));
  options.note = request_note(asked, options.note);
  options.pair = choice.pair;
  extras.is_ranked = asked.audit.has_value();
  options.engine = asked.request.engine;
  extras.account_of = [&](std::size_t k) { return account_of(answers[k]); };
  if (const std::optional<ImageShape>& shape = DataAccess::image(asked.study->data)) {
    extras.image_of = [&](std::size_t k) {
      return image_json(image_view(asked.model(), findings[k], *shape, account_of(answers[k])));
    };
  }
  extras.offer_views = [&](const std::vector<std::size_t>& chosen, const Dots<double>& dots,
                           SceneWriter& scenes, const auto& take) {
    ReportViews views(choice, options.budget, scenes, take);
    for (const std::size_t k : chosen)
      views.add_row(
          k, {asked.model(), findings[k], dots, account_of(answers[k]), options.budget, options.engine});
    return views.offer(answers.size(), asked.audit ? "" : asked.names.option("views"));
  };
  return write_report<double>(asked.model(), findings, options, extras);
}

EXPLORE_INLINE std::string report_of(const Inquiry& asked, const std::vector<Answer>& answers,
                                     const PictureOptions& options, std::string limits,
                                     std::size_t max_bytes) {
  return report_of(asked, answers,
                   {.title = options.title,
                    .note = options.note,
                    .data = answers.empty() ? std::vector<Observation<double>>() : observations_of(asked),
                    .max_bytes = max_bytes,
                    .budget = drawing_budget(asked, options)},
                   choice_of(asked.names, options),
                   {.limits = std::move(limits), .rows_with_views = options.views});
}

}  // namespace explore::detail
