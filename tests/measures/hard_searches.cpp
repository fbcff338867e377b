// Searches on whole numbers, at extreme scales, beside missing values and without a budget to speak of.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "explore/model/missing_values.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

/// Features on [-reach, reach], of which the first `integers` are whole.
std::vector<Feature<double>> partly_whole(Index d, Index integers, double reach) {
  std::vector<Feature<double>> result = features(d, -reach, reach);
  for (Index i = 0; i < integers; ++i) result[i].kind = FeatureKind::integer;
  return result;
}

/// Class 1 where b - 0.5 > max(a - kink, 0), with a on [0, range] and b on [0, 1].
PreparedModel<double> beside_a_vast_range(double range, double kink) {
  std::vector<Feature<double>> ranges = features(2, 0, 1);
  ranges[0].max = range;
  return PreparedModel(
      Network<double>({{Mat::Identity(2, 2), vec({-kink, 0}), {relu}}, {Mat{{-1, 1}}, vec({-0.5})}}, ranges));
}

/// A random network of three features, in the given units for each.
Network<double> network_in_units(Random& random, const Vec& units, double offset) {
  std::vector<Layer<double>> layers = random_network(random, {3, 7, 3}).layers();
  layers[0].bias -= layers[0].weights * Vec::Constant(3, offset);
  layers[0].weights *= units.cwiseInverse().asDiagonal();
  std::vector<Feature<double>> ranges = features(3);
  for (Index i = 0; i < 3; ++i) {
    ranges[i].min = (offset - 1) * units[i];
    ranges[i].max = (offset + 1) * units[i];
  }
  return Network<double>(layers, ranges);
}

}  // namespace

