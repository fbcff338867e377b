#pragma once

#include <cstdint>
#include <protozero/pbf_writer.hpp>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/onnx.hpp"
#include "support.hpp"

// Writes small ONNX files. The bare numbers are the fields of onnx.proto.
namespace io_tests {

using Integers = std::vector<std::int64_t>;
using Strings = std::vector<std::string>;

enum Element { float32 = 1, int64 = 7, text = 8, boolean = 9, float64 = 11 };

template <class Fill>
std::string message(const Fill& fill) {
  std::string bytes;
  protozero::pbf_writer writer(bytes);
  fill(writer);
  return bytes;
}

inline std::string ints(const std::string& name, const Integers& values) {
  return message([&](auto& w) {
    w.add_string(1, name);
    for (const auto value : values) w.add_int64(8, value);
  });
}

inline std::string floats(const std::string& name, const std::vector<float>& values) {
  return message([&](auto& w) {
    w.add_string(1, name);
    w.add_packed_float(7, values.begin(), values.end());
  });
}

inline std::string strings(const std::string& name, const Strings& values) {
  return message([&](auto& w) {
    w.add_string(1, name);
    for (const auto& value : values) w.add_string(9, value);
  });
}

class Onnx {
 public:
  explicit Onnx(int opset = 17) : opset_(opset) {}

  Onnx& input(const std::string& name, const Integers& shape, Element type = float32) {
    return add(11, message([&](auto& w) {
                 w.add_string(1, name);
                 protozero::pbf_writer kind(w, 2);
                 protozero::pbf_writer tensor(kind, 1);
                 tensor.add_int32(1, type);
                 protozero::pbf_writer axes(tensor, 2);
                 for (const auto size : shape) protozero::pbf_writer(axes, 1).add_int64(1, size);
               }));
  }

  /// `rest` holds further fields of the tensor.
  Onnx& tensor(const std::string& name, const Integers& shape, Element type, const std::string& rest) {
    return add(5, message([&](auto& w) {
                    w.add_packed_int64(1, shape.begin(), shape.end());
                    w.add_int32(2, type);
                    w.add_string(8, name);
                  }) + rest);
  }

  Onnx& weights(const std::string& name, const Integers& shape, const Values& values) {
    return tensor(name, shape, float64,
                  message([&](auto& w) { w.add_packed_double(10, values.begin(), values.end()); }));
  }

  Onnx& integers(const std::string& name, const Integers& values) {
    return tensor(name, {std::ssize(values)}, int64,
                  message([&](auto& w) { w.add_packed_int64(7, values.begin(), values.end()); }));
  }

  Onnx& node(const std::string& op, const Strings& inputs, const Strings& outputs,
             const Strings& attributes = {}) {
    return add(1, message([&](auto& w) {
                 for (const auto& name : inputs) w.add_string(1, name);
                 for (const auto& name : outputs) w.add_string(2, name);
                 w.add_string(3, "to_" + outputs.front());
                 w.add_string(4, op);
                 for (const auto& attribute : attributes) w.add_message(5, attribute);
               }));
  }

  Onnx& output(const std::string& name) {
    return add(12, message([&](auto& w) { w.add_string(1, name); }));
  }

  Onnx& producer(const std::string& name) {
    producer_ = name;
    return *this;
  }

  /// The file, with "y" as its last output.
  [[nodiscard]] std::string bytes() const {
    return message([&](auto& w) {
      w.add_int64(1, 8);
      w.add_string(2, producer_);
      w.add_message(7, Onnx(*this).output("y").graph_);
      protozero::pbf_writer(w, 8).add_int64(2, opset_);
    });
  }

  [[nodiscard]] explore::AnyModel<double> read() const { return explore::parse_onnx(bytes()); }

 private:
  Onnx& add(protozero::pbf_tag_type field, const std::string& bytes) {
    protozero::pbf_writer(graph_).add_message(field, bytes);
    return *this;
  }

  int opset_;
  std::string producer_;
  std::string graph_;
};

/// The attributes of one tree on the input `column`: node 1 up to the threshold, and node 2 above it.
inline Strings stump_nodes(std::int64_t column, float threshold) {
  return {strings("nodes_modes", {"BRANCH_LEQ", "LEAF", "LEAF"}),
          floats("nodes_values", {threshold, 0, 0}),
          ints("nodes_treeids", {0, 0, 0}),
          ints("nodes_nodeids", {0, 1, 2}),
          ints("nodes_featureids", {column, 0, 0}),
          ints("nodes_truenodeids", {1, 0, 0}),
          ints("nodes_falsenodeids", {2, 0, 0})};
}

/// A TreeEnsembleClassifier of one split, with the share of class 1 on each side.
inline Strings stump(std::int64_t column, float threshold, const std::vector<float>& shares) {
  Strings attributes = stump_nodes(column, threshold);
  attributes.insert(attributes.end(),
                    {ints("class_treeids", {0, 0}), ints("class_nodeids", {1, 2}), ints("class_ids", {0, 0}),
                     floats("class_weights", shares), ints("classlabels_int64s", {0, 1})});
  return attributes;
}

}  // namespace io_tests
