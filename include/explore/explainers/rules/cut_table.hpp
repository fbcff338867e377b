#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"

// The search for a rule, stated without features or values.
namespace explore::detail {

/// Some rows, and how many of them have the instance's class. The others dissent.
struct RowCount {
  std::int32_t rows = 0;
  std::int32_t agreeing = 0;

  [[nodiscard]] std::int32_t dissenting() const { return rows - agreeing; }
  RowCount& operator+=(RowCount other) {
    rows += other.rows;
    agreeing += other.agreeing;
    return *this;
  }
  [[nodiscard]] RowCount operator-(RowCount other) const {
    return {rows - other.rows, agreeing - other.agreeing};
  }
};

/// A rule: for each chain of a CutTable, the first slot that it keeps.
using Cuts = std::vector<std::int32_t>;

/// The rules that hold one instance. In each column a row lies in one slot, and each slot in one chain, which
/// runs from the outside towards the instance. A rule cuts off the start of some chains. A number has a chain
/// for each side, and a level or a missing value is a chain of one slot.
///
/// Invariant: each slot that can be cut off ends with a value that a dissenting row has, since a cut anywhere
/// else only loses agreeing rows.
class CutTable {
 public:
  /// The slots from `first` up to `end` can be cut off.
  struct Chain {
    Index column;
    std::int32_t first;
    std::int32_t end;
  };
  using Ranks = std::vector<std::int32_t>;

  /// `agrees` has an entry for each row. All `columns` must then be added.
  CutTable(std::vector<std::uint8_t> agrees, Index columns)
      : agrees_(std::move(agrees)), columns_(columns), slots_(agrees_.size() * columns) {}

  /// `ranks` numbers each row's value, from 0 up to `values`. Each of `orders` lists the values of one chain,
  /// outermost first. A value that is in none is always kept. A column that `continues` the one before it
  /// makes one condition with that.
  void add_column(const Ranks& ranks, Index values, const std::vector<Ranks>& orders,
                  bool continues = false) {
    const Index column = std::ssize(first_chains_) - 1;
    condition_of_.push_back(continues ? condition_of_.back() : column);
    std::vector<bool> has_dissent(values);
    for (Index row = 0; row < rows(); ++row) {
      if (!agrees(row)) has_dissent[ranks[row]] = true;
    }
    // What is always kept gets a chain too, with nothing to cut off, so that no slot is a special case.
    Ranks slot_of(values, slots());
    chains_.push_back({column, slots(), slots()});
    chain_of_.push_back(chains() - 1);
    for (const Ranks& order : orders) {
      const std::int32_t first = slots();
      std::size_t placed = 0;
      for (std::size_t k = 0; k < order.size(); ++k) {
        if (!has_dissent[order[k]]) continue;
        for (; placed <= k; ++placed) slot_of[order[placed]] = slots();
        chain_of_.push_back(chains());
      }
      if (slots() > first) chains_.push_back({column, first, slots()});
    }
    first_chains_.push_back(chains());
    for (Index row = 0; row < rows(); ++row) slots_[row * columns_ + column] = slot_of[ranks[row]];
  }

  [[nodiscard]] Index rows() const { return std::ssize(agrees_); }
  [[nodiscard]] Index columns() const { return columns_; }
  [[nodiscard]] Index chains() const { return std::ssize(chains_); }
  [[nodiscard]] std::int32_t slots() const { return static_cast<std::int32_t>(chain_of_.size()); }
  [[nodiscard]] bool agrees(Index row) const { return agrees_[row] != 0; }
  [[nodiscard]] std::int32_t slot(Index row, Index column) const { return slots_[row * columns_ + column]; }
  [[nodiscard]] const Chain& chain(Index c) const { return chains_[c]; }
  [[nodiscard]] Index chain_of(std::int32_t slot) const { return chain_of_[slot]; }
  /// The first column of its condition.
  [[nodiscard]] Index condition_of(Index column) const { return condition_of_[column]; }
  /// A column's chains end where those of the next begin.
  [[nodiscard]] Index first_chain(Index column) const { return first_chains_[column]; }

  [[nodiscard]] Cuts no_cuts() const {
    Cuts cuts;
    for (const Chain& each : chains_) cuts.push_back(each.first);
    return cuts;
  }
  [[nodiscard]] bool keeps(const Cuts& cuts, Index row, Index column) const {
    const std::int32_t own = slot(row, column);
    return own >= cuts[chain_of_[own]];
  }
  /// Whether the rule has a condition on this column.
  [[nodiscard]] bool limits(const Cuts& cuts, Index column) const {
    for (Index c = first_chain(column); c < first_chain(column + 1); ++c) {
      if (cuts[c] > chains_[c].first) return true;
    }
    return false;
  }

  /// Counts some rows in all, and `by_slot`. Nearly all of a search's time goes here and on those counts.
  RowCount count(std::span<const std::int32_t> some, std::vector<RowCount>& by_slot) const {
    by_slot.assign(slots(), {});
    RowCount total;
    for (const std::int32_t row : some) {
      const RowCount one{1, agrees_[row]};
      total += one;
      for (const std::int32_t own : std::span(slots_).subspan(row * columns_, columns_)) by_slot[own] += one;
    }
    return total;
  }

  /// The steps that counting so many rows takes, with a look at each slot.
  [[nodiscard]] std::int64_t work_of_counting(Index some) const {
    constexpr std::int64_t overhead = 100;
    return some * columns_ + 2 * std::int64_t{slots()} + overhead;
  }

 private:
  std::vector<std::uint8_t> agrees_;
  Index columns_;
  std::vector<std::int32_t> slots_;  ///< Row by row.
  std::vector<Chain> chains_;
  std::vector<Index> chain_of_;
  std::vector<Index> first_chains_{0};
  std::vector<Index> condition_of_;
};

/// What a rule must reach, and the best one so far.
class RuleGoal {
 public:
  RuleGoal(Index rows, Index conditions, double precision) : conditions_(conditions), least_agreeing_{1} {
    // By the division that gives the reported precision, so that rounding never puts that under the goal.
    std::int32_t least = 1;
    for (Index covered = 1; covered <= rows; ++covered) {
      while (least / static_cast<double>(covered) < precision) ++least;
      least_agreeing_.push_back(least);
    }
  }

  [[nodiscard]] Index conditions() const { return conditions_; }
  /// Never for no rows.
  [[nodiscard]] bool is_precise(RowCount count) const {
    return count.agreeing >= least_agreeing_[count.rows];
  }
  /// The most rows of a precise rule with so many that agree.
  [[nodiscard]] std::int32_t most_rows(std::int32_t agreeing) const {
    const auto beyond = std::upper_bound(least_agreeing_.begin() + 1, least_agreeing_.end(), agreeing);
    return static_cast<std::int32_t>(beyond - least_agreeing_.begin() - 1);
  }
  /// Whether some part of these rows might be precise, and more than the best.
  [[nodiscard]] bool has_room(RowCount count) const {
    return count.rows > best_.rows && count.agreeing >= least_agreeing_[best_.rows + 1];
  }

  /// Has no rows until a rule is found.
  [[nodiscard]] RowCount best() const { return best_; }
  [[nodiscard]] const Cuts& best_cuts() const { return best_cuts_; }
  void improve(Cuts cuts, RowCount count) {
    best_cuts_ = std::move(cuts);
    best_ = count;
  }

 private:
  Index conditions_;
  std::vector<std::int32_t> least_agreeing_;  ///< For each number of rows.
  RowCount best_;
  Cuts best_cuts_;
};

}  // namespace explore::detail
