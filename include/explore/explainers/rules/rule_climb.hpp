#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/core/random.hpp"
#include "explore/explainers/rules/cut_table.hpp"

namespace explore::detail {

/// Finds good rules by iterated local search, and proves nothing.
///
/// The precision is relaxed to a price (a Lagrange multiplier): a rule is worth its agreeing rows less the
/// price of its dissenting ones. Given the other conditions, one count then gives the best condition on every
/// column. The price rises until the rule is precise, and each precise rule on the way is offered to the
/// goal.
class RuleClimb {
 public:
  /// The table and the goal must outlive this.
  RuleClimb(const CutTable& table, RuleGoal& goal, std::uint64_t seed)
      : table_(table), goal_(goal), random_(seed), cuts_(table.no_cuts()), failures_(table.rows()) {}

  /// Goes on for at least `work` steps, and at least one trial.
  /// @throws GaveOut
  void run(std::int64_t work, Meter& meter) {
    work_ = 0;
    do {
      try_once(meter);
    } while (work_ < work);
  }

 private:
  static constexpr Index no_column = -1;
  static constexpr int most_prices = 16;
  static constexpr double price_growth = 1.4;
  /// Other trials start from the best rule or from the last one, which keeps them from circling.
  static constexpr double chance_of_fresh_start = 0.2;

  [[nodiscard]] bool tosses_heads() { return random_.below(2) == 0; }

  void try_once(Meter& meter) {
    const bool is_first = trials_++ == 0;
    const bool starts_afresh = goal_.best().rows == 0 || random_.uniform() < chance_of_fresh_start;
    if (starts_afresh) {
      adopt(table_.no_cuts());
      // At the odds of the class, all rows together are worth nothing.
      const RowCount all = count_covered(meter);
      price_ = (all.agreeing + 1.0) / (all.dissenting() + 1.0);
      if (!is_first) price_ *= std::exp(random_.normal());
    } else {
      if (tosses_heads()) adopt(goal_.best_cuts());
      price_ = best_price_ / price_growth * std::exp(random_.normal() / 2);
    }
    if (!is_first) shake(meter);
    for (int step = 0; step < most_prices; ++step) {
      const RowCount covered = settle(meter);
      if (goal_.is_precise(covered) || !goal_.has_room(covered)) return;
      price_ *= price_growth;
    }
  }

  /// Puts a column that is chosen partly by chance in the place of some conditions.
  void shake(Meter& meter) {
    for (const Index column : std::vector(limited_)) {
      if (tosses_heads()) lift(column);
    }
    while (std::ssize(limited_) < goal_.conditions()) {
      const std::size_t before = limited_.size();
      add_condition(true, meter);
      if (limited_.size() == before) return;
    }
  }

  /// Replaces one condition after another with the best, until none gains.
  RowCount settle(Meter& meter) {
    RowCount covered;
    double worth = -infinity<double>;
    const Index places = std::min(goal_.conditions(), table_.columns());
    Index turns_without_gain = 0;
    while (turns_without_gain < places) {
      // After a gain, a free place is tried first.
      const bool replaces = std::ssize(limited_) >= places || turns_without_gain > 0;
      if (replaces && !limited_.empty()) lift(limited_.front());
      // It counts two columns of one condition as two, so a rule of the proof's may have too many.
      while (std::ssize(limited_) >= places) lift(limited_.front());
      covered = add_condition(false, meter);
      turns_without_gain = worth_of(covered) > worth ? 0 : turns_without_gain + 1;
      worth = std::max(worth, worth_of(covered));
    }
    return covered;
  }

  [[nodiscard]] double worth_of(RowCount count) const { return count.agreeing - price_ * count.dissenting(); }

  /// Adds the condition that gains most, if any gains. Returns what the rule then covers.
  RowCount add_condition(bool by_chance, Meter& meter) {
    const RowCount covered = count_covered(meter);
    Index chosen = no_column;
    RowCount chosen_loss;
    double greatest_gain = 0;
    for (Index column = 0; column < table_.columns(); ++column) {
      if (std::count(limited_.begin(), limited_.end(), column) > 0) continue;
      const RowCount loss = propose(column);
      offer_near_proposal(column, covered - loss);
      const double gain = -worth_of(loss) * (by_chance ? random_.uniform() : 1);
      if (gain <= greatest_gain) continue;
      greatest_gain = gain;
      chosen = column;
      chosen_loss = loss;
    }
    if (chosen != no_column) impose(chosen, proposed_);
    return covered - chosen_loss;
  }

