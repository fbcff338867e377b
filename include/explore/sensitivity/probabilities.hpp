#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "explore/core/neighbourhood.hpp"
#include "explore/regions/prepared_model.hpp"
#include "explore/sensitivity/box_search.hpp"
#include "explore/sensitivity/estimate.hpp"
#include "explore/sensitivity/mixture.hpp"

namespace explore {

struct ProbabilityOptions {
  std::vector<Index> features{};  ///< Only these vary. Empty means all.
  /// The chance that a category is another one, each other being as likely: one value for all category
  /// features, or one for each feature of the model. A one-hot group takes the greatest of its columns'.
  std::vector<double> switch_chances{0.0};
  /// An estimate is refined until its `error` is under this. The default goes further where that is cheap.
  double tolerance = 1e-3;
  double width = 0.01;  ///< Bounds that cannot become exact are refined until they are this narrow.
  std::uint64_t seed = 0;
  Budget budget{};
  Engine engine{};
  int threads = 0;  ///< 0 is all.
};

/// The share of a neighbourhood in which each class is predicted. This is not the model's confidence.
template <std::floating_point Scalar>
struct ClassProbabilities {
  Vector<Scalar> probabilities;
  Vector<Scalar> lower;  ///< Always proven, so 0 and 1 where the status is `estimated`.
  Vector<Scalar> upper;
  Scalar error = 0;  ///< Exceeded about once in a thousand estimates. Not a proof; 0 where exact.
  Status status = Status::bounded;
  /// Why the proof stopped if the status is `bounded`, and why the sampling did if it is `estimated`.
  std::optional<StopReason> stopped_by{};
  Progress work{};
};

namespace detail {

/// Moves an estimate into the bounds, keeping its sum at 1.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> within_bounds(const Vector<Scalar>& estimate, const Vector<Scalar>& proven,
                                           Scalar unproven) {
  const Vector<Scalar> beyond = (estimate - proven).cwiseMax(0);
  if (!(beyond.sum() > 0)) return proven.array() + unproven / static_cast<Scalar>(proven.size());
  return proven + beyond / beyond.sum() * unproven;
}

/// All the mass, if one search shows that the whole box has one class. Otherwise none, and the reason is
/// `tolerance` unless the search was cut short. With `doubts_ties`, a tie counts as another class, since the
/// model's rounding may give a whole point to either.
template <std::floating_point Scalar>
[[nodiscard]] Shares<Scalar> shares_if_one_class(const ModelGeometry<Scalar>& geometry,
                                                 const Box<Scalar>& box, Index classes, bool doubts_ties,
                                                 const Effort& effort) {
  const Index own = argmax(geometry.scores(box.lower));
  Shares<Scalar> none{Vector<Scalar>::Zero(classes), StopReason::tolerance};
  if (argmax(geometry.scores(box.upper)) != own) return none;
  // Taking the integers for numbers searches more points, at less cost.
  Query<Scalar> query = query_for_any_point(box, rivals(classes, own));
  query.ties_win = doubts_ties;
  const Hit<Scalar> hit = geometry.nearest(query, effort);
  if (hit.found()) return none;
  if (!hit.complete()) return {none.proven, hit.stopped_by};
  return {Vector<Scalar>::Unit(classes, own), std::nullopt};
}

/// In few features quasi-random points converge fast, so the default tolerance gets one more digit there, as
/// far as a million points go.
template <std::floating_point Scalar>
[[nodiscard]] Estimate<Scalar> estimate_shares(const ModelGeometry<Scalar>& geometry,
                                               const Mixture<Scalar>& mixture, Index classes,
                                               const ProbabilityOptions& options, Meter& meter) {
  constexpr std::size_t few_features = 8;
  constexpr Index cheap_points = 1 << 20;
  Estimator<Scalar> estimator(geometry, mixture, classes, options.seed,
                              {meter, options.engine, options.threads});
  Estimate<Scalar> estimate = estimator.refine(options.tolerance, meter);
  const bool digit_is_cheap =
      mixture.varied().size() <= few_features && !mixture.lists_whole_values(geometry);
  if (estimate.stopped_by == StopReason::tolerance && options.tolerance == ProbabilityOptions{}.tolerance &&
      digit_is_cheap) {
    estimate = estimator.refine(options.tolerance / 10, meter, cheap_points);
    if (!meter.out()) estimate.stopped_by = StopReason::tolerance;
  }
  return estimate;
}

template <std::floating_point Scalar>
[[nodiscard]] ClassProbabilities<Scalar> probabilities_of(const PreparedModel<Scalar>& model,
                                                          const Density<Scalar>& density,
                                                          const ProbabilityOptions& options, Meter& meter) {
  if (!(options.tolerance >= 0 && options.width >= 0)) {
    fail("the tolerance is ", options.tolerance, " and the width ", options.width,
         ". Neither may be negative.");
  }
  const ModelGeometry<Scalar>& geometry = geometry_of(model);
  const Box<Scalar> box = support(density.marginals);
  check_box(model.features(), box);
  const Mixture<Scalar> mixture(model.features(), density, options.switch_chances, options.features);
  const Index classes = std::ssize(model.classes());

  const bool provable = mixture.is_exact_for(geometry);
  Shares<Scalar> shares{Vector<Scalar>::Zero(classes), StopReason::tolerance};
  // In many features, a search rules out the other classes far sooner than volumes do.
  const bool has_many_features = provable && geometry.abilities().exact && varying_axes(box).size() > 12;
  const bool lists_whole_values = mixture.lists_whole_values(geometry);
  if ((lists_whole_values || has_many_features) && mixture.switches().empty()) {
    Meter look(meter, share_for::one_class_throughout);
    shares =
        shares_if_one_class(geometry, box, classes, provable && lists_whole_values, {look, options.engine});
  }
  const auto prove = [&](double share) {
    Meter proof(meter, share);
    const Shares<Scalar> found =
        mixture.shares(geometry, classes, options.width, {proof, options.engine, options.threads});
    shares = {found.complete() ? found.proven : found.proven.cwiseMax(shares.proven).eval(),
              found.stopped_by};
  };
  // A stated limit drops no proof, and in many features most fail. So a long one comes after the estimate.
  const bool proof_comes_last = has_many_features && meter.limited() && !meter.is_thrifty();
  if (provable && !shares.complete())
    prove(proof_comes_last ? share_for::proof_before_estimate : share_for::proving_probabilities);
  Estimate<Scalar> estimate;
  if (!shares.complete()) {
    Meter sampling(meter, proof_comes_last ? share_for::estimate_before_proof : 1);
    estimate = estimate_shares(geometry, mixture, classes, options, sampling);
  }
  if (proof_comes_last && is_interruption(shares.stopped_by) && !meter.out()) prove(1);
  const Vector<Scalar> lower = shares.proven.cwiseMax(0).cwiseMin(1);
  if (shares.complete()) return {lower, lower, lower, 0, Status::exact};

  const bool proof_was_cut_short = (provable || is_interruption(shares.stopped_by)) && !meter.cancelled();
  const Scalar unproven = std::max<Scalar>(0, 1 - lower.sum());
  const Vector<Scalar> upper = (lower.array() + unproven).min(1);
  return {within_bounds(estimate.shares, lower, unproven).cwiseMin(upper),
          lower,
          upper,
          std::min(estimate.error, unproven),
          provable ? Status::bounded : Status::estimated,
          proof_was_cut_short ? shares.stopped_by : estimate.stopped_by};
}
EXPLORE_COMPILED_ONCE(probabilities_of);

/// `box`, with the features that are not chosen fixed at x.
template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> only_varying(const Features<Scalar>& features, const Box<Scalar>& box,
                                       const Vector<Scalar>& x, const std::vector<Index>& chosen) {
  if (chosen.empty()) return box;
  Box<Scalar> result{x, x};
  for (const Index i : chosen) {
    check_feature_index(features, i, "the list of varying features");
    result.lower[i] = box.lower[i];
    result.upper[i] = box.upper[i];
  }
  return result;
}

}  // namespace detail

