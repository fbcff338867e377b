#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/geometry/simplex.hpp"
#include "explore/regions/frame.hpp"
#include "explore/regions/piece.hpp"

namespace explore::detail {

/// The scores of some classes on one linear region, in a frame's coordinates.
template <std::floating_point Real>
struct LinearScores {
  struct Score {
    Index class_index = 0;
    Real magnitude = 0;  ///< The size of the terms that it was summed from.
    std::vector<Real> function;
  };
  std::vector<Score> scores;  ///< By rising class.

  /// Score a minus score b, scaled so that its terms are about 1.
  [[nodiscard]] std::vector<Real> lead(std::size_t a, std::size_t b) const {
    std::vector<Real> result = scores[a].function;
    const Real size = std::max({scores[a].magnitude, scores[b].magnitude, std::numeric_limits<Real>::min()});
    for (std::size_t k = 0; k < result.size(); ++k) result[k] = (result[k] - scores[b].function[k]) / size;
    return result;
  }

  /// Adds the rows under which class a is predicted. False if it loses a tie that fills the polytope.
  bool add_subspace(std::size_t a, Halfspaces<Real>& polytope, LinearSolver<Real>& solver) const {
    const Halfspaces<Real> whole = polytope;
    for (std::size_t b = 0; b < scores.size(); ++b) {
      if (b == a) continue;
      const bool ever_leads =
          solver.maximise(whole, lead(a, b).data(), zero_tolerance<Real>) > zero_tolerance<Real>;
      const bool ever_trails =
          solver.maximise(whole, lead(b, a).data(), zero_tolerance<Real>) > zero_tolerance<Real>;
      if (!ever_leads && (ever_trails || b < a)) return false;
      if (ever_trails) polytope.add(lead(a, b).data());
    }
    return true;
  }
};

/// Whether a polytope has points strictly inside its rows from `first_row` on.
template <std::floating_point Real>
[[nodiscard]] bool has_room(const Halfspaces<Real>& polytope, Index first_row, DualSimplex<Real>& simplex) {
  Halfspaces<Real> scratch;
  return deepest_point(
             polytope, [&](Index r) { return r >= first_row; }, simplex, scratch) > zero_tolerance<Real> / 4;
}

/// Whether the plane meets the polytope in a set of one dimension less: through it, or along a facet.
template <std::floating_point Real>
[[nodiscard]] bool meets_fully(const Halfspaces<Real>& polytope, const std::vector<Real>& plane,
                               DualSimplex<Real>& simplex) {
  const Index d = polytope.dimension();
  if (d == 0) return false;
  const Index pivot = std::max_element(plane.begin(), plane.end() - 1,
                                       [](Real a, Real b) { return std::abs(a) < std::abs(b); }) -
                      plane.begin();
  if (std::abs(plane[pivot]) <= zero_tolerance<Real>) return false;
  // On the plane, the pivot's coordinate follows from the others. What is left must have room.
  Halfspaces<Real> on_plane{polytope.lower, polytope.upper};
  const auto add = [&](std::vector<Real> row) {
    add_scaled(row.data(), plane.data(), -row[pivot] / plane[pivot], d + 1);
    const Interval<Real> range = on_plane.range(row.data());
    if (range.lower < -zero_tolerance<Real>) on_plane.add(row.data());
  };
  for (Index r = 0; r < polytope.size(); ++r) add({polytope.row(r), polytope.row(r) + d + 1});
  for (const Real sign : {Real(1), Real(-1)}) {
    std::vector<Real> side(d + 1);
    side[pivot] = sign;
    side[d] = sign > 0 ? -polytope.lower[pivot] : polytope.upper[pivot];
    add(std::move(side));
  }
  return has_room(on_plane, 0, simplex);
}

/// A region with its class subspaces and boundaries, in raw units. `scores` has every class, and the true
/// scores are those plus `shift`.
template <std::floating_point Scalar, std::floating_point Real>
[[nodiscard]] Piece<Scalar> describe_piece(const Frame<Scalar>& frame, const Halfspaces<Real>& polytope,
                                           const LinearScores<Real>& scores, Real shift,
                                           DualSimplex<Real>& simplex) {
  const std::size_t classes = scores.scores.size();
  Piece<Scalar> piece{{Matrix<Scalar>(classes, frame.origin().size()), Vector<Scalar>(classes), {}, {}}};
  frame.write(polytope, piece.region.M, piece.region.l);
  std::vector<std::size_t> contenders;  // The classes that are highest somewhere, if only on a face.
  for (std::size_t a = 0; a < classes; ++a) {
    const auto k = static_cast<Index>(a);
    piece.region.c[k] = frame.raw_function(scores.scores[a].function.data(), piece.region.T.row(k)) +
                        static_cast<Scalar>(shift);
    bool contends = true;
    for (std::size_t b = 0; b < classes && contends; ++b) {
      contends = b == a || simplex.maximise(polytope, scores.lead(a, b).data(), -zero_tolerance<Real>) >=
                               -zero_tolerance<Real>;
    }
    if (contends) contenders.push_back(a);
  }
  for (const std::size_t a : contenders) {
    Halfspaces<Real> own = polytope;
    if (contenders.size() == 1 ||
        (scores.add_subspace(a, own, simplex) && has_room(own, polytope.size(), simplex))) {
      piece.subspaces.push_back({static_cast<Index>(a), {}, {}});
      frame.write(own, piece.subspaces.back().M, piece.subspaces.back().l);
    }
    for (const std::size_t b : contenders) {
      if (b <= a) continue;
      Halfspaces<Real> highest = polytope;
      for (const std::size_t other : contenders) {
        if (other != a && other != b) highest.add(scores.lead(a, other).data());
      }
      if (!meets_fully(highest, scores.lead(b, a), simplex)) continue;
      DecisionBoundary<Scalar> boundary{
          static_cast<Index>(a), static_cast<Index>(b), Vector<Scalar>(frame.origin().size()), 0, {}, {}};
      std::vector<Real> gap = scores.scores[b].function;
      add_scaled(gap.data(), scores.scores[a].function.data(), Real(-1), std::ssize(gap));
      boundary.offset = -frame.raw_function(gap.data(), boundary.normal);
      frame.write(highest, boundary.M, boundary.l);
      piece.boundaries.push_back(std::move(boundary));
    }
  }
  return piece;
}

}  // namespace explore::detail
