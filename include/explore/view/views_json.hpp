#pragma once

#include <vector>

#include "explore/view/report_json.hpp"
#include "explore/view/scene/cube_view.hpp"
#include "explore/view/scene/curve_view.hpp"
#include "explore/view/scene/image_view.hpp"
#include "explore/view/scene/plane_view.hpp"

// The views beside the slice, in the form that report/data.js describes.
namespace explore::detail {

[[nodiscard]] inline PageJson plane_json(const Viewer& viewer, PlaneView view, SceneWriter& scenes) {
  const ObliquePlane<double>& plane = view.oblique.plane;
  add_limits(view.scene.keys, viewer.account);
  PageJson picture = scenes.picture(view.scene, view.oblique.slice);
  picture.update({{"pair", PageJson::array()},
                  {"regionCount", 0},
                  {"regions", ""},
                  {"held", view.held},
                  {"nearness", nearness_text(viewer.dots.nearness(plane.origin, {}, &plane))},
                  {"plane",
                   {{"origin", values_json(plane.origin)},
                    {"directions",
                     PageJson::array({values_json(plane.directions[0]), values_json(plane.directions[1])})},
                    {"ranges", values_json(plane.ranges)},
                    {"titles", view.titles}}}});
  return picture;
}

[[nodiscard]] inline PageJson corners_json(const SpaceWindow& box) {
  return PageJson::array({box.lower, box.upper});
}

[[nodiscard]] inline PageJson cube_json(const Viewer& viewer, CubeView cube, SceneWriter& scenes) {
  PageJson facets = PageJson::array();
  for (const BoundaryFacets::Facet& facet : cube.found.facets) {
    PageJson& numbers = facets.emplace_back(PageJson::array({facet.first, facet.second}));
    for (const SpacePoint& corner : facet.corners) {
      for (const double place : to_unit(cube.found.window, corner)) numbers.push_back(brief(place, 1e4));
    }
  }
  const auto step = [](const std::optional<CubeView::Step>& one) {
    return one ? PageJson{{"to", one->to}, {"projected", one->is_projected}} : PageJson();
  };
  add_limits(cube.keys, viewer.account);
  return {{"features", cube.found.features},
          {"whole", cube.found.whole},
          {"window", corners_json(cube.found.window)},
          {"sides", cube.sides},
          {"facets", std::move(facets)},
          {"instance", cube.instance},
          {"neighbourhood",
           cube.neighbourhood ? PageJson{{"box", corners_json(*cube.neighbourhood)}, {"round", cube.is_round}}
                              : PageJson()},
          {"anchor", cube.anchor ? corners_json(*cube.anchor) : PageJson()},
          {"nearest", step(cube.nearest)},
          {"counterfactual", step(cube.counterfactual)},
          {"nearness", nearness_text(cube.nearness)},
          {"keys", scenes.legend(cube.keys)},
          {"held", cube.held}};
}

[[nodiscard]] inline PageJson curve_json(const CurveView& view) {
  const ConfidenceCurve& curve = view.curve;

  const char* discrete_form = view.categories.empty() ? "points" : "categories";
  PageJson result{{"feature", curve.feature},
                  {"title", view.title},
                  {"at", curve.at},
                  {"form", curve.is_discrete ? discrete_form : "line"},
                  {"names", view.categories},
                  {"cutoffs", curve.cutoffs},
                  {"stretches", PageJson::array()},
                  {"crossings", PageJson::array()},
                  {"own", view.own},
                  {"limits", {view.limits.lower, view.limits.upper}},
                  {"held", view.held}};
  // Five digits of the height, or of the room beside a cut-off that lies near an end.
  double room = view.limits.upper - view.limits.lower;
  for (const double cutoff : curve.cutoffs)
    room = std::min({room, cutoff - view.limits.lower, view.limits.upper - cutoff});
  const double scale = std::pow(10, 5 - std::round(std::log10(room)));
  for (const CurveView::Series& series : view.series) {
    result["series"].push_back({{"name", series.name}, {"class", index_or_null(series.class_index)}});
    result["ownValues"].push_back(view.own_confidence[series.column]);
    PageJson& values = result["values"].emplace_back(PageJson::array());
    for (const double value : curve.confidence.col(series.column)) values.push_back(brief(value, scale));
  }
  for (const auto& [from, to, class_index] : curve.stretches)
    result["stretches"].push_back({from, to, class_index});
  for (const CurveView::ClassChange& change : view.crossings)
    result["crossings"].push_back(
        {{"at", change.at}, {"from", change.from}, {"to", change.to}, {"text", change.text}});
  return result;
}

[[nodiscard]] inline PageJson image_json(const ImageView& view) {
  PageJson result{{"height", view.shape.height}, {"width", view.shape.width}, {"held", view.held}};
  for (const ImageView::Panel& panel : view.panels) {
    std::string digits;
    for (const std::string& colour : panel.colours) digits += colour.substr(1);
    PageJson scale = PageJson::array();
    for (const auto& [colour, text] : panel.scale) scale.push_back({{"colour", colour}, {"text", text}});
    result["panels"].push_back({{"title", panel.title},
                                {"text", panel.text},
                                {"colours", digits},
                                {"values", panel.readouts},
                                {"key", scale}});
  }
  return result;
}

}  // namespace explore::detail
