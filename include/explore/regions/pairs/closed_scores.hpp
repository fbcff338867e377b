#pragma once

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/pairs/twin_bounds.hpp"

namespace explore::detail::pairs {

/// The first axis of one run on which a cell has a level beside other values. A closed model takes only
/// boxes.
[[nodiscard]] inline std::optional<Index> mixed_axis(const PairSpace& space, const Cell& cell, Side side) {
  for (Index t = 0; t < space.trait_count(); ++t) {
    const Values& values = cell[space.axis(t, side)];
    if (!values.levels.empty() && !values.is_single()) return space.axis(t, side);
  }
  return std::nullopt;
}

/// A closed model's scores on a cell without a mixed axis, in the symbols of `bounds`. Empty if its own
/// bounds overflow.
[[nodiscard]] inline std::vector<Known> closed_scores(const BoundedModel<double>& model,
                                                      const PairSpace& space, const Cell& cell, Side side,
                                                      TwinBounds& bounds, Labour& labour) {
  Spot highest = corner_of(cell);
  for (std::size_t a = 0; a < cell.size(); ++a) highest[a].number = cell[a].has_numbers() ? cell[a].upper : 0;
  const Box<double> box{space.point(corner_of(cell), side), space.point(highest, side)};
  const std::vector<Index> columns = varying_axes(box);
  const Patch<double> patch(columns, box, centre(box));
  const Enclosure<double> enclosure = model.encloser->enclose(patch);
  labour.charge(enclosure.operations);
  std::vector<Known> scores(model.classes());
  if (columns.empty() || enclosure.is_constant()) {
    const Vector<double> exact = model.scores(box.lower);
    for (Index c = 0; c < exact.size(); ++c) scores[c] = Known::constant(exact[c]);
    return scores;
  }

  Doubt doubt;
  std::vector<Form> steps(columns.size());
  for (Index k = 0; k < std::ssize(columns); ++k) {
    const Index axis = space.axis(space.place_of(columns[k], side).trait, side);
    bounds.symbols().write(
        axis, [&](Value value) { return patch.step(k, value.number); }, steps[k]);
    if (enclosure.blame[k] > 0) doubt.shares.push_back({axis, enclosure.blame[k]});
    if (!enclosure.cuts.empty() && enclosure.cuts[k].blame > 0)
      doubt.shares.push_back({axis, enclosure.cuts[k].blame, Parting{enclosure.cuts[k].last_left}});
  }
  for (Index c = 0; c < model.classes(); ++c) scores[c] = Known::constant(model.map.offsets[c]);
  for (Index j = 0; j < std::ssize(enclosure.scores); ++j) {
    const Enclosed<>& own = enclosure.scores[j];
    if (!std::isfinite(half_width(own.rest))) return {};
    Known known{.range = own.range};
    for (Index k = 0; k < own.slopes.size(); ++k) known.form.add(own.slopes[k], steps[k]);
    bounds.add_doubt(known, own.rest, doubt);
    known.measure();
    for (Index c = 0; c < model.classes(); ++c) {
      scores[c].add(model.map.weights(c, j), known);
    }
  }
  return scores;
}

}  // namespace explore::detail::pairs
