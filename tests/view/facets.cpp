// Facets in three features and curves in one, held against `predict` and closed forms.

#include <catch2/catch.hpp>
#include <map>
#include <numbers>

#include "explore/view/curve.hpp"
#include "explore/view/facets.hpp"
#include "support/formulas.hpp"

using namespace explore;
using namespace explore::test;
using Catch::Contains;

namespace {

Vec as_vector(const SpacePoint& p) {
  return vec({p[0], p[1], p[2]});
}

Vec crossed(const Vec& a, const Vec& b) {
  return Mat{{0, -a[2], a[1]}, {a[2], 0, -a[0]}, {-a[1], a[0], 0}} * b;
}

/// Its length is the area.
Vec area_vector(const BoundaryFacets::Facet& facet) {
  Vec sum = Vec::Zero(3);
  for (std::size_t a = facet.corners.size() - 1, b = 0; b < facet.corners.size(); a = b++)
    sum += crossed(as_vector(facet.corners[a]), as_vector(facet.corners[b])) / 2;
  return sum;
}

/// The class at `to`, by the facets that the way from `from` passes. Each must lead out of the class before
/// it.
Index class_after_walk(const BoundaryFacets& found, const Vec& from, const Vec& to, Index start) {
  std::map<double, std::pair<Index, Index>> passed;
  for (const BoundaryFacets::Facet& facet : found.facets) {
    const Vec normal = area_vector(facet);
    const double share = normal.dot(as_vector(facet.corners[0]) - from) / normal.dot(to - from);
    bool is_hit = share > 0 && share < 1;
    for (std::size_t a = facet.corners.size() - 1, b = 0; is_hit && b < facet.corners.size(); a = b++) {
      const Vec corner = as_vector(facet.corners[a]);
      is_hit =
          crossed(as_vector(facet.corners[b]) - corner, from + share * (to - from) - corner).dot(normal) >
          -1e-18;
    }
    if (!is_hit) continue;
    passed[share] = normal.dot(to - from) > 0 ? std::pair(facet.first, facet.second)
                                              : std::pair(facet.second, facet.first);
  }
  for (const auto& [share, classes] : passed) CHECK(std::exchange(start, classes.second) == classes.first);
  return start;
}

PreparedModel<double> exact_model(Random& random, int seed) {
  if (seed % 3 == 0) return PreparedModel(random_network(random, {4, 7, 5, 3}));
  if (seed % 3 == 1) return PreparedModel(random_forest(random, features(4), 3, 8, 4));
  return PreparedModel(random_tree_committee(random, 4, 3));
}

/// By straight lines between its points.
Vec drawn_at(const ConfidenceCurve& curve, double value) {
  const Index after = std::upper_bound(curve.at.begin(), curve.at.end(), value) - curve.at.begin();
  const double share = (value - curve.at[after - 1]) / (curve.at[after] - curve.at[after - 1]);
  return (1 - share) * curve.confidence.row(after - 1) + share * curve.confidence.row(after);
}

Index stretch_class(const ConfidenceCurve& curve, double value) {
  for (const auto& [from, to, class_index] : curve.stretches) {
    if (from <= value && value <= to) return class_index;
  }
  return -1;
}

}  // namespace

TEST_CASE(
    "a way between two sampled points passes just the facets that lead from one's class to the other's") {
  int changes = 0;
  for (int seed = 0; seed < 18; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedModel<double> model = exact_model(random, seed);
    const Vec x = random_point(random, domain_of(model.features()));
    const BoundaryFacets found = boundary_facets(model, x, {3, 0, 2}, {.budget = unlimited});
    REQUIRE(found.status == Status::exact);
    for (const BoundaryFacets::Facet& facet : found.facets) CHECK(facet.first < facet.second);
    const auto class_at = [&](const Vec& p) { return predict(model, vec({p[1], x[1], p[2], p[0]})); };
    for (int trial = 0; trial < 40; ++trial) {
      const Vec from = random_matrix(random, 3, 1);
      const Vec to = random_matrix(random, 3, 1);
      CHECK(class_after_walk(found, from, to, class_at(from)) == class_at(to));
      changes += class_at(from) == class_at(to) ? 0 : 1;
    }
  }
  CHECK(changes > 150);
}

