#pragma once

#include <algorithm>
#include <cstdint>

#include "explore/explainers/rules/rule_branching.hpp"
#include "explore/explainers/rules/rule_climb.hpp"

namespace explore::detail {

/// When a search for a rule gives up its proof, if no meter stops it first.
enum class Persistence {
  brief,  ///< After about a tenth of a second's counted work, by when the rule seldom improves.
  usual,  ///< After four times that.
  endless,
};

/// For a rule that was asked for. Any budget but the default is used in full.
[[nodiscard]] inline Persistence persistence_under(const Meter& meter) {
  return meter.is_thrifty() ? Persistence::usual : Persistence::endless;
}

/// The steps of the longest turn. A large background needs more than others to climb at all.
[[nodiscard]] inline std::int64_t last_turn(const CutTable& table, Persistence persistence) {
  if (persistence == Persistence::endless) return std::int64_t{1} << 61;
  const std::int64_t brief = std::max<std::int64_t>(1 << 24, 32 * table.work_of_counting(table.rows()));
  return persistence == Persistence::brief ? brief : 4 * brief;
}

/// Improves the goal's best rule until that is proven the greatest, and otherwise says why it stopped.
///
/// The climb and the proof take turns, each time with twice the work. Their turns are counted and never
/// timed, so a search that ends by itself has the same rule under any budget.
[[nodiscard]] inline Stop search_rules(const CutTable& table, RuleGoal& goal, std::uint64_t seed,
                                       Persistence persistence, Meter& meter) {
  constexpr std::int64_t first_turn = 1 << 15;
  RuleClimb climb(table, goal, seed);
  try {
    for (std::int64_t work = first_turn; work <= last_turn(table, persistence); work *= 2) {
      climb.run(work / 2, meter);  // It keeps what it has, while the proof starts again.
      if (RuleBranching(table, goal, meter).run(work)) return std::nullopt;
    }
  } catch (const GaveOut& ending) {
    return ending.reason;
  }
  return StopReason::outlook;
}

}  // namespace explore::detail
