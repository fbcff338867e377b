#include <cmath>

#include "onnx_builder.hpp"

using namespace io_tests;

namespace {

/// Trees of one split each, on the value "in". Tree t adds weights[t] if its test holds.
struct Stumps {
  std::string mode = "BRANCH_LEQ";
  Integers columns{0};
  float threshold = 0.5;
  std::vector<float> weights{1};
  std::string transform = "LOGISTIC";
  std::int64_t missing_is_true = -1;  ///< Negative leaves the attribute out.
  std::int64_t true_child = 1;

  [[nodiscard]] Onnx after(Onnx graph) const {
    Integers trees, ids, inputs, if_true, if_false, leaf_trees;
    Strings modes;
    for (std::int64_t t = 0; t < std::ssize(weights); ++t) {
      trees.insert(trees.end(), 3, t);
      inputs.insert(inputs.end(), 3, columns[t % std::ssize(columns)]);
      ids.insert(ids.end(), {0, 1, 2});
      if_true.insert(if_true.end(), {true_child, 0, 0});
      if_false.insert(if_false.end(), {2, 0, 0});
      modes.insert(modes.end(), {mode, "LEAF", "LEAF"});
      leaf_trees.push_back(t);
    }
    Strings attributes{ints("nodes_treeids", trees),
                       ints("nodes_nodeids", ids),
                       ints("nodes_featureids", inputs),
                       ints("nodes_truenodeids", if_true),
                       ints("nodes_falsenodeids", if_false),
                       strings("nodes_modes", modes),
                       floats("nodes_values", std::vector<float>(ids.size(), threshold)),
                       ints("class_treeids", leaf_trees),
                       ints("class_nodeids", Integers(weights.size(), 1)),
                       ints("class_ids", Integers(weights.size(), 0)),
                       floats("class_weights", weights),
                       strings("classlabels_strings", {"no", "yes"}),
                       strings("post_transform", {transform})};
    if (missing_is_true >= 0)
      attributes.push_back(ints("nodes_missing_value_tracks_true", Integers(ids.size(), missing_is_true)));
    return graph.node("TreeEnsembleClassifier", {"in"}, {"y", "p"}, attributes);
  }
};

Onnx one_column() {
  return Onnx().input("in", {0, 1});
}

/// "in" is income, imputed with 7, and home, one-hot without its first level.
Onnx pipeline(bool ignores_unknown) {
  return Onnx()
      .input("home", {0, 1}, text)
      .input("income", {0, 1})
      .integers("levels", {1, 2})
      .integers("row", {-1, 2})
      .node("OneHotEncoder", {"home"}, {"hot"},
            {strings("cats_strings", {"owner", "rent", "parents"}), ints("zeros", {ignores_unknown})})
      .node("Gather", {"hot", "levels"}, {"kept"}, {ints("axis", {-1})})
      .node("Reshape", {"kept", "row"}, {"flat"})
      .node("Imputer", {"income"}, {"filled"},
            {floats("imputed_value_floats", {7}), floats("replaced_value_float", {NAN})})
      .node("Concat", {"filled", "flat"}, {"in"}, {ints("axis", {1})});
}

}  // namespace

TEST_CASE("ONNX: every split mode keeps its meaning") {
  const auto [mode, expected] = GENERATE(table<std::string, Values>({{"BRANCH_LEQ", {1, 1, 0}},
                                                                     {"BRANCH_LT", {1, 0, 0}},
                                                                     {"BRANCH_GTE", {0, 1, 1}},
                                                                     {"BRANCH_GT", {0, 0, 1}},
                                                                     {"BRANCH_EQ", {0, 1, 0}},
                                                                     {"BRANCH_NEQ", {1, 0, 1}}}));
  const int tracks = GENERATE(0, 1);
  CAPTURE(mode, tracks);
  const auto model =
      Stumps{.mode = mode, .threshold = 2, .missing_is_true = tracks}.after(one_column()).read();
  for (int k = 0; k < 3; ++k) CHECK(scores(model, {1.0 + k}) == Values{0, expected[k]});
  CHECK(scores(model, {absent})[1] == (tracks == 1 || mode == "BRANCH_NEQ" ? 1 : 0));
  CHECK(model.classes() == Strings{"no", "yes"});
}

TEST_CASE("ONNX: a split behind a scaler decides as float32 does, to the last bit") {
  std::mt19937 random(5);
  const auto draw = [&] { return static_cast<float>(random() % 20001) / 997 - 10; };
  for (int round = 0; round < 100; ++round) {
    const float offset = draw();
    const float scale = draw();
    const float threshold = draw();
    CAPTURE(offset, scale, threshold);
    const Onnx scaled =
        Onnx()
            .input("x", {0, 1})
            .node("Scaler", {"x"}, {"in"}, {floats("offset", {offset}), floats("scale", {scale})});
    const auto model = Stumps{.threshold = threshold}.after(scaled).read();
    const double edge = model.ensemble()->trees()[0][0].threshold;
    const auto runtime = [&](double x) {
      return (static_cast<float>(x) - offset) * scale <= threshold ? 1 : 0;
    };
    const double past = std::nextafter(edge, INFINITY);
    CHECK(runtime(edge) != runtime(past));
    for (const double x : {edge, past, edge - 1, edge + 1}) CHECK(scores(model, {x})[1] == runtime(x));
  }
}

