// Integers and one-hot groups in every measure, against sums over all whole points.

#include <catch2/catch.hpp>

#include "explore/explainers/leading_feature.hpp"
#include "explore/sensitivity/check.hpp"
#include "explore/sensitivity/featurewise.hpp"
#include "explore/view/slice.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

using detail::normal_cdf;

/// Three integers from -4 to 4. The forest's thresholds, of both rules, are whole or halfway.
PreparedModel<double> whole_model(int seed) {
  Random random(seed);
  std::vector<Feature<double>> whole = features(3, -4, 4);
  for (Feature<double>& f : whole) f.kind = FeatureKind::integer;
  if (seed % 2 == 0) {
    std::vector<Layer<double>> layers = random_network(random, {3, 6, 2}).layers();
    layers[0].weights /= 2;
    return PreparedModel(Network<double>(layers, whole));
  }
  std::vector<Tree<double>> trees = random_forest(random, features(3), 2, 6, 3).trees();
  for (Tree<double>& tree : trees) {
    for (TreeNode<double>& node : tree) node.threshold *= &tree == trees.data() ? 2 : 4;
  }
  return PreparedModel(TreeEnsemble<double>(trees, whole));
}

Vec whole_point(int seed) {
  Random random(seed + 100);
  return random_point(random, domain_of(features(3, -4, 4))).array().round();
}

/// Class 1's share of all whole points, each with a weight.
double weighed_share(const PreparedModel<double>& model, const std::function<double(const Vec&)>& weight) {
  Vec masses = Vec::Zero(2);
  for_each_combination(std::vector(3, steps_from(-4, 1)),
                       [&](const Vec& z) { masses[predict(model, z)] += weight(z); });
  return masses[1] / masses.sum();
}

double share_in(const PreparedModel<double>& model, const Box<double>& box) {
  return weighed_share(model, [&](const Vec& z) {
    return (z.array() >= box.lower.array() && z.array() <= box.upper.array()).all() ? 1 : 0;
  });
}

double rounded_normal_weight(const Vec& step, double deviation) {
  double weight = 1;
  for (const double k : step) weight *= normal_cdf((k + 0.5) / deviation) - normal_cdf((k - 0.5) / deviation);
  return weight;
}

void check_exact(const ClassProbabilities<double>& found, double class_1) {
  CHECK(found.status == Status::exact);
  CHECK(found.probabilities[1] == Approx(class_1).margin(1e-12));
}

/// The columns 0 to 2 are a group, and 3 is a number.
PreparedModel<double> grouped_model(int seed, bool has_baseline) {
  Random random(seed);
  std::vector<Feature<double>> columns = features(4, 0, 1);
  for (Index i = 0; i < 3; ++i) columns[i].one_hot = OneHotColumn{.group = 7, .has_baseline = has_baseline};
  if (seed % 2 == 0)
    return PreparedModel(Network<double>(random_network(random, {4, 6, 2}).layers(), columns));
  return PreparedModel(random_forest(random, columns, 2, 8, 3));
}

/// Level 3 is the baseline.
Vec at_level(Index level, double number) {
  return vec({level == 0 ? 1.0 : 0, level == 1 ? 1.0 : 0, level == 2 ? 1.0 : 0, number});
}

}  // namespace

TEST_CASE("a neighbourhood of integers holds only whole points") {
  const int seed = GENERATE(range(0, 8));
  CAPTURE(seed);
  const PreparedModel<double> model = whole_model(seed);
  const Vec x = whole_point(seed);
  const ProbabilityOptions options{.tolerance = 4e-3, .budget = unlimited};

  check_exact(class_probabilities(model, x, Cube{0.3}, options),
              share_in(model, {x.array() - 2, x.array() + 2}));
  check_exact(class_probabilities(model, Box<double>{vec({-1.5, 0, -4}), vec({2.2, 1, 4})}, options),
              share_in(model, {vec({-1, 0, -4}), vec({2, 1, 4})}));
  const double normal = weighed_share(model, [&](const Vec& z) { return rounded_normal_weight(z - x, 1.6); });
  check_exact(class_probabilities(model, x, Gaussian{{0.2}}, options), normal);
  // Errors from -1 to 2 round to -1, 0, 1 and 2 in the ratio 1 : 2 : 2 : 1.
  const Histograms::Bins bins{{-1, 2}, {1}};
  check_exact(class_probabilities(model, x, Histograms{{bins, bins, bins}}, options),
              weighed_share(model, [&](const Vec& z) {
                double weight = 1;
                for (const double k : Vec(z - x)) weight *= k == 0 || k == 1 ? 2 : k == -1 || k == 2 ? 1 : 0;
                return weight;
              }));
  if (seed > 1) return;
  CHECK(class_probabilities(model, x, CorrelatedGaussian{Mat::Identity(3, 3) * 1.6 * 1.6}, options)
            .probabilities[1] == Approx(normal).margin(8e-3));
  CHECK(class_probabilities(model, x, Ball{0.375}, options).probabilities[1] ==
        Approx(weighed_share(model, [&](const Vec& z) {
          return (z - x).squaredNorm() <= 9 ? 1 : 0;
        })).margin(8e-3));
}

