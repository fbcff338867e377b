// Sparse networks against their dense twins, and the search for networks in which many neurons bend.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

const std::vector<Activation<double>> activations{relu,
                                                  {ActivationKind::leaky_relu, 0.2},
                                                  {ActivationKind::leaky_relu, -1},
                                                  {ActivationKind::clip, 0, -0.3, 0.4},
                                                  {ActivationKind::tanh},
                                                  {ActivationKind::gelu},
                                                  {ActivationKind::elu, 1}};
constexpr int piecewise_linear = 4;  // The first so many of those.

/// A third of its weights are zero, and one neuron only carries a feature past the first layer.
Network<double> thinned_network(Random& random, const std::vector<Index>& sizes, Activation<double> hidden) {
  std::vector<Layer<double>> layers = random_network(random, sizes, hidden).layers();
  for (Layer<double>& layer : layers) {
    for (double& weight : layer.weights.reshaped()) weight = random.below(3) == 0 ? 0 : weight;
  }
  layers[0].weights.row(0) = Vec::Unit(sizes[0], 1);
  layers[0].bias[0] = 0;
  layers[0].activations.assign(sizes[1], hidden);
  layers[0].activations[0] = {};
  return Network<double>(layers, features(sizes[0]));
}

AnyModel<double> as_sparse(const Network<double>& network) {
  return AnyModel<double>(detail::sparse_network_of(network));
}

Norm norm_for(int seed) {
  return std::vector{Norm::l2, Norm::l1, Norm::linf}[seed % 3];
}

/// Any other class, in the whole domain.
detail::Query<double> query_at(const Network<double>& network, const Vec& x, Norm norm) {
  return {x, domain_of(network.features()), Vec::LinSpaced(x.size(), 0.5, 2), norm,
          detail::rivals(std::ssize(network.classes()), predict(network, x))};
}

detail::Hit<double> search_without_exact_engines(const Network<double>& network,
                                                 const detail::Query<double>& query,
                                                 const Budget& budget = {}) {
  detail::Meter meter(budget);
  const auto part = detail::restricted(detail::sparse_network_of(network), query.box);
  const auto refuse = [](const auto&, const auto&) {
    return detail::Hit<double>{.stopped_by = StopReason::capacity};
  };
  return detail::SparseSearch<double>(part, query, {meter}).run(refuse);
}

}  // namespace

TEST_CASE("a sparse network's exact answers are those of its dense twin") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  const Index outputs = 1 + seed % 3;
  const Network<double> network =
      thinned_network(random, {5, 8, 6, outputs}, activations[seed % piecewise_linear]);
  const DecisionRule rule = outputs == 1 ? DecisionRule{.threshold = 0.45} : DecisionRule{};
  const PreparedModel dense(network, rule);
  const PreparedModel sparse(as_sparse(network), rule);
  const Vec x = random_point(random, domain_of(network.features()));
  CHECK((sparse.scores(x) - dense.scores(x)).norm() < 1e-12);
  const LinearRegion<double> region = sparse.region_at(x);
  CHECK((region.T - dense.region_at(x).T).norm() < 1e-12);
  CHECK((region.l - dense.region_at(x).l).norm() < 1e-12);

  Box<double> slice{x, x};
  slice.lower.head(2).fill(-1);
  slice.upper.head(2).fill(1);
  CHECK(count_regions(sparse, slice).regions == count_regions(dense, slice).regions);
  const auto shares = class_probabilities(sparse, slice);
  CHECK(shares.status == Status::exact);
  CHECK((shares.probabilities - class_probabilities(dense, slice).probabilities).norm() < 1e-10);

  const NearestOptions options{.metric = {norm_for(seed)}, .budget = unlimited};
  const auto found = nearest_boundary(sparse, x, options);
  const auto expected = nearest_boundary(dense, x, options);
  REQUIRE(found.status == expected.status);
  if (expected.boundary) CHECK(found.boundary->distance == Approx(expected.boundary->distance).epsilon(1e-9));
}

