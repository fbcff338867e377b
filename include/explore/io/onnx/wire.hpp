#pragma once

#include <cstdint>
#include <map>
#include <protozero/pbf_reader.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "explore/core/types.hpp"
#include "explore/io/limits.hpp"

// The messages of onnx.proto, as far as we use them. The bare numbers are its fields, and every
// string_view points into the file's bytes.
namespace explore::detail::onnx {

/// TensorProto.DataType
enum class Type : std::int32_t {
  float32 = 1,
  uint8 = 2,
  int8 = 3,
  int32 = 6,
  int64 = 7,
  text = 8,
  boolean = 9,
  float64 = 11
};

using Shape = std::vector<Index>;

struct Attribute {
  std::vector<double> numbers;
  std::vector<std::string_view> texts;
  std::string_view tensor;
};

struct Node {
  std::string_view name;
  std::string_view op;
  std::string_view domain;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  std::map<std::string_view, Attribute> attributes;
};

/// An input or output of the graph.
struct Port {
  std::string_view name;
  Type type{};
  Shape shape;  ///< 0 or less where a size is symbolic.
};

struct Graph {
  std::string_view producer;
  Index opset = -1;  ///< Of the default domain.
  std::vector<Node> nodes;
  std::map<std::string_view, std::string_view> initializers;  ///< Each TensorProto, still encoded.
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

/// A protobuf message that checks each field's wire type, which protozero only asserts.
class Message {
  using Wire = protozero::pbf_wire_type;

 public:
  explicit Message(std::string_view bytes) : reader_(bytes.data(), bytes.size()) {}

  /// The next field's number, or 0 at the end. A field that was not read is skipped.
  [[nodiscard]] std::uint32_t next() {
    if (unread_) reader_.skip();
    unread_ = reader_.next();
    return unread_ ? reader_.tag() : 0;
  }

  [[nodiscard]] std::string_view bytes() {
    const protozero::data_view view = take(Wire::length_delimited).get_view();
    return {view.data(), view.size()};
  }

  [[nodiscard]] std::int64_t integer() { return take(Wire::varint).get_int64(); }

  /// Appends a field of numbers, packed or not.
  template <class Number>
  void append_to(std::vector<double>& numbers) {
    const auto add = [&](Number number) {
      limits::tensor_size.check(std::ssize(numbers) + 1);
      numbers.push_back(static_cast<double>(number));
    };
    const auto add_all = [&](const auto& range) {
      for (const Number number : range) add(number);
    };
    const bool packed = reader_.wire_type() == Wire::length_delimited;
    if constexpr (std::same_as<Number, float>) {
      packed ? add_all(take(Wire::length_delimited).get_packed_float())
             : add(take(Wire::fixed32).get_float());
    } else if constexpr (std::same_as<Number, double>) {
      packed ? add_all(take(Wire::length_delimited).get_packed_double())
             : add(take(Wire::fixed64).get_double());
    } else {
      packed ? add_all(take(Wire::length_delimited).get_packed_int64()) : add(integer());
    }
  }

 private:
  protozero::pbf_reader& take(Wire wire) {
    if (reader_.wire_type() != wire) throw protozero::unknown_pbf_wire_type_exception{};
    unread_ = false;
    return reader_;
  }

  protozero::pbf_reader reader_;
  bool unread_ = false;
};

/// The last field of this number in a message, or nothing.
[[nodiscard]] inline std::string_view field_of(std::string_view bytes, std::uint32_t number) {
  std::string_view found;
  Message message(bytes);
  while (const std::uint32_t field = message.next()) {
    if (field == number) found = message.bytes();
  }
  return found;
}

[[nodiscard]] inline std::int64_t integer_of(std::string_view bytes, std::uint32_t number) {
  std::int64_t found = 0;
  Message message(bytes);
  while (const std::uint32_t field = message.next()) {
    if (field == number) found = message.integer();
  }
  return found;
}

[[nodiscard]] inline Attribute parse_attribute(std::string_view bytes) {
  Attribute attribute;
  Message message(bytes);
  while (const std::uint32_t field = message.next()) {
    if (field == 2 || field == 7) message.append_to<float>(attribute.numbers);         // f, floats
    if (field == 3 || field == 8) message.append_to<std::int64_t>(attribute.numbers);  // i, ints
    if (field == 4 || field == 9) attribute.texts.push_back(message.bytes());          // s, strings
    if (field == 5) attribute.tensor = message.bytes();                                // t
    limits::tree_nodes.check(std::ssize(attribute.texts));
  }
  return attribute;
}

[[nodiscard]] inline Node parse_node(std::string_view bytes, Tally& entries) {
  Node node;
  Message message(bytes);
  while (const std::uint32_t field = message.next()) {
    entries.add(1);
    if (field == 1) node.inputs.push_back(message.bytes());
    if (field == 2) node.outputs.push_back(message.bytes());
    if (field == 3) node.name = message.bytes();
    if (field == 4) node.op = message.bytes();
    if (field == 7) node.domain = message.bytes();
    if (field == 5) {
      const std::string_view attribute = message.bytes();
      node.attributes[field_of(attribute, 1)] = parse_attribute(attribute);
    }
  }
  return node;
}

[[nodiscard]] inline Port parse_port(std::string_view bytes) {
  const std::string_view tensor_type = field_of(field_of(bytes, 2), 1);
  Port port{field_of(bytes, 1), static_cast<Type>(integer_of(tensor_type, 1)), {}};
  Message shape(field_of(tensor_type, 2));
  while (const std::uint32_t field = shape.next()) {
    if (field == 1) port.shape.push_back(integer_of(shape.bytes(), 1));
    limits::tensor_rank.check(std::ssize(port.shape));
  }
  return port;
}

/// @throws protozero::exception if the bytes are no protobuf message.
[[nodiscard]] inline Graph parse_graph(std::string_view bytes) {
  Graph graph;
  bool has_opset = false;
  Message model(bytes);
  while (const std::uint32_t field = model.next()) {
    if (field == 2) graph.producer = model.bytes();
    if (field != 8) continue;
    const std::string_view opset = model.bytes();
    const std::string_view domain = field_of(opset, 1);
    if (domain.empty() || domain == "ai.onnx") graph.opset = integer_of(opset, 2);
    has_opset = true;
  }
  Tally entries(limits::graph_entries);
  Message body(field_of(bytes, 7));
  while (const std::uint32_t field = body.next()) {
    entries.add(1);
    if (field == 1) graph.nodes.push_back(parse_node(body.bytes(), entries));
    if (field == 11) graph.inputs.push_back(parse_port(body.bytes()));
    if (field == 12) graph.outputs.push_back(parse_port(body.bytes()));
    if (field == 15) fail("the graph has a sparse initializer. Export it with dense weights.");
    if (field == 5) {
      const std::string_view tensor = body.bytes();
      graph.initializers[field_of(tensor, 8)] = tensor;
    }
  }
  if (!has_opset || graph.outputs.empty()) {
    fail("it has no ONNX graph or no opset, so it is cut off or is no ONNX model. Export it again.");
  }
  return graph;
}

}  // namespace explore::detail::onnx
