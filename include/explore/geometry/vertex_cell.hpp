#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "explore/geometry/crossings.hpp"
#include "explore/geometry/halfspaces.hpp"
#include "explore/geometry/lanes.hpp"

namespace explore::detail {

/// A cell has about 2^d vertices.
inline constexpr Index max_vertex_dimension = 16;

template <std::floating_point Real>
class Cutter;

/// A polytope as a list of vertices, so that a function's range over it is one pass and no linear program.
///
/// Invariant: the polytope is simple, so each vertex lies on exactly d facets. Where the true one is not,
/// several vertices share one place. Vertices are stored in blocks of lane_count, coordinate by coordinate,
/// and the last block is filled up with copies.
template <std::floating_point Real>
class VertexCell {
 public:
  VertexCell() = default;

  /// The corners of a box. Facet 2k is the lower side of axis k and 2k + 1 the upper, with those labels.
  VertexCell(const std::vector<Real>& lower, const std::vector<Real>& upper) {
    reset(std::ssize(lower), Index{1} << lower.size());
    for (; size_ < Index{1} << d_; ++size_) {
      masks_[size_] = 0;
      for (Index k = 0; k < d_; ++k) {
        const Index high = size_ >> k & 1;
        start(size_)[k * lane_count] = high != 0 ? upper[k] : lower[k];
        masks_[size_] |= FacetMask{1} << (2 * k + high);
      }
    }
    for (Index f = 0; f < 2 * d_; ++f) labels_[f] = static_cast<std::uint16_t>(f);
    finish();
  }

  [[nodiscard]] Index dimension() const { return d_; }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Real coordinate(Index v, Index k) const { return start(v)[k * lane_count]; }
  [[nodiscard]] const FacetMask* masks() const { return masks_.data(); }
  /// All facets. A cut needs a free bit.
  [[nodiscard]] FacetMask facets() const { return facets_; }
  [[nodiscard]] bool is_full() const { return facets_ == ~FacetMask{0}; }
  /// The facets that belong to a neighbour, so that each face of a partition has one owner.
  [[nodiscard]] FacetMask unowned() const { return unowned_; }
  void own_every_facet() { unowned_ = 0; }
  /// What the caller named the facet with this bit.
  [[nodiscard]] Index label(int facet) const { return labels_[facet]; }
  [[nodiscard]] std::size_t bytes() const {
    return coordinates_.capacity() * sizeof(Real) + masks_.capacity() * sizeof(FacetMask);
  }

  /// The range of an affine function. If `values` is given, it gets the value at each vertex, padded.
  [[gnu::flatten, gnu::noinline]] Interval<Real> range(const Real* function, Real* values = nullptr) const {
    return with_dimension(d_, [&](auto d) {
      Lanes<Real> lowest = Lanes<Real>::Constant(infinity<Real>);
      Lanes<Real> highest = -lowest;
      const Real* block = coordinates_.data();
      for (Index v = 0; v < size_; v += lane_count, block += d * lane_count) {
        Lanes<Real> value = Lanes<Real>::Constant(function[d]);
        for (Index k = 0; k < d; ++k) value += function[k] * lanes_at(block + k * lane_count);
        if (values != nullptr) lanes_at(values + v) = value;
        lowest = lowest.min(value);
        highest = highest.max(value);
      }
      return Interval<Real>{lowest.minCoeff(), highest.maxCoeff()};
    });
  }

 private:
  friend class Cutter<Real>;

  [[nodiscard]] static Index offset(Index v, Index d) {
    return (v & -lane_count) * d + (v & (lane_count - 1));
  }
  [[nodiscard]] Real* start(Index v) { return coordinates_.data() + offset(v, d_); }
  [[nodiscard]] const Real* start(Index v) const { return coordinates_.data() + offset(v, d_); }

  void reset(Index d, Index capacity) {
    d_ = d;
    size_ = 0;
    room_in(coordinates_, padded(capacity + 1) * d);
    room_in(masks_, capacity + 1);
  }

  void finish() {
    facets_ = 0;
    for (Index v = 0; v < size_; ++v) facets_ |= masks_[v];
    for (Index v = size_; v < padded(size_); ++v) {
      for (Index k = 0; k < d_; ++k) start(v)[k * lane_count] = coordinate(0, k);
    }
  }

  Index d_ = 0;
  Index size_ = 0;
  std::vector<Real> coordinates_;
  std::vector<FacetMask> masks_;
  FacetMask facets_ = 0;
  FacetMask unowned_ = 0;
  std::array<std::uint16_t, 64> labels_{};
};

/// Cuts vertex cells by planes. It holds the scratch space, so an object serves one thread.
template <std::floating_point Real>
class Cutter {
 public:
  /// One side of a cut.
  struct Part {
    bool above = true;
    Index label = 0;    ///< Of the new facet.
    bool owned = true;  ///< Whether the new facet is.
    /// Keep only the vertices of owned faces of up to this dimension: those on this many unowned facets or
    /// fewer.
    Index face_dimension = max_vertex_dimension;
  };

