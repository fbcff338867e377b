#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/activation_operators.hpp"
#include "explore/io/onnx/pipeline_operators.hpp"

// Operators that turn scores into confidences and labels, and the linear classifiers.
namespace explore::detail::onnx {

/// z, if the cell is offset + weight * sigmoid(z).
[[nodiscard]] inline std::optional<Cell> logit_of(const Circuit& circuit, Cell cell, double weight = 1,
                                                  double offset = 0) {
  return circuit.argument_of(cell, ActivationKind::sigmoid, weight, offset);
}

/// The reading whose values these are: all of them in order, or the second of two alone.
[[nodiscard]] inline std::optional<Reading> shared_reading(Circuit& circuit, const Cells& cells) {
  const Share* first = cells.empty() ? nullptr : circuit.get<Share>(cells.front());
  if (first == nullptr) return std::nullopt;
  const Index skipped = cells.size() == 1 ? 1 : 0;
  bool whole = std::ssize(cells) + skipped == circuit.head(first->of.head).class_count;
  for (Index k = 0; whole && k < std::ssize(cells); ++k) {
    const auto* share = circuit.get<Share>(cells[k]);
    whole = share != nullptr && share->of == first->of && share->position == k + skipped;
  }
  if (!whole)
    fail("it takes some of the class probabilities, or reorders them. Export the model with all, in order.");
  return first->of;
}

[[nodiscard]] inline bool add_up_to(Circuit& circuit, const Cells& cells, double constant) {
  const Affine& sum = circuit.affine(total(circuit, cells, 1));
  const auto cancels = [](const Affine::Term& term) { return term.weight == 0; };
  return sum.constant == constant && std::all_of(sum.terms.begin(), sum.terms.end(), cancels);
}

/// Whether these are (-z, z), which is how scikit-learn's one score z is exported.
[[nodiscard]] inline bool are_mirrored(Circuit& circuit, const Cells& scores) {
  return scores.size() == 2 && add_up_to(circuit, scores, 0);
}

/// The scores before a final sigmoid. A pair of confidences that sum to 1 has the one score z.
[[nodiscard]] inline std::optional<Cells> logits_of(Circuit& circuit, const Cells& cells) {
  if (cells.size() == 2) {
    const std::optional<Cell> z = logit_of(circuit, cells[1]);
    if (z && z == logit_of(circuit, cells[0], -1, 1)) return Cells{*z};
  }
  Cells logits;
  for (const Cell cell : cells) {
    const std::optional<Cell> z = logit_of(circuit, cell);
    if (!z) return std::nullopt;
    logits.push_back(*z);
  }
  return are_mirrored(circuit, logits) ? Cells{logits[1]} : logits;
}

/// (1 - p, p), if the cells are that or p alone, for a p that is clipped to run from 0 to 1. A hard sigmoid
/// and the modified Huber loss give such probabilities.
[[nodiscard]] inline std::optional<Cells> clipped_shares_of(Circuit& circuit, const Cells& cells) {
  const Affine* p = cells.size() == 1 || cells.size() == 2 ? circuit.get<Affine>(cells.back()) : nullptr;
  if (p == nullptr || p->terms.size() != 1) return std::nullopt;
  const auto [unit, weight] = p->terms.front();
  const Activation<double> f = circuit.units()[unit].activation;
  constexpr double rounding = 1e-6;  // Of a factor such as 1/6, in float32.
  const bool clipped = f.kind == ActivationKind::clip &&
                       std::abs(p->constant + weight * f.lower) < rounding &&
                       std::abs(p->constant + weight * f.upper - 1) < rounding;
  if (!clipped) return std::nullopt;
  if (cells.size() == 1) return Cells{circuit.sum({{cells[0], -1}}, 1), cells[0]};
  return add_up_to(circuit, cells, 1) ? std::optional(cells) : std::nullopt;
}

[[nodiscard]] inline Reading add_scores(Circuit& circuit, Cells scores, Reading::Form form,
                                        ScoreKind kind = ScoreKind::softmax) {
  if (scores.empty()) fail("it gives no scores. Export the model again.");
  for (const Cell cell : scores) static_cast<void>(circuit.affine(cell));
  const Index count = std::max<Index>(2, std::ssize(scores));
  return {circuit.add_head({.class_count = count, .scores = std::move(scores), .kind = kind}), form, kind};
}

/// These values, as a reading of the head whose winner is the highest of them.
[[nodiscard]] inline Reading reading_of(Circuit& circuit, const Cells& cells) {
  using Form = Reading::Form;
  if (const std::optional<Reading> reading = shared_reading(circuit, cells)) return *reading;
  if (const std::optional<Cells> logits = logits_of(circuit, cells))
    return add_scores(circuit, *logits, Form::probabilities, ScoreKind::one_vs_rest);
  if (const std::optional<Cells> shares = clipped_shares_of(circuit, cells))
    return add_scores(circuit, *shares, Form::probabilities, ScoreKind::shares);
  return add_scores(circuit, cells, Form::scores);
}

[[nodiscard]] inline Reading normalised(Reading reading) {
  if (reading.kind == ScoreKind::one_vs_rest) reading.kind = ScoreKind::one_vs_rest_normalised;
  return reading;
}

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

inline void check_spans_classes(const Shape& shape, Index spanned) {
  if (spanned != size_of(shape) || spanned < 2) {
    fail("its axis does not span all the scores ", describe(shape),
         ". Export a model that gives one class for an instance.");
  }
}

/// Softmax and LogSoftmax. Before opset 13 they span all the axes from `axis` on.
template <bool logarithm>
void softmax(Call& call) {
  const Shape& shape = call.input(0).shape;
  const bool old = call.graph().opset < 13;
  const Index axis = wrapped(call.integer("axis", old ? 1 : -1), std::ssize(shape));
  check_spans_classes(shape, size_of(shape, axis, old ? std::ssize(shape) : axis + 1));
  const auto form = logarithm ? Reading::Form::logarithms : Reading::Form::probabilities;
  give_shares(call, add_scores(call.circuit(), call.cells(0), form), shape);
}

inline void argmax(Call& call) {
  if (call.integer("select_last_index", 0) != 0)
    fail("it gives ties to the last class. Set select_last_index to 0.");
  Shape shape = call.input(0).shape;
  const Index axis = wrapped(call.integer("axis", 0), std::ssize(shape));
  check_spans_classes(shape, shape[axis]);
  Circuit& circuit = call.circuit();
  const Index head = reading_of(circuit, call.cells(0)).head;
  circuit.memory().add(shape[axis], sizeof(Value));
  const Cell label = circuit.add(Label{head, positions(shape[axis])});
  shape[axis] = 1;
  if (call.integer("keepdims", 1) == 0) shape.pop_back();
  call.give({std::move(shape), Type::int64, Cells{label}});
}

[[nodiscard]] inline bool are_confidences(const Circuit& circuit, const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
    const auto* share = circuit.get<Share>(cell);
    if (share != nullptr) return share->of.form == Reading::Form::probabilities;
    return logit_of(circuit, cell) || logit_of(circuit, cell, -1, 1);
  });
}

