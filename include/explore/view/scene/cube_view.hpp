#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "explore/view/facets.hpp"
#include "explore/view/scene.hpp"
#include "explore/view/scene/viewer.hpp"

namespace explore::detail {

/// The facets of three features with the findings among them. Places are in the window as the unit cube.
struct CubeView {
  struct Step {
    SpacePoint to;
    bool is_projected = false;
  };

  BoundaryFacets found;
  SpacePoint sides{};  ///< In range units.
  SpacePoint instance{};
  std::optional<SpaceWindow> neighbourhood{};
  bool is_round = false;
  std::optional<SpaceWindow> anchor{};
  std::optional<Step> nearest{};
  std::optional<Step> counterfactual{};
  std::vector<int> nearness{};
  std::vector<Key> keys{};
  std::string held{};

  [[nodiscard]] std::vector<Index> axes() const { return {found.features.begin(), found.features.end()}; }
  [[nodiscard]] SpacePoint place(const Vector<double>& point) const {
    return to_unit(found.window, in_space(point, found.features));
  }
};

/// Empty if fewer than three features can be drawn.
[[nodiscard]] inline std::optional<FeatureTriple> triple_to_plot(const Viewer& viewer) {
  const std::vector<Index> ranked = ranked_axes(viewer.features(), viewer.findings);
  if (ranked.size() < 3) return std::nullopt;
  FeatureTriple axes{ranked[0], ranked[1], ranked[2]};
  std::sort(axes.begin(), axes.end());
  return axes;
}

/// A cube in range units that holds the steps and the neighbourhood, moved to lie within the ranges.
[[nodiscard]] inline SpaceWindow cube_around(const Findings<double>& f, FeatureTriple axes,
                                             const SpaceWindow& whole) {
  const SpacePoint home = to_unit(whole, in_space(f.x, axes));
  double half = 0.25;
  const auto include = [&](const Vector<double>& point) {
    const SpacePoint place = to_unit(whole, in_space(point, axes));
    for (int a = 0; a < 3; ++a) half = std::max(half, 1.3 * std::abs(place[a] - home[a]));
  };
  if (f.nearest && f.nearest->boundary) include(f.nearest->boundary->point);
  if (f.counterfactuals && !f.counterfactuals->counterfactuals.empty())
    include(f.counterfactuals->counterfactuals[0].point);
  if (f.neighbourhood) {
    include(f.neighbourhood->box.lower);
    include(f.neighbourhood->box.upper);
  }
  const double side = std::min(2 * half, 1.0);
  SpaceWindow unit;
  for (int a = 0; a < 3; ++a) {
    unit.lower[a] = std::clamp(home[a] - side / 2, 0.0, 1 - side);
    unit.upper[a] = unit.lower[a] + side;
  }
  return {to_raw(whole, unit.lower), to_raw(whole, unit.upper)};
}

[[nodiscard]] inline Key facets_key(const BoundaryFacets& found) {
  const bool is_curved_model = found.score_error > 0 || (found.complete && found.status != Status::exact);
  std::string text =
      is_curved_model
          ? concat("The model is curved. These are the facets of a stand-in whose scores are within ",
                   rounded(found.score_error, 2, Rounding::up), " of its own.")
          : "Exact, from the model's own linear regions.";
  if (found.facets.empty())
    text = found.status == Status::exact ? "There is none in this cube." : "None was found in this cube.";
  if (!found.facets.empty()) text += " Each has the colour of the class behind it.";
  if (found.whole != std::array<bool, 3>{}) text += " An integer takes only its whole values.";
  if (!found.complete) text += concat(" ", limit_in_words(found.stopped_by), " left some out.");
  return {"",
          concat("Decision boundary: ", counted(found.facets.size(), "facet")),
          text,
          {{{area_colour(1), ink::text, 0.8}, "M-11 3-3-7 11-4 4 7Z"}}};
}

inline void add_steps(const Viewer& viewer, CubeView& cube) {
  const Findings<double>& f = viewer.findings;
  const auto add = [&](const auto& step, Key key) {
    const Index hidden = hidden_changes(viewer.model, f.x, step, cube.axes());
    if (hidden > 0) {
      key.title += " (projection)";
      key.text += concat(" It leaves the cube along ", counted(hidden, "other feature"), ".");
    }
    if (key.swatch.empty()) key.swatch = arrow_swatch(hidden > 0);
    cube.keys.push_back(std::move(key));
    return CubeView::Step{cube.place(step.point), hidden > 0};
  };
  if (f.nearest && f.nearest->boundary)
    cube.nearest = add(*f.nearest->boundary,
                       {"nearest", "Nearest boundary", step_in_words(viewer.model, *f.nearest), {}});
  if (!f.counterfactuals || f.counterfactuals->counterfactuals.empty()) return;
  const Counterfactual<double>& other = f.counterfactuals->counterfactuals[0];
  cube.counterfactual = add(
      other,
      {"counterfactual", "Counterfactual", counterfactual_in_words(viewer.model, other), {diamond_glyph()}});
}

inline void add_boxes(const Viewer& viewer, CubeView& cube) {
  const Findings<double>& f = viewer.findings;
  if (f.anchor) {
    cube.anchor = {cube.place(f.anchor->box.lower), cube.place(f.anchor->box.upper)};
    cube.keys.push_back(anchor_key(viewer.model, *f.anchor));
  }
  if (!f.neighbourhood) return;
  cube.neighbourhood = {cube.place(f.neighbourhood->box.lower), cube.place(f.neighbourhood->box.upper)};
  cube.is_round = f.neighbourhood->round;
  cube.keys.push_back(neighbourhood_key(viewer.model, f));
}

/// Near the instance, or if no boundary is near, across the whole ranges.
/// @throws Error unless there are three features to draw.
[[nodiscard]] inline CubeView cube_view(const Viewer& viewer, std::optional<FeatureTriple> axes) {
  const Findings<double>& f = viewer.findings;
  if (!axes) axes = triple_to_plot(viewer);
  if (!axes)
    fail("a cube needs three numeric features that have a value and a range, and this instance has fewer.");
  const SpaceWindow whole = whole_space(viewer.features(), f.x, *axes);
  CubeView cube{
      facets_of(viewer.model, f.x, *axes, {cube_around(f, *axes, whole), viewer.budget, viewer.engine})};
  if (cube.found.complete && cube.found.facets.empty())
    cube.found = facets_of(viewer.model, f.x, *axes, {whole, viewer.budget, viewer.engine});
  const SpaceWindow& window = cube.found.window;
  for (int a = 0; a < 3; ++a)
    cube.sides[a] = (window.upper[a] - window.lower[a]) / (whole.upper[a] - whole.lower[a]);
  cube.instance = cube.place(f.x);
  cube.keys = {facets_key(cube.found), instance_key(viewer.model, f)};
  add_steps(viewer, cube);
  add_boxes(viewer, cube);
  cube.nearness = viewer.dots.nearness(f.x, cube.axes());
  if (!viewer.dots.all().empty()) cube.keys.push_back(viewer.dots.key(3));
  cube.held = held_values(viewer.features(), f.x, cube.axes(), "The cube");
  if (f.x.size() > 3) cube.held += " The facets lie in it; the data and dashed steps are projected.";
  return cube;
}

}  // namespace explore::detail
