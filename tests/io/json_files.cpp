#include <cmath>
#include <limits>

#include "boosted_samples.hpp"
#include "explore/io/read_model.hpp"
#include "explore/io/schema.hpp"
#include "support.hpp"

using namespace io_tests;
using explore::FeatureKind;
using explore::parse_json_model;
using Strings = std::vector<std::string>;

namespace {

const std::string linear = R"({"layers": [{"weights": [[1, 2]], "bias": [3], "activation": "identity"}]})";

explore::AnyModel<double> with_schema(const std::string& model_text, const std::string& schema) {
  auto model = parse_json_model(model_text);
  explore::apply_schema(explore::parse_schema(schema), model);
  return model;
}

}  // namespace

TEST_CASE("the stored version 1 model opens") {
  const auto model = explore::read_model(data_file("version1.json"));
  CHECK(scores(model, {40, 36, 0}) == Values{0, 6 + 2 * -0.5 + 8 - 3});
  CHECK(scores(model, {22, absent, 2}) == Values{0, 1 + 2 * -2.75 + 4 - 3});
  CHECK(model.features()[0].kind == FeatureKind::integer);
  CHECK(model.features()[0].change == explore::Change::only_up);
  CHECK(model.features()[1].max == 500);
  CHECK(model.classes() == Strings{"no", "yes"});
}

TEST_CASE("the stored version 2 model opens, and is written as it was read") {
  const auto stored = explore::read_model(data_file("version2.json"));
  const auto written = parse_json_model(explore::to_json(stored));
  for (const auto& model : {stored, written}) {
    CHECK(scores(model, {40, 0}) == Values{0.125, 0.875});
    CHECK(scores(model, {41, 1}) == Values{0.875, 0.125});
    CHECK(scores(model, {absent, 3}) == Values{0.375, 0.625});
    CHECK(scores(model, {-999, 0}) == Values{0.875, 0.125});
    CHECK(model.confidence(explore::Vector<double>{{41, 2}})[1] == 0.625);
  }
  CHECK(explore::to_json(written) == explore::to_json(stored));
}

TEST_CASE("a network is written as version 1 unless that cannot hold it") {
  const auto version_of = [](const std::string& keys) {
    const std::string text = explore::to_json(parse_json_model(with(linear, "{", "{" + keys)));
    return text.substr(text.find(':') + 2, 1);
  };
  CHECK(version_of(R"("version": 2, )") == "1");
  CHECK(version_of(R"("link": "one_vs_rest", )") == "2");
  CHECK(version_of(R"("features": [{"missing_values": [-1]}, {}], )") == "2");
  CHECK(version_of(R"("features": [{"one_hot": {"group": 0}}, {"one_hot": {"group": 0}}], )") == "2");
}

TEST_CASE("malformed trees in the model file are refused with the place") {
  const std::string stump = R"({"features": [{}], "trees": [{"left": [1, 0, 0], "right": [2, 0, 0],
    "feature": [0], "threshold": [0.5], "missing_left": [true], "scores": [[0, 1], [1, 0]]}]})";
  const auto [from, to, words] = GENERATE(table<std::string, std::string, std::string>({
      {"[2, 0, 0]", "[2, 0]", "trees[0].right has 2 entries"},
      {"[2, 0, 0]", "[3, 0, 0]", "children 1 and 3"},
      {"[2, 0, 0]", "[-1, 0, 0]", "children 1 and -1"},
      {"[2, 0, 0]", "[2, 2, 0]", "right[1] is not 0"},
      {"[0],", "[1],", "names feature 1"},
      {"[0.5]", "[]", "trees[0].threshold has 0 entries"},
      {"[0.5]", "[[0]]", "by category"},
      {"[true]", "[1]", "true or false"},
      {"[0, 1]", "[]", "scores[0] is empty"},
      {"[0, 1]", "[0, 1, 2]", "each of the 2 classes"},
      {"[{}]", "[]", "no features"},
  }));
  CHECK(scores(parse_json_model(stump), {0}) == Values{0, 1});
  CHECK_THROWS_WITH(parse_json_model(with(stump, from, to)), Contains(words));
}

