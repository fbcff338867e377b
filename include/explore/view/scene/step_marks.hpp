#pragma once

#include <string>

#include "explore/view/scene/stage.hpp"

// The ways out of the class.
namespace explore::detail {

/// It must have a boundary.
template <std::floating_point Scalar>
[[nodiscard]] std::string step_in_words(const PreparedModel<Scalar>& model,
                                        const NearestBoundary<Scalar>& nearest) {
  return concat(nearest.status == Status::exact ? "The shortest step to " : "The shortest step found to ",
                short_class_title(model, nearest.boundary->to_class), ", of length ",
                significant(nearest.boundary->distance), ".");
}

template <std::floating_point Scalar>
[[nodiscard]] std::string counterfactual_in_words(const PreparedModel<Scalar>& model,
                                                  const Counterfactual<Scalar>& other) {
  return concat("Predicted ", short_class_title(model, other.to_class), ", but never observed.");
}

template <std::floating_point Scalar>
void draw_whiskers(Stage<Scalar>& stage, const FeaturewiseDistances<Scalar>& distances) {
  const Pen pen{"none", ink::soft, 1.2};
  bool any = false;
  for (const AxisInSight& axis : stage.sight.axes_in_sight()) {
    if (axis.presence < 0.3) continue;  // Seen nearly end on, it would only crowd the instance.
    const Pen stem{"none", ink::soft, pen.width, axis.presence < 1 - 1e-9 ? "3 3" : ""};
    for (const Scalar sign : {Scalar(-1), Scalar(1)}) {
      const FeatureDistances<Scalar>& feature = distances.features[axis.feature];
      const auto& change = sign > 0 ? feature.up : feature.down;
      if (!change) continue;
      Vector<Scalar> end = stage.findings.x;
      end[axis.feature] += sign * change->amount;
      if (length(stage.place(end) - stage.canvas.home()) < 0.4) stage.canvas.include(stage.place(end));
      stage.canvas.line("featurewise", stem, {stage.canvas.home(), stage.place(end)});
      stage.canvas.glyph("featurewise", {pen, path_of(turned({{0, 5}, {0, -5}}, axis.way), false)},
                         stage.place(end), 4);
      any = true;
    }
  }
  const bool is_oblique = stage.sight.plane() != nullptr;
  std::string text = "The change in one feature alone that alters the class.";
  if (is_oblique) {
    text += " Dashed where it is projected.";
  } else if (!any) {
    text = "No change in either feature alone was found to alter the class.";
  }
  stage.canvas.key({"featurewise", "Feature-wise distances", text, {{pen, "M-12 0H12M12-5V5M-12-5V5"}}});
}

[[nodiscard]] inline Glyph diamond_glyph() {
  return {{"none", ink::text, 1.4}, path_of(regular(4, 8.5), true)};
}

[[nodiscard]] inline std::string arrowhead(PlanePoint step) {
  return path_of(turned({{0, 0}, {-8, 3.2}, {-8, -3.2}}, 1 / length(step) * step), true);
}

/// The shaft and the head of the arrow to the nearest boundary.
[[nodiscard]] inline std::vector<Glyph> arrow_swatch(bool is_projected) {
  return {{{"none", ink::text, 1.8, is_projected ? "3 3.5" : ""}, "M-12 0H4"},
          {{is_projected ? ink::paper : ink::text, ink::text, 1.3}, "M12 0 3-3.8V3.8Z"}};
}

[[nodiscard]] inline Pen disc_pen(Index k) {
  return {area_colour(k), class_colour(k, 1.5), 1, "2.5 2.5"};
}

/// One off the slice sits on a disc of its own class, so the colour under it cannot be taken for its own.
template <std::floating_point Scalar>
void draw_discs(Stage<Scalar>& stage, const Counterfactuals<Scalar>& found) {
  for (const Counterfactual<Scalar>& other : found.counterfactuals) {
    if (stage.held_changes(other) > 0)
      stage.canvas.glyph("counterfactual", {disc_pen(other.to_class), circle(11.5)}, stage.place(other.point),
                         12);
  }
}

template <std::floating_point Scalar>
void draw_counterfactuals(Stage<Scalar>& stage, const Counterfactuals<Scalar>& found) {
  const Glyph diamond = diamond_glyph();
  Key key{"counterfactual",
          "Counterfactual",
          found.status == Status::none ? "Proven not to exist within the limits." : "None was found.",
          {diamond}};
  for (const Counterfactual<Scalar>& other : found.counterfactuals) {
    const PlanePoint at = stage.place(other.point);
    const Index held = stage.held_changes(other);
    stage.canvas.resolve(at);
    stage.canvas.line("counterfactual", {"none", ink::text, 0.9, held > 0 ? "3 3" : ""},
                      {stage.canvas.home(), at});
    stage.canvas.glyph("counterfactual", diamond, at, 8);
    const bool beside_arrow = stage.findings.nearest && stage.findings.nearest->boundary &&
                              stage.held_changes(*stage.findings.nearest->boundary) > 0 &&
                              length(stage.place(stage.findings.nearest->boundary->point) - at) < 0.02;
    if (held > 0 && !beside_arrow) stage.label_projection("counterfactual", at);
    if (&other != &found.counterfactuals.front()) continue;
    key.text = counterfactual_in_words(stage.model, other);
    if (held == 0) continue;
    key.title += " (projection)";
    key.text += " It lies off the slice, on a disc of its own class.";
    key.swatch = {{disc_pen(other.to_class), circle(9.5)}, {diamond.pen, path_of(regular(4, 6.5), true)}};
  }
  stage.canvas.key(std::move(key));
}

template <std::floating_point Scalar>
void draw_nearest(Stage<Scalar>& stage, const NearestBoundary<Scalar>& nearest) {
  const Index held = nearest.boundary ? stage.held_changes(*nearest.boundary) : 0;
  Key key{"nearest", held > 0 ? "Nearest boundary (projection)" : "Nearest boundary",
          nearest.status == Status::none ? "Proven not to exist within the limits." : "None was found.",
          arrow_swatch(held > 0)};
  const Pen shaft = key.swatch[0].pen;
  const Pen head = key.swatch[1].pen;
  if (nearest.boundary) {
    const PlanePoint tip = stage.place(nearest.boundary->point);
    const PlanePoint step = tip - stage.canvas.home();
    stage.canvas.resolve(tip);
    if (length(step) > 1e-9) {
      stage.canvas.line("nearest", shaft, {stage.canvas.home(), tip});
      stage.canvas.glyph("nearest", {head, arrowhead(step)}, tip, 6);
    }
    key.text = step_in_words(stage.model, nearest);
    if (held > 0) {
      key.text += stage.sight.plane() != nullptr
                      ? " It leaves this plane."
                      : concat(" It leaves the slice along ", counted(held, "other feature"), ".");
      stage.label_projection("nearest", tip);
    }
  }
  stage.canvas.key(std::move(key));
}

}  // namespace explore::detail
