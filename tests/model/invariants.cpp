#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

const Feature<double> three_colours{
    .name = "colour", .kind = FeatureKind::category, .categories = {"red", "green", "blue"}};
const Feature<double> colour_as_integer{.name = "colour", .min = 0, .max = 2, .kind = FeatureKind::integer};

}  // namespace

TEST_CASE("set_features refuses what the constructor refuses, and then changes nothing") {
  const Tree<double> tree{{.left = 1, .right = 2, .rule = SplitRule::one_of, .categories = {1}},
                          {.scores = {0, 1}},
                          {.scores = {1, 0}}};
  CHECK_THROWS_WITH(TreeEnsemble<double>({tree}, {colour_as_integer}), Catch::Contains("category"));

  TreeEnsemble<double> ensemble({tree}, {three_colours});
  AnyModel<double> any(ensemble);
  CHECK_THROWS_WITH(ensemble.set_features({colour_as_integer}), Catch::Contains("category"));
  CHECK_THROWS_WITH(any.set_features({colour_as_integer}), Catch::Contains("category"));
  CHECK(ensemble.features()[0].kind == FeatureKind::category);
  CHECK(counterfactuals(any, vec({0})).counterfactuals.at(0).point[0] == 1);
}

TEMPLATE_TEST_CASE("a small leaf beside a large one still decides", "", float, double) {
  const auto small = static_cast<TestType>(GENERATE(1e-5, 1e-12, 1e-30));
  CAPTURE(small);
  const Tree<TestType> tree{
      {.threshold = 0.5, .left = 1, .right = 2}, {.scores = {0, small}}, {.scores = {100, 0}}};
  const TreeEnsemble<TestType> ensemble({tree}, {{"x", 0, 1}});
  const Vector<TestType> x = Vector<TestType>::Zero(1);
  CHECK(std::abs(ensemble.scores(x)[1] - small) < 1e-12);
  CHECK(detail::argmax(ensemble.scores(x)) == 1);
}
