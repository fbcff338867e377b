#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/io/onnx/activation_operators.hpp"

// Convolution and pooling, over any number of spatial axes.
namespace explore::detail::onnx {

/// A kernel that slides over the axes after the batch and the channel.
class Window {
 public:
  static constexpr Index padding = -1;
  static constexpr Index beyond_padding = -2;  ///< Where ceil_mode lets the last window overhang.

  Window(Call& call, Shape kernel, bool round_up) : kernel_(std::move(kernel)) {
    const Shape& shape = call.input(0).shape;
    if (kernel_.empty() || shape.size() != kernel_.size() + 2 || size_of(kernel_) == 0)
      fail_shapes(shape, kernel_);
    input_.assign(shape.begin() + 2, shape.end());
    const std::size_t rank = kernel_.size();
    strides_ = list(call, "strides", rank, 1);
    dilations_ = list(call, "dilations", rank, 1);
    pads_ = list(call, "pads", 2 * rank, 0);
    const std::string_view rule = call.text("auto_pad", "NOTSET");
    const bool same = rule == "SAME_UPPER" || rule == "SAME_LOWER";
    if (!same && rule != "NOTSET" && rule != "VALID")
      fail("its auto_pad \"", rule, "\" is unknown. Give explicit pads.");
    for (std::size_t a = 0; a < rank; ++a) {
      const Index reach = (kernel_[a] - 1) * dilations_[a] + 1;
      const Index stride = strides_[a];
      if (rule != "NOTSET") {
        const Index steps = (input_[a] + stride - 1) / stride;
        const Index added = same ? std::max<Index>(0, (steps - 1) * stride + reach - input_[a]) : 0;
        pads_[a] = rule == "SAME_LOWER" ? added - added / 2 : added / 2;
        pads_[rank + a] = added - pads_[a];
      }
      const Index room = input_[a] + pads_[a] + pads_[rank + a] - reach;
      if (room <= (round_up ? -stride : -1)) fail_shapes(shape, kernel_);
      // A window that would start in the padding after the input is left out.
      const bool overhangs =
          round_up && room % stride > 0 && (room / stride + 1) * stride < input_[a] + pads_[a];
      output_.push_back(room / stride + (overhangs ? 2 : 1));
    }
  }

  [[nodiscard]] Index input_size() const { return size_of(input_); }
  [[nodiscard]] Index output_size() const { return size_of(output_); }
  [[nodiscard]] Index kernel_size() const { return size_of(kernel_); }

  [[nodiscard]] Shape output_shape(Index batch, Index channels) const {
    Shape shape{batch, channels};
    shape.insert(shape.end(), output_.begin(), output_.end());
    return shape;
  }

  /// For one place of the output, the offset within a channel that each entry of the kernel reads.
  [[nodiscard]] std::vector<Index> taps(Index place) const {
    std::vector<Index> offsets(kernel_size());
    for (Index k = 0; k < std::ssize(offsets); ++k) {
      Index outside = 0;
      for (Index a = std::ssize(kernel_) - 1, p = place, q = k, stride = 1; a >= 0; --a) {
        const Index at = p % output_[a] * strides_[a] + q % kernel_[a] * dilations_[a] - pads_[a];
        if (at >= input_[a] + pads_[std::ssize(kernel_) + a]) outside = beyond_padding;
        if (at < 0 || at >= input_[a]) outside = std::min(outside, padding);
        if (outside == 0) offsets[k] += at * stride;
        p /= output_[a];
        q /= kernel_[a];
        stride *= input_[a];
      }
      if (outside != 0) offsets[k] = outside;
    }
    return offsets;
  }

 private:
  /// An attribute whose default is also its least value.
  [[nodiscard]] static Shape list(Call& call, std::string_view name, std::size_t size, Index least) {
    Shape values = call.has(name) ? call.integers(name) : Shape(size, least);
    const auto wrong = [&](Index value) { return value < least || value > limits::tensor_size.most; };
    if (values.size() != size || std::any_of(values.begin(), values.end(), wrong)) {
      fail("its ", name, " do not fit its kernel. Export the model again.");
    }
    return values;
  }

