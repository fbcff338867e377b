#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "explore/regions/pairs/step_grid.hpp"

namespace explore::detail::pairs {

/// A LeafSum cut down to the live steps: only the leaves that they reach, the edges that still tell those
/// apart, and the terms that still vary. Classes and conditions are numbered anew, through the whole sum. Its
/// buffers only grow.
class LiveSum {
 public:
  /// Positions in one of the lists below.
  struct Run {
    std::int32_t first = 0;
    std::int32_t end = 0;

    [[nodiscard]] std::int32_t size() const { return end - first; }
  };
  struct LiveEdge {
    Index axis = 0;
    std::size_t first_step = 0;  ///< In `class_of`, which has an entry for each live step of the axis.
    Run classes{};
    Run conditions{};
  };
  struct LiveTerm {
    Run edges{};
    Run leaves{};
    std::size_t first_asked = 0;  ///< In `asked`, which has a condition for each leaf and edge.
  };

  std::vector<LiveTerm> terms;
  std::vector<LiveEdge> edges;
  std::vector<std::int32_t> class_of;
  std::vector<std::size_t> message_of;  ///< By class: its place among the LeafSum's messages.
  std::vector<Run> conditions;          ///< Each is a run of `members`.
  std::vector<std::int32_t> members;
  std::vector<double> values;  ///< By leaf.
  std::vector<std::int32_t> asked;
  double constant = 0;
  /// If each term took its greatest leaf. -infinity if the steps hold no pair.
  double greatest = 0;

  /// Returns the operations that it took.
  std::int64_t cut(const LeafSum& sum, const LiveSteps& live) {
    terms.clear();
    edges.clear();
    class_of.clear();
    message_of.clear();
    conditions.clear();
    members.clear();
    values.clear();
    asked.clear();
    constant = sum.constant;
    greatest = sum.constant;
    operations_ = 0;
    for (const LeafTerm& term : sum.terms) cut(term, live);
    return 3 * operations_ + 6 * size();
  }

  /// The entries that a pass over it reads.
  [[nodiscard]] std::int64_t size() const {
    return std::ssize(class_of) + std::ssize(members) + std::ssize(asked) + 2 * std::ssize(conditions) +
           2 * std::ssize(message_of) + 10 * std::ssize(edges);
  }

 private:
  enum class Reach : std::uint8_t { none, some, all };
  static constexpr std::int32_t unnumbered = -1;

  void cut(const LeafTerm& term, const LiveSteps& live) {
    const std::size_t width = term.edges.size();
    find_reaches(term, live);
    reached_.clear();
    tells_apart_.assign(width, 0);
    Interval<double> span{infinity<double>, -infinity<double>};
    for (std::size_t leaf = 0; leaf < term.values.size(); ++leaf) {
      const std::int32_t* own = &term.conditions[leaf * width];
      std::size_t e = 0;
      while (e < width && reaches_[first_reach_[e] + own[e]] != Reach::none) ++e;
      if (e < width) continue;
      reached_.push_back(leaf);
      span = {std::min(span.lower, term.values[leaf]), std::max(span.upper, term.values[leaf])};
      for (e = 0; e < width; ++e)
        tells_apart_[e] |= reaches_[first_reach_[e] + own[e]] == Reach::some ? 1 : 0;
    }
    operations_ += std::ssize(term.conditions) + 20;
    greatest += span.upper;
    if (span.lower < span.upper) {
      add_term(term, live);
    } else {
      constant += span.upper;
    }
  }

  /// How many of the live steps meet each condition of each edge.
  void find_reaches(const LeafTerm& term, const LiveSteps& live) {
    reaches_.clear();
    first_reach_.clear();
    for (const Edge& edge : term.edges) {
      is_live_.assign(edge.classes(), 0);
      for (const std::int32_t step : live[edge.axis]) is_live_[edge.class_of[step]] = 1;
      const auto live_classes = std::count(is_live_.begin(), is_live_.end(), 1);
      first_reach_.push_back(reaches_.size());
      for (const std::vector<std::int32_t>& classes : edge.members) {
        Index met = 0;
        for (const std::int32_t c : classes) met += is_live_[c];
        reaches_.push_back(met == 0 ? Reach::none : met == live_classes ? Reach::all : Reach::some);
        operations_ += 4 + std::ssize(classes);
      }
      operations_ += 20 + std::ssize(live[edge.axis]);
    }
  }

  void add_term(const LeafTerm& term, const LiveSteps& live) {
    const auto width = static_cast<std::size_t>(std::count(tells_apart_.begin(), tells_apart_.end(), 1));
    LiveTerm made{{count_of(edges)}, {count_of(values)}, asked.size()};
    for (const std::size_t leaf : reached_) values.push_back(term.values[leaf]);
    asked.resize(asked.size() + reached_.size() * width);
    for (std::size_t e = 0, column = 0; e < term.edges.size(); ++e) {
      if (tells_apart_[e] == 0) continue;
      const Edge& edge = term.edges[e];
      LiveEdge& added = add_edge(edge, live[edge.axis]);
      new_condition_.assign(edge.members.size(), unnumbered);
      for (std::size_t k = 0; k < reached_.size(); ++k) {
        std::int32_t old = term.conditions[reached_[k] * term.edges.size() + e];
        if (reaches_[first_reach_[e] + old] == Reach::all) old = 0;
        if (new_condition_[old] == unnumbered) new_condition_[old] = add_condition(edge.members[old]);
        asked[made.first_asked + k * width + column] = new_condition_[old];
      }
      added.conditions.end = count_of(conditions);
      ++column;
    }
    made.edges.end = count_of(edges);
    made.leaves.end = count_of(values);
    terms.push_back(made);
  }

  LiveEdge& add_edge(const Edge& edge, const std::vector<std::int32_t>& steps) {
    LiveEdge made{edge.axis, class_of.size(), {count_of(message_of)}, {count_of(conditions)}};
    new_class_.assign(edge.classes(), unnumbered);
    for (const std::int32_t step : steps) {
      const std::int32_t old = edge.class_of[step];
      if (new_class_[old] == unnumbered) {
        new_class_[old] = count_of(message_of);
        message_of.push_back(edge.first_message + old);
      }
      class_of.push_back(new_class_[old]);
    }
    made.classes.end = count_of(message_of);
    return edges.emplace_back(made);
  }

  [[nodiscard]] std::int32_t add_condition(const std::vector<std::int32_t>& old_classes) {
    const std::int32_t first = count_of(members);
    for (const std::int32_t old : old_classes) {
      if (new_class_[old] != unnumbered) members.push_back(new_class_[old]);
    }
    conditions.push_back({first, count_of(members)});
    return count_of(conditions) - 1;
  }

  template <class Item>
  [[nodiscard]] static std::int32_t count_of(const std::vector<Item>& items) {
    return static_cast<std::int32_t>(items.size());
  }

  std::int64_t operations_ = 0;
  // Of the term in hand.
  std::vector<Reach> reaches_;
  std::vector<std::size_t> first_reach_;
  std::vector<std::size_t> reached_;
  std::vector<std::uint8_t> tells_apart_;
  std::vector<std::uint8_t> is_live_;
  std::vector<std::int32_t> new_class_;
  std::vector<std::int32_t> new_condition_;
};

}  // namespace explore::detail::pairs
