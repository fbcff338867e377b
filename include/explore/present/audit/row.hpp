#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>

#include "explore/present/applicant_advice.hpp"
#include "explore/study/audit/findings.hpp"
#include "explore/study/audit/plan.hpp"

// From an answer to what an audit keeps of it.
namespace explore::detail {

[[nodiscard]] inline std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

[[nodiscard]] inline std::vector<Value> user_values(const Features<double>& features, const Row& row,
                                                    const Vector<double>& point) {
  std::vector<Value> values;
  for (Index i = 0; i < point.size(); ++i) values.push_back(user_value(features, row, point, i));
  return values;
}

/// Every other level of a category, a one-hot group or a flag is simply tried, also where it is missing.
[[nodiscard]] inline Names levels_that_flip(const Telling& told, const GroupColumn& column) {
  const Index i = column.feature.value();
  const Feature<double>& feature = told.features[i];
  Names levels;
  const auto try_point = [&](const Vector<double>& point, const std::string& name) {
    if (predict(told.model, point) != told.answer.class_index) levels.push_back(name);
  };
  const auto try_value = [&](double value) {
    Vector<double> point = told.x;
    point[i] = value;
    if (value != told.x[i]) try_point(point, value_text(feature, value));
  };
  if (column.one_hot) {
    for (const Index level : column.one_hot->other_levels(told.x))
      try_point(column.one_hot->switched(told.x, level), column.level_name(level));
  } else if (feature.kind == FeatureKind::category) {
    for (std::size_t k = 0; k < feature.categories.size(); ++k) try_value(feature.code(k));
  } else {
    try_value(feature.min);
    try_value(feature.max);
  }
  return levels;
}

[[nodiscard]] inline GroupEntry group_entry(const Telling& told, const GroupColumn& column) {
  GroupEntry entry{.value = column.value_of(told.answer.row, told.x)};
  if (!column.can_vary()) return entry;
  const Index i = *column.feature;
  const Feature<double>& feature = told.features[i];
  if (column.one_hot && told.x(column.one_hot->columns).hasNaN()) return entry;
  if (!has_axis(feature) || (feature.kind == FeatureKind::integer && feature.max - feature.min == 1)) {
    const Names levels = levels_that_flip(told, column);
    entry.flips = !levels.empty();
    if (!levels.empty()) entry.change = "to " + printable(alternatives(levels));
    return entry;
  }
  if (!told.answer.featurewise || std::isnan(told.x[i])) return entry;
  const FeatureDistances<double>& alone = told.answer.featurewise->features[i];
  Names ways;
  for (const auto& [up, change] : {std::pair{false, alone.down}, {true, alone.up}}) {
    if (!change) continue;
    const PrintedStep step{told.x[i], change->amount, printed_amount(told.model, told.x, {i, up}, *change)};
    ways.push_back(concat(up ? "up by " : "down by ", amount_text(feature, step)));
  }
  entry.change = alternatives(ways);
  if (!ways.empty() || (alone.down_status == Status::none && alone.up_status == Status::none))
    entry.flips = !ways.empty();
  return entry;
}

[[nodiscard]] inline AuditFigure trust_of(const ShapValues<double>& shap) {
  return {.error = if_finite(shap.errors.maxCoeff()), .status = shap.status, .stopped_by = shap.stopped_by};
}

/// The features that push the row's output away from the favoured rows' mean, by more than their own error.
[[nodiscard]] inline std::vector<Reason> main_reasons(const Telling& told, Index most) {
  const ShapValues<double>& shap = told.answer.against_favoured.value();
  // A regressor's favourable band may lie above or below.
  const double away = told.is_regressor() && shap.output > shap.base ? 1 : -1;
  const double noise = rounding_noise * shap.values.cwiseAbs().maxCoeff();
  std::vector<Reason> reasons;
  for (Index i = 0; i < shap.values.size(); ++i) {
    if (away * shap.values[i] > std::max(shap.errors[i], noise)) reasons.push_back({i, shap.values[i]});
  }
  std::stable_sort(reasons.begin(), reasons.end(),
                   [](const Reason& a, const Reason& b) { return std::abs(a.effect) > std::abs(b.effect); });
  reasons.resize(std::min(std::ssize(reasons), most));
  return reasons;
}

inline void keep_distance(const Telling& told, AuditRow& row) {
  const NearestBoundary<double>& nearest = told.answer.nearest.value();
  row.distance = {
      .lower = if_finite(nearest.lower_bound), .status = nearest.status, .stopped_by = nearest.stopped_by};
  if (!nearest.boundary) return;
  row.distance.value = nearest.boundary->distance;
  row.to_class = nearest.boundary->to_class;
  const Vector<double> sizes = importances(told.model, told.x, *nearest.boundary);
  if (sizes.maxCoeff() > 0) row.leading_feature = argmax(sizes);
}

inline void keep_recourse(const Telling& told, AuditRow& row) {
  const Counterfactuals<double>& result = told.answer.counterfactuals.value();
  row.recourse = {
      .lower = if_finite(result.lower_bound), .status = result.status, .stopped_by = result.stopped_by};
  if (result.counterfactuals.empty()) return;
  const Counterfactual<double>& found = result.counterfactuals.front();
  row.recourse.value = found.distance;
  row.advice = advice_sentence(told, found);
  for (Index i = 0; i < told.x.size(); ++i) {
    if (found.direction[i] != 0)
      row.changed_to[i] = user_value(told.features, told.answer.row, found.point, i);
  }
}

/// `answer` is to the plan's inquiry, and its row has a number.
[[nodiscard]] inline AuditRow audit_row_of(const Answer& answer, std::shared_ptr<const AuditPlan> plan) {
  const Telling told(answer);
  const ClassProbabilities<double>& shares = answer.probabilities.value();
  const Index own = answer.class_index;
  AuditRow row{.number = answer.row.number.value(),
               .id = answer.row.id,
               .instance = user_values(told.features, answer.row, answer.row.x),
               .class_index = own,
               .confidence = told.confidence(),
               .labelled = answer.row.labelled,
               .true_class = answer.true_class,
               .agrees = answer.agrees,
               .stays = {.value = shares.probabilities[own],
                         .lower = shares.lower[own],
                         .upper = shares.upper[own],
                         .error = if_finite(shares.error),
                         .status = shares.status,
                         .stopped_by = shares.stopped_by},
               .changed_to = std::vector<Value>(told.features.size())};
  if (answer.nearest) keep_distance(told, row);
  for (const GroupColumn& column : plan->groups) row.groups.push_back(group_entry(told, column));
  if (answer.shap) {
    row.shap.assign(answer.shap->values.begin(), answer.shap->values.end());
    row.shap_trust = trust_of(*answer.shap);
  }
  if (answer.against_favoured) {
    row.reasons = main_reasons(told, plan->reasons);
    row.reasons_trust = trust_of(*answer.against_favoured);
  }
  if (answer.counterfactuals) keep_recourse(told, row);
  row.plan = std::move(plan);
  return row;
}

}  // namespace explore::detail
