#include <catch2/catch.hpp>

#include "explore/explainers/class_subspaces.hpp"
#include "explore/explainers/evaluate.hpp"
#include "explore/explainers/lime.hpp"
#include "explore/explainers/rolex.hpp"
#include "explore/explainers/shap.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

/// Gives scores, and nothing else of the model that it wraps.
struct Opaque {
  using Scalar = double;
  PreparedModel<double> model;

  [[nodiscard]] auto features() const { return model.features(); }
  [[nodiscard]] auto classes() const { return model.classes(); }
  [[nodiscard]] Vec scores(const Vec& x) const { return model.scores(x); }
};

/// The diamond |a| + |b| < 0.5, whose piece in the first quadrant may misstate its scores.
struct Diamond {
  using Scalar = double;
  double corruption = 0;

  [[nodiscard]] static auto features() { return test::features(2); }
  [[nodiscard]] static std::vector<std::string> classes() { return {"out", "in"}; }
  [[nodiscard]] static Vec scores(const Vec& x) { return vec({0, 0.5 - x.cwiseAbs().sum()}); }
  [[nodiscard]] LinearRegion<double> region_at(const Vec& x) const {
    const double a = x[0] < 0 ? -1 : 1;
    const double b = x[1] < 0 ? -1 : 1;
    return {Mat{{0, 0}, {-a, -b}}, vec({0, a + b == 2 ? 0.5 + corruption : 0.5}), Mat{{-a, 0}, {0, -b}},
            Vec::Zero(2)};
  }
};

Mat random_rows(Random& random, Index rows, Index d) {
  Mat result(rows, d);
  for (double& value : result.reshaped()) value = random.uniform(-1, 1);
  return result;
}

