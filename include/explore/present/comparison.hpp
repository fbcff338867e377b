#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/present/captions.hpp"
#include "explore/present/rule_words.hpp"

namespace explore::detail {

/// One method's numbers, with a cell for each feature.
struct MethodColumn {
  std::string title;
  std::vector<std::string> cells{};
  std::optional<Index> leading{};
  std::string summary{};
};

/// The page's table that sets the methods side by side. Its changes hold when they are added to the values.
template <std::floating_point Scalar>
class Comparison {
 public:
  [[nodiscard]] static std::vector<MethodColumn> of(const PreparedModel<Scalar>& model,
                                                    const Findings<Scalar>& f) {
    const Comparison table(model, f);
    std::vector<MethodColumn> columns;
    if (f.featurewise) columns.push_back(table.featurewise(*f.featurewise));
    if (f.nearest) columns.push_back(table.nearest(*f.nearest));
    if (f.counterfactuals) columns.push_back(table.counterfactual(*f.counterfactuals));
    if (f.anchor) columns.push_back(table.anchor(*f.anchor));
    if (f.data_anchor) columns.push_back(table.data_anchor(*f.data_anchor));
    if (f.shap)
      columns.push_back(
          table.attributions("SHAP", *f.shap, f.shap->values, "base " + significant(f.shap->base)));
    if (f.lime)
      columns.push_back(table.attributions("LIME", *f.lime, f.lime->weights,
                                           "fidelity " + brief_percent(f.lime->fidelity)));
    return columns;
  }

 private:
  Comparison(const PreparedModel<Scalar>& model, const Findings<Scalar>& f)
      : model_(model), features_(model.features()), x_(f.x) {}

  [[nodiscard]] static std::string step_text(double step) {
    return typeset(signed_text(step, in_full(step)));
  }

  [[nodiscard]] MethodColumn featurewise(const FeaturewiseDistances<Scalar>& found) const {
    MethodColumn column{"Feature-wise", {}, {}, concat("each alone\n", to_string(found.status))};
    bool any_unknown = false;
    for (Index i = 0; i < x_.size(); ++i) {
      const FeatureDistances<Scalar>& distances = found.features[i];
      Names ways;
      const auto add = [&](bool up, const std::optional<SingleChange<Scalar>>& change, Status status) {
        const std::string_view sign = up ? "+" : "−";
        if (change) {
          const double amount = printed_amount(model_, x_, {i, up}, *change);
          ways.push_back(concat(sign, amount > 0 ? in_full(amount) : "a hair"));
        } else if (status == Status::bounded) {
          ways.push_back(concat(sign, not_searched));
          any_unknown = true;
        }
      };
      add(false, distances.down, distances.down_status);
      add(true, distances.up, distances.up_status);
      for (std::string& other : other_categories(features_, i, distances)) ways.push_back(std::move(other));
      column.cells.push_back(ways.empty()       ? "–"
                             : ways.size() == 2 ? ways[0] + " or " + ways[1]
                                                : listed(ways, 2));
    }
    if (any_unknown) column.summary += concat("\n", not_searched, " is unknown");
    return column;
  }

  [[nodiscard]] MethodColumn without_step(std::string title, Status status) const {
    return {std::move(title),
            Names(x_.size()),
            {},
            status == Status::none ? "none exists\nwithin the limits" : "none found"};
  }

  template <class Step>
  [[nodiscard]] MethodColumn with_step(std::string title, const Step& step, Status status) const {
    return {std::move(title),
            {},
            leading_feature(model_, x_, step),
            concat("to ", class_title(model_, step.to_class), "\ndistance ", significant(step.distance), "\n",
                   to_string(status))};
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
        "Anchor",
        {},
        leading_feature(model_, x_, found),
        concat("precision ", precision_text(found), "\ncoverage ",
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
    MethodColumn column{title,
                        Names(x_.size(), "any"),
                        {},
                        concat("precision ", brief_percent(static_cast<double>(found.precision)), "\n",
                               rule_limit_text(found), "\ncovers ",
                               brief_percent(static_cast<double>(found.background_coverage)), " of rows\n",
                               to_string(found.status))};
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

  template <class Result>
  [[nodiscard]] MethodColumn attributions(std::string title, const Result& found,
                                          const Vector<Scalar>& values, const std::string& figure) const {
    MethodColumn column{
        std::move(title),
        {},
        leading_feature(model_, x_, found),
        concat("for ",
               decision_of(model_).gives_value() ? "the value" : class_title(model_, found.class_index), "\n",
               figure, "\n", to_string(found.status))};
    for (const Scalar value : values) column.cells.push_back(typeset(with_sign(static_cast<double>(value))));
    return column;
  }

  const PreparedModel<Scalar>& model_;
  const Features<Scalar>& features_;
  const Vector<Scalar>& x_;
};

}  // namespace explore::detail
