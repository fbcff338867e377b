#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "explore/present/captions.hpp"
#include "explore/study/findings.hpp"
#include "explore/view/slice.hpp"
#include "explore/view/text.hpp"

namespace explore {

/// One point of the data.
template <std::floating_point Scalar>
struct Observation {
  Vector<Scalar> x;
  std::optional<Index> true_class{};
};

static_assert(detail::meet_vectors<Observation<float>, Observation<double>, Observation<long double>>());

namespace detail {

template <std::floating_point Scalar>
void check_class(const PreparedModel<Scalar>& model, Index k) {
  if (k < 0 || k >= std::ssize(model.classes()))
    fail("a picture names class ", k, ", but the model has ", model.classes().size(),
         ". Count classes from 0.");
}

template <std::floating_point Scalar>
void check_condition(const Features<Scalar>& features, const RuleCondition<Scalar>& condition) {
  check_feature_index(features, condition.feature, "a condition of the anchor for the data");
  const bool is_group = features[condition.feature].one_hot.has_value();
  for (const Index level : condition.levels) {
    if (is_group ? level >= std::ssize(features) : level < 0)
      fail("the anchor for the data gives ", mention(features, condition.feature), " the level ", level,
           ", which it lacks. Draw findings on the model that they came from.");
  }
}

template <std::floating_point Scalar>
void check_findings(const PreparedModel<Scalar>& model, const Findings<Scalar>& f) {
  const Features<Scalar>& features = model.features();
  check_instance(features, f.x);
  const auto check_ends = [&](const Box<Scalar>& box, std::string_view what) {
    check_size(features, box.lower.size(), what);
    check_size(features, box.upper.size(), what);
  };
  const auto check_step = [&](const auto& step, std::string_view what) {
    check_ends({step.point, step.direction}, what);
    check_class(model, step.to_class);
  };
  check_class(model, f.true_class.value_or(0));
  if (f.neighbourhood) check_ends(f.neighbourhood->box, "the neighbourhood");
  if (f.probabilities && f.probabilities->probabilities.size() != std::ssize(model.classes()))
    fail(
        "the probabilities are not for this model's classes. Draw findings on the model that they came "
        "from.");
  if (f.nearest && f.nearest->boundary) check_step(*f.nearest->boundary, "the nearest boundary");
  if (f.featurewise) check_size(features, std::ssize(f.featurewise->features), "the list of distances");
  if (f.counterfactuals) {
    for (const auto& found : f.counterfactuals->counterfactuals) check_step(found, "the counterfactual");
  }
  if (f.anchor) check_ends(f.anchor->box, "the anchor");
  if (f.data_anchor && f.data_anchor->found()) {
    check_ends(f.data_anchor->box, "the anchor for the data");
    check_class(model, f.data_anchor->class_index);
    for (const RuleCondition<Scalar>& condition : f.data_anchor->conditions)
      check_condition(features, condition);
  }
  if (f.shap) check_size(features, f.shap->values.size(), "the list of SHAP values");
  if (f.shap) check_class(model, f.shap->class_index);
  if (f.lime) check_size(features, f.lime->weights.size(), "the list of LIME weights");
  if (f.lime) check_class(model, f.lime->surrogate.slopes.rows() - 1);
}

/// The features that can be drawn, those that matter most first: by the step to the nearest boundary, then by
/// how soon each alters the class alone, then by SHAP.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> ranked_axes(const Features<Scalar>& features, const Findings<Scalar>& f) {
  const Box<Scalar> domain = domain_around(features, f.x);
  std::vector<Index> ranked = varying_axes(domain);
  std::vector<std::array<Scalar, 3>> weight(features.size());
  for (const Index i : ranked) {
    const Scalar range = domain.upper[i] - domain.lower[i];
    if (f.nearest && f.nearest->boundary) weight[i][0] = std::abs(f.nearest->boundary->direction[i]) / range;
    if (weight[i][0] < zero_tolerance<double>) weight[i][0] = 0;
    if (f.featurewise) {
      for (const auto& change : {f.featurewise->features[i].down, f.featurewise->features[i].up})
        weight[i][1] = std::max(weight[i][1], change ? 2 - change->amount / range : 0);
    }
    if (f.shap) weight[i][2] = std::abs(f.shap->values[i]);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [&](Index a, Index b) { return weight[a] > weight[b]; });
  // A feature that alters the class alone makes sure that the first slice has a boundary.
  const auto sooner = [&](Index a, Index b) { return weight[a][1] < weight[b][1]; };
  if (ranked.size() > 2 && weight[ranked[0]][1] == 0 && weight[ranked[1]][1] == 0) {
    const auto soonest = std::max_element(ranked.begin() + 1, ranked.end(), sooner);
    std::rotate(ranked.begin() + 1, soonest, soonest + 1);
  }
  return ranked;
}

/// Their pairs, in that order.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<FeaturePair> pairs_to_plot(const Features<Scalar>& features,
                                                     const Findings<Scalar>& f, std::size_t most) {
  const std::vector<Index> ranked = ranked_axes(features, f);
  std::vector<FeaturePair> pairs;
  for (std::size_t b = 1; b < ranked.size(); ++b) {
    for (std::size_t a = 0; a < b && pairs.size() < most; ++a)
      pairs.push_back({std::min(ranked[a], ranked[b]), std::max(ranked[a], ranked[b])});
  }
  return pairs;
}

}  // namespace detail
}  // namespace explore