TEMPLATE_TEST_CASE("the model file round-trips exactly", "", float, double, long double) {
  using Limits = std::numeric_limits<TestType>;
  using Kind = explore::ActivationKind;
  const TestType third = TestType(1) / 3;
  explore::Layer<TestType> layer{explore::Matrix<TestType>(9, 2), explore::Vector<TestType>(9)};
  for (int i = 0; i < 9; ++i) {
    layer.weights.row(i) << std::exp(TestType(9 * i - 30)), -third * TestType(i);
    layer.bias[i] = i == 0 ? Limits::max() : Limits::denorm_min() * TestType(i);
    layer.activations.push_back({static_cast<Kind>(i), i % 2 == 0 ? third : 0});
  }
  layer.activations[3] = {Kind::clip, 0, -Limits::infinity(), third};
  std::vector<explore::Feature<TestType>> features(2);
  features[0].name = "größe \"cm\"";
  features[0].min = -third;
  features[0].max = third;
  features[0].change = explore::Change::fixed;
  features[0].accepts_missing = true;
  features[0].missing_values = {-999};
  features[1].kind = FeatureKind::category;
  features[1].categories = {"a", "b"};
  features[1].codes = {1, 0};
  features[1].accepts_unknown = true;
  const explore::Network<TestType> network({layer}, features, {}, {{1, {third, 2, 3}}, {0, {}, third}},
                                           explore::ScoreKind::one_vs_rest);
  const auto model = parse_json_model<TestType>(explore::to_json(network));
  const auto& back = *model.network();
  CHECK((back.layers()[0].weights == layer.weights));
  CHECK(std::signbit(back.layers()[0].weights(0, 1)));
  CHECK((back.layers()[0].bias == layer.bias));
  CHECK((back.layers()[0].activations == layer.activations));
  CHECK((back.features()[0] == network.features()[0]));
  CHECK((back.features()[1].codes == network.features()[1].codes));
  CHECK((back.encoding()[0].by_category == network.encoding()[0].by_category));
  CHECK(back.encoding()[1].if_missing == third);
  CHECK(back.score_kind() == explore::ScoreKind::one_vs_rest);
  CHECK(explore::to_json(back) == explore::to_json(network));
}

TEST_CASE("a malformed model file is refused with the place") {
  const auto [from, to, words] = GENERATE(table<std::string, std::string, std::string>({
      {"[3]", "[\"3\"]", "layers[0].bias[0] is text"},
      {"[3]", "[NaN]", "layers[0].bias[0] is null or NaN"},
      {"[3]", "[-Infinity]", "layers[0].bias[0] is text"},
      {"[3]", "[1e999]", "overflow"},
      {"[3]", "[3, 4]", "2 biases"},
      {"[3]", "[3,]", "line 1"},
      {"[3]", "[3], \"bias\": [4]", "repeats the key \"bias\""},
      {"[3]", "[3], \"slop\": 1", "unknown key \"slop\""},
      {"[1, 2]", "[1, 2], [1]", "layers[0].weights[1] has 1 weights"},
      {"identity", "swish", "Use one of: identity, relu"},
      {"identity", "leaky_relu", "has no \"slope\""},
      {"{", "{\"version\": 99, \"new\": 1,", "later release"},
      {"{", "{\"version\": 1.5,", "whole number"},
      {"{", R"({"features": [{"accepts_missing": true}, {}],)", "if_missing"},
      {"layers", "units", "no model"},
  }));
  CHECK_THROWS_WITH(parse_json_model(with(linear, from, to)), Contains(words));
}

