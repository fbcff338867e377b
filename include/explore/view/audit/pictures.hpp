#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/audit/words.hpp"
#include "explore/view/answer_report.hpp"

// The full explanations of an audit's most fragile rows, and their report.
namespace explore::detail {

[[nodiscard]] inline Row row_of(const AuditRow& kept) {
  Row row = plan_of(kept).study.data().row(kept.instance);
  row.number = kept.number;
  row.id = kept.id;
  row.labelled = kept.labelled;
  row.true_class = kept.true_class;
  return row;
}

/// None for a model that can only be run.
[[nodiscard]] inline std::vector<Answer> explain_most_fragile(const AuditSummary& summary,
                                                              const Request& request) {
  const AuditPlan& plan = plan_of(summary);
  if (only_runs(plan.inquiry->model())) return {};
  // A favoured row's counterfactual leads to any other class.
  const std::shared_ptr<const Inquiry> of_favoured = plan.inquiry_for_pictures(std::nullopt);
  const std::shared_ptr<const Inquiry> of_others = plan.inquiry_for_pictures(plan.favourable);
  std::vector<Answer> answers(summary.most_fragile.size());
  parallel_for(answers.size(), request.threads, [&](std::size_t k) {
    const AuditRow& kept = summary.most_fragile[k];
    answers[k] = Examination::run(kept.class_index == plan.favourable ? of_favoured : of_others, row_of(kept),
                                  budget_of(request), 1);
  });
  return answers;
}

/// What a page of 5,000 such rows leaves of 10 MB, with half of one for the summary.
[[nodiscard]] inline std::size_t room_for_pictures(std::size_t listed_bytes, std::size_t rows) {
  const double list = static_cast<double>(listed_bytes) * std::min(1.0, 5000 / static_cast<double>(rows));
  return static_cast<std::size_t>(std::clamp(9.5e6 - list, 1e6, 2.5e6));
}

[[nodiscard]] inline std::string report_of_most_fragile(const AuditPlan& plan,
                                                        const std::vector<Answer>& answers,
                                                        const Request& request, const AuditOptions& options,
                                                        std::size_t most_bytes) {
  return report_of(*plan.inquiry, answers,
                   {.plot = options.plot,
                    .note = options.note,
                    .title = options.title,
                    .cancelled = request.cancelled,
                    .views = 2},
                   limits_note(*plan.inquiry_for_pictures(std::nullopt)), most_bytes);
}

}  // namespace explore::detail
