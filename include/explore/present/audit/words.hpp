#pragma once

#include <limits>
#include <string>

#include "explore/present/audit/chart.hpp"
#include "explore/study/audit/tallies.hpp"

// What several parts of an audit say of its plan and of a row.
namespace explore::detail {

template <class Found>
[[nodiscard]] const AuditPlan& plan_of(const Found& found) {
  if (!found.plan) fail("these findings did not come from an audit. Run one for them.");
  return *found.plan;
}

[[nodiscard]] inline std::string class_name(const AuditPlan& plan, Index k) {
  return class_in_words(plan.classes().at(k));
}

[[nodiscard]] inline std::string cell_text(const Value& value) {
  const std::string missing_text = "(missing)";
  if (std::holds_alternative<std::monostate>(value)) return missing_text;
  if (value == Value(missing_text)) return in_quotes(missing_text);
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? in_full(*number) : text_of(value);
}

[[nodiscard]] inline std::string row_name(const AuditRow& row) {
  return concat(row.number, row.id ? concat(" (", printable(*row.id), ")") : "");
}

[[nodiscard]] inline std::string confidence_text(const AuditRow& row) {
  return row.plan->inquiry->is_regressor() ? rounded(row.confidence, 6) : one_decimal(row.confidence);
}

/// Of a search: "0.05", "≤ 0.05" or "≥ 0.01" if it is bounded, and "none" if that is proven.
[[nodiscard]] inline std::string searched_text(const AuditFigure& search) {
  if (!search.status) return "";
  if (search.status == Status::none) return "none";
  if (search.status == Status::exact && search.value) return length_text(*search.value);
  if (search.value) return "≤ " + length_text(*search.value, Rounding::up);
  return search.lower > 0 ? "≥ " + length_text(*search.lower, Rounding::down) : "not found";
}

/// An estimate has its error, unless that is lost in the digits shown.
[[nodiscard]] inline std::string stays_text(const AuditFigure& stays) {
  constexpr double least_error_shown = 0.002;
  const std::string share = one_decimal(stays.value.value());
  if (stays.status == Status::exact) return share;
  const double error = stays.error.value_or(1);
  return concat("≈ ", share, error < least_error_shown ? "" : " ± " + one_decimal(error, Rounding::up));
}

/// A sentence on what a recourse, or the proof that there is none, keeps to.
[[nodiscard]] inline std::string recourse_limits(const AuditPlan& plan) {
  constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  std::string text = "Recourse keeps to the features' ranges";
  for (const std::string& limit : limits_in_words(*plan.inquiry, all)) text += "; " + limit;
  return text + ".";
}

[[nodiscard]] inline std::string fragile_below_text() {
  return rounded(100 * fragile_below) + "%";
}

/// "not predicted approve".
[[nodiscard]] inline std::string not_favoured(const AuditPlan& plan) {
  return "not predicted " + class_name(plan, plan.favourable.value());
}

/// What SHAP values explain. A regressor needs no class.
[[nodiscard]] inline std::string shap_subject(const AuditPlan& plan, Output output,
                                              std::optional<Index> of_class) {
  if (plan.inquiry->is_regressor()) return "the value";
  const std::string name = class_name(plan, of_class.value());
  if (output == Output::score) return "the score of " + name;
  return concat(decision_of(plan.inquiry->model()).has_bands() ? "membership of " : "the confidence in ",
                name);
}

/// What the reasons' effects are.
[[nodiscard]] inline std::string effects_note(const AuditPlan& plan) {
  return concat("SHAP values of ", shap_subject(plan, Output::confidence, plan.favourable), ", against ",
                counted(plan.inquiry->audit->favoured.rows(), "favoured background row"), ".");
}

/// A distance: "2%" in range units, or a number in raw ones.
[[nodiscard]] inline std::string size_text(const AuditPlan& plan, double size) {
  return plan.inquiry->request.units == Units::raw ? in_full(size) : rounded(100 * size) + "%";
}

[[nodiscard]] inline std::string band_name(const StayBand& band) {
  if (band.from == 0) return concat("under ", rounded(100 * band.to), "%");
  if (band.to == 1) return concat(rounded(100 * band.from), "% or more");
  return concat(rounded(100 * band.from), " to ", rounded(100 * band.to), "%");
}

}  // namespace explore::detail
