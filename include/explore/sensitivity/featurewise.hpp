#pragma once

#include <optional>
#include <vector>

#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/change_search.hpp"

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
  std::optional<SingleChange<Scalar>> down{};  ///< Empty if no change within the range does it.
  std::optional<SingleChange<Scalar>> up{};
  std::vector<CategoryChange> categories{};  ///< The other categories that alter the class.
};

template <std::floating_point Scalar>
struct FeaturewiseDistances {
  std::vector<FeatureDistances<Scalar>> features;
  /// If `bounded`, each amount does alter the class, but a smaller or a further one may exist.
  Status status = Status::bounded;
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
  for (const auto [i, up] : moves)
    (up ? box.upper : box.lower)[i] = (up ? space.domain.upper : space.domain.lower)[i];
  space.box = std::move(box);
  return space;
}

}  // namespace detail

/// For each feature, the least change in it alone that alters the class. An integer moves to a whole
/// number. This is a property of the model, so it ignores what Feature::change allows.
template <Explainable Model>
[[nodiscard]] FeaturewiseDistances<typename Model::Scalar> featurewise_distances(
    const Model& model, const Instance<Model>& x, const FeaturewiseOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  detail::Meter meter(options.budget);
  const auto& ready = detail::prepared(model);
  const auto& geometry = detail::geometry_of(ready);
  const detail::ChangeSpace<Scalar> space(ready.features(), x, {.norm = Norm::l1}, {}, false);
  const Index own = predict(ready, x);
  const std::vector<Index> targets = detail::rivals(std::ssize(ready.classes()), own);

  FeaturewiseDistances<Scalar> result{std::vector<FeatureDistances<Scalar>>(x.size()), Status::exact};
  for (Index i = 0; i < x.size(); ++i) {
    if (std::isnan(x[i])) continue;
    const Feature<Scalar>& feature = ready.features()[i];
    for (Index k = 0; space.is_category[i] && k < std::ssize(feature.categories); ++k) {
      Vector<Scalar> other = x;
      other[i] = feature.code(k);
      if (const Index to = predict(ready, other); to != own) result.features[i].categories.push_back({k, to});
    }
    for (const bool up : {false, true}) {
      if (x[i] == (up ? space.domain.upper : space.domain.lower)[i]) continue;
      const auto hit =
          detail::nearest_change(geometry, detail::only_moving(space, {{i, up}}), targets, {meter});
      if (detail::status_of(hit, geometry) == Status::bounded) result.status = Status::bounded;
      if (hit.found())
        (up ? result.features[i].up : result.features[i].down) =
            SingleChange<Scalar>{std::abs(hit.point[i] - x[i]), hit.to_class};
    }
  }
  return result;
}

}  // namespace explore
