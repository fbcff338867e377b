#pragma once

#include <memory>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "explore/io/onnx/linear_operators.hpp"
#include "explore/model/composite/kernel_machine.hpp"

namespace explore::detail::onnx {

/// The decision functions of a support vector machine: for each, rho + the sum of coefficient * kernel.
/// `coefficients` has one for each support vector, function by function.
[[nodiscard]] inline Cells decisions_of(Call& call, const Cells& x, Numbers coefficients,
                                        const Numbers& rho) {
  Circuit& circuit = call.circuit();
  const Numbers& vectors = call.numbers("support_vectors");
  const std::size_t count = vectors.size() / x.size();
  if (count == 0 || count * x.size() != vectors.size() || coefficients.size() != count * rho.size())
    fail("its support vectors do not fit its inputs and coefficients. Export the model again.");
  const std::string_view kernel = call.text("kernel_type", "LINEAR");
  const Numbers& parameters = call.numbers("kernel_params");  // gamma, coef0 and the degree.
  if (kernel != "LINEAR" && parameters.size() != 3)
    fail("it lacks its kernel_params. Export the model again.");
  circuit.work().add(std::ssize(vectors), kernel == "LINEAR" ? std::ssize(rho) : 1);

  Cells decisions;
  if (kernel == "LINEAR") {
    for (std::size_t k = 0; k < rho.size(); ++k) {
      Numbers weights(x.size());
      for (std::size_t i = 0; i < vectors.size(); ++i)
        weights[i % x.size()] += coefficients[k * count + i / x.size()] * vectors[i];
      decisions.push_back(dot(circuit, x, weights.data(), rho[k]));
    }
  } else if (kernel == "SIGMOID") {
    Cells neurons;
    for (std::size_t s = 0; s < count; ++s) {
      const Cell product = dot(circuit, x, &vectors[s * x.size()], 0);
      neurons.push_back(
          circuit.activate(circuit.sum({{product, parameters[0]}}, parameters[1]), {ActivationKind::tanh}));
    }
    for (std::size_t k = 0; k < rho.size(); ++k)
      decisions.push_back(dot(circuit, neurons, &coefficients[k * count], rho[k]));
  } else if (kernel == "RBF" || kernel == "POLY") {
    const Index degree = kernel == "RBF" ? 0 : to_index(parameters[2]);
    if (degree < 0) fail("its kernel has the degree ", degree, ". Export the model again.");
    Limit{KernelMachine<>::highest_degree, "for a kernel's degree"}.check(degree);
    circuit.memory().add(std::ssize(vectors), sizeof(double));
    auto support = std::make_shared<const SupportVectors>(
        SupportVectors{kernel == "RBF", parameters[0], parameters[1], static_cast<int>(degree), vectors,
                       std::move(coefficients)});
    decisions = circuit.add_part({.kind = Part::Kind::kernel,
                                  .operands = x,
                                  .outputs = std::ssize(rho),
                                  .support = std::move(support)});
    for (std::size_t k = 0; k < rho.size(); ++k) decisions[k] = circuit.sum({{decisions[k], 1}}, rho[k]);
  } else {
    fail("its kernel ", kernel, " is unknown. Use a linear, polynomial, RBF or sigmoid kernel.");
  }
  return decisions;
}

/// The file has a row of coefficients for each class but one, and the vectors stand class by class. In the
/// pair (i, j), those of class i take row j - 1, and those of class j row i.
[[nodiscard]] inline Numbers coefficients_by_pair(Call& call, Index classes) {
  const Numbers& rows = call.numbers("coefficients");
  const Shape sizes = call.integers("vectors_per_class");
  if (classes == 2) return rows;
  Shape starts{0};
  for (const Index size : sizes) starts.push_back(starts.back() + size_of(Shape{size}));
  const Index count = starts.back();
  if (std::ssize(sizes) != classes || std::ssize(rows) != count * (classes - 1))
    fail("its coefficients do not fit its classes. Export the model again.");
  call.circuit().memory().add(count, classes * classes * Index{sizeof(double)});
  Numbers coefficients;
  for (Index i = 0; i < classes; ++i) {
    for (Index j = i + 1; j < classes; ++j) {
      coefficients.resize(coefficients.size() + count);
      const auto pair = coefficients.end() - count;
      std::copy_n(rows.begin() + (j - 1) * count + starts[i], sizes[i], pair + starts[i]);
      std::copy_n(rows.begin() + i * count + starts[j], sizes[j], pair + starts[j]);
    }
  }
  return coefficients;
}

/// Classes vote in pairs, and the first of a pair wins where its decision function is positive.
inline void svm_classifier(Call& call) {
  Circuit& circuit = call.circuit();
  std::vector<Value> labels = class_labels(call);
  const Index classes = std::ssize(labels);
  const Numbers rho = call.has("rho") ? call.numbers("rho") : Numbers{0};
  if (std::ssize(rho) != classes * (classes - 1) / 2)
    fail("its rho has no value for each pair of classes. Export the model again.");
  Cells outputs = decisions_of(call, row_of(call), coefficients_by_pair(call, classes), rho);
  Head head;
  if (classes == 2) {
    head.scores = {circuit.sum({{outputs[0], -1}})};
    outputs.insert(outputs.begin(), head.scores[0]);
  } else {
    head.scores = circuit.add_part({.kind = Part::Kind::pairwise, .operands = outputs, .outputs = classes});
  }
  call.skip("prob_b");
  const bool has_platt = !call.numbers("prob_a").empty();
  if (has_platt) {
    head.assumption =
        "The SVM is explained by its decision function, as its predict does. Its Platt probabilities "
        "(probability=True) are not used: for a threshold on a probability, wrap it in "
        "CalibratedClassifierCV.";
    outputs.assign(
        classes, call.unexplained("its Platt probabilities come from an iteration, which cannot be bounded. "
                                  "Train CalibratedClassifierCV(SVC()) in place of SVC(probability=True)."));
  }
  if (post_transform(call) != "NONE") {
    outputs.assign(outputs.size(),
                   call.unexplained("it transforms its scores. Export it with the post_transform NONE."));
  }
  const Index id = give_label(call, std::move(head), std::move(labels));
  if (classes == 2 && !has_platt) circuit.findings().two_class_svm = id;
  const Index count = std::ssize(outputs);
  call.give({{1, count}, Type::float32, std::move(outputs)});
}

inline void svm_regressor(Call& call) {
  if (call.integer("one_class", 0) != 0)
    fail("it is a one-class SVM that gives only a sign. Export its decision function.");
  const Cells x = row_of(call);
  const Numbers& coefficients = call.numbers("coefficients");
  const double rho = call.number("rho", 0);
  if (call.integer("n_supports", 0) > 0)
    return give_regressed(call, decisions_of(call, x, coefficients, {rho}).front());
  for (const std::string_view name : {"kernel_type", "kernel_params", "support_vectors"}) call.skip(name);
  if (coefficients.size() != x.size())
    fail("its coefficients do not fit its inputs. Export the model again.");
  give_regressed(call, dot(call.circuit(), x, coefficients.data(), rho));
}

}  // namespace explore::detail::onnx
