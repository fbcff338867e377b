// A model type of the user's own, explained by meeting one concept.

#include <explore/explore.hpp>
#include <iostream>

/// Raises the alarm when the warmer of two sensors passes 80 degrees.
struct Alarm {
  using Scalar = double;

  std::vector<explore::Feature<double>> features() const { return {{"left", 0, 100}, {"right", 0, 100}}; }
  std::vector<std::string> classes() const { return {"quiet", "alarm"}; }
  Eigen::VectorXd scores(const Eigen::VectorXd& x) const { return Eigen::VectorXd{{80, x.maxCoeff()}}; }

  /// The scores are T x + c wherever M x <= l.
  explore::LinearRegion<double> region_at(const Eigen::VectorXd& x) const {
    const double left = x[0] >= x[1] ? 1 : 0;
    return {.T = Eigen::MatrixXd{{0, 0}, {left, 1 - left}},
            .c = Eigen::VectorXd{{80, 0}},
            .M = Eigen::MatrixXd{{1 - 2 * left, 2 * left - 1}},
            .l = Eigen::VectorXd::Zero(1)};
  }
};
static_assert(explore::Explainable<Alarm>);

int main() {
  const Eigen::VectorXd x{{75, 72}};
  std::cout << "alarm: " << explore::class_probabilities(Alarm{}, x).probabilities[1] << '\n';
  std::cout << "change by: " << explore::nearest_boundary(Alarm{}, x).boundary->direction.transpose() << '\n';
}
