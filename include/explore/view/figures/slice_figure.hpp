#pragma once

#include <array>
#include <string>
#include <vector>

#include "explore/present/captions.hpp"
#include "explore/view/figures/sheet.hpp"
#include "explore/view/labels.hpp"

namespace explore::detail {

/// Puts the classes' areas under a scene's ground, and the regions if they are wanted.
inline void add_areas(Scene& scene, const Slice& plane, bool regions) {
  std::vector<Mark> under;
  for (Index k = 0; k < std::ssize(plane.areas); ++k)
    under.push_back({"", {{area_colour(k)}, ""}, {}, to_unit(plane.window, plane.areas[k])});
  if (regions) {
    under.push_back({"regions", {region_pen(), ""}});
    for (const Slice::Region& region : plane.regions) {
      Polygon& outline = under.back().lines.emplace_back(to_unit(plane.window, region.polygon));
      outline.push_back(outline.front());
    }
  } else {
    std::erase_if(scene.keys, [](const Key& key) { return key.layer == "regions"; });
  }
  scene.ground.insert(scene.ground.begin(), under.begin(), under.end());
}

/// A part of a scene, in a square of `pixels` whose lower left corner is `origin`. `id` must differ between
/// panels.
inline void write_panel(Sheet& sheet, const Scene& scene, std::string_view id, const View& view,
                        PlanePoint origin, double pixels) {
  const std::string frame = path_of(rectangle({0, 0}, {pixels, pixels}), true);
  sheet.begin_clip(id, frame, origin);
  sheet.draw({{ink::paper}, frame}, {});
  for (const std::vector<Mark>* marks : {&scene.ground, &scene.data, &scene.marks}) {
    for (const Mark& mark : *marks) {
      if (pixels < Scene::pixels && (mark.layer == "shap" || mark.layer == "data"))
        continue;  // They would fill it.
      if (!mark.glyph.path.empty()) {
        const PlanePoint at = view.place(mark.at, pixels);
        if (view.holds(mark.at)) sheet.draw(mark.glyph, {at.x, -at.y});
        continue;
      }
      Glyph shape{mark.glyph.pen, ""};
      for (Polygon line : mark.lines) {
        for (PlanePoint& p : line) p = view.place(p, pixels);
        shape.path += path_of(line, shape.pen.fill != "none");
      }
      if (!shape.path.empty()) sheet.draw(shape, {});
    }
  }
  sheet.end_clip();
  sheet.draw({{"none", ink::soft, 1}, frame}, origin);
}

/// Writes a scene with its labels, axes and legend.
class SliceFigure {
 public:
  /// Both must outlive this.
  SliceFigure(Sheet& sheet, const Scene& scene) : sheet_(&sheet), scene_(&scene) {}

  /// Gives the lower end of the axes' names.
  double write(const Caption& caption, const Slice& plane, const std::array<std::string, 2>& axes) {
    const View& view = scene_->view;
    const Window& window = plane.window;
    const Window seen{to_raw(window, view.corner),
                      to_raw(window, view.corner + PlanePoint{view.size, view.size})};
    const std::vector<Tick> rows = round_ticks(seen.lower.y, seen.upper.y, 9, plane.whole[1]);
    std::vector<Tick> columns = round_ticks(seen.lower.x, seen.upper.x, 9, plane.whole[0]);
    if (!columns.empty() && columns.back().text.size() > 6)
      columns = round_ticks(seen.lower.x, seen.upper.x, 5, plane.whole[0]);
    double widest = 0;
    for (const Tick& tick : rows) widest = std::max(widest, text_width(tick.text, 12));
    left_ = std::ceil(Sheet::margin + 30 + widest);
    const double legend = left_ + side + 26;
    top_ = sheet_->begin(caption, legend + Sheet::legend_width);
    write_panel(*sheet_, *scene_, "view", view, {left_, top_ + side}, side);
    for (const Label& label : scene_->labels) write_label(label);
    if (scene_->close_up) write_close_up(*scene_->close_up);
    sheet_->write_axes({{left_, top_}, {left_ + side, top_ + side}}, seen, columns, rows, axes);
    sheet_->write_legend({legend, top_}, caption.classes, scene_->keys);
    return top_ + side + 50;
  }

  [[nodiscard]] double left() const { return left_; }

 private:
  static constexpr double side = Scene::pixels;

  void write_label(const Label& label) {
    if (label.places.empty()) return;
    const Window box = label_box(label.places[0], label.size(), scene_->view);
    if (const Polygon leader = leader_of(label, scene_->view); !leader.empty())
      sheet_->draw({{"none", label.colour, 0.7}, path_of(leader, false)}, {left_, top_ + side});
    if (!label.names_area)
      sheet_->draw({{ink::paper, ink::paper, 2, "", 0.88}, path_of(rectangle(box.lower, box.upper), true)},
                   {left_, top_ + side});
    double y = top_ + side - box.upper.y - 1;
    for (const std::string& line : label.lines) {
      sheet_->text(left_ + (box.lower.x + box.upper.x) / 2, y += Label::line_height, line, Label::font_size,
                   concat(R"( text-anchor="middle" fill=")", label.colour, "\"",
                          label.names_area ? R"( font-weight="bold")" : ""));
    }
  }

  void write_close_up(const View& close_up) {
    constexpr double size = Scene::inset_pixels;
    const PlanePoint origin{left_ + scene_->inset.x, top_ + side - scene_->inset.y};
    sheet_->draw({{ink::paper, ink::paper, 6}, path_of(rectangle({0, 0}, {size, size + 15}), true)}, origin);
    write_panel(*sheet_, *scene_, "close-up", close_up, origin, size);
    sheet_->text(origin.x, origin.y - size - 5,
                 concat("Close-up, ×", significant(scene_->view.size / close_up.size * size / side, 2)), 11,
                 Sheet::soft);
  }

  Sheet* sheet_;
  const Scene* scene_;
  double left_ = 0;
  double top_ = 0;
};

}  // namespace explore::detail
