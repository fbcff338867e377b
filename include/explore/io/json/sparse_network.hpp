#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/network.hpp"
#include "explore/model/sparse_network.hpp"

// A sparse network in our own model file.
namespace explore::detail::json {

inline constexpr Index sparse_layers_version = 3;

template <std::floating_point Scalar, std::floating_point Real>
void read_sparse_layer(const View<Real>& item, SparseNeurons<Scalar>& neurons, Tally& weights) {
  item.allow_keys({"reads", "weights", "bias", "activation", "slope", "lower", "upper"});
  const Activation<Scalar> f = read_activation<Scalar>(item);
  const std::vector<Scalar> bias = item["bias"].template list<Scalar>();
  const View<Real> reads = item["reads"];
  const View<Real> rows = item["weights"];
  if (bias.empty() || reads.size() != std::ssize(bias) || rows.size() != std::ssize(bias)) {
    item.refuse("has ", bias.size(), " biases, ", reads.size(), " lists of reads and ", rows.size(),
                " of weights. Give one of each for each neuron, and at least one neuron.");
  }
  limits::neurons.check(neurons.units() + rows.size());
  for (Index r = 0; r < rows.size(); ++r) {
    weights.add(rows.at(r).size());
    const std::vector<Index> units = reads.at(r).template list<Index>();
    const std::vector<Scalar> row = rows.at(r).template list<Scalar>();
    if (units.size() != row.size())
      rows.at(r).refuse("has ", row.size(), " weights for ", units.size(), " reads. Give one for each.");
    for (std::size_t t = 0; t < row.size(); ++t) {
      if (units[t] < 0 || units[t] >= neurons.units()) {
        reads.at(r).refuse("reads unit ", units[t], ", but only ", neurons.units(),
                           " come before it. Count the inputs from 0, and then the neurons.");
      }
      neurons.add_term(units[t], row[t]);
    }
    neurons.add_neuron(bias[r], f);
  }
  neurons.outputs = rows.size();
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] SparseNetwork<Scalar> read_sparse_network(const View<Real>& root) {
  check_version(root, model_file_version);
  root.allow_keys({"version", "features", "classes", "link", "encoding", "inputs", "sparse_layers"});
  ModelHead<Scalar> head = read_head<Scalar>(root);
  SparseNeurons<Scalar> neurons{.inputs = root["inputs"].template as<Index>()};
  if (neurons.inputs < 1)
    root["inputs"].refuse("is ", neurons.inputs, ". A network needs at least one input.");
  (head.features.empty() ? limits::features : limits::neurons).check(neurons.inputs);
  const View<Real> list = root["sparse_layers"];
  if (list.size() == 0) list.refuse("is empty. Give at least one layer.");
  Tally weights(limits::weights);
  for (Index k = 0; k < list.size(); ++k) read_sparse_layer(list.at(k), neurons, weights);
  limits::classes.check(neurons.outputs);
  SparseNetwork<Scalar> network(std::move(neurons), std::move(head.features), std::move(head.classes),
                                read_encoding<Scalar>(root), head.link);
  check_encoding(network);
  return network;
}

/// The units from `first` on and before `end`, which have one activation.
template <std::floating_point Scalar>
[[nodiscard]] std::string write_sparse_layer(const SparseNeurons<Scalar>& neurons, Index first, Index end) {
  using Term = typename SparseNeurons<Scalar>::Term;
  std::vector<Index> units;
  for (Index unit = first; unit < end; ++unit) units.push_back(unit);
  const auto reads = [&](Index unit) {
    return list_of(neurons.terms_of(unit), [](const Term& term) { return std::to_string(term.unit); });
  };
  const auto weights = [&](Index unit) {
    return list_of(neurons.terms_of(unit), [](const Term& term) { return literal(term.weight); });
  };
  const auto bias = [&](Index unit) { return literal(neurons.neuron(unit).bias); };
  return concat("{\"reads\": ", list_of(units, reads, "       "),
                ",\n     \"weights\": ", list_of(units, weights, "       "),
                ",\n     \"bias\": ", list_of(units, bias), ",\n     ",
                activation_keys(neurons.neuron(first).activation), "}");
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_sparse_network(const SparseNetwork<Scalar>& network) {
  const SparseNeurons<Scalar>& neurons = network.neurons();
  std::vector<std::pair<Index, Index>> layers;
  for (Index unit = neurons.inputs; unit < neurons.units(); ++unit) {
    const bool continues = unit != neurons.inputs && unit != neurons.first_output() &&
                           neurons.neuron(unit).activation == neurons.neuron(unit - 1).activation;
    if (!continues) layers.emplace_back(unit, unit);
    ++layers.back().second;
  }
  const auto layer = [&](const auto& units) {
    return write_sparse_layer(neurons, units.first, units.second);
  };
  return concat(write_head<Scalar>({network.features(), network.classes(), network.score_kind()},
                                   sparse_layers_version),
                write_encoding(network), ",\n  \"inputs\": ", neurons.inputs,
                ",\n  \"sparse_layers\": ", list_of(layers, layer, "    "), "\n}\n");
}

}  // namespace explore::detail::json
