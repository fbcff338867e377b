#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "explore/model/black_box_model.hpp"
#include "explore/model/concepts.hpp"
#include "explore/model/decision.hpp"

namespace explore::detail {

/// Finite at 0 and 1, where a forest often is.
[[nodiscard]] inline double log_of_confidence(double confidence) {
  return std::log(std::max(confidence, 0.0) + 1e-12);
}

[[nodiscard]] inline double log_odds_of(double confidence) {
  return log_of_confidence(confidence) - log_of_confidence(1 - confidence);
}

/// Runs a model whose every call is dear, on many points at a time, and applies its decision rule. Points and
/// their confidences are columns. Immutable.
///
/// The rule reads the confidence itself, so one that is exactly on a threshold or a cut belongs below.
template <std::floating_point Scalar>
class BatchRunner {
 public:
  /// The rule has at most a threshold or cuts, which fit the model.
  BatchRunner(BlackBoxModel<Scalar> model, const DecisionRule& rule)
      : model_(std::move(model)), cuts_(rule.cuts.begin(), rule.cuts.end()), has_bands_(!cuts_.empty()) {
    if (rule.threshold) cuts_.push_back(static_cast<Scalar>(*rule.threshold));
  }

  /// Enough to make the cost of the call itself small, and few enough that it soon returns to the caller who
  /// may want to stop.
  [[nodiscard]] Index points_at_a_time() const {
    constexpr Index most_numbers = 1 << 22;
    return std::clamp<Index>(most_numbers / std::ssize(model_.features()), 256, 1 << 14);
  }

  /// The model's own confidences at valid points, from one call.
  [[nodiscard]] Matrix<Scalar> run(const Matrix<Scalar>& points) const {
    if (points.cols() == 0) return Matrix<Scalar>(std::ssize(model_.classes()), 0);
    return BlackBoxAccess::run<Scalar>(model_, points.transpose()).transpose();
  }
  [[nodiscard]] Vector<Scalar> run_one(const Vector<Scalar>& x) const { return model_.scores(x); }

  /// `own` is one column of run().
  [[nodiscard]] Index class_of(const Scalar* own) const {
    if (cuts_.empty()) return argmax(own, std::ssize(model_.classes()));
    return std::lower_bound(cuts_.begin(), cuts_.end(), own[1]) - cuts_.begin();
  }

  /// Scores of which the highest is class_of().
  [[nodiscard]] Vector<Scalar> deciding_scores(Vector<Scalar> own) const {
    if (has_bands_) return Vector<Scalar>::Unit(std::ssize(cuts_) + 1, class_of(own.data()));
    if (!cuts_.empty()) own[0] = 2 * cuts_[0] - own[1];
    return own;
  }

  /// As run(), but the confidence in a band is 1 or 0.
  [[nodiscard]] Matrix<Scalar> confidences(const Matrix<Scalar>& points) const {
    Matrix<Scalar> own = run(points);
    if (!has_bands_) return own;
    Matrix<Scalar> bands = Matrix<Scalar>::Zero(std::ssize(cuts_) + 1, own.cols());
    for (Index n = 0; n < own.cols(); ++n) bands(class_of(&own(0, n)), n) = 1;
    return bands;
  }

  /// By how much a class wins, in log odds, which keep a slope where the confidence levels off.
  [[nodiscard]] double lead(const Scalar* own, Index of_class) const {
    if (cuts_.empty()) {
      Scalar rival = 0;
      for (Index k = 0; k < std::ssize(model_.classes()); ++k) {
        if (k != of_class) rival = std::max(rival, own[k]);
      }
      return log_of_confidence(own[of_class]) - log_of_confidence(rival);
    }
    const double odds = log_odds_of(own[1]);
    double least = infinity<double>;
    if (of_class > 0) least = odds - log_odds_of(cuts_[of_class - 1]);
    if (of_class < std::ssize(cuts_)) least = std::min(least, log_odds_of(cuts_[of_class]) - odds);
    return least;
  }

 private:
  BlackBoxModel<Scalar> model_;
  std::vector<Scalar> cuts_;  ///< A threshold is the only one.
  bool has_bands_;
};

template <std::floating_point Scalar>
using SharedRunner = std::shared_ptr<const BatchRunner<Scalar>>;

/// Null for a model that has more to offer than runs.
template <Classifier Model>
[[nodiscard]] SharedRunner<typename Model::Scalar> runner_of(const Model& /*model*/) {
  return nullptr;
}

template <std::floating_point Scalar>
[[nodiscard]] SharedRunner<Scalar> runner_of(const BlackBoxModel<Scalar>& model) {
  return std::make_shared<const BatchRunner<Scalar>>(model, DecisionRule{});
}

}  // namespace explore::detail
