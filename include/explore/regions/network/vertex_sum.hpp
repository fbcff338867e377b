#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "explore/geometry/cone.hpp"
#include "explore/regions/network/derivatives.hpp"
#include "explore/regions/network/walk.hpp"

namespace explore::detail {

/// Each class's volume in a branch, as a sum over the branch's corners and the vertices of its decision
/// boundaries alone (docs/method.md).
///
/// Add up Lawrence's formula (see Cone) over all of a class's pieces. The pieces that meet at a vertex share
/// |det A|, so their terms factor. With g taken in the piece where the vertex's neurons are all on:
///
/// - a wall gives the factor -1 / g_i;
/// - a neuron gives -b_i / (g_i (g_i + b_i)), where b_i is the derivative of sum g_j z_j by its output;
/// - a tie with class k gives -1 / g_k.
///
/// Away from ties the last neuron has b_i = 0, so such a vertex adds nothing. This holds in general position
/// only, and the sum is refused wherever that is in doubt.
template <std::floating_point Real>
class VertexSum {
 public:
  /// What a row of the walk's polytope is. Walls and fences have neither.
  struct Role {
    Index neuron = -1;
    Index rival = -1;  ///< The row is `scale` times (the piece's score minus this output).
    Real scale = 0;
  };

  /// A cell of the walk, with all that is needed to go on from it.
  struct Part {
    Branch<Real> branch;
    std::vector<Side> sides;  ///< Of the whole's neurons.
    std::vector<Role> roles;
  };

  /// The branch as the part that the sum begins with. All of its facets are walls.
  [[nodiscard]] static Part whole_of(Branch<Real> branch) {
    auto& neurons = branch.cell.network.neurons;
    for (std::size_t j = 0; j < neurons.size(); ++j) neurons[j].id = static_cast<std::int32_t>(j);
    branch.cell.vertices.own_every_facet();
    branch.cell.touched = false;
    std::vector<Side> sides(neurons.size(), Side::open);
    std::vector<Role> roles(branch.polytope.size());
    return {std::move(branch), std::move(sides), std::move(roles)};
  }

  /// `whole` must outlive this. The methods throw GaveOut when the meter runs out.
  VertexSum(const Part& whole, const Engine& engine, Meter& meter)
      : walk_(engine, meter, Pruning::vertices),
        start_(whole.branch),
        network_(start_.cell.network),
        cone_(start_.cell.vertices),
        sums_(network_.outputs.size()) {
    for (Index k = 0; k < std::ssize(network_.outputs); ++k) {
      room_in(position_, network_.outputs[k].class_index + 1)[network_.outputs[k].class_index] = k;
    }
  }

  /// What was added since the last call, by the whole's outputs.
  [[nodiscard]] std::vector<TermSum<Real>> take_sums() {
    return std::exchange(sums_, std::vector<TermSum<Real>>(sums_.size()));
  }
  [[nodiscard]] bool is_degenerate() const { return degenerate_; }

  [[nodiscard]] double operations() { return static_cast<double>(walk_.work().operations()); }

  /// Adds the terms of a part's boundaries.
  void add(const Part& part) {
    enter(part);
    descend(part.branch.cell);
  }

  /// The two sides of a part that is not linear, without those that hold no boundary.
  [[nodiscard]] std::vector<Part> halves(const Part& part) {
    enter(part);
    std::vector<Part> result;
    split(part.branch.cell, [&](const Cell<Real>& cell) {
      if (has_boundary(cell)) result.push_back({walk_.keep(cell), sides_, roles_});
    });
    return result;
  }

  /// Adds the terms of the whole's own vertices.
  void add_corners() {
    const VertexCell<Real>& cell = start_.cell.vertices;
    std::vector<Real> u(cell.dimension());
    std::vector<Real> state;
    std::vector<Real> values;
    for (Index v = 0; v < cell.size(); ++v) {
      if (v % 256 == 255) walk_.work().charge(1 << 16);
      for (Index k = 0; k < cell.dimension(); ++k) u[k] = cell.coordinate(v, k);
      network_.run(u.data(), state, values);
      sums_[argmax(&values[network_.size()], std::ssize(sums_))].add(cone_.corner(cell, v, start_.polytope));
    }
  }

 private:
  void enter(const Part& part) {
    walk_.enter(part.branch);
    sides_ = part.sides;
    roles_ = part.roles;
    walk_.note_sides_in(sides_.data());
  }

  bool has_boundary(const Cell<Real>& cell) {
    degenerate_ = degenerate_ || walk_.bounds().tied() || !cell.listed;
    return !degenerate_ && !cell.is_settled();
  }

  template <class Visitor>
  void split(const Cell<Real>& cell, const Visitor& visit) {
    const Index row = walk_.polytope().size();
    room_in(roles_,
            row + 1)[row] = {.neuron = cell.fenced < 0 ? cell.network.neurons[cell.next_neuron].id : -1};
    walk_.split(cell, visit);
  }

  void descend(const Cell<Real>& cell) {
    if (!has_boundary(cell)) return;
    if (!cell.is_linear()) return split(cell, [this](const Cell<Real>& part) { descend(part); });
    degenerate_ = cell.touched;
    derivatives_.reset(sides_.data());
    for (Index own = 0; own + 1 < std::ssize(cell.network.outputs); ++own) add_piece(cell, own);
  }

