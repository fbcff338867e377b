#include "support/models.hpp"

namespace explore::test {
namespace {

Index grow(Random& random, const std::vector<Feature<double>>& features, Index classes, int depth,
           Tree<double>& tree) {
  const Index at = std::ssize(tree);
  tree.emplace_back();
  TreeNode<double> node;
  if (depth == 0 || (at > 0 && random.below(6) == 0)) {
    for (Index k = 0; k < classes; ++k) node.scores.push_back(static_cast<double>(random.below(9) - 4) / 4);
  } else {
    node.feature = random.below(std::ssize(features));
    const Feature<double>& feature = features[node.feature];
    node.rule = random.below(2) == 0 ? SplitRule::less : SplitRule::less_or_equal;
    node.threshold =
        feature.min + static_cast<double>(random.below(1 + std::lround(4 * (feature.max - feature.min)))) / 4;
    node.missing_goes_left = random.below(2) == 0;
    for (std::size_t k = 0; k < feature.categories.size(); ++k) {
      node.rule = SplitRule::one_of;
      if (random.below(2) == 0) node.categories.push_back(feature.code(k));
    }
    node.left = grow(random, features, classes, depth - 1, tree);
    node.right = grow(random, features, classes, depth - 1, tree);
  }
  tree[at] = node;
  return at;
}

}  // namespace

std::vector<Feature<double>> features(Index d, double min, double max) {
  std::vector<Feature<double>> result(d);
  for (Index i = 0; i < d; ++i) {
    result[i].name = detail::concat("x", i);
    result[i].min = min;
    result[i].max = max;
  }
  return result;
}

Box<double> domain_of(const std::vector<Feature<double>>& features) {
  Box<double> box{Vec(features.size()), Vec(features.size())};
  for (Index i = 0; i < box.lower.size(); ++i) {
    box.lower[i] = features[i].min;
    box.upper[i] = features[i].max;
  }
  return box;
}

Vec random_point(Random& random, const Box<double>& box) {
  Vec x(box.lower.size());
  for (Index i = 0; i < x.size(); ++i) x[i] = random.uniform(box.lower[i], box.upper[i]);
  return x;
}

Network<double> random_network(Random& random, const std::vector<Index>& sizes, Activation<double> hidden) {
  std::vector<Layer<double>> layers;
  for (std::size_t k = 1; k < sizes.size(); ++k) {
    Layer<double> layer{Mat(sizes[k], sizes[k - 1]), Vec(sizes[k])};
    for (double& weight : layer.weights.reshaped())
      weight = random.normal() * std::sqrt(2.0 / static_cast<double>(sizes[k - 1]));
    for (double& bias : layer.bias) bias = 0.2 * random.normal();
    if (k + 1 < sizes.size()) layer.activations = {hidden};
    layers.push_back(layer);
  }
  // Equal scores at one point of the domain, so that several classes meet.
  const Network<double> first(layers, features(sizes[0]));
  layers.back().bias -=
      first.scores(random_point(random, domain_of(first.features())) / 2).tail(sizes.back());
  return Network<double>(layers, features(sizes[0]));
}

Network<double> half_space(const Vec& normal, double offset) {
  return Network<double>({{normal.transpose(), vec({offset})}}, features(normal.size()));
}

TreeEnsemble<double> random_forest(Random& random, const std::vector<Feature<double>>& features,
                                   Index classes, int trees, int depth) {
  std::vector<Tree<double>> forest(trees);
  for (Tree<double>& tree : forest) grow(random, features, classes, depth, tree);
  return {forest, features};
}

PreparedModel<double> random_model(Random& random, int seed) {
  if (seed % 2 == 0) return PreparedModel<double>(random_network(random, {3, 8, 6, 3}));
  return PreparedModel<double>(random_forest(random, features(3), 3, 5, 3));
}

Vec grid_shares(const PreparedModel<double>& model, const Box<double>& box, int n) {
  const std::vector<Index> axes = detail::varying_axes(box);
  Vec counts = Vec::Zero(std::ssize(model.classes()));
  Vec x = box.lower;
  for (Index cell = 0; cell < std::lround(std::pow(n, axes.size())); ++cell) {
    Index rest = cell;
    for (const Index i : axes) {
      x[i] = std::lerp(box.lower[i], box.upper[i], (static_cast<double>(rest % n) + 0.5) / n);
      rest /= n;
    }
    counts[predict(model, x)] += 1;
  }
  return counts / counts.sum();
}

}  // namespace explore::test
