#include <catch2/catch.hpp>
#include <future>

#include "explore/explore.hpp"
#include "explore/geometry/glpk.hpp"
#include "io/onnx_builder.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

double length(const Vec& step, Norm norm) {
  return norm == Norm::l2   ? step.norm()
         : norm == Norm::l1 ? step.lpNorm<1>()
                            : step.lpNorm<Eigen::Infinity>();
}

/// The raw distance to the nearest of the 201^2 grid points that `classify` puts in another class.
double grid_distance(const std::function<Index(const Vec&)>& classify, const Vec& x, Norm norm) {
  const Index own = classify(x);
  double best = HUGE_VAL;
  for_each_combination(std::vector(2, steps_from(-1, 0.01)), [&](const Vec& point) {
    if (length(point - x, norm) < best && classify(point) != own) best = length(point - x, norm);
  });
  return best;
}

/// Both measures of a model of two features, against a forward pass that is written out.
void check_against_grid(const PreparedModel<double>& model, const std::function<Index(const Vec&)>& classify,
                        const Vec& x) {
  Vec counts = Vec::Zero(std::ssize(model.classes()));
  for_each_combination(std::vector(2, steps_from(-0.9921875, 0.015625)),
                       [&](const Vec& point) { counts[classify(point)] += 1; });
  const auto shares = class_probabilities(model, x, Cube{1});
  CHECK(shares.status == Status::exact);
  CHECK((shares.probabilities - counts / counts.sum()).norm() < 0.01);
  const auto nearest = nearest_boundary(model, x, {.metric = {Norm::l2, Units::raw}});
  const double on_grid = grid_distance(classify, x, Norm::l2);
  REQUIRE(nearest.status == (std::isinf(on_grid) ? Status::none : Status::exact));
  if (!nearest.boundary) return;
  CHECK(nearest.boundary->distance <= on_grid);
  CHECK(nearest.boundary->distance > on_grid - 0.03);
}

std::vector<double> normals(Random& random, int count) {
  std::vector<double> values(count);
  for (double& value : values) value = random.normal();
  return values;
}

PreparedModel<double> with_ranges(const io_tests::Onnx& graph) {
  AnyModel<double> model = graph.read();
  model.set_features(features(std::ssize(model.features())));
  return PreparedModel(model);
}

/// Class 1 outside |x0| + |x1| < 1/2.
Network<double> diamond() {
  return Network<double>(
      {{Mat{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, Vec::Zero(4), {relu}}, {Mat::Ones(1, 4), vec({-0.5})}},
      features(2));
}

}  // namespace

TEST_CASE("a plane's distance is its margin over the dual norm, in any units") {
  const Network<double> model({{Mat{{3, -0.04}}, vec({-1})}}, {{"a", 0, 1}, {"b", -50, 50}});
  const Vec x = vec({0.1, 0});
  const auto distance = [&](const Metric& metric) {
    return nearest_boundary(model, x, {.metric = metric}).boundary->distance;
  };
  CHECK(distance({Norm::l2}) == Approx(0.7 / 5).epsilon(1e-13));
  CHECK(distance({Norm::l1}) == Approx(0.7 / 4).epsilon(1e-13));
  CHECK(distance({Norm::linf}) == Approx(0.7 / 7).epsilon(1e-13));
  CHECK(distance({Norm::l2, Units::raw}) == Approx(0.7 / std::hypot(3, 0.04)).epsilon(1e-13));
  CHECK(distance({Norm::l1, Units::range, {1, 2}}) == Approx(0.7 / 3).epsilon(1e-13));

  const auto allowing = [&](const AllowedChanges& allowed) {
    return nearest_boundary(model, x, {.allowed = allowed});
  };
  CHECK(allowing({.fixed = {0}}).boundary->point.isApprox(vec({0.1, -17.5})));
  CHECK(allowing({.only_up = {1}}).boundary->direction.isApprox(vec({0.7 / 3, 0})));
  CHECK(allowing({.within = {{1, -5, 5}}}).boundary->point.isApprox(vec({0.8 / 3, -5})));
  CHECK(allowing({.within = {{1, 5, 9}}}).boundary->point.isApprox(vec({0.4, 5})));
  CHECK(allowing({.integer = {1}}).boundary->point[1] == -11);
  CHECK(allowing({.max_changes = 1}).boundary->distance == Approx(0.7 / 4));
  CHECK(allowing({.only_up = {1}, .only_down = {0}}).status == Status::none);

  const auto single = featurewise_distances(model, x);
  CHECK(single.status == Status::exact);
  CHECK(single.features[0].up->amount == Approx(0.7 / 3));
  CHECK(single.features[1].down->amount == Approx(17.5));
  CHECK_FALSE((single.features[0].down || single.features[1].up));
}

