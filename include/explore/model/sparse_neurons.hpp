#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "explore/model/activation.hpp"

namespace explore::detail {

/// Neurons without layers. The *units* are the inputs and then the neurons, and each neuron reads any units
/// before itself. The last `outputs` neurons give the scores: they have no activation, and none is read.
template <std::floating_point Real>
struct SparseNeurons {
  struct Term {
    std::int32_t unit = 0;
    Real weight = 0;
  };
  struct Neuron {
    Real bias = 0;
    Activation<Real> activation{};
    std::size_t first_term = 0;
    std::size_t end_term = 0;
  };

  Index inputs = 0;
  Index outputs = 0;
  std::vector<Neuron> neurons{};
  std::vector<Term> terms{};

  [[nodiscard]] Index units() const { return inputs + std::ssize(neurons); }
  [[nodiscard]] Index first_output() const { return units() - outputs; }
  [[nodiscard]] const Neuron& neuron(Index unit) const { return neurons[unit - inputs]; }
  [[nodiscard]] std::span<const Term> terms_of(Index unit) const {
    return {terms.data() + neuron(unit).first_term, terms.data() + neuron(unit).end_term};
  }

  /// For the next neuron.
  void add_term(Index unit, Real weight) {
    if (weight != 0) terms.push_back({static_cast<std::int32_t>(unit), weight});
  }
  /// It has the terms that were added since the last one. Returns its unit.
  Index add_neuron(Real bias, const Activation<Real>& activation = {}) {
    neurons.push_back({bias, activation, neurons.empty() ? 0 : neurons.back().end_term, terms.size()});
    return units() - 1;
  }
  /// Forgets the terms that were added since the last neuron.
  void drop_terms() { terms.resize(neurons.empty() ? 0 : neurons.back().end_term); }

  /// A neuron's argument, given the value of each unit before it.
  [[nodiscard]] Real sum_at(Index unit, const Real* values) const {
    const std::span<const Term> own = terms_of(unit);
    Real sums[4] = {};  // One sum would wait for each addition to end.
    std::size_t t = 0;
    for (; t + 4 <= own.size(); t += 4) {
      sums[0] += own[t].weight * values[own[t].unit];
      sums[1] += own[t + 1].weight * values[own[t + 1].unit];
      sums[2] += own[t + 2].weight * values[own[t + 2].unit];
      sums[3] += own[t + 3].weight * values[own[t + 3].unit];
    }
    for (; t < own.size(); ++t) sums[0] += own[t].weight * values[own[t].unit];
    return neuron(unit).bias + ((sums[0] + sums[1]) + (sums[2] + sums[3]));
  }

  /// By unit: 0 for an input, and for a neuron one more than the deepest unit that it reads.
  [[nodiscard]] std::vector<Index> depths() const {
    std::vector<Index> result(units());
    for (Index unit = inputs; unit < units(); ++unit) {
      Index deepest = 0;
      for (const Term& term : terms_of(unit)) deepest = std::max(deepest, result[term.unit]);
      result[unit] = deepest + 1;
    }
    return result;
  }

  [[nodiscard]] bool is_smooth() const {
    return std::any_of(neurons.begin(), neurons.end(),
                       [](const Neuron& one) { return one.activation.is_smooth(); });
  }
};

template <std::floating_point To, std::floating_point From>
[[nodiscard]] Activation<To> activation_as(const Activation<From>& f) {
  return {f.kind, static_cast<To>(f.slope), static_cast<To>(f.lower), static_cast<To>(f.upper)};
}

}  // namespace explore::detail
