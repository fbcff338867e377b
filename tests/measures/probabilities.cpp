#include "explore/sensitivity/probabilities.hpp"

#include <catch2/catch.hpp>
#include <numbers>

#include "explore/regions/regions.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

using detail::normal_cdf;

void check_estimate(const ClassProbabilities<double>& found, double class_1) {
  CHECK(found.status == Status::estimated);
  CHECK(found.error <= 1e-4);
  CHECK(std::abs(found.probabilities[1] - class_1) <= 2 * found.error + 1e-9);
}

void check_bounds(const ClassProbabilities<double>& found, const Vec& truth, double slack) {
  for (Index k = 0; k < truth.size(); ++k) {
    REQUIRE(found.lower[k] <= truth[k] + slack);
    REQUIRE(found.upper[k] >= truth[k] - slack);
    REQUIRE((found.lower[k] <= found.probabilities[k] && found.probabilities[k] <= found.upper[k]));
  }
  REQUIRE(found.probabilities.sum() == Approx(1).epsilon(1e-12));
}

}  // namespace

TEST_CASE("a half-space under a Gaussian has a normal probability") {
  const Vec normal = vec({1, -2, 0.5});
  const PreparedModel model(half_space(normal, -0.1));
  // The domain's ends are over 8 deviations away, so truncation is lost in rounding.
  const Vec deviations = vec({0.06, 0.12, 0.1});
  check_estimate(class_probabilities(model, Vec::Zero(3), Gaussian{{0.03, 0.06, 0.05}}),
                 normal_cdf(-0.1 / normal.cwiseProduct(deviations).norm()));

  const Mat covariance{{0.01, 0.006, 0}, {0.006, 0.01, -0.002}, {0, -0.002, 0.004}};
  check_estimate(class_probabilities(model, Vec::Zero(3), CorrelatedGaussian{covariance}),
                 normal_cdf(-0.1 / std::sqrt(normal.dot(covariance * normal))));
}

TEST_CASE("truncating a Gaussian at the domain renormalises it") {
  // In the corner (-1, -1), correlated errors are confined to a quadrant; x0 > x1 holds in half of it.
  const Mat covariance{{0.01, -0.007}, {-0.007, 0.01}};
  check_estimate(
      class_probabilities(half_space(vec({1, -1}), 0), vec({-1, -1}), CorrelatedGaussian{covariance}), 0.5);
  check_estimate(class_probabilities(half_space(vec({1, 0}), 0.9), vec({-1, 0}), Gaussian{{0.05}}),
                 2 * normal_cdf(-1));
}

TEST_CASE("a cap of a ball has its textbook share") {
  const double h = 0.6;  // The cap's height, in radii.
  check_estimate(class_probabilities(half_space(vec({2, 1, 2}), -3 * 0.4 * (1 - h)), Vec::Zero(3), Ball{0.2}),
                 h * h * (3 - h) / 4);
  // Clipped to a quarter disc by the domain's corner, a sector of 30 degrees is a third.
  const Vec edge = vec({-std::sqrt(3.0), 1});
  check_estimate(class_probabilities(half_space(edge, edge.sum()), vec({-1, -1}), Ball{0.2}), 1.0 / 3);
}

TEST_CASE("histograms are their boxes, summed by hand") {
  const PreparedModel model(half_space(vec({1, 1}), 0));
  // Of the four boxes, x0 + x1 > 0 holds in none, half, half and all. The last bin is half outside the
  // domain.
  const Histograms errors{{{{-1, 0, 1}, {1, 3}}, {{-1, 0, 2}, {2, 2}}}};
  const auto found = class_probabilities(model, vec({0, 0}), errors);
  CHECK(found.status == Status::exact);
  CHECK(found.probabilities[1] ==
        Approx(0.25 * (1 / 3.0) / 2 + 0.75 * (2 / 3.0) / 2 + 0.75 * (1 / 3.0)).epsilon(1e-13));
}

TEST_CASE("radii may differ by feature and by side, and features may be chosen") {
  const PreparedModel model(half_space(vec({1, 1}), -0.1));
  CHECK(class_probabilities(model, vec({0, 0}), Cuboid{{0}, {0.1, 0.2}}).probabilities[0] ==
        Approx(0.005 / 0.08).epsilon(1e-13));
  CHECK(class_probabilities(model, vec({0, 0}), Cube{}, {.features = {1}}).probabilities[1] ==
        Approx(0.25).epsilon(1e-13));
  CHECK(class_probabilities(model, vec({0.9, -1}), Cube{1}).probabilities[1] ==
        Approx(1.9 * 1.9 / 8).epsilon(1e-13));
  CHECK(class_probabilities(model, vec({0, 0}), Cube{0}).probabilities == vec({1, 0}));
}

