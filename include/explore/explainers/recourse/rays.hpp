#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/sensitivity/changes.hpp"

// Points a little way from a candidate.
namespace explore::detail {

/// Whether a point's scores give it to `target` as clearly as `goal` asks.
template <std::floating_point Scalar>
[[nodiscard]] bool meets_goal(const Query<Scalar>& goal, Index target, Vector<Scalar> scores) {
  if (argmax(scores) != target) return false;
  const Scalar own = std::exchange(scores[target], -infinity<Scalar>);
  return own >= goal.floor && (goal.lead == 0 || own - scores.maxCoeff() >= goal.lead);
}

/// A search's point lies in the closure of its class. This gives one in the class itself, `share` of the
/// ranges away, and with no further change if that can be had. Empty if the class is thinner than that.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<Vector<Scalar>> member_near(const ModelGeometry<Scalar>& geometry,
                                                        const ChangeSpace<Scalar>& space,
                                                        const Query<Scalar>& goal, const Hit<Scalar>& hit,
                                                        Scalar share) {
  const bool is_stepwise = geometry.abilities().stepwise;
  const auto range = [&](Index i) { return space.domain.upper[i] - space.domain.lower[i]; };
  const std::vector<Index> free = varying_axes(space.room_at(hit.point));
  Vector<Scalar> start = hit.point;
  Vector<Scalar> inward = Vector<Scalar>::Zero(start.size());
  Vector<Scalar> sparse_inward = inward;
  Vector<Scalar> onward = inward;
  for (const Index i : free) {
    const Scalar x = space.x[i];
    const bool may_stay = space.box.lower[i] <= x && x <= space.box.upper[i];
    if (may_stay && std::abs(start[i] - x) <= zero_tolerance<Working<Scalar>> * range(i)) start[i] = x;
    inward[i] = hit.inside[i] - start[i];
    if (is_stepwise && inward[i] != 0) inward[i] = std::copysign(range(i), inward[i]);
    if (start[i] != x) sparse_inward[i] = inward[i];
    onward[i] = start[i] - x;
  }
  const auto is_member = [&](const Vector<Scalar>& z) {
    return meets_goal(goal, hit.to_class, geometry.scores(z));
  };
  const auto keeps_equations = [&](const Vector<Scalar>& z) {
    return std::none_of(space.rules.begin(), space.rules.end(), [&](const LinearLimit<Scalar>& rule) {
      return rule.is_half_of_equation && rule.excess({z, z}).upper > 0;
    });
  };
  if ((is_stepwise || free.empty()) && is_member(start)) return start;
  for (const Scalar length : {share, 100 * share}) {
    for (const Vector<Scalar>* direction : {&sparse_inward, &onward, &inward}) {
      Scalar longest = 0;
      for (const Index i : free) longest = std::max(longest, std::abs((*direction)[i]) / range(i));
      Vector<Scalar> z = start;
      for (const Index i : free) {
        if ((*direction)[i] == 0) continue;
        const Scalar least = 16 * std::numeric_limits<Scalar>::epsilon() * std::abs(start[i]);
        const Scalar step = std::max(length * (std::abs((*direction)[i]) / longest), least);
        z[i] = std::clamp(start[i] + std::copysign(step, (*direction)[i]), space.box.lower[i],
                          space.box.upper[i]);
      }
      if (longest > 0 && (is_stepwise || keeps_equations(z)) && is_member(z)) return z;
    }
  }
  for (const Vector<Scalar>* z : std::initializer_list<const Vector<Scalar>*>{&start, &hit.point}) {
    if (is_member(*z)) return *z;
  }
  return std::nullopt;
}

/// The allowed point whose changed numbers go on from `point`, the longest by `share` of its range. If
/// `evenly` they all do, and otherwise in proportion. It may break a rule.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> carried_on(const ChangeSpace<Scalar>& space, const std::vector<Index>& numbers,
                                        Vector<Scalar> point, Scalar share, bool evenly) {
  const auto range = [&](Index i) { return space.domain.upper[i] - space.domain.lower[i]; };
  Scalar longest = 0;
  for (const Index i : numbers) {
    if (range(i) > 0) longest = std::max(longest, std::abs(point[i] - space.x[i]) / range(i));
  }
  for (const Index i : numbers) {
    const Scalar change = point[i] - space.x[i];
    if (change == 0 || longest == 0) continue;
    Scalar value = point[i] + share * (evenly ? std::copysign(range(i), change) : change / longest);
    if (space.is_discrete(i)) value = space.grid(i).nearest(value);
    value = std::clamp(value, space.first_allowed(i, space.box.lower[i], true),
                       space.first_allowed(i, space.box.upper[i], false));
    if (!space.gap_at(i, value)) point[i] = value;
  }
  return point;
}

}  // namespace explore::detail
