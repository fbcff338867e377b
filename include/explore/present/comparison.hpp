#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "explore/present/account.hpp"
#include "explore/present/captions.hpp"
#include "explore/present/rule_words.hpp"

namespace explore::detail {

/// One method's numbers, with a cell for each feature.
struct MethodColumn {
  std::string title;
  std::string unit{};  ///< What the cells are.
  std::vector<std::string> cells{};
  std::optional<Index> leading{};
  std::string summary{};
};

/// The page's table that sets the methods side by side. Its changes hold when they are added to the values.
template <std::floating_point Scalar>
class Comparison {
 public:
  [[nodiscard]] static std::vector<MethodColumn> of(const PreparedModel<Scalar>& model,
                                                    const Findings<Scalar>& f, const Account& account) {
    const Comparison table(model, f);
    std::vector<MethodColumn> columns;
    if (f.featurewise) columns.push_back(table.featurewise(*f.featurewise));
    if (f.nearest) columns.push_back(table.nearest(*f.nearest));
    if (f.counterfactuals) columns.push_back(table.counterfactual(*f.counterfactuals));
    if (f.anchor) columns.push_back(table.anchor(*f.anchor));
    if (f.data_anchor) columns.push_back(table.data_anchor(*f.data_anchor));
    if (f.shap) columns.push_back(table.shap(*f.shap, account.shap_output));
    if (f.lime) columns.push_back(table.lime(*f.lime, account.lime_output));
    return columns;
  }

 private:
  Comparison(const PreparedModel<Scalar>& model, const Findings<Scalar>& f)
      : model_(model), features_(model.features()), x_(f.x) {}

  [[nodiscard]] static std::string step_text(double step) {
    return typeset(signed_text(step, in_full(step)));
  }

  /// Of two classes, the column's summary names the other.
  [[nodiscard]] std::string leading_to(const std::string& change, Index to_class) const {
    return model_.classes().size() > 2 ? concat(change, " (", class_title(model_, to_class), ")") : change;
  }

  /// For each class, all the categories of feature i that lead to it.
  [[nodiscard]] Names switches(Index i, const FeatureDistances<Scalar>& distances) const {
    const Names names = other_categories(features_, i, distances);
    const std::vector<CategoryChange>& changes =
        distances.categories.empty() ? distances.levels : distances.categories;
    std::map<Index, Names> by_class;
    for (std::size_t k = 0; k < changes.size(); ++k)
      by_class[changes[k].to_class].push_back(level_in_a_list(names[k]));
    Names lines;
    for (const auto& [to_class, levels] : by_class)
      lines.push_back(leading_to(alternatives(levels), to_class));
    return lines;
  }

  [[nodiscard]] MethodColumn featurewise(const FeaturewiseDistances<Scalar>& found) const {
    MethodColumn column{.title = "Feature-wise", .unit = "change of one alone"};
    if (model_.classes().size() == 2)
      column.summary = concat("to ", class_title(model_, 1 - predict(model_, x_)), "\n");
    column.summary += to_string(found.status);
    bool any_unknown = false;
    for (Index i = 0; i < x_.size(); ++i) {
      const FeatureDistances<Scalar>& distances = found.features[i];
      Names ways;
      const auto add = [&](bool up, const std::optional<SingleChange<Scalar>>& change, Status status) {
        const std::string_view sign = up ? "+" : "−";
        if (change) {
          const double amount = printed_amount(model_, x_, {i, up}, *change);
          ways.push_back(leading_to(concat(sign, amount > 0 ? in_full(amount) : "a hair"), change->to_class));
        } else if (status == Status::bounded) {
          ways.push_back(concat(sign, not_searched));
          any_unknown = true;
        }
      };
      add(false, distances.down, distances.down_status);
      add(true, distances.up, distances.up_status);
      for (std::string& line : switches(i, distances)) ways.push_back(std::move(line));
      std::string cell;
      for (const std::string& way : ways) cell += concat(cell.empty() ? "" : "\n", way);
      column.cells.push_back(ways.empty() ? "–" : cell);
    }
    if (any_unknown) column.summary += concat("\n", not_searched, " is unknown");
    return column;
  }

  [[nodiscard]] MethodColumn without_step(std::string title, Status status) const {
    return {.title = std::move(title),
            .cells = Names(x_.size()),
            .summary = status == Status::none ? "none exists\nwithin the limits" : "none found"};
  }

  template <class Step>
  [[nodiscard]] MethodColumn with_step(std::string title, const Step& step, Status status) const {
    return {.title = std::move(title),
            .unit = "joint change",
            .leading = leading_feature(model_, x_, step),
            .summary = concat("to ", class_title(model_, step.to_class), "\ndistance ",
                              significant(step.distance), "\n", to_string(status))};
  }

