#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "explore/geometry/box_faces.hpp"
#include "explore/regions/sections/class_cells.hpp"
#include "explore/view/slice.hpp"

namespace explore {

using FeatureTriple = std::array<Index, 3>;

/// A box of three features, in raw units.
struct SpaceWindow {
  SpacePoint lower{};
  SpacePoint upper{};
};

struct FacetOptions {
  /// Default: the features' ranges, widened to hold the instance, and an integer's by half a unit.
  std::optional<SpaceWindow> window{};
  Budget budget{};
  Engine engine{};
};

/// A model's boundaries in three features, with the others held at an instance's values. All in raw units.
struct BoundaryFacets {
  /// A convex polygon between two classes, `first` the lower. It runs counter-clockwise as seen from
  /// `second`.
  struct Facet {
    Index first = 0;
    Index second = 0;
    std::vector<SpacePoint> corners;
  };

  FeatureTriple features{};
  SpaceWindow window{};
  std::array<bool, 3> whole{};  ///< As in a Slice.
  std::vector<Facet> facets{};
  /// A curved model has the facets of a stand-in. Beside them, each true score is within this of the
  /// stand-in's.
  double score_error = 0;
  bool complete = false;                   ///< Otherwise the work stopped, and facets are missing.
  Status status = Status::bounded;         ///< `exact` if complete and the model is piecewise linear.
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact`.
  Progress work{};
};

namespace detail {

[[nodiscard]] inline SpacePoint to_unit(const SpaceWindow& window, SpacePoint p) {
  for (int a = 0; a < 3; ++a) p[a] = (p[a] - window.lower[a]) / (window.upper[a] - window.lower[a]);
  return p;
}

[[nodiscard]] inline SpacePoint to_raw(const SpaceWindow& window, SpacePoint p) {
  for (int a = 0; a < 3; ++a) p[a] = std::lerp(window.lower[a], window.upper[a], p[a]);
  return p;
}

template <class Values>
[[nodiscard]] SpacePoint in_space(const Values& x, FeatureTriple axes) {
  return {static_cast<double>(x[axes[0]]), static_cast<double>(x[axes[1]]), static_cast<double>(x[axes[2]])};
}

/// @throws Error unless they are three different features that can be drawn.
template <std::floating_point Scalar>
[[nodiscard]] SpaceWindow whole_space(const Features<Scalar>& features, const Vector<Scalar>& x,
                                      FeatureTriple axes) {
  check_instance(features, x);
  for (const Index i : axes) check_axis(features, x, i, "the cube");
  const Window front = window_for<Scalar>(features, x, {axes[0], axes[1]}, std::nullopt);
  const Window side = window_for<Scalar>(features, x, {axes[1], axes[2]}, std::nullopt);
  if (axes[0] == axes[2])
    fail("the cube names ", mention(features, axes[0]), " twice. Give three different features.");
  return {{front.lower.x, front.lower.y, side.lower.y}, {front.upper.x, front.upper.y, side.upper.y}};
}

/// Finds the facets of one window.
template <std::floating_point Scalar>
class FacetFinder {
 public:
  /// All must outlive this. `found` has its features and its window.
  FacetFinder(const ModelGeometry<Scalar>& geometry, const Vector<Scalar>& x, const Effort& effort,
              BoundaryFacets& found)
      : geometry_(geometry), x_(x), effort_(effort), found_(found) {}

  [[nodiscard]] Stop run() {
    if (geometry_.abilities().stepwise) return add_steps();
    // A curved model's stand-in is closer on a smaller box.
    const int parts = geometry_.abilities().exact ? 1 : 4;
    for (int part = 0; part < parts * parts * parts; ++part) {
      const std::array<int, 3> place{part % parts, part / parts % parts, part / parts / parts};
      SpaceWindow unit;
      for (int a = 0; a < 3; ++a) {
        unit.lower[a] = static_cast<double>(place[a]) / parts;
        unit.upper[a] = static_cast<double>(place[a] + 1) / parts;
      }
      const Box<Scalar> box = box_of({to_raw(found_.window, unit.lower), to_raw(found_.window, unit.upper)});
      const auto add = [&](const Piece<Scalar>& piece) {
        add_boundaries(piece);
        return true;
      };
      if (const Stop stop = geometry_.for_each_piece(box, effort_, add).stopped_by) return stop;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Box<Scalar> box_of(const SpaceWindow& window) const {
    Box<Scalar> box{x_, x_};
    for (int a = 0; a < 3; ++a) {
      box.lower[found_.features[a]] = static_cast<Scalar>(window.lower[a]);
      box.upper[found_.features[a]] = static_cast<Scalar>(window.upper[a]);
    }
    return box;
  }

  /// As between two thresholds that differ only by rounding.
  [[nodiscard]] bool is_a_hair(const BoxFace& face) const {
    const SpacePoint lower = to_unit(found_.window, face.lower);
    const SpacePoint upper = to_unit(found_.window, face.upper);
    const auto side = [&](int turn) { return upper[(face.axis + turn) % 3] - lower[(face.axis + turn) % 3]; };
    return std::min(side(1), side(2)) < 1e-12;
  }

  [[nodiscard]] Stop add_steps() {
    std::vector<ColouredBox> cells;
    const Stop stop = for_each_class_cell<Scalar, BoxCell<Scalar>>(
        geometry_, {box_of(found_.window)}, effort_.meter, [&](const BoxCell<Scalar>& cell, Index k) {
          cells.push_back(
              {in_space(cell.box.lower, found_.features), in_space(cell.box.upper, found_.features), k});
        });
    for (const BoxFace& face : faces_between(cells)) {
      if (is_a_hair(face)) continue;
      std::vector<SpacePoint> corners = corners_of(face);
      if (face.above < face.below) std::reverse(corners.begin(), corners.end());
      found_.facets.push_back(
          {std::min(face.below, face.above), std::max(face.below, face.above), std::move(corners)});
    }
    return stop;
  }

  /// A row of raw units, with the window as the unit cube.
  template <class Gradient>
  [[nodiscard]] SpaceSide side_of(const Gradient& gradient, Scalar limit) const {
    const SpacePoint raw = in_space(gradient, found_.features);
    SpaceSide side{{}, static_cast<double>(limit)};
    for (int a = 0; a < 3; ++a) {
      side.normal[a] = raw[a] * (found_.window.upper[a] - found_.window.lower[a]);
      side.offset -= raw[a] * found_.window.lower[a];
    }
    return side;
  }

  void add_boundaries(const Piece<Scalar>& piece) {
    for (const DecisionBoundary<Scalar>& boundary : piece.boundaries) {
      std::vector<SpaceSide> sides;
      for (Index r = 0; r < boundary.M.rows(); ++r)
        sides.push_back(side_of(boundary.M.row(r), boundary.l[r]));
      std::vector<SpacePoint> corners = polygon_in_cube(side_of(boundary.normal, boundary.offset), sides);
      if (corners.empty()) continue;
      for (SpacePoint& corner : corners) corner = to_raw(found_.window, corner);
      found_.facets.push_back({boundary.first, boundary.second, std::move(corners)});
      found_.score_error = std::max(found_.score_error, static_cast<double>(piece.score_error));
    }
  }

  const ModelGeometry<Scalar>& geometry_;
  const Vector<Scalar>& x_;
  const Effort& effort_;
  BoundaryFacets& found_;
};

template <std::floating_point Scalar>
[[nodiscard]] BoundaryFacets facets_of(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                       FeatureTriple axes, const FacetOptions& options) {
  BoundaryFacets found{axes, options.window.value_or(whole_space(model.features(), x, axes))};
  const std::vector<Index> whole = whole_axes(model.features(), x, {axes.begin(), axes.end()});
  for (int a = 0; a < 3; ++a) {
    const double side = found.window.upper[a] - found.window.lower[a];
    if (!(side > 0 && std::isfinite(side)))
      fail("the window has no volume. Give finite corners, the lower first.");
    found.whole[a] = std::count(whole.begin(), whole.end(), axes[a]) > 0;
  }
  const SharedGeometry<Scalar> centred =
      whole.empty() ? nullptr : geometry_of(model).centred_on_whole_values(whole);
  Meter meter(options.budget);
  const Effort effort{meter, options.engine};
  const Stop stop = FacetFinder<Scalar>(centred ? *centred : geometry_of(model), x, effort, found).run();
  note_ending(found, model, stop, meter);
  return found;
}
EXPLORE_COMPILED_ONCE(facets_of);

}  // namespace detail

/// The facets of the model's boundaries along three features, with the others held at x's values.
/// @throws Error unless they are three numeric features that have a value in x, and the window has a volume.
template <Explainable Model>
[[nodiscard]] BoundaryFacets boundary_facets(const Model& model, const Instance<Model>& x,
                                             FeatureTriple features, const FacetOptions& options = {}) {
  return detail::facets_of(detail::prepared(model), x, features, options);
}

}  // namespace explore