TEST_CASE("a sparse network's coalitions and samples are those of the model, point by point") {
  Random random(0);
  const Network<double> network = thinned_network(random, {6, 8, 6, 3}, activations[GENERATE(0, 4)]);
  const Box<double> domain = domain_of(network.features());
  const Vec x = random_point(random, domain);
  const Mat background = random_point(random, domain).transpose();
  const std::vector<Index> player_of{0, 1, 2, 3, 3, 5};
  const std::vector<detail::Game> games(3, {0, {3, 0, 5, 1, 2}});
  const detail::Mixing<double> mixing{x, background, player_of};
  const auto sparse = detail::sparse_coalitions(detail::sparse_network_of(network));
  const auto dense = detail::network_coalitions(network);
  const auto always = [] { return true; };
  CHECK((*sparse->along_orders(mixing, games, always) - *dense->along_orders(mixing, games, always)).norm() <
        1e-12);
  const auto all_scores = [&](const detail::Coalitions<double>& coalitions) {
    Mat all = Mat::Zero(32, 3);
    coalitions.for_each_block(mixing, games, [&](std::size_t, Index first, const Mat& scores) {
      all.middleRows(first, scores.rows()) = scores;
      return true;
    });
    return all;
  };
  CHECK((all_scores(*sparse) - all_scores(*dense)).norm() < 1e-12);
  CHECK((sparse->scores_at(x).col(0) - network.scores(x)).norm() < 1e-12);

  detail::Meter meter(unlimited);
  const PreparedModel model(as_sparse(network));
  const auto classifier = detail::geometry_of(model).block_classifier(detail::uniform_on(domain), meter);
  detail::SampleBlock block(6);
  detail::Sobol(6).scrambled(random).write_block(0, block);
  detail::BlockClassifier::Classes classes;
  classifier->classify(block, classes);
  Index wrong = 0;
  for (Index n = 0; n < detail::SampleBlock::size; ++n) {
    Vec z(6);
    for (Index a = 0; a < 6; ++a) z[classifier->features()[a]] = 2 * block.share(a, n) - 1;
    wrong += classes[n] == predict(network, z) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a run in lanes has the model's scores and slopes on each vector unit") {
  using detail::VectorUnit;
  const VectorUnit unit = GENERATE(VectorUnit::basic, VectorUnit::avx2, VectorUnit::avx512);
  if (unit > detail::widest_vector_unit()) return;
  Random random(1);
  const Network<double> network = thinned_network(random, {4, 9, 7, 2}, activations[GENERATE(0, 3, 4)]);
  const auto sparse = detail::sparse_network_of(network);
  detail::LaneRun<double> run(sparse.neurons(), unit);
  std::vector<Vec> points;
  for (Index n = 0; n < detail::sparse_lanes; ++n) {
    points.push_back(random_point(random, domain_of(network.features())));
    for (Index k = 0; k < 4; ++k) run.input(k)[n] = points[n][k];
  }
  run.run_with_slopes();
  std::vector<detail::PerLane<double>> by_output(2);
  by_output[1].fill(1);
  const auto& gradient = run.differentiate(by_output);
  for (Index n = 0; n < detail::sparse_lanes; ++n) {
    const double score = network.scores(points[n])[1];
    CHECK(run.output(1)[n] == Approx(score).margin(1e-12));
    const double rise = network.scores(points[n] + 1e-7 * Vec::Unit(4, n % 4))[1] - score;
    CHECK(gradient[n % 4][n] == Approx(rise / 1e-7).margin(1e-5));
  }
}

TEST_CASE("an activation stays within its envelope and its image") {
  Random random(2);
  for (const Activation<double>& f : activations) {
    double worst = 0;
    for (int n = 0; n < 2000; ++n) {
      const double lower = n % 7 == 0 ? 0 : random.uniform(-2, 1);
      const detail::Interval<double> span{lower, lower + (n % 5 == 0 ? 0 : random.uniform(0, 3))};
      const double z = random.uniform(span.lower, span.upper);
      const double factor = random.uniform(-1, 1);
      const auto line = detail::Envelope<double>(f, span).line_for(factor, random.uniform());
      const auto image = detail::image_of(f, span);
      worst = std::max(
          {worst, factor * (f(z) - line.slope * z - line.offset), f(z) - image.upper, image.lower - f(z)});
    }
    CHECK(worst < 1e-14);
  }
}

TEST_CASE("the best step in a box and a ball is that of a fine grid") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  const detail::StepSpace<double> space{norm_for(seed), {0, 0}, {-0.2, -1}, {1, 0.3}, {1, 1.7}};
  const Vec slopes = vec({random.uniform(-1, 1), random.uniform(-1, 1)});
  const double radius = random.uniform(0.2, 0.5);
  double greatest = 0;
  for (int a = -40; a <= 200; ++a) {
    for (int b = -200; b <= 60; ++b) {
      const auto step = [&](Index k) { return (k == 0 ? a : b) / 200.0; };
      if (space.length(step) <= radius)
        greatest = std::max(greatest, slopes[0] * step(0) + slopes[1] * step(1));
    }
  }
  detail::StepProblem<double> problem(space);
  for (Index k = 0; k < 2; ++k) problem.add(k, slopes[k], 0);
  CHECK(problem.greatest_gain(radius) >= greatest - 1e-15);
  CHECK(problem.greatest_gain(radius) <= greatest + slopes.lpNorm<1>() / 200);

  problem.shortest_step(greatest);
  Vec step = Vec::Zero(2);
  problem.for_each_step([&](Index k, double amount) { step[k] = amount; });
  CHECK(step.dot(slopes) == Approx(greatest));
  CHECK(space.length([&](Index k) { return step[k]; }) <= radius + 1e-12);
}

