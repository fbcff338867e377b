#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/affine_operators.hpp"

// Operators that add neurons.
namespace explore::detail::onnx {

inline void give_activated(Call& call, const Activation<double>& f) {
  give_mapped(call, call.input(0).type, [&](Cell cell, Index) { return call.circuit().activate(cell, f); });
}

template <ActivationKind kind>
void activation(Call& call) {
  give_activated(call, {kind});
}

inline void leaky_relu(Call& call) {
  give_activated(call, {ActivationKind::leaky_relu, call.number("alpha", 0.01F)});
}

inline void elu(Call& call) {
  give_activated(call, {ActivationKind::elu, call.number("alpha", 1)});
}

inline void gelu(Call& call) {
  const std::string_view form = call.text("approximate", "none");
  if (form != "none" && form != "tanh")
    fail("its approximation \"", form, "\" is unknown. Use none or tanh.");
  give_activated(call, {form == "none" ? ActivationKind::gelu : ActivationKind::gelu_tanh});
}

inline void prelu(Call& call) {
  const std::vector<Index> offsets = broadcast(call.input(1).shape, call.input(0).shape);
  give_mapped(call, call.input(0).type, [&](Cell cell, Index i) {
    return call.circuit().activate(cell, {ActivationKind::leaky_relu, call.constant(1)[offsets[i]]});
  });
}

inline void clip(Call& call) {
  // Exporters write the largest float for an open end.
  const auto end = [](double value) {
    return std::abs(value) >= std::numeric_limits<float>::max() ? std::copysign(infinity<double>, value)
                                                                : value;
  };
  const double upper = end(call.has_input(2) ? call.scalar(2, 0) : call.number("max", infinity<double>));
  const double lower = end(call.has_input(1) ? call.scalar(1, 0) : call.number("min", -infinity<double>));
  if (std::isnan(lower) || std::isnan(upper)) fail("one of its limits is NaN. Export the model again.");
  const Interval<double> ends{std::min(lower, upper), upper};
  Activation<double> f{ActivationKind::clip, 0, ends.lower, ends.upper};
  if (lower == 0 && upper == infinity<double>) f = {ActivationKind::relu};
  give_mapped(call, call.input(0).type, [&](Cell cell, Index) { return call.circuit().clip(cell, f, ends); });
}

inline void hard_sigmoid(Call& call) {
  const double slope = call.number("alpha", 0.2F);
  const double offset = call.number("beta", 0.5);
  Circuit& circuit = call.circuit();
  give_mapped(call, call.input(0).type, [&](Cell cell, Index) {
    return circuit.activate(circuit.sum({{cell, slope}}, offset), {ActivationKind::clip, 0, 0, 1});
  });
}

/// The greatest of n cells, or with sign -1 the least, by n - 1 neurons in log n layers.
[[nodiscard]] inline Cell extreme_of(Circuit& circuit, Cells cells, double sign) {
  if (cells.empty()) fail("one of its windows holds padding alone. Use less padding.");
  // ReLU keeps order, so it can follow the comparison: one neuron then does for all the cells.
  Cells arguments;
  for (const Cell cell : cells) {
    if (const std::optional<Cell> z = circuit.argument_of(cell, ActivationKind::relu))
      arguments.push_back(*z);
  }
  const bool rectified = arguments.size() == cells.size();
  if (rectified) cells = std::move(arguments);
  while (cells.size() > 1) {
    Cells winners;
    for (std::size_t i = 0; i < cells.size(); i += 2) {
      winners.push_back(i + 1 < cells.size() ? circuit.extreme(cells[i], cells[i + 1], sign) : cells[i]);
    }
    cells = std::move(winners);
  }
  return rectified ? circuit.activate(cells.front(), {ActivationKind::relu}) : cells.front();
}

template <int sign>
void extreme(Call& call) {
  give_combined(call, call.input(0).type,
                [&](Cells cells) { return extreme_of(call.circuit(), std::move(cells), sign); });
}

inline void reduce_max(Call& call) {
  give_reduced(call, [&](Cells cells) { return extreme_of(call.circuit(), std::move(cells), 1); });
}

}  // namespace explore::detail::onnx
