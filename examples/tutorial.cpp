// The steps of docs/tutorial.md, on the paper's instance 78.

#include <explore/explore.hpp>
#include <explore/io/model_json.hpp>
#include <iostream>

int main() {
  const explore::PreparedModel model(explore::read_json_model("examples/models/fetal.json"));
  const Eigen::VectorXd x{{135, 0, 58, 53, 1}};
  std::cout << model.classes()[explore::predict(model, x)] << '\n';

  const auto cube = explore::class_probabilities(model, x, explore::Cube{0.1});
  std::cout << cube.probabilities.transpose() << ' ' << to_string(cube.status) << '\n';

  const auto noisy = explore::class_probabilities(model, x, explore::Gaussian{{0.05}}, {.tolerance = 1e-3});
  std::cout << noisy.probabilities.transpose() << " +- " << noisy.error << '\n';

  const auto nearest = explore::nearest_boundary(
      model, x, {.metric = {.norm = explore::Norm::l1}, .allowed = {.fixed = {0}, .only_down = {2}}});
  if (nearest.boundary) {
    std::cout << model.classes()[nearest.boundary->to_class] << " at " << nearest.boundary->point.transpose()
              << '\n';
  }

  const auto alone = explore::featurewise_distances(model, x);
  if (const auto& down = alone.features[2].down) std::cout << "variability down by " << down->amount << '\n';

  const explore::Box<double> box = explore::box_around(model, x, explore::Cube{0.01});
  explore::for_each_region(model, box, [](const explore::Piece<double>& piece) {
    if (piece.boundaries.empty()) return true;
    std::cout << "a boundary's normal: " << piece.boundaries.front().normal.transpose() << '\n';
    return false;
  });

  const explore::Budget repeatable{.seconds = 0, .cells = 20'000};
  const auto whole = explore::class_probabilities(model, x, explore::Cube{1}, {.budget = repeatable});
  std::cout << to_string(whole.status) << ": from " << whole.lower[0] << " to " << whole.upper[0] << '\n';
  if (whole.stopped_by) std::cout << "stopped by " << to_string(*whole.stopped_by) << '\n';
}
