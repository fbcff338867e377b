#include <cmath>

#include "explore/study/study.hpp"
#include "onnx_builder.hpp"

// Regressors, scorecards and support vector machines.
using namespace io_tests;

namespace {

bool may_be_value(const explore::AnyModel<double>& model) {
  return explore::detail::AnyModelAccess::unsaid(model).may_be_value;
}

/// 2 a - b, under the name `output`.
Onnx line(const std::string& output) {
  return Onnx().input("x", {0, 2}).weights("w", {2, 1}, {2, -1}).node("MatMul", {"x", "w"}, {output});
}

/// The one-hot bins of 2 x, with the edges 1 and 3, as skl2onnx writes KBinsDiscretizer. It gives "bins".
Onnx binned() {
  return Onnx()
      .input("x", {0, 1})
      .weights("edges", {2}, {1, 3})
      .weights("zero", {1}, {0})
      .weights("one", {1}, {1})
      .integers("row", {-1, 3})
      .node("Scaler", {"x"}, {"twice"}, {floats("scale", {2})})
      .node("Less", {"twice", "edges"}, {"under"})
      .node("Cast", {"under"}, {"flags"}, {ints("to", {float32})})
      .node("Mul", {"twice", "zero"}, {"nothing"})
      .node("Add", {"nothing", "one"}, {"last"})
      .node("Concat", {"flags", "last"}, {"all"}, {ints("axis", {1})})
      .node("ArgMax", {"all"}, {"bin"}, {ints("axis", {1})})
      .node("OneHotEncoder", {"bin"}, {"hot"}, {ints("cats_int64s", {0, 1, 2})})
      .node("Reshape", {"hot", "row"}, {"bins"});
}

/// The support vectors (1, 0) and (0, 2), with gamma 1/2, coef0 1 and the degree 2.
explore::AnyModel<double> two_class_svm(const std::string& kernel, const Strings& more = {}) {
  Strings attributes{strings("kernel_type", {kernel}),
                     floats("kernel_params", {0.5, 1, 2}),
                     floats("support_vectors", {1, 0, 0, 2}),
                     floats("coefficients", {1, -1}),
                     floats("rho", {0.5}),
                     ints("vectors_per_class", {1, 1}),
                     ints("classlabels_ints", {0, 1})};
  attributes.insert(attributes.end(), more.begin(), more.end());
  return Onnx().input("x", {0, 2}).node("SVMClassifier", {"x"}, {"y", "p"}, attributes).output("p").read();
}

}  // namespace

TEST_CASE("ONNX: a lone output is a value only where the file says so") {
  CHECK(may_be_value(line("y").read()));
  CHECK_FALSE(line("y").read().link().gives_value());
  CHECK_FALSE(explore::detail::AnyModelAccess::unsaid(line("y").read()).kind_is_stated);
  const auto logistic = line("z").node("Sigmoid", {"z"}, {"y"}).read();
  CHECK_FALSE(may_be_value(logistic));
  CHECK(explore::detail::AnyModelAccess::unsaid(logistic).kind_is_stated);
  CHECK(value_of(line("y").producer("skl2onnx").read(), {3, 1}) == 5);

  const auto poisson = line("z").node("Exp", {"z"}, {"y"}).read();
  CHECK(poisson.network() != nullptr);
  CHECK(value_of(poisson, {3, 1}) == Approx(std::exp(5)));
}

