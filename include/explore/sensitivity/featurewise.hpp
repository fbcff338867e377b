#pragma once

#include <optional>
#include <vector>

#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/nearest_change.hpp"

namespace explore {

struct FeaturewiseOptions {
  Budget budget{};
};

/// A change of one feature alone that alters the class.
template <std::floating_point Scalar>
struct SingleChange {
  Scalar amount = 0;  ///< In raw units, and never negative.
  Index to_class = 0;
};

struct CategoryChange {
  Index category = 0;  ///< A position in Feature::categories.
  Index to_class = 0;
};

template <std::floating_point Scalar>
struct FeatureDistances {
  std::optional<SingleChange<Scalar>> down{};  ///< Empty if no change within the range was found to do it.
  std::optional<SingleChange<Scalar>> up{};
  std::vector<CategoryChange> categories{};  ///< The other categories that alter the class.
  /// Of each way by itself: `exact`, `none`, or `bounded` if it was not searched to the end.
  Status down_status = Status::none;
  Status up_status = Status::none;
  /// The other levels of a one-hot group that alter the class, at the column that is set or else at its
  /// first. `category` is the feature that becomes 1, or -1 if none does.
  std::vector<CategoryChange> levels{};
};

template <std::floating_point Scalar>
struct FeaturewiseDistances {
  std::vector<FeatureDistances<Scalar>> features;
  /// If `bounded`, each amount does alter the class, but a smaller or a further one may exist.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

namespace detail {

/// One feature, and the way that it may move.
struct Move {
  Index feature = 0;
  bool up = false;
};

/// The space in which nothing changes but by `moves`.
template <std::floating_point Scalar>
[[nodiscard]] ChangeSpace<Scalar> only_moving(ChangeSpace<Scalar> space, std::initializer_list<Move> moves) {
  Box<Scalar> box{space.x, space.x};
  for (const auto [i, up] : moves) {
    if (up) {
      box.upper[i] = space.domain.upper[i];
    } else {
      box.lower[i] = space.domain.lower[i];
    }
  }
  space.box = std::move(box);
  space.one_hot.clear();
  return space;
}

template <std::floating_point Scalar>
[[nodiscard]] FeaturewiseDistances<Scalar> find_featurewise(const PreparedModel<Scalar>& model,
                                                            const Vector<Scalar>& x, Meter& meter) {
  const auto& geometry = geometry_of(model);
  const ChangeSpace<Scalar> space(model.features(), x, {.norm = Norm::l1}, {}, false);
  const Index own = predict(model, x);
  const std::vector<Index> targets = rivals(std::ssize(model.classes()), own);

  FeaturewiseDistances<Scalar> result{std::vector<FeatureDistances<Scalar>>(x.size())};
  // Even a search that does nothing costs a pass over all features, and there are two for each.
  const auto must_stop = [&] {
    if (meter.spend(0)) return false;
    result.stopped_by = graver(result.stopped_by, meter.reason());
    return true;
  };
  const auto must_skip_switches = [&] { return x.size() > many_features && must_stop(); };
  const auto search = [&](Move move, std::optional<SingleChange<Scalar>>& change, Status& status) {
    const Index i = move.feature;
    if (x[i] == (move.up ? space.domain.upper : space.domain.lower)[i]) return;
    status = Status::bounded;
    if (must_stop()) return;
    const Hit<Scalar> hit = nearest_change(geometry, only_moving(space, {move}), targets, {meter});
    if (hit.found()) change = SingleChange<Scalar>{std::abs(hit.point[i] - x[i]), hit.to_class};
    status = status_of(stop_of(hit, geometry), hit.found());
    result.stopped_by = graver(result.stopped_by, stop_of(hit, geometry));
  };
  for (Index i = 0; i < x.size(); ++i) {
    const Feature<Scalar>& feature = model.features()[i];
    if (std::isnan(x[i]) || feature.one_hot) continue;
    FeatureDistances<Scalar>& distances = result.features[i];
    for (Index k = 0; space.is_category[i] && k < std::ssize(feature.categories); ++k) {
      if (must_skip_switches()) break;
      Vector<Scalar> other = x;
      other[i] = feature.code(k);
      if (const Index to = predict(model, other); to != own) distances.categories.push_back({k, to});
    }
    search({.feature = i, .up = false}, distances.down, distances.down_status);
    search({.feature = i, .up = true}, distances.up, distances.up_status);
  }
  for (const OneHotGroup& group : one_hot_groups(model.features())) {
    for (const Index level : group.other_levels(x)) {
      if (must_skip_switches()) break;
      if (const Index to = predict(model, group.switched(x, level)); to != own)
        result.features[group.speaker(x)].levels.push_back({level, to});
    }
  }
  result.status = status_of(result.stopped_by, true);
  return result;
}
EXPLORE_COMPILED_ONCE(find_featurewise);

}  // namespace detail

/// For each feature, the least change in it alone that alters the class. An integer moves to a whole
/// number. This is a property of the model, so it ignores what Feature::change allows.
template <Explainable Model>
[[nodiscard]] FeaturewiseDistances<typename Model::Scalar> featurewise_distances(
    const Model& model, const Instance<Model>& x, const FeaturewiseOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::find_featurewise(detail::prepared(model), x, meter);
  });
}

}  // namespace explore
