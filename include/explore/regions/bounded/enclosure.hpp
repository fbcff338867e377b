#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "explore/model/concepts.hpp"
#include "explore/regions/bounded/patch.hpp"

namespace explore::detail {

/// What is known of one number on a patch: it is slopes . step plus something in `rest`, and it is in
/// `range`. The first keeps what several numbers have in common, and the second is closer on a large patch.
///
/// It is a template so that only its users compile it.
template <std::same_as<double> Real = double>
struct Enclosed {
  Vector<Real> slopes{};  ///< Empty means zeros.
  Interval<Real> rest{};
  Interval<Real> range{};

  /// It is known to be the same throughout, although rounding leaves in doubt what it is.
  bool is_constant = false;

  [[nodiscard]] static Enclosed within(Interval<Real> values) {
    return {{}, values, values, values.lower == values.upper};
  }

  void add(Real weight, const Enclosed& other) {
    rest = rest + weight * other.rest;
    range = range + weight * other.range;
    is_constant = is_constant && (other.is_constant || weight == 0);
    if (other.slopes.size() == 0 || weight == 0) return;
    if (slopes.size() == 0) slopes.setZero(other.slopes.size());
    slopes += weight * other.slopes;
  }

  /// Lets each of the two accounts gain from the other. An overflow leaves what can still be said.
  template <std::floating_point Scalar>
  void tighten(const Patch<Scalar>& patch) {
    const bool has_line = std::isfinite(rest.upper - rest.lower) && slopes.allFinite();
    if (has_line) range = overlap(range, rest + patch.range_of(slopes));
    range = overlap(range, {-infinity<Real>, infinity<Real>});
    if (has_line && slopes.size() > 0) return;
    slopes.resize(0);
    rest = range;
  }

  void widen(Real error) {
    rest = rest + around(0, error);
    range = range + around(0, error);
  }
};

/// A threshold of a tree that parts a patch.
template <std::floating_point Scalar>
struct TreeCut {
  Scalar last_left = 0;
  double blame = 0;  ///< 0 if there is none.
};

/// A model's own scores on a patch, and where to part it for closer ones.
template <std::floating_point Scalar>
struct Enclosure {
  std::vector<Enclosed<>> scores{};
  Vector<double> blame{};               ///< By axis: how much of the doubt halving it would lessen.
  std::vector<TreeCut<Scalar>> cuts{};  ///< By axis. Empty if there are none.
  std::int64_t operations = 0;          ///< What it took.

  /// One run of the model then settles the patch, even where classes tie.
  [[nodiscard]] bool is_constant() const {
    return std::all_of(scores.begin(), scores.end(),
                       [](const Enclosed<>& score) { return score.is_constant; });
  }
};

template <std::floating_point Real>
class Composite;

/// All that the BoundedGeometry asks of a model. Immutable.
template <std::floating_point Scalar>
class Encloser {
 public:
  Encloser() = default;
  Encloser(const Encloser&) = delete;
  Encloser& operator=(const Encloser&) = delete;
  virtual ~Encloser() = default;

  [[nodiscard]] virtual const Features<Scalar>& features() const = 0;
  [[nodiscard]] virtual Vector<Scalar> scores(const Vector<Scalar>& x) const = 0;
  /// On a patch that is one point, the slopes are the gradient, as far as the model has one.
  [[nodiscard]] virtual Enclosure<Scalar> enclose(const Patch<Scalar>& patch) const = 0;
  /// About how far the lead at x may be from that in the model's own framework, where that is more than
  /// usual.
  [[nodiscard]] virtual double clearance(const Vector<Scalar>& /*x*/) const { return 0; }
  /// Null unless it encloses one.
  [[nodiscard]] virtual const Composite<Scalar>* composite() const { return nullptr; }
  /// The scores are constant on any patch that has no cuts.
  [[nodiscard]] virtual bool is_stepwise() const { return false; }
  /// Only a stepwise model has one.
  [[nodiscard]] virtual LinearRegion<Scalar> region_at(const Vector<Scalar>& /*x*/) const {
    fail_for_want_of_regions();
  }
};

}  // namespace explore::detail