  /// Measures the cell against a plane. `cell` must then stay as it is until the last take().
  Interval<Real> measure(const VertexCell<Real>& cell, const Real* plane) {
    cell_ = &cell;
    return cell.range(plane, room_in(values_, padded(cell.size())));
  }

  /// Whether a vertex lies on the plane, which in general position none does.
  [[nodiscard, gnu::flatten]] bool touches() const {
    Lanes<Real> nearest = Lanes<Real>::Constant(infinity<Real>);
    for (Index v = 0; v < cell_->size(); v += lane_count)
      nearest = nearest.min(lanes_at(values_.data() + v).abs());
    return nearest.minCoeff() <= zero_tolerance<Real>;
  }

  /// Finds the edges that the plane crosses.
  /// @throws GaveOut if the cell is full.
  void cut() {
    if (cell_->is_full()) throw GaveOut(StopReason::capacity);
    crossings_.find(values_.data(), 1, {cell_->masks(), static_cast<std::size_t>(cell_->size())},
                    cell_->facets(), zero_tolerance<Real>);
  }

  /// Writes one side of the last cut.
  void take(const Part& part, VertexCell<Real>& out) {
    const VertexCell<Real>& cell = *cell_;
    const int facet = std::countr_one(cell.facets_);
    const FacetMask bit = FacetMask{1} << facet;
    const auto kept = part.above ? crossings_.above() : crossings_.below();
    const Index most = std::ssize(kept) + std::ssize(crossings_.edges());
    out.reset(cell.d_, most);
    out.labels_ = cell.labels_;
    out.labels_[facet] = static_cast<std::uint16_t>(part.label);
    out.unowned_ = part.owned ? cell.unowned_ & ~bit : cell.unowned_ | bit;

    // Every new vertex is a mix of two old ones; one that is kept mixes with itself.
    Source* sources = room_in(sources_, padded(most + 1));
    FacetMask* masks = out.masks_.data();
    const FacetMask* old_masks = cell.masks();
    const FacetMask unowned = out.unowned_;
    const Index d = cell.d_;
    Index size = 0;
    const auto offer = [&](FacetMask mask, Index from, Index to) {
      masks[size] = mask;
      sources[size] = {static_cast<std::int32_t>(from), static_cast<std::int32_t>(to)};
      size += std::popcount(mask & unowned) <= part.face_dimension ? 1 : 0;
    };
    for (const std::int32_t v : kept) offer(old_masks[v], v, v);
    const Index copies = size;
    for (const auto [a, b] : crossings_.edges()) offer((old_masks[a] & old_masks[b]) | bit, a, b);
    out.size_ = size;
    out.facets_ = 0;
    for (Index v = 0; v < size; ++v) out.facets_ |= masks[v];
    std::fill(sources + size, sources + padded(size), sources[0]);
    with_dimension(d, [&](auto fixed) { write_vertices(fixed, copies, out); });
  }

 private:
  struct Source {
    std::int32_t from;
    std::int32_t to;
  };

  template <class Dimension>
  [[gnu::flatten]] void write_vertices(Dimension d, Index copies, VertexCell<Real>& out) const {
    const Real* old = cell_->coordinates_.data();
    Real* block = out.coordinates_.data();
    for (Index v = 0; v < out.size_; v += lane_count, block += d * lane_count) {
      const Source* s = &sources_[v];
      const auto lanes_of = [&](const Real* base, const std::array<Index, lane_count>& at) {
        return Lanes<Real>(base[at[0]], base[at[1]], base[at[2]], base[at[3]]);
      };
      const auto at = [&](Index vertex) { return VertexCell<Real>::offset(vertex, d); };
      const std::array<Index, lane_count> from{at(s[0].from), at(s[1].from), at(s[2].from), at(s[3].from)};
      if (v + lane_count <= copies) {
        for (Index k = 0; k < d; ++k) lanes_at(block + k * lane_count) = lanes_of(old + k * lane_count, from);
        continue;
      }
      const std::array<Index, lane_count> to{at(s[0].to), at(s[1].to), at(s[2].to), at(s[3].to)};
      // As crossing_share. For a vertex that mixes with itself any finite share will do.
      const Lanes<Real> above =
          lanes_of(values_.data(), {s[0].from, s[1].from, s[2].from, s[3].from}).max(zero_tolerance<Real>);
      const Lanes<Real> below = lanes_of(values_.data(), {s[0].to, s[1].to, s[2].to, s[3].to}).min(0);
      const Lanes<Real> share = above / (above - below);
      for (Index k = 0; k < d; ++k) {
        const Lanes<Real> start = lanes_of(old + k * lane_count, from);
        lanes_at(block + k * lane_count) = start + share * (lanes_of(old + k * lane_count, to) - start);
      }
    }
  }

  const VertexCell<Real>* cell_ = nullptr;
  std::vector<Real> values_;
  std::vector<Source> sources_;
  Crossings crossings_;
};

}  // namespace explore::detail