TEST_CASE("a network's integers give an exact mixture while they are few, and an estimate beyond") {
  // Class 1 where a + b > 4, so the points with a + b = 4 are ties of class 0.
  const auto sum_model = [](double greatest, FeatureKind second) {
    return Network<double>({{Mat{{1, 1}}, vec({-4})}},
                           {{"a", 0, greatest, FeatureKind::integer}, {"b", 0, 4, second}});
  };
  const ProbabilityOptions options{.tolerance = 1e-3, .budget = unlimited};
  check_exact(class_probabilities(sum_model(4, FeatureKind::integer), vec({2, 2}), Cube{1}, options),
              10.0 / 25);
  check_exact(class_probabilities(sum_model(2, FeatureKind::number), vec({2, 2}), Cube{1}, options),
              (0 + 0.25 + 0.5) / 3);

  const Network<double> wide = sum_model(9999, FeatureKind::number);
  const ClassProbabilities<double> many = class_probabilities(wide, vec({2, 2}), Cube{1}, options);
  CHECK(many.status == Status::estimated);
  CHECK(many.probabilities[0] == Approx(2.5 / 10000).margin(1e-3));
  check_exact(class_probabilities(wide, vec({6000, 2}), Cube{0.5}, options), 1);
}

TEST_CASE("the measures agree with the model on whole points that tie but for rounding") {
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  Random random(seed);
  const auto tenths = [&] { return static_cast<double>(random.below(7) - 3) / 10; };
  std::vector<Feature<double>> whole = features(3, -4, 4);
  for (Feature<double>& f : whole) f.kind = FeatureKind::integer;
  const PreparedModel scorecard(
      Network<double>({{Mat::NullaryExpr(3, 3, tenths), Vec::NullaryExpr(3, tenths)}}, whole));
  const Vec x = whole_point(seed);
  const Index own = predict(scorecard, x);
  const Box<double> box = anchor(scorecard, x, {.budget = unlimited}).box;

  double least = detail::infinity<double>;
  double near = 0;
  double kept = 0;
  for_each_combination(std::vector(3, steps_from(-4, 1)), [&](const Vec& z) {
    const bool stays = predict(scorecard, z) == own;
    if ((z - x).lpNorm<Eigen::Infinity>() <= 1) {
      ++near;
      kept += stays ? 1 : 0;
    }
    if (stays) return;
    least = std::min(least, (z - x).norm() / 8);
    CHECK_FALSE((z.array() >= box.lower.array() && z.array() <= box.upper.array()).all());
  });
  CHECK(class_probabilities(scorecard, x, Cube{0.125}, {.budget = unlimited}).probabilities[own] ==
        Approx(kept / near));
  const auto found = nearest_boundary(scorecard, x, {.budget = unlimited});
  REQUIRE(found.status == (std::isinf(least) ? Status::none : Status::exact));
  if (found.boundary) CHECK(found.boundary->distance == Approx(least));
}

TEST_CASE("in L-infinity no integer moves for nothing") {
  const int seed = GENERATE(range(0, 40));
  CAPTURE(seed);
  const PreparedModel<double> model = whole_model(seed);
  const Vec x = whole_point(seed);
  const auto found = nearest_boundary(model, x, {.metric = {Norm::linf}, .budget = unlimited});
  if (!found.boundary) return;
  const Vec& point = found.boundary->point;
  CHECK(predict(model, point) == found.boundary->to_class);
  for (Index i = 0; i < x.size(); ++i) {
    Vec back = point;
    back[i] = x[i];
    if (back != point) CHECK(predict(model, back) != found.boundary->to_class);
  }
}

