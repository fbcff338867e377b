#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/sensitivity/changes.hpp"
#include "explore/sensitivity/missing_gaps.hpp"

namespace explore::detail {

/// The number that reads back from `value` printed down to the decimal place of `unit`.
template <std::floating_point Scalar>
[[nodiscard]] Scalar with_few_digits(Scalar value, Scalar unit) {
  if (value == 0 || !(unit > 0)) return value;
  const Scalar places = std::floor(std::log10(std::abs(value))) - std::floor(std::log10(unit));
  if (places < 0) return 0;
  if (places >= std::numeric_limits<Scalar>::digits10) return value;
  std::array<char, 64> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::scientific, static_cast<int>(places));
  std::from_chars(text.data(), written.ptr, value);
  return value;
}

/// As a runtime in float32 sees it.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> in_float32(Vector<Scalar> point) {
  for (Scalar& value : point) {
    if (std::abs(value) <= std::numeric_limits<float>::max()) value = static_cast<float>(value);
  }
  return point;
}

/// Turns a point on a boundary into one that the model confirms to lie past it.
///
/// The step is a *hair* in each feature, which is small beside the feature's range and in the user's metric,
/// but no less than float32 needs.
template <std::floating_point Scalar>
class Crossing {
 public:
  struct Result {
    Vector<Scalar> point;
    bool by_a_hair = true;   ///< No feature is more than a hair from the boundary point.
    bool is_as_near = true;  ///< Its distance passes for that of the boundary point.
  };

  /// `may_jump` is the geometry's ability of that name.
  Crossing(const BlackBox<Scalar>& model, bool may_jump, const ChangeSpace<Scalar>& space,
           const Hit<Scalar>& hit, Scalar least_confidence)
      : model_(model),
        may_jump_(may_jump),
        space_(space),
        hit_(hit),
        least_confidence_(least_confidence),
        free_(varying_axes(space.room_at(hit.point))),
        hairs_(hit.point.size()) {
    measure_hairs();
  }

  /// Empty if the class is too thin here to hold a point of float32.
  [[nodiscard]] std::optional<Result> run() const {
    // A change that looks like rounding is left out if the class can do without it. In a vast range it may
    // not.
    Vector<Scalar> tidied = hit_.point;
    bool is_tidied = false;
    for (const Index i : free_) {
      const Scalar x = space_.x[i];
      const bool may_stay = space_.box.lower[i] <= x && x <= space_.box.upper[i];
      if (!may_stay || tidied[i] == x) continue;
      if (std::abs(tidied[i] - x) > zero_tolerance<Working<Scalar>> * range(i)) continue;
      tidied[i] = x;
      is_tidied = true;
    }
    std::optional<Vector<Scalar>> point = a_hair_past(tidied);
    if (!point && is_tidied) point = a_hair_past(hit_.point);
    if (point) return Result{*point, true, is_near(*point)};
    Vector<Scalar> inward = Vector<Scalar>::Zero(tidied.size());
    for (const Index i : free_) inward[i] = hit_.inside[i] - hit_.point[i];
    for (Scalar hairs = 2; hairs < 4 / zero_tolerance<Working<Scalar>>; hairs *= 4) {
      point = step(hit_.point, inward, hairs, 1);
      if (point) return Result{*point, false, false};
    }
    return std::nullopt;
  }

  /// The longest step that counts as a hair.
  [[nodiscard]] Scalar hair(Index i) const { return hairs_[i]; }
  /// Whether its distance passes for that of the boundary point.
  [[nodiscard]] bool is_near(const Vector<Scalar>& z) const { return space_.distance(z) <= farthest_; }

 private:
  static constexpr auto share_of_range = Scalar(1e-5);
  static constexpr auto share_of_distance = Scalar(1e-3);
  static constexpr auto larger_share_of_distance = Scalar(1e-2);
  static constexpr auto share_of_value = Scalar(1e-4);
  static constexpr int most_shortened = 64;  ///< Each takes runs of the model, and nobody reads more.

  /// Three steps of float32 at the boundary point.
  [[nodiscard]] Scalar float_steps(Index i) const {
    return 3 * std::numeric_limits<float>::epsilon() * std::abs(hit_.point[i]);
  }

  /// Whether only rounding parts the instance from the boundary point.
  [[nodiscard]] bool starts_on_boundary() const {
    Vector<Scalar> snapped = hit_.point;
    for (const Index i : free_) {
      const Scalar rounding =
          std::max<Scalar>(float_steps(i), zero_tolerance<Working<Scalar>> * std::min<Scalar>(range(i), 1));
      if (std::abs(snapped[i] - space_.x[i]) <= rounding) snapped[i] = space_.x[i];
    }
    return space_.distance(snapped) == 0;
  }

