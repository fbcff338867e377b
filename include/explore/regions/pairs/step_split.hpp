#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "explore/regions/pairs/messages.hpp"

namespace explore::detail::pairs {

/// Parts the live steps of one axis: those from position `first` up to `end`, and the rest.
struct StepSplit {
  Index axis = 0;
  Index first = 0;
  Index end = 0;
};

/// The split about which the terms disagree most. Some term still varies.
///
/// Steps whose beliefs nearly tie are those that the relaxation mixes, and a term's message says how much it
/// prefers some of them to the rest. So each step gets a weight that falls with its belief, by e for each
/// `temperature`, and a split scores the covariances between its side and each term's message.
[[nodiscard]] inline StepSplit most_disputed(const Messages& messages, const StepGrid& grid,
                                             const LiveSteps& live, double temperature) {
  std::vector<std::vector<double>> weights(live.size());
  std::vector<std::vector<double>> scores(live.size());  // Of the numbers up to a step, or of a level alone.
  for (std::size_t a = 0; a < live.size(); ++a) {
    const std::vector<double>& beliefs = messages.beliefs(static_cast<Index>(a));
    const double top = *std::max_element(beliefs.begin(), beliefs.end());
    for (const double belief : beliefs) weights[a].push_back(std::exp((belief - top) / temperature));
    const double total = std::accumulate(weights[a].begin(), weights[a].end(), 0.0);
    for (double& weight : weights[a]) weight /= total;
    scores[a].resize(beliefs.size());
  }
  const auto is_number = [&](Index a, Index s) { return live[a][s] < grid.number_steps(a); };

  std::vector<std::vector<bool>> is_seen(live.size());  // Only a split that some term can see makes progress.
  for (const LiveSum::LiveEdge& edge : messages.sum().edges) {
    const Index a = edge.axis;
    const Index count = std::ssize(live[a]);
    const std::int32_t* class_of = &messages.sum().class_of[edge.first_step];
    is_seen[a].resize(count);
    double mean = 0;
    for (Index s = 0; s < count; ++s) mean += weights[a][s] * messages.message(edge, s);
    double covariance = 0;
    for (Index s = 0; s < count; ++s) {
      if (!is_number(a, s)) covariance = 0;
      covariance += weights[a][s] * (messages.message(edge, s) - mean);
      scores[a][s] += std::abs(covariance);
      if (!is_number(a, s) || (s + 1 < count && class_of[s] != class_of[s + 1])) is_seen[a][s] = true;
    }
  }

  StepSplit best;
  double highest = -1;
  for (Index a = 0; a < std::ssize(live); ++a) {
    for (Index s = 0; s < std::ssize(is_seen[a]); ++s) {
      if (!is_seen[a][s] || scores[a][s] <= highest) continue;
      highest = scores[a][s];
      best = {a, is_number(a, s) ? 0 : s, s + 1};
    }
  }
  return best;
}

}  // namespace explore::detail::pairs
