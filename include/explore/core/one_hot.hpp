#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

#include "explore/core/feature.hpp"

namespace explore::detail {

/// Columns of 0 and 1 that count as one category. A level is named by the column that is 1 in it.
struct OneHotGroup {
  static constexpr Index baseline = -1;  ///< The level in which none is.

  std::vector<Index> columns{};
  bool has_baseline = false;

  template <std::floating_point Scalar>
  [[nodiscard]] Index level_of(const Vector<Scalar>& x) const {
    const auto set = std::find_if(columns.begin(), columns.end(), [&](Index i) { return x[i] == 1; });
    return set == columns.end() ? baseline : *set;
  }

  /// The column at which the group's results for x are reported: the one that is set, or else the first.
  template <std::floating_point Scalar>
  [[nodiscard]] Index speaker(const Vector<Scalar>& x) const {
    const Index level = level_of(x);
    return level == baseline ? columns.front() : level;
  }

  /// The levels that x could switch to. A group with a missing value stays as it is.
  template <std::floating_point Scalar>
  [[nodiscard]] std::vector<Index> other_levels(const Vector<Scalar>& x) const {
    if (x(columns).hasNaN()) return {};
    std::vector<Index> levels = columns;
    if (has_baseline) levels.push_back(baseline);
    std::erase(levels, level_of(x));
    return levels;
  }

  template <std::floating_point Scalar>
  [[nodiscard]] Vector<Scalar> switched(Vector<Scalar> x, Index level) const {
    for (const Index i : columns) x[i] = i == level ? 1 : 0;
    return x;
  }
};

template <std::floating_point Scalar>
[[nodiscard]] std::vector<OneHotGroup> one_hot_groups(const Features<Scalar>& features) {
  std::map<Index, OneHotGroup> by_number;
  for (Index i = 0; i < std::ssize(features); ++i) {
    if (!features[i].one_hot) continue;
    OneHotGroup& group = by_number[features[i].one_hot->group];
    group.columns.push_back(i);
    group.has_baseline = group.has_baseline || features[i].one_hot->has_baseline;
  }
  std::vector<OneHotGroup> groups;
  for (auto& entry : by_number) groups.push_back(std::move(entry.second));
  return groups;
}

/// For each feature, the one at which its results for x are reported: itself, unless it is in a group.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> speakers(const Features<Scalar>& features, const Vector<Scalar>& x) {
  std::vector<Index> result(features.size());
  std::iota(result.begin(), result.end(), 0);
  for (const OneHotGroup& group : one_hot_groups(features)) {
    const Index speaker = group.speaker(x);
    for (const Index i : group.columns) result[i] = speaker;
  }
  return result;
}

}  // namespace explore::detail
