#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/explainers/sampled/change_units.hpp"
#include "explore/regions/black_box/batch_runner.hpp"

namespace explore::detail {

/// What a counterfactual must reach.
struct WantedClasses {
  std::vector<Index> targets;
  double least_confidence = 0;
};

/// A point that the model has given a wanted class.
template <std::floating_point Scalar>
struct ConfirmedPoint {
  Vector<Scalar> point;
  Index to_class = 0;
  Vector<Scalar> own;  ///< The model's confidences there.
};

/// Runs settings through the model, judges them, and remembers each that is the nearest answer so far.
template <std::floating_point Scalar>
class Trials {
 public:
  /// All must outlive this.
  Trials(const BatchRunner<Scalar>& runner, const ChangeUnits<Scalar>& units, const WantedClasses& wanted)
      : runner_(runner), units_(units), wanted_(wanted) {}

  /// A column of confidences for each setting.
  /// @throws GaveOut before a call that the meter does not allow.
  [[nodiscard]] Matrix<Scalar> run(const std::vector<Setting<Scalar>>& settings, Meter& meter) {
    Matrix<Scalar> all;
    const Index total = std::ssize(settings);
    for (Index first = 0; first < total; first += runner_.points_at_a_time()) {
      const Index count = std::min(runner_.points_at_a_time(), total - first);
      meter.charge(count);
      Matrix<Scalar> points(units_.space().x.size(), count);
      for (Index n = 0; n < count; ++n) units_.write(settings[first + n], &points(0, n));
      const Matrix<Scalar> own = runner_.run(points);
      if (first == 0) all.resize(own.rows(), total);
      all.middleCols(first, count) = own;
      for (Index n = 0; n < count; ++n) note(settings[first + n], &own(0, n));
    }
    return all;
  }

  /// Positive where a point is clearly of the target, at the least confidence.
  [[nodiscard]] double margin(const Scalar* own, Index target) const {
    // In log odds. A model in float32 may round one point differently in calls of different sizes.
    constexpr double clearance = 1e-5;
    const double excess = excess_of(own, target);
    // Trees may tie, or meet the least confidence exactly, on a whole region.
    if (excess == 0 && class_reached(own) == target) return clearance;
    return excess - clearance;
  }

  /// The wanted class that a point has, however narrowly.
  [[nodiscard]] std::optional<Index> class_reached(const Scalar* own) const {
    const Index found = runner_.class_of(own);
    if (std::count(wanted_.targets.begin(), wanted_.targets.end(), found) == 0) return std::nullopt;
    if (wanted_.least_confidence > 0 && own[found] < wanted_.least_confidence) return std::nullopt;
    return found;
  }

  [[nodiscard]] bool has_answer() const { return !answers_.empty(); }
  [[nodiscard]] const Setting<Scalar>& best() const { return answers_.back(); }
  [[nodiscard]] Index best_class() const { return best_class_; }
  /// Infinite without an answer.
  [[nodiscard]] Scalar best_price() const { return best_price_; }

  /// The nearest answer that keeps its class when it is rounded to float32, and when it is run by itself.
  [[nodiscard]] std::optional<ConfirmedPoint<Scalar>> confirmed() const {
    constexpr int most_lone_calls = 3;
    const std::vector<Setting<Scalar>> candidates = finalists();
    const Index count = std::ssize(candidates);
    Matrix<Scalar> points(units_.space().x.size(), 2 * count);
    for (Index n = 0; n < count; ++n) {
      units_.write(candidates[n], &points(0, n));
      for (Index i = 0; i < points.rows(); ++i) points(i, count + n) = in_float32(i, points(i, n));
    }
    const Matrix<Scalar> own = runner_.run(points);
    for (Index n = 0, calls = 0; n < count && calls < most_lone_calls; ++n) {
      const std::optional<Index> to_class = class_reached(&own(0, n));
      if (!to_class || class_reached(&own(0, count + n)) != to_class) continue;
      ++calls;
      ConfirmedPoint<Scalar> found{points.col(n), *to_class, runner_.run_one(points.col(n))};
      if (class_reached(found.own.data()) == to_class) return found;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] double excess_of(const Scalar* own, Index target) const {
    const double lead = runner_.lead(own, target);
    if (wanted_.least_confidence == 0) return lead;
    return std::min(lead, log_odds_of(own[target]) - log_odds_of(wanted_.least_confidence));
  }

  void note(const Setting<Scalar>& setting, const Scalar* own) {
    const std::optional<Index> to_class = class_reached(own);
    if (!to_class || !(margin(own, *to_class) > 0)) return;
    const Scalar price = units_.price(setting);
    if (price >= best_price_ || !units_.is_sparse_enough(setting)) return;
    answers_.push_back(setting);
    best_class_ = *to_class;
    best_price_ = price;
    best_is_a_tie_ = excess_of(own, *to_class) == 0;
  }

  /// The best answer, the same a little further out, and then those before it. A tie may be a mere
  /// rounding, and so comes second.
  [[nodiscard]] std::vector<Setting<Scalar>> finalists() const {
    constexpr std::size_t most = 100;
    if (answers_.empty()) return {};
    std::vector<Setting<Scalar>> result{best()};
    for (const double share : {1.002, 1.02}) result.push_back(units_.between(units_.start(), best(), share));
    if (best_is_a_tie_) std::swap(result[0], result[1]);
    for (auto earlier = answers_.rbegin() + 1; earlier != answers_.rend() && result.size() < most; ++earlier)
      result.push_back(*earlier);
    return result;
  }

  /// A category's code stays, since no other is known.
  [[nodiscard]] Scalar in_float32(Index i, Scalar value) const {
    const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
    return fits && !units_.space().is_category[i] ? static_cast<float>(value) : value;
  }

  const BatchRunner<Scalar>& runner_;
  const ChangeUnits<Scalar>& units_;
  const WantedClasses& wanted_;
  std::vector<Setting<Scalar>> answers_;  ///< Each is nearer than those before it.
  Index best_class_ = 0;
  bool best_is_a_tie_ = false;
  Scalar best_price_ = infinity<Scalar>;
};

}  // namespace explore::detail
