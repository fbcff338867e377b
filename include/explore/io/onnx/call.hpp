#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/onnx/circuit.hpp"
#include "explore/io/onnx/weights.hpp"

namespace explore::detail::onnx {

/// How a message refers to a node.
[[nodiscard]] inline std::string mention(const Node& node) {
  const bool by_output = node.name.empty() && !node.outputs.empty();
  return concat(by_output ? "the node that gives \"" : "node \"",
                by_output ? node.outputs.front() : node.name, "\"");
}

[[nodiscard]] inline std::string place_of(const Node& node) {
  return concat(mention(node), " (", node.op, ")");
}

/// One node, as its operator sees it. It records which attributes were read, since any other would be
/// ignored.
class Call {
 public:
  /// An input that the node leaves out is null.
  Call(const Node& node, std::vector<const Tensor*> inputs, const Graph& graph, Circuit& circuit,
       const std::filesystem::path& folder)
      : node_(node), inputs_(std::move(inputs)), graph_(graph), circuit_(circuit), folder_(folder) {}

  [[nodiscard]] Circuit& circuit() { return circuit_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] std::string_view name() const { return node_.name; }

  [[nodiscard]] Index input_count() const { return std::ssize(inputs_); }
  [[nodiscard]] bool has_input(Index k) const { return k < input_count() && inputs_[k] != nullptr; }

  [[nodiscard]] Index output_count() const {
    return std::ssize(node_.outputs) - std::count(node_.outputs.begin(), node_.outputs.end(), "");
  }

  [[nodiscard]] const Tensor& input(Index k) const {
    if (!has_input(k)) fail("its input ", k, " is absent. Export the model again.");
    return *inputs_[k];
  }

  [[nodiscard]] bool is_constant(Index k) const { return std::holds_alternative<Numbers>(input(k).values); }

  [[nodiscard]] const Numbers& constant(Index k) const {
    if (!is_constant(k)) {
      fail("its input ", k, " must be a constant of numbers here. Export the model in evaluation mode, and ",
           "without products of computed values such as gates or attention.");
    }
    return std::get<Numbers>(input(k).values);
  }

  [[nodiscard]] double scalar(Index k, double otherwise) const {
    return has_input(k) ? only(constant(k)) : otherwise;
  }

  [[nodiscard]] Cells cells(const Tensor& tensor) {
    limits::computed_size.check(size_of(tensor.shape));
    circuit_.work().add(size_of(tensor.shape), std::holds_alternative<Cells>(tensor.values) ? 1 : 64);
    if (const auto* cells = std::get_if<Cells>(&tensor.values)) return *cells;
    const auto* numbers = std::get_if<Numbers>(&tensor.values);
    if (numbers == nullptr) fail("it is given text where numbers belong. Encode the text first.");
    Cells cells;
    for (const double number : *numbers) cells.push_back(circuit_.constant(number));
    return cells;
  }
  [[nodiscard]] Cells cells(Index k) { return cells(input(k)); }

  [[nodiscard]] bool has(std::string_view name) const { return node_.attributes.contains(name); }

  /// For an attribute that cannot change a prediction.
  void skip(std::string_view name) { read_.insert(std::string(name)); }

  [[nodiscard]] const Attribute& attribute(std::string_view name) {
    static const Attribute absent;
    skip(name);
    return has(name) ? node_.attributes.at(name) : absent;
  }

  [[nodiscard]] const Numbers& numbers(std::string_view name) { return attribute(name).numbers; }
  [[nodiscard]] Shape integers(std::string_view name) { return to_indices(numbers(name)); }

  /// Some writers leave a value of 0 out of its attribute.
  [[nodiscard]] double number(std::string_view name, double otherwise) {
    if (!has(name)) return otherwise;
    return numbers(name).empty() ? 0 : only(numbers(name));
  }
  [[nodiscard]] Index integer(std::string_view name, Index otherwise) {
    return to_index(number(name, static_cast<double>(otherwise)));
  }

  [[nodiscard]] std::string_view text(std::string_view name, std::string_view otherwise) {
    const Attribute& found = attribute(name);
    if (!has(name)) return otherwise;
    return found.texts.empty() ? "" : found.texts.front();
  }

  [[nodiscard]] Tensor tensor(std::string_view name) {
    return decode_tensor(attribute(name).tensor, folder_, circuit_.memory());
  }

