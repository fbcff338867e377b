#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/sensitivity/switches.hpp"

namespace explore::detail {

/// The box in which a counterfactual vouches for its class: the point itself, the margin around it, and with
/// `or_more` all that lies further the same way.
///
/// Invariant: each feature's span depends on that feature alone, and on one side of the instance neither of
/// its ends falls as the value rises.
template <std::floating_point Scalar>
class Promise {
 public:
  /// `margin` is a share of each range.
  Promise(const ChangeSpace<Scalar>& space, bool or_more, double margin)
      : x_(space.x),
        ends_(space.box_without_rules),
        outer_(space.domain),
        margins_(Vector<Scalar>::Zero(x_.size())),
        pads_(margins_),
        is_number_(x_.size()),
        is_whole_(x_.size()),
        or_more_(or_more) {
    if (!(margin >= 0 && margin <= 1)) fail("the margin is ", margin, ". Give a share of the range, 0 to 1.");
    const Switches<Scalar> switches(space);
    for (Index i = 0; i < x_.size(); ++i) {
      const bool is_held = std::isnan(x_[i]) || (ends_.lower[i] == x_[i] && ends_.upper[i] == x_[i]);
      if (is_held || space.is_category[i] || switches.includes[i]) continue;
      is_number_[i] = true;
      is_whole_[i] = space.is_integer[i] && x_[i] == std::round(x_[i]);
      const Scalar width = static_cast<Scalar>(margin) * (space.domain.upper[i] - space.domain.lower[i]);
      margins_[i] = without_noise(width, width);
      outer_.lower[i] = std::min(outer_.lower[i], ends_.lower[i]);
      outer_.upper[i] = std::max(outer_.upper[i], ends_.upper[i]);
      if (!is_whole_[i]) continue;
      margins_[i] = std::floor(margins_[i]);
      for (Box<Scalar>* box : {&ends_, &outer_}) {
        box->lower[i] = std::ceil(box->lower[i]);
        box->upper[i] = std::floor(box->upper[i]);
      }
    }
  }

  /// The same, where a number that has changed may also be off by its pad.
  [[nodiscard]] Promise padded(Vector<Scalar> pads) const {
    Promise wider = *this;
    wider.pads_ = std::move(pads);
    return wider;
  }

  [[nodiscard]] bool or_more() const { return or_more_; }
  [[nodiscard]] const Vector<Scalar>& instance() const { return x_; }
  /// No span leaves it.
  [[nodiscard]] const Box<Scalar>& outer() const { return outer_; }
  /// Whether feature i is a number that may change.
  [[nodiscard]] bool is_number(Index i) const { return is_number_[i]; }
  /// For each feature, whether its span stands for its whole values only.
  [[nodiscard]] const std::vector<bool>& is_whole() const { return is_whole_; }
  [[nodiscard]] Scalar pad(Index i) const { return pads_[i]; }
  /// How far feature i may be off, in raw units.
  [[nodiscard]] Scalar reach(Index i, bool has_changed) const {
    return has_changed ? margins_[i] + pads_[i] : margins_[i];
  }

  /// value + error, within the outer box.
  [[nodiscard]] Scalar off_by(Index i, Scalar value, Scalar error) const {
    return error == 0 ? value : std::clamp(paper_sum(value, error), outer_.lower[i], outer_.upper[i]);
  }

  [[nodiscard]] Interval<Scalar> span(Index i, Scalar value) const {
    if (!is_number_[i]) return {value, value};
    const Scalar error = reach(i, value != x_[i]);
    Interval<Scalar> span{off_by(i, value, -error), off_by(i, value, error)};
    if (or_more_ && value > x_[i]) span.upper = off_by(i, ends_.upper[i], margins_[i]);
    if (or_more_ && value < x_[i]) span.lower = off_by(i, ends_.lower[i], -margins_[i]);
    return {std::min(span.lower, value), std::max(span.upper, value)};
  }

  [[nodiscard]] Box<Scalar> box_at(const Vector<Scalar>& point) const {
    Box<Scalar> box{point, point};
    for (Index i = 0; i < point.size(); ++i) {
      const Interval<Scalar> own = span(i, point[i]);
      box.lower[i] = own.lower;
      box.upper[i] = own.upper;
    }
    return box;
  }

  /// The span of `value` meets `bad`. So does that of every value strictly between the two of the result.
  [[nodiscard]] Interval<Scalar> gap_for(Index i, Scalar value, Interval<Scalar> bad) const {
    const Scalar error = reach(i, true);
    Interval<Scalar> gap{-first_clear_of(-bad.lower, error), first_clear_of(bad.upper, error)};
    const Interval<Scalar> at_rest = span(i, x_[i]);
    if (at_rest.lower > bad.upper || at_rest.upper < bad.lower) {
      if (value > x_[i]) gap.lower = or_more_ ? x_[i] : std::max(gap.lower, x_[i]);
      if (value < x_[i]) gap.upper = or_more_ ? x_[i] : std::min(gap.upper, x_[i]);
    }
    return {std::min(gap.lower, std::nextafter(value, -infinity<Scalar>)),
            std::max(gap.upper, std::nextafter(value, infinity<Scalar>))};
  }

 private:
  /// The first value that is still above `end` if it falls short by `error`.
  [[nodiscard]] static Scalar first_clear_of(Scalar end, Scalar error) {
    if (error == 0) return std::nextafter(end, infinity<Scalar>);
    Scalar value = paper_sum(end, error);
    Scalar step = std::numeric_limits<Scalar>::epsilon() * (std::abs(end) + error);
    for (; paper_sum(value, -error) <= end; step *= 2) value += step;
    return value;
  }

  Vector<Scalar> x_;
  Box<Scalar> ends_;  ///< Of the allowed changes. A rule binds the point, and not its box.
  Box<Scalar> outer_;
  Vector<Scalar> margins_;
  Vector<Scalar> pads_;
  std::vector<bool> is_number_;
  std::vector<bool> is_whole_;
  bool or_more_;
};

}  // namespace explore::detail