TEST_CASE("a forest's nearest boundary is that of its grid, where thresholds are cells too") {
  Random random(GENERATE(range(0, 60)));
  const Index d = 1 + random.below(3);
  const PreparedModel model(random_forest(random, features(d), 2 + random.below(3), 5, 3));
  Vec x(d);
  for (double& value : x) value = static_cast<double>(random.below(33) - 16) / 16;
  for (const Norm norm : {Norm::l2, Norm::l1, Norm::linf}) {
    std::vector<double> truth(model.classes().size(), HUGE_VAL);
    for_each_combination(std::vector(d, steps_from(-1, 0.125)), [&](const Vec& cell) {
      Vec gap = (cell - x).cwiseAbs();
      for (Index i = 0; i < d; ++i) gap[i] = std::max(0.0, gap[i] - std::abs(std::fmod(cell[i], 0.25)));
      double& best = truth[predict(model, cell)];
      best = std::min(best, length(gap, norm));
    });
    const auto found = nearest_by_class(model, x, {.metric = {norm, Units::raw}});
    for (std::size_t k = 0; k < truth.size(); ++k) {
      REQUIRE(found[k].status == (std::isinf(truth[k]) ? Status::none : Status::exact));
      if (found[k].boundary) CHECK(found[k].boundary->distance == Approx(truth[k]).margin(1e-14));
    }
  }
}

TEST_CASE("a residual network agrees with a grid") {
  Random random(GENERATE(range(0, 5)));
  const std::vector<double> in = normals(random, 8);
  const std::vector<double> bias = normals(random, 4);
  const std::vector<double> inner = normals(random, 16);
  const std::vector<double> out = normals(random, 12);
  io_tests::Onnx graph;
  graph.input("x", {1, 2})
      .weights("in", {2, 4}, in)
      .weights("bias", {4}, bias)
      .weights("inner", {4, 4}, inner)
      .weights("out", {4, 3}, out);
  graph.node("Gemm", {"x", "in", "bias"}, {"a"})
      .node("Relu", {"a"}, {"h"})
      .node("MatMul", {"h", "inner"}, {"b"});
  graph.node("Relu", {"b"}, {"r"}).node("Add", {"a", "r"}, {"s"}).node("MatMul", {"s", "out"}, {"y"});
  const auto classify = [&](const Vec& x) {
    const Vec a = Mat::Map(in.data(), 4, 2) * x + Vec::Map(bias.data(), 4);
    const Vec sum = a + (Mat::Map(inner.data(), 4, 4) * a.cwiseMax(0)).cwiseMax(0);
    return detail::argmax<double>(Mat::Map(out.data(), 3, 4) * sum);
  };
  check_against_grid(with_ranges(graph), classify, random_point(random, domain_of(features(2))));
}

TEST_CASE("a convolutional network with max pooling agrees with a grid") {
  Random random(GENERATE(range(0, 5)));
  const std::vector<double> kernels = normals(random, 6);
  const std::vector<double> bias = normals(random, 3);
  const std::vector<double> out = normals(random, 9);
  using io_tests::ints;
  io_tests::Onnx graph;
  graph.input("x", {1, 1, 2})
      .weights("kernels", {3, 1, 2}, kernels)
      .weights("bias", {3}, bias)
      .weights("out", {3, 3}, out);
  graph.node("Conv", {"x", "kernels", "bias"}, {"c"}, {ints("pads", {1, 1})}).node("Relu", {"c"}, {"r"});
  graph.node("MaxPool", {"r"}, {"p"}, {ints("kernel_shape", {3})})
      .node("Flatten", {"p"}, {"f"})
      .node("MatMul", {"f", "out"}, {"y"});
  const auto classify = [&](const Vec& x) {
    Vec pooled(3);
    for (Index f = 0; f < 3; ++f) {
      const double left = kernels[2 * f];
      const double right = kernels[2 * f + 1];
      pooled[f] = std::max(0.0, bias[f] + std::max({right * x[0], left * x[0] + right * x[1], left * x[1]}));
    }
    return detail::argmax<double>(Mat::Map(out.data(), 3, 3) * pooled);
  };
  check_against_grid(with_ranges(graph), classify, random_point(random, domain_of(features(2))));
}

