#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/explainers/black_box.hpp"

namespace explore {

struct EvaluationOptions {
  std::vector<std::optional<Index>> labels{};  ///< Each instance's true class, where known. May be empty.
  Index samples = 1000;                        ///< From each instance's neighbourhood.
  Index perturbations = 5;
  double perturbation = 0.035;  ///< The most that one moves a feature, as a share of its range.
  std::uint64_t seed = 0;       ///< Explainers that are evaluated with one seed get the same samples.
  Budget budget{.seconds = 0};  ///< For all instances together. If it runs out, fewer are counted.
  int threads = 0;              ///< 0 is all.
};

/// A mean over instances. Empty if there were none.
struct MeanScore {
  std::optional<double> mean{};
  Index instances = 0;
};

struct Evaluation {
  /// The share of the samples on which explanation and model agree, over the instances whose samples hold two
  /// classes or more. 1 is best.
  MeanScore fidelity;
  /// The share on which an explanation differs from those of the perturbed instances. 0 is best, but a poor
  /// explanation can be very stable.
  MeanScore robustness;
  MeanScore robustness_right;  ///< Over the instances that the model classifies rightly.
  MeanScore robustness_wrong;
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if it did all that was asked.
  Progress work{};
};

/// Called as explain(x, seed), from several threads, it gives an explanation whose predict(z) is a class.
template <class Explain, class Scalar>
concept Explainer = requires(const Explain& explain, const Vector<Scalar>& x, std::uint64_t seed) {
  { explain(x, seed).predict(x) } -> std::convertible_to<Index>;
};

/// The fidelity and robustness of an explainer. `instances` has a row for each.
template <Classifier Model, Explainer<typename Model::Scalar> Explain,
          Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] Evaluation evaluate(const Model& model, const Matrix<typename Model::Scalar>& instances,
                                  const Explain& explain, const Shape& neighbourhood = {},
                                  const EvaluationOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  if (options.samples < 1 || options.perturbations < 1) {
    detail::fail("the evaluation has ", options.samples, " samples and ", options.perturbations,
                 " perturbations. Give at least one of each.");
  }
  if (!options.labels.empty() && std::ssize(options.labels) != instances.rows()) {
    detail::fail("there are ", options.labels.size(), " labels for ", instances.rows(),
                 " instances. Give one for each, or none.");
  }
  detail::Meter meter(options.budget);
  const detail::BlackBox<Scalar> black_box(model);
  detail::check_rows(black_box.features, instances, "the instances");

  struct Scores {
    std::optional<double> fidelity;
    std::optional<double> robustness;
  };
  std::vector<Scores> scores(instances.rows());
  // An instance counts as one cell, so under a limit on those it is finished once begun.
  const auto check_meter = [&] {
    if (!meter.counts_cells()) meter.charge(0);
  };
  const auto judge = [&](std::size_t row) {
    const Vector<Scalar> x = instances.row(static_cast<Index>(row));
    detail::Random random(detail::Random(options.seed).bits() + row);
    const detail::Probes<Scalar> probes(black_box, detail::placed(neighbourhood, black_box.features, x),
                                        options.samples, random, meter.counts_cells() ? nullptr : &meter);
    // Each explanation gets a seed of its own, so that its own randomness counts against it.
    const auto classes_from = [&](const Vector<Scalar>& at) {
      check_meter();
      auto explanation = explain(at, random.bits());
      return probes.classified_by([&](const Vector<Scalar>& z) {
        check_meter();
        return explanation.predict(z);
      });
    };
    const std::vector<Index> own = classes_from(x);
    const std::vector<Index>& truth = probes.classes();
    if (std::adjacent_find(truth.begin(), truth.end(), std::not_equal_to{}) != truth.end())
      scores[row].fidelity = probes.agreement(own, truth);

    const Density<Scalar> jitter = detail::placed(Cube{options.perturbation}, black_box.features, x);
    double agreement = 0;
    for (Index k = 0; k < options.perturbations; ++k) {
      Vector<Scalar> perturbed = x;
      for (Index i = 0; i < x.size(); ++i) perturbed[i] = jitter.marginals[i].quantile(random.uniform());
      agreement += probes.agreement(own, classes_from(perturbed));
    }
    scores[row].robustness = 1 - agreement / static_cast<double>(options.perturbations);
  };
  detail::parallel_for(scores.size(), meter.counts_cells() ? 1 : options.threads, [&](std::size_t row) {
    try {
      if (meter.spend()) judge(row);
    } catch (const detail::GaveOut&) {
      scores[row] = {};
    }
  });

  Evaluation result;
  result.stopped_by = meter.interruption().value_or(StopReason::tolerance);
  result.work = meter.work();
  const auto add = [](MeanScore& score, std::optional<double> value) {
    if (!value) return;
    const double before = score.mean.value_or(0);
    score.mean = before + (*value - before) / static_cast<double>(++score.instances);
  };
  for (Index row = 0; row < instances.rows(); ++row) {
    add(result.fidelity, scores[row].fidelity);
    add(result.robustness, scores[row].robustness);
    if (!scores[row].robustness || options.labels.empty() || !options.labels[row]) continue;
    const bool right = black_box.predict(instances.row(row)) == *options.labels[row];
    add(right ? result.robustness_right : result.robustness_wrong, scores[row].robustness);
  }
  return result;
}

}  // namespace explore