TEST_CASE("read_model knows files by their content") {
  const Folder folder;
  const auto read = [&](const std::string& bytes) {
    return explore::read_model(folder.write("model.bin", bytes));
  };
  CHECK(scores(read("\xEF\xBB\xBF" + with(linear, " ", "\r\n") + "\r\n"), {1, 1}) == Values{0, 6});
  CHECK(explore::read_model(data_file("sklearn_tree.onnx")).ensemble() != nullptr);
  CHECK_THROWS_WITH(read("\x80\x04\x95"),
                    Contains("model.bin") && Contains("pickle") && Contains("skl2onnx"));
  CHECK_THROWS_WITH(read("PK\x03\x04"), Contains("torch.onnx.export"));
  CHECK_THROWS_WITH(read("\x89HDF\r\n"), Contains("Keras"));
  CHECK_THROWS_WITH(read("BZh9"), Contains("joblib"));
  CHECK_THROWS_WITH(read("CBM1"), Contains("CatBoost") && Contains("format=\"json\""));
  CHECK_THROWS_WITH(read("binf"), Contains("save_model"));
  CHECK_THROWS_WITH(read(std::string("\xFF\xFE{\0}\0", 6)), Contains("UTF-16"));
  CHECK_THROWS_WITH(read("age,income\n"), Contains("neither ONNX nor JSON"));
  CHECK_THROWS_WITH(read(""), Contains("empty"));
  CHECK_THROWS_WITH(read(std::string(100'000, '[')), Contains("nesting"));
  CHECK_THROWS_WITH(explore::read_model(folder.path()), Contains("folder"));
  CHECK_THROWS_WITH(explore::read_model(folder.path() / "lost.json"),
                    Contains("lost.json") && Contains("cannot open"));
}

TEST_CASE("XGBoost: splits, categories and missing values follow its rules") {
  const double base = 10 + std::log(0.25 / 0.75);
  const auto model = parse_json_model(xgboost);
  CHECK(model.features()[1].categories == Strings{"own", "rent"});
  CHECK_THAT(scores(model, {0.09, 0}), near({0, base + 1}));
  CHECK_THAT(scores(model, {0.1, 0}), near({0, base + 2}));  // Below 0.1F, but it rounds to it.
  CHECK_THAT(scores(model, {1, 1}), near({0, base + 3}));
  CHECK_THAT(scores(model, {absent, 1}), near({0, base + 1}));
  CHECK_THAT(scores(model, {1, absent}), near({0, base + 3}));

  const auto dart = parse_json_model(with(xgboost, "\"gbtree\"", R"("dart", "weight_drop": [0.5, 1])"));
  CHECK_THAT(scores(dart, {1, 1}), near({0, base + 1.5}));
  const auto stopped =
      parse_json_model(with(xgboost, "{}", R"({"best_iteration": "0", "scikit_learn": "{}"})"));
  CHECK_THAT(scores(stopped, {1, 1}), near({0, base - 7}));
  const std::string multi = with(with(xgboost, "binary:logistic", "multi:softprob"), "\"0\"", "\"3\"");
  CHECK_THAT(scores(parse_json_model(with(multi, "info\": [0", "info\": [2")), {1, 1}),
             near({10.25, 0.25, 3.25}));
  const auto weights = parse_json_model(
      with(xgboost, R"("gbtree", "model": {)", R"("gblinear", "model": {"weights": [2, 3, 10],)"));
  CHECK_THAT(scores(weights, {absent, 2}), near({0, base + 6}));
  CHECK(parse_json_model(with(xgboost, R"("income", "home")", R"("f0", "f1")")).features()[0].name.empty());
}

TEST_CASE("XGBoost: declared kinds, infinite conditions and a recorded missing value are read") {
  const double base = 10 + std::log(0.25 / 0.75);
  CHECK(parse_json_model(xgboost).features()[0].kind == FeatureKind::number);
  const auto count = parse_json_model(with(xgboost, "float", "int")).features()[0];
  CHECK((count.kind == FeatureKind::integer && std::isnan(count.max)));
  const auto flag = parse_json_model(with(xgboost, "float", "i")).features()[0];
  CHECK((flag.kind == FeatureKind::integer && flag.min == 0 && flag.max == 1));

  const auto never = parse_json_model(with(xgboost, "[0.1,", "[-Infinity,"));
  CHECK_THAT(scores(never, {-1e30, 0}), near({0, base + 2}));
  CHECK_THAT(scores(never, {absent, 0}), near({0, base + 1}));
  CHECK_THAT(scores(parse_json_model(with(xgboost, "[0.1,", "[Infinity,")), {1e30, 0}), near({0, base + 1}));

  const auto marked = [](const std::string& marker) {
    return parse_json_model(with(xgboost, "{}", R"({"scikit_learn": "{\"missing\": )" + marker + "}\"}"));
  };
  CHECK(marked("NaN").features()[0].missing_values.empty());
  CHECK(marked("999").features()[0].missing_values == Values{999});
  CHECK_THAT(scores(marked("999"), {999, 0}), near({0, base + 1}));
  CHECK_THAT(scores(marked("999"), {998, 0}), near({0, base + 2}));
  CHECK_THAT(scores(marked("0"), {1, 0}), near({0, base + 3}));
}

TEST_CASE("LightGBM: splits, categories and missing values follow its rules") {
  const auto model = parse_json_model(lightgbm);
  CHECK(model.features()[1].categories == Strings{"own", "rent", "other"});
  CHECK(std::isnan(model.features()[0].min));
  CHECK(scores(model, {0.1, 0})[1] == 1);
  CHECK(scores(model, {std::nextafter(0.1, 1), 2})[1] == 2);
  for (const double home : {1.0, 3.0, absent}) CHECK(scores(model, {1, home})[1] == 3);

  const auto at = [](const std::string& type, double income) {
    return scores(parse_json_model(with(lightgbm, "None", type)), {income, 0})[1];
  };
  CHECK(Values{at("None", absent), at("None", 0), at("NaN", absent), at("NaN", 0)} == Values{1, 1, 2, 1});
  CHECK(Values{at("Zero", absent), at("Zero", 0), at("Zero", -1e-30), at("Zero", 1e-30), at("Zero", 1)} ==
        Values{2, 2, 1, 1, 2});
  CHECK(scores(parse_json_model(with(lightgbm, "sigmoid:1", "sigmoid:0.5")), {1, 1})[1] == 1.5);
  const std::string forest =
      with(with(lightgbm, "false", "true"), "[{", R"([{"tree_structure": {"leaf_value": 5}}, {)");
  CHECK(scores(parse_json_model(forest), {1, 1})[1] == 4);
}

TEST_CASE("LightGBM: values within 1e-35 of zero are zero, and one-vs-rest classes have their own sigmoids") {
  constexpr double zero = 1e-35F;
  const auto model = parse_json_model(with(lightgbm, "0.1", "-1.0000000180025095e-35"));
  CHECK(scores(model, {-zero, 0})[1] == 2);
  CHECK(scores(model, {std::nextafter(-zero, -1), 0})[1] == 1);

  const std::string three =
      with(with(lightgbm, "binary", "multiclassova"), "iteration\": 1", "iteration\": 3");
  const auto confidence = parse_json_model(three).confidence(explore::Vector<double>{{1, 1}});
  CHECK_THAT(Values(confidence.begin(), confidence.end()), near({1 / (1 + std::exp(-3)), 0.5, 0.5}));
}

TEST_CASE("a code that a file without names never mentions goes with those that no split lists") {
  CHECK(scores(parse_json_model(with(lightgbm, "pandas_categorical", "other")), {1, 7})[1] == 3);
  const std::string from_frame = with(xgboost, "cats", "other");
  const auto bare = parse_json_model(with(from_frame, R"("income", "home")", ""));
  CHECK(scores(bare, {1, 7}) == scores(bare, {1, 0}));
  CHECK_THROWS_AS(scores(parse_json_model(from_frame), {1, 7}), explore::Error);
}

TEST_CASE("LightGBM: lists of levels find their columns") {
  // Column b gives 1 up to 1.5, as a missing value does, and 2 above. A column without a range was not used.
  const auto read = [](const std::string& lists, const std::string& ranges, const std::string& more = "") {
    return parse_json_model(
        R"({"num_tree_per_iteration": 1, "max_feature_idx": 3, "objective": "binary",
      "feature_names": ["a", "b", "c_d", "e"], "pandas_categorical": )" +
        lists + more + R"(, "feature_infos": {)" + ranges +
        R"("b": {"min_value": 0, "max_value": 2, "values": []}}, "tree_info": [{"tree_structure": {"split_feature": 1,
      "threshold": 1.5000000000000002, "decision_type": "<=", "missing_type": "None",
      "left_child": {"leaf_value": 1}, "right_child": {"leaf_value": 2}}}]})");
  };
  const auto levels = [](const explore::AnyModel<double>& model) {
    std::vector<Strings> all;
    for (const auto& feature : model.features()) all.push_back(feature.categories);
    return all;
  };
  using Lists = std::vector<Strings>;
  const auto ordered = read("[[10, 20, 30]]", "");
  CHECK(levels(ordered) == Lists{{}, {"10", "20", "30"}, {}, {}});
  for (const double b : {0.0, 1.0, 2.0, 3.0, absent})
    CHECK(scores(ordered, {0, b, 0, 0})[1] == (b == 2 ? 2 : 1));
  CHECK(levels(read(R"([["x"], ["l", "m", "h", "unseen"]])", "")) ==
        Lists{{"x"}, {"l", "m", "h", "unseen"}, {}, {}});
  CHECK(levels(read(R"([["FR", "UK"]])", "")) == Lists{{"any"}, {}, {"any"}, {"any"}});

  const std::string count = R"("c_d": {"min_value": 0, "max_value": 2, "values": []}, )";
  CHECK_THROWS_WITH(read("[[1, 2, 3]]", count),
                    Contains("\"b\" or of feature \"c_d\"") && Contains("category_columns"));
  CHECK(levels(read("[[0, 1, 2]]", count)) == Lists(4));
  CHECK(levels(read("[[1, 2, 3]]", count, R"(, "category_columns": ["c d"])")) ==
        Lists{{}, {}, {"1", "2", "3"}, {}});
  CHECK_THROWS_WITH(read("[[1, 2, 3]]", count, R"(, "category_columns": ["f"])"),
                    Contains("none of the model's"));
}

