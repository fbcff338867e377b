#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/io/onnx/call.hpp"

// Operators that make constants or move values without changing them.
namespace explore::detail::onnx {

inline void identity(Call& call) {
  call.give_reshaped(call.input(0).shape);
}

inline void dropout(Call& call) {
  if (call.scalar(2, 0) != 0) fail("it drops values at random. Export the model in evaluation mode.");
  call.skip("ratio");
  call.skip("seed");
  identity(call);
}

inline void constant(Call& call) {
  if (call.has("value")) return call.give(call.tensor("value"));
  for (const std::string_view name : {"value_float", "value_floats", "value_int", "value_ints"}) {
    if (!call.has(name)) continue;
    const Type type = name.starts_with("value_int") ? Type::int64 : Type::float32;
    if (!name.ends_with('s')) return call.give({{}, type, Numbers{call.number(name, 0)}});
    return call.give({{std::ssize(call.numbers(name))}, type, call.numbers(name)});
  }
}

inline void constant_of_shape(Call& call) {
  const Tensor value = call.has("value") ? call.tensor("value") : Tensor{{}, Type::float32, Numbers{0}};
  const Shape shape = to_indices(call.constant(0));
  call.give(call.pick(value, shape, broadcast(value.shape, shape)));
}

inline void shape_of(Call& call) {
  const Shape& shape = call.input(0).shape;
  const Index rank = std::ssize(shape);
  const auto held = [&](Index end) { return std::clamp<Index>(end < 0 ? end + rank : end, 0, rank); };
  const Index first = held(call.integer("start", 0));
  const Index last = std::max(first, held(call.integer("end", rank)));
  call.give({{last - first}, Type::int64, Numbers(shape.begin() + first, shape.begin() + last)});
}

inline void reshape(Call& call) {
  const Shape& from = call.input(0).shape;
  Shape shape = to_indices(call.constant(1));
  const bool zero_copies = call.integer("allowzero", 0) == 0;
  for (std::size_t axis = 0; zero_copies && axis < std::min(shape.size(), from.size()); ++axis) {
    if (shape[axis] == 0) shape[axis] = from[axis];
  }
  if (const auto rest = std::find(shape.begin(), shape.end(), -1); rest != shape.end()) {
    *rest = 1;
    *rest = size_of(from) / std::max<Index>(size_of(shape), 1);
  }
  call.give_reshaped(std::move(shape));
}

inline void flatten(Call& call) {
  const Shape& shape = call.input(0).shape;
  const Index rank = std::ssize(shape);
  const Index given = call.integer("axis", 1);
  const Index axis = given == rank ? rank : wrapped(given, rank);
  call.give_reshaped({size_of(shape, 0, axis), size_of(shape, axis, rank)});
}

/// Whether each of `rank` axes is listed.
[[nodiscard]] inline std::vector<bool> marked(const Shape& axes, Index rank) {
  limits::tensor_rank.check(rank);
  std::vector<bool> marks(rank);
  for (const Index axis : axes) {
    if (marks[wrapped(axis, rank)]) fail("it lists the axis ", axis, " twice. Export the model again.");
    marks[wrapped(axis, rank)] = true;
  }
  return marks;
}

inline void squeeze(Call& call) {
  const Shape& from = call.input(0).shape;
  const Shape axes = call.integers("axes", 1);
  const std::vector<bool> marks = marked(axes, std::ssize(from));
  Shape shape;
  for (std::size_t axis = 0; axis < from.size(); ++axis) {
    if (axes.empty() ? from[axis] != 1 : !marks[axis]) shape.push_back(from[axis]);
  }
  call.give_reshaped(std::move(shape));
}

inline void unsqueeze(Call& call) {
  const Shape& from = call.input(0).shape;
  const Shape axes = call.integers("axes", 1);
  Shape shape;
  auto size = from.begin();
  for (const bool added : marked(axes, std::ssize(from) + std::ssize(axes)))
    shape.push_back(added ? 1 : *size++);
  call.give_reshaped(std::move(shape));
}

inline void transpose(Call& call) {
  const Tensor& x = call.input(0);
  const Index rank = std::ssize(x.shape);
  Shape order = call.integers("perm");
  if (order.empty()) {
    order.resize(rank);
    std::iota(order.rbegin(), order.rend(), 0);
  }
  if (marked(order, rank) != std::vector<bool>(rank, true)) fail_shapes(x.shape, order);
  const Shape from = strides_of(x.shape);
  Shape shape;
  Shape strides;
  for (const Index axis : order) {
    shape.push_back(x.shape[wrapped(axis, rank)]);
    strides.push_back(from[wrapped(axis, rank)]);
  }
  call.give(call.pick(x, shape, strided(shape, strides)));
}

inline void expand(Call& call) {
  const Tensor& x = call.input(0);
  const Shape shape = broadcast_shape(x.shape, to_indices(call.constant(1)));
  call.give(call.pick(x, shape, broadcast(x.shape, shape)));
}

inline void slice(Call& call) {
  const Tensor& x = call.input(0);
  const Shape starts = call.integers("starts", 1);
  const Shape ends = call.integers("ends", 2);
  Shape axes = call.integers("axes", 3);
  const Shape steps = call.has_input(4) ? to_indices(call.constant(4)) : Shape(starts.size(), 1);
  if (axes.empty()) {
    axes.resize(starts.size());
    std::iota(axes.begin(), axes.end(), 0);
  }
  const std::vector<bool> marks = marked(axes, std::ssize(x.shape));
  if (ends.size() != starts.size() || axes.size() != starts.size() || steps.size() != starts.size() ||
      std::find(steps.begin(), steps.end(), 0) != steps.end()) {
    fail("its starts, ends, axes and steps do not fit together. Export the model again.");
  }
  Shape shape = x.shape;
  Shape strides = strides_of(x.shape);
  Index start = 0;
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const Index axis = wrapped(axes[k], std::ssize(marks));
    const Index size = shape[axis];
    if (size == 0) continue;
    const Index step = std::clamp(steps[k], -size, size);
    const Index back = step < 0 ? 1 : 0;
    const Index first = std::clamp<Index>(starts[k] + (starts[k] < 0 ? size : 0), 0, size - back);
    const Index last = std::clamp<Index>(ends[k] + (ends[k] < 0 ? size : 0), -back, size - back);
    shape[axis] = std::max<Index>(0, (last - first + step + (step < 0 ? 1 : -1)) / step);
    start += first * strides[axis];
    strides[axis] *= step;
  }
  call.give(call.pick(x, shape, strided(shape, strides, start)));
}