TEMPLATE_TEST_CASE("ONNX: a forest's tied vote stays tied", "", float, double) {
  // Five tenths, each rounded to float32, sum to more than a half.
  const auto vote = [](int count) {
    const Onnx graph =
        Stumps{.weights = std::vector<float>(count, 0.1F), .transform = "NONE"}.after(one_column());
    return explore::parse_onnx<TestType>(graph.bytes());
  };
  const explore::Vector<TestType> x = explore::Vector<TestType>::Zero(1);
  CHECK(explore::predict(vote(5), x) == 0);
  CHECK(explore::predict(vote(6), x) == 1);
  CHECK(vote(6).confidence(x)[1] == Approx(0.6).margin(1e-5));
}

TEST_CASE("ONNX: a pipeline takes the user's own columns") {
  const bool ignores_unknown = GENERATE(false, true);
  const auto linear = pipeline(ignores_unknown)
                          .node("LinearClassifier", {"in"}, {"y", "p"},
                                {floats("coefficients", {-1, -10, -100, 1, 10, 100}),
                                 ints("classlabels_ints", {3, 5}), strings("post_transform", {"LOGISTIC"})})
                          .read();
  const auto forest = Stumps{.mode = "BRANCH_GT", .columns = {0, 1, 2}, .weights = {1, 10, 100}}
                          .after(pipeline(ignores_unknown))
                          .read();
  for (const auto* model : {&linear, &forest}) {
    const auto& features = model->features();
    REQUIRE(features.size() == 2);
    CHECK(features[0].name == "home");
    CHECK(features[0].categories == Strings{"owner", "rent", "parents"});
    CHECK(features[0].accepts_unknown == ignores_unknown);
    CHECK(features[1].kind == explore::FeatureKind::number);
    CHECK(scores(*model, {0, 1}) == Values{0, 1});
    CHECK(scores(*model, {1, 1}) == Values{0, 11});
    CHECK(scores(*model, {2, 0}) == Values{0, 100});
    if (ignores_unknown) CHECK(scores(*model, {3, 1}) == Values{0, 1});
    if (!ignores_unknown) CHECK_THROWS_AS(scores(*model, {absent, 1}), explore::Error);
  }
  CHECK(scores(linear, {0, absent})[1] == 7);
  CHECK(scores(forest, {0, absent})[1] == 1);
  CHECK(linear.classes() == Strings{"3", "5"});
}

TEST_CASE("ONNX: label encoders and an imputer of text give each category its number") {
  const Strings ordinal{strings("keys_strings", {"low", "high"}), ints("values_int64s", {4, 9})};
  const auto plain = Onnx().input("x", {0, 1}, text).node("LabelEncoder", {"x"}, {"y"}, ordinal).read();
  CHECK(scores(plain, {1}) == Values{0, 9});
  CHECK_FALSE(plain.features()[0].accepts_unknown);
  CHECK_FALSE(plain.features()[0].accepts_missing);

  const auto imputed =
      Onnx()
          .input("x", {0, 1}, text)
          .integers("zero", {0})
          .node("LabelEncoder", {"zero"}, {"fill"},
                {ints("keys_int64s", {0}), strings("values_strings", {"high"})})
          .node("LabelEncoder", {"x"}, {"empty"},
                {strings("keys_strings", {""}), ints("values_int64s", {1}), ints("default_int64", {0})})
          .node("Where", {"empty", "fill", "x"}, {"filled"})
          .node("LabelEncoder", {"filled"}, {"y"}, ordinal)
          .read();
  CHECK(imputed.features()[0].categories == Strings{"low", "high"});
  CHECK(scores(imputed, {0}) == Values{0, 4});
  CHECK(scores(imputed, {absent}) == Values{0, 9});

  const auto numbered = Onnx()
                            .input("x", {0}, int64)
                            .node("OneHotEncoder", {"x"}, {"y"}, {ints("cats_int64s", {100000, 7})})
                            .read();
  CHECK(numbered.features()[0].categories == Strings{"100000", "7"});
  CHECK(scores(numbered, {1}) == Values{0, 1});
}

TEST_CASE("ONNX: a missing cell gets the category that was trained as missing, and NA is a name") {
  const auto [keys, listed, if_missing] = GENERATE(table<Strings, Strings, double>({
      {{"EU", "NA", "nan"}, {"EU", "NA"}, 3},
      {{"NA", "x", "None"}, {"NA", "x", "None"}, 3},
      {{"None", "x", "nan"}, {"None", "x"}, 3},
      {{"NA", "None", "x"}, {"NA", "None", "x"}, -1},
  }));
  CAPTURE(keys);
  const Strings encoder{strings("keys_strings", keys), ints("values_int64s", {1, 2, 3}),
                        ints("default_int64", {-1})};
  const auto model = Onnx().input("x", {0, 1}, text).node("LabelEncoder", {"x"}, {"y"}, encoder).read();
  CHECK(model.features()[0].categories == listed);
  CHECK(scores(model, {0})[1] == 1);
  CHECK(scores(model, {absent})[1] == if_missing);
}

