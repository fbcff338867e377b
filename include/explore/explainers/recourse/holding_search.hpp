#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/crossing.hpp"
#include "explore/explainers/recourse/candidates.hpp"
#include "explore/explainers/recourse/flaw_box.hpp"
#include "explore/explainers/recourse/flaw_polytope.hpp"
#include "explore/explainers/recourse/rays.hpp"
#include "explore/explainers/recourse/shifted_geometry.hpp"

namespace explore::detail {

/// What a HoldingSearch is to do.
template <std::floating_point Scalar>
struct HoldingTask {
  /// Its targets, lead, floor and horizon. The lead and the floor are asked of the point alone. With `any`,
  /// the first point that holds will do.
  Query<Scalar> goal;
  double allowance = infinity<double>;  ///< In seconds' worth of counted work.
  /// In shares of the ranges, what a model that is not stepwise may skip beside a flaw.
  Scalar clearance = std::max(Scalar(1e-8), 16 * std::numeric_limits<Scalar>::epsilon());
  /// If set, it must accept the point too, and a box that another class grazes does not hold.
  std::function<bool(Index target, const Vector<Scalar>& point)> confirms{};
  const Matrix<Scalar>* background = nullptr;  ///< Leads to cheap points, if the search is slow.
};

/// The nearest point whose class holds throughout its Promise, by branch and bound, the nearest part first.
///
/// A part's candidate is its nearest point of the class. If that has a flaw, the part gives way to those of
/// its points that the flaw does not rule out.
///
/// Invariant: every point that holds is in an open part, or is no nearer than `settled_`, `unproven_` or the
/// queue's limit.
template <std::floating_point Scalar>
class HoldingSearch {
 public:
  /// `space` is a part of the promise's. All must outlive this.
  HoldingSearch(BoxProver<Scalar>& prover, const ChangeSpace<Scalar>& space, const Promise<Scalar>& promise,
                HoldingTask<Scalar> task, const Effort& effort)
      : prover_(prover),
        abilities_(prover.geometry().abilities()),
        space_(space),
        promise_(promise),
        task_(std::move(task)),
        effort_(effort),
        start_(effort.meter.effort()),
        queue_(space),
        relaxed_(space) {
    for (std::vector<Scalar>& codes : relaxed_.other_codes) codes.clear();
    for (const Index i : queue_.numbers()) {
      skipped_ = std::max(skipped_, task_.clearance * space.weights[i] * range(i));
      has_reach_ = has_reach_ || promise.reach(i, true) > 0;
    }
    if (abilities_.stepwise) skipped_ = 0;
    queue_.set_limit(task_.goal.horizon);
  }

  /// Of the result, `point` has the class, and `inside` and `normal` are not set.
  [[nodiscard]] Hit<Scalar> run() {
    queue_.push({space_.box, task_.goal.targets});
    while (queue_.least_bound() < queue_.limit() && !(task_.goal.any && best_.found()) && may_go_on()) {
      Part part = queue_.pop();
      if (!queue_.narrow(part)) continue;
      if (queue_.has_choices(part)) {
        queue_.choose(part);
        continue;
      }
      const std::vector<Index> undecided = queue_.undecided(part.box);
      if (!undecided.empty() && (part.is_listed || has_few_patterns(part, std::ssize(undecided)))) {
        part.is_listed = true;
        queue_.decide(part, undecided.front(), space_.x[undecided.front()]);
        queue_.push(std::move(part));
      } else {
        solve(std::move(part), undecided.empty());
      }
    }
    if (!best_.found() && flaws_ > 0 && stopped_by_ == StopReason::outlook) try_cheap_point();
    const Scalar unproven = std::min(unproven_, queue_.least_bound());
    const bool is_proven = unproven >= queue_.limit();
    best_.lower_bound = std::min({settled_, unproven, best_.found() ? queue_.limit() : infinity<Scalar>});
    if (flaws_ > 0) best_.lower_bound = std::max<Scalar>(0, best_.lower_bound - skipped_);
    // As in ChangeSearch, a complete answer must not depend on the budget.
    best_.stopped_by = !is_proven ? stopped_by_ : best_.found() ? steered_by_ : std::nullopt;
    return best_;
  }

 private:
  using Part = Candidates<Scalar>;

