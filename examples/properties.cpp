#include <explore/explore.hpp>
#include <iostream>

int main() {
  using Eigen::MatrixXd, Eigen::VectorXd;
  const explore::Network<double> network(
      {{MatrixXd{{-1, 2}, {0, 1}}, VectorXd{{0, -40}}, {{explore::ActivationKind::relu}}},
       {MatrixXd{{1, 3}}, VectorXd{{-20}}}},
      {{"income", 0, 100}, {"debt", 0, 100}}, {"approve", "decline"});
  const explore::Index debt = 1;

  const explore::Verification found = explore::verify(network, {.increasing = debt});
  std::cout << "more debt never helps: " << (found.verdict == explore::Verdict::proven) << "\n";
  return found.verdict == explore::Verdict::proven ? 0 : 1;
}
