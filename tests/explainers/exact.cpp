#include <catch2/catch.hpp>

#include "explore/explainers/anchor.hpp"
#include "explore/explainers/counterfactual.hpp"
#include "explore/sensitivity/check.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

constexpr double far = detail::infinity<double>;

Vec in_float32(Vec z) {
  for (double& value : z) value = static_cast<float>(value);
  return z;
}

/// Class 1 on (lower, upper] and above `again`, of the first of two features on [0, 1].
TreeEnsemble<double> two_bands(double lower, double upper, double again) {
  const TreeNode<double> no{.scores = {1, 0}};
  const TreeNode<double> yes{.scores = {0, 1}};
  return {{{{0, lower, 1, 2}, no, {0, upper, 3, 4}, yes, {0, again, 5, 6}, no, yes}}, features(2, 0, 1)};
}

}  // namespace

TEST_CASE("constrained counterfactuals match brute force on integer grids") {
  const int seed = GENERATE(range(0, 150));
  CAPTURE(seed);
  Random random(seed);
  auto grid = features(4, -2, 2);
  for (Feature<double>& feature : grid) feature.kind = FeatureKind::integer;
  const bool by_trees = seed % 2 == 1;
  if (by_trees) grid[3] = {.min = 0, .max = 2, .kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  Network<double> network = random_network(random, {4, 6, 5, 3});
  network.set_features(grid);
  const PreparedModel<double> model =
      by_trees ? PreparedModel<double>(random_forest(random, grid, 3, 4, 3)) : PreparedModel<double>(network);
  const auto point_at = [&](Index n) {
    const Index last = n / 125;
    Vec z(4);
    for (Index i = 0; i < 3; ++i, n /= 5) z[i] = static_cast<double>(n % 5 - 2);
    z[3] = static_cast<double>(by_trees ? last % 3 : last - 2);
    return z;
  };
  const Vec x = point_at(random.below(625));

  CounterfactualOptions options{.metric = {static_cast<Norm>(seed % 3)}, .budget = unlimited};
  AllowedChanges& allowed = options.allowed;
  if (random.below(2) == 0) allowed.fixed = {random.below(4)};
  if (random.below(2) == 0) allowed.only_up = {random.below(3)};
  if (random.below(2) == 0) allowed.within = {{random.below(3), -0.5, 1.5}};
  if (random.below(2) == 0) allowed.max_changes = 1 + random.below(2);
  if (random.below(2) == 0) options.target = (predict(model, x) + 1) % 3;
  if (random.below(3) == 0) {
    options.near_background = 0.3;
    options.background.resize(8, 4);
    for (auto row : options.background.rowwise()) row = point_at(random.below(625));
  }

  const auto steps = [&](const Vec& a, const Vec& b) {
    Vec result = (a - b).cwiseAbs() / 4;
    if (by_trees) result[3] = a[3] == b[3] ? 0 : 1;
    return result;
  };
  const auto cost = [&](const Vec& z) {
    const Index to = predict(model, z);
    const Vec step = steps(z, x);
    bool valid = options.target ? to == *options.target : to != predict(model, x);
    for (const Index i : allowed.fixed) valid = valid && z[i] == x[i];
    for (const Index i : allowed.only_up) valid = valid && z[i] >= x[i];
    for (const Within& w : allowed.within)
      valid = valid && z[w.feature] >= w.lower && z[w.feature] <= w.upper;
    valid = valid && (step.array() > 0).count() <= allowed.max_changes.value_or(4);
    bool near = !options.near_background;
    for (const auto row : options.background.rowwise())
      near = near || (predict(model, row) == to && steps(z, row).maxCoeff() <= 0.3);
    if (!valid || !near) return far;
    return options.metric.norm == Norm::l2   ? step.norm()
           : options.metric.norm == Norm::l1 ? step.sum()
                                             : step.maxCoeff();
  };
  double least = far;
  for (Index n = 0; n < 625; ++n) least = std::min(least, cost(point_at(n)));

  const auto result = counterfactuals(model, x, options);
  REQUIRE(result.status == (least == far ? Status::none : Status::exact));
  if (least == far) return;
  const Counterfactual<double>& found = result.counterfactuals.at(0);
  CHECK(found.point == found.point.array().round().matrix());
  CHECK(found.distance == Approx(least));
  CHECK(cost(found.point) == Approx(least));
}

TEST_CASE("the step past a boundary is small beside the distance, also for small values in a wide range") {
  const double range = GENERATE(1.0, 1e3, 1e9);
  const double boundary = GENERATE(1.2e-4, 0.37, 100.0);
  const double distance = boundary * GENERATE(0.1, 1e-3);
  const Units units = GENERATE(Units::raw, Units::range);
  CAPTURE(range, boundary, distance);
  const Network<double> model({{Mat{{1}}, vec({-boundary})}}, features(1, 0, boundary + range));
  const auto result = counterfactuals(model, vec({boundary - distance}), {.metric = {.units = units}});
  CHECK(result.status == Status::exact);
  const double past = result.counterfactuals.at(0).point[0] - boundary;
  CHECK((past > 0 && past < distance / 100));
}

TEST_CASE("a counterfactual lies a hair past the proven boundary, also in float32") {
  const int seed = GENERATE(range(0, 90));
  CAPTURE(seed);
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Vec x = random_point(random, domain_of(model.features()));
  const auto result = counterfactuals(model, x,
                                      {.metric = {static_cast<Norm>(seed % 3)},
                                       .allowed = {.only_up = {0}},
                                       .count = 3,
                                       .budget = unlimited});
  REQUIRE(result.status != Status::bounded);
  for (const Counterfactual<double>& found : result.counterfactuals) {
    CHECK(found.to_class != predict(model, x));
    CHECK(predict(model, found.point) == found.to_class);
    CHECK(predict(model, in_float32(found.point)) == found.to_class);
    CHECK(found.point[0] >= x[0]);
    CHECK(found.point.cwiseAbs().maxCoeff() <= 1);
  }
  if (result.status == Status::exact)
    CHECK(result.counterfactuals[0].distance == Approx(result.lower_bound).epsilon(0).margin(3e-5));
}

TEST_CASE("counterfactuals of a half-space have closed forms") {
  const PreparedModel<double> model(half_space(vec({4, 3, 0}), -2));
  const Vec x = Vec::Zero(3);
  const auto distances = [](const Counterfactuals<double>& result, const std::vector<double>& raw) {
    CHECK(result.status == Status::exact);
    REQUIRE(result.counterfactuals.size() == raw.size());
    for (std::size_t k = 0; k < raw.size(); ++k)
      CHECK(2 * result.counterfactuals[k].distance == Approx(raw[k]).margin(4e-5));
  };
  distances(counterfactuals(model, x, {.count = 5}), {2.0 / 5, 2.0 / 4, 2.0 / 3});
  distances(counterfactual_trade_off(model, x), {2.0 / 4, 2.0 / 5});
  distances(counterfactuals(model, x, {.least_confidence = 0.9}), {(2 + std::log(9)) / 5});
  distances(counterfactuals(model, x, {.target = 0}), {0});

  const PreparedModel<double> strict(half_space(vec({4, 3, 0}), -2), {.threshold = 0.2});
  distances(counterfactuals(strict, x), {(2 - std::log(4)) / 5});
  distances(counterfactuals(strict, x, {.least_confidence = 0.9}), {(2 + std::log(9)) / 5});
  distances(counterfactuals(strict, vec({0.5, 0, 0}), {.least_confidence = 0.9}), {std::log(9) / 5});

  const Counterfactual<double> one =
      counterfactuals(model, x, {.allowed = {.max_changes = 1}, .background = Mat{{0.5, 0, 1}}})
          .counterfactuals.at(0);
  CHECK(one.changes == 1);
  CHECK(*one.background_distance == Approx(0.5));
}

TEST_CASE("a counterfactual clears each threshold that it crosses, with few digits") {
  const TreeNode<double> no{.scores = {1, 0}};
  const TreeEnsemble<double> model({{{0, 49.5, 1, 2}, no, {1, 849.99996948, 3, 4}, {.scores = {0, 1}}, no}},
                                   features(2, 0, 1000));
  const auto result = counterfactuals(model, vec({10, 850}));
  CHECK(result.status == Status::exact);
  const Vec point = result.counterfactuals.at(0).point;
  const Vec past = (point - vec({49.5, 849.99996948})).cwiseAbs();
  CHECK(past.maxCoeff() < 0.01);
  CHECK(past.minCoeff() > 0.001);
  CHECK(point == (1000 * point).array().round().matrix() / 1000);
}

TEST_CASE("a piece too thin for float32 is passed over, and the status says so") {
  const PreparedModel<double> model(two_bands(0.3, 0.3 + 1e-12, 0.6));
  const auto result = counterfactuals(model, vec({0.1, 0.5}));
  CHECK(result.status == Status::bounded);
  CHECK(result.lower_bound == Approx(0.2));
  CHECK(result.counterfactuals.at(0).distance == Approx(0.5).margin(1e-5));
}

TEST_CASE("a least confidence is refused where it is not linear") {
  Random random(1);
  const PreparedModel<double> model(random_network(random, {2, 4, 3}));
  CHECK_THROWS_WITH(counterfactuals(model, Vec::Zero(2), {.least_confidence = 0.8}),
                    Catch::Contains("not linear"));
}

TEST_CASE("an anchor holds one class, and no side can move") {
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  Vec x = random_point(random, domain_of(model.features()));
  if (seed % 4 == 1) x = (4 * x).array().round() / 4;  // On the thresholds.
  const Anchor<double> found = anchor(model, x, {.budget = unlimited});
  REQUIRE(found.status == Status::exact);
  CHECK((found.box.lower.array() <= x.array() && x.array() <= found.box.upper.array()).all());
  CHECK(grid_shares(model, found.box, 12)[found.class_index] == 1);
  for (int corner = 0; corner < 8; ++corner) {
    Vec z = x;
    for (Index i = 0; i < 3; ++i) z[i] = (corner >> i & 1 ? found.box.upper : found.box.lower)[i];
    CHECK(predict(model, z) == found.class_index);
  }
  for (int side = 0; side < 6; ++side) {
    Box<double> wider = found.box;
    double& end = (side % 2 == 0 ? wider.lower : wider.upper)[side / 2];
    end += side % 2 == 0 ? -2e-6 : 2e-6;
    if (std::abs(end) <= 1) CHECK(check_decision(model, x, wider).verdict == Verdict::counterexample);
  }
}

TEST_CASE("an anchor beside a tilted wall is no sliver") {
  // The largest box under sum(z) <= 0 is [-1, 0]^4. It holds the instance, near its corner or near a face.
  const PreparedModel<double> model(half_space(Vec::Ones(4), 0));
  const Vec x = GENERATE(vec({-0.001, -0.001, -0.001, -0.001}), vec({-0.9, -0.5, -0.1, -0.01}));
  const Anchor<double> found =
      anchor(model, x, {.background = Mat{{-0.5, -0.5, -0.5, -0.5}, {1, 1, 1, 1}}, .budget = unlimited});
  CHECK(found.coverage > 0.9 / 16);
  CHECK(found.coverage <= 1.0 / 16);
  CHECK(found.background_coverage == 0.5);
}

TEST_CASE("an anchor's precision below 1 is a ratio of volumes") {
  const PreparedModel<double> model(half_space(vec({1, 1}), 0));
  const Anchor<double> found = anchor(model, vec({-0.5, -0.5}), {.precision = 0.9, .budget = unlimited});
  REQUIRE(found.status == Status::exact);
  REQUIRE(found.box.lower == vec({-1, -1}));
  const double leg = found.box.upper.sum();  // Of the corner that the wall cuts off.
  CHECK(found.precision == Approx(1 - leg * leg / 2 / (4 * found.coverage)));
  CHECK(found.precision >= 0.9);
  CHECK(found.coverage > 0.36);  // The best square covers 0.414.
}

TEST_CASE("an anchor stays proven when the budget runs out") {
  Random random(3);
  const PreparedModel<double> model(random_network(random, {4, 16, 16, 3}));
  const Vec x = Vec::Zero(4);
  const std::uint64_t cells = GENERATE(1, 30, 300);
  const Anchor<double> found = anchor(model, x, {.budget = {.seconds = 0, .cells = cells}});
  CHECK(found.status == Status::bounded);
  CHECK(grid_shares(model, found.box, 6)[predict(model, x)] == 1);

  const Anchor<double> loose = anchor(model, x, {.precision = 0.8, .budget = {.seconds = 0, .cells = cells}});
  CHECK(loose.status == Status::bounded);
  CHECK(loose.least_precision >= 0.8);
}

TEST_CASE("in many features, a half-space's anchor is nearly the largest box that fits") {
  // Under sum of w x <= 1 with x >= 0, the largest box gives each feature the same share: x = 1 / (d w).
  constexpr Index d = 16;
  const Vec weights = Vec::LinSpaced(d, 0.2, 5);
  const Network<double> model({{weights.transpose(), vec({-1})}}, features(d, 0, 1));
  const auto found = anchor(model, Vec::Zero(d), {.budget = unlimited});
  CHECK(found.status == Status::exact);
  CHECK(weights.dot(found.box.upper) == Approx(1).margin(1e-4));
  CHECK(weights.dot(found.box.upper) <= 1);
  const double largest = (d * weights).cwiseInverse().prod();
  CHECK(std::pow(found.coverage / largest, 1.0 / d) > 0.9);  // The mean share of the best width.
}
