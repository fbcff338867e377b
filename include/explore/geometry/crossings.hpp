#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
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

  /// Sorts the vertices into those with values[v * stride] > tolerance and the rest, and finds the edges
  /// between the two sets. Counting the ones on the plane as below moves the plane up by an infinitesimal,
  /// which keeps both parts simple. `facets` has every bit that a mask has.
  template <std::floating_point Real>
  void find(const Real* values, Index stride, std::span<const FacetMask> masks, FacetMask facets,
            Real tolerance) {
    const auto run = [&]<class Mask>(std::vector<Mask>& buffer) {
      const Index count = std::ssize(masks);
      std::int32_t* above = room_in(above_, count + 1);
      std::int32_t* below = room_in(below_, count + 1);
      Mask* low = room_in(buffer, 2 * (count + 1) + block_of<Mask>);
      Mask* high = low + count + 1;
      Index raised = 0;
      for (std::int32_t v = 0; v < count; ++v) {
        const bool is_above = values[v * stride] > tolerance;
        high[raised] = low[v - raised] = static_cast<Mask>(masks[v]);
        above[raised] = below[v - raised] = v;
        raised += is_above ? 1 : 0;
      }
      above_count_ = raised;
      below_count_ = count - raised;
      edge_count_ = 0;
      if (above_count_ * below_count_ <= 48) return link_pairwise(high, low);
      link_in_blocks(high, low);
    };
    facets >> 32 == 0 ? run(narrow_) : run(wide_);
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
#ifdef __AVX2__
  static constexpr Index register_bytes = 32;
#else
  static constexpr Index register_bytes = 16;
#endif

  template <class Mask>
  static constexpr Index block_of = 2 * register_bytes / sizeof(Mask);

  template <std::unsigned_integral Mask>
  void link_pairwise(const Mask* high, const Mask* low) {
    Edge* edges = room_in(edges_, above_count_ * below_count_ + 1);
    Index found = 0;
    for (Index a = 0; a < above_count_; ++a) {
      for (Index b = 0; b < below_count_; ++b) {
        const Mask left = high[a] & ~low[b];
        edges[found] = {above_[a], below_[b]};
        found += (left ^ (left - 1)) > left - 1 ? 1 : 0;  // Exactly one bit.
      }
    }
    edge_count_ = found;
  }

  /// The same test in vector registers. Two registers hold a block of the vertices above, and each of those
  /// gets a bit for each neighbour in a run of the vertices below.
  template <std::unsigned_integral Mask>
  void link_in_blocks(Mask* high, const Mask* low) {
    typedef Mask Register __attribute__((vector_size(register_bytes)));  // GCC ignores it on `using`.
    constexpr Index run = std::numeric_limits<Mask>::digits;
    constexpr Index block = block_of<Mask>;
    std::fill_n(high + above_count_, block, ~Mask{0});  // Nobody's neighbours.
    Hits* hits = room_in(hits_, above_count_ + block);
    for (Index first = 0; first < below_count_; first += run) {
      Index live = 0;
      for (Index start = 0; start < above_count_; start += block) {
        Register own[2];
        Register found[2] = {};
        std::memcpy(own, high + start, sizeof own);
        for (Index i = std::min(first + run, below_count_) - 1; i >= first; --i) {
          for (int r = 0; r < 2; ++r) {
            const Register left = own[r] & ~low[i];
            found[r] += found[r] - (Register)((left & (left - 1)) == 0);  // True is -1.
          }
        }
        std::array<Mask, block> neighbours;
        std::memcpy(neighbours.data(), found, sizeof found);
        for (Index k = 0; k < block; ++k) {
          hits[live] = {neighbours[k], static_cast<std::int32_t>(start + k)};
          live += neighbours[k] != 0 ? 1 : 0;
        }
      }
      // Each pass takes one neighbour from every vertex, so that no branch depends on how many it has.
      for (Index count = edge_count_; live > 0; edge_count_ = count) {
        Edge* edges = room_in(edges_, 2 * (count + live));
        const Index before = std::exchange(live, 0);
        for (Index n = 0; n < before; ++n) {
          const auto [neighbours, a] = hits[n];
          const Index b = first + std::countr_zero(neighbours);
          edges[count] = {above_[a], below_[b]};
          count += high[a] != low[b] ? 1 : 0;  // Rounding can give two vertices one mask.
          hits[live] = {neighbours & (neighbours - 1), a};
          live += hits[live].neighbours != 0 ? 1 : 0;
        }
      }
    }
  }

  struct Hits {
    std::uint64_t neighbours;
    std::int32_t vertex;
  };

  std::vector<std::int32_t> above_;
  std::vector<std::int32_t> below_;
  std::vector<Edge> edges_;
  std::vector<Hits> hits_;
  std::vector<std::uint32_t> narrow_;
  std::vector<std::uint64_t> wide_;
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
