#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/decision.hpp"
#include "explore/regions/model_kinds.hpp"

namespace explore {
namespace detail {

struct PreparedAccess;

/// What all copies of a PreparedModel share.
template <std::floating_point Scalar>
struct PreparedParts {
  ModelFunction<Scalar> own_scores;  ///< Whatever the decision.
  ModelFunction<Scalar> own_confidence;
  Decision<Scalar> decision;
  ModelSummary summary;
  SharedGeometry<Scalar> geometry{};  ///< Of the deciding scores.
  SharedRunner<Scalar> runner{};      ///< Null unless the model can only be run.
  /// Of the model's own scores under any map.
  std::function<SharedGeometry<Scalar>(const ScoreMap<Scalar>&)> geometry_under{};
  /// Adds the model's own scores to a formula. Empty if it cannot be written as one.
  std::function<Member(Formula<Scalar>&)> add_to{};
};

/// Only trees take one value on whole regions, so only their rounding decides a band there.
template <Explainable Model>
[[nodiscard]] typename Model::Scalar rounding_at_cuts(const Model& model) {
  using Scalar = typename Model::Scalar;
  if constexpr (std::same_as<Model, TreeEnsemble<Scalar>>) {
    return sum_rounding(model);
  } else if constexpr (std::same_as<Model, AnyModel<Scalar>>) {
    return model.ensemble() != nullptr ? sum_rounding(*model.ensemble()) : 0;
  } else {
    return 0;
  }
}

template <Explainable Model, std::floating_point Scalar = typename Model::Scalar>
[[nodiscard]] std::shared_ptr<const PreparedParts<Scalar>> prepare_parts(const Model& model,
                                                                         const DecisionRule& rule) {
  const auto own = std::make_shared<const Model>(model);
  const ModelFunction<Scalar> scores = [own](const Vector<Scalar>& x) -> Vector<Scalar> {
    return own->scores(x);
  };
  const ModelFunction<Scalar> own_confidence = [own](const Vector<Scalar>& x) { return confidence(*own, x); };
  const auto find_link = [=](Scalar p) {
    return observed_link<Scalar>(own->features(), scores, own_confidence, p);
  };
  const Decision<Scalar> decision(std::ssize(model.classes()), link_of(model), rule, find_link,
                                  rule.cuts.empty() ? 0 : rounding_at_cuts(model));
  PreparedParts<Scalar> parts{scores, own_confidence, decision, ModelKind<Model>::summary(model)};
  parts.geometry_under = [own](const ScoreMap<Scalar>& map) { return ModelKind<Model>::geometry(*own, map); };
  parts.geometry = parts.geometry_under(parts.decision.score_map());
  if constexpr (requires(Formula<Scalar> formula) { add_member(formula, model); }) {
    if (can_be_member(model))
      parts.add_to = [own](Formula<Scalar>& formula) { return add_member(formula, *own); };
  }
  return std::make_shared<const PreparedParts<Scalar>>(std::move(parts));
}

template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const PreparedParts<Scalar>> prepare_parts(const BlackBoxModel<Scalar>& model,
                                                                         const DecisionRule& rule) {
  if (rule.argmin || rule.link) {
    fail("a black box gives confidences, so its decision takes no ", rule.argmin ? "argmin" : "link",
         ". Apply that within its function.");
  }
  const Decision<Scalar> decision(std::ssize(model.classes()), model.link(), rule);
  const SharedRunner<Scalar> runner = std::make_shared<const BatchRunner<Scalar>>(model, rule);
  const ModelFunction<Scalar> own = [runner](const Vector<Scalar>& x) { return runner->run_one(x); };
  return std::make_shared<const PreparedParts<Scalar>>(
      PreparedParts<Scalar>{own, own, decision, ModelKind<BlackBoxModel<Scalar>>::summary(model),
                            black_box_geometry(runner), runner});
}

}  // namespace detail

/// Any explainable model with its decision rule, ready for many calls. Every measure prepares the model that
/// it is given, so preparing it once saves that time. Copies are cheap, and any number of threads may
/// use one at a time.
template <std::floating_point Real>
class PreparedModel : public detail::Signature<Real> {
 public:
  using Scalar = Real;

  /// Bands are called "0", "1", ... until set_classes names them.
  /// @throws Error if the rule does not fit the model.
  template <Explainable Model>
  requires std::same_as<typename Model::Scalar, Real> &&
      (!std::same_as<Model, PreparedModel>)explicit PreparedModel(const Model& model,
                                                                  const DecisionRule& rule = {})
      : PreparedModel(OfAnyKind{}, model, rule) {}

  /// The highest wins: under argmin they are negated, a threshold raises or lowers class 0's, and cuts give
  /// one for each band.
  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const {
    Vector<Scalar> deciding = parts_->geometry->scores(sized(x));
    if (parts_->decision.needs_confirming()) parts_->decision.confirm(deciding, confidence(x));
    return deciding;
  }

  /// The model's own, which a threshold does not change. That in a band is 1 or 0.
  [[nodiscard]] Vector<Scalar> confidence(const Vector<Scalar>& x) const {
    const detail::Decision<Scalar>& decision = parts_->decision;
    if (decision.has_bands())
      return Vector<Scalar>::Unit(decision.classes(), detail::argmax(parts_->geometry->scores(sized(x))));
    return decision.confidence(parts_->own_scores, parts_->own_confidence, sized(x));
  }

  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    return parts_->geometry->region_at(sized(x));
  }

 private:
  friend struct detail::PreparedAccess;