TEST_CASE("an octahedron has eight facets of known area, and a ball's stand-in is close to its sphere") {
  const Mat axes{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  const Network<double> octahedron({{axes, Vec::Zero(6), {relu}}, {Mat::Ones(1, 6), vec({-0.5})}},
                                   features(3));
  const BoundaryFacets found = boundary_facets(octahedron, Vec::Zero(3), {0, 1, 2});
  REQUIRE(found.facets.size() == 8);
  for (const BoundaryFacets::Facet& facet : found.facets)
    CHECK(area_vector(facet).norm() == Approx(std::sqrt(3) / 8));

  const BoundaryFacets ball =
      boundary_facets(ball_machine(Vec::Zero(3), 0.6), Vec::Zero(3), {0, 1, 2}, {.budget = unlimited});
  CHECK((ball.complete && ball.status == Status::bounded));
  double area = 0;
  for (const BoundaryFacets::Facet& facet : ball.facets) {
    area += area_vector(facet).norm();
    for (const SpacePoint& corner : facet.corners)
      CHECK(std::abs(std::exp(-as_vector(corner).squaredNorm() / 2) - std::exp(-0.18)) <=
            2 * ball.score_error);
  }
  CHECK(area == Approx(4 * std::numbers::pi * 0.36).epsilon(0.05));

  CHECK_THROWS_WITH(boundary_facets(octahedron, Vec::Zero(3), {0, 1, 0}), Contains("twice"));
  CHECK_THROWS_WITH(boundary_facets(octahedron, Vec::Zero(3), {0, 1, 3}), Contains("feature 3"));
}

TEST_CASE("a curve has the model's confidence and class at every sampled value") {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_curved = seed % 4 == 3;
    const PreparedModel<double> model =
        is_curved ? PreparedModel(random_network(random, {4, 5, 3}, {ActivationKind::tanh}))
                  : exact_model(random, seed % 4);
    Vec x = random_point(random, domain_of(model.features()));
    const ConfidenceCurve curve = confidence_curve(model, x, 2, {.budget = unlimited});
    CHECK(curve.status == (is_curved ? Status::bounded : Status::exact));
    for (int trial = 0; trial < 100; ++trial) {
      x[2] = random.uniform(-1, 1);
      CHECK((drawn_at(curve, x[2]) - model.confidence(x)).cwiseAbs().maxCoeff() < 1e-3);
      CHECK(stretch_class(curve, x[2]) == predict(model, x));
    }
    for (std::size_t k = 1; k < curve.stretches.size(); ++k) {
      x[2] = curve.stretches[k].from - 1e-9;
      CHECK(predict(model, x) == curve.stretches[k - 1].class_index);
      x[2] = curve.stretches[k].from + 1e-9;
      CHECK(predict(model, x) == curve.stretches[k].class_index);
    }
  }
}

TEST_CASE(
    "a curve crosses the cut-off where the logit says, and keeps to an integer's or a category's values") {
  const Network<double> line = half_space(vec({2, 1}), 0);
  const ConfidenceCurve curve = confidence_curve(PreparedModel(line, {.threshold = 0.8}), vec({0, 0.5}), 0);
  CHECK(curve.cutoffs == std::vector{0.8});
  REQUIRE(curve.stretches.size() == 2);
  CHECK(curve.stretches[1].from == Approx((std::log(4) - 0.5) / 2));
  CHECK(confidence_curve(line, vec({0, 0.5}), 0).cutoffs == std::vector{0.5});

  const double most = GENERATE(20, 5000);
  const Tree<double> tree{{.threshold = 7.5, .left = 1, .right = 2},
                          {.scores = {1, 0}},
                          {.feature = 1, .left = 3, .right = 4, .rule = SplitRule::one_of, .categories = {1}},
                          {.scores = {1, 0}},
                          {.scores = {0, 1}}};
  const TreeEnsemble<double> trees(
      {tree}, {{"count", 0, most, FeatureKind::integer},
               {.name = "job", .kind = FeatureKind::category, .categories = {"a", "b", "c"}}});
  const ConfidenceCurve whole = confidence_curve(trees, vec({9, 0}), 0);
  CHECK(whole.is_discrete == (most == 20));
  REQUIRE(whole.stretches.size() == 2);
  CHECK((whole.stretches[0].to == 7 && whole.stretches[1].from == 8 && whole.stretches[1].to == most));
  const ConfidenceCurve jobs = confidence_curve(trees, vec({9, 0}), 1);
  CHECK(jobs.at == std::vector<double>{0, 1, 2});
  CHECK((stretch_class(jobs, 0) == 1 && stretch_class(jobs, 1) == 0 && stretch_class(jobs, 2) == 1));
}

TEST_CASE("a curve has a class that holds at one value alone, and takes a one-hot group as one category") {
  const Network<double> notch({{Mat{{1, 0}, {-1, 0}}, vec({-0.5, 0.5}), {relu}}, {Mat{{1, 1}}, vec({0})}},
                              features(2));
  const ConfidenceCurve curve = confidence_curve(notch, vec({0, 0}), 0);
  REQUIRE(curve.stretches.size() == 3);
  CHECK((curve.stretches[1].from == 0.5 && curve.stretches[1].to == 0.5 &&
         curve.stretches[1].class_index == 0));

  std::vector<Feature<double>> all = features(3, 0, 1);
  for (const Index i : {1, 2}) all[i].one_hot = OneHotColumn{.group = 1, .has_baseline = true};
  const Network<double> levels({{Mat{{1, -2, 3}}, vec({-1})}}, all);
  const ConfidenceCurve group = confidence_curve(levels, vec({0.5, 1, 0}), 2);
  CHECK(group.at == std::vector<double>{-1, 1, 2});
  const Vec logits = (group.confidence.col(1).array() / group.confidence.col(0).array()).log();
  CHECK(logits.isApprox(vec({-0.5, -2.5, 2.5})));
}
