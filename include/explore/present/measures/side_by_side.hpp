#pragma once

#include <map>
#include <string>
#include <vector>

#include "explore/present/leads.hpp"
#include "explore/present/measures/anchor.hpp"
#include "explore/present/measures/anchor_for_data.hpp"
#include "explore/present/measures/attributions.hpp"
#include "explore/present/measures/counterfactual.hpp"

// The explainers of `explain` together, and where they disagree.
namespace explore::detail {

[[nodiscard]] inline bool has_explainers(const Answer& answer) {
  return answer.counterfactuals || answer.anchor || answer.data_anchor || answer.shap || answer.lime;
}

[[nodiscard]] inline std::vector<MethodLead> leads_of(const Telling& told) {
  return leads_of<double>(told.model, told.answer);
}

[[nodiscard]] inline std::string agreement_sentence(const Telling& told) {
  const std::map<Index, Names> by_feature = methods_by_feature(leads_of(told));
  if (by_feature.empty()) return "None finds a feature that matters.";
  return "They " + agreement_in_words(by_feature, told.feature_names);
}

[[nodiscard]] inline std::string shap_lacks_data_sentence(const Inquiry& asked) {
  return concat("SHAP is left out, since it needs ", asked.names.option("background", "FILE"), ".");
}

[[nodiscard]] inline std::string_view data_anchor_lead(const Telling& told) {
  if (told.asked.request.for_data) return "Anchor for the data: ";
  return "Anchor for the data, since the proven one covers next to no row: ";
}

/// The sum of each method's importances, as shares of its greatest.
[[nodiscard]] inline Vector<double> joint_importances(const Telling& told) {
  Vector<double> sum = Vector<double>::Zero(told.x.size());
  for (const PixelLayer& layer : pixel_layers(told.answer)) {
    const double greatest = layer.values.cwiseAbs().maxCoeff();
    if (layer.is_signed && greatest > 0) sum += layer.values.cwiseAbs() / greatest;
  }
  return sum;
}

[[nodiscard]] inline std::string side_by_side_text(const Telling& told) {
  const Answer& answer = told.answer;
  if (leads_of(told).empty()) return data_anchor_text(told, data_anchor_lead(told));  // It is the only one.
  const bool changes = answer.counterfactuals && !answer.counterfactuals->counterfactuals.empty();
  const Names anchor = answer.anchor ? anchor_cells(told) : Names(told.x.size());
  std::vector<Names> rows{{"feature", "value", "counterfactual", "anchor", "SHAP", "LIME"}};
  for (Index i = 0; i < told.x.size(); ++i) {
    rows.push_back({told.feature_names[i], told.value(i),
                    changes ? counterfactual_cell(told, answer.counterfactuals->counterfactuals[0], i) : "",
                    anchor[i], answer.shap ? attribution_cell(told, answer.shap->values, i) : "",
                    answer.lime ? attribution_cell(told, answer.lime->weights, i) : ""});
  }
  std::string text = section("The explainers, side by side. " + agreement_sentence(told),
                             feature_table(told, "lrrrrr", rows, joint_importances(told))) +
                     "\n";
  if (answer.counterfactuals) text += paragraph("Counterfactual: " + counterfactual_sentence(told));
  if (answer.anchor) text += paragraph("Anchor: " + anchor_sentence(told));
  if (answer.shap) text += paragraph(shap_sentence(told));
  if (told.asked.shap_lacks_data) text += paragraph(shap_lacks_data_sentence(told.asked));
  if (answer.lime) text += paragraph(lime_sentence(told));
  if (answer.data_anchor) text += data_anchor_text(told, data_anchor_lead(told));
  return text;
}

inline void add_side_by_side(const Telling& told, Record& record) {
  const auto add_group = [&](bool has_run, const char* group, void (*add)(const Telling&, Record&)) {
    record.enter(group);
    if (has_run) add(told, record);
  };
  add_group(told.answer.counterfactuals.has_value(), "counterfactual", add_counterfactuals);
  add_group(told.answer.anchor.has_value(), "anchor", add_anchor);
  add_group(told.answer.shap.has_value(), "shap", add_shap);
  add_group(told.answer.lime.has_value(), "lime", add_lime);
  const std::vector<MethodLead> leads = leads_of(told);
  record.enter("leading");
  for (const MethodLead& lead : leads)
    record.add(lead.key, lead.feature ? Json(told.feature_names[*lead.feature]) : Json(), ColumnType::text);
  record.enter("");
  record.add("disagree", methods_by_feature(leads).size() > 1);
  if (told.asked.anchor) add_optional_data_anchor(told, record);
}

}  // namespace explore::detail
