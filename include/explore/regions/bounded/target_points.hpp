#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/regions/bounded/bounded_model.hpp"
#include "explore/regions/incumbent.hpp"

namespace explore::detail {

/// The points of a search of a BoundedModel: it tries them on the model, and keeps the nearest that has a
/// target class. It also turns an enclosure into the polytope where a target may be.
template <std::floating_point Scalar>
class TargetPoints {
 public:
  using Real = Working<Scalar>;

  /// All must outlive this.
  TargetPoints(const BoundedModel<Scalar>& model, const Query<Scalar>& query, BoxWork& work)
      : model_(model),
        query_(query),
        work_(work),
        frame_(query.box, query.origin),
        local_(query, frame_),
        axes_(varying_axes(query.box)),
        projection_(query.norm, local_.weights, &work.batch()),
        home_(closest_in(query.box)) {
    best_.distance = query.horizon;
  }

  [[nodiscard]] const std::vector<Index>& axes() const { return axes_; }
  /// The point of the query's box that is nearest to the origin.
  [[nodiscard]] const Vector<Scalar>& home() const { return home_; }
  /// Until one is found, its distance is the horizon.
  [[nodiscard]] const Hit<Scalar>& best() const { return best_; }

  [[nodiscard]] bool is_whole(Index i) const { return !query_.is_integer.empty() && query_.is_integer[i]; }

  [[nodiscard]] Vector<Scalar> closest_in(const Box<Scalar>& box) const {
    Vector<Scalar> point = box.lower;
    for (const Index i : axes_) point[i] = std::clamp(query_.origin[i], box.lower[i], box.upper[i]);
    return point;
  }

  [[nodiscard]] Scalar distance_to(const Vector<Scalar>& x) const {
    return static_cast<Scalar>(projection_.length(local_point(x).data()));
  }

  /// The target whose conditions hold at x, or -1.
  [[nodiscard]] Index target_at(const Vector<Scalar>& x) const {
    work_.charge(operations_a_point_);
    const Vector<Scalar> scores = model_.scores(x);
    for (const Index target : query_.targets) {
      const auto holds = [&](const Condition<Real>& condition) {
        const Scalar lead = scores[target] - (condition.rival < 0 ? 0 : scores[condition.rival]);
        return condition.strict ? lead > condition.least : lead >= condition.least;
      };
      const std::vector<Condition<Real>> conditions = local_.conditions(target, model_.classes());
      if (std::all_of(conditions.begin(), conditions.end(), holds)) return target;
    }
    return -1;
  }

  /// Makes x's integers whole, and keeps it if it is the nearest so far. True if it is allowed and has a
  /// target class. With `draws_back`, it is then drawn back to where that class ends.
  bool offer(Vector<Scalar> x, bool draws_back) {
    if (!try_point(x)) return false;
    if (!draws_back || query_.any) return true;
    draw_back(x, axes_);
    std::vector<Index> numbers = axes_;
    std::erase_if(numbers, [&](Index i) { return is_whole(i); });
    if (numbers.size() < axes_.size()) draw_back(x, numbers);
    return true;
  }

  /// The nearest point of the patch's box, within the further limits, at which the target's leads suffice if
  /// each one's rest is so far from its lower end (0) to its upper (1). With 1, no point of the patch that
  /// has the target is nearer. Its distance is infinite if there is none.
  [[nodiscard]] std::pair<Scalar, Vector<Scalar>> nearest_if(const Enclosure<Scalar>& enclosure,
                                                             const Patch<Scalar>& patch, Index target,
                                                             double hope, const Box<Scalar>& box) {
    Halfspaces<Real> polytope = local_.domain;
    for (Index k = 0; k < std::ssize(axes_); ++k) {
      polytope.lower[k] = frame_.local(k, box.lower[axes_[k]]);
      polytope.upper[k] = frame_.local(k, box.upper[axes_[k]]);
    }
    const std::vector<Real> centre = local_point(patch.centre);
    for (const Condition<Real>& condition : local_.conditions(target, model_.classes())) {
      const Enclosed<> lead = model_.lead(enclosure, patch, target, condition.rival);
      const bool is_on_patch = &box == &patch.box;
      const bool falls_short =
          lead.range.upper < condition.least || (condition.strict && lead.range.upper == condition.least);
      if (is_on_patch && falls_short) return {infinity<Scalar>, {}};
      if (lead.slopes.size() == 0 || lead.slopes.isZero(0)) continue;
      std::vector<Real> row;
      Real constant = static_cast<Real>(std::lerp(lead.rest.lower, lead.rest.upper, hope)) - condition.least;
      for (Index k = 0; k < std::ssize(axes_); ++k) {
        row.push_back(static_cast<Real>(lead.slopes[k]) * frame_.scale(k));
        constant -= row.back() * centre[k];
      }
      row.push_back(constant);
      polytope.add(Frame<Scalar>::normalised(std::move(row)).data());
    }
    if (polytope.size() == 0) return {distance_to(closest_in(box)), closest_in(box)};
    const Real distance = projection_.solve(polytope);
    if (!std::isfinite(distance)) return {infinity<Scalar>, {}};
    if (hope < 1) projection_.tidy(polytope);
    Vector<Scalar> point = frame_.raw(projection_.point().data());
    for (const Index i : axes_) {
      // The frame's rounding must not take it across a threshold, or move a feature that stays.
      if (std::abs(point[i] - query_.origin[i]) <=
          zero_tolerance<Real> * (query_.box.upper[i] - query_.box.lower[i]))
        point[i] = query_.origin[i];
      point[i] = std::clamp(point[i], box.lower[i], box.upper[i]);
    }
    return {static_cast<Scalar>(distance), std::move(point)};
  }

