// Regressors, their cuts, and the range of an output.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/brute_force.hpp"
#include "support/formulas.hpp"

using namespace explore;
using namespace explore::test;

namespace {

Network<double> regressor(const Network<double>& network, ScoreKind kind = ScoreKind::value) {
  return Network<double>(network.layers(), network.features(), {}, {}, kind);
}

/// Holds a range against the outputs at some points. With `are_all`, they include its ends.
void check_range(const OutputRange<double>& range, const std::function<double(const Vec&)>& output,
                 const std::vector<std::vector<double>>& values, bool are_all) {
  detail::Interval<double> seen{HUGE_VAL, -HUGE_VAL};
  for_each_combination(values, [&](const Vec& z) {
    seen = {std::min(seen.lower, output(z)), std::max(seen.upper, output(z))};
  });
  CHECK(output(range.least.point) == range.least.value);
  CHECK(output(range.greatest.point) == range.greatest.value);
  CHECK(range.least.bound <= seen.lower + 1e-9);
  CHECK(range.greatest.bound >= seen.upper - 1e-9);
  if (!are_all) return;
  CHECK(range.status == Status::exact);
  CHECK(range.least.value == Approx(seen.lower).margin(1e-12));
  CHECK(range.greatest.value == Approx(seen.upper).margin(1e-12));
}

const Cube whole{1};

}  // namespace

TEST_CASE("a linear regressor's range and its distance to a cut have closed forms under each link") {
  const auto [kind, value] = GENERATE(table<ScoreKind, double (*)(double)>(
      {{ScoreKind::value, [](double z) { return z; }},
       {ScoreKind::log_value, [](double z) { return std::exp(z); }},
       {ScoreKind::log1p_value, [](double z) { return std::exp(z) - 1; }},
       {ScoreKind::logit_value, [](double z) { return 1 / (1 + std::exp(-z)); }}}));
  const Network<double> model = regressor(half_space(vec({3, -4}), 1), kind);
  const Vec x = vec({0.1, 0.2});
  CHECK(predict_value(model, x) == Approx(value(0.5)));

  const auto range = output_range(model, x);
  CHECK(range.status == Status::exact);
  CHECK(range.least.value == Approx(value(0.5 - 7 * 0.2)));
  CHECK(range.greatest.value == Approx(value(0.5 + 7 * 0.2)));
  CHECK(range.greatest.point.isApprox(vec({0.3, 0})));

  const PreparedModel bands(model, {.cuts = {value(-2), value(1.5)}});
  CHECK(predict(bands, x) == 1);
  CHECK(predict_value(bands, x) == Approx(value(0.5)));
  const auto nearest = nearest_boundary(bands, x, {.metric = {.units = Units::raw}});
  CHECK(nearest.boundary->to_class == 2);
  CHECK(nearest.boundary->distance == Approx(1.0 / 5));
  CHECK(output_range(bands, x).least.value == Approx(range.least.value));
}

TEST_CASE("a regressor has no classes without cuts, and no threshold") {
  const Network<double> model = regressor(half_space(vec({1, 1}), 0), ScoreKind::log_value);
  const Vec x = vec({0, 0});
  CHECK_THROWS_WITH(nearest_boundary(model, x), Catch::Contains("regressor"));
  CHECK_THROWS_WITH(class_probabilities(PreparedModel(model), x), Catch::Contains("cuts"));
  CHECK_THROWS_WITH(PreparedModel(model, {.threshold = 0.5}), Catch::Contains("regressor"));
  CHECK_THROWS_WITH(PreparedModel(model, {.cuts = {-1}}), Catch::Contains("never crosses"));
  CHECK_THROWS_WITH(predict_value(half_space(x, 1), x), Catch::Contains("classifier"));
  CHECK(predict(PreparedModel(model, {.cuts = {1}}), x) == 0);  // A value on a cut belongs below.
}

