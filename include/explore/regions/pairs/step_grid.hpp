#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "explore/regions/pairs/leaf_sum.hpp"

namespace explore::detail::pairs {

/// For each axis, the steps that are left of it, rising. None is empty.
using LiveSteps = std::vector<std::vector<std::int32_t>>;

/// Cuts each axis of a cell into *steps*, on which some sums are constant: first the intervals between the
/// thresholds, rising, and then each level.
class StepGrid {
 public:
  /// Fills in the classes of the sums' edges. `space` must outlive this.
  /// @throws GaveOut
  StepGrid(const PairSpace& space, const Cell& cell, std::vector<LeafSum>& sums, Labour& labour)
      : space_(&space), axes_(cell.size()) {
    for_each_edge(sums, [&](LeafSum&, const Edge& edge) { add_starts(edge); });
    for (Index a = 0; a < std::ssize(cell); ++a) {
      Axis& axis = axes_[a];
      if (cell[a].has_numbers()) axis.starts.push_back(cell[a].lower);
      std::sort(axis.starts.begin(), axis.starts.end());
      axis.starts.erase(std::unique(axis.starts.begin(), axis.starts.end()), axis.starts.end());
      axis.end = cell[a].upper;
      axis.levels = cell[a].levels.list();
    }
    std::size_t entries = 0;
    for_each_edge(sums, [&](LeafSum& sum, Edge& edge) {
      classify(edge);
      edge.first_message = sum.messages;
      sum.messages += edge.classes();
      entries += edge.class_of.size() + edge.classes() * edge.conditions.size() / 2;
      if (entries > most_entries) throw GaveOut(StopReason::capacity);
      labour.charge(std::ssize(edge.class_of) + 150 * std::ssize(edge.conditions));
    });
  }

  [[nodiscard]] Index steps(Index a) const { return number_steps(a) + std::ssize(axes_[a].levels); }
  [[nodiscard]] Index number_steps(Index a) const { return std::ssize(axes_[a].starts); }

  [[nodiscard]] Values values(Index a, Index step) const {
    const Axis& axis = axes_[a];
    if (step >= number_steps(a)) return Values::only({.level = axis.levels[step - number_steps(a)]});
    const bool is_last = step + 1 == number_steps(a);
    return {axis.starts[step], is_last ? axis.end : space_->trait(a).next_below(axis.starts[step + 1])};
  }

 private:
  static constexpr std::size_t most_entries = std::size_t{1} << 27;

  struct Axis {
    std::vector<double> starts;
    double end = 0;
    std::vector<Index> levels;
  };

  template <class Visit>
  static void for_each_edge(std::vector<LeafSum>& sums, const Visit& visit) {
    for (LeafSum& sum : sums) {
      for (LeafTerm& term : sum.terms) {
        for (Edge& edge : term.edges) visit(sum, edge);
      }
    }
  }

  void add_starts(const Edge& edge) {
    std::vector<double>& starts = axes_[edge.axis].starts;
    for (const Values& condition : edge.conditions) {
      if (!condition.has_numbers()) continue;
      starts.push_back(condition.lower);
      if (condition.upper < edge.conditions[0].upper)
        starts.push_back(space_->trait(edge.axis).next_above(condition.upper));
    }
  }

  /// The first step of a condition's numbers, and the one after its last.
  [[nodiscard]] std::pair<Index, Index> steps_of(Index a, const Values& condition) const {
    if (!condition.has_numbers()) return {0, 0};
    const std::vector<double>& starts = axes_[a].starts;
    return {std::lower_bound(starts.begin(), starts.end(), condition.lower) - starts.begin(),
            std::upper_bound(starts.begin(), starts.end(), condition.upper) - starts.begin()};
  }

  void classify(Edge& edge) const {
    const Index numbers = number_steps(edge.axis);
    std::vector<bool> begins_class(numbers + 1);
    for (const Values& condition : edge.conditions) {
      const auto [first, end] = steps_of(edge.axis, condition);
      begins_class[first] = begins_class[end] = true;
    }
    std::int32_t classes = 0;
    for (Index step = 0; step < numbers; ++step) {
      classes += begins_class[step] ? 1 : 0;
      edge.class_of.push_back(classes - 1);
    }
    for (const Values& condition : edge.conditions) {
      const auto [first, end] = steps_of(edge.axis, condition);
      std::vector<std::int32_t>& members = edge.members.emplace_back();
      for (std::int32_t c = first < end ? edge.class_of[first] : 0;
           first < end && c <= edge.class_of[end - 1]; ++c)
        members.push_back(c);
    }

    std::map<std::vector<bool>, std::int32_t> class_by_conditions;
    std::vector<bool> meets(edge.conditions.size());
    for (const Index level : axes_[edge.axis].levels) {
      for (std::size_t k = 0; k < meets.size(); ++k) meets[k] = edge.conditions[k].levels.contains(level);
      const auto [entry, is_new] = class_by_conditions.try_emplace(meets, classes);
      edge.class_of.push_back(entry->second);
      if (!is_new) continue;
      for (std::size_t k = 0; k < meets.size(); ++k) {
        if (meets[k]) edge.members[k].push_back(classes);
      }
      ++classes;
    }
  }

  const PairSpace* space_;
  std::vector<Axis> axes_;
};

}  // namespace explore::detail::pairs