TEST_CASE("a linear model of two classes is exact with any number of features") {
  const auto found = class_probabilities(half_space(Vec::Ones(30), 29), Vec::Zero(30), Cube{1});
  CHECK(found.status == Status::exact);
  CHECK(found.probabilities[0] == Approx(0).margin(1e-12));  // 0.5^30 / 30!
  const auto even = class_probabilities(half_space(Vec::LinSpaced(30, -1, 3), 0), Vec::Zero(30));
  CHECK(even.status == Status::exact);
  CHECK(even.probabilities[0] == Approx(0.5).epsilon(1e-12));
}

TEST_CASE("a forest's shares are those of its grid, under any independent density") {
  Random random(GENERATE(range(0, 30)));
  const Index d = 1 + random.below(3);
  const PreparedModel model(random_forest(random, features(d), 2 + random.below(3), 6, 4));
  const Vec x = random_point(random, domain_of(model.features()));
  const auto cube = class_probabilities(model, x, Cube{0.3});
  const auto gaussian = class_probabilities(model, x, Gaussian{{0.2}});
  REQUIRE((cube.status == Status::exact && gaussian.status == Status::exact));
  const Vec uniform_truth =
      quarter_shares(model, x, [&](Index i, double t) { return std::clamp(t, x[i] - 0.6, x[i] + 0.6); });
  CHECK((cube.probabilities - uniform_truth).norm() < 1e-13);
  CHECK((gaussian.probabilities - quarter_shares(model, x, [&](Index i, double t) {
           return normal_cdf((t - x[i]) / 0.4);
         })).norm() < 1e-13);
}

TEST_CASE("tracing lines gives the classes that the model gives") {
  Random random(GENERATE(range(0, 8)));
  const PreparedModel<double> model = GENERATE(true, false)
                                          ? PreparedModel(random_forest(random, features(3), 3, 8, 4))
                                          : PreparedModel(random_network(random, {3, 9, 7, 5, 4}));
  const Box<double> box = domain_of(model.features());
  const auto tracer = detail::geometry_of(model).tracer(box);
  std::vector<detail::Stretch<double>> stretches;
  for (int line = 0; line < 30; ++line) {
    Vec x = random_point(random, box);
    REQUIRE(tracer->classify(x) == predict(model, x));
    REQUIRE(tracer->trace(x, line % 3, {-1, 1}, stretches));
    for (int trial = 0; trial < 20; ++trial) {
      const double t = x[line % 3] = random.uniform(-1, 1);
      REQUIRE(std::find_if(stretches.begin(), stretches.end(), [&](const auto& s) {
                return t <= s.end;
              })->class_index == predict(model, x));
    }
  }
}

TEST_CASE("switching categories gives the exact mixture, and missing values stay put") {
  Random random(GENERATE(range(0, 12)));
  const PreparedModel<double> model = random_mixed_model(random, GENERATE(false, true));
  const Vec x = vec({0.1, random.below(2) == 0 ? missing<double> : -0.4, 1, 0});
  Vec truth = Vec::Zero(2);
  for (const double first : {0, 1, 2}) {
    for (const double second : {0, 1}) {
      const double chance = (first == 1 ? 0.7 : 0.15) * (second == 0 ? 0.9 : 0.1);
      const Box<double> box = box_around(model, vec({x[0], x[1], first, second}), Cube{0.3});
      const Vec fixed = class_probabilities(model, box).probabilities;
      CHECK((fixed - grid_shares(model, box, 48)).norm() < 0.04);
      truth += chance * fixed;
    }
  }
  const ProbabilityOptions options{.switch_chances = {0, 0, 0.3, 0.1}, .tolerance = 2e-3};
  const auto found = class_probabilities(model, x, Cube{0.3}, options);
  CHECK(found.status == Status::exact);
  CHECK((found.probabilities - truth).norm() < 1e-13);
  if (std::isnan(x[1])) {  // With one number left, a ball is the same interval, by way of the estimate.
    CHECK((class_probabilities(model, x, Ball{0.3}, options).probabilities - truth).norm() < 4e-3);
  }
}

TEST_CASE("a threshold moves the boundary, and argmin swaps it") {
  const Network<double> network = half_space(vec({2}), 0);
  const PreparedModel strict(network, {.threshold = 0.2});
  CHECK(class_probabilities(strict, vec({0}), Cube{1}).probabilities[0] ==
        Approx((1 + std::log(0.25) / 2) / 2).epsilon(1e-13));
  CHECK(strict.confidence(vec({0}))[1] == 0.5);
  CHECK(class_probabilities(PreparedModel(network, {.argmin = true}), vec({0.5})).probabilities ==
        vec({1, 0}));

  Tree<double> stump(3);
  stump[0].left = 1;
  stump[0].right = 2;
  stump[1].scores = {0.875, 0.125};
  stump[2].scores = {0.75, 0.25};
  const TreeEnsemble<double> forest({stump}, features(1), {}, {.scores_are_confidence = true});
  CHECK(class_probabilities(PreparedModel(forest, {.threshold = 0.2}), vec({0.1})).probabilities[1] ==
        Approx(0.75));
  CHECK(class_probabilities(PreparedModel(forest, {.threshold = 0.25}), vec({0.1})).probabilities[1] == 0);
}

