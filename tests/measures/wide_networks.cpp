// The search on networks of many features, and the kernels under it.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "explore/geometry/whole_points.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

/// One, two or three hidden layers, with enough neurons and features for the relaxed search.
Network<double> wide_network(Random& random, int seed, const std::vector<Feature<double>>& ranges) {
  const std::vector<std::vector<Index>> hidden{{20}, {12, 8}, {10, 6, 5}};
  std::vector<Index> sizes = hidden[seed % 3];
  sizes.insert(sizes.begin(), std::ssize(ranges));
  sizes.push_back(2 + seed % 4);
  const Activation<double> leaky{ActivationKind::leaky_relu, 0.2};
  return Network<double>(random_network(random, sizes, seed % 5 == 0 ? leaky : relu).layers(), ranges);
}

/// The first `integers` features are whole.
std::vector<Feature<double>> wide_features(Index d, Index integers, double reach) {
  std::vector<Feature<double>> result = features(d, -reach, reach);
  for (Index i = 0; i < integers; ++i) result[i].kind = FeatureKind::integer;
  return result;
}

/// A named engine takes the exact search alone, and branches on integers outside it.
void check_against_the_simplex(const Network<double>& network, const Vec& x, NearestOptions options) {
  options.budget = unlimited;
  const auto found = nearest_boundary(network, x, options);
  options.engine = Engine::simplex();
  const auto expected = nearest_boundary(network, x, options);
  REQUIRE(found.status == expected.status);
  if (expected.boundary)
    CHECK(found.boundary->distance == Approx(expected.boundary->distance).epsilon(1e-10));
}

}  // namespace

TEST_CASE("the relaxed search finds the exact search's distance") {
  const int seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Random random(seed);
  const auto ranges = features(8);
  const Network<double> network = wide_network(random, seed, ranges);
  NearestOptions options{.metric = {seed % 2 == 0 ? Norm::l2 : Norm::linf}};
  if (seed % 7 == 0) options.metric.weights = {1, 1e-3, 1, 30, 1, 1, 0.1, 1e4};
  if (seed % 7 == 1) options.allowed = {.only_up = {0, 3}, .within = {{1, 0.5, 1}}};
  if (seed % 4 >= 2) options.target = 1;
  check_against_the_simplex(network, random_point(random, domain_of(ranges)), options);
}

TEST_CASE("the relaxed search decides a box as the exact search does") {
  const int seed = GENERATE(range(0, 30));
  CAPTURE(seed);
  Random random(seed);
  const PreparedModel model(wide_network(random, seed, features(8)));
  const Vec x = random_point(random, domain_of(model.features())) / 4;
  const auto nearest = nearest_boundary(
      model, x, {.metric = {Norm::linf, Units::raw}, .budget = unlimited, .engine = Engine::simplex()});
  if (!nearest.boundary) return;
  for (const double share : {0.999, 1.001}) {
    const double reach = share * nearest.boundary->distance;
    const Box<double> box{(x.array() - reach).max(-1), (x.array() + reach).min(1)};
    const bool is_crossed =
        check_decision(model, x, box, {.budget = unlimited}).verdict == Verdict::counterexample;
    CHECK(is_crossed == (share > 1));
  }
}

TEST_CASE("a wide network's nearest whole point is that of brute force") {
  const int seed = GENERATE(range(0, 18));
  CAPTURE(seed);
  Random random(seed);
  const auto grid = wide_features(8, 8, 1);
  const Network<double> network = wide_network(random, seed, grid);
  Vec x = random_point(random, domain_of(grid)).array().round();
  if (seed % 6 == 0) x[0] = 0.3;
  const Metric metric{.units = Units::raw, .weights = {1, 1.1, 0.7, 2, 1, 0.002, 1.3, 0.9}};
  const Eigen::Map<const Vec> weights(metric.weights.data(), 8);
  const Index own = predict(network, x);
  double least = detail::infinity<double>;
  for_each_combination(std::vector(8, std::vector{-1.0, 0.0, 1.0}), [&](const Vec& z) {
    const double distance = (z - x).cwiseProduct(weights).norm();
    if (distance < least && predict(network, z) != own) least = distance;
  });
  const auto found = nearest_boundary(network, x, {.metric = metric, .budget = unlimited});
  REQUIRE(found.status == (std::isinf(least) ? Status::none : Status::exact));
  if (std::isinf(least)) return;
  CHECK(found.boundary->distance == Approx(least).epsilon(1e-12));
  CHECK(found.boundary->point == found.boundary->point.array().round().matrix());
  CHECK(predict(network, found.boundary->point) != own);
}

TEST_CASE("narrow and wide integers beside numbers are as near as by branching on each") {
  const int seed = GENERATE(range(0, 18));
  CAPTURE(seed);
  Random random(seed);
  auto ranges = wide_features(8, 4, 1);
  std::vector<Layer<double>> layers = wide_network(random, seed, ranges).layers();
  for (const auto& [i, reach] : {std::pair{1, 6.0}, {2, 400.0}, {3, 1e5}}) {
    ranges[i].min = -reach;
    ranges[i].max = reach;
    layers[0].weights.col(i) /= reach;
  }
  Vec x = random_point(random, domain_of(ranges));
  x.head(4) = x.head(4).array().round();
  check_against_the_simplex(Network<double>(layers, ranges), x, {});
}

