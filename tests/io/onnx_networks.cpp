#include <algorithm>
#include <cmath>
#include <numeric>

#include "onnx_builder.hpp"

using namespace io_tests;

namespace {

Values random_values(std::mt19937& random, int count) {
  Values values(count);
  for (double& value : values) value = static_cast<double>(random() % 2001) / 500 - 2;
  return values;
}

/// One node from x, flattened into the scores.
Values through(Onnx graph, const std::string& op, const Strings& inputs, const Strings& attributes,
               const Values& x) {
  return scores(
      graph.node(op, inputs, {"z"}, attributes).node("Flatten", {"z"}, {"y"}, {ints("axis", {0})}).read(), x);
}

Onnx taking(const Integers& shape, int opset = 17) {
  return Onnx(opset).input("x", shape);
}

}  // namespace

TEST_CASE("ONNX: a convolution matches its definition") {
  const int stride = GENERATE(1, 2);
  const int dilation = GENERATE(1, 2);
  const int groups = GENERATE(1, 2);
  CAPTURE(stride, dilation, groups);
  std::mt19937 random(1);
  const int per_group = 2 / groups;
  const Values x = random_values(random, 2 * 5 * 6);
  const Values w = random_values(random, 4 * per_group * 2 * 3);
  const Values bias = random_values(random, 4);

  // The padding is 1 above, 0 to the left, 0 below and 2 to the right.
  Values expected;
  for (int f = 0; f < 4; ++f) {
    for (int top = -1; top + dilation < 5; top += stride) {
      for (int left = 0; left + 2 * dilation < 8; left += stride) {
        double sum = bias[f];
        for (int k = 0; k < per_group * 6; ++k) {
          const int channel = (groups == 2 ? f / 2 : 0) + k / 6;
          const int row = top + k / 3 % 2 * dilation;
          const int column = left + k % 3 * dilation;
          if (row >= 0 && column < 6) sum += w[f * per_group * 6 + k] * x[channel * 30 + row * 6 + column];
        }
        expected.push_back(sum);
      }
    }
  }
  const Onnx graph = taking({1, 2, 5, 6}).weights("w", {4, per_group, 2, 3}, w).weights("b", {4}, bias);
  const Strings attributes{ints("pads", {1, 0, 0, 2}), ints("strides", {stride, stride}),
                           ints("dilations", {dilation, dilation}), ints("group", {groups})};
  CHECK_THAT(through(graph, "Conv", {"x", "w", "b"}, attributes, x), near(expected));
}

TEST_CASE("ONNX: pools treat padding and overhang as specified") {
  const auto pool = [](const std::string& op, const Strings& attributes) {
    return through(taking({1, 1, 5}), op, {"x"}, attributes, {-4, -1, -7, 2, -5});
  };
  const std::string two = ints("kernel_shape", {2});
  const std::string step = ints("strides", {2});
  CHECK_THAT(pool("MaxPool", {ints("kernel_shape", {3}), ints("pads", {1, 1})}), near({-1, -1, 2, 2, 2}));
  CHECK_THAT(pool("MaxPool", {two, step}), near({-1, 2}));
  CHECK_THAT(pool("MaxPool", {two, step, ints("ceil_mode", {1})}), near({-1, 2, -5}));
  CHECK_THAT(pool("MaxPool", {two, ints("dilations", {2})}), near({-4, 2, -5}));
  CHECK_THAT(pool("AveragePool", {two, step, strings("auto_pad", {"SAME_UPPER"})}), near({-2.5, -2.5, -5}));
  CHECK_THAT(pool("AveragePool", {two, step, strings("auto_pad", {"SAME_LOWER"})}), near({-4, -4, -1.5}));
  const std::string counted = ints("count_include_pad", {1});
  CHECK_THAT(pool("AveragePool", {two, step, counted, ints("pads", {1, 0})}), near({-2, -4, -1.5}));
  CHECK_THAT(pool("AveragePool", {two, step, counted, ints("ceil_mode", {1})}), near({-2.5, -2.5, -5}));
  CHECK_THAT(through(taking({1, 2, 2}), "GlobalAveragePool", {"x"}, {}, {1, 3, 5, 9}), near({2, 7}));
}

TEST_CASE("ONNX: pooling after ReLU needs one ReLU for a window") {
  const auto model = taking({1, 1, 8})
                         .node("Relu", {"x"}, {"h"})
                         .node("MaxPool", {"h"}, {"y"}, {ints("kernel_shape", {4}), ints("strides", {4})})
                         .read();
  CHECK(scores(model, {-1, -3, -2, -4, 1, -1, 5, 2}) == Values{0, 5});
  CHECK(model.network()->layers().at(2).weights.rows() == 2);
}

