#pragma once

#include <vector>

#include "explore/core/density.hpp"
#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// For each axis, the mass below each edge. A box's mass is a product of their differences.
template <std::floating_point Real>
struct GridMasses {
  std::vector<std::vector<Real>> below;

  [[nodiscard]] Real of(Index axis, Steps steps) const {
    return below[axis][steps.last + 1] - below[axis][steps.first];
  }
  [[nodiscard]] Real of(const GridBox& box) const {
    Real mass = 1;
    for (Index a = 0; a < std::ssize(box); ++a) mass *= of(a, box[a]);
    return mass;
  }
};

template <std::floating_point Scalar>
[[nodiscard]] GridMasses<Working<Scalar>> masses_of(const Grid<Scalar>& grid,
                                                    const std::vector<Marginal<Scalar>>& marginals) {
  using Real = Working<Scalar>;
  const Index d = grid.dimension();
  GridMasses<Real> masses{std::vector<std::vector<Real>>(d)};
  for (Index a = 0; a < d; ++a) {
    const Marginal<Scalar>& marginal = marginals[grid.feature(a)];
    masses.below[a].push_back(0);
    for (Index step = 0; step <= grid.whole()[a].last; ++step) {
      // A whole value on a threshold has a mass, so its side matters.
      masses.below[a].push_back(
          marginal.cdf(marginal.is_whole() ? grid.last_in(a, step) : grid.edge(a, step + 1)));
    }
  }
  return masses;
}

}  // namespace explore::detail
