#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/sparse/cone_bounds.hpp"
#include "explore/regions/sparse/lane_run.hpp"
#include "explore/regions/sparse/restriction.hpp"

namespace explore::detail {

/// A Query in terms of a restriction's inputs. *Home* is the point of the box that is nearest to the origin.
template <std::floating_point Scalar>
class SparseQuery {
 public:
  using Real = Working<Scalar>;
  using Point = std::vector<Real>;

  /// The condition for a target that is farthest from holding: its lead must pass `least`.
  struct Shortfall {
    OutputLead lead{};
    Real least = 0;
    Real margin = infinity<Real>;  ///< By how much it does. Rounding counts against it.
  };

  /// `features` are those that vary in the query's box. Both must outlive this.
  SparseQuery(const Query<Scalar>& query, const std::vector<Index>& features, Index classes)
      : query_(query), features_(features), classes_(classes), space_{query.norm} {
    for (const Index i : features) {
      space_.lower.push_back(query.box.lower[i]);
      space_.upper.push_back(query.box.upper[i]);
      space_.home.push_back(std::clamp(query.origin[i], query.box.lower[i], query.box.upper[i]));
      space_.weights.push_back(query.weights[i]);
      has_integers_ = has_integers_ || is_integer(i);
    }
    to_home_ = distance(space_.home);
  }

  [[nodiscard]] const Query<Scalar>& query() const { return query_; }
  [[nodiscard]] const StepSpace<Real>& space() const { return space_; }
  [[nodiscard]] Index classes() const { return classes_; }
  [[nodiscard]] bool has_integers() const { return has_integers_; }

  [[nodiscard]] Real distance(const Point& point) const {
    return space_.length([&](Index k) { return point[k] - query_.origin[features_[k]]; });
  }

  /// No point that is `radius` or more from home is nearer to the origin than this.
  [[nodiscard]] Real distance_beyond(Real radius) const {
    if (query_.norm == Norm::linf) return std::max(to_home_, radius);
    return query_.norm == Norm::l1 ? to_home_ + radius : std::hypot(to_home_, radius);
  }
  /// The reverse: every point that is nearer than `distance` is within this of home.
  [[nodiscard]] Real radius_for(Real distance) const {
    if (distance <= to_home_) return 0;
    if (query_.norm == Norm::linf) return distance;
    return query_.norm == Norm::l1 ? distance - to_home_
                                   : std::sqrt((distance - to_home_) * (distance + to_home_));
  }

  /// The nearest value that input k may take.
  [[nodiscard]] Real allowed(Index k, Real value) const {
    const Real rounded = is_integer(features_[k]) ? std::round(value) : static_cast<Scalar>(value);
    return std::clamp(rounded, space_.lower[k], space_.upper[k]);
  }

  [[nodiscard]] Vector<Scalar> raw(const Point& point) const {
    Vector<Scalar> x = query_.box.lower;
    for (Index k = 0; k < space_.dimension(); ++k) x[features_[k]] = static_cast<Scalar>(point[k]);
    return x;
  }

  /// Whether M x <= l.
  [[nodiscard]] bool keeps_limits(const Point& point) const {
    if (query_.M.rows() == 0) return true;
    const Vector<Scalar> x = raw(point);
    for (Index r = 0; r < query_.M.rows(); ++r) {
      Real sum = 0;
      for (Index i = 0; i < x.size(); ++i) sum += query_.M(r, i) != 0 ? query_.M(r, i) * x[i] : 0;
      if (sum > query_.l[r]) return false;
    }
    return true;
  }

  /// At the point in lane n of a run.
  [[nodiscard]] Shortfall shortfall(const LaneRun<Real>& run, Index n, Index target) const {
    const Real own = run.output(target)[n];
    Shortfall worst{{target, -1}, query_.floor, own - query_.floor};
    Real size = 0;
    for (Index k = 0; k < classes_; ++k) {
      size = std::max(size, std::abs(run.output(k)[n]));
      const Real margin = own - run.output(k)[n] - query_.lead;
      if (k != target && !(margin >= worst.margin)) worst = {{target, k}, query_.lead, margin};
    }
    worst.margin -= rounding_of_scores * size;
    return worst;
  }

  /// The target that the point in lane n has, or -1.
  [[nodiscard]] Index target_at(const LaneRun<Real>& run, Index n) const {
    Index winner = 0;
    for (Index k = 1; k < classes_; ++k) winner = run.output(k)[n] > run.output(winner)[n] ? k : winner;
    const bool is_wanted = std::count(query_.targets.begin(), query_.targets.end(), winner) > 0;
    return is_wanted && shortfall(run, n, winner).margin > 0 ? winner : -1;
  }

 private:
  /// The model itself sums in another order, and perhaps in `float`.
  static constexpr Real rounding_of_scores =
      std::max<Real>(zero_tolerance<Real>, 64 * std::numeric_limits<Scalar>::epsilon());

  [[nodiscard]] bool is_integer(Index i) const { return !query_.is_integer.empty() && query_.is_integer[i]; }

  const Query<Scalar>& query_;
  const std::vector<Index>& features_;
  Index classes_;
  StepSpace<Real> space_;
  Real to_home_ = 0;
  bool has_integers_ = false;
};

}  // namespace explore::detail
