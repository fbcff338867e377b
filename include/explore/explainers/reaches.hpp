#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/explainers/black_box.hpp"

namespace explore::detail {

/// The boxes around one instance, each written as its reach: how far each side lies from the instance, as a
/// share of the range. Sides 2k and 2k + 1 are the lower and upper end of the k-th feature that varies.
///
/// An integer's sides stop at the last whole value that they reach, and its width counts its values.
template <std::floating_point Scalar>
class Reaches {
 public:
  using Reach = Vector<double>;

  /// An integer whose value is a fraction is taken for a number, since every box must hold the instance.
  Reaches(const Features<Scalar>& features, const Vector<Scalar>& x, const Box<Scalar>& domain)
      : x_(x), domain_(domain), is_integer_(integers_of(features)) {
    for (Index i = 0; i < x.size(); ++i) {
      is_integer_[i] = is_integer_[i] && x[i] == std::round(x[i]);
      if (!is_integer_[i]) continue;
      domain_.lower[i] = std::ceil(domain.lower[i]) + 0;
      domain_.upper[i] = std::floor(domain.upper[i]);
    }
    axes_ = varying_axes(domain_);
    whole_ = of(domain_);
    // With half a unit to spare, a box that shrinks a little keeps its last value.
    for (Index s = 0; s < sides(); ++s) whole_[s] += whole_[s] > 0 ? unit(s) / 2 : 0;
  }

  [[nodiscard]] const Vector<Scalar>& instance() const { return x_; }
  [[nodiscard]] const Box<Scalar>& domain() const { return domain_; }
  [[nodiscard]] const Reach& whole() const { return whole_; }
  [[nodiscard]] Index sides() const { return 2 * std::ssize(axes_); }
  [[nodiscard]] Index feature(Index side) const { return axes_[side / 2]; }
  [[nodiscard]] static bool is_upper(Index side) { return side % 2 == 1; }
  [[nodiscard]] Scalar range(Index i) const { return domain_.upper[i] - domain_.lower[i]; }
  [[nodiscard]] const std::vector<bool>& integers() const { return is_integer_; }
  /// The reach from one whole value to the next, or 0 for a number.
  [[nodiscard]] double unit(Index side) const {
    return is_integer_[feature(side)] ? 1 / static_cast<double>(range(feature(side))) : 0;
  }

  /// Of the smallest box that holds both the instance and `box`.
  [[nodiscard]] Reach of(const Box<Scalar>& box) const {
    Reach reach(sides());
    for (Index s = 0; s < sides(); ++s) {
      const Index i = feature(s);
      const Scalar length = is_upper(s) ? box.upper[i] - x_[i] : x_[i] - box.lower[i];
      reach[s] = std::max(0.0, static_cast<double>(length / range(i)));
    }
    return reach;
  }

  [[nodiscard]] Box<Scalar> box(const Reach& reach) const {
    Box<Scalar> box = domain_;
    for (Index s = 0; s < sides(); ++s) (is_upper(s) ? box.upper : box.lower)[feature(s)] = end(s, reach[s]);
    return box;
  }

  /// Where a side of this reach lies, in raw units.
  [[nodiscard]] Scalar end(Index side, double reach) const {
    const Index i = feature(side);
    if (reach >= whole_[side]) return is_upper(side) ? domain_.upper[i] : domain_.lower[i];
    const Scalar length =
        is_integer_[i] ? static_cast<Scalar>(units_in(side, reach)) : static_cast<Scalar>(reach) * range(i);
    return std::clamp(is_upper(side) ? x_[i] + length : x_[i] - length, domain_.lower[i], domain_.upper[i]);
  }

  /// Of a side's feature, given the reach of that side and of the one opposite.
  [[nodiscard]] double width(Index side, double own, double opposite) const {
    if (!is_integer_[feature(side)]) return own + opposite;
    return (units_in(side, own) + units_in(side, opposite) + 1) * unit(side);
  }
  [[nodiscard]] double width(const Reach& reach, Index side) const {
    return width(side, reach[side], reach[side ^ 1]);
  }

  /// The box's share of the domain.
  [[nodiscard]] Scalar coverage(const Box<Scalar>& box) const {
    Scalar share = 1;
    for (const Index i : axes_) {
      const Scalar own_value = is_integer_[i] ? 1 : 0;
      share *= (box.upper[i] - box.lower[i] + own_value) / (range(i) + own_value);
    }
    return share;
  }

  /// Finite even for a flat box, so that flat ones can be compared.
  [[nodiscard]] double log_volume(const Reach& reach) const {
    double sum = 0;
    for (Index s = 0; s < reach.size(); s += 2) sum += std::log(width(reach, s) + 1e-12);
    return sum;
  }

  [[nodiscard]] Vector<Scalar> random_point(const Box<Scalar>& box, Random& random) const {
    Vector<Scalar> z = x_;
    for (const Index i : axes_) {
      const auto share = static_cast<Scalar>(random.uniform());
      const Scalar width = box.upper[i] - box.lower[i];
      z[i] =
          box.lower[i] + (is_integer_[i] ? std::min(std::floor(share * (width + 1)), width) : share * width);
    }
    return z;
  }

  /// The point at `share` of the way from the instance to `to`.
  [[nodiscard]] Vector<Scalar> towards(const Vector<Scalar>& to, Scalar share) const {
    Vector<Scalar> z = x_ + share * (to - x_);
    for (const Index i : axes_) {
      if (is_integer_[i]) z[i] = std::round(z[i]);
    }
    return z;
  }

 private:
  /// How many whole values past the instance's an integer's side reaches. Reaches are rounded quotients.
  [[nodiscard]] double units_in(Index side, double reach) const {
    return std::floor(reach / unit(side) *
                      (1 + 4 * static_cast<double>(std::numeric_limits<Scalar>::epsilon())));
  }

  Vector<Scalar> x_;
  Box<Scalar> domain_;
  std::vector<bool> is_integer_;
  std::vector<Index> axes_;
  Reach whole_;
};

}  // namespace explore::detail
