#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/crossing.hpp"
#include "explore/explainers/recourse/holding_search.hpp"

namespace explore::detail {

/// Turns the nearest point that holds into advice that can be printed: a hair further, with few digits, and
/// with the rules and the box proven anew for just those numbers.
///
/// A point is *firm* if its box holds with a pad around each changed number, and the model confirms it in
/// float32 too.
template <std::floating_point Scalar>
class FirmPoint {
 public:
  /// `nearest` came from a HoldingSearch of `task`. All must outlive this.
  FirmPoint(const BlackBox<Scalar>& model, BoxProver<Scalar>& prover, const ChangeSpace<Scalar>& space,
            const Promise<Scalar>& promise, const HoldingTask<Scalar>& task, const Hit<Scalar>& nearest,
            Scalar least_confidence, const Effort& effort)
      : prover_(prover),
        space_(space),
        promise_(promise),
        task_(task),
        effort_(effort),
        nearest_(nearest),
        boundary_(without_nudges(space, promise, nearest)),
        crossing_(model, prover.geometry().abilities().may_jump, space, boundary_, least_confidence),
        model_(model),
        least_confidence_(least_confidence),
        hairs_(Vector<Scalar>::Zero(space.x.size())) {
    for (Index i = 0; i < space.x.size(); ++i) {
      if (!promise.is_number(i) || space.is_discrete(i)) continue;
      hairs_[i] = crossing_.hair(i);
      if (nearest.point[i] != space.x[i]) changed_.push_back(i);
    }
  }

  /// `nearest` with a firm point, or with none. It has stopped for `arithmetic` unless that is as near.
  [[nodiscard]] Hit<Scalar> find() {
    const bool is_near = look_nearby(Scalar(0.4)) || look_nearby(Scalar(0.04)) || go_without_pad();
    if (!best_.found()) look_everywhere();
    if (best_.found()) {
      drop_needless_changes();
      shorten();
      best_.distance = space_.distance(best_.point);
    }
    best_.lower_bound = std::min(nearest_.lower_bound, best_.distance);
    best_.stopped_by = graver(nearest_.stopped_by, steered_by_);
    const bool is_cut_short = steered_by_ || (best_.found() && best_.stopped_by);
    if (!is_near && !is_cut_short) best_.stopped_by = graver(best_.stopped_by, StopReason::arithmetic);
    return best_;
  }

 private:
  static constexpr int hairs_nearby = 200;
  static constexpr double allowance_for_polish = 0.5;  ///< In seconds' worth of counted work.
  static constexpr std::size_t most_polished = 64;     ///< Nobody reads more changes.

  /// A change that only took the point off a threshold is none, when a hair is measured.
  [[nodiscard]] static Hit<Scalar> without_nudges(const ChangeSpace<Scalar>& space,
                                                  const Promise<Scalar>& promise, Hit<Scalar> hit) {
    hit.inside = hit.point;
    for (Index i = 0; i < hit.point.size(); ++i) {
      const Scalar nudge = Scalar(2e-10) * (space.domain.upper[i] - space.domain.lower[i]);
      if (promise.is_number(i) && !space.is_discrete(i) && std::abs(hit.point[i] - space.x[i]) <= nudge)
        hit.point[i] = space.x[i];
    }
    return hit;
  }

  void note(Stop stop) {
    if (is_interruption(stop) || stop == StopReason::outlook) steered_by_ = graver(steered_by_, stop);
  }

  [[nodiscard]] bool is_confirmed(Index target, const Vector<Scalar>& z) const {
    for (Index i = 0; i < z.size(); ++i) {
      if (promise_.is_number(i) &&
          (z[i] < space_.box.lower[i] || z[i] > space_.box.upper[i] || space_.gap_at(i, z[i])))
        return false;
    }
    const auto has_class = [&](const Vector<Scalar>& point) {
      return model_.predict(point) == target &&
             (least_confidence_ == 0 || model_.confidence(point)[target] >= least_confidence_);
    };
    return keeps_all(space_.rules, z) && has_class(z) && has_class(in_float32(z));
  }

  /// With a pad of so many hairs.
  [[nodiscard]] bool holds(Index target, const Vector<Scalar>& z, Scalar pad) {
    Meter share(effort_.meter, 1.0);
    share.set_patience(task_.allowance);
    const auto finding =
        prover_.examine(target, z, promise_.padded(pad * hairs_).box_at(z), {share, effort_.engine});
    note(finding.stopped_by);
    return finding.is_proven();
  }

  [[nodiscard]] bool is_firm(Index target, const Vector<Scalar>& z, Scalar pad) {
    return is_confirmed(target, z) && holds(target, z, pad);
  }

