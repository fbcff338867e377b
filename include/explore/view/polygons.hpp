#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "explore/geometry/polygon.hpp"

namespace explore::detail {

/// Joins coloured tiles of the unit square, which overlap only in their edges, into each colour's outline.
///
/// An edge cancels against its reverse in the same colour, and what is left is the outline. Invariant: in
/// each colour as many edges enter a corner as leave it, so the outlines close whatever rounding does.
class Tiling {
 public:
  struct Side {
    PlanePoint from;
    Index across = -1;  ///< The colour on the right, or negative if no tile is there.
  };
  struct Ring {
    Index colour = 0;
    std::vector<Side> sides{};
  };

  /// Corners nearer than `tolerance` are one.
  explicit Tiling(double tolerance) : tolerance_(tolerance) {}

  void add(const Polygon& tile, Index colour) {
    std::vector<int> ids;
    for (const PlanePoint p : tile) ids.push_back(corner_at(p));
    for (std::size_t k = 0; k < ids.size(); ++k) add_edge(ids[k], ids[(k + 1) % ids.size()], colour);
  }

  /// A straight run along one neighbour is one side.
  [[nodiscard]] std::vector<Ring> rings() {
    split_at_junctions();
    std::vector<Ring> result;
    for (Edges left = edges_; !left.empty();) {
      auto edge = left.begin();
      const int start = edge->first.first;
      Ring ring{edge->second};
      while (true) {
        const auto [from, to] = edge->first;
        const auto twin = edges_.find({to, from});
        ring.sides.push_back({corners_[from], twin == edges_.end() ? -1 : twin->second});
        left.erase(edge);
        if (to == start) break;
        edge = left.lower_bound({to, 0});
        while (edge->second != ring.colour) ++edge;
      }
      straighten(ring.sides);
      result.push_back(std::move(ring));
    }
    return result;
  }

 private:
  using Edges = std::multimap<std::pair<int, int>, Index>;

  int corner_at(PlanePoint p) {
    const auto column = static_cast<long long>(std::floor(p.x / tolerance_));
    for (long long c = column - 1; c <= column + 1; ++c) {
      const auto near = by_place_.lower_bound({c, p.y - tolerance_});
      if (near != by_place_.end() && near->first <= std::pair(c, p.y + tolerance_)) return near->second;
    }
    corners_.push_back(p);
    return by_place_[{column, p.y}] = static_cast<int>(corners_.size()) - 1;
  }

  void add_edge(int from, int to, Index colour) {
    if (from == to) return;
    for (auto [twin, end] = edges_.equal_range({to, from}); twin != end; ++twin) {
      if (twin->second != colour) continue;
      edges_.erase(twin);
      return;
    }
    edges_.emplace(std::pair(from, to), colour);
  }

  /// Cuts each edge at the corners that lie on it, so that a long edge can cancel against several short ones.
  void split_at_junctions() {
    std::vector<std::pair<double, int>> by_x;
    std::vector<std::pair<double, int>> by_y;
    for (const auto& [ends, colour] : edges_) {
      if (!by_x.empty() && by_x.back().second == ends.first) continue;
      by_x.emplace_back(corners_[ends.first].x, ends.first);
      by_y.emplace_back(corners_[ends.first].y, ends.first);
    }
    std::sort(by_x.begin(), by_x.end());
    std::sort(by_y.begin(), by_y.end());
    for (const auto& [ends, colour] : std::exchange(edges_, {})) {
      const PlanePoint a = corners_[ends.first];
      const PlanePoint b = corners_[ends.second];
      const bool steep = std::abs(b.x - a.x) < std::abs(b.y - a.y);
      const auto& sorted = steep ? by_x : by_y;
      const auto [low, high] = steep ? std::minmax(a.x, b.x) : std::minmax(a.y, b.y);
      std::map<double, int> stops{{1, ends.second}};
      for (auto at = std::lower_bound(sorted.begin(), sorted.end(), std::pair(low - tolerance_, 0));
           at != sorted.end() && at->first <= high + tolerance_; ++at) {
        const PlanePoint p = corners_[at->second];
        const double along = dot(p - a, b - a) / dot(b - a, b - a);
        if (along > 0 && along < 1 && length(p - foot(p, a, b)) <= tolerance_)
          stops.emplace(along, at->second);
      }
      int from = ends.first;
      for (const auto& [along, to] : stops) add_edge(std::exchange(from, to), to, colour);
    }
  }

  void straighten(std::vector<Side>& sides) const {
    std::vector<Side> kept;
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const Side& before = kept.empty() ? sides.back() : kept.back();
      const PlanePoint next =
          k + 1 < sides.size() ? sides[k + 1].from : (kept.empty() ? sides : kept)[0].from;
      const PlanePoint p = sides[k].from;
      if (before.across != sides[k].across || length(p - foot(p, before.from, next)) > tolerance_)
        kept.push_back(sides[k]);
    }
    sides = std::move(kept);
  }

  double tolerance_;
  std::vector<PlanePoint> corners_;
  std::map<std::pair<long long, double>, int> by_place_;  ///< By column of width `tolerance_`, then by y.
  Edges edges_;
};

}  // namespace explore::detail
