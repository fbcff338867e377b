#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "explore/regions/bounded/bounded_model.hpp"
#include "explore/regions/sections/plane.hpp"
#include "explore/regions/trees/grid_forest.hpp"

// A stepwise model's classes on a polygon of a plane, or on a box. A cell is cut at the model's own
// thresholds until bounds on the scores prove one class throughout, which takes far fewer cells than there
// are regions.
namespace explore::detail {

/// A convex polygon of a plane, which must outlive it.
template <std::floating_point Scalar>
struct PolygonCell {
  const ObliquePlane<Scalar>* plane;
  Polygon corners;

  [[nodiscard]] Interval<Scalar> span(Index feature) const {
    if (!plane->moves(feature)) return {plane->origin[feature], plane->origin[feature]};
    Interval<Scalar> values{infinity<Scalar>, -infinity<Scalar>};
    for (const PlanePoint corner : corners) {
      const Scalar value = plane->value_at(feature, corner);
      values = {std::min(values.lower, value), std::max(values.upper, value)};
    }
    return values;
  }

  /// The part below or above a threshold. Empty if it has no area.
  [[nodiscard]] std::optional<PolygonCell> part(Index feature, Scalar threshold, bool above) const {
    const double sign = above ? -1 : 1;
    const auto room = static_cast<double>(threshold - plane->origin[feature]);
    PolygonCell kept{plane, clip(corners, sign * plane->slope_of(feature), sign * room)};
    return area(kept.corners) > 0 ? std::optional(std::move(kept)) : std::nullopt;
  }
};

template <std::floating_point Scalar>
struct BoxCell {
  Box<Scalar> box;

  [[nodiscard]] Interval<Scalar> span(Index feature) const {
    return {box.lower[feature], box.upper[feature]};
  }

  /// The part below or above a threshold. Empty if it has no volume.
  [[nodiscard]] std::optional<BoxCell> part(Index feature, Scalar threshold, bool above) const {
    BoxCell kept = *this;
    if (above) {
      kept.box.lower[feature] = std::max(box.lower[feature], threshold);
    } else {
      kept.box.upper[feature] = std::min(box.upper[feature], threshold);
    }
    return kept.box.lower[feature] < kept.box.upper[feature] ? std::optional(std::move(kept)) : std::nullopt;
  }
};

template <std::floating_point Scalar, class Shape>
[[nodiscard]] Box<Scalar> bounding_box(const Shape& cell, Index features) {
  Box<Scalar> box{Vector<Scalar>(features), Vector<Scalar>(features)};
  for (Index i = 0; i < features; ++i) {
    const Interval<Scalar> values = cell.span(i);
    box.lower[i] = values.lower;
    box.upper[i] = values.upper;
  }
  return box;
}

template <class Shape>
using ClassCellVisitor = std::function<void(const Shape&, Index class_index)>;

/// Of an ensemble. Invariant: a cell's steps hold all of its inner points, and lie within its parent's.
template <std::floating_point Scalar, class Shape>
class ForestCells {
 public:
  using Real = Working<Scalar>;

  /// `meter` and `visit` must outlive this.
  /// @throws GaveOut
  ForestCells(const TreeEnsemble<Scalar>& ensemble, const Shape& whole, Meter& meter,
              const ClassCellVisitor<Shape>& visit)
      : grid_(ensemble, bounding_box<Scalar>(whole, std::ssize(ensemble.features()))),
        votes_(grid_.whole()),
        work_(meter),
        visit_(visit) {}

  /// @throws GaveOut
  void run(const Shape& whole) { settle(whole, grid_.forest(), grid_.whole()); }

 private:
  void settle(const Shape& cell, const GridForest<Scalar>& outer, GridBox steps) {
    work_.charge(8 * grid_.classes() * std::ssize(outer.nodes) + 64 * grid_.dimension());
    GridPoint middle;
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Interval<Scalar> values = cell.span(grid_.feature(a));
      const Steps around = steps[a];
      steps[a] = {std::clamp(grid_.step_at(a, values.lower), around.first, around.last),
                  std::clamp(grid_.step_at(a, values.upper), around.first, around.last)};
      middle.push_back((steps[a].first + steps[a].last) / 2);
    }
    GridForest<Scalar> forest;
    grid_.restrict(outer, steps, forest);
    const Index own = class_at(forest, middle);
    const std::optional<Index> rival = strongest_rival(forest, own);
    if (!rival) return visit_(cell, own);

    for (std::size_t t = 0; t < forest.roots.size(); ++t) {
      const Interval<Real> lead = lead_in(forest, t, own, *rival);
      votes_.add(forest.nodes[forest.roots[t]], static_cast<double>(lead.upper - lead.lower));
    }
    const GridNode split = votes_.take_best();
    const Steps both = steps[split.axis];
    for (const bool above : {false, true}) {
      steps[split.axis] = above ? Steps{split.cut + 1, both.last} : Steps{both.first, split.cut};
      const auto part = cell.part(grid_.feature(split.axis), grid_.edge(split.axis, split.cut + 1), above);
      if (part) settle(*part, forest, steps);
    }
  }

