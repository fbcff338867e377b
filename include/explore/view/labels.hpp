#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "explore/view/marks.hpp"

namespace explore::detail {

/// The box of a label of `size` at a place, in a panel's pixels.
[[nodiscard]] inline Window label_box(const Place& place, PlanePoint size, const View& view) {
  const PlanePoint middle =
      view.place(place.at, Scene::pixels) + place.shift +
      PlanePoint{place.side.x * (size.x / 2 + place.gap), place.side.y * (size.y / 2 + place.gap)};
  return {middle - 0.5 * size, middle + 0.5 * size};
}

/// The thin line from a label at its first place to its object, in a panel's pixels. None if they are close.
[[nodiscard]] inline Polygon leader_of(const Label& label, const View& view) {
  const Place& place = label.places[0];
  if (place.gap * length(place.side) <= Label::near_gap) return {};
  const PlanePoint at = view.place(place.at, Scene::pixels) + place.shift;
  return {at + place.gap * place.side, at + label.clearance / length(place.side) * place.side};
}

[[nodiscard]] inline bool overlap(const Window& a, const Window& b) {
  return a.lower.x < b.upper.x && b.lower.x < a.upper.x && a.lower.y < b.upper.y && b.lower.y < a.upper.y;
}

[[nodiscard]] inline Window span_of(PlanePoint a, PlanePoint b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

[[nodiscard]] inline bool meets(const Window& box, PlanePoint from, PlanePoint to) {
  if (!overlap(box, span_of(from, to))) return false;
  int left = 0;
  for (const PlanePoint p : rectangle(box.lower, box.upper)) left += cross(to - from, p - from) > 0 ? 1 : 0;
  return left % 4 != 0 || from == to;
}

/// Ranks each label's places by what it would hide there, in the order of the labels.
class LabelPlacer {
 public:
  explicit LabelPlacer(const View& view) : view_(view) {}

  /// Keeps labels `margin` pixels from a line, at this cost for each segment.
  void avoid(const Polygon& line, double cost, double margin = 2) {
    for (std::size_t k = 1; k < line.size(); ++k)
      lines_.push_back(
          {view_.place(line[k - 1], Scene::pixels), view_.place(line[k], Scene::pixels), cost, margin});
  }
  void reserve(const Window& box) { taken_.push_back(box); }

  [[nodiscard]] double cost_of(const Window& box) const {
    if (std::min(box.lower.x, box.lower.y) < 2 || std::max(box.upper.x, box.upper.y) > Scene::pixels - 2)
      return barred;
    double cost = 0;
    for (const Window& other : taken_) cost += overlap(box, other) ? barred : 0;
    for (const Line& line : lines_) {
      const PlanePoint margin{line.margin, line.margin};
      if (meets({box.lower - margin, box.upper + margin}, line.from, line.to)) cost += line.cost;
    }
    return cost;
  }

  /// Leaves the few best places, which a report falls back on as it zooms. None if nothing fits.
  void place(Label& label) {
    const PlanePoint size = label.size();
    std::multimap<double, Place> ranked;
    for (const Place& place : label.places) {
      if (!view_.holds(place.at)) continue;
      const double cost = cost_of(label_box(place, size, view_)) + cost_of_way(place);
      if (cost < (label.names_area ? 2 : barred)) ranked.emplace(cost, place);
    }
    label.places.clear();
    for (const auto& [cost, place] : ranked) {
      if (label.places.size() < (label.names_area ? 3 : 6)) label.places.push_back(place);
    }
    if (label.places.empty()) return;
    const Window box = label_box(label.places[0], size, view_);
    const Polygon leader = leader_of(label, view_);
    if (!leader.empty()) lines_.push_back({leader[0], leader[1], barred, 2});
    reserve({box.lower - PlanePoint{2, 2}, box.upper + PlanePoint{2, 2}});
  }

 private:
  static constexpr double barred = 100;
  static constexpr double cost_per_pixel = 0.04;  ///< Of the gap between a label and its object.

  struct Line {
    PlanePoint from;
    PlanePoint to;
    double cost;
    double margin;
  };

  /// A thin line may cross no label, and had better be short and cross no other line.
  [[nodiscard]] double cost_of_way(const Place& place) const {
    const PlanePoint at = view_.place(place.at, Scene::pixels) + place.shift;
    const PlanePoint way = place.gap * place.side;
    const PlanePoint start = at + 0.1 * way;
    double cost = cost_per_pixel * place.gap;
    if (way == PlanePoint{}) return cost;
    for (const Window& other : taken_) cost += meets(other, start, at + way) ? barred : 0;
    for (const auto& [from, to, weight, margin] : lines_) {
      if (cross(way, from - at) * cross(way, to - at) < 0 &&
          cross(to - from, start - from) * cross(to - from, at + way - from) < 0)
        cost += std::min(weight, 20.0) / 5;
    }
    return cost;
  }

  View view_;
  std::vector<Line> lines_;
  std::vector<Window> taken_;
};

/// Around a point, from `gap` pixels away.
[[nodiscard]] inline std::vector<Place> places_around(PlanePoint at, double gap, PlanePoint shift = {}) {
  std::vector<Place> places;
  for (const double further : {0, 14, 28, 46, 70, 100}) {
    for (const double slant : {0.0, 1.0, -0.5, 0.5}) {
      PlanePoint side{1, slant};
      for (int quarter = 0; quarter < 4; ++quarter, side = {-side.y, side.x})
        places.push_back({at, side, (gap + further) / length(side), shift});
    }
  }
  return places;
}

/// Along the sides of a box that are in view: outside them, inside, and further out.
[[nodiscard]] inline std::vector<Place> places_beside(const Window& box, const View& view) {
  const Window seen{
      {std::max(box.lower.x, view.corner.x), std::max(box.lower.y, view.corner.y)},
      {std::min(box.upper.x, view.corner.x + view.size), std::min(box.upper.y, view.corner.y + view.size)}};
  std::vector<Place> places;
  for (const double out : {1, -1}) {
    for (const double along : {0.5, 0.25, 0.75, 0.1, 0.9}) {
      const PlanePoint p = to_raw(seen, PlanePoint{along, along});
      places.insert(places.end(), {{{p.x, box.upper.y}, {0, out}},
                                   {{p.x, box.lower.y}, {0, -out}},
                                   {{box.upper.x, p.y}, {out, 0}},
                                   {{box.lower.x, p.y}, {-out, 0}}});
    }
  }
  for (std::size_t k = 0, outside = places.size() / 2; k < outside; ++k) {
    for (const double gap : {24, 50, 85}) places.push_back({places[k].at, places[k].side, gap});
  }
  return places;
}

}  // namespace explore::detail
