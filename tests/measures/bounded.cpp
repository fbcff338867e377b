// The geometry of models that bound their scores on a box.

#include <catch2/catch.hpp>
#include <numbers>

#include "explore/explore.hpp"
#include "support/brute_force.hpp"
#include "support/formulas.hpp"

using namespace explore;
using namespace explore::test;

namespace {

const Budget brief{.seconds = 0, .cells = 4000};

double length(Norm norm, const Vec& step) {
  return norm == Norm::l2   ? step.norm()
         : norm == Norm::l1 ? step.lpNorm<1>()
                            : step.lpNorm<Eigen::Infinity>();
}

/// Class 1 outside the circle of radius 1/2.
struct Circle {
  using Scalar = double;
  bool gives_slopes = false;
  double flaw = 0;

  [[nodiscard]] static std::vector<Feature<double>> features() { return test::features(2); }
  [[nodiscard]] static std::vector<std::string> classes() { return {"in", "out"}; }
  [[nodiscard]] static Vec scores(const Vec& x) { return vec({0.25, x.squaredNorm()}); }
  [[nodiscard]] ScoreBounds<double> score_bounds(const Box<double>& box) const {
    if (!gives_slopes)
      return {scores(box.lower.cwiseMax(0).cwiseMin(box.upper)).array() + flaw,
              scores(box.upper.cwiseMax(-box.lower))};
    const Vec middle = (box.lower + box.upper) / 2;
    return {scores(middle), scores(middle) + vec({0, (box.upper - middle).squaredNorm()}),
            Mat{{0, 0}, {2 * middle[0], 2 * middle[1]}}};
  }
};

}  // namespace

TEST_CASE("an enclosure holds at every sampled point of its box and ball") {
  Random random(1);
  for (int round = 0; round < 240; ++round) {
    CAPTURE(round);
    const Index d = 1 + random.below(5);
    const AnyModel<double> model = random_composite(random, d, round % 6);
    const detail::FormulaEncloser<double> encloser(*detail::AnyModelAccess::composite(model));
    const Vec x = random_point(random, domain_of(model.features()));
    const double size = std::pow(10, random.uniform(-3, 0));
    const Box<double> box{x - size * random_matrix(random, d, 1).cwiseAbs(),
                          x + size * random_matrix(random, d, 1).cwiseAbs()};
    const Vec weights = random_matrix(random, d, 1).array() + 1.5;
    const auto norm = static_cast<Norm>(random.below(2));
    const detail::Reach<double> reach{x, weights, norm, random.below(2) == 0 ? size : HUGE_VAL};
    const std::vector<Index> axes = detail::varying_axes(box);
    const detail::Patch<double> patch(axes, box, random.below(2) == 0 ? x : detail::centre(box), &reach);
    const detail::Enclosure<double> enclosure = encloser.enclose(patch);

    double worst = 0;
    for (int n = 0; n < 200; ++n) {
      Vec z = random_point(random, box);
      for (Index i = 0; i < d && n % 2 == 0; ++i) z[i] = z[i] < x[i] ? box.lower[i] : box.upper[i];
      z = x + (z - x) * std::min(1.0, reach.radius / length(norm, weights.cwiseProduct(z - x)));
      const Vec scores = model.scores(z);
      for (Index k = 0; k < scores.size(); ++k) {
        const auto& [slopes, rest, range, is_constant] = enclosure.scores[k];
        if (is_constant) worst = std::max(worst, std::abs(scores[k] - model.scores(x)[k]));
        const double left = scores[k] - (slopes.size() > 0 ? slopes.dot(z - patch.centre) : 0);
        worst = std::max(
            {worst, rest.lower - left, left - rest.upper, range.lower - scores[k], scores[k] - range.upper});
      }
    }
    REQUIRE(worst <= 0);
  }
}

TEST_CASE("a kernel machine whose class is a ball has the ball's distance and volume") {
  const Index d = GENERATE(2, 3, 20);
  CAPTURE(d);
  const AnyModel<double> model = ball_machine(Vec::Zero(d), 0.5);
  const Vec x = Vec::Constant(d, 0.9 / std::sqrt(d));
  const auto found = nearest_boundary(model, x, {.metric = {.units = Units::raw}, .budget = brief});
  CHECK(found.status == Status::bounded);
  CHECK(found.boundary->distance == Approx(0.4).epsilon(1e-4));
  CHECK(found.lower_bound <= 0.4);
  CHECK(found.lower_bound > (d <= 3 ? 0.3999 : 0.25));
  if (d > 3) return;
  const auto shares =
      class_probabilities(model, domain_of(model.features()), {.tolerance = 0.01, .budget = unlimited});
  const double volume = d == 2 ? std::numbers::pi / 16 : std::numbers::pi / 48;
  CHECK(shares.lower[1] <= volume);
  CHECK(shares.upper[1] >= volume);
  CHECK(shares.upper[1] - shares.lower[1] < 0.01);
}

