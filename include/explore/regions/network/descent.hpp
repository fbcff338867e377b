#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/regions/incumbent.hpp"
#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// Looks for near points of the target classes, to give the branch and bound something to beat. It proves
/// only that the points it offers are what they claim.
template <std::floating_point Real>
class Descent {
 public:
  Descent(const ReducedNetwork<Real>& network, const LocalQuery<Real>& query, Incumbent<Real>& best,
          BatchedMeter& work)
      : network_(network),
        query_(query),
        best_(best),
        work_(work),
        d_(network.dimension()),
        sides_(network.size()),
        smooth_(network.is_smooth()),
        simplex_(&work) {
    for (Index k = 0; k < std::ssize(network.outputs); ++k)
      conditions_.push_back(query.conditions(k, std::ssize(network.outputs)));
  }

  [[nodiscard]] bool is_smooth() const { return smooth_; }
  [[nodiscard]] const std::vector<Condition<Real>>& conditions(Index target) const {
    return conditions_[target];
  }

  /// Follows each target's linearised boundary from `start`, then looks along the axes.
  void seed(const std::vector<Real>& start) {
    for (const Index target : query_.targets) {
      if (!(query_.any && best_.found())) follow_gradient(target, start);
    }
    for (Index k = 0; k < d_ && d_ <= many_features && !(query_.any && best_.found()); ++k) {
      Halfspaces<Real> box{query_.domain.lower, query_.domain.upper};
      best_.projection().confine(box, best_.distance());
      for (const Real end : {box.lower[k], box.upper[k]}) {
        std::vector<Real> point = start;
        point[k] = start[k] + Real(0.999) * (end - start[k]);
        if (point[k] != start[k]) try_segment(start, point);
      }
    }
  }

  /// If `point` has a target class, goes on from where the way to it from the origin enters that.
  bool try_point(const std::vector<Real>& point) { return try_segment(stretched(point, 0), point); }

  /// Tries `near` itself, and the point beyond it that is only just better than the best.
  void try_beyond(Index target, const std::vector<Real>& near, Real distance) {
    if (!smooth_ && shortfall(target, near) <= zero_tolerance<Real>) slide(target, near);
    if (!(distance > 0 && distance < best_.distance())) return;
    const Real stretch = std::min<Real>(4, 1 + Real(0.9) * (best_.distance() / distance - 1));
    try_segment(near, stretched(near, stretch));
  }

  /// A smooth network has no region to project onto, and a stretch may overshoot a thin class or miss a
  /// corner of it. So once a cell's nearest point all but touches the class, this tries the cell's middle.
  void try_within(Index target, const std::vector<Real>& near, const Halfspaces<Real>& cell) {
    if (!smooth_ || shortfall(target, near) > Real(1e-6)) return;
    linearise(target, false);
    region_.lower = cell.lower;
    region_.upper = cell.upper;
    region_.rows.insert(region_.rows.end(), cell.rows.begin(), cell.rows.end());
    const auto every_row = [](Index) { return true; };
    if (!(deepest_point(region_, every_row, simplex_, scratch_) > 0)) return;
    std::vector<Real> far(simplex_.point(), simplex_.point() + d_);
    // The tangent holds only nearby.
    for (int attempt = 0; attempt < 6 && !try_segment(near, far); ++attempt) {
      for (Index k = 0; k < d_; ++k) far[k] = std::lerp(near[k], far[k], Real(0.125));
    }
  }

  /// From a point of the target's closure, moves to the nearest point of its linear region, crosses the
  /// facets that stop it, and goes on while that helps.
  void slide(Index target, const std::vector<Real>& from) {
    run(from);
    for (Index j = 0; j < network_.size(); ++j) sides_[j] = values_[j] > 0 ? Side::on : Side::off;
    for (Real last = infinity<Real>;;) {
      linearise(target, true);
      const Real distance = best_.offer_region(target, region_, conditions_[target]);
      if (!(distance < last * Real(0.999999)) || query_.any) return;
      last = distance;
      for (const auto& [row, multiplier] : best_.projection().tight_rows()) {
        const Index j = row - query_.domain.size();
        if (j >= 0 && j < network_.size()) sides_[j] = sides_[j] == Side::on ? Side::off : Side::on;
      }
    }
  }

  /// The target that surely wins at the point, or -1.
  Index target_at(const std::vector<Real>& point) {
    if (!query_.domain.holds(point.data(), zero_tolerance<Real>)) return -1;
    run(point);
    const Index winner = argmax(&values_[network_.size()], std::ssize(network_.outputs));
    const bool wanted = std::count(query_.targets.begin(), query_.targets.end(), winner) > 0;
    return wanted && shortfall(winner) < -zero_tolerance<Real> ? winner : -1;
  }

 private:
  void spend(Index passes) { work_.charge(passes * network_.stride() * (network_.size() + 4)); }

  void run(const std::vector<Real>& point) {
    spend(1);
    network_.run(point.data(), state_, values_);
  }

