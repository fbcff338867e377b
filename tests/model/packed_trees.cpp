// An ensemble's scores, against a plain walk down each tree.

#include <catch2/catch.hpp>

#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

TEST_CASE("packed trees reach the leaves that the nodes' own rules lead to") {
  const int seed = GENERATE(range(0, 20));
  CAPTURE(seed);
  Random random(seed);
  std::vector<Feature<double>> mixed = features(3);
  mixed[2].kind = FeatureKind::category;
  mixed[2].categories.assign(70, "");
  for (std::size_t k = 0; k < 70; ++k) mixed[2].categories[k] = std::to_string(k);
  mixed[2].accepts_unknown = true;
  for (Feature<double>& feature : mixed) feature.accepts_missing = true;
  const std::vector<double> codes{0, 1, 63, 64, 69, -1, 0.5, missing<double>};
  std::vector<Tree<double>> trees = random_forest(random, mixed, 3, 1 + seed, 4).trees();
  for (Tree<double>& tree : trees) {
    for (TreeNode<double>& node : tree) {
      node.missing_goes_left = random.below(2) == 0;
      if (node.rule == SplitRule::one_of) node.categories = {codes[random.below(5)], codes[random.below(5)]};
      if (random.below(8) == 0) node.threshold = std::copysign(detail::infinity<double>, node.threshold);
    }
  }
  const TreeEnsemble<double> forest(trees, mixed);

  const auto number = [&] {
    return random.below(5) == 0 ? missing<double> : static_cast<double>(random.below(9) - 4) / 4;
  };
  for (int trial = 0; trial < 50; ++trial) {
    const Vec x = vec({number(), number(), codes[random.below(std::ssize(codes))]});
    Vec sums = Vec::Zero(3);
    for (const Tree<double>& tree : trees) {
      const TreeNode<double>* node = tree.data();
      while (!node->is_leaf()) node = &tree[node->goes_left(x[node->feature]) ? node->left : node->right];
      sums += Eigen::Map<const Vec>(node->scores.data(), 3);
    }
    REQUIRE(forest.scores(x) == sums);
  }
}
