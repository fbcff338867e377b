#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "explore/io/onnx/forms.hpp"
#include "explore/io/onnx/shape_operators.hpp"

// Operators that are affine in the instance, and so add no neuron.
namespace explore::detail::onnx {

/// What one part of a sum costs, in steps, beside its terms.
inline constexpr Index part_steps = 8;

template <std::invocable<double> Function>
void give_constants(Call& call, Type type, const Function& f) {
  Numbers numbers = call.constant(0);
  for (double& number : numbers) number = rounded(f(number), type);
  call.give({call.input(0).shape, type, std::move(numbers)});
}

/// Replaces each cell of the first input by f(cell, its offset).
template <std::invocable<Cell, Index> Function>
void give_mapped(Call& call, Type type, const Function& f) {
  Cells cells = call.cells(0);
  for (Index i = 0; i < std::ssize(cells); ++i) cells[i] = f(cells[i], i);
  call.give({call.input(0).shape, type, std::move(cells)});
}

inline void give_cast(Call& call, Type type) {
  const Type from = call.input(0).type;
  check_type(type);
  call.skip("saturate");  // These two concern 8-bit floats alone.
  call.skip("round_mode");
  if (type == from) return identity(call);
  if (call.is_constant(0) && type != Type::text)
    return give_constants(call, type, [](double x) { return x; });
  Circuit& circuit = call.circuit();
  const bool keeps_values = is_real(type) || (type == Type::int64 && !is_real(from));
  give_mapped(call, type, [&](Cell cell, Index) {
    if (circuit.get<Label>(cell) != nullptr) return cell;
    const auto* column = circuit.get<ColumnId>(cell);
    if (type == Type::text || from == Type::text)
      fail("it turns a number into text, or text into a number. Leave that cast out.");
    if (column == nullptr && type == Type::boolean)
      return circuit.sum({{circuit.bend(cell, zero_test()), -1}}, 1);
    if (column == nullptr && !keeps_values && from != Type::boolean) {
      return call.unexplained("it turns a computed value into a whole number. Leave that cast out.",
                              Part::Kind::truncated, {cell});
    }
    return column == nullptr ? cell
                             : circuit.then(*column, {Step::Kind::cast,
                                                      keeps_values && !is_real(type) ? Type::float64 : type});
  });
}

inline void cast(Call& call) {
  give_cast(call, static_cast<Type>(call.integer("to", 0)));
}

inline void cast_like(Call& call) {
  give_cast(call, call.input(1).type);
}

inline void square_root(Call& call) {
  give_constants(call, call.input(0).type, [](double x) { return std::sqrt(x); });
}

inline void negate(Call& call) {
  const Type type = call.input(0).type;
  if (call.is_constant(0)) return give_constants(call, type, [](double x) { return -x; });
  give_mapped(call, type, [&](Cell cell, Index) {
    return call.circuit().arithmetic(cell, Step::Kind::multiply, -1, type);
  });
}

/// a + sign * b, a * b or a / b, with broadcasting.
template <Step::Kind kind, int sign = 1>
void arithmetic(Call& call) {
  using Kind = Step::Kind;
  const Type type = call.input(0).type;
  Shape shape = broadcast_shape(call.input(0).shape, call.input(1).shape);
  call.circuit().work().add(size_of(shape), part_steps);
  const std::vector<Index> left = broadcast(call.input(0).shape, shape);
  const std::vector<Index> right = broadcast(call.input(1).shape, shape);
  if (call.is_constant(0) && call.is_constant(1)) {
    const Numbers& first = call.constant(0);
    const Numbers& second = call.constant(1);
    Numbers numbers;
    numbers.reserve(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      const double a = first[left[i]];
      const double b = second[right[i]];
      numbers.push_back(rounded(kind == Kind::add        ? a + sign * b
                                : kind == Kind::multiply ? a * b
                                                         : a / b,
                                type));
    }
    return call.give({std::move(shape), type, std::move(numbers)});
  }
  Circuit& circuit = call.circuit();
  circuit.work().add(std::ssize(left), 8 * part_steps);
  const bool swapped = call.is_constant(0) && kind != Kind::divide;
  const Cells x = call.cells(swapped ? 1 : 0);
  const Cells y = kind == Kind::add && !swapped && !call.is_constant(1) ? call.cells(1) : Cells{};
  Cells cells;
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (!y.empty()) {
      cells.push_back(circuit.sum({{x[left[i]], 1}, {y[right[i]], sign}}));
    } else if (swapped) {
      const Cell b = sign < 0 ? circuit.arithmetic(x[right[i]], Kind::multiply, -1, type) : x[right[i]];
      cells.push_back(circuit.arithmetic(b, kind, call.constant(0)[left[i]], type));
    } else {
      cells.push_back(circuit.arithmetic(x[left[i]], kind, sign * call.constant(1)[right[i]], type));
    }
  }
  call.give(std::move(shape), std::move(cells));
}

