#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/stop.hpp"
#include "explore/model/sparse_network.hpp"
#include "explore/regions/sparse/envelope.hpp"

namespace explore::detail {

/// What is left of a sparse network within a box. It has an input for each feature that varies, in raw units,
/// and an output for each class.
template <std::floating_point Scalar>
struct Restriction {
  SparseNeurons<Working<Scalar>> network;
  std::vector<Index> features;  ///< Of each input.
};

/// Folds away the neurons that interval arithmetic shows to be constant. It costs a pass over the weights.
/// @throws GaveOut if a category varies, or if the values overflow.
template <std::floating_point Scalar>
[[nodiscard]] Restriction<Scalar> restricted(const SparseNetwork<Scalar>& model, const Box<Scalar>& box) {
  using Real = Working<Scalar>;
  constexpr Index constant = -1;
  const SparseNeurons<Scalar>& whole = model.neurons();
  Restriction<Scalar> result{{}, varying_axes(box)};
  SparseNeurons<Real>& part = result.network;
  part.inputs = std::ssize(result.features);
  part.outputs = std::ssize(model.classes());

  // By unit of the whole: its unit in the part, and its range.
  std::vector<Index> place(whole.units(), constant);
  std::vector<Interval<Real>> ranges(whole.units());
  // NaN where a unit varies, so that one plain sum tells whether a neuron reads any such.
  std::vector<Scalar> constants(whole.units(), missing<Scalar>);
  for (Index k = 0; k < whole.inputs; ++k) {
    const EncodedInput<Scalar>& input = model.encoding()[k];
    ranges[k] = {input(box.lower[input.feature]), input(box.upper[input.feature])};
    if (!(box.lower[input.feature] < box.upper[input.feature])) {
      constants[k] = input(box.lower[input.feature]);
      continue;
    }
    // A table of categories is not affine in their code.
    if (!input.by_category.empty()) throw GaveOut(StopReason::outlook);
    place[k] = std::lower_bound(result.features.begin(), result.features.end(), input.feature) -
               result.features.begin();
  }
  for (Index unit = whole.inputs; unit < whole.units(); ++unit) {
    if (unit == whole.first_output() && part.outputs > whole.outputs)
      part.add_neuron(0);  // An implied score.
    if (const Scalar sum = whole.sum_at(unit, constants.data());
        std::isfinite(sum) && unit < whole.first_output()) {
      constants[unit] = whole.neuron(unit).activation(sum);
      ranges[unit] = {constants[unit], constants[unit]};
      continue;
    }
    Real bias = whole.neuron(unit).bias;
    Interval<Real> span;
    for (const auto& term : whole.terms_of(unit)) {
      const Real at_lower = term.weight * ranges[term.unit].lower;
      if (place[term.unit] == constant) {
        bias += at_lower;
        continue;
      }
      const Real at_upper = term.weight * ranges[term.unit].upper;
      span = {span.lower + std::min(at_lower, at_upper), span.upper + std::max(at_lower, at_upper)};
      part.add_term(place[term.unit], term.weight);
    }
    if (!std::isfinite(bias + (span.upper - span.lower))) throw GaveOut(StopReason::arithmetic);
    const Activation<Real> f = activation_as<Real>(whole.neuron(unit).activation);
    ranges[unit] = image_of(f, {bias + span.lower, bias + span.upper});
    const bool has_flat_piece = f.kind == ActivationKind::relu || f.kind == ActivationKind::clip;
    const bool is_flat = has_flat_piece && ranges[unit].lower == ranges[unit].upper;
    if (unit < whole.first_output() && (is_flat || span.lower == span.upper)) {
      part.drop_terms();
      constants[unit] = static_cast<Scalar>(ranges[unit].lower);
    } else {
      place[unit] = part.add_neuron(bias, f);
    }
  }
  return result;
}

/// The restriction in dense layers, as a network of `feature_count` features, for the exact engines. A unit
/// that is read more than one layer later is carried there by identity neurons.
/// @throws GaveOut if the layers would be too large for those engines.
template <std::floating_point Scalar>
[[nodiscard]] Network<Scalar> dense_network_of(const Restriction<Scalar>& restriction, Index feature_count) {
  constexpr Index most_weights = Index{1} << 24;
  const auto& sparse = restriction.network;
  std::vector<Index> depths = sparse.depths();
  Index deepest_hidden = 0;
  for (Index unit = 0; unit < sparse.first_output(); ++unit)
    deepest_hidden = std::max(deepest_hidden, depths[unit]);
  std::fill(depths.begin() + sparse.first_output(), depths.end(), deepest_hidden + 1);
  std::vector<Index> last = depths;  // The last depth at which each unit must be present.
  for (Index unit = sparse.inputs; unit < sparse.units(); ++unit) {
    for (const auto& term : sparse.terms_of(unit))
      last[term.unit] = std::max(last[term.unit], depths[unit] - 1);
  }
  std::vector<std::vector<Index>> levels(depths.back() + 1);
  Index present = 0;
  for (Index unit = 0; unit < sparse.units(); ++unit) {
    present += last[unit] - depths[unit] + 1;
    if (present > most_weights) throw GaveOut(StopReason::capacity);
    for (Index depth = depths[unit]; depth <= last[unit]; ++depth) levels[depth].push_back(unit);
  }
  Index weights = 0;
  for (std::size_t depth = 1; depth < levels.size(); ++depth)
    weights += std::ssize(levels[depth - 1]) * std::ssize(levels[depth]);
  if (weights > most_weights) throw GaveOut(StopReason::capacity);

  std::vector<EncodedInput<Scalar>> encoding;
  for (const Index feature : restriction.features) encoding.push_back({feature});
  if (encoding.empty()) encoding.push_back({.feature = 0, .if_missing = 0});  // A network needs an input.
  std::vector<Layer<Scalar>> layers;
  std::vector<Index> place(sparse.units());
  for (Index depth = 1; depth < std::ssize(levels); ++depth) {
    for (Index k = 0; k < std::ssize(levels[depth - 1]); ++k) place[levels[depth - 1][k]] = k;
    const Index rows = std::ssize(levels[depth]);
    const Index columns = depth == 1 ? std::ssize(encoding) : std::ssize(levels[depth - 1]);
    Layer<Scalar> layer{Matrix<Scalar>::Zero(rows, columns), Vector<Scalar>::Zero(rows)};
    layer.activations.resize(rows);
    for (Index row = 0; row < rows; ++row) {
      const Index unit = levels[depth][row];
      if (depths[unit] < depth) {
        layer.weights(row, place[unit]) = 1;
        continue;
      }
      for (const auto& term : sparse.terms_of(unit))
        layer.weights(row, place[term.unit]) += static_cast<Scalar>(term.weight);
      layer.bias[row] = static_cast<Scalar>(sparse.neuron(unit).bias);
      layer.activations[row] = activation_as<Scalar>(sparse.neuron(unit).activation);
    }
    layers.push_back(std::move(layer));
  }
  return Network<Scalar>(std::move(layers), Features<Scalar>(feature_count, {.accepts_missing = true}), {},
                         std::move(encoding));
}

}  // namespace explore::detail
