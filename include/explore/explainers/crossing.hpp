#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/sensitivity/changes.hpp"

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

/// Turns a point on a boundary into one that the model confirms to lie past it.
template <std::floating_point Scalar>
class Crossing {
 public:
  struct Result {
    Vector<Scalar> point;
    bool by_a_hair = true;  ///< Within 1e-5 of each range, or a few steps of float32, of the boundary point.
  };

  /// `stepwise` is the geometry's ability of that name.
  Crossing(const BlackBox<Scalar>& model, bool stepwise, const ChangeSpace<Scalar>& space,
           const Hit<Scalar>& hit, Scalar least_confidence)
      : model_(model),
        stepwise_(stepwise),
        space_(space),
        hit_(hit),
        least_confidence_(least_confidence),
        free_(varying_axes(space.room_at(hit.point))) {}

  /// Empty if the class is too thin here to hold a point of float32.
  [[nodiscard]] std::optional<Result> run() const {
    // Going on, or inwards along the features that have changed already, changes no further feature.
    Vector<Scalar> start = hit_.point;
    Vector<Scalar> onward = Vector<Scalar>::Zero(start.size());
    Vector<Scalar> inward = onward;
    Vector<Scalar> sparse_inward = onward;
    for (const Index i : free_) {
      const Scalar x = space_.x[i];
      const bool may_stay = space_.box.lower[i] <= x && x <= space_.box.upper[i];
      if (may_stay && std::abs(start[i] - x) <= zero_tolerance<Working<Scalar>> * range(i)) start[i] = x;
      if (start[i] > space_.box.lower[i] && start[i] < space_.box.upper[i]) onward[i] = start[i] - x;
      inward[i] = hit_.inside[i] - start[i];
      if (start[i] != x) sparse_inward[i] = inward[i];
    }
    if (onward.isZero(0) && confirmed(start)) return Result{shortened(start, lead(start))};
    for (const Scalar hairs : {Scalar(0.4), Scalar(0.75), Scalar(0.1), Scalar(0.01)}) {
      for (const Vector<Scalar>* direction : {&onward, &sparse_inward, &inward}) {
        auto point = stepwise_ ? step(start, evened(*direction), hairs) : std::nullopt;
        if (!point) point = step(start, *direction, hairs);
        if (point) return Result{*point};
      }
    }
    if (confirmed(hit_.point)) return Result{shortened(hit_.point, lead(hit_.point))};
    for (Scalar hairs = 2; hairs < 4 / hair_share; hairs *= 4) {
      if (auto point = step(start, inward, hairs, 1)) return Result{*point, false};
    }
    return std::nullopt;
  }

  /// The longest step that counts as a hair.
  [[nodiscard]] Scalar hair(Index i) const {
    return std::max(hair_share * range(i),
                    3 * std::numeric_limits<float>::epsilon() * std::abs(hit_.point[i]));
  }

 private:
  static constexpr auto hair_share = Scalar(1e-5);
  static constexpr int most_shortened = 64;  ///< Each takes runs of the model, and nobody reads more.

  [[nodiscard]] Scalar range(Index i) const { return space_.domain.upper[i] - space_.domain.lower[i]; }

  [[nodiscard]] Scalar lead(const Vector<Scalar>& z) const {
    return lead_of(hit_.to_class, model_.scores(z));
  }

  [[nodiscard]] bool holds(const Vector<Scalar>& z) const {
    return model_.predict(z) == hit_.to_class &&
           (least_confidence_ == 0 || model_.confidence(z)[hit_.to_class] >= least_confidence_);
  }

  [[nodiscard]] bool confirmed(const Vector<Scalar>& z) const {
    Vector<Scalar> single = z;
    for (Scalar& value : single) {
      if (std::abs(value) <= std::numeric_limits<float>::max()) value = static_cast<float>(value);
    }
    return holds(z) && holds(single);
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

  /// Gives each changed feature in turn the fewest digits that keep it within a hair and keep the class.
  [[nodiscard]] Vector<Scalar> shortened(Vector<Scalar> z, Scalar least_lead) const {
    const auto take = [&](Index i, Scalar value) {
      const Scalar now = std::abs(z[i] - hit_.point[i]);
      const Scalar past = std::abs(value - hit_.point[i]);
      if (value < space_.box.lower[i] || value > space_.box.upper[i]) return false;
      if (past > std::max(Scalar(0.9) * hair(i), now)) return false;
      if (stepwise_ && past < std::min(Scalar(0.2) * hair(i), now)) return false;
      const Scalar before = std::exchange(z[i], value);
      if (lead(z) >= least_lead && confirmed(z)) return true;
      z[i] = before;
      return false;
    };
    int changed = 0;
    for (const Index i : free_) {
      if (z[i] == space_.x[i] || ++changed > most_shortened) continue;
      Scalar unit = std::pow(Scalar(10), std::ceil(std::log10(2 * hair(i))));
      for (int places = 0; places < 5; ++places, unit /= 10) {
        const auto near = [&](Scalar offset) { return with_few_digits(z[i] + offset, 2 * unit); };
        if (take(i, near(0)) || take(i, near(unit)) || take(i, near(-unit))) break;
      }
    }
    return z;
  }

  const BlackBox<Scalar>& model_;
  bool stepwise_;
  const ChangeSpace<Scalar>& space_;
  const Hit<Scalar>& hit_;
  Scalar least_confidence_;
  std::vector<Index> free_;  ///< The features that may take any value of an interval.
};

}  // namespace explore::detail
