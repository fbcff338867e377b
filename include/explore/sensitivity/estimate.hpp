#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/parallel.hpp"
#include "explore/geometry/sobol.hpp"
#include "explore/sensitivity/mixture.hpp"

namespace explore::detail {

template <std::floating_point Scalar>
struct Estimate {
  Vector<Scalar> shares;
  Scalar error = 1;
  StopReason stopped_by = StopReason::capacity;  ///< There is a limit on the number of points.
};

/// Draws from a mixture, and adds up each class's mass. Along one feature it can integrate exactly, which
/// leaves the quasi-random points a continuous integrand over the others.
template <std::floating_point Scalar>
class Sampler {
 public:
  /// `order` lists the features that vary; the last is the one to integrate along.
  Sampler(const ModelGeometry<Scalar>& geometry, const Mixture<Scalar>& mixture,
          const std::vector<Index>& order)
      : geometry_(geometry),
        mixture_(mixture),
        order_(order),
        line_(mixture.density().marginals[order.empty() ? 0 : order.back()]) {
    Box<Scalar> box = support(mixture.density().marginals);
    x_ = centre(box);
    if (mixture.density().coupling && !order.empty())
      draw_ = mixture.density().coupling(order, mixture.density().marginals);
    for (const auto& factor : mixture.switches()) {
      for (const auto& part : factor.parts) {
        for (std::size_t k = 0; k < factor.features.size(); ++k) {
          const Index i = factor.features[k];
          box.lower[i] = std::min(box.lower[i], part.marginals[k].lower());
          box.upper[i] = std::max(box.upper[i], part.marginals[k].upper());
        }
      }
    }
    tracer_ = geometry.tracer(box);
    if (draw_ || order.empty() || !line_.is_normal()) return;
    for (const Index i : order) {
      const Marginal<Scalar>& marginal = mixture.density().marginals[i];
      if (marginal.is_normal())
        std::tie(box.lower[i], box.upper[i]) =
            std::pair(marginal.quantile(tail), marginal.quantile(1 - tail));
    }
    if (!(box.lower[order.back()] < box.upper[order.back()])) return;
    core_ = box;
    core_tracer_ = geometry.tracer(box);
  }

  /// The numbers that one draw takes: for the features in order but the last, the categories, and the last.
  [[nodiscard]] Index dimension() const { return std::ssize(order_) + std::ssize(mixture_.switches()); }

  /// Adds one draw, with its last feature integrated exactly if the model can.
  void add(const double* uniforms, Vector<double>& masses) {
    const double weight = place(uniforms);
    if (!(weight > 0)) return;
    if (order_.empty()) {
      masses[tracer_->classify(x_)] += weight;
      return;
    }
    const double share = uniforms[dimension() - 1];
    const bool is_traced = add_line(weight, masses);
    if (may_lie_on_a_boundary()) {
      x_[order_.back()] = line_.quantile(share);
      if (is_traced) masses[traced_class()] -= weight;
      masses[argmax(geometry_.scores(x_))] += weight;
    } else if (!is_traced) {
      x_[order_.back()] = line_.quantile(share);
      masses[tracer_->classify(x_)] += weight;
    } else if (line_.is_normal()) {
      correct_tails(share, weight, masses);
    }
  }

  /// For each feature, how often it is the one that changes the class, when a draw is turned into one of
  /// another class a feature at a time, in random order.
  [[nodiscard]] std::vector<int> influence(Meter& meter) {
    Random random(0);
    std::vector<int> changes(x_.size());
    std::vector<double> uniforms(dimension());
    std::vector<Index> turns = order_;
    Vector<Scalar> last;
    Vector<Scalar> other;  // The latest draw whose class is not last's.
    Index last_class = -1;
    for (int trial = 0; trial < 2048 && meter.spend(); ++trial) {
      for (double& u : uniforms) u = random.uniform();
      (void)place(uniforms.data());
      x_[order_.back()] = line_.quantile(uniforms.back());
      const Index own = tracer_->classify(x_);
      if (std::exchange(last_class, own) != own) other = last;
      last = x_;
      if (other.size() == 0) continue;
      for (Index k = std::ssize(turns) - 1; k > 0; --k) std::swap(turns[k], turns[random.below(k + 1)]);
      Index kept = 0;
      for (Index changed = std::ssize(turns); changed - kept > 1;) {
        const Index middle = (kept + changed) / 2;
        for (Index k = 0; k < std::ssize(turns); ++k) x_[turns[k]] = (k < middle ? other : last)[turns[k]];
        if (tracer_->classify(x_) == own) {
          kept = middle;
        } else {
          changed = middle;
        }
      }
      ++changes[turns[kept]];
    }
    return changes;
  }

 private:
  /// A normal's tails hold most of a line's kinks and little of its mass, so this much at each end is not
  /// traced.
  static constexpr double tail = 0.005;

