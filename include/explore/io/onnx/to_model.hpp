#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/to_formula.hpp"
#include "explore/io/onnx/to_network.hpp"

namespace explore::detail::onnx {

/// A calibration of a member's probability has the score a * sigmoid(z) + b, which no network gives exactly.
/// As shares, it shows as a monotone link of z.
inline void prefer_monotone_link(Circuit& circuit, Head& head) {
  const std::optional<Single> score =
      head.scores.size() == 1 ? single_of(circuit, head.scores[0]) : std::nullopt;
  if (!score || score->unit.activation.kind != ActivationKind::sigmoid || head.kind != ScoreKind::softmax)
    return;
  const Cell share = circuit.activate(head.scores[0], {ActivationKind::sigmoid});
  head.scores = {circuit.sum({{share, -1}}, 1), share};
  head.kind = ScoreKind::shares;
}

/// The head as the kind of model of which most can be proven.
template <std::floating_point Scalar>
[[nodiscard]] AnyModel<Scalar> to_model(Circuit& circuit, Head& head) {
  if (head.scores.empty()) return AnyModel<Scalar>(to_ensemble<Scalar>(circuit, head));
  for (const Cell score : head.scores) static_cast<void>(circuit.affine(score));  // That may add parts.
  if (!circuit.is_compound()) return to_network<Scalar>(circuit, head);

  for (Cell& score : head.scores) score = circuit.add(pruned(circuit, circuit.sum({{score, head.scale}})));
  head.scale = 1;
  if (head.scores.size() == 1 && head.kind < ScoreKind::value) head.kind = ScoreKind::softmax;
  prefer_monotone_link(circuit, head);
  const std::vector<bool> is_needed = units_behind(circuit, head.scores);
  const auto is_used = [&](const Part& part) { return is_needed[part.first_unit]; };
  const bool has_parts = std::any_of(circuit.parts().begin(), circuit.parts().end(), is_used);
  const bool may_be_link =
      head.kind == ScoreKind::shares && head.scores.size() == 2 && single_of(circuit, head.scores[1]);
  if (!has_parts && !may_be_link) return to_network<Scalar>(circuit, head);
  const Index needed = std::count(is_needed.begin(), is_needed.end(), true);
  if (needed == 0) fail("no output depends on the inputs. Export the model again.");
  if (!has_parts || may_be_link)
    Tally(limits::weights).add(needed, needed);  // Its core may get dense layers.
  return FormulaWriter<Scalar>(circuit, is_needed).model(head);
}

}  // namespace explore::detail::onnx