  /// All hairs together may cost a small share of the distance. A runtime in float32 may not notice so short
  /// a step, so a hair may grow to a safe length: a share of the cheapest range that is small beside the
  /// value. Unless the distance is 0, that growth ends at a larger share of it, or at a few steps of float32.
  void measure_hairs() {
    const Scalar distance = space_.distance(hit_.point);
    const bool on_boundary = starts_on_boundary();
    Scalar cheapest_range = infinity<Scalar>;
    Scalar norm_of_ones = 0;
    for (const Index i : free_) {
      cheapest_range = std::min(cheapest_range, space_.weights[i] * range(i));
      if (hit_.point[i] != space_.x[i]) norm_of_ones = combine<Scalar>(space_.norm, norm_of_ones, 1);
    }
    Scalar cost_of_safety = 0;
    Scalar cost_of_rounding = 0;
    Scalar cost_of_float_steps = 0;
    for (Index i = 0; i < hairs_.size(); ++i) {
      const Scalar weight = space_.weights[i];
      const Scalar own_distance = distance / std::max<Scalar>(norm_of_ones, 1) / weight;
      const Scalar size = std::max({std::abs(space_.x[i]), std::abs(hit_.point[i]), Scalar(1)});
      const Scalar steps = float_steps(i);
      const Scalar rounding = 3 * steps;
      Scalar safe = std::min(share_of_range * cheapest_range / weight, share_of_value * size);
      if (!on_boundary) safe = std::min(safe, std::max(larger_share_of_distance * own_distance, rounding));
      const Scalar widest = share_of_range * range(i);
      hairs_[i] = std::max(std::min(widest, std::max(share_of_distance * own_distance, safe)), steps);
      if (!std::binary_search(free_.begin(), free_.end(), i)) continue;
      cost_of_safety = combine(space_.norm, cost_of_safety, weight * safe);
      if (hit_.point[i] != space_.x[i])
        cost_of_rounding = combine(space_.norm, cost_of_rounding, weight * rounding);
      if (space_.cost(i, hit_.point[i]) > weight * steps / 3 || steps > widest) continue;
      if (hit_.inside[i] != space_.x[i])
        cost_of_float_steps = combine(space_.norm, cost_of_float_steps, weight * steps);
    }
    if (!on_boundary)
      cost_of_safety =
          std::min(cost_of_safety, std::max(larger_share_of_distance * distance, cost_of_rounding));
    farthest_ = distance + std::max(share_of_distance * distance, cost_of_safety);
    // An instance that is on the boundary but for float32's rounding needs its steps, in any metric.
    if (may_jump_ && distance <= cost_of_float_steps / 3) farthest_ += cost_of_float_steps;
  }

  /// The first that is near, or else the nearest.
  [[nodiscard]] std::optional<Vector<Scalar>> a_hair_past(const Vector<Scalar>& start) const {
    // Going on, or inwards along the features that have changed already, changes no further feature.
    Vector<Scalar> onward = Vector<Scalar>::Zero(start.size());
    Vector<Scalar> inward = onward;
    Vector<Scalar> sparse_inward = onward;
    for (const Index i : free_) {
      const Scalar x = space_.x[i];
      if (start[i] > space_.box.lower[i] && start[i] < space_.box.upper[i]) onward[i] = start[i] - x;
      inward[i] = hit_.inside[i] - start[i];
      if (start[i] != x) sparse_inward[i] = inward[i];
    }
    if (onward.isZero(0) && confirmed(start)) return shortened(start, lead(start));
    std::optional<Vector<Scalar>> best;
    const auto will_do = [&](std::optional<Vector<Scalar>> point) {
      if (point && (!best || space_.distance(*point) < space_.distance(*best))) best = std::move(point);
      return best && is_near(*best);
    };
    for (const Scalar hairs : {Scalar(0.4), Scalar(0.75), Scalar(0.1), Scalar(0.01)}) {
      for (const Vector<Scalar>* direction : {&onward, &sparse_inward, &inward}) {
        if (may_jump_ && will_do(step(start, evened(*direction), hairs))) return best;
        if (will_do(step(start, *direction, hairs))) return best;
      }
    }
    if (confirmed(hit_.point) && will_do(shortened(hit_.point, lead(hit_.point)))) return best;
    if (best) will_do(least_step(start, *best));
    return best;
  }

