#pragma once

#include <array>
#include <optional>
#include <string>

#include "explore/view/scene.hpp"
#include "explore/view/scene/viewer.hpp"
#include "explore/view/tour.hpp"

namespace explore::detail {

/// An oblique slice with the findings on it.
struct PlaneView {
  ObliqueSlice<double> oblique;
  Scene scene;
  std::array<std::string, 2> titles;  ///< Of the axes.
  std::string held;                   ///< What is exact, what is projected and what is held.
};

[[nodiscard]] inline std::string plane_in_words(const Viewer& viewer, const ObliqueSlice<double>& oblique,
                                                bool follows_step) {
  const std::vector<Index> moved = moved_features(oblique.plane);
  std::string text = follows_step ? "The plane passes through the instance, and its horizontal axis is the "
                                    "way to the nearest boundary."
                                  : "The plane passes through the instance.";
  text += concat(" Its axes are in shares of the features' ranges. Classes and boundaries are ",
                 is_curved(oblique.slice) ? "proven on it outside the grey band" : "exact on it",
                 "; the data, SHAP and dashed steps are projected.");
  const auto is_integer = [&](Index i) { return viewer.features()[i].kind == FeatureKind::integer; };
  if (std::any_of(moved.begin(), moved.end(), is_integer)) {
    text += oblique.rounds_integers ? " A point has the class of its integers' nearest whole values"
                                    : " Integers are drawn as if they took any value";
    text += ", so a step to a whole value may end past the boundary.";
  }
  if (std::ssize(moved) < viewer.findings.x.size())
    text += " " + held_values(viewer.features(), viewer.findings.x, moved, "It");
  return text;
}

[[nodiscard]] inline PlaneView dressed(const Viewer& viewer, ObliqueSlice<double> oblique, bool follows_step,
                                       Framing framing) {
  Scene scene =
      compose(viewer.model, viewer.findings, Sight(oblique.slice, &oblique.plane), viewer.dots, framing);
  const Directions<double>& directions = oblique.plane.directions;
  const std::array titles{mix_text(viewer.features(), directions[0]),
                          mix_text(viewer.features(), directions[1])};
  std::string held = plane_in_words(viewer, oblique, follows_step);
  return {std::move(oblique), std::move(scene), titles, std::move(held)};
}

/// Without directions, the telling plane.
[[nodiscard]] inline PlaneView plane_view(const Viewer& viewer,
                                          const std::optional<Directions<double>>& directions,
                                          Framing framing = Framing::whole) {
  const TourPath<double> path(viewer.features(), viewer.findings, 1);
  const Directions<double> telling = path.at(0);
  ObliquePlane<double> plane =
      plane_through(viewer.features(), viewer.findings.x, directions.value_or(telling));
  const double alignment = plane.directions[0].dot(telling[0]);
  // The window keeps its size, and stays centred halfway along the step as it is seen.
  const PlanePoint size = path.window().upper - path.window().lower;
  const double half_step = path.window().lower.x + size.x / 2;
  const PlanePoint middle = half_step * PlanePoint{alignment, plane.directions[1].dot(telling[0])};
  const Window window{middle - 0.5 * size, middle + 0.5 * size};
  Meter meter(viewer.budget);
  return dressed(viewer, slice_on(viewer.model, std::move(plane), window, {meter, viewer.engine}),
                 path.follows_step() && alignment > 1 - 1e-9, framing);
}

}  // namespace explore::detail
