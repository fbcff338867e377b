#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "explore/present/phrases.hpp"

// A counterfactual in words that could be sent to the person whom it concerns.
namespace explore::detail {

[[nodiscard]] inline std::string spoken_name(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return printable(name);
}

/// "an income", "a debt", "assets", "hours per week", "x1".
[[nodiscard]] inline std::string with_article(const std::string& name) {
  const std::string spoken = spoken_name(name);
  const auto is_plural = [](std::string_view word) {
    return word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
  };
  const std::string_view first_word = std::string_view(spoken).substr(0, spoken.find(' '));
  const bool is_a_word =
      first_word.size() > 2 && spoken.find_first_not_of("abcdefghijklmnopqrstuvwxyz -") == std::string::npos;
  if (!is_a_word || is_plural(first_word) || is_plural(spoken)) return spoken;
  const bool opens_with_vowel = spoken.find_first_of("aeio") == 0 || spoken.starts_with("hour");
  return concat(opens_with_vowel ? "an " : "a ", spoken);
}

/// "an income of 100 or more". The end is named, unless it is that of a range which the user has stated.
[[nodiscard]] inline std::string number_in_advice(const Telling& told, const Counterfactual<double>& found,
                                                  Index i) {
  const std::string value = concat(with_article(told.feature_names[i]), " of ", told.value(found.point, i));
  if (!told.asked.counterfactual->or_more || !found.box) return value;
  const Feature<double>& feature = told.features[i];
  const bool is_up = found.direction[i] > 0;
  const double end = is_up ? found.box->upper[i] : found.box->lower[i];
  if (end == found.point[i]) return value;
  const double rounding = feature.kind == FeatureKind::integer ? 1 : 0;
  const bool is_cut_short = is_up ? end < feature.max && end <= feature.max - rounding
                                  : end > feature.min && end >= feature.min + rounding;
  const bool names_end = is_cut_short || told.asked.names.has_inferred_range(i);
  return concat(value, is_up ? " or more" : " or less",
                names_end ? concat(is_up ? " (up to " : " (down to ", in_full(end), ")") : "");
}

[[nodiscard]] inline std::string advice_sentence(const Telling& told, const Counterfactual<double>& found) {
  const std::string outcome = printable(class_in_words(told.classes[found.to_class]));
  Names changes;
  for (Index i = 0; i < told.x.size(); ++i) {
    if (found.direction[i] == 0 || told.features[i].one_hot) continue;
    changes.push_back(has_axis(told.features[i]) ? number_in_advice(told, found, i)
                                                 : concat(spoken_name(told.feature_names[i]), " changed to ",
                                                          told.value(found.point, i)));
  }
  for (const OneHotGroup& group : one_hot_groups(told.features)) {
    if (found.direction(group.columns).isZero(0)) continue;
    const Index from = group.level_of(told.x);
    const Index to = group.level_of(found.point);
    const auto name = [&](Index level) {
      return level == OneHotGroup::baseline ? "none of its kind" : spoken_name(told.feature_names[level]);
    };
    changes.push_back(from == OneHotGroup::baseline ? name(to) + " set to 1"
                                                    : concat(name(to), " in place of ", name(from)));
  }
  if (changes.empty()) return concat("The decision is ", outcome, " as things are.");
  const double margin = told.asked.counterfactual->margin;
  return concat("The decision would be ", outcome, " with ", listed(changes, changes.size()),
                ", if nothing else changes.",
                margin > 0 ? concat(" Each number that may change can be off by up to ",
                                    given_percent(margin, rounded(100 * margin) + "%"), " of its range.")
                           : "");
}

/// Whether a counterfactual that was not asked to does hold further on. Empty where that goes without saying.
[[nodiscard]] inline std::string further_sentence(const Telling& told, const Counterfactual<double>& found) {
  bool moves_a_number = false;
  for (Index i = 0; i < told.x.size(); ++i)
    moves_a_number = moves_a_number || (found.direction[i] != 0 && has_axis(told.features[i]));
  if (told.asked.counterfactual->or_more || !moves_a_number || only_runs(told.model)) return "";
  if (found.holds_further == true) return "It also holds wherever those changes go further.";
  return concat(found.holds_further ? "It does not hold everywhere further on" : "It may not hold further on",
                "; for advice that does, give ", told.asked.names.option("or_more"), ".");
}

}  // namespace explore::detail