TEST_CASE("a point leads by more than float32 makes of a kernel's large terms") {
  // Two terms of this size nearly cancel, and their sum changes sign at 1 / (2 size).
  const auto search = [](double size, double magnified) {
    Formula formula;
    const Index sum = formula.kernel(
        inputs_of(formula, 1), {.vectors = Mat{{0}, {1 / size}}, .coefficients = Mat{{-size}, {size}}})[0];
    const Index lead = formula.sum({{sum, magnified}}, 0);
    const AnyModel<double> model =
        detail::simplest_model(formula, {lead}, features(1), {}, ScoreKind::softmax);
    const auto found = nearest_boundary(model, vec({-0.5}), {.metric = {.units = Units::raw}});
    CHECK(found.lower_bound <= 0.5 + 0.5 / size);
    return std::pair(found.boundary->distance, model.scores(found.boundary->point)[1]);
  };
  for (const double magnified : {1.0, 1000.0}) {
    const auto [distance, lead] = search(1024, magnified);
    CHECK(distance < 0.501);
    CHECK(lead > magnified * 2048 * 0.99 * std::numeric_limits<float>::epsilon());
  }
  // No point within 1% leads by as much as this rounding, and the lead grows with the distance.
  const double distance = search(0x1p20, 1).first;
  CHECK(distance > 0.5 * 1.005);
  CHECK(distance < 0.5 * 1.01);
}

TEST_CASE("bounds close at a jump, and a counterfactual clears it by more than an export's rounding") {
  Random random(3);
  for (int round = 0; round < 20; ++round) {
    // An edge just under a short decimal, which the point must not be rounded to.
    const double edge = static_cast<double>(10 + random.below(80)) / 100 - 1e-9;
    CAPTURE(edge);
    Formula formula;
    const auto inputs = inputs_of(formula, 2);
    const Index bin =
        formula.curve(inputs[0], {.kind = detail::Curve::Kind::steps, .knots = {edge}, .values = {-9, 9}});
    const Index lead = formula.sum({{bin, 1}, {inputs[1], 1}}, 0);
    const AnyModel<double> model =
        detail::simplest_model(formula, {lead}, features(2), {}, ScoreKind::softmax);
    const Vec point = counterfactuals(model, vec({0, 0})).counterfactuals.at(0).point;
    const double reached = point[0];
    CHECK(point[1] == 0);
    CHECK(reached > edge * (1 + 2 * std::numeric_limits<float>::epsilon()));
    CHECK(reached < edge + 1e-4);
    CHECK(nearest_boundary(model, vec({0, 0})).stopped_by == StopReason::tolerance);
  }
}

TEST_CASE("no sampled point of another class is nearer than a composite's lower bound") {
  Random random(2);
  int closed = 0;
  for (int round = 0; round < 36; ++round) {
    CAPTURE(round);
    const Index d = round < 24 ? 2 : 5;
    AnyModel<double> model = random_composite(random, d, round % 6);
    std::vector<Feature<double>> kinds = model.features();
    if (round % 5 == 0) kinds[0].kind = FeatureKind::integer;
    model.set_features(kinds);
    const auto sample = [&] {
      Vec z = random_point(random, domain_of(kinds));
      if (round % 5 == 0) z[0] = std::round(z[0]);
      return z;
    };
    const Vec x = sample();
    const auto norm = static_cast<Norm>(random.below(3));
    const auto found = counterfactuals(model, x, {.metric = {norm, Units::raw}, .budget = brief});
    double nearest = HUGE_VAL;
    for (int n = 0; n < 1500; ++n) {
      const Vec z = sample();
      if (predict(model, z) != predict(model, x)) nearest = std::min(nearest, length(norm, z - x));
    }
    REQUIRE(found.lower_bound <= nearest);
    if (found.counterfactuals.empty()) continue;
    const Counterfactual<double>& first = found.counterfactuals[0];
    CHECK(predict(model, first.point) != predict(model, x));
    if (round % 5 == 0) CHECK(first.point[0] == std::round(first.point[0]));
    if (d == 2 && first.distance < 1.01 * found.lower_bound) ++closed;
  }
  CHECK(closed >= 16);
}