TEST_CASE("after any amount of work the bounds hold the exact answer, and more work only tightens them") {
  Random random(GENERATE(1, 2));
  const int kind = GENERATE(0, 1, 2);  // A network by either volume formula, and a forest.
  const PreparedModel<double> model = kind == 2 ? PreparedModel(random_forest(random, features(3), 3, 6, 3))
                                                : PreparedModel(random_network(random, {2, 6, 4, 3}));
  ProbabilityOptions options{.budget = unlimited, .engine = kind == 1 ? Engine::simplex() : Engine{}};
  const Box<double> box = domain_of(model.features());
  const Vec truth = class_probabilities(model, box, options).probabilities;
  Vec proven = Vec::Zero(3);
  bool was_partial = false;
  for (options.budget.cells = 1;; ++options.budget.cells) {
    CAPTURE(kind, options.budget.cells);
    const auto found = class_probabilities(model, box, options);
    check_bounds(found, truth, 1e-13);
    REQUIRE((found.lower - proven).minCoeff() >= -1e-13);
    proven = found.lower;
    if (found.status == Status::exact) break;
    was_partial = was_partial || proven.sum() > 0;
  }
  if (kind > 0) CHECK(was_partial);
}

TEST_CASE("bounds on boxes hold the exact answer after any amount of work") {
  Random random(GENERATE(1, 2, 3));
  const Index d = GENERATE(3, 7);
  const Network<double> network = random_network(random, {d, 6, 5, 3});
  const Box<double> box = box_around(network, Vec::Zero(d), Cube{0.15});
  const Vec truth = class_probabilities(network, box, {.budget = unlimited}).probabilities;
  detail::Meter endless(unlimited);
  detail::BatchedMeter work(endless);
  const auto lowered =
      detail::Lowering<double>::run(network, network.layers(), detail::Frame<double>(box), work);
  Vec proven = Vec::Zero(3);
  for (std::uint64_t cells = 1; cells < 20000; cells += 1 + cells / 2) {
    const Budget budget{.seconds = 0, .cells = cells};
    detail::Meter meter(budget);
    const Vec next = detail::box_shares(lowered.network, 0, {meter}).proven;
    REQUIRE((truth - next).minCoeff() >= -1e-13);
    REQUIRE((next - proven).minCoeff() >= 0);
    proven = next;
  }
  CHECK(proven.sum() > (d == 3 ? 0.5 : 0));  // A few hundred boxes halve each of 7 features only once.
}

TEST_CASE("a smooth network's bounds hold for the true network") {
  using enum ActivationKind;
  Random random(GENERATE(1, 2));
  const PreparedModel model(random_network(random, {2, 5, 4, 3}, {GENERATE(tanh, sigmoid, gelu, elu), 1}));
  const Box<double> box = domain_of(model.features());
  const Vec truth = grid_shares(model, box, 200);
  const auto found = class_probabilities(model, box, {.tolerance = 1e-3, .budget = unlimited});
  CHECK(found.status == Status::bounded);
  check_bounds(found, truth, 5e-4);
  CHECK((found.upper - found.lower).maxCoeff() <= 0.01);
  CHECK((found.probabilities - truth).norm() < 2e-3);
}

TEST_CASE("the bytes do not depend on the threads") {
  Random random(4);
  const PreparedModel network(random_network(random, {5, 22, 16, 3}));
  const PreparedModel forest(random_forest(random, features(5), 3, 30, 5));
  const PreparedModel smooth(random_network(random, {5, 4, 3}, {ActivationKind::tanh}));
  const Vec x = Vec::Zero(5);
  const auto answers = [&](int threads) {
    const ProbabilityOptions options{
        .tolerance = 3e-3, .width = 0.1, .budget = unlimited, .threads = threads};
    const auto regions =
        count_regions(network, box_around(network, x, Cube{0.12}), {unlimited, {}, threads}).regions;
    return std::tuple(class_probabilities(network, x, Cube{0.12}, options).probabilities,
                      class_probabilities(forest, x, Cube{1}, options).probabilities,
                      class_probabilities(network, x, Gaussian{}, options).probabilities,
                      class_probabilities(smooth, x, Cube{0.3}, options).lower, regions);
  };
  const auto alone = answers(1);
  CHECK(answers(2) == alone);
  CHECK(answers(3) == alone);
}

TEST_CASE("a call can be cancelled, and reports its progress") {
  Random random(1);
  const PreparedModel model(random_network(random, {9, 40, 40, 3}));
  int reports = 0;
  const Budget budget{.seconds = 0,
                      .cancelled = [&] { return reports > 0; },
                      .on_progress = [&](const Progress&) { ++reports; }};
  const Box<double> box = domain_of(model.features());
  CHECK(class_probabilities(model, box, {.budget = budget}).status == Status::bounded);
  CHECK(reports > 0);
  CHECK(count_regions(model, box, {budget}).status == Status::bounded);
}
