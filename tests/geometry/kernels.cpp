// Each fast kernel against a plain twin or a closed form.

#include <Eigen/LU>
#include <catch2/catch.hpp>
#include <numbers>
#include <set>

#include "explore/geometry/arrangement.hpp"
#include "explore/geometry/ball_support.hpp"
#include "explore/geometry/glpk.hpp"
#include "explore/geometry/sobol.hpp"
#include "explore/geometry/volume.hpp"
#include "explore/model/relaxation.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

using namespace explore::detail;
using Polytope = Halfspaces<double>;

std::vector<double> random_plane(Random& random, const Vec& through, double slack) {
  std::vector<double> plane;
  for (Index k = 0; k < through.size(); ++k) plane.push_back(random.uniform(-1, 1));
  plane.push_back(slack - dot(plane.data(), through.data(), through.size()));
  return plane;
}

/// The unit cube, cut by planes that all keep one point.
Polytope random_polytope(Random& random, Index d, int cuts) {
  Polytope polytope = Polytope::unit_cube(d);
  const Vec kept = random_point(random, {Vec::Zero(d), Vec::Ones(d)});
  for (int r = 0; r < cuts; ++r) polytope.add(random_plane(random, kept, random.uniform(0.01, 0.3)).data());
  return polytope;
}

/// The plain twin of vertex lists and of the simplex method: solve every choice of d constraints.
std::vector<Vec> plain_vertices(Polytope polytope) {
  const Index d = polytope.dimension();
  for (Index side = 0; side < 2 * d; ++side) {
    std::vector<double> row(d + 1);
    row[side / 2] = side % 2 == 0 ? 1 : -1;
    row[d] = side % 2 == 0 ? -polytope.lower[side / 2] : polytope.upper[side / 2];
    polytope.add(row.data());
  }
  std::vector<Vec> vertices;
  for (unsigned chosen = 0; chosen < 1U << polytope.size(); ++chosen) {
    if (std::popcount(chosen) != d) continue;
    Mat system(d, d + 1);
    for (Index r = 0, filled = 0; r < polytope.size(); ++r) {
      if ((chosen >> r & 1) != 0) system.row(filled++) = Eigen::Map<const Vec>(polytope.row(r), d + 1);
    }
    const Eigen::FullPivLU<Mat> lu(system.leftCols(d));
    if (!lu.isInvertible()) continue;
    const Vec x = lu.solve(-system.col(d));
    if (polytope.holds(x.data(), 1e-11)) vertices.push_back(x);
  }
  return vertices;
}

VertexCell<double> listed(const Polytope& polytope) {
  VertexCell<double> cell(polytope.lower, polytope.upper);
  VertexCell<double> spare;
  Cutter<double> cutter;
  for (Index r = 0; r < polytope.size(); ++r) {
    if (cutter.measure(cell, polytope.row(r)).lower >= 0) continue;
    cutter.cut();
    cutter.take({.label = 2 * polytope.dimension() + r}, spare);
    std::swap(cell, spare);
  }
  return cell;
}

/// P(sum of n uniforms on [0, 1] < t).
double irwin_hall(int n, double t) {
  long double sum = 0;
  long double choices = 1;
  for (int k = 0; k < t; ++k) {
    sum += (k % 2 == 0 ? 1 : -1) * choices * std::pow(static_cast<long double>(t) - k, n);
    choices = choices * (n - k) / (k + 1);
  }
  return static_cast<double>(sum / std::tgamma(n + 1.0L));
}

}  // namespace

TEST_CASE("vertex lists and both solvers find what trying every corner finds") {
  Random random(GENERATE(range(0, 40)));
  const Index d = 1 + random.below(5);
  const Polytope polytope = random_polytope(random, d, 6);
  const std::vector<Vec> vertices = plain_vertices(polytope);
  const VertexCell<double> cell = listed(polytope);
  CHECK(cell.size() == std::ssize(vertices));

  const std::vector<double> objective = random_plane(random, Vec::Zero(d), 1);
  double best = -HUGE_VAL;
  for (const Vec& vertex : vertices) best = std::max(best, evaluate(objective.data(), vertex.data(), d));
  CHECK(cell.range(objective.data()).upper == Approx(best).epsilon(1e-12));
  CHECK(DualSimplex<double>().maximise(polytope, objective.data(), -HUGE_VAL) == Approx(best).epsilon(1e-12));
  CHECK(GlpkSolver<double>().maximise(polytope, objective.data(), -HUGE_VAL) == Approx(best).epsilon(1e-12));
}

