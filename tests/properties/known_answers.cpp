// Properties whose answers are known on paper, and the kinds of model that the brute force leaves out.

#include <catch2/catch.hpp>

#include "subjects.hpp"
#include "support/formulas.hpp"

using namespace explore;
using namespace explore::test;

namespace {

const VerifyOptions brief{.budget = {.seconds = 0, .cells = 3000}};

/// rise * relu(x0 + 1) + fall * relu(x0) + relu(x1) - 1.5
Network<double> bent(double rise, double fall) {
  return Network<double>(
      {{Mat{{1, 0}, {1, 0}, {0, 1}}, vec({1, 0, 0}), {relu}}, {Mat{{rise, fall, 1}}, vec({-1.5})}},
      features(2));
}

Tree<double> stump(Index feature, double threshold, std::vector<double> left, std::vector<double> right) {
  return {{.feature = feature, .threshold = threshold, .left = 1, .right = 2},
          {.scores = std::move(left)},
          {.scores = std::move(right)}};
}

/// Scores (0, x0^3 + x1^2), which it bounds by intervals.
struct Cubic {
  using Scalar = double;
  [[nodiscard]] std::vector<Feature<double>> features() const { return test::features(2); }
  [[nodiscard]] std::vector<std::string> classes() const { return {"low", "high"}; }
  [[nodiscard]] Vec scores(const Vec& x) const { return vec({0, std::pow(x[0], 3) + x[1] * x[1]}); }
  [[nodiscard]] ScoreBounds<double> score_bounds(const Box<double>& box) const {
    const double nearest = std::clamp(0.0, box.lower[1], box.upper[1]);
    const double furthest = std::max(-box.lower[1], box.upper[1]);
    return {scores(vec({box.lower[0], nearest})), scores(vec({box.upper[0], furthest}))};
  }
};

}  // namespace

TEST_CASE("a bend is monotone just if the slope behind it is not negative") {
  CHECK(verify(bent(2, -1.5), {.increasing = 0}).verdict == Verdict::proven);
  CHECK(verify(bent(2, -2), {.increasing = 0}).verdict == Verdict::proven);
  const Verification falls = verify(bent(2, -2.001), {.increasing = 0});
  CHECK(falls.verdict == Verdict::violated);
  CHECK(falls.effect == Approx(0.001));
  CHECK(verify(bent(2, -3), {.decreasing = 0}).effect == Approx(2));
  CHECK(verify(bent(2, -3), {.increasing = 0}, {}, {.within = {{0, -1, 0}}}).verdict == Verdict::proven);
}

TEST_CASE("a needle that no sample meets is found") {
  // relu(2 x2 - 1 - 100000 (|x0 - 0.3| + |x1 + 0.7|)) - 0.5
  const double steep = -1e5;
  const Network<double> needle(
      {{Mat{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}}, vec({-0.3, 0.3, 0.7, -0.7, 0}), {relu}},
       {Mat{{steep, steep, steep, steep, 2}}, vec({-1}), {relu}},
       {Mat{{1}}, vec({-0.5})}},
      features(3));
  const Verification found = verify(needle, {.ignores = {2}});
  REQUIRE(found.verdict == Verdict::violated);
  CHECK(found.status == Status::exact);
  CHECK(found.effect == Approx(1));
  CHECK(predict(needle, found.witness[0]) != predict(needle, found.witness[1]));
  CHECK(verify(needle, {.ignores = {2}}, {}, {.within = {{0, 0.30001}}}).verdict == Verdict::proven);
}

TEST_CASE("a vast range hides nothing that happens at its near end") {
  const double far = GENERATE(1e9, 1e12, 1e18, -1e18);
  CAPTURE(far);
  const double away = far > 0 ? 1 : -1;
  const std::vector<Feature<double>> vast{{"a", std::min(far, 0.0), std::max(far, 0.0)}, {"b", 0, 1}};
  // b - 0.5 - relu(|a| - 10)
  const Network<double> bent({{Mat{{away, 0}, {0, 1}}, vec({-10, 0}), {relu}}, {Mat{{-1, 1}}, vec({-0.5})}},
                             vast);
  const Network<double> straight({{Mat{{-away, 1}}, vec({-0.5})}}, vast);
  for (const Network<double>& model : {bent, straight}) {
    for (const Property& property :
         {Property{.always = 0}, Property{.ignores = {1}}, Property{.decreasing = 1}}) {
      const Verification found = verify(model, property);
      CHECK(found.verdict == Verdict::violated);
      CHECK(found.effect_bound.value_or(1) >= 1 - 1e-9);
    }
    CHECK_FALSE(verify(model, {.always = 1}).region->conditions.empty());
    CHECK(verify(model, {.increasing = 1}).verdict == Verdict::proven);
  }
}

