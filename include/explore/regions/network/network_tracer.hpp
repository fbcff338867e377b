#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/regions/frame.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// Follows a network's class along lines, from one neuron's kink to the next.
///
/// Invariant: on the current stretch, row r is values[r] + t * slopes[r], where t is the coordinate along
/// the line. When a hinge switches, the later rows change by its column times (t - kink).
template <std::floating_point Scalar>
class NetworkTracer final : public Tracer<Scalar> {
 public:
  using Real = Working<Scalar>;

  NetworkTracer(const ReducedNetwork<Real>& network, Frame<Scalar> frame)
      : frame_(std::move(frame)),
        neurons_(network.neurons),
        outputs_(network.outputs),
        d_(network.dimension()),
        count_(network.size()),
        scores_(padded(count_)),
        height_(scores_ + padded(std::ssize(outputs_))),
        columns_((d_ + 1 + count_) * height_),
        readers_(count_, height_),
        values_(height_),
        slopes_(height_),
        changes_(height_),
        signs_(scores_),
        kinks_(scores_),
        coordinate_(frame_.origin().size()) {
    for (Index k = 0; k < d_; ++k) coordinate_[frame_.axis(k)] = k;
    for (Index r = count_ + std::ssize(outputs_) - 1; r >= 0; --r) {
      const Index place = r < count_ ? r : scores_ + r - count_;
      for (Index k = 0; k <= d_; ++k) column(k)[place] = network.row(r)[k];
      for (Index j = 0; j < count_; ++j) {
        column(d_ + 1 + j)[place] = network.row(r)[network.first() + j];
        if (column(d_ + 1 + j)[place] != 0) readers_[j] = place & -lane_count;
      }
    }
    smooth_ = std::any_of(neurons_.begin(), neurons_.end(),
                          [](const auto& neuron) { return neuron.smooth != nullptr; });
  }

  Index classify(const Vector<Scalar>& x) override {
    start_at(x, -1);
    for (Index j = 0; j < count_; ++j) pass_on(j, neurons_[j](values_[j]), values_);
    return outputs_[argmax(&values_[scores_], std::ssize(outputs_))].class_index;
  }

  bool trace(const Vector<Scalar>& x, Index axis, Interval<Scalar> span,
             std::vector<Stretch<Scalar>>& stretches) override {
    if (smooth_) return false;
    const Index k = coordinate_[axis];
    Real t = frame_.local(k, span.lower);
    const Real end = frame_.local(k, span.upper);
    start_at(x, k);
    std::copy_n(column(k), height_, slopes_.begin());
    for (Index j = 0; j < count_; ++j) {
      const Real on = values_[j] + t * slopes_[j] > 0 ? 1 : 0;
      signs_[j] = 2 * on - 1;
      pass_on(j, on * values_[j], values_);
      pass_on(j, on * slopes_[j], slopes_);
    }
    stretches.clear();
    for (Index kinks = 0; kinks < 64 * count_ + 1; ++kinks) {
      const Index next = next_kink();
      const bool last = next < 0 || kinks_[next] >= end;
      const Real until = last ? end : std::max(t, kinks_[next]);
      note_classes(k, t, until, stretches);
      if (last) return true;
      t = until;
      flip(next, t);
    }
    return false;  // Rounding has two neurons switch each other back and forth.
  }

 private:
  Real* column(Index c) { return &columns_[c * height_]; }

  /// The rows' affine parts at x, with coordinate `skipped` at 0.
  void start_at(const Vector<Scalar>& x, Index skipped) {
    std::copy_n(column(d_), height_, values_.begin());
    for (Index k = 0; k < d_; ++k) {
      if (k != skipped) add_lanes(values_.data(), column(k), frame_.local(k, x[frame_.axis(k)]), height_);
    }
  }

  void pass_on(Index j, Real output, std::vector<Real>& rows) {
    add_lanes(rows.data() + readers_[j], column(d_ + 1 + j) + readers_[j], output, height_ - readers_[j]);
  }