TEST_CASE("no sample of a ball passes the bounds on its leads, and tuning tightens them") {
  const int seed = GENERATE(range(0, 21));
  CAPTURE(seed);
  Random random(seed);
  const Network<double> network = thinned_network(random, {3, 12, 12, 8, 3}, activations[seed % 7]);
  const Box<double> domain = domain_of(network.features());
  const auto query = query_at(network, random_point(random, domain), norm_for(seed));
  const auto part = detail::restricted(detail::sparse_network_of(network), domain);
  const detail::SparseQuery<double> goal(query, part.features, 3);
  detail::Meter meter(unlimited);
  detail::BatchedMeter work(meter);
  detail::ConeBounds<double> bounds(part.network, goal.space(), work);
  const std::vector<detail::OutputLead> leads{{0, 1}, {1, 0}, {2, -1}};
  const detail::PerLane<double> never_enough{{-1e9}};
  const double radius = 0.6;
  bounds.enclose(radius, 6);
  const auto untuned = bounds.highest(leads, never_enough, 0);
  const auto tuned = bounds.highest(leads, never_enough, 20);
  Vec highest = Vec::Constant(3, -1e9);
  for (int n = 0; n < 300; ++n) {
    const Vec step = random_point(random, domain) - query.origin;
    const Vec z =
        query.origin + std::min(1.0, radius / goal.space().length([&](Index k) { return step[k]; })) * step;
    const Vec scores = network.scores(z);
    highest = highest.cwiseMax(vec({scores[0] - scores[1], scores[1] - scores[0], scores[2]}));
  }
  for (Index n = 0; n < 3; ++n) {
    CHECK(highest[n] <= tuned[n]);
    CHECK(tuned[n] <= untuned[n]);
  }
}

