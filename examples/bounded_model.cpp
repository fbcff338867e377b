// A model type of the user's own that is not piecewise linear, explained by bounding its scores on a box.

#include <explore/explore.hpp>
#include <iostream>

/// Refers a patient whose body mass index is above 30.
struct Referral {
  using Scalar = double;

  std::vector<explore::Feature<double>> features() const { return {{"kg", 40, 160}, {"metres", 1.4, 2.1}}; }
  std::vector<std::string> classes() const { return {"no", "refer"}; }
  Eigen::VectorXd scores(const Eigen::VectorXd& x) const {
    return Eigen::VectorXd{{30, x[0] / (x[1] * x[1])}};
  }

  /// The index rises with the weight and falls with the height, so two corners bound it.
  explore::ScoreBounds<double> score_bounds(const explore::Box<double>& box) const {
    return {.lower = scores(Eigen::VectorXd{{box.lower[0], box.upper[1]}}),
            .upper = scores(Eigen::VectorXd{{box.upper[0], box.lower[1]}})};
  }
};
static_assert(explore::Boundable<Referral>);

int main() {
  const auto nearest = explore::nearest_boundary(Referral{}, Eigen::VectorXd{{88, 1.8}});
  std::cout << "from " << nearest.lower_bound << " to " << nearest.boundary->distance << '\n';
}
