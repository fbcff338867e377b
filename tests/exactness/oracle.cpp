#include "exactness/oracle.hpp"

#include <catch2/catch.hpp>
#include <cstdlib>

#include "exactness/networks.hpp"
#include "explore/geometry/glpk.hpp"
#include "explore/regions/regions.hpp"
#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

struct Case {
  Network<double> network;
  Vec x;
};

/// With weights this small, twin and dead neurons, planes through corners and ties are the rule.
Case degenerate_case(std::uint64_t seed) {
  Random random(seed);
  const Index d = seed % 16 == 15 ? 4 : 1 + random.below(3);
  std::vector<Index> sizes{d};
  for (Index hidden = random.below(3) + (seed % 8 == 0 ? 0 : 1); hidden > 0; --hidden)
    sizes.push_back(1 + random.below(d == 4 ? 3 : 4));
  sizes.push_back(1 + random.below(4));
  const Index reach = 1 + random.below(2);
  const auto small = [&](Index most) { return static_cast<double>(random.below(2 * most + 1) - most); };
  const Activation<double> hidden =
      random.below(4) > 0 ? relu
                          : Activation<double>{ActivationKind::leaky_relu, random.below(3) > 0 ? 0.5 : -1};
  const Index bias_reach = random.below(3);
  std::vector<Layer<double>> layers;
  for (std::size_t k = 1; k < sizes.size(); ++k) {
    layers.push_back({Mat(sizes[k], sizes[k - 1]), Vec(sizes[k])});
    for (double& weight : layers.back().weights.reshaped()) weight = small(reach);
    for (double& bias : layers.back().bias) bias = small(bias_reach);
    if (k + 1 < sizes.size()) layers.back().activations = {hidden};
  }
  std::vector<Feature<double>> ranges = features(d);
  Vec x(d);
  for (Index i = 0; i < d; ++i) {
    ranges[i].min = -static_cast<double>(random.below(3));
    ranges[i].max = ranges[i].min + static_cast<double>(1 + random.below(3));
    x[i] = std::lerp(ranges[i].min, ranges[i].max, static_cast<double>(random.below(5)) / 4);
  }
  return {Network<double>(layers, ranges), x};
}

struct Answers {
  std::uint64_t regions = 0;
  std::vector<double> shares;
  std::vector<double> distances;  ///< For each norm, to each class.
};

constexpr std::array norms{Norm::l2, Norm::l1, Norm::linf};

Answers from_oracle(const Case& given) {
  const oracle::Regions regions(given.network, given.x);
  Answers answers{regions.count(), regions.shares(), {}};
  const std::size_t classes = given.network.classes().size();
  for (const Norm norm : norms) {
    for (std::size_t k = 0; k < classes; ++k) answers.distances.push_back(regions.distance(k, norm));
  }
  return answers;
}

void check_distance(const NearestBoundary<double>& found, double truth) {
  REQUIRE(found.status == (std::isinf(truth) ? Status::none : Status::exact));
  if (found.boundary) REQUIRE(found.boundary->distance == Approx(truth).epsilon(0).margin(1e-12));
}

void check_against(const Answers& truth, const Case& given, const Engine& engine) {
  const PreparedModel model(given.network);
  const Box<double> domain = domain_of(model.features());
  const RegionCount count = count_regions(model, domain, {unlimited, engine, 1});
  REQUIRE(count.status == Status::exact);
  REQUIRE(count.regions == truth.regions);

  std::vector<bool> has_subspace(truth.shares.size());
  const auto note = [&](const Piece<double>& piece) {
    for (const auto& subspace : piece.subspaces) has_subspace[subspace.class_index] = true;
  };
  REQUIRE(for_each_region(model, domain, note, {unlimited, engine}).regions == truth.regions);

  const auto shares =
      class_probabilities(model, domain, {.budget = unlimited, .engine = engine, .threads = 1});
  REQUIRE(shares.status == Status::exact);
  for (Index k = 0; k < shares.probabilities.size(); ++k) {
    REQUIRE(shares.probabilities[k] == Approx(truth.shares[k]).epsilon(0).margin(1e-12));
    REQUIRE(has_subspace[k] == (truth.shares[k] > 0));
  }

  auto distance = truth.distances.begin();
  for (const Norm norm : norms) {
    const NearestOptions options{.metric = {norm}, .budget = unlimited, .engine = engine};
    double nearest = HUGE_VAL;
    Index k = 0;
    for (const NearestBoundary<double>& found : nearest_by_class(model, given.x, options)) {
      CAPTURE(norm, k);
      check_distance(found, *distance);
      if (k++ != predict(model, given.x)) nearest = std::min(nearest, *distance);
      ++distance;
    }
    check_distance(nearest_boundary(model, given.x, options), nearest);
  }
}

