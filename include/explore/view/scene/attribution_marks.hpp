#pragma once

#include <algorithm>
#include <vector>

#include "explore/view/scene/stage.hpp"

// LIME and SHAP.
namespace explore::detail {

/// Of the lines that enclose the fit's class at the instance, the nearest.
template <std::floating_point Scalar>
void draw_lime(Stage<Scalar>& stage, const LimeExplanation<Scalar>& lime) {
  constexpr double half_length = 0.13;
  const LinearSurrogate<Scalar>& fit = lime.surrogate;
  const Vector<Scalar> scores = fit.scores(stage.findings.x);
  const Index own = argmax(scores);
  const PlanePoint home = stage.canvas.home();
  Polygon cell = rectangle({0, 0}, {1, 1});
  for (Index k = 0; k < scores.size(); ++k) {
    const PlanePoint normal = stage.sight.slope_of(fit.slopes.row(k) - fit.slopes.row(own));
    cell = clip(cell, normal, dot(normal, home) + static_cast<double>(scores[own] - scores[k]));
  }
  Polygon segment;
  double least = infinity<double>;
  for (std::size_t c = 0; c < cell.size(); ++c) {
    const PlanePoint a = cell[c];
    const PlanePoint b = cell[(c + 1) % cell.size()];
    const bool on_frame = (a.x == b.x && (a.x == 0 || a.x == 1)) || (a.y == b.y && (a.y == 0 || a.y == 1));
    const PlanePoint near = foot(home, a, b);
    if (on_frame || a == b || length(near - home) >= least) continue;
    least = length(near - home);
    const PlanePoint along = half_length / length(b - a) * (b - a);
    segment = {foot(near - along, a, b), near, foot(near + along, a, b)};
  }
  const Pen pen{"none", ink::lime, 2.8};
  if (!segment.empty()) {
    for (const PlanePoint end : {segment[0], segment[2]}) stage.canvas.include(0.5 * (segment[1] + end));
    stage.canvas.line("lime", pen, {segment[0], segment[2]});
    stage.canvas.label({"lime", {"LIME"}, ink::lime, {}, false, 3}, [segment](const View&) {
      std::vector<Place> places;
      for (const PlanePoint at : {segment[0], segment[2], segment[1]}) {
        for (const Place& around : places_around(at, 5)) places.push_back(around);
      }
      return places;
    });
  }
  stage.canvas.key({"lime",
                    "LIME",
                    concat(segment.empty() ? "Its linear fit has no decision line in this slice."
                                           : "The decision line of its linear fit, not the model's.",
                           " The two agree on ", brief_percent(lime.fidelity), " of the neighbourhood."),
                    {{pen, "M-11 5 11-5"}}});
}

[[nodiscard]] inline Glyph force(double from, double to, PlanePoint way) {
  const double neck = std::max(from, to - 9);
  const Polygon shape{{from, -3.5}, {neck, -3.5}, {neck, -8}, {to, 0}, {neck, 8}, {neck, 3.5}, {from, 3.5}};
  return {{"#e069ac", ink::paper, 1}, path_of(turned(shape, way), true)};
}

/// Forces are no distances, so they keep their size under zoom. The greatest of all features sets the
/// scale.
template <std::floating_point Scalar>
void draw_shap(Stage<Scalar>& stage, const ShapValues<Scalar>& shap) {
  constexpr double start = 8;
  constexpr double longest = 76;
  const Scalar greatest = shap.values.cwiseAbs().maxCoeff();
  const PlanePoint home = stage.canvas.home();
  std::vector<AxisInSight> axes = stage.sight.axes_in_sight();
  const auto size_of = [&](const AxisInSight& axis) {
    return axis.presence * static_cast<double>(std::abs(shap.values[axis.feature]) / greatest);
  };
  std::erase_if(axes, [&](const AxisInSight& axis) { return !(size_of(axis) > 0); });
  std::stable_sort(axes.begin(), axes.end(),
                   [&](const auto& a, const auto& b) { return size_of(a) > size_of(b); });
  const bool is_oblique = stage.sight.plane() != nullptr;
  for (const AxisInSight& axis : axes) {
    const Scalar value = shap.values[axis.feature];
    const PlanePoint way = (value > 0 ? 1 : -1) * axis.way;
    const double tip = start + longest * size_of(axis);
    const bool is_short = tip < start + 9;  // Too short to show which arrow a label means.
    if (is_short && is_oblique) break;
    stage.canvas.glyph("shap", force(start, tip, way), home, 5, (tip - 5) * way);
    if (is_short || &axis - axes.data() >= 2) continue;
    const std::string name = shortened(name_of(stage.model.features(), axis.feature), Label::font_size, 110);
    stage.canvas.label({"shap",
                        {concat(&axis == axes.data() ? "SHAP " : "", is_oblique ? name + " " : "",
                                typeset(with_sign(static_cast<double>(value), 2)))},
                        ink::shap,
                        {},
                        false,
                        5},
                       [=](const View&) {
                         std::vector<Place> places = places_around(home, 10, (tip - 4) * way);
                         for (const Place& beside : places_around(home, 10, (start + tip) / 2 * way))
                           places.push_back(beside);
                         return places;
                       });
  }
  const std::string favoured =
      decision_of(stage.model).gives_value() ? "a higher value" : stage.class_name(shap.class_index);
  stage.canvas.key(
      {"shap",
       is_oblique ? "SHAP (projection)" : "SHAP",
       is_oblique ? concat("Forces, not distances: one that points the way its feature rises is for ",
                           favoured, ", and the other way against.")
                  : concat("Forces, not distances: right or up is for ", favoured, ", left or down against."),
       {force(-12, 12, {1, 0})}});
}

}  // namespace explore::detail