TEST_CASE("boosted models that cannot be read rightly are refused") {
  const auto refusal = [](const std::string& text, const std::string& from, const std::string& to) {
    return parse_json_model(with(text, from, to));
  };
  CHECK_THROWS_WITH(refusal(xgboost, "binary:logistic", "reg:novel"), Contains("reg:novel"));
  CHECK_THROWS_WITH(refusal(xgboost, "[1, -1, 3", "[1, -1, 0"), Contains("tree 0") && Contains("cycle"));
  CHECK_THROWS_WITH(refusal(xgboost, "[1, -1, 3", "[1, -1, 7"), Contains("does not exist"));
  CHECK_THROWS_WITH(refusal(xgboost, "\"2\"", "\"2000000000\""), Contains("limit"));
  CHECK_THROWS_WITH(refusal(xgboost, "tree_param\": {", R"(tree_param": {"size_leaf_vector": "3")"),
                    Contains("vectors"));
  CHECK_THROWS_WITH(refusal(lightgbm, "binary", "cross_entropy_lambda"), Contains("cross_entropy_lambda"));
  CHECK_THROWS_WITH(refusal(lightgbm, "\"leaf_value", R"("leaf_const": 1, "leaf_value)"),
                    Contains("linear_tree"));
  CHECK_THROWS_WITH(refusal(lightgbm, "[[", "[[\"a\"], ["), Contains("cannot be matched"));

  const std::string leaf = R"({"leaf_value": 1})";
  std::string chain;
  for (int level = 0; level < 1000; ++level) {
    chain += R"({"split_feature": 1, "threshold": "0", "decision_type": "==", "left_child": )" + leaf +
             ", \"right_child\": ";
  }
  CHECK_THROWS_WITH(refusal(lightgbm, leaf, chain + leaf + std::string(1000, '}')),
                    Contains("levels in a tree"));
}

TEST_CASE("a schema changes what it states and keeps the rest") {
  const auto named =
      with_schema(lightgbm, R"({"classes": ["good", "bad"], "features": [{"name": "HOME", "change": "fixed",
      "categories": ["other", "own", "rent"]}, {"name": "Income", "kind": "integer", "min": 0, "max": 9}]})");
  CHECK(named.features()[1].categories == Strings{"own", "rent", "other"});
  CHECK(named.features()[1].change == explore::Change::fixed);
  CHECK(named.features()[0] ==
        explore::Feature<double>{
            .name = "income", .min = 0, .max = 9, .kind = FeatureKind::integer, .accepts_missing = true});
  CHECK(named.classes() == Strings{"good", "bad"});

  const auto ordered = with_schema(linear, R"({"features": [{"name": "term", "categories": [36, 60]},
      {"name": "sex", "categories": ["f", "m"], "codes": [2, 1]}]})");
  CHECK(ordered.features()[0].codes == Values{36, 60});
  CHECK(scores(ordered, {60, ordered.features()[1].code(0)}) == Values{0, 67});

  const auto bare = with_schema(with(xgboost, "cats", "other"),
                                R"({"features": [{"name": "home", "categories": ["a", "b", "c"]}]})");
  CHECK(bare.features()[1].categories == Strings{"a", "b", "c"});

  for (const auto& [text, model] : {std::pair{lightgbm, named}, {linear, ordered}}) {
    const std::string written = explore::to_schema_json(model.features(), model.classes());
    const auto again = with_schema(text, written);
    CHECK(explore::to_schema_json(again.features(), again.classes()) == written);
  }
  const auto wide = with_schema(xgboost, R"({"features": [{"name": "income", "min": 0.5, "max": 3e5}]})");
  CHECK_THAT(explore::to_schema_json(wide.features(), wide.classes()),
             Catch::Contains(R"(0.5, "max": 300000)"));
}

TEST_CASE("a schema that does not fit is refused, and the model stays as it was") {
  const auto [entry, words] = GENERATE(table<std::string, std::string>({
      {R"("name": "salary")", "income, home"},
      {R"("name": "income", "minimum": 0)", "unknown key \"minimum\""},
      {R"("name": "income", "min": 0)", "both"},
      {R"("name": "income", "min": NaN, "max": NaN)", "line 1"},
      {R"("name": "income", "min": 2, "max": 1)", "min <= max"},
      {R"("name": "income", "categories": ["low"])", "codes"},
      {R"("name": "income"}, {"name": "INCOME")", "twice"},
      {R"("name": "home", "kind": "number")", "category"},
      {R"("name": "home", "change": "only_up")", "no order"},
      {R"("name": "home", "categories": ["a", "b", "c"])", "\"rent\""},
      {R"("name": "home", "codes": [2, 1, 0])", "Leave out"},
  }));
  auto model = parse_json_model(lightgbm);
  const std::string schema = R"({"classes": ["a", "b"], "features": [{)" + entry + "}]}";
  CHECK_THROWS_WITH(explore::apply_schema(explore::parse_schema(schema), model), Contains(words));
  CHECK(model.classes() == Strings{"0", "1"});
}
