// A regressor's value, how far it goes nearby, and the least change that takes it past a cut.

#include <explore/explore.hpp>
#include <iostream>

int main() {
  // The logarithm of a price, from the area and the age of a flat.
  const explore::Network<double> price(
      {{.weights = Eigen::MatrixXd{{0.01, -0.005}}, .bias = Eigen::VectorXd{{4.2}}}},
      {{"area", 20, 200}, {"age", 0, 100}}, {}, {}, explore::ScoreKind::log_value);
  const Eigen::VectorXd flat{{75, 30}};

  const auto range = explore::output_range(price, flat);
  std::cout << explore::predict_value(price, flat) << ", from " << range.least.value << " to "
            << range.greatest.value << '\n';

  const explore::PreparedModel bands(price, {.cuts = {150}});
  std::cout << "passes 150 at " << explore::nearest_boundary(bands, flat).boundary->point.transpose() << '\n';
}
