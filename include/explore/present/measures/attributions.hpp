#pragma once

#include <string>
#include <vector>

#include "explore/present/advice.hpp"
#include "explore/present/image_text.hpp"
#include "explore/present/record.hpp"

namespace explore::detail {

/// "the confidence in SUSPECT".
[[nodiscard]] inline std::string output_in_words(const Telling& told, Index class_index) {
  if (told.is_regressor()) return told.asked.request.output == Output::score ? "the raw score" : "the value";
  const std::string& name = told.classes[class_index];
  if (told.asked.request.output == Output::score) return "the score of " + name;
  return told.has_bands() ? concat("membership of ", name, " (1 or 0)") : "the confidence in " + name;
}

/// Why every value is 0, where that is so.
[[nodiscard]] inline std::string constant_score_note(const Telling& told, Index class_index,
                                                     const Vector<double>& values) {
  const bool is_implied_score =
      told.asked.request.output == Output::score && class_index == 0 && told.classes.size() == 2;
  if (!is_implied_score || !values.isZero(0)) return "";
  return concat(" A model with one output gives its first class the score 0; ",
                told.asked.names.option("of_class"), " 1 explains that output.");
}

/// Feature i's SHAP value or weight. A one-hot group has one, at the column that speaks for it.
[[nodiscard]] inline std::string attribution_cell(const Telling& told, const Vector<double>& values,
                                                  Index i) {
  const bool is_silent = told.features[i].one_hot && speakers(told.features, told.x)[i] != i;
  return is_silent ? "" : with_sign(values[i]);
}

[[nodiscard]] inline std::string shap_trust(const Inquiry& asked, const ShapValues<double>& result) {
  if (result.status == Status::exact) return "They are exact.";
  const std::string sampled = concat("They are sampled, with three standard errors of up to ",
                                     rounded(result.errors.maxCoeff(), 2), ".");
  if (result.stopped_by == StopReason::arithmetic)
    return sampled + " Rounding kept the exact ones from adding up.";
  const std::string fewer_rows =
      asked.names.option.style == OptionStyle::flags ? "--background-rows" : "background rows";
  if (result.stopped_by == StopReason::outlook) {
    return concat(sampled, " Exact ones would take too long; for those, give ",
                  asked.names.option("time_limit"), " or take fewer ", fewer_rows, ".");
  }
  if (result.stopped_by != StopReason::time && result.stopped_by != StopReason::cells) return sampled;
  const bool could_be_exact = result.values.size() <= asked.shap->exact_until;
  return concat(sampled, could_be_exact ? " For exact ones, raise " : " For better ones, raise ",
                asked.names.option(result.stopped_by == StopReason::time ? "time_limit" : "cell_limit"),
                " or take fewer ", fewer_rows, ".");
}

[[nodiscard]] inline std::string shap_sentence(const Telling& told) {
  const ShapValues<double>& result = *told.answer.shap;
  const auto& own = told.asked.shap_background;  // An audit's may be a part of the study's.
  const std::string rows = counted((own ? own->rows : told.asked.background()).rows(), "background row");
  return concat("The SHAP values move ", output_in_words(told, result.class_index), " from ",
                rounded(result.base), ", its mean over ",
                is_interruption(result.stopped_by) ? "what was reached of " + rows : rows, ", to ",
                rounded(result.output), ". ", shap_trust(told.asked, result),
                told.asked.request.one_hot.empty() ? "" : " A one-hot group has one value.",
                constant_score_note(told, result.class_index, result.values));
}

[[nodiscard]] inline std::string shap_text(const Telling& told) {
  const ShapValues<double>& result = *told.answer.shap;
  std::vector<Names> rows{{"feature", "value", "SHAP value", "error"}};
  for (Index i = 0; i < told.x.size(); ++i) {
    rows.push_back({told.feature_names[i], told.value(i), attribution_cell(told, result.values, i),
                    result.status == Status::exact ? "" : rounded(result.errors[i], 2)});
  }
  return section(shap_sentence(told), feature_table(told, "lrrr", rows, result.values));
}

inline void add_shap(const Telling& told, Record& record) {
  const ShapValues<double>& result = *told.answer.shap;
  record.add_each("values", told.feature_names, list_of(result.values));
  record.add("base", result.base);
  record.add("output", result.output);
  if (!told.is_regressor()) record.add("of_class", result.class_index);
  record.add_each("errors", told.feature_names, list_of(result.errors));
  record.add_ending("", result, told.asked.request);
}

[[nodiscard]] inline std::string lime_sentence(const Telling& told) {
  const LimeExplanation<double>& result = *told.answer.lime;
  const Index own = told.has_classes() ? result.surrogate.predict(told.x) : told.answer.class_index;
  return concat(
      "LIME's weights are fitted to ", output_in_words(told, result.class_index), " on ",
      counted(result.samples, "sample"), ", for one standard deviation or for having the category. ",
      told.has_classes() ? "Its class is the model's in " : "It accounts for ", percent(result.fidelity),
      told.has_classes() ? " of the neighbourhood" : " of the variance in the neighbourhood",
      own == told.answer.class_index ? "."
                                     : concat(", but at the instance itself it is ", told.classes[own], "."),
      advice_on_samples(told.asked, result.stopped_by),
      result.stopped_by == StopReason::capacity ? " More samples would take too much memory." : "",
      constant_score_note(told, result.class_index, result.weights));
}

[[nodiscard]] inline std::string lime_text(const Telling& told) {
  const LimeExplanation<double>& result = *told.answer.lime;
  std::vector<Names> rows{{"feature", "value", "weight", "standard deviation"}};
  for (Index i = 0; i < told.x.size(); ++i) {
    const bool scaled = !result.surrogate.is_category[i] && result.scale[i] > 0;
    rows.push_back({told.feature_names[i], told.value(i), attribution_cell(told, result.weights, i),
                    scaled ? rounded(result.scale[i]) : ""});
  }
  return section(lime_sentence(told), feature_table(told, "lrrr", rows, result.weights));
}

inline void add_lime(const Telling& told, Record& record) {
  const LimeExplanation<double>& result = *told.answer.lime;
  record.add_each("weights", told.feature_names, list_of(result.weights));
  record.add("intercept", result.intercept);
  record.add("fidelity", result.fidelity);
  record.add_each("mean", told.feature_names, list_of(result.mean));
  record.add_each("scale", told.feature_names, list_of(result.scale));
  if (!told.is_regressor()) record.add("of_class", result.class_index);
  if (told.has_classes()) record.add("surrogate_class", result.surrogate.predict(told.x));
  record.add("samples", result.samples);
  record.add_ending("", result, told.asked.request);
}

}  // namespace explore::detail