  /// Where float32's steps are dear, each feature in turn is drawn back from `z` as far as the class allows.
  [[nodiscard]] Vector<Scalar> least_step(const Vector<Scalar>& start, Vector<Scalar> z) const {
    int changed = 0;
    for (const Index i : free_) {
      if (z[i] == start[i] || ++changed > most_shortened) continue;
      for (int halvings = 0; halvings < 16 && !is_near(z); ++halvings) {
        Vector<Scalar> nearer = z;
        nearer[i] = std::midpoint(start[i], z[i]);
        if (!confirmed(nearer)) break;
        z = std::move(nearer);
      }
    }
    return z;
  }

  [[nodiscard]] Scalar range(Index i) const { return space_.domain.upper[i] - space_.domain.lower[i]; }

  [[nodiscard]] Scalar lead(const Vector<Scalar>& z) const {
    return lead_of(hit_.to_class, model_.scores(z));
  }

  [[nodiscard]] bool holds(const Vector<Scalar>& z) const {
    return model_.predict(z) == hit_.to_class &&
           (least_confidence_ == 0 || model_.confidence(z)[hit_.to_class] >= least_confidence_);
  }

  [[nodiscard]] bool confirmed(const Vector<Scalar>& z) const {
    for (const Index i : free_) {
      if (z[i] != space_.x[i] && gap_around(z[i], space_.missing_values[i])) return false;
    }
    return holds(z) && holds(in_float32(z));
  }

  /// A hair in each feature that moves. Each crosses a split of its own, and a framework that scales its
  /// inputs in another precision than its export may see that split a few roundings away.
  [[nodiscard]] Vector<Scalar> evened(Vector<Scalar> direction) const {
    for (const Index i : free_) {
      if (direction[i] != 0) direction[i] = std::copysign(hair(i), direction[i]);
    }
    return direction;
  }

  /// Moves no feature by more than `hairs`, and then drops the digits that the new class can do without.
  [[nodiscard]] std::optional<Vector<Scalar>> step(const Vector<Scalar>& start,
                                                   const Vector<Scalar>& direction, Scalar hairs,
                                                   Scalar longest = infinity<Scalar>) const {
    if (direction.isZero(0)) return std::nullopt;
    Scalar length = longest;
    for (const Index i : free_) {
      if (direction[i] != 0) length = std::min(length, hairs * hair(i) / std::abs(direction[i]));
    }
    Vector<Scalar> z = start;
    for (const Index i : free_) {
      if (direction[i] != 0)
        z[i] = std::clamp(start[i] + length * direction[i], space_.box.lower[i], space_.box.upper[i]);
    }
    if (!confirmed(z)) return std::nullopt;
    // A runtime in float32 needs the lead that the step has won, so rounding may take only half of it.
    return shortened(z, std::min(lead(z), (lead(start) + lead(z)) / 2));
  }

  /// Gives each changed feature in turn the fewest digits that keep it within a hair, and the point near and
  /// of its class.
  [[nodiscard]] Vector<Scalar> shortened(Vector<Scalar> z, Scalar least_lead) const {
    const auto take = [&](Index i, Scalar value) {
      const Scalar now = std::abs(z[i] - hit_.point[i]);
      const Scalar past = std::abs(value - hit_.point[i]);
      if (value < space_.box.lower[i] || value > space_.box.upper[i]) return false;
      if (past > std::max(Scalar(0.9) * hair(i), now)) return false;
      const bool turns_back = (value - hit_.point[i]) * (z[i] - hit_.point[i]) < 0;
      if (may_jump_ && (turns_back || past < std::min(Scalar(0.2) * hair(i), now))) return false;
      const Scalar before = std::exchange(z[i], value);
      const bool is_cheap = space_.cost(i, value) <= space_.cost(i, before) || is_near(z);
      if (is_cheap && lead(z) >= least_lead && confirmed(z)) return true;
      z[i] = before;
      return false;
    };
    int changed = 0;
    for (const Index i : free_) {
      if (z[i] == space_.x[i] || ++changed > most_shortened) continue;
      Scalar unit = std::pow(Scalar(10), std::ceil(std::log10(2 * hair(i))));
      for (int places = 0; places < 8; ++places, unit /= 10) {
        const auto near = [&](Scalar offset) { return with_few_digits(z[i] + offset, 2 * unit); };
        if (take(i, near(0)) || take(i, near(unit)) || take(i, near(-unit))) break;
      }
    }
    return z;
  }

  const BlackBox<Scalar>& model_;
  bool may_jump_;
  const ChangeSpace<Scalar>& space_;
  const Hit<Scalar>& hit_;
  Scalar least_confidence_;
  std::vector<Index> free_;  ///< The features that may take any value of an interval.
  Vector<Scalar> hairs_;
  Scalar farthest_ = 0;  ///< The greatest distance that passes for the boundary point's.
};

}  // namespace explore::detail