TEST_CASE("a composite's proven shares and its stand-in hold the true model") {
  Random random(3);
  for (int kind = 0; kind < 6; ++kind) {
    CAPTURE(kind);
    const PreparedModel model(random_composite(random, 2, kind));
    const Box<double> box = domain_of(model.features());
    const auto shares =
        class_probabilities(model, box, {.tolerance = 0.05, .width = 0.05, .budget = unlimited});
    const Vec counted = grid_shares(model, box, 80);
    CHECK((shares.lower - counted).maxCoeff() < 0.005);
    CHECK((counted - shares.upper).maxCoeff() < 0.005);
    CHECK((shares.upper - shares.lower).maxCoeff() < 0.05);

    double worst = 0;
    const auto check_piece = [&](const Piece<double>& piece) {
      const Vec& l = piece.region.l;
      const Vec z = random_point(random, {vec({-l[0], -l[2]}), vec({l[1], l[3]})});
      const double error = (piece.region.T * z + piece.region.c - model.scores(z)).cwiseAbs().maxCoeff();
      worst = std::max(worst, error - piece.score_error);
    };
    CHECK(for_each_region(model, {vec({-0.05, -0.05}), vec({0.05, 0.05})}, check_piece, {.budget = unlimited})
              .regions > 0);
    CHECK(worst < 1e-12);
  }
}

TEST_CASE("the mean confidence of several ensembles is exact, as by brute force") {
  Random random(4);
  for (int round = 0; round < 20; ++round) {
    CAPTURE(round);
    const PreparedModel model(random_tree_committee(random, 3, 2 + round % 2));
    const Box<double> box = domain_of(model.features());
    const Vec x = random_point(random, box);
    const auto shares = class_probabilities(model, box, {.budget = unlimited});
    REQUIRE(shares.status == Status::exact);
    CHECK((shares.probabilities - quarter_shares(model, x, [](Index, double t) { return t; })).norm() <
          1e-12);

    // Two rules of splitting give the faces and edges between cells classes of their own.
    const auto norm = static_cast<Norm>(round % 3);
    double nearest = HUGE_VAL;
    for_each_combination(std::vector(3, steps_from(-1, 0.125)), [&](const Vec& z) {
      const Vec half = z.unaryExpr([](double value) { return std::fmod(value, 0.25) == 0 ? 0 : 0.125; });
      if (predict(model, z) != predict(model, x))
        nearest = std::min(nearest, length(norm, ((z - x).cwiseAbs() - half).cwiseMax(0)));
    });
    const auto found = nearest_boundary(model, x, {.metric = {norm, Units::raw}, .budget = unlimited});
    REQUIRE(found.status == (std::isinf(nearest) ? Status::none : Status::exact));
    if (found.boundary) CHECK(found.boundary->distance == Approx(nearest).margin(1e-12));

    const auto check_piece = [&](const Piece<double>& piece) {
      const Vec& l = piece.region.l;
      CHECK(predict(model, vec({l[1] - l[0], l[3] - l[2], l[5] - l[4]}) / 2) ==
            piece.subspaces.at(0).class_index);
    };
    if (round < 2) CHECK(for_each_region(model, box, check_piece).status == Status::exact);
  }
}

TEST_CASE("a model of the user's own is explained by its bounds on a box") {
  const Circle model{.gives_slopes = GENERATE(false, true)};
  const Vec x = vec({0.12, 0.16});
  const auto found = nearest_boundary(model, x, {.metric = {.units = Units::raw}, .budget = unlimited});
  CHECK(found.stopped_by == StopReason::tolerance);
  CHECK(found.lower_bound <= 0.3);
  CHECK(found.lower_bound == Approx(0.3).epsilon(1e-4));
  CHECK(found.boundary->distance == Approx(0.3).epsilon(1e-4));
  CHECK(featurewise_distances(model, x).features[0].up->amount ==
        Approx(std::sqrt(0.25 - 0.16 * 0.16) - 0.12).epsilon(1e-4));
  CHECK(nearby_boundaries(model, x, {.count = 1}).boundaries.size() == 1);

  const auto normal =
      class_probabilities(model, vec({0, 0}), Gaussian{{0.1}}, {.tolerance = 0.01, .budget = unlimited});
  const double outside = std::exp(-0.25 / (2 * 0.2 * 0.2));  // Rayleigh's distribution.
  CHECK(normal.lower[1] <= outside);
  CHECK(normal.upper[1] >= outside);
  CHECK(normal.upper[1] - normal.lower[1] < 0.01);

  const Box<double> rule = anchor(model, x, {.budget = unlimited}).box;
  CHECK(rule.upper.cwiseMax(-rule.lower).norm() <= 0.5);
  CHECK((rule.upper - rule.lower).prod() > 0.45);  // The largest has the area 1/2.

  CHECK_THROWS_WITH(nearest_boundary(Circle{.flaw = 1}, x), Catch::Contains("must hold throughout the box"));
}
