#pragma once

// Seeded networks that the oracle can afford in up to 6 dimensions. Every weight has few bits, so their
// scores at a grid point are exact, and a seed makes the same network everywhere.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <vector>

#include "support/models.hpp"

namespace explore::test {

/// A whole number in [-most, most].
inline double whole_number(Random& random, Index most) {
  return static_cast<double>(random.below(2 * most + 1) - most);
}

/// A point of [-1, 1]^d, in sixteenths.
inline Vec grid_point(Random& random, Index d) {
  Vec x(d);
  for (double& coordinate : x) coordinate = whole_number(random, 16) / 16;
  return x;
}

/// How many classes win at some of 64 points.
inline Index classes_seen(Random& random, const Network<double>& network) {
  std::set<Index> seen;
  for (int sample = 0; sample < 64; ++sample) {
    const Vec scores = network.scores(grid_point(random, std::ssize(network.features())));
    seen.insert(std::max_element(scores.begin(), scores.end()) - scores.begin());
  }
  return std::ssize(seen);
}

/// The inputs, one hidden layer or two, and the classes. Six seeds in a row give each depth with 2 to 4
/// classes.
inline std::vector<Index> sizes_for(Index d, std::uint64_t seed) {
  const auto classes = static_cast<Index>(2 + seed % 3);
  if (seed % 2 == 0) return {d, d < 6 ? 5 : 4, classes};
  return {d, 3, 3, classes};
}

/// A layer of 10-bit weights whose outputs are all near 0 at `anchor`. Each bias has one bit more, which
/// keeps a first layer's planes off the corners of [-1, 1]^d.
inline Layer<double> layer_around(Random& random, const Vec& anchor, Index outputs) {
  Layer<double> layer{Mat(outputs, anchor.size()), Vec(outputs)};
  for (double& weight : layer.weights.reshaped()) weight = (2 * whole_number(random, 255) + 1) / 512;
  for (Index i = 0; i < outputs; ++i) {
    const double centring = -std::round(512 * layer.weights.row(i).dot(anchor));
    layer.bias[i] = (centring + whole_number(random, 64) + 0.5) / 512;
  }
  return layer;
}

/// In general position on [-1, 1]^d. All planes and ties pass near one point, and every class wins somewhere.
inline Network<double> general_network(Random& random, const std::vector<Index>& sizes) {
  const double slope = random.below(4) == 0 ? 0.25 : 0;
  const Activation<double> hidden = slope == 0 ? relu : Activation<double>{ActivationKind::leaky_relu, slope};
  while (true) {
    Vec anchor = grid_point(random, sizes.front()) / 2;
    std::vector<Layer<double>> layers;
    for (std::size_t k = 1; k < sizes.size(); ++k) {
      layers.push_back(layer_around(random, anchor, sizes[k]));
      if (k + 1 < sizes.size()) layers.back().activations = {hidden};
      const Vec z = layers.back().weights * anchor + layers.back().bias;
      anchor = z.cwiseMax(slope * z);
    }
    // Classes with equal biases would tie wherever all neurons are off.
    const std::set<double> biases(layers.back().bias.begin(), layers.back().bias.end());
    if (std::ssize(biases) < sizes.back()) continue;
    Network<double> network(layers, features(sizes.front()));
    if (classes_seen(random, network) == sizes.back()) return network;
  }
}

/// On [-1, 1]^d with weights of at most 1 or 2, so that planes through corners and ties are the rule. At
/// least two classes win somewhere, and three if there are as many.
inline Network<double> whole_numbered_network(Random& random, const std::vector<Index>& sizes) {
  const Index reach = 1 + random.below(2);
  while (true) {
    std::vector<Layer<double>> layers;
    for (std::size_t k = 1; k < sizes.size(); ++k) {
      layers.push_back({Mat(sizes[k], sizes[k - 1]), Vec(sizes[k])});
      for (double& weight : layers.back().weights.reshaped()) weight = whole_number(random, reach);
      for (double& bias : layers.back().bias) bias = whole_number(random, 1);
      if (k + 1 < sizes.size()) layers.back().activations = {relu};
    }
    Network<double> network(layers, features(sizes.front()));
    if (classes_seen(random, network) >= std::min<Index>(sizes.back(), 3)) return network;
  }
}

}  // namespace explore::test
