#pragma once

#include <cmath>
#include <string>

#include "explore/explainers/anchor_for_data.hpp"
#include "explore/present/captions.hpp"

// The conditions of a rule, for the terminal and the pictures. No limit is rounded.
namespace explore::detail {

/// Of a category or a one-hot group.
template <std::floating_point Scalar>
[[nodiscard]] Names level_names(const Features<Scalar>& features, const RuleCondition<Scalar>& condition) {
  const Feature<Scalar>& feature = features[condition.feature];
  Names names;
  for (const Index level : condition.levels) {
    if (!feature.one_hot) {
      names.push_back(level < std::ssize(feature.categories) ? feature.categories[level] : "a new category");
    } else if (level >= 0) {
      names.push_back(name_of(features, level));
    } else {
      names.emplace_back(level == OneHotGroup::baseline ? "all at 0" : "no single level");
    }
  }
  return names;
}

/// In quotes where the name could be taken for a part of the rule's own wording.
[[nodiscard]] inline std::string level_in_a_list(const std::string& name) {
  const bool is_plain = !name.empty() && name != "missing" && !name.starts_with("not ") &&
                        name.find_first_of(",;") == std::string::npos &&
                        name.find(" or ") == std::string::npos;
  return is_plain ? name : concat("\"", name, "\"");
}

/// "A, B or missing", or "not A or B".
template <std::floating_point Scalar>
[[nodiscard]] std::string levels_text(const Features<Scalar>& features,
                                      const RuleCondition<Scalar>& condition) {
  Names names;
  for (const std::string& name : level_names(features, condition)) names.push_back(level_in_a_list(name));
  if (condition.admits_missing != condition.excludes_levels) names.emplace_back("missing");
  return concat(condition.excludes_levels ? "not " : "", alternatives(names));
}

/// Follows the limits of a number. It names those within them that stand for a missing value, if that is left
/// out.
template <std::floating_point Scalar>
[[nodiscard]] std::string missing_clause(const Feature<Scalar>& feature,
                                         const RuleCondition<Scalar>& condition,
                                         std::string_view if_admitted) {
  if (condition.admits_missing) return std::string(if_admitted);
  Names stand_ins;
  for (const Scalar value : feature.missing_values) {
    if (condition.lower <= value && value <= condition.upper) stand_ins.push_back(value_text(feature, value));
  }
  return stand_ins.empty() ? "" : concat(" (but not the missing ", listed(stand_ins), ")");
}

/// "20 <= age <= 40", "income >= 5 or is missing", "job is not A or B".
template <std::floating_point Scalar>
[[nodiscard]] std::string condition_text(const Features<Scalar>& features,
                                         const RuleCondition<Scalar>& condition) {
  const Feature<Scalar>& feature = features[condition.feature];
  const std::string name = name_of(features, condition.feature);
  if (!has_axis(feature))
    return concat(feature.one_hot ? "the group of " : "", name, " is ", levels_text(features, condition));
  if (condition.lower > condition.upper) return name + " is missing";
  const bool has_lower = std::isfinite(condition.lower);
  const bool has_upper = std::isfinite(condition.upper);
  if (!has_lower && !has_upper) return name + " is not missing";
  const std::string lower = has_lower ? value_text(feature, condition.lower) : "";
  const std::string upper = has_upper ? value_text(feature, condition.upper) : "";
  const std::string or_missing = missing_clause(feature, condition, " or is missing");
  if (!has_lower) return concat(name, " <= ", upper, or_missing);
  if (!has_upper) return concat(name, " >= ", lower, or_missing);
  if (lower == upper) return concat(name, " is ", lower, or_missing);
  return concat(lower, " <= ", name, " <= ", upper, or_missing);
}

template <std::floating_point Scalar>
[[nodiscard]] Names rule_lines(const Features<Scalar>& features,
                               const std::vector<RuleCondition<Scalar>>& conditions) {
  Names lines;
  for (const RuleCondition<Scalar>& condition : conditions)
    lines.push_back(condition_text(features, condition));
  return lines;
}

/// All conditions on one line.
template <std::floating_point Scalar>
[[nodiscard]] std::string rule_text(const Features<Scalar>& features,
                                    const std::vector<RuleCondition<Scalar>>& conditions) {
  std::string text;
  for (const std::string& line : rule_lines(features, conditions))
    text += concat(text.empty() ? "" : "; ", line);
  return text;
}

/// A sentence for a legend. A rule that would fill that is never cut short, since it would then be another.
template <std::floating_point Scalar>
[[nodiscard]] std::string rule_caption(const Features<Scalar>& features, const DataAnchor<Scalar>& anchor) {
  constexpr std::size_t most_bytes = 400;
  if (anchor.conditions.empty()) return "The rule needs no condition.";
  const std::string text = rule_text(features, anchor.conditions);
  if (text.size() <= most_bytes) return concat("The rule: ", text, ".");
  Names names;
  for (const RuleCondition<Scalar>& condition : anchor.conditions)
    names.push_back(name_of(features, condition.feature));
  return concat("A rule on ", listed(names, 8), ", too long to show here.");
}

/// A condition without its feature's name, for the page's table: "20 to 40", "≥ 5 or missing", "not A or B".
template <std::floating_point Scalar>
[[nodiscard]] std::string condition_cell(const Features<Scalar>& features,
                                         const RuleCondition<Scalar>& condition) {
  const Feature<Scalar>& feature = features[condition.feature];
  if (!has_axis(feature)) return levels_text(features, condition);
  if (condition.lower > condition.upper) return "missing";
  const bool has_lower = std::isfinite(condition.lower);
  const bool has_upper = std::isfinite(condition.upper);
  if (!has_lower && !has_upper) return "not missing";
  const std::string lower = has_lower ? typeset_value(feature, condition.lower) : "";
  const std::string upper = has_upper ? typeset_value(feature, condition.upper) : "";
  const std::string or_missing = missing_clause(feature, condition, " or missing");
  if (!has_lower) return concat("≤ ", upper, or_missing);
  if (!has_upper) return concat("≥ ", lower, or_missing);
  return concat(lower, lower == upper ? "" : " to " + upper, or_missing);
}

/// What holds beyond the rows that were counted, in the room that a picture has.
template <std::floating_point Scalar>
[[nodiscard]] std::string rule_limit_text(const DataAnchor<Scalar>& anchor) {
  if (anchor.throughout == Verdict::proven) return "proven throughout";
  return concat("≥\u00A0", brief_percent(static_cast<double>(anchor.least_precision), Rounding::down),
                " on new rows");
}

}  // namespace explore::detail
