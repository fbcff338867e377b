#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "explore/regions/regions.hpp"
#include "explore/view/polygons.hpp"

namespace explore {

/// The features along a picture's two axes.
struct FeaturePair {
  Index horizontal = 0;
  Index vertical = 1;

  bool operator==(const FeaturePair&) const = default;
};

/// A rectangle of the plane, in raw units.
struct Window {
  PlanePoint lower;
  PlanePoint upper;
};

struct SliceOptions {
  /// Default: the two features' ranges, widened to hold the instance, and an integer's by half a unit.
  std::optional<Window> window{};
  Budget budget{};
  Engine engine{};
};

/// A model on the plane through an instance along two features. All in raw units.
struct Slice {
  /// A linear region, on which class k's score at (x, y) is scores[k] . (x, y, 1).
  struct Region {
    Polygon polygon;
    std::vector<std::array<double, 3>> scores;
  };
  static constexpr std::size_t no_region = std::numeric_limits<std::size_t>::max();
  /// A class subspace: convex, and part of one region. An oblique slice of trees has `no_region`.
  struct Subspace {
    Index class_index = 0;
    std::size_t region = 0;
    Polygon polygon;
  };
  /// A straight piece of boundary, with the lower class, `first`, on its left.
  struct Boundary {
    Index first = 0;
    Index second = 0;
    PlanePoint from;
    PlanePoint to;
  };

