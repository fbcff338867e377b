#pragma once

#include <optional>
#include <string>

#include "explore/explainers/anchor_for_data.hpp"
#include "explore/explainers/leading_feature.hpp"
#include "explore/sensitivity/featurewise.hpp"
#include "explore/sensitivity/probabilities.hpp"

namespace explore {

/// How a neighbourhood is drawn.
template <std::floating_point Scalar>
struct Outline {
  Box<Scalar> box;
  bool round = false;         ///< The ellipsoid that fills the box. Either is clipped to the ranges.
  std::string description{};  ///< For the legend, such as "two standard deviations".
};

/// What is known of one decision. Pictures draw what is here, and compute only the slice.
template <std::floating_point Scalar>
struct Findings {
  Vector<Scalar> x;
  std::string name = "The instance";
  std::optional<Index> true_class{};
  std::optional<Outline<Scalar>> neighbourhood{};
  std::optional<ClassProbabilities<Scalar>> probabilities{};
  std::optional<NearestBoundary<Scalar>> nearest{};
  std::optional<FeaturewiseDistances<Scalar>> featurewise{};
  std::optional<Counterfactuals<Scalar>> counterfactuals{};
  std::optional<Anchor<Scalar>> anchor{};
  std::optional<ShapValues<Scalar>> shap{};
  std::optional<LimeExplanation<Scalar>> lime{};
  std::optional<DataAnchor<Scalar>> data_anchor{};
};

}  // namespace explore
