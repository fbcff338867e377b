#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "explore/model/counted_text.hpp"

namespace explore::detail {

/// All the texts that are left of a bag of words when at most `count` more of its open words are removed.
class Removals {
 public:
  /// `counter` is of a bag. Both arguments must outlive this.
  Removals(const TermCounter& counter, const WordStates& states, Index count)
      : counter_(&counter), states_(&states), count_(count) {
    for (Index word = 0; word < std::ssize(states); ++word) {
      if (states[word] == WordState::open) open_.push_back(word);
    }
    if (counter.norm() != TextNorm::none) find_norms();
  }

  [[nodiscard]] const WordStates& states() const { return *states_; }
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index words() const { return std::ssize(*states_); }
  /// Before the norm.
  [[nodiscard]] double value(Index word) const { return counter_->whole()[word]; }
  /// Holds the norm of every text but an empty one. Without a norm it is 1.
  [[nodiscard]] Interval<double> norms() const { return norms_; }

  /// The most that removals can gain, if each gains its own entry.
  [[nodiscard]] double best_gain(const Vector<double>& gains) const {
    best_.clear();
    for (const Index word : open_) {
      if (gains[word] > 0) best_.push_back(gains[word]);
    }
    if (count_ < std::ssize(best_)) {
      std::nth_element(best_.begin(), best_.begin() + count_, best_.end(), std::greater{});
      best_.resize(count_);
    }
    return std::accumulate(best_.begin(), best_.end(), 0.0);
  }

  /// The text that gains that much.
  [[nodiscard]] WordStates best_text(const Vector<double>& gains) const {
    std::vector<Index> order = open_;
    const auto end = order.begin() + std::min(count_, std::ssize(order));
    std::nth_element(order.begin(), end, order.end(), [&](Index a, Index b) { return gains[a] > gains[b]; });
    WordStates text = states();
    for (auto word = order.begin(); word != end; ++word) {
      if (gains[*word] > 0) text[*word] = WordState::removed;
    }
    return text;
  }

  /// The sum of the entries of the words that are not yet removed.
  [[nodiscard]] double sum(const Vector<double>& entries) const { return sum_in(states(), entries); }

  /// Holds the sum of each remaining word's entry, divided by the norm.
  [[nodiscard]] Interval<double> range(const Vector<double>& entries) const {
    const double now = sum(entries);
    const double least = now - best_gain(entries);
    const double most = now + best_gain(-entries);
    return {least / (least < 0 ? norms_.lower : norms_.upper),
            most / (most > 0 ? norms_.lower : norms_.upper)};
  }

  /// False only if (the sum of each remaining word's entry) / norm + offset is under 0 in all the texts.
  /// `gains` gets what each removal adds to the bound.
  ///
  /// That has the sign of sum + offset * norm, which is linear in the removals but for an L2 norm's root. The
  /// root lies under each of its tangents and above its chord.
  [[nodiscard]] bool may_reach_zero(const Vector<double>& entries, double offset,
                                    Vector<double>& gains) const {
    if (counter_->norm() == TextNorm::none) return with_norm_as({0, 1}, entries, offset, gains);
    if (may_be_empty_ && offset >= 0) {
      gains = -entries;
      return true;
    }
    if (counter_->norm() == TextNorm::l1) return with_norm_as({1, 0}, entries, offset, gains);
    if (offset <= 0) {
      const double least = may_be_empty_ ? 0 : norms_.lower;
      const double slope = 1 / (least + norms_.upper);
      return with_norm_as({slope, least * norms_.upper * slope}, entries, offset, gains);
    }
    const auto tangent_at = [](double norm) { return NormLine{0.5 / norm, norm / 2}; };
    if (!with_norm_as(tangent_at(norms_.upper), entries, offset, gains)) return false;
    const double at_best = std::sqrt(sum_in(best_text(gains), sizes_));
    return with_norm_as(tangent_at(std::max(at_best, norms_.lower)), entries, offset, gains);
  }

 private:
  /// Stands for the norm: slope * the sum of the remaining words' sizes + intercept.
  struct NormLine {
    double slope = 0;
    double intercept = 0;
  };

  [[nodiscard]] static double sum_in(const WordStates& text, const Vector<double>& entries) {
    double total = 0;
    for (Index word = 0; word < entries.size(); ++word) {
      if (text[word] != WordState::removed) total += entries[word];
    }
    return total;
  }

  [[nodiscard]] bool with_norm_as(NormLine line, const Vector<double>& entries, double offset,
                                  Vector<double>& gains) const {
    gains = -entries;
    if (line.slope != 0) gains -= (offset * line.slope) * sizes_;
    const double constant = offset * line.intercept;
    const double rounding = zero_tolerance<double> * (gains.cwiseAbs().sum() + std::abs(constant));
    return constant - sum(gains) + best_gain(gains) >= -rounding;
  }

  void find_norms() {
    const bool is_l2 = counter_->norm() == TextNorm::l2;
    sizes_ = counter_->whole();
    if (is_l2) sizes_ = sizes_.cwiseAbs2().eval();
    double least = sum_in(best_text(sizes_), sizes_);
    const double most = sum(sizes_);
    may_be_empty_ = least == 0;
    if (most == 0) return;
    if (may_be_empty_) {
      least = most;
      for (const double size : sizes_) least = size > 0 ? std::min(least, size) : least;
    }
    norms_ = is_l2 ? Interval<double>{std::sqrt(least), std::sqrt(most)} : Interval<double>{least, most};
    norms_.lower *= 1 - zero_tolerance<double>;
    norms_.upper *= 1 + zero_tolerance<double>;
  }

  const TermCounter* counter_;
  const WordStates* states_;
  Index count_;
  std::vector<Index> open_;
  Vector<double> sizes_;  ///< What each word adds to an L1 norm, or to the square of an L2 norm.
  Interval<double> norms_{1, 1};
  bool may_be_empty_ = false;
  mutable std::vector<double> best_;  ///< A buffer.
};

}  // namespace explore::detail
