#include <cmath>

#include "onnx_builder.hpp"

// Models of several members, in the steps that skl2onnx writes for them.
using namespace io_tests;

namespace {

double sigmoid_at(double z) {
  return 1 / (1 + std::exp(-z));
}

Onnx two_columns() {
  return Onnx()
      .input("x", {0, 2})
      .integers("second", {1})
      .integers("classes", {0, 1})
      .weights("one", {}, {1});
}

/// A LinearClassifier whose score is x[0] + 2 x[1].
Strings linear_member(const std::string& transform) {
  return {floats("coefficients", {-1, -2, 1, 2}), strings("post_transform", {transform}),
          ints("classlabels_ints", {0, 1})};
}

/// With the label and the probabilities that follow from `shares`.
explore::AnyModel<double> decided_by(Onnx graph, const std::string& shares) {
  return graph.node("ArgMax", {shares}, {"y"}, {ints("axis", {1})}).output(shares).read();
}

explore::AnyModel<double> with_share_of_second(Onnx graph, const std::string& share) {
  graph.node("Sub", {"one", share}, {"rest"}).node("Concat", {"rest", share}, {"both"}, {ints("axis", {1})});
  return decided_by(graph, "both");
}

/// 1 / (1 + exp(-3 s + 1)), of the second of the "member"'s outputs.
explore::AnyModel<double> calibrated(Onnx graph) {
  graph.weights("slope", {}, {-3})
      .node("ArrayFeatureExtractor", {"member", "second"}, {"s"})
      .node("Mul", {"slope", "s"}, {"scaled"})
      .node("Add", {"scaled", "one"}, {"shifted"})
      .node("Exp", {"shifted"}, {"odds"})
      .node("Add", {"one", "odds"}, {"whole"})
      .node("Div", {"one", "whole"}, {"share"});
  return with_share_of_second(graph, "share");
}

/// Adds a stump that votes for class 1 where its column is positive. `name` is its weighted vote.
void add_voter(Onnx& graph, const std::string& name, std::int64_t column, float weight, double against = 0) {
  graph.weights(name + "_for", {1}, {weight})
      .weights(name + "_against", {1}, {against * weight})
      .node("TreeEnsembleClassifier", {"x"}, {name + "_label", name + "_shares"},
            stump(column, 0, {0.25, 0.75}))
      .node("ArgMax", {name + "_shares"}, {name + "_vote"}, {ints("axis", {1})})
      .node("Equal", {name + "_vote", "classes"}, {name + "_mask"})
      .node("Where", {name + "_mask", name + "_for", name + "_against"}, {name});
}

}  // namespace

TEST_CASE("ONNX: a sigmoid calibration of one member stays exact") {
  const auto line =
      calibrated(two_columns().node("LinearClassifier", {"x"}, {"l", "member"}, linear_member("NONE")));
  REQUIRE(line.network() != nullptr);
  CHECK(line.network()->layers().size() == 1);
  CHECK(confidence(line, {1, -0.25})[1] == Approx(sigmoid_at(0.5)));

  const auto tree = calibrated(
      two_columns().node("TreeEnsembleClassifier", {"x"}, {"l", "member"}, stump(0, 0, {0.25, 0.75})));
  CHECK(tree.ensemble() != nullptr);
  CHECK(confidence(tree, {1, 0})[1] == Approx(sigmoid_at(1.25)));

  const auto twice =
      calibrated(two_columns().node("LinearClassifier", {"x"}, {"l", "member"}, linear_member("LOGISTIC")));
  const auto* composite = explore::detail::AnyModelAccess::composite(twice);
  CHECK((composite != nullptr && composite->calibrated()));
  CHECK(confidence(twice, {1, 0})[1] == Approx(sigmoid_at(3 * sigmoid_at(1) - 1)));
}

TEST_CASE("ONNX: an isotonic calibration takes the nearest knot") {
  const auto model =
      with_share_of_second(two_columns()
                               .weights("knots", {4}, {-2, 0, 0, 4})
                               .weights("levels", {4}, {0.125, 0.25, 0.375, 0.75})
                               .node("LinearClassifier", {"x"}, {"l", "member"}, linear_member("NONE"))
                               .node("ArrayFeatureExtractor", {"member", "second"}, {"s"})
                               .node("Sub", {"s", "knots"}, {"gaps"})
                               .node("Abs", {"gaps"}, {"distances"})
                               .node("ArgMin", {"distances"}, {"nearest"}, {ints("axis", {1})})
                               .node("ArrayFeatureExtractor", {"levels", "nearest"}, {"share"}),
                           "share");
  CHECK(confidence(model, {-1.1, 0})[1] == 0.125);
  CHECK(confidence(model, {1.9, 0})[1] == 0.25);
  CHECK(confidence(model, {2.1, 0})[1] == 0.75);
  CHECK_THAT(model.assumptions().at(0), Contains("nearest knot"));
}