  FeaturePair pair;
  Window window;
  std::vector<Region> regions{};
  std::vector<Subspace> subspaces{};
  /// For each class, the outlines of its joined subspaces. Holes run clockwise.
  std::vector<std::vector<Polygon>> areas{};
  std::vector<Boundary> boundaries{};
  /// For a curved model, the outlines of the band outside which each point's class is proven.
  std::vector<Polygon> doubtful{};
  /// No point of that band is further from a boundary than this, with the window as the unit square.
  double line_error = 0;
  bool complete = false;            ///< Otherwise the work stopped, and the polygons leave a part uncovered.
  Status status = Status::bounded;  ///< `exact` if complete and the model is piecewise linear.
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact`.
  Progress work{};
  /// Whether the horizontal and the vertical feature are integers. Only their whole values are the model's
  /// own.
  std::array<bool, 2> whole{};
};

namespace detail {

/// Whether the regions' formulas are those of a stand-in for the model.
[[nodiscard]] inline bool is_curved(const Slice& plane) {
  return !plane.doubtful.empty() || (plane.complete && plane.status != Status::exact);
}

/// Maps a window to the unit square, where tolerances mean the same along both axes.
[[nodiscard]] inline PlanePoint to_unit(const Window& window, PlanePoint p) {
  const PlanePoint size = window.upper - window.lower;
  return {(p.x - window.lower.x) / size.x, (p.y - window.lower.y) / size.y};
}

/// For a polygon, or a list of them.
template <class Part>
[[nodiscard]] std::vector<Part> to_unit(const Window& window, std::vector<Part> parts) {
  for (Part& part : parts) part = to_unit(window, std::move(part));
  return parts;
}

[[nodiscard]] inline PlanePoint to_raw(const Window& window, PlanePoint p) {
  return {std::lerp(window.lower.x, window.upper.x, p.x), std::lerp(window.lower.y, window.upper.y, p.y)};
}

[[nodiscard]] inline Polygon to_raw(const Window& window, Polygon polygon) {
  for (PlanePoint& p : polygon) p = to_raw(window, p);
  return polygon;
}

/// The part of a polygon of the unit square where normal . p <= offset holds in raw units.
[[nodiscard]] inline Polygon clip_raw(const Polygon& polygon, const Window& window, PlanePoint normal,
                                      double offset) {
  const PlanePoint size = window.upper - window.lower;
  return clip(polygon, {normal.x * size.x, normal.y * size.y}, offset - dot(normal, window.lower));
}

template <class Values>
[[nodiscard]] PlanePoint in_plane(const Values& x, FeaturePair pair) {
  return {static_cast<double>(x[pair.horizontal]), static_cast<double>(x[pair.vertical])};
}

/// Those of the axes that are integers, and whole in x.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> whole_axes(const Features<Scalar>& features, const Vector<Scalar>& x,
                                            std::vector<Index> axes) {
  std::erase_if(
      axes, [&](Index i) { return features[i].kind != FeatureKind::integer || x[i] != std::round(x[i]); });
  return axes;
}

/// `what` names the choice of features, for the message.
/// @throws Error unless feature i can be an axis of a picture through x.
template <std::floating_point Scalar>
void check_axis(const Features<Scalar>& features, const Vector<Scalar>& x, Index i, std::string_view what) {
  check_feature_index(features, i, what);
  if (!has_axis(features[i]))
    fail(mention(features, i), " is a category, so it has no axis. Plot numeric features.");
  if (std::isnan(x[i])) fail(mention(features, i), " is missing, so it has no axis. Plot another feature.");
}

template <std::floating_point Scalar>
[[nodiscard]] Window window_for(const Features<Scalar>& features, const Vector<Scalar>& x, FeaturePair pair,
                                const std::optional<Window>& chosen) {
  check_instance(features, x);
  for (const Index i : {pair.horizontal, pair.vertical}) check_axis(features, x, i, "the pair to plot");
  if (pair.horizontal == pair.vertical)
    fail("the pair to plot names ", mention(features, pair.vertical), " twice. Give two different features.");
  Box<Scalar> domain = chosen ? Box<Scalar>{x, x} : domain_around(features, x);
  for (const Index i : whole_axes(features, x, {pair.horizontal, pair.vertical})) {
    if (domain.lower[i] == domain.upper[i]) continue;
    domain.lower[i] -= Scalar(0.5);
    domain.upper[i] += Scalar(0.5);
  }
  const Window window = chosen.value_or(Window{in_plane(domain.lower, pair), in_plane(domain.upper, pair)});
  const PlanePoint size = window.upper - window.lower;
  if (!(size.x > 0 && size.y > 0)) {
    fail(mention(features, size.x > 0 ? pair.vertical : pair.horizontal),
         " has no width to draw. Give it a range, or plot another feature.");
  }
  return window;
}

/// Gathers the pieces of a slice as they stream past, and then joins them.
template <std::floating_point Scalar>
class SliceBuilder {
 public:
  SliceBuilder(FeaturePair pair, const Window& window, std::size_t classes)
      : slice_{pair, window}, tolerance_(tolerance_for(window)), tiles_(tolerance_), band_(tolerance_) {
    slice_.areas.resize(classes);
  }

  void add(const Piece<Scalar>& piece) {
    const LinearRegion<Scalar>& region = piece.region;
    const Polygon outline = polygon_of(region.M, region.l);
    if (!(area(outline) > 0)) return;
    slice_.regions.push_back({to_raw(slice_.window, outline), {}});
    for (Index k = 0; k < region.c.size(); ++k) {
      const PlanePoint slope = in_plane(region.T.row(k), slice_.pair);
      slice_.regions.back().scores.push_back({slope.x, slope.y, static_cast<double>(region.c[k])});
    }
    for (const ClassSubspace<Scalar>& subspace : piece.subspaces) {
      const Polygon tile = polygon_of(subspace.M, subspace.l);
      if (!(area(tile) > 0)) continue;
      slice_.subspaces.push_back(
          {subspace.class_index, slice_.regions.size() - 1, to_raw(slice_.window, tile)});
      tiles_.add(tile, subspace.class_index);
      if (piece.score_error > 0)
        add_doubt(tile, subspace.class_index, static_cast<double>(piece.score_error));
    }
  }

  /// A polygon of one class, in raw units, whose regions are not known.
  void add_cell(const Polygon& cell, Index class_index) {
    slice_.subspaces.push_back({class_index, Slice::no_region, cell});
    tiles_.add(to_unit(slice_.window, cell), class_index);
  }

  /// `class_at` is asked, in raw units, what lies behind an edge that rounding has left without a twin.
  template <std::invocable<PlanePoint> ClassAt>
  [[nodiscard]] Slice finish(const ClassAt& class_at) {
    const Window& window = slice_.window;
    std::vector<std::pair<PlanePoint, PlanePoint>> lines;
    for (const Tiling::Ring& ring : tiles_.rings()) {
      Polygon outline;
      for (std::size_t k = 0; k < ring.sides.size(); ++k) {
        auto [from, across] = ring.sides[k];
        const PlanePoint to = ring.sides[(k + 1) % ring.sides.size()].from;
        outline.push_back(to_raw(window, from));
        const PlanePoint behind = 0.5 * (from + to) + 16 * tolerance_ / length(to - from) *
                                                          PlanePoint{to.y - from.y, from.x - to.x};
        if (across < 0 && behind.x > 0 && behind.x < 1 && behind.y > 0 && behind.y < 1)
          across = class_at(to_raw(window, behind));
        if (across <= ring.colour) continue;
        slice_.boundaries.push_back({ring.colour, across, outline.back(), to_raw(window, to)});
        lines.emplace_back(from, to);
      }
      if (outline.size() > 2) slice_.areas[ring.colour].push_back(std::move(outline));
    }
    for (const Tiling::Ring& ring : band_.rings()) {
      slice_.doubtful.emplace_back();
      for (const Tiling::Side& side : ring.sides) slice_.doubtful.back().push_back(to_raw(window, side.from));
    }
    for (const Polygon& part : doubts_) widen_error(part, lines);
    return std::move(slice_);
  }

 private:
  /// A window far from the origin leaves fewer digits for the places within it.
  [[nodiscard]] static double tolerance_for(const Window& window) {
    const PlanePoint origin = to_unit(window, PlanePoint{});
    const double digits_lost = 1 + std::max(std::abs(origin.x), std::abs(origin.y));
    return std::clamp(16 * digits_lost * static_cast<double>(std::numeric_limits<Scalar>::epsilon()), 1e-10,
                      1e-4);
  }

  [[nodiscard]] Polygon polygon_of(const Matrix<Scalar>& M, const Vector<Scalar>& l) const {
    Polygon polygon = rectangle({0, 0}, {1, 1});
    for (Index r = 0; r < M.rows(); ++r)
      polygon = clip_raw(polygon, slice_.window, in_plane(M.row(r), slice_.pair), static_cast<double>(l[r]));
    return polygon;
  }

  /// Each true score is within `error` of the stand-in's, so a lead of more than twice that is a proof.
  void add_doubt(Polygon rest, Index own, double error) {
    const auto& scores = slice_.regions.back().scores;
    for (Index k = 0; k < std::ssize(scores); ++k) {
      if (k == own) continue;
      const PlanePoint slope{scores[own][0] - scores[k][0], scores[own][1] - scores[k][1]};
      const double offset = 2 * error - (scores[own][2] - scores[k][2]);
      Polygon part = clip_raw(rest, slice_.window, slope, offset);
      if (!(area(part) > 0)) continue;
      const bool all = part == rest;
      band_.add(part, 0);
      doubts_.push_back(std::move(part));
      if (all) return;
      rest = clip_raw(rest, slice_.window, -1 * slope, -offset);
    }
  }

  /// The distance to one segment is convex, so over a convex part it is greatest at a corner.
  void widen_error(const Polygon& part, const std::vector<std::pair<PlanePoint, PlanePoint>>& lines) {
    double least = infinity<double>;
    for (const auto& [from, to] : lines) {
      double furthest = 0;
      for (const PlanePoint p : part) furthest = std::max(furthest, length(p - foot(p, from, to)));
      least = std::min(least, furthest);
      if (least <= slice_.line_error) return;
    }
    slice_.line_error = least;
  }

  Slice slice_;
  double tolerance_;
  Tiling tiles_;
  Tiling band_;
  std::vector<Polygon> doubts_;
};

/// Gives a slice, or any other picture of a walk through regions, the status of that walk.
template <class Drawn, std::floating_point Scalar>
void note_ending(Drawn& drawn, const PreparedModel<Scalar>& model, Stop stop, const Meter& meter) {
  const RegionCount counted_regions = with_status(model, Count{0, stop});
  drawn.complete = !stop;
  drawn.status = counted_regions.status;
  drawn.stopped_by = counted_regions.stopped_by;
  drawn.work = meter.work();
}

template <std::floating_point Scalar>
[[nodiscard]] Slice slice_of(const PreparedModel<Scalar>& model, const Vector<Scalar>& x, FeaturePair pair,
                             const SliceOptions& options) {
  const Window window = window_for<Scalar>(model.features(), x, pair, options.window);
  const auto point_at = [&](PlanePoint p) {
    Vector<Scalar> point = x;
    point[pair.horizontal] = static_cast<Scalar>(p.x);
    point[pair.vertical] = static_cast<Scalar>(p.y);
    return point;
  };
  SliceBuilder<Scalar> builder(pair, window, model.classes().size());
  const Box<Scalar> box{point_at(window.lower), point_at(window.upper)};
  check_box(model.features(), box);
  Meter meter(options.budget);
  const auto add = [&](const Piece<Scalar>& piece) {
    builder.add(piece);
    return true;
  };
  const std::vector<Index> whole = whole_axes(model.features(), x, {pair.horizontal, pair.vertical});
  const SharedGeometry<Scalar> centred =
      whole.empty() ? nullptr : geometry_of(model).centred_on_whole_values(whole);
  const ModelGeometry<Scalar>& geometry = centred ? *centred : geometry_of(model);
  const Count count = geometry.for_each_piece(box, {meter, options.engine}, add);
  Slice result = builder.finish([&](PlanePoint p) { return argmax(geometry.scores(point_at(p))); });
  for (const Index i : whole) result.whole[i == pair.horizontal ? 0 : 1] = true;
  note_ending(result, model, count.stopped_by, meter);
  return result;
}
EXPLORE_COMPILED_ONCE(slice_of);

}  // namespace detail

/// The model's regions, classes and boundaries along two features, with the others held at x's values.
/// @throws Error unless they are two numeric features that have a value in x, and the window has an area.
template <Explainable Model>
[[nodiscard]] Slice slice(const Model& model, const Instance<Model>& x, FeaturePair pair,
                          const SliceOptions& options = {}) {
  return detail::slice_of(detail::prepared(model), x, pair, options);
}

}  // namespace explore
