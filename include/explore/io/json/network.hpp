#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/json/model_head.hpp"
#include "explore/model/network.hpp"

// A network in our own model file.
namespace explore::detail::json {

/// In the order of ActivationKind.
inline constexpr std::array<std::string_view, 9> activation_names{
    "identity", "relu", "leaky_relu", "clip", "tanh", "sigmoid", "gelu", "gelu_tanh", "elu"};

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Activation<Scalar> read_activation(const View<Real>& item) {
  const auto kind = static_cast<ActivationKind>(choice(item["activation"], activation_names));
  const Scalar end = kind == ActivationKind::clip ? infinity<Scalar> : 0;
  // The frameworks' default slopes for leaky ReLU differ, so we assume none.
  const Scalar slope = kind == ActivationKind::leaky_relu
                           ? item["slope"].template as<Scalar>()
                           : number_or<Scalar>(item, "slope", kind == ActivationKind::elu ? 1 : 0);
  return {kind, slope, number_or(item, "lower", 0 - end), number_or(item, "upper", end)};
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Vector<Scalar> read_vector(const View<Real>& list) {
  const std::vector<Scalar> numbers = list.template list<Scalar>();
  return Eigen::Map<const Vector<Scalar>>(numbers.data(), std::ssize(numbers));
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Matrix<Scalar> read_matrix(const View<Real>& rows, Tally& weights) {
  const Index inputs = rows.size() == 0 ? 0 : rows.at(0).size();
  weights.add(rows.size(), inputs);
  for (Index r = 0; r < rows.size(); ++r) {
    const View<Real> row = rows.at(r);
    if (row.size() != inputs) {
      row.refuse("has ", row.size(), " weights, but the first row has ", inputs,
                 ". Give one for each input.");
    }
  }
  Matrix<Scalar> matrix(rows.size(), inputs);
  for (Index r = 0; r < rows.size(); ++r) matrix.row(r) = read_vector<Scalar>(rows.at(r)).transpose();
  return matrix;
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] EncodedInput<Scalar> read_input(const View<Real>& item) {
  item.allow_keys({"feature", "by_category", "if_missing"});
  const auto table = item.find("by_category");
  return {item["feature"].template as<Index>(),
          table ? table->template list<Scalar>() : std::vector<Scalar>{},
          number_or(item, "if_missing", missing<Scalar>)};
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Layer<Scalar> read_layer(const View<Real>& item, Tally& neurons, Tally& weights) {
  neurons.add(item["weights"].size());
  Layer<Scalar> layer{read_matrix<Scalar>(item["weights"], weights), read_vector<Scalar>(item["bias"])};
  if (const auto each = item.find("activations")) {
    item.allow_keys({"weights", "bias", "activations"});
    for (Index i = 0; i < each->size(); ++i) {
      each->at(i).allow_keys({"activation", "slope", "lower", "upper"});
      layer.activations.push_back(read_activation<Scalar>(each->at(i)));
    }
  } else {
    item.allow_keys({"weights", "bias", "activation", "slope", "lower", "upper", "activations"});
    const auto f = read_activation<Scalar>(item);
    if (f != Activation<Scalar>{}) layer.activations.push_back(f);
  }
  return layer;
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] std::vector<EncodedInput<Scalar>> read_encoding(const View<Real>& root) {
  std::vector<EncodedInput<Scalar>> encoding;
  if (const auto list = root.find("encoding")) {
    for (Index i = 0; i < list->size(); ++i) encoding.push_back(read_input<Scalar>(list->at(i)));
  }
  return encoding;
}

/// A feature that claims a rule for missing values or categories must find it in each of its inputs.
template <class AnyNetwork, std::floating_point Scalar = typename AnyNetwork::Scalar>
void check_encoding(const AnyNetwork& network) {
  for (const EncodedInput<Scalar>& input : network.encoding()) {
    const Feature<Scalar>& f = network.features()[input.feature];
    const std::string name = mention(network.features(), input.feature);
    if (f.accepts_missing && std::isnan(input.if_missing)) {
      fail(name, " accepts missing values. Give each of its inputs in \"encoding\" an \"if_missing\".");
    }
    const std::size_t needed = f.categories.size() + (f.accepts_unknown ? 1 : 0);
    if (!input.by_category.empty() &&
        (f.kind != FeatureKind::category || input.by_category.size() < needed)) {
      fail(name, " does not fit its \"by_category\". It must be a category, with a value for each code.");
    }
  }
}

template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Network<Scalar> read_network(const View<Real>& root) {
  check_version(root, model_file_version);
  root.allow_keys({"version", "features", "classes", "link", "encoding", "layers", "scores"});
  ModelHead<Scalar> head = read_head<Scalar>(root);
  std::vector<EncodedInput<Scalar>> encoding = read_encoding<Scalar>(root);
  Tally neurons(limits::neurons);
  Tally weights(limits::weights);
  std::vector<Layer<Scalar>> layers;
  const View<Real> list = root["layers"];
  for (Index k = 0; k < list.size(); ++k) layers.push_back(read_layer<Scalar>(list.at(k), neurons, weights));
  if (head.features.empty() && !layers.empty()) limits::features.check(layers.front().weights.cols());
  Network<Scalar> network(std::move(layers), std::move(head.features), std::move(head.classes),
                          std::move(encoding), head.link);
  check_encoding(network);
  return network;
}

template <std::floating_point Scalar>
[[nodiscard]] std::string activation_keys(const Activation<Scalar>& f) {
  std::string text =
      concat(R"("activation": ")", activation_names.at(static_cast<std::size_t>(f.kind)), "\"");
  if (f.slope != 0 || f.kind == ActivationKind::leaky_relu || f.kind == ActivationKind::elu) {
    text += concat(", \"slope\": ", literal(f.slope));
  }
  for (const auto& [key, end] : {std::pair{"lower", f.lower}, {"upper", f.upper}}) {
    if (std::isinf(end) || (end == 0 && f.kind != ActivationKind::clip)) continue;
    text += concat(", \"", key, "\": ", literal(end));
  }
  return text;
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_layer(const Layer<Scalar>& layer) {
  const auto row = [](const auto& weights) { return list_of(weights); };
  const auto each = [](const Activation<Scalar>& f) { return concat("{", activation_keys(f), "}"); };
  return concat("{\"weights\": ", list_of(layer.weights.rowwise(), row, "       "),
                ",\n     \"bias\": ", list_of(layer.bias), ",\n     ",
                layer.activations.size() > 1
                    ? concat("\"activations\": ", list_of(layer.activations, each, "       "))
                    : activation_keys(layer.activation(0)),
                "}");
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_input(const EncodedInput<Scalar>& input) {
  return concat("{\"feature\": ", input.feature,
                input.by_category.empty() ? "" : concat(", \"by_category\": ", list_of(input.by_category)),
                std::isnan(input.if_missing) ? "" : concat(", \"if_missing\": ", literal(input.if_missing)),
                "}");
}

/// Empty if feature i is input i.
template <class AnyNetwork, std::floating_point Scalar = typename AnyNetwork::Scalar>
[[nodiscard]] std::string write_encoding(const AnyNetwork& network) {
  const std::vector<EncodedInput<Scalar>>& encoding = network.encoding();
  bool plain = encoding.size() == network.features().size();
  for (Index i = 0; i < std::ssize(encoding); ++i) {
    plain = plain && encoding[i].feature == i && encoding[i].by_category.empty() &&
            std::isnan(encoding[i].if_missing);
  }
  return plain ? "" : concat(",\n  \"encoding\": ", list_of(encoding, write_input<Scalar>, "    "));
}

template <std::floating_point Scalar>
[[nodiscard]] std::string write_network(const Network<Scalar>& network) {
  std::string text = write_head<Scalar>({network.features(), network.classes(), network.score_kind()}, 1);
  text += write_encoding(network);
  return concat(text, ",\n  \"layers\": ", list_of(network.layers(), write_layer<Scalar>, "    "), "\n}\n");
}

}  // namespace explore::detail::json
