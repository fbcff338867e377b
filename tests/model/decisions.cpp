#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

double sigmoid_of(double z) {
  return 1 / (1 + std::exp(-z));
}

double log_odds_of(double p) {
  return std::log(p / (1 - p));
}

/// The scores (0, x0) on [-1, 1]^2, with a confidence of its own and no word of how the two are linked.
struct OwnConfidence {
  using Scalar = double;
  std::function<double(const Vec&)> in_class_1;

  [[nodiscard]] static std::vector<Feature<double>> features() { return test::features(2); }
  [[nodiscard]] static std::vector<std::string> classes() { return {"low", "high"}; }
  [[nodiscard]] static Vec scores(const Vec& x) { return vec({0, x[0]}); }
  [[nodiscard]] Vec confidence(const Vec& x) const { return vec({1 - in_class_1(x), in_class_1(x)}); }
  [[nodiscard]] static LinearRegion<double> region_at(const Vec& /*x*/) {
    return {.T = Mat{{0, 0}, {1, 0}}, .c = Vec::Zero(2), .M = Mat(0, 2), .l = Vec(0)};
  }
};

const OwnConfidence steep_model{[](const Vec& x) { return sigmoid_of(4 * x[0]); }};

struct NamedLink : OwnConfidence {
  [[nodiscard]] static Link link() { return Link::logistic(4); }
};

/// The confidence must be sigmoid(4 x0), and the threshold 0.8.
void check_steep_threshold(const PreparedModel<double>& model) {
  const double cut = log_odds_of(0.8) / 4;
  CHECK(confidence(model, vec({0.9, 0}))[1] == Approx(sigmoid_of(3.6)));
  CHECK(predict(model, vec({0.9, 0})) == 1);
  CHECK(predict(model, vec({cut + 1e-9, 0})) == 1);
  CHECK(predict(model, vec({cut - 1e-9, 0})) == 0);

  const auto nearest = nearest_boundary(model, vec({0.9, 0}));
  REQUIRE(nearest.status == Status::exact);
  CHECK(nearest.boundary->point[0] == Approx(cut).epsilon(1e-10));
  CHECK(class_probabilities(model, vec({0, 0}), Cube{1}).probabilities[1] == Approx((1 - cut) / 2));

  const auto up = counterfactuals(model, vec({0, 0}), {.least_confidence = 0.95});
  CHECK(up.counterfactuals.at(0).point[0] == Approx(log_odds_of(0.95) / 4).margin(1e-4));
  CHECK(up.counterfactuals.at(0).confidence >= 0.95);
  const auto down = counterfactuals(model, vec({0.9, 0}), {.least_confidence = 0.7});
  CHECK(down.counterfactuals.at(0).point[0] == Approx(log_odds_of(0.3) / 4).margin(1e-4));
  CHECK(down.counterfactuals.at(0).confidence >= 0.7);
}

}  // namespace

TEST_CASE("a threshold and a least confidence apply to the model's own confidence") {
  SECTION("which is observed") {
    check_steep_threshold(PreparedModel(steep_model, {.threshold = 0.8}));
  }
  SECTION("which the model names") {
    check_steep_threshold(PreparedModel(NamedLink{steep_model}, {.threshold = 0.8}));
  }
  SECTION("which the rule replaces") {
    const Link link =
        GENERATE(Link::logistic(4), Link::monotone([](double lead) { return sigmoid_of(4 * lead); }));
    check_steep_threshold(PreparedModel(half_space(vec({1, 0}), 0), {.threshold = 0.8, .link = link}));
  }
}

TEST_CASE("a confidence that does not follow from the scores takes no threshold") {
  const OwnConfidence model{[](const Vec& x) { return sigmoid_of(x[0] + x[1]); }};
  CHECK(predict(PreparedModel(model), vec({0.5, -1})) == 1);
  CHECK_THROWS_WITH(PreparedModel(model, {.threshold = 0.6}), Catch::Contains("link()"));
}