TEST_CASE("a plateau of ties is not searched point by point") {
  // Both scores are 0 until the sum passes 2,000,000.
  const Network<double> model({{Mat{{1, 1, 1}}, vec({-2e6}), {{ActivationKind::relu}}}, {Mat{{1}}, vec({0})}},
                              std::vector(3, Feature<double>{"", 0, 1e6, FeatureKind::integer}));
  const DecisionCheck<double> check =
      check_decision(model, vec({0, 0, 0}), Box<double>{Vec::Zero(3), Vec::Constant(3, 1e5)},
                     {{.seconds = 0, .cells = 1'000'000}});
  CHECK(check.verdict == Verdict::proven);
}

TEST_CASE("a relative error is a share of the value, whatever its sign") {
  // Class 1 where x0 > -0.51. Within 10% of -0.5 that is 0.06 of 0.1.
  const Network<double> model = half_space(vec({1, 1}), 0.51);
  check_exact(class_probabilities(model, vec({-0.5, 0}), Relative{}), 0.6);
  check_exact(class_probabilities(model, vec({-0.5, 0}), Relative{.down = {0.1}, .up = {0}}), 0.2);
}

TEST_CASE("a normal error of any size has the limit that it tends to") {
  const int seed = GENERATE(0, 1);
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Vec x = vec({0.3, 0, -0.6});
  const ProbabilityOptions options{.tolerance = 2e-3, .budget = unlimited};
  const Vec flat = class_probabilities(model, x, Cube{1}, options).probabilities;
  for (const double deviation : {1e4, 1e7, 1e16, 1e308}) {
    const ClassProbabilities<double> found = class_probabilities(model, x, Gaussian{{deviation}}, options);
    CHECK((found.probabilities - flat).norm() <= 1e-8 + 4 * found.error);
  }
  const Vec off_thresholds = vec({0.3, 1e-3, -0.6});
  for (const double deviation : {1e-9, 1e-16, 1e-17, 1e-300}) {
    const ClassProbabilities<double> found =
        class_probabilities(model, off_thresholds, Gaussian{{deviation}}, options);
    CHECK(found.probabilities[predict(model, off_thresholds)] == Approx(1));
  }
}

TEST_CASE("checks and anchors speak of whole points") {
  const int seed = GENERATE(range(0, 8));
  CAPTURE(seed);
  const PreparedModel<double> model = whole_model(seed);
  const Vec x = whole_point(seed);
  const auto own = static_cast<double>(predict(model, x));

  const Box<double> near{(x.array() - 1.5).max(-4), (x.array() + 1.5).min(4)};
  const DecisionCheck<double> check = check_decision(model, x, near, {unlimited});
  CHECK((check.verdict == Verdict::proven) == (share_in(model, near) == own));
  if (check.counterexample) CHECK(*check.counterexample == Vec(check.counterexample->array().round()));

  const Anchor<double> pure = anchor(model, x, {.budget = unlimited});
  REQUIRE(pure.status == Status::exact);
  CHECK(share_in(model, pure.box) == own);
  CHECK(pure.coverage == Approx(((pure.box.upper - pure.box.lower).array() + 1).prod() / 729));
  for (Index side = 0; side < 6; ++side) {
    Box<double> wider = pure.box;
    double& end = side % 2 == 0 ? --wider.lower[side / 2] : ++wider.upper[side / 2];
    CHECK(end == std::round(end));
    if (std::abs(end) <= 4) CHECK(share_in(model, wider) != own);
  }

  const Anchor<double> loose = anchor(model, x, {.precision = 0.8, .budget = unlimited});
  CHECK(loose.precision == Approx(1 - std::abs(own - share_in(model, loose.box))));
  CHECK(loose.least_precision >= 0.8);
}

TEST_CASE("LIME runs a model on whole values only") {
  struct Whole {
    using Scalar = double;
    std::vector<Feature<double>> columns{{"n", 0, 9, FeatureKind::integer}};
    std::vector<std::string> names{"low", "high"};
    [[nodiscard]] const auto& features() const { return columns; }
    [[nodiscard]] const auto& classes() const { return names; }
    [[nodiscard]] static Vec scores(const Vec& z) {
      return vec({0, z[0] == std::round(z[0]) ? 2 * z[0] - 9 : 1e6});
    }
  };
  const Mat background = GENERATE(Mat(0, 1), Mat(Mat{{0}, {3}, {9}}));
  const auto fit = lime(Whole{}, vec({4}), background, Cube{0.3},
                        {.output = Output::score, .class_index = 1, .samples = 1000});
  CHECK(fit.surrogate.slopes(1, 0) == Approx(2).epsilon(0.01));
  CHECK(fit.fidelity == 1);
}

