#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "explore/regions/frame.hpp"
#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/last_layer.hpp"

namespace explore::detail {

/// Follows a network's class along lines, from one neuron's kink to the next.
///
/// Invariant: on the current stretch, row r is values[r] + t * slopes[r], where t is the coordinate along
/// the line. When a hinge switches, the later rows change by its column times (t - kink). The scores' rows
/// leave out the last layer, whose kinks matter only near a boundary.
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
        crossing_(count_ + 1),
        terms_(std::max(count_, d_) + 2),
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
    inner_ = count_;
    while (inner_ > 0 && readers_[inner_ - 1] >= scores_) --inner_;
    last_ = LastLayer<Real>(network, inner_);
    smooth_ = network.is_smooth();
  }

  Index classify(const Vector<Scalar>& x) override {
    start_at(x, -1, 0);
    pass_on(0, count_, values_, [&](Index j) { return neurons_[j](values_[j]); });
    return outputs_[argmax(&values_[scores_], std::ssize(outputs_))].class_index;
  }

  bool trace(const Vector<Scalar>& x, Index axis, Interval<Scalar> span,
             std::vector<Stretch<Scalar>>& stretches) override {
    if (smooth_) return false;
    const Index k = coordinate_[axis];
    Real t = frame_.local(k, span.lower);
    const Real end = std::max(t, frame_.local(k, span.upper));
    start_at(x, k, t);
    std::copy_n(column(k), height_, slopes_.begin());
    pass_on(0, inner_, values_, [&](Index j) { return (on_[j] = values_[j] > 0 ? 1 : 0) * values_[j]; });
    pass_on(0, inner_, slopes_, [&](Index j) { return on_[j] * slopes_[j]; });
    add_lanes(values_.data(), slopes_.data(), -t, height_);
    kinks_.clear();
    find_kinks(0, end);
    stretches.clear();
    const auto note = [&](Index output, Real until) {
      if (stretches.empty() || stretches.back().class_index != outputs_[output].class_index)
        stretches.push_back({0, outputs_[output].class_index});
      stretches.back().end = frame_.origin()[frame_.axis(k)] + static_cast<Scalar>(frame_.scale(k) * until);
    };
    last_.start({&values_[inner_], &slopes_[inner_], &values_[scores_], &slopes_[scores_]}, t);
    for (Index kinks = 0; kinks < 64 * count_ + 1; ++kinks) {
      t = kinks_.empty() ? end : std::clamp(kinks_.back().t, t, end);
      last_.advance(t, note);
      if (kinks_.empty()) return true;
      const Index j = kinks_.back().neuron;
      kinks_.pop_back();
      flip(j, t);
      find_kinks(readers_[j], end);
    }
    return false;  // Rounding has two neurons switch each other back and forth.
  }

 private:
  Real* column(Index c) { return &columns_[c * height_]; }

  /// The rows' affine parts at x, but with coordinate `along` at t.
  void start_at(const Vector<Scalar>& x, Index along, Real t) {
    std::copy_n(column(d_), height_, values_.begin());
    for (Index k = 0; k < d_; ++k)
      terms_[k] = {column(k), k == along ? t : frame_.local(k, x[frame_.axis(k)])};
    add_terms(d_, 0, values_);
  }

  /// Adds the first `count` terms to the rows from `first` on, summing each in a register.
  [[gnu::flatten]] void add_terms(Index count, Index first, std::vector<Real>& rows) const {
    Index r = first & -lane_count;
    const auto add = [&]<int width>(Eigen::Array<Real, width, 1> sum) {
      using Run = decltype(sum);
      for (Index n = 0; n < count; ++n) sum += terms_[n].weight * Eigen::Map<const Run>(terms_[n].column + r);
      Eigen::Map<Run>(rows.data() + r) += sum;
      r += width;
    };
    while (r + 32 <= height_) add(Eigen::Array<Real, 32, 1>::Zero().eval());
    if (r + 16 <= height_) add(Eigen::Array<Real, 16, 1>::Zero().eval());
    while (r < height_) add(Lanes<Real>::Zero().eval());
  }

  /// Adds output(j) times its column to the rows, for each neuron j in [from, to).
  template <class Output>
  void pass_on(Index from, Index to, std::vector<Real>& rows, const Output& output) {
    // Neurons that do not read each other go together.
    for (Index j = from; j < to;) {
      Index active = 0;
      Index first_reader = height_;
      for (; j < std::min(to, first_reader); ++j) {
        const Real weight = output(j);
        terms_[active] = {column(d_ + 1 + j), weight};
        active += weight != 0 ? 1 : 0;
        first_reader = std::min(first_reader, readers_[j]);
      }
      add_terms(active, first_reader, rows);
    }
  }

  /// Lists anew the kinks before `end` of the inner neurons from `from` on.
  void find_kinks(Index from, Real end) {
    if (from >= inner_) return;
    std::erase_if(kinks_, [&](const Kink& kink) { return kink.neuron >= from; });
    Index count = 0;
    for (Index j = from; j < inner_; ++j) {
      const Real away = Real(0.5) - on_[j];
      crossing_[count] = j;
      count += std::min(away * slopes_[j], away * (values_[j] + end * slopes_[j])) > 0 ? 1 : 0;
    }
    for (const Index j : std::span(crossing_).first(count)) kinks_.push_back({-values_[j] / slopes_[j], j});
    std::sort(kinks_.begin(), kinks_.end(), [](const Kink& a, const Kink& b) { return a.t > b.t; });
  }

  void flip(Index j, Real t) {
    on_[j] = 1 - on_[j];
    const Index from = readers_[j] & -lane_count;
    const Index height = height_;
    const Real factor = (2 * on_[j] - 1) * slopes_[j];
    const Real* change = column(d_ + 1 + j);
    if (readers_[j] < inner_) {
      std::copy(change + from, change + height, changes_.begin() + from);
      pass_on(readers_[j], inner_, changes_, [&](Index i) { return on_[i] * changes_[i]; });
      change = changes_.data();
    }
    add_lanes(slopes_.data() + from, change + from, factor, height - from);
    add_lanes(values_.data() + from, change + from, -t * factor, height - from);
  }

  Frame<Scalar> frame_;
  std::vector<typename ReducedNetwork<Real>::Neuron> neurons_;
  std::vector<typename ReducedNetwork<Real>::Output> outputs_;
  Index d_;
  Index count_;
  Index scores_;  ///< The first score's place in a column.
  Index height_;
  Index inner_ = 0;  ///< The neurons before the last layer.
  LastLayer<Real> last_;
  std::vector<Real> columns_;   ///< For each coordinate, the constant, and each neuron's output.
  std::vector<Index> readers_;  ///< No row before this reads the neuron.
  std::vector<Real> values_;
  std::vector<Real> slopes_;
  std::vector<Real> changes_;
  std::vector<Real> on_;  ///< 1 for a neuron that is on, and 0 for one that is off.
  std::vector<Index> crossing_;
  struct Kink {
    Real t;
    Index neuron;
  };
  std::vector<Kink> kinks_;  ///< The next is last.
  struct Term {
    const Real* column;
    Real weight;
  };
  std::vector<Term> terms_;
  std::vector<Index> coordinate_;
  bool smooth_ = false;
};

}  // namespace explore::detail
