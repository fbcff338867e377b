#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/geometry/whole_grid.hpp"
#include "explore/regions/network/first_points.hpp"

namespace explore::detail {

/// First points on a grid, in L2. It searches without the grid, fixes the narrow integers, searches again,
/// and rounds the wide ones last.
template <std::floating_point Real>
class WholeStarts {
 public:
  /// All must outlive this. `best` gets only points of the grid.
  WholeStarts(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, const WholeGrid<Real>& grid,
              Incumbent<Real>& best, BatchedMeter& work)
      : network_(network),
        query_(query),
        grid_(grid),
        best_(best),
        work_(work),
        box_(query.domain),
        free_(network, query, work) {
    grid.round_inwards(box_);
  }

  /// @throws GaveOut
  void improve(std::int64_t operations) {
    const Real before = free_.best.distance();
    if (!std::exchange(is_seeded_, true)) free_.seed();
    if (free_.best.found() && !best_.found()) round_outwards(free_.best.point(), box_);
    free_.first_points.improve(operations / 2);
    if (!free_.best.found()) return;
    if (free_.best.distance() < before) {
      round_outwards(free_.best.point(), box_);
      search_wide_axes(free_.best.point(), 0);
      search_wide_axes(std::vector<Real>(box_.dimension()), 0);
    }
    if (best_.found()) search_wide_axes(best_.point(), operations / 2);
  }

  /// Offers the grid's point that is nearest to `point`, if that is better, and goes on from there.
  /// @throws GaveOut
  void try_point(const std::vector<Real>& point) {
    if (offer(rounded(point, 1, box_))) search_wide_axes(best_.point(), 0);
  }

 private:
  /// A search that ignores the grid.
  struct Continuous {
    Continuous(const ReducedNetwork<Real>& network, const LocalQuery<Real>& of, BatchedMeter& work)
        : query(of),
          best(query, &work),
          descent(network, query, best, work),
          first_points(network, query, best, descent, work) {}

    void seed() {
      if (best.projection().solve(query.domain) < best.distance())
        descent.seed(std::vector<Real>(best.projection().point()));
    }

    LocalQuery<Real> query;
    Incumbent<Real> best;
    Descent<Real> descent;
    FirstPoints<Real> first_points;
  };

  [[nodiscard]] bool is_narrow(Index k) const {
    const Real radius = std::min(free_.best.distance(), best_.distance());
    return grid_.is_whole(k) && grid_.steps[k] * query_.weights[k] >= Real(narrow_step) * radius;
  }

  [[nodiscard]] std::vector<Real> rounded(std::vector<Real> point, Real stretch,
                                          const Halfspaces<Real>& box) const {
    for (Index k = 0; k < box.dimension(); ++k)
      point[k] = std::min(std::max(grid_.nearest(k, stretch * point[k]), box.lower[k]), box.upper[k]);
    return point;
  }

  /// If `point` is nearer than the best and has a target class, steps its narrow integers back while it does.
  bool offer(std::vector<Real> point) {
    if (!(best_.projection().length(point.data()) < best_.distance_to_beat())) return false;
    if (free_.descent.target_at(point) < 0) return false;
    for (Index k = 0; k < box_.dimension(); ++k) {
      while (is_narrow(k)) {
        const Real kept = point[k];
        point[k] = grid_.nearest(k, kept - std::copysign(grid_.steps[k], kept));
        const bool is_inside = box_.lower[k] <= point[k] && point[k] <= box_.upper[k];
        if (is_inside && std::abs(point[k]) < std::abs(kept) && free_.descent.target_at(point) >= 0) continue;
        point[k] = kept;
        break;
      }
    }
    best_.offer(free_.descent.target_at(point), point, point, std::vector<Real>(point.size() + 1));
    return true;
  }

  /// Stretches a point of a boundary ever more, until its rounded copy has crossed.
  void round_outwards(const std::vector<Real>& point, const Halfspaces<Real>& box) {
    if (!std::isfinite(best_.projection().distance_to_box(box))) return;
    for (Real excess = Real(1e-7); excess < 4; excess *= excess < Real(0.01) ? 4 : Real(1.25)) {
      if (offer(rounded(point, 1 + excess, box))) return;
    }
  }

  /// With the narrow integers fixed at those of `near`, rounded.
  void search_wide_axes(std::vector<Real> near, std::int64_t operations) {
    near = rounded(std::move(near), 1, box_);
    LocalQuery<Real> part = query_;
    part.domain = box_;
    part.horizon = best_.distance();
    bool has_room = false;
    for (Index k = 0; k < box_.dimension(); ++k) {
      if (is_narrow(k)) part.domain.lower[k] = part.domain.upper[k] = near[k];
      has_room = has_room || part.domain.lower[k] < part.domain.upper[k];
    }
    if (!has_room) return;
    Continuous wide(network_, part, work_);
    if (!wide.descent.try_point(near)) wide.seed();
    wide.first_points.improve(operations);
    if (wide.best.found()) round_outwards(wide.best.point(), part.domain);
  }

  const ReducedNetwork<Real>& network_;
  const LocalQuery<Real>& query_;
  const WholeGrid<Real>& grid_;
  Incumbent<Real>& best_;
  BatchedMeter& work_;
  Halfspaces<Real> box_;  ///< The domain, with its ends on the grid.
  Continuous free_;
  bool is_seeded_ = false;
};

}  // namespace explore::detail
