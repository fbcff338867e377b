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
        on_(scores_),
        kinks_(scores_),
        terms_(count_ + 2),
        coordinate_(frame_.origin().size()) {
    for (Index k = 0; k < d_; ++k) coordinate_[frame_.axis(k)] = k;
    for (Index r = count_ + std::ssize(outputs_) - 1; r >= 0; --r) {
      const Index place = r < count_ ? r : scores_ + r - count_;
      for (Index k = 0; k <= d_; ++k) column(k)[place] = network.row(r)[k];
      for (Index j = 0; j < count_; ++j) {
        column(d_ + 1 + j)[place] = network.row(r)[network.first() + j];
        if (column(d_ + 1 + j)[place] != 0) readers_[j] = place;
      }
    }

    smooth_ = network.is_smooth();
  }

  Index classify(const Vector<Scalar>& x) override {
    start_at(x, -1);
    pass_on(0, values_, [&](Index j) { return neurons_[j](values_[j]); });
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
    add_lanes(values_.data(), slopes_.data(), t, height_);
    pass_on(0, values_, [&](Index j) { return (on_[j] = values_[j] > 0 ? 1 : 0) * values_[j]; });
    pass_on(0, slopes_, [&](Index j) { return on_[j] * slopes_[j]; });
    add_lanes(values_.data(), slopes_.data(), -t, height_);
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

  /// Adds output(j) times its column to the rows, for each neuron j from `from` on.
  template <class Output>
  void pass_on(Index from, std::vector<Real>& rows, const Output& output) {
    // Neurons that do not read each other go together, so that each row is summed in a register.
    for (Index j = from; j < count_;) {
      Index active = 0;
      Index first_reader = height_;
      for (; j < std::min(count_, first_reader); ++j) {
        terms_[active] = {column(d_ + 1 + j), output(j)};
        active += terms_[active].weight != 0 ? 1 : 0;
        first_reader = std::min(first_reader, readers_[j]);
      }
      for (Index r = first_reader & -lane_count; r < height_; r += lane_count) {
        Lanes<Real> even = lanes_at(&rows[r]);
        Lanes<Real> odd = Lanes<Real>::Zero();
        terms_[active] = {columns_.data(), 0};
        for (Index n = 0; n < active; n += 2) {
          even += terms_[n].weight * lanes_at(terms_[n].column + r);
          odd += terms_[n + 1].weight * lanes_at(terms_[n + 1].column + r);
        }
        lanes_at(&rows[r]) = even + odd;
      }
    }
  }

  /// Among the neurons that are heading for their other side, the first to get there.
  Index next_kink() {
    const Real* __restrict values = values_.data();
    const Real* __restrict slopes = slopes_.data();
    const Real* __restrict on = on_.data();
    Real* __restrict kinks = kinks_.data();
    for (Index j = 0; j < scores_; ++j) {
      const Real never = (on[j] - Real(0.5)) * slopes[j] < 0 ? 0 : infinity<Real>;
      kinks[j] = never - values[j] / (slopes[j] + (slopes[j] == 0 ? Real(1) : Real(0)));
    }
    Lanes<Real> first = Lanes<Real>::Constant(infinity<Real>);
    for (Index j = 0; j < scores_; j += lane_count) first = first.min(lanes_at(kinks + j));
    const Index found = std::find(kinks, kinks + count_, first.minCoeff()) - kinks;
    return found < count_ ? found : -1;
  }

  void flip(Index j, Real t) {
    on_[j] = 1 - on_[j];
    const Index from = readers_[j] & -lane_count;
    const Real change = (2 * on_[j] - 1) * slopes_[j];
    for (Index r = from; r < height_; r += lane_count)
      lanes_at(&changes_[r]) = change * lanes_at(column(d_ + 1 + j) + r);
    pass_on(readers_[j], changes_, [&](Index i) { return on_[i] * changes_[i]; });
    for (Index r = from; r < height_; r += lane_count) {
      lanes_at(&slopes_[r]) += lanes_at(&changes_[r]);
      lanes_at(&values_[r]) -= t * lanes_at(&changes_[r]);
    }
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
  std::vector<Real> on_;  ///< 1 for a neuron that is on, and 0 for one that is off.
  std::vector<Real> kinks_;
  struct Term {
    const Real* column;
    Real weight;
  };
  std::vector<Term> terms_;
  std::vector<Index> coordinate_;
  bool smooth_ = false;
};

}  // namespace explore::detail
