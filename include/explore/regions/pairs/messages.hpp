#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "explore/regions/pairs/live_sum.hpp"

namespace explore::detail::pairs {

/// Bounds a sum of terms by making them agree on each axis: max-product linear programming (Globerson and
/// Jaakkola 2007), which is descent on the dual of the usual relaxation of the mixed-integer program.
///
/// Each term hands each of its axes a *message*, a number for each class of steps. The *belief* in a step is
/// the sum of the messages to it.
///
/// Invariant, for each term that has been passed once: at any pair, the term is at most the sum of its
/// messages. So after a sweep, the sum is at most its constant plus each axis's greatest belief.
class Messages {
 public:
  /// Takes the sum as it stands on these steps. `stored` has earlier messages to start from, or is empty. The
  /// steps must outlive the calls that follow. Returns the operations that it took.
  std::int64_t start(const LeafSum& whole, const LiveSteps& live, std::span<const float> stored) {
    const std::int64_t operations = sum_.cut(whole, live);
    size_ = whole.size;
    messages_.assign(sum_.message_of.size(), 0);
    for (std::size_t c = 0; c < messages_.size() && !stored.empty(); ++c)
      messages_[c] = stored[sum_.message_of[c]];
    beliefs_.resize(live.size());
    for (std::size_t a = 0; a < live.size(); ++a) beliefs_[a].assign(live[a].size(), 0);
    for (const LiveSum::LiveEdge& edge : sum_.edges) add_to_beliefs(edge, messages_);
    others_.resize(messages_.size());
    changes_.resize(messages_.size());
    best_others_.resize(sum_.conditions.size());
    best_totals_.resize(sum_.conditions.size());
    return operations;
  }

  void store(std::span<float> stored) const {
    for (std::size_t c = 0; c < messages_.size(); ++c)
      stored[sum_.message_of[c]] = static_cast<float>(std::clamp(messages_[c], -1e30, 1e30));
  }

  [[nodiscard]] const LiveSum& sum() const { return sum_; }
  /// By live step.
  [[nodiscard]] const std::vector<double>& beliefs(Index axis) const { return beliefs_[axis]; }
  [[nodiscard]] double message(const LiveSum::LiveEdge& edge, std::size_t live_step) const {
    return messages_[sum_.class_of[edge.first_step + live_step]];
  }

  /// Passes every term once, and returns the bound. It has room for its own rounding.
  [[nodiscard]] double sweep() {
    for (const LiveSum::LiveTerm& term : sum_.terms) pass(term);
    double bound = sum_.constant + zero_tolerance<double> * (size_ + std::abs(sum_.constant));
    for (const std::vector<double>& of_axis : beliefs_)
      bound += *std::max_element(of_axis.begin(), of_axis.end());
    return bound;
  }

 private:
  void add_to_beliefs(const LiveSum::LiveEdge& edge, const std::vector<double>& by_class) {
    std::vector<double>& beliefs = beliefs_[edge.axis];
    const std::int32_t* class_of = &sum_.class_of[edge.first_step];
    for (std::size_t s = 0; s < beliefs.size(); ++s) beliefs[s] += by_class[class_of[s]];
  }

  /// For each class, the best that the term and the other terms' messages reach together there is shared out
  /// evenly among the term's axes. That keeps the invariant, and never raises the bound.
  void pass(const LiveSum::LiveTerm& term) {
    const std::span edges = std::span(sum_.edges).subspan(term.edges.first, term.edges.size());
    for (const LiveSum::LiveEdge& edge : edges) gather_others(edge);
    double least_total = infinity<double>;
    const std::int32_t* asked = &sum_.asked[term.first_asked];
    for (std::int32_t leaf = term.leaves.first; leaf < term.leaves.end; ++leaf, asked += edges.size()) {
      double total = sum_.values[leaf];
      for (std::size_t e = 0; e < edges.size(); ++e) total += best_others_[asked[e]];
      for (std::size_t e = 0; e < edges.size(); ++e)
        best_totals_[asked[e]] = std::max(best_totals_[asked[e]], total);
      least_total = std::min(least_total, total);
    }
    for (const LiveSum::LiveEdge& edge : edges)
      send(edge, 1 / static_cast<double>(edges.size()), least_total);
  }

  /// The greatest that the other terms' messages reach in each class, and under each condition.
  void gather_others(const LiveSum::LiveEdge& edge) {
    const std::vector<double>& beliefs = beliefs_[edge.axis];
    const std::int32_t* class_of = &sum_.class_of[edge.first_step];
    std::fill(others_.begin() + edge.classes.first, others_.begin() + edge.classes.end, -infinity<double>);
    for (std::size_t s = 0; s < beliefs.size(); ++s)
      others_[class_of[s]] = std::max(others_[class_of[s]], beliefs[s]);
    for (std::int32_t c = edge.classes.first; c < edge.classes.end; ++c) others_[c] -= messages_[c];
    for (std::int32_t k = edge.conditions.first; k < edge.conditions.end; ++k) {
      double best = -infinity<double>;
      for (std::int32_t m = sum_.conditions[k].first; m < sum_.conditions[k].end; ++m)
        best = std::max(best, others_[sum_.members[m]]);
      best_others_[k] = best;
      best_totals_[k] = -infinity<double>;
    }
  }

  void send(const LiveSum::LiveEdge& edge, double share, double least_total) {
    // First, for each class: the best of a leaf that meets it, with the messages to the leaf's other axes.
    std::fill(changes_.begin() + edge.classes.first, changes_.begin() + edge.classes.end, -infinity<double>);
    for (std::int32_t k = edge.conditions.first; k < edge.conditions.end; ++k) {
      const double without_this_axis = best_totals_[k] - best_others_[k];
      for (std::int32_t m = sum_.conditions[k].first; m < sum_.conditions[k].end; ++m)
        changes_[sum_.members[m]] = std::max(changes_[sum_.members[m]], without_this_axis);
    }
    for (std::int32_t c = edge.classes.first; c < edge.classes.end; ++c) {
      // A class that no leaf meets holds no pair, so any low number will do.
      const double total = std::isinf(changes_[c]) ? least_total - size_ : changes_[c] + others_[c];
      const double message = share * total - others_[c];
      changes_[c] = message - messages_[c];
      messages_[c] = message;
    }
    add_to_beliefs(edge, changes_);
  }

  LiveSum sum_;
  double size_ = 0;
  std::vector<double> messages_;  ///< By class.
  std::vector<std::vector<double>> beliefs_;
  // Of the term in hand, by class and by condition.
  std::vector<double> others_;
  std::vector<double> changes_;
  std::vector<double> best_others_;
  std::vector<double> best_totals_;
};

}  // namespace explore::detail::pairs
