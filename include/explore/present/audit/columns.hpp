#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "explore/present/present.hpp"
#include "explore/study/audit/findings.hpp"
#include "explore/study/audit/plan.hpp"

// An audit's row as the cells of a table, and back. One list of columns serves both ways.
namespace explore::detail {

/// Passes each field of a row through `exchange`, which takes a column's name, type and cell, and returns the
/// cell that the field is to have. A writer returns what it was given, and a reader what its table holds.
class AuditColumns {
 public:
  using Exchange = std::function<Value(const std::string&, ColumnType, Value)>;

  /// The row's `plan`, `labelled` and whether it has an `id` decide which columns there are.
  static void pass(AuditRow& row, const Exchange& exchange) {
    AuditColumns columns(row, exchange);
    columns.decision();
    columns.fragility();
    columns.groups();
    columns.reasons();
    columns.recourse();
    columns.values();
  }

 private:
  AuditColumns(AuditRow& row, const Exchange& exchange) : row_(row), plan_(*row.plan), exchange_(exchange) {}

  void decision() {
    std::optional<Index> number = static_cast<Index>(row_.number);
    whole_number("row", number);
    row_.number = static_cast<std::size_t>(required("row", number));
    if (row_.id) text("id", *row_.id);
    std::optional<Index> predicted = row_.class_index;
    a_class("class", "label", predicted);
    row_.class_index = required("class", predicted);
    number_that_is_there(plan_.inquiry->is_regressor() ? "value" : "confidence", row_.confidence);
    if (row_.labelled) a_class("true_class", "true_label", row_.true_class);
    if (!plan_.study.data().options().check_against.empty()) truth("agrees", row_.agrees);
  }

  void fragility() {
    if (plan_.inquiry->nearest) {
      number("distance", row_.distance.value);
      number("distance_lower_bound", row_.distance.lower);
      ending("distance", row_.distance);
      named("to_label", plan_.classes(), row_.to_class);
      named("leading_feature", plan_.feature_names(), row_.leading_feature);
    }
    number("stays", row_.stays.value);
    number("stays_lower", row_.stays.lower);
    number("stays_upper", row_.stays.upper);
    number("stays_error", row_.stays.error);
    ending("stays", row_.stays);
    (void)required("stays", row_.stays.value);
  }

  void groups() {
    row_.groups.resize(plan_.groups.size());
    for (std::size_t g = 0; g < plan_.groups.size(); ++g) {
      const GroupColumn& column = plan_.groups[g];
      value("group:" + column.name, column.has_numbers(), row_.groups[g].value);
      if (!column.feature) continue;
      truth("flips:" + column.name, row_.groups[g].flips);
      text("flipped_by:" + column.name, row_.groups[g].change);
    }
  }

  void reasons() {
    if (plan_.reasons == 0) return;
    std::vector<Reason> kept;
    for (Index k = 0; k < plan_.reasons; ++k) {
      std::optional<Index> feature;
      std::optional<double> effect;
      if (k < std::ssize(row_.reasons)) {
        feature = row_.reasons[k].feature;
        effect = row_.reasons[k].effect;
      }
      named(concat("reason_", k + 1), plan_.feature_names(), feature);
      number(concat("effect_", k + 1), effect);
      if (feature && effect) kept.push_back({*feature, *effect});
    }
    row_.reasons = std::move(kept);
    number("reasons_error", row_.reasons_trust.error);
    ending("reasons", row_.reasons_trust);
  }

  void recourse() {
    row_.changed_to.resize(plan_.features().size());
    if (!plan_.inquiry->counterfactual) return;
    number("recourse_distance", row_.recourse.value);
    number("recourse_lower_bound", row_.recourse.lower);
    ending("recourse", row_.recourse);
    text("advice", row_.advice);
  }

  /// The columns that there are for each feature come last, since they are many.
  void values() {
    const Names& names = plan_.feature_names();
    const auto is_a_number = [&](std::size_t i) { return plan_.features()[i].kind != FeatureKind::category; };
    row_.instance.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
      value("instance:" + names[i], is_a_number(i), row_.instance[i]);
    for (std::size_t i = 0; plan_.inquiry->counterfactual && i < names.size(); ++i)
      value("recourse:" + names[i], is_a_number(i), row_.changed_to[i]);
    if (!plan_.inquiry->shap) return;
    row_.shap.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) number_that_is_there("shap:" + names[i], row_.shap[i]);
    number("shap_error", row_.shap_trust.error);
    ending("shap", row_.shap_trust);
  }