  /// Among the neurons that are heading for their other side, the first to get there.
  Index next_kink() {
    if (count_ == 0) return -1;
    Lanes<Real> first = Lanes<Real>::Constant(infinity<Real>);
    for (Index j = 0; j < count_; j += lane_count) {
      // A neuron that is not heading there divides a positive number by zero.
      const Lanes<Real> approach =
          (-lanes_at(&signs_[j]) * lanes_at(&slopes_[j])).max(std::numeric_limits<Real>::min());
      const Lanes<Real> away = (lanes_at(&signs_[j]) * lanes_at(&slopes_[j]) >= 0).template cast<Real>();
      lanes_at(&kinks_[j]) = ((1 - away) * lanes_at(&signs_[j]) * lanes_at(&values_[j]) + away) / approach;
      first = first.min(lanes_at(&kinks_[j]));
    }
    const auto found = std::find(kinks_.begin(), kinks_.begin() + count_, first.minCoeff()) - kinks_.begin();
    return found < count_ ? found : -1;
  }

  void flip(Index j, Real t) {
    signs_[j] = -signs_[j];
    const Index from = readers_[j];
    std::fill(changes_.begin() + from, changes_.end(), 0);
    pass_on(j, signs_[j] * slopes_[j], changes_);
    for (Index i = std::max(from, j + 1); i < count_; ++i)
      pass_on(i, (1 + signs_[i]) / 2 * changes_[i], changes_);
    add_lanes(slopes_.data() + from, changes_.data() + from, Real(1), height_ - from);
    add_lanes(values_.data() + from, changes_.data() + from, -t, height_ - from);
  }

  /// Follows the highest of the scores, which are all linear from t to `until`.
  void note_classes(Index k, Real t, Real until, std::vector<Stretch<Scalar>>& stretches) const {
    const Real* values = &values_[scores_];
    const Real* slopes = &slopes_[scores_];
    const auto lead = [&](Index a, Index b, Real at) {
      return values[a] - values[b] + at * (slopes[a] - slopes[b]);
    };
    const auto beats = [&](Index a, Index b, Real at) {
      const Real tie = zero_tolerance<Real> * std::max(outputs_[a].magnitude, outputs_[b].magnitude);
      return lead(a, b, at) > (a < b ? -tie : tie);
    };
    Index top = 0;
    for (Index c = 1; c < std::ssize(outputs_); ++c) top = beats(c, top, t) ? c : top;
    for (Index changes = 0; top >= 0; ++changes) {
      Index successor = -1;
      Real change = until;
      for (Index c = 0; c < std::ssize(outputs_) && changes < std::ssize(outputs_); ++c) {
        if (slopes[c] <= slopes[top] || !beats(c, top, until)) continue;
        const Real crossing = std::max(t, (values[top] - values[c]) / (slopes[c] - slopes[top]));
        if (crossing < change) std::tie(change, successor) = std::pair(crossing, c);
      }
      if (stretches.empty() || stretches.back().class_index != outputs_[top].class_index)
        stretches.push_back({0, outputs_[top].class_index});
      stretches.back().end = frame_.origin()[frame_.axis(k)] + static_cast<Scalar>(frame_.scale(k) * change);
      t = change;
      top = successor;
    }
  }

  Frame<Scalar> frame_;
  std::vector<typename ReducedNetwork<Real>::Neuron> neurons_;
  std::vector<typename ReducedNetwork<Real>::Output> outputs_;
  Index d_;
  Index count_;
  Index scores_;  ///< The first score's place in a column.
  Index height_;
  std::vector<Real> columns_;   ///< For each coordinate, the constant, and each neuron's output.
  std::vector<Index> readers_;  ///< No row before this reads the neuron.
  std::vector<Real> values_;
  std::vector<Real> slopes_;
  std::vector<Real> changes_;
  std::vector<Real> signs_;  ///< 1 for a neuron that is on, and -1 for one that is off.
  std::vector<Real> kinks_;
  std::vector<Index> coordinate_;
  bool smooth_ = false;
};

}  // namespace explore::detail