TEST_CASE("ONNX: the regressors' operators") {
  const auto read = [](const std::string& op, const Strings& attributes) {
    return Onnx().input("x", {0, 2}).node(op, {"x"}, {"y"}, attributes).read();
  };
  CHECK(value_of(read("LinearRegressor", {floats("coefficients", {2, -1}), floats("intercepts", {10})}),
                 {3, 1}) == 15);
  CHECK_THROWS_WITH(read("LinearRegressor", {floats("coefficients", {1, 2, 3, 4}), ints("targets", {2})}),
                    Contains("2 targets"));

  const auto kernel =
      read("SVMRegressor", {strings("kernel_type", {"RBF"}), floats("kernel_params", {0.5, 0, 3}),
                            floats("support_vectors", {1, 0}), floats("coefficients", {4}),
                            floats("rho", {10}), ints("n_supports", {1})});
  CHECK(value_of(kernel, {3, 1}) == Approx(10 + 4 * std::exp(-2.5)));

  // A stump of 2 or 6, and a leaf of 10.
  const auto trees = [](const std::string& aggregate) {
    return Strings{strings("nodes_modes", {"BRANCH_LEQ", "LEAF", "LEAF", "LEAF"}),
                   floats("nodes_values", {1, 0, 0, 0}),
                   ints("nodes_treeids", {0, 0, 0, 1}),
                   ints("nodes_nodeids", {0, 1, 2, 0}),
                   ints("nodes_featureids", {1, 0, 0, 0}),
                   ints("nodes_truenodeids", {1, 0, 0, 0}),
                   ints("nodes_falsenodeids", {2, 0, 0, 0}),
                   ints("target_treeids", {0, 0, 1}),
                   ints("target_nodeids", {1, 2, 0}),
                   ints("target_ids", {0, 0, 0}),
                   floats("target_weights", {2, 6, 10}),
                   floats("base_values", {100}),
                   strings("aggregate_function", {aggregate})};
  };
  const auto forest = [&](const std::string& aggregate) {
    return read("TreeEnsembleRegressor", trees(aggregate));
  };
  CHECK(forest("SUM").ensemble() != nullptr);
  CHECK(value_of(forest("SUM"), {0, 1}) == 112);
  CHECK(value_of(forest("AVERAGE"), {0, 2}) == 108);
  CHECK_THROWS_WITH(forest("MAX"), Contains("adds or averages"));

  // The node is named after its output.
  const auto in_hundredths = [&](const std::string& name) {
    return Onnx()
        .input("x", {0, 2})
        .weights("hundred", {}, {100})
        .node("TreeEnsembleRegressor", {"x"}, {name}, trees("SUM"))
        .node("Div", {name, "hundred"}, {"y"})
        .read();
  };
  CHECK(value_of(in_hundredths("cents"), {0, 1}) == Approx(1.12));
  CHECK_THROWS_WITH(in_hundredths("LgbmRegressor"), Contains("LightGBM's rf"));
}

TEST_CASE("ONNX: a scorecard is one ensemble with the runtime's own edges") {
  const auto model =
      binned().node("LinearRegressor", {"bins"}, {"y"}, {floats("coefficients", {10, 30, 20})}).read();
  REQUIRE(model.ensemble() != nullptr);
  CHECK(value_of(model, {0.5 - 1e-7}) == 10);
  CHECK(value_of(model, {0.5 - 1e-9}) == 30);  // In float32 that is 0.5.
  CHECK(value_of(model, {1.4}) == 30);
  CHECK(value_of(model, {1.5}) == 20);
  CHECK_FALSE(model.features()[0].accepts_missing);
}

TEST_CASE("ONNX: trees read bins, flags and clipped columns") {
  const auto share = [](Onnx graph, const std::string& input, const Strings& tree, double x) {
    const auto model = graph.node("TreeEnsembleClassifier", {input}, {"y", "p"}, tree).read();
    REQUIRE(model.ensemble() != nullptr);
    return confidence(model, {x})[1];
  };
  for (const double x : {0.0, 0.5, 1.0, 1.5, 9.0})
    CHECK(share(binned(), "bins", stump(1, 0.5, {0, 1}), x) == (x >= 0.5 && x < 1.5 ? 1 : 0));

  const Onnx flag = Onnx().input("x", {0, 1}).node("Binarizer", {"x"}, {"flag"}, {floats("threshold", {2})});
  CHECK(share(flag, "flag", stump(0, 0.5, {0, 1}), 2) == 0);
  CHECK(share(flag, "flag", stump(0, 0.5, {0, 1}), 2.001) == 1);

  const Onnx clipped = Onnx()
                           .input("x", {0, 1})
                           .weights("low", {}, {0})
                           .weights("high", {}, {1})
                           .node("Clip", {"x", "low", "high"}, {"held"});
  CHECK(share(clipped, "held", stump(0, 0.5, {0, 1}), 0.6) == 1);
  CHECK(share(clipped, "held", stump(0, 1, {0, 1}), 50) == 0);
  CHECK(share(clipped, "held", stump(0, -1, {0, 1}), -50) == 1);
}

