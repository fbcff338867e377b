#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/geometry/cone.hpp"
#include "explore/geometry/vertex_cell.hpp"

namespace explore::detail {

/// A cell's volume as a sum of simplices. It is accurate however thin or degenerate the cell, but there are
/// about d! of them.
///
/// A face is the union of the pyramids from its first vertex over those of its facets that miss that
/// vertex. Going down the faces picks d + 1 vertices, and eliminating as it goes gives their determinant.
///
/// Where two facets are parallel but for rounding, the vertices between them may lie anywhere on both, and
/// pyramids can fold over each other. So each simplex gets its sign from the facets' order, and folds cancel.
template <std::floating_point Real>
class Triangulation {
 public:
  /// @throws GaveOut if the meter runs out, or if rounding has left the masks those of no polytope.
  Real volume(const VertexCell<Real>& cell, BatchedMeter& work) {
    if (cell.size() == 0) return 0;
    cell_ = &cell;
    work_ = &work;
    faces_[0].resize(cell.size());
    std::iota(faces_[0].begin(), faces_[0].end(), 0);
    orient_vertices();
    return std::abs(measure(0, cell.facets(), 0, 0));
  }

 private:
  /// The sign of the permutation that sorts `member` into a sorted set, from the set's end.
  [[nodiscard]] static int sorting_sign(FacetMask set, Index member) {
    return std::popcount(set >> member) % 2 == 0 ? 1 : -1;
  }

  /// Finds the sign of the determinant of each vertex's normals, up to one sign for all, from the masks
  /// alone: the facets at the two ends of an edge face each other. Costs less than the simplices do.
  void orient_vertices() {
    const FacetMask* masks = cell_->masks();
    orientations_.assign(cell_->size(), 0);
    orientations_[0] = 1;
    reached_.assign(1, 0);
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      if (next % 256 == 255) work_->charge(cell_->size() * 256);
      const Index v = reached_[next];
      Index edges = 0;
      for (Index w = 0; w < cell_->size(); ++w) {
        if (std::popcount(masks[v] ^ masks[w]) != 2) continue;
        ++edges;
        if (orientations_[w] != 0) continue;
        const FacetMask edge = masks[v] & masks[w];
        orientations_[w] = -orientations_[v] * sorting_sign(edge, std::countr_zero(masks[v] ^ edge)) *
                           sorting_sign(edge, std::countr_zero(masks[w] ^ edge));
        reached_.push_back(w);
      }
      if (edges != cell_->dimension()) throw GaveOut(StopReason::arithmetic);
    }
    if (std::ssize(reached_) != cell_->size()) throw GaveOut(StopReason::arithmetic);
  }

  /// The signed volume of the face that lies on the facets `chosen`, whose edges have used the axes
  /// `pivoted`.
  Real measure(Index depth, FacetMask facets, FacetMask chosen, FacetMask pivoted) {
    const Index d = cell_->dimension();
    const std::vector<Index>& face = faces_[depth];
    if (depth == d) return static_cast<Real>(orientations_[face[0]]);
    if (d - depth > 4) work_->charge(std::ssize(face) * 256);
    const FacetMask* masks = cell_->masks();
    std::vector<Index>& base = faces_[depth + 1];
    Real total = 0;
    for (FacetMask rest = facets & ~masks[face[0]]; rest != 0; rest &= rest - 1) {
      const int facet = std::countr_zero(rest);
      FacetMask base_facets = 0;
      base.clear();
      for (const Index v : face) {
        if ((masks[v] >> facet & 1) == 0) continue;
        base.push_back(v);
        base_facets |= masks[v];
      }
      const Real height = add_edge(depth, face[0], base[0]);
      if (height == 0) continue;
      const Index pivot = pivots_[depth];
      const auto sign = static_cast<Real>(sorting_sign(chosen, facet) * sorting_sign(pivoted, pivot));
      total +=
          sign * height *
          measure(depth + 1, base_facets, chosen | FacetMask{1} << facet, pivoted | FacetMask{1} << pivot);
    }
    return total / static_cast<Real>(d - depth);
  }

  /// Reduces an edge by the earlier ones, and returns its pivot.
  Real add_edge(Index depth, Index from, Index to) {
    const Index d = cell_->dimension();
    Real* edge = edges_[depth].data();
    for (Index k = 0; k < d; ++k) edge[k] = cell_->coordinate(to, k) - cell_->coordinate(from, k);
    for (Index i = 0; i < depth; ++i) {
      add_lanes(edge, edges_[i].data(), -edge[pivots_[i]] / edges_[i][pivots_[i]], d);
      edge[pivots_[i]] = 0;
    }
    pivots_[depth] =
        std::max_element(edge, edge + d, [](Real a, Real b) { return std::abs(a) < std::abs(b); }) - edge;
    const Real height = edge[pivots_[depth]];
    return std::abs(height) > std::numeric_limits<Real>::epsilon() ? height : 0;
  }

  const VertexCell<Real>* cell_ = nullptr;
  BatchedMeter* work_ = nullptr;
  std::array<std::vector<Index>, max_vertex_dimension + 1> faces_;
  std::array<std::array<Real, max_vertex_dimension>, max_vertex_dimension> edges_{};
  std::array<Index, max_vertex_dimension> pivots_{};
  std::vector<int> orientations_;
  std::vector<Index> reached_;
};

