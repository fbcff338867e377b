#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/core/compiled.hpp"
#include "explore/core/density.hpp"
#include "explore/geometry/engine.hpp"
#include "explore/regions/block_classifier.hpp"
#include "explore/regions/coalitions.hpp"
#include "explore/regions/makeup.hpp"
#include "explore/regions/piece.hpp"

namespace explore::detail {

/// What a computation may use.
struct Effort {
  Meter& meter;
  Engine engine{};
  int threads = 1;
};

struct Count {
  std::uint64_t regions = 0;  ///< A lower bound unless complete.
  Stop stopped_by = not_run;

  [[nodiscard]] bool complete() const { return !stopped_by; }
};

/// The mass that is proven to belong to each class. If complete, that is all of it.
template <std::floating_point Scalar>
struct Shares {
  Vector<Scalar> proven;
  Stop stopped_by = not_run;

  [[nodiscard]] bool complete() const { return !stopped_by; }
};

/// The masses that a finished computation found, with their rounding taken out of the sum. Unless that was 1
/// but for rounding, something is wrong with them, and nothing is proven.
template <std::floating_point Real>
[[nodiscard]] Shares<Real> checked_whole(const Vector<Real>& masses) {
  constexpr Real rounding_of_many_cells = 1024 * zero_tolerance<Real>;
  const Real total = masses.sum();
  if (std::abs(total - 1) <= rounding_of_many_cells) return {masses / total, std::nullopt};
  return {Vector<Real>::Zero(masses.size()), StopReason::arithmetic};
}

/// Asks for the point of `box` that is nearest to `origin`, in the closure of the set where one of
/// `targets` is predicted. Only the features that vary in the box count towards the distance.
template <std::floating_point Scalar>
struct Query {
  Vector<Scalar> origin;
  Box<Scalar> box;
  Vector<Scalar> weights;  ///< The cost of one raw unit of each feature. Zero is allowed for Norm::linf.
  Norm norm = Norm::l2;
  std::vector<Index> targets{};
  Scalar lead = 0;                    ///< The target's score must beat every other by this.
  Scalar floor = -infinity<Scalar>;   ///< The target's score must reach this.
  Scalar horizon = infinity<Scalar>;  ///< Only nearer points matter.
  Matrix<Scalar> M{};                 ///< Further limits, M x <= l, where fixed features count too.
  Vector<Scalar> l{};
  bool any = false;  ///< The first point found will do.
  /// The features that take only whole values, and have whole ends if they vary. Empty means none. A
  /// geometry without Abilities::whole_numbers may ignore it, and so search more points.
  std::vector<bool> is_integer{};
  /// A tie, up to the model's rounding, counts for every target in it, and not just for the lowest class.
  bool ties_win = false;
};

template <std::floating_point Scalar>
struct Hit {
  Index to_class = -1;  ///< Negative if no point was found.
  Scalar distance = infinity<Scalar>;
  Scalar lower_bound = 0;  ///< No answer is nearer. Infinite if there is none at all within the horizon.
  Stop stopped_by = not_run;
  Vector<Scalar> point{};
  Vector<Scalar> inside{};  ///< The class is `to_class` on the segment from here up to, but without, `point`.
  Vector<Scalar> normal{};  ///< Of a plane through `point` that parts the class nearby from the origin.

  [[nodiscard]] bool found() const { return to_class >= 0; }
  /// The point is proven nearest, or none exists.
  [[nodiscard]] bool complete() const { return !stopped_by; }
};

/// Along a line, the class up to `end` from where the stretch before it ended.
template <std::floating_point Scalar>
struct Stretch {
  Scalar end = 0;
  Index class_index = 0;
};

/// Classifies many points and lines of one box. An object serves one thread.
template <std::floating_point Scalar>
class Tracer {
 public:
  Tracer() = default;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  virtual ~Tracer() = default;

  virtual Index classify(const Vector<Scalar>& x) = 0;
  /// The classes as x[axis] runs over `span`. False if the model cannot say.
  virtual bool trace(const Vector<Scalar>& /*x*/, Index /*axis*/, Interval<Scalar> /*span*/,
                     std::vector<Stretch<Scalar>>& /*stretches*/) {
    return false;
  }
};

template <std::floating_point Scalar>
using PieceVisitor = std::function<bool(const Piece<Scalar>&)>;

/// What a geometry can do. A measure asks this, and never which kind of model it has.
struct Abilities {
  /// Its regions are the model's own. Otherwise a stand-in of proven error gives bounds that never meet.
  bool exact = true;
  /// shares() takes any independent marginals. Otherwise they must be uniform.
  bool any_marginals = false;
  /// The scores are constant on boxes, so crossing a boundary means passing a threshold in each feature
  /// that moves.
  bool stepwise = false;
  /// The scores may jump at a threshold, also where they are not constant between two.
  bool may_jump = false;
  /// nearest() keeps to Query::is_integer, except that a point which rests on a further limit may be
  /// fractional.
  bool whole_numbers = false;
  /// It has scores and nothing else, and each call for them is dear. Its model has a BatchRunner.
  bool only_runs = false;
};

/// All that the measures ask of a model, so that they never ask which kind it is. Immutable.
template <std::floating_point Scalar>
class ModelGeometry {
 public:
  ModelGeometry() = default;
  ModelGeometry(const ModelGeometry&) = delete;
  ModelGeometry& operator=(const ModelGeometry&) = delete;
  virtual ~ModelGeometry() = default;

  [[nodiscard]] virtual Vector<Scalar> scores(const Vector<Scalar>& x) const = 0;
  [[nodiscard]] virtual LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const = 0;
  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual Makeup<Scalar> makeup() const { return {}; }
  /// Null if it has no shortcut. The geometry must outlive the result.
  [[nodiscard]] virtual std::shared_ptr<const Coalitions<Scalar>> coalitions() const { return nullptr; }
  /// For pictures: a geometry with the same scores wherever these features are whole, and whose boundaries
  /// along them lie halfway between whole values. Null if this one serves.
  [[nodiscard]] virtual std::shared_ptr<const ModelGeometry> centred_on_whole_values(
      const std::vector<Index>& /*features*/) const {
    return nullptr;
  }

  /// Stops when the visitor returns false.
  [[nodiscard]] virtual Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                             const PieceVisitor<Scalar>& visit) const = 0;
  [[nodiscard]] virtual Count count_regions(const Box<Scalar>& box, const Effort& effort) const = 0;
  /// Where no exact answer is to be had, the work may stop once the unproven mass is under `width`.
  [[nodiscard]] virtual Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double width,
                                              const Effort& effort) const = 0;
  [[nodiscard]] virtual Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& box) const = 0;
  /// Null if there is none, or if a tracer's lines make more of the time. The geometry must outlive it.
  [[nodiscard]] virtual std::unique_ptr<const BlockClassifier> block_classifier(
      const std::vector<Marginal<Scalar>>& /*marginals*/, Meter& /*meter*/) const {
    return nullptr;
  }
};

template <std::floating_point Scalar>
using SharedGeometry = std::shared_ptr<const ModelGeometry<Scalar>>;

}  // namespace explore::detail
