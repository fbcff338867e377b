#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/pipeline_operators.hpp"

// Operators whose values jump: comparisons, bins, votes and tables.
namespace explore::detail::onnx {

/// How many of the rising `edges` are at most the column.
[[nodiscard]] inline Cell binned(Circuit& circuit, ColumnId column, Numbers edges) {
  circuit.memory().add(std::ssize(edges), sizeof(double));
  return circuit.then(column,
                      {.kind = Step::Kind::bin, .edges = std::make_shared<const Numbers>(std::move(edges))});
}

/// 1 - cell. A column stays one.
[[nodiscard]] inline Cell opposite(Circuit& circuit, Cell cell) {
  const Cell negative = circuit.arithmetic(cell, Step::Kind::multiply, -1, Type::float64);
  return circuit.arithmetic(negative, Step::Kind::add, 1, Type::float64);
}

/// 1 where a > b, and otherwise 0. A column that is compared with a constant stays one.
[[nodiscard]] inline Cell is_above(Circuit& circuit, Cell a, Cell b) {
  const auto limit_of = [&](Cell cell) {
    const std::optional<double> limit =
        circuit.get<Affine>(cell) != nullptr ? constant_of(circuit, cell) : std::nullopt;
    if (limit && std::isnan(*limit)) fail("it compares with NaN. Export the model again.");
    return limit;
  };
  if (const auto* column = circuit.get<ColumnId>(a); column != nullptr && limit_of(b))
    return binned(circuit, *column, {std::nextafter(*limit_of(b), infinity<double>)});
  if (const auto* column = circuit.get<ColumnId>(b); column != nullptr && limit_of(a))
    return opposite(circuit, binned(circuit, *column, {*limit_of(a)}));
  return circuit.bend(difference(circuit, a, b), Curve::is_positive());
}

/// Replaces the two inputs, broadcast together, by the truth of test(a, b).
template <std::invocable<Cell, Cell> Test>
void give_compared(Call& call, const Test& test) {
  if (call.input_count() != 2) fail("it has not two inputs. Export the model again.");
  give_combined(call, Type::boolean, [&](const Cells& pair) { return test(pair[0], pair[1]); });
}

inline void greater(Call& call) {
  give_compared(call, [&](Cell a, Cell b) { return is_above(call.circuit(), a, b); });
}

inline void less(Call& call) {
  give_compared(call, [&](Cell a, Cell b) { return is_above(call.circuit(), b, a); });
}

inline void logical_not(Call& call) {
  give_mapped(call, Type::boolean, [&](Cell cell, Index) { return opposite(call.circuit(), cell); });
}

inline void binarizer(Call& call) {
  Circuit& circuit = call.circuit();
  const Cell threshold = circuit.constant(call.number("threshold", 0));
  give_mapped(call, call.input(0).type, [&](Cell cell, Index) { return is_above(circuit, cell, threshold); });
}

/// Whether the cell is a sum of exponentials, cut to a whole number that is never 0. Exponents that add up to
/// more than -1 make a sum above 1. skl2onnx guards AdaBoost's softmax so.
[[nodiscard]] inline bool is_never_zero(Circuit& circuit, Cell cell) {
  const std::optional<Single> whole = single_of(circuit, cell);
  if (!whole || !whole->is_bare() || !whole->is(Part::Kind::truncated)) return false;
  const Affine sum = pruned(circuit, whole->part->operands.front());
  Cells powers;
  for (const Affine::Term& term : sum.terms) powers.push_back(circuit.add(Affine{{term}}));
  const std::optional<Cells> exponents = exponents_of(circuit, powers);
  return exponents && powers.size() > 1 && sum.constant == 0 &&
         constant_total(circuit, *exponents).value_or(-1) > -1;
}

/// Only as ensembles use it: for a member's vote, and as a guard.
inline void equal(Call& call) {
  Circuit& circuit = call.circuit();
  give_compared(call, [&](Cell a, Cell b) {
    if (call.is_constant(0)) std::swap(a, b);
    const std::optional<double> wanted = constant_of(circuit, b);
    const auto* label = circuit.get<Label>(a);
    if (label != nullptr && wanted) {
      const Cells votes = circuit.votes_of(label->head);
      Cells matches;
      for (std::size_t k = 0; k < votes.size(); ++k) {
        if (label->values.at(k) == Value(*wanted)) matches.push_back(votes[k]);
      }
      return total(circuit, matches, 1);
    }
    if (wanted == 0.0 && is_never_zero(circuit, a)) return circuit.constant(0);
    return call.unexplained(
        "it tests computed values for equality. Encode a column with OneHotEncoder instead.");
  });
}

/// A choice between two constants, or an imputer of text.
inline void where(Call& call) {
  if (!call.is_constant(1) || !call.is_constant(2)) return fill_in_category(call);
  Circuit& circuit = call.circuit();
  give_combined(call, call.input(1).type, [&](const Cells& cells) {
    const double otherwise = circuit.affine(cells[2]).constant;
    const double gain = circuit.affine(cells[1]).constant - otherwise;
    const Cell scaled = circuit.arithmetic(cells[0], Step::Kind::multiply, gain, Type::float64);
    return circuit.arithmetic(scaled, Step::Kind::add, otherwise, Type::float64);
  });
}

/// The bin of x, if the cells are x < e for some rising edges e, and then 1. skl2onnx writes KBinsDiscretizer
/// as the position of the first that holds.
[[nodiscard]] inline std::optional<Cell> bin_of(Circuit& circuit, const Cells& cells) {
  const Columns& columns = circuit.columns();
  Index source = -1;
  Numbers edges;
  for (std::size_t k = 0; k + 1 < cells.size(); ++k) {
    const auto* column = circuit.get<ColumnId>(cells[k]);
    if (column == nullptr || columns[column->id].binned < 0) return std::nullopt;
    Index test = column->id;
    while (columns[test].step.kind != Step::Kind::bin) test = columns[test].parent;
    if (columns.by_bin(column->id, test) != Numbers{1, 0} || (k > 0 && columns[test].parent != source))
      return std::nullopt;
    source = columns[test].parent;
    edges.push_back(columns[test].step.edges->front());
  }
  if (source < 0 || !std::is_sorted(edges.begin(), edges.end()) || constant_of(circuit, cells.back()) != 1.0)
    return std::nullopt;
  return binned(circuit, {source}, std::move(edges));
}

/// Only as skl2onnx writes an isotonic calibration: the position of the knot that is nearest to a value.
inline void argmin(Call& call) {
  Circuit& circuit = call.circuit();
  const Shape shape = shape_of_choice(call);
  Curve nearest{.kind = Curve::Kind::steps};
  std::optional<Cell> from_first;  // The value less the first knot.
  double last_knot = 0;
  double position = 0;
  for (const Cell cell : call.cells(0)) {
    const std::optional<Single> distance = single_of(circuit, cell);
    std::optional<double> knot;
    if (distance && distance->is_bare() && distance->is_absolute()) {
      if (!from_first) from_first = distance->unit.argument;
      knot = constant_of(circuit, difference(circuit, *from_first, distance->unit.argument));
    }
    if (!knot || !(*knot >= last_knot))
      fail("it is supported only for the lookup of an isotonic calibration. Use ArgMax to pick a class.");
    if (*knot > last_knot) nearest.knots.push_back(std::midpoint(last_knot, *knot));
    if (*knot > last_knot || position == 0)
      nearest.values.push_back(position);  // The first of equal knots wins.
    last_knot = *knot;
    position += 1;
  }
  circuit.findings().has_nearest_lookup = true;
  call.give({shape, Type::int64, Cells{circuit.bend(*from_first, std::move(nearest))}});
}

/// table[position], where the position is a column, which then is a category, or a step of a computed value.
[[nodiscard]] inline Cell looked_up(Circuit& circuit, const Numbers& table, Cell position) {
  if (circuit.get<ColumnId>(position) != nullptr) {
    const auto lookup = make_lookup(positions(std::ssize(table)), {table.begin(), table.end()});
    return circuit.then(encoded_column(circuit, position, *lookup),
                        {.kind = Step::Kind::look_up, .lookup = lookup});
  }
  const std::optional<Single> step = single_of(circuit, position);
  if (!step || !step->is_bare() || !step->is(Curve::Kind::steps))
    fail("it looks up a position that was computed from several columns. Leave that step out of the model.");
  Curve curve = step->part->curve;
  for (double& value : curve.values) value = table[wrapped(to_index(value), std::ssize(table))];
  return circuit.bend(step->part->operands.front(), std::move(curve));
}

inline void array_feature_extractor(Call& call) {
  if (rename_label(call)) return;
  Shape shape = call.input(0).shape;
  const Index axis = wrapped(-1, std::ssize(shape));
  const Index count = size_of(call.input(1).shape);
  if (call.is_constant(1)) return give_gathered(call, axis, axis == 0 ? Shape{1, count} : Shape{count});
  const Numbers& tables = call.constant(0);
  const Index width = std::exchange(shape[axis], count);
  limits::computed_size.check(size_of(shape));
  if (width == 0) fail("its table is empty. Export the model again.");
  Cells cells;
  for (auto row = tables.begin(); row != tables.end(); row += width) {
    for (const Cell position : call.cells(1))
      cells.push_back(looked_up(call.circuit(), {row, row + width}, position));
  }
  if (axis == 0) shape.insert(shape.begin(), 1);
  call.give({std::move(shape), call.input(0).type, std::move(cells)});
}

}  // namespace explore::detail::onnx