TEST_CASE("ONNX: a residual block carries only what is read later") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const Values a = random_values(random, 6);
  const Values b = random_values(random, 6);
  const auto model = taking({0, 2})
                         .weights("a", {2, 3}, a)
                         .weights("b", {3, 2}, b)
                         .node("MatMul", {"x", "a"}, {"p"})
                         .node("Relu", {"p"}, {"h"})
                         .node("Tanh", {"p"}, {"unread"})
                         .node("MatMul", {"h", "b"}, {"q"})
                         .node("Add", {"q", "x"}, {"r"})
                         .node("Relu", {"r"}, {"y"})
                         .read();
  const Values x = random_values(random, 2);
  Values expected = x;
  for (int k = 0; k < 2; ++k) {
    for (int j = 0; j < 3; ++j) expected[k] += std::max(0.0, x[0] * a[j] + x[1] * a[3 + j]) * b[2 * j + k];
    expected[k] = std::max(0.0, expected[k]);
  }
  CHECK_THAT(scores(model, x), near(expected));
  const auto& layers = model.network()->layers();
  REQUIRE(layers.size() == 3);
  CHECK(layers[0].weights.rows() == 5);
  CHECK(layers[1].weights.rows() == 2);
  CHECK_FALSE(model.network()->is_smooth());
}

TEST_CASE("ONNX: affine operators fold into one layer") {
  const Onnx graph = taking({1, 2}).weights("w", {2, 2}, {1, 2, 3, 4}).weights("c", {2}, {10, 20});
  const Strings scaled{floats("alpha", {2}), floats("beta", {0.5})};
  CHECK_THAT(through(graph, "Gemm", {"x", "w", "c"}, scaled, {1, -1}), near({1, 6}));
  CHECK_THAT(through(graph, "Gemm", {"x", "w"}, {ints("transB", {1})}, {1, 2}), near({5, 11}));
  CHECK_THAT(through(graph, "Gemm", {"w", "x"}, {ints("transA", {1}), ints("transB", {1})}, {1, 2}),
             near({7, 10}));
  CHECK_THAT(through(graph, "Sub", {"c", "x"}, {}, {1, 2}), near({9, 18}));
  CHECK_THAT(through(graph, "Div", {"x", "w"}, {}, {3, 2}), near({3, 1, 1, 0.5}));
  CHECK_THAT(through(graph, "Neg", {"x"}, {}, {3, 2}), near({-3, -2}));
  CHECK_THAT(through(graph, "Scaler", {"x"}, {floats("offset", {1, 2}), floats("scale", {4})}, {3, 1}),
             near({8, -4}));
  const Onnx normalised = Onnx(graph).weights("v", {2}, {3, 15});
  CHECK_THAT(
      through(normalised, "BatchNormalization", {"x", "c", "v", "v", "v"}, {floats("epsilon", {1})}, {5, 11}),
      near({13, -5}));
  CHECK(Onnx(graph)
            .node("MatMul", {"x", "w"}, {"p"})
            .node("Gemm", {"p", "w", "c"}, {"y"})
            .read()
            .network()
            ->layers()
            .size() == 1);
}

TEST_CASE("ONNX: values move as specified, in old opsets and new") {
  const Values x{1, 2, 3, 4, 5, 6};
  const Onnx graph =
      taking({1, 2, 3}).integers("last", {-1}).integers("far", {INT64_MIN}).integers("pick", {2, 0});
  CHECK_THAT(through(graph, "Transpose", {"x"}, {}, x), near({1, 4, 2, 5, 3, 6}));
  CHECK_THAT(through(graph, "Gather", {"x", "pick"}, {ints("axis", {2})}, x), near({3, 1, 6, 4}));
  CHECK_THAT(through(graph, "ArrayFeatureExtractor", {"x", "pick"}, {}, x), near({3, 1, 6, 4}));
  CHECK_THAT(through(graph, "Slice", {"x", "last", "far", "last", "last"}, {}, x), near({3, 2, 1, 6, 5, 4}));
  CHECK_THAT(through(taking({1, 2, 3}, 9), "Slice", {"x"},
                     {ints("starts", {1}), ints("ends", {9}), ints("axes", {1})}, x),
             near({4, 5, 6}));
  CHECK_THAT(through(graph, "ReduceMean", {"x"}, {ints("axes", {1})}, x), near({2.5, 3.5, 4.5}));
  CHECK_THAT(through(graph, "ReduceSum", {"x", "last"}, {}, x), near({6, 15}));
  CHECK_THAT(
      through(Onnx(graph).weights("c", {1, 2, 1}, {8, 9}), "Concat", {"x", "c"}, {ints("axis", {-1})}, x),
      near({1, 2, 3, 8, 4, 5, 6, 9}));

  const auto old_form = taking({1, 2}, 7)
                            .node("Unsqueeze", {"x"}, {"u"}, {ints("axes", {0})})
                            .node("Clip", {"u"}, {"c"}, {floats("min", {-1}), floats("max", {6})})
                            .node("Squeeze", {"c"}, {"y"}, {ints("axes", {1})})
                            .read();
  const auto new_form = taking({1, 2}, 21)
                            .integers("a", {0})
                            .weights("lo", {}, {-1})
                            .weights("hi", {}, {6})
                            .input("lo", {})
                            .node("Unsqueeze", {"x", "a"}, {"u"})
                            .node("Clip", {"u", "lo", "hi"}, {"c"})
                            .node("Dropout", {"c"}, {"d", "mask"})
                            .node("Squeeze", {"d", "a"}, {"y"})
                            .read();
  CHECK(scores(old_form, {-3, 7}) == Values{-1, 6});
  CHECK(scores(new_form, {-3, 7}) == Values{-1, 6});
}

