#pragma once

#include <algorithm>
#include <cmath>

#include "explore/view/figures/sheet.hpp"
#include "explore/view/scene/image_view.hpp"

namespace explore::detail {

/// The panels in a row, each with its scale and its sentence.
inline void write_images(Sheet& sheet, Caption& caption, const ImageView& view) {
  constexpr double room = 192;
  constexpr double gap = 18;
  const ImageShape& shape = view.shape;
  const double pixel = room / static_cast<double>(std::max(shape.height, shape.width));
  const PlanePoint size{pixel * static_cast<double>(shape.width), pixel * static_cast<double>(shape.height)};
  const auto columns = static_cast<double>(std::max<std::size_t>(view.panels.size(), 3));
  caption.subtitle = view.held;
  const double top = sheet.begin(caption, Sheet::margin + columns * (room + gap) - gap) + 26;
  double left = Sheet::margin;
  for (const ImageView::Panel& panel : view.panels) {
    sheet.text(left, top - 8, panel.title, 13, Sheet::bold);
    for (Index p = 0; p < shape.pixels(); ++p) {
      const Index row = p / shape.width;
      // Each reaches to the far corner and is painted over, so that no seam shows between two.
      const PlanePoint from{pixel * static_cast<double>(p % shape.width), pixel * static_cast<double>(row)};
      const PlanePoint rest{std::min(2 * pixel, size.x - from.x), -std::min(2 * pixel, size.y - from.y)};
      sheet.draw({{panel.colours[p]}, path_of(rectangle({0, 0}, rest), true)}, PlanePoint{left, top} + from);
    }
    sheet.draw({{"none", ink::soft, 1}, path_of(rectangle({0, 0}, {size.x, -size.y}), true)}, {left, top});
    double x = left;
    for (const auto& [colour, text] : panel.scale) {
      sheet.draw({{colour, ink::soft, 0.7}, "M0-10H11V1H0Z"}, {x, top + size.y + 19});
      sheet.text(x + 15, top + size.y + 19, text, 11, "");
      x += 24 + text_width(text, 11);
    }
    sheet.paragraph(left, top + size.y + 38, panel.text, 11.5, room, Sheet::soft);
    left += room + gap;
  }
}

}  // namespace explore::detail
