#pragma once

#include <string>
#include <utility>

#include "explore/present/measures/anchor.hpp"
#include "explore/present/rule_words.hpp"

namespace explore::detail {

/// "at most 5 conditions with a precision of 95%".
[[nodiscard]] inline std::string rule_goal_in_words(const Telling& told) {
  const DataAnchorOptions options = data_anchor_options(told.asked.names, told.asked.request);
  const Names& features = told.asked.request.features;
  return concat("at most ", counted(options.conditions, "condition"),
                features.empty() ? "" : " on " + listed(features, 8), " with a precision of ",
                given_percent(options.precision, rounded(100 * options.precision) + "%"));
}

/// Why the search for a rule ended early, and what would help.
[[nodiscard]] inline std::string rule_advice(const Telling& told) {
  const OptionNames& option = told.asked.names.option;
  const StopReason reason = told.answer.data_anchor->stopped_by.value();
  if (reason == StopReason::cancelled) return "The work was cancelled.";
  if (reason == StopReason::time || reason == StopReason::cells) {
    return concat(reason == StopReason::time ? "Time" : "The budget", " ran out. To search further, ",
                  raise_the_limit(told.asked, reason), ".");
  }
  const std::string fewer = concat("allow fewer ", option("conditions"), " or ", option("features"), ".");
  if (reason == StopReason::capacity) return "The search is past its limit on size. For a proof, " + fewer;
  if (!told.asked.request.for_data) return concat("To search further, give ", option("for_data"), ".");
  return concat("To search further, give ", option("time_limit"), "; for a quicker proof, ", fewer);
}

[[nodiscard]] inline std::string no_rule_sentence(const Telling& told) {
  const DataAnchor<double>& result = *told.answer.data_anchor;
  const OptionNames& option = told.asked.names.option;
  const std::string rule = concat("No rule of ", rule_goal_in_words(told), " for ", told.predicted());
  if (result.status != Status::none)
    return concat(rule, " was found, but one may exist. ", rule_advice(told));
  return concat(rule, " holds the instance and any background row. That is proven. Allow more ",
                option("conditions"), ", lower ", option("precision"),
                ", or give a background with more rows ", "like the instance.");
}

/// What holds beyond the rows that were counted.
[[nodiscard]] inline std::string rule_outlook_sentence(const DataAnchor<double>& result) {
  if (result.throughout == Verdict::proven)
    return "The class is also proven throughout the rule, within the ranges.";
  return concat("The class ", result.throughout == Verdict::unknown ? "is not proven" : "does not hold",
                " throughout the rule. For new rows from the same source the precision is at least ",
                percent(result.least_precision, Rounding::down), ", with ",
                rounded(100 * confidence_of_limits),
                "% confidence and allowing for the search, if the model was not fitted to the background.");
}

[[nodiscard]] inline std::string data_anchor_sentence(const Telling& told) {
  const DataAnchor<double>& result = *told.answer.data_anchor;
  if (!result.found()) return no_rule_sentence(told);
  std::string text = concat("The class is ", told.predicted(), " for ", percent(result.precision), " of the ",
                            counted(result.rows, "background row"));
  if (result.conditions.empty()) {
    text += ", so the rule needs no condition and says nothing of this instance.";
    if (result.precision < 1) text += concat(" Raise ", told.asked.names.option("precision"), ".");
  } else {
    text += concat(" in this rule. It covers ", percent(result.background_coverage),
                   " of the background, and ", "no rule of ", rule_goal_in_words(told), " covers more");
    if (result.background_coverage_bound > result.background_coverage)
      text += concat(" than ", percent(result.background_coverage_bound, Rounding::up),
                     ". A better one than this may exist");
    text += ".";
  }
  return concat(text, " ", rule_outlook_sentence(result), result.stopped_by ? " " + rule_advice(told) : "");
}

/// `lead` goes before its first sentence.
[[nodiscard]] inline std::string data_anchor_text(const Telling& told, std::string_view lead = "") {
  return section(concat(lead, data_anchor_sentence(told)),
                 conditions_text(rule_lines(told.features, told.answer.data_anchor->conditions)));
}

[[nodiscard]] inline Json condition_json(const Features<double>& features,
                                         const RuleCondition<double>& condition) {
  Json object{{"feature", features[condition.feature].name}};
  if (!has_axis(features[condition.feature])) {
    object[condition.excludes_levels ? "not_levels" : "levels"] = level_names(features, condition);
  } else if (condition.lower > condition.upper) {
    object["levels"] = Json::array();
  } else {
    object["lower"] = condition.lower;  // An infinite end is written as null.
    object["upper"] = condition.upper;
  }
  object["missing"] = condition.admits_missing;
  return object;
}

[[nodiscard]] inline Json conditions_json(const Features<double>& features,
                                          const std::vector<RuleCondition<double>>& conditions) {
  Json list = Json::array();
  for (const RuleCondition<double>& condition : conditions)
    list.push_back(condition_json(features, condition));
  return list;
}

[[nodiscard]] inline std::string_view verdict_in_json(Verdict verdict) {
  if (verdict == Verdict::unknown) return "unknown";
  return verdict == Verdict::proven ? "proven" : "violated";
}

/// The keys and columns of a proven anchor, and then its own.
inline void add_data_anchor(const Telling& told, Record& record) {
  const DataAnchor<double>& result = *told.answer.data_anchor;
  const bool found = result.found();
  const auto of_rule = [&](Json value) { return found ? std::move(value) : Json(); };
  record.add_point("lower", told.features, found ? values_of(told, result.box.lower) : Json());
  record.add_point("upper", told.features, found ? values_of(told, result.box.upper) : Json());
  record.add_key("rule", of_rule(rule_lines(told.features, result.conditions)));
  record.add("precision", of_rule(result.precision));
  record.add("least_precision", of_rule(result.least_precision));
  record.add("coverage", of_rule(result.coverage));
  record.add("background_coverage", of_rule(result.background_coverage));
  record.add_ending("", result, told.asked.request);
  record.add_final_column("rule", of_rule(rule_text(told.features, result.conditions)), ColumnType::text);
  record.add_last("throughout", result.throughout == Verdict::proven);
  record.add_last("throughout_verdict", of_rule(verdict_in_json(result.throughout)), ColumnType::text);
  record.add_last("rows", result.rows);
  record.add_last("agreeing_rows", result.agreeing_rows);
  record.add_last("background_coverage_bound", result.background_coverage_bound);
  record.add_key("conditions", of_rule(conditions_json(told.features, result.conditions)));
}

/// For `explain`, where only some rows have one: the whole object or null, and a few columns after all
/// others.
inline void add_optional_data_anchor(const Telling& told, Record& record) {
  const std::optional<DataAnchor<double>>& result = told.answer.data_anchor;
  if (!record.is_row()) {
    if (!result) return record.add_key("data_anchor", nullptr);
    record.enter("data_anchor");
    add_data_anchor(told, record);
    return record.enter("");
  }
  const DataAnchor<double> shown = result.value_or(DataAnchor<double>{});
  const auto add = [&](std::string_view name, const Json& value, ColumnType type = ColumnType::number) {
    record.add_final_column(concat("data_anchor_", name), shown.found() ? value : Json(), type);
  };
  add("rule", rule_text(told.features, shown.conditions), ColumnType::text);
  add("precision", shown.precision);
  add("least_precision", shown.least_precision);
  add("background_coverage", shown.background_coverage);
  add("throughout", shown.throughout == Verdict::proven, ColumnType::truth);
  record.add_final_column("data_anchor_status", result ? Json(to_string(result->status)) : Json(),
                          ColumnType::text);
}

}  // namespace explore::detail