TEST_CASE("ONNX: a data frame's columns keep their kinds, and are joined as floats") {
  const auto model = Onnx()
                         .input("rate", {0, 1}, float64)
                         .input("visits", {0, 1}, int64)
                         .input("owner", {0, 1}, boolean)
                         .weights("w", {3, 1}, {1, 10, 100})
                         .node("FeatureVectorizer", {"rate", "visits", "owner"}, {"row"},
                               {ints("inputdimensions", {1, 1, 1})})
                         .node("CastLike", {"row", "rate"}, {"wide"})
                         .node("MatMul", {"wide", "w"}, {"y"})
                         .read();
  CHECK(scores(model, {0.5, 2, 1})[1] == 120.5);
  const auto& features = model.features();
  CHECK(features[0].kind == explore::FeatureKind::number);
  CHECK((features[1].kind == explore::FeatureKind::integer && std::isnan(features[1].max)));
  CHECK((features[2].kind == explore::FeatureKind::integer && features[2].min == 0 && features[2].max == 1));
}

TEST_CASE("ONNX: an encoder of many levels is read, with a scaler behind it") {
  // Tables of every level for every column would pass the limit on steps.
  constexpr int levels = 8000;
  Strings keys;
  std::vector<float> weights;
  for (int k = 0; k < levels; ++k) {
    keys.push_back("z" + std::to_string(k));
    weights.push_back(static_cast<float>(k));
  }
  Onnx encoded = Onnx()
                     .input("zip", {0}, text)
                     .node("OneHotEncoder", {"zip"}, {"hot"}, {strings("cats_strings", keys)})
                     .node("Scaler", {"hot"}, {"in"}, {floats("offset", {0.25}), floats("scale", {2})});
  const auto trees = Stumps{.columns = {7, 7999}, .weights = {1, 10}}.after(encoded).read();
  CHECK(Values{scores(trees, {7})[1], scores(trees, {7999})[1], scores(trees, {8})[1]} == Values{10, 1, 11});

  const auto linear = encoded
                          .node("LinearClassifier", {"in"}, {"y", "p"},
                                {floats("coefficients", weights), ints("classlabels_ints", {0, 1})})
                          .read();
  const double none = -0.5 * levels * (levels - 1) / 2;
  for (const double k : {0, 7, 7999}) CHECK(scores(linear, {k})[1] == none + 2 * k);
  for (const double other : {double{levels}, absent}) CHECK(scores(linear, {other})[1] == none);
}

TEST_CASE("ONNX: in a pipeline, XGBoost's sides for missing values count though all are right") {
  const auto read = [](const std::string& mode) {
    return Stumps{.mode = mode, .missing_is_true = 0}.after(one_column().producer("skl2onnx")).read();
  };
  CHECK(scores(read("BRANCH_LT"), {absent})[1] == 0);
  CHECK_FALSE(read("BRANCH_LEQ").features()[0].accepts_missing);
}

TEST_CASE("ONNX: trees that cannot be read rightly are refused") {
  CHECK_THROWS_WITH(Stumps{.true_child = 0}.after(one_column()).read(), Contains("cycle"));
  CHECK_THROWS_WITH(Stumps{.true_child = 9}.after(one_column()).read(), Contains("no node 9"));
  CHECK_THROWS_WITH(Stumps{.columns = {1}}.after(one_column()).read(), Contains("no valid input"));
  CHECK_THROWS_WITH(Stumps{.transform = "PROBIT"}.after(one_column()).read(), Contains("PROBIT"));
  CHECK_THROWS_WITH(Stumps{}.after(Onnx().input("x", {0, 2}).node("ReduceSum", {"x"}, {"in"})).read(),
                    Contains("PCA"));
  CHECK_THROWS_WITH(scores(Stumps{}.after(one_column()).read(), {absent}), Contains("no rule"));
}

TEST_CASE("ONNX: scikit-learn's exports give onnxruntime's probabilities") {
  const auto tree = explore::read_onnx(data_file("sklearn_tree.onnx"));
  CHECK(tree.classes() == Strings{"NORMAL", "PATHOLOGICAL", "SUSPECT"});
  CHECK_THAT(scores(tree, {135, 0, 58, 53, 1}), near({0.9905660, 0.0013477, 0.0080863}, 1e-6));
  CHECK_FALSE(tree.features()[0].accepts_missing);

  const auto network = explore::read_onnx(data_file("pipeline_network.onnx"));
  CHECK(network.features()[1].categories[5] == "rent");
  const double z = scores(network, {2, 5, 48, 31, 3, 0, 0, 50, absent, 1500, 0, 1200, 1500})[1];
  CHECK(1 / (1 + std::exp(-z)) == Approx(0.3694582).margin(1e-6));
}
