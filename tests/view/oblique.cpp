// Slices along any two directions, held against `predict`.

#include <catch2/catch.hpp>

#include "explore/view/tour.hpp"
#include "support/formulas.hpp"
#include "support/plane_oracle.hpp"

using namespace explore;
using namespace explore::test;
using Catch::Contains;

namespace {

/// Known only by its regions.
struct OwnType {
  using Scalar = double;
  Network<double> inner;

  [[nodiscard]] std::vector<Feature<double>> features() const { return inner.features(); }
  [[nodiscard]] std::vector<std::string> classes() const { return inner.classes(); }
  [[nodiscard]] Vec scores(const Vec& x) const { return inner.scores(x); }
  [[nodiscard]] LinearRegion<double> region_at(const Vec& x) const { return inner.region_at(x); }
};

/// Five features and three classes, of each piecewise-linear kind in turn.
PreparedModel<double> exact_model(Random& random, int seed) {
  const Network<double> network = random_network(random, {5, 7, 5, 3});
  if (seed % 5 == 0) return PreparedModel(network);
  if (seed % 5 == 1) return PreparedModel(random_forest(random, features(5), 3, 8, 4));
  if (seed % 5 == 2) return PreparedModel(AnyModel<double>(detail::sparse_network_of(network)));
  if (seed % 5 == 3) return PreparedModel(random_tree_committee(random, 5, 3));
  return PreparedModel(OwnType{random_network(random, {5, 5, 3})});
}

Directions<double> random_directions(Random& random, Index d) {
  return {random_matrix(random, d, 1), random_matrix(random, d, 1)};
}

/// Each range is 2 wide.
Vec lifted(const ObliquePlane<double>& plane, PlanePoint p) {
  return plane.origin + 2 * (p.x * plane.directions[0] + p.y * plane.directions[1]);
}

/// Returns how many samples lay outside the band of doubt.
int check_areas(const PreparedModel<double>& model, const ObliqueSlice<double>& found, Random& random) {
  int proven = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const PlanePoint p = random_place(random, found.slice.window);
    if (winding(found.slice.doubtful, p) != 0) continue;
    ++proven;
    const Index truth = predict(model, lifted(found.plane, p));
    for (Index k = 0; k < std::ssize(found.slice.areas); ++k)
      CHECK(winding(found.slice.areas[k], p) == (k == truth ? 1 : 0));
  }
  return proven;
}

}  // namespace

TEST_CASE(
    "an oblique slice has the model's class at every sampled point, and on both sides of each boundary") {
  int boundaries = 0;
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedModel<double> model = exact_model(random, seed);
    const Vec x = random_point(random, domain_of(model.features()));
    const Directions<double> given = random_directions(random, 5);
    const ObliqueSlice<double> found = slice_along(model, x, given, {.budget = unlimited});
    REQUIRE(found.slice.status == Status::exact);
    const auto& [across, up] = found.plane.directions;
    CHECK(across.isApprox(given[0].normalized()));
    CHECK(up.isApprox((given[1] - across.dot(given[1]) * across).normalized()));
    CHECK(check_areas(model, found, random) == 150);

    double covered = 0;
    for (const Slice::Subspace& part : found.slice.subspaces) covered += shoelace(part.polygon);
    CHECK(covered == Approx(1).epsilon(1e-9));
    for (const auto& [first, second, from, to] : found.slice.boundaries) {
      const PlanePoint step = to - from;
      if (std::hypot(step.x, step.y) < 1e-5) continue;
      const PlanePoint left = 1e-8 / std::hypot(step.x, step.y) * PlanePoint{-step.y, step.x};
      const PlanePoint on = from + std::numbers::inv_pi * step;
      CHECK(predict(model, lifted(found.plane, on + left)) == first);
      CHECK(predict(model, lifted(found.plane, on - left)) == second);
      ++boundaries;
    }
  }
  CHECK(boundaries > 150);
}

TEST_CASE("a curved model's oblique slice is right outside its band") {
  for (int seed = 0; seed < 5; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedModel<double> model =
        seed < 4 ? PreparedModel(random_composite(random, 3, seed))
                 : PreparedModel(random_network(random, {3, 3, 2}, {ActivationKind::tanh}));
    const ObliqueSlice<double> found =
        slice_along(model, vec({0.1, -0.2, 0.3}), random_directions(random, 3),
                    {.window = Window{{-0.3, -0.3}, {0.3, 0.3}}, .budget = unlimited});
    CHECK((found.slice.complete && found.slice.status == Status::bounded));
    CHECK(check_areas(model, found, random) > 120);
  }
}