TEST_CASE("ONNX: activations keep their parameters") {
  const Onnx graph = taking({1, 2}).weights("s", {2}, {0.25, 0.5});
  const Values x{-2, 1};
  CHECK_THAT(through(graph, "PRelu", {"x", "s"}, {}, {-2, -2}), near({-0.5, -1}));
  CHECK_THAT(through(graph, "LeakyRelu", {"x"}, {}, x), near({-0.02, 1}, 1e-8));
  CHECK_THAT(through(graph, "Elu", {"x"}, {floats("alpha", {2})}, x), near({2 * (std::exp(-2) - 1), 1}));
  CHECK_THAT(through(graph, "Gelu", {"x"}, {}, x), near({-0.0455003, 0.8413447}, 1e-7));
  CHECK_THAT(through(graph, "Gelu", {"x"}, {strings("approximate", {"tanh"})}, x),
             near({-0.0454023, 0.8411920}, 1e-7));
  CHECK_THAT(through(graph, "HardSigmoid", {"x"}, {floats("alpha", {0.375})}, x), near({0, 0.875}));
  CHECK_THAT(through(graph, "Abs", {"x"}, {}, x), near({2, 1}));
  CHECK_THAT(through(graph, "Max", {"x", "s"}, {}, x), near({0.25, 1}));
  CHECK_THAT(through(graph, "Min", {"x", "s"}, {}, x), near({-2, 0.5}));
}

TEST_CASE("ONNX: scores are taken before a final softmax or sigmoid") {
  CHECK(through(taking({1, 2}), "Softmax", {"x"}, {}, {3, 1}) == Values{3, 1});
  CHECK(through(taking({1, 2, 2}, 11), "LogSoftmax", {"x"}, {}, {3, 1, 0, 2}) == Values{3, 1, 0, 2});
  CHECK(through(taking({1, 1}), "Sigmoid", {"x"}, {}, {3}) == Values{0, 3});
  const auto pair = taking({1, 1})
                        .weights("one", {}, {1})
                        .integers("names", {7, 4})
                        .node("Sigmoid", {"x"}, {"p"})
                        .node("Sub", {"one", "p"}, {"q"})
                        .node("Concat", {"q", "p"}, {"both"}, {ints("axis", {1})})
                        .node("ArgMax", {"both"}, {"k"}, {ints("axis", {1})})
                        .node("ArrayFeatureExtractor", {"names", "k"}, {"y"})
                        .read();
  CHECK(scores(pair, {3}) == Values{0, 3});
  CHECK(pair.classes() == Strings{"7", "4"});

  // Two-class logistic regression in float64: the label comes from (-z, z), the confidence from sigmoid(z).
  const auto mirrored = taking({1, 1})
                            .weights("w", {1, 2}, {-2, 2})
                            .integers("one", {1})
                            .node("MatMul", {"x", "w"}, {"z"})
                            .node("ArgMax", {"z"}, {"label"}, {ints("axis", {1})})
                            .output("label")
                            .node("Sigmoid", {"z"}, {"p"})
                            .node("Abs", {"p"}, {"a"})
                            .node("ReduceSum", {"a", "one"}, {"n"})
                            .node("Div", {"p", "n"}, {"y"})
                            .read();
  CHECK(scores(mirrored, {3}) == Values{0, 6});
}