inline void concatenate(Call& call) {
  const Tensor& first = call.input(0);
  const Index rank = std::ssize(first.shape);
  if (!call.has("axis")) fail("it has no axis. Export the model again.");
  const Index axis = wrapped(call.integer("axis", 0), rank);
  Shape shape = first.shape;
  shape[axis] = 0;
  bool same_kind = true;
  for (Index k = 0; k < call.input_count(); ++k) {
    Shape other = call.input(k).shape;
    if (std::ssize(other) != rank) fail_shapes(first.shape, other);
    shape[axis] += other[axis];
    other[axis] = shape[axis];
    if (other != shape) fail_shapes(first.shape, call.input(k).shape);
    same_kind = same_kind && call.input(k).values.index() == first.values.index();
  }
  if (!same_kind) limits::computed_size.check(size_of(shape));
  // Lay the inputs end to end, and then pick each one's blocks in turn.
  std::vector<Index> offsets(size_of(shape));
  const Index block = size_of(shape, axis, rank);
  Tensor all{{}, first.type, Cells{}};
  if (same_kind) all = call.pick(first, {}, {});
  for (Index k = 0, from = 0, to = 0; k < call.input_count(); ++k) {
    const Tensor& part = call.input(k);
    const Tensor next = same_kind ? call.copy(part) : Tensor{{}, part.type, call.cells(part)};
    std::visit(
        [&]<class List>(List& list) {
          list.insert(list.end(), std::get<List>(next.values).begin(), std::get<List>(next.values).end());
        },
        all.values);
    const Index width = size_of(part.shape, axis, rank);
    const Index size = size_of(part.shape);
    for (Index i = 0; i < size; ++i) offsets[i / width * block + to + i % width] = from++;
    to += width;
  }
  call.give(call.pick(all, shape, offsets));
}

/// A list of classes, indexed by the winner, renames the winner. Returns false for any other indices.
[[nodiscard]] inline bool rename_label(Call& call) {
  const auto* cells = std::get_if<Cells>(&call.input(1).values);
  const Label* label =
      cells != nullptr && cells->size() == 1 ? call.circuit().get<Label>(cells->front()) : nullptr;
  if (label == nullptr || call.input(0).shape.size() != 1) return false;
  const std::vector<Value> names = call.values(call.input(0));
  Label renamed{label->head, {}};
  for (const Value& value : label->values) {
    const double* position = std::get_if<double>(&value);
    if (position == nullptr) return false;
    const Value& name = renamed.values.emplace_back(names[wrapped(to_index(*position), std::ssize(names))]);
    call.circuit().memory().add(Index{sizeof(Value)} + std::ssize(name_of(name)));
  }
  call.give(call.input(1).shape, {call.circuit().add(std::move(renamed))});
  return true;
}

inline void give_gathered(Call& call, Index axis, const Shape& index_shape) {
  const Tensor& x = call.input(0);
  const Shape indices = to_indices(call.constant(1));
  Shape shape(x.shape.begin(), x.shape.begin() + axis);
  shape.insert(shape.end(), index_shape.begin(), index_shape.end());
  shape.insert(shape.end(), x.shape.begin() + axis + 1, x.shape.end());
  const Index inner = size_of(x.shape, axis + 1, std::ssize(x.shape));
  std::vector<Index> offsets(size_of(shape));
  for (Index i = 0; i < std::ssize(offsets); ++i) {
    const Index row = i / inner;
    const Index position = wrapped(indices[row % std::ssize(indices)], x.shape[axis]);
    offsets[i] = (row / std::ssize(indices) * x.shape[axis] + position) * inner + i % inner;
  }
  call.give(call.pick(x, std::move(shape), offsets));
}

inline void gather(Call& call) {
  const Index axis = wrapped(call.integer("axis", 0), std::ssize(call.input(0).shape));
  if (!rename_label(call)) give_gathered(call, axis, call.input(1).shape);
}

inline void check_spans_classes(const Shape& shape, Index spanned) {
  if (spanned != size_of(shape) || spanned < 2) {
    fail("its axis does not span all the scores ", describe(shape),
         ". Export a model that gives one class for an instance.");
  }
}

/// The shape that ArgMax or ArgMin gives, whose axis must span its input.
[[nodiscard]] inline Shape shape_of_choice(Call& call) {
  if (call.integer("select_last_index", 0) != 0)
    fail("it gives ties to the last class. Set select_last_index to 0.");
  Shape shape = call.input(0).shape;
  const Index axis = wrapped(call.integer("axis", 0), std::ssize(shape));
  check_spans_classes(shape, shape[axis]);
  shape[axis] = 1;
  if (call.integer("keepdims", 1) == 0) shape.pop_back();
  return shape;
}

}  // namespace explore::detail::onnx