  /// After run: how far the target's worst condition is from holding, as a share of the scores' terms.
  [[nodiscard]] Real shortfall(Index target) const {
    const Real* scores = &values_[network_.size()];
    Real worst = -infinity<Real>;
    for (const auto& [rival, least, strict] : conditions_[target]) {
      const Real size =
          std::max(network_.outputs[target].magnitude, rival < 0 ? 0 : network_.outputs[rival].magnitude);
      worst = std::max(worst, (least - scores[target] + (rival < 0 ? 0 : scores[rival])) / size);
    }
    return worst;
  }

  Real shortfall(Index target, const std::vector<Real>& point) {
    run(point);
    return shortfall(target);
  }

  [[nodiscard]] std::vector<Real> stretched(std::vector<Real> point, Real factor) const {
    for (Index k = 0; k < d_; ++k)
      point[k] = std::clamp(factor * point[k], query_.domain.lower[k], query_.domain.upper[k]);
    return point;
  }

  /// If `far` has a target class, bisects towards `near` and goes on from there.
  bool try_segment(std::vector<Real> near, std::vector<Real> far) {
    Index target = target_at(far);
    if (target < 0) return false;
    std::vector<Real> inside = far;
    std::vector<Real> middle(d_);
    for (int step = 0; step < (smooth_ ? 36 : 8); ++step) {
      for (Index k = 0; k < d_; ++k) middle[k] = (near[k] + far[k]) / 2;
      const Index found = target_at(middle);
      if (found < 0) {
        near = middle;
      } else {
        far = middle;
      }
      if (found >= 0 && (found != target || step < 12)) std::tie(target, inside) = std::pair(found, middle);
    }
    if (smooth_ || d_ > many_features) {  // The time may run out in the first slide.
      run(far);
      linearise(target, false);
      best_.projection().solve(region_);
      best_.offer(target, far, inside, best_.projection().separating_plane(region_));
    }
    if (!smooth_) slide(target, far);
    return true;
  }

  /// Projects onto the boundary as the scores' tangent places it, overshooting more each time that misses.
  void follow_gradient(Index target, const std::vector<Real>& start) {
    std::vector<Real> point = start;
    Real overshoot = Real(0.01);
    for (int step = 0; step < (smooth_ ? 24 : 8); ++step) {
      run(point);
      for (Index j = 0; j < network_.size(); ++j) sides_[j] = values_[j] > 0 ? Side::on : Side::off;
      linearise(target, false);
      const Real distance = best_.projection().solve(region_);
      if (std::isfinite(distance)) {
        point = stretched(best_.projection().point(), 1 + overshoot);
      } else {
        deepest_point(
            region_, [&](Index r) { return r >= query_.domain.size(); }, simplex_, scratch_);
        for (Index k = 0; k < d_; ++k) point[k] = (point[k] + simplex_.point()[k]) / 2;
      }
      if (const Real length = best_.projection().length(point.data()); length > best_.distance()) {
        if (step > 2) return;
        point = stretched(point, best_.distance() / length);
      }
      if (!try_segment(start, point)) {
        overshoot *= 2;
      } else if (!smooth_ || query_.any) {
        return;
      }
    }
  }

  /// Sets region_ to the domain, the sides of sides_ if wanted, and the conditions. A smooth network takes
  /// its tangent at the point that it last ran at.
  void linearise(Index target, bool with_sides) {
    spend(64);
    region_ = query_.domain;
    if (with_sides) {
      reducer_.reduce(network_, linear_, [&](Index j, const auto& /*neuron*/, const Real* row) {
        region_.add(row, sides_[j] == Side::on ? 1 : -1);
        return sides_[j];
      });
    }
    const ReducedNetwork<Real>& source = with_sides ? linear_ : network_;
    for (const Condition<Real>& condition : conditions_[target]) {
      source.write_lead(target, condition.rival, condition.least, row_);
      for (Index j = source.size() - 1; j >= 0; --j) {
        const auto& neuron = source.neurons[j];
        const Real z = values_[j];
        const Real step = Real(1e-5) * (1 + std::abs(z));
        const Real slope =
            neuron.smooth == nullptr ? Real(z > 0) : (neuron(z + step) - neuron(z - step)) / (2 * step);
        const Real weight = row_[source.first() + j];
        if (slope != 0) add_lanes(row_.data(), source.row(j), weight * slope, source.first() + neuron.inputs);
        row_[d_] += weight * (neuron(z) - slope * z);
      }
      region_.add(row_.data());
    }
  }

  const ReducedNetwork<Real>& network_;
  const LocalQuery<Real>& query_;
  Incumbent<Real>& best_;
  BatchedMeter& work_;
  Index d_;
  std::vector<Side> sides_;
  bool smooth_;
  std::vector<std::vector<Condition<Real>>> conditions_;  ///< By class.
  Reducer<Real> reducer_;
  ReducedNetwork<Real> linear_;
  Halfspaces<Real> region_;
  Halfspaces<Real> scratch_;
  DualSimplex<Real> simplex_;
  std::vector<Real> state_;
  std::vector<Real> values_;
  std::vector<Real> row_;
};

}  // namespace explore::detail
