#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>

#include "explore/core/types.hpp"

namespace explore::detail {

/// A sum of squared deviations for each entry of a vector, and how uncertain that sum is itself.
template <std::floating_point Real>
class Scatter {
 public:
  using Entries = Eigen::Array<Real, Eigen::Dynamic, 1>;

  explicit Scatter(Index size) : squares_(Entries::Zero(size)), fourths_(squares_) {}

  template <class Squares>
  void add(const Squares& squares) {
    squares_ += squares;
    fourths_ += squares.square();
    ++terms_;
  }

  [[nodiscard]] const Entries& sum() const { return squares_; }
  /// It is large where a few terms make up most of the sum.
  [[nodiscard]] Entries variance_of_sum() const {
    return (fourths_ - squares_.square() / std::max(terms_, Real{1})).max(0);
  }

 private:
  Entries squares_;
  Entries fourths_;
  Real terms_ = 0;
};

/// Estimates the mean over a population of rows from noisy draws. The rows come in a random order, and once
/// the last has had its turn they come round again.
///
/// This is two-stage sampling. With m of the N rows met, and k_r draws of row r, the variance of the mean of
/// their means is (1 - m / N) B / m + W (sum of 1 / k_r) / (m N). B is the variance between those means, and
/// stands for the rows that were not met. W is the variance within a row. Until each row has two draws, W is
/// not known, and B / m is a limit on the whole.
template <std::floating_point Real>
class RowSamples {
 public:
  /// The draws go round the first `cycle` rows of the population.
  RowSamples(Index size, Index cycle, Index population)
      : cycle_(cycle), population_(population), row_means_(size, 0), within_(size) {}

  void add(const Eigen::Ref<const Vector<Real>>& draw) {
    if (draws_ < cycle_) {
      if (draws_ == row_means_.cols())
        row_means_.conservativeResize(Eigen::NoChange, std::min(2 * draws_ + 1, cycle_));
      row_means_.col(draws_) = draw;
    } else {
      // Welford's update.
      auto mean = row_means_.col(draws_ % cycle_);
      const Index earlier = draws_ / cycle_;
      const Real share = 1 / static_cast<Real>(earlier + 1);
      within_.add((1 - share) * (draw - mean).array().square());
      mean += share * (draw - mean);
    }
    ++draws_;
  }

  [[nodiscard]] Index draws() const { return draws_; }

  [[nodiscard]] Vector<Real> mean() const {
    Vector<Real> sum = Vector<Real>::Zero(row_means_.rows());
    for (Index r = 0; r < rows_met(); ++r) sum += row_means_.col(r);
    return sum / static_cast<Real>(rows_met());
  }

  /// Three standard errors of mean(), widened where they rest on few draws. It needs two.
  [[nodiscard]] Vector<Real> errors() const {
    assert(draws_ >= 2);
    const Vector<Real> centre = mean();
    Scatter<Real> between(centre.size());
    for (Index r = 0; r < rows_met(); ++r) between.add((row_means_.col(r) - centre).array().square());

    // The variance is of_between * between.sum() + of_within * within_.sum().
    const auto met = static_cast<Real>(rows_met());
    const auto all = static_cast<Real>(population_);
    Real of_between = met > 1 ? 1 / (met * (met - 1)) : 0;
    Real of_within = 0;
    Real most_freedom = met - 1;
    if (draws_ >= 2 * cycle_) {
      const auto repeats = static_cast<Real>(draws_ - cycle_);
      of_between *= 1 - met / all;
      of_within = inverse_draws() / (met * all) / repeats;
      if (of_between == 0) most_freedom = repeats;
    }
    const Entries variance = of_between * between.sum() + of_within * within_.sum();
    const Entries doubt = of_between * of_between * between.variance_of_sum() +
                          of_within * of_within * within_.variance_of_sum();

    Vector<Real> result(variance.size());
    for (Index i = 0; i < result.size(); ++i) {
      // Satterthwaite: so many normal draws would give a variance that is as uncertain.
      const Real freedom = doubt[i] > 0 ? 2 * variance[i] * variance[i] / doubt[i] : most_freedom;
      result[i] = three_by_student(std::min(freedom, most_freedom)) * std::sqrt(variance[i]);
    }
    return result;
  }

 private:
  using Entries = typename Scatter<Real>::Entries;

  /// The quantile of Student's distribution that matches 3 of the normal, by the start of its series.
  [[nodiscard]] static Real three_by_student(Real freedom) {
    return 3 + 7.5 / freedom + 17.25 / (freedom * freedom);
  }

  [[nodiscard]] Index rows_met() const { return std::min(draws_, cycle_); }

  /// The sum of 1 / k_r, once each row has a draw.
  [[nodiscard]] Real inverse_draws() const {
    const Index rounds = draws_ / cycle_;
    const Index with_one_more = draws_ % cycle_;
    return static_cast<Real>(with_one_more) / static_cast<Real>(rounds + 1) +
           static_cast<Real>(cycle_ - with_one_more) / static_cast<Real>(rounds);
  }

  Index cycle_;
  Index population_;
  Index draws_ = 0;
  Matrix<Real> row_means_;  ///< A column for each row met, and room for more.
  Scatter<Real> within_;    ///< Of the draws around their rows' means.
};

}  // namespace explore::detail
