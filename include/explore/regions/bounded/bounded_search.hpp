#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/bounded/target_points.hpp"

namespace explore::detail {

/// The nearest point of a BoundedModel, by branch and bound over boxes, the nearest first.
///
/// Invariant: every point of a target class lies in an open box, or is no nearer than `settled_` or the best
/// point. A box's key is a lower bound for those in it.
template <std::floating_point Scalar>
class BoundedSearch {
 public:
  /// All must outlive this.
  BoundedSearch(const BoundedModel<Scalar>& model, const Query<Scalar>& query, Meter& meter)
      : model_(model),
        query_(query),
        work_(meter),
        points_(model, query, work_),
        gap_(model.encloser->is_stepwise() ? 0 : smooth_gap) {}

  [[nodiscard]] Hit<Scalar> run() {
    open_.emplace(points_.distance_to(points_.home()), Cell{query_.box, query_.targets});
    try {
      // Most boxes that are asked about whole have one class, and one enclosure often shows that.
      if (query_.any) take_nearest_box();
      if (is_unfinished()) points_.look_around();
      if (is_unfinished() && !query_.any && std::ssize(points_.axes()) > axes_without_ball) grow_ball();
      while (is_unfinished()) {
        if (open_.size() > most_open_boxes(query_.origin.size())) throw GaveOut(StopReason::capacity);
        work_.foresee(share_unproven(), static_cast<double>(gap_));
        take_nearest_box();
      }
    } catch (const GaveOut& stop) {
      stopped_by_ = graver(stopped_by_, stop.reason);
    }
    Hit<Scalar> hit = points_.hit();
    hit.stopped_by = query_.any && hit.found() ? std::nullopt : stopped_by_;
    hit.lower_bound = std::min(lower_bound(), hit.distance);
    if (!hit.found() && hit.complete()) hit.lower_bound = infinity<Scalar>;
    return hit;
  }

 private:
  /// The share of the distance by which the bounds of a model that is not stepwise end apart.
  static constexpr auto smooth_gap = Scalar(1e-5);
  static constexpr Index axes_without_ball = 3;  ///< In so few, boxes do as well.

  struct Cell {
    Box<Scalar> box;
    std::vector<Index> targets;  ///< Those that it may hold.
  };

  /// Only nearer points matter.
  [[nodiscard]] Scalar limit() const {
    return points_.best().distance * (points_.best().found() ? 1 - gap_ : 1);
  }

  [[nodiscard]] Scalar lower_bound() const {
    const Scalar of_boxes = open_.empty() ? settled_ : std::min(settled_, open_.begin()->first);
    return std::max(clear_within_, std::min(of_boxes, limit()));
  }

  [[nodiscard]] bool is_unfinished() const {
    if (query_.any && points_.best().found()) return false;
    return !open_.empty() && std::max(open_.begin()->first, clear_within_) < limit();
  }

  [[nodiscard]] std::optional<double> share_unproven() const {
    if (!points_.best().found() || model_.encloser->is_stepwise()) return std::nullopt;
    return static_cast<double>(1 - open_.begin()->first / points_.best().distance);
  }

  /// The part of a box that can be within `radius`. It must have one.
  [[nodiscard]] Box<Scalar> confined(Box<Scalar> box, Scalar radius) const {
    const Vector<Scalar> closest = points_.closest_in(box);
    for (const Index i : points_.axes()) {
      if (query_.weights[i] == 0) continue;
      const Scalar room = radius / query_.weights[i] * (1 + 4 * std::numeric_limits<Scalar>::epsilon());
      Scalar lower = std::nextafter(query_.origin[i] - room, -infinity<Scalar>);
      Scalar upper = std::nextafter(query_.origin[i] + room, infinity<Scalar>);
      if (points_.is_whole(i)) {
        lower = std::floor(lower);
        upper = std::ceil(upper);
      }
      box.lower[i] = std::clamp(lower, box.lower[i], closest[i]);
      box.upper[i] = std::clamp(upper, closest[i], box.upper[i]);
    }
    return box;
  }

  [[nodiscard]] Reach<Scalar> reach_of(Scalar radius) const {
    return {query_.origin, query_.weights, query_.norm, static_cast<double>(radius)};
  }

  /// In many features the boxes never end, and one enclosure of a whole ball proves more than they do. This
  /// bisects its radius.
  void grow_ball() {
    constexpr int bisections = 12;
    Interval<Scalar> radii{open_.begin()->first, limit()};
    if (std::isinf(radii.upper)) {
      Vector<Scalar> far = query_.box.lower;
      for (const Index i : points_.axes()) {
        if (query_.box.upper[i] - query_.origin[i] > query_.origin[i] - far[i]) far[i] = query_.box.upper[i];
      }
      radii.upper = 2 * points_.distance_to(far);
    }
    for (int n = 0; n < bisections; ++n) {
      const Scalar radius = std::midpoint(radii.lower, radii.upper);
      const Box<Scalar> box = confined(query_.box, radius);
      const Reach<Scalar> reach = reach_of(radius);
      const Patch<Scalar> patch(points_.axes(), box, points_.home(), &reach);
      const Enclosure<Scalar> enclosure = model_.encloser->enclose(patch);
      work_.charge(enclosure.operations);
      Scalar clear = radius;
      for (const Index target : query_.targets)
        clear = std::min(clear, points_.nearest_if(enclosure, patch, target, 1, box).first);
      clear_within_ = std::max(clear_within_, clear);
      radii = {std::max(radii.lower, clear), clear < radius ? radius : radii.upper};
    }
  }