/// The definition: each feature's mean gain over all orders and rows.
Vec by_all_orders(const std::function<double(const Vec&)>& output, const Vec& x, const Mat& background) {
  std::vector<Index> order(x.size());
  std::iota(order.begin(), order.end(), 0);
  Vec sum = Vec::Zero(x.size());
  double count = 0;
  do {
    for (Index r = 0; r < background.rows(); ++r, ++count) {
      Vec z = background.row(r);
      for (const Index i : order) {
        sum[i] -= output(z);
        z[i] = x[i];
        sum[i] += output(z);
      }
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return sum / count;
}

}  // namespace

TEST_CASE("tree SHAP matches brute force, on thresholds, categories and missing values") {
  const int seed = GENERATE(range(0, 60));
  const Output output = GENERATE(Output::score, Output::confidence);
  CAPTURE(seed, output);
  Random random(seed);
  auto columns = features(4);
  columns[0].accepts_missing = true;
  columns[3] = {.min = 0, .max = 2, .kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  const TreeEnsemble<double> trees = random_forest(random, columns, 2 + seed % 2, 5, 4);
  const PreparedModel<double> model(trees, seed % 4 == 0 ? DecisionRule{0.3} : DecisionRule{});
  Mat rows = (4 * random_rows(random, 6, 4)).array().round() / 4;
  for (double& code : rows.col(3)) code = static_cast<double>(random.below(3));
  rows(seed % 6, 0) = missing<double>;
  const Vec x = rows.row(0);

  const auto result = shap(model, x, rows, {.output = output});
  const Index own = predict(model, x);
  const auto value = [&](const Vec& z) {
    return (output == Output::score ? trees.scores(z) : trees.confidence(z))[own];
  };
  CHECK(result.status == Status::exact);
  CHECK((result.values - by_all_orders(value, x, rows)).norm() < 1e-12);
  CHECK(result.base + result.values.sum() == Approx(value(x)).margin(1e-12));
}

TEST_CASE("SHAP of a black box is exact by coalitions, and within its error by sampling") {
  Random random(GENERATE(1, 2, 3));
  const Opaque model{PreparedModel<double>(random_network(random, {5, 8, 3}))};
  const Mat background = random_rows(random, 7, 5);
  const Vec x = random_rows(random, 1, 5).row(0);
  const Vec truth =
      by_all_orders([&](const Vec& z) { return confidence(model, z)[predict(model, x)]; }, x, background);
  CHECK((shap(model, x, background).values - truth).norm() < 1e-12);

  const auto sampled = shap(model, x, background, {.exact_until = 2, .threads = 3});
  CHECK(sampled.status == Status::estimated);
  CHECK(((sampled.values - truth).cwiseAbs().array() <= sampled.errors.array()).all());
  CHECK(sampled.errors.maxCoeff() < 0.02);
  CHECK(sampled.values == shap(model, x, background, {.exact_until = 2, .threads = 1}).values);

  const auto hurried = shap(model, x, background, {.budget = {.seconds = 0, .cells = 3}});
  CHECK(hurried.status == Status::estimated);
  CHECK(hurried.values.sum() == Approx(truth.sum()));
  CHECK_THROWS_WITH(shap(model, x, Mat(0, 5)), Catch::Contains("no rows"));
}

TEST_CASE("SHAP of a network, a block of coalitions at a time, is that of its black box") {
  const int seed = GENERATE(range(0, 8));
  const ShapOptions options{.output = GENERATE(Output::score, Output::confidence), .class_index = seed % 2};
  CAPTURE(seed, options.output);
  Random random(seed);
  auto columns = features(10);
  columns[0].accepts_missing = true;
  columns[9] = {.kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  std::vector<EncodedInput<double>> encoding{{0, {}, 0.2}, {9, {0, 1, 0, 0}}, {9, {0, 0, 1, 0}}};
  for (Index i = 1; i < 9; ++i) encoding.push_back({i});
  const Activation<double> hidden = seed < 4 ? relu : Activation<double>{ActivationKind::tanh};
  const Network<double> network(random_network(random, {11, 7, 5, seed % 4 < 2 ? 1 : 3}, hidden).layers(),
                                columns, {}, encoding);
  Mat rows = random_rows(random, 3, 10);
  rows.col(9) = vec({0, 1, 2});
  rows(seed % 3, 0) = missing<double>;
  const Vec x = rows.row(0);
  const Vec truth = shap(Opaque{PreparedModel<double>(network)}, x, rows, options).values;
  CHECK((shap(network, x, rows, options).values - truth).norm() < 1e-12);
  const PreparedModel<double> strict(network, seed % 4 < 2 ? DecisionRule{0.3} : DecisionRule{});
  CHECK((shap(strict, x, rows, options).values - truth).norm() < 1e-12);
}

TEST_CASE("LIME recovers a linear score, and decides at the model's threshold") {
  Random random(1);
  const Mat background = random_rows(random, 200, 3);
  const PreparedModel<double> model(half_space(vec({2, -1, 0}), 0.5), {.threshold = 0.6});
  const Vec x = vec({0, 0.05, 0.3});
  const auto result = lime(model, x, background, Cube{}, {.output = Output::score});
  CHECK((result.weights.cwiseQuotient(result.scale) - vec({2, -1, 0})).norm() < 0.01);
  CHECK(result.intercept == Approx(model.scores(result.mean)[1]).margin(0.01));
  CHECK(result.fidelity > 0.99);
  CHECK(lime(model, x, background, Ball{0.5}).fidelity > 0.95);
  CHECK(lime(Opaque{model}, x, Mat()).weights == lime(Opaque{model}, x, Mat()).weights);
}

TEST_CASE("LIME weighs having a category, and leaves a missing value out") {
  auto columns = features(2);
  columns[0].accepts_missing = true;
  columns[1] = {.kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  const TreeEnsemble<double> model(
      {{{.feature = 1, .left = 1, .right = 2, .rule = SplitRule::one_of, .categories = {2}},
        {.scores = {0, 3}},
        {.scores = {1, 0}}}},
      columns);
  const auto result = lime(model, vec({missing<double>, 2}), Mat(), Cube{}, {.output = Output::score});
  CHECK(result.weights[0] == 0);
  CHECK(result.weights[1] == Approx(3).margin(0.01));
  CHECK(result.surrogate.predict(vec({missing<double>, 0})) == 0);
  CHECK(result.fidelity == 1);
}

TEST_CASE("the ROLEX-style baseline fits a plane to a wall, and a tree to a corner") {
  Random random(2);
  const Mat background = random_rows(random, 100, 2);
  const auto wall =
      rolex_style(Opaque{PreparedModel<double>(half_space(vec({1, 2}), 0))}, vec({0.02, 0}), background);
  CHECK(wall.linear);
  CHECK(wall.fidelity > 0.95);
  CHECK(background.row(*wall.opposite_row).dot(vec({1, 2})) < 0);

  const TreeEnsemble<double> three(
      {{{0, 0, 1, 2}, {.scores = {1, 0, 0}}, {1, 0, 3, 4}, {.scores = {0, 1, 0}}, {.scores = {0, 0, 1}}}},
      features(2));
  const auto corner = rolex_style(three, vec({0.01, 0.01}), background);
  CHECK_FALSE(corner.linear);
  CHECK(corner.fidelity > 0.95);
}

TEST_CASE("class subspaces have the fidelity 1, until a piece is corrupted") {
  const auto scores = [](const Diamond& model) {
    const PreparedModel<double> ready(model);
    return evaluate(model, Mat{{0.25, 0.25}, {-0.25, 0.25}, {0.9, 0.9}},
                    [&](const Vec& x, std::uint64_t) { return ClassSubspaces(ready, x); }, Cube{},
                    {.labels = {0, 1, std::nullopt}, .samples = 4000});
  };
  const Evaluation sound = scores({});
  CHECK(sound.fidelity.mean == 1);
  CHECK(sound.fidelity.instances == 2);
  CHECK(sound.robustness.mean == 0);
  CHECK(sound.robustness_right.instances == 1);
  CHECK(sound.robustness_wrong.instances == 1);
  // The line moves by 0.2, across 3/8 of the first instance's square.
  CHECK(*scores({0.2}).fidelity.mean == Approx(1 - 3.0 / 16).margin(0.015));
}

TEST_CASE("class subspaces agree with networks, forests and smooth networks") {
  Random random(4);
  const Mat instances = random_rows(random, 10, 3) / 2;
  const auto fidelity = [&](const auto& plain) {
    const PreparedModel<double> model(plain);
    const auto explain = [&](const Vec& x, std::uint64_t) { return ClassSubspaces(model, x); };
    return evaluate(model, instances, explain, Cube{0.3}, {.samples = 200, .perturbations = 1})
        .fidelity.mean.value();
  };
  CHECK(fidelity(random_network(random, {3, 8, 8, 3})) == 1);
  CHECK(fidelity(random_forest(random, features(3), 3, 5, 3)) == 1);
  CHECK(fidelity(random_network(random, {3, 8, 3}, {ActivationKind::tanh})) > 0.995);
}

TEST_CASE("robustness is the share that an explanation's boundary sweeps") {
  struct Wall {
    double at;
    [[nodiscard]] Index predict(const Vec& z) const { return z[0] > at ? 1 : 0; }
  };
  const Evaluation result =
      evaluate(Diamond{}, Mat::Zero(300, 2), [](const Vec& x, std::uint64_t) { return Wall{x[0]}; });
  CHECK(*result.robustness.mean == Approx(0.035 / 2 / 0.2).margin(0.005));
  CHECK_FALSE(result.fidelity.mean);
}
