#pragma once

#include <algorithm>
#include <numeric>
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

/// Chooses labels' places by what they would hide there.
class LabelPlacer {
 public:
  explicit LabelPlacer(const View& view) : view_(view) {}

  /// Keeps labels `margin` pixels from a line, at this cost for each segment.
  void avoid(const Polygon& line, double cost, double margin = 2) {
    for (std::size_t k = 1; k < line.size(); ++k)
      lines_.push_back(
          {view_.place(line[k - 1], Scene::pixels), view_.place(line[k], Scene::pixels), cost, margin});
  }
  void reserve(const Window& box) { taken_.push_back({.box = box}); }

  [[nodiscard]] double cost_of(const Window& box) const {
    if (std::min(box.lower.x, box.lower.y) < 2 || std::max(box.upper.x, box.upper.y) > Scene::pixels - 2)
      return barred;
    double cost = 0;
    for (const Line& line : lines_) {
      const PlanePoint margin{line.margin, line.margin};
      if (meets({box.lower - margin, box.upper + margin}, line.from, line.to)) cost += line.cost;
    }
    return cost;
  }

  /// Gives the labels that fit, each with its chosen place first and then a few that a report falls back on
  /// as it zooms. They choose in turn, and of several orders the one that hides least is kept.
  [[nodiscard]] std::vector<Label> place(std::vector<Label> labels) {
    std::vector<std::vector<Spot>> spots;
    for (const Label& label : labels) spots.push_back(spots_for(label));
    std::vector<std::size_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<const Spot*> best;
    double least = infinity<double>;
    for (std::size_t trial = 0; trial < 2 * order.size(); ++trial) {
      std::vector<Spot> taken = taken_;
      std::vector<const Spot*> chosen(labels.size());
      double cost = 0;
      for (const std::size_t k : order) {
        const auto free = std::find_if(spots[k].begin(), spots[k].end(),
                                       [&](const Spot& spot) { return is_free(spot, taken); });
        cost += free == spots[k].end() ? barred : free->cost;
        if (free != spots[k].end()) taken.push_back(*(chosen[k] = &*free));
      }
      if (cost < least) best = chosen;
      least = std::min(least, cost);
      std::rotate(order.begin(), order.begin() + 1, order.end());
      if (trial + 1 == order.size()) std::reverse(order.begin(), order.end());
    }
    std::vector<Label> placed;
    for (std::size_t k = 0; k < labels.size(); ++k) {
      if (best[k] == nullptr) continue;
      labels[k].places = {best[k]->place};
      for (const Spot& spot : spots[k]) {
        if (&spot != best[k] && labels[k].places.size() < 5) labels[k].places.push_back(spot.place);
      }
      taken_.push_back(*best[k]);
      placed.push_back(std::move(labels[k]));
    }
    return placed;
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
  /// A label at one place, in pixels, with the way from its object to its box.
  struct Spot {
    Place place{};
    Window box{};
    PlanePoint from{};
    PlanePoint to{};
    double cost = 0;
  };

  [[nodiscard]] static bool cut(PlanePoint a, PlanePoint b, PlanePoint c, PlanePoint d) {
    return cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
  }

  [[nodiscard]] static bool is_free(const Spot& spot, const std::vector<Spot>& taken) {
    return std::none_of(taken.begin(), taken.end(), [&](const Spot& other) {
      return overlap(spot.box, other.box) || meets(other.box, spot.from, spot.to) ||
             meets(spot.box, other.from, other.to) || cut(spot.from, spot.to, other.from, other.to);
    });
  }

  /// The cheapest first.
  [[nodiscard]] std::vector<Spot> spots_for(const Label& label) const {
    const PlanePoint size = label.size() + PlanePoint{2, 2};
    std::vector<Spot> spots;
    for (const Place& place : label.places) {
      if (!view_.holds(place.at)) continue;
      const PlanePoint at = view_.place(place.at, Scene::pixels) + place.shift;
      const PlanePoint way = place.gap * place.side;
      Spot spot{place, label_box(place, size, view_), at + 0.1 * way, at + way};
      spot.cost = cost_of(spot.box) + cost_per_pixel * place.gap;
      for (const auto& [from, to, cost, margin] : lines_) {
        if (cut(spot.from, spot.to, from, to)) spot.cost += cost / 5;
        if (from == to && margin > 4 && length(from - foot(from, at, spot.to)) < margin)
          spot.cost += cost / 2;
      }
      if (spot.cost < (label.names_area ? 2 : barred)) spots.push_back(spot);
    }
    std::stable_sort(spots.begin(), spots.end(),
                     [](const Spot& a, const Spot& b) { return a.cost < b.cost; });
    return spots;
  }

  View view_;
  std::vector<Line> lines_;
  std::vector<Spot> taken_;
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
    const Place near = places[k];
    for (const double gap : {24, 50, 85}) {
      for (const double slant : {0, -1, 1})
        places.push_back({near.at, near.side + slant * PlanePoint{near.side.y, near.side.x}, gap});
    }
  }
  return places;
}

}  // namespace explore::detail