TEST_CASE("a smooth network's nearest boundary is bracketed closely") {
  using enum ActivationKind;
  Random random(GENERATE(1, 2));
  const PreparedModel model(random_network(random, {2, 5, 4, 3}, {GENERATE(tanh, sigmoid, gelu, elu), 1}));
  const Vec x = random_point(random, domain_of(model.features()));
  const Norm norm = std::array{Norm::l2, Norm::l1, Norm::linf}[random.below(3)];
  const auto found = nearest_boundary(model, x, {.metric = {norm, Units::raw}, .budget = unlimited});
  const double on_grid = grid_distance([&](const Vec& point) { return predict(model, point); }, x, norm);
  CHECK(found.status == Status::bounded);
  CHECK(predict(model, found.boundary->point) == found.boundary->to_class);
  CHECK(found.lower_bound < found.boundary->distance);
  CHECK(found.lower_bound > found.boundary->distance - 1e-6);
  CHECK(found.lower_bound <= on_grid);
}

TEST_CASE("with many features the search finds what visiting every region finds") {
  Random random(GENERATE(range(0, 6)));
  const Index d = 9 + random.below(4);
  const PreparedModel model(random_network(random, {d, 5, 3, 3}));
  const Vec x = random_point(random, domain_of(model.features()));
  for (const Norm norm : {Norm::l2, Norm::l1, Norm::linf}) {
    double plain = HUGE_VAL;
    detail::Projection<double> projection(norm, std::vector<double>(d, 2));
    const detail::Frame<double> frame(domain_of(model.features()), x);
    const auto visit = [&](const Piece<double>& piece) {
      for (const auto& subspace : piece.subspaces) {
        detail::Halfspaces<double> polytope = frame.box();
        frame.add_rows(subspace.M, subspace.l, polytope);
        if (subspace.class_index != predict(model, x)) plain = std::min(plain, projection.solve(polytope));
      }
    };
    for_each_region(model, domain_of(model.features()), visit, {unlimited, Engine::simplex()});
    CHECK(
        nearest_boundary(model, x, {.metric = {norm, Units::raw}, .budget = unlimited}).boundary->distance ==
        Approx(plain).epsilon(1e-10));
  }
}

TEST_CASE("after any amount of work the distance lies between the bound and the best point") {
  Random random(GENERATE(1, 2, 3));
  const PreparedModel<double> model = GENERATE(true, false)
                                          ? PreparedModel(random_forest(random, features(4), 2, 12, 4))
                                          : PreparedModel(random_network(random, {4, 10, 8, 2}));
  const Vec x = random_point(random, domain_of(model.features()));
  NearestOptions options{.budget = unlimited};
  const double truth = nearest_boundary(model, x, options).lower_bound;
  for (options.budget.cells = 1;; ++options.budget.cells) {
    const auto found = nearest_boundary(model, x, options);
    REQUIRE(found.lower_bound <= truth + 1e-13);
    if (found.boundary) REQUIRE(found.boundary->distance >= truth - 1e-13);
    if (found.status != Status::bounded) break;
  }
  CHECK(options.budget.cells > 1);
}