  [[nodiscard]] Index class_at(const GridForest<Scalar>& forest, const GridPoint& point) const {
    std::vector<Real> sums = forest.constant;
    for (const std::int32_t root : forest.roots)
      add_scaled(sums.data(), grid_.scores(*leaf_at(&forest.nodes[root], point)), Real(1), grid_.classes());
    return argmax(sums.data(), grid_.classes());
  }

  /// What the leaves of tree t add to own's lead over the rival.
  [[nodiscard]] Interval<Real> lead_in(const GridForest<Scalar>& forest, std::size_t t, Index own,
                                       Index rival) const {
    const Index end = t + 1 < forest.roots.size() ? forest.roots[t + 1] : std::ssize(forest.nodes);
    Interval<Real> lead{infinity<Real>, -infinity<Real>};
    for (Index n = forest.roots[t]; n < end; ++n) {
      if (!forest.nodes[n].is_leaf()) continue;
      const Real* scores = grid_.scores(forest.nodes[n]);
      lead = {std::min(lead.lower, scores[own] - scores[rival]),
              std::max(lead.upper, scores[own] - scores[rival])};
    }
    return lead;
  }

  /// Empty if `own` is proven to win throughout. Sums of leaves are exact, so ties are seen as ties.
  [[nodiscard]] std::optional<Index> strongest_rival(const GridForest<Scalar>& forest, Index own) const {
    std::optional<Index> strongest;
    Real least = infinity<Real>;
    for (Index rival = 0; rival < grid_.classes(); ++rival) {
      if (rival == own) continue;
      Real lead = forest.constant[own] - forest.constant[rival];
      for (std::size_t t = 0; t < forest.roots.size(); ++t) lead += lead_in(forest, t, own, rival).lower;
      const bool is_beaten = lead > 0 || (lead == 0 && own < rival);
      if (is_beaten || lead >= least) continue;
      least = lead;
      strongest = rival;
    }
    return strongest;
  }

  Grid<Scalar> grid_;
  CutVotes votes_;
  BatchedMeter work_;
  const ClassCellVisitor<Shape>& visit_;
};

/// Of a stepwise model of several parts. `limits` holds the cell's inner points, and keeps the thresholds
/// that were cut already out of it.
/// @throws GaveOut
template <std::floating_point Scalar, class Shape>
void settle_bounded_cell(const BoundedModel<Scalar>& model, const Shape& cell, Box<Scalar> limits,
                         BatchedMeter& work, const ClassCellVisitor<Shape>& visit) {
  for (const Index i : varying_axes(limits)) {
    const Interval<Scalar> values = cell.span(i);
    const Scalar lower = std::clamp(values.lower, limits.lower[i], limits.upper[i]);
    limits.upper[i] = std::clamp(values.upper, limits.lower[i], limits.upper[i]);
    limits.lower[i] = lower;
  }
  const std::vector<Index> axes = varying_axes(limits);
  const Patch<Scalar> patch(axes, limits, limits.lower);
  const Enclosure<Scalar> enclosure = model.encloser->enclose(patch);
  work.charge(enclosure.operations);
  const Index own = argmax(model.scores(limits.lower));
  bool is_proven = true;  // Rounding decides a near tie, so that is cut down to single regions.
  for (Index rival = 0; rival < model.classes() && is_proven; ++rival)
    is_proven = rival == own || model.lead(enclosure, patch, own, rival).range.lower > zero_tolerance<double>;
  const auto cut = std::max_element(enclosure.cuts.begin(), enclosure.cuts.end(),
                                    [](const auto& a, const auto& b) { return a.blame < b.blame; });
  if (is_proven || cut == enclosure.cuts.end() || cut->blame == 0) return visit(cell, own);

  const BoxSplit<Scalar> split{axes[cut - enclosure.cuts.begin()], cut->last_left};
  const std::array<Box<Scalar>, 2> sides = split.parts_of(limits);
  // Between "under t" and "up to t" lies the one value t, which has no volume.
  for (const int side : {0, 1}) {
    if (sides[side].lower[split.feature] == sides[side].upper[split.feature])
      return settle_bounded_cell(model, cell, sides[1 - side], work, visit);
  }
  for (const bool above : {false, true}) {
    if (const auto part = cell.part(split.feature, split.last_left, above))
      settle_bounded_cell(model, *part, sides[above ? 1 : 0], work, visit);
  }
}

/// Parts `whole` into cells of one class each. The geometry must be stepwise.
template <std::floating_point Scalar, class Shape>
[[nodiscard]] Stop for_each_class_cell(const ModelGeometry<Scalar>& geometry, const Shape& whole,
                                       Meter& meter, const ClassCellVisitor<Shape>& visit) {
  const Makeup<Scalar> makeup = geometry.makeup();
  try {
    if (const auto* ensemble = std::get_if<const TreeEnsemble<Scalar>*>(&makeup)) {
      ForestCells<Scalar, Shape>(**ensemble, whole, meter, visit).run(whole);
    } else {
      const BoundedModel<Scalar>& model = *std::get<const BoundedModel<Scalar>*>(makeup);
      BatchedMeter work(meter);
      settle_bounded_cell(model, whole, bounding_box<Scalar>(whole, std::ssize(model.encloser->features())),
                          work, visit);
    }
  } catch (const GaveOut& stop) {
    return stop.reason;
  }
  return std::nullopt;
}

}  // namespace explore::detail
