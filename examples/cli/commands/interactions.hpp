#pragma once

#include "explore/sensitivity/interactions.hpp"
#include "settings.hpp"
#include "wording.hpp"

namespace explore::cli {

[[nodiscard]] inline std::string interactions_text(const Job& job, const Interactions<double>& result) {
  constexpr std::size_t most_rows = 10;
  const auto move = [&](Index i, bool up) { return concat(job.feature_names()[i], up ? " up" : " down"); };
  std::vector<Names> rows{{"first", "second", "alone", "together", "gain"}};
  for (const Interaction<double>& pair : result.pairs) {
    if (pair.gain == 0 || rows.size() > most_rows) break;
    const bool only_together = std::isinf(pair.alone);
    rows.push_back({move(pair.first, pair.first_up), move(pair.second, pair.second_up),
                    only_together ? "-" : rounded(pair.alone), rounded(pair.together),
                    only_together ? "only together" : rounded(pair.gain)});
  }
  const std::string trust =
      result.status == Status::exact
          ? "The distances are exact."
          : concat("Pairs may be missing, and distances too large. ", way_to_exact(job, "--features"));
  if (rows.size() == 1) {
    return section(
        concat("No two features reach a boundary sooner together than one of them does alone. ", trust), "");
  }
  return section(
      concat(
          "The pairs of features that gain most by moving together, with the distance to a boundary (L1, in ",
          job.options().units, " units). ", trust),
      aligned("llrrr", rows));
}

inline void run_interactions(Job& job) {
  const std::vector<Index> features = varying_features(job);
  const Units units = metric_of(job).units;
  job.for_each_instance([&](const Case& c, Answer& answer) {
    const Interactions<double> result =
        feature_interactions(job.model(), c.row.x, {features, units, c.budget});
    if (answer.format() == Format::text) {
      answer.text += interactions_text(job, result);
      return;
    }
    Json list = Json::array();
    for (const Interaction<double>& pair : result.pairs) {
      list.push_back({{"first", job.feature_names()[pair.first]},
                      {"first_way", pair.first_up ? "up" : "down"},
                      {"second", job.feature_names()[pair.second]},
                      {"second_way", pair.second_up ? "up" : "down"},
                      {"alone", pair.alone},
                      {"together", pair.together},
                      {"gain", pair.gain}});
    }
    answer.add_key("interactions", list);
    for (const char* key : {"first", "first_way", "second", "second_way", "alone", "together", "gain"}) {
      answer.add_column(key, list[0][key]);  // The strongest pair, or nulls.
    }
    answer.add("status", to_string(result.status));
  });
}

}  // namespace explore::cli