TEST_CASE("a diamond and a box have four ways out on whole numbers too") {
  const Index integers = GENERATE(1, 2);
  const double radius = GENERATE(0.5, 1.5, 4.5, 7.5);
  CAPTURE(integers, radius);
  const auto grid = partly_whole(2, integers, 10);
  const Network<double> diamond(
      {{Mat{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, Vec::Zero(4), {relu}}, {Mat::Ones(1, 4), vec({-radius})}},
      grid);
  const auto ways = nearby_boundaries(diamond, vec({0, 0}), {.count = 4, .budget = unlimited});
  CHECK(ways.status == Status::exact);
  CHECK(ways.boundaries.size() == 4);
  for (const auto& way : ways.boundaries) CHECK(way.point.lpNorm<1>() == Approx(radius).margin(0.5));

  const TreeNode<double> in{.scores = {0, 0}};
  const TreeNode<double> out{.scores = {0, 1}};
  std::vector<Tree<double>> walls;
  for (const Index i : {0, 1}) walls.push_back({{i, -radius, 1, 2}, out, {i, radius, 3, 4}, in, out});
  const auto sides =
      nearby_boundaries(TreeEnsemble<double>(walls, grid), vec({0, 0}), {.count = 6, .budget = unlimited});
  CHECK(sides.status == Status::exact);
  CHECK(sides.boundaries.size() == 4);
  for (const auto& way : sides.boundaries)
    CHECK(way.point.lpNorm<1>() == Approx(way.point[0] != 0 || integers == 2 ? radius + 0.5 : radius));
}

TEST_CASE("a flat wall is one way out on whole numbers too") {
  const Index integers = GENERATE(1, 2);
  const double slope = GENERATE(1, 2.3);
  CAPTURE(integers, slope);
  const Network<double> wall({{Mat{{1, slope}}, vec({-4.5 * slope})}}, partly_whole(2, integers, 20));
  const auto ways = nearby_boundaries(wall, vec({0, 0}), {.budget = unlimited});
  CHECK(ways.status == Status::exact);
  CHECK(ways.boundaries.size() == 1);
}

TEST_CASE("searches on whole numbers match brute force, and skip missing values") {
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  Random random(seed);
  auto grid = partly_whole(3, 3, 3);
  for (Feature<double>& feature : grid) {
    feature.accepts_missing = seed % 2 == 1;
    if (seed % 4 >= 2) feature.missing_values = {static_cast<double>(random.below(7) - 3)};
  }
  const PreparedModel<double> model =
      seed % 2 == 1 ? PreparedModel(detail::with_missing_values_routed(random_forest(random, grid, 7, 5, 3)))
                    : PreparedModel(Network<double>(random_network(random, {3, 6, 3}).layers(), grid));
  const Vec x = random_point(random, domain_of(grid)).array().round();
  const auto is_proposed = [&](const Vec& z) {
    bool allowed = z == z.array().round().matrix() && predict(model, z) != predict(model, x);
    for (Index i = 0; i < 3; ++i)
      allowed = allowed && (z[i] == x[i] || grid[i].missing_values != std::vector{z[i]});
    return allowed;
  };
  double least = detail::infinity<double>;
  for_each_combination(std::vector(3, steps_from(-3, 1)), [&](const Vec& z) {
    if (is_proposed(z)) least = std::min(least, (z - x).norm() / 6);
  });
  const auto nearest = nearest_boundary(model, x, {.budget = unlimited});
  REQUIRE(nearest.status == (std::isinf(least) ? Status::none : Status::exact));
  if (std::isinf(least)) return;
  CHECK(nearest.boundary->distance == Approx(least));
  CHECK(is_proposed(nearest.boundary->point));
  const auto ways = nearby_boundaries(model, x, {.count = 3, .budget = unlimited});
  CHECK(ways.status == Status::exact);
  for (const auto& way : ways.boundaries) CHECK(is_proposed(way.point));
}

TEST_CASE("no search offers the sliver of a missing value") {
  const double stand_in = GENERATE(0.0, 0.25, -999.0);
  auto line = features(1, std::min(stand_in, -1.0), 1);
  line[0].accepts_missing = true;
  line[0].missing_values = {stand_in};
  const TreeNode<double> no{.scores = {1, 0}};
  const TreeNode<double> yes{.scores = {0, 1}};
  const auto model =
      detail::with_missing_values_routed(TreeEnsemble<double>({{{0, 0.9, 1, 2}, no, yes}}, line));
  REQUIRE(predict(model, vec({stand_in})) == 1);
  const Vec x = vec({0.3});
  CHECK(nearest_boundary(model, x).boundary.value().point[0] == 0.9);
  CHECK(featurewise_distances(model, x).features[0].down_status == Status::none);
  CHECK(nearby_boundaries(model, x, {.reach = 1e4}).boundaries.size() == 1);
  CHECK(counterfactuals(model, x, {.count = 2}).counterfactuals.size() == 1);

  // Here the shortest number past the boundary is the missing value.
  const Network<double> ramp({{Mat{{-1}}, vec({stand_in + 1e-7})}}, line);
  for (const auto& found : counterfactuals(ramp, x).counterfactuals)
    CHECK(static_cast<float>(found.point[0]) != static_cast<float>(stand_in));
}

TEST_CASE("a vast range hides no boundary") {
  const double range = GENERATE(1e7, 1e12, 1e15, 1e30);
  const double kink = GENERATE(0.25, 10.0);
  CAPTURE(range, kink);
  const PreparedModel<double> model = beside_a_vast_range(range, kink);
  const Metric raw{.units = Units::raw};
  const auto distance = [&](const Vec& x, const Metric& metric) {
    const auto found = nearest_boundary(model, x, {.metric = metric, .budget = unlimited});
    CHECK(found.status == Status::exact);
    const auto past = counterfactuals(model, x, {.metric = metric, .budget = unlimited});
    CHECK(past.status == Status::exact);
    CHECK(past.counterfactuals.at(0).distance == Approx(found.boundary.value().distance).epsilon(2e-3));
    return found.boundary->distance;
  };
  CHECK(distance(vec({0.1, 0.2}), {}) == Approx(0.3));
  CHECK(distance(vec({kink + 2, 0.2}), {}) == Approx(0.3));
  CHECK(distance(vec({kink + 2, 0.2}), raw) == Approx(std::hypot(1.5, 0.8)));
  CHECK(distance(vec({kink + 0.1, 0.8}), raw) == Approx(0.2 / std::numbers::sqrt2));
  CHECK(featurewise_distances(model, vec({0.1, 0.8})).features[0].up.value().amount == Approx(kink + 0.2));
  CHECK(check_decision(model, vec({0.1, 0.2}), domain_of(model.features())).verdict ==
        Verdict::counterexample);
  CHECK(anchor(model, vec({0.1, 0.2})).box.upper[1] <= 0.5);

  // From the far end the class is a sliver of the way there. It may go unproven, but not unseen.
  const auto far = nearest_boundary(model, vec({range, 0.2}), {.budget = unlimited});
  CHECK(far.boundary.value().distance == Approx(std::hypot(1, 0.3)).epsilon(1e-4));
  CHECK(far.lower_bound <= far.boundary->distance);
}

TEST_CASE("a vast term that is switched off makes no tie") {
  const double range = GENERATE(1e9, 1e13);
  const PreparedModel<double> model = beside_a_vast_range(range, 0.3 * range);
  const auto shares = class_probabilities(model, domain_of(model.features()), {.budget = unlimited});
  CHECK(shares.status == Status::exact);
  CHECK(shares.probabilities[1] == Approx(0.15));
  const auto found = nearest_boundary(model, vec({0.7 * range, 0.2}), {.budget = unlimited});
  CHECK(found.boundary.value().distance == Approx(0.5));
}

TEST_CASE("in raw units, widening a range changes no nearby answer") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  const Activation<double> hidden = seed % 4 == 3 ? Activation<double>{ActivationKind::tanh} : relu;
  Network<double> network = random_network(random, {3, 6, 4, 3}, hidden);
  const Vec x = random_point(random, domain_of(network.features())) / 4;
  const NearestOptions options{.metric = {static_cast<Norm>(seed % 3), Units::raw}, .budget = unlimited};
  const auto narrow = nearest_boundary(network, x, options);
  if (!narrow.boundary || narrow.boundary->distance > 0.75) return;
  auto wide = features(3);
  for (Index i = 0; i <= seed % 2; ++i) wide[i].min = -(wide[i].max = std::pow(10, 8 + seed % 7));
  network.set_features(wide);
  const auto found = nearest_boundary(network, x, options);
  CHECK(found.status == narrow.status);
  CHECK(found.boundary.value().distance == Approx(narrow.boundary->distance).epsilon(1e-3));
}

