#pragma once

#include <numbers>
#include <vector>

#include "explore/regions/sections/plane.hpp"
#include "explore/view/slice.hpp"

namespace explore::detail {

/// How one feature's axis looks in a slice.
struct AxisInSight {
  Index feature = 0;
  PlanePoint way;       ///< Of unit length.
  double presence = 1;  ///< The length of its projection: 1 if it lies in the slice.
};

/// Takes things of the whole space into a slice, along two features or oblique, as the unit square.
template <std::floating_point Scalar>
class Sight {
 public:
  /// Both must outlive this. Without `plane`, the slice is along its pair of features.
  explicit Sight(const Slice& slice, const ObliquePlane<Scalar>* plane = nullptr)
      : slice_(&slice), plane_(plane) {}

  [[nodiscard]] const Slice& slice() const { return *slice_; }
  [[nodiscard]] const ObliquePlane<Scalar>* plane() const { return plane_; }
  /// None if it is oblique.
  [[nodiscard]] std::vector<Index> axes() const {
    if (plane_ != nullptr) return {};
    return {slice_->pair.horizontal, slice_->pair.vertical};
  }
  [[nodiscard]] bool moves(Index i) const {
    return plane_ != nullptr ? plane_->moves(i) : i == slice_->pair.horizontal || i == slice_->pair.vertical;
  }

  [[nodiscard]] std::vector<AxisInSight> axes_in_sight() const {
    if (plane_ == nullptr) return {{slice_->pair.horizontal, {1, 0}}, {slice_->pair.vertical, {0, 1}}};
    std::vector<AxisInSight> all;
    for (Index i = 0; i < plane_->origin.size(); ++i) {
      if (!moves(i)) continue;
      const PlanePoint seen{static_cast<double>(plane_->directions[0][i]),
                            static_cast<double>(plane_->directions[1][i])};
      all.push_back({i, 1 / length(seen) * seen, length(seen)});
    }
    return all;
  }

  [[nodiscard]] PlanePoint place(const Vector<Scalar>& point) const {
    return to_unit(slice_->window,
                   plane_ != nullptr ? plane_->place_of(point) : in_plane(point, slice_->pair));
  }

  /// Of a linear function with this gradient in raw units.
  [[nodiscard]] PlanePoint slope_of(const Vector<Scalar>& gradient) const {
    const PlanePoint slope =
        plane_ != nullptr ? slope_within(*plane_, gradient) : in_plane(gradient, slice_->pair);
    const PlanePoint size = slice_->window.upper - slice_->window.lower;
    return {slope.x * size.x, slope.y * size.y};
  }

  /// The part of a convex polygon that lies in a box, which holds the instance.
  [[nodiscard]] Polygon part_within(Polygon polygon, const Box<Scalar>& box) const {
    if (plane_ == nullptr) {
      polygon = clip(clip(polygon, {1, 0}, 1), {-1, 0}, 0);  // The window is the ranges.
      return clip(clip(polygon, {0, 1}, 1), {0, -1}, 0);
    }
    for (Index i = 0; i < plane_->origin.size(); ++i) {
      if (!moves(i)) continue;
      const PlanePoint slope = plane_->slope_of(i);
      polygon =
          clip_raw(polygon, slice_->window, slope, static_cast<double>(box.upper[i] - plane_->origin[i]));
      polygon = clip_raw(polygon, slice_->window, -1 * slope,
                         static_cast<double>(plane_->origin[i] - box.lower[i]));
    }
    return polygon;
  }

  /// Of a box that holds the instance.
  [[nodiscard]] Polygon section_of(const Box<Scalar>& box) const {
    if (plane_ == nullptr) return rectangle(place(box.lower), place(box.upper));
    return part_within(rectangle({-1, -1}, {2, 2}), box);
  }

  /// Of the ellipsoid that fills a box around the instance.
  [[nodiscard]] Polygon section_of_ellipsoid(const Box<Scalar>& box) const {
    constexpr int corners = 48;
    Polygon ring;
    for (int k = 0; k < corners; ++k) {
      const double angle = 2 * std::numbers::pi * k / corners;
      const PlanePoint way{-std::sin(angle), std::cos(angle)};
      if (plane_ == nullptr) {
        ring.push_back(to_raw({place(box.lower), place(box.upper)}, 0.5 * (way + PlanePoint{1, 1})));
        continue;
      }
      double radii_squared = 0;  // Of a unit step along `way`.
      for (Index i = 0; i < plane_->origin.size(); ++i) {
        const double step = dot(plane_->slope_of(i), way);
        if (step != 0)
          radii_squared += std::pow(2 * step / static_cast<double>(box.upper[i] - box.lower[i]), 2);
      }
      ring.push_back(to_unit(slice_->window, 1 / std::sqrt(radii_squared) * way));
    }
    return ring;
  }

 private:
  const Slice* slice_;
  const ObliquePlane<Scalar>* plane_;
};

}  // namespace explore::detail
