#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/reaches.hpp"

namespace explore::detail {

/// Guesses a large box of one class by running the model only. It proves nothing. It finds the best
/// shapes in few features, and gets lost in many.
///
/// A box that grows evenly stops at the nearest boundary, and pushing its sides in turn then leaves a sliver.
/// So this climbs in volume instead: it moves a side out, hunts for points of another class, and draws in the
/// sides that lead to them.
template <std::floating_point Scalar>
class AnchorClimb {
 public:
  using Reach = Vector<double>;

  AnchorClimb(const BlackBox<Scalar>& model, const Reaches<Scalar>& reaches, std::uint64_t seed)
      : model_(model), reaches_(reaches), own_(model.predict(reaches.instance())), random_(seed) {}

  /// The best of a few climbs, each from the whole domain.
  [[nodiscard]] Reach guess(Meter& meter) {
    const Index moves = 10 * reaches_.sides();
    std::vector<Reach> starts;
    for (int start = 0; start < 4; ++start)
      starts.push_back(climb(cleared(reaches_.whole(), start % 2 == 1, meter), moves, meter));
    for (Reach& start : starts) start = cleared(start, false, meter);
    const auto by_volume = [&](const Reach& a, const Reach& b) { return is_smaller(a, b); };
    best_ = climb(*std::max_element(starts.begin(), starts.end(), by_volume), 3 * moves, meter);
    return scale_ * best_;
  }

  /// The next guess, after a point of another class was found in the last. Guesses shrink ever faster.
  [[nodiscard]] Reach without(const Vector<Scalar>& intruder, Meter& meter) {
    constexpr int patient_attempts = 12;
    remember(intruder);
    best_ = climb(cleared(best_, false, meter), 2 * reaches_.sides(), meter);
    ++attempts_;
    scale_ *= attempts_ <= patient_attempts ? 0.995 : std::pow(0.97, attempts_ - patient_attempts);
    return scale_ * best_;
  }

  /// The next guess, after the last was too hard to prove.
  [[nodiscard]] Reach easier(Meter& /*meter*/) {
    scale_ /= 2;
    return scale_ * best_;
  }

 private:
  static constexpr int hunts = 4;
  static constexpr double clearance = 0.995;

  [[nodiscard]] bool is_smaller(const Reach& a, const Reach& b) const {
    return reaches_.log_volume(a) < reaches_.log_volume(b);
  }

  [[nodiscard]] Reach climb(Reach best, Index moves, Meter& meter) {
    const Reach& whole = reaches_.whole();
    for (Index move = 0; move < moves && best != whole && meter.spend(); ++move) {
      Reach next = best;
      Index out = random_.below(next.size());
      while (next[out] >= whole[out]) out = (out + 1) % next.size();
      const double size = std::exp(random_.uniform(-3, 0.7));
      next[out] = std::min(
          whole[out], next[out] + std::max(size * (reaches_.width(best, out) + 0.01), reaches_.unit(out)));
      if (const Index in = random_.below(2 * next.size()); in < next.size() && in != out)
        next[in] *= std::max(0.0, random_.uniform(-0.5, 1));
      next = cleared(std::move(next), random_.below(3) == 0, meter, &best);
      if (!is_smaller(best, next)) continue;
      // A lucky miss would block every later move, so a winner is searched again.
      next = cleared(std::move(next), false, meter, &best);
      if (is_smaller(best, next)) best = std::move(next);
    }
    return best;
  }

  /// Shrinks the box until no point of another class is known or found in it, or until `rival` is larger.
  [[nodiscard]] Reach cleared(Reach reach, bool by_one_side, Meter& meter, const Reach* rival = nullptr) {
    std::size_t checked = 0;
    for (int misses = 0; misses < hunts && meter.spend();) {
      for (; checked < intruders_.size(); ++checked) exclude(intruders_[checked], by_one_side, reach);
      if (rival != nullptr && !is_smaller(*rival, reach)) break;
      const std::optional<Vector<Scalar>> intruder = hunt(reaches_.box(reach));
      misses += intruder && intruders_.size() < most_intruders ? 0 : 1;
      if (intruder) remember(*intruder);
      by_one_side = by_one_side && checked % 8 != 0;  // Against a tilted wall, one side at a time never ends.
    }
    for (; checked < intruders_.size(); ++checked) exclude(intruders_[checked], by_one_side, reach);
    return reach;
  }

  /// Draws in the sides that lead to an intruder: all in proportion, or the one that costs least volume.
  void exclude(const Reach& intruder, bool by_one_side, Reach& reach) const {
    double scale = 0;
    double most_kept = -1;
    Index cheapest = -1;
    for (Index s = 0; s < reach.size(); ++s) {
      if (intruder[s] > reach[s]) return;
    }
    for (Index s = 0; s < reach.size(); ++s) {
      if (intruder[s] == 0) continue;
      scale = std::max(scale, intruder[s] / reach[s]);
      const double kept = (intruder[s] + reach[s ^ 1]) / reaches_.width(reach, s);
      if (kept > most_kept) std::tie(most_kept, cheapest) = std::pair(kept, s);
    }
    for (Index s = 0; s < reach.size(); ++s) {
      if (by_one_side ? s != cheapest : intruder[s] == 0) continue;
      reach[s] = clearance * (by_one_side ? intruder[s] : scale * reach[s]);
      if (reach[s] < 1e-7) reach[s] = 0;
    }
  }

  /// From a random point, moves each feature to whichever of its ends, or the instance, harms the class most.
  [[nodiscard]] std::optional<Vector<Scalar>> hunt(const Box<Scalar>& box) {
    const Vector<Scalar>& x = reaches_.instance();
    Vector<Scalar> z = reaches_.random_point(box, random_);
    Scalar least = lead_of(own_, model_.scores(z));
    for (Index s = 0; s < reaches_.sides(); s += 2) {
      const Index i = reaches_.feature(s);
      for (const Scalar value : {box.lower[i], box.upper[i], x[i]}) {
        if (value == z[i]) continue;
        const Scalar before = std::exchange(z[i], value);
        const Scalar lead = lead_of(own_, model_.scores(z));
        if (lead > least) z[i] = before;
        least = std::min(least, lead);
      }
    }
    return model_.predict(z) == own_ ? std::nullopt : std::optional(z);
  }

  /// Keeps a point near the boundary on the way to `intruder`, which rules out more boxes.
  void remember(const Vector<Scalar>& intruder) {
    Vector<Scalar> nearest = intruder;
    Interval<Scalar> share{0, 1};
    while (share.upper - share.lower > share.upper / 64 && share.upper > Scalar(1e-7)) {
      const Scalar middle = (share.lower + share.upper) / 2;
      const Vector<Scalar> z = reaches_.towards(intruder, middle);
      if (model_.predict(z) == own_) {
        share.lower = middle;
      } else {
        share.upper = middle;
        nearest = z;
      }
    }
    intruders_.push_back(reaches_.of({nearest, nearest}));
  }

  static constexpr std::size_t most_intruders = 1 << 13;

  const BlackBox<Scalar>& model_;
  const Reaches<Scalar>& reaches_;
  Index own_;
  Random random_;
  Reach best_;
  double scale_ = 0.99;
  int attempts_ = 0;
  std::vector<Reach> intruders_;  ///< A box holds one if it reaches as far on every side.
};

}  // namespace explore::detail