TEST_CASE("a search that gives out can have a point to show, long before its proof ends") {
  const bool trees = GENERATE(true, false);
  int early = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    const PreparedModel<double> model = trees ? PreparedModel(random_forest(random, features(24), 2, 300, 4))
                                              : PreparedModel(random_network(random, {300, 40, 20, 4}));
    // The most decided of some points, so that the boundary is far.
    Vec x = Vec::Zero(std::ssize(model.features()));
    for (int trial = 0; trial < 50; ++trial) {
      const Vec other = random_point(random, domain_of(model.features()));
      if (confidence(model, other).maxCoeff() > confidence(model, x).maxCoeff()) x = other;
    }
    NearestBoundary<double> found;
    for (std::uint64_t cells = 256; !found.boundary && cells < 10'000; cells += cells / 2)
      found = nearest_boundary(model, x, {.budget = {.seconds = 0, .cells = cells}});
    if (!found.boundary) continue;  // The greedy climb can get stuck.
    early += found.lower_bound < 0.75 * found.boundary->distance ? 1 : 0;
    const Vec& point = found.boundary->point;
    const Box<double> around{point.array() - 1e-6, point.array() + 1e-6};
    CHECK(check_decision(model, x, around, {unlimited}).verdict == Verdict::counterexample);
  }
  CHECK(early > 0);  // Growing balls alone meet a point only when the bound is four fifths of it.
}

TEST_CASE("with a hundred features, the distance to a linear model's boundary is still exact") {
  const Vec x = Vec::Zero(100);
  const auto found = nearest_boundary(half_space(Vec::Ones(100), -5), x,
                                      {.allowed = {.within = {{.feature = 0, .upper = 1}}}});
  CHECK(found.status == Status::exact);
  CHECK(found.boundary->distance == Approx(5.0 / 10 / 2).epsilon(1e-12));
}

TEST_CASE("on mixed features, categories are listed and missing values are left alone") {
  Random random(GENERATE(range(0, 15)));
  const PreparedModel<double> model = random_mixed_model(random, GENERATE(false, true));
  const Vec x = vec({0.1, missing<double>, 1, 0});
  const Index own = predict(model, x);
  const auto single = featurewise_distances(model, x);
  CHECK_FALSE((single.features[1].down || single.features[1].up));
  for (const Index i : {2, 3}) {
    std::vector<Index> flipping;
    for (Index code = 0; code < std::ssize(model.features()[i].categories); ++code) {
      Vec other = x;
      other[i] = static_cast<double>(code);
      if (predict(model, other) != own) flipping.push_back(code);
    }
    CHECK(std::equal(flipping.begin(), flipping.end(), single.features[i].categories.begin(),
                     single.features[i].categories.end(),
                     [](Index code, const CategoryChange& change) { return change.category == code; }));
  }
  double scanned = HUGE_VAL;
  for (const double value : steps_from(-1, 0x1p-10)) {
    if (predict(model, vec({value, x[1], x[2], x[3]})) != own)
      scanned = std::min(scanned, std::abs(value - x[0]) / 2);
  }
  const auto nearest = nearest_boundary(model, x);
  REQUIRE(nearest.status == (std::isinf(scanned) ? Status::none : Status::exact));
  if (!nearest.boundary) return;
  CHECK(nearest.boundary->distance == Approx(scanned).margin(0x1p-10));
  CHECK(std::isnan(nearest.boundary->point[1]));
  CHECK(nearest.boundary->direction.tail(3).isZero(0));
}

TEST_CASE("a flat wall is one way out, however many regions it crosses, and a diamond has four") {
  const Norm norm = GENERATE(Norm::l2, Norm::l1, Norm::linf);
  const Mat hidden{{1, 1}, {1, 1}, {1, -1}, {1, -1}};  // The last two cancel, and only cut the wall.
  const Network<double> wall({{hidden, vec({2, 0, 0.1, 0.1}), {relu}}, {Mat{{1, 0, 1, -1}}, vec({-2.2})}},
                             features(2));
  CHECK(nearby_boundaries(wall, vec({0, 0}), {.metric = {norm}}).boundaries.size() == 1);

  const auto ways = nearby_boundaries(diamond(), vec({0.02, 0.01}), {.metric = {.units = Units::raw}});
  CHECK(ways.status == Status::exact);
  REQUIRE(ways.boundaries.size() == 4);
  const std::array margins{0.47, 0.49, 0.51, 0.53};
  const std::array signs{vec({1, 1}), vec({1, -1}), vec({-1, 1}), vec({-1, -1})};
  for (std::size_t k = 0; k < 4; ++k) CHECK(ways.boundaries[k].direction.isApprox(margins[k] / 2 * signs[k]));
}

