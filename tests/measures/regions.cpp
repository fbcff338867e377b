#include "explore/regions/regions.hpp"

#include <catch2/catch.hpp>
#include <numbers>
#include <set>

#include "explore/geometry/glpk.hpp"
#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

Engine each_engine(int which) {
  return std::array{Engine::vertices(), Engine::simplex(), glpk_engine()}[which];
}

Network<double> one_hidden_layer(const Mat& weights, const Vec& bias, const Vec& outgoing, double offset,
                                 double reach) {
  return Network<double>({{weights, bias, {relu}}, {outgoing.transpose(), vec({offset})}},
                         features(weights.cols(), -reach, reach));
}

template <class Polytope>
bool contains(const Polytope& polytope, const Vec& x) {
  return ((polytope.M * x - polytope.l).array() <= 0).all();
}

/// Hides a model's kind, so that the library sees only its regions.
struct Opaque {
  using Scalar = double;
  PreparedModel<double> inner;
  [[nodiscard]] const auto& features() const { return inner.features(); }
  [[nodiscard]] const auto& classes() const { return inner.classes(); }
  [[nodiscard]] Vec scores(const Vec& x) const { return inner.scores(x); }
  [[nodiscard]] LinearRegion<double> region_at(const Vec& x) const { return inner.region_at(x); }
};

}  // namespace

TEST_CASE("n lines in general position cut the plane into 1 + n(n+1)/2 regions") {
  const int n = GENERATE(1, 3, 8, 70);
  Mat weights(n, 2);  // Tangents of a parabola. At 70, one region has more sides than a vertex list can name.
  Vec bias(n);
  for (int t = 0; t < n; ++t) {
    const double touch = (t + 0.5) / n;
    weights.row(t) << 2 * touch, -1;
    bias[t] = -touch * touch;
  }
  const PreparedModel model(one_hidden_layer(weights, bias, Vec::Ones(n), -1e-3, 2));
  const Engine engine = each_engine(GENERATE(0, 1, 2));
  const Box<double> box = domain_of(model.features());
  CHECK(count_regions(model, box, {unlimited, engine}).regions ==
        static_cast<std::uint64_t>(1 + n * (n + 1) / 2));
  CHECK(for_each_region(model, box, [](const auto&) {}, {unlimited, engine}).regions ==
        static_cast<std::uint64_t>(1 + n * (n + 1) / 2));
  const auto shares = class_probabilities(model, box, {.budget = unlimited, .engine = engine});
  CHECK(shares.status == Status::exact);
  CHECK(shares.probabilities[1] == Approx(grid_shares(model, box, 150)[1]).margin(4e-3));
}

TEST_CASE("every point is in one piece, whose formula and class subspace are the model's") {
  Random random(GENERATE(range(0, 9)));
  const Index d = 1 + random.below(3);
  const bool trees = GENERATE(false, true);
  const Activation<double> hidden =
      std::array{relu, Activation<double>{ActivationKind::leaky_relu, 0.2},
                 Activation<double>{ActivationKind::clip, 0, -0.3, 0.6}}[random.below(3)];
  const PreparedModel<double> model = trees ? PreparedModel(random_forest(random, features(d), 3, 4, 3))
                                            : PreparedModel(random_network(random, {d, 5, 4, 3}, hidden));
  const Box<double> box = domain_of(model.features());
  std::vector<Piece<double>> pieces;
  const RegionCount count =
      for_each_region(model, box, [&](const Piece<double>& piece) { pieces.push_back(piece); });
  REQUIRE(count.status == Status::exact);
  CHECK(count_regions(model, box).regions == pieces.size());

  for (int trial = 0; trial < 60; ++trial) {
    const Vec x = random_point(random, box);
    const auto holds_x = [&](const Piece<double>& piece) { return contains(piece.region, x); };
    REQUIRE(std::count_if(pieces.begin(), pieces.end(), holds_x) == 1);
    const Piece<double>& piece = *std::find_if(pieces.begin(), pieces.end(), holds_x);
    for (const LinearRegion<double>& region : {piece.region, model.region_at(x)}) {
      REQUIRE(contains(region, x));
      REQUIRE((region.T * x + region.c - model.scores(x)).norm() < 1e-12);
    }
    std::vector<Index> classes;
    for (const auto& subspace : piece.subspaces) {
      if (contains(subspace, x)) classes.push_back(subspace.class_index);
    }
    REQUIRE(classes == std::vector<Index>{predict(model, x)});

    // Where x's foot on a boundary's plane is on the boundary, its two classes lie on either side.
    for (const DecisionBoundary<double>& boundary : piece.boundaries) {
      const Vec normal = boundary.normal.normalized();
      const Vec foot = x - (boundary.normal.dot(x) - boundary.offset) / boundary.normal.norm() * normal;
      if (((boundary.M * foot - boundary.l).array() > (trees ? 1e-12 : -1e-6)).any()) continue;
      REQUIRE(predict(model, foot - 1e-9 * normal) == boundary.first);
      REQUIRE(predict(model, foot + 1e-9 * normal) == boundary.second);
    }
  }
}

TEST_CASE("a diamond has one boundary in each quadrant, and a visitor can stop the walk") {
  const Mat axes{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  const PreparedModel model(one_hidden_layer(axes, Vec::Zero(4), -Vec::Ones(4), 1, 1));
  std::set<std::pair<double, double>> normals;
  for_each_region(model, domain_of(model.features()), [&](const Piece<double>& piece) {
    REQUIRE(piece.boundaries.size() == 1);
    CHECK(piece.boundaries[0].offset == Approx(-1));
    normals.emplace(piece.boundaries[0].normal[0], piece.boundaries[0].normal[1]);
  });
  CHECK(normals == std::set<std::pair<double, double>>{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}});

  int seen = 0;
  const RegionCount count =
      for_each_region(model, domain_of(model.features()), [&](const auto&) { return ++seen < 2; });
  CHECK(count.regions == 2);
  CHECK(count.status == Status::bounded);
}

