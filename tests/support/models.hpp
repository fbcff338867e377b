#pragma once

#include <string>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore::test {

using detail::Random;
using Vec = Vector<double>;
using Mat = Matrix<double>;

inline const Budget unlimited{.seconds = 0};
inline constexpr Activation<double> relu{ActivationKind::relu};

inline Vec vec(std::initializer_list<double> values) {
  return Eigen::Map<const Vec>(values.begin(), std::ssize(values));
}

/// Features x0, x1, ... with one range.
std::vector<Feature<double>> features(Index d, double min = -1, double max = 1);
Box<double> domain_of(const std::vector<Feature<double>>& features);
Vec random_point(Random& random, const Box<double>& box);

/// `sizes` runs from the inputs to the classes. The features range over [-1, 1].
Network<double> random_network(Random& random, const std::vector<Index>& sizes,
                               Activation<double> hidden = relu);

/// Class 1 where normal . x + offset > 0, on [-1, 1]^d.
Network<double> half_space(const Vec& normal, double offset);

/// Thresholds are multiples of 1/4 of both rules, and leaves multiples of 1/4, so ties are common. Features
/// that are categories are split by category.
TreeEnsemble<double> random_forest(Random& random, const std::vector<Feature<double>>& features,
                                   Index classes, int trees, int depth);

/// Three features and three classes: a small network for an even seed, and a forest for an odd one.
PreparedModel<double> random_model(Random& random, int seed);

/// The share of each class on a grid of n^d midpoints.
Vec grid_shares(const PreparedModel<double>& model, const Box<double>& box, int n);

}  // namespace explore::test
