#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/view/labels.hpp"

namespace explore::detail {

enum class Framing {
  fitted,  ///< The view is fitted to the objects.
  whole,   ///< The view is the whole window.
  moving,  ///< The same, for one frame of many. It has no labels, which would jump about.
};

/// Collects the objects on one slice, and then chooses the view and places the labels between them.
class Canvas {
 public:
  /// `plane` must outlive this. `home` is the instance's place.
  Canvas(const Slice& plane, PlanePoint home, Framing framing)
      : plane_(&plane), framing_(framing), home_(home), bounds_{home_, home_} {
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

  /// The view will hold this point.
  void include(PlanePoint p) { bounds_ = widened(bounds_, p); }
  /// As `include`, and a close-up is made if the point is too near the instance to make out.
  void resolve(PlanePoint p) {
    include(p);
    const double step = length(p - home_);
    if (step > 1e-5 && (!detail_ || step < length(*detail_ - home_))) detail_ = p;
  }

  void ground(std::string_view layer, const Pen& pen, std::vector<Polygon> lines) {
    scene_.ground.push_back({layer, {pen, ""}, {}, std::move(lines)});
  }
  void line(std::string_view layer, const Pen& pen, Polygon points) {
    scene_.marks.push_back({layer, {pen, ""}, {}, {std::move(points)}});
  }
  void boundaries(const Pen& pen) { scene_.marks.push_back({"", {pen, ""}, {}, lines_}); }
  /// Labels keep `radius` pixels away from it, all along `reach`, which is in pixels too and is kept in view.
  void glyph(std::string_view layer, Glyph shape, PlanePoint at, double radius, PlanePoint reach = {}) {
    scene_.marks.push_back({layer, std::move(shape), at});
    solids_.push_back({at, reach, radius});
  }
  void key(Key entry) { scene_.keys.push_back(std::move(entry)); }
  /// Its places are asked for once the view is known.
  void label(Label text, std::function<std::vector<Place>(const View&)> places) {
    labels_.emplace_back(std::move(text), std::move(places));
  }

  [[nodiscard]] Scene finish(const std::vector<std::string>& classes,
                             const std::function<std::vector<Mark>(const View&)>& data_in) {
    if (framing_ == Framing::fitted) choose_view();
    const View& view = scene_.view;
    LabelPlacer placer(view);
    scene_.data = data_in(view);
    if (framing_ == Framing::moving) {
      choose_close_up(placer);
      return std::move(scene_);
    }
    for (const Mark& dot : scene_.data) placer.avoid({dot.at, dot.at}, 0.4 * dot.glyph.pen.opacity, 4);
    for (const Mark& mark : scene_.marks) {
      for (const Polygon& points : mark.lines) placer.avoid(points, 4);
    }
    for (const auto& [at, reach, radius] : solids_)
      placer.avoid({at, at + view.size / Scene::pixels * reach}, 12, radius);
    choose_close_up(placer);
    for (auto& [text, places] : labels_) {
      text.places = places(view);
      scene_.labels.push_back(std::move(text));
    }
    scene_.labels = placer.place(std::move(scene_.labels));
    placer.avoid({{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}, 2, 0);
    for (Index k = 0; k < std::ssize(classes); ++k) name_area(k, classes[k], placer);
    return std::move(scene_);
  }

 private:
  struct Solid {
    PlanePoint at;
    PlanePoint reach;
    double radius;
  };

  [[nodiscard]] static Window widened(const Window& box, PlanePoint p) {
    return {span_of(box.lower, p).lower, span_of(box.upper, p).upper};
  }

  /// The square around `middle`, moved to show little more than `limits`.
  [[nodiscard]] static View square_within(const Window& limits, PlanePoint middle, double size) {
    const auto corner = [size](double at, double lower, double upper) {
      return std::max(lower, std::min(at - size / 2, upper - size));
    };
    return {
        {corner(middle.x, limits.lower.x, limits.upper.x), corner(middle.y, limits.lower.y, limits.upper.y)},
        size};
  }

  /// Square, so that angles and lengths are true in range units. A glyph's reach depends on the view's size
  /// and adds to it, which a few rounds settle.
  void choose_view() {
    for (int round = 0; round < 4; ++round) {
      const double pixel = scene_.view.size / Scene::pixels;
      const PlanePoint rim{14 * pixel, 14 * pixel};
      Window wanted = bounds_;
      Window limits{-1 * rim, PlanePoint{1, 1} + rim};
      for (const auto& [at, reach, radius] : solids_) {
        if (reach == PlanePoint{}) continue;
        const PlanePoint tip = at + pixel * (1 + 16 / length(reach)) * reach;
        wanted = widened(wanted, tip);
        limits = widened(limits, tip);
      }
      const auto side = [](const Window& box) {
        return std::max(box.upper.x - box.lower.x, box.upper.y - box.lower.y);
      };
      const double size = std::clamp(1.1 * side(wanted) + 0.1, 0.36, side(limits));
      scene_.view = square_within(limits, 0.5 * (wanted.lower + wanted.upper), size);
    }
  }

  void choose_close_up(LabelPlacer& placer) {
    const double step = detail_ ? length(*detail_ - home_) : infinity<double>;
    if (step / scene_.view.size * Scene::pixels > 32) return;
    const double to_line = way_out_ ? length(*way_out_ - home_) : 0;
    const double size = 2.8 * std::clamp(to_line, step, 1.5 * step);
    const PlanePoint rim{0.12 * size, 0.12 * size};
    scene_.close_up = square_within({-1 * rim, PlanePoint{1, 1} + rim}, 0.5 * (home_ + *detail_), size);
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

  bool keep(Label text, LabelPlacer& placer) {
    std::vector<Label> placed = placer.place({std::move(text)});
    if (!placed.empty()) scene_.labels.push_back(std::move(placed[0]));
    return !placed.empty();
  }

  /// Writes a class's name in its area, where there is most room, or else points to it.
  void name_area(Index k, const std::string& name, LabelPlacer& placer) {
    constexpr int steps = 28;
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
    // With no side, a gap only ranks a place.
    for (const auto& [room, p] : by_room) {
      if (text.places.size() < 120)
        text.places.push_back({p, {}, 0.1 * static_cast<double>(text.places.size())});
    }
    if (keep(text, placer) || by_room.empty() || by_room.begin()->first < 2 * view.size / Scene::pixels)
      return;
    text.names_area = false;
    text.places = places_around(by_room.begin()->second, 18);
    keep(std::move(text), placer);
  }

  const Slice* plane_;
  Framing framing_;
  PlanePoint home_;
  Window bounds_;
  std::vector<Polygon> lines_;
  std::optional<PlanePoint> way_out_;  ///< The nearest point of a boundary within the slice.
  std::optional<PlanePoint> detail_;   ///< The point to resolve that is nearest to the instance.
  std::vector<Solid> solids_;
  std::vector<std::pair<Label, std::function<std::vector<Place>(const View&)>>> labels_;
  Scene scene_;
};

}  // namespace explore::detail