  [[nodiscard]] MethodColumn nearest(const NearestBoundary<Scalar>& found) const {
    if (!found.boundary) return without_step("Nearest boundary", found.status);
    MethodColumn column = with_step("Nearest boundary", *found.boundary, found.status);
    const Vector<double> steps = printed_steps(model_, x_, *found.boundary);
    // On the boundary itself there is no step to print, and a dash would say that the feature stays.
    const bool is_on_it = steps.isZero(0) && found.boundary->to_class != predict(model_, x_);
    if (is_on_it) column.summary += "\nby the slightest change";
    for (const double step : steps) column.cells.push_back(is_on_it ? "" : step == 0 ? "–" : step_text(step));
    return column;
  }

  [[nodiscard]] MethodColumn counterfactual(const Counterfactuals<Scalar>& found) const {
    if (found.counterfactuals.empty()) return without_step("Counterfactual", found.status);
    const Counterfactual<Scalar>& first = found.counterfactuals.front();
    MethodColumn column = with_step("Counterfactual", first, found.status);
    for (Index i = 0; i < x_.size(); ++i) {
      if (first.direction[i] == 0) {
        column.cells.emplace_back("–");
      } else if (features_[i].kind == FeatureKind::category) {
        column.cells.push_back(value_text(features_[i], first.point[i]));
      } else {
        column.cells.push_back(step_text(written_difference(as_written(x_[i]), as_written(first.point[i]))));
      }
    }
    return column;
  }

  [[nodiscard]] MethodColumn anchor(const Anchor<Scalar>& found) const {
    MethodColumn column{
        .title = "Anchor",
        .unit = "values it allows",
        .leading = leading_feature(model_, x_, found),
        .summary = concat("precision ", precision_text(found), "\ncoverage ",
                          brief_percent(static_cast<double>(found.coverage)), "\n", to_string(found.status))};
    const AnchorSides<Scalar> sides(features_, x_, found.box);
    for (Index i = 0; i < x_.size(); ++i) {
      if (sides.is_held(i)) {
        column.cells.push_back(typeset_value(features_[i], x_[i]));
      } else {
        column.cells.push_back(
            sides.is_free(i) ? "any" : concat(typeset(sides.lower(i)), " to ", typeset(sides.upper(i))));
      }
    }
    return column;
  }

  /// It has no leading feature: its conditions are chosen together, for the rows that they keep.
  [[nodiscard]] MethodColumn data_anchor(const DataAnchor<Scalar>& found) const {
    const std::string title = "Anchor for the data";
    if (!found.found()) return without_step(title, found.status);
    MethodColumn column{.title = title,
                        .unit = "values it allows",
                        .cells = Names(x_.size(), "any"),
                        .summary = concat("precision ", brief_percent(static_cast<double>(found.precision)),
                                          "\n", rule_limit_text(found), "\ncovers ",
                                          brief_percent(static_cast<double>(found.background_coverage)),
                                          " of rows\n", to_string(found.status))};
    for (const RuleCondition<Scalar>& condition : found.conditions) {
      const std::optional<OneHotColumn>& group = features_[condition.feature].one_hot;
      for (Index i = 0; group && i < x_.size(); ++i) {
        if (features_[i].one_hot && features_[i].one_hot->group == group->group)
          column.cells[i] = "as its group";
      }
      column.cells[condition.feature] = condition_cell(features_, condition);
    }
    return column;
  }

  /// `known` is empty where the findings came without their request.
  [[nodiscard]] std::string output_name(const std::string& known, Index class_index) const {
    if (!known.empty()) return known;
    return decision_of(model_).gives_value() ? "the value"
                                             : "the output for " + class_title(model_, class_index);
  }

  /// A one-hot group has one value, at the column that speaks for it.
  [[nodiscard]] Names attributions(const Vector<Scalar>& values) const {
    const std::vector<Index> speaker = speakers(features_, x_);
    Names cells;
    for (Index i = 0; i < values.size(); ++i)
      cells.push_back(speaker[i] == i ? typeset(with_sign(static_cast<double>(values[i]))) : "");
    return cells;
  }

  [[nodiscard]] MethodColumn shap(const ShapValues<Scalar>& found, const std::string& output) const {
    const bool has_error = found.status != Status::exact && found.errors.size() > 0;
    return {
        .title = "SHAP",
        .unit = "added to " + output_name(output, found.class_index),
        .cells = attributions(found.values),
        .leading = leading_feature(model_, x_, found),
        .summary = concat("base ", significant(found.base), "\n",
                          has_error ? concat("each ±", significant(found.errors.maxCoeff(), 2), "\n") : "",
                          to_string(found.status))};
  }

  [[nodiscard]] MethodColumn lime(const LimeExplanation<Scalar>& found, const std::string& output) const {
    return {.title = "LIME",
            .unit = output_name(output, found.class_index) + ", per standard deviation",
            .cells = attributions(found.weights),
            .leading = leading_feature(model_, x_, found),
            .summary = concat("fidelity ", brief_percent(found.fidelity), "\n", to_string(found.status))};
  }

  const PreparedModel<Scalar>& model_;
  const Features<Scalar>& features_;
  const Vector<Scalar>& x_;
};

}  // namespace explore::detail
