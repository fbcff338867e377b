#pragma once

#include <algorithm>
#include <vector>

#include "explore/sensitivity/featurewise.hpp"

namespace explore {

struct InteractionOptions {
  std::vector<Index> features{};  ///< Only pairs of these. Empty means all.
  Units units = Units::range;
  Budget budget{};
};

/// Two features, each moving one way. Distances are in L1, and infinite where no boundary is reached.
template <std::floating_point Scalar>
struct Interaction {
  Index first = 0;
  bool first_up = false;
  Index second = 0;
  bool second_up = false;
  Scalar alone = 0;     ///< The distance when only one may move, whichever is nearer.
  Scalar together = 0;  ///< The distance when both may.
  Scalar gain = 0;      ///< alone - together, and 0 if both are infinite.
};

template <std::floating_point Scalar>
struct Interactions {
  std::vector<Interaction<Scalar>> pairs;  ///< The greatest gain first, and among equals the nearest.
  Status status = Status::bounded;         ///< If `bounded`, pairs may be left out and distances too large.
};

/// How much nearer the boundary is when two features may move than when either moves alone. In L1 the
/// nearest point of a plane lies on an axis, so a linear model scores zero unless a range binds.
template <Explainable Model>
[[nodiscard]] Interactions<typename Model::Scalar> feature_interactions(
    const Model& model, const Instance<Model>& x, const InteractionOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  const auto& geometry = detail::geometry_of(ready);
  const detail::ChangeSpace<Scalar> space(ready.features(), x, {Norm::l1, options.units}, {}, false);
  const std::vector<Index> targets = detail::rivals(std::ssize(ready.classes()), predict(ready, x));
  for (const Index i : options.features)
    detail::check_feature_index(ready.features(), i, "the list of features");

  Interactions<Scalar> result{{}, Status::exact};
  const auto distance = [&](std::initializer_list<detail::Move> moves) {
    const auto hit = detail::nearest_change(geometry, detail::only_moving(space, moves), targets, {meter});
    if (detail::status_of(hit, geometry) == Status::bounded) result.status = Status::bounded;
    return hit.distance;
  };
  std::vector<std::pair<detail::Move, Scalar>> singles;
  for (const Index i : detail::varying_axes(space.domain)) {
    if (!options.features.empty() && std::count(options.features.begin(), options.features.end(), i) == 0)
      continue;
    for (const bool up : {false, true}) singles.emplace_back(detail::Move{i, up}, distance({{i, up}}));
  }
  for (const auto& [a, a_alone] : singles) {
    for (const auto& [b, b_alone] : singles) {
      if (a.feature >= b.feature || meter.out()) continue;
      const Scalar alone = std::min(a_alone, b_alone);
      Scalar together = distance({a, b});
      if (!(together < alone * (1 - detail::zero_tolerance<detail::Working<Scalar>>))) together = alone;
      result.pairs.push_back(
          {a.feature, a.up, b.feature, b.up, alone, together, together < alone ? alone - together : 0});
    }
  }
  if (meter.out()) result.status = Status::bounded;
  std::stable_sort(result.pairs.begin(), result.pairs.end(), [](const auto& p, const auto& q) {
    return p.gain != q.gain ? p.gain > q.gain : p.together < q.together;
  });
  return result;
}

}  // namespace explore
