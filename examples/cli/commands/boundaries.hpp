#pragma once

#include "explore/sensitivity/boundaries.hpp"
#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {

/// A column for each way out, and a line for each feature's step.
[[nodiscard]] inline std::string boundaries_text(const Job& job, const Case& c,
                                                 const Boundaries<double>& result) {
  const std::string trust =
      result.status != Status::bounded
          ? result.boundaries.empty() ? "That is proven."
                                      : "That is proven. Ways that are much further are left out."
          : concat("Nearer or further ones may exist. ", way_to_exact(job, "--features or --count"));
  const std::string& own = job.classes()[c.predicted];
  if (result.boundaries.empty())
    return section(concat("No allowed way out of ", own, " was found. ", trust), "");
  std::vector<Names> rows{{"to class"}, {concat("distance (", units_of(job), ")")}};
  for (const std::string& name : job.feature_names()) rows.push_back({name});
  for (const BoundaryPoint<double>& way : result.boundaries) {
    rows[0].push_back(job.classes()[way.to_class]);
    rows[1].push_back(rounded(way.distance));
    for (Index i = 0; i < way.direction.size(); ++i) {
      rows[2 + i].push_back(concat(way.direction[i] > 0 ? "+" : "", rounded(way.direction[i], 3)));
    }
  }
  return section(concat("The ways out of ", own,
                        " that really differ, nearest first, with each feature's step. The nearest is ",
                        steps_in_words(job, c.row.x, result.boundaries[0].direction), ". ", trust),
                 aligned("l" + std::string(result.boundaries.size(), 'r'), rows));
}

inline void run_boundaries(Job& job) {
  BoundaryOptions asked{.metric = metric_of(job),
                        .allowed = allowed_changes(job),
                        .target = target_of(job),
                        .engine = job.engine()};
  if (job.options().count) asked.count = *job.options().count;
  job.for_each_instance([&](const Case& c, Answer& answer) {
    BoundaryOptions options = asked;
    options.budget = c.budget;
    const Boundaries<double> result = nearby_boundaries(job.model(), c.row.x, options);
    if (answer.format() == Format::text) {
      answer.text += boundaries_text(job, c, result);
      return;
    }
    Json list = Json::array();
    for (const BoundaryPoint<double>& way : result.boundaries) {
      list.push_back({{"to_class", way.to_class},
                      {"to_label", job.classes()[way.to_class]},
                      {"distance", way.distance},
                      {"direction", list_of(way.direction)},
                      {"point", job.values(way.point, c.row)}});
    }
    answer.add_key("boundaries", list);
    for (Index k = 0; answer.format() == Format::csv && k < options.count; ++k) {
      // Reading past the end gives nulls, which keep the columns alike in every row.
      answer.add_column(concat("to_label_", k + 1), list[k]["to_label"]);
      answer.add_column(concat("distance_", k + 1), list[k]["distance"]);
      answer.add_each(concat("direction_", k + 1), job.feature_names(), list[k]["direction"]);
    }
    answer.add("status", to_string(result.status));
  });
}

}  // namespace explore::cli