TEST_CASE("ONNX: what cannot be explained is refused by name") {
  const auto refusal = [](const std::string& op, const Strings& inputs, const Strings& attributes = {}) {
    return through(taking({1, 2, 2}), op, inputs, attributes, {});
  };
  CHECK_THROWS_WITH(
      taking({1, 2}).node("LSTM", {"x"}, {"h"}).node("Erf", {"h"}, {"y"}).read(),
      Contains("LSTM at node \"to_h\"") && Contains("Erf at node \"to_y\"") && Contains("opset 20"));
  CHECK_THROWS_WITH(refusal("Relu", {"x"}, {ints("gain", {2})}), Contains("to_z") && Contains("\"gain\""));
  CHECK_THROWS_WITH(refusal("Mul", {"x", "x"}), Contains("must be a constant"));
  CHECK_THROWS_WITH(refusal("Softmax", {"x"}), Contains("does not span"));
  CHECK_THROWS_WITH(refusal("Normalizer", {"x"}), Contains("norm"));
  CHECK_THROWS_WITH(refusal("ArgMax", {"x"}, {ints("select_last_index", {1})}), Contains("ties"));
  CHECK_THROWS_WITH(refusal("Cast", {"x"}, {ints("to", {7})}), Contains("rounded"));
  CHECK_THROWS_WITH(refusal("Cast", {"x"}, {ints("to", {10})}), Contains("float32"));
  CHECK_THROWS_WITH(refusal("BatchNormalization", {"x"}, {ints("training_mode", {1})}),
                    Contains("evaluation mode"));
  CHECK_THROWS_WITH(taking({1, 2}).node("LogSoftmax", {"x"}, {"p"}).node("Abs", {"p"}, {"y"}).read(),
                    Contains("End the model at its LogSoftmax"));
  CHECK_THROWS_WITH(taking({1, 2}).output("x").node("Neg", {"x"}, {"y"}).read(), Contains("several outputs"));
  CHECK_THROWS_WITH(taking({1, 2}, 6).node("Relu", {"x"}, {"y"}).read(), Contains("later opset"));
  CHECK_THROWS_WITH(taking({1, 0}).node("Relu", {"x"}, {"y"}).read(), Contains("no fixed size"));
}

TEST_CASE("ONNX: corrupt and oversized files are refused") {
  const std::string whole =
      taking({1, 2}).weights("w", {2, 2}, {1, 2, 3, 4}).node("MatMul", {"x", "w"}, {"y"}).bytes();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_WITH(explore::parse_onnx(whole.substr(0, size)), Contains("cut off"));
  }
  const auto multiplied = [](Onnx graph) { return graph.node("MatMul", {"x", "w"}, {"y"}).read(); };
  CHECK_THROWS_WITH(multiplied(taking({1, 2}).weights("w", {1 << 20, 1 << 20}, {1})),
                    Contains("values in a tensor"));
  CHECK_THROWS_WITH(multiplied(taking({1, 2}).weights("w", {2, 2}, {1})), Contains("do not fill"));
  CHECK_THROWS_WITH(multiplied(taking({1, 2}).weights("w", {2, 1}, {1, absent})), Contains("not finite"));
  CHECK_THROWS_WITH(taking({1, 1}).integers("s", {1, 1 << 20}).node("Expand", {"x", "s"}, {"y"}).read(),
                    Contains("depends on the inputs"));
  CHECK_THROWS_WITH(multiplied(taking({1, 1 << 20})), Contains("features"));
  CHECK_THROWS_WITH(taking({1, 2}).node("Relu", {"y"}, {"h"}).node("Relu", {"h"}, {"y"}).read(),
                    Contains("cycle"));
}

TEST_CASE("ONNX: external weights come from the model's folder alone") {
  const Folder folder;
  const std::string values("skip\x00\x00\x00\x40\x00\x00\x40\x40", 12);  // 2 and 3 as float32.
  folder.write("model/w.data", values);
  const auto outside = folder.write("w.data", values);
  std::filesystem::create_symlink(outside, folder.path() / "model" / "link.data");
  const auto read = [&](const std::string& location, const std::string& offset = "4") {
    const std::string fields = message([&](auto& w) {
      for (const auto& [key, value] : {std::pair{"location", location}, {"offset", offset}}) {
        protozero::pbf_writer entry(w, 13);
        entry.add_string(1, key);
        entry.add_string(2, value);
      }
      w.add_int32(14, 1);
    });
    const Onnx graph = taking({1, 2}).tensor("w", {2}, float32, fields).node("Mul", {"x", "w"}, {"y"});
    return explore::read_onnx(folder.write("model/m.onnx", graph.bytes()));
  };
  CHECK(scores(read("w.data"), {1, 2}) == Values{2, 6});
  CHECK_THROWS_WITH(read("../w.data"), Contains("m.onnx") && Contains("outside"));
  CHECK_THROWS_WITH(read(outside.string()), Contains("outside"));
  CHECK_THROWS_WITH(read("link.data"), Contains("outside"));
  CHECK_THROWS_WITH(read("lost.data"), Contains("lost.data") && Contains("not there"));
  CHECK_THROWS_WITH(read("w.data", "8"), Contains("does not hold"));
}

TEST_CASE("ONNX: a PyTorch export gives onnxruntime's scores") {
  CHECK_THAT(scores(explore::read_onnx(data_file("torch_legacy_conv_maxpool.onnx")), {135, 0, 58, 53, 1}),
             near({0.5115715, -1.8101261, 0.3674180}, 1e-5));
}