TEST_CASE("large networks that are alike, or whose weights are positive, need no split") {
  Random random(3);
  const Activation<double> hidden{GENERATE(ActivationKind::relu, ActivationKind::tanh)};
  std::vector<Layer<double>> layers = random_network(random, {20, 60, 40, 1}, hidden).layers();
  for (Layer<double>& layer : layers) layer.weights = layer.weights.cwiseAbs();
  layers[0].weights.col(7).setZero();
  layers[0].weights.col(8) *= -1;
  const Network<double> network(layers, features(20));
  const VerifyOptions few{.budget = {.seconds = 0, .cells = 20}};
  for (const Property& property : {Property{.increasing = 0}, Property{.decreasing = 8},
                                   Property{.ignores = {7}}, Property{.same_as = PreparedModel(network)}}) {
    const Verification found = verify(network, property, {}, few);
    CHECK(found.verdict == Verdict::proven);
    CHECK(found.effect_bound == 0);
  }
}

TEST_CASE("trees that fall and rise by turns are monotone if their sum is") {
  const auto sum_with = [](double fall) {
    return TreeEnsemble<double>(
        {stump(0, 0, {0, 0}, {0, 1}), stump(0, 0, {0, 0}, {0, fall}), stump(1, 0, {0, -2}, {0, 2})},
        features(2));
  };
  CHECK(verify(sum_with(-1), {.increasing = 0}).verdict == Verdict::proven);
  CHECK(verify(sum_with(-1.25), {.increasing = 0}).effect == 0.25);
}

TEST_CASE("votes that tie but for their rounding count as tied") {
  const auto forest = [](double margin) {
    return TreeEnsemble<double>({stump(0, 0, {0.5, 0}, {0, 0.5 + 1e-8}), stump(1, 0, {0.5, 0}, {0, 0.5})},
                                features(2), {}, {.scores_are_confidence = true, .tie_margin = margin});
  };
  const VerifyOptions one_vote{.within = {{1, -1, 0}}};
  CHECK(verify(forest(1e-6), {.always = 0}, {}, one_vote).verdict == Verdict::proven);
  CHECK(verify(forest(1e-6), {.ignores = {0}}, {}, one_vote).verdict == Verdict::proven);
  CHECK(verify(forest(0), {.always = 0}, {}, one_vote).verdict == Verdict::violated);
}

TEST_CASE("a regressor's effect is in its value, behind a link too") {
  const TreeEnsemble<double> counts({stump(0, 0, {0, 1}, {0, 0.5}), stump(1, 0, {0, 0}, {0, 2})}, features(2),
                                    {}, {.score_kind = ScoreKind::log_value});
  const Verification found = verify(counts, {.increasing = 0});
  CHECK(found.status == Status::exact);
  CHECK(found.effect == Approx(std::exp(3) - std::exp(2.5)));
  CHECK(verify(counts, {.increasing = 1}).verdict == Verdict::proven);
  CHECK_THROWS_WITH(verify(counts, {.ignores = {0}}), Catch::Contains("regressor"));
}

TEST_CASE("two models are matched by the names of their columns, categories and classes") {
  const Feature<double> size{"size", 0, 1};
  const auto colour = [](std::vector<std::string> names) {
    return Feature<double>{.name = "colour", .kind = FeatureKind::category, .categories = std::move(names)};
  };
  // Both say yes where size + [colour is red] > 0.5.
  const Network<double> first({{Mat{{1, 1}}, vec({-0.5})}}, {size, colour({"red", "blue"})}, {"no", "yes"},
                              {{0}, {1, {1, 0, 0}}});
  const auto second = [&](double bias) {
    return PreparedModel(Network<double>({{Mat{{-1, -1}}, vec({bias})}}, {colour({"blue", "red"}), size},
                                         {"yes", "no"}, {{0, {0, 1, 0}}, {1}}));
  };
  CHECK(verify(first, {.same_as = second(0.5)}, {}, {.within = {{0, 0.6}}}).verdict == Verdict::proven);
  const Verification found = verify(first, {.same_as = second(0.75)});
  CHECK(found.effect == Approx(0.25));
  CHECK(found.witness_classes == std::vector<Index>{1, 0});
  CHECK(found.witness[0][0] == Approx(0.625).margin(0.125));
  CHECK(found.witness[0][1] == 1);
  CHECK_THROWS_WITH(verify(first, {.same_as = PreparedModel(bent(1, 1))}),
                    Catch::Contains("Only the first has size and colour"));
}

TEST_CASE("a witness is as near to the data as it can be, where no row is one") {
  const Network<double> model = half_space(vec({1, 0, 0}), -0.5);
  const Mat rows{{-0.9, 0.123, 0.4}, {0.1, -0.77, 0.3}, {-0.2, 0.5, 0.5}};
  const Verification found = verify(model, {.always = 0}, rows);
  CHECK(found.rows.empty());
  CHECK(found.nearest_row == 1);
  CHECK(found.distance_from_data == Approx(0.2).margin(0.005));
  CHECK(found.witness[0].tail(2) == vec({-0.77, 0.3}));
  REQUIRE(found.region->conditions.size() == 1);
  CHECK(found.region->conditions[0].lower == Approx(0.5).margin(0.005));
  CHECK(found.region->conditions[0].upper >= 1);
}

