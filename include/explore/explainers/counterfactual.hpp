#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/counterfactual_search.hpp"
#include "explore/sensitivity/nearest.hpp"

namespace explore {

template <std::floating_point Scalar>
struct Counterfactuals {
  std::vector<Counterfactual<Scalar>> counterfactuals;
  Scalar lower_bound = 0;  ///< Proven: none is nearer. Infinite if the status is `none`.
  /// If `bounded`, those listed are valid all the same, but nearer or further ones may exist. So it is
  /// with a black box's, which are `estimated`.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact` or `none`.
  Progress work{};
};

namespace detail {

/// The features whose change costs at least `share` of the largest one.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> main_changes(const ChangeSpace<Scalar>& space, const Vector<Scalar>& point,
                                              Scalar share) {
  Vector<Scalar> costs(point.size());
  for (Index i = 0; i < point.size(); ++i) costs[i] = space.cost(i, point[i]);
  std::vector<Index> features;
  for (Index i = 0; i < point.size(); ++i) {
    if (costs[i] > 0 && costs[i] >= share * costs.maxCoeff()) features.push_back(i);
  }
  return features;
}

/// The space in which feature i neither moves towards `value` nor switches to it.
template <std::floating_point Scalar>
[[nodiscard]] ChangeSpace<Scalar> without_change(ChangeSpace<Scalar> space, Index i, Scalar value) {
  if (space.is_category[i]) {
    space.keep_codes(i, [&](Scalar code) { return code != value; });
  } else if (value > space.x[i]) {
    space.box.upper[i] = std::min(space.box.upper[i], space.x[i]);
  } else {
    space.box.lower[i] = std::max(space.box.lower[i], space.x[i]);
  }
  return space;
}

/// Adds to `found`, which holds the nearest, until it has `count`. Each new one is the nearest that drops or
/// reverses a main change of every one before it. Best first: a space whose nearest point repeats all the
/// main changes of an earlier one gives way to the spaces that each forbid one of them.
template <std::floating_point Scalar>
void add_different(CounterfactualSearch<Scalar>& search, Scalar main_share, Index count, Meter& meter,
                   std::vector<Counterfactual<Scalar>>& found) {
  struct Branch {
    ChangeSpace<Scalar> space;
    std::optional<Counterfactual<Scalar>> nearest{};  ///< Empty until it is searched.
  };
  const ChangeSpace<Scalar>& whole = search.space();
  std::multimap<Scalar, Branch> open;
  open.emplace(found[0].distance, Branch{whole, found[0]});
  while (!open.empty() && std::ssize(found) < count && search.may_go_on(meter)) {
    auto node = open.extract(open.begin());
    Branch& branch = node.mapped();
    if (!branch.nearest) {
      Meter share(meter, share_for::further_counterfactual);
      branch.nearest = search.nearest(branch.space, share).best;
      if (!branch.nearest) continue;
      node.key() = branch.nearest->distance;
      open.insert(std::move(node));
      continue;
    }
    const Vector<Scalar>& point = branch.nearest->point;
    auto repeated = std::find_if(found.begin(), found.end(), [&](const Counterfactual<Scalar>& earlier) {
      const std::vector<Index> changes = main_changes(whole, earlier.point, main_share);
      return std::all_of(changes.begin(), changes.end(), [&](Index i) {
        return whole.is_category[i] ? point[i] == earlier.point[i]
                                    : branch.nearest->direction[i] * earlier.direction[i] > 0;
      });
    });
    if (repeated == found.end()) repeated = found.insert(found.end(), *branch.nearest);
    for (const Index i : main_changes(whole, repeated->point, main_share))
      open.emplace(node.key(), Branch{without_change(branch.space, i, repeated->point[i])});
  }
}

/// `nearest`, unless null, was found with the same metric, allowed changes and target.
template <std::floating_point Scalar>
[[nodiscard]] Counterfactuals<Scalar> find_counterfactuals(const PreparedModel<Scalar>& model,
                                                           const Vector<Scalar>& x,
                                                           const Matrix<Scalar>& background,
                                                           const CounterfactualOptions& options, Meter& meter,
                                                           const NearestBoundary<Scalar>* nearest) {
  CounterfactualSearch<Scalar> search(model, x, background, options);
  if (nearest != nullptr) search.start_from(hit_of(*nearest));
  Meter first_share(meter, options.count > 1 ? share_for::first_of_several : 1.0);
  const auto first = search.nearest(search.space(), first_share);
  std::vector<Counterfactual<Scalar>> found;
  if (first.best) {
    found.push_back(*first.best);
    // Only where the large changes cannot be avoided do the small ones make a difference.
    for (const Scalar main_share : {Scalar(0.5), Scalar(0.01)})
      add_different(search, main_share, options.count, meter, found);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.distance < b.distance; });
  const Stop stop = search.stopped_by(first.best.has_value());
  search.add_boxes(found, meter);
  return {std::move(found), first.lower_bound, status_of(stop, first.best.has_value()), stop};
}
EXPLORE_COMPILED_ONCE(find_counterfactuals);

template <std::floating_point Scalar>
[[nodiscard]] Counterfactuals<Scalar> find_trade_off(const PreparedModel<Scalar>& model,
                                                     const Vector<Scalar>& x,
                                                     const Matrix<Scalar>& background,
                                                     const CounterfactualOptions& options, Meter& meter) {
  CounterfactualSearch<Scalar> search(model, x, background, options);
  Meter first_share(meter, share_for::trade_off_step);
  const auto nearest = search.nearest(search.space(), first_share);
  std::vector<Counterfactual<Scalar>> found;
  const auto keep_if_nearer = [&](const std::optional<Counterfactual<Scalar>>& next) {
    if (next && (found.empty() || next->distance < found.back().distance * Scalar(0.9999)))
      found.push_back(*next);
  };
  ChangeSpace<Scalar> space = search.space();
  const Index most = nearest.best ? nearest.best->changes : 0;
  for (space.max_changes = 1; space.max_changes < most && search.may_go_on(meter); ++space.max_changes) {
    Meter share(meter, space.max_changes + 1 == most ? 1.0 : share_for::trade_off_step);
    keep_if_nearer(search.nearest(space, share).best);
  }
  keep_if_nearer(nearest.best);
  const Stop stop = search.stopped_by(nearest.best.has_value());
  search.add_boxes(found, meter);
  return {std::move(found), nearest.lower_bound, status_of(stop, nearest.best.has_value()), stop};
}
EXPLORE_COMPILED_ONCE(find_trade_off);

}  // namespace detail

/// The provably nearest point of another class, a hair past the boundary, and up to `count` - 1 more that
/// really differ; nearest first. The model confirms each as it is and after rounding to float32.
template <Explainable Model>
[[nodiscard]] Counterfactuals<typename Model::Scalar> counterfactuals(
    const Model& model, const Instance<Model>& x, const CounterfactualOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    return detail::find_counterfactuals<typename Model::Scalar>(
        ready, x, detail::checked_background(ready.features(), options.background), options, meter, nullptr);
  });
}

/// The price of changing fewer features: the nearest counterfactual with at most 1, 2, ... changes, leaving
/// out those that gain nothing. The last is the nearest of all. `options.count` is not used.
template <Explainable Model>
[[nodiscard]] Counterfactuals<typename Model::Scalar> counterfactual_trade_off(
    const Model& model, const Instance<Model>& x, const CounterfactualOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    return detail::find_trade_off(ready, x, detail::checked_background(ready.features(), options.background),
                                  options, meter);
  });
}

}  // namespace explore
