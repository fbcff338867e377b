#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/geometry/simplex.hpp"
#include "explore/model/decision.hpp"
#include "explore/regions/frame.hpp"
#include "explore/sensitivity/box_search.hpp"

namespace explore::detail {

/// A model's geometry under any map of its own scores.
template <std::floating_point Scalar>
using GeometryUnder = std::function<SharedGeometry<Scalar>(const ScoreMap<Scalar>&)>;

template <std::floating_point Scalar>
struct Greatest {
  Vector<Scalar> point;
  Scalar value = 0;                 ///< At the point.
  Scalar bound = infinity<Scalar>;  ///< No point of the box passes it.
  Stop stopped_by = not_run;
};

/// The greatest value of weights . scores in a box. "Does any point reach this level?" is a question that
/// every geometry answers, so this bisects the level. Where the geometry is exact, it ends on a proof that
/// nothing passes the best point but for rounding.
template <std::floating_point Scalar>
class GreatestSum {
 public:
  /// `start` is a point of the box. All must outlive this.
  GreatestSum(const ModelFunction<Scalar>& scores, const Vector<Scalar>& weights, const Box<Scalar>& box,
              const std::vector<bool>& is_whole, const Vector<Scalar>& start)
      : scores_(scores),
        weights_(weights),
        box_(box),
        is_whole_(is_whole),
        best_{start, weights.dot(scores(start))},
        at_start_(best_.value),
        least_seen_(at_start_) {}

  [[nodiscard]] Greatest<Scalar> run(const GeometryUnder<Scalar>& geometry_under, const Effort& effort) && {
    if (varying_axes(box_).empty()) return {best_.point, best_.value, best_.value, std::nullopt};
    // Class 1 leads by the sum's gain over the start, so no level asks for a negative lead.
    ScoreMap<Scalar> map{Matrix<Scalar>::Zero(2, weights_.size()), Vector<Scalar>{{at_start_, 0}}};
    map.weights.row(1) = weights_;
    geometry_ = geometry_under(map);
    is_exact_ = geometry_->abilities().exact;
    probe();
    polish(best_.point, effort.meter);
    while (best_.bound - best_.value > tolerance() && is_worth_going_on() && effort.meter.spend(0))
      ask(next_level(), effort);

    best_.bound = std::max(best_.bound, best_.value);
    if (best_.bound - best_.value > tolerance()) {
      best_.stopped_by = effort.meter.out() ? graver(doubt_, effort.meter.reason()) : doubt_;
    } else if (is_exact_) {
      best_ = {best_.point, best_.value, best_.value, std::nullopt};
    } else {
      best_.stopped_by = StopReason::tolerance;
    }
    return best_;
  }

 private:
  using Real = Working<Scalar>;

  /// Of the values' spread in the box.
  static constexpr auto close_enough = Scalar(1e-4);
  static constexpr int most_doubts = 8;

  [[nodiscard]] Scalar spread() const { return best_.value - least_seen_; }

  [[nodiscard]] Scalar tolerance() const {
    constexpr auto rounding = std::max(static_cast<Scalar>(1024 * zero_tolerance<Real>),
                                       16 * std::numeric_limits<Scalar>::epsilon());
    const Scalar size = std::max(std::abs(best_.value), std::abs(least_seen_));
    return std::max(rounding * (size > 0 ? size : 1), is_exact_ ? 0 : close_enough * spread());
  }

  /// Between the best point and a level that could not be decided, more questions would fare no better.
  [[nodiscard]] bool is_worth_going_on() const {
    if (!doubt_) return true;
    return doubts_ < most_doubts && !(best_.bound - undecided_ < (best_.bound - best_.value) / 8);
  }

  [[nodiscard]] Scalar next_level() {
    const Scalar low = std::max(best_.value, undecided_);
    if (std::isinf(best_.bound)) {
      stride_ = std::max({4 * stride_, spread() / 4, 16 * tolerance()});
      return low + stride_;
    }
    const bool tries_to_finish = is_exact_ && was_refuted_ && undecided_ <= best_.value;
    return tries_to_finish ? best_.value + tolerance() / 2 : std::midpoint(low, best_.bound);
  }