TEST_CASE("ONNX: a table makes a category of its column") {
  const auto model = Onnx()
                         .input("x", {0, 1}, int64)
                         .weights("table", {2, 3}, {1, 2, 3, 6, 5, 4})
                         .node("ArrayFeatureExtractor", {"table", "x"}, {"column"})
                         .node("Transpose", {"column"}, {"y"})
                         .read();
  CHECK(model.features()[0].categories == Strings{"0", "1", "2"});
  CHECK(scores(model, {2}) == Values{3, 4});
}

TEST_CASE("ONNX: support vector machines of two classes") {
  // The products of (1, 3) with the two vectors are 1 and 6, and its squared distances 9 and 2.
  const auto lead = [](const std::string& kernel) { return scores(two_class_svm(kernel), {1, 3})[1]; };
  CHECK(two_class_svm("LINEAR").network() != nullptr);
  CHECK(lead("LINEAR") == 4.5);
  CHECK(lead("POLY") == Approx(4 * 4 - 1.5 * 1.5 - 0.5));
  CHECK(lead("RBF") == Approx(std::exp(-1) - std::exp(-4.5) - 0.5));
  CHECK(lead("SIGMOID") == Approx(std::tanh(4) - std::tanh(1.5) - 0.5));
  CHECK_THROWS_WITH(lead("CUBIC"), Contains("SVMClassifier") && Contains("CUBIC"));

  CHECK(two_class_svm("RBF").assumptions().empty());
  const auto platt = two_class_svm("RBF", {floats("prob_a", {-2}), floats("prob_b", {1})});
  CHECK(scores(platt, {1, 3})[1] == lead("RBF"));
  CHECK_THAT(platt.assumptions().at(0), Contains("Platt"));
}

TEST_CASE("ONNX: a threshold on a model without probabilities gets a warning") {
  const auto warnings = [](const std::string& transform, const explore::DecisionRule& rule) {
    const Strings line{floats("coefficients", {-1, 1}), strings("post_transform", {transform}),
                       ints("classlabels_ints", {0, 1})};
    Onnx graph = Onnx().producer("skl2onnx").input("x", {0, 1});
    std::string said;
    const explore::Study study(graph.node("LinearClassifier", {"x"}, {"y", "p"}, line).output("p").read(), {},
                               {.rule = rule, .on_warning = [&](const std::string& text) { said += text; }});
    return said;
  };
  CHECK_THAT(warnings("NONE", {.threshold = 0.8}), Contains("no probabilities"));
  CHECK(warnings("NONE", {}).empty());
  CHECK(warnings("LOGISTIC", {.threshold = 0.8}).empty());
}

TEST_CASE("ONNX: the classes of a support vector machine vote in pairs") {
  // With one vector a class and these coefficients, each pair goes to the class whose vector is nearer.
  const auto model = Onnx()
                         .input("x", {0, 1})
                         .node("SVMClassifier", {"x"}, {"y", "p"},
                               {strings("kernel_type", {"RBF"}), floats("kernel_params", {0.125, 0, 3}),
                                floats("support_vectors", {0, 4, 10}),
                                floats("coefficients", {1, -1, -2, 2, 3, -3}), floats("rho", {0, 0, 0}),
                                ints("vectors_per_class", {1, 1, 1}), ints("classlabels_ints", {0, 1, 2})})
                         .read();
  for (double x = -2.25; x < 12; x += 0.5) {
    const Values found = scores(model, {x});
    CHECK(std::max_element(found.begin(), found.end()) - found.begin() == (x < 2 ? 0 : x < 7 ? 1 : 2));
  }
}