  // A table may hold any cell as text, so each kind of field is also read from that.

  void value(const std::string& name, bool is_a_number, Value& field) {
    field = exchange_(name, is_a_number ? ColumnType::number : ColumnType::text, std::move(field));
    if (std::holds_alternative<std::monostate>(field)) return;
    if (!is_a_number) {
      field = text_of(field);
    } else if (!std::holds_alternative<double>(field)) {
      field = required(name, plain_number(text_of(field)));
    }
  }

  void text(const std::string& name, std::string& field) {
    field = text_of(exchange_(name, ColumnType::text, field.empty() ? Value() : Value(field)));
  }

  void number(const std::string& name, std::optional<double>& field) {
    Value cell = field ? Value(*field) : Value();
    value(name, true, cell);
    const auto* held = std::get_if<double>(&cell);
    field = held != nullptr ? std::optional(*held) : std::nullopt;
  }

  void number_that_is_there(const std::string& name, double& field) {
    std::optional<double> held = field;
    number(name, held);
    field = required(name, held);
  }

  void whole_number(const std::string& name, std::optional<Index>& field) {
    const Value cell =
        exchange_(name, ColumnType::whole_number, field ? Value(std::int64_t{*field}) : Value());
    field.reset();
    if (std::holds_alternative<std::monostate>(cell)) return;
    const double held = required(name, plain_number(text_of(cell)));
    if (!(held >= 0 && held < 0x1p53 && held == std::round(held))) refuse(name);
    field = static_cast<Index>(held);
  }

  void truth(const std::string& name, std::optional<bool>& field) {
    const std::string cell =
        folded(text_of(exchange_(name, ColumnType::truth, field ? Value(*field) : Value())));
    field = cell.empty() ? std::nullopt : std::optional(cell == "true" || cell == "1");
  }

  void named(const std::string& name, const Names& names, std::optional<Index>& field) {
    std::string cell = field ? names[*field] : "";
    text(name, cell);
    if (field && cell == names[*field]) return;
    const auto found = std::find(names.begin(), names.end(), cell);
    if (found == names.end() && !cell.empty()) refuse(name);
    field = cell.empty() ? std::nullopt : std::optional(found - names.begin());
  }

  void a_class(const std::string& by_index, const std::string& by_name, std::optional<Index>& field) {
    whole_number(by_index, field);
    if (field >= std::ssize(plan_.classes())) refuse(by_index);
    std::optional<Index> same = field;
    named(by_name, plan_.classes(), same);
  }

  template <class Choice>
  void choice(const std::string& name, Choice last, std::optional<Choice>& field) {
    Names words;
    for (int k = 0; k <= static_cast<int>(last); ++k) words.emplace_back(to_string(static_cast<Choice>(k)));
    std::optional<Index> position;
    if (field) position = static_cast<Index>(*field);
    named(name, words, position);
    field = position ? std::optional(static_cast<Choice>(*position)) : std::nullopt;
  }

  void ending(const std::string& measure, AuditFigure& figure) {
    choice(measure + "_status", Status::none, figure.status);
    choice(measure + "_stopped_by", StopReason::cancelled, figure.stopped_by);
  }

  template <class Held>
  [[nodiscard]] static Held required(const std::string& name, const std::optional<Held>& field) {
    if (!field) refuse(name);
    return *field;
  }

  [[noreturn]] static void refuse(const std::string& name) {
    fail("the column ", in_quotes(name),
         " does not hold what an audit writes there. Give the rows unchanged.");
  }

  AuditRow& row_;
  const AuditPlan& plan_;
  const Exchange& exchange_;
};

/// The row whose columns are `names`, with the cell that `cell_at` gives for each position.
/// @throws Error if they are not those of this audit.
[[nodiscard]] inline AuditRow read_audit_row(std::shared_ptr<const AuditPlan> plan, const Names& names,
                                             const std::function<Value(std::size_t)>& cell_at) {
  const auto position_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
  };
  AuditRow row{.labelled = position_of("true_class") < names.size(), .plan = std::move(plan)};
  if (position_of("id") < names.size()) row.id.emplace();
  std::size_t next = 0;
  AuditColumns::pass(row, [&](const std::string& name, ColumnType /*type*/, const Value& /*own*/) {
    if (next >= names.size() || names[next] != name) next = position_of(name);
    if (next == names.size())
      fail("there is no column ", in_quotes(name), ". Give the rows of an audit with the same options.");
    return cell_at(next++);
  });
  return row;
}

}  // namespace explore::detail