  void ask(Scalar level, const Effort& effort) {
    Meter share(effort.meter, share_for::level_of_a_range);
    Query<Scalar> query = query_for_any_point(box_, {1});
    query.lead = level - at_start_;
    const Hit<Scalar> hit = nearest_in_box(*geometry_, query, is_whole_, {share, effort.engine});
    was_refuted_ = !hit.found() && hit.complete();
    if (was_refuted_) {
      best_.bound = level;
      return;
    }
    if (hit.found()) {
      const Scalar halfway = std::midpoint(best_.value, level);
      offer(hit.inside);
      offer(hit.point);
      polish(hit.inside, effort.meter);
      if (best_.value > halfway) return;
    }
    doubt_ = graver(doubt_, hit.found() ? StopReason::arithmetic : hit.stopped_by);
    undecided_ = level;
    ++doubts_;
  }

  void offer(const Vector<Scalar>& x) {
    const Scalar value = weights_.dot(scores_(x));
    least_seen_ = std::min(least_seen_, value);
    if (value <= best_.value) return;
    best_.point = x;
    best_.value = value;
  }

  /// Seeded corners give a scale, and moves of one feature to an end then give a fair first point.
  void probe() {
    constexpr int corners = 16;
    constexpr std::size_t most_moved = 256;
    const std::vector<Index> axes = varying_axes(box_);
    Random random(0);
    for (int n = 0; n < corners; ++n) {
      Vector<Scalar> corner = box_.lower;
      for (const Index i : axes) corner[i] = random.uniform() < 0.5 ? box_.lower[i] : box_.upper[i];
      offer(corner);
    }
    for (const Index i : std::span(axes).first(std::min(axes.size(), most_moved))) {
      for (const Scalar end : {box_.lower[i], box_.upper[i]}) {
        Vector<Scalar> moved = best_.point;
        moved[i] = end;
        if (end != best_.point[i]) offer(moved);
      }
    }
  }

  /// Offers the best corner of x's linear region, with the integers held.
  void polish(const Vector<Scalar>& x, Meter& meter) {
    Box<Scalar> free = box_;
    for (const Index i : varying_axes(box_)) {
      if (is_whole_[i]) free.lower[i] = free.upper[i] = x[i];
    }
    const Frame<Scalar> frame(free);
    if (!is_exact_ || geometry_->abilities().stepwise || frame.dimension() == 0 ||
        frame.dimension() > many_features)
      return;
    const LinearRegion<Scalar> region = geometry_->region_at(x);
    Halfspaces<Real> polytope = frame.box();
    frame.add_rows(region.M, region.l, polytope);
    const std::vector<Real> gain = Frame<Scalar>::normalised(frame.local_function(region.T.row(1), 0));
    BatchedMeter work(meter);
    DualSimplex<Real> simplex(&work);
    try {
      if (std::isfinite(simplex.maximise(polytope, gain.data(), -infinity<Real>)))
        offer(frame.raw(simplex.point()));
    } catch (const GaveOut&) {
      return;  // The levels lead there too, in more steps.
    }
  }

  const ModelFunction<Scalar>& scores_;
  const Vector<Scalar>& weights_;
  const Box<Scalar>& box_;
  const std::vector<bool>& is_whole_;
  Greatest<Scalar> best_;
  Scalar at_start_;
  Scalar least_seen_;
  SharedGeometry<Scalar> geometry_;
  bool is_exact_ = false;
  Scalar stride_ = 0;                     ///< Upwards, while no bound is known.
  bool was_refuted_ = false;              ///< No point reaches the last level.
  Scalar undecided_ = -infinity<Scalar>;  ///< The highest level that was neither reached nor refuted.
  Stop doubt_;                            ///< Why.
  int doubts_ = 0;
};

}  // namespace explore::detail
