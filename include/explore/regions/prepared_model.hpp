#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "explore/model/any_model.hpp"
#include "explore/regions/custom/custom_geometry.hpp"
#include "explore/regions/network/network_geometry.hpp"
#include "explore/regions/trees/tree_geometry.hpp"

namespace explore {

/// How scores become a class, where that is not by the highest.
struct DecisionRule {
  /// A two-class model predicts class 1 where its confidence in it is above this.
  std::optional<double> threshold{};
  bool argmin = false;  ///< The lowest score wins.
};

namespace detail {

struct GeometryAccess;

/// The scores that decide are sign * (the model's own), with `handicap` added to class 0's.
template <std::floating_point Scalar>
struct Rescoring {
  Scalar sign = 1;
  Scalar handicap = 0;

  [[nodiscard]] bool changes_nothing() const { return sign == 1 && handicap == 0; }
  [[nodiscard]] Vector<Scalar> operator()(Vector<Scalar> scores) const {
    scores *= sign;
    scores[0] += handicap;
    return scores;
  }
};

template <std::floating_point Scalar>
std::shared_ptr<const ModelGeometry<Scalar>> make_geometry(const Network<Scalar>& network,
                                                           Rescoring<Scalar> rescore) {
  if (rescore.changes_nothing()) return std::make_shared<NetworkGeometry<Scalar>>(network);
  std::vector<Layer<Scalar>> layers = network.layers();
  const Index classes = std::ssize(network.classes());
  Layer<Scalar> last{Matrix<Scalar>::Zero(classes, layers.back().bias.size()), Vector<Scalar>::Zero(classes)};
  last.weights.bottomRows(last.weights.cols()).diagonal().setConstant(rescore.sign);
  last.bias[0] = rescore.handicap;
  layers.push_back(std::move(last));
  return std::make_shared<NetworkGeometry<Scalar>>(
      Network<Scalar>(std::move(layers), network.features(), network.classes(), network.encoding()));
}

template <std::floating_point Scalar>
std::shared_ptr<const ModelGeometry<Scalar>> make_geometry(const TreeEnsemble<Scalar>& ensemble,
                                                           Rescoring<Scalar> rescore) {
  if (rescore.changes_nothing()) return std::make_shared<TreeGeometry<Scalar>>(ensemble);
  std::vector<Tree<Scalar>> trees = ensemble.trees();
  EnsembleOptions<Scalar> options = ensemble.options();
  for (Tree<Scalar>& tree : trees) {
    for (TreeNode<Scalar>& node : tree) {
      for (Scalar& score : node.scores) score *= rescore.sign;
    }
  }
  for (Scalar& score : options.base_scores) score *= rescore.sign;
  options.base_scores[0] += rescore.handicap;
  return std::make_shared<TreeGeometry<Scalar>>(
      TreeEnsemble<Scalar>(std::move(trees), ensemble.features(), ensemble.classes(), std::move(options)));
}

template <std::floating_point Scalar>
std::shared_ptr<const ModelGeometry<Scalar>> make_geometry(const AnyModel<Scalar>& model,
                                                           Rescoring<Scalar> rescore) {
  return model.network() ? make_geometry(*model.network(), rescore)
                         : make_geometry(*model.ensemble(), rescore);
}

template <Explainable Model, std::floating_point Scalar>
std::shared_ptr<const ModelGeometry<Scalar>> make_geometry(const Model& model, Rescoring<Scalar> rescore) {
  const auto own = std::make_shared<const Model>(model);
  return std::make_shared<CustomGeometry<Scalar>>(
      std::ssize(model.classes()),
      [own, rescore](const Vector<Scalar>& x) { return rescore(own->scores(x)); },
      [own, rescore](const Vector<Scalar>& x) {
        LinearRegion<Scalar> region = own->region_at(x);
        region.T *= rescore.sign;
        if (region.c.size() > 0) region.c = rescore(region.c);
        return region;
      });
}

/// Whether the model's confidence is its scores, rather than their softmax.
template <Classifier Model>
[[nodiscard]] bool scores_are_confidence(const Model& model) {
  if constexpr (requires { model.ensemble(); }) {
    return model.ensemble() && scores_are_confidence(*model.ensemble());
  } else if constexpr (requires { model.options().scores_are_confidence; }) {
    return model.options().scores_are_confidence;
  } else {
    return false;
  }
}

}  // namespace detail

/// Any explainable model with its decision rule, ready for many calls. Every measure prepares the model that
/// it is given, so preparing it once saves that time. Copies are cheap, and any number of threads may
/// use one at a time.
template <std::floating_point Real>
class PreparedModel : public detail::Signature<Real> {
 public:
  using Scalar = Real;