/// Replaces the inputs, broadcast together, by combine(their cells at each position).
template <std::invocable<Cells> Combine>
void give_combined(Call& call, Type type, const Combine& combine) {
  Shape shape = call.input(0).shape;
  for (Index k = 1; k < call.input_count(); ++k) shape = broadcast_shape(shape, call.input(k).shape);
  call.circuit().work().add(size_of(shape), 8 * part_steps * call.input_count());
  std::vector<Cells> groups(size_of(shape));
  for (Index k = 0; k < call.input_count(); ++k) {
    const Cells x = call.cells(k);
    const std::vector<Index> offsets = broadcast(call.input(k).shape, shape);
    for (std::size_t i = 0; i < offsets.size(); ++i) groups[i].push_back(x[offsets[i]]);
  }
  Cells cells;
  for (Cells& group : groups) cells.push_back(combine(std::move(group)));
  call.give({std::move(shape), type, std::move(cells)});
}

inline void sum(Call& call) {
  give_combined(call, call.input(0).type,
                [&](const Cells& cells) { return total(call.circuit(), cells, 1); });
}

/// A stack of matrices, as a view of a tensor's values.
struct Matrices {
  Shape stack;
  Index rows = 0;
  Index columns = 0;
  bool transposed = false;

  Matrices(const Shape& shape, bool transpose) : transposed(transpose) {
    if (shape.size() < 2)
      fail("it is given ", describe(shape), " where a matrix belongs. Export the model again.");
    stack.assign(shape.begin(), shape.end() - 2);
    rows = shape[stack.size() + (transposed ? 1 : 0)];
    columns = shape[stack.size() + (transposed ? 0 : 1)];
  }

  [[nodiscard]] Index offset(Index matrix, Index row, Index column) const {
    return matrix * rows * columns + (transposed ? column * rows + row : row * columns + column);
  }
};

/// scale * a * b, where one of the first two inputs is constant.
[[nodiscard]] inline Tensor product(Call& call, const Matrices& a, const Matrices& b, double scale) {
  if (a.columns != b.rows) fail_shapes(call.input(0).shape, call.input(1).shape);
  Shape shape = broadcast_shape(a.stack, b.stack);
  const std::vector<Index> from_a = broadcast(a.stack, shape);
  const std::vector<Index> from_b = broadcast(b.stack, shape);
  shape.insert(shape.end(), {a.rows, b.columns});
  call.circuit().work().add(size_of(shape), part_steps * (a.columns + 8));
  const bool weights_first = call.is_constant(0) && !call.is_constant(1);
  const Numbers& weights = call.constant(weights_first ? 0 : 1);
  const Cells x = call.cells(weights_first ? 1 : 0);
  Cells cells(size_of(shape));
  Circuit::Weighted parts(a.columns);
  for (Index i = 0; i < std::ssize(cells); ++i) {
    const Index matrix = i / (a.rows * b.columns);
    for (Index k = 0; k < a.columns; ++k) {
      const Index p = a.offset(from_a[matrix], i / b.columns % a.rows, k);
      const Index q = b.offset(from_b[matrix], k, i % b.columns);
      parts[k] = {x[weights_first ? q : p], scale * weights[weights_first ? p : q]};
    }
    cells[i] = call.circuit().sum(parts);
  }
  return {std::move(shape), call.input(0).type, std::move(cells)};
}

inline void matmul(Call& call) {
  const Shape& a = call.input(0).shape;
  const Shape& b = call.input(1).shape;
  Tensor result = product(call, {a.size() == 1 ? Shape{1, a[0]} : a, false},
                          {b.size() == 1 ? Shape{b[0], 1} : b, false}, 1);
  if (a.size() == 1) result.shape.erase(result.shape.end() - 2);
  if (b.size() == 1) result.shape.pop_back();
  call.give(std::move(result));
}

