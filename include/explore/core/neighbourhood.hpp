#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/coupled_draws.hpp"
#include "explore/core/density.hpp"
#include "explore/core/feature.hpp"

namespace explore {

/// A set around an instance, with a density.
///
/// density(x, domain) places it. `domain` holds the features' ranges, widened to hold x; a feature that
/// may not vary has equal ends there, and must keep its value. The measures then keep each integer whole
/// (Marginal::on_whole_values).
template <class Shape, class Scalar>
concept Neighbourhood = requires(const Shape& shape, const Vector<Scalar>& x, const Box<Scalar>& domain) {
  { shape.density(x, domain) } -> std::convertible_to<Density<Scalar>>;
};

namespace detail {

/// Entry i of a list that has one size for all features, or one for each.
[[nodiscard]] inline double size_for(const std::vector<double>& sizes, Index i, Index count,
                                     std::string_view what) {
  if (sizes.size() != 1 && std::ssize(sizes) != count) {
    fail(what, " has ", sizes.size(), " values for ", count, " features. Give one for all, or one for each.");
  }
  const double size = sizes[sizes.size() == 1 ? 0 : i];
  if (!(size >= 0 && std::isfinite(size))) fail(what, " is ", size, ". Give a finite share, 0 or more.");
  return size;
}

}  // namespace detail

/// Uniform, each feature varying by its own shares of its range, clipped to the range. Each list has one
/// value for all features, or one for each. A zero makes it one-sided.
struct Cuboid {
  std::vector<double> down{0.1};
  std::vector<double> up{0.1};

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, Box<Scalar> domain) const {
    for (Index i = 0; i < x.size(); ++i) {
      const auto below = static_cast<Scalar>(detail::size_for(down, i, x.size(), "the radius"));
      const auto above = static_cast<Scalar>(detail::size_for(up, i, x.size(), "the radius"));
      const Scalar range = domain.upper[i] - domain.lower[i];
      if (below < 1) domain.lower[i] = std::max(domain.lower[i], x[i] - below * range);
      if (above < 1) domain.upper[i] = std::min(domain.upper[i], x[i] + above * range);
    }
    return {detail::uniform_on(domain)};
  }
};

/// Uniform, each feature varying by the same share of its range, clipped to the range. A radius of 1 is
/// the whole domain.
struct Cube {
  double radius = 0.1;

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, const Box<Scalar>& domain) const {
    return Cuboid{{radius}, {radius}}.density(x, domain);
  }
};

/// Uniform, each feature being off by up to its own shares of its value, clipped to the range. Each list has
/// one value for all features, or one for each. A value of 0 does not vary.
struct Relative {
  std::vector<double> down{0.1};
  std::vector<double> up{0.1};

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, Box<Scalar> domain) const {
    for (Index i = 0; i < x.size(); ++i) {
      const auto below = static_cast<Scalar>(detail::size_for(down, i, x.size(), "the relative error"));
      const auto above = static_cast<Scalar>(detail::size_for(up, i, x.size(), "the relative error"));
      domain.lower[i] = std::max(domain.lower[i], x[i] - below * std::abs(x[i]));
      domain.upper[i] = std::min(domain.upper[i], x[i] + above * std::abs(x[i]));
    }
    return {detail::uniform_on(domain)};
  }
};

/// Independent normal errors, truncated to the domain.
struct Gaussian {
  std::vector<double> deviations{0.05};  ///< In range units: one for all features, or one for each.

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, const Box<Scalar>& domain) const {
    Density<Scalar> result;
    for (Index i = 0; i < x.size(); ++i) {
      const auto share = static_cast<Scalar>(detail::size_for(deviations, i, x.size(), "the deviation"));
      const Scalar range = domain.upper[i] - domain.lower[i];
      result.marginals.push_back(
          Marginal<Scalar>::normal(x[i], share * range, domain.lower[i], domain.upper[i]));
    }
    return result;
  }
};