  /// The box leaves the queue last, so that the invariant holds if the work gives out.
  void take_nearest_box() {
    const auto first = open_.begin();
    if (first->first >= limit()) return;
    const Box<Scalar> box = confined(first->second.box, limit());
    const Reach<Scalar> reach = reach_of(limit());
    const Patch<Scalar> patch(points_.axes(), box, centre(box), &reach);
    const Enclosure<Scalar> enclosure = model_.encloser->enclose(patch);
    work_.charge(enclosure.operations);

    Scalar bound = infinity<Scalar>;
    std::vector<Index> targets;
    const bool is_one_value = enclosure.is_constant() || varying_axes(box).empty();
    if (!is_one_value || points_.target_at(points_.closest_in(box)) >= 0) {
      for (const Index target : first->second.targets) {
        const Scalar own_bound = bound_and_try(enclosure, patch, target);
        if (own_bound >= limit()) continue;
        targets.push_back(target);
        bound = std::min(bound, own_bound);
      }
    }
    bound = std::max(bound, first->first);
    open_.erase(first);
    if (bound >= limit() * (1 - rounding())) return;
    const auto split = best_split(enclosure, patch, query_.box, query_.is_integer);
    if (!split) return leave_unsettled(box, bound);
    for (Box<Scalar>& part : split->parts_of(box)) {
      const Scalar own_bound = std::max(bound, points_.distance_to(points_.closest_in(part)));
      if (own_bound < limit()) open_.emplace(own_bound, Cell{std::move(part), targets});
    }
  }

  /// A distance to a polytope and one to its nearest point differ by this share.
  [[nodiscard]] static Scalar rounding() { return static_cast<Scalar>(zero_tolerance<Working<Scalar>>); }

  /// The target's lower bound on the patch. It tries the point where the target most likely begins.
  [[nodiscard]] Scalar bound_and_try(const Enclosure<Scalar>& enclosure, const Patch<Scalar>& patch,
                                     Index target) {
    const auto [bound, hopeful] = points_.nearest_if(enclosure, patch, target, 1, patch.box);
    if (bound >= limit()) return bound;
    if (model_.encloser->is_stepwise()) {
      points_.offer(hopeful, false);
    } else if (!points_.offer(hopeful, false)) {
      const auto [distance, likely] = points_.nearest_if(enclosure, patch, target, 0.25, patch.box);
      if (distance == bound) {  // It has no slopes to go by.
        points_.offer(patch.centre, true);
      } else if (distance < points_.best().distance) {
        points_.offer(likely, true);
      }
    }
    return bound;
  }

  /// A box that cannot be split. A single point has been tried. Any other box may lie across a jump, with the
  /// target on its far side, or else is lost in rounding.
  void leave_unsettled(const Box<Scalar>& box, Scalar bound) {
    if (varying_axes(box).empty()) return;
    if (points_.offer(far_side_of(box, bound), false) && bound >= limit()) return;
    settled_ = std::min(settled_, bound);
    stopped_by_ = StopReason::arithmetic;
    if (++unsettled_ > most_unsettled) throw GaveOut(StopReason::arithmetic);
  }

  /// Many thin boxes tie at about `distance`, so a change that costs next to nothing is left out.
  [[nodiscard]] Vector<Scalar> far_side_of(const Box<Scalar>& box, Scalar distance) const {
    Vector<Scalar> point = points_.closest_in(box);
    for (const Index i : points_.axes()) {
      if (box.lower[i] > query_.origin[i]) point[i] = box.upper[i];
      if (box.upper[i] < query_.origin[i]) point[i] = box.lower[i];
      const Scalar cost = query_.weights[i] * std::abs(point[i] - points_.home()[i]);
      if (cost > 0 && cost < gap_ * distance) point[i] = points_.home()[i];
    }
    return point;
  }

  static constexpr int most_unsettled = 64;

  const BoundedModel<Scalar>& model_;
  const Query<Scalar>& query_;
  BoxWork work_;
  TargetPoints<Scalar> points_;
  Scalar gap_;
  std::multimap<Scalar, Cell> open_;
  Scalar clear_within_ = 0;  ///< No target is nearer, whatever the boxes say.
  Scalar settled_ = infinity<Scalar>;
  int unsettled_ = 0;
  Stop stopped_by_;
};

}  // namespace explore::detail
