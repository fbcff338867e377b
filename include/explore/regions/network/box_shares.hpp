#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

#include "explore/core/forecasts.hpp"
#include "explore/core/parallel.hpp"
#include "explore/geometry/volume.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/crown_bounds.hpp"
#include "explore/regions/network/zonotope_bounds.hpp"

namespace explore::detail {

/// A box, with the volume in it that linear bounds prove for each class.
template <std::floating_point Real>
struct BoundedBox {
  Halfspaces<Real> box;
  std::vector<Real> proven{};
  Real unproven = 0;
  Index axis = 0;  ///< The one to halve.

  bool operator<(const BoundedBox& other) const { return unproven < other.unproven; }
};

/// Replaces each open neuron by a line of proven error on one box. A class then surely wins wherever its
/// lead over each rival exceeds the noise: in a polytope, whose volume is proven for it.
template <std::floating_point Real>
class BoxBounder {
 public:
  BoxBounder(const ReducedNetwork<Real>& whole, Meter& meter)
      : whole_(whole), work_(meter), volumes_(work_) {}

  /// @throws GaveOut
  void bound(BoundedBox<Real>& part) {
    const Halfspaces<Real>& box = part.box;
    const auto range_of = [&](const Real* function) {
      work_.charge(whole_.stride() * (whole_.size() + 8));
      return box.range(function);
    };
    bounds_.reduce(whole_, {}, network_, range_of);
    bounds_.drop_beaten_classes(network_, range_of);
    if (!whole_.is_smooth()) crown_.relax(network_);
    Real volume = 1;
    for (Index k = 0; k < box.dimension(); ++k) volume *= box.upper[k] - box.lower[k];
    part.proven.assign(whole_.outputs.size(), 0);
    part.unproven = volume;
    for (Index own = 0; own < std::ssize(network_.outputs); ++own) {
      const Real proven = volume * proven_share(box, own);
      part.proven[network_.outputs[own].class_index] = proven;
      part.unproven -= proven;
    }
    part.axis = loosest_axis(box);
  }

 private:
  static std::vector<Real> on_unit_cube(const Halfspaces<Real>& box, const Real* function, Real sign) {
    const Index d = box.dimension();
    std::vector<Real> row(d + 1);
    for (Index k = 0; k < d; ++k) row[k] = sign * function[k] * (box.upper[k] - box.lower[k]);
    row[d] = sign * evaluate(function, box.lower.data(), d);
    return row;
  }

  /// In proportion to the function's mean on the unit cube over its deviation there.
  static Real deviations_above_zero(const std::vector<Real>& row) {
    const Real mean = (std::accumulate(row.begin(), row.end(), Real(0)) + row.back()) / 2;
    return mean / (std::sqrt(dot(row.data(), row.data(), std::ssize(row) - 1)) + zero_tolerance<Real>);
  }

  Real proven_share(const Halfspaces<Real>& box, Index own) {
    const Index d = box.dimension();
    Halfspaces<Real> winning = Halfspaces<Real>::unit_cube(d);
    for (Index rival = 0; rival < std::ssize(network_.outputs); ++rival) {
      if (rival == own) continue;
      const Real* lead = bounds_.lead(network_, own, rival);
      std::vector<Real> row = on_unit_cube(box, lead, 1);
      row[d] -= bounds_.noise_of(lead, network_.size());
      if (!whole_.is_smooth()) {  // A hinge has better lines below it than the one parallel to its chord.
        network_.write_lead(rival, own, 0, trail_);
        std::vector<Real> other =
            on_unit_cube(box, crown_.above(network_, trail_.data(), network_.size(), 1), -1);
        if (deviations_above_zero(other) > deviations_above_zero(row)) row = std::move(other);
      }
      if (winning.range(row.data()).upper <= zero_tolerance<Real>) return 0;
      winning.add(row.data());
    }
    if (winning.size() == 0) return 1;
    if (d <= 6) return volumes_.of(winning);
    // Higher up, what each rival may take is bounded by itself. Only a linear model is worth all the digits.
    const bool linear = whole_.size() == 0 && winning.size() == 1;
    Real share = 1;
    for (Index r = 0; r < winning.size(); ++r) {
      share -= 1 - positive_share(winning, winning.row(r), linear ? zero_tolerance<Real> / 64 : Real(1e-3),
                                  linear ? 1 << 14 : 64)
                       .lower;
    }
    return std::max<Real>(share, 0);
  }