/// Changes to a case that alter no answer in range units.
std::vector<std::pair<std::string, Case>> disguises(const Case& given, Random& random) {
  std::vector<std::pair<std::string, Case>> result;
  const auto add = [&](const std::string& name, const auto& change) {
    std::vector<Layer<double>> layers = given.network.layers();
    std::vector<Feature<double>> ranges = given.network.features();
    Vec x = given.x;
    change(layers, ranges, x);
    result.emplace_back(name, Case{Network<double>(layers, ranges), x});
  };
  const Index i = random.below(given.x.size());
  add("shifted", [&](auto& layers, auto& ranges, Vec& x) {
    const double shift = random.below(2) == 0 ? 1e9 : -77;
    layers[0].bias -= shift * layers[0].weights.col(i);
    for (double* value : {&ranges[i].min, &ranges[i].max, &x[i]}) *value += shift;
  });
  add("rescaled", [&](auto& layers, auto& ranges, Vec& x) {
    const double factor = random.below(2) == 0 ? 0x1p40 : 0x1p-40;
    layers[0].weights.col(i) /= factor;
    for (double* value : {&ranges[i].min, &ranges[i].max, &x[i]}) *value *= factor;
  });
  if (given.network.layers().size() == 1) return result;
  const Index k = random.below(std::ssize(given.network.layers()) - 1);
  add("permuted", [&](auto& layers, auto&, Vec&) {
    layers[k].weights.colwise().reverseInPlace();
    layers[k].bias.reverseInPlace();
    layers[k + 1].weights.rowwise().reverseInPlace();
  });
  add("duplicated", [&](auto& layers, auto&, Vec&) {
    const Index n = layers[k].bias.size();
    layers[k].weights.conservativeResize(n + 1, Eigen::NoChange);
    layers[k].bias.conservativeResize(n + 1);
    layers[k + 1].weights.conservativeResize(Eigen::NoChange, n + 1);
    layers[k].weights.row(n) = layers[k].weights.row(0);
    layers[k].bias[n] = layers[k].bias[0];
    layers[k + 1].weights.col(n) = (layers[k + 1].weights.col(0) /= 2);
  });
  for (const double factor : {0x1p20, 0x1p-20}) {
    add("layer scaled", [&](auto& layers, auto&, Vec&) {
      layers[k].weights *= factor;
      layers[k].bias *= factor;
      layers[k + 1].weights /= factor;
    });
  }
  return result;
}

void check_every_way(const Answers& truth, const Case& given, std::uint64_t seed) {
  const std::array engines{Engine::vertices(), Engine::simplex(), glpk_engine()};
  for (std::size_t engine = 0; engine < engines.size(); ++engine) {
    CAPTURE(engine);
    check_against(truth, given, engines[engine]);
  }
  Random random(seed);
  for (const auto& [name, disguised] : disguises(given, random)) {
    const Index engine = random.below(3);
    INFO(name << ", engine " << engine);
    check_against(truth, disguised, engines[engine]);
  }
}

void check_seed(std::uint64_t seed) {
  CAPTURE(seed);
  const Case given = degenerate_case(seed);
  check_every_way(from_oracle(given), given, seed);
}

enum class Position { degenerate, general };

void check_many_features(Index d, Position position, std::uint64_t seed) {
  CAPTURE(d, position, seed);
  Random random(seed);
  const std::vector<Index> sizes = sizes_for(d, seed);
  const Case given{
      position == Position::general ? general_network(random, sizes) : whole_numbered_network(random, sizes),
      grid_point(random, d)};
  const Answers truth = from_oracle(given);
  const auto winners = std::ranges::count_if(truth.shares, [](double share) { return share > 0; });
  REQUIRE(winners >= (position == Position::general ? sizes.back() : 2));
  check_every_way(truth, given, seed);
}

}  // namespace

TEST_CASE("every engine matches rational arithmetic on degenerate networks, however they are disguised") {
  check_seed(GENERATE(range(0, 150)));
}

TEST_CASE("the same on thousands more", "[.thorough]") {
  check_seed(GENERATE(range(150, 5000)));
}

TEST_CASE("every engine matches rational arithmetic with 5 and 6 features") {
  const Index d = GENERATE(5, 6);
  const Position position = GENERATE(Position::degenerate, Position::general);
  check_many_features(d, position, 0);
}

TEST_CASE("the same with two hidden layers and more classes") {
  const Index d = GENERATE(5, 6);
  SECTION("degenerate") {
    check_many_features(d, Position::degenerate, GENERATE(1, 2, 3));
  }
  SECTION("in general position") {
    check_many_features(d, Position::general, 5);
  }
}

TEST_CASE("the same with 5 and 6 features on more", "[.thorough]") {
  const Index d = GENERATE(5, 6);
  const Position position = GENERATE(Position::degenerate, Position::general);
  check_many_features(d, position, GENERATE(range(6, 24)));
}