TEST_CASE("a value on a cut belongs below, however its parts were rounded") {
  // Forests of equal trees, whose mean is 1 up to x = 0 and `rating` beyond.
  const bool as_floats = GENERATE(false, true);
  for (const int count : {3, 7, 10, 49}) {
    const auto leaf = [&](double value) {
      return TreeNode<double>{.scores = {0, as_floats ? static_cast<float>(value / count) : value / count}};
    };
    for (const double rating : {2, 3, 4, 5}) {
      CAPTURE(count, rating);
      const Tree<double> tree{{.left = 1, .right = 2}, leaf(1), leaf(rating)};
      const TreeEnsemble<double> forest(std::vector(count, tree), features(1), {},
                                        {.score_kind = ScoreKind::value});
      CHECK(predict(PreparedModel(forest, {.cuts = {1, rating}}), vec({0.5})) == 1);
      CHECK(predict(PreparedModel(forest, {.cuts = {rating - 1e-5}}), vec({0.5})) == 1);
      CHECK_FALSE(nearest_boundary(PreparedModel(forest, {.cuts = {rating}}), vec({-0.5})).boundary);
      CHECK(nearest_boundary(PreparedModel(forest, {.cuts = {1}}), vec({0.5})).boundary);
    }
  }

  const std::vector<double> cuts{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
  const PreparedModel bands(regressor(half_space(vec({1}), 0)), {.cuts = cuts});
  for (Index k = 0; k < std::ssize(cuts); ++k) {
    CHECK(predict(bands, vec({cuts[k]})) == k);
    CHECK(predict(bands, vec({cuts[k] + 1e-12})) == k + 1);
  }
}

TEST_CASE("SHAP and LIME explain a regressor's value") {
  const Network<double> model = regressor(half_space(vec({3, -4}), -10));
  const Mat background{{0, 0}, {0.5, -0.5}};
  CHECK(shap(model, vec({1, 1}), background).values.isApprox(vec({3 * 0.75, -4 * 1.25})));
  const auto fit = lime(model, vec({0, 0}), background);
  CHECK(fit.weights.cwiseQuotient(fit.scale).isApprox(vec({3, -4}), 0.01));
  CHECK(fit.fidelity > 0.999);
}

TEST_CASE("the range of trees is that of brute force") {
  Random random(5);
  for (int round = 0; round < 24; ++round) {
    CAPTURE(round);
    const Index classes = round % 3 == 2 ? 3 : 2;
    const TreeEnsemble<double> trees = random_forest(random, features(3), classes, 6, 3);
    const ScoreKind kind = round % 3 == 0 ? ScoreKind::log_value : ScoreKind::softmax;
    const TreeEnsemble<double> model(trees.trees(), trees.features(), {}, {.score_kind = kind});
    const Vec x = random_point(random, domain_of(model.features()));
    const Index k = round % 3 == 0 ? 1 : predict(model, x);
    check_range(
        output_range(model, x, whole, {.budget = unlimited}),
        [&](const Vec& z) { return model.confidence(z)[k]; }, std::vector(3, steps_from(-1, 0.125)), true);
  }
}

TEST_CASE("the range of a network holds every sampled value, and is exact on whole numbers") {
  Random random(6);
  for (int round = 0; round < 12; ++round) {
    CAPTURE(round);
    Network<double> model = regressor(random_network(random, {3, 8, 6, 1}));
    const auto value = [&](const Vec& z) { return predict_value(model, z); };
    const auto range = output_range(model, Vec::Zero(3), whole, {.budget = unlimited});
    CHECK(range.status == Status::exact);
    check_range(range, value, std::vector(3, steps_from(-1, 0.125)), false);

    std::vector<Feature<double>> integers = features(3, -3, 3);
    for (Feature<double>& feature : integers) feature.kind = FeatureKind::integer;
    model.set_features(integers);
    check_range(output_range(model, Vec::Zero(3), whole, {.budget = unlimited}), value,
                std::vector(3, steps_from(-3, 1)), true);
  }
}

TEST_CASE("the range of a curved confidence has bounds that hold, and that close in few features") {
  Random random(7);
  for (int round = 0; round < 8; ++round) {
    CAPTURE(round);
    const AnyModel<double> model = round < 6 ? random_composite(random, 2, round == 4 ? 3 : round)
                                             : AnyModel<double>(random_network(random, {2, 6, 3}));
    const Vec x = Vec::Zero(2);
    const auto range = output_range(model, x, Cube{0.25}, {.budget = {.seconds = 0, .cells = 200'000}});
    check_range(
        range, [&](const Vec& z) { return model.confidence(z)[predict(model, x)]; },
        std::vector(2, steps_from(-0.5, 0.03125)), false);
    CHECK(range.greatest.bound - range.greatest.value < 0.01);
    CHECK(range.least.value - range.least.bound < 0.01);
  }
  const Network<double> wide = random_network(random, {9, 4, 3});
  const Vec x = Vec::Zero(9);
  const auto range = output_range(wide, x, Cube{0.125}, {.budget = unlimited});
  CHECK(range.status == Status::bounded);
  check_range(
      range, [&](const Vec& z) { return confidence(wide, z)[predict(wide, x)]; },
      std::vector(9, steps_from(-0.25, 0.5)), false);
}