TEST_CASE("ONNX: soft votes are the mean of the members' probabilities") {
  const auto vote = [](const std::string& op, const Strings& attributes) {
    return decided_by(two_columns()
                          .weights("two", {}, {2})
                          .node(op, {"x"}, {"l", "p"}, attributes)
                          .node("TreeEnsembleClassifier", {"x"}, {"m", "q"}, stump(1, 0, {0.25, 0.75}))
                          .node("Sum", {"p", "q"}, {"sum"})
                          .node("Div", {"sum", "two"}, {"mean"}),
                      "mean");
  };
  const double share = (sigmoid_at(3) + 0.75) / 2;
  CHECK_THAT(confidence(vote("LinearClassifier", linear_member("LOGISTIC")), {1, 1}),
             near({1 - share, share}));
  const auto trees = vote("TreeEnsembleClassifier", stump(0, 0, {0, 0.5}));
  CHECK(trees.ensemble() != nullptr);
  CHECK_THAT(confidence(trees, {1, 1}), near({0.375, 0.625}));

  CHECK_THROWS_WITH(vote("SVMClassifier",
                         {floats("support_vectors", {1, 0}), floats("coefficients", {1}),
                          floats("prob_a", {-1}), floats("prob_b", {0}), ints("classlabels_ints", {0, 1})}),
                    Contains("to_l") && Contains("CalibratedClassifierCV"));
}

TEST_CASE("ONNX: a mean of networks' probabilities gets no second softmax") {
  const auto sum_of = [](const std::string& op, double weight) {
    return two_columns()
        .weights("w", {2, 1}, {weight, weight})
        .node(op, {"x"}, {"each"})
        .node("MatMul", {"each", "w"}, {"sum"});
  };
  const auto alone = [](Onnx graph) { return graph.node("Identity", {"sum"}, {"y"}).read(); };
  for (const std::string op : {"Sigmoid", "HardSigmoid"}) {
    const double share = (op == "Sigmoid" ? sigmoid_at(1) + sigmoid_at(-2) : 0.7 + 0.1) / 2;
    CHECK(confidence(with_share_of_second(sum_of(op, 0.5), "sum"), {1, -2})[1] == Approx(share));
    CHECK(confidence(alone(sum_of(op, 0.5)), {1, -2})[1] == Approx(share));
    // This is no mean, though it lies between 0 and 1.
    CHECK(explore::detail::AnyModelAccess::unsaid(alone(sum_of(op, 0.25))).may_be_value);
  }
}

TEST_CASE("ONNX: hard votes that tie go to the lowest class, however their weights were rounded") {
  Onnx graph = two_columns();
  add_voter(graph, "a", 0, 1.0F / 6);
  add_voter(graph, "b", 0, 2.0F / 6);
  add_voter(graph, "c", 1, 3.0F / 6);
  const auto model = decided_by(graph.node("Sum", {"a", "b", "c"}, {"votes"}), "votes");
  CHECK(model.ensemble() != nullptr);
  for (const double x : {-1.0, 1.0}) {
    const Values tied = scores(model, {x, -x});
    CHECK(tied[0] >= tied[1]);
    CHECK_THAT(tied, near({0.5, 0.5}));
  }
  CHECK_THAT(confidence(model, {1, 1}), near({0, 1}));
}

TEST_CASE("ONNX: AdaBoost is one ensemble under a softmax") {
  Onnx graph = two_columns().integers("nought", {0});
  add_voter(graph, "a", 0, 0.75, -1);
  add_voter(graph, "b", 1, 0.25, -1);
  graph.node("Sum", {"a", "b"}, {"votes"})
      .node("Exp", {"votes"}, {"powers"})
      .node("ReduceSum", {"powers", "second"}, {"sum"})
      .node("Cast", {"sum"}, {"whole"}, {ints("to", {int64})})
      .node("Equal", {"whole", "nought"}, {"is_zero"})
      .node("Cast", {"is_zero"}, {"guard"}, {ints("to", {float32})})
      .node("Add", {"sum", "guard"}, {"divisor"})
      .node("Div", {"powers", "divisor"}, {"shares"});
  const auto model = decided_by(graph, "shares");
  CHECK(model.ensemble() != nullptr);
  CHECK(confidence(model, {1, -1})[1] == Approx(sigmoid_at(1)));
}

