#pragma once

#include <memory>
#include <tuple>

#include "explore/geometry/halfspaces.hpp"

namespace explore {
namespace detail {
struct EngineAccess;
}

/// How the walk finds which side of a neuron a network's cell lies on. Every engine gives the same answer.
class Engine {
 public:
  /// Chooses by the number of varying features.
  Engine() = default;
  /// Each cell keeps its vertices: the fastest for a few varying features, and refused above 16.
  [[nodiscard]] static Engine vertices() { return Engine(Kind::vertices); }
  /// Each cell keeps its inequalities, and the library's own dense simplex method tests them.
  [[nodiscard]] static Engine simplex() { return Engine(Kind::programs); }

 private:
  friend struct detail::EngineAccess;
  enum class Kind { automatic, vertices, programs };
  template <class Real>
  using Factory = std::unique_ptr<detail::LinearSolver<Real>> (*)();

  explicit Engine(Kind kind) : kind_(kind) {}

  Kind kind_ = Kind::automatic;
  std::tuple<Factory<double>, Factory<long double>> solvers_{};
};

namespace detail {

struct EngineAccess {
  template <template <class> class Solver>
  [[nodiscard]] static Engine with_solver() {
    Engine engine = Engine::simplex();
    engine.solvers_ = {make<Solver, double>, make<Solver, long double>};
    return engine;
  }

  [[nodiscard]] static bool is_automatic(const Engine& engine) {
    return engine.kind_ == Engine::Kind::automatic;
  }
  [[nodiscard]] static bool is_vertices(const Engine& engine) {
    return engine.kind_ == Engine::Kind::vertices;
  }

  /// Null unless the engine brings a solver from outside.
  template <std::floating_point Real>
  [[nodiscard]] static std::unique_ptr<LinearSolver<Real>> outside_solver(const Engine& engine) {
    const auto factory = std::get<Engine::Factory<Real>>(engine.solvers_);
    return factory != nullptr ? factory() : nullptr;
  }

 private:
  template <template <class> class Solver, class Real>
  static std::unique_ptr<LinearSolver<Real>> make() {
    return std::make_unique<Solver<Real>>();
  }
};

}  // namespace detail
}  // namespace explore
