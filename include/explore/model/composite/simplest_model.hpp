#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/composite/as_ensemble.hpp"
#include "explore/model/composite/as_network.hpp"
#include "explore/model/composite/members.hpp"

namespace explore::detail {

/// A node as a monotone function of an earlier one, `start`, which is as early as can be.
class MonotoneChain {
 public:
  template <std::floating_point Scalar>
  MonotoneChain(const Formula<Scalar>& formula, Index end) : start_(end) {
    while (step_back(formula)) continue;
  }

  [[nodiscard]] Index start() const { return start_; }
  [[nodiscard]] double direction() const { return direction_; }
  [[nodiscard]] bool is_bent() const { return is_bent_; }

  [[nodiscard]] double operator()(double value) const {
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step)
      value = step->weight * step->curve(value) + step->constant;
    return value;
  }

 private:
  struct Step {
    Curve curve{};
    double weight = 1;
    double constant = 0;
  };

  template <std::floating_point Scalar>
  [[nodiscard]] bool step_back(const Formula<Scalar>& formula) {
    const auto* sum = formula.template get<SumNode>(start_);
    const auto* bent = formula.template get<CurveNode>(start_);
    if (sum != nullptr && sum->terms.size() == 1 && sum->terms[0].weight != 0) {
      steps_.push_back({.weight = sum->terms[0].weight, .constant = sum->constant});
      direction_ *= sum->terms[0].weight > 0 ? 1 : -1;
      start_ = sum->terms[0].node;
      return true;
    }
    if (bent == nullptr || bent->curve.direction() == 0) return false;
    steps_.push_back({.curve = bent->curve});
    direction_ *= bent->curve.direction();
    is_bent_ = true;
    start_ = bent->argument;
    return true;
  }

  Index start_;
  std::vector<Step> steps_;  ///< The last first.
  double direction_ = 1;
  bool is_bent_ = false;
};

/// Set if `confidence`, that in the second of two classes, rises or falls with one network or ensemble.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<Calibrated<Scalar>> as_calibrated(Formula<Scalar> formula, Index confidence,
                                                              const Features<Scalar>& features) {
  const MonotoneChain chain(formula, confidence);
  if (!chain.is_bent()) return std::nullopt;
  const auto link_from = [&](double zero) {
    return Link::monotone([chain, zero](double lead) { return chain(chain.direction() * (lead + zero)); });
  };
  const double at_half = LinkAccess::leads_at(link_from(0), 0.5).upper;
  if (!std::isfinite(at_half)) return std::nullopt;
  const Index lead = formula.sum({{chain.start(), chain.direction()}}, -at_half);
  const Nodes scores = with_implied_score(formula, {lead}, ScoreKind::softmax);
  if (auto core = as_ensemble(formula, scores, features, {}, ScoreKind::softmax))
    return Calibrated<Scalar>{std::move(*core), link_from(at_half)};
  if (auto core = as_network(formula, {lead}, features, {}, ScoreKind::softmax))
    return Calibrated<Scalar>{std::move(*core), link_from(at_half)};
  return std::nullopt;
}

/// The model whose outputs are these nodes, in the form of which most can be proven: one ensemble, one core
/// under a monotone link, one network, or else the formula as it is. Shares must add up to 1.
/// @throws Error if the formula does not fit the features.
template <std::floating_point Scalar>
[[nodiscard]] AnyModel<Scalar> simplest_model(Formula<Scalar> formula, const Nodes& outputs,
                                              const Features<Scalar>& features,
                                              const std::vector<std::string>& classes, ScoreKind kind) {
  if (kind >= ScoreKind::value && outputs.size() > 2)
    fail("a regressor has one output, and the model has ", outputs.size(), ". Train one for each target.");
  const Nodes scores = with_implied_score(formula, outputs, kind);
  Composite<Scalar> whole(formula, scores, features, classes, kind);  // This checks the formula.
  if (auto ensemble = as_ensemble(formula, scores, features, classes, kind))
    return AnyModel<Scalar>(std::move(*ensemble));
  if (kind == ScoreKind::shares && scores.size() == 2) {
    if (auto calibrated = as_calibrated(formula, scores[1], features))
      return AnyModel<Scalar>(
          Composite<Scalar>(formula, scores, features, classes, kind, std::move(calibrated)));
  }
  if (auto network =
          as_network(formula, kind == ScoreKind::shares ? scores : outputs, features, classes, kind))
    return AnyModel<Scalar>(std::move(*network));
  return AnyModel<Scalar>(std::move(whole));
}

}  // namespace explore::detail