  /// Up to so many patterns of change are searched one by one, which beats branching on the count.
  static constexpr double most_patterns = 8192;
  static constexpr Index most_axes_by_corners = 3;  ///< In so few, a few flaws cost less than one search.
  static constexpr int most_errors_in_turn = 2;
  static constexpr std::size_t flaws_of_a_long_search = 32;
  static constexpr int most_cuts = 600;
  static constexpr int most_unconfirmed = 64;
  static constexpr double allowance_for_a_first_point = 0.5;
  static constexpr double share_of_one_search = 0.25;  ///< Of the allowance.

  [[nodiscard]] Scalar range(Index i) const { return space_.domain.upper[i] - space_.domain.lower[i]; }
  [[nodiscard]] double spent() const { return effort_.meter.effort() - start_; }
  [[nodiscard]] bool asks_confidence() const {
    return task_.goal.lead != 0 || std::isfinite(task_.goal.floor);
  }

  void note(Stop stop) {
    stopped_by_ = graver(stopped_by_, stop);
    if (is_interruption(stop) || stop == StopReason::outlook) steered_by_ = graver(steered_by_, stop);
  }

  void leave_unproven(const Part& part, Stop stop) {
    note(stop);
    unproven_ = std::min(unproven_, part.bound);
  }

  [[nodiscard]] bool may_go_on() {
    Stop stop;
    if (spent() > task_.allowance) stop = StopReason::outlook;
    if (queue_.is_full()) stop = StopReason::capacity;
    if (unconfirmed_ > most_unconfirmed) stop = StopReason::arithmetic;
    if (!effort_.meter.spend()) stop = effort_.meter.reason();
    prover_.book(0.25);
    note(stop);
    return !stop;
  }

  [[nodiscard]] bool has_few_patterns(const Part& part, Index undecided) const {
    if (!(promise_.or_more() || has_reach_) || queue_.changes_left(part) >= undecided) return false;
    return queue_.patterns(part) <= most_patterns;
  }

  /// Bounds that are this close have met. Those of a model that is not exact never do.
  [[nodiscard]] Scalar gap_at(Scalar distance) const {
    if (abilities_.stepwise) return 64 * zero_tolerance<Working<Scalar>> * distance;
    return (abilities_.exact ? Scalar(1e-6) : Scalar(1e-4)) * distance + 4 * skipped_;
  }

  void offer(Index target, const Vector<Scalar>& point) {
    const Scalar distance = space_.distance(point);
    if (distance >= std::min(best_.distance, task_.goal.horizon)) return;
    best_ = {.to_class = target, .distance = distance, .point = point};
    queue_.set_limit(std::max<Scalar>(0, distance - gap_at(distance)));
  }

  [[nodiscard]] typename BoxProver<Scalar>::Finding examine(Index target, const Vector<Scalar>& point) {
    Meter share(effort_.meter, 1.0);
    share.set_patience(share_of_one_search * task_.allowance);
    auto finding = prover_.examine(target, point, promise_.box_at(point), {share, effort_.engine});
    if (finding.is_grazed && !task_.confirms) return {};
    if (finding.stopped_by != StopReason::arithmetic) note(finding.stopped_by);
    return finding;
  }

  void solve(Part part, bool is_decided) {
    if (promise_.or_more() && is_decided && !holds_at_far_corner(part)) return;
    const bool goes_by_corners = abilities_.stepwise && promise_.or_more() && is_decided &&
                                 space_.rules.empty() && !asks_confidence() &&
                                 std::ssize(varying_axes(part.box)) <= most_axes_by_corners;
    Hit<Scalar> candidate{
        .to_class = part.targets[0], .stopped_by = {}, .point = space_.closest_in(part.box)};
    if (!goes_by_corners) candidate = nearest_member(part);
    if (!candidate.found()) {
      if (!candidate.complete()) leave_unproven(part, candidate.stopped_by);
      return;
    }
    const Index target = candidate.to_class;
    const Vector<Scalar>& point = candidate.point;
    if (task_.confirms && leaves_out_a_step(part, target, point)) return;
    const auto finding = examine(target, point);
    if (finding.is_proven()) {
      if (task_.confirms && !task_.confirms(target, point)) return leave_out(std::move(part), point);
      offer(target, point);
      settled_ = std::min(settled_, part.bound);
      if (!candidate.complete()) leave_unproven(part, candidate.stopped_by);
      return;
    }
    ++flaws_;
    if (flaws_ == 1 && !is_decided) try_few_changes();
    if (!finding.flaw || std::has_single_bit(flaws_)) try_further(target, point);
    if (flaws_ == flaws_of_a_long_search || (!finding.flaw && !best_.found())) try_cheap_point();
    if (!finding.flaw) return leave_unproven(part, finding.stopped_by);
    if (part.targets.size() > 1) {
      Part others = part;
      std::erase(others.targets, target);
      queue_.push(std::move(others));
      part.targets = {target};
    }
    rule_out(std::move(part), point, *finding.flaw);
  }

