#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/geometry/engine.hpp"
#include "explore/geometry/simplex.hpp"
#include "explore/geometry/vertex_cell.hpp"
#include "explore/regions/network/crown_bounds.hpp"
#include "explore/regions/network/zonotope_bounds.hpp"

namespace explore::detail {

/// Up to these dimensions `Engine{}` keeps vertex lists (docs/performance.md). Volumes need the vertices
/// anyway.
inline constexpr Index vertex_lists_pay_until = 10;
inline constexpr Index exact_volumes_until = 12;

/// A polytope on which some of a network's neurons are still open.
template <std::floating_point Real>
struct Cell {
  ReducedNetwork<Real> network;
  VertexCell<Real> vertices;
  bool listed = false;    ///< Whether `vertices` is kept. If not, linear programs stand in.
  bool touched = false;   ///< Whether a neuron's plane has passed through a vertex on the way here.
  Index next_neuron = 0;  ///< The one to cut by, unless there is a fence.
  Index fenced = -1;      ///< If not negative, this output loses wherever `fence` is below 0.
  std::vector<Real> fence;

  [[nodiscard]] bool is_linear() const { return network.size() == 0; }
  [[nodiscard]] bool is_settled() const { return network.outputs.size() == 1; }
};

/// A cell with its inequalities, from which any thread can walk on.
template <std::floating_point Real>
struct Branch {
  Cell<Real> cell;
  Halfspaces<Real> polytope;

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(Branch) + cell.network.bytes() + cell.vertices.bytes() +
           polytope.rows.capacity() * sizeof(Real);
  }
};

/// What a walk leaves out.
enum class Pruning {
  none,
  classes,   ///< The classes that cannot win in a cell.
  vertices,  ///< Those, and the vertices that no owned vertex of a decision boundary can come from.
};

/// The depth-first walk over activation patterns: it cuts a cell by one neuron at a time. This is the one
/// interface to the engines, which differ only in range(). An object serves one thread.
template <std::floating_point Real>
class Walk {
 public:
  Walk(const Engine& engine, Meter& meter, Pruning pruning)
      : engine_(engine),
        work_(meter),
        pruning_(pruning),
        solver_(EngineAccess::outside_solver<Real>(engine)) {
    if (!solver_) solver_ = std::make_unique<DualSimplex<Real>>();
  }

  /// The whole unit cube.
  /// @throws Error if the engine cannot take the dimension.
  [[nodiscard]] Branch<Real> root(const ReducedNetwork<Real>& network) {
    const Index d = network.dimension();
    if (EngineAccess::is_vertices(engine_) && d > max_vertex_dimension) {
      fail("the vertices engine takes at most ", max_vertex_dimension, " varying features, and ", d,
           " vary. Use another engine, or fix some features.");
    }
    polytope_ = Halfspaces<Real>::unit_cube(d);
    Cell<Real> cell;
    cell.listed = d == 0 || EngineAccess::is_vertices(engine_) ||
                  (EngineAccess::is_automatic(engine_) &&
                   d <= (pruning_ == Pruning::none ? vertex_lists_pay_until : exact_volumes_until));
    if (cell.listed) cell.vertices = VertexCell<Real>(polytope_.lower, polytope_.upper);
    reduce(network, {}, cell);
    return keep(cell);
  }

  /// A copy of the cell that is being visited.
  [[nodiscard]] Branch<Real> keep(const Cell<Real>& cell) const {
    Branch<Real> branch{cell, polytope_};
    branch.cell.network.shrink();
    return branch;
  }

  /// Makes the branch's cell the one that is being visited.
  void enter(const Branch<Real>& branch) {
    polytope_ = branch.polytope;
    depth_ = 0;
  }

  /// Calls visit(part) for each side of the cell's fence or next neuron. The side where a neuron is on owns
  /// the new facet, and nobody owns a fence.
  /// @throws GaveOut when the meter runs out.
  template <class Visitor>
  void split(const Cell<Real>& cell, Visitor&& visit) {
    const ReducedNetwork<Real>& network = cell.network;
    const Index d = network.dimension();
    const bool by_neuron = cell.fenced < 0;
    const Real* plane = by_neuron ? network.row(cell.next_neuron) : cell.fence.data();
    const bool listed = cell.listed && !cell.vertices.is_full();
    const Index rows = network.size() + 2;
    work_.charge(rows * (network.stride() + (listed ? cell.vertices.size() * d : 1024)));
    if (std::ssize(parts_) < 2 * depth_ + 2) parts_.resize(2 * depth_ + 2);
    const std::array<Cell<Real>*, 2> parts{&parts_[2 * depth_], &parts_[2 * depth_ + 1]};
    // A settled part has no boundary.
    const bool skips_below = !by_neuron && pruning_ == Pruning::vertices && network.outputs.size() == 2;
    bool touched = cell.touched;
    if (listed) {
      // A boundary's vertex is where a face meets some of the open neurons and ties, one for each dimension.
      const Index reach = pruning_ == Pruning::vertices
                              ? network.size() + std::ssize(network.outputs) - (by_neuron ? 2 : 1)
                              : d;
      cutter_.measure(cell.vertices, plane);
      touched = touched || cutter_.touches();
      cutter_.cut();
      for (const bool on : {false, true}) {
        if (!on && skips_below) continue;
        cutter_.take({.above = on,
                      .label = polytope_.facet_label(polytope_.size()),
                      .owned = on && by_neuron,
                      .face_dimension = reach},
                     parts[on ? 1 : 0]->vertices);
      }
    }
    ++depth_;
    for (const bool on : {true, false}) {
      Cell<Real>& part = *parts[on ? 1 : 0];
      if ((!on && skips_below) || (listed && part.vertices.size() == 0)) continue;
      part.listed = listed;
      part.touched = touched;
      polytope_.add(plane, on ? 1 : -1);
      reduce(network,
             {.position = by_neuron ? cell.next_neuron : -1,
              .side = on ? Side::on : Side::off,
              .beaten = on ? -1 : cell.fenced},
             part);
      visit(static_cast<const Cell<Real>&>(part));
      polytope_.rows.resize(polytope_.rows.size() - (d + 1));
    }
    --depth_;
  }

