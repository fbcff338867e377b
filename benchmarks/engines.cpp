// Each engine and both measures on seeded random networks, as dimension, width, depth and radius grow.

#include <benchmark/benchmark.h>

#include "explore/geometry/glpk.hpp"
#include "explore/regions/regions.hpp"
#include "explore/sensitivity/nearest.hpp"
#include "explore/sensitivity/probabilities.hpp"

namespace {

using explore::Index;

struct Shape {
  Index dimension = 5;
  Index width = 32;
  Index depth = 2;
  double radius = 0.1;
};

/// He's initialisation on [-1, 1] in each feature, with three classes. All tie at a point of the default
/// neighbourhood of 0, so that every measure has boundaries to deal with.
explore::PreparedModel<double> random_model(const Shape& shape) {
  explore::detail::Random random(1);
  std::vector<explore::Layer<double>> layers;
  for (Index k = 0; k <= shape.depth; ++k) {
    const Index inputs = k == 0 ? shape.dimension : shape.width;
    const Index outputs = k == shape.depth ? 3 : shape.width;
    layers.push_back({Eigen::MatrixXd(outputs, inputs), Eigen::VectorXd(outputs)});
    for (double& weight : layers[k].weights.reshaped())
      weight = random.normal() * std::sqrt(2 / static_cast<double>(inputs));
    for (double& bias : layers[k].bias) bias = 0.5 * random.normal();
    if (k < shape.depth) layers[k].activations = {{explore::ActivationKind::relu}};
  }
  const std::vector<explore::Feature<double>> features(shape.dimension, {"", -1, 1});
  layers.back().bias -=
      explore::Network<double>(layers).scores(Eigen::VectorXd::Constant(shape.dimension, 0.1));
  return explore::PreparedModel(explore::Network<double>(layers, features));
}

void regions(benchmark::State& state, const Shape& shape, const explore::Engine& engine) {
  const auto model = random_model(shape);
  const auto box = box_around(model, Eigen::VectorXd::Zero(shape.dimension), explore::Cube{shape.radius});
  double total = 0;
  for ([[maybe_unused]] auto turn : state)
    total += static_cast<double>(
        count_regions(model, box, {.budget = {.seconds = 1}, .engine = engine, .threads = 1}).regions);
  state.counters["regions"] = {total, benchmark::Counter::kIsRate};
}

void probabilities(benchmark::State& state, const Shape& shape) {
  const auto model = random_model(shape);
  for ([[maybe_unused]] auto turn : state) {
    const auto result = class_probabilities(model, Eigen::VectorXd::Zero(shape.dimension),
                                            explore::Cube{shape.radius}, {.threads = 1});
    state.counters["exact"] = result.status == explore::Status::exact ? 1 : 0;
  }
}

void nearest(benchmark::State& state, const Shape& shape) {
  const auto model = random_model(shape);
  for ([[maybe_unused]] auto turn : state) {
    const auto result = nearest_boundary(model, Eigen::VectorXd::Zero(shape.dimension));
    state.counters["exact"] = result.status == explore::Status::exact ? 1 : 0;
  }
}

/// Names are MEASURE/AXIS/VALUE, which plot.py reads.
void add(const std::string& axis, double value, const Shape& shape) {
  const auto one = [&](const char* measure, auto run, const auto&... more) {
    const std::string name = explore::detail::concat(measure, "/", axis, "/", value);
    benchmark::RegisterBenchmark(name.c_str(), run, shape, more...)
        ->Unit(benchmark::kMillisecond)
        ->MinTime(0.1);
  };
  one("auto", regions, explore::Engine{});
  if (shape.dimension <= 16) one("vertices", regions, explore::Engine::vertices());
  one("simplex", regions, explore::Engine::simplex());
  one("glpk", regions, explore::glpk_engine());
  if (shape.dimension <= 12) one("probabilities", probabilities);
  if (axis != "radius") one("nearest", nearest);
}

}  // namespace

int main(int argc, char** argv) {
  for (const Index d : {1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 30, 50})
    add("dimension", static_cast<double>(d), {.dimension = d});
  for (const Index width : {8, 16, 32, 64, 128, 256})
    add("width", static_cast<double>(width), {.width = width});
  for (const Index depth : {1, 2, 3, 4, 6, 8}) add("depth", static_cast<double>(depth), {.depth = depth});
  for (const double radius : {0.05, 0.1, 0.2, 0.3, 0.5}) add("radius", radius, {.radius = radius});
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