TEST_CASE("the sparse search encloses the exact distance") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  const Network<double> network =
      thinned_network(random, {6, 10, 6, 3}, activations[seed % piecewise_linear]);
  auto query = query_at(network, random_point(random, domain_of(network.features())), norm_for(seed));
  if (seed % 5 == 1) query.box.lower[2] = (query.origin[2] + 1) / 2;  // The origin is then outside.
  if (seed % 5 == 2) query.lead = 0.05;
  detail::Meter meter(unlimited);
  const auto exact = detail::geometry_of(PreparedModel(network)).nearest(query, {meter});
  const auto hit = search_without_exact_engines(network, query);
  CHECK(hit.lower_bound <= exact.distance);
  CHECK(hit.lower_bound > 0);
  REQUIRE(hit.found() == exact.found());
  if (!hit.found()) return;
  CHECK(hit.distance >= exact.distance * (1 - 1e-9));
  CHECK(hit.distance <= exact.distance * 1.1);
  CHECK(predict(network, hit.point) == hit.to_class);
  CHECK(predict(network, hit.inside) == hit.to_class);
}

TEST_CASE("the sparse search keeps to whole numbers, and stops when it is told to") {
  const Network<double> network = half_space(Vec::LinSpaced(40, 0.1, 1), -6);
  auto query = query_at(network, Vec::Zero(40), Norm::l2);
  query.is_integer.assign(40, true);
  const auto hit = search_without_exact_engines(network, query);
  REQUIRE(hit.found());
  CHECK(hit.point == hit.point.array().round().matrix());
  CHECK(predict(network, hit.point) == 1);
  CHECK(search_without_exact_engines(network, query, {.seconds = 0, .cells = 5}).stopped_by ==
        StopReason::cells);
  CHECK(search_without_exact_engines(network, query, {.cancelled = [] { return true; }}).stopped_by ==
        StopReason::cancelled);
}

TEST_CASE("concentration proves most of a box whose corners have another class") {
  // A sum of 100 uniform numbers in [-1, 1] has the variance 100 / 3, and is nearly normal.
  const Network<double> network = half_space(Vec::Ones(100), -15);
  const auto shares =
      class_probabilities(as_sparse(network), domain_of(network.features()), {.tolerance = 0.01});
  const double expected = 1 - std::erfc(15 / std::sqrt(200.0 / 3)) / 2;
  CHECK(shares.status == Status::bounded);
  CHECK(shares.lower[0] > 0.9);
  CHECK(shares.lower[0] < expected);
  CHECK(shares.probabilities[0] == Approx(expected).margin(0.005));
}

TEST_CASE("a dense network past the exact engines' size gets a point and a lower bound") {
  // 1,500 pairs relu(a + t) - relu(-a - t) = a + t, so all neurons bend and yet the score is linear.
  constexpr Index pairs = 1500;
  Random random(4);
  Layer<double> hidden{Mat(2 * pairs, 2), Vec(2 * pairs), {relu}};
  Layer<double> last{Mat(1, 2 * pairs), vec({-0.2})};
  Vec normal = Vec::Zero(2);
  double offset = last.bias[0];
  for (Index j = 0; j < pairs; ++j) {
    const Vec row = random_point(random, domain_of(features(2, 0.2, 1)));
    const double bias = random.uniform(-0.5, 0.5);
    for (const auto& [neuron, sign] : {std::pair{2 * j, 1.0}, {2 * j + 1, -1.0}}) {
      hidden.weights.row(neuron) = sign * row;
      hidden.bias[neuron] = sign * bias;
      last.weights(0, neuron) = sign / pairs;
    }
    normal += row / pairs;
    offset += bias / pairs;
  }
  const Network<double> network({hidden, last}, features(2));
  const Vec x = vec({0.15, 0.15});
  const double expected = std::abs(normal.dot(x) + offset) / normal.norm();
  const auto found = nearest_boundary(network, x, {.metric = {Norm::l2, Units::raw}, .budget = unlimited});
  REQUIRE(found.boundary);
  CHECK(found.boundary->distance == Approx(expected).epsilon(1e-6));
  CHECK(found.lower_bound <= expected * (1 + 1e-9));
  CHECK(found.lower_bound > expected / 2);
}