TEST_CASE("the nearest whole point of a polytope is that of brute force") {
  const int seed = GENERATE(range(0, 30));
  CAPTURE(seed);
  Random random(seed);
  constexpr int steps = 32;
  const std::vector<double> weights{1, 0.3, 2};
  const detail::WholeGrid<double> grid{std::vector(3, 1.0 / steps), std::vector(3, 0.0)};
  auto polytope = detail::Halfspaces<double>::unit_cube(3);
  for (int r = 0; r <= seed % 3; ++r) {
    const std::vector row{random.uniform(), random.uniform(-0.3, 1), random.uniform(), -0.4};
    polytope.add(row.data());
  }
  detail::Projection<double> projection(Norm::l2, weights);
  std::vector<double> values;
  for (int n = 0; n <= steps; ++n) values.push_back(static_cast<double>(n) / steps);
  double least = 10;
  for_each_combination(std::vector(3, values), [&](const Vec& z) {
    if (polytope.holds(z.data(), 0)) least = std::min(least, projection.length(z.data()));
  });

  detail::Meter meter(unlimited);
  detail::BatchedMeter work(meter);
  double found = 10;
  detail::WholePoints<double>(grid, weights, work)
      .search(
          polytope, [&] { return found; },
          [&](const detail::Halfspaces<double>& part) { found = std::min(found, projection.solve(part)); });
  CHECK(found == Approx(least).epsilon(1e-12));
}

TEST_CASE("a needle across the axes is thin along the whole direction that is square to it") {
  // The needle runs along (7, 10), so 10 a - 7 b hardly varies in it.
  const Vec along = vec({7, 10});
  const detail::ThinDirections<double> thin(1e4 * along * along.transpose() + 1e-4 * Mat::Identity(2, 2));
  CHECK(thin.directions().row(0).cwiseAbs() == vec({10, 7}).transpose());
  CHECK((thin.directions() * thin.inverse()).isIdentity(0));
}

TEST_CASE("a thrifty search drops a hopeless proof at the same point each time") {
  const auto norm = GENERATE(Norm::l2, Norm::l1, Norm::linf);
  const Index integers = GENERATE(0, 6);
  CAPTURE(norm, integers);
  Random random(1);
  std::vector<Layer<double>> layers = random_network(random, {16, 48, 32, 2}).layers();
  layers[0].weights /= 8;
  const auto ranges = wide_features(16, integers, 8);
  const Vec x = Vec::Zero(16);
  // Only the highest of many points reaches the other class, so the boundary is far.
  const Network<double> level(layers, ranges);
  const auto lead = [&](const Vec& z) { return vec({-1, 1}).dot(level.scores(z)); };
  double highest = lead(x);
  for (int n = 0; n < 200; ++n) highest = std::max(highest, lead(random_point(random, domain_of(ranges))));
  layers[2].bias[1] -= highest;
  const PreparedModel model(Network<double>(layers, ranges));

  const auto search = [&] {
    const Budget budget;
    detail::Meter meter(budget);
    meter.set_patience(0.002);
    return detail::find_nearest(model, x, Mat(), {.metric = {norm}}, meter);
  };
  const auto found = search();
  CHECK(found.stopped_by == StopReason::outlook);
  const Vec point = found.boundary.value().point;
  CHECK(found.lower_bound < found.boundary->distance);
  CHECK(point.head(integers) == point.head(integers).array().round().matrix());
  CHECK(lead(point) >= highest - 1e-9);
  CHECK(search().boundary.value().point == point);
}

TEST_CASE("a flat cell does not lead the simplex to a class that never wins") {
  // Weights of -1, 0 and 1 give twin neurons and planes through corners. At this seed a pivot is only
  // rounding.
  Random random(1440);
  const auto unit = [&] { return static_cast<double>(random.below(3) - 1); };
  std::vector<Index> sizes{8 + random.below(6)};
  const Index depth = 1 + random.below(3);
  for (Index k = 0; k < depth; ++k) sizes.push_back(depth == 1 ? 24 : 8 + random.below(6));
  sizes.push_back(2 + random.below(3));
  std::vector<Layer<double>> layers;
  for (std::size_t k = 1; k < sizes.size(); ++k) {
    Layer<double>& layer = layers.emplace_back(Layer<double>{Mat(sizes[k], sizes[k - 1]), Vec(sizes[k])});
    for (double& weight : layer.weights.reshaped()) weight = unit();
    for (double& bias : layer.bias) bias = unit();
    if (k + 1 < sizes.size()) layer.activations = {relu};
  }
  const PreparedModel model(Network<double>(layers, features(sizes[0])));
  Vec x(sizes[0]);
  for (double& value : x) value = unit() / 2;
  std::vector<double> bounds;
  for (const Engine& engine : {Engine(), Engine::simplex()}) {
    const auto found = nearest_boundary(
        model, x, {.metric = {Norm::linf, Units::raw}, .budget = unlimited, .engine = engine});
    if (found.boundary) CHECK(predict(model, found.boundary->leeway.inside) == found.boundary->to_class);
    bounds.push_back(std::min(found.lower_bound, 3.0));
  }
  CHECK(bounds[0] == Approx(bounds[1]));
}
