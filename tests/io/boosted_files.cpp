#include <cmath>

#include "boosted_samples.hpp"
#include "explore/io/read_model.hpp"
#include "support.hpp"

using namespace io_tests;
using explore::parse_json_model;

namespace {

/// The sample `lightgbm`, as save_model writes it. 5 has the bits of the codes 0 and 2.
const std::string lightgbm_text = R"(tree
version=v4
num_tree_per_iteration=1
max_feature_idx=1
objective=binary sigmoid:1
feature_names=income home
feature_infos=[0:9] -1:0:1:2

Tree=0
num_leaves=3
num_cat=1
split_feature=0 1
threshold=0.1 0
decision_type=0 1
left_child=-1 -2
right_child=1 -3
leaf_value=1 2 3
cat_boundaries=0 1
cat_threshold=5

end of trees

parameters:
end of parameters

pandas_categorical:[["own", "rent", "other"]]
)";

/// XGBoost gives every length as a 64-bit number.
std::string ubjson_length(std::size_t length) {
  std::string bytes = "L";
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(length >> shift);
  return bytes;
}

std::string ubjson_with_key(const std::string& key, const std::string& value) {
  return "{" + ubjson_length(key.size()) + key + value + "}";
}

/// 2 * (1 if income > 0.5, plus 10 if debt > 3) + 100. A missing debt counts as high.
const std::string catboost = R"({"model_info": {"params": {"loss_function": {"type": "RMSE"}}},
  "features_info": {"float_features": [
    {"feature_id": "income", "flat_feature_index": 0, "borders": [0.5], "has_nans": false, "nan_value_treatment": "AsIs"},
    {"feature_id": "debt", "flat_feature_index": 1, "borders": [3], "has_nans": true, "nan_value_treatment": "AsTrue"}]},
  "oblivious_trees": [{"leaf_values": [0, 1, 10, 11], "splits": [
    {"split_type": "FloatFeature", "float_feature_index": 0, "border": 0.5},
    {"split_type": "FloatFeature", "float_feature_index": 1, "border": 3}]}],
  "scale_and_bias": [2, [100]]})";

/// The key of a name's hash and a split's outcome in a table of counts.
std::string catboost_key(std::int64_t name, std::uint64_t outcome) {
  constexpr std::uint64_t m = 0x4906ba494954cb65;
  return '"' + std::to_string(m * m * m * static_cast<std::uint64_t>(name) + m * m * outcome) + '"';
}

/// It adds 1 where the share of class 1 among the rows with the same home and the same outcome of income >
/// 0.5 is above 0.45, and 10 for a permanent job. Owners with a low income never occurred.
std::string catboost_with_categories() {
  return R"({"model_info": {"params": {"loss_function": {"type": "Logloss"}},
    "class_params": {"class_names": ["no", "yes"], "class_to_label": [0, 1]}},
  "features_info": {
    "float_features": [{"feature_id": "income", "flat_feature_index": 1, "borders": [0.5], "has_nans": false,
      "nan_value_treatment": "AsIs"}],
    "categorical_features": [{"feature_id": "home", "flat_feature_index": 0},
      {"feature_id": "job", "flat_feature_index": 2, "values": [-2]}],
    "cat_features_hash": [{"hash": 4294967295, "value": "own"}, {"hash": 7, "value": "rent"},
      {"hash": 4294967294, "value": "permanent"}, {"hash": 9, "value": "temporary"}],
    "ctrs": [{"identifier": "both", "ctr_type": "Borders", "borders": [0.45], "target_border_idx": 0,
      "prior_numerator": 0.5, "prior_denomerator": 1, "shift": 0, "scale": 1, "elements": [
        {"combination_element": "cat_feature_value", "cat_feature_index": 0},
        {"combination_element": "float_feature", "float_feature_index": 0, "border": 0.5}]}]},
  "ctr_data": {"both": {"hash_stride": 3, "counter_denominator": 0, "hash_map": [)" +
         catboost_key(-1, 1) + ", 8, 1, " + catboost_key(7, 0) + ", 9, 0, " + catboost_key(7, 1) +
         R"(, 1, 8]}},
  "oblivious_trees": [{"leaf_values": [0, 1, 10, 11], "splits": [
    {"split_type": "OnlineCtr", "split_index": 2, "border": 0.45},
    {"split_type": "OneHotFeature", "cat_feature_index": 1, "value": -2}]}]})";
}

}  // namespace