  /// Looks for good points where the boxes would be slow to: down the slopes, and from seeded points.
  void look_around() {
    const Box<Scalar> at_home{home_, home_};
    const Enclosure<Scalar> here = model_.encloser->enclose({axes_, at_home, home_});
    operations_a_point_ = here.operations / 4;
    if (offer(home_, false) || axes_.empty()) return;
    for (const Index target : query_.targets) descend(target, home_);
    if (std::ssize(axes_) > axes_for_boxes) probe();
    if (!best_.found() || query_.any) return;
    descend(best_.to_class, best_.point);
    if (std::ssize(axes_) > axes_for_boxes) draw_back_each();
  }

  /// The best point, as the answer.
  [[nodiscard]] Hit<Scalar> hit() const {
    if (!best_.found()) return {};
    Hit<Scalar> result = best_;
    if (!model_.encloser->is_stepwise()) result.point = cleared(best_.point);
    result.distance = distance_to(result.point);
    result.inside = result.point;
    result.normal.setZero(home_.size());
    if (model_.encloser->is_stepwise()) return result;
    Vector<Scalar> further = stretched(result.point, Scalar(1e-4));
    if (argmax(model_.scores(further)) == best_.to_class) result.inside = std::move(further);
    return result;
  }

 private:
  /// In so few, the boxes soon meet every part of a class.
  static constexpr Index axes_for_boxes = 2;

  [[nodiscard]] std::vector<Real> local_point(const Vector<Scalar>& x) const {
    std::vector<Real> u(axes_.size());
    for (Index k = 0; k < std::ssize(axes_); ++k) u[k] = frame_.local(k, x[axes_[k]]);
    return u;
  }

  /// Further from home by a share of the way, with the integers held.
  [[nodiscard]] Vector<Scalar> stretched(Vector<Scalar> x, Scalar share) const {
    for (const Index i : axes_) {
      if (!is_whole(i))
        x[i] = std::clamp(x[i] + share * (x[i] - home_[i]), query_.box.lower[i], query_.box.upper[i]);
    }
    return x;
  }

  /// x, or a point up to a hundredth further whose class the model's own framework will not round away.
  /// Where none leads by enough for that, it is the one that leads by most.
  [[nodiscard]] Vector<Scalar> cleared(const Vector<Scalar>& x) const {
    const auto clearance = static_cast<Scalar>(model_.encloser->clearance(x));
    if (clearance == 0 || query_.M.rows() > 0) return x;
    Vector<Scalar> clearest = x;
    Scalar greatest_lead = query_.lead;
    for (Scalar share = 0; share < Scalar(0.01); share = 2 * share + Scalar(1e-7)) {
      Vector<Scalar> further = stretched(x, share);
      if (distance_to(further) >= query_.horizon) break;
      Vector<Scalar> scores = model_.scores(further);
      const Scalar own = std::exchange(scores[best_.to_class], -infinity<Scalar>);
      const Scalar lead = own - scores.maxCoeff();
      if (own < query_.floor || lead <= greatest_lead) continue;
      greatest_lead = lead;
      clearest = std::move(further);
      if (lead >= query_.lead + clearance) break;
    }
    return clearest;
  }

  bool try_point(Vector<Scalar>& x) {
    for (const Index i : axes_)
      x[i] = std::clamp(is_whole(i) ? std::round(x[i]) : x[i], query_.box.lower[i], query_.box.upper[i]);
    const Real rounding = std::max<Real>(zero_tolerance<Real>, 4 * std::numeric_limits<Scalar>::epsilon());
    if (!local_.domain.holds(local_point(x).data(), rounding)) return false;
    const Index target = target_at(x);
    if (target < 0) return false;
    if (const Scalar distance = distance_to(x); distance < best_.distance)
      best_ = {.to_class = target, .distance = distance, .point = x};
    return true;
  }