TEST_CASE("crossed edges are the pairs of vertices that share all facets but one") {
  Random random(GENERATE(range(0, 12)));
  const Index d = 2 + random.below(7);
  const VertexCell<double> cell = listed(random_polytope(random, d, 5));
  std::vector<double> values(cell.size());
  for (double& value : values) value = random.uniform(-1, 1);
  std::set<std::pair<Index, Index>> plain;
  for (Index a = 0; a < cell.size(); ++a) {
    for (Index b = 0; b < cell.size() && values[a] > 0; ++b) {
      if (values[b] <= 0 && std::popcount(cell.masks()[a] & cell.masks()[b]) == d - 1) plain.emplace(a, b);
    }
  }
  Crossings crossings;
  std::vector<FacetMask> masks(cell.masks(), cell.masks() + cell.size());
  const int shift = GENERATE(0, 30);  // Narrow masks and wide ones.
  for (FacetMask& mask : masks) mask <<= shift;
  crossings.find(values.data(), 1, masks, cell.facets() << shift, 0.0);
  std::multiset<std::pair<Index, Index>> fast;
  for (const auto [above, below] : crossings.edges()) fast.emplace(above, below);
  CHECK(std::equal(fast.begin(), fast.end(), plain.begin(), plain.end()));
}

TEST_CASE("a projection is in the polytope, and the ball inside it is not") {
  const Norm norm = GENERATE(Norm::l2, Norm::l1, Norm::linf);
  Random random(GENERATE(range(0, 25)));
  const Index d = 1 + random.below(4);
  const Polytope polytope = random_polytope(random, d, 5);
  std::vector<double> weights(d);
  for (double& weight : weights) weight = std::exp(random.uniform(-3, 3));
  Projection<double> projection(norm, weights);
  const double distance = projection.solve(polytope);
  REQUIRE(polytope.holds(projection.point().data(), 1e-12));

  // The norm is convex, so a point is nearest if no step towards a vertex, or towards two, shortens it.
  const Vec point = Eigen::Map<const Vec>(projection.point().data(), d);
  const std::vector<Vec> vertices = plain_vertices(polytope);
  for (const Vec& a : vertices) {
    for (const Vec& b : vertices) {
      const Vec moved = point + 1e-3 * ((a + b) / 2 - point);
      REQUIRE(projection.length(moved.data()) >= distance - 1e-12);
    }
  }

  const std::vector<double> objective = random_plane(random, Vec::Zero(d), 0);
  const double radius = 1.3 * distance + 0.05;
  Polytope confined = polytope;
  projection.confine(confined, radius);
  DualSimplex<double> simplex;
  BallSupport<double> support(simplex, norm, weights);
  support.focus(confined, radius);
  const double bound = support.maximum(objective.data(), -HUGE_VAL);
  for (const Vec& vertex : vertices) {
    for (int step = 0; step <= 50; ++step) {
      const Vec x = point + (vertex - point) * step / 50.0;
      if (projection.length(x.data()) <= radius)
        REQUIRE(evaluate(objective.data(), x.data(), d) <= bound + 1e-12);
    }
  }
}

TEST_CASE("the nearest point of a wedge is its tip's neighbour, which repeated projection misses") {
  const Polytope wedge{{-5, -5}, {5, 5}, {0, 1, -1, 1, 1, -4}};
  CHECK(Projection<double>(Norm::l2, {1, 1}).solve(wedge) == Approx(std::sqrt(8.0)).epsilon(1e-14));
  const Polytope empty{{-5, -5}, {5, 5}, {0, 1, -1, 0, -1, 0}};
  for (const Norm norm : {Norm::l2, Norm::l1, Norm::linf})
    CHECK(std::isinf(Projection<double>(norm, {1, 1}).solve(empty)));
}

TEST_CASE("the volume under a diagonal plane is Irwin and Hall's") {
  const int d = GENERATE(1, 2, 3, 5, 7);
  const double level = d * 0.4 + GENERATE(0.0, 0.2);  // At d = 5 the first passes through corners.
  Polytope polytope = Polytope::unit_cube(d);
  polytope.rows.assign(d, -1);
  polytope.rows.push_back(level);
  Meter meter(unlimited);
  BatchedMeter work(meter);
  CHECK(Volumes<double>(work).of(polytope) == Approx(irwin_hall(d, level)).epsilon(1e-12));
  CHECK(Triangulation<double>().volume(listed(polytope), work) ==
        Approx(irwin_hall(d, level)).epsilon(1e-12));
}

