#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "explore/io/onnx/circuit.hpp"

// What can be seen in a cell without knowing the instance. Exporters spell out a sigmoid or a softmax
// in many small steps, and these help to find it again.
namespace explore::detail::onnx {

/// Of weights that were rounded to float32 and added up.
inline constexpr double weight_rounding = 1e-5;

[[nodiscard]] inline Cell total(Circuit& circuit, const Cells& cells, double weight) {
  Circuit::Weighted parts;
  for (const Cell cell : cells) parts.emplace_back(cell, weight);
  return circuit.sum(parts);
}

[[nodiscard]] inline Cell difference(Circuit& circuit, Cell a, Cell b) {
  return circuit.sum({{a, 1}, {b, -1}});
}

/// Without the terms that have cancelled.
[[nodiscard]] inline Affine pruned(Circuit& circuit, Cell cell) {
  Affine value = circuit.affine(cell);
  circuit.work().add(std::ssize(value.terms));
  std::erase_if(value.terms, [](const Affine::Term& term) { return term.weight == 0; });
  return value;
}

[[nodiscard]] inline std::optional<double> constant_of(Circuit& circuit, Cell cell) {
  const Affine value = pruned(circuit, cell);
  return value.terms.empty() ? std::optional(value.constant) : std::nullopt;
}

[[nodiscard]] inline bool are_equal(Circuit& circuit, Cell a, Cell b) {
  return a == b || constant_of(circuit, difference(circuit, a, b)) == 0.0;
}

/// Null for an input or a neuron.
[[nodiscard]] inline const Part* part_of(const Circuit& circuit, Index unit) {
  const Index part = circuit.units()[unit].part;
  return part < 0 ? nullptr : &circuit.parts()[part];
}

/// constant + weight * one unit.
struct Single {
  Unit unit;
  const Part* part;
  double weight;
  double constant;

  [[nodiscard]] bool is_bare() const { return weight == 1 && constant == 0; }
  [[nodiscard]] bool is(Part::Kind kind) const { return part != nullptr && part->kind == kind; }
  [[nodiscard]] bool is(Curve::Kind kind) const { return is(Part::Kind::curve) && part->curve.kind == kind; }
  [[nodiscard]] bool is_absolute() const {
    return unit.activation == Activation<double>{ActivationKind::leaky_relu, -1};
  }
};

[[nodiscard]] inline std::optional<Single> single_of(Circuit& circuit, Cell cell) {
  const Affine value = pruned(circuit, cell);
  if (value.terms.size() != 1) return std::nullopt;
  const auto [unit, weight] = value.terms.front();
  return Single{circuit.units()[unit], part_of(circuit, unit), weight, value.constant};
}

/// Each z, if the cells are all exp(z).
[[nodiscard]] inline std::optional<Cells> exponents_of(Circuit& circuit, const Cells& cells) {
  Cells exponents;
  for (const Cell cell : cells) {
    const std::optional<Single> power = single_of(circuit, cell);
    if (!power || !power->is_bare() || !power->is(Curve::Kind::exp)) return std::nullopt;
    exponents.push_back(power->part->operands.front());
  }
  return exponents;
}

/// Its outputs are never negative, and add up to 1.
[[nodiscard]] inline bool gives_shares(const Circuit& circuit, const Part& part) {
  if (part.kind == Part::Kind::trees) return circuit.head(part.head).forest.options.scores_are_confidence;
  return part.kind == Part::Kind::softmax || part.kind == Part::Kind::normalised ||
         part.kind == Part::Kind::votes;
}

/// The cells' sum, if it is the same for every instance but for the rounding of weights.
[[nodiscard]] inline std::optional<double> constant_total(Circuit& circuit, const Cells& cells) {
  const Affine sum = pruned(circuit, total(circuit, cells, 1));
  std::map<Index, Numbers> weights;  // By part.
  for (const auto& [unit, weight] : sum.terms) {
    const Part* part = part_of(circuit, unit);
    if (part == nullptr || !gives_shares(circuit, *part)) return std::nullopt;
    Numbers& own = weights[circuit.units()[unit].part];
    own.resize(part->outputs);
    own[unit - part->first_unit] = weight;
  }
  double constant = sum.constant;
  for (const auto& [part, own] : weights) {
    const auto [least, greatest] = std::minmax_element(own.begin(), own.end());
    if (*greatest - *least > weight_rounding) return std::nullopt;
    constant += *least;
  }
  return constant;
}

[[nodiscard]] inline Interval<double> range_of_unit(const Circuit& circuit, Index unit) {
  const Activation<double>& f = circuit.units()[unit].activation;
  const Part* part = part_of(circuit, unit);
  if (f.kind == ActivationKind::clip) return {f.lower, f.upper};
  if (f.kind == ActivationKind::sigmoid || (part != nullptr && gives_shares(circuit, *part))) return {0, 1};
  if (part == nullptr || part->kind != Part::Kind::curve) return {-infinity<double>, infinity<double>};
  if (!part->curve.has_knots()) return {0, infinity<double>};  // An exponential or a square.
  const auto [least, greatest] = std::minmax_element(part->curve.values.begin(), part->curve.values.end());
  return {*least, *greatest};
}

/// Holds every value of the cell.
[[nodiscard]] inline Interval<double> range_of(Circuit& circuit, Cell cell) {
  const Affine value = pruned(circuit, cell);
  Interval<double> range{value.constant, value.constant};
  for (const auto& [unit, weight] : value.terms) {
    const Interval<double> own = range_of_unit(circuit, unit);
    range.lower += std::min(weight * own.lower, weight * own.upper);
    range.upper += std::max(weight * own.lower, weight * own.upper);
  }
  return range;
}

[[nodiscard]] inline bool are_never_negative(Circuit& circuit, const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(),
                     [&](Cell cell) { return range_of(circuit, cell).lower > -weight_rounding; });
}

/// They are never negative, and add up to 1.
[[nodiscard]] inline bool are_shares(Circuit& circuit, const Cells& cells) {
  const std::optional<double> sum = constant_total(circuit, cells);
  return sum && std::abs(*sum - 1) < weight_rounding && are_never_negative(circuit, cells);
}

/// 1 at zero, and otherwise 0.
[[nodiscard]] inline Curve zero_test() {
  return {.kind = Curve::Kind::steps, .knots = {std::nextafter(0.0, -1.0), 0}, .values = {0, 1, 0}};
}

}  // namespace explore::detail::onnx