TEST_CASE("ONNX: one against the rest divides its members' probabilities by their sum") {
  const auto model = two_columns()
                         .node("TreeEnsembleClassifier", {"x"}, {"la", "a"}, stump(0, 0, {0, 0.5}))
                         .node("TreeEnsembleClassifier", {"x"}, {"lb", "b"}, stump(1, 0, {0, 0.25}))
                         .integers("seconds", {1, 3, 3})
                         .node("Concat", {"a", "b"}, {"all"}, {ints("axis", {1})})
                         .node("ArrayFeatureExtractor", {"all", "seconds"}, {"own"})
                         .node("ArgMax", {"own"}, {"y"}, {ints("axis", {1})})
                         .node("ReduceSum", {"own", "second"}, {"sum"})
                         .node("Div", {"own", "sum"}, {"shares"})
                         .output("shares")
                         .read();
  CHECK_THAT(confidence(model, {1, 1}), near({0.5, 0.25, 0.25}));
  CHECK_THAT(confidence(model, {-1, -1}), near(Values(3, 1.0 / 3)));
  CHECK(model.assumptions().empty());
}

TEST_CASE("ONNX: an SVC's scores are the runtime's, with a warning that skl2onnx misreads them") {
  Onnx graph = two_columns().producer("skl2onnx");
  graph.node(
      "SVMClassifier", {"x"}, {"l", "p"},
      {floats("support_vectors", {1, 0}), floats("coefficients", {1}), ints("classlabels_ints", {0, 1})});
  CHECK(Onnx(graph).node("Identity", {"l"}, {"y"}).output("p").read().assumptions().empty());
  const auto model = decided_by(graph, "p");
  CHECK(scores(model, {2, 0}) == Values{-2, 2});
  CHECK_THAT(model.assumptions().at(0), Contains("wrong sign"));
}

TEST_CASE("ONNX: the faulty export of LightGBM's random forest is refused") {
  Onnx graph = two_columns().weights("hundred", {}, {100});
  graph.node("TreeEnsembleClassifier", {"x"}, {"l", "p"}, stump(0, 0, {0.25, 0.75}))
      .node("ArrayFeatureExtractor", {"p", "second"}, {"sum"})
      .node("Div", {"sum", "hundred"}, {"share"});
  CHECK_THROWS_WITH(with_share_of_second(graph, "share"), Contains("LightGBM's own"));
}

TEST_CASE("ONNX: Gaussian naive Bayes") {
  const auto model = Onnx()
                         .input("x", {0, 1})
                         .integers("axis", {1})
                         .weights("means", {2}, {0, 3})
                         .weights("factors", {2}, {-0.5, -2})
                         .weights("two", {}, {2})
                         .node("Sub", {"x", "means"}, {"gaps"})
                         .node("Pow", {"gaps", "two"}, {"squares"})
                         .node("Mul", {"squares", "factors"}, {"joint"})
                         .node("ArgMax", {"joint"}, {"y"}, {ints("axis", {1})})
                         .node("ReduceLogSumExp", {"joint", "axis"}, {"evidence"})
                         .node("Sub", {"joint", "evidence"}, {"logs"})
                         .node("Exp", {"logs"}, {"shares"})
                         .output("shares")
                         .read();
  CHECK(confidence(model, {1})[1] == Approx(std::exp(-8) / (std::exp(-0.5) + std::exp(-8))));
  CHECK(model.assumptions().empty());
}

TEST_CASE("ONNX: a step that cannot be explained is refused only if the decision needs it") {
  Onnx graph = two_columns().node("Log", {"x"}, {"logs"});
  CHECK(scores(Onnx(graph).node("ArgMax", {"x"}, {"y"}, {ints("axis", {1})}).output("logs").read(), {1, 2}) ==
        Values{1, 2});
  CHECK_THROWS_WITH(decided_by(graph, "logs"), Contains("to_logs") && Contains("logarithm"));
}
