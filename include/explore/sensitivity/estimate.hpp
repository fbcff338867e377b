#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/geometry/sobol.hpp"
#include "explore/sensitivity/line_sampler.hpp"

namespace explore::detail {

template <std::floating_point Scalar>
struct Estimate {
  Vector<Scalar> shares;
  Scalar error = 1;
  StopReason stopped_by = StopReason::capacity;  ///< There is a limit on the number of points.
};

/// Independent scramblings of Sobol's sequence. Each gives an estimate without bias, so their spread is an
/// honest measure of the error.
inline constexpr Index replicates = 16;

/// The shares from each replicate's masses, which are the columns, and from so many points in all.
///
/// The error has two parts. One is four standard errors of the least certain class, which by Student's t are
/// exceeded once in a thousand. The other is for what no point has met: a share of 7 / points is missed as
/// rarely.
template <std::floating_point Real>
[[nodiscard]] Estimate<Real> estimate_from(const Matrix<Real>& masses, Index points) {
  const Vector<Real> total = masses.rowwise().sum();
  if (!(total.sum() > 0)) return {Vector<Real>::Zero(masses.rows())};
  const Vector<Real> shares = total / total.sum();
  Vector<Real> squares = Vector<Real>::Zero(masses.rows());
  for (Index r = 0; r < replicates; ++r)
    squares += ((masses.col(r) - masses.col(r).sum() * shares) / total.sum()).cwiseAbs2();
  const Real standard_error = std::sqrt(squares.maxCoeff() * replicates / (replicates - 1));
  return {shares, std::min(Real{1}, std::hypot(4 * standard_error, 7 / static_cast<Real>(points)))};
}

/// The classes' shares of a mixture from quasi-random points, to more digits each time that it is asked. The
/// bytes do not depend on the threads, since each replicate adds up its own points in order.
template <std::floating_point Scalar>
class Estimator {
 public:
  /// All but `effort` must outlive this.
  Estimator(const ModelGeometry<Scalar>& geometry, const Mixture<Scalar>& mixture, Index classes,
            std::uint64_t seed, const Effort& effort)
      : threads_(effort.meter.counts_cells() ? 1 : std::min<int>(replicates, thread_count(effort.threads))),
        masses_(Matrix<double>::Zero(classes, replicates)) {
    if (!mixture.density().coupling && mixture.switches().empty() && !effort.meter.out())
      classifier_ = geometry.block_classifier(mixture.density().marginals, effort.meter);
    if (!classifier_) {
      const std::vector<Index> order = sampling_order(geometry, mixture, effort.meter);
      for (int t = 0; t < threads_; ++t)
        samplers_.push_back(std::make_unique<LineSampler<Scalar>>(geometry, mixture, order));
    }
    Random random(seed);
    const Sobol plain(classifier_ ? std::ssize(classifier_->features()) : samplers_[0]->dimension());
    for (Index r = 0; r < replicates; ++r) sequences_.push_back(plain.scrambled(random));
  }

  /// Until the error is under `tolerance`, there are `most_points`, or the meter runs out. The first round is
  /// drawn in any case.
  [[nodiscard]] Estimate<Scalar> refine(double tolerance, Meter& meter, Index most_points = Index{1} << 32) {
    while (length_ < trusted_length || estimate_.error > tolerance) {
      if (replicates * length_ >= most_points) return stopped(StopReason::capacity);
      // The first 2^n points are the most even, and quarters of that nearly so.
      const auto quarter = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(length_)) / 4);
      const Index more =
          std::max(length_ < trusted_length ? length_ : quarter, classifier_ ? SampleBlock::size : 1);
      const int team = more < least_for_threads ? 1 : threads_;
      Matrix<double> fresh = Matrix<double>::Zero(masses_.rows(), replicates);
      parallel_for(team, team, [&](std::size_t t) {
        for (auto r = static_cast<Index>(t); r < replicates; r += team)
          fresh.col(r) =
              classifier_ ? draw_blocks(r, more, meter) : draw_lines(*samplers_[t], r, more, meter);
      });
      if (length_ > 0 && meter.out()) return stopped(meter.reason());
      masses_ += fresh;
      length_ += more;
      estimate_ = estimate_from(masses_, replicates * length_);
    }
    return stopped(StopReason::tolerance);
  }

 private:
  /// In points of each replicate. With few, their spread says little.
  static constexpr Index trusted_length = 1 << 10;
  static constexpr Index least_for_threads =
      1 << 8;  ///< On a busy machine a meeting of threads takes milliseconds.

  [[nodiscard]] Estimate<Scalar> stopped(StopReason reason) const {
    return {estimate_.shares.template cast<Scalar>(), static_cast<Scalar>(estimate_.error), reason};
  }

  [[nodiscard]] Vector<double> draw_blocks(Index replicate, Index count, Meter& meter) const {
    Vector<double> counts = Vector<double>::Zero(masses_.rows());
    SampleBlock block(std::ssize(classifier_->features()));
    BlockClassifier::Classes classes;
    for (Index first = length_; first < length_ + count; first += SampleBlock::size) {
      if (!meter.spend(SampleBlock::size) && length_ > 0) break;
      sequences_[replicate].write_block(static_cast<std::uint32_t>(first / SampleBlock::size), block);
      classifier_->classify(block, classes);
      for (std::int32_t k = 0; k < counts.size(); ++k) {
        std::int32_t hits = 0;
        for (const std::int32_t own : classes) hits += own == k ? 1 : 0;
        counts[k] += hits;
      }
    }
    return counts;
  }

  [[nodiscard]] Vector<double> draw_lines(LineSampler<Scalar>& sampler, Index replicate, Index count,
                                          Meter& meter) const {
    Vector<double> masses = Vector<double>::Zero(masses_.rows());
    Sobol points = sequences_[replicate];
    points.skip(static_cast<std::uint32_t>(length_));
    std::vector<double> uniforms(sampler.dimension());
    BatchedMeter work(meter);
    // Until it is known that lines are cheap, each asks the meter.
    for (Index n = 0; n < count && (length_ == 0 || work.spend(length_ < 32 ? 1 << 16 : 1 << 12)); ++n) {
      points.next(uniforms.data());
      sampler.add(uniforms.data(), masses);
    }
    return masses;
  }

  int threads_;
  std::unique_ptr<const BlockClassifier> classifier_;
  std::vector<std::unique_ptr<LineSampler<Scalar>>>
      samplers_;  ///< For each thread, if there is no classifier.
  std::vector<Sobol> sequences_;
  Matrix<double> masses_;
  Index length_ = 0;
  Estimate<double> estimate_;
};

}  // namespace explore::detail
