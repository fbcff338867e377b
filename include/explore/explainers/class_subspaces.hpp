#pragma once

#include <cmath>
#include <list>
#include <utility>
#include <vector>

#include "explore/regions/prepared_model.hpp"

namespace explore {

/// EXPLORE's explanation as a classifier: a point's class is that of the class subspace whose inequalities it
/// meets. The model supplies a piece where none is known yet, and is never asked for a class.
///
/// A smooth network has no pieces of its own, so its tangent planes on a grid stand in. An object serves one
/// thread, and points that have the categories and missing values of its instance.
template <std::floating_point Scalar>
class ClassSubspaces {
 public:
  template <Explainable Model>
  ClassSubspaces(const Model& model, const Vector<Scalar>& x)
      : model_(detail::prepared(model)), domain_(detail::domain_around(model_.features(), x)) {}

  /// Negative if the piece that the model gives for z does not hold it.
  [[nodiscard]] Index predict(const Vector<Scalar>& z) {
    const Vector<Scalar> point = z.array().isNaN().select(0, z);  // Their columns are zero.
    auto piece = pieces_.begin();
    while (piece != pieces_.end() && !holds(*piece, point, 0)) ++piece;
    if (piece != pieces_.end()) {
      pieces_.splice(pieces_.begin(), pieces_, piece);
    } else {
      pieces_.push_front(detail::geometry_of(model_).abilities().exact ? model_.region_at(z)
                                                                       : tangent_piece(z));
      if (pieces_.size() > most_kept) pieces_.pop_back();
      if (!holds(pieces_.front(), point, detail::zero_tolerance<Scalar>)) return -1;
    }
    // Class k's subspace is the part of the piece where (T_j - T_k) z <= c_k - c_j for every j. Neighbouring
    // subspaces share a face, which goes to the lower class.
    const LinearRegion<Scalar>& region = pieces_.front();
    const Vector<Scalar> sides = region.T * point + region.c;
    for (Index k = 0; k < sides.size(); ++k) {
      if ((sides.array() <= sides[k]).all()) return k;
    }
    return -1;
  }

 private:
  /// The most recently used. Searching more would cost more than building a piece again.
  static constexpr std::size_t most_kept = 32;
  static constexpr Scalar cells_per_range = 256;

  [[nodiscard]] static bool holds(const LinearRegion<Scalar>& region, const Vector<Scalar>& z,
                                  Scalar tolerance) {
    for (Index r = 0; r < region.M.rows(); ++r) {
      const Scalar excess = region.M.row(r).dot(z) - region.l[r];
      if (excess > 0 && (tolerance == 0 || excess > tolerance * region.M.row(r).cwiseAbs().dot(z.cwiseAbs())))
        return false;
    }
    return true;
  }

  /// The grid cell of z, with the scores' central differences across it.
  [[nodiscard]] LinearRegion<Scalar> tangent_piece(const Vector<Scalar>& z) const {
    const std::vector<Index> axes = detail::varying_axes(domain_);
    const Vector<Scalar> half = (domain_.upper - domain_.lower) / (2 * cells_per_range);
    Vector<Scalar> middle = z;
    for (const Index i : axes)
      middle[i] =
          domain_.lower[i] + (2 * std::floor((z[i] - domain_.lower[i]) / (2 * half[i])) + 1) * half[i];
    LinearRegion<Scalar> piece{Matrix<Scalar>::Zero(std::ssize(model_.classes()), z.size()),
                               model_.scores(middle), Matrix<Scalar>::Zero(2 * std::ssize(axes), z.size()),
                               Vector<Scalar>(2 * std::ssize(axes))};
    Index row = 0;
    for (const Index i : axes) {
      for (const Scalar sign : {Scalar(-1), Scalar(1)}) {
        Vector<Scalar> side = middle;
        side[i] += sign * half[i];
        piece.T.col(i) += sign / (2 * half[i]) * model_.scores(side);
        piece.M(row, i) = sign;
        piece.l[row++] = sign * side[i];
      }
      piece.c -= middle[i] * piece.T.col(i);
    }
    return piece;
  }

  PreparedModel<Scalar> model_;
  Box<Scalar> domain_;
  std::list<LinearRegion<Scalar>> pieces_;
};

template <Explainable Model>
ClassSubspaces(const Model&, const Instance<Model>&) -> ClassSubspaces<typename Model::Scalar>;

}  // namespace explore
