#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "explore/io/onnx/class_operators.hpp"

// The linear models, and what all of the ML domain's classifiers and regressors share.
namespace explore::detail::onnx {

[[nodiscard]] inline std::string_view post_transform(Call& call) {
  const std::string_view name = call.text("post_transform", "NONE");
  if (name != "NONE" && name != "LOGISTIC" && name != "SOFTMAX") {
    fail("its post_transform ", name, " is not supported. Use NONE, LOGISTIC or SOFTMAX.");
  }
  return name;
}

/// The first output of a classifier. Returns the head's position.
inline Index give_label(Call& call, Head head, std::vector<Value> labels) {
  const Type type = std::holds_alternative<double>(labels.front()) ? Type::int64 : Type::text;
  head.class_count = std::ssize(labels);
  head.labels = names_of(labels);
  const Index id = call.circuit().add_head(std::move(head));
  call.give({{1}, type, Cells{call.circuit().add(Label{id, std::move(labels)})}});
  return id;
}

/// The two outputs of a classifier: the label and the confidences.
inline void give_classified(Call& call, Head head, std::vector<Value> labels) {
  const Index count = std::ssize(labels);
  const std::string_view transform = post_transform(call);
  if (transform == "LOGISTIC") head.kind = ScoreKind::one_vs_rest;
  const bool raw = transform == "NONE" && !head.forest.options.scores_are_confidence;
  Reading reading{.form = raw ? Reading::Form::scores : Reading::Form::probabilities, .kind = head.kind};
  reading.head = give_label(call, std::move(head), std::move(labels));
  give_shares(call, reading, {1, count});
}

/// The first input, which must be one row.
[[nodiscard]] inline Cells row_of(Call& call) {
  const Shape& shape = call.input(0).shape;
  if (shape.empty() || shape.back() != size_of(shape) || shape.back() == 0)
    fail_shapes(shape, {1, size_of(shape)});
  return call.cells(0);
}

[[nodiscard]] inline Cell dot(Circuit& circuit, const Cells& x, const double* weights, double constant) {
  Circuit::Weighted parts;
  for (std::size_t i = 0; i < x.size(); ++i) parts.emplace_back(x[i], weights[i]);
  return circuit.sum(parts, constant);
}

inline void linear_classifier(Call& call) {
  call.skip("multi_class");  // It says how the model was trained.
  std::vector<Value> labels = class_labels(call);
  const Cells x = row_of(call);
  const Numbers& weights = call.numbers("coefficients");
  const std::size_t rows = weights.size() / x.size();
  const Numbers bias = call.has("intercepts") ? call.numbers("intercepts") : Numbers(rows);
  if (rows == 0 || rows * x.size() != weights.size() || bias.size() != rows ||
      std::max<std::size_t>(rows, 2) != labels.size()) {
    fail("its coefficients do not fit its inputs and classes. Export the model again.");
  }
  Head head;
  for (std::size_t k = 0; k < rows; ++k)
    head.scores.push_back(dot(call.circuit(), x, &weights[k * x.size()], bias[k]));
  if (post_transform(call) != "SOFTMAX" && are_mirrored(call.circuit(), head.scores))
    head.scores = {head.scores[1]};
  give_classified(call, std::move(head), std::move(labels));
}

/// The one output of a regressor.
inline void give_regressed(Call& call, Cell value) {
  const std::string_view transform = post_transform(call);
  if (transform == "SOFTMAX") fail("it takes the softmax of one value. Export the model again.");
  if (transform == "LOGISTIC") value = call.circuit().activate(value, {ActivationKind::sigmoid});
  call.circuit().findings().has_regressor = true;
  call.give({{1, 1}, Type::float32, Cells{value}});
}

inline void check_one_target(Index targets) {
  if (targets != 1) fail("the regressor has ", targets, " targets. Train one model for each.");
}

inline void linear_regressor(Call& call) {
  check_one_target(call.integer("targets", 1));
  const Cells x = row_of(call);
  const Numbers& weights = call.numbers("coefficients");
  if (weights.size() != x.size()) fail("its coefficients do not fit its inputs. Export the model again.");
  give_regressed(call, dot(call.circuit(), x, weights.data(), call.number("intercepts", 0)));
}

}  // namespace explore::detail::onnx
