#pragma once

#include <array>
#include <utility>
#include <vector>

#include "explore/regions/pairs/quest.hpp"

// What it takes to violate each property, as margins of the two runs' scores.
namespace explore::detail::pairs {

/// For each run, the score that stands for each of the first run's.
using ScoreOrder = std::array<std::vector<Index>, 2>;

/// Score `winner` less score `loser`, in one run. It holds where the first beats the second: ties go to the
/// lower class.
[[nodiscard]] inline Margin beating(const ScoreOrder& order, Side side, Index winner, Index loser) {
  Margin margin{.is_strict = order[side][winner] > order[side][loser]};
  margin.weights[side].resize(order[side].size());
  margin.weights[side][order[side][winner]] = 1;
  margin.weights[side][order[side][loser]] = -1;
  return margin;
}

/// The sum of a margin of the first run and one of the second.
[[nodiscard]] inline Margin sum_of(const Margin& first, const Margin& second) {
  return {.weights = {first.weights[first_run], second.weights[second_run]},
          .is_strict = first.is_strict || second.is_strict};
}

/// Some class beats this one.
[[nodiscard]] inline std::vector<Goal> goals_against(const ScoreOrder& order, Index own) {
  std::vector<Goal> goals;
  for (Index rival = 0; rival < std::ssize(order[first_run]); ++rival) {
    if (rival != own) goals.push_back({beating(order, first_run, rival, own)});
  }
  return goals;
}

/// The first run predicts `own`, and in the second some rival beats that. The rival must then have gained on
/// it, which is quick to refute where the runs are much alike.
[[nodiscard]] inline std::vector<Goal> goals_of_leaving(const ScoreOrder& order, Index own) {
  const Index classes = std::ssize(order[first_run]);
  std::vector<Goal> goals;
  for (Index rival = 0; rival < classes; ++rival) {
    if (rival == own) continue;
    const Margin loses = beating(order, second_run, rival, own);
    Goal goal{sum_of(beating(order, first_run, own, rival), loses), loses};
    goal[0].is_implied = true;
    for (Index other = 0; other < classes; ++other) {
      if (other != own) goal.push_back(beating(order, first_run, own, other));
    }
    goals.push_back(std::move(goal));
  }
  return goals;
}

/// The worth of a pair is how far the lead of class `own` in run `high` exceeds that in the other run.
///
/// A lead is the least of the margins over each rival, so that is the greatest, over the other run's rivals
/// j, of the least, over this run's rivals i, of (high[own] - high[i]) + (other[j] - other[own]).
[[nodiscard]] inline std::vector<Goal> goals_of_excess(const ScoreOrder& order, Side high, Index own) {
  const Index classes = std::ssize(order[first_run]);
  std::vector<Goal> goals;
  for (Index j = 0; j < classes; ++j) {
    if (j == own) continue;
    Goal& goal = goals.emplace_back();
    for (Index i = 0; i < classes; ++i) {
      if (i == own) continue;
      Margin excess = high == first_run
                          ? sum_of(beating(order, first_run, own, i), beating(order, second_run, j, own))
                          : sum_of(beating(order, first_run, j, own), beating(order, second_run, own, i));
      excess.is_strict = true;
      goal.insert(i == j ? goal.begin() : goal.end(), std::move(excess));  // That one cancels.
    }
  }
  return goals;
}

}  // namespace explore::detail::pairs