  /// Where each number's way is decided, the box of the farthest point lies in that of every other. So that
  /// point's class is the only one to be had.
  [[nodiscard]] bool holds_at_far_corner(Part& part) const {
    Vector<Scalar> far = part.box.lower;
    for (const Index i : queue_.numbers()) {
      if (part.box.lower[i] > space_.x[i]) far[i] = part.box.upper[i];
    }
    const Index target = argmax(prover_.scores(far));
    if (std::count(part.targets.begin(), part.targets.end(), target) == 0) return false;
    part.targets = {target};
    return !prover_.probe(target, far, promise_.box_at(far));
  }

  /// The part's nearest point that has a target class under the part's error. Raises the part's bound.
  [[nodiscard]] Hit<Scalar> nearest_member(Part& part) {
    relaxed_.box = part.box;
    relaxed_.rules = space_.rules;
    for (const auto* cut = part.cuts.get(); cut != nullptr; cut = cut->earlier.get())
      relaxed_.rules.push_back(cut->limit);
    Query<Scalar> goal = task_.goal;
    goal.targets = part.targets;
    goal.horizon = queue_.limit();
    goal.any = false;
    const ShiftedGeometry<Scalar> geometry(prover_.geometry(), promise_, part.error);
    Meter share(effort_.meter, 1.0);
    share.set_patience(share_of_one_search * task_.allowance);
    prover_.book(prover_.runs_to_start_a_search);
    Hit<Scalar> hit = search_changes<Scalar>(geometry, relaxed_, goal, {share, effort_.engine});
    if (hit.stopped_by != StopReason::arithmetic) note(hit.stopped_by);
    part.bound = std::max(part.bound, hit.lower_bound);
    if (!hit.found() && !hit.complete() && task_.background != nullptr && flaws_ == 0 && !best_.found() &&
        !share.cancelled()) {
      const Stop stop = hit.stopped_by;
      hit = CheapPoint<Scalar>(geometry, relaxed_, goal).find(*task_.background);
      hit.stopped_by = stop;
    }
    if (!hit.found()) return hit;
    const Scalar nudge = task_.clearance * (abilities_.exact ? Scalar(0.01) : Scalar(100));
    const std::optional<Vector<Scalar>> member = member_near<Scalar>(geometry, relaxed_, goal, hit, nudge);
    if (member) {
      hit.point = *member;
    } else if (asks_confidence()) {  // Otherwise the point is its own flaw, and the search goes on past it.
      return {.stopped_by = graver(hit.stopped_by, StopReason::arithmetic)};
    }
    return hit;
  }

  /// Few changes are quick to search, and what they find makes every part smaller.
  void try_few_changes() {
    if (task_.goal.any) return;
    ChangeSpace<Scalar> sparse = space_;
    for (Index most = 1; most <= 2 && most < std::min(space_.max_changes, std::ssize(queue_.numbers()));
         ++most) {
      sparse.max_changes = most;
      HoldingTask<Scalar> task{task_.goal, allowance_for_a_first_point, task_.clearance, task_.confirms};
      task.goal.horizon = queue_.limit();
      const Hit<Scalar> hit = HoldingSearch(prover_, sparse, promise_, task, effort_).run();
      if (is_interruption(hit.stopped_by)) note(hit.stopped_by);
      if (hit.found()) offer(hit.to_class, hit.point);
    }
  }

  /// Once a search: draws rows of the background and probes that hold back towards the instance. In many
  /// features, only those with a clear lead can be proven.
  void try_cheap_point() {
    if (task_.background == nullptr || std::exchange(has_tried_cheap_point_, true)) return;
    Query<Scalar> goal = task_.goal;
    for (const bool asks_clear_lead : {false, true}) {
      if (asks_clear_lead && best_.found()) return;
      if (asks_clear_lead)
        goal.lead = std::max(goal.lead, clear_lead(prover_, *task_.background, goal.targets));
      const double until = spent() + allowance_for_a_first_point;
      const auto holds = [&](Index target, const Vector<Scalar>& z) {
        return spent() < until && effort_.meter.spend() && examine(target, z).is_proven();
      };
      const Hit<Scalar> cheap =
          CheapPoint<Scalar>(prover_.geometry(), space_, goal, holds).find(*task_.background);
      if (cheap.found()) offer(cheap.to_class, cheap.point);
    }
  }

