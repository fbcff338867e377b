#pragma once

#include <bit>
#include <vector>

#include "explore/sensitivity/probabilities.hpp"

// Class probabilities of a model that can only be run.
namespace explore::detail {

/// Turns points of the unit cube into weighted points of a mixture.
template <std::floating_point Scalar>
class MixtureDraws {
 public:
  /// `mixture` must outlive this.
  explicit MixtureDraws(const Mixture<Scalar>& mixture)
      : mixture_(mixture), marginals_(mixture.density().marginals) {
    const Box<Scalar> box = support(marginals_);
    point_ = box.lower;
    axes_ = varying_axes(box);
    if (mixture.density().coupling && !axes_.empty())
      coupled_ = mixture.density().coupling(axes_, marginals_);
  }

  [[nodiscard]] Index dimension() const { return std::ssize(axes_) + std::ssize(mixture_.switches()); }
  [[nodiscard]] const Vector<Scalar>& point() const { return point_; }

  /// Sets point(), and returns its weight. Where that is 0, the point may lie outside the neighbourhood.
  [[nodiscard]] double draw(const double* uniforms) {
    mixture_.draw_switches(uniforms + axes_.size(), point_);
    if (!coupled_) {
      for (std::size_t k = 0; k < axes_.size(); ++k)
        point_[axes_[k]] = marginals_[axes_[k]].quantile(uniforms[k]);
      return 1;
    }
    Marginal<Scalar> last = marginals_[axes_.back()];
    const double weight = coupled_(uniforms, point_, last);
    if (weight > 0) point_[axes_.back()] = last.quantile(uniforms[axes_.size() - 1]);
    return weight;
  }

 private:
  const Mixture<Scalar>& mixture_;
  const std::vector<Marginal<Scalar>>& marginals_;
  Vector<Scalar> point_;
  std::vector<Index> axes_;
  Draw<Scalar> coupled_;
};

/// The mass of each class, in a row, among the next `length` points of each sequence. It takes one call.
template <std::floating_point Scalar>
[[nodiscard]] Matrix<double> masses_of_round(const BatchRunner<Scalar>& runner, Index classes,
                                             MixtureDraws<Scalar>& draws, std::vector<Sobol>& sequences,
                                             Index length) {
  struct Origin {
    Index replicate;
    double weight;
  };
  std::vector<Origin> origins;
  Matrix<Scalar> points(draws.point().size(), replicates * length);
  std::vector<double> uniforms(draws.dimension());
  for (Index r = 0; r < replicates; ++r) {
    for (Index n = 0; n < length; ++n) {
      sequences[r].next(uniforms.data());
      const double weight = draws.draw(uniforms.data());
      if (!(weight > 0)) continue;
      points.col(std::ssize(origins)) = draws.point();
      origins.push_back({r, weight});
    }
  }
  const Matrix<Scalar> own = runner.run(points.leftCols(std::ssize(origins)));
  Matrix<double> masses = Matrix<double>::Zero(classes, replicates);
  for (Index n = 0; n < own.cols(); ++n)
    masses(runner.class_of(&own(0, n)), origins[n].replicate) += origins[n].weight;
  return masses;
}

/// Draws until the error is under the tolerance. The first call is made in any case.
template <std::floating_point Scalar>
[[nodiscard]] ClassProbabilities<Scalar> sampled_probabilities(const PreparedModel<Scalar>& model,
                                                               const Density<Scalar>& density,
                                                               const ProbabilityOptions& options,
                                                               Meter& meter) {
  constexpr Index trusted_points = replicates << 10;  // With fewer, the replicates' spread says little.
  constexpr Index most_points = Index{1} << 32;
  const Box<Scalar> box = support(density.marginals);
  check_box(model.features(), box);
  const Mixture<Scalar> mixture(model.features(), density, options.switch_chances, options.features);
  const Index classes = std::ssize(model.classes());
  ClassProbabilities<Scalar> result{.probabilities = Vector<Scalar>::Zero(classes),
                                    .lower = Vector<Scalar>::Zero(classes),
                                    .upper = Vector<Scalar>::Ones(classes),
                                    .status = Status::estimated,
                                    .stopped_by = StopReason::tolerance};
  MixtureDraws<Scalar> draws(mixture);
  if (draws.dimension() == 0) {
    result.probabilities[predict(model, box.lower)] = 1;
    return result;
  }

  const BatchRunner<Scalar>& runner = *runner_of(model);
  // The first 2^n points of a sequence are the most even.
  const auto length =
      static_cast<Index>(std::bit_floor(static_cast<std::size_t>(runner.points_at_a_time() / replicates)));
  Random random(options.seed);
  const Sobol plain(draws.dimension());
  std::vector<Sobol> sequences;
  for (Index r = 0; r < replicates; ++r) sequences.push_back(plain.scrambled(random));
  Matrix<double> masses = Matrix<double>::Zero(classes, replicates);
  Estimate<double> estimate;
  for (Index points = 0; points < trusted_points || estimate.error > options.tolerance;) {
    const bool may_go_on = meter.spend(replicates * length) || points == 0;
    if (!may_go_on || points >= most_points) {
      result.stopped_by = may_go_on ? StopReason::capacity : meter.reason();
      break;
    }
    masses += masses_of_round(runner, classes, draws, sequences, length);
    points += replicates * length;
    estimate = estimate_from(masses, points);
  }
  result.probabilities = estimate.shares.template cast<Scalar>();
  result.error = static_cast<Scalar>(estimate.error);
  return result;
}
EXPLORE_COMPILED_ONCE(sampled_probabilities);

}  // namespace explore::detail
