#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "explore/view/curve.hpp"
#include "explore/view/scene/viewer.hpp"

namespace explore::detail {

/// A confidence curve with its words.
struct CurveView {
  struct Series {
    std::string name;
    Index column = 0;                    ///< Of the curve's confidence.
    std::optional<Index> class_index{};  ///< Empty under cuts, where a band has no confidence.
  };
  struct ClassChange {
    double at = 0;
    Index from = 0;
    Index to = 0;
    std::string text;
  };

  ConfidenceCurve curve;
  std::string title{};  ///< Of the vertical axis.
  std::vector<Series> series{};
  std::vector<ClassChange> crossings{};
  Interval<double> limits{0, 1};
  Names categories{};  ///< For each of the curve's values. None for a number.
  double own = 0;      ///< The instance's value, as one of the curve's.
  Vector<double> own_confidence{};
  std::string held{};
};

/// The features that have a curve, those that matter most first.
[[nodiscard]] inline std::vector<Index> features_to_trace(const Viewer& viewer) {
  std::vector<Index> order = ranked_axes(viewer.features(), viewer.findings);
  for (Index i = 0; i < viewer.findings.x.size(); ++i) {
    if (std::count(order.begin(), order.end(), i) == 0) order.push_back(i);
  }
  const auto is_left_out = [&](Index i) {
    const std::optional<OneHotGroup> group = group_of(viewer.features(), i);
    return group ? i != group->columns.front() : !has_curve(viewer.features()[i]);
  };
  std::erase_if(order, is_left_out);
  return order;
}

inline void choose_series(const PreparedModel<double>& model, CurveView& view) {
  const Decision<double>& decision = decision_of(model);
  if (decision.has_bands()) {
    view.title = decision.gives_value() ? "The model's value" : "The model's confidence in its second class";
    view.series = {{decision.gives_value() ? "value" : "confidence", 1}};
  } else if (decision.classes() == 2) {
    view.title = "The model's confidence in " + class_title(model, 1);
    view.series = {{class_title(model, 1), 1, 1}};
  } else {
    view.title = "The model's confidence";
    for (Index k = 0; k < decision.classes(); ++k) view.series.push_back({class_title(model, k), k, k});
  }
  if (!decision.gives_value()) return;
  const auto values = view.curve.confidence.col(1);
  const double least = std::min({values.minCoeff(), view.own_confidence[1], view.curve.cutoffs.front()});
  const double greatest = std::max({values.maxCoeff(), view.own_confidence[1], view.curve.cutoffs.back()});
  const double rim = greatest > least ? (greatest - least) / 20 : 1;
  view.limits = {least - rim, greatest + rim};
}

inline void describe_crossings(const PreparedModel<double>& model, CurveView& view) {
  const Feature<double>& feature = model.features()[view.curve.feature];
  const std::vector<ConfidenceCurve::Stretch>& stretches = view.curve.stretches;
  if (!has_axis(feature)) return;
  // Enough digits to tell a ten-thousandth of the range, however far that lies from 0.
  const double size = std::max(std::abs(view.curve.at.front()), std::abs(view.curve.at.back()));
  const int digits =
      4 + static_cast<int>(std::clamp(std::log10(size / (feature.max - feature.min)) + 1, 1.0, 13.0));
  for (std::size_t k = 1; k < stretches.size(); ++k) {
    const ConfidenceCurve::Stretch& before = stretches[k - 1];
    const ConfidenceCurve::Stretch& after = stretches[k];
    const std::string from = class_title(model, before.class_index);
    const std::string to = class_title(model, after.class_index);
    const bool is_whole = feature.kind == FeatureKind::integer;
    const std::string place = is_whole ? typeset(in_full(after.from)) : significant(after.from, digits);
    view.crossings.push_back(
        {std::midpoint(before.to, after.from), before.class_index, after.class_index,
         is_whole ? concat(from, " up to ", typeset(in_full(before.to)), ", and ", to, " from ", place)
                  : concat(from, " turns to ", to, " at ", place)});
  }
}

[[nodiscard]] inline std::string curve_in_words(const Viewer& viewer, const ConfidenceCurve& curve) {
  std::string text = "The curve is the model's own, and nothing is projected. ";
  if (curve.status == Status::exact) {
    text += curve.is_discrete ? "Every value is shown."
                              : "Every change of class is marked, from the model's own linear regions.";
  } else {
    text += concat(curve.complete ? "The model is curved"
                                  : concat(limit_in_words(curve.stopped_by), " cut the work short"),
                   ", so a narrow stretch of another class could lie between two points of it.");
  }
  const std::optional<OneHotGroup> group = group_of(viewer.features(), curve.feature);
  return concat(text, " ",
                held_values(viewer.features(), viewer.findings.x,
                            group ? group->columns : std::vector{curve.feature}, "It"));
}

/// @throws Error if the feature has no curve.
[[nodiscard]] inline CurveView curve_view(const Viewer& viewer, std::optional<Index> feature) {
  if (!feature) {
    const std::vector<Index> order = features_to_trace(viewer);
    if (order.empty()) fail("a curve needs a feature that can vary alone, and this model has none.");
    feature = order[0];
  }
  CurveView view{curve_of(viewer.model, viewer.findings.x, *feature, {viewer.budget, viewer.engine})};
  view.own_confidence = confidence_before_bands(viewer.model, viewer.findings.x);
  view.categories = category_names(viewer.features(), view.curve);
  const std::optional<OneHotGroup> group = group_of(viewer.features(), *feature);
  view.own = group ? static_cast<double>(group->level_of(viewer.findings.x)) : viewer.findings.x[*feature];
  choose_series(viewer.model, view);
  describe_crossings(viewer.model, view);
  view.held = curve_in_words(viewer, view.curve);
  return view;
}

}  // namespace explore::detail