  /// A whole point may be a tie, which a tracer's rounding could give to either class. The model itself then
  /// classifies one point of each line, and any difference is made up for. So the estimate has no bias.
  [[nodiscard]] bool may_lie_on_a_boundary() const {
    return mixture_.density().marginals[order_.back()].is_whole() && !geometry_.abilities().stepwise;
  }

  /// That which add_line gave the current point.
  [[nodiscard]] Index traced_class() const {
    const auto holds = [&](const Stretch<Scalar>& stretch) { return x_[order_.back()] <= stretch.end; };
    return std::find_if(stretches_.begin(), stretches_.end() - 1, holds)->class_index;
  }

  /// Gives each tail the class at that end of the rest.
  bool add_line(double weight, Vector<double>& masses) {
    if (draw_ || !span_) {
      span_ = line_.is_normal() ? Interval<Scalar>{line_.quantile(tail), line_.quantile(1 - tail)}
                                : Interval<Scalar>{line_.lower(), line_.upper()};
    }
    const bool in_core = core_tracer_ && std::all_of(order_.begin(), order_.end() - 1, [&](Index i) {
                           return core_.lower[i] <= x_[i] && x_[i] <= core_.upper[i];
                         });
    if (!(span_->lower < span_->upper)) return false;
    if (!(in_core ? core_tracer_ : tracer_)->trace(x_, order_.back(), *span_, stretches_)) return false;
    double before = 0;
    for (const Stretch<Scalar>& stretch : stretches_) {
      const double upto = &stretch == &stretches_.back() ? 1 : static_cast<double>(line_.cdf(stretch.end));
      masses[stretch.class_index] += weight * (upto - std::exchange(before, upto));
    }
    return true;
  }

  /// One line in eight tries a point of a tail, and moves eight times their mass to its class. So the
  /// estimate has no bias.
  void correct_tails(double share, double weight, Vector<double>& masses) {
    if (std::min(share, 1 - share) >= 1.0 / 16) return;
    const bool low = share < 0.5;
    x_[order_.back()] = line_.quantile(low ? 16 * tail * share : 1 - 16 * tail * (1 - share));
    masses[(low ? stretches_.front() : stretches_.back()).class_index] -= 16 * tail * weight;
    masses[tracer_->classify(x_)] += 16 * tail * weight;
  }

  double place(const double* uniforms) {
    const Index across = std::max<Index>(0, std::ssize(order_) - 1);
    const double* next = uniforms + across;
    for (const auto& factor : mixture_.switches()) {
      double rest = *next++;
      auto part = factor.parts.begin();
      while (part + 1 != factor.parts.end() && (rest -= static_cast<double>(part->weight)) >= 0) ++part;
      for (std::size_t k = 0; k < factor.features.size(); ++k)
        x_[factor.features[k]] = part->marginals[k].lower();
    }
    if (draw_) return draw_(uniforms, x_, line_);
    for (Index k = 0; k < across; ++k)
      x_[order_[k]] = mixture_.density().marginals[order_[k]].quantile(uniforms[k]);
    return 1;
  }

  const ModelGeometry<Scalar>& geometry_;
  const Mixture<Scalar>& mixture_;
  std::vector<Index> order_;
  Marginal<Scalar> line_;
  std::optional<Interval<Scalar>> span_;  ///< The part of the line that is integrated.
  Draw<Scalar> draw_;
  Vector<Scalar> x_;
  std::unique_ptr<Tracer<Scalar>> tracer_;
  Box<Scalar> core_;  ///< Nearly all of a normal density lies here, where the model is much simpler.
  std::unique_ptr<Tracer<Scalar>> core_tracer_;
  std::vector<Stretch<Scalar>> stretches_;
};

/// The varying features, the most influential last and the others before it by falling influence, since
/// Sobol's first axes are its most even.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> sampling_order(const ModelGeometry<Scalar>& geometry,
                                                const Mixture<Scalar>& mixture, Meter& meter) {
  std::vector<Index> order = varying_axes(support(mixture.density().marginals));
  if (order.size() < 2) return order;
  Meter pilot(meter, share_for::sampling_pilot);
  const std::vector<int> changes = Sampler<Scalar>(geometry, mixture, order).influence(pilot);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return changes[a] > changes[b]; });
  std::rotate(order.begin(), order.begin() + 1, order.end());
  return order;
}

/// The classes' masses in equal blocks of two scrambled Sobol sequences.
///
/// Invariant: each sequence has had under 16 blocks, whose size is a power of two; the two take turns in the
/// list. Blocks of one sequence fill each other's gaps, so their mean is better than that of independent
/// ones, and their spread tends to overstate its error. The second sequence shows what they all miss.
class Blocks {
 public:
  [[nodiscard]] Index size() const { return size_; }
  /// Of each sequence, in points.
  [[nodiscard]] Index length() const { return size_ * std::ssize(masses_) / 2; }