inline void gemm(Call& call) {
  const Matrices a(call.input(0).shape, call.integer("transA", 0) != 0);
  const Matrices b(call.input(1).shape, call.integer("transB", 0) != 0);
  Tensor result = product(call, a, b, call.number("alpha", 1));
  const double beta = call.number("beta", 1);
  if (call.has_input(2)) {
    const Cells bias = call.cells(2);
    const std::vector<Index> offsets = broadcast(call.input(2).shape, result.shape);
    auto& cells = std::get<Cells>(result.values);
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] = call.circuit().sum({{cells[i], 1}, {bias[offsets[i]], beta}});
  }
  call.give(std::move(result));
}

inline void batch_normalization(Call& call) {
  if (call.integer("training_mode", 0) != 0 || call.output_count() > 1) {
    fail("it uses the statistics of the batch. Export the model in evaluation mode.");
  }
  call.skip("momentum");
  const Shape& shape = call.input(0).shape;
  const Index rank = std::ssize(shape);
  const Index last = call.integer("spatial", 1) != 0 ? 2 : rank;  // The parameters span the axes before it.
  const Index channels = rank < 2 ? 1 : size_of(shape, 1, last);
  const Index inner = rank < 2 ? 1 : size_of(shape, last, rank);
  for (Index k = 1; k <= 4; ++k) {
    if (std::ssize(call.constant(k)) != channels) fail_shapes(shape, call.input(k).shape);
  }
  const double epsilon = call.number("epsilon", 1e-5F);
  give_mapped(call, call.input(0).type, [&](Cell cell, Index i) {
    const Index c = i / inner % channels;
    const double scale = call.constant(1)[c] / std::sqrt(call.constant(4)[c] + epsilon);
    return call.circuit().sum({{cell, scale}}, call.constant(2)[c] - scale * call.constant(3)[c]);
  });
}

/// Replaces the cells along the `reduced` axes by combine(those cells).
template <std::invocable<Cells> Combine>
void give_reduced(Call& call, const std::vector<bool>& reduced, bool keep_axes, const Combine& combine) {
  const Shape& from = call.input(0).shape;
  Shape kept = from;
  Shape shape;
  for (std::size_t axis = 0; axis < from.size(); ++axis) {
    if (reduced[axis]) kept[axis] = 1;
    if (!reduced[axis] || keep_axes) shape.push_back(kept[axis]);
  }
  call.circuit().work().add(size_of(from) + size_of(kept), 8 * part_steps);
  const Cells x = call.cells(0);
  const std::vector<Index> targets = broadcast(kept, from);
  std::vector<Cells> groups(size_of(kept));
  for (std::size_t i = 0; i < x.size(); ++i) groups[targets[i]].push_back(x[i]);
  Cells cells;
  for (const Cells& group : groups) cells.push_back(combine(group));
  call.give(std::move(shape), std::move(cells));
}

/// Along the node's own axes.
template <std::invocable<Cells> Combine>
void give_reduced(Call& call, const Combine& combine) {
  const Shape axes = call.integers("axes", 1);
  std::vector<bool> reduced = marked(axes, std::ssize(call.input(0).shape));
  if (call.integer("noop_with_empty_axes", 0) == 0 && axes.empty()) reduced.flip();
  give_reduced(call, reduced, call.integer("keepdims", 1) != 0, combine);
}

[[nodiscard]] inline Cell mean_of(Circuit& circuit, const Cells& cells) {
  return total(circuit, cells, 1 / static_cast<double>(cells.size()));
}

template <bool mean>
void reduce(Call& call) {
  Circuit& circuit = call.circuit();
  give_reduced(call,
               [&](const Cells& cells) { return mean ? mean_of(circuit, cells) : total(circuit, cells, 1); });
}

inline void global_average_pool(Call& call) {
  std::vector<bool> reduced = marked({0, 1}, std::ssize(call.input(0).shape));
  reduced.flip();
  give_reduced(call, reduced, true, [&](const Cells& cells) { return mean_of(call.circuit(), cells); });
}

}  // namespace explore::detail::onnx
