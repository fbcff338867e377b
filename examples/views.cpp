// The geometry of the further views, for plots of your own.

#include <explore/explore.hpp>
#include <explore/io/model_json.hpp>
#include <explore/view/curve.hpp>
#include <explore/view/facets.hpp>
#include <explore/view/tour.hpp>
#include <iostream>

int main() {
  const explore::PreparedModel model(explore::read_json_model("examples/models/fetal.json"));
  const Eigen::VectorXd x{{133, 0, 46, 69, 3}};
  explore::Findings<double> findings{.x = x};
  findings.nearest = explore::nearest_boundary(model, x);

  const explore::ObliqueSlice<double> plane = explore::telling_plane(model, findings);
  const explore::BoundaryFacets cube = explore::boundary_facets(model, x, {0, 1, 4});
  const explore::ConfidenceCurve curve = explore::confidence_curve(model, x, 1);
  std::cout << plane.slice.boundaries.size() << " segments, " << cube.facets.size() << " facets, "
            << curve.stretches.size() - 1 << " crossings\n";
}