TEST_CASE(
    "the telling plane holds the nearest step, which ends on its boundary, in every frame of the tour") {
  int toured = 0;
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedModel<double> model = exact_model(random, seed % 2);
    Findings<double> findings{.x = 0.5 * random_point(random, domain_of(model.features()))};
    findings.nearest = nearest_boundary(model, findings.x, {.budget = unlimited});
    if (!findings.nearest->boundary) continue;
    const PlanePoint tip{findings.nearest->boundary->distance, 0};
    const Tour<double> found = tour(model, findings, {.frames_per_leg = 3, .budget = unlimited});
    REQUIRE(found.frames.size() == 3 * found.features.size());
    CHECK(telling_plane(model, findings).plane.directions == found.frames[0].plane.directions);
    for (std::size_t k = 0; k < found.frames.size(); ++k) {
      const auto& [plane, slice, rounds_integers] = found.frames[k];
      CHECK((lifted(plane, tip) - findings.nearest->boundary->point).norm() < 1e-9);
      double gap = 1;
      for (const Slice::Boundary& piece : slice.boundaries)
        gap = std::min(gap, detail::length(tip - detail::foot(tip, piece.from, piece.to)));
      CHECK(gap < 1e-7);
      const Index feature = found.features[k / 3];
      const double presence = std::hypot(plane.directions[0][feature], plane.directions[1][feature]);
      if (k % 3 == 0) CHECK(presence == Approx(1));
      const Vec& next = found.frames[(k + 1) % found.frames.size()].plane.directions[1];
      CHECK(next.dot(plane.directions[1]) > 0.5);  // A leg turns by less than half a circle.
    }
    check_areas(model, found.frames[1], random);
    ++toured;
  }
  CHECK(toured >= 8);
}

TEST_CASE("trees give a point of a plane the class of its nearest whole values") {
  std::vector<Feature<double>> all = features(4, -4, 4);
  for (const Index i : {0, 2}) all[i].kind = FeatureKind::integer;
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const PreparedModel model(random_forest(random, all, 3, 8, 4));
    const auto [plane, slice, rounds_integers] =
        slice_along(model, vec({0, 0.3, 1, -0.2}), random_directions(random, 4));
    CHECK(rounds_integers);
    for (int trial = 0; trial < 100; ++trial) {
      const PlanePoint p = random_place(random, slice.window);
      Vec point = plane.origin + 8 * (p.x * plane.directions[0] + p.y * plane.directions[1]);
      for (const Index i : {0, 2}) point[i] = std::round(point[i]);
      CHECK(winding(slice.areas[predict(model, point)], p) == 1);
    }
  }
}

TEST_CASE("a plane holds categories and missing values, and refuses to move them") {
  std::vector<Feature<double>> all = features(4);
  all[2] = {.name = "job", .min = 0, .max = 2, .kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  all[3].accepts_missing = true;
  Random random(3);
  const PreparedModel model(random_forest(random, all, 2, 6, 4));
  const Vec x = vec({0.1, 0.2, 1, NAN});
  CHECK(check_areas(model, slice_along(model, x, {vec({1, 2, 0, 0}), vec({0, 1, 0, 0})}), random) == 150);
  CHECK_THROWS_WITH(slice_along(model, x, {vec({1, 0, 1, 0}), vec({0, 1, 0, 0})}), Contains("job"));
  CHECK_THROWS_WITH(slice_along(model, x, {vec({1, 0, 0, 0}), vec({0, 1, 0, 1})}), Contains("missing"));
  CHECK_THROWS_WITH(slice_along(model, x, {vec({1, 2, 0, 0}), vec({-2, -4, 0, 0})}), Contains("parallel"));
  CHECK_THROWS_WITH(slice_along(model, x, {vec({0, 0, 0, 0}), vec({0, 1, 0, 0})}), Contains("zero"));
  CHECK_THROWS_WITH(tour(model, {.x = x}), Contains("three numeric features"));

  const Slice cut_short =
      slice_along(model, x, {vec({1, 2, 0, 0}), vec({0, 1, 0, 0})}, {.budget = {.cells = 2}}).slice;
  CHECK((!cut_short.complete && cut_short.status == Status::bounded &&
         cut_short.stopped_by == StopReason::cells));
}