  /// Of the cell that is being visited: the box, and a row for each cut.
  [[nodiscard]] Halfspaces<Real>& polytope() { return polytope_; }
  /// Has the walk note each neuron's side in the visited cell, by its id.
  void note_sides_in(Side* sides) { sides_ = sides; }

  [[nodiscard]] ZonotopeBounds<Real>& bounds() { return bounds_; }

  [[nodiscard]] BatchedMeter& work() { return work_; }

 private:
  /// By linear programs. Once the sign is known, an end may be loose.
  Interval<Real> programmed_range(const Real* function, Index row_length) {
    work_.charge(row_length * (row_length + 16 * polytope_.size()));
    constexpr Real clear = -2 * zero_tolerance<Real>;
    Interval<Real> range = polytope_.range(function);
    if (range.lower > -clear || range.upper < clear) return range;
    range.upper = solver_->maximise(polytope_, function, clear);
    if (range.upper >= clear) {
      row_.assign(function, function + polytope_.dimension() + 1);
      for (Real& term : row_) term = -term;
      range.lower = -solver_->maximise(polytope_, row_.data(), clear);
    }
    if (!std::isfinite(range.upper - range.lower))
      throw GaveOut(StopReason::arithmetic);  // The cell was proven not to be empty.
    return range;
  }

  void reduce(const ReducedNetwork<Real>& from, typename ZonotopeBounds<Real>::Forced forced,
              Cell<Real>& cell) {
    const auto range_of = [&](const Real* function) {
      return cell.listed ? cell.vertices.range(function) : programmed_range(function, from.stride());
    };
    bounds_.reduce(from, forced, cell.network, range_of, sides_);
    cell.touched = cell.touched || bounds_.touched();
    cell.next_neuron = 0;
    cell.fenced = -1;
    if (pruning_ == Pruning::none) return;
    bounds_.drop_beaten_classes(cell.network, range_of);
    if (cell.is_settled()) return;
    cell.next_neuron = bounds_.loosest_neuron(cell.network);
    if (cell.listed && cell.network.size() >= 4 && cell.network.outputs.size() <= 3) find_fence(cell);
  }

  /// A linear bound on one class's lead over another is a fence: below it, that class cannot win. If a fence
  /// leaves most of the cell below, cutting there first narrows every neuron's range where it matters.
  void find_fence(Cell<Real>& cell) {
    ReducedNetwork<Real>& network = cell.network;
    const Index classes = std::ssize(network.outputs);
    crown_.relax(network);
    // A cut costs more in few dimensions, beside the vertices that it saves.
    Real most_below = network.dimension() <= 6 ? Real(0.7) : Real(0.5);
    // Moving each fence back by an odd amount keeps it clear of the boundary, and in general position.
    const Real odd = Real(1e-4) * (2 + std::sin(static_cast<Real>(polytope_.size())));
    for (Index pair = 0; pair < classes * classes; ++pair) {
      const Index own = pair / classes;
      if (own == pair % classes) continue;
      network.write_lead(own, pair % classes, 0, row_);
      const Real* lead = crown_.above(network, row_.data(), network.size(), 1);
      const Interval<Real> range = cell.vertices.range(lead);
      const Real width = range.upper - range.lower;
      const Real clearance = Real(1e-8) + odd * width;
      if (range.upper < -clearance) {
        network.drop_output(own);
        cell.fenced = -1;
        if (!cell.is_settled()) find_fence(cell);
        return;
      }
      if (width < Real(1e-5) || range.upper < 0 || -clearance - range.lower <= most_below * width) continue;
      most_below = (-clearance - range.lower) / width;
      cell.fenced = own;
      cell.fence.assign(lead, lead + network.dimension() + 1);
      cell.fence.back() += clearance;
    }
  }

  Engine engine_;
  BatchedMeter work_;
  Pruning pruning_;
  std::unique_ptr<LinearSolver<Real>> solver_;
  Halfspaces<Real> polytope_;
  std::deque<Cell<Real>> parts_;  ///< Two for each depth.
  Index depth_ = 0;
  Cutter<Real> cutter_;
  ZonotopeBounds<Real> bounds_;
  CrownBounds<Real> crown_;
  std::vector<Real> row_;
  Side* sides_ = nullptr;
};

/// The parts that a cell's open neurons would cut all space into: a rough bound on the work left in it.
template <std::floating_point Real>
[[nodiscard]] double work_left(const Cell<Real>& cell) {
  double total = 1;
  double choices = 1;
  for (Index k = 0; k < std::min(cell.network.dimension(), cell.network.size()); ++k) {
    choices *= static_cast<double>(cell.network.size() - k) / static_cast<double>(k + 1);
    total += choices;
  }
  return total;
}

}  // namespace explore::detail