TEST_CASE("a threshold on a level part of the link puts all that part below") {
  const Link stairs = Link::monotone([](double lead) { return lead < -0.5 ? 0.1 : lead < 0.25 ? 0.5 : 0.9; });
  const Network<double> network = half_space(vec({1, 0}), 0);
  for (const auto& [threshold, cut] : {std::pair{0.3, -0.5}, {0.5, 0.25}, {0.7, 0.25}}) {
    CAPTURE(threshold);
    const PreparedModel model(network, {.threshold = threshold, .link = stairs});
    CHECK(nearest_boundary(model, vec({1, 0})).boundary->point[0] == Approx(cut));
  }
  CHECK_THROWS_WITH(PreparedModel(network, {.threshold = 0.95, .link = stairs}), Catch::Contains("never"));
}

TEST_CASE("bands are classes in every measure") {
  const PreparedModel model(half_space(vec({4, 0}), 0), {.cuts = {0.2, 0.5, 0.9}});
  REQUIRE(model.classes().size() == 4);
  const double low = log_odds_of(0.2) / 4;
  const double high = log_odds_of(0.9) / 4;
  CHECK(predict(model, vec({0, 0})) == 1);  // On a cut.
  const Vec shares = class_probabilities(model, vec({0, 0}), Cube{1}).probabilities;
  CHECK(shares.isApprox(vec({low + 1, -low, high, 1 - high}) / 2, 1e-12));
  CHECK(nearest_boundary(model, vec({-1, 0}), {.target = 3}).boundary->point[0] == Approx(high));
  CHECK(featurewise_distances(model, vec({0.5, 0})).features[0].up->amount == Approx(high - 0.5));
}

TEST_CASE("under a calibrated link the highest confidence wins") {
  const PreparedModel model(half_space(vec({4, 0}), 0), {.link = Link::logistic(1, 3)});
  CHECK(predict(model, vec({-0.5, 0})) == 1);
  CHECK(nearest_boundary(model, vec({-0.5, 0})).boundary->point[0] == Approx(-0.75));
  const PreparedModel logits(half_space(vec({4, 0}), 0), {.link = Link::votes()});
  CHECK_THROWS_WITH(confidence(logits, vec({-0.5, 0})), Catch::Contains("add up to -2"));
}

TEST_CASE("a band is the number of cuts under the confidence, for every kind of model") {
  const int seed = GENERATE(range(0, 8));
  CAPTURE(seed);
  Random random(seed);
  const std::vector<double> cuts{0.3, 0.45, 0.6};
  const auto check = [&](const auto& own) {
    const PreparedModel model(own, {.cuts = cuts});
    const Box<double> domain = domain_of(own.features());
    for (int n = 0; n < 100; ++n) {
      const Vec x = random_point(random, domain);
      const double p = confidence(own, x)[1];
      REQUIRE(predict(model, x) ==
              std::count_if(cuts.begin(), cuts.end(), [p](double cut) { return cut < p; }));
    }
    const Vec shares = class_probabilities(model, domain).probabilities;
    CHECK((shares - grid_shares(model, domain, 128)).cwiseAbs().maxCoeff() < 0.005);
  };
  if (seed % 2 == 0) {
    check(random_network(random, {2, 6, 2}));
  } else {
    check(random_forest(random, features(2), 2, 4, 3));
  }
}

TEST_CASE("a rule that does not fit the model is refused") {
  Random random(0);
  const Network<double> two = half_space(vec({1, 0}), 0);
  const Network<double> three = random_network(random, {2, 3});
  CHECK_THROWS_WITH(PreparedModel(two, {.threshold = 0.5, .cuts = {0.2}}), Catch::Contains("both"));
  CHECK_THROWS_WITH(PreparedModel(two, {.cuts = {0.5, 0.5}}), Catch::Contains("do not rise"));
  CHECK_THROWS_WITH(PreparedModel(two, {.cuts = {1.5}}), Catch::Contains("between 0 and 1"));
  CHECK_THROWS_WITH(PreparedModel(three, {.cuts = {0.5}}), Catch::Contains("two classes"));
  CHECK_THROWS_WITH(PreparedModel(three, {.link = Link::logistic()}), Catch::Contains("two classes"));
  CHECK_THROWS_WITH(Link::logistic(-1), Catch::Contains("positive slope"));
}
