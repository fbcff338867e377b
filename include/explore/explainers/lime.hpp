#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/explainers/surrogate.hpp"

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
/// and a category's is 1 where it is the instance's and 0 elsewhere. A missing value has the weight 0.
template <std::floating_point Scalar>
struct LimeExplanation {
  Vector<Scalar> weights;
  Scalar intercept = 0;
  Vector<Scalar> mean;
  Vector<Scalar> scale;
  Index class_index = 0;
  LinearSurrogate<Scalar> surrogate;  ///< The fits of all classes, in raw units.
  double fidelity = 0;                ///< The share of the neighbourhood where it agrees with the model.
  Index samples = 0;
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if it did all that was asked.
  Progress work{};
};

namespace detail {

/// How LIME draws one feature: a number from a normal with the background's moments, a category by its
/// frequency there. Where the background has no values, the feature's range or categories stand in.
struct LimeColumn {
  double mean = 0;
  double scale = 0;  ///< 0 holds the feature at the instance's value.
  std::vector<double> codes{};

  template <std::floating_point Scalar>
  LimeColumn(const Features<Scalar>& features, const Vector<Scalar>& x, const Matrix<Scalar>& background,
             Index i) {
    if (std::isnan(x[i])) return;
    std::vector<double> seen;
    for (Index r = 0; r < background.rows(); ++r) {
      if (!std::isnan(background(r, i))) seen.push_back(static_cast<double>(background(r, i)));
    }
    const Feature<Scalar>& feature = features[i];
    if (feature.kind == FeatureKind::category) {
      scale = 1;
      codes = seen;
      for (std::size_t k = 0; seen.empty() && k < feature.categories.size(); ++k)
        codes.push_back(static_cast<double>(feature.code(k)));
      return;
    }
    // A copy is aligned. Summed in place, the last bits would depend on the address, and so on the thread.
    const Eigen::ArrayXd values = Eigen::Map<const Eigen::ArrayXd>(seen.data(), std::ssize(seen));
    if (!seen.empty() && values.minCoeff() < values.maxCoeff()) {
      mean = values.mean();
      scale = std::sqrt((values - mean).square().mean());
    } else {
      scale = static_cast<double>(feature.max - feature.min) / std::sqrt(12.0);
      mean = static_cast<double>(scale > 0 ? feature.min + (feature.max - feature.min) / 2 : x[i]);
    }
  }

  [[nodiscard]] double draw(Random& random) const {
    return codes.empty() ? mean + scale * random.normal() : codes[random.below(std::ssize(codes))];
  }
  [[nodiscard]] double input(double value, double own) const {
    if (!codes.empty()) return value == own ? 1 : 0;
    return scale > 0 ? (value - mean) / scale : 0;
  }
};

/// `background` is checked already.
template <std::floating_point Scalar>
[[nodiscard]] LimeExplanation<Scalar> lime_of(const BlackBox<Scalar>& model, const Vector<Scalar>& x,
                                              const Matrix<Scalar>& background,
                                              const Density<Scalar>& density, const LimeOptions& options,
                                              Meter& meter) {
  constexpr Index least_samples = 100;  // Taken even when the budget is spent.
  const Index d = x.size();
  const double width = options.kernel_width.value_or(0.75 * std::sqrt(static_cast<double>(d)));
  if (options.samples < 2 || options.fidelity_samples < 1 || !(width > 0 && options.penalty > 0)) {
    fail("LIME has ", options.samples, " samples, ", options.fidelity_samples,
         " for its fidelity, the width ", width, " and the penalty ", options.penalty,
         ". Give 2 samples or more, and the rest positive.");
  }
  const Index explained = model.explained_class(options.class_index, x);
  std::vector<LimeColumn> columns;
  for (Index i = 0; i < d; ++i) columns.emplace_back(model.features, x, background, i);

  Random random(options.seed);
  Matrix<double> inputs(d, options.samples);
  Matrix<double> outputs(model.classes, options.samples);
  Vector<double> masses(options.samples);
  Vector<Scalar> z = x;  // The first sample is the instance.
  Index n = 0;
  for (; n < options.samples && (meter.spend() || n < least_samples); ++n) {
    for (Index i = 0; i < d; ++i) {
      if (n > 0 && columns[i].scale > 0) z[i] = static_cast<Scalar>(columns[i].draw(random));
      inputs(i, n) = columns[i].input(static_cast<double>(z[i]), static_cast<double>(x[i]));
    }
    outputs.col(n) = model.outputs(options.output, z).template cast<double>();
    masses[n] = std::exp(-(inputs.col(n) - inputs.col(0)).squaredNorm() / (2 * width * width));
  }
  const RidgeFit fit = ridge(inputs.leftCols(n), outputs.leftCols(n), masses.head(n), options.penalty);

  LimeExplanation<Scalar> result{
      .weights = fit.weights.row(explained).template cast<Scalar>(),
      .intercept = static_cast<Scalar>(fit.intercepts[explained]),
      .mean = Vector<Scalar>(d),
      .scale = Vector<Scalar>(d),
      .class_index = explained,
      .surrogate = {x, Vector<double>(fit.intercepts + fit.weights * inputs.col(0)).cast<Scalar>(),
                    fit.weights.cast<Scalar>(), std::vector<bool>(d)},
      .samples = n,
      .stopped_by = n < options.samples ? meter.reason() : StopReason::tolerance};
  result.surrogate.at_instance[0] += model.handicap_of(options.output);
  for (Index i = 0; i < d; ++i) {
    result.mean[i] = static_cast<Scalar>(columns[i].mean);
    result.scale[i] = static_cast<Scalar>(columns[i].scale);
    result.surrogate.is_category[i] = !columns[i].codes.empty();
    if (result.scale[i] > 0)
      result.surrogate.slopes.col(i) /= columns[i].codes.empty() ? result.scale[i] : -1;
  }
  result.fidelity = Probes(model, density, options.fidelity_samples, random).fidelity_of(result.surrogate);
  return result;
}
EXPLORE_COMPILED_ONCE(lime_of);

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
  const Density<Scalar> density = neighbourhood.density(x, detail::domain_around(black_box.features, x));
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::lime_of(black_box, x, background, density, options, meter);
  });
}

}  // namespace explore
