#include "explore/model/missing_values.hpp"

#include <catch2/catch.hpp>
#include <cmath>
#include <random>
#include <vector>

namespace {

/// A full tree on two features, whose leaves all differ. Its thresholds fall on and between -2, ..., 2.
explore::Tree<double> tree_on_halves(std::mt19937& random) {
  constexpr explore::Index splits = 15;
  explore::Tree<double> tree;
  for (explore::Index n = 0; n < splits; ++n) {
    tree.push_back({.feature = static_cast<explore::Index>(random() % 2),
                    .threshold = static_cast<double>(random() % 9) / 2 - 2,
                    .left = 2 * n + 1,
                    .right = 2 * n + 2,
                    .rule = random() % 2 == 0 ? explore::SplitRule::less : explore::SplitRule::less_or_equal,
                    .missing_goes_left = random() % 2 == 0});
  }
  for (int leaf = 0; leaf <= splits; ++leaf) tree.push_back({.scores = {0, static_cast<double>(leaf)}});
  return tree;
}

}  // namespace

TEST_CASE("a number that stands for a missing value is scored as one, and no other is") {
  const auto as_read = [](double x) {
    const auto rounded = static_cast<float>(x);
    return rounded == 0 || rounded == -1 ? explore::missing<double> : x;
  };
  const std::vector<double> values{-3,     -1 - 2e-7, -1 - 1e-9, -1,    -1 + 1e-9, -1 + 1e-7,
                                   -1e-40, 0,         1e-50,     1e-40, 1,         NAN};
  const explore::Feature<double> feature{.accepts_missing = true, .missing_values = {-1, 0}};
  std::mt19937 random(3);
  for (int round = 0; round < 30; ++round) {
    const explore::TreeEnsemble<double> plain({tree_on_halves(random)}, {feature, feature});
    const auto routed = explore::detail::with_missing_values_routed(plain);
    int wrong = 0;
    for (const double a : values) {
      for (const double b : values) {
        const explore::Vector<double> read{{as_read(a), as_read(b)}};
        if (routed.scores(explore::Vector<double>{{a, b}}) != plain.scores(read)) ++wrong;
      }
    }
    CHECK(wrong == 0);
    CHECK(explore::detail::with_missing_values_routed(routed).trees()[0].size() == routed.trees()[0].size());
  }
}

TEST_CASE("a split that already sends such a number to the missing side gains no nodes") {
  const auto nodes = [](bool missing_goes_left) {
    const explore::TreeEnsemble<double> stump(
        {{{.left = 1, .right = 2, .missing_goes_left = missing_goes_left},
          {.scores = {0, 1}},
          {.scores = {1, 0}}}},
        {{.accepts_missing = true, .missing_values = {-999}}});
    return explore::detail::with_missing_values_routed(stump).trees()[0].size();
  };
  CHECK(nodes(true) == 3);
  CHECK(nodes(false) == 5);
}
