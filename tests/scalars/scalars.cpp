#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "explore/geometry/glpk.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

TEMPLATE_TEST_CASE("each scalar type is right to its own rounding", "", float, double, long double) {
  using Scalar = TestType;
  const auto is_near = [](Scalar found, long double truth) {
    return std::abs(found - truth) <= 64 * std::numeric_limits<Scalar>::epsilon();
  };
  std::vector<Feature<Scalar>> ranges(3);
  for (Feature<Scalar>& range : ranges) std::tie(range.min, range.max) = std::pair(-1, 1);
  const Vector<Scalar> x = Vector<Scalar>::Zero(3);

  // Class 1 outside the octahedron |x0| + |x1| + |x2| < 1, which is a sixth of the cube.
  const Matrix<Scalar> axes{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  const PreparedModel octahedron(Network<Scalar>({{axes, Vector<Scalar>::Zero(6), {{ActivationKind::relu}}},
                                                  {Matrix<Scalar>::Ones(1, 6), -Vector<Scalar>::Ones(1)}},
                                                 ranges));
  for (const Engine& engine : {Engine::vertices(), Engine::simplex(), glpk_engine()}) {
    CHECK(count_regions(octahedron, box_around(octahedron, x, Cube{1}), {.engine = engine}).regions == 8);
    CHECK(
        is_near(class_probabilities(octahedron, x, Cube{1}, {.engine = engine}).probabilities[0], 1 / 6.0L));
    CHECK(is_near(nearest_boundary(octahedron, x, {.engine = engine}).boundary->distance,
                  1 / std::sqrt(12.0L)));
  }
  // Within 3/4 of the centre the six tips are cut off, and the vertex sum applies.
  CHECK(is_near(class_probabilities(octahedron, x, Cube{0.375}).probabilities[0],
                (4 / 3.0L - 6 * (2 / 3.0L) / 64) / 3.375L));

  Tree<Scalar> stump(3);
  stump[0].threshold = Scalar(1) / 3;
  stump[0].left = 1;
  stump[0].right = 2;
  stump[1].scores = {1, 0};
  stump[2].scores = {0, 1};
  const PreparedModel tree(TreeEnsemble<Scalar>({stump}, ranges));
  CHECK(is_near(class_probabilities(tree, x, Cube{1}).probabilities[1], 1 / 3.0L));
  CHECK(is_near(featurewise_distances(tree, x).features[0].up->amount, 1 / 3.0L));
}

TEST_CASE("a float ensemble's measures agree with its leaves") {
  const Tree<float> tree{
      {.threshold = 0.25, .left = 1, .right = 2}, {.scores = {0, 1e-5F}}, {.scores = {100, 0}}};
  const TreeEnsemble<float> ensemble({tree}, {{"x", 0, 1}}, {}, {.base_scores = {1000, 1000}});
  const Vector<float> x = Vector<float>::Zero(1);
  CHECK(predict(ensemble, x) == 1);
  CHECK(nearest_boundary(ensemble, x).boundary->point[0] == 0.25F);
  CHECK(class_probabilities(ensemble, x, Cube{1}).probabilities[1] == 0.25F);
}
