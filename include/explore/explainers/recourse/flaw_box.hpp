#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/explainers/recourse/box_prover.hpp"

// A flaw grown into a box without the class. It rules out every counterfactual whose own box meets it.
namespace explore::detail {

/// The closure of a stepwise model's region at a point, within `outer`.
template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> cell_at(const BoxProver<Scalar>& prover, const Vector<Scalar>& point,
                                  Box<Scalar> outer) {
  const LinearRegion<Scalar> region = prover.region_at(point);
  for (Index i = 0; i < point.size(); ++i) {
    for (Index r = 0; r < region.M.rows(); ++r) {
      if (region.M(r, i) > 0) outer.upper[i] = std::min(outer.upper[i], region.l[r]);
      if (region.M(r, i) < 0) outer.lower[i] = std::max(outer.lower[i], -region.l[r]);
    }
  }
  return outer;
}

/// Points that are surely in that region. Its closure does not say which ends belong to it, so each corner is
/// asked.
template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> members_of_cell(const BoxProver<Scalar>& prover, const Promise<Scalar>& promise,
                                          const Vector<Scalar>& point) {
  const Box<Scalar> cell = cell_at(prover, point, promise.outer());
  Box<Scalar> members{point, point};
  for (const bool is_upper : {false, true}) {
    Vector<Scalar> corner = point;
    for (Index i = 0; i < point.size(); ++i) {
      if (promise.is_number(i)) corner[i] = is_upper ? cell.upper[i] : cell.lower[i];
    }
    const Box<Scalar> there = cell_at(prover, corner, promise.outer());
    bool belongs = argmax(prover.scores(corner)) == argmax(prover.scores(point));
    for (Index i = 0; i < point.size(); ++i) {
      if (promise.is_number(i) && (there.lower[i] != cell.lower[i] || there.upper[i] != cell.upper[i]))
        belongs = false;
    }
    for (Index i = 0; i < point.size() && !belongs; ++i) {
      if (promise.is_number(i)) corner[i] = std::nextafter(corner[i], point[i]);
    }
    (is_upper ? members.upper : members.lower) = corner;
  }
  return members;
}

/// Moves each feature of a flaw away from the instance, as far within `box` as it stays one. The further out
/// it lies, the more of the nearer counterfactuals it rules out.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> pushed_outwards(const BoxProver<Scalar>& prover, const Promise<Scalar>& promise,
                                             Index target, const Vector<Scalar>& point,
                                             const Box<Scalar>& box, Vector<Scalar> flaw) {
  const std::vector<Index> axes = varying_axes(box);
  if (std::ssize(axes) > many_features) return flaw;
  const int bisections = prover.geometry().abilities().stepwise ? 6 : 16;
  for (const Index i : axes) {
    const Scalar x = promise.instance()[i];
    Scalar sound = point[i] > x ? box.upper[i] : point[i] < x ? box.lower[i] : x;
    for (int n = 0; n <= bisections && flaw[i] != sound; ++n) {
      Scalar value = n == 0 ? sound : std::midpoint(flaw[i], sound);
      if (promise.is_whole()[i]) value = std::round(value);
      if (n > 0 && (value == flaw[i] || value == sound)) break;
      const Scalar before = std::exchange(flaw[i], value);
      if (prover.fails_at(target, flaw)) continue;
      sound = value;
      flaw[i] = before;
    }
  }
  return flaw;
}

/// For a flaw in the box of `point`. The result meets that box.
template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> flaw_box(const BoxProver<Scalar>& prover, const Promise<Scalar>& promise,
                                   Index target, const Vector<Scalar>& point, const Vector<Scalar>& flaw) {
  const Vector<Scalar> outermost =
      pushed_outwards(prover, promise, target, point, promise.box_at(point), flaw);
  if (!prover.geometry().abilities().stepwise) return {outermost, outermost};
  return members_of_cell(prover, promise, outermost);
}

}  // namespace explore::detail
