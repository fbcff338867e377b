#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "explore/core/vector_unit.hpp"
#include "explore/model/sparse_neurons.hpp"

// A sparse network is worked on for many points or bounds at a time, so that each weight is fetched once for
// all of them and the arithmetic fills vector registers.
namespace explore::detail {

inline constexpr Index sparse_lanes = 16;

/// A number for each lane.
template <std::floating_point Real>
struct alignas(64) PerLane : std::array<Real, sparse_lanes> {};

/// What one weight costs in all lanes, and what one unit does, in a BatchedMeter's operations.
inline constexpr std::int64_t lanes_term_cost = 8;
inline constexpr std::int64_t lanes_unit_cost = 128;

/// The two products of a neuron's weights with numbers in lanes, which are indexed by unit.
template <std::floating_point Real>
class LaneProducts {
 public:
  using Terms = std::span<const typename SparseNeurons<Real>::Term>;

  /// The processor has `unit`.
  explicit LaneProducts(VectorUnit unit = widest_vector_unit()) : unit_(unit) {}

  /// sum = bias + the weighted values.
  void gather(Terms terms, Real bias, const PerLane<Real>* values, PerLane<Real>& sum) const {
    sum.fill(bias);
    if constexpr (std::same_as<Real, double>) {
      run_on(unit_, Gather{terms, values, sum});
    } else {
      for (const auto& term : terms) {
        for (Index n = 0; n < sparse_lanes; ++n) sum[n] += term.weight * values[term.unit][n];
      }
    }
  }

  /// Adds weight * factor to each unit that is read.
  void scatter(Terms terms, const PerLane<Real>& factor, PerLane<Real>* totals) const {
    if constexpr (std::same_as<Real, double>) {
      run_on(unit_, Scatter{terms, factor, totals});
    } else {
      for (const auto& term : terms) {
        for (Index n = 0; n < sparse_lanes; ++n) totals[term.unit][n] += term.weight * factor[n];
      }
    }
  }

 private:
  struct Gather {
    Terms terms;
    const PerLane<Real>* values;
    PerLane<Real>& sum;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      using Part = typename Register<double, bytes>::Type;
      constexpr int parts = sparse_lanes / Register<double, bytes>::lanes;
      Part sums[parts] = {};
      for (const auto& term : terms) {
        const auto* read = reinterpret_cast<const Part*>(&values[term.unit]);
        EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) sums[p] += term.weight * read[p];
      }
      EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) reinterpret_cast<Part*>(&sum)[p] += sums[p];
    }
  };

  struct Scatter {
    Terms terms;
    const PerLane<Real>& factor;
    PerLane<Real>* totals;

    template <int bytes>
    [[gnu::always_inline]] inline void run() const {
      using Part = typename Register<double, bytes>::Type;
      constexpr int parts = sparse_lanes / Register<double, bytes>::lanes;
      Part factors[parts];
      EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) factors[p] = reinterpret_cast<const Part*>(&factor)[p];
      PerLane<Real>* const all = totals;  // Stores through a Part could otherwise change it.
      for (const auto term : terms) {
        auto* total = reinterpret_cast<Part*>(&all[term.unit]);
        EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) total[p] += term.weight * factors[p];
      }
    }
  };

  VectorUnit unit_;
};

/// Runs a network on a point in each lane, and differentiates it there. An object serves one thread.
template <std::floating_point Real>
class LaneRun {
 public:
  /// `network` must outlive this.
  explicit LaneRun(const SparseNeurons<Real>& network, VectorUnit unit = widest_vector_unit())
      : network_(network), products_(unit), values_(network.units()) {}

  [[nodiscard]] PerLane<Real>& input(Index k) { return values_[k]; }
  [[nodiscard]] const PerLane<Real>& output(Index k) const { return values_[network_.first_output() + k]; }
  /// Of one run, or of one differentiation.
  [[nodiscard]] std::int64_t cost() const {
    return lanes_term_cost * std::ssize(network_.terms) + lanes_unit_cost * network_.units();
  }

  void run() {
    for (Index unit = network_.inputs; unit < network_.units(); ++unit) {
      products_.gather(network_.terms_of(unit), network_.neuron(unit).bias, values_.data(), values_[unit]);
      activate(network_.neuron(unit).activation, values_[unit]);
    }
  }

  /// As run, and keeps what `differentiate` needs.
  void run_with_slopes() {
    slopes_.resize(values_.size());
    for (Index unit = network_.inputs; unit < network_.units(); ++unit) {
      const Activation<Real>& f = network_.neuron(unit).activation;
      PerLane<Real>& z = values_[unit];
      products_.gather(network_.terms_of(unit), network_.neuron(unit).bias, values_.data(), z);
      if (f.kind == ActivationKind::relu) {
        for (Index n = 0; n < sparse_lanes; ++n) slopes_[unit][n] = static_cast<Real>(z[n] > 0);
      } else {
        for (Index n = 0; n < sparse_lanes; ++n) slopes_[unit][n] = slope_at(f, z[n]);
      }
      activate(f, z);
    }
  }

  /// The gradient of each lane's weighted sum of the outputs, by unit, and so first by input.
  [[nodiscard]] const std::vector<PerLane<Real>>& differentiate(const std::vector<PerLane<Real>>& by_output) {
    gradient_.assign(values_.size(), PerLane<Real>{});
    std::copy(by_output.begin(), by_output.end(), gradient_.begin() + network_.first_output());
    for (Index unit = network_.units() - 1; unit >= network_.inputs; --unit) {
      PerLane<Real> factor;
      for (Index n = 0; n < sparse_lanes; ++n) factor[n] = gradient_[unit][n] * slopes_[unit][n];
      if (factor != PerLane<Real>{}) products_.scatter(network_.terms_of(unit), factor, gradient_.data());
    }
    return gradient_;
  }

 private:
  static void activate(const Activation<Real>& f, PerLane<Real>& values) {
    if (f.kind == ActivationKind::relu) {
      for (Real& value : values) value = std::max<Real>(value, 0);
    } else if (f.kind != ActivationKind::identity) {
      for (Real& value : values) value = f(value);
    }
  }

  /// It only steers a search, so a difference will do for a smooth activation.
  [[nodiscard]] static Real slope_at(const Activation<Real>& f, Real z) {
    constexpr Real step = 0x1p-16;
    if (f.is_smooth()) return (f(z + step) - f(z - step)) / (2 * step);
    Interval<Real> covers;
    return piece_at(f, z, covers).slope;
  }

  const SparseNeurons<Real>& network_;
  LaneProducts<Real> products_;
  std::vector<PerLane<Real>> values_;
  std::vector<PerLane<Real>> slopes_;
  std::vector<PerLane<Real>> gradient_;
};

}  // namespace explore::detail