  RowCount count_covered(Meter& meter) {
    meter.charge();
    covered_.clear();
    for (std::int32_t row = 0; row < table_.rows(); ++row) {
      if (failures_[row] == 0) covered_.push_back(row);
    }
    work_ += table_.work_of_counting(std::ssize(covered_)) + 4 * table_.rows();
    return table_.count(covered_, by_slot_);
  }

  /// Cuts each of the column's chains where that gains most. Returns the rows that this loses.
  RowCount propose(Index column) {
    RowCount total;
    for (Index c = table_.first_chain(column); c < table_.first_chain(column + 1); ++c) {
      const CutTable::Chain chain = table_.chain(c);
      proposed_[c] = chain.first;
      proposed_loss_[c] = {};
      RowCount loss;
      double least_worth = 0;
      for (std::int32_t slot = chain.first; slot < chain.end; ++slot) {
        loss += by_slot_[slot];
        if (worth_of(loss) >= least_worth) continue;
        least_worth = worth_of(loss);
        proposed_[c] = slot + 1;
        proposed_loss_[c] = loss;
      }
      total += proposed_loss_[c];
    }
    return total;
  }

  /// The best rule is seldom the best at any price, so each cut in turn goes to where it is just precise.
  void offer_near_proposal(Index column, RowCount proposal) {
    const Index first = table_.first_chain(column);
    const Index end = table_.first_chain(column + 1);
    for (Index c = first; c < end; ++c) {
      RowCount covered = proposal;
      covered += proposed_loss_[c];
      std::int32_t cut = table_.chain(c).first;
      while (cut < table_.chain(c).end && goal_.has_room(covered) && !goal_.is_precise(covered))
        covered = covered - by_slot_[cut++];
      if (!goal_.has_room(covered) || !goal_.is_precise(covered)) continue;
      Cuts cuts = cuts_;
      std::copy(proposed_.begin() + first, proposed_.begin() + end, cuts.begin() + first);
      cuts[c] = cut;
      goal_.improve(std::move(cuts), covered);
      best_price_ = price_;
    }
  }

  void adopt(const Cuts& cuts) {
    while (!limited_.empty()) lift(limited_.back());
    for (Index column = 0; column < table_.columns(); ++column) {
      if (table_.limits(cuts, column)) impose(column, cuts);
    }
  }

  void impose(Index column, const Cuts& cuts) {
    for (Index c = table_.first_chain(column); c < table_.first_chain(column + 1); ++c) cuts_[c] = cuts[c];
    add_to_failures(column, 1);
    limited_.push_back(column);
  }

  void lift(Index column) {
    add_to_failures(column, -1);
    for (Index c = table_.first_chain(column); c < table_.first_chain(column + 1); ++c)
      cuts_[c] = table_.chain(c).first;
    std::erase(limited_, column);
  }

  void add_to_failures(Index column, std::int32_t step) {
    for (Index row = 0; row < table_.rows(); ++row)
      failures_[row] += table_.keeps(cuts_, row, column) ? 0 : step;
  }

  const CutTable& table_;
  RuleGoal& goal_;
  Random random_;
  Cuts cuts_;
  std::vector<Index> limited_;          ///< The columns that have a condition, the oldest first.
  std::vector<std::int32_t> failures_;  ///< For each row, the conditions that it fails.
  double price_ = 1;
  double best_price_ = 1;  ///< At which the climb last improved on the best rule.
  std::int64_t trials_ = 0;
  std::int64_t work_ = 0;

  std::vector<std::int32_t> covered_;
  std::vector<RowCount> by_slot_;
  Cuts proposed_ = Cuts(table_.chains());
  std::vector<RowCount> proposed_loss_ = std::vector<RowCount>(table_.chains());
};

}  // namespace explore::detail
