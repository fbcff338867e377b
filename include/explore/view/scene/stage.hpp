#pragma once

#include <string>

#include "explore/view/canvas.hpp"
#include "explore/view/findings.hpp"
#include "explore/view/scene/sight.hpp"

namespace explore::detail {

template <std::floating_point Scalar>
[[nodiscard]] std::string short_class_title(const PreparedModel<Scalar>& model, Index k) {
  return shortened(class_title(model, k), 12, 150);
}

/// How many features a step changes beside those that are `shown`.
template <std::floating_point Scalar, class Step>
[[nodiscard]] Index hidden_changes(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                   const Step& step, const std::vector<Index>& shown) {
  Vector<Scalar> sizes = importances(model, x, step);
  for (const Index i : shown) sizes[i] = 0;
  return (sizes.array() > zero_tolerance<double>).count();
}

/// What the marks of one picture are drawn from, and on.
template <std::floating_point Scalar>
struct Stage {
  const PreparedModel<Scalar>& model;
  const Findings<Scalar>& findings;
  const Sight<Scalar>& sight;
  Canvas canvas;

  [[nodiscard]] PlanePoint place(const Vector<Scalar>& point) const { return sight.place(point); }
  [[nodiscard]] std::string class_name(Index k) const { return short_class_title(model, k); }

  /// In how many features the end of a step differs from its place in the slice.
  template <class Step>
  [[nodiscard]] Index held_changes(const Step& step) const {
    const ObliquePlane<Scalar>* plane = sight.plane();
    if (plane == nullptr) return hidden_changes(model, findings.x, step, sight.axes());
    constexpr auto unseen = Scalar(1e-4);  // Of a range: far less than a pixel.
    const Vector<Scalar> seen = plane->point_at(plane->place_of(step.point));
    Index count = 0;
    for (Index i = 0; i < seen.size(); ++i) {
      const bool is_off = plane->ranges[i] > 0 ? std::abs(seen[i] - step.point[i]) > unseen * plane->ranges[i]
                                               : step.direction[i] != 0;
      count += is_off ? 1 : 0;
    }
    return count;
  }

  /// The smallest rectangle around a ring, or else the instance's place.
  [[nodiscard]] Window span_of_ring(const Polygon& ring) const {
    const PlanePoint first = ring.empty() ? canvas.home() : ring[0];
    Window box{first, first};
    for (const PlanePoint p : ring) box = {span_of(box.lower, p).lower, span_of(box.upper, p).upper};
    return box;
  }

  void label_projection(std::string_view layer, PlanePoint at) {
    canvas.label({layer, {"projection"}, ink::soft, {}, false, 11},
                 [at](const View&) { return places_around(at, 14.5); });
  }
};

}  // namespace explore::detail
