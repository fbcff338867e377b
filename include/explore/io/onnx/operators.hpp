#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

#include "explore/io/onnx/curve_operators.hpp"
#include "explore/io/onnx/svm_operators.hpp"
#include "explore/io/onnx/tree_operator.hpp"
#include "explore/io/onnx/window_operators.hpp"

namespace explore::detail::onnx {

struct Operator {
  std::string_view name;
  void (*evaluate)(Call&);
};

/// To add an operator, write its function and give it a row here and in docs/models.md.
inline constexpr auto operators = std::to_array<Operator>({
    {"Abs", absolute},
    {"Add", arithmetic<Step::Kind::add>},
    {"ArgMax", argmax},
    {"ArgMin", argmin},
    {"ArrayFeatureExtractor", array_feature_extractor},
    {"AveragePool", average_pool},
    {"BatchNormalization", batch_normalization},
    {"Binarizer", binarizer},
    {"Cast", cast},
    {"CastLike", cast_like},
    {"Clip", clip},
    {"Concat", concatenate},
    {"Constant", constant},
    {"ConstantOfShape", constant_of_shape},
    {"Conv", convolution},
    {"Div", divide},
    {"Dropout", dropout},
    {"Elu", elu},
    {"Equal", equal},
    {"Exp", exponential},
    {"Expand", expand},
    {"FeatureVectorizer", feature_vectorizer},
    {"Flatten", flatten},
    {"Gather", gather},
    {"Gelu", gelu},
    {"Gemm", gemm},
    {"GlobalAveragePool", global_average_pool},
    {"Greater", greater},
    {"HardSigmoid", hard_sigmoid},
    {"Identity", identity},
    {"Imputer", imputer},
    {"LabelEncoder", label_encoder},
    {"LeakyRelu", leaky_relu},
    {"Less", less},
    {"LinearClassifier", linear_classifier},
    {"LinearRegressor", linear_regressor},
    {"Log", logarithm},
    {"LogSoftmax", softmax<true>},
    {"MatMul", matmul},
    {"Max", extreme<1>},
    {"MaxPool", max_pool},
    {"Min", extreme<-1>},
    {"Mul", multiply},
    {"Neg", negate},
    {"Normalizer", normalizer},
    {"Not", logical_not},
    {"OneHotEncoder", one_hot_encoder},
    {"PRelu", prelu},
    {"Pow", raise_to_power},
    {"Reciprocal", reciprocal},
    {"ReduceLogSumExp", reduce_log_sum_exp},
    {"ReduceMax", reduce_max},
    {"ReduceMean", reduce<true>},
    {"ReduceSum", reduce_sum},
    {"Relu", activation<ActivationKind::relu>},
    {"Reshape", reshape},
    {"SVMClassifier", svm_classifier},
    {"SVMRegressor", svm_regressor},
    {"Scaler", scaler},
    {"Shape", shape_of},
    {"Sigmoid", sigmoid},
    {"Slice", slice},
    {"Softmax", softmax<false>},
    {"Sqrt", square_root},
    {"Squeeze", squeeze},
    {"Sub", arithmetic<Step::Kind::add, -1>},
    {"Sum", sum},
    {"Tanh", activation<ActivationKind::tanh>},
    {"Transpose", transpose},
    {"TreeEnsembleClassifier", tree_ensemble_classifier},
    {"TreeEnsembleRegressor", tree_ensemble_regressor},
    {"Unsqueeze", unsqueeze},
    {"Where", where},
    {"ZipMap", zip_map},
});

/// Null if the node's operator is not supported.
[[nodiscard]] inline const Operator* operator_of(const Node& node) {
  if (!node.domain.empty() && node.domain != "ai.onnx" && node.domain != "ai.onnx.ml") return nullptr;
  const auto found = std::find_if(operators.begin(), operators.end(),
                                  [&](const Operator& op) { return op.name == node.op; });
  return found == operators.end() ? nullptr : &*found;
}

/// @throws Error that names every unsupported operator, each with its first few nodes.
inline void check_operators(const Graph& graph) {
  constexpr Index shown = 3;
  std::map<std::string, std::vector<const Node*>> unsupported;
  for (const Node& node : graph.nodes) {
    if (operator_of(node) != nullptr) continue;
    const bool standard = node.domain.empty() || node.domain.starts_with("ai.onnx");
    unsupported[standard ? std::string(node.op) : concat(node.domain, ".", node.op)].push_back(&node);
  }
  if (unsupported.empty()) return;
  std::string list;
  for (const auto& [name, nodes] : unsupported) {
    list += concat(list.empty() ? "" : "; ", name, " at ");
    for (Index k = 0; k < std::min(shown, std::ssize(nodes)); ++k)
      list += concat(k == 0 ? "" : ", ", mention(*nodes[k]));
    if (std::ssize(nodes) > shown) list += concat(" and ", std::ssize(nodes) - shown, " more");
  }
  fail(
      "the model uses operators that cannot be explained: ", list, ". ",
      unsupported.contains("Erf") ? "For GELU, export with opset 20 or later. " : "",
      unsupported.contains("TreeEnsemble") ? "For trees, export with target_opset={\"ai.onnx.ml\": 3}. " : "",
      unsupported.contains("TopK")
          ? "For AdaBoostRegressor or nearest neighbours, train gradient boosting instead. "
          : "",
      "Export a model without them; docs/models.md lists the operators.");
}

}  // namespace explore::detail::onnx