TEST_CASE("a very thin region counts, and so does the class that lives in it") {
  const double width = GENERATE(0x1p-20, 0x1p-32);
  const double size = GENERATE(1.0, 0x1p-400);  // Tiny weights change nothing.
  const Engine engine = each_engine(GENERATE(0, 1, 2));
  // A tent over |x + y| < width, lowered by half its height.
  const PreparedModel model(one_hidden_layer(size * Mat::Ones(3, 2), size * vec({width, 0, -width}),
                                             vec({1, -2, 1}), -size * width / 2, 1));
  const Box<double> box = domain_of(model.features());
  CHECK(count_regions(model, box, {unlimited, engine}).regions == 4);
  const auto shares = class_probabilities(model, box, {.engine = engine});
  CHECK(shares.status == Status::exact);
  CHECK(shares.probabilities[1] == Approx(width / 2 - width * width / 16).epsilon(0).margin(1e-14));
  const auto nearest =
      nearest_boundary(model, vec({0.5, 0.5}), {.metric = {Norm::l1, Units::raw}, .engine = engine});
  REQUIRE(nearest.status == Status::exact);
  CHECK(nearest.boundary->distance == Approx(1 - width / 2).epsilon(1e-14));
}

TEST_CASE("the engines agree on larger networks in general position") {
  Random random(GENERATE(range(0, 5)));
  const Index d = 3 + random.below(4);
  const PreparedModel model(random_network(random, {d, 7, 6, 5, 4}));
  const Box<double> box = box_around(model, Vec::Zero(d), Cube{0.3});
  const std::uint64_t regions = count_regions(model, box, {unlimited}).regions;
  const Vec shares = class_probabilities(model, box, {.budget = unlimited}).probabilities;
  for (const int which : {1, 2}) {
    const Engine engine = each_engine(which);
    CHECK(count_regions(model, box, {unlimited, engine}).regions == regions);
    CHECK((class_probabilities(model, box, {.budget = unlimited, .engine = engine}).probabilities - shares)
              .norm() < 1e-12);
  }
}

TEST_CASE("a model known only by its regions gets the same answers") {
  Random random(GENERATE(range(0, 6)));
  const PreparedModel known(random_network(random, {2, 4, 3, 3}));
  const PreparedModel opaque(Opaque{known});
  const Box<double> box = domain_of(known.features());
  const Vec x = random_point(random, box);
  CHECK(count_regions(opaque, box).regions == count_regions(known, box).regions);
  CHECK((class_probabilities(opaque, box).probabilities - class_probabilities(known, box).probabilities)
            .norm() < 1e-12);
  for (const Norm norm : {Norm::l2, Norm::l1, Norm::linf}) {
    const auto found = nearest_boundary(opaque, x, {.metric = {norm}});
    REQUIRE(found.status == Status::exact);
    CHECK(found.boundary->distance ==
          Approx(nearest_boundary(known, x, {.metric = {norm}}).boundary->distance).epsilon(1e-10));
  }
}

TEST_CASE("a smooth network's pieces are within their stated error") {
  Random random(2);
  const PreparedModel model(
      random_network(random, {2, 3, 2, 2}, {GENERATE(ActivationKind::tanh, ActivationKind::gelu)}));
  const Box<double> box = domain_of(model.features());
  std::vector<Vec> points(40);
  for (Vec& x : points) x = random_point(random, box);
  int met = 0;
  const RegionCount count = for_each_region(model, box, [&](const Piece<double>& piece) {
    for (const Vec& x : points) {
      if (!contains(piece.region, x)) continue;
      ++met;
      CHECK((piece.region.T * x + piece.region.c - model.scores(x)).cwiseAbs().maxCoeff() <=
            piece.score_error);
      CHECK(piece.score_error < 0.1);
    }
  });
  CHECK(met == 40);
  CHECK(count.status == Status::bounded);
}

TEST_CASE("bad input says where, what and how to proceed") {
  using Catch::Contains;
  const PreparedModel model(half_space(vec({1, 1}), 0));
  CHECK_THROWS_WITH(nearest_boundary(model, vec({0})), Contains("1 values") && Contains("2 features"));
  CHECK_THROWS_WITH(nearest_boundary(model, vec({0, missing<double>})), Contains("\"x1\" is missing"));
  CHECK_THROWS_WITH(count_regions(model, {vec({0, 1}), vec({1, 0})}),
                    Contains("\"x1\"") && Contains("lower first"));
  CHECK_THROWS_WITH(class_probabilities(model, vec({0, 0}), Cube{-1}), Contains("radius is -1"));
  CHECK_THROWS_WITH(nearest_boundary(model, vec({0, 0}), {.target = 2}), Contains("class 2"));
  CHECK_THROWS_WITH(PreparedModel(half_space(vec({1}), 0), {.threshold = 1}), Contains("between 0 and 1"));
  CHECK_THROWS_WITH(Network<double>({{Mat::Ones(2, 2), vec({1})}}),
                    Contains("layer 0") && Contains("biases"));
  CHECK_THROWS_WITH(nearest_boundary(Network<double>({{Mat::Ones(1, 1), vec({1})}}), vec({0})),
                    Contains("no range"));
  const PreparedModel wide(half_space(Vec::Ones(17), 0));
  CHECK_THROWS_WITH(count_regions(wide, domain_of(wide.features()), {.engine = Engine::vertices()}),
                    Contains("at most 16"));
}