TEST_CASE("the ways out of a tree's box are its sides") {
  Tree<double> tree(7);
  for (const Index n : {0, 2, 4}) {
    tree[n] = {.feature = n == 2 ? 1 : 0,
               .threshold = n == 0   ? 0.1
                            : n == 2 ? 0.15
                                     : -0.2,
               .left = n + 2,
               .right = n + 1};
    tree[n + 1].scores = {n == 4 ? 1.0 : 0.0, 0.5};
  }
  tree[6].scores = {0, 1};
  const auto ways = nearby_boundaries(TreeEnsemble<double>({tree}, features(2)), vec({0, 0})).boundaries;
  REQUIRE(ways.size() == 3);
  CHECK(ways[0].direction == vec({0.1, 0}));
  CHECK(ways[1].direction == vec({0, 0.15}));
  CHECK(ways[2].direction == vec({-0.2, 0}));
}

TEST_CASE("features interact where the boundary needs both, and not in a linear model") {
  for (const auto& pair : feature_interactions(half_space(vec({1, -2, 3}), -0.5), Vec::Zero(3)).pairs)
    CHECK(pair.gain == 0);

  // Class 1 where x0 - 3/4 max(x0 - x1, 0) > 1/8: alone x0 needs 1/2, and together each needs 1/8.
  const Network<double> model({{Mat{{1, 0}, {1, -1}}, vec({1, 0}), {relu}}, {Mat{{1, -0.75}}, vec({-1.125})}},
                              features(2));
  const auto found = feature_interactions(model, vec({0, 0}), {.units = Units::raw});
  REQUIRE(found.pairs.size() == 4);
  CHECK((found.pairs[0].first_up && found.pairs[0].second_up));
  CHECK(found.pairs[0].alone == Approx(0.5));
  CHECK(found.pairs[0].gain == Approx(0.25));
  CHECK(found.pairs[1].gain == 0);
}

TEST_CASE("a decision holds in a box just inside the nearest boundary, and not in one just outside") {
  Random random(GENERATE(range(0, 10)));
  const PreparedModel<double> model = GENERATE(true, false)
                                          ? PreparedModel(random_forest(random, features(3), 3, 8, 4))
                                          : PreparedModel(random_network(random, {3, 8, 6, 3}));
  const Vec x = random_point(random, domain_of(model.features()));
  const double radius = nearest_boundary(model, x, {.metric = {Norm::linf}}).boundary.value().distance;
  const Box<double> inside = box_around(model, x, Cube{0.999 * radius});
  const Box<double> outside = box_around(model, x, Cube{1.001 * radius});
  CHECK(check_decision(model, x, inside).verdict == Verdict::proven);
  const auto broken = check_decision(model, x, outside);
  REQUIRE(broken.verdict == Verdict::counterexample);
  CHECK(predict(model, *broken.counterexample) != predict(model, x));
  CHECK(((*broken.counterexample - outside.lower).minCoeff() >= 0 &&
         (outside.upper - *broken.counterexample).minCoeff() >= 0));
  for (std::uint64_t cells = 1; cells < 40; ++cells) {
    CHECK(check_decision(model, x, outside, {{.seconds = 0, .cells = cells}}).verdict != Verdict::proven);
    CHECK(check_decision(model, x, inside, {{.seconds = 0, .cells = cells}}).verdict !=
          Verdict::counterexample);
  }
}

TEST_CASE("several of the host's threads may use one model, with GLPK too") {
  Random random(7);
  const PreparedModel model(random_network(random, {3, 6, 5, 3}));
  const auto work = [&] {
    const Engine engine = glpk_engine();
    const Vec x = Vec::Zero(3);
    return std::tuple(count_regions(model, domain_of(model.features()), {unlimited, engine, 1}).regions,
                      nearest_boundary(model, x, {.engine = engine}).lower_bound,
                      class_probabilities(model, x, Cube{1}, {.threads = 1}).probabilities);
  };
  const auto alone = work();
  std::vector<std::future<std::remove_const_t<decltype(alone)>>> others;
  for (int t = 0; t < 4; ++t) {
    others.push_back(std::async(std::launch::async, [&] {
      auto result = work();
      glp_free_env();  // The host owns each thread's GLPK state.
      return result;
    }));
  }
  for (auto& other : others) CHECK(other.get() == alone);
}
