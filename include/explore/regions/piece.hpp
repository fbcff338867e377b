#pragma once

#include <vector>

#include "explore/model/concepts.hpp"

namespace explore {

/// {x : M x <= l}: the closure of the part of a region in which `class_index` is predicted.
template <std::floating_point Scalar>
struct ClassSubspace {
  Index class_index = 0;
  Matrix<Scalar> M;
  Vector<Scalar> l;
};

/// {x : normal . x == offset, M x <= l}, where two classes meet. `normal` points from `first` to `second`.
template <std::floating_point Scalar>
struct DecisionBoundary {
  Index first = 0;
  Index second = 0;
  Vector<Scalar> normal;
  Scalar offset = 0;
  Matrix<Scalar> M;
  Vector<Scalar> l;
};

/// The part of one linear region that lies in a box, in raw units. The rows of M include the box's sides.
/// Features that the box fixes have columns of zeros, and their effect is in c and l.
template <std::floating_point Scalar>
struct Piece {
  LinearRegion<Scalar> region;
  std::vector<ClassSubspace<Scalar>> subspaces{};      ///< Those with volume.
  std::vector<DecisionBoundary<Scalar>> boundaries{};  ///< Those of full dimension.
  Scalar score_error =
      0;  ///< For a model that is not piecewise linear, each true score is within this of T x + c.
};

}  // namespace explore
