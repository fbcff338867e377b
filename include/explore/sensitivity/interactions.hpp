#pragma once

#include <algorithm>
#include <optional>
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
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] Interactions<Scalar> find_interactions(const PreparedModel<Scalar>& model,
                                                     const Vector<Scalar>& x,
                                                     const InteractionOptions& options, Meter& meter) {
  const auto& geometry = geometry_of(model);
  const ChangeSpace<Scalar> space(model.features(), x, {Norm::l1, options.units}, {}, false);
  const std::vector<Index> targets = rivals(std::ssize(model.classes()), predict(model, x));
  for (const Index i : options.features) check_feature_index(model.features(), i, "the list of features");

  Interactions<Scalar> result;
  const auto distance = [&](std::initializer_list<Move> moves) {
    const auto hit = nearest_change(geometry, only_moving(space, moves), targets, {meter});
    result.stopped_by = graver(result.stopped_by, stop_of(hit, geometry));
    return hit.distance;
  };
  std::vector<std::pair<Move, Scalar>> singles;
  for (const Index i : varying_axes(domain_around(model.features(), x))) {
    if (!options.features.empty() && std::count(options.features.begin(), options.features.end(), i) == 0)
      continue;
    if (!meter.spend(0)) break;
    for (const bool up : {false, true}) singles.emplace_back(Move{i, up}, distance({{i, up}}));
  }
  for (const auto& [a, a_alone] : singles) {
    for (const auto& [b, b_alone] : singles) {
      if (meter.out()) break;
      if (a.feature >= b.feature || !meter.spend(0)) continue;
      const Scalar alone = std::min(a_alone, b_alone);
      Scalar together = distance({a, b});
      if (!(together < alone * (1 - zero_tolerance<Working<Scalar>>))) together = alone;
      result.pairs.push_back(
          {a.feature, a.up, b.feature, b.up, alone, together, together < alone ? alone - together : 0});
    }
  }
  if (meter.out()) result.stopped_by = graver(result.stopped_by, meter.reason());
  result.status = status_of(result.stopped_by, true);
  std::stable_sort(result.pairs.begin(), result.pairs.end(), [](const auto& p, const auto& q) {
    return p.gain != q.gain ? p.gain > q.gain : p.together < q.together;
  });
  return result;
}
EXPLORE_COMPILED_ONCE(find_interactions);

}  // namespace detail

/// How much nearer the boundary is when two features may move than when either moves alone. In L1 the
/// nearest point of a plane lies on an axis, so a linear model scores zero unless a range binds.
template <Explainable Model>
[[nodiscard]] Interactions<typename Model::Scalar> feature_interactions(
    const Model& model, const Instance<Model>& x, const InteractionOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::find_interactions(detail::prepared(model), x, options, meter);
  });
}

}  // namespace explore