  /// Only a Study prepares a black box, since it alone knows which measures that allows.
  struct OfAnyKind {};

  template <Classifier Model>
  PreparedModel(OfAnyKind /*tag*/, const Model& model, const DecisionRule& rule)
      : detail::Signature<Scalar>(
            model.features(), rule.cuts.empty() ? std::ssize(model.classes()) : std::ssize(rule.cuts) + 1,
            rule.cuts.empty() ? std::vector<std::string>(model.classes()) : std::vector<std::string>()),
        parts_(detail::prepare_parts(model, rule)) {
    for (Index i = 0; i < std::ssize(this->features()); ++i) this->read_as_category(i);
  }

  PreparedModel(const std::vector<Feature<Scalar>>& features, detail::PreparedParts<Scalar> parts)
      : detail::Signature<Scalar>(features, parts.decision.classes(), {}),
        parts_(std::make_shared<const detail::PreparedParts<Scalar>>(std::move(parts))) {}

  /// A user's own model need not check.
  [[nodiscard]] const Vector<Scalar>& sized(const Vector<Scalar>& x) const {
    detail::check_size(this->features(), x.size(), "the instance");
    return x;
  }

  std::shared_ptr<const detail::PreparedParts<Scalar>> parts_;
};

template <Explainable Model>
PreparedModel(const Model&, const DecisionRule& = {}) -> PreparedModel<typename Model::Scalar>;

namespace detail {

struct PreparedAccess {
  template <std::floating_point Scalar>
  [[nodiscard]] static const PreparedParts<Scalar>& parts(const PreparedModel<Scalar>& model) {
    return *model.parts_;
  }

  template <Classifier Model, class Prepared = PreparedModel<typename Model::Scalar>>
  [[nodiscard]] static Prepared prepare(const Model& model, const DecisionRule& rule) {
    return Prepared(typename Prepared::OfAnyKind{}, model, rule);
  }

  /// As Decision::moved_to. The number of classes must stay.
  template <std::floating_point Scalar>
  [[nodiscard]] static PreparedModel<Scalar> moved_to(PreparedModel<Scalar> model, const DecisionRule& rule) {
    PreparedParts<Scalar> parts = *model.parts_;
    parts.decision = parts.decision.moved_to(rule);
    parts.geometry = parts.geometry_under(parts.decision.score_map());
    model.parts_ = std::make_shared<const PreparedParts<Scalar>>(std::move(parts));
    return model;
  }

  /// Of a regressor.
  template <std::floating_point Scalar>
  [[nodiscard]] static PreparedModel<Scalar> without_cuts(const PreparedModel<Scalar>& model) {
    if (!model.parts_->decision.has_bands()) return model;
    PreparedParts<Scalar> parts = *model.parts_;
    parts.decision = Decision<Scalar>(2, std::nullopt, {.link = parts.decision.own_link()});
    parts.geometry = parts.geometry_under(parts.decision.score_map());
    return {model.features(), std::move(parts)};
  }
};

template <std::floating_point Scalar>
[[nodiscard]] SharedRunner<Scalar> runner_of(const PreparedModel<Scalar>& model) {
  return PreparedAccess::parts(model).runner;
}

template <std::floating_point Scalar>
[[nodiscard]] const ModelGeometry<Scalar>& geometry_of(const PreparedModel<Scalar>& model) {
  return *PreparedAccess::parts(model).geometry;
}

template <std::floating_point Scalar>
[[nodiscard]] const Decision<Scalar>& decision_of(const PreparedModel<Scalar>& model) {
  return PreparedAccess::parts(model).decision;
}

/// The model's confidence, which under bands is that in its own two classes.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> confidence_before_bands(const PreparedModel<Scalar>& model,
                                                     const Vector<Scalar>& x) {
  const PreparedParts<Scalar>& parts = PreparedAccess::parts(model);
  return parts.decision.confidence(parts.own_scores, parts.own_confidence, x);
}

template <Classifier Model>
[[nodiscard]] Decision<typename Model::Scalar> decision_of(const Model& model) {
  return {std::ssize(model.classes()), link_of(model)};
}

template <std::floating_point Scalar>
struct ModelKind<PreparedModel<Scalar>> {
  [[nodiscard]] static std::shared_ptr<const Coalitions<Scalar>> coalitions(
      const PreparedModel<Scalar>& model) {
    return geometry_of(model).coalitions();
  }
};

/// The model itself if it is prepared already, and otherwise a prepared copy.
template <Explainable Model>
[[nodiscard]] decltype(auto) prepared_as_it_is(const Model& model) {
  if constexpr (std::same_as<Model, PreparedModel<typename Model::Scalar>>) {
    return model;
  } else {
    return PreparedModel<typename Model::Scalar>(model);
  }
}

/// The same, for a measure of its classes.
/// @throws Error if it has none.
template <Explainable Model>
[[nodiscard]] decltype(auto) prepared(const Model& model) {
  if (!decision_of(model).has_classes())
    fail("the model is a regressor, and has no classes. Prepare it with the cuts of a DecisionRule.");
  return prepared_as_it_is(model);
}

}  // namespace detail

/// A regressor's value, whatever its cuts.
template <std::floating_point Scalar>
[[nodiscard]] Scalar predict_value(const PreparedModel<Scalar>& model,
                                   const Instance<PreparedModel<Scalar>>& x) {
  if (!detail::decision_of(model).gives_value()) detail::fail_for_want_of_value();
  detail::check_size(model.features(), x.size(), "the instance");
  return detail::confidence_before_bands(model, x)[1];
}

}  // namespace explore