  /// Shares each neuron's noise in the scores among the axes, by how much they widen its range.
  Index loosest_axis(const Halfspaces<Real>& box) {
    const Index d = box.dimension();
    std::vector<Real> blame(d);
    std::vector<Real> widths(d);
    for (Index rival = 1; rival < std::ssize(network_.outputs); ++rival) {
      const Real* lead = bounds_.lead(network_, 0, rival);
      for (Index j = 0; j < network_.size(); ++j) {
        Real total = 0;
        for (Index k = 0; k < d; ++k)
          total += widths[k] = std::abs(bounds_.neuron_form(j)[k]) * (box.upper[k] - box.lower[k]);
        if (total > 0)
          add_scaled(blame.data(), widths.data(), std::abs(lead[network_.first() + j]) / total, d);
      }
      for (Index k = 0; k < d; ++k)
        blame[k] += Real(1e-3) * (std::abs(lead[k]) + zero_tolerance<Real>)*(box.upper[k] - box.lower[k]);
    }
    return argmax(blame.data(), d);
  }

  const ReducedNetwork<Real>& whole_;
  BatchedMeter work_;
  Volumes<Real> volumes_;
  ZonotopeBounds<Real> bounds_;
  CrownBounds<Real> crown_;
  ReducedNetwork<Real> network_;
  std::vector<Real> trail_;
};

/// Proven shares of the unit cube where no walk can give exact ones: for smooth networks, and with too many
/// features for vertex lists. It halves the boxes with the most unproven volume until that is under `width`.
/// Under a thrifty meter it gives up once that looks out of reach.
template <std::floating_point Real>
[[nodiscard]] Shares<Real> box_shares(const ReducedNetwork<Real>& network, double width,
                                      const Effort& effort) {
  constexpr double weights_a_second = 7e8;  // A box reads each about once for each class.
  const auto cost_of_box =
      static_cast<double>((network.size() + 8) * network.stride() * std::ssize(network.outputs));
  // In few features the bounds are slow to begin, and then close fast.
  const double share_before_outlook = network.dimension() > 12 ? 0.003 : 0.03;
  const double patience = effort.meter.patience() * weights_a_second;
  Narrowing narrowing;
  double spent = 0;
  const Index classes = std::ssize(network.outputs);
  const int threads = effort.meter.counts_cells() ? 1 : thread_count(effort.threads);
  const std::size_t max_boxes =
      (std::size_t{1} << 27) / (sizeof(Real) * (2 * network.dimension() + classes + 24));
  Vector<Real> proven = Vector<Real>::Zero(classes);
  Shares<Real> best{proven};  // Halves may prove less than their whole did, and bounds must only tighten.
  std::priority_queue<BoundedBox<Real>> open;
  std::vector<BoundedBox<Real>> fresh{{Halfspaces<Real>::unit_cube(network.dimension())}};
  try {
    while (!fresh.empty()) {
      const std::size_t team = std::min<std::size_t>(threads, fresh.size());
      parallel_for(team, threads, [&](std::size_t t) {
        BoxBounder<Real> bounder(network, effort.meter);
        for (std::size_t i = t; i < fresh.size(); i += team) bounder.bound(fresh[i]);
      });
      spent += cost_of_box * static_cast<double>(fresh.size());
      for (BoundedBox<Real>& part : fresh) {
        proven += Eigen::Map<const Vector<Real>>(part.proven.data(), classes);
        if (part.unproven > 0) open.push(std::move(part));
      }
      fresh.clear();
      best.proven = best.proven.cwiseMax(proven);
      const Real unproven = 1 - best.proven.sum();
      if (unproven <= zero_tolerance<Real>) return checked_whole(best.proven);
      if (unproven <= width) return {best.proven, StopReason::tolerance};
      if (open.size() > max_boxes) return {best.proven, StopReason::capacity};
      narrowing.note(spent, static_cast<double>(unproven));
      if (spent > share_before_outlook * patience && narrowing.work_to_reach(width) > patience)
        return {best.proven, StopReason::outlook};
      for (std::size_t n = std::min<std::size_t>(1 + open.size() / 8, 256); n > 0 && !open.empty();
           --n, open.pop()) {
        const BoundedBox<Real>& part = open.top();
        proven -= Eigen::Map<const Vector<Real>>(part.proven.data(), classes);
        const Real middle = (part.box.lower[part.axis] + part.box.upper[part.axis]) / 2;
        fresh.push_back({part.box});
        fresh.back().box.upper[part.axis] = middle;
        fresh.push_back({part.box});
        fresh.back().box.lower[part.axis] = middle;
      }
    }
  } catch (const GaveOut& stop) {
    return {best.proven, stop.reason};
  }
  return {best.proven, StopReason::arithmetic};  // Every box is settled, and yet some mass is missing.
}

}  // namespace explore::detail
