#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/io/onnx/network_inputs.hpp"
#include "explore/model/network.hpp"

namespace explore::detail::onnx {

/// Lays the neurons that the scores need into dense layers, by depth. A unit that is read more than one
/// layer later is carried there by identity neurons.
template <std::floating_point Scalar>
[[nodiscard]] Network<Scalar> to_network(Circuit& circuit, const Head& head) {
  std::vector<const Affine*> scores;
  for (const Cell cell : head.scores) scores.push_back(&circuit.affine(circuit.sum({{cell, head.scale}})));
  const std::vector<Unit>& units = circuit.units();

  // The last depth at which each unit must be present; -1 if nothing reads it.
  std::vector<Index> last(units.size(), -1);
  const auto need = [&](const Affine& z, Index depth) {
    for (const Affine::Term& term : z.terms) last[term.unit] = std::max(last[term.unit], depth);
  };
  Index deepest = 0;
  for (const Affine* z : scores) {
    for (const Affine::Term& term : z->terms) deepest = std::max(deepest, units[term.unit].depth);
  }
  for (const Affine* z : scores) need(*z, deepest);
  Tally neurons(limits::neurons);
  std::vector<std::vector<Index>> levels(deepest + 1);
  for (Index u = std::ssize(units) - 1; u >= 0; --u) {
    if (units[u].depth == 0)
      last[u] = std::max<Index>(last[u], 0);  // A weight of 0 does not make NaN a number.
    if (last[u] < 0) continue;
    if (units[u].depth > 0) need(circuit.affine(units[u].argument), units[u].depth - 1);
    neurons.add(last[u] - units[u].depth + 1);
    for (Index depth = units[u].depth; depth <= last[u]; ++depth) levels[depth].push_back(u);
  }
  if (levels[0].empty()) fail("no output depends on the inputs. Export the model again.");
  Tally weights(limits::weights);
  for (Index depth = 0; depth <= deepest; ++depth) {
    std::reverse(levels[depth].begin(), levels[depth].end());
    weights.add(std::ssize(levels[depth]),
                depth == deepest ? std::ssize(scores) : std::ssize(levels[depth + 1]));
  }
  const auto feature_of = [&](Index u) { return circuit.columns()[units[u].column].feature; };
  std::stable_sort(levels[0].begin(), levels[0].end(),
                   [&](Index a, Index b) { return feature_of(a) < feature_of(b); });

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
      const Activation<double> f = carried ? Activation<double>{} : units[u].activation;
      layer.activations.push_back(
          {f.kind, static_cast<Scalar>(f.slope), static_cast<Scalar>(f.lower), static_cast<Scalar>(f.upper)});
    }
    std::vector<Activation<Scalar>>& each = layer.activations;
    if (!each.empty() && std::count(each.begin(), each.end(), each.front()) == rows) each.resize(1);
    layers.push_back(std::move(layer));
  }

  const NetworkInputs<Scalar> inputs(circuit, levels[0], layers.front().weights);
  layers.front().weights = inputs.weights();
  // The sigmoid of one score z is the softmax of (0, z).
  const ScoreKind kind = scores.size() == 1 ? ScoreKind::softmax : head.kind;
  return Network<Scalar>(std::move(layers), inputs.features(), head.labels, inputs.encoding(), kind);
}

}  // namespace explore::detail::onnx
