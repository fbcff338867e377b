#pragma once

#include <cstdint>
#include <random>

#include "explore/model/network.hpp"

namespace bench {

/// The share of `samples` points in each class of a ReLU network, by matrix products on batches that fit the
/// cache. draw(i, random) gives feature i of a point.
template <std::invocable<Eigen::Index, std::mt19937_64&> Draw>
Eigen::VectorXd monte_carlo(const explore::Network<double>& network, Draw draw, Eigen::Index samples) {
  constexpr Eigen::Index batch = 250;
  const auto& layers = network.layers();
  std::vector<Eigen::MatrixXd> values{Eigen::MatrixXd(layers.front().weights.cols(), batch)};
  for (const auto& layer : layers) values.emplace_back(layer.weights.rows(), batch);
  std::mt19937_64 random(1);
  Eigen::VectorXd counts = Eigen::VectorXd::Zero(values.back().rows());
  for (Eigen::Index done = 0; done < samples; done += batch) {
    for (auto point : values.front().colwise()) {
      for (Eigen::Index i = 0; i < point.size(); ++i) point[i] = draw(i, random);
    }
    for (std::size_t k = 0; k < layers.size(); ++k) {
      values[k + 1].noalias() = layers[k].weights * values[k];
      values[k + 1].colwise() += layers[k].bias;
      if (k + 1 < layers.size()) values[k + 1] = values[k + 1].cwiseMax(0);
    }
    for (const auto scores : values.back().colwise())
      counts[explore::detail::argmax(scores.data(), scores.size())] += 1;
  }
  return counts / counts.sum();
}

inline auto uniform_in(const explore::Box<double>& box) {
  return [box](Eigen::Index i, std::mt19937_64& random) {
    return box.lower[i] + (box.upper[i] - box.lower[i]) * static_cast<double>(random() >> 11) * 0x1p-53;
  };
}

/// Normal with a deviation of `share` ranges, and drawn again where it leaves the domain.
inline auto normal_in(const explore::Box<double>& domain, const Eigen::VectorXd& x, double share) {
  return [=, normal = std::normal_distribution<double>()](Eigen::Index i, std::mt19937_64& random) mutable {
    for (;;) {
      const double value = x[i] + share * (domain.upper[i] - domain.lower[i]) * normal(random);
      if (value >= domain.lower[i] && value <= domain.upper[i]) return value;
    }
  };
}

}  // namespace bench
