#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/view/figures/slice_figure.hpp"
#include "explore/view/scene.hpp"

namespace explore {

template <std::floating_point Scalar>
struct FigureOptions {
  std::optional<FeaturePair> pair{};  ///< Default: the two features that matter most.
  std::vector<Observation<Scalar>> data{};
  std::string note{};    ///< Printed under the picture, to say where the data comes from, for instance.
  bool regions = false;  ///< Draw the linear regions too.
  Budget budget{};
  Engine engine{};
};

namespace detail {

/// Of the pair that is given, or else of the two features that matter most.
template <std::floating_point Scalar>
[[nodiscard]] Slice slice_to_draw(const PreparedModel<Scalar>& model, const Findings<Scalar>& findings,
                                  std::optional<FeaturePair> pair, const SliceOptions& options) {
  check_findings(model, findings);
  const std::vector<FeaturePair> pairs = pairs_to_plot(model.features(), findings, 1);
  if (!pair && pairs.empty())
    fail("a figure needs two numeric features that have a value and a range, and this instance has fewer.");
  return slice(model, findings.x, pair ? *pair : pairs[0], options);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string draw_figure(const PreparedModel<Scalar>& model, const Findings<Scalar>& findings,
                                      const FigureOptions<Scalar>& options) {
  const Slice plane = slice_to_draw(model, findings, options.pair, {{}, options.budget, options.engine});
  const Sight<Scalar> sight(plane);
  Scene scene = compose(model, findings, sight, Dots(model, options.data));
  add_areas(scene, plane, options.regions);
  const Features<Scalar>& features = model.features();
  const Caption caption{headline(model, findings), held_values(features, findings.x, sight.axes()),
                        class_titles(model), options.note};
  Sheet sheet;
  SliceFigure(sheet, scene)
      .write(caption, plane,
             {name_of(features, plane.pair.horizontal), name_of(features, plane.pair.vertical)});
  return sheet.finish(caption);
}
EXPLORE_COMPILED_ONCE(draw_figure);

}  // namespace detail

/// An SVG figure of one decision: the slice through the instance, with the findings and the data on it.
/// @throws Error if the instance has no two numeric features to draw, or the findings do not fit the model.
template <Explainable Model>
[[nodiscard]] std::string figure_svg(const Model& model, const Findings<typename Model::Scalar>& findings,
                                     const FigureOptions<typename Model::Scalar>& options = {}) {
  return detail::draw_figure(detail::prepared(model), findings, options);
}

}  // namespace explore
