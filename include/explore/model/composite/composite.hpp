#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "explore/model/composite/formula.hpp"

namespace explore::detail {

/// A model of two classes whose confidence rises with the lead of one network or ensemble, as after a
/// calibration. Every decision is then one of that `core`, whose own geometry serves.
template <std::floating_point Scalar>
struct Calibrated {
  std::variant<Network<Scalar>, TreeEnsemble<Scalar>> core;  ///< Its lead passes 0 where the confidence 1/2.
  Link link;
};

/// A model whose scores are some nodes of a Formula. simplest_model makes one where no other kind will do.
template <std::floating_point Real>
class Composite : public Signature<Real> {
 public:
  using Scalar = Real;

  /// There is an output for each class. With `calibrated`, the scores are those of its core.
  /// @throws Error if the formula does not fit the features.
  Composite(const Formula<Scalar>& formula, const Nodes& outputs, Features<Scalar> features,
            std::vector<std::string> classes, ScoreKind kind,
            std::optional<Calibrated<Scalar>> calibrated = {})
      : Signature<Scalar>(std::move(features), std::ssize(outputs), std::move(classes)),
        outputs_(formula_.copy(formula, outputs)),
        kind_(kind),
        calibrated_(std::move(calibrated)) {
    for (Index i = 0; i < std::ssize(this->features()); ++i) this->read_as_category(i);
    for (Index n = 0; n < std::ssize(formula_.nodes()); ++n) {
      if (const auto* input = formula_.template get<EncodedInput<Scalar>>(n)) note_input(*input);
    }
    set_features(this->features());
  }

  [[nodiscard]] const Formula<Scalar>& formula() const { return formula_; }
  [[nodiscard]] const Nodes& outputs() const { return outputs_; }
  [[nodiscard]] ScoreKind score_kind() const { return kind_; }
  [[nodiscard]] const std::optional<Calibrated<Scalar>>& calibrated() const { return calibrated_; }
  [[nodiscard]] Link link() const { return calibrated_ ? calibrated_->link : Link::of(kind_); }

  /// Only trees read its numbers, so its scores are constant on boxes.
  [[nodiscard]] bool is_stepwise() const { return is_stepwise_; }

  void set_features(Features<Scalar> features) {
    Signature<Scalar>::set_features(std::move(features));
    for (TreeEnsemble<Scalar>& ensemble : formula_.ensembles()) ensemble.set_features(this->features());
    if (calibrated_) std::visit([&](auto& core) { core.set_features(this->features()); }, calibrated_->core);
  }

  /// Replaces each of its ensembles by what `change` makes of it.
  template <std::invocable<const TreeEnsemble<Scalar>&> Change>
  void change_trees(const Change& change) {
    for (TreeEnsemble<Scalar>& ensemble : formula_.ensembles()) ensemble = change(ensemble);
    if (auto* core = calibrated_ ? std::get_if<TreeEnsemble<Scalar>>(&calibrated_->core) : nullptr)
      *core = change(*core);
  }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const {
    if (calibrated_) return std::visit([&](const auto& core) { return core.scores(x); }, calibrated_->core);
    check_instance(this->features(), x);
    const std::vector<double> values = formula_.values_at(x);
    Vector<Scalar> result(std::ssize(outputs_));
    for (Index k = 0; k < result.size(); ++k) result[k] = static_cast<Scalar>(values[outputs_[k]]);
    if (!result.allFinite()) fail("the model's scores overflow at this instance. Check its values.");
    return result;
  }

  /// For a stepwise model, the box on which every tree keeps its leaf.
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    if (calibrated_)
      return std::visit([&](const auto& core) { return core.region_at(x); }, calibrated_->core);
    if (!is_stepwise_) fail_for_want_of_regions();
    LinearRegion<Scalar> region{
        Matrix<Scalar>::Zero(std::ssize(outputs_), x.size()), scores(x), Matrix<Scalar>(0, x.size()), {}};
    for (const TreeEnsemble<Scalar>& ensemble : formula_.ensembles()) {
      const LinearRegion<Scalar> own = ensemble.region_at(x);
      const Index rows = own.M.rows();
      region.M.conservativeResize(region.M.rows() + rows, x.size());
      region.l.conservativeResize(region.M.rows());
      region.M.bottomRows(rows) = own.M;
      region.l.tail(rows) = own.l;
    }
    return region;
  }

 private:
  void note_input(const EncodedInput<Scalar>& input) {
    check_feature_index(this->features(), input.feature, "an input");
    const Feature<Scalar>& feature = this->features()[input.feature];
    if (feature.accepts_missing && std::isnan(input.if_missing)) {
      fail(mention(this->features(), input.feature),
           " accepts missing values, but a part of the model has no value for one. Give it one.");
    }
    if (feature.kind == FeatureKind::category) return;
    if (!input.by_category.empty())
      fail("the model reads ", mention(this->features(), input.feature), " as a category. Make it one.");
    is_stepwise_ = false;
  }

  Formula<Scalar> formula_;  ///< Has only what the outputs need.
  Nodes outputs_;
  ScoreKind kind_;
  std::optional<Calibrated<Scalar>> calibrated_;
  bool is_stepwise_ = true;
};

}  // namespace explore::detail
