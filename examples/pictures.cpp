// Draws the paper's instance 78, as a figure and as a report.

#include <explore/explore.hpp>
#include <explore/io/model_json.hpp>
#include <explore/view/report.hpp>
#include <explore/view/save.hpp>
#include <explore/view/svg.hpp>
#include <iostream>

int main() {
  const explore::PreparedModel model(explore::read_json_model("examples/models/fetal.json"));
  const Eigen::VectorXd x{{135, 0, 58, 53, 1}};

  explore::Findings<double> findings{.x = x, .name = "Instance 78"};
  findings.neighbourhood = {explore::box_around(model, x, explore::Cube{})};
  findings.probabilities = explore::class_probabilities(model, x);
  findings.nearest = explore::nearest_boundary(model, x);
  explore::save("figure.svg", explore::figure_svg(model, findings));
  explore::save("report.html", explore::report_html(model, {findings}));

  const explore::Slice plane = explore::slice(model, x, {.horizontal = 2, .vertical = 3});
  std::cout << plane.regions.size() << " regions, " << plane.boundaries.size() << " boundary segments\n";
}
