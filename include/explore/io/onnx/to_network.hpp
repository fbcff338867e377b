#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/io/onnx/network_inputs.hpp"
#include "explore/model/any_model.hpp"

namespace explore::detail::onnx {

[[nodiscard]] inline ScoreKind score_kind_of(const Head& head) {
  // The sigmoid of one score z is the softmax of (0, z).
  return head.scores.size() == 1 && head.kind < ScoreKind::value ? ScoreKind::softmax : head.kind;
}

/// The units that a head's scores need, and where they would lie in dense layers.
struct NeededUnits {
  std::vector<const Affine*> scores;
  std::vector<Index> inputs;  ///< In the order of their features.
  std::vector<Index> last;  ///< By unit: the last depth at which it must be present; -1 if nothing reads it.
  Index deepest = 0;

  NeededUnits(Circuit& circuit, const Head& head) {
    for (const Cell cell : head.scores) scores.push_back(&circuit.affine(circuit.sum({{cell, head.scale}})));
    const std::vector<Unit>& units = circuit.units();
    last.assign(units.size(), -1);
    const auto need = [&](const Affine& z, Index depth) {
      for (const Affine::Term& term : z.terms) last[term.unit] = std::max(last[term.unit], depth);
    };
    for (const Affine* z : scores) {
      for (const Affine::Term& term : z->terms) deepest = std::max(deepest, units[term.unit].depth);
    }
    for (const Affine* z : scores) need(*z, deepest);
    for (Index u = std::ssize(units) - 1; u >= 0; --u) {
      if (units[u].depth == 0) {
        last[u] = std::max<Index>(last[u], 0);  // A weight of 0 does not make NaN a number.
        inputs.push_back(u);
      } else if (last[u] >= 0) {
        need(circuit.affine(units[u].argument), units[u].depth - 1);
      }
    }
    if (inputs.empty()) fail("no output depends on the inputs. Export the model again.");
    const auto key = [&](Index u) { return std::pair(circuit.columns()[units[u].column].feature, u); };
    std::sort(inputs.begin(), inputs.end(), [&](Index a, Index b) { return key(a) < key(b); });
  }

  [[nodiscard]] bool fit_dense_layers(const std::vector<Unit>& units) const {
    std::vector<Index> widths(deepest + 2);
    Index neurons = 0;
    for (Index u = 0; u < std::ssize(last) && neurons <= limits::neurons.most; ++u) {
      for (Index depth = units[u].depth; depth <= last[u]; ++depth, ++neurons) ++widths[depth];
    }
    widths.back() = std::ssize(scores);
    Index weights = 0;
    for (Index depth = 0; depth <= deepest; ++depth) weights += widths[depth] * widths[depth + 1];
    return neurons <= limits::neurons.most && weights <= limits::weights.most;
  }
};

/// Lays the neurons into dense layers, by depth. A unit that is read more than one layer later is carried
/// there by identity neurons.
template <std::floating_point Scalar>
[[nodiscard]] Network<Scalar> to_dense_network(Circuit& circuit, const Head& head,
                                               const NeededUnits& needed) {
  const std::vector<Unit>& units = circuit.units();
  const std::vector<const Affine*>& scores = needed.scores;
  const Index deepest = needed.deepest;
  std::vector<std::vector<Index>> levels(deepest + 1);
  for (Index u = 0; u < std::ssize(needed.last); ++u) {
    for (Index depth = units[u].depth; depth <= needed.last[u]; ++depth) levels[depth].push_back(u);
  }
  levels[0] = needed.inputs;

  std::vector<Layer<Scalar>> layers;
  std::vector<Index> place(units.size());
  for (Index depth = 0; depth <= deepest; ++depth) {
    for (Index k = 0; k < std::ssize(levels[depth]); ++k) place[levels[depth][k]] = k;
    const Index rows = depth == deepest ? std::ssize(scores) : std::ssize(levels[depth + 1]);
    Layer<Scalar> layer{Matrix<Scalar>::Zero(rows, std::ssize(levels[depth])), Vector<Scalar>::Zero(rows)};
    const auto write = [&](Index row, const Affine& z) {
      for (const Affine::Term& term : z.terms)
        layer.weights(row, place[term.unit]) = static_cast<Scalar>(term.weight);
      layer.bias[row] = static_cast<Scalar>(z.constant);
    };
    for (Index row = 0; row < rows && depth == deepest; ++row) write(row, *scores[row]);
    for (Index row = 0; row < rows && depth < deepest; ++row) {
      const Index u = levels[depth + 1][row];
      const bool carried = units[u].depth <= depth;
      write(row, carried ? Affine{{{u, 1}}} : circuit.affine(units[u].argument));
      layer.activations.push_back(carried ? Activation<Scalar>{}
                                          : activation_as<Scalar>(units[u].activation));
    }
    std::vector<Activation<Scalar>>& each = layer.activations;
    if (!each.empty() && std::count(each.begin(), each.end(), each.front()) == rows) each.resize(1);
    layers.push_back(std::move(layer));
  }

  const NetworkInputs<Scalar> inputs(circuit, levels[0], layers.front().weights);
  layers.front().weights = inputs.weights();
  return Network<Scalar>(std::move(layers), inputs.features(), head.labels, inputs.encoding(),
                         score_kind_of(head));
}

template <std::floating_point Scalar>
[[nodiscard]] SparseNetwork<Scalar> to_sparse_network(Circuit& circuit, const Head& head,
                                                      const NeededUnits& needed) {
  const std::vector<Unit>& units = circuit.units();
  SparseNeurons<Scalar> neurons{.inputs = std::ssize(needed.inputs), .outputs = std::ssize(needed.scores)};
  std::vector<Index> place(units.size());
  for (Index k = 0; k < neurons.inputs; ++k) place[needed.inputs[k]] = k;
  const auto add = [&](const Affine& z, const Activation<double>& f) {
    for (const Affine::Term& term : z.terms)
      neurons.add_term(place[term.unit], static_cast<Scalar>(term.weight));
    return neurons.add_neuron(static_cast<Scalar>(z.constant), activation_as<Scalar>(f));
  };
  for (Index u = 0; u < std::ssize(needed.last); ++u) {
    if (units[u].depth > 0 && needed.last[u] >= 0)
      place[u] = add(circuit.affine(units[u].argument), units[u].activation);
  }
  for (const Affine* z : needed.scores) add(*z, {});
  const NetworkInputs<Scalar> inputs(circuit, needed.inputs);
  return SparseNetwork<Scalar>(std::move(neurons), inputs.features(), head.labels, inputs.encoding(),
                               score_kind_of(head));
}

/// A Network, unless its dense layers would pass a limit.
template <std::floating_point Scalar>
[[nodiscard]] AnyModel<Scalar> to_network(Circuit& circuit, const Head& head) {
  const NeededUnits needed(circuit, head);
  if (needed.fit_dense_layers(circuit.units()))
    return AnyModel<Scalar>(to_dense_network<Scalar>(circuit, head, needed));
  return AnyModel<Scalar>(to_sparse_network<Scalar>(circuit, head, needed));
}

}  // namespace explore::detail::onnx