/// Correlated normal errors, truncated to the domain. Features that may not vary are left out of the matrix.
struct CorrelatedGaussian {
  Matrix<double>
      covariance;  ///< In raw units. Positive definite, but for rows of zeros, which fix a feature.

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, Box<Scalar> domain) const {
    if (covariance.rows() != x.size() || covariance.cols() != x.size() || !covariance.allFinite() ||
        !covariance.isApprox(covariance.transpose())) {
      detail::fail("the covariance must be finite and symmetric, with ", x.size(),
                   " rows. Give one for each feature.");
    }
    for (Index i = 0; i < x.size(); ++i) {
      if (covariance.row(i).isZero(0)) domain.lower[i] = domain.upper[i] = x[i];
    }
    return {detail::uniform_on(domain), [x, matrix = covariance](const auto& order, const auto& ends) {
              return detail::CorrelatedDraw<Scalar>(x, matrix, order, ends);
            }};
  }
};

/// Uniform within an L2 distance in range units, clipped to the domain.
struct Ball {
  double radius = 0.1;

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, const Box<Scalar>& domain) const {
    return {Cube{radius}.density(x, domain).marginals,
            [x, domain, reach = radius](const auto& order, const auto& ends) {
              return detail::BallDraw<Scalar>(x, domain, reach, order, ends);
            }};
  }
};

/// Independent errors with measured distributions, clipped to the domain.
struct Histograms {
  /// One feature's error in raw units, uniform within each bin. Without bins the feature is fixed.
  struct Bins {
    std::vector<double> edges{};
    std::vector<double> masses{};
  };
  std::vector<Bins> errors;  ///< One for each feature.

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, const Box<Scalar>& domain) const {
    if (std::ssize(errors) != x.size()) {
      detail::fail("there are ", errors.size(), " histograms for ", x.size(),
                   " features. Give one for each.");
    }
    Density<Scalar> result{detail::uniform_on(Box<Scalar>{x, x})};
    for (const Index i : detail::varying_axes(domain)) {
      if (errors[i].edges.empty() && errors[i].masses.empty()) continue;
      std::vector<Scalar> edges;
      for (const double edge : errors[i].edges) edges.push_back(x[i] + static_cast<Scalar>(edge));
      const auto whole =
          Marginal<Scalar>::histogram(edges, {errors[i].masses.begin(), errors[i].masses.end()});
      for (Scalar& edge : edges) edge = std::clamp(edge, domain.lower[i], domain.upper[i]);
      edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
      if (!(whole.cdf(edges.back()) > whole.cdf(edges.front()))) {
        detail::fail("the histogram of feature ", i,
                     " has no mass within the feature's range. Its edges are "
                     "errors, to be added to the instance.");
      }
      std::vector<Scalar> masses;
      for (std::size_t b = 1; b < edges.size(); ++b)
        masses.push_back(whole.cdf(edges[b]) - whole.cdf(edges[b - 1]));
      result.marginals[i] = Marginal<Scalar>::histogram(edges, masses);
    }
    return result;
  }
};

namespace detail {

/// A neighbourhood around x, with the integers kept whole.
template <std::floating_point Scalar, Neighbourhood<Scalar> Shape>
[[nodiscard]] Density<Scalar> placed(const Shape& shape, const Features<Scalar>& features,
                                     const Vector<Scalar>& x, Box<Scalar> domain) {
  const std::vector<bool> is_whole = integers_of(features);
  if constexpr (std::same_as<Shape, Histograms>) {
    // Errors are clipped before they are rounded, and those that round to an end of the range must be kept.
    for (const Index i : varying_axes(domain)) {
      const auto [first, last] = whole_values_in(domain.lower[i], domain.upper[i]);
      if (!is_whole[i] || first > last) continue;
      domain.lower[i] = first - Scalar(0.5);
      domain.upper[i] = last + Scalar(0.5);
    }
  }
  return keeping_whole<Scalar>(is_whole, shape.density(x, domain));
}

/// The same, where every feature may vary.
template <std::floating_point Scalar, Neighbourhood<Scalar> Shape>
[[nodiscard]] Density<Scalar> placed(const Shape& shape, const Features<Scalar>& features,
                                     const Vector<Scalar>& x) {
  return placed(shape, features, x, domain_around(features, x));
}

}  // namespace detail
}  // namespace explore
