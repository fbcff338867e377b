#pragma once

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/class_operators.hpp"

// Exponentials, powers and quotients. Most of them spell out a sigmoid, a softmax or a normalisation.
namespace explore::detail::onnx {

/// The scores z, if the cells are z - log(the sum of exp(z)), as naive Bayes has them.
[[nodiscard]] inline std::optional<Cells> scores_under_log_sum(Circuit& circuit, const Cells& cells) {
  for (const Affine::Term& term : pruned(circuit, cells.front()).terms) {
    const Part* part = part_of(circuit, term.unit);
    if (part == nullptr || part->kind != Part::Kind::log_sum_exp || part->operands.size() != cells.size())
      continue;
    const Cell log_sum = circuit.add(Affine{{{term.unit, 1}}});
    for (std::size_t k = 0; k < cells.size(); ++k) {
      if (!are_equal(circuit, difference(circuit, part->operands[k], log_sum), cells[k])) return std::nullopt;
    }
    return part->operands;
  }
  return std::nullopt;
}

inline void exponential(Call& call) {
  const Type type = call.input(0).type;
  if (call.is_constant(0)) return give_constants(call, type, [](double x) { return std::exp(x); });
  Circuit& circuit = call.circuit();
  const Cells cells = call.cells(0);
  if (cells.size() > 1) {
    std::optional<Reading> reading = shared_reading(circuit, cells);
    if (reading && reading->form == Reading::Form::logarithms) {
      reading->form = Reading::Form::probabilities;
      return give_shares(call, *reading, call.input(0).shape);
    }
    if (const std::optional<Cells> scores = scores_under_log_sum(circuit, cells))
      return give_shares(call, add_scores(circuit, *scores, Reading::Form::probabilities),
                         call.input(0).shape);
  }
  give_mapped(call, type, [&](Cell cell, Index) { return circuit.bend(cell, {.kind = Curve::Kind::exp}); });
}

inline void logarithm(Call& call) {
  const Type type = call.input(0).type;
  if (call.is_constant(0)) return give_constants(call, type, [](double x) { return std::log(x); });
  const Cell refused = call.unexplained(
      "it takes the logarithm of a computed value. Take it before the model, or for AdaBoost use the "
      "algorithm SAMME.");
  give_mapped(call, type, [&](Cell, Index) { return refused; });
}

inline void reduce_log_sum_exp(Call& call) {
  give_reduced(call, [&](Cells cells) {
    return call.unexplained("it is supported only within a softmax. Leave it out of the model.",
                            Part::Kind::log_sum_exp, std::move(cells));
  });
}

inline void raise_to_power(Call& call) {
  const Type type = call.input(0).type;
  const double exponent = call.scalar(1, 1);
  if (call.is_constant(0)) return give_constants(call, type, [&](double x) { return std::pow(x, exponent); });
  if (exponent != 2) fail("it raises a computed value to the power ", exponent, ". Use squares alone.");
  give_mapped(call, type,
              [&](Cell cell, Index) { return call.circuit().bend(cell, {.kind = Curve::Kind::square}); });
}

/// a / b, if that is a constant multiple of a, a sigmoid, or the bounded a / (|a| + 1) that breaks the ties
/// of pairwise votes.
[[nodiscard]] inline Cell quotient(Call& call, Cell a, Cell b) {
  Circuit& circuit = call.circuit();
  if (const std::optional<double> divisor = constant_of(circuit, b)) return circuit.sum({{a, 1 / *divisor}});
  const std::optional<Single> below = single_of(circuit, b);
  if (below && below->weight > 0 && below->constant > 0) {
    const double knee = below->constant / below->weight;
    if (const std::optional<double> above = constant_of(circuit, a); above && below->is(Curve::Kind::exp)) {
      const Cell z = circuit.sum({{below->part->operands.front(), -1}}, std::log(knee));
      return circuit.sum({{circuit.activate(z, {ActivationKind::sigmoid}), *above / below->constant}});
    }
    if (below->is_absolute() && are_equal(circuit, a, below->unit.argument)) {
      Circuit::Weighted sides;
      for (const double sign : {1.0, -1.0}) {
        const Cells operands{circuit.sum({{a, sign}}), circuit.constant(knee)};
        sides.emplace_back(circuit.add_part({.kind = Part::Kind::ratio, .operands = operands}).front(),
                           sign / below->weight);
      }
      return circuit.sum(sides);
    }
  }
  return call.unexplained(
      "it divides by a computed value, which is not piecewise linear. Divide by constants alone.");
}

inline void reciprocal(Call& call) {
  const Type type = call.input(0).type;
  if (call.is_constant(0)) return give_constants(call, type, [](double x) { return 1 / x; });
  const Cell one = call.circuit().constant(1);
  give_mapped(call, type, [&](Cell cell, Index) { return quotient(call, one, cell); });
}

/// skl2onnx adds 1 to each value where their sum is 0, to get equal shares. Normalising does that by itself.
[[nodiscard]] inline Cells without_guard(Circuit& circuit, const Cells& cells) {
  for (const Affine::Term& term : pruned(circuit, cells.front()).terms) {
    const Part* part = part_of(circuit, term.unit);
    if (part == nullptr || part->curve.knots != zero_test().knots || part->curve.values != zero_test().values)
      continue;
    const Cell guard = circuit.add(Affine{{term}});
    Cells bare;
    for (const Cell cell : cells)
      bare.push_back(circuit.add(pruned(circuit, difference(circuit, cell, guard))));
    if (term.weight > 0 && are_equal(circuit, total(circuit, bare, 1), part->operands.front())) return bare;
  }
  return cells;
}

/// The reading of cells / divisor, if the divisor is their sum.
[[nodiscard]] inline std::optional<Reading> divided_by_total(Circuit& circuit, const Cells& cells,
                                                             Cell divisor) {
  const auto* share = circuit.get<Share>(divisor);
  if (share != nullptr && share->position == Share::total && shared_reading(circuit, cells) == share->of)
    return normalised_reading(circuit, cells);
  if (!are_equal(circuit, total(circuit, cells, 1), divisor)) return std::nullopt;
  return normalised_reading(circuit, without_guard(circuit, cells));
}

/// One probability of any trees, or the value of LightGBM's. Another regressor's may be in hundredths.
[[nodiscard]] inline bool is_output_of_trees(Circuit& circuit, Cell cell) {
  if (const auto* share = circuit.get<Share>(cell)) return circuit.head(share->of.head).scores.empty();
  if (circuit.get<Affine>(cell) == nullptr) return false;
  const std::optional<Single> value = single_of(circuit, cell);
  return value && value->is_bare() && value->is(Part::Kind::trees) &&
         circuit.head(value->part->head).forest.is_lightgbm;
}

/// onnxmltools averages LightGBM's random forest after the link, and over 100 trees however many it has.
inline void check_is_no_mistaken_mean(Call& call) {
  if (call.is_constant(0) || size_of(call.input(0).shape) != 1 || call.constant(1) != Numbers{100}) return;
  if (!is_output_of_trees(call.circuit(), call.cells(0).front())) return;
  fail(
      "it divides the output of trees by 100, as the faulty export of LightGBM's rf does. Give LightGBM's "
      "own ",
      "text file or JSON instead.");
}

inline void divide(Call& call) {
  if (call.is_constant(1)) {
    check_is_no_mistaken_mean(call);
    return arithmetic<Step::Kind::divide>(call);
  }
  const Cells cells = call.cells(0);
  if (cells.size() > 1 && size_of(call.input(1).shape) == 1) {
    if (const std::optional<Reading> reading = divided_by_total(call.circuit(), cells, call.cells(1).front()))
      return give_shares(call, *reading, broadcast_shape(call.input(0).shape, call.input(1).shape));
  }
  give_combined(call, call.input(0).type,
                [&](const Cells& pair) { return quotient(call, pair[0], pair[1]); });
}

}  // namespace explore::detail::onnx
