#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/geometry/vertex_cell.hpp"

namespace explore::detail {

/// Counts the parts that planes cut a cell into, without building them.
///
/// Adding a plane adds as many parts as the earlier planes cut its section of the cell into (Zaslavsky's
/// deletion and restriction). So the count is 1 plus a sum over sections, and those have fewer dimensions and
/// far fewer vertices. It holds in any position, once planes that coincide on a section count as one.
///
/// Invariant: a section's vertex holds the values of the planes that still matter, not coordinates.
template <std::floating_point Real>
class ArrangementCounter {
 public:
  /// Each of the planes, `stride` apart, must cross the cell. A lower bound if the meter runs out.
  std::uint64_t count(const VertexCell<Real>& cell, const Real* planes, Index stride, Index plane_count,
                      BatchedMeter& work) {
    if (plane_count < 2) return 1 + plane_count;
    work_ = &work;
    Section& whole = sections_[0];
    whole.resize(cell.size(), plane_count);
    std::copy_n(cell.masks(), cell.size(), whole.masks.begin());
    Real* column = room_in(column_, padded(cell.size()));
    for (Index p = 0; p < plane_count; ++p) {
      cell.range(planes + p * stride, column);
      for (Index v = 0; v < cell.size(); ++v) whole.values[v * whole.stride + p] = column[v];
      whole.crossing[p] = p;
    }
    whole.crossing_count = plane_count;
    facets_ = cell.facets();
    return parts(0);
  }

 private:
  struct Section {
    Index size = 0;
    Index stride = 0;
    std::vector<Real> values;  ///< A row for each vertex.
    std::vector<FacetMask> masks;
    std::vector<Index> crossing;  ///< The planes that cross it, rising.
    Index crossing_count = 0;

    void resize(Index vertices, Index planes) {
      size = vertices;
      stride = padded(planes);
      room_in(values, size * stride);
      room_in(masks, size);
      room_in(crossing, stride + 1);
    }
  };

  std::uint64_t parts(Index depth) {
    const Section& section = sections_[depth];
    std::uint64_t total = 2;  // The first plane has no earlier ones.
    for (Index i = 1; i < section.crossing_count; ++i) {
      if (!work_->spend(section.size * section.stride)) break;
      if (!slice(section, i, sections_[depth + 1])) continue;
      const Index left = sections_[depth + 1].crossing_count;
      total += left < 2 ? 1 + left : parts(depth + 1);
    }
    return total;
  }

  /// The section by the i-th crossing plane. False if an earlier plane is the same one.
  bool slice(const Section& from, Index i, Section& to) {
    const Real* cutting = &from.values[from.crossing[i]];
    crossings_.find(cutting, from.stride, {from.masks.data(), static_cast<std::size_t>(from.size)}, facets_,
                    zero_tolerance<Real>);
    const auto edges = crossings_.edges();
    to.resize(std::ssize(edges), from.crossing[i - 1] + 1);
    Real* shares = room_in(column_, to.size);
    for (Index v = 0; v < to.size; ++v) {
      const auto [a, b] = edges[v];
      to.masks[v] = from.masks[a] & from.masks[b];
      shares[v] = crossing_share(cutting[a * from.stride], cutting[b * from.stride]);
    }
    Real* lowest = room_in(lowest_, to.stride);
    Real* highest = room_in(highest_, to.stride);
    for (Index p = 0; p < to.stride; p += lane_count) {
      Lanes<Real> low = Lanes<Real>::Constant(infinity<Real>);
      Lanes<Real> high = -low;
      const Real* old = &from.values[p];
      Real* out = to.values.data() + p;
      for (Index v = 0, in_stride = from.stride, out_stride = to.stride; v < to.size; ++v) {
        const Lanes<Real> start = lanes_at(old + edges[v].above * in_stride);
        const Lanes<Real> value = start + shares[v] * (lanes_at(old + edges[v].below * in_stride) - start);
        lanes_at(out + v * out_stride) = value;
        low = low.min(value);
        high = high.max(value);
      }
      lanes_at(lowest + p) = low;
      lanes_at(highest + p) = high;
    }
    Index count = 0;
    bool repeated = false;
    for (Index j = 0; j < i; ++j) {
      const Index p = from.crossing[j];
      const int signs = int{lowest[p] < -zero_tolerance<Real>} + int{highest[p] > zero_tolerance<Real>};
      to.crossing[count] = p;
      count += signs / 2;
      repeated |= signs == 0;
    }
    to.crossing_count = count;
    return !repeated;
  }

  std::array<Section, max_vertex_dimension + 2> sections_;
  Crossings crossings_;
  FacetMask facets_ = 0;
  std::vector<Real> column_;
  std::vector<Real> lowest_;
  std::vector<Real> highest_;
  BatchedMeter* work_ = nullptr;
};

}  // namespace explore::detail