  /// The numbers or texts of whichever of these attributes is there.
  [[nodiscard]] std::vector<Value> values(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      if (!has(name)) continue;
      const Attribute& found = attribute(name);
      if (!found.tensor.empty()) return values(tensor(name));
      circuit_.memory().add(std::ssize(found.numbers) + std::ssize(found.texts), sizeof(Value));
      std::vector<Value> list(found.numbers.begin(), found.numbers.end());
      for (const std::string_view text : found.texts) list.emplace_back(std::string(text));
      if (!list.empty()) return list;
    }
    return {};
  }

  [[nodiscard]] std::vector<Value> values(const Tensor& tensor) {
    circuit_.memory().add(size_of(tensor.shape), sizeof(Value));
    if (const auto* numbers = std::get_if<Numbers>(&tensor.values)) return {numbers->begin(), numbers->end()};
    const auto* texts = std::get_if<Texts>(&tensor.values);
    if (texts == nullptr)
      fail("it needs a constant where it is given a computed value. Leave it out of the model.");
    for (const std::string& text : *texts) circuit_.memory().add(std::ssize(text));
    return {texts->begin(), texts->end()};
  }

  /// A list that is an attribute in old opsets and an input in new ones.
  [[nodiscard]] Shape integers(std::string_view name, Index k) {
    return has_input(k) ? to_indices(constant(k)) : integers(name);
  }

  /// The values of `from` at these offsets.
  [[nodiscard]] Tensor pick(const Tensor& from, Shape shape, const std::vector<Index>& offsets) {
    Tensor result{std::move(shape), from.type, {}};
    std::visit(
        [&]<class Item>(const std::vector<Item>& values) {
          if constexpr (std::same_as<Item, Cell>) limits::computed_size.check(std::ssize(offsets));
          std::vector<Item>& picked = result.values.emplace<std::vector<Item>>();
          picked.reserve(offsets.size());
          for (const Index offset : offsets) {
            picked.push_back(values[offset]);
            if constexpr (std::same_as<Item, std::string>)
              circuit_.memory().add(std::ssize(picked.back()) + 32);
          }
        },
        from.values);
    return result;
  }

  [[nodiscard]] Tensor copy(const Tensor& from) {
    if (!std::holds_alternative<Texts>(from.values)) return from;
    return pick(from, from.shape, strided({size_of(from.shape)}, {1}));  // It counts the texts' memory.
  }

  /// A value that cannot be explained. The model is refused only if its decision needs it.
  [[nodiscard]] Cell unexplained(std::string_view why, Part::Kind kind = Part::Kind::unexplained,
                                 Cells operands = {}) {
    const std::string refusal = concat(place_of(node_), ": ", why);
    return circuit_.add_part({.kind = kind, .operands = std::move(operands), .refusal = refusal}).front();
  }

  /// Sets the next output.
  void give(Tensor tensor) {
    if (std::holds_alternative<Cells>(tensor.values)) limits::computed_size.check(size_of(tensor.shape));
    circuit_.memory().add(size_of(tensor.shape), sizeof(double));
    outputs_.push_back(std::move(tensor));
  }

  /// Sets the next output, of the first input's type.
  void give(Shape shape, Cells cells) { give({std::move(shape), input(0).type, std::move(cells)}); }

  /// Gives the first input's values another shape.
  void give_reshaped(Shape shape) {
    if (size_of(shape) != size_of(input(0).shape)) fail_shapes(input(0).shape, shape);
    give({std::move(shape), input(0).type, copy(input(0)).values});
  }

  /// @throws Error if the operator left an attribute unread.
  [[nodiscard]] std::vector<Tensor> finish() {
    for (const auto& [name, value] : node_.attributes) {
      if (read_.contains(name)) continue;
      fail("its attribute \"", name,
           "\" is not supported. Export the model without it, or with another opset.");
    }
    return std::move(outputs_);
  }

 private:
  [[nodiscard]] static double only(const Numbers& numbers) {
    if (numbers.size() != 1)
      fail("it has ", numbers.size(), " values where one belongs. Export the model again.");
    return numbers.front();
  }

  const Node& node_;
  std::vector<const Tensor*> inputs_;
  const Graph& graph_;
  Circuit& circuit_;
  const std::filesystem::path& folder_;
  std::set<std::string, std::less<>> read_;
  std::vector<Tensor> outputs_;
};

}  // namespace explore::detail::onnx
