#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/core/density.hpp"
#include "explore/core/feature.hpp"

namespace explore {

/// A set around an instance, with a density.
///
/// density(x, domain) places it. `domain` holds the features' ranges, widened to hold x; a feature that
/// may not vary has equal ends there, and must keep its value.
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
  if (!(size >= 0 && std::isfinite(size)))
    fail(what, " is ", size, ". Give a finite share of the range, 0 or more.");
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
    // With errors L z for independent z, each feature is normal given those before it. Truncating each in
    // turn and weighting by the masses kept gives the truncated joint density.
    auto coupling = [x, domain,
                     matrix = covariance](const std::vector<Index>& order) -> detail::Draw<Scalar> {
      const Eigen::LLT<Matrix<double>> cholesky(matrix(order, order));
      if (cholesky.info() != Eigen::Success) {
        detail::fail("the covariance is not positive definite. Check it, or add a little to its diagonal.");
      }
      return [x, domain, order, factor = Matrix<double>(cholesky.matrixL()),
              z = std::vector<double>(order.size())](const double* uniforms, Vector<Scalar>& point,
                                                     Marginal<Scalar>& line) mutable {
        double weight = 1;
        for (Index k = 0; k < std::ssize(order); ++k) {
          const Index i = order[k];
          Scalar mean = x[i];
          for (Index j = 0; j < k; ++j) mean += static_cast<Scalar>(factor(k, j) * z[j]);
          line = Marginal<Scalar>::normal(mean, static_cast<Scalar>(factor(k, k)), domain.lower[i],
                                          domain.upper[i]);
          weight *= static_cast<double>(line.kept_mass());
          if (k + 1 == std::ssize(order)) break;
          point[i] = line.quantile(uniforms[k]);
          z[k] = static_cast<double>(point[i] - mean) / factor(k, k);
        }
        return weight;
      };
    };
    return {detail::uniform_on(domain), coupling};
  }
};

/// Uniform within an L2 distance in range units, clipped to the domain.
struct Ball {
  double radius = 0.1;

  template <std::floating_point Scalar>
  [[nodiscard]] Density<Scalar> density(const Vector<Scalar>& x, const Box<Scalar>& domain) const {
    // Each feature is drawn from a normal that resembles its share of what is left of the ball, and
    // weighted by the inverse of that density. The last is uniform on the remaining chord.
    auto coupling = [x, domain, whole = radius](const std::vector<Index>& order) -> detail::Draw<Scalar> {
      return [=](const double* uniforms, Vector<Scalar>& point, Marginal<Scalar>& line) {
        const auto count = static_cast<double>(order.size());
        double left = whole;
        double weight = 1;
        for (Index k = 0; k < std::ssize(order) && left > 0; ++k) {
          const Index i = order[k];
          const auto range = static_cast<double>(domain.upper[i] - domain.lower[i]);
          const double lower = std::max(-left, static_cast<double>(domain.lower[i] - x[i]) / range);
          const double upper = std::min(left, static_cast<double>(domain.upper[i] - x[i]) / range);
          if (k + 1 == std::ssize(order)) {
            line = Marginal<Scalar>::uniform(x[i] + static_cast<Scalar>(lower * range),
                                             x[i] + static_cast<Scalar>(upper * range));
            return weight * (upper - lower) / whole;
          }
          const double deviation = left / std::sqrt(count - static_cast<double>(k) - 1);
          const auto proposal = Marginal<double>::normal(0, deviation, lower, upper);
          const double step = proposal.quantile(uniforms[k]);
          // Constant factors cancel; these keep the product within range at hundreds of features.
          const double typical = Marginal<double>::normal(0, whole / std::sqrt(count),
                                                          static_cast<double>(domain.lower[i] - x[i]) / range,
                                                          static_cast<double>(domain.upper[i] - x[i]) / range)
                                     .kept_mass();
          weight *= proposal.kept_mass() / typical * deviation * std::sqrt(count) / whole *
                    std::exp((step * step / (deviation * deviation) - 1) / 2);
          point[i] = x[i] + static_cast<Scalar>(step * range);
          left = std::sqrt(std::max(0.0, left * left - step * step));
        }
        return 0.0;
      };
    };
    return {Cube{radius}.density(x, domain).marginals, coupling};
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

}  // namespace explore
