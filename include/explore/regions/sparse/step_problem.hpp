#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"

namespace explore::detail {

/// Where a restriction's inputs may go from a point of their box, and what that costs.
template <std::floating_point Real>
struct StepSpace {
  Norm norm = Norm::l2;
  std::vector<Real> home{};
  std::vector<Real> lower{};
  std::vector<Real> upper{};
  std::vector<Real> weights{};  ///< Zero is allowed for Norm::linf.

  [[nodiscard]] Index dimension() const { return std::ssize(home); }

  /// The norm of weights[k] * step(k).
  template <class Step>
  [[nodiscard]] Real length(const Step& step) const {
    Real total = 0;
    for (Index k = 0; k < dimension(); ++k) {
      const Real cost = weights[k] * std::abs(step(k));
      total = norm == Norm::linf ? std::max(total, cost) : total + (norm == Norm::l2 ? cost * cost : cost);
    }
    return norm == Norm::l2 ? std::sqrt(total) : total;
  }

  [[nodiscard]] Real farthest() const {
    return length([&](Index k) { return std::max(upper[k] - home[k], home[k] - lower[k]); });
  }
};

/// Trades the gain of a linear function against the length of a step within a box. Each input moves only the
/// way that gains. An object serves one thread.
template <std::floating_point Real>
class StepProblem {
 public:
  /// `space` must outlive this.
  explicit StepProblem(const StepSpace<Real>& space) : space_(space) {}

  void clear() { moves_.clear(); }

  /// Input k starts at `from`.
  void add(Index k, Real slope, Real from) {
    const Real room = slope > 0 ? space_.upper[k] - from : from - space_.lower[k];
    if (slope == 0 || !(room > 0)) return;
    const Real weight = space_.weights[k];
    const Real gain = std::abs(slope);
    moves_.push_back({k, slope > 0 ? Real(1) : Real(-1), gain, room, weight, gain / weight});
  }

  /// Calls visit(input, its step) for the last solution.
  template <class Visit>
  void for_each_step(const Visit& visit) const {
    for (const Move& move : moves_) visit(move.input, move.sign * move.amount);
  }

  /// At least the gain of any step that is no longer than `radius`, which is positive and may be infinite.
  [[nodiscard]] Real greatest_gain(Real radius) {
    if (space_.norm == Norm::linf || std::isinf(radius)) {
      for (Move& move : moves_) move.amount = std::min(move.room, radius / move.weight);
    } else if (space_.norm == Norm::l1) {
      fill_best_first(radius, &Move::weight);
    } else {
      return greatest_gain_in_ball(radius);
    }
    return total_gain();
  }

  /// The shortest step that gains `wanted`, or else the one that gains most. Below 0 it goes nowhere.
  void shortest_step(Real wanted) {
    if (space_.norm == Norm::l1) return fill_best_first(wanted, &Move::gain);
    // All inputs move in proportion to their pace until they run out of room. The gain is concave in that
    // proportion, so Newton's method comes from below.
    Real proportion = 0;
    for (Move& move : moves_) {
      move.amount = move.weight == 0 && wanted > 0 ? move.room : 0;
      move.pace = move.weight == 0 ? 0 : (space_.norm == Norm::l2 ? move.yield : 1) / move.weight;
    }
    for (int round = 0; round < most_rounds; ++round) {
      Real lacking = wanted;
      Real rate = 0;
      for (const Move& move : moves_) {
        lacking -= move.gain * move.amount;
        rate += move.amount < move.room ? move.gain * move.pace : 0;
      }
      if (!(lacking > close_enough * std::abs(wanted)) || !(rate > 0)) return;
      proportion += lacking / rate;
      for (Move& move : moves_) move.amount = std::clamp(proportion * move.pace, move.amount, move.room);
    }
  }

 private:
  static constexpr int most_rounds = 12;
  static constexpr Real close_enough = 0x1p-20;

  struct Move {
    Index input;
    Real sign;
    Real gain;  ///< Of one raw unit, as is `weight`.
    Real room;
    Real weight;
    Real yield;  ///< The gain for a unit of cost.
    Real pace = 0;
    Real amount = 0;
  };

  [[nodiscard]] Real total_gain() const {
    Real total = 0;
    for (const Move& move : moves_) total += move.gain * move.amount;
    return total;
  }

  /// Moves one input after another to its end, until the sum of amount * `measure` reaches `total`.
  void fill_best_first(Real total, Real Move::*measure) {
    order_.clear();
    for (Move& move : moves_) {
      move.amount = 0;
      order_.emplace_back(move.yield, std::ssize(order_));
    }
    std::make_heap(order_.begin(), order_.end());
    for (auto end = order_.end(); end != order_.begin() && total > 0; --end) {
      std::pop_heap(order_.begin(), end);
      Move& move = moves_[(end - 1)->second];
      move.amount = std::min(move.room, total / move.*measure);
      total -= move.room * move.*measure;
    }
  }

  /// Each input's cost is `level` times its yield, or all its room. The result is the Lagrangian at that
  /// level, which is a bound whether or not the level has converged.
  [[nodiscard]] Real greatest_gain_in_ball(Real radius) {
    Real level = 0;
    Real spare = radius * radius;
    for (Move& move : moves_) move.amount = 0;
    for (int round = 0; round < most_rounds && spare > close_enough * radius * radius; ++round) {
      Real free = 0;
      for (const Move& move : moves_) free += move.amount < move.room ? move.yield * move.yield : 0;
      if (!(free > 0)) break;
      level = std::sqrt(level * level + spare / free);
      spare = radius * radius;
      for (Move& move : moves_) {
        move.amount = std::min(move.room, level * move.yield / move.weight);
        spare -= (move.weight * move.amount) * (move.weight * move.amount);
      }
    }
    Real in_the_box = 0;
    for (const Move& move : moves_) in_the_box += move.gain * move.room;
    if (!(level > 0) || !std::isfinite(level)) return in_the_box;
    return std::min(in_the_box, total_gain() + spare / (2 * level));
  }

  const StepSpace<Real>& space_;
  std::vector<Move> moves_;
  std::vector<std::pair<Real, Index>> order_;
};

}  // namespace explore::detail
