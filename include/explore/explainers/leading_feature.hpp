#pragma once

#include <algorithm>
#include <optional>

#include "explore/explainers/anchor.hpp"
#include "explore/explainers/counterfactual.hpp"
#include "explore/explainers/lime.hpp"
#include "explore/explainers/shap.hpp"
#include "explore/sensitivity/nearest.hpp"

namespace explore {

/// How much each feature matters to one method, on that method's own scale and never negative.
///
/// - BoundaryPoint, Counterfactual: the step as a share of the range, and 1 for a switched category.
/// - Anchor: the share of the range that the box rules out.
/// - ShapValues, LimeExplanation: the size of the value or weight.
template <Classifier Model, class Result>
[[nodiscard]] Instance<Model> importances(const Model& model, const Instance<Model>& x,
                                          const Result& result) {
  using Scalar = typename Model::Scalar;
  if constexpr (std::same_as<Result, ShapValues<Scalar>>) {
    return result.values.cwiseAbs();
  } else if constexpr (std::same_as<Result, LimeExplanation<Scalar>>) {
    return result.weights.cwiseAbs();
  } else {
    const Box<Scalar> domain = detail::domain_around<Scalar>(model.features(), x);
    Vector<Scalar> sizes = Vector<Scalar>::Zero(x.size());
    if constexpr (!std::same_as<Result, Anchor<Scalar>>) sizes = result.direction.cwiseAbs();
    for (const Index i : detail::varying_axes(domain)) {
      const Scalar range = domain.upper[i] - domain.lower[i];
      if constexpr (std::same_as<Result, Anchor<Scalar>>) {
        const Scalar width = result.box.upper[i] - result.box.lower[i];
        const bool is_pinned = std::count(result.pinned.begin(), result.pinned.end(), i) > 0;
        if (width > 0 || is_pinned) sizes[i] = range - width;
        if (model.features()[i].kind == FeatureKind::integer) sizes[i] *= range / (range + 1);
      }
      sizes[i] /= range;
    }
    return sizes;
  }
}

/// The feature of the greatest importance; ties go to the first. Empty if none matters.
template <Classifier Model, class Result>
[[nodiscard]] std::optional<Index> leading_feature(const Model& model, const Instance<Model>& x,
                                                   const Result& result) {
  const Instance<Model> sizes = importances(model, x, result);
  const Index best = detail::argmax(sizes);
  return sizes[best] > detail::zero_tolerance<double> ? std::optional(best) : std::nullopt;
}

}  // namespace explore