TEST_CASE("a steep smooth network's feature-wise changes are those of a scan") {
  const int seed = GENERATE(range(0, 20));
  CAPTURE(seed);
  Random random(seed);
  const auto kind = static_cast<ActivationKind>(static_cast<int>(ActivationKind::tanh) + seed % 5);
  std::vector<Layer<double>> layers = random_network(random, {2, 6, 3, 2}, {kind, 1}).layers();
  layers[0].weights *= 40;
  layers[0].bias *= 80;
  layers[1].weights *= 4;
  const Box<double> domain = domain_of(features(2));
  const Vec x = random_point(random, domain);
  // A cut near the highest lead along feature 0 leaves thin classes.
  double highest = -detail::infinity<double>;
  const Network<double> uncut(layers, features(2));
  for (const double a : steps_from(-1, 0.01))
    highest = std::max(highest, vec({-1, 1}).dot(uncut.scores(vec({a, x[1]}))));
  layers[2].bias[1] -= highest - 0.02 * std::abs(highest);
  const PreparedModel model(Network<double>(layers, features(2)));
  const auto found = featurewise_distances(model, x, {.budget = unlimited});
  for (const Index i : {0, 1}) {
    for (const double value : steps_from(-1, 0.01)) {
      Vec z = x;
      z[i] = value;
      if (predict(model, z) == predict(model, x)) continue;
      CAPTURE(i, value);
      const auto& change = value > x[i] ? found.features[i].up : found.features[i].down;
      REQUIRE(change.value().amount <= std::abs(value - x[i]) + 1e-6);
    }
  }
}

