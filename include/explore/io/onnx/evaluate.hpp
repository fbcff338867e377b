#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/io/onnx/operators.hpp"
#include "explore/model/any_model.hpp"

namespace explore::detail::onnx {

/// Runs a graph on one symbolic instance.
class Evaluation {
 public:
  Evaluation(const Graph& graph, const std::filesystem::path& folder, Circuit& circuit)
      : graph_(graph), folder_(folder), circuit_(circuit) {}

  /// What the file did not say, once it has run.
  [[nodiscard]] const Unsaid& unsaid() const { return unsaid_; }

  /// The head that decides the class, with its labels, or that gives the value.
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
      within(place_of(node), [&] {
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
    Head& head = decision();
    unsaid_.kind_is_stated = !unsaid_.may_be_value;
    // skl2onnx gives the probabilities of every classifier that has some.
    unsaid_.has_only_margins = graph_.producer == "skl2onnx" && head.kind == ScoreKind::softmax &&
                               !has_probabilities_ && head.assumption.empty();
    note_assumptions(head);
    return head;
  }

 private:
  void note_assumptions(const Head& head) {
    if (!head.assumption.empty()) unsaid_.assumptions.push_back(head.assumption);
    if (circuit_.findings().has_nearest_lookup) {
      unsaid_.assumptions.emplace_back(
          "The file's isotonic calibration takes the value at the nearest knot, where scikit-learn draws a "
          "line "
          "between two. The file is what is explained; in Python, give the fitted object instead.");
    }
    // skl2onnx turns the sign of an SVC's scores only where it asks for raw ones, by a node of this name.
    const std::optional<Index> svm = circuit_.findings().two_class_svm;
    const auto turns_sign = [](const Node& node) { return node.name.starts_with("MulRawScores"); };
    if (graph_.producer == "skl2onnx" && svm && &circuit_.head(*svm) != &head &&
        std::none_of(graph_.nodes.begin(), graph_.nodes.end(), turns_sign)) {
      unsaid_.assumptions.emplace_back(
          "skl2onnx gives the score of an SVC the wrong sign within one-vs-rest or voting, so this file may "
          "not be "
          "your model. The file is what is explained; in Python, give the fitted object instead.");
    }
  }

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
    if (!named && shape.size() > 1) unsaid_.input_shape.assign(shape.begin() + 1, shape.end());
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
      if (is_regressor(cells)) return heads.push_back(value_head(cells));
      heads.push_back(unlabelled_head(cells));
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

  /// For an output without a label. skl2onnx gives every classifier a label, and calls a regressor's output
  /// "variable". No classifier ends in one exponential.
  [[nodiscard]] bool is_regressor(const Cells& output) {
    if (common_reading(circuit_, output)) return false;
    if (circuit_.findings().has_regressor) return true;
    if (graph_.producer == "skl2onnx") {
      if (graph_.outputs.front().name == "variable") return true;
      if (output.size() == 1 && !logit_of(circuit_, output.front())) return true;
    }
    return output.size() == 1 && exponents_of(circuit_, output);
  }

  [[nodiscard]] Index value_head(const Cells& output) {
    check_one_target(std::ssize(output));
    Head head{.class_count = 2, .scores = output, .kind = ScoreKind::value};
    if (const std::optional<Cells> exponents = exponents_of(circuit_, output)) {
      head.scores = *exponents;
      head.kind = ScoreKind::log_value;
    } else if (const std::optional<Cell> logit = logit_of(circuit_, output.front())) {
      head.scores = {*logit};
      head.kind = ScoreKind::logit_value;
    }
    return circuit_.add_head(std::move(head));
  }

  /// For a lone output. A plain network's weights can keep a value between 0 and 1 by chance, so its range
  /// must be just that, as for a mean of sigmoids.
  [[nodiscard]] bool is_a_share(Cell output) {
    const Interval<double> range = range_of(circuit_, output);
    if (circuit_.is_compound()) return range.lower > -weight_rounding && range.upper < 1 + weight_rounding;
    return std::abs(range.lower) < weight_rounding && std::abs(range.upper - 1) < weight_rounding;
  }

  [[nodiscard]] Index unlabelled_head(const Cells& output) {
    const Reading reading = reading_of(circuit_, output);
    if (output.size() > 1 || reading.form != Reading::Form::scores || common_reading(circuit_, output))
      return reading.head;
    if (is_a_share(output.front()))
      return reading_of(circuit_, {circuit_.sum({{output.front(), -1}}, 1), output.front()}).head;
    unsaid_.may_be_value = true;
    return reading.head;
  }

  /// With `up_to_shift`, they may all differ by the same amount, as a softmax does not mind.
  [[nodiscard]] bool are_same_scores(const Cells& a, const Cells& b, bool up_to_shift) {
    if (a.empty() || a.size() != b.size()) return false;
    if (a == b || !circuit_.is_compound()) return a == b;
    const Cell shift = up_to_shift && a.size() > 1 ? difference(circuit_, a[0], b[0]) : circuit_.constant(0);
    for (std::size_t k = 0; k < a.size(); ++k) {
      if (!are_equal(circuit_, difference(circuit_, a[k], b[k]), shift)) return false;
    }
    return true;
  }

  /// If the output holds probabilities that follow from the head's scores, they become its confidence.
  void take_confidence(Index id, const Cells& output) {
    if (circuit_.get<Label>(output.front()) != nullptr) return;
    const std::optional<Reading> common = common_reading(circuit_, output);
    if (!common && !circuit_.is_compound() && !logits_of(circuit_, output)) return;
    const Reading reading = common ? *common : reading_of(circuit_, output);
    if (reading.form == Reading::Form::scores) return;
    has_probabilities_ = true;
    Head& head = circuit_.head(id);
    const Cells& scores = circuit_.head(reading.head).scores;
    // A label may come from (-z, z) while the confidence is sigmoid(z). The scores are then (0, z).
    if (scores.size() == 1 && are_mirrored(circuit_, head.scores) && scores[0] == head.scores[1])
      head.scores = scores;
    if (reading.head != id && !are_same_scores(scores, head.scores, reading.kind == ScoreKind::softmax)) {
      if (!are_same_scores(circuit_.head(reading.head).unnormalised, head.scores, false)) {
        if (circuit_.is_compound()) {
          unsaid_.assumptions.emplace_back(
              "The file's probabilities do not decide its label. The label is what is explained, and the "
              "confidence is that of the scores behind it.");
        }
        return;
      }
      head.scores = scores;
    }
    head.kind = reading.kind;
    head.scale = reading.scale;
  }

  const Graph& graph_;
  const std::filesystem::path& folder_;
  Circuit& circuit_;
  std::map<std::string_view, Tensor> values_;
  Unsaid unsaid_;
  bool has_probabilities_ = false;  ///< Among the outputs.
  Index batch_ = 1;                 ///< The size that the inputs fix for it, if any.
};

}  // namespace explore::detail::onnx
