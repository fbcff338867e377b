#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/activation_operators.hpp"
#include "explore/io/onnx/readings.hpp"
#include "explore/io/onnx/step_operators.hpp"

// Operators that turn scores into confidences and labels.
namespace explore::detail::onnx {

inline void give_shares(Call& call, const Reading& reading, Shape shape) {
  Cells cells;
  for (Index k = 0; k < size_of(shape); ++k) cells.push_back(call.circuit().add(Share{reading, k}));
  call.give({std::move(shape), call.input(0).type, std::move(cells)});
}

/// The first input's reading, if it holds all the scores of a classifier that has no post_transform.
[[nodiscard]] inline std::optional<Reading> raw_scores_of(Call& call) {
  if (call.is_constant(0) || size_of(call.input(0).shape) < 2) return std::nullopt;
  const std::optional<Reading> reading = shared_reading(call.circuit(), call.cells(0));
  return reading && reading->form == Reading::Form::scores ? reading : std::nullopt;
}

// skl2onnx writes the probabilities of boosting with the exponential loss as sigmoid(2 * scores). The next
// two operators know that.

inline void multiply(Call& call) {
  std::optional<Reading> reading = raw_scores_of(call);
  const double factor =
      reading && call.is_constant(1) && call.constant(1).size() == 1 ? call.scalar(1, 0) : 0;
  if (!(factor > 0 && std::isfinite(factor))) return arithmetic<Step::Kind::multiply>(call);
  reading->scale *= factor;
  give_shares(call, *reading, broadcast_shape(call.input(0).shape, call.input(1).shape));
}

inline void sigmoid(Call& call) {
  std::optional<Reading> reading = raw_scores_of(call);
  if (!reading) return activation<ActivationKind::sigmoid>(call);
  reading->form = Reading::Form::probabilities;
  reading->kind = ScoreKind::one_vs_rest;
  give_shares(call, *reading, call.input(0).shape);
}

/// Softmax and LogSoftmax. Before opset 13 they span all the axes from `axis` on.
template <bool of_logarithms>
void softmax(Call& call) {
  const Shape& shape = call.input(0).shape;
  const bool old = call.graph().opset < 13;
  const Index axis = wrapped(call.integer("axis", old ? 1 : -1), std::ssize(shape));
  check_spans_classes(shape, size_of(shape, axis, old ? std::ssize(shape) : axis + 1));
  const auto form = of_logarithms ? Reading::Form::logarithms : Reading::Form::probabilities;
  give_shares(call, add_scores(call.circuit(), call.cells(0), form), shape);
}

inline void argmax(Call& call) {
  Shape shape = shape_of_choice(call);
  Circuit& circuit = call.circuit();
  const Cells cells = call.cells(0);
  circuit.memory().add(std::ssize(cells), sizeof(Value));
  std::optional<Cell> winner = bin_of(circuit, cells);
  if (!winner) winner = circuit.add(Label{reading_of(circuit, cells).head, positions(std::ssize(cells))});
  call.give({std::move(shape), Type::int64, Cells{*winner}});
}

/// Dividing confidences by their norm keeps their order.
inline void normalizer(Call& call) {
  const bool by_sum = call.text("norm", "MAX") == "L1";
  const Cells cells = call.cells(0);
  std::optional<Reading> reading;
  if (cells.size() > 1 && are_confidences(call.circuit(), cells))
    reading = by_sum ? normalised_reading(call.circuit(), cells) : reading_of(call.circuit(), cells);
  if (!reading) {
    fail(
        "it divides features or scores by their norm, which is not piecewise linear. Scale each column on "
        "its own.");
  }
  check_spans_classes(call.input(0).shape, call.input(0).shape.back());
  give_shares(call, *reading, call.input(0).shape);
}

// Normalizer has no float64 form, so skl2onnx writes p / sum(abs(p)). The next two operators and Div know
// that.

inline void absolute(Call& call) {
  if (are_confidences(call.circuit(), call.cells(0))) return identity(call);
  give_activated(call, {ActivationKind::leaky_relu, -1});
}

inline void reduce_sum(Call& call) {
  Circuit& circuit = call.circuit();
  const Cells cells = call.cells(0);
  if (cells.size() < 2 || !are_confidences(circuit, cells) || !shared_reading(circuit, cells))
    return reduce<false>(call);
  const Shape& shape = call.input(0).shape;
  const Shape axes = call.integers("axes", 1);
  check_spans_classes(shape, axes.size() == 1 ? shape[wrapped(axes[0], std::ssize(shape))] : 0);
  const Shape kept(shape.size() - (call.integer("keepdims", 1) != 0 ? 0 : 1), 1);
  call.give(kept, {circuit.add(Share{*shared_reading(circuit, cells), Share::total})});
}

[[nodiscard]] inline Texts names_of(const std::vector<Value>& values) {
  Texts names(values.size());
  std::transform(values.begin(), values.end(), names.begin(), name_of);
  return names;
}

[[nodiscard]] inline std::vector<Value> class_labels(Call& call) {
  std::vector<Value> labels = call.values({"classlabels_strings", "classlabels_int64s", "classlabels_ints"});
  limits::classes.check(std::ssize(labels));
  if (labels.size() < 2) fail("it has fewer than two class labels. Export a classifier.");
  return labels;
}

inline void zip_map(Call& call) {
  const Reading reading = reading_of(call.circuit(), call.cells(0));
  Head& head = call.circuit().head(reading.head);
  head.labels = names_of(class_labels(call));
  give_shares(call, reading, {1, head.class_count});
}

}  // namespace explore::detail::onnx
