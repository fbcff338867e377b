#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "explore/geometry/lanes.hpp"

namespace explore::detail {

/// A bit for each facet that a vertex lies on.
using FacetMask = std::uint64_t;

/// The edges of a simple polytope that a plane crosses. In such a polytope two vertices share an edge
/// exactly when their masks differ in one facet each.
class Crossings {
 public:
  struct Edge {
    std::int32_t above;
    std::int32_t below;
  };

  /// Sorts the vertices into those with values[v * stride] > tolerance and the rest. Counting the ones on the
  /// plane as below moves the plane up by an infinitesimal, which keeps both parts simple.
  template <std::floating_point Real>
  void sort(const Real* values, Index stride, Index count, Real tolerance) {
    std::int32_t* above = room_in(above_, count + 1);
    std::int32_t* below = room_in(below_, count + 1);
    Index high = 0;
    for (std::int32_t v = 0; v < count; ++v) {
      above[high] = below[v - high] = v;
      high += values[v * stride] > tolerance ? 1 : 0;
    }
    above_count_ = high;
    below_count_ = count - high;
  }

  /// Finds the edges between the two sets. There are at most d for each vertex.
  void link(const FacetMask* masks) {
    edge_count_ = 0;
    if (above_count_ * below_count_ <= 48) {
      link_pairwise(masks);
    } else if (above_count_ > below_count_) {
      link_by_facet<false>(masks, below_.data(), below_count_, above_.data(), above_count_);
    } else {
      link_by_facet<true>(masks, above_.data(), above_count_, below_.data(), below_count_);
    }
  }

  [[nodiscard]] std::span<const std::int32_t> above() const {
    return {above_.data(), static_cast<std::size_t>(above_count_)};
  }
  [[nodiscard]] std::span<const std::int32_t> below() const {
    return {below_.data(), static_cast<std::size_t>(below_count_)};
  }
  [[nodiscard]] std::span<const Edge> edges() const {
    return {edges_.data(), static_cast<std::size_t>(edge_count_)};
  }

 private:
  void link_pairwise(const FacetMask* masks) {
    Edge* edges = room_in(edges_, above_count_ * below_count_ + 1);
    Index found = 0;
    for (const std::int32_t a : above()) {
      for (const std::int32_t b : below()) {
        const FacetMask left = masks[a] & ~masks[b];
        edges[found] = {a, b};
        found += (left ^ (left - 1)) > left - 1 ? 1 : 0;  // Exactly one bit.
      }
    }
    edge_count_ = found;
  }

  /// Turns 64 of the `listed` vertices into a set for each facet. Another vertex's neighbours are then those
  /// in all but one of its own facets' sets, which takes 3d operations for all 64.
  template <bool first_is_above>
  void link_by_facet(const FacetMask* masks, const std::int32_t* others, Index other_count,
                     const std::int32_t* listed, Index listed_count) {
    Index found = 0;
    for (Index first = 0; first < listed_count; first += 64) {
      const Index count = std::min<Index>(64, listed_count - first);
      std::array<std::uint64_t, 64> on_facet{};
      for (Index i = 0; i < count; ++i) {
        for (FacetMask rest = masks[listed[first + i]]; rest != 0; rest &= rest - 1) {
          on_facet[std::countr_zero(rest)] |= std::uint64_t{1} << i;
        }
      }
      const std::uint64_t everyone = ~std::uint64_t{0} >> (64 - count);
      Hits* hits = room_in(hits_, other_count + 1);
      Index live = 0;
      for (Index i = 0; i < other_count; ++i) {
        std::uint64_t in_all = everyone;
        std::uint64_t in_all_but_one = everyone;
        for (FacetMask rest = masks[others[i]]; rest != 0; rest &= rest - 1) {
          const std::uint64_t set = on_facet[std::countr_zero(rest)];
          in_all_but_one = (in_all_but_one & set) | in_all;
          in_all &= set;
        }
        hits[live] = {in_all_but_one & ~in_all, others[i]};
        live += hits[live].neighbours != 0 ? 1 : 0;
      }
      // Each pass takes one neighbour from every vertex, so that no branch depends on how many it has.
      while (live > 0) {
        Edge* edges = room_in(edges_, 2 * (found + live));
        const Index before = std::exchange(live, 0);
        for (Index i = 0; i < before; ++i) {
          const auto [neighbours, other] = hits[i];
          const std::int32_t next = listed[first + std::countr_zero(neighbours)];
          edges[found++] = first_is_above ? Edge{other, next} : Edge{next, other};
          hits[live] = {neighbours & (neighbours - 1), other};
          live += hits[live].neighbours != 0 ? 1 : 0;
        }
      }
    }
    edge_count_ = found;
  }

  struct Hits {
    std::uint64_t neighbours;
    std::int32_t vertex;
  };

  std::vector<std::int32_t> above_;
  std::vector<std::int32_t> below_;
  std::vector<Edge> edges_;
  std::vector<Hits> hits_;
  Index above_count_ = 0;
  Index below_count_ = 0;
  Index edge_count_ = 0;
};

/// How far along an edge, from its end above, a plane with these values crosses it.
template <std::floating_point Real>
[[nodiscard]] inline Real crossing_share(Real above, Real below) {
  return above / (above - std::min<Real>(below, 0));
}

}  // namespace explore::detail
