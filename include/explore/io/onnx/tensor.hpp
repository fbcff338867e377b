#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "explore/io/onnx/wire.hpp"

namespace explore::detail::onnx {

/// A value that depends on the instance: a position in the Circuit.
enum class Cell : Index {};

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;
using Cells = std::vector<Cell>;

/// Invariant: there are size_of(shape) values, in row-major order.
struct Tensor {
  Shape shape;
  Type type = Type::float32;
  std::variant<Numbers, Texts, Cells> values;
};

[[nodiscard]] inline bool is_real(Type type) {
  return type == Type::float32 || type == Type::float64;
}

[[nodiscard]] inline double rounded(double value, Type type) {
  if (type == Type::float64) return value;
  if (type == Type::float32) return static_cast<float>(value);
  return type == Type::boolean ? static_cast<double>(value != 0) : std::trunc(value);
}

/// Exporters write the largest int64 for "to the end". It is held where sums cannot overflow.
[[nodiscard]] inline Index to_index(double value) {
  if (value != std::floor(value))
    fail(value, " stands where a whole number belongs. Export the model again.");
  return static_cast<Index>(std::clamp(value, -0x1p53, 0x1p53));
}

[[nodiscard]] inline Shape to_indices(const Numbers& numbers) {
  Shape indices(numbers.size());
  std::transform(numbers.begin(), numbers.end(), indices.begin(), to_index);
  return indices;
}

[[nodiscard]] inline std::string describe(const Shape& shape) {
  std::string text;
  for (const Index size : shape) text += concat(text.empty() ? "" : ", ", size);
  return concat("[", text, "]");
}

/// Checks the limits too, with empty axes counted as 1, so that no product of sizes overflows.
[[nodiscard]] inline Index size_of(std::span<const Index> shape) {
  limits::tensor_rank.check(std::ssize(shape));
  Index product = 1;
  bool empty = false;
  for (const Index size : shape) {
    if (size < 0) fail("a tensor has the size ", size, ". Export the model again.");
    limits::tensor_size.check(size);
    limits::tensor_size.check(product *= std::max<Index>(size, 1));
    empty = empty || size == 0;
  }
  return empty ? 0 : product;
}

/// The number of values that the axes first to last - 1 span.
[[nodiscard]] inline Index size_of(const Shape& shape, Index first, Index last) {
  return size_of(std::span(shape).subspan(first, last - first));
}

/// A position among `count`, where negative ones count from the end.
[[nodiscard]] inline Index wrapped(Index position, Index count) {
  if (position < -count || position >= count) {
    fail("the axis or index ", position, " is not among the ", count, " there are. Export the model again.");
  }
  return position < 0 ? position + count : position;
}

[[nodiscard]] inline Shape strides_of(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (Index axis = std::ssize(shape) - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

/// start + strides . position, for each position of `shape` in turn. Transposing, slicing and
/// broadcasting are all such views.
[[nodiscard]] inline std::vector<Index> strided(const Shape& shape, const Shape& strides, Index start = 0) {
  std::vector<Index> offsets(size_of(shape));
  Shape position(shape.size());
  for (Index& offset : offsets) {
    offset = start;
    for (Index axis = std::ssize(shape) - 1; axis >= 0; --axis) {
      start += strides[axis];
      if (++position[axis] < shape[axis]) break;
      start -= strides[axis] * shape[axis];
      position[axis] = 0;
    }
  }
  return offsets;
}

[[noreturn]] inline void fail_shapes(const Shape& a, const Shape& b) {
  fail("the shapes ", describe(a), " and ", describe(b),
       " do not fit together. Export the model again, with a batch of one or a dynamic batch axis.");
}

[[nodiscard]] inline Shape broadcast_shape(const Shape& a, const Shape& b) {
  Shape shape = a.size() >= b.size() ? a : b;
  const Shape& shorter = a.size() >= b.size() ? b : a;
  for (std::size_t back = 1; back <= shorter.size(); ++back) {
    Index& size = shape[shape.size() - back];
    const Index other = shorter[shorter.size() - back];
    if (size != other && size != 1 && other != 1) fail_shapes(a, b);
    if (size == 1) size = other;
  }
  return shape;
}

/// Where each value of `to` lies in `from`.
[[nodiscard]] inline std::vector<Index> broadcast(const Shape& from, const Shape& to) {
  if (broadcast_shape(from, to) != to) fail_shapes(from, to);
  Shape strides = strides_of(from);
  for (std::size_t axis = 0; axis < from.size(); ++axis) strides[axis] *= from[axis] == 1 ? 0 : 1;
  strides.insert(strides.begin(), to.size() - from.size(), 0);
  return strided(to, strides);
}

}  // namespace explore::detail::onnx
