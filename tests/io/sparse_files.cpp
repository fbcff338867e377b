// Networks that are too large for dense layers: from ONNX, in our own file, and behind a pipeline.

#include "explore/io/model_json.hpp"
#include "explore/model/pipeline.hpp"
#include "onnx_builder.hpp"

using namespace io_tests;

namespace {

/// Units 0 and 1 are the inputs. The scores are (0, relu(a - b) + 2 b - 1).
const std::string small_file = R"({"version": 3, "inputs": 2, "sparse_layers": [
  {"reads": [[0, 1]], "weights": [[1, -1]], "bias": [0], "activation": "relu"},
  {"reads": [[2, 1]], "weights": [[1, 2]], "bias": [-1], "activation": "identity"}]})";

std::string small_file_with(const std::string& old_text, const std::string& new_text) {
  return std::string(small_file).replace(small_file.find(old_text), old_text.size(), new_text);
}

}  // namespace

TEST_CASE("ONNX: a long convolution stays sparse, and is written and read back") {
  constexpr int length = 9000;
  const auto model = Onnx()
                         .input("x", {1, 1, length})
                         .weights("w", {1, 1, 3}, {1, -2, 0.5})
                         .node("Conv", {"x", "w"}, {"c"}, {ints("pads", {1, 1})})
                         .node("Relu", {"c"}, {"h"})
                         .node("Add", {"h", "x"}, {"s"})
                         .node("MaxPool", {"s"}, {"p"}, {ints("kernel_shape", {2}), ints("strides", {2})})
                         .node("GlobalAveragePool", {"p"}, {"m"})
                         .node("Flatten", {"m"}, {"y"})
                         .read();
  CHECK(model.network() == nullptr);
  Values x;
  for (int i = 0; i < length; ++i) x.push_back(std::sin(1.0 * i * i));
  const auto at = [&](int i) { return i < 0 || i >= length ? 0 : x[i]; };
  const auto summed = [&](int i) { return std::max(at(i - 1) - 2 * at(i) + at(i + 1) / 2, 0.0) + at(i); };
  double mean = 0;
  for (int i = 0; i < length; i += 2) mean += std::max(summed(i), summed(i + 1)) * 2 / length;
  CHECK_THAT(scores(model, x), near({0, mean}));

  const std::string text = explore::to_json(model);
  CHECK_THAT(text, Contains("\"version\": 3"));
  CHECK(scores(explore::parse_json_model(text), x) == scores(model, x));
}

TEST_CASE("sparse layers read any earlier unit, and nothing else") {
  CHECK_THAT(scores(explore::parse_json_model(small_file), {5, 3}), near({0, 7}));
  const auto refusal = [](const std::string& old_text, const std::string& new_text,
                          const std::string& words) {
    CHECK_THROWS_WITH(explore::parse_json_model(small_file_with(old_text, new_text)), Contains(words));
  };
  refusal("[[0, 1]]", "[[0, 2]]", "reads unit 2");
  refusal("[[0, 1]]", "[[-1, 1]]", "reads unit -1");
  refusal("[[0, 1]]", "[[0]]", "2 weights for 1 reads");
  refusal("[0]", "[0, 1]", "2 biases");
  refusal("identity", "relu", "gives a score");
  refusal("\"inputs\": 2", "\"inputs\": 0", "at least one input");
  refusal("\"inputs\": 2", R"("inputs": 2, "features": [{"name": "a"}])", "has 2 inputs");
}

TEST_CASE("a sparse network behind a pipeline reads the user's features") {
  using Kind = explore::ColumnStep::Kind;
  const auto model = explore::behind_pipeline(
      explore::parse_json_model(small_file), {{.name = "a", .accepts_missing = true}},
      {{{0}, {{Kind::impute, 4}, {Kind::multiply, 3}, {Kind::add, 1}}}, {{0}, {{Kind::flag_missing}}}});
  CHECK_THAT(scores(model, {2}), near({0, 6}));
  CHECK_THAT(scores(model, {absent}), near({0, 13}));
}
