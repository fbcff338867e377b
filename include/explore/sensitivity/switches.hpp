#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/sensitivity/changes.hpp"

namespace explore::detail {

/// The categories that have a choice in a ChangeSpace, and its one-hot groups. Each takes one of a few
/// assignments.
template <std::floating_point Scalar>
struct Switches {
  using Assignment = std::vector<std::pair<Index, Scalar>>;

  std::vector<std::vector<Assignment>> choices;
  std::vector<bool> includes;  ///< For each feature.

  explicit Switches(const ChangeSpace<Scalar>& space) : includes(space.x.size()) {
    for (Index i = 0; i < space.x.size(); ++i) {
      if (space.other_codes[i].empty()) continue;
      includes[i] = true;
      choices.emplace_back();
      for (const Scalar code : space.codes_of(i)) {
        if (!space.gap_at(i, code)) choices.back().push_back({{i, code}});
      }
    }
    for (std::size_t g = 0; g < space.one_hot.size(); ++g) {
      const std::vector<Index>& group = space.one_hot[g];
      for (const Index i : group) includes[i] = true;
      std::vector<Index> levels = group;
      if (space.may_be_all_zero[g]) levels.push_back(OneHotGroup::baseline);
      choices.emplace_back();
      for (const Index hot : levels) {
        Assignment assignment;
        for (const Index i : group) assignment.emplace_back(i, i == hot ? 1 : 0);
        const bool allowed = std::all_of(assignment.begin(), assignment.end(), [&](const auto& entry) {
          return space.box.lower[entry.first] <= entry.second && entry.second <= space.box.upper[entry.first];
        });
        if (allowed) choices.back().push_back(std::move(assignment));
      }
    }
  }

  /// Fixes its features in a box. True if that changes the instance.
  static bool assign(const Assignment& assignment, const ChangeSpace<Scalar>& space, Box<Scalar>& box) {
    bool changed = false;
    for (const auto& [i, value] : assignment) {
      box.lower[i] = box.upper[i] = value;
      changed = changed || space.is_changed(i, value);
    }
    return changed;
  }
};

}  // namespace explore::detail
