#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "explore/present/numbers.hpp"
#include "explore/sensitivity/featurewise.hpp"
#include "explore/sensitivity/missing_gaps.hpp"
#include "explore/sensitivity/nearest.hpp"

namespace explore::detail {

/// A step under this share of its range is rounding, and no change.
inline constexpr double rounding_noise = 1e-12;
/// One under this is too small for its digits to mean anything, as when x sits on a tree's threshold.
inline constexpr double hair_of_range = 1e-6;

/// to - from in the fewest digits, as it is between the two numbers as written.
[[nodiscard]] inline double written_difference(double from, double to) {
  const double rounding = 2 * std::numeric_limits<double>::epsilon() * std::max(std::abs(from), std::abs(to));
  for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
    const double step = to_digits(to - from, digits);
    if (std::abs(step - (to - from)) <= rounding && (step != 0 || to == from)) return step;
  }
  return to - from;
}

/// What is to have few digits.
enum class Shown { steps, values };

/// Finds a point just past a boundary that takes few digits to print, and that the model confirms as printed.
///
/// The boundary itself may belong to the old class, and rounding to the nearest often stops short of it. So
/// this tries ever more digits, and with each the nearest number, the next further out, and one a little
/// further along.
template <std::floating_point Scalar>
class PastBoundary {
 public:
  /// All must outlive this.
  PastBoundary(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
               const BoundaryPoint<Scalar>& boundary, Shown shown)
      : model_(model), boundary_(boundary), shown_(shown), x_(written(x)) {
    const Box<Scalar> domain = domain_around(model.features(), x);
    const Box<Scalar>& room = boundary.leeway.room.lower.size() == x.size() ? boundary.leeway.room : domain;
    room_ = {written(room.lower), written(room.upper)};
    ranges_ = (domain.upper - domain.lower).template cast<double>();
    point_ = written(boundary.point);
    for (Index i = 0; i < x.size(); ++i) {
      const double size = std::min(ranges_[i], vast_range * std::max(std::abs(x_[i]), 1.0));
      if (!(std::abs(point_[i] - x_[i]) > rounding_noise * size)) point_[i] = x_[i];
      if (moves(point_, i)) largest_step_ = std::max(largest_step_, std::abs(point_[i] - x_[i]));
    }
  }

  /// The instance as written, from which steps are taken.
  [[nodiscard]] const Vector<double>& start() const { return x_; }

  /// The boundary point in full, where the class is too thin to hold any other.
  [[nodiscard]] Vector<double> find() const {
    if (!moves_any()) return point_;
    const bool has_inside = boundary_.leeway.inside.size() == x_.size();
    for (int digits = least_digits; digits <= 8; ++digits) {
      if (const auto found = near(point_, digits)) return *found;
      if (const auto found = has_inside ? near(with_hairs(), digits) : std::nullopt) return *found;
    }
    // In a sharp corner of the class, only the way to its inside will do.
    for (const double share : {1e-5, 1e-8}) {
      const Vector<double> target = has_inside ? towards_inside(share) : point_;
      for (int digits = least_digits; digits <= std::numeric_limits<double>::digits10; ++digits) {
        if (const auto found = near(target, digits)) return *found;
      }
    }
    return point_;
  }

 private:
  static constexpr int least_digits = 3;
  /// A range of more than this many times the value says nothing of what a small step is.
  static constexpr double vast_range = 1e6;

  [[nodiscard]] static Vector<double> written(const Vector<Scalar>& point) {
    Vector<double> result(point.size());
    for (Index i = 0; i < point.size(); ++i) result[i] = as_written(point[i]);
    return result;
  }

  [[nodiscard]] bool moves(const Vector<double>& z, Index i) const { return z[i] < x_[i] || z[i] > x_[i]; }

  [[nodiscard]] bool moves_any() const {
    for (Index i = 0; i < x_.size(); ++i) {
      if (moves(point_, i)) return true;
    }
    return false;
  }

  /// That share of a feature's range, or less where it would rival the steps themselves in raw units.
  [[nodiscard]] double hair(Index i, double share) const {
    return std::min(share * ranges_[i], std::max(1e-3 * largest_step_, 1e-9 * std::abs(x_[i])));
  }

  /// A feature that rests on a tree's threshold has to move too, by however little.
  [[nodiscard]] Vector<double> with_hairs() const {
    Vector<double> z = point_;
    for (Index i = 0; i < z.size(); ++i) {
      const double inwards = static_cast<double>(boundary_.leeway.inside[i]) - x_[i];
      if (moves(z, i) || !(std::abs(inwards) > 0)) continue;
      z[i] += std::copysign(std::min(std::abs(inwards), hair(i, hair_of_range / 10)), inwards);
    }
    return z;
  }