  /// @throws Error if the rule does not fit the model.
  template <Explainable Model>
  requires std::same_as<typename Model::Scalar, Real> &&
      (!std::same_as<Model, PreparedModel>)explicit PreparedModel(const Model& model,
                                                                  const DecisionRule& rule = {})
      : detail::Signature<Scalar>(model.features(), std::ssize(model.classes()), model.classes()),
        scores_are_confidence_(detail::scores_are_confidence(model)) {
    const detail::Rescoring<Scalar> rescore = rescoring(rule);
    handicap_ = rescore.handicap;
    geometry_ = detail::make_geometry(model, rescore);
    const auto own = std::make_shared<const Model>(model);
    confidence_ = [own, argmin = rule.argmin](const Vector<Scalar>& x) -> Vector<Scalar> {
      return argmin ? detail::softmax<Scalar>(-own->scores(x)) : explore::confidence(*own, x);
    };
  }

  /// The highest wins: under argmin they are negated, and a threshold raises or lowers class 0's.
  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const { return geometry_->scores(sized(x)); }
  /// The model's own, which a threshold does not change.
  [[nodiscard]] Vector<Scalar> confidence(const Vector<Scalar>& x) const { return confidence_(sized(x)); }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    return geometry_->region_at(sized(x));
  }

 private:
  friend struct detail::GeometryAccess;

  /// A user's own model need not check.
  [[nodiscard]] const Vector<Scalar>& sized(const Vector<Scalar>& x) const {
    detail::check_size(this->features(), x.size(), "the instance");
    return x;
  }

  [[nodiscard]] detail::Rescoring<Scalar> rescoring(const DecisionRule& rule) {
    scores_are_confidence_ = scores_are_confidence_ && !rule.argmin;
    detail::Rescoring<Scalar> rescore{.sign = rule.argmin ? Scalar(-1) : Scalar(1)};
    if (!rule.threshold) return rescore;
    const auto p = static_cast<Scalar>(*rule.threshold);
    if (this->classes().size() != 2) {
      detail::fail("a threshold needs a model of two classes, and this one has ", this->classes().size(),
                   ". Leave it out.");
    }
    if (!(std::min(p, 1 - p) > 0))
      detail::fail("the threshold is ", *rule.threshold, ". Give a confidence between 0 and 1.");
    rescore.handicap = scores_are_confidence_ ? 2 * p - 1 : std::log(p / (1 - p));
    return rescore;
  }

  std::shared_ptr<const detail::ModelGeometry<Scalar>> geometry_;
  std::function<Vector<Scalar>(const Vector<Scalar>&)> confidence_;
  bool scores_are_confidence_;
  Scalar handicap_ = 0;
};

template <Explainable Model>
PreparedModel(const Model&, const DecisionRule& = {}) -> PreparedModel<typename Model::Scalar>;

namespace detail {

struct GeometryAccess {
  template <std::floating_point Scalar>
  [[nodiscard]] static const ModelGeometry<Scalar>& geometry(const PreparedModel<Scalar>& model) {
    return *model.geometry_;
  }
  template <std::floating_point Scalar>
  [[nodiscard]] static bool scores_are_confidence(const PreparedModel<Scalar>& model) {
    return model.scores_are_confidence_;
  }
  /// What a threshold added to class 0's score.
  template <std::floating_point Scalar>
  [[nodiscard]] static Scalar handicap(const PreparedModel<Scalar>& model) {
    return model.handicap_;
  }
};

template <std::floating_point Scalar>
[[nodiscard]] const ModelGeometry<Scalar>& geometry_of(const PreparedModel<Scalar>& model) {
  return GeometryAccess::geometry(model);
}

/// The model itself if it is prepared already, and otherwise a prepared copy.
template <Explainable Model>
[[nodiscard]] decltype(auto) prepared(const Model& model) {
  if constexpr (std::same_as<Model, PreparedModel<typename Model::Scalar>>) {
    return model;
  } else {
    return PreparedModel<typename Model::Scalar>(model);
  }
}

}  // namespace detail
}  // namespace explore