TEST_CASE("an exact counterfactual is as near as its bound in the user's own metric") {
  const int seed = GENERATE(range(0, 48));
  CAPTURE(seed);
  Random random(seed);
  const Vec units = vec({0.005, 50, 5000});
  const PreparedModel model(network_in_units(random, units, seed % 4 == 3 ? 100 : 0));
  const Vec x = random_point(random, domain_of(model.features()));
  const Metric metric = seed % 2 == 0 ? Metric{static_cast<Norm>(seed % 3), Units::raw}
                                      : Metric{static_cast<Norm>(seed % 3), Units::range, {1, 1e3, 1e6}};
  const auto result = counterfactuals(model, x, {.metric = metric, .budget = unlimited});
  if (result.status == Status::none) return;
  const Counterfactual<double>& found = result.counterfactuals.at(0);
  CHECK(predict(model, found.point.cast<float>().cast<double>().eval()) == found.to_class);
  if (seed % 4 != 3) CHECK(result.status == Status::exact);
  if (result.status == Status::exact) CHECK(found.distance <= 1.001 * result.lower_bound + 3e-5);
}

TEST_CASE("a step that float32 makes dear is not called nearest") {
  // Near 2^24 the numbers of float32 are 2 apart.
  const double start = 1 << 24;
  auto ranges = features(2);
  ranges[0].max = 2 * start;
  const Network<double> ramp({{Mat{{1, 0}}, vec({-start - 0.5})}}, ranges);
  const auto result = counterfactuals(ramp, vec({start, 0}), {.metric = {.units = Units::raw}});
  CHECK(result.lower_bound == Approx(0.5));
  CHECK(result.counterfactuals.at(0).distance > 1);
  CHECK(result.stopped_by == StopReason::arithmetic);
}

TEST_CASE("a search that runs out shows an allowed point if the background has one") {
  const int seed = GENERATE(range(0, 30));
  CAPTURE(seed);
  Random random(seed);
  const auto grid = partly_whole(4, 2, 3);
  const PreparedModel<double> model =
      seed % 2 == 1 ? PreparedModel(random_forest(random, grid, 12, 8, 3))
                    : PreparedModel(Network<double>(random_network(random, {4, 8, 6}).layers(), grid));
  const auto draw = [&] { return Vec(random_point(random, domain_of(grid)).array().round()); };
  const Vec x = draw();
  CounterfactualOptions options{.allowed = {.fixed = {3}, .only_up = {1}},
                                .budget = {.seconds = 0, .cells = 1}};
  if (seed % 3 == 0) options.allowed.max_changes = 2;
  if (seed % 5 == 0) options.near_background = 0.2;
  const auto is_allowed = [&](const Vec& z) {
    return predict(model, z) != predict(model, x) && z[3] == x[3] && z[1] >= x[1] &&
           z.head(2) == z.head(2).array().round().matrix() &&
           (z.array() != x.array()).count() <= options.allowed.max_changes.value_or(4);
  };
  double nearest_row = detail::infinity<double>;
  options.background.resize(60, 4);
  for (auto row : options.background.rowwise()) {
    row = draw();
    if (is_allowed(row)) nearest_row = std::min(nearest_row, (row.transpose() - x).norm() / 6);
  }
  const auto result = counterfactuals(model, x, options);
  for (const auto& found : result.counterfactuals) CHECK(is_allowed(found.point));
  if (std::isinf(nearest_row)) return;
  CHECK(result.stopped_by == StopReason::cells);
  CHECK(result.counterfactuals.at(0).distance >= result.lower_bound);
  if (!options.near_background) CHECK(result.counterfactuals[0].distance <= nearest_row + 1e-4);
  CHECK(nearest_boundary(model, x, {.budget = options.budget}).boundary);
}
