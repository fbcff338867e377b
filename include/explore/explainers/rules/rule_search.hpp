#pragma once

#include <algorithm>
#include <cstdint>

#include "explore/explainers/rules/rule_branching.hpp"
#include "explore/explainers/rules/rule_climb.hpp"

namespace explore::detail {

/// Improves the goal's best rule until that is proven the greatest, and otherwise says why it stopped.
///
/// The climb and the proof take turns, each time with twice the work. Their turns are counted and never
/// timed, so a search that ends by itself has the same rule under any budget. Unless it `insists`, it ends
/// after a fixed amount of work.
[[nodiscard]] inline Stop search_rules(const CutTable& table, RuleGoal& goal, std::uint64_t seed,
                                       bool insists, Meter& meter) {
  constexpr std::int64_t first_turn = 1 << 15;
  constexpr std::int64_t longest_turn = std::int64_t{1} << 60;
  // All turns up to this one take about half a second. A large background needs more to climb at all.
  const std::int64_t last_turn = std::max<std::int64_t>(1 << 26, 128 * table.work_of_counting(table.rows()));
  RuleClimb climb(table, goal, seed);
  try {
    for (std::int64_t work = first_turn; insists || work <= last_turn;
         work = std::min(2 * work, longest_turn)) {
      climb.run(work / 2, meter);  // It keeps what it has, while the proof starts again.
      if (RuleBranching(table, goal, meter).run(work)) return std::nullopt;
    }
  } catch (const GaveOut& ending) {
    return ending.reason;
  }
  return StopReason::outlook;
}

}  // namespace explore::detail