TEST_CASE("models that only bound their scores get what those bounds allow") {
  const AnyModel<double> ball = ball_machine(vec({0, 0}), 0.5);
  CHECK(verify(ball, {.always = 1}, {}, {.within = {{0, -0.35, 0.35}, {1, -0.35, 0.35}}}).verdict ==
        Verdict::proven);
  CHECK(verify(ball, {.always = 1}, {}, {.within = {{0, -0.36, 0.36}, {1, -0.36, 0.36}}}).verdict ==
        Verdict::violated);
  CHECK(verify(Cubic{}, {.ignores = {1}}, {}, {.within = {{0, 0.1}}, .budget = brief.budget}).verdict ==
        Verdict::proven);
  const Verification rising = verify(Cubic{}, {.increasing = 0}, {}, brief);
  CHECK(rising.verdict == Verdict::unknown);
  CHECK(rising.stopped_by == StopReason::cells);
  const Verification falling = verify(Cubic{}, {.increasing = 1}, {}, brief);
  CHECK(falling.verdict == Verdict::violated);
  CHECK(falling.effect <= 1);
  CHECK(falling.effect_bound >= 1);
}

TEST_CASE("under any budget, and for any kind of model, no sampled pair passes what is proven") {
  const int seed = GENERATE(range(0, 24));
  CAPTURE(seed);
  Random random(seed);
  const std::vector<Activation<double>> smooth{{ActivationKind::tanh},
                                               {ActivationKind::sigmoid},
                                               {ActivationKind::gelu},
                                               {ActivationKind::gelu_tanh},
                                               {ActivationKind::elu, 2}};
  const AnyModel<double> model = seed % 12 < 6 ? random_composite(random, 2, seed % 12)
                                 : seed % 12 < 11
                                     ? AnyModel(random_network(random, {2, 5, 3, 2}, smooth[seed % 12 - 6]))
                                     : random_tree_committee(random, 2, 2);
  const Property property = seed < 12 ? Property{.increasing = 0} : Property{.ignores = {0}};
  const auto cells = static_cast<std::uint64_t>(GENERATE(1, 40, 600));
  const Verification found =
      verify(model, property, {}, {.of_class = 1, .budget = {.seconds = 0, .cells = cells}});
  const auto lead = [&](const Vec& x) {
    Vec scores = model.scores(x);
    const double own = std::exchange(scores[1], -1e300);
    return own - scores.maxCoeff();
  };
  for (int n = 0; n < 300; ++n) {
    const Vec a = random_point(random, domain_of(model.features()));
    const Vec b = vec({random.uniform(seed < 12 ? a[0] : -1, 1), a[1]});
    REQUIRE(lead(a) - lead(b) <= *found.effect_bound + 1e-9);
    if (seed >= 12 && found.verdict == Verdict::proven) REQUIRE(predict(model, a) == predict(model, b));
  }
  if (found.effect > 0)
    CHECK(lead(found.effect_points[0]) - lead(found.effect_points[1]) == Approx(*found.effect));
}

TEST_CASE("a property that does not fit the model is refused by name") {
  Random random(0);
  const std::vector<Feature<double>> all = mixed_features(random, true);
  const AnyModel<double> model = mixed_model(random, all, Kind::trees, 3);
  using Catch::Contains;
  CHECK_THROWS_WITH(verify(model, {}), Contains("Give one"));
  CHECK_THROWS_WITH(verify(model, {.ignores = {0}, .always = 0}), Contains("has 2 of"));
  CHECK_THROWS_WITH(verify(model, {.ignores = {9}}), Contains("feature 9"));
  CHECK_THROWS_WITH(verify(model, {.increasing = colour}), Contains("x2") && Contains("no order"));
  CHECK_THROWS_WITH(verify(model, {.increasing = amount}), Contains("3 classes"));
  CHECK_THROWS_WITH(verify(model, {.always = 3}), Contains("from 0 to 2"));
  CHECK_THROWS_WITH(verify(model, {.always = 0}, {}, {.within = {{count, 0.2, 0.8}}}),
                    Contains("no whole value of") && Contains("x1"));
  CHECK_THROWS_WITH(verify(model, {.always = 0}, {}, {.within = {{colour, 0, 1}}}),
                    Contains("Give its levels"));
  CHECK_THROWS_WITH(verify(model, {.always = 0}, {}, {.levels = {{colour, {5}}}}), Contains("code 5"));
  CHECK_THROWS_WITH(verify(model, {.always = 0}, Mat::Zero(1, 2)), Contains("background"));
}
