// A model with no region_at() cannot be measured exactly, and the compiler names it: "region_at"
#include "explore/sensitivity/nearest.hpp"

struct BlackBox {
  using Scalar = double;
  [[nodiscard]] std::vector<explore::Feature<double>> features() const;
  [[nodiscard]] std::vector<std::string> classes() const;
  [[nodiscard]] explore::Vector<double> scores(const explore::Vector<double>& x) const;
};

int main() {
  return static_cast<int>(explore::nearest_boundary(BlackBox{}, explore::Vector<double>(2)).status);
}