TEST_CASE("the Fourier bounds hold Irwin and Hall's share after any number of terms") {
  const int d = GENERATE(1, 2, 6, 20);
  std::vector<double> plane(d, -1);
  plane.push_back(0.37 * d);
  const double truth = irwin_hall(d, 0.37 * d);
  for (const int terms : {1, 2, 5, 50, 5000}) {
    const Interval<double> share = positive_share(Polytope::unit_cube(d), plane.data(), 1e-14, terms);
    CHECK(share.lower <= truth + 1e-13);
    CHECK(share.upper >= truth - 1e-13);
    if (terms == 5000 && d > 2) CHECK(share.upper - share.lower < 1e-13);
  }
}

TEST_CASE("a polygon with more sides than a mask has bits has its area") {
  constexpr int sides = 150;
  Polytope polygon = Polytope::unit_cube(2);
  for (int s = 0; s < sides; ++s) {
    const double x = std::cos(2 * std::numbers::pi * s / sides);
    const double y = std::sin(2 * std::numbers::pi * s / sides);
    polygon.rows.insert(polygon.rows.end(), {x, y, 0.4 - (x + y) / 2});
  }
  Meter meter(unlimited);
  BatchedMeter work(meter);
  CHECK(Volumes<double>(work).of(polygon) ==
        Approx(sides * 0.16 * std::tan(std::numbers::pi / sides)).epsilon(1e-12));
}

TEST_CASE("counting sections gives as many parts as there are sign patterns with volume") {
  Random random(GENERATE(range(0, 12)));
  const Index d = 1 + random.below(4);
  constexpr Index count = 7;
  std::vector<double> planes;
  for (Index p = 0; p < count; ++p) {  // Every other plane passes through the centre.
    const Vec through =
        p % 2 == 0 ? Vec::Constant(d, 0.5) : random_point(random, {Vec::Zero(d), Vec::Ones(d)});
    for (const double term : random_plane(random, through, 0)) planes.push_back(term);
  }
  Meter meter(unlimited);
  BatchedMeter work(meter);
  std::uint64_t plain = 0;
  for (unsigned signs = 0; signs < 1U << count; ++signs) {
    Polytope part = Polytope::unit_cube(d);
    for (Index p = 0; p < count; ++p) part.add(&planes[p * (d + 1)], (signs >> p & 1) != 0 ? 1 : -1);
    plain += Volumes<double>(work).of(part) > 0 ? 1 : 0;
  }
  CHECK(ArrangementCounter<double>().count(listed(Polytope::unit_cube(d)), planes.data(), d + 1, count,
                                           work) == plain);
}

TEST_CASE("scrambled Sobol points put one point in each of 2^n strips of every axis") {
  Random random(3);
  constexpr Index d = 40;
  Sobol points = Sobol(d).scrambled(random);
  std::vector<std::set<int>> strips(d);
  std::set<std::pair<int, int>> squares;
  std::vector<double> point(d);
  for (int n = 0; n < 256; ++n) {
    points.next(point.data());
    for (Index k = 0; k < d; ++k) strips[k].insert(static_cast<int>(256 * point[k]));
    squares.emplace(static_cast<int>(16 * point[0]), static_cast<int>(16 * point[1]));
  }
  for (const auto& filled : strips) CHECK(filled.size() == 256);
  CHECK(squares.size() == 256);
}

TEST_CASE("skipping Sobol points is drawing them and throwing them away") {
  Random random(3);
  Sobol drawn = Sobol(5).scrambled(random);
  Sobol skipped = drawn;
  std::vector<double> expected(5);
  std::vector<double> found(5);
  for (const int points : {0, 1, 6, 100, 1023}) {
    for (int n = 0; n <= points; ++n) drawn.next(expected.data());
    skipped.skip(points);
    skipped.next(found.data());
    CHECK(found == expected);
  }
}

TEST_CASE("the normal quantile inverts the distribution function") {
  for (const double p : {1e-200, 1e-12, 0.003, 0.3, 0.5, 0.97})
    CHECK(normal_cdf(normal_quantile(p)) == Approx(p).epsilon(1e-12));
  for (double p = 0.001; p < 1; p += 0.000731) CHECK(std::abs(normal_cdf(normal_quantile(p)) - p) < 1e-14);
}

TEST_CASE("a smooth activation stays within the proven error of its line") {
  using enum ActivationKind;
  const Activation<double> f{GENERATE(tanh, sigmoid, gelu, gelu_tanh, elu), 1.7};
  Random random(1);
  double worst = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const double start = random.normal() * (trial % 10 == 0 ? 60 : 3);
    const Interval<double> span{start, start + std::exp(random.uniform(-8, 6))};
    const Line<double> line = relax(f, span);
    for (int step = 0; step <= 200; ++step) {
      const double z = std::lerp(span.lower, span.upper, step / 200.0);
      worst = std::max(worst, std::abs(f(z) - line.slope * z - line.offset) - line.error);
    }
  }
  CHECK(worst <= 1e-15);
}
