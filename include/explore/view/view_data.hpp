#pragma once

#include <vector>

#include "explore/view/svg.hpp"
#include "explore/view/view_choice.hpp"
#include "explore/view/views_json.hpp"

// Each view as data for the user's own plots. docs/pictures.md lists the keys, which are promised.
namespace explore::detail {

template <class Drawn>
[[nodiscard]] PageJson ending_data(const Drawn& drawn) {
  return {{"status", to_string(drawn.status)},
          {"stopped_by", drawn.stopped_by ? PageJson(to_string(*drawn.stopped_by)) : PageJson()},
          {"complete", drawn.complete}};
}

[[nodiscard]] inline PageJson points_data(const Polygon& points) {
  PageJson list = PageJson::array();
  for (const PlanePoint p : points) list.push_back({p.x, p.y});
  return list;
}

[[nodiscard]] inline PageJson rings_data(const std::vector<Polygon>& rings) {
  PageJson list = PageJson::array();
  for (const Polygon& ring : rings) list.push_back(points_data(ring));
  return list;
}

[[nodiscard]] inline Names names_at(const Viewer& viewer, const std::vector<Index>& features) {
  Names names;
  for (const Index i : features) names.push_back(name_of(viewer.features(), i));
  return names;
}

[[nodiscard]] inline PageJson slice_data(const Slice& slice) {
  PageJson data = ending_data(slice);
  data["window"] = points_data({slice.window.lower, slice.window.upper});
  data["doubtful"] = rings_data(slice.doubtful);
  for (const std::vector<Polygon>& rings : slice.areas) data["areas"].push_back(rings_data(rings));
  data["boundaries"] = PageJson::array();
  for (const auto& [first, second, from, to] : slice.boundaries)
    data["boundaries"].push_back({{"classes", {first, second}}, {"ends", points_data({from, to})}});
  return data;
}

[[nodiscard]] inline PageJson plane_data(const ObliqueSlice<double>& oblique) {
  const auto& [origin, directions, ranges] = oblique.plane;
  PageJson data = slice_data(oblique.slice);
  data["origin"] = values_json(origin);
  data["directions"] = PageJson::array({values_json(directions[0]), values_json(directions[1])});
  data["ranges"] = values_json(ranges);
  return data;
}

[[nodiscard]] inline PageJson tour_data(const Viewer& viewer) {
  const Tour<double> found =
      tour(viewer.model, viewer.findings, {.budget = viewer.budget, .engine = viewer.engine});
  PageJson data{{"features", names_at(viewer, found.features)}, {"frames_per_leg", found.frames_per_leg}};
  for (const ObliqueSlice<double>& frame : found.frames) data["frames"].push_back(plane_data(frame));
  return data;
}

[[nodiscard]] inline PageJson cube_data(const Viewer& viewer, const CubeView& cube) {
  PageJson data = ending_data(cube.found);
  data.update({{"features", names_at(viewer, cube.axes())},
               {"window", corners_json(cube.found.window)},
               {"score_error", cube.found.score_error},
               {"facets", PageJson::array()}});
  for (const auto& [first, second, corners] : cube.found.facets)
    data["facets"].push_back({{"classes", {first, second}}, {"corners", corners}});
  return data;
}

[[nodiscard]] inline PageJson curve_data(const Viewer& viewer, const ConfidenceCurve& curve) {
  PageJson data = ending_data(curve);

  data.update({{"features", names_at(viewer, {curve.feature})},
               {"at", curve.at},
               {"categories", category_names(viewer.features(), curve)},
               {"cutoffs", curve.cutoffs},
               {"stretches", PageJson::array()}});
  for (const auto& row : curve.confidence.rowwise()) data["confidence"].push_back(values_json<double>(row));
  for (const auto& [from, to, class_index] : curve.stretches)
    data["stretches"].push_back({{"from", from}, {"to", to}, {"class", class_index}});
  return data;
}

/// Each as height by width, with a last axis for the channels if there are several.
[[nodiscard]] inline PageJson image_data(const Findings<double>& findings, const ImageShape& shape) {
  PageJson data;
  for (const PixelLayer& layer : pixel_layers(findings)) {
    PageJson& rows = data[std::string(layer.key)];
    for (Index pixel = 0; pixel < shape.pixels(); ++pixel) {
      if (pixel % shape.width == 0) rows.push_back(PageJson::array());
      PageJson channels = PageJson::array();
      for (Index c = 0; c < shape.channels; ++c) channels.push_back(layer.values[shape.feature(pixel, c)]);
      rows.back().push_back(shape.channels == 1 ? channels[0] : channels);
    }
  }
  return data;
}

[[nodiscard]] inline PageJson view_data(const Viewer& viewer, ViewKind view, const ViewChoice& choice) {
  switch (view) {
    case ViewKind::plane:
      return plane_data(plane_view(viewer, choice.directions, Framing::moving).oblique);
    case ViewKind::tour:
      return tour_data(viewer);
    case ViewKind::cube:
      return cube_data(viewer, cube_view(viewer, choice.triple));
    case ViewKind::curve:
      return curve_data(viewer, curve_view(viewer, choice.feature).curve);
    case ViewKind::image:
      return image_data(viewer.findings, choice.image.value());
    case ViewKind::slice:
      break;
  }
  const Slice plane =
      slice_to_draw(viewer.model, viewer.findings, choice.pair, {{}, viewer.budget, viewer.engine});
  PageJson data = slice_data(plane);
  data["features"] = names_at(viewer, {plane.pair.horizontal, plane.pair.vertical});
  return data;
}

}  // namespace explore::detail
