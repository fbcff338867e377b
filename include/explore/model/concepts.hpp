#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/model/link.hpp"

namespace explore {

/// The polytope {x : M x <= l}, on which a model's scores are T x + c. All in raw units.
template <std::floating_point Scalar>
struct LinearRegion {
  Matrix<Scalar> T;
  Vector<Scalar> c;
  Matrix<Scalar> M;
  Vector<Scalar> l;
};

/// A black box: enough for LIME, SHAP and the ROLEX-style baseline.
///
/// scores(x) has one entry for each class, is deterministic, and may be called from several threads.
/// The highest score wins, and ties go to the lowest index.
///
/// The model's confidence is the softmax of its scores, unless it has a member `link()` that gives another
/// Link, or a member `confidence(x)`. With only the second, a threshold or a least confidence requires it to
/// rise with the lead of class 1, and the lead at which it passes is found by running the model.
template <class Model>
concept Classifier = std::floating_point<typename Model::Scalar> &&
    requires(const Model& model, const Vector<typename Model::Scalar>& x) {
  { model.features() } -> std::convertible_to<std::vector<Feature<typename Model::Scalar>>>;
  { model.classes() } -> std::convertible_to<std::vector<std::string>>;
  { model.scores(x) } -> std::convertible_to<Vector<typename Model::Scalar>>;
};

/// A model that can write down its linear regions: every answer can be exact.
///
/// region_at(x) is a region that holds x. The regions cover the domain, overlap only in their faces and
/// are finite in number, and each is described by the same rows whichever of its points is asked for.
/// Categories and missing values stay as in x, so their columns of T and M are zero.
template <class Model>
concept PiecewiseLinear = Classifier<Model> &&
    requires(const Model& model, const Vector<typename Model::Scalar>& x) {
  { model.region_at(x) } -> std::convertible_to<LinearRegion<typename Model::Scalar>>;
};

/// What holds throughout a box: lower <= scores(x) - slopes * (x - the box's centre) <= upper.
template <std::floating_point Scalar>
struct ScoreBounds {
  Vector<Scalar> lower;  ///< An entry for each class.
  Vector<Scalar> upper;
  /// A row for each class and a column for each feature, in raw units. Empty means zeros. With the gradient
  /// here, the gap shrinks as the square of the box's size, and far fewer boxes are needed.
  Matrix<Scalar> slopes{};
};

/// A model that can bound its scores on a box: every answer has proven bounds, which close in few features.
///
/// score_bounds(box) holds at every point of the box, rounding included, and its gap tends to 0 as the box
/// shrinks to a point at which the scores are continuous. Categories and missing values are fixed in the box.
template <class Model>
concept Boundable = Classifier<Model> &&
    requires(const Model& model, const Box<typename Model::Scalar>& box) {
  { model.score_bounds(box) } -> std::convertible_to<ScoreBounds<typename Model::Scalar>>;
};

/// Enough for every measure and explainer. A model that meets both is explained by its regions.
/// GCC does not look into the alternatives, but quotes their line, so that line names what a model lacks.
template <class Model>
concept Explainable = PiecewiseLinear<Model> || Boundable<Model>;  // Needs region_at() or score_bounds().

/// The type of a model's instances.
template <Classifier Model>
using Instance = Vector<typename Model::Scalar>;

/// The class with the highest score; ties go to the lowest index.
template <Classifier Model>
[[nodiscard]] Index predict(const Model& model, const Instance<Model>& x) {
  return detail::argmax<typename Model::Scalar>(model.scores(x));
}

namespace detail {

[[noreturn]] inline void fail_for_want_of_value() {
  fail("the model is a classifier, and has no value. Use predict or confidence.");
}

[[noreturn]] inline void fail_for_want_of_regions() {
  fail("the model is not piecewise linear, and has no linear region at a point. Use for_each_region, which ",
       "gives linear pieces of known error.");
}

/// Empty if the model has a confidence() and does not say how that follows from its scores.
template <Classifier Model>
[[nodiscard]] std::optional<Link> link_of(const Model& model) {
  if constexpr (requires { Link(model.link()); }) {
    return model.link();
  } else if constexpr (requires(const Instance<Model>& x) { model.confidence(x); }) {
    return std::nullopt;
  } else {
    return Link::softmax();
  }
}

}  // namespace detail

/// The model's own confidence in each class. This is not the class probability vector.
template <Classifier Model>
[[nodiscard]] Instance<Model> confidence(const Model& model, const Instance<Model>& x) {
  if constexpr (requires { model.confidence(x); }) {
    return model.confidence(x);
  } else {
    return detail::link_of(model)->template confidence<typename Model::Scalar>(model.scores(x));
  }
}

/// A regressor's value.
/// @throws Error if the model's link is not a regressor's.
template <Classifier Model>
[[nodiscard]] typename Model::Scalar predict_value(const Model& model, const Instance<Model>& x) {
  const std::optional<Link> link = detail::link_of(model);
  if (!link || !link->gives_value()) detail::fail_for_want_of_value();
  return link->template confidence<typename Model::Scalar>(model.scores(x))[1];
}

}  // namespace explore