  /// Keeps the nearest point that is firm. True if that passes for the nearest of all.
  bool offer(Index target, const Vector<Scalar>& z, Scalar pad) {
    const Scalar distance = space_.distance(z);
    if (distance < best_.distance && is_firm(target, z, pad)) {
      best_ = {.to_class = target, .distance = distance, .point = z};
      pad_ = pad;
    }
    return best_.found() && crossing_.is_near(best_.point);
  }

  /// Going on in each changed number does it, unless the point lies in a corner or on a rule.
  [[nodiscard]] bool look_nearby(Scalar pad) {
    Vector<Scalar> onward = nearest_.point;
    ChangeSpace<Scalar> near = space_;
    near.box = {onward, onward};
    for (std::vector<Scalar>& codes : near.other_codes) codes.clear();
    for (const Index i : changed_) {
      const Scalar value = nearest_.point[i];
      const auto allowed = [&](Scalar hairs) {
        return std::clamp(value + hairs * hairs_[i], space_.box.lower[i], space_.box.upper[i]);
      };
      onward[i] = allowed((value > space_.x[i] ? pad : -pad) * Scalar(1.25));
      near.box.lower[i] = allowed(-hairs_nearby);
      near.box.upper[i] = allowed(hairs_nearby);
      if (value > space_.x[i]) near.box.lower[i] = std::max(near.box.lower[i], space_.x[i]);
      if (value < space_.x[i]) near.box.upper[i] = std::min(near.box.upper[i], space_.x[i]);
    }
    if (offer(nearest_.to_class, onward, pad)) return true;
    if (changed_.empty()) return false;
    Vector<Scalar> slack = Vector<Scalar>::Zero(hairs_.size());
    for (const Index i : changed_) slack[i] = pad * hairs_[i] / 4;
    near.rules = tightened(space_.rules, slack);
    return search(near, {nearest_.to_class}, pad);
  }

  /// Where a limit or a threshold leaves some number just one value. The others go on by what they can.
  [[nodiscard]] bool go_without_pad() {
    Vector<Scalar> z = nearest_.point;
    for (std::size_t k = 0; k < std::min(changed_.size(), most_polished); ++k) {
      const Index i = changed_[k];
      const Scalar step = std::copysign(hairs_[i] / 2, z[i] - space_.x[i]);
      for (const Scalar value : {z[i] + step, with_few_digits(z[i], hairs_[i] / 100)}) {
        Vector<Scalar> trial = z;
        trial[i] = std::clamp(value, space_.box.lower[i], space_.box.upper[i]);
        if (!keeps_all(space_.rules, trial) || !holds(nearest_.to_class, trial, 0)) continue;
        z = std::move(trial);
        break;
      }
    }
    return offer(nearest_.to_class, z, 0) || offer(nearest_.to_class, nearest_.point, 0);
  }

  /// Where the class is too thin at the nearest point.
  void look_everywhere() {
    constexpr auto pad = Scalar(0.4);
    ChangeSpace<Scalar> space = space_;
    space.rules = tightened<Scalar>(space_.rules, pad * hairs_ / 4);
    search(space, task_.goal.targets, pad);
  }

  bool search(const ChangeSpace<Scalar>& space, std::vector<Index> targets, Scalar pad) {
    HoldingTask<Scalar> task{task_.goal, task_.allowance, task_.clearance};
    task.goal.targets = std::move(targets);
    task.goal.horizon = infinity<Scalar>;
    task.confirms = [&](Index target, const Vector<Scalar>& z) { return is_confirmed(target, z); };
    const Promise<Scalar> padded = promise_.padded(pad * hairs_);
    const Hit<Scalar> hit = HoldingSearch<Scalar>(prover_, space, padded, task, effort_).run();
    if (!hit.found()) note(hit.stopped_by);
    return hit.found() && offer(hit.to_class, hit.point, pad);
  }

  /// Takes a plainer point if it is firm with half the pad.
  bool polish(const Vector<Scalar>& z) {
    if (effort_.meter.effort() > polish_until_) return false;
    const bool is_cheap = space_.distance(z) <= space_.distance(best_.point) || crossing_.is_near(z);
    if (!is_cheap || !is_firm(best_.to_class, z, pad_ / 2)) return false;
    best_.point = z;
    return true;
  }

  /// Of equally near points, a search may find one with a change that does nothing.
  void drop_needless_changes() {
    polish_until_ = effort_.meter.effort() + allowance_for_polish;
    std::vector<std::pair<Scalar, Index>> by_cost;
    for (Index i = 0; i < hairs_.size(); ++i) {
      const bool may_stay = space_.box.lower[i] <= space_.x[i] && space_.x[i] <= space_.box.upper[i];
      const bool is_own_unit =
          space_.is_category[i] ||
          (promise_.is_number(i) && space_.first_allowed(i, space_.x[i], true) == space_.x[i]);
      if (may_stay && is_own_unit && best_.point[i] != space_.x[i])
        by_cost.emplace_back(space_.cost(i, best_.point[i]), i);
    }
    std::sort(by_cost.begin(), by_cost.end());
    by_cost.resize(std::min(by_cost.size(), most_polished));
    for (const auto& [cost, i] : by_cost) {
      Vector<Scalar> z = best_.point;
      z[i] = space_.x[i];
      polish(z);
    }
  }

