#pragma once

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// Follows the highest score along a line, through the hinges that only the scores read.
///
/// A hinge whose input goes linearly from a to b, of opposite signs, stays within min(|a|, |b|) of its chord.
/// Where one class leads at both ends of a stretch by more than those bends add up to, no kink is visited.
template <std::floating_point Real>
class LastLayer {
 public:
  /// On the current stretch, the hinges' inputs and the rest of the scores are value + t * slope.
  struct Rows {
    const Real* values;
    const Real* slopes;
    const Real* score_values;
    const Real* score_slopes;
  };

  LastLayer() = default;

  /// Of the neurons from `first` on.
  LastLayer(const ReducedNetwork<Real>& network, Index first)
      : count_(network.size() - first),
        width_(padded(count_)),
        classes_(std::ssize(network.outputs)),
        weights_(classes_ * width_),
        spreads_(width_),
        before_(width_),
        after_(width_),
        on_(width_),
        values_(classes_),
        slopes_(classes_),
        kinks_(count_ + 1) {
    for (Index c = 0; c < classes_; ++c) {
      std::copy_n(network.output_row(c) + network.first() + first, count_, weights_.begin() + c * width_);
      ties_.push_back(zero_tolerance<Real> * network.outputs[c].magnitude);
      widest_tie_ = std::max(widest_tie_, ties_.back());
      for (Index j = 0; j < count_; ++j) {
        for (Index b = 0; b < c; ++b)
          spreads_[j] = std::max(spreads_[j], std::abs(weight(c, j) - weight(b, j)));
      }
    }
  }

  /// The rows may change between calls of advance, but not their values at the point that was reached.
  void start(const Rows& rows, Real t) {
    rows_ = rows;
    t_ = t;
    lead_ = look_at(t);
  }

  /// Calls note(output, end) for each run of one output's lead, from the point that was reached to `until`.
  template <class Note>
  void advance(Real until, const Note& note) {
    std::swap(before_, after_);
    const Lead lead = look_at(until);
    Lanes<Real> bends = Lanes<Real>::Zero();
    for (Index j = 0; j < width_; j += lane_count) {
      const Lanes<Real> a = lanes_at(&before_[j]);
      const Lanes<Real> b = lanes_at(&after_[j]);
      bends += lanes_at(&spreads_[j]) * a.max(b).min(-a.min(b)).max(0);
    }
    if (lead.output == lead_.output && std::min(lead.margin, lead_.margin) > bends.sum() + widest_tie_) {
      note(lead.output, until);
    } else {
      visit_kinks(until, note);
    }
    t_ = until;
    lead_ = lead;
  }

 private:
  struct Lead {
    Index output = 0;
    Real margin = 0;
  };

  [[nodiscard]] Real weight(Index c, Index j) const { return weights_[c * width_ + j]; }

  [[gnu::flatten]] Lead look_at(Real t) {
    for (Index j = 0; j < width_; j += lane_count)
      lanes_at(&after_[j]) = lanes_at(rows_.values + j) + t * lanes_at(rows_.slopes + j);
    Index top = 0;
    Real highest = -infinity<Real>;
    Real second = highest;
    for (Index c = 0; c < classes_; ++c) {
      Lanes<Real> sum = Lanes<Real>::Zero();
      for (Index j = 0; j < width_; j += lane_count)
        sum += lanes_at(&weights_[c * width_ + j]) * lanes_at(&after_[j]).max(0);
      const Real score = rows_.score_values[c] + t * rows_.score_slopes[c] + sum.sum();
      top = score > highest ? c : top;
      second = std::max(second, std::min(score, highest));
      highest = std::max(highest, score);
    }
    return {top, highest - second};
  }

  template <class Note>
  void visit_kinks(Real until, const Note& note) {
    const auto add = [&](Index j, Real sign) {
      for (Index c = 0; c < classes_; ++c) {
        values_[c] += sign * weight(c, j) * rows_.values[j];
        slopes_[c] += sign * weight(c, j) * rows_.slopes[j];
      }
    };
    for (Index j = 0; j < width_; ++j) on_[j] = before_[j] > 0 ? 1 : 0;
    for (Index c = 0; c < classes_; ++c) {
      Lanes<Real> value = Lanes<Real>::Zero();
      Lanes<Real> slope = Lanes<Real>::Zero();
      for (Index j = 0; j < width_; j += lane_count) {
        const Lanes<Real> passed = lanes_at(&on_[j]) * lanes_at(&weights_[c * width_ + j]);
        value += passed * lanes_at(rows_.values + j);
        slope += passed * lanes_at(rows_.slopes + j);
      }
      values_[c] = rows_.score_values[c] + value.sum();
      slopes_[c] = rows_.score_slopes[c] + slope.sum();
    }
    auto end = kinks_.begin();
    for (Index j = 0; j < count_; ++j) {
      end->second = j;
      end += (before_[j] > 0) != (after_[j] > 0) ? 1 : 0;
    }
    for (auto kink = kinks_.begin(); kink != end; ++kink)
      kink->first =
          t_ + (until - t_) * before_[kink->second] / (before_[kink->second] - after_[kink->second]);
    std::sort(kinks_.begin(), end);
    Real t = t_;
    for (auto kink = kinks_.begin(); kink != end; t = kink++->first) {
      follow_highest(t, kink->first, note);
      add(kink->second, before_[kink->second] > 0 ? -1 : 1);
    }
    follow_highest(t, until, note);
  }

  /// The scores are all linear from t to `until`.
  template <class Note>
  void follow_highest(Real t, Real until, const Note& note) const {
    const auto beats = [&](Index a, Index b, Real at) {
      const Real tie = std::max(ties_[a], ties_[b]);
      return values_[a] - values_[b] + at * (slopes_[a] - slopes_[b]) > (a < b ? -tie : tie);
    };
    Index top = 0;
    for (Index c = 1; c < classes_; ++c) top = beats(c, top, t) ? c : top;
    for (Index changes = 0; top >= 0; ++changes) {
      Index successor = -1;
      Real change = until;
      for (Index c = 0; c < classes_ && changes < classes_; ++c) {
        if (slopes_[c] <= slopes_[top] || !beats(c, top, until)) continue;
        const Real crossing = std::max(t, (values_[top] - values_[c]) / (slopes_[c] - slopes_[top]));
        if (crossing < change) std::tie(change, successor) = std::pair(crossing, c);
      }
      note(top, change);
      t = change;
      top = successor;
    }
  }

  Index count_ = 0;
  Index width_ = 0;
  Index classes_ = 0;
  std::vector<Real> weights_;  ///< A row for each score.
  std::vector<Real> spreads_;  ///< The most that a hinge's output counts in any lead.
  std::vector<Real> ties_;     ///< For each score, what counts as zero.
  Real widest_tie_ = 0;
  Rows rows_{};
  Real t_ = 0;
  Lead lead_;
  std::vector<Real> before_;  ///< The hinges' inputs at the two ends of the stretch.
  std::vector<Real> after_;
  std::vector<Real> on_;
  std::vector<Real> values_;  ///< Of the whole scores, between two kinks.
  std::vector<Real> slopes_;
  std::vector<std::pair<Real, Index>> kinks_;
};

}  // namespace explore::detail
