#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "explore/sensitivity/change_search.hpp"
#include "explore/sensitivity/cheap_point.hpp"

// How the measures ask for a ChangeSearch, and read its result.
namespace explore::detail {

/// `target` alone, or every class but `own`.
[[nodiscard]] inline std::vector<Index> rivals(Index classes, Index own, std::optional<Index> target = {}) {
  if (target && (*target < 0 || *target >= classes)) {
    fail("the target is class ", *target, ", but the model has ", classes, " classes. Count them from 0.");
  }
  std::vector<Index> result;
  for (Index k = 0; k < classes; ++k) {
    if (target ? k == *target : k != own) result.push_back(k);
  }
  return result;
}

/// A search leaves out what lies on its horizon. This one takes in `distance`, however that was rounded.
template <std::floating_point Scalar>
[[nodiscard]] Scalar horizon_including(Scalar distance) {
  return distance * (1 + 4 * std::numeric_limits<Scalar>::epsilon());
}

/// In L-infinity only the largest change costs anything, so branching may have moved other integers for no
/// gain. Each is put back, the cheapest first, if a point that is as near remains.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> without_needless_steps(const ModelGeometry<Scalar>& geometry,
                                                 const ChangeSpace<Scalar>& space, Query<Scalar> goal,
                                                 const Effort& effort, Hit<Scalar> hit) {
  std::vector<Index> moved = varying_axes(space.box);
  std::erase_if(moved, [&](Index i) {
    const Scalar x = space.x[i];
    return !space.is_discrete(i) || hit.point[i] == x || x < space.box.lower[i] || x > space.box.upper[i] ||
           (space.is_integer[i] && x != std::round(x));
  });
  if (moved.empty()) return hit;
  std::stable_sort(moved.begin(), moved.end(), [&](Index a, Index b) {
    return space.cost(a, hit.point[a]) < space.cost(b, hit.point[b]);
  });
  goal.targets = {hit.to_class};
  goal.horizon = horizon_including(hit.distance);
  ChangeSpace<Scalar> near = space;
  for (std::vector<Scalar>& codes : near.other_codes) codes.clear();
  for (const Index i : moved) {
    near.box = space.room_at(hit.point);
    for (const Index k : varying_axes(near.box)) {
      if (hit.point[k] == space.x[k]) near.fix(k);
    }
    near.box.lower[i] = near.box.upper[i] = space.x[i];
    Hit<Scalar> simpler = ChangeSearch<Scalar>(geometry, near, goal).run(effort);
    if (is_interruption(simpler.stopped_by) || simpler.stopped_by == StopReason::outlook) {
      hit.stopped_by = simpler.stopped_by;  // A complete answer must not depend on the budget.
      break;
    }
    if (!simpler.found()) continue;
    simpler.lower_bound = std::min(hit.lower_bound, simpler.distance);
    simpler.stopped_by = hit.stopped_by;
    hit = std::move(simpler);
  }
  return hit;
}

template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> search_changes(const ModelGeometry<Scalar>& geometry,
                                         const ChangeSpace<Scalar>& space, Query<Scalar> goal,
                                         const Effort& effort) {
  Hit<Scalar> hit = ChangeSearch<Scalar>(geometry, space, goal).run(effort);
  const bool point_matters = !goal.any && (space.weights.array() > 0).all();
  if (space.norm != Norm::linf || !point_matters || !hit.found() || !hit.complete()) return hit;
  return without_needless_steps(geometry, space, std::move(goal), effort, std::move(hit));
}
EXPLORE_COMPILED_ONCE(search_changes);

/// If the search gives out, a cheap point stands in where it is better. `rows` may be empty.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> nearest_change(const ModelGeometry<Scalar>& geometry,
                                         const ChangeSpace<Scalar>& space, std::vector<Index> targets,
                                         const Effort& effort, const Matrix<Scalar>& rows = {}) {
  Query<Scalar> goal;
  goal.targets = std::move(targets);
  const bool has_budget = effort.meter.spend(0);  // Of many searches, only one may overrun it.
  const Hit<Scalar> hit = search_changes(geometry, space, goal, effort);
  const bool may_gain = !hit.found() || (rows.rows() > 0 && hit.stopped_by != StopReason::arithmetic);
  if (hit.complete() || !may_gain || !has_budget || effort.meter.cancelled()) return hit;
  Hit<Scalar> cheap = CheapPoint<Scalar>(geometry, space, goal).find(rows);
  if (!(cheap.distance < hit.distance)) return hit;
  cheap.lower_bound = std::min(hit.lower_bound, cheap.distance);
  cheap.stopped_by = hit.stopped_by;
  return cheap;
}

/// The normal of the plane through `point` that is square to the step there, once that is weighted.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> normal_along_step(const ChangeSpace<Scalar>& space,
                                               const Vector<Scalar>& point) {
  Vector<Scalar> normal = Vector<Scalar>::Zero(point.size());
  for (const Index i : varying_axes(space.box))
    normal[i] = space.weights[i] * (space.weights[i] * (point[i] - space.x[i]));
  return normal;
}

/// Why a hit is neither exact nor proven absent. A stand-in's search ends when its bounds are close.
template <std::floating_point Scalar>
[[nodiscard]] Stop stop_of(const Hit<Scalar>& hit, const ModelGeometry<Scalar>& geometry) {
  if (hit.complete() && hit.found() && !geometry.abilities().exact) return StopReason::tolerance;
  return hit.stopped_by;
}

/// The status of a search.
[[nodiscard]] constexpr Status status_of(Stop stop, bool found) {
  if (stop) return Status::bounded;
  return found ? Status::exact : Status::none;
}

}  // namespace explore::detail
