// The search of an ensemble with priced leaves, against the one without prices and against closed forms.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

constexpr double never_priced = detail::infinity<double>;

detail::Hit<double> search_trees(const TreeEnsemble<double>& forest, const detail::Query<double>& query,
                                 double plain_passes, const Budget& budget = unlimited) {
  detail::Meter meter(budget);
  return detail::TreeSearch<double>(forest, query, meter).run(plain_passes);
}

/// Of every norm, with and without integers, a lead, a horizon and the wish for any point.
detail::Query<double> random_tree_query(Random& random, const TreeEnsemble<double>& forest, int seed) {
  const Box<double> domain = domain_of(forest.features());
  const Index d = domain.lower.size();
  detail::Query<double> query{random_point(random, domain), domain,
                              random_point(random, {Vec::Constant(d, 0.2), Vec::Ones(d)}),
                              static_cast<Norm>(seed % 3)};
  query.targets = detail::rivals(std::ssize(forest.classes()), predict(forest, query.origin));
  query.is_integer.assign(d, false);
  query.is_integer[0] = seed % 5 == 0;
  query.lead = seed % 2 == 0 ? 0 : 0.25 * static_cast<double>(random.below(12));
  if (seed % 7 == 0) query.horizon = random.uniform(0.05, 0.5);
  query.any = seed % 11 == 0;
  return query;
}

/// Tree i votes for class 1 where feature i is above (i + 1) / 64, and most votes win.
TreeEnsemble<double> voters(Index count) {
  std::vector<Tree<double>> trees;
  for (Index i = 0; i < count; ++i)
    trees.push_back({{i, static_cast<double>(i + 1) / 64, 1, 2}, {.scores = {1, 0}}, {.scores = {0, 1}}});
  return {trees, features(count, 0, 1)};
}

}  // namespace

TEST_CASE("prices lead to the same distance as the plain search, and to a point of the class") {
  const int seed = GENERATE(range(0, 150));
  CAPTURE(seed);
  Random random(seed);
  const auto forest = random_forest(random, features(5), 2 + seed % 4 * (seed % 4) / 2, 14, 4);
  const detail::Query<double> query = random_tree_query(random, forest, seed);
  const auto plain = search_trees(forest, query, never_priced);
  const auto priced = search_trees(forest, query, 0);
  REQUIRE(priced.complete());
  REQUIRE(priced.found() == plain.found());
  if (!priced.found()) return;
  CHECK(predict(forest, priced.inside) == priced.to_class);
  CHECK(priced.distance < query.horizon);
  if (!query.any) CHECK(priced.distance == Approx(plain.distance).margin(1e-14));
}

TEST_CASE("a priced search that is cut short has the true distance between its bounds") {
  const int seed = GENERATE(range(1, 11));
  CAPTURE(seed);
  Random random(seed);
  const auto forest = random_forest(random, features(6), 2, 30, 4);
  detail::Query<double> query = random_tree_query(random, forest, seed);
  query.lead = 4;
  const double distance = search_trees(forest, query, never_priced).distance;
  for (std::uint64_t cells = 1; cells < 2000; cells += 1 + cells / 2) {
    const auto hit = search_trees(forest, query, 0, {.seconds = 0, .cells = cells});
    CHECK(hit.lower_bound <= distance + 1e-14);
    CHECK(hit.distance >= distance - 1e-14);
  }
}

