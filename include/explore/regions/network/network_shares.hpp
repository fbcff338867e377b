#pragma once

#include <algorithm>
#include <vector>

#include "explore/regions/network/box_shares.hpp"
#include "explore/regions/network/cell_shares.hpp"
#include "explore/regions/network/shared_sum.hpp"

namespace explore::detail {

/// Whether the vertex sum of a branch would take well over the meter's patience.
/// @throws GaveOut
template <std::floating_point Real>
[[nodiscard]] bool sum_is_out_of_reach(const Branch<Real>& root, const Effort& effort) {
  constexpr double operations_a_second = 1e9;
  using Part = typename VertexSum<Real>::Part;
  const Part whole = VertexSum<Real>::whole_of(root);
  VertexSum<Real> sum(whole, effort.engine, effort.meter);
  Random random(0);
  return is_out_of_reach(effort.meter.patience() * operations_a_second, [&](double enough) {
    double total = 0;
    Part part = whole;
    for (double cells = 1; total < enough && !part.branch.cell.is_linear();) {
      const double before = sum.operations();
      std::vector<Part> halves = sum.halves(part);
      total += cells * (sum.operations() - before);
      if (halves.empty()) break;
      cells *= static_cast<double>(halves.size());
      part = std::move(halves[random.below(std::ssize(halves))]);
    }
    return total;
  });
}

/// Each class's share of the unit cube.
///
/// A vertex sum proves nothing until it ends. So if it has not ended soon, a fixed part of the budget goes to
/// bounds on boxes before it goes on; being fixed, it grows with the budget, and the bounds only tighten.
template <std::floating_point Real>
[[nodiscard]] Shares<Real> network_shares(const ReducedNetwork<Real>& network, double width,
                                          const Effort& effort) {
  using Outcome = typename SharedSum<Real>::Outcome;
  constexpr double always_in_reach = 1e8;  // In work_left. A forecast would add much to so short a sum.
  if (network.is_smooth()) {
    const Shares<Real> bounds = box_shares(network, width, effort);
    return {bounds.proven, graver(bounds.stopped_by, StopReason::tolerance)};
  }
  if (network.dimension() > exact_volumes_until && !EngineAccess::is_vertices(effort.engine)) {
    // The vertices of one cell would cost more than bounds on boxes.
    // Without a limit nothing else would end the halving, and only a linear model can become exact by it.
    if (effort.meter.is_thrifty() && network.size() == 0 && network.outputs.size() == 2) {
      return box_shares(network, static_cast<double>(zero_tolerance<Real>), effort);
    }
    const bool has_stated_limit = effort.meter.limited() && !effort.meter.is_thrifty();
    return box_shares(network, has_stated_limit ? 0 : width, effort);
  }
  const Index classes = std::ssize(network.outputs);
  Shares<Real> result{Vector<Real>::Zero(classes)};
  const auto prove_on_boxes = [&] {
    if (!effort.meter.limited()) return;
    const bool in_few_features = network.dimension() < 10;
    Meter part(effort.meter,
               in_few_features ? share_for::boxes_in_few_features : share_for::boxes_in_many_features);
    result.proven =
        box_shares(network, effort.meter.is_thrifty() ? width : 1e-6, {part, effort.engine, effort.threads})
            .proven;
  };
  try {
    const Branch<Real> root = Walk<Real>(effort.engine, effort.meter, Pruning::classes).root(network);
    if (root.cell.is_settled())
      return {Vector<Real>::Unit(classes, root.cell.network.outputs[0].class_index), std::nullopt};
    SharedSum<Real> sum(root,
                        static_cast<std::size_t>(std::clamp(work_left(root.cell) / (1 << 16), 1.0, 256.0)));
    std::vector<Real> volumes(classes);
    const bool may_be_dropped = effort.meter.is_thrifty() && work_left(root.cell) > always_in_reach;
    if (may_be_dropped && sum_is_out_of_reach(root, effort)) {
      const Shares<Real> bounds = box_shares(network, width, effort);
      return {bounds.proven,
              bounds.complete() ? bounds.stopped_by : graver(bounds.stopped_by, StopReason::outlook)};
    }
    Meter soon(effort.meter, effort.meter.limited() ? share_for::quick_vertex_sum : 1);
    Outcome outcome = sum.advance({soon, effort.engine, effort.threads}, volumes);
    const bool is_heavy = outcome == Outcome::interrupted;
    if (is_heavy) {
      prove_on_boxes();
      outcome = sum.advance(effort, volumes);
    }
    Shares<Real> exact{Eigen::Map<const Vector<Real>>(volumes.data(), classes), std::nullopt};
    if (outcome == Outcome::interrupted) exact.stopped_by = effort.meter.reason();
    if (outcome == Outcome::refused) {
      // What these cells prove counts even if they do not finish, so the boxes can come last.
      Meter most(effort.meter, is_heavy ? 1 : share_for::measuring_cells);
      exact = CellShares<Real>({most, effort.engine, effort.threads}, classes).run(root);
      if (!exact.complete() && !is_heavy) prove_on_boxes();
    }
    if (exact.complete()) return checked_whole(exact.proven);
    return {result.proven.cwiseMax(exact.proven), exact.stopped_by};
  } catch (const GaveOut& stop) {
    result.stopped_by = stop.reason;
  }
  return result;
}

}  // namespace explore::detail