  /// A point that fails often holds if its changes go on. This lengthens them, and then bisects.
  void try_further(Index target, const Vector<Scalar>& point) {
    constexpr int bisections = 5;
    const auto holds = [&](Scalar share) {
      const Vector<Scalar> z = carried_on(space_, queue_.numbers(), point, share, abilities_.stepwise);
      if (space_.distance(z) >= queue_.limit()) return true;
      if (effort_.meter.out() || !keeps_all(space_.rules, z) ||
          !meets_goal(task_.goal, target, prover_.scores(z)) || !examine(target, z).is_proven() ||
          (task_.confirms && !task_.confirms(target, z)))
        return false;
      offer(target, z);
      return true;
    };
    Interval<Scalar> shares{0, Scalar(1) / (1 << 18)};
    for (; !holds(shares.upper); shares = {shares.upper, 8 * shares.upper}) {
      if (shares.upper >= 1) return;
    }
    for (int n = 0; n < bisections && shares.lower > 0; ++n) {
      const Scalar middle = std::midpoint(shares.lower, shares.upper);
      if (holds(middle)) {
        shares.upper = middle;
      } else {
        shares.lower = middle;
      }
    }
  }

  /// A step that lands on a threshold, and leaves it in float32, would do so for the point's neighbours too.
  /// So the part then gives way to those without that value.
  [[nodiscard]] bool leaves_out_a_step(Part& part, Index target, const Vector<Scalar>& point) {
    for (const Index i : queue_.numbers()) {
      if (!space_.is_discrete(i) || point[i] == space_.x[i]) continue;
      Vector<Scalar> rounded = point;
      rounded[i] = in_float32(point)[i];
      if (argmax(prover_.scores(rounded)) == target || argmax(prover_.scores(point)) != target) continue;
      leave_unproven(part, StopReason::arithmetic);
      const Scalar half_step = space_.grid(i).step / 2;
      queue_.split_off(part, i, {point[i] - half_step, point[i] + half_step});
      return true;
    }
    return false;
  }

  /// For a point that holds, but is not confirmed.
  void leave_out(Part part, const Vector<Scalar>& point) {
    ++unconfirmed_;
    leave_unproven(part, StopReason::arithmetic);
    for (const Index i : queue_.numbers()) {
      const Scalar width = space_.is_discrete(i) ? space_.grid(i).step / 2 : promise_.pad(i);
      if (width > 0) queue_.split_off(part, i, {point[i] - width, point[i] + width});
    }
  }

  void rule_out(Part part, const Vector<Scalar>& point, const Vector<Scalar>& flaw) {
    if (has_reach_ && !asks_confidence() && take_worst_error(part, point, flaw) &&
        ++part.errors_tried <= most_errors_in_turn)
      return queue_.push(std::move(part));
    part.errors_tried = 0;
    const bool is_linear = abilities_.exact && !abilities_.stepwise;
    if (is_linear && std::ssize(queue_.numbers()) <= many_features)
      return cut_off(std::move(part), point, flaw);
    const Box<Scalar> bad = flaw_box(prover_, promise_, part.targets[0], point, flaw);
    for (const Index i : queue_.numbers()) {
      if (part.box.lower[i] == part.box.upper[i]) continue;
      Interval<Scalar> gap = promise_.gap_for(i, point[i], {bad.lower[i], bad.upper[i]});
      const bool may_graze = abilities_.stepwise && !task_.confirms;
      const Scalar clearance = may_graze || space_.is_discrete(i) ? 0 : task_.clearance * range(i);
      if (gap.lower != space_.x[i]) gap.lower -= clearance;
      if (gap.upper != space_.x[i]) gap.upper += clearance;
      queue_.split_off(part, i, gap);
    }
  }

