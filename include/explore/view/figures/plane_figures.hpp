#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/view/figures/slice_figure.hpp"
#include "explore/view/scene/plane_view.hpp"

// The telling plane, and the tour as a sheet of stills.
namespace explore::detail {

/// A bar for each feature's weight in each axis, for the features that weigh most.
inline void write_mix(Sheet& sheet, const Features<double>& features, const Directions<double>& directions,
                      PlanePoint corner) {
  constexpr std::size_t most = 8;
  constexpr double name_width = 200;
  constexpr double half_bar = 48;
  const Vector<double> presence = directions[0].cwiseAbs2() + directions[1].cwiseAbs2();
  const std::vector<Index> order = by_weight(presence);
  const auto middle_of_axis = [&](int axis) { return corner.x + name_width + 60 + axis * 165; };
  sheet.text(corner.x + name_width, corner.y, "The axes' mix", 12, concat(Sheet::bold, Sheet::flush_right));
  sheet.text(middle_of_axis(0), corner.y, "horizontal", 12, concat(Sheet::soft, Sheet::centred));
  sheet.text(middle_of_axis(1), corner.y, "vertical", 12, concat(Sheet::soft, Sheet::centred));
  double y = corner.y;
  for (std::size_t k = 0; k < std::min(most, order.size()); ++k) {
    y += 17;
    sheet.text(corner.x + name_width, y, shortened(name_of(features, order[k]), 12, name_width + 30), 12,
               Sheet::flush_right);
    for (const int axis : {0, 1}) {
      const double weight = directions[axis][order[k]];
      sheet.draw({{ink::soft}, path_of(rectangle({0, -1}, {half_bar * weight, 9}), true)},
                 {middle_of_axis(axis), y});
      sheet.draw({{"none", ink::text, 0.8}, "M0-13V5"}, {middle_of_axis(axis), y});
      sheet.text(middle_of_axis(axis) + half_bar + 38, y,
                 typeset(formatted(weight, std::chars_format::fixed, 2)), 11,
                 concat(Sheet::soft, Sheet::flush_right));
    }
  }
  if (order.size() > most)
    sheet.text(corner.x + name_width, y + 17, concat("and ", order.size() - most, " more"), 12,
               concat(Sheet::soft, Sheet::flush_right));
}

inline void write_plane(Sheet& sheet, Caption& caption, const Viewer& viewer, PlaneView view) {
  caption.subtitle = view.held;
  add_areas(view.scene, view.oblique.slice, false);
  SliceFigure figure(sheet, view.scene);
  const double bottom = figure.write(caption, view.oblique.slice, view.titles);
  write_mix(sheet, viewer.features(), view.oblique.plane.directions, {figure.left(), bottom + 24});
}

/// Each feature's own plane, and the one halfway to the next.
inline void write_tour(Sheet& sheet, Caption& caption, const Viewer& viewer) {
  constexpr int columns = 4;
  constexpr double side = 190;
  constexpr PlanePoint pitch{side + 12, side + 32};
  Tour<double> stills = tour(viewer.model, viewer.findings,
                             {.frames_per_leg = 2, .budget = viewer.budget, .engine = viewer.engine});
  const bool follows_step = TourPath<double>(viewer.features(), viewer.findings, 1).follows_step();
  caption.subtitle =
      concat("A tour, row by row. Each plane passes through the instance, and has the same horizontal axis: ",
             mix_text(viewer.features(), stills.frames[0].plane.directions[0]),
             follows_step ? ", the way to the nearest boundary" : "",
             ". The vertical axis turns until the plane holds the feature that is named. Dashed steps are "
             "projected.");
  const double legend = Sheet::margin + columns * pitch.x + 14;
  const double top = sheet.begin(caption, legend + Sheet::legend_width);
  for (std::size_t k = 0; k < stills.frames.size(); ++k) {
    PlaneView view = dressed(viewer, std::move(stills.frames[k]), follows_step, Framing::moving);
    add_areas(view.scene, view.oblique.slice, false);
    const std::size_t row = k / columns;
    const PlanePoint origin{Sheet::margin + static_cast<double>(k % columns) * pitch.x,
                            top + side + static_cast<double>(row) * pitch.y};
    write_panel(sheet, view.scene, concat("still", k), view.scene.view, origin, side);
    const std::string name =
        k % 2 == 0 ? name_of(viewer.features(), stills.features[k / 2]) : "halfway to the next";
    sheet.text(origin.x + side / 2, origin.y + 16, shortened(name, 12, side), 12,
               concat(Sheet::centred, k % 2 == 0 ? "" : Sheet::soft));
    if (k > 0) continue;
    std::erase_if(view.scene.keys, [](const Key& key) { return key.layer == "shap" || key.layer == "data"; });
    sheet.write_legend({legend, top}, caption.classes, view.scene.keys);
  }
}

}  // namespace explore::detail