/// How likely each class is if x is a little off.
///
/// Exact for a piecewise-linear model under uniform densities and histograms, and for trees under any
/// independent density, unless the budget runs out. An integer takes only whole values. Other models than
/// trees measure each combination of them, and give an estimate where there are too many.
template <Explainable Model, Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] ClassProbabilities<typename Model::Scalar> class_probabilities(
    const Model& model, const Instance<Model>& x, const Shape& neighbourhood = {},
    const ProbabilityOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    const auto domain = detail::only_varying(ready.features(), detail::domain_around(ready.features(), x), x,
                                             options.features);
    return detail::probabilities_of(ready, detail::placed(neighbourhood, ready.features(), x, domain),
                                    options, meter);
  });
}

/// The share of a box in which each class is predicted. Needs no ranges. Features that `options` does not
/// vary stay at the box's centre.
template <Explainable Model>
[[nodiscard]] ClassProbabilities<typename Model::Scalar> class_probabilities(
    const Model& model, const Box<typename Model::Scalar>& box, const ProbabilityOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    detail::check_box(ready.features(), box);
    const auto varied = detail::only_varying(ready.features(), box, detail::middle_of(ready.features(), box),
                                             options.features);
    const auto density = detail::keeping_whole<typename Model::Scalar>(detail::integers_of(ready.features()),
                                                                       {detail::uniform_on(varied)});
    return detail::probabilities_of(ready, density, options, meter);
  });
}

}  // namespace explore