  /// Bisects the share of their change that these features keep. It stops once that cannot beat the best.
  void draw_back(Vector<Scalar>& x, const std::vector<Index>& features, int bisections = 30) {
    const Vector<Scalar> far = x;
    Interval<Scalar> share{0, 1};
    for (int n = 0; n < bisections; ++n) {
      const Scalar kept = n == 0 ? 0 : std::midpoint(share.lower, share.upper);
      Vector<Scalar> trial = far;
      for (const Index i : features) trial[i] = std::lerp(home_[i], far[i], kept);
      if (try_point(trial)) {
        x = std::move(trial);
        share.upper = kept;
        if (n == 0) return;
      } else {
        share.lower = kept;
        if (distance_to(trial) >= best_.distance) return;
      }
    }
  }

  /// Trees have no slopes, so each feature is drawn back by itself.
  void draw_back_each() {
    constexpr std::size_t most_features = 128;
    for (std::size_t k = 0; k < std::min(axes_.size(), most_features); ++k) {
      Vector<Scalar> x = best_.point;
      if (x[axes_[k]] != home_[axes_[k]]) draw_back(x, {axes_[k]}, 12);
    }
  }

  void probe() {
    constexpr int probes = 48;
    Random random(0);
    for (int n = 0; n < probes && !(query_.any && best_.found()); ++n) {
      Vector<Scalar> x = home_;
      for (const Index i : axes_) {
        // Every other probe is a corner, where a box most often meets a class.
        const double share = n % 2 == 0 ? random.uniform() : std::round(random.uniform());
        x[i] = std::lerp(query_.box.lower[i], query_.box.upper[i], static_cast<Scalar>(share));
      }
      if (offer(x, false) && !query_.any) draw_back(x, axes_, 8);
    }
  }

  /// Steps towards the nearest point of the target under the tangent at z. The steps shorten, so that they
  /// settle on a bent boundary too.
  void descend(Index target, Vector<Scalar> z) {
    constexpr int most_steps = 24;
    constexpr auto longest_step = Scalar(0.2);  // Of the box: a tangent says little of what lies further.
    for (int n = 0; n < most_steps && !(query_.any && best_.found()); ++n) {
      const Box<Scalar> here{z, z};
      const Patch<Scalar> patch(axes_, here, z);
      const Enclosure<Scalar> tangent = model_.encloser->enclose(patch);
      work_.charge(tangent.operations);
      Vector<Scalar> goal = nearest_if(tangent, patch, target, 0.5, query_.box).second;
      if (goal.size() == 0) goal = uphill_corner(tangent, patch, target);
      Scalar length = 0;
      for (const Index i : axes_)
        length = std::max(length, std::abs(goal[i] - z[i]) / (query_.box.upper[i] - query_.box.lower[i]));
      const Scalar share = std::min(n < most_steps / 3 ? Scalar(1) : Scalar(0.5), longest_step / length);
      for (const Index i : axes_) z[i] = std::lerp(z[i], goal[i], share);
      if (n % 4 == 3 || length < Scalar(1e-4)) offer_beyond(z);
      if (length < Scalar(1e-4)) return;
    }
  }

  /// The corner towards which the target's worst lead rises.
  [[nodiscard]] Vector<Scalar> uphill_corner(const Enclosure<Scalar>& tangent, const Patch<Scalar>& patch,
                                             Index target) const {
    Enclosed<> worst = Enclosed<>::within(around(infinity<double>, 0));
    for (const Condition<Real>& condition : local_.conditions(target, model_.classes())) {
      Enclosed<> lead = model_.lead(tangent, patch, target, condition.rival);
      lead.range.upper -= static_cast<double>(condition.least);
      if (lead.range.upper < worst.range.upper) worst = std::move(lead);
    }
    Vector<Scalar> corner = patch.centre;
    for (Index k = 0; k < worst.slopes.size(); ++k) {
      if (worst.slopes[k] != 0)
        corner[axes_[k]] = (worst.slopes[k] > 0 ? query_.box.upper : query_.box.lower)[axes_[k]];
    }
    return corner;
  }

  /// z is about on the boundary, so the class most likely begins a little further out.
  void offer_beyond(const Vector<Scalar>& z) {
    for (const double stretch : {1.0, 1.001, 1.03, 1.3}) {
      Vector<Scalar> x = z;
      for (const Index i : axes_) x[i] = std::lerp(home_[i], z[i], static_cast<Scalar>(stretch));
      if (offer(std::move(x), true)) return;
    }
  }

  const BoundedModel<Scalar>& model_;
  const Query<Scalar>& query_;
  BoxWork& work_;
  Frame<Scalar> frame_;
  LocalQuery<Real> local_;
  std::vector<Index> axes_;
  Projection<Real> projection_;
  Vector<Scalar> home_;
  std::int64_t operations_a_point_ = 0;
  Hit<Scalar> best_;
};

}  // namespace explore::detail
