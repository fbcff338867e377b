#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "explore/view/labels.hpp"

namespace explore::detail {

/// Collects the objects on one slice, and then chooses the view and places the labels between them.
class Canvas {
 public:
  /// `plane` must outlive this. `instance` is in raw units.
  Canvas(const Slice& plane, PlanePoint instance)
      : plane_(&plane), home_(unit(instance)), bounds_{home_, home_} {
    for (const Slice::Boundary& boundary : plane.boundaries) {
      const PlanePoint from = unit(boundary.from);
      const PlanePoint to = unit(boundary.to);
      if (lines_.empty() || lines_.back().back() != from) lines_.push_back({from});
      lines_.back().push_back(to);
      const PlanePoint near = foot(home_, from, to);
      if (!way_out_ || length(near - home_) < length(*way_out_ - home_)) way_out_ = near;
    }
    if (way_out_) include(*way_out_);
  }

  [[nodiscard]] PlanePoint unit(PlanePoint raw) const { return to_unit(plane_->window, raw); }
  [[nodiscard]] PlanePoint home() const { return home_; }
  [[nodiscard]] const std::vector<Polygon>& boundaries() const { return lines_; }

  /// The view will hold this point.
  void include(PlanePoint p) {
    bounds_ = {{std::min(bounds_.lower.x, p.x), std::min(bounds_.lower.y, p.y)},
               {std::max(bounds_.upper.x, p.x), std::max(bounds_.upper.y, p.y)}};
  }
  /// As `include`, and a close-up is made if the point is too near the instance to make out.
  void resolve(PlanePoint p) {
    include(p);
    if (const double step = length(p - home_); step > 1e-5) detail_ = std::min(detail_, step);
  }

  void ground(std::string_view layer, const Pen& pen, std::vector<Polygon> lines) {
    scene_.ground.push_back({layer, {pen, ""}, {}, std::move(lines)});
  }
  void line(std::string_view layer, const Pen& pen, Polygon points) {
    scene_.marks.push_back({layer, {pen, ""}, {}, {std::move(points)}});
  }
  /// Labels keep `radius` pixels away from it, all along `reach`, which is in pixels too.
  void glyph(std::string_view layer, Glyph shape, PlanePoint at, double radius, PlanePoint reach = {}) {
    scene_.marks.push_back({layer, std::move(shape), at});
    solids_.push_back({at, reach, radius});
  }
  void key(Key entry) { scene_.keys.push_back(std::move(entry)); }
  /// Its places are asked for once the view is known. Earlier labels choose first.
  void label(Label text, std::function<std::vector<Place>(const View&)> places) {
    labels_.emplace_back(std::move(text), std::move(places));
  }

  [[nodiscard]] Scene finish(const std::vector<std::string>& classes) {
    choose_view();
    const View& view = scene_.view;
    LabelPlacer placer(view);
    for (const Polygon& boundary : lines_) placer.avoid(boundary, 1.5);
    for (const Mark& mark : scene_.marks) {
      for (const Polygon& points : mark.lines) placer.avoid(points, 2);
    }
    for (const auto& [at, reach, radius] : solids_)
      placer.avoid({at, at + view.size / Scene::pixels * reach}, 12, radius);
    choose_close_up(placer);
    for (auto& [text, places] : labels_) {
      text.places = places(view);
      keep(std::move(text), placer);
    }
    for (Index k = 0; k < std::ssize(classes); ++k) name_area(k, classes[k], placer);
    return std::move(scene_);
  }

 private:
  struct Solid {
    PlanePoint at;
    PlanePoint reach;
    double radius;
  };

  /// Square, so that angles and lengths are true in range units. It shows a little beyond the ranges' ends.
  void choose_view() {
    constexpr double rim = 0.025;
    const PlanePoint extent = bounds_.upper - bounds_.lower;
    const double size = std::clamp(1.25 * std::max(extent.x, extent.y) + 0.12, 0.45, 1 + 2 * rim);
    const PlanePoint middle = 0.5 * (bounds_.lower + bounds_.upper);
    const auto corner = [&](double at) { return std::max(-rim, std::min(at - size / 2, 1 + rim - size)); };
    scene_.view = {{corner(middle.x), corner(middle.y)}, size};
  }

  void choose_close_up(LabelPlacer& placer) {
    if (detail_ / scene_.view.size * Scene::pixels > 18) return;
    const double to_line = way_out_ ? length(*way_out_ - home_) : 0;
    const double size = 3.2 * std::clamp(to_line, detail_, 1.5 * detail_);
    scene_.close_up = {home_ - PlanePoint{size / 2, size / 2}, size};
    constexpr double far = Scene::pixels - Scene::inset_pixels - 12;
    const auto box_at = [](PlanePoint corner) {
      return Window{corner - PlanePoint{5, 5},
                    corner + PlanePoint{Scene::inset_pixels + 5, Scene::inset_pixels + 20}};
    };
    const auto cost = [&](PlanePoint corner) {
      return placer.cost_of(box_at(corner)) -
             length(box_at(corner).upper + corner - 2 * scene_.view.place(home_, Scene::pixels)) /
                 Scene::pixels;
    };
    const Polygon corners = rectangle({12, 12}, {far, far - 15});
    scene_.inset = *std::min_element(corners.begin(), corners.end(),
                                     [&](PlanePoint a, PlanePoint b) { return cost(a) < cost(b); });
    placer.reserve(box_at(scene_.inset));
  }

  void keep(Label text, LabelPlacer& placer) {
    placer.place(text);
    if (!text.places.empty()) scene_.labels.push_back(std::move(text));
  }

  /// Writes a class's name in its area, where there is most room.
  void name_area(Index k, const std::string& name, LabelPlacer& placer) {
    constexpr int steps = 20;
    const View& view = scene_.view;
    const std::vector<Polygon> rings = to_unit(plane_->window, plane_->areas[k]);
    std::multimap<double, PlanePoint, std::greater<>> by_room;
    for (int row = 1; row < steps && !rings.empty(); ++row) {
      for (int column = 1; column < steps; ++column) {
        const PlanePoint p = view.corner + view.size / steps * PlanePoint{1.0 * column, 1.0 * row};
        if (!encloses(rings, p)) continue;
        const int to_frame = std::min({row, steps - row, column, steps - column});
        double room = std::min(length(p - home_) / 2, view.size * to_frame / steps);
        for (const Polygon& ring : rings) {
          for (std::size_t c = 0; c < ring.size(); ++c)
            room = std::min(room, length(p - foot(p, ring[c], ring[(c + 1) % ring.size()])));
        }
        by_room.emplace(room, p);
      }
    }
    Label text{"", {shortened(name, Label::font_size, 170)}, class_colour(k, 2), {}, true};
    for (const auto& [room, p] : by_room) text.places.push_back({p});
    keep(std::move(text), placer);
  }

  const Slice* plane_;
  PlanePoint home_;
  Window bounds_;
  std::vector<Polygon> lines_;
  std::optional<PlanePoint> way_out_;  ///< The nearest point of a boundary within the slice.
  double detail_ = infinity<double>;
  std::vector<Solid> solids_;
  std::vector<std::pair<Label, std::function<std::vector<Place>(const View&)>>> labels_;
  Scene scene_;
};

}  // namespace explore::detail
