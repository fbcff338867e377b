#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/core/random.hpp"
#include "explore/core/types.hpp"

namespace explore {
namespace detail {

/// The least and the greatest whole number from `lower` to `upper`, which may be in the wrong order if there
/// is none. An end that misses one only by rounding reaches it, as 5 - 0.3 * 10 must reach 2.
template <std::floating_point Scalar>
[[nodiscard]] Interval<Scalar> whole_values_in(Scalar lower, Scalar upper) {
  const Scalar size = std::max(std::abs(lower), std::abs(upper));
  const Scalar rounding = std::min(4 * std::numeric_limits<Scalar>::epsilon() * size, Scalar(0.25));
  return {std::ceil(lower - rounding) + 0, std::floor(upper + rounding) + 0};  // Adding 0 turns -0 into 0.
}

}  // namespace detail

/// The distribution of one feature, in raw units. With equal ends the feature is fixed.
template <std::floating_point Scalar>
class Marginal {
 public:
  [[nodiscard]] static Marginal uniform(Scalar lower, Scalar upper) { return {lower, upper}; }

  /// A normal distribution, truncated to [lower, upper].
  [[nodiscard]] static Marginal normal(Scalar mean, Scalar deviation, Scalar lower, Scalar upper) {
    const bool can_move = deviation > 0 && mean + deviation != mean && mean - deviation != mean;
    if (!(can_move && lower < upper)) {
      const Scalar value = std::isnan(mean) ? mean : std::clamp(mean, lower, upper);
      return {value, value};
    }
    Marginal result(lower, upper);
    if (std::max(upper - mean, mean - lower) < flat_within * deviation) {
      const double peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
      result.mass_ = peak * static_cast<double>((upper - lower) / deviation);
      return result;
    }
    if (lower <= mean && mean <= upper) {
      result.lower_ = std::max(lower, mean - empty_beyond * deviation);
      result.upper_ = std::min(upper, mean + empty_beyond * deviation);
    }
    result.mean_ = mean;
    result.deviation_ = deviation;
    result.below_ = result.untruncated_cdf(lower);
    result.mass_ = result.untruncated_cdf(upper) - result.below_;
    return result;
  }

  /// Uniform within each bin. The masses need not add up to 1.
  /// @throws Error unless the edges rise and there is a mass for each bin.
  [[nodiscard]] static Marginal histogram(std::vector<Scalar> edges, const std::vector<Scalar>& masses) {
    const Scalar total = std::accumulate(masses.begin(), masses.end(), Scalar(0));
    bool valid = edges.size() == masses.size() + 1 && total > 0 && std::isfinite(total);
    for (std::size_t b = 0; valid && b < masses.size(); ++b) {
      valid = masses[b] >= 0 && edges[b] < edges[b + 1] && std::isfinite(edges[b + 1] - edges[b]);
    }
    if (!valid) {
      detail::fail(
          "a histogram has ", edges.size(), " edges and ", masses.size(), " masses of total ", total,
          ". Give rising edges, one more than the masses, and masses that are not negative or all 0.");
    }
    Marginal result(edges.front(), edges.back());
    result.edges_ = std::move(edges);
    result.cumulative_.assign(1, 0);
    for (const Scalar mass : masses) result.cumulative_.push_back(result.cumulative_.back() + mass);
    for (Scalar& share : result.cumulative_) share /= total;
    return result;
  }

  /// The distribution of this one's values once they are rounded to whole numbers.
  [[nodiscard]] Marginal rounded() const {
    if (whole_ || is_past_fractions()) return *this;
    const detail::Interval<Scalar> values{std::floor(lower_ + half) + 0, std::ceil(upper_ - half) + 0};
    if (!(values.lower < values.upper)) return {values.lower, values.lower};
    Marginal result = *this;
    result.whole_ = values;
    return result;
  }

  /// For an integer: uniform over the whole values between the ends, or a rounded normal that is truncated to
  /// them, or a rounded histogram. It stays as it is if it is fixed or holds no whole value.
  [[nodiscard]] Marginal on_whole_values() const {
    if (whole_ || !(lower_ < upper_) || is_past_fractions()) return *this;
    if (!edges_.empty()) return rounded();
    const auto [first, last] = detail::whole_values_in(lower_, upper_);
    if (first > last) return *this;
    if (is_normal()) return normal(mean_, deviation_, first - half, last + half).rounded();
    return uniform(first - half, last + half).rounded();
  }

  [[nodiscard]] Scalar lower() const { return whole_ ? whole_->lower : lower_; }
  [[nodiscard]] Scalar upper() const { return whole_ ? whole_->upper : upper_; }
  [[nodiscard]] bool is_normal() const { return deviation_ > 0; }
  /// It is uniform, over numbers or over whole values.
  [[nodiscard]] bool is_flat() const {
    if (is_normal() || !edges_.empty()) return false;
    return !whole_ || (lower_ == whole_->lower - half && upper_ == whole_->upper + half);
  }
  /// It varies, and over whole numbers only.
  [[nodiscard]] bool is_whole() const { return whole_.has_value(); }
  /// The ends of the intervals on which the density is constant; none for a normal or a whole distribution.
  [[nodiscard]] std::vector<Scalar> edges() const {
    if (is_normal() || whole_) return {};
    return edges_.empty() ? std::vector<Scalar>{lower_, upper_} : edges_;
  }
  /// The share of a normal distribution that truncation kept; otherwise 1.
  [[nodiscard]] Scalar kept_mass() const { return static_cast<Scalar>(mass_); }