/// Dividing confidences by their norm keeps their order.
inline void normalizer(Call& call) {
  const bool by_sum = call.text("norm", "MAX") == "L1";
  const Cells cells = call.cells(0);
  if (cells.size() < 2 || !are_confidences(call.circuit(), cells)) {
    fail(
        "it divides features or scores by their norm, which is not piecewise linear. Scale each column on "
        "its own.");
  }
  check_spans_classes(call.input(0).shape, call.input(0).shape.back());
  const Reading reading = reading_of(call.circuit(), cells);
  give_shares(call, by_sum ? normalised(reading) : reading, call.input(0).shape);
}

// Normalizer has no float64 form, so skl2onnx writes p / sum(abs(p)). The next three operators know that.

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

inline void divide(Call& call) {
  if (call.is_constant(0) || call.is_constant(1) || size_of(call.input(1).shape) != 1) {
    return arithmetic<Step::Kind::divide>(call);
  }
  Circuit& circuit = call.circuit();
  const Cells cells = call.cells(0);
  const Cell divisor = call.cells(1).front();
  bool by_total = cells.size() > 1 && are_confidences(circuit, cells);
  if (const auto* share = circuit.get<Share>(divisor)) {
    by_total = by_total && share->position == Share::total && shared_reading(circuit, cells) == share->of;
  } else {
    by_total = by_total && are_mirrored(circuit, {total(circuit, cells, -1), divisor});
  }
  if (!by_total)
    fail("it divides by a computed value, which is not piecewise linear. Divide by constants alone.");
  give_shares(call, normalised(reading_of(circuit, cells)),
              broadcast_shape(call.input(0).shape, call.input(1).shape));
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

[[nodiscard]] inline std::string_view post_transform(Call& call) {
  const std::string_view name = call.text("post_transform", "NONE");
  if (name != "NONE" && name != "LOGISTIC" && name != "SOFTMAX") {
    fail("its post_transform ", name, " is not supported. Use NONE, LOGISTIC or SOFTMAX.");
  }
  return name;
}

/// The two outputs of a classifier: the label and the confidences.
inline void give_classified(Call& call, Head head, std::vector<Value> labels) {
  const Index count = std::ssize(labels);
  const Type type = std::holds_alternative<double>(labels.front()) ? Type::int64 : Type::text;
  head.class_count = count;
  head.labels = names_of(labels);
  const std::string_view transform = post_transform(call);
  if (transform == "LOGISTIC") head.kind = ScoreKind::one_vs_rest;
  const bool raw = transform == "NONE" && !head.forest.options.scores_are_confidence;
  Reading reading{.form = raw ? Reading::Form::scores : Reading::Form::probabilities, .kind = head.kind};
  reading.head = call.circuit().add_head(std::move(head));
  call.give({{1}, type, Cells{call.circuit().add(Label{reading.head, std::move(labels)})}});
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

/// The first class wins where rho + the sum of coefficient * (support vector . x) is positive.
inline void svm_classifier(Call& call) {
  const std::string_view kernel = call.text("kernel_type", "LINEAR");
  std::vector<Value> labels = class_labels(call);
  if (kernel != "LINEAR") fail("its kernel ", kernel, " is not piecewise linear. Use a linear kernel.");
  if (labels.size() != 2)
    fail("its classes vote in pairs, which gives no scores. Use LogisticRegression or LinearSVC.");
  if (!call.numbers("prob_a").empty() || !call.numbers("prob_b").empty()) {
    fail("its probabilities can disagree with its labels. Train it with probability=False.");
  }

  call.skip("kernel_params");
  call.skip("vectors_per_class");  // With two classes, every vector counts.
  const Cells x = row_of(call);
  const Numbers& vectors = call.numbers("support_vectors");
  const Numbers& coefficients = call.numbers("coefficients");
  if (vectors.empty() || vectors.size() != coefficients.size() * x.size()) {
    fail("its support vectors do not fit its inputs. Export the model again.");
  }
  Numbers weights(x.size());
  for (std::size_t i = 0; i < vectors.size(); ++i)
    weights[i % x.size()] -= coefficients[i / x.size()] * vectors[i];
  give_classified(call, {.scores = {dot(call.circuit(), x, weights.data(), -call.number("rho", 0))}},
                  std::move(labels));
}

}  // namespace explore::detail::onnx
