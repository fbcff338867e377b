#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/view/dots.hpp"
#include "explore/view/scene/attribution_marks.hpp"
#include "explore/view/scene/box_marks.hpp"
#include "explore/view/scene/step_marks.hpp"

namespace explore::detail {

[[nodiscard]] inline Pen boundary_pen() {
  return {"none", ink::text, 1.7};
}

template <std::floating_point Scalar>
void describe_boundaries(Stage<Scalar>& stage) {
  const Slice& slice = stage.sight.slice();
  const Pen pen = boundary_pen();
  Key key{"", "Decision boundary", "Exact, from the model's own linear regions.", {{pen, "M-12 6-2 2 12-6"}}};
  if (slice.boundaries.empty())
    key.text = slice.complete ? "There is none in this slice." : "None was found in this slice.";
  if (!slice.doubtful.empty()) {
    stage.canvas.ground("band", {ink::text, "none", 0, "", 0.13}, to_unit(slice.window, slice.doubtful));
    key.swatch.push_back({{"none", ink::text, 8, "", 0.13}, key.swatch[0].path});
    key.text = slice.line_error < 1
                   ? concat("The model is curved. Its true boundary lies in the grey band, at most ",
                            brief_percent(slice.line_error, Rounding::up), " of the ranges from the line.")
                   : "The model is curved. Classes are proven only outside the grey band.";
  }
  if (slice.whole[0] || slice.whole[1]) key.text += " An integer takes only its whole values.";
  if (!slice.complete)
    key.text += concat(" ", limit_in_words(slice.stopped_by), " left the blank part undrawn.");
  stage.canvas.key(std::move(key));
}

[[nodiscard]] inline Key regions_key(const Slice& slice) {
  Pen faint = region_pen();
  faint.opacity *= 2;
  return {"regions",
          concat("Linear regions: ", slice.complete ? "" : "at least ", slice.regions.size()),
          is_curved(slice) ? "Within each, the scores are close to one linear formula."
                           : "Within each, the scores are one linear formula.",
          {{faint, "M-12-5 12 3M-5 8 1-8M4 8 11-7"}}};
}

template <std::floating_point Scalar>
[[nodiscard]] Key instance_key(const PreparedModel<Scalar>& model, const Findings<Scalar>& f) {
  return {"",
          f.name,
          f.true_class ? "In the colour of its true class." : "In the colour of its predicted class.",
          {{{ink::text, ink::paper, 1.5}, circle(6.5)},
           {{class_colour(f.true_class.value_or(predict(model, f.x))), ink::paper, 1}, circle(3.4)}}};
}

template <std::floating_point Scalar>
void draw_instance(Stage<Scalar>& stage) {
  Key key = instance_key(stage.model, stage.findings);
  for (const Glyph& glyph : key.swatch) stage.canvas.glyph("", glyph, stage.canvas.home(), 8);
  stage.canvas.key(std::move(key));
}

/// Beyond the ranges the model still has its classes, but no search has looked there.
template <std::floating_point Scalar>
void veil_outside_ranges(Stage<Scalar>& stage) {
  const Polygon inside = stage.sight.part_within(rectangle({0, 0}, {1, 1}),
                                                 domain_around(stage.model.features(), stage.findings.x));
  if (area(inside) > 1 - 1e-9) return;
  std::vector<Polygon> rings{rectangle({0, 0}, {1, 1})};
  if (area(inside) > 0) rings.emplace_back(inside.rbegin(), inside.rend());
  stage.canvas.ground("outside", {ink::paper, "none", 0, "", 0.55}, std::move(rings));
  stage.canvas.key(
      {"outside",
       "Outside the ranges",
       "In the pale part, some feature is past an end of its range. No search looks there.",
       {{{area_colour(0)}, "M-11-7H11V7H-11Z"}, {{ink::paper, "none", 0, "", 0.55}, "M-2-7H11V7H4Z"}}});
}

/// Gives each finding its mark and its entry in the legend: all but the classes' areas and the regions, which
/// each format stores in its own way.
template <std::floating_point Scalar>
[[nodiscard]] Scene compose(const PreparedModel<Scalar>& model, const Findings<Scalar>& f,
                            const Sight<Scalar>& sight, const Dots<Scalar>& dots,
                            Framing framing = Framing::fitted) {
  Stage<Scalar> stage{model, f, sight, Canvas(sight.slice(), sight.place(f.x), framing)};
  describe_boundaries(stage);
  if (sight.plane() != nullptr) veil_outside_ranges(stage);
  if (f.neighbourhood) draw_neighbourhood(stage, *f.neighbourhood);
  if (f.data_anchor) draw_data_anchor(stage, *f.data_anchor);
  if (f.anchor) draw_anchor(stage, *f.anchor);
  if (f.lime) draw_lime(stage, *f.lime);
  if (f.counterfactuals) draw_discs(stage, *f.counterfactuals);
  if (f.shap) draw_shap(stage, *f.shap);
  stage.canvas.boundaries(boundary_pen());
  if (f.featurewise) draw_whiskers(stage, *f.featurewise);
  if (f.counterfactuals) draw_counterfactuals(stage, *f.counterfactuals);
  if (f.nearest) draw_nearest(stage, *f.nearest);
  draw_instance(stage);
  Scene scene = stage.canvas.finish(class_titles(model),
                                    [&](const View& view) { return dots.marks(sight, f.x, view); });
  // The legend starts with what matters most, which was drawn last to lie on top.
  std::reverse(scene.keys.begin() + 1, scene.keys.end());
  if (!dots.all().empty()) scene.keys.push_back(dots.key());
  if (sight.plane() == nullptr) scene.keys.push_back(regions_key(sight.slice()));
  return scene;
}

}  // namespace explore::detail
