#include <cmath>

#include "explore/regions/prepared_model.hpp"
#include "onnx_builder.hpp"

using namespace io_tests;

namespace {

double logistic_of(double z) {
  return 1 / (1 + std::exp(-z));
}

Values confidence_at(const Onnx& graph, double x) {
  const auto confidence = graph.read().confidence(explore::Vector<double>{{x}});
  return {confidence.begin(), confidence.end()};
}

/// A tree of one leaf, which gives "p". Its weights are for the classes 0, 1, ...
Onnx leaf_classifier(const std::vector<float>& weights, const std::string& transform,
                     const Strings& more = {}) {
  Integers classes;
  for (std::int64_t k = 0; k < std::ssize(weights); ++k) classes.push_back(k);
  Strings attributes{strings("nodes_modes", {"LEAF"}),
                     floats("nodes_values", {0}),
                     ints("class_treeids", Integers(weights.size())),
                     ints("class_nodeids", Integers(weights.size())),
                     ints("class_ids", classes),
                     floats("class_weights", weights),
                     ints("classlabels_int64s", weights.size() == 1 ? Integers{0, 1} : classes),
                     strings("post_transform", {transform})};
  for (const std::string list : {"treeids", "nodeids", "featureids", "truenodeids", "falsenodeids"})
    attributes.push_back(ints("nodes_" + list, {0}));
  attributes.insert(attributes.end(), more.begin(), more.end());
  return Onnx().input("x", {0, 1}).node("TreeEnsembleClassifier", {"x"}, {"y", "p"}, attributes);
}

/// Has the same scores at x = 1.
Onnx line_classifier(const std::vector<float>& weights, const std::string& transform) {
  return Onnx()
      .input("x", {0, 1})
      .node("LinearClassifier", {"x"}, {"y", "p"},
            {floats("coefficients", weights), strings("post_transform", {transform}),
             ints("classlabels_ints", weights.size() == 3 ? Integers{0, 1, 2} : Integers{0, 1})});
}

}  // namespace

TEST_CASE("ONNX: the confidence is the classifier's own output, for every transform and count of classes") {
  const double sum = std::exp(1) + std::exp(-2) + std::exp(3);
  const auto [weights, transform, expected] = GENERATE_COPY(table<std::vector<float>, std::string, Values>({
      {{-2}, "LOGISTIC", {logistic_of(2), logistic_of(-2)}},
      {{2, -2}, "LOGISTIC", {logistic_of(2), logistic_of(-2)}},
      {{2, -2}, "SOFTMAX", {logistic_of(4), logistic_of(-4)}},
      {{1, 2}, "LOGISTIC", {logistic_of(1), logistic_of(2)}},
      {{1, -2, 3}, "LOGISTIC", {logistic_of(1), logistic_of(-2), logistic_of(3)}},
      {{1, -2, 3}, "SOFTMAX", {std::exp(1) / sum, std::exp(-2) / sum, std::exp(3) / sum}},
  }));
  CAPTURE(weights, transform);
  double total = 0;
  for (const double share : expected) total += share;
  Values normalised = expected;
  for (double& share : normalised) share /= total;
  for (const Onnx& graph : {leaf_classifier(weights, transform), line_classifier(weights, transform)}) {
    CHECK_THAT(confidence_at(Onnx(graph).output("p"), 1), near(expected));
    const Onnx divided = Onnx(graph).node("Normalizer", {"p"}, {"q"}, {strings("norm", {"L1"})}).output("q");
    CHECK_THAT(confidence_at(divided, 1), near(normalised));
  }
}

TEST_CASE("ONNX: boosting with the exponential loss, or from zero, has its own confidence") {
  const Onnx exponential = leaf_classifier({-0.5}, "NONE")
                               .weights("two", {}, {2})
                               .node("Mul", {"p", "two"}, {"doubled"})
                               .node("Sigmoid", {"doubled"}, {"q"})
                               .output("q");
  CHECK_THAT(confidence_at(exponential, 0), near({logistic_of(1), logistic_of(-1)}));
  const Onnx from_zero = leaf_classifier({1, 1, 1}, "SOFTMAX", {floats("base_values", {0})});
  CHECK_THAT(confidence_at(from_zero, 0), near(Values(3, 1.0 / 3)));
}

TEST_CASE("ONNX: a network's last sigmoids, hard or not, are its confidence") {
  const auto ending_in = [](const std::string& op, const Values& weights) {
    return Onnx()
        .input("x", {0, 1})
        .weights("w", {1, std::ssize(weights)}, weights)
        .node("MatMul", {"x", "w"}, {"z"})
        .node(op, {"z"}, {"y"});
  };
  CHECK_THAT(confidence_at(ending_in("Sigmoid", {3, 1}), 1), near({logistic_of(3), logistic_of(1)}));
  CHECK_THAT(confidence_at(ending_in("HardSigmoid", {1}), -1), near({0.7, 0.3}, 1e-7));
}

TEST_CASE("a threshold or cuts apply to class 1's own sigmoid, and are refused for a ratio of sigmoids") {
  const auto model = line_classifier({3, 1}, "LOGISTIC").read();
  const auto class_at = [&](const explore::DecisionRule& rule, double x) {
    return explore::predict(explore::PreparedModel(model, rule), explore::Vector<double>{{x}});
  };
  CHECK(class_at({}, 2) == 0);
  CHECK(class_at({.threshold = logistic_of(1)}, 0.99) == 0);
  CHECK(class_at({.threshold = logistic_of(1)}, 1.01) == 1);
  CHECK(class_at({.cuts = {logistic_of(-1), logistic_of(1)}}, 0.99) == 1);
  CHECK(class_at({.cuts = {logistic_of(-1), logistic_of(1)}}, 1.01) == 2);

  const explore::DecisionRule ratio{.threshold = 0.3,
                                    .link = explore::Link::of(explore::ScoreKind::one_vs_rest_normalised)};
  CHECK_THROWS_WITH(class_at(ratio, 0), Contains("ratio of sigmoids"));
}
