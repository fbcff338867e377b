#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string interactions_text(const Telling& told) {
  constexpr std::size_t most_rows = 10;
  const Interactions<double>& result = *told.answer.interactions;
  const bool is_exact = result.status == Status::exact;
  // A stand-in's search that finds nothing has still proven that.
  const bool is_finished = is_exact || result.stopped_by == StopReason::tolerance;
  const auto move = [&](Index i, bool up) { return concat(told.feature_names[i], up ? " up" : " down"); };
  std::vector<Names> rows{{"first", "second", "alone", "together", "gain"}};
  for (const Interaction<double>& pair : result.pairs) {
    if (pair.gain == 0 || rows.size() > most_rows) break;
    Names& row = rows.emplace_back(Names{move(pair.first, pair.first_up), move(pair.second, pair.second_up),
                                         rounded(pair.alone), rounded(pair.together), rounded(pair.gain)});
    if (!std::isinf(pair.alone)) continue;
    row[2] = is_finished ? "-" : not_searched;
    row[4] = is_finished ? "only together" : not_searched;
  }
  const std::string trust = is_exact ? "The distances are exact within the ranges."
                                     : concat("Pairs may be missing, and distances too large. ",
                                              advice(told.asked, result, {"features"}));
  if (rows.size() == 1) {
    return section(concat("No two features ", is_finished ? "" : "were found to ",
                          "reach a boundary sooner together than one of them does alone. ", trust),
                   "");
  }
  return section(
      concat("The pairs of features that gain most by moving together, with the distance to a boundary (",
             units_in_words({.norm = Norm::l1, .units = told.asked.request.units}), "). ", trust),
      aligned("llrrr", rows));
}

inline void add_interactions(const Telling& told, Record& record) {
  const Interactions<double>& result = *told.answer.interactions;
  Json list = Json::array();
  for (const Interaction<double>& pair : result.pairs) {
    list.push_back({{"first", told.feature_names[pair.first]},
                    {"first_way", pair.first_up ? "up" : "down"},
                    {"second", told.feature_names[pair.second]},
                    {"second_way", pair.second_up ? "up" : "down"},
                    {"alone", pair.alone},
                    {"together", pair.together},
                    {"gain", pair.gain}});
  }
  record.add_key("interactions", list);
  // The strongest pair, or nulls.
  for (const char* key : {"first", "first_way", "second", "second_way"})
    record.add_column(key, list[0][key], ColumnType::text);
  for (const char* key : {"alone", "together", "gain"}) record.add_column(key, list[0][key]);
  record.add_ending("", result, told.asked.request);
}

}  // namespace explore::detail