  /// No feature moves on by more than `share` of its range.
  [[nodiscard]] Vector<double> towards_inside(double share) const {
    const Vector<double> inwards = boundary_.leeway.inside.template cast<double>() - point_;
    double length = 1;
    for (Index i = 0; i < x_.size(); ++i) {
      if (std::abs(inwards[i]) > 0 && ranges_[i] > 0)
        length = std::min(length, hair(i, share) / std::abs(inwards[i]));
    }
    return point_ + length * inwards;
  }

  [[nodiscard]] std::optional<Vector<double>> near(const Vector<double>& target, int digits) const {
    const double last_digit = std::pow(10, -digits);
    for (const auto& [stretch, outwards] :
         {std::pair{0.0, false}, {1e-6 * last_digit, true}, {10 * last_digit, false}}) {
      Vector<double> z = x_;
      for (Index i = 0; i < z.size(); ++i) {
        if (!moves(target, i)) continue;
        const double step = (1 + stretch) * (target[i] - x_[i]);
        const Rounding way = !outwards ? Rounding::nearest : step > 0 ? Rounding::up : Rounding::down;
        z[i] = std::clamp(brief(x_[i], step, digits, way), room_.lower[i], room_.upper[i]);
      }
      if (holds(z)) return z;
    }
    return std::nullopt;
  }

  /// from + step, showing `digits` of the step.
  [[nodiscard]] double brief(double from, double step, int digits, Rounding way) const {
    constexpr int most = std::numeric_limits<double>::digits10;
    if (shown_ == Shown::steps) {
      const double sum = from + to_digits(step, digits, way);
      return to_digits(from, most) == from ? to_digits(sum, most) : sum;
    }
    const double lost = std::ceil(std::log10(std::abs((from + step) / step)));
    return to_digits(from + step, static_cast<int>(std::clamp<double>(lost + digits, digits + 1, most + 2)),
                     way);
  }

  /// A reader may add a step on paper or by machine, and the two sums can differ in their last bit.
  [[nodiscard]] bool holds(const Vector<double>& z) const {
    Vector<double> summed = z;
    for (Index i = 0; i < z.size() && shown_ == Shown::steps; ++i) {
      if (moves(z, i)) summed[i] = x_[i] + written_difference(x_[i], z[i]);
    }
    const auto has_class = [&](const Vector<double>& point) {
      for (Index i = 0; i < point.size(); ++i) {
        const auto value = static_cast<Scalar>(point[i]);
        if (moves(point, i) && gap_around(value, model_.features()[i].missing_values)) return false;
      }
      const Vector<Scalar>& typed = point.cast<Scalar>();
      return keeps_all(boundary_.leeway.rules, typed) && predict(model_, typed) == boundary_.to_class;
    };
    return has_class(z) && has_class(summed);
  }

  const PreparedModel<Scalar>& model_;
  const BoundaryPoint<Scalar>& boundary_;
  Shown shown_;
  Vector<double> x_;
  Vector<double> point_;
  Vector<double> ranges_;
  double largest_step_ = 0;
  Box<double> room_;
};

/// Each feature's step to print for a boundary point. Together they reach its class, and `in_full` prints
/// them.
template <std::floating_point Scalar>
[[nodiscard]] Vector<double> printed_steps(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                           const BoundaryPoint<Scalar>& boundary) {
  const PastBoundary<Scalar> past(model, x, boundary, Shown::steps);
  const Vector<double> point = past.find();
  Vector<double> steps = Vector<double>::Zero(x.size());
  for (Index i = 0; i < x.size(); ++i) {
    if (!std::isnan(point[i])) steps[i] = written_difference(past.start()[i], point[i]);
  }
  return steps;
}
EXPLORE_COMPILED_ONCE(printed_steps);

/// The same for one feature alone. It is never negative.
template <std::floating_point Scalar>
[[nodiscard]] double printed_amount(const PreparedModel<Scalar>& model, const Vector<Scalar>& x, Move move,
                                    const SingleChange<Scalar>& change) {
  const Index i = move.feature;
  BoundaryPoint<Scalar> boundary{change.to_class, change.amount, x, {}};
  boundary.point[i] += move.up ? change.amount : -change.amount;
  if (model.features()[i].kind == FeatureKind::integer && change.amount > 0) {
    boundary.point[i] = std::round(boundary.point[i]);
    boundary.leeway.room = {boundary.point, boundary.point};
  }
  return std::abs(printed_steps(model, x, boundary)[i]);
}

}  // namespace explore::detail
