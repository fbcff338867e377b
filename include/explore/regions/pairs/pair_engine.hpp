#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "explore/regions/pairs/circuit_search.hpp"
#include "explore/regions/pairs/forest_search.hpp"
#include "explore/regions/pairs/pair_climb.hpp"

namespace explore::detail::pairs {

/// Searches the pairs of two runs, whatever their kinds. Immutable.
class PairEngine {
 public:
  /// `second` is null where there is one run, and may be `first`. With `decides`, the goals are about
  /// classes, and so a forest's tied votes count as ties. `space` must outlive this.
  PairEngine(const PairSpace& space, SharedGeometry<double> first, SharedGeometry<double> second,
             bool decides)
      : space_(space), geometries_{std::move(first), std::move(second)} {
    std::array<const TreeEnsemble<double>*, 2> ensembles{};
    bool are_all_trees = true;
    for (const Side side : both_runs) {
      if (!geometries_[side]) continue;
      const Makeup<double> makeup = geometries_[side]->makeup();
      if (const auto* ensemble = std::get_if<const TreeEnsemble<double>*>(&makeup))
        ensembles[side] = *ensemble;
      are_all_trees = are_all_trees && ensembles[side] != nullptr;
      has_bounds_ = has_bounds_ && makeup.index() != 0;
      is_exact_ = is_exact_ && geometries_[side]->abilities().exact;
      run_cost_ += cost_of_a_run(makeup);
    }
    if (are_all_trees) {
      forests_.emplace(ensembles, space, decides);
    } else if (has_bounds_) {
      circuits_.emplace(runs(), space);
      is_exact_ = is_exact_ || circuits_->are_piecewise_linear();
    }
  }

  [[nodiscard]] const PairSpace& space() const { return space_; }
  [[nodiscard]] Runs runs() const { return {geometries_[first_run].get(), geometries_[second_run].get()}; }
  /// In operations, of running the models at one pair.
  [[nodiscard]] std::int64_t run_cost() const { return run_cost_; }

  /// Branch and bound, for at most `limit` operations.
  [[nodiscard]] Outcome search(const Cell& cell, Quest& quest, Meter& meter, std::int64_t limit) const {
    if (!space_.has_a_pair(cell) || quest.is_over()) return {};
    Labour labour(meter, limit);
    Outcome outcome{infinity<double>, StopReason::outlook};
    if (std::all_of(cell.begin(), cell.end(), [](const Values& values) { return values.is_single(); })) {
      quest.offer(corner_of(cell));
      outcome = {};
    } else if (forests_) {
      outcome = ForestSearch(*forests_, space_, cell, quest, labour).run();
    } else if (circuits_) {
      outcome = CircuitSearch(*circuits_, space_, cell, is_exact_, quest, labour).run();
    }
    outcome.operations = labour.done();
    return outcome;
  }

  /// As far as the meter goes. A short search settles most; otherwise a climb gives the long one a good
  /// start.
  [[nodiscard]] Outcome solve(const Cell& cell, Quest& quest, Meter& meter) const {
    const Outcome first = search(cell, quest, meter, short_search);
    if (first.stopped_by != StopReason::outlook) return first;
    climb(cell, quest, meter);
    Outcome outcome = search(cell, quest, meter, Labour::unlimited);
    outcome.bound = std::min(outcome.bound, first.bound);
    if (outcome.stopped_by == StopReason::outlook) climb(cell, quest, meter);
    return outcome;
  }

 private:
  static constexpr std::int64_t short_search = 40'000'000;
  static constexpr std::int64_t climbing = 40'000'000;
  static constexpr int starts_of_a_climb = 64;

  [[nodiscard]] static std::int64_t cost_of_a_run(const Makeup<double>& makeup) {
    constexpr std::int64_t overhead = 500;
    constexpr std::int64_t if_unknown = 10'000;
    if (const auto* ensemble = std::get_if<const TreeEnsemble<double>*>(&makeup))
      return overhead + 30 * std::ssize((*ensemble)->trees());
    if (const auto* sparse = std::get_if<const SparseNetwork<double>*>(&makeup))
      return overhead + std::ssize((*sparse)->neurons().terms);
    const auto* network = std::get_if<const Network<double>*>(&makeup);
    if (network == nullptr) return if_unknown;
    std::int64_t weights = 0;
    for (const Layer<double>& layer : (*network)->layers()) weights += layer.weights.size();
    return overhead + weights / 4;
  }

  void climb(const Cell& cell, Quest& quest, Meter& meter) const {
    Labour labour(meter, climbing);
    try {
      PairClimb(space_, cell, quest, labour, run_cost_).run(starts_of_a_climb);
    } catch (const GaveOut&) {
      return;  // The quest keeps what it has found.
    }
  }

  const PairSpace& space_;
  std::array<SharedGeometry<double>, 2> geometries_;
  std::optional<PairedForests> forests_;
  std::optional<PairedCircuits> circuits_;
  bool has_bounds_ = true;
  bool is_exact_ = true;
  std::int64_t run_cost_ = 0;
};

}  // namespace explore::detail::pairs