TEST_CASE("a picture of trees gives each whole value a cell of its class") {
  const PreparedModel<double> model = whole_model(GENERATE(1, 3));
  const Slice plane = slice(model, vec({0, 0, 1}), {0, 1}, {.budget = unlimited});
  CHECK(plane.whole == std::array{true, true});
  double class_1 = 0;
  for (const Slice::Subspace& part : plane.subspaces)
    class_1 += part.class_index == 1 ? detail::area(part.polygon) : 0;
  CHECK(class_1 == Approx(81 * share_in(model, {vec({-4, -4, 1}), vec({4, 4, 1})})));
}

TEST_CASE("a one-hot group is one category") {
  const int seed = GENERATE(range(0, 6));
  const bool has_baseline = seed >= 3;
  CAPTURE(seed);
  const PreparedModel<double> model = grouped_model(seed, has_baseline);
  const Index levels = has_baseline ? 4 : 3;
  const Index own_level = seed % levels;
  const Index speaker = own_level % 3;
  const Vec x = at_level(own_level, 0.4);
  const Index own = predict(model, x);

  std::size_t others = 0;
  double switched = 0;
  for (Index level = 0; level < levels; ++level) {
    const bool differs = predict(model, at_level(level, 0.4)) != own;
    others += differs ? 1 : 0;
    switched += differs ? 0.3 / static_cast<double>(levels - 1) : 0;
  }
  const auto shares =
      class_probabilities(model, x, Cube{1}, {.features = {0, 1, 2}, .switch_chances = {0.3}});
  CHECK(shares.probabilities[1 - own] == Approx(switched).margin(1e-12));
  const FeatureDistances<double> alone = featurewise_distances(model, x).features[speaker];
  CHECK(alone.levels.size() == others);
  CHECK_FALSE((alone.down || alone.up));
  CHECK(counterfactuals(model, x, {.allowed = {.fixed = {3}}}).counterfactuals.empty() == (others == 0));
  const Box<double> box = anchor(model, x, {.budget = unlimited}).box;
  CHECK((box.lower.head(3) == x.head(3) && box.upper.head(3) == x.head(3)));

  // Of two players, each gets the mean of what it adds first and last.
  const Index other_level = (own_level + 1) % levels;
  const auto worth = [&](Index level, double number) {
    return confidence(model, at_level(level, number))[own];
  };
  Vec values = Vec::Zero(4);
  values[speaker] =
      (worth(own_level, 0.9) - worth(other_level, 0.9) + worth(own_level, 0.4) - worth(other_level, 0.4)) / 2;
  values[3] = worth(own_level, 0.4) - worth(other_level, 0.9) - values[speaker];
  const Mat background = at_level(other_level, 0.9).transpose();
  CHECK((shap(model, x, background).values - values).norm() < 1e-12);
  CHECK((shap(model, x, background, {.exact_until = 0, .samples = 2}).values - values).norm() < 1e-12);
  CHECK((lime(model, x, background, Cube{}, {.samples = 50}).weights.head(3).array() != 0).count() <= 1);
}

TEST_CASE("a search for any whole point has one patience for all its boxes") {
  // 0.5 - |2 (x0 + x1 + ...) - odd| is positive only between whole points, and branching is slow to show it.
  const Index d = GENERATE(2, 16);
  std::vector<Feature<double>> whole = features(d, 0, 4);
  for (Feature<double>& f : whole) f.kind = FeatureKind::integer;
  const auto odd = static_cast<double>(4 * d + 1);
  const PreparedModel model(Network<double>(
      {{vec({2, -2}).replicate(1, d), vec({-odd, odd}), {relu}}, {Mat{{-1, -1}}, vec({0.5})}}, whole));
  const Budget thrifty;
  detail::Meter meter(thrifty);
  meter.set_patience(0.002);
  const DecisionCheck<double> found =
      detail::check_in_box(model, Vec::Zero(d).eval(), domain_of(whole), meter);
  CHECK(found.verdict == (d == 2 ? Verdict::proven : Verdict::unknown));
  CHECK(found.stopped_by == (d == 2 ? std::nullopt : std::optional(StopReason::outlook)));
}