  /// The mass up to and including `value`.
  [[nodiscard]] Scalar cdf(Scalar value) const {
    if (whole_) value = std::floor(value) + half;
    if (value >= upper_) return 1;
    if (value <= lower_) return 0;
    if (deviation_ > 0) return mass_ > 0 ? static_cast<Scalar>((untruncated_cdf(value) - below_) / mass_) : 0;
    return edges_.empty() ? (value - lower_) / (upper_ - lower_) : interpolate(edges_, cumulative_, value);
  }

  /// The inverse of cdf, for a share in (0, 1).
  [[nodiscard]] Scalar quantile(double share) const {
    if (!(lower_ < upper_)) return lower_;
    Scalar value = lower_ + static_cast<Scalar>(share) * (upper_ - lower_);
    if (deviation_ > 0)
      value = mean_ + deviation_ * static_cast<Scalar>(detail::normal_quantile(below_ + share * mass_));
    if (!edges_.empty()) value = interpolate(cumulative_, edges_, static_cast<Scalar>(share));
    return std::clamp(whole_ ? std::floor(value + half) : value, lower(), upper());
  }

 private:
  static constexpr auto half = Scalar(0.5);
  /// Within this many deviations of its mean a normal density is flat to 1e-10, and differences of its cdf
  /// have no more digits than that.
  static constexpr auto flat_within = Scalar(1e-5);
  /// The mass beyond this many deviations is less than the smallest double.
  static constexpr auto empty_beyond = Scalar(40);

  Marginal(Scalar lower, Scalar upper) : lower_(lower), upper_(upper) {}

  /// The numbers are too large to have halves.
  [[nodiscard]] bool is_past_fractions() const {
    return std::max(-lower_, upper_) * std::numeric_limits<Scalar>::epsilon() >= half;
  }

  [[nodiscard]] double untruncated_cdf(Scalar value) const {
    return detail::normal_cdf(static_cast<double>((value - mean_) / deviation_));
  }

  static Scalar interpolate(const std::vector<Scalar>& from, const std::vector<Scalar>& to, Scalar value) {
    const auto b = std::upper_bound(from.begin() + 1, from.end() - 1, value) - from.begin();
    const Scalar width = from[b] - from[b - 1];
    return width > 0 ? to[b - 1] + (to[b] - to[b - 1]) * ((value - from[b - 1]) / width) : to[b - 1];
  }

  Scalar lower_;  ///< Before any rounding, as is all but `whole_`.
  Scalar upper_;
  Scalar mean_ = 0;
  Scalar deviation_ = 0;
  double below_ = 0;
  double mass_ = 1;
  std::vector<Scalar> edges_;
  std::vector<Scalar> cumulative_;
  std::optional<detail::Interval<Scalar>>
      whole_;  ///< The first and the last value, if the values are rounded.
};

namespace detail {

/// Sets all but the last of some ordered features of x from numbers in (0, 1), and `line` to the last
/// one's distribution given them. Returns the draw's importance weight.
template <std::floating_point Scalar>
using Draw = std::function<double(const double* uniforms, Vector<Scalar>& x, Marginal<Scalar>& line)>;

/// Gives the Draw for an order of the varying features. `ends` are the density's marginals, which also say
/// whether a feature is whole.
template <std::floating_point Scalar>
using Coupling =
    std::function<Draw<Scalar>(const std::vector<Index>& order, const std::vector<Marginal<Scalar>>& ends)>;

}  // namespace detail

/// A neighbourhood once it is placed around an instance: a marginal for each feature.
template <std::floating_point Scalar>
struct Density {
  std::vector<Marginal<Scalar>> marginals;
  /// Not for users. Set where the features depend on each other; the marginals then give only their ends.
  detail::Coupling<Scalar> coupling{};
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> support(const std::vector<Marginal<Scalar>>& marginals) {
  Box<Scalar> box{Vector<Scalar>(std::ssize(marginals)), Vector<Scalar>(std::ssize(marginals))};
  for (Index i = 0; i < box.lower.size(); ++i) {
    box.lower[i] = marginals[i].lower();
    box.upper[i] = marginals[i].upper();
  }
  return box;
}

template <std::floating_point Scalar>
[[nodiscard]] std::vector<Marginal<Scalar>> uniform_on(const Box<Scalar>& box) {
  std::vector<Marginal<Scalar>> marginals;
  marginals.reserve(box.lower.size());
  for (Index i = 0; i < box.lower.size(); ++i)
    marginals.push_back(Marginal<Scalar>::uniform(box.lower[i], box.upper[i]));
  return marginals;
}

/// `is_whole` has an entry for each feature.
template <std::floating_point Scalar>
[[nodiscard]] Density<Scalar> keeping_whole(const std::vector<bool>& is_whole, Density<Scalar> density) {
  for (std::size_t i = 0; i < std::min(is_whole.size(), density.marginals.size()); ++i) {
    if (is_whole[i]) density.marginals[i] = density.marginals[i].on_whole_values();
  }
  return density;
}

}  // namespace detail
}  // namespace explore
