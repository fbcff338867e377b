#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/density.hpp"

// The Draws of the neighbourhoods whose features depend on each other.
namespace explore::detail {

/// With errors L z for independent z, each feature is normal given those before it. Truncating each in turn
/// and weighting by the masses kept gives the truncated joint density. An integer's error is then rounded.
template <std::floating_point Scalar>
class CorrelatedDraw {
 public:
  CorrelatedDraw(const Vector<Scalar>& x, const Matrix<double>& covariance, const std::vector<Index>& order,
                 const std::vector<Marginal<Scalar>>& ends)
      : x_(x), order_(order), ends_(ends), z_(order.size()) {
    const Eigen::LLT<Matrix<double>> cholesky(covariance(order, order));
    if (cholesky.info() != Eigen::Success)
      fail("the covariance is not positive definite. Check it, or add a little to its diagonal.");
    factor_ = cholesky.matrixL();
  }

  double operator()(const double* uniforms, Vector<Scalar>& point, Marginal<Scalar>& line) {
    double weight = 1;
    for (Index k = 0; k < std::ssize(order_); ++k) {
      const Index i = order_[k];
      const Marginal<Scalar>& end = ends_[i];
      const Scalar overhang = end.is_whole() ? Scalar(0.5) : 0;
      Scalar mean = x_[i];
      for (Index j = 0; j < k; ++j) mean += static_cast<Scalar>(factor_(k, j) * z_[j]);
      const auto unrounded = Marginal<Scalar>::normal(mean, static_cast<Scalar>(factor_(k, k)),
                                                      end.lower() - overhang, end.upper() + overhang);
      weight *= static_cast<double>(unrounded.kept_mass());
      line = end.is_whole() ? unrounded.rounded() : unrounded;
      if (k + 1 == std::ssize(order_)) break;
      point[i] = line.quantile(uniforms[k]);
      const Scalar error = (end.is_whole() ? unrounded.quantile(uniforms[k]) : point[i]) - mean;
      z_[k] = static_cast<double>(error) / factor_(k, k);
    }
    return weight;
  }

 private:
  Vector<Scalar> x_;
  std::vector<Index> order_;
  std::vector<Marginal<Scalar>> ends_;
  Matrix<double> factor_;
  std::vector<double> z_;
};

/// Each feature is drawn from a normal that resembles its share of what is left of the ball, and weighted by
/// the inverse of that density. The last is uniform on the remaining chord. Lengths are in range units.
///
/// Factors that are the same for every draw cancel. Those named `typical` keep the product within range at
/// hundreds of features.
template <std::floating_point Scalar>
class BallDraw {
 public:
  BallDraw(const Vector<Scalar>& x, const Box<Scalar>& domain, double radius, const std::vector<Index>& order,
           const std::vector<Marginal<Scalar>>& ends)
      : x_(x), domain_(domain), radius_(radius), order_(order), ends_(ends) {}

  double operator()(const double* uniforms, Vector<Scalar>& point, Marginal<Scalar>& line) const {
    double left = radius_;
    double weight = 1;
    for (Index k = 0; k < std::ssize(order_); ++k) {
      const Index i = order_[k];
      const bool is_whole = ends_[i].is_whole();
      const Interval<double> chord = is_whole ? whole_chord(i, left) : plain_chord(i, left);
      if (!(chord.lower < chord.upper)) break;
      const auto later = static_cast<double>(std::ssize(order_) - k - 1);
      if (later == 0) {
        line = Marginal<Scalar>::uniform(raw(i, chord.lower), raw(i, chord.upper));
        if (is_whole) line = line.on_whole_values();
        return weight * (chord.upper - chord.lower) / radius_;
      }
      const double deviation = left / std::sqrt(later);
      const Step step = is_whole ? whole_step(i, chord, deviation, uniforms[k])
                                 : plain_step(i, chord, deviation, uniforms[k]);
      point[i] = is_whole ? std::round(raw(i, step.length)) : raw(i, step.length);
      weight *= step.weight;
      left = std::sqrt(std::max(0.0, left * left - step.length * step.length));
    }
    return 0;
  }

 private:
  struct Step {
    double length;
    double weight;
  };

  [[nodiscard]] double range(Index i) const {
    return static_cast<double>(domain_.upper[i] - domain_.lower[i]);
  }
  [[nodiscard]] double length_to(Index i, Scalar value) const {
    return static_cast<double>(value - x_[i]) / range(i);
  }
  [[nodiscard]] Scalar raw(Index i, double length) const {
    return x_[i] + static_cast<Scalar>(length * range(i));
  }
  [[nodiscard]] double typical_deviation() const {
    return radius_ / std::sqrt(static_cast<double>(order_.size()));
  }

  [[nodiscard]] Interval<double> plain_chord(Index i, double left) const {
    return {std::max(-left, length_to(i, domain_.lower[i])), std::min(left, length_to(i, domain_.upper[i]))};
  }

  /// Its whole values, and half a unit beyond the outermost, so that its length counts them.
  [[nodiscard]] Interval<double> whole_chord(Index i, double left) const {
    const double reach = std::hypot(left, 1e-6 * radius_);  // A point on the sphere counts, despite rounding.
    const auto [first, last] = whole_values_in(raw(i, -reach), raw(i, reach));
    return {length_to(i, std::max(first, ends_[i].lower()) - Scalar(0.5)),
            length_to(i, std::min(last, ends_[i].upper()) + Scalar(0.5))};
  }

  [[nodiscard]] Step plain_step(Index i, Interval<double> chord, double deviation, double uniform) const {
    const auto proposal = Marginal<double>::normal(0, deviation, chord.lower, chord.upper);
    const double length = proposal.quantile(uniform);
    const Interval<double> all = plain_chord(i, infinity<double>);
    const double typical_mass =
        Marginal<double>::normal(0, typical_deviation(), all.lower, all.upper).kept_mass();
    const double in_deviations = length / deviation;
    return {length, proposal.kept_mass() / typical_mass * (deviation / typical_deviation()) *
                        std::exp((in_deviations * in_deviations - 1) / 2)};
  }

  [[nodiscard]] Step whole_step(Index i, Interval<double> chord, double deviation, double uniform) const {
    const auto spread = static_cast<Scalar>(std::max(deviation * range(i), 0.5));
    const auto proposal =
        Marginal<Scalar>::normal(x_[i], spread, raw(i, chord.lower), raw(i, chord.upper)).on_whole_values();
    const Scalar value = proposal.quantile(uniform);
    const auto chance = static_cast<double>(proposal.cdf(value) - proposal.cdf(value - 1));
    const double typical_count = 1 + std::min(4 * typical_deviation(), 1.0) * range(i);
    return {length_to(i, value), chance > 0 ? 1 / (chance * typical_count) : 0};
  }

  Vector<Scalar> x_;
  Box<Scalar> domain_;
  double radius_;
  std::vector<Index> order_;
  std::vector<Marginal<Scalar>> ends_;
};

}  // namespace explore::detail
