#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/explainers/lime_column.hpp"
#include "explore/explainers/wide_ridge.hpp"

namespace explore {

struct LimeOptions {
  Output output = Output::confidence;
  std::optional<Index> class_index{};  ///< Whose weights are reported. Default: the predicted class.
  Index samples = 5000;
  std::optional<double> kernel_width{};  ///< In standard deviations. Default: 0.75 sqrt(features).
  double penalty = 1;
  Index fidelity_samples = 1000;
  std::uint64_t seed = 0;
  Budget budget{};  ///< If it runs out, the fit has fewer samples.
};

/// The fitted output is intercept + the sum of weights * input. A number's input is (value - mean) / scale,
/// and a category's is 1 where it is the instance's and 0 elsewhere. A missing value has the weight 0. A
/// one-hot group is a category, whose weight stands at the column that is set, or else at its first.
template <std::floating_point Scalar>
struct LimeExplanation {
  Vector<Scalar> weights;
  Scalar intercept = 0;
  Vector<Scalar> mean;
  Vector<Scalar> scale;
  Index class_index = 0;
  LinearSurrogate<Scalar> surrogate;  ///< The fits of all classes, in raw units.
  /// The share of the neighbourhood where it agrees with the model. For a regressor without cuts, the share
  /// of the value's variance there that it accounts for.
  double fidelity = 0;
  Index samples = 0;
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if it did all that was asked.
  Progress work{};
};

namespace detail {

/// The fit to LIME's samples, of which the first is the instance.
struct LimeFit {
  RidgeFit<double> ridge;
  Vector<double> at_instance;
  Index samples = 0;
  Stop stopped_by;
};

template <std::floating_point Scalar>
[[nodiscard]] LimeFit fit_lime(const BlackBox<Scalar>& model, const Vector<Scalar>& x,
                               const std::vector<LimeColumn<Scalar>>& columns, const LimeOptions& options,
                               double width, Random& random, Meter& meter) {
  constexpr Index least_samples = 100;           // Taken even when the budget is spent.
  constexpr Index most_inputs = Index{1} << 26;  // 512 MB.
  const Index d = x.size();
  const Index room = std::min(options.samples, std::max(least_samples, most_inputs / d));
  Matrix<double> inputs(d, room);
  Matrix<double> outputs(model.classes, room);
  Vector<double> masses(room);
  Meter sampling(meter, d <= many_features ? share_for::lime_samples_in_few_features
                                           : share_for::lime_samples_in_many_features);
  Vector<Scalar> z = x;
  Matrix<Scalar> block(d, model.points_at_a_time());
  Index n = 0;
  Index answered = 0;
  const auto ask_the_model = [&] {
    const Index count = n - answered;
    outputs.middleCols(answered, count) =
        model.outputs_at(options.output, block.leftCols(count)).template cast<double>();
    answered = n;
  };
  while (n < room && (sampling.spend() || n < least_samples)) {
    for (Index i = 0; i < d; ++i) {
      if (n > 0) columns[i].draw(random, z);
      inputs(i, n) = columns[i].input(z);
    }
    block.col(n - answered) = z;
    masses[n] = std::exp(-(inputs.col(n) - inputs.col(0)).squaredNorm() / (2 * width * width));
    if (++n - answered == block.cols()) ask_the_model();
  }
  if (answered < n) ask_the_model();

  const Vector<double> own_inputs = inputs.col(0);
  Meter fitting(meter, share_for::lime_fit);
  RidgeFit<double> fit =
      ridge_within<double>(fitting, inputs.leftCols(n), outputs.leftCols(n), masses.head(n), options.penalty);
  Vector<double> at_instance = fit.intercepts + fit.weights * own_inputs;
  const bool is_full = n == room && room < options.samples;
  return {std::move(fit), std::move(at_instance), n, is_full ? StopReason::capacity : StopReason::tolerance};
}

template <std::floating_point Scalar>
[[nodiscard]] LimeExplanation<Scalar> lime_of(const BlackBox<Scalar>& model, const Vector<Scalar>& x,
                                              const LimeBackground<Scalar>& background,
                                              const Density<Scalar>& density, const LimeOptions& options,
                                              Meter& meter) {
  const Index d = x.size();
  const double width = options.kernel_width.value_or(0.75 * std::sqrt(static_cast<double>(d)));
  if (options.samples < 2 || options.fidelity_samples < 1 || !(width > 0 && options.penalty > 0)) {
    fail("LIME has ", options.samples, " samples, ", options.fidelity_samples,
         " for its fidelity, the width ", width, " and the penalty ", options.penalty,
         ". Give 2 samples or more, and the rest positive.");
  }
  const Index explained = model.explained_class(options.class_index, x);
  const std::vector<OneHotGroup>& groups = background.groups();
  const std::vector<LimeSource>& sources = background.sources(meter);
  std::vector<LimeColumn<Scalar>> columns;
  for (Index i = 0; i < d; ++i) columns.emplace_back(model.features[i], x, i, sources[i]);
  for (Index g = 0; g < std::ssize(groups); ++g)
    columns[groups[g].speaker(x)] = LimeColumn<Scalar>(groups[g], x, sources[d + g]);

  Random random(options.seed);
  const LimeFit fit = fit_lime(model, x, columns, options, width, random, meter);
  LimeExplanation<Scalar> result{.weights = fit.ridge.weights.row(explained).template cast<Scalar>(),
                                 .intercept = static_cast<Scalar>(fit.ridge.intercepts[explained]),
                                 .mean = Vector<Scalar>(d),
                                 .scale = Vector<Scalar>(d),
                                 .class_index = explained,
                                 .surrogate = {x, fit.at_instance.cast<Scalar>(),
                                               fit.ridge.weights.cast<Scalar>(), std::vector<bool>(d)},
                                 .samples = fit.samples};
  result.surrogate.at_instance[0] += model.handicap_of(options.output);
  for (Index i = 0; i < d; ++i) {
    result.mean[i] = static_cast<Scalar>(columns[i].mean);
    result.scale[i] = static_cast<Scalar>(columns[i].scale);
    result.surrogate.is_category[i] = columns[i].is_category();
    if (result.scale[i] > 0)
      result.surrogate.slopes.col(i) /= columns[i].is_category() ? -1 : result.scale[i];
  }
  for (const OneHotGroup& group : groups) {
    if (group.level_of(x) != OneHotGroup::baseline) continue;
    // A switch away from the baseline shows only in the column that it sets, which may be any.
    for (const Index i : group.columns) {
      result.surrogate.slopes.col(i) = result.surrogate.slopes.col(group.speaker(x));
      result.surrogate.is_category[i] = true;
    }
  }
  const Probes probes(model, density, options.fidelity_samples, random, &meter);
  result.fidelity = model.decision.has_classes()
                        ? probes.fidelity_of(result.surrogate)
                        : probes.explained_variance(model, options.output, result.surrogate);
  result.stopped_by = graver(fit.stopped_by, meter.interruption());
  return result;
}
EXPLORE_COMPILED_ONCE(lime_of);

/// Cuts the fit to a regressor's output into the bands of `banded`, whose `cuts` are values.
template <std::floating_point Scalar>
void cut_into_bands(LimeExplanation<Scalar>& fit, const BlackBox<Scalar>& banded,
                    const std::vector<double>& cuts, const Density<Scalar>& density,
                    const LimeOptions& options, Meter& meter) {
  const Link link = options.output == Output::score ? banded.decision.own_link() : Link::of(ScoreKind::value);
  const ScoreMap<Scalar> map = Decision<Scalar>(2, link, {.cuts = cuts}).score_map();
  fit.surrogate.at_instance = map(fit.surrogate.at_instance);
  fit.surrogate.slopes = map.weights.lazyProduct(fit.surrogate.slopes).eval();
  Random random(options.seed);
  fit.fidelity = Probes(banded, density, options.fidelity_samples, random, &meter).fidelity_of(fit.surrogate);
}

}  // namespace detail

/// Tabular LIME without discretising: for each class, a ridge regression on samples that are weighted by
/// their closeness to x. `background` has a row for each instance, and may be empty. The neighbourhood serves
/// only to measure the fidelity.
template <Classifier Model, Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] LimeExplanation<typename Model::Scalar> lime(const Model& model, const Instance<Model>& x,
                                                           const Matrix<typename Model::Scalar>& background,
                                                           const Shape& neighbourhood = {},
                                                           const LimeOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  const detail::BlackBox<Scalar> black_box(model);
  detail::check_rows(black_box.features, background);
  const Density<Scalar> density = detail::placed(neighbourhood, black_box.features, x);
  const detail::LimeBackground<Scalar> shared(black_box.features, background);
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::lime_of(black_box, x, shared, density, options, meter);
  });
}

}  // namespace explore
