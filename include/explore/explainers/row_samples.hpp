#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>

#include "explore/core/types.hpp"

namespace explore::detail {

/// A sum of squared deviations for each entry of a vector, and how uncertain that sum is itself.
class Scatter {
 public:
  explicit Scatter(Index size) : squares_(Eigen::ArrayXd::Zero(size)), fourths_(squares_) {}

  template <class Squares>
  void add(const Squares& squares) {
    squares_ += squares;
    fourths_ += squares.square();
    ++terms_;
  }

  [[nodiscard]] const Eigen::ArrayXd& sum() const { return squares_; }
  /// It is large where a few terms make up most of the sum.
  [[nodiscard]] Eigen::ArrayXd variance_of_sum() const {
    return (fourths_ - squares_.square() / std::max(terms_, 1.0)).max(0);
  }

 private:
  Eigen::ArrayXd squares_;
  Eigen::ArrayXd fourths_;
  double terms_ = 0;
};

/// Estimates the mean over a population of rows from noisy draws. The rows come in a random order, and once
/// the last has had its turn they come round again.
///
/// This is two-stage sampling. With m of the N rows met, and k_r draws of row r, the variance of the mean of
/// their means is (1 - m / N) B / m + W (sum of 1 / k_r) / (m N). B is the variance between those means, and
/// stands for the rows that were not met. W is the variance within a row. Until each row has two draws, W is
/// not known, and B / m is a limit on the whole.
class RowSamples {
 public:
  /// The draws go round the first `cycle` rows of the population.
  RowSamples(Index size, Index cycle, Index population)
      : cycle_(cycle), population_(population), row_means_(size, 0), within_(size) {}

  void add(const Eigen::Ref<const Vector<double>>& draw) {
    if (draws_ < cycle_) {
      if (draws_ == row_means_.cols())
        row_means_.conservativeResize(Eigen::NoChange, std::min(2 * draws_ + 1, cycle_));
      row_means_.col(draws_) = draw;
    } else {
      // Welford's update.
      auto mean = row_means_.col(draws_ % cycle_);
      const Index earlier = draws_ / cycle_;
      const double share = 1 / static_cast<double>(earlier + 1);
      within_.add((1 - share) * (draw - mean).array().square());
      mean += share * (draw - mean);
    }
    ++draws_;
  }

  [[nodiscard]] Index draws() const { return draws_; }

  [[nodiscard]] Vector<double> mean() const {
    Vector<double> sum = Vector<double>::Zero(row_means_.rows());
    for (Index r = 0; r < rows_met(); ++r) sum += row_means_.col(r);
    return sum / static_cast<double>(rows_met());
  }

  /// Three standard errors of mean(), widened where they rest on few draws. It needs two.
  [[nodiscard]] Vector<double> errors() const {
    assert(draws_ >= 2);
    const Vector<double> centre = mean();
    Scatter between(centre.size());
    for (Index r = 0; r < rows_met(); ++r) between.add((row_means_.col(r) - centre).array().square());

    // The variance is of_between * between.sum() + of_within * within_.sum().
    const auto met = static_cast<double>(rows_met());
    const auto all = static_cast<double>(population_);
    double of_between = met > 1 ? 1 / (met * (met - 1)) : 0;
    double of_within = 0;
    double most_freedom = met - 1;
    if (draws_ >= 2 * cycle_) {
      const auto repeats = static_cast<double>(draws_ - cycle_);
      of_between *= 1 - met / all;
      of_within = inverse_draws() / (met * all) / repeats;
      if (of_between == 0) most_freedom = repeats;
    }
    const Eigen::ArrayXd variance = of_between * between.sum() + of_within * within_.sum();
    const Eigen::ArrayXd doubt = of_between * of_between * between.variance_of_sum() +
                                 of_within * of_within * within_.variance_of_sum();

    Vector<double> result(variance.size());
    for (Index i = 0; i < result.size(); ++i) {
      // Satterthwaite: so many normal draws would give a variance that is as uncertain.
      const double freedom = doubt[i] > 0 ? 2 * variance[i] * variance[i] / doubt[i] : most_freedom;
      result[i] = three_by_student(std::min(freedom, most_freedom)) * std::sqrt(variance[i]);
    }
    return result;
  }

 private:
  /// The quantile of Student's distribution that matches 3 of the normal, by the start of its series.
  [[nodiscard]] static double three_by_student(double freedom) {
    return 3 + 7.5 / freedom + 17.25 / (freedom * freedom);
  }

  [[nodiscard]] Index rows_met() const { return std::min(draws_, cycle_); }

  /// The sum of 1 / k_r, once each row has a draw.
  [[nodiscard]] double inverse_draws() const {
    const Index rounds = draws_ / cycle_;
    const Index with_one_more = draws_ % cycle_;
    return static_cast<double>(with_one_more) / static_cast<double>(rounds + 1) +
           static_cast<double>(cycle_ - with_one_more) / static_cast<double>(rounds);
  }

  Index cycle_;
  Index population_;
  Index draws_ = 0;
  Matrix<double> row_means_;  ///< A column for each row met, and room for more.
  Scatter within_;            ///< Of the draws around their rows' means.
};

}  // namespace explore::detail
