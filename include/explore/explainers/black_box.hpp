#pragma once

#include <algorithm>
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
  SharedRunner<Scalar> runner;  ///< Null unless each call is dear. Its score is then its confidence.

  /// `model` must outlive this.
  template <Classifier Model>
  explicit BlackBox(const Model& model)
      : features(model.features()),
        classes(std::ssize(model.classes())),
        scores([&model](const Vector<Scalar>& x) -> Vector<Scalar> { return model.scores(x); }),
        confidence([&model](const Vector<Scalar>& x) { return explore::confidence(model, x); }),
        decision(decision_of(model)),
        coalitions(ModelKind<Model>::coalitions(model)),
        runner(runner_of(model)) {}

  [[nodiscard]] Index predict(const Vector<Scalar>& x) const { return argmax(scores(x)); }

  [[nodiscard]] Vector<Scalar> outputs(Output output, const Vector<Scalar>& x) const {
    if (output == Output::confidence || runner) return confidence(x);
    Vector<Scalar> own = scores(x);
    own[0] -= decision.handicap();
    return own;
  }

  /// How many points to gather for outputs_at or predict_all: as many as pay, and take only a moment.
  [[nodiscard]] Index points_at_a_time() const {
    constexpr Index most_numbers = 1 << 17;
    constexpr Index most_points = 1024;
    if (runner) return runner->points_at_a_time();
    if (!coalitions) return 1;
    return std::clamp<Index>(most_numbers / std::max<Index>(1, std::ssize(features)), 1, most_points);
  }

  /// As outputs(), but for rounding, for valid points. Both have a column for each.
  [[nodiscard]] Matrix<Scalar> outputs_at(Output output, const Matrix<Scalar>& points) const {
    if (runner) return runner->confidences(points);
    // A threshold moves the scores that a forest takes for tied, so they no longer give its confidence.
    const bool is_tie_moved = coalitions && coalitions->slack() > 0 && decision.handicap() != 0;
    if (!coalitions || (output == Output::confidence && (decision.link() == nullptr || is_tie_moved))) {
      Matrix<Scalar> result(classes, points.cols());
      for (Index n = 0; n < points.cols(); ++n) result.col(n) = outputs(output, points.col(n));
      return result;
    }
    Matrix<Scalar> result = coalitions->scores_at(points);
    result.row(0).array() -= decision.handicap();
    if (output == Output::score) return result;
    for (auto point : result.colwise()) point = decision.link()->template confidence<Scalar>(point);
    return result;
  }

  /// Appends the class of each column.
  void predict_all(const Matrix<Scalar>& points, std::vector<Index>& predicted) const {
    if (runner) {
      const Matrix<Scalar> own = runner->run(points);
      for (Index n = 0; n < own.cols(); ++n) predicted.push_back(runner->class_of(&own(0, n)));
      return;
    }
    const Matrix<Scalar> all = coalitions ? coalitions->scores_at(points) : Matrix<Scalar>();
    for (Index n = 0; n < points.cols(); ++n)
      predicted.push_back(coalitions ? argmax(all.col(n).data(), classes) : predict(points.col(n)));
  }

  /// What must be added to class 0's output for the highest output to be the decision.
  [[nodiscard]] Scalar handicap_of(Output output) const {
    return output == Output::score ? decision.handicap() : decision.confidence_handicap();
  }

  /// `wanted`, or else the class of x. A regressor's value stands at 1.
  [[nodiscard]] Index explained_class(std::optional<Index> wanted, const Vector<Scalar>& x) const {
    check_instance(features, x);
    if (wanted && (*wanted < 0 || *wanted >= classes)) {
      fail("class ", *wanted, " is to be explained, but the model has ", classes, ". Count them from 0.");
    }
    if (!wanted && !decision.has_classes()) return 1;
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
      points_.push_back(std::move(point));
      weights_.push_back(weight);
      if (std::ssize(points_) - std::ssize(classes_) == model.points_at_a_time()) classify_new_points(model);
    }
    if (classes_.size() < points_.size()) classify_new_points(model);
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

  /// The share of the variance of a regressor's output that a surrogate's accounts for, or 0 if it is worse
  /// than a constant.
  template <class Surrogate>
  [[nodiscard]] double explained_variance(const BlackBox<Scalar>& model, Output output,
                                          const Surrogate& surrogate) const {
    const Eigen::Map<const Vector<double>> weights(weights_.data(), std::ssize(weights_));
    Vector<double> values(weights.size());
    Vector<double> errors(weights.size());
    for (Index n = 0; n < values.size(); ++n) {
      values[n] = static_cast<double>(model.outputs(output, points_[n])[1]);
      errors[n] = static_cast<double>(surrogate.scores(points_[n])[1]) - values[n];
    }
    values.array() -= weights.dot(values) / weights.sum();
    const double missed = weights.dot(errors.cwiseAbs2());
    return missed > 0 ? std::max(0.0, 1 - missed / weights.dot(values.cwiseAbs2())) : 1;
  }

  template <class Surrogate>
  [[nodiscard]] double fidelity_of(const Surrogate& surrogate) const {
    return agreement(classes_, classified_by([&](const Vector<Scalar>& z) { return surrogate.predict(z); }));
  }

 private:
  void classify_new_points(const BlackBox<Scalar>& model) {
    Matrix<Scalar> block(std::ssize(model.features), std::ssize(points_) - std::ssize(classes_));
    for (Index n = 0; n < block.cols(); ++n) block.col(n) = points_[std::ssize(classes_) + n];
    model.predict_all(block, classes_);
  }

  std::vector<Vector<Scalar>> points_;
  std::vector<double> weights_;
  std::vector<Index> classes_;
};

}  // namespace detail
}  // namespace explore
