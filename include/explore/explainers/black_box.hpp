#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/neighbourhood.hpp"
#include "explore/core/rows.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore {

/// What SHAP and LIME explain. A threshold changes neither.
enum class Output {
  confidence,
  score,  ///< Before a final softmax or sigmoid.
};

namespace detail {

/// A reference to any Classifier, so that the methods which only run a model are compiled once.
template <std::floating_point Scalar>
struct BlackBox {
  Features<Scalar> features;
  Index classes;
  ModelFunction<Scalar> scores;  ///< The highest wins.
  ModelFunction<Scalar> confidence;
  Decision<Scalar> decision;
  std::shared_ptr<const Coalitions<Scalar>> coalitions;  ///< May be null.

  /// `model` must outlive this.
  template <Classifier Model>
  explicit BlackBox(const Model& model)
      : features(model.features()),
        classes(std::ssize(model.classes())),
        scores([&model](const Vector<Scalar>& x) -> Vector<Scalar> { return model.scores(x); }),
        confidence([&model](const Vector<Scalar>& x) { return explore::confidence(model, x); }),
        decision(decision_of(model)),
        coalitions(ModelKind<Model>::coalitions(model)) {}

  [[nodiscard]] Index predict(const Vector<Scalar>& x) const { return argmax(scores(x)); }

  [[nodiscard]] Vector<Scalar> outputs(Output output, const Vector<Scalar>& x) const {
    if (output == Output::confidence) return confidence(x);
    Vector<Scalar> own = scores(x);
    own[0] -= decision.handicap();
    return own;
  }

  /// What must be added to class 0's output for the highest output to be the decision.
  [[nodiscard]] Scalar handicap_of(Output output) const {
    return output == Output::score ? decision.handicap() : decision.confidence_handicap();
  }

  /// `wanted`, or else the class of x.
  [[nodiscard]] Index explained_class(std::optional<Index> wanted, const Vector<Scalar>& x) const {
    check_instance(features, x);
    if (wanted && (*wanted < 0 || *wanted >= classes)) {
      fail("class ", *wanted, " is to be explained, but the model has ", classes, ". Count them from 0.");
    }
    return wanted ? *wanted : predict(x);
  }
};

/// Equal, or both missing.
template <std::floating_point Scalar>
[[nodiscard]] bool same_value(Scalar a, Scalar b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

/// By how much class `own` beats the best of the others.
template <std::floating_point Scalar>
[[nodiscard]] Scalar lead_of(Index own, Vector<Scalar> scores) {
  const Scalar score = std::exchange(scores[own], -infinity<Scalar>);
  return score - scores.maxCoeff();
}

/// Seeded points of a neighbourhood, with their classes.
template <std::floating_point Scalar>
class Probes {
 public:
  /// There are fewer if a meter is given and runs out. They count as no cells.
  Probes(const BlackBox<Scalar>& model, const Density<Scalar>& density, Index count, Random& random,
         Meter* meter = nullptr) {
    constexpr Index least_count = 100;
    const Box<Scalar> box = support(density.marginals);
    const std::vector<Index> axes = varying_axes(box);
    const Draw<Scalar> draw =
        density.coupling && !axes.empty() ? density.coupling(axes, density.marginals) : nullptr;
    std::vector<double> uniforms(axes.size());
    for (Index n = 0; n < count && (n < least_count || meter == nullptr || meter->spend(0)); ++n) {
      for (double& uniform : uniforms) uniform = random.uniform();
      Vector<Scalar> point = box.lower;
      double weight = 1;
      if (draw) {
        auto line = density.marginals[axes.back()];
        weight = draw(uniforms.data(), point, line);
        point[axes.back()] = line.quantile(uniforms.back());
      } else {
        for (std::size_t k = 0; k < axes.size(); ++k)
          point[axes[k]] = density.marginals[axes[k]].quantile(uniforms[k]);
      }
      classes_.push_back(model.predict(point));
      points_.push_back(std::move(point));
      weights_.push_back(weight);
    }
  }

  /// The model's class for each point.
  [[nodiscard]] const std::vector<Index>& classes() const { return classes_; }

  template <class Classify>
  [[nodiscard]] std::vector<Index> classified_by(Classify&& classify) const {
    std::vector<Index> result;
    for (const Vector<Scalar>& point : points_) result.push_back(classify(point));
    return result;
  }

  /// The share of the neighbourhood on which two lists of classes agree.
  [[nodiscard]] double agreement(const std::vector<Index>& a, const std::vector<Index>& b) const {
    double agreed = 0;
    double total = 0;
    for (std::size_t n = 0; n < weights_.size(); ++n) {
      total += weights_[n];
      if (a[n] == b[n]) agreed += weights_[n];
    }
    return agreed / total;
  }

  template <class Surrogate>
  [[nodiscard]] double fidelity_of(const Surrogate& surrogate) const {
    return agreement(classes_, classified_by([&](const Vector<Scalar>& z) { return surrogate.predict(z); }));
  }

 private:
  std::vector<Vector<Scalar>> points_;
  std::vector<double> weights_;
  std::vector<Index> classes_;
};

}  // namespace detail
}  // namespace explore