/// Volumes of polytopes. An object serves one thread. Its methods may throw GaveOut.
template <std::floating_point Real>
class Volumes {
 public:
  explicit Volumes(BatchedMeter& work) : work_(work) {}

  /// `polytope` holds the rows that the cell's labels refer to. Uses Lawrence's formula where that is
  /// faster, and its own check finds it accurate.
  Real of(const VertexCell<Real>& cell, const Halfspaces<Real>& polytope) {
    if (cell.dimension() > 4 && cell.size() > 0) {
      Cone<Real> cone(cell);
      TermSum<Real> sum;
      for (Index v = 0; v < cell.size(); ++v) {
        if (v % 256 == 255) work_.charge(1 << 16);
        sum.add(cone.corner(cell, v, polytope));
      }
      const Real epsilon = std::numeric_limits<Real>::epsilon();
      if (sum.is_within(epsilon * (Real(0.25) + 512 * std::abs(sum.value()))))
        return std::max<Real>(sum.value(), 0);
    }
    return triangulation_.volume(cell, work_);
  }

  /// From the inequalities alone. A polytope of more facets than a mask holds is measured in halves.
  Real of(const Halfspaces<Real>& polytope) {
    VertexCell<Real> cell(polytope.lower, polytope.upper);
    for (Index r = 0; r < polytope.size(); ++r) {
      const Interval<Real> range = cutter_.measure(cell, polytope.row(r));
      if (range.lower >= -zero_tolerance<Real>) continue;
      if (range.upper <= zero_tolerance<Real>) return 0;
      if (cell.is_full()) return of_halves(polytope);
      work_.charge(cell.size() * 64);
      cutter_.cut();
      cutter_.take({.label = polytope.facet_label(r)}, spare_);
      std::swap(cell, spare_);
    }
    return of(cell, polytope);
  }

 private:
  Real of_halves(const Halfspaces<Real>& polytope) {
    Index widest = 0;
    Real box = 1;
    for (Index k = 0; k < polytope.dimension(); ++k) {
      box *= polytope.upper[k] - polytope.lower[k];
      if (polytope.upper[k] - polytope.lower[k] > polytope.upper[widest] - polytope.lower[widest]) widest = k;
    }
    if (box < std::numeric_limits<Real>::epsilon()) return 0;
    Halfspaces<Real> low = polytope;
    Halfspaces<Real> high = polytope;
    low.upper[widest] = high.lower[widest] = (polytope.lower[widest] + polytope.upper[widest]) / 2;
    const Real first = of(low);
    return first + of(high);
  }

  BatchedMeter& work_;
  Cutter<Real> cutter_;
  VertexCell<Real> spare_;
  Triangulation<Real> triangulation_;
};

/// Bounds on the share of a box where an affine function is positive, in any dimension.
///
/// The function is its middle value m plus a sum S of uniform terms of half-widths w_k, and |m + S| < L.
/// On that range a step is a square wave of period 2L, whose Fourier series has the mean
///
///     1/2 + sum over odd n of  2 / (pi n) * sin(t m) * prod sinc(t w_k),   t = pi n / L.
///
/// It converges the faster, the more terms there are. Summing stops when the rest is proven under
/// `tolerance`.
template <std::floating_point Real>
[[nodiscard]] Interval<Real> positive_share(const Halfspaces<Real>& box, const Real* function, Real tolerance,
                                            int max_terms) {
  const Interval<Real> range = box.range(function);
  if (range.lower >= 0 || range.upper <= 0)
    return range.upper > 0 ? Interval<Real>{1, 1} : Interval<Real>{0, 0};
  const Real middle = (range.lower + range.upper) / 2;
  const Real pi = std::numbers::pi_v<Real>;
  Real sum = 0.5;
  Real rest = 1;
  for (int n = 1; n < 2 * max_terms && rest > tolerance; n += 2) {
    const Real t = pi * static_cast<Real>(n) / std::max(range.upper, -range.lower);
    Real product = 1;
    Real envelope = 1;  // At least |product|, now and for every later n.
    Real order = 0;     // The envelope falls at least as 1 / n^order.
    for (Index k = 0; k < box.dimension(); ++k) {
      const Real angle = t * std::abs(function[k]) * (box.upper[k] - box.lower[k]) / 2;
      if (angle == 0) continue;
      product *= std::sin(angle) / angle;
      envelope *= angle < pi / 2 ? std::sin(angle) / angle : 1 / angle;
      order += angle < pi / 2 ? 0 : 1;
    }
    sum += 2 / (pi * static_cast<Real>(n)) * std::sin(t * middle) * product;
    // Until an angle passes pi / 2 the envelope does not grow, and the largest is at least pi n / 2d.
    const Real wait =
        std::log(std::max<Real>(1, static_cast<Real>(box.dimension()) * 2 / static_cast<Real>(n)));
    rest = envelope / pi * (order > 0 ? 1 / order : wait + 1);
  }
  return {std::max<Real>(0, sum - rest), std::min<Real>(1, sum + rest)};
}

}  // namespace explore::detail
