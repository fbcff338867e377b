#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/forms.hpp"

// Finds the scores, and the way from them to a confidence, in the values that a graph computes.
namespace explore::detail::onnx {

/// z, if the cell is offset + weight * sigmoid(z).
[[nodiscard]] inline std::optional<Cell> logit_of(const Circuit& circuit, Cell cell, double weight = 1,
                                                  double offset = 0) {
  return circuit.argument_of(cell, ActivationKind::sigmoid, weight, offset);
}

/// The reading of which these are all values, in any order.
[[nodiscard]] inline std::optional<Reading> common_reading(const Circuit& circuit, const Cells& cells) {
  const Share* first = cells.empty() ? nullptr : circuit.get<Share>(cells.front());
  for (const Cell cell : cells) {
    const auto* share = circuit.get<Share>(cell);
    if (share == nullptr || share->of != first->of) return std::nullopt;
  }
  return first == nullptr ? std::nullopt : std::optional(first->of);
}

/// The reading whose values these are: all of them in order, or the second of two alone.
[[nodiscard]] inline std::optional<Reading> shared_reading(const Circuit& circuit, const Cells& cells) {
  const std::optional<Reading> reading = common_reading(circuit, cells);
  const Index skipped = cells.size() == 1 ? 1 : 0;
  bool whole = reading && std::ssize(cells) + skipped == circuit.head(reading->head).class_count;
  for (Index k = 0; whole && k < std::ssize(cells); ++k)
    whole = circuit.get<Share>(cells[k])->position == k + skipped;
  return whole ? reading : std::nullopt;
}

[[nodiscard]] inline Cells written_out(Circuit& circuit, Cells cells) {
  for (Cell& cell : cells) cell = circuit.written_out(cell);
  return cells;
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
[[nodiscard]] inline Reading reading_of(Circuit& circuit, Cells cells) {
  using Form = Reading::Form;
  if (const std::optional<Reading> reading = shared_reading(circuit, cells)) return *reading;
  if (common_reading(circuit, cells))
    fail("it takes some of the class probabilities, or reorders them. Export the model with all, in order.");
  cells = written_out(circuit, std::move(cells));
  if (const std::optional<Cells> logits = logits_of(circuit, cells))
    return add_scores(circuit, *logits, Form::probabilities, ScoreKind::one_vs_rest);
  if (const std::optional<Cells> shares = clipped_shares_of(circuit, cells))
    return add_scores(circuit, *shares, Form::probabilities, ScoreKind::shares);
  if (cells.size() > 1 && are_shares(circuit, cells))
    return add_scores(circuit, cells, Form::probabilities, ScoreKind::shares);
  return add_scores(circuit, cells, Form::scores);
}

[[nodiscard]] inline Reading normalised(Reading reading) {
  if (reading.kind == ScoreKind::one_vs_rest) reading.kind = ScoreKind::one_vs_rest_normalised;
  return reading;
}

[[nodiscard]] inline bool are_confidences(const Circuit& circuit, const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
    const auto* share = circuit.get<Share>(cell);
    if (share != nullptr) return share->of.form == Reading::Form::probabilities;
    return logit_of(circuit, cell) || logit_of(circuit, cell, -1, 1);
  });
}

/// The reading of some values over their sum, unless they can be negative.
[[nodiscard]] inline std::optional<Reading> normalised_reading(Circuit& circuit, const Cells& cells) {
  using Form = Reading::Form;
  const bool is_whole = are_confidences(circuit, cells) && shared_reading(circuit, cells);
  if (is_whole) return normalised(reading_of(circuit, cells));
  const Cells values = written_out(circuit, cells);
  if (logits_of(circuit, values) || are_shares(circuit, values))
    return normalised(reading_of(circuit, values));
  if (const std::optional<Cells> exponents = exponents_of(circuit, values))
    return add_scores(circuit, *exponents, Form::probabilities);
  if (!are_never_negative(circuit, values)) return std::nullopt;
  const Cells shares = circuit.across(Part::Kind::normalised, values);
  const Reading reading = add_scores(circuit, shares, Form::probabilities, ScoreKind::shares);
  circuit.head(reading.head).unnormalised = values;
  return reading;
}

}  // namespace explore::detail::onnx
