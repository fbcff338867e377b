#pragma once

#include <string>

#include "explore/view/figures/cube_figure.hpp"
#include "explore/view/figures/curve_figure.hpp"
#include "explore/view/figures/image_figure.hpp"
#include "explore/view/figures/plane_figures.hpp"
#include "explore/view/view_choice.hpp"

namespace explore::detail {

/// An SVG figure of any view but the slice.
[[nodiscard]] inline std::string draw_view(const Viewer& viewer, ViewKind view, const ViewChoice& choice,
                                           const std::string& note) {
  Caption caption{headline(viewer.model, viewer.findings), "", class_titles(viewer.model), note};
  Sheet sheet;
  if (view == ViewKind::plane) write_plane(sheet, caption, viewer, plane_view(viewer, choice.directions));
  if (view == ViewKind::tour) write_tour(sheet, caption, viewer);
  if (view == ViewKind::cube) CubeFigure(sheet, viewer, cube_view(viewer, choice.triple)).write(caption);
  if (view == ViewKind::curve) CurveFigure(sheet, viewer, curve_view(viewer, choice.feature)).write(caption);
  if (view == ViewKind::image)
    write_images(sheet, caption,
                 image_view(viewer.model, viewer.findings, choice.image.value(), viewer.account));
  return sheet.finish(caption);
}

}  // namespace explore::detail