  /// Cuts out the piece where `own` wins. A tie belongs to the lowest class in it.
  void add_piece(const Cell<Real>& cell, Index own) {
    const ReducedNetwork<Real>& network = cell.network;
    const Index d = network.dimension();
    const Index classes = std::ssize(network.outputs);
    Halfspaces<Real>& polytope = walk_.polytope();
    const std::size_t rows_before = polytope.rows.size();
    const VertexCell<Real>* piece = &cell.vertices;
    FacetMask ties = 0;
    Real* lead = room_in(lead_, network.first());
    for (Index rival = 0, left = classes - 1, turn = 0; rival < classes && piece->size() > 0; ++rival) {
      if (rival == own) continue;
      --left;
      const Real scale = 1 / std::max(network.outputs[own].magnitude, network.outputs[rival].magnitude);
      for (Index k = 0; k <= d; k += lane_count) {
        lanes_at(lead + k) =
            scale * (lanes_at(network.output_row(own) + k) - lanes_at(network.output_row(rival) + k));
      }
      const Interval<Real> range = cutter_.measure(*piece, lead);
      degenerate_ = degenerate_ || cutter_.touches() || piece->is_full();
      if (degenerate_ || range.upper < 0) {
        ties = 0;
        break;
      }
      if (range.lower > 0) continue;
      const Index row = polytope.size();
      ties |= FacetMask{1} << std::countr_one(piece->facets());
      room_in(roles_, row + 1)[row] = {.rival = position_[network.outputs[rival].class_index],
                                       .scale = scale};
      polytope.add(lead);
      cutter_.cut();
      cutter_.take({.above = true,
                    .label = polytope.facet_label(row),
                    .owned = rival > own,
                    .face_dimension = std::min(left, classes - 1 - own)},
                   pieces_[turn]);
      piece = &pieces_[turn];
      turn = 1 - turn;
    }
    for (Index v = 0; ties != 0 && v < piece->size(); ++v) {
      const FacetMask mask = piece->masks()[v];
      if ((mask & ties) != 0 && (mask & piece->unowned()) == 0)
        add_vertex(*piece, v, position_[network.outputs[own].class_index]);
    }
    polytope.rows.resize(rows_before);
  }

  void add_vertex(const VertexCell<Real>& piece, Index v, Index own) {
    Complex<Real> above = cone_.solve(piece, v, walk_.polytope());
    Complex<Real> below{1, 0};
    // In terms of the scores themselves, sum g_i z_i holds weight * score for each tied class.
    std::array<Weighted, max_vertex_dimension + 1> tied;
    std::array<Weighted, max_vertex_dimension> neurons;
    Index tie_count = 1;
    Index neuron_count = 0;
    tied[0] = {own, {}};
    for (Index i = 0; i < cone_.cuts(); ++i) {
      const Role& role = roles_[cone_.row(i)];
      if (role.neuron >= 0) {
        neurons[neuron_count++] = {role.neuron, cone_.g(i)};
      } else if (role.rival >= 0) {
        tied[tie_count++] = {role.rival, -role.scale * cone_.g(i)};
        tied[0].weight = tied[0].weight + role.scale * cone_.g(i);
        above = role.scale * above;
      } else {
        below = below * -cone_.g(i);
      }
    }
    if (neuron_count > 0)
      apply_bends({tied.data(), static_cast<std::size_t>(tie_count)},
                  {neurons.data(), static_cast<std::size_t>(neuron_count)}, above);
    // Class a's piece has the constraints (score a - score k) for the other k, with g_k = -weight_k.
    const Complex<Real> shared = above / below;
    for (Index a = 0; a < tie_count; ++a) {
      Complex<Real> others{1, 0};
      for (Index k = 0; k < tie_count; ++k) others = k == a ? others : others * tied[k].weight;
      sums_[tied[a].position].add(shared / others);
    }
  }

  struct Weighted {
    Index position;
    Complex<Real> weight;
  };

  /// b_i is a sum over the constraints at the vertex, of their g times their derivative by neuron i's output.
  void apply_bends(std::span<const Weighted> tied, std::span<const Weighted> neurons, Complex<Real>& above) {
    std::array<Complex<Real>, max_vertex_dimension> bends;
    const auto add = [&](const Real* derivatives, Complex<Real> weight) {
      for (std::size_t i = 0; i < neurons.size(); ++i)
        bends[i] = bends[i] + derivatives[neurons[i].position] * weight;
    };
    for (const auto& [rival, weight] : tied.subspan(1))  // The weights add up to 0.
      add(derivatives_.of(network_.size() + rival, network_.size() + tied[0].position), weight);
    for (const auto& [j, g] : neurons) {
      if (network_.neurons[j].inputs > 0) add(derivatives_.of(j), g);
    }
    for (std::size_t i = 0; i < neurons.size(); ++i) {
      const Complex<Real> g = neurons[i].weight;
      above = above * (-bends[i] / (g * (g + bends[i])));
    }
  }

  Walk<Real> walk_;
  const Branch<Real>& start_;
  const ReducedNetwork<Real>& network_;
  Cone<Real> cone_;
  std::vector<Side> sides_;
  std::vector<Role> roles_;
  std::vector<Index> position_;  ///< Of each class among network_'s outputs.
  std::vector<TermSum<Real>> sums_;
  bool degenerate_ = false;
  Cutter<Real> cutter_;
  std::array<VertexCell<Real>, 2> pieces_;
  std::vector<Real> lead_;
  Derivatives<Real> derivatives_{network_};
};

}  // namespace explore::detail
