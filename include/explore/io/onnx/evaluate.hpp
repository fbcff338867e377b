#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/onnx/operators.hpp"

namespace explore::detail::onnx {

/// Runs a graph on one symbolic instance.
class Evaluation {
 public:
  Evaluation(const Graph& graph, const std::filesystem::path& folder, Circuit& circuit)
      : graph_(graph), folder_(folder), circuit_(circuit) {}

  /// The head that decides the class, with its labels.
  [[nodiscard]] Head& run() {
    constexpr Index oldest_opset = 7;
    check_operators(graph_);
    std::vector<const Port*> inputs;
    for (const Port& port : graph_.inputs) {
      if (!graph_.initializers.contains(port.name)) inputs.push_back(&port);
    }
    for (const Port* port : inputs) {
      within(concat("input \"", port->name, "\""), [&] { add_input(*port, inputs.size() > 1); });
    }
    for (const Node& node : graph_.nodes) {
      within(concat(mention(node), " (", node.op, ")"), [&] {
        // Tree exporters ask for the oldest opset that has their few operators, whose meaning never changed.
        const bool timeless = node.domain == "ai.onnx.ml" || node.op == "Identity" || node.op == "Cast" ||
                              node.op == "Concat" || node.op == "Reshape";
        if (!timeless && graph_.opset < oldest_opset) {
          fail("it is of an opset before ", oldest_opset,
               ", or of none. Export the model with a later opset.");
        }
        evaluate(node);
      });
    }
    return decision();
  }

 private:
  /// The first of several axes is the batch. With `named`, the input's name is that of its column.
  void add_input(const Port& port, bool named) {
    check_type(port.type);
    Shape shape = port.shape;
    if (shape.size() > 1 || (shape.size() == 1 && shape[0] <= 0))
      batch_ = std::max(batch_, std::exchange(shape[0], 1));
    if (std::any_of(shape.begin(), shape.end(), [](Index size) { return size <= 0; })) {
      fail("an axis other than the batch has no fixed size. Export the model with only the batch dynamic.");
    }
    const Index size = size_of(shape);
    limits::features.check(size);
    circuit_.memory().add(size, std::ssize(port.name));
    Cells cells;
    for (Index i = 0; i < size; ++i) {
      std::string name = !named ? "" : size == 1 ? std::string(port.name) : concat(port.name, "[", i, "]");
      cells.push_back(circuit_.add(ColumnId{circuit_.columns().add_feature(std::move(name), port.type)}));
    }
    define(port.name, {std::move(shape), port.type, std::move(cells)});
  }

  void define(std::string_view name, Tensor tensor) {
    if (graph_.initializers.contains(name) || !values_.try_emplace(name, std::move(tensor)).second) {
      fail("the value \"", name, "\" is defined twice. Export the model again.");
    }
  }

  [[nodiscard]] const Tensor& value(std::string_view name) {
    if (const auto found = values_.find(name); found != values_.end()) return found->second;
    const auto initializer = graph_.initializers.find(name);
    if (initializer == graph_.initializers.end()) {
      fail("no node before it gives \"", name,
           "\": the graph has a cycle, is out of order, or uses a training ",
           "output such as a mask or indices. Export the model again, in evaluation mode.");
    }
    Tensor tensor = within(concat("tensor \"", name, "\""),
                           [&] { return decode_tensor(initializer->second, folder_, circuit_.memory()); });
    return values_[name] = std::move(tensor);
  }

  void evaluate(const Node& node) {
    std::vector<const Tensor*> inputs;
    for (const std::string_view name : node.inputs) {
      inputs.push_back(name.empty() ? nullptr : &value(name));
      if (inputs.back() != nullptr) circuit_.work().add(size_of(inputs.back()->shape));
    }
    Call call(node, std::move(inputs), graph_, circuit_, folder_);
    operator_of(node)->evaluate(call);
    std::vector<Tensor> outputs = call.finish();
    for (std::size_t k = 0; k < std::min(outputs.size(), node.outputs.size()); ++k) {
      if (!node.outputs[k].empty()) define(node.outputs[k], std::move(outputs[k]));
    }
  }

  /// Visits the outputs that depend on the instance.
  template <std::invocable<Cells, Shape> Visit>
  void for_each_output(const Visit& visit) {
    for (const Port& port : graph_.outputs) {
      within(concat("output \"", port.name, "\""), [&] {
        const Tensor& tensor = value(port.name);
        if (batch_ > 1 && !port.shape.empty() && port.shape[0] > 0 && port.shape[0] != batch_) {
          fail("it has no row for each of the input's ", batch_,
               ". Export the model with a batch axis first.");
        }
        circuit_.work().add(size_of(tensor.shape) + limits::classes.most);
        const auto* cells = std::get_if<Cells>(&tensor.values);
        if (cells != nullptr && !cells->empty()) visit(*cells, tensor.shape);
      });
    }
  }

  /// A label says what the model decides. Without one, the outputs must all rank the classes alike.
  [[nodiscard]] Head& decision() {
    std::vector<Index> heads;
    for_each_output([&](const Cells& cells, const Shape&) {
      const Label* label = cells.size() == 1 ? circuit_.get<Label>(cells.front()) : nullptr;
      if (label == nullptr) return;
      heads.push_back(label->head);
      if (label->values != positions(std::ssize(label->values)))
        circuit_.head(label->head).labels = names_of(label->values);
    });
    const bool labelled = !heads.empty();
    for_each_output([&](const Cells& cells, const Shape& shape) {
      if (labelled) return take_confidence(heads.front(), cells);
      if (cells.size() > 1) check_spans_classes(shape, *std::max_element(shape.begin(), shape.end()));
      heads.push_back(reading_of(circuit_, cells).head);
      take_confidence(heads.front(), cells);
    });
    if (heads.empty()) fail("no output depends on the inputs. Export the model again.");
    Head& head = circuit_.head(heads.front());
    for (const Index other : heads) {
      if (other != heads.front() && (head.scores.empty() || circuit_.head(other).scores != head.scores)) {
        fail(
            "the model has several outputs that decide differently. Export it with the classes' scores "
            "alone.");
      }
    }
    return head;
  }

  /// If the output holds probabilities that follow from the head's scores, they become its confidence.
  void take_confidence(Index id, const Cells& output) {
    const auto* share = circuit_.get<Share>(output.front());
    if (share == nullptr && !logits_of(circuit_, output)) return;
    const Reading reading = share != nullptr ? share->of : reading_of(circuit_, output);
    if (reading.form == Reading::Form::scores) return;
    Head& head = circuit_.head(id);
    const Cells& scores = circuit_.head(reading.head).scores;
    // A label may come from (-z, z) while the confidence is sigmoid(z). The scores are then (0, z).
    if (scores.size() == 1 && are_mirrored(circuit_, head.scores) && scores[0] == head.scores[1])
      head.scores = scores;
    if (reading.head != id && (scores.empty() || scores != head.scores)) return;
    head.kind = reading.kind;
    head.scale = reading.scale;
  }

  const Graph& graph_;
  const std::filesystem::path& folder_;
  Circuit& circuit_;
  std::map<std::string_view, Tensor> values_;
  Index batch_ = 1;  ///< The size that the inputs fix for it, if any.
};

}  // namespace explore::detail::onnx