  Shape kernel_, input_, output_, strides_, dilations_, pads_;
};

inline void convolution(Call& call) {
  const Shape& from = call.input(0).shape;
  const Shape& filters = call.input(1).shape;
  const Numbers& weights = call.constant(1);
  if (filters.size() < 3 || weights.empty()) fail_shapes(from, filters);
  const Shape kernel(filters.begin() + 2, filters.end());
  if (call.has("kernel_shape") && call.integers("kernel_shape") != kernel)
    fail_shapes(call.integers("kernel_shape"), kernel);
  const Window window(call, kernel, false);
  const Index groups = call.integer("group", 1);
  const Index outputs = filters[0];
  const Index inputs = filters[1];  // Of one group.
  if (groups < 1 || outputs % groups != 0 || inputs * groups != from[1]) fail_shapes(from, filters);
  const Numbers bias = call.has_input(2) ? call.constant(2) : Numbers(outputs);
  if (std::ssize(bias) != outputs) fail_shapes(filters, call.input(2).shape);

  Shape shape = window.output_shape(from[0], outputs);
  call.circuit().work().add(size_of(shape), part_steps * (inputs * window.kernel_size() + 8));
  const Cells x = call.cells(0);
  const Index places = window.output_size();
  const Index area = window.input_size();
  Cells cells(size_of(shape));
  for (Index i = 0; i < std::ssize(cells); ++i) {
    const Index filter = i / places % outputs;
    const Index first_channel = i / places / outputs * from[1] + filter / (outputs / groups) * inputs;
    const std::vector<Index> taps = window.taps(i % places);
    Circuit::Weighted parts;
    for (Index c = 0; c < inputs; ++c) {
      for (Index k = 0; k < std::ssize(taps); ++k) {
        if (taps[k] < 0) continue;
        parts.emplace_back(x[(first_channel + c) * area + taps[k]],
                           weights[(filter * inputs + c) * std::ssize(taps) + k]);
      }
    }
    cells[i] = call.circuit().sum(parts, bias[filter]);
  }
  call.give(std::move(shape), std::move(cells));
}

/// Gives pool(the cells in a window, the count of its padding) for each channel and place.
template <std::invocable<Cells, Index> Pool>
void give_pooled(Call& call, const Pool& pool) {
  const Window window(call, call.integers("kernel_shape"), call.integer("ceil_mode", 0) != 0);
  Shape shape = window.output_shape(call.input(0).shape[0], call.input(0).shape[1]);
  call.circuit().work().add(size_of(shape), part_steps * (window.kernel_size() + 8));
  const Cells x = call.cells(0);
  const Index places = window.output_size();
  Cells cells(size_of(shape));
  for (Index i = 0; i < std::ssize(cells); ++i) {
    const std::vector<Index> taps = window.taps(i % places);
    Cells inside;
    for (const Index tap : taps) {
      if (tap >= 0) inside.push_back(x[i / places * window.input_size() + tap]);
    }
    cells[i] = pool(std::move(inside), std::count(taps.begin(), taps.end(), Window::padding));
  }
  call.give(std::move(shape), std::move(cells));
}

inline void max_pool(Call& call) {
  call.skip("storage_order");  // It concerns the indices, which we do not give.
  give_pooled(call, [&](Cells cells, Index) { return extreme_of(call.circuit(), std::move(cells), 1); });
}

inline void average_pool(Call& call) {
  const bool counts_padding = call.integer("count_include_pad", 0) != 0;
  give_pooled(call, [&](const Cells& cells, Index padding) {
    return total(call.circuit(), cells,
                 1 / static_cast<double>(std::ssize(cells) + (counts_padding ? padding : 0)));
  });
}

}  // namespace explore::detail::onnx
