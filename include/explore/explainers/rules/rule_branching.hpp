#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/explainers/rules/cut_table.hpp"

namespace explore::detail {

/// Finds the precise rule of the most rows, by branch and bound.
///
/// A node is a rule whose cuts may go deeper, each up to a limit. If it is precise, nothing below it covers
/// more. Otherwise it branches on one dissenting row: some column is the first to cut that off, or it stays.
class RuleBranching {
 public:
  /// The table and the goal must outlive this.
  RuleBranching(const CutTable& table, RuleGoal& goal, Meter& meter)
      : table_(table),
        goal_(goal),
        meter_(meter),
        cuts_(table.no_cuts()),
        is_limited_(table.columns()),
        loss_up_to_(table.slots()) {}

  /// Whether it has proven the goal's best rule the greatest, or that there is none, within `work` steps.
  /// @throws GaveOut
  [[nodiscard]] bool run(std::int64_t work) {
    work_left_ = work;
    std::vector<std::int32_t> rows(table_.rows());
    std::iota(rows.begin(), rows.end(), 0);
    Cuts deepest;
    for (Index c = 0; c < table_.chains(); ++c) deepest.push_back(table_.chain(c).end);
    return search(rows, std::move(deepest), 0);
  }

 private:
  static constexpr int most_depth = 2000;  ///< For the stack's sake.
  static constexpr std::int32_t no_row = -1;
  static constexpr std::int32_t never = std::numeric_limits<std::int32_t>::max();

  /// `rows` are those that cuts_ covers, and are reordered. False if the work ran out.
  bool search(std::span<std::int32_t> rows, Cuts deepest, int depth) {
    if (depth > most_depth) throw GaveOut(StopReason::capacity);
    // Each turn ends with one more dissenting row that must stay.
    while (work_left_ > 0) {
      meter_.charge();
      work_left_ -= table_.work_of_counting(std::ssize(rows));
      const RowCount covered = table_.count(rows, by_slot_);
      if (!goal_.has_room(covered)) return true;
      if (goal_.is_precise(covered)) {
        goal_.improve(cuts_, covered);
        return true;
      }
      const std::int32_t may_stay = goal_.most_rows(covered.agreeing) - covered.agreeing;
      if (covered.dissenting() - narrow(deepest, covered) > may_stay) return true;
      const std::int32_t row = dearest_dissenter(rows, deepest, may_stay);
      if (row == no_row) return true;
      for (const auto& [loss, slot] : ways_to_cut_off(row, deepest)) {
        if (!search_without(slot, rows, deepest, depth)) return false;
        deepest[table_.chain_of(slot)] = slot;
      }
    }
    return false;
  }

  bool search_without(std::int32_t slot, std::span<std::int32_t> rows, const Cuts& deepest, int depth) {
    const Index c = table_.chain_of(slot);
    const Index column = table_.chain(c).column;
    const std::int32_t cut_before = std::exchange(cuts_[c], slot + 1);
    const Index condition = table_.condition_of(column);
    const bool was_limited = is_limited_[condition];
    is_limited_[condition] = true;
    const auto end = std::partition(rows.begin(), rows.end(),
                                    [&](std::int32_t row) { return table_.keeps(cuts_, row, column); });
    work_left_ -= 2 * std::ssize(rows);
    const bool is_finished = search({rows.begin(), end}, deepest, depth + 1);
    is_limited_[condition] = was_limited;
    cuts_[c] = cut_before;
    return is_finished;
  }

  /// Rules out the cuts that alone leave no room to beat the best, or would be a condition too many. Returns
  /// a bound on the dissenting rows that the others can cut off together.
  std::int64_t narrow(Cuts& deepest, RowCount covered) {
    const Index free_places = goal_.conditions() - std::count(is_limited_.begin(), is_limited_.end(), true);
    std::int64_t reach = 0;
    reach_of_new_columns_.clear();
    for (Index column = 0; column < table_.columns(); ++column) {
      const Index condition = table_.condition_of(column);
      const bool is_open = is_limited_[condition] || free_places > 0;
      std::int64_t own_reach = 0;
      for (Index c = table_.first_chain(column); c < table_.first_chain(column + 1); ++c) {
        RowCount loss;
        std::int32_t slot = cuts_[c];
        for (; is_open && slot < deepest[c] && goal_.has_room(covered - loss - by_slot_[slot]); ++slot) {
          loss += by_slot_[slot];
          loss_up_to_[slot] = loss.agreeing;
        }
        deepest[c] = slot;
        own_reach += loss.dissenting();
      }
      if (is_limited_[condition]) {
        reach += own_reach;
      } else if (condition != column) {
        reach_of_new_columns_.back() += own_reach;
      } else {
        reach_of_new_columns_.push_back(own_reach);
      }
    }
    std::sort(reach_of_new_columns_.begin(), reach_of_new_columns_.end(), std::greater<>());
    const Index usable = std::min(free_places, std::ssize(reach_of_new_columns_));
    return std::accumulate(reach_of_new_columns_.begin(), reach_of_new_columns_.begin() + usable, reach);
  }

  /// Of the dissenting rows that can be cut off, the one that takes the most agreeing rows with it, so that
  /// the bounds bite soon. None if too many others must stay.
  std::int32_t dearest_dissenter(std::span<const std::int32_t> rows, const Cuts& deepest,
                                 std::int32_t may_stay) {
    std::int32_t dearest = no_row;
    std::int32_t greatest_loss = -1;
    for (const std::int32_t row : rows) {
      if (table_.agrees(row)) continue;
      work_left_ -= 2 * table_.columns();
      std::int32_t least_loss = never;
      for (Index column = 0; column < table_.columns(); ++column) {
        const std::int32_t slot = table_.slot(row, column);
        if (slot < deepest[table_.chain_of(slot)]) least_loss = std::min(least_loss, loss_up_to_[slot]);
      }
      if (least_loss == never) {
        if (--may_stay < 0) return no_row;
      } else if (std::pair(least_loss, row) > std::pair(greatest_loss, dearest)) {
        greatest_loss = least_loss;
        dearest = row;
      }
    }
    return dearest;
  }

  /// The row's slots that can be cut off, after the agreeing rows that this loses, the cheapest first.
  [[nodiscard]] std::vector<std::pair<std::int32_t, std::int32_t>> ways_to_cut_off(
      std::int32_t row, const Cuts& deepest) const {
    std::vector<std::pair<std::int32_t, std::int32_t>> ways;
    for (Index column = 0; column < table_.columns(); ++column) {
      const std::int32_t slot = table_.slot(row, column);
      if (slot < deepest[table_.chain_of(slot)]) ways.emplace_back(loss_up_to_[slot], slot);
    }
    std::sort(ways.begin(), ways.end());
    return ways;
  }

  const CutTable& table_;
  RuleGoal& goal_;
  Meter& meter_;
  Cuts cuts_;
  std::vector<bool> is_limited_;  ///< For the first column of each condition: cuts_ has that.
  std::int64_t work_left_ = 0;

  // Of the node at hand, until it branches.
  std::vector<RowCount> by_slot_;
  std::vector<std::int32_t> loss_up_to_;  ///< For each slot, the agreeing rows that go if it is cut off.
  std::vector<std::int64_t> reach_of_new_columns_;
};

}  // namespace explore::detail