TEST_CASE("XGBoost's regressors add their base score before their link") {
  const auto value = [](const std::string& objective) {
    return value_of(parse_json_model(with(xgboost, "binary:logistic", objective)), {0, 0});
  };
  CHECK(value("reg:squarederror") == Approx(11.25));
  CHECK(value("rank:ndcg") == Approx(11.25));
  CHECK(value("count:poisson") == Approx(0.25 * std::exp(11)));
  CHECK(1 - value("reg:logistic") == Approx(3 / (3 + std::exp(11))));

  CHECK(parse_json_model(with(xgboost, "binary:logistic", "reg:gamma")).assumptions().empty());
  CHECK_THAT(parse_json_model(with(xgboost, "logistic", "logitraw")).assumptions().at(0),
             Contains("raw score"));
  const std::string classifier =
      with(xgboost, "\"attributes\": {",
           R"("attributes": {"scikit_learn": "{\"_estimator_type\": \"classifier\"}")");
  CHECK_FALSE(parse_json_model(with(classifier, "binary:", "reg:")).link().gives_value());
}

TEST_CASE("XGBoost's binary file gives the model of its JSON") {
  const auto learner = nlohmann::json::parse(with(xgboost, "NaN", "0"))["learner"];
  std::string packed;
  nlohmann::json::to_ubjson(learner, packed, true, true);
  const std::string bytes = ubjson_with_key("learner", packed);
  const Folder folder;
  CHECK(to_json(explore::read_model(folder.write("model.ubj", bytes))) == to_json(parse_json_model(xgboost)));

  CHECK_THROWS_WITH(parse_json_model(bytes.substr(0, 200)), Contains("cut off"));
  CHECK_THROWS_WITH(parse_json_model(ubjson_with_key("a", std::string(100'000, '['))), Contains("nesting"));
  CHECK_THROWS_WITH(parse_json_model(ubjson_with_key("a", "[$Z#" + ubjson_length(1'000'000'000'000))),
                    Contains("limit"));
}

TEST_CASE("LightGBM's regressors") {
  const auto read = [](const std::string& objective) {
    return parse_json_model(with(with(lightgbm, "binary sigmoid:1", objective), "\": 2}", "\": -2}"));
  };
  CHECK(value_of(read("quantile"), {5, 1}) == 3);
  CHECK(value_of(read("tweedie"), {5, 1}) == Approx(std::exp(3)));
  CHECK(value_of(read("regression sqrt"), {5, 1}) == 9);
  CHECK(value_of(read("regression sqrt"), {5, 0}) == -4);
  CHECK(value_of(read("custom"), {5, 1}) == 3);
  CHECK_THAT(read("custom").assumptions().at(0), Contains("raw score"));
}

TEST_CASE("LightGBM's text file gives the model of its dump") {
  const std::string expected = to_json(parse_json_model(lightgbm));
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char c : lightgbm_text) from_windows += c == '\n' ? "\r\n" : std::string(1, c);
  const Folder folder;
  CHECK(to_json(explore::read_model(folder.write("model.txt", lightgbm_text))) == expected);
  CHECK(to_json(explore::read_model(folder.write("windows.txt", from_windows))) == expected);

  const auto varied = [](const std::string& from, const std::string& to) {
    return parse_json_model(with(lightgbm_text, from, to));
  };
  CHECK(scores(varied("decision_type=0", "decision_type=8"), {absent, 1}) == Values{0, 3});
  CHECK(scores(varied("decision_type=0", "decision_type=10"), {absent, 1}) == Values{0, 1});
  CHECK(scores(varied("decision_type=0", "decision_type=4"), {0, 1}) == Values{0, 3});
  CHECK_THROWS_WITH(parse_json_model(lightgbm_text.substr(0, 200)), Contains("cut off"));
  CHECK_THROWS_WITH(varied("left_child=-1", "left_child=0"), Contains("tree 0") && Contains("two parents"));
  CHECK_THROWS_WITH(varied("1 2 3", "1 2"), Contains("leaf_value has 2 numbers"));
  CHECK_THROWS_WITH(varied("0.1 0", "0,1 0"), Contains("threshold holds \"0,1\""));
  CHECK_THROWS_WITH(varied("num_leaves=3", "num_leaves=2000000000"), Contains("limit"));
}

TEST_CASE("CatBoost's splits on numbers") {
  const auto model = parse_json_model(catboost);
  CHECK(value_of(model, {0.5, 3}) == 100);
  CHECK(value_of(model, {0.5 + 1e-9, 3}) == 100);  // In float32 that is 0.5.
  CHECK(value_of(model, {0.5 + 1e-7, 3}) == 102);
  CHECK(value_of(model, {absent, absent}) == 120);
  CHECK(value_of(parse_json_model(with(catboost, "RMSE", "Poisson")), {1, 4}) == Approx(std::exp(122)));
  CHECK_THAT(parse_json_model(with(catboost, "RMSE", "PythonUserDefinedPerObject")).assumptions().at(0),
             Contains("raw score"));

  const std::string pairs = with(with(catboost, "0, 1, 10, 11", "0, 1, 2, 3, 4, 5, 6, 7"), "[100]", "[0, 1]");
  CHECK(scores(parse_json_model(with(pairs, "RMSE", "MultiClass")), {1, 0}) == Values{4, 7});
  CHECK_THROWS_WITH(parse_json_model(with(pairs, "RMSE", "MultiRMSE")),
                    Contains("one model for each target"));

  const std::string nested = with(catboost, "\"oblivious_trees", R"("trees": [{"left": {"value": 1},
    "right": {"value": 2}, "split": {"split_type": "FloatFeature", "float_feature_index": 1, "border": 3}}], "unread)");
  CHECK(value_of(parse_json_model(nested), {0, 3}) == 102);
  CHECK(value_of(parse_json_model(nested), {0, 4}) == 104);
}

TEST_CASE("CatBoost's categories") {
  const std::string text = catboost_with_categories();
  const auto model = parse_json_model(text);
  CHECK(model.classes() == std::vector<std::string>{"no", "yes"});
  CHECK(model.features()[0].categories == std::vector<std::string>{"own", "rent"});
  CHECK(model.features()[2].categories == std::vector<std::string>{"permanent", "temporary"});
  CHECK(scores(model, {0, 1, 1})[1] == 0);   // 1.5 / 10
  CHECK(scores(model, {0, 0, 1})[1] == 1);   // The prior, 0.5.
  CHECK(scores(model, {1, 0, 0})[1] == 10);  // 0.5 / 10
  CHECK(scores(model, {1, 1, 0})[1] == 11);  // 8.5 / 10
  CHECK(scores(model, {2, 1, 2})[1] == 1);   // New categories.
  CHECK_FALSE(model.features()[0].accepts_missing);
  CHECK(scores(parse_json_model(with(text, "\"own\"", "\"nan\"")), {absent, 1, 1})[1] == 0);
  CHECK_THROWS_WITH(parse_json_model(with(text, "cat_features_hash", "unread")), Contains("pool="));
  CHECK_THROWS_WITH(parse_json_model(with(text, "\"hash\": 7", "\"hash\": 8")), Contains("pool="));

  const auto stating = [&](const std::string& levels) {
    return parse_json_model(with(text, "\"home\",", R"("home", "categories": [)" + levels + "],"));
  };
  CHECK(scores(stating(R"("own", "rent")"), {1, 1, 0})[1] == 11);
  CHECK_THROWS_WITH(stating(R"("own")"), Contains("home") && Contains("every category"));
  CHECK_THROWS_WITH(stating(R"("own", "rent", "True")"), Contains("\"True\" is given"));
  CHECK_THROWS_WITH(parse_json_model(with(text, "\"job\",", R"("job", "categories": ["permanent"],)")),
                    Contains("job") && Contains("every category"));
}
