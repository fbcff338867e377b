#include <explore/explore.hpp>
#include <iostream>

int main() {
  using Eigen::MatrixXd, Eigen::VectorXd;
  const explore::Network<double> network(
      {{MatrixXd{{-1, 2}, {0, 1}}, VectorXd{{0, -40}}, {{explore::ActivationKind::relu}}},
       {MatrixXd{{1, 3}}, VectorXd{{-20}}}},
      {{"income", 0, 100}, {"debt", 0, 100}}, {"approve", "decline"});
  const VectorXd x{{50, 30}};

  // How likely is each class, if both inputs may be off by a tenth of their range?
  const auto near = explore::class_probabilities(network, x, explore::Cube{0.1});
  std::cout << "approve, decline: " << near.probabilities.transpose() << " (" << to_string(near.status)
            << ")\n";

  // What is the smallest change that alters the decision?
  const auto nearest = explore::nearest_boundary(network, x);
  std::cout << "change by: " << nearest.boundary->direction.transpose() << " (" << to_string(nearest.status)
            << ")\n";
}
