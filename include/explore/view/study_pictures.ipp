#pragma once

#include <algorithm>

#include "explore/view/answer_report.hpp"
#include "explore/view/figures/view_figures.hpp"
#include "explore/view/study_pictures.hpp"
#include "explore/view/svg.hpp"
#include "explore/view/view_data.hpp"

namespace explore {
namespace detail {

[[nodiscard]] inline bool measure_alike(const Inquiry& one, const Inquiry& other) {
  const Metric a = one.names.metric(one.request);
  const Metric b = other.names.metric(other.request);
  return a.norm == b.norm && a.units == b.units && a.weights == b.weights;
}

}  // namespace detail

EXPLORE_INLINE void check_pictures(const Study& study, const PictureOptions& options) {
  detail::check_drawable(study.model());
  (void)detail::choice_of(detail::Resolver(study.data()), options);
}

EXPLORE_INLINE std::string figure_svg(const Answer& answer, const PictureOptions& options) {
  using namespace detail;
  const Inquiry& asked = inquiry_of(answer);
  check_drawable(asked.model());
  const ViewChoice choice = choice_of(asked.names, options);
  const Findings<double> findings = drawable(answer);
  const std::string note = picture_note(asked, options.note);
  const Budget budget = drawing_budget(asked, options);
  if (options.view == ViewKind::slice) {
    return draw_figure<double>(
        asked.model(), findings,
        {choice.pair, observations_of(asked), note, options.show_regions, budget, asked.request.engine});
  }
  const Dots<double> dots(asked.model(), observations_of(asked));
  const Viewer viewer{asked.model(), findings, dots, account_of(answer), budget, asked.request.engine};
  return draw_view(viewer, options.view, choice, note);
}

EXPLORE_INLINE std::string view_json(const Answer& answer, const PictureOptions& options) {
  using namespace detail;
  const Inquiry& asked = inquiry_of(answer);
  check_drawable(asked.model());
  const Findings<double> findings = drawable(answer);
  const Dots<double> no_dots(asked.model(), {});
  const Viewer viewer{
      asked.model(),       findings, no_dots, account_of(answer), drawing_budget(asked, options),
      asked.request.engine};
  return script_text(view_data(viewer, options.view, choice_of(asked.names, options)));
}

EXPLORE_INLINE std::string report_html(const std::vector<Answer>& answers, const PictureOptions& options) {
  using namespace detail;
  if (answers.empty()) fail("there is no row to draw. Give at least one.");
  const Inquiry& asked = inquiry_of(answers.front());
  check_drawable(asked.model());
  for (const Answer& answer : answers) {
    if (inquiry_of(answer).study != asked.study)
      fail("the answers come from different studies. Make a report of each.");
    if (!measure_alike(inquiry_of(answer), asked))
      fail(
          "the answers measure distance in different ways, so they cannot be ranked. Make a report of each.");
  }
  const bool limits_differ = std::any_of(answers.begin(), answers.end(), [&](const Answer& answer) {
    return limits_note(inquiry_of(answer)) != limits_note(asked);
  });
  return report_of(asked, answers, options,
                   limits_differ
                       ? "The searches' limits differ between the observations, and each states its own."
                       : limits_note(asked));
}

}  // namespace explore