  void add(const Vector<double>& first, const Vector<double>& second) {
    masses_.insert(masses_.end(), {first, second});
    if (masses_.size() < 32) return;
    for (std::size_t b = 0; b < 16; ++b) masses_[b] = masses_[2 * b - b % 2] + masses_[2 * b - b % 2 + 2];
    masses_.resize(16);
    size_ *= 2;
  }

  /// The error is three standard errors of the least certain class.
  [[nodiscard]] Estimate<double> estimate() const {
    // The blocks form whole nets of 8, 4, 2 and 1, and a larger net is more even, so its points count for
    // more.
    const std::size_t count = masses_.size();
    const auto weight = [&](std::size_t b) { return std::sqrt(std::bit_floor(count / 2 ^ b / 2)); };
    Vector<double> total = Vector<double>::Zero(masses_[0].size());
    Vector<double> spread = total;
    for (std::size_t b = 0; b < count; ++b) total += weight(b) * masses_[b];
    if (!(total.sum() > 0)) return {total};
    const Vector<double> mean = total / total.sum();
    for (std::size_t b = 0; b < count; ++b)
      spread += (weight(b) * (masses_[b] - masses_[b].sum() * mean) / total.sum()).cwiseAbs2();
    return {mean,
            3 * std::sqrt(spread.maxCoeff() * static_cast<double>(count) / static_cast<double>(count - 1))};
  }

 private:
  Index size_ = 1;
  std::vector<Vector<double>> masses_;
};

/// The classes' shares from quasi-random points, until the error is under `tolerance` or the meter runs out.
template <std::floating_point Scalar>
[[nodiscard]] Estimate<Scalar> estimate_shares(const ModelGeometry<Scalar>& geometry,
                                               const Mixture<Scalar>& mixture, Index classes,
                                               double tolerance, std::uint64_t seed, const Effort& effort) {
  constexpr Index most_runs = 8;             // Of each block. They are the threads' fixed tasks.
  constexpr Index trusted_length = 1 << 13;  // Fewer points may all miss a small class, and so agree.
  constexpr Index max_length = 1 << 24;
  const std::vector<Index> order = sampling_order(geometry, mixture, effort.meter);
  const int threads = effort.meter.counts_cells()
                          ? 1
                          : static_cast<int>(std::min<Index>(2 * most_runs, thread_count(effort.threads)));
  std::vector<std::unique_ptr<Sampler<Scalar>>> samplers;
  for (int t = 0; t < threads; ++t)
    samplers.push_back(std::make_unique<Sampler<Scalar>>(geometry, mixture, order));

  Random random(seed);
  const Sobol plain(samplers[0]->dimension());
  const std::array<Sobol, 2> sequences{plain.scrambled(random), plain.scrambled(random)};
  Blocks blocks;
  Estimate<Scalar> result{Vector<Scalar>::Zero(classes)};
  while (blocks.length() < max_length) {
    const Index length = blocks.length();
    const Index runs = std::clamp<Index>(blocks.size() / 64, 1, most_runs);
    Matrix<double> masses(classes, 2 * runs);
    parallel_for(threads, threads, [&](std::size_t t) {
      std::vector<double> uniforms(samplers[t]->dimension());
      BatchedMeter work(effort.meter);
      for (auto run = static_cast<Index>(t); run < 2 * runs; run += threads) {
        Sobol points = sequences[run / runs];
        points.skip(static_cast<std::uint32_t>(length + run % runs * (blocks.size() / runs)));
        Vector<double> sum = Vector<double>::Zero(classes);
        for (Index n = blocks.size() / runs;
             n > 0 && (length < 4 || work.spend(length < 256 ? 1 << 16 : 1 << 12)); --n) {
          points.next(uniforms.data());
          samplers[t]->add(uniforms.data(), sum);
        }
        masses.col(run) = sum;
      }
    });
    if (length >= 4 && effort.meter.out()) return {result.shares, result.error, effort.meter.reason()};
    blocks.add(masses.leftCols(runs).rowwise().sum(), masses.rightCols(runs).rowwise().sum());
    const Estimate<double> now = blocks.estimate();
    // A class that no point has met may still hold the share of a few.
    const bool may_miss = now.shares.maxCoeff() == 1 || blocks.length() < trusted_length;
    const double unseen = may_miss ? 3 / static_cast<double>(2 * blocks.length()) : 0;
    result = {now.shares.cast<Scalar>(), static_cast<Scalar>(std::min(1.0, std::max(now.error, unseen)))};
    if (blocks.length() >= trusted_length && result.error <= tolerance)
      return {result.shares, result.error, StopReason::tolerance};
  }
  return result;
}

}  // namespace explore::detail