TEST_CASE("a majority of voters is won by the cheapest of them, of 10^17 choices") {
  const PreparedModel model(voters(60));
  const auto nearest = nearest_boundary(model, Vec::Zero(60), {.budget = {.seconds = 0, .cells = 100'000}});
  REQUIRE(nearest.status == Status::exact);
  CHECK(nearest.boundary->distance == Approx(std::sqrt(31.0 * 32 * 63 / 6) / 64));  // A tie is not enough.
}

TEST_CASE("a search that gives out takes its point from the background") {
  // Class 1 holds a small cube, which no probe meets.
  constexpr Index d = 8;
  Tree<double> cube;
  for (Index i = 0; i < d; ++i) {
    const Index at = std::ssize(cube);
    cube.insert(cube.end(),
                {{i, 0.6, at + 1, at + 2}, {.scores = {1, 0}}, {i, 0.7, at + 4, at + 3}, {.scores = {1, 0}}});
  }
  cube.push_back({.scores = {0, 1}});
  const PreparedModel model(TreeEnsemble<double>({cube}, features(d, 0, 1)));
  NearestOptions options{.budget = {.seconds = 0, .cells = 2}};
  REQUIRE_FALSE(nearest_boundary(model, Vec::Zero(d), options).boundary);
  options.background = Mat::Constant(1, d, 0.65);
  const auto nearest = nearest_boundary(model, Vec::Zero(d), options);
  CHECK(nearest.status == Status::bounded);
  CHECK(nearest.boundary.value().distance == Approx(0.6 * std::sqrt(d)).epsilon(0.01));
}

TEST_CASE("shares that are out of reach are dropped by default, but not under a stated limit") {
  const PreparedModel model(voters(60));
  Box<double> box{Vec::Zero(60), Vec::LinSpaced(60, 2, 120) / 64};  // Each vote is a toss of a coin.
  const auto dropped = class_probabilities(model, box);
  CHECK(dropped.stopped_by == StopReason::outlook);
  const double chance_of_a_tie = std::tgamma(61) / std::pow(std::tgamma(31), 2) * 0x1p-60;
  CHECK(dropped.error <= 1e-3);
  CHECK(std::abs(dropped.probabilities[1] - (1 - chance_of_a_tie) / 2) < dropped.error);
  CHECK(class_probabilities(model, box, {.threads = 3}).probabilities == dropped.probabilities);
  CHECK(class_probabilities(model, box, {.budget = {.seconds = 0, .cells = 100'000}}).stopped_by ==
        StopReason::cells);
}

TEST_CASE("only the default budget is thrifty") {
  const auto is_thrifty = [](const Budget& budget) { return detail::Meter(budget).is_thrifty(); };
  CHECK(is_thrifty({}));
  CHECK_FALSE(is_thrifty({.in_full = true}));
  CHECK_FALSE(is_thrifty({.seconds = 60}));
  CHECK_FALSE(is_thrifty({.cells = 1000}));
  CHECK_FALSE(is_thrifty(unlimited));
}

TEST_CASE("a gap that falls as a power of the work is foreseen to go on so") {
  detail::Narrowing narrowing;
  for (const double work : {1.0, 3.0, 10.0, 16.0}) narrowing.note(work, 1 / std::sqrt(work));
  CHECK(narrowing.work_to_reach(0.01) == Approx(1e4));
  narrowing.note(40, 0.25);
  CHECK(std::isinf(narrowing.work_to_reach(0.01)));
}

TEST_CASE("a target is not held up by a rival that is easily beaten") {
  // Each feature's vote takes 1 from class 0, which leads at first. Class 1 is the rival that takes many to
  // beat.
  constexpr Index d = 40;
  std::vector<Tree<double>> trees;
  for (Index i = 0; i < d; ++i)
    trees.push_back(
        {{i, static_cast<double>(i + 1) / 64, 1, 2}, {.scores = {1, 0, 0}}, {.scores = {0, 0, 1}}});
  const PreparedModel model(
      TreeEnsemble<double>(trees, features(d, 0, 1), {}, {.base_scores = {0, 35.5, 0}}));
  const auto nearest =
      nearest_boundary(model, Vec::Zero(d), {.target = 2, .budget = {.seconds = 0, .cells = 200'000}});
  REQUIRE(nearest.status == Status::exact);
  CHECK(nearest.boundary->distance == Approx(std::sqrt(36.0 * 37 * 73 / 6) / 64));
}