  /// Looks for a corner of the margin at which the point fails, and makes that the part's error. Its points
  /// that the error would take out of their ranges are split off first.
  [[nodiscard]] bool take_worst_error(Part& part, const Vector<Scalar>& point, const Vector<Scalar>& flaw) {
    const Index target = part.targets[0];
    const Box<Scalar>& outer = promise_.outer();
    Vector<Scalar> error = Vector<Scalar>::Zero(point.size());
    const ShiftedGeometry<Scalar> geometry(prover_.geometry(), promise_, error);
    const auto reach = [&](Index i) { return promise_.reach(i, queue_.must_change(part.box, i)); };
    const auto room = [&](Index i, Scalar own) {
      return Interval<Scalar>{paper_sum(outer.lower[i], -own), paper_sum(outer.upper[i], -own)};
    };
    const auto fits = [&](Index i, Scalar own) {
      const auto [first, last] = room(i, own);
      return part.box.lower[i] == part.box.upper[i] || (first <= point[i] && point[i] <= last);
    };
    for (const Index i : queue_.numbers()) {
      const Scalar own = std::copysign(reach(i), flaw[i] - point[i]);
      if (std::abs(flaw[i] - point[i]) > reach(i) / 2 && fits(i, own)) error[i] = own;
    }
    Scalar least_lead = lead_of(target, prover_.scores(geometry.shifted(point)));
    for (const Index i : queue_.numbers()) {
      for (const Scalar own : {-reach(i), reach(i)}) {
        if (own == error[i] || !fits(i, own)) continue;
        const Scalar before = std::exchange(error[i], own);
        const Scalar lead = lead_of(target, prover_.scores(geometry.shifted(point)));
        if (lead >= least_lead) error[i] = before;
        least_lead = std::min(least_lead, lead);
      }
    }
    const bool is_new = part.error.size() == 0 ? !error.isZero(0) : error != part.error;
    if (!is_new || !prover_.fails_at(target, geometry.shifted(point))) return false;
    for (const Index i : queue_.numbers()) {
      if (error[i] == 0 || part.box.lower[i] == part.box.upper[i]) continue;
      const auto [first, last] = room(i, error[i]);
      queue_.split_off(part, i,
                       {std::nextafter(first, -infinity<Scalar>), std::nextafter(last, infinity<Scalar>)});
    }
    part.error = error;
    return true;
  }

  /// For a piecewise-linear model. Only the numbers that the flaw needs to go further have their way decided.
  void cut_off(Part part, const Vector<Scalar>& point, Vector<Scalar> flaw) {
    if (part.cut_count > most_cuts) return leave_unproven(part, StopReason::capacity);
    const Index target = part.targets[0];
    for (const Index i : queue_.undecided(part.box)) {
      const Scalar margin = promise_.reach(i, false);
      const Scalar within =
          std::clamp(flaw[i], promise_.off_by(i, point[i], -margin), promise_.off_by(i, point[i], margin));
      const Scalar further = std::exchange(flaw[i], within);
      if (further == within || prover_.fails_at(target, flaw)) continue;
      flaw[i] = further;
      queue_.decide(part, i, point[i]);
    }
    const FlawPolytope<Scalar> polytope(prover_, promise_, part.box, target, point, std::move(flaw));
    for (const auto& [miss, limit] : polytope.ways_out(task_.clearance)) {
      Part outside = part;
      outside.cut(limit);
      queue_.push(std::move(outside));
      part.cut(limit.reversed());
    }
  }

  BoxProver<Scalar>& prover_;
  Abilities abilities_;
  const ChangeSpace<Scalar>& space_;
  const Promise<Scalar>& promise_;
  HoldingTask<Scalar> task_;
  Effort effort_;
  double start_;  ///< The meter's effort before this search.
  CandidateQueue<Scalar> queue_;
  ChangeSpace<Scalar> relaxed_;  ///< Of the part that is being solved.
  bool has_reach_ = false;       ///< Some number may be off.
  Scalar skipped_ = 0;           ///< What the clearance may cost.
  Hit<Scalar> best_;
  Scalar settled_ = infinity<Scalar>;   ///< The least bound of a part whose candidate holds.
  Scalar unproven_ = infinity<Scalar>;  ///< That of a part that was left unfinished.
  std::size_t flaws_ = 0;
  int unconfirmed_ = 0;
  bool has_tried_cheap_point_ = false;
  Stop stopped_by_;  ///< Of any part of the search.
  Stop steered_by_;  ///< The same, for the budget alone.
};

}  // namespace explore::detail