  /// Gives the changed numbers the fewest digits that keep them within a hair: all at once, as an equation
  /// needs, and then each in turn.
  void shorten() {
    constexpr int most_places = 8;
    polish_until_ = effort_.meter.effort() + allowance_for_polish;
    const Vector<Scalar> start = best_.point;
    std::vector<Index> changed;
    for (Index i = 0; i < start.size() && changed.size() < most_polished; ++i) {
      if (hairs_[i] > 0 && start[i] != space_.x[i]) changed.push_back(i);
    }
    const auto rounded = [&](Index i, Scalar unit, int offset) {
      const Scalar value = with_few_digits(best_.point[i] + static_cast<Scalar>(offset) * unit, 2 * unit);
      return std::abs(value - start[i]) <= hairs_[i] / 2 ? std::optional(value) : std::nullopt;
    };
    const auto first_unit = [&](Index i) {
      return std::pow(Scalar(10), std::ceil(std::log10(2 * hairs_[i])));
    };
    const auto is_equation = [](const LinearLimit<Scalar>& rule) { return rule.is_half_of_equation; };
    if (!changed.empty() && std::any_of(space_.rules.begin(), space_.rules.end(), is_equation)) {
      Scalar unit = first_unit(changed[0]);
      for (int places = 0; places < most_places; ++places, unit /= 10) {
        Vector<Scalar> z = start;
        for (const Index i : changed) z[i] = rounded(i, unit, 0).value_or(z[i]);
        if (z(changed) != start(changed) && polish(z)) break;
      }
    }
    for (const Index i : changed) {
      const auto take = [&](Scalar unit, int offset) {
        const std::optional<Scalar> value = rounded(i, unit, offset);
        Vector<Scalar> z = best_.point;
        z[i] = value.value_or(z[i]);
        return value && (*value == best_.point[i] || polish(z));
      };
      Scalar unit = first_unit(i);
      for (int places = 0; places < most_places; ++places, unit /= 10) {
        if (take(unit, 0) || take(unit, 1) || take(unit, -1)) break;
      }
    }
  }

  BoxProver<Scalar>& prover_;
  const ChangeSpace<Scalar>& space_;
  const Promise<Scalar>& promise_;
  const HoldingTask<Scalar>& task_;
  Effort effort_;
  const Hit<Scalar>& nearest_;
  Hit<Scalar> boundary_;
  Crossing<Scalar> crossing_;  ///< Says what a hair is, and what is near.
  const BlackBox<Scalar>& model_;
  Scalar least_confidence_;
  Vector<Scalar> hairs_;        ///< 0 but for the numbers that take any value.
  std::vector<Index> changed_;  ///< Those of them that the nearest point changes.
  Hit<Scalar> best_;
  Scalar pad_ = 0;  ///< With which that is firm.
  double polish_until_ = 0;
  Stop steered_by_;
};

/// The nearest counterfactual that keeps the rules of `space` and whose box holds. Its `point` is firm.
template <std::floating_point Scalar>
[[nodiscard]] Hit<Scalar> nearest_that_holds(const BlackBox<Scalar>& model,
                                             const ModelGeometry<Scalar>& geometry,
                                             const ChangeSpace<Scalar>& space, const Promise<Scalar>& promise,
                                             const Query<Scalar>& goal, Scalar least_confidence,
                                             const Matrix<Scalar>& background, const Effort& effort) {
  constexpr double share_for_search = 0.8;  // Of the budget. A point that is not made firm is of no use.
  // Of the patience. The work that is counted takes about twice as long as it says.
  constexpr double allowance_for_search = 0.3;
  constexpr double allowance_for_firming = 0.1;
  BoxProver<Scalar> prover(geometry, promise, effort.meter);
  HoldingTask<Scalar> task{
      .goal = goal, .allowance = allowance_for_search * effort.meter.patience(), .background = &background};
  Meter share(effort.meter, share_for_search);
  Hit<Scalar> nearest = HoldingSearch<Scalar>(prover, space, promise, task, {share, effort.engine}).run();
  if (!nearest.found()) return nearest;
  task.allowance = allowance_for_firming * effort.meter.patience();
  return FirmPoint<Scalar>(model, prover, space, promise, task, nearest, least_confidence, effort).find();
}
EXPLORE_COMPILED_ONCE(nearest_that_holds);

}  // namespace explore::detail
