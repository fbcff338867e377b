#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/black_box.hpp"

namespace explore::detail {

/// The boxes around one instance, each written as its reach: how far each side lies from the instance, as a
/// share of the range. Sides 2k and 2k + 1 are the lower and upper end of the k-th feature that varies.
///
/// An integer's sides stop at the last whole value that they reach, and its width counts its values.
template <std::floating_point Scalar>
class Reaches {
 public:
  using Reach = Vector<double>;

  /// An integer whose value is a fraction is taken for a number, since every box must hold the instance.
  Reaches(const Features<Scalar>& features, const Vector<Scalar>& x, const Box<Scalar>& domain)
      : x_(x), domain_(domain), is_integer_(integers_of(features)) {
    for (Index i = 0; i < x.size(); ++i) {
      is_integer_[i] = is_integer_[i] && x[i] == std::round(x[i]);
      if (!is_integer_[i]) continue;
      domain_.lower[i] = std::ceil(domain.lower[i]) + 0;
      domain_.upper[i] = std::floor(domain.upper[i]);
    }
    axes_ = varying_axes(domain_);
    whole_ = of(domain_);
    // With half a unit to spare, a box that shrinks a little keeps its last value.
    for (Index s = 0; s < sides(); ++s) whole_[s] += whole_[s] > 0 ? unit(s) / 2 : 0;
  }

  [[nodiscard]] const Vector<Scalar>& instance() const { return x_; }
  [[nodiscard]] const Box<Scalar>& domain() const { return domain_; }
  [[nodiscard]] const Reach& whole() const { return whole_; }
  [[nodiscard]] Index sides() const { return 2 * std::ssize(axes_); }
  [[nodiscard]] Index feature(Index side) const { return axes_[side / 2]; }
  [[nodiscard]] static bool is_upper(Index side) { return side % 2 == 1; }
  [[nodiscard]] Scalar range(Index i) const { return domain_.upper[i] - domain_.lower[i]; }
  [[nodiscard]] const std::vector<bool>& integers() const { return is_integer_; }
  /// The reach from one whole value to the next, or 0 for a number.
  [[nodiscard]] double unit(Index side) const {
    return is_integer_[feature(side)] ? 1 / static_cast<double>(range(feature(side))) : 0;
  }

  /// Of the smallest box that holds both the instance and `box`.
  [[nodiscard]] Reach of(const Box<Scalar>& box) const {
    Reach reach(sides());
    for (Index s = 0; s < sides(); ++s) {
      const Index i = feature(s);
      const Scalar length = is_upper(s) ? box.upper[i] - x_[i] : x_[i] - box.lower[i];
      reach[s] = std::max(0.0, static_cast<double>(length / range(i)));
    }
    return reach;
  }

  [[nodiscard]] Box<Scalar> box(const Reach& reach) const {
    Box<Scalar> box = domain_;
    for (Index s = 0; s < sides(); ++s) {
      if (reach[s] >= whole_[s]) continue;
      const Index i = feature(s);
      const Scalar length =
          is_integer_[i] ? static_cast<Scalar>(units_in(reach, s)) : static_cast<Scalar>(reach[s]) * range(i);
      (is_upper(s) ? box.upper : box.lower)[i] =
          std::clamp(is_upper(s) ? x_[i] + length : x_[i] - length, domain_.lower[i], domain_.upper[i]);
    }
    return box;
  }

  [[nodiscard]] double width(const Reach& reach, Index side) const {
    if (!is_integer_[feature(side)]) return reach[side] + reach[side ^ 1];
    return (units_in(reach, side) + units_in(reach, side ^ 1) + 1) * unit(side);
  }

  /// The box's share of the domain.
  [[nodiscard]] Scalar coverage(const Box<Scalar>& box) const {
    Scalar share = 1;
    for (const Index i : axes_) {
      const Scalar own_value = is_integer_[i] ? 1 : 0;
      share *= (box.upper[i] - box.lower[i] + own_value) / (range(i) + own_value);
    }
    return share;
  }

  /// Finite even for a flat box, so that flat ones can be compared.
  [[nodiscard]] double log_volume(const Reach& reach) const {
    double sum = 0;
    for (Index s = 0; s < reach.size(); s += 2) sum += std::log(width(reach, s) + 1e-12);
    return sum;
  }

  [[nodiscard]] Vector<Scalar> random_point(const Box<Scalar>& box, Random& random) const {
    Vector<Scalar> z = x_;
    for (const Index i : axes_) {
      const auto share = static_cast<Scalar>(random.uniform());
      const Scalar width = box.upper[i] - box.lower[i];
      z[i] =
          box.lower[i] + (is_integer_[i] ? std::min(std::floor(share * (width + 1)), width) : share * width);
    }
    return z;
  }

  /// The point at `share` of the way from the instance to `to`.
  [[nodiscard]] Vector<Scalar> towards(const Vector<Scalar>& to, Scalar share) const {
    Vector<Scalar> z = x_ + share * (to - x_);
    for (const Index i : axes_) {
      if (is_integer_[i]) z[i] = std::round(z[i]);
    }
    return z;
  }

 private:
  /// How many whole values past the instance's an integer's side reaches. Reaches are rounded quotients.
  [[nodiscard]] double units_in(const Reach& reach, Index side) const {
    return std::floor(reach[side] / unit(side) *
                      (1 + 4 * static_cast<double>(std::numeric_limits<Scalar>::epsilon())));
  }

  Vector<Scalar> x_;
  Box<Scalar> domain_;
  std::vector<bool> is_integer_;
  std::vector<Index> axes_;
  Reach whole_;
};

/// Guesses a large box of one class by running the model only. It proves nothing.
///
/// A box that grows evenly stops at the nearest boundary, and pushing its sides in turn then leaves a sliver.
/// So this climbs in volume instead: it moves a side out, hunts for points of another class, and draws in the
/// sides that lead to them.
template <std::floating_point Scalar>
class AnchorShape {
 public:
  using Reach = Vector<double>;

  AnchorShape(const BlackBox<Scalar>& model, const Reaches<Scalar>& reaches, std::uint64_t seed)
      : model_(model), reaches_(reaches), own_(model.predict(reaches.instance())), random_(seed) {}

  /// The best of a few climbs, each from the whole domain.
  [[nodiscard]] Reach guess(Meter& meter) {
    const Index moves = std::min<Index>(10 * reaches_.sides(), 300);
    std::vector<Reach> starts;
    for (int start = 0; start < 4; ++start)
      starts.push_back(climb(cleared(reaches_.whole(), start % 2 == 1, meter), moves, meter));
    for (Reach& start : starts) start = cleared(start, false, meter);
    const auto by_volume = [&](const Reach& a, const Reach& b) { return is_smaller(a, b); };
    return climb(*std::max_element(starts.begin(), starts.end(), by_volume), 3 * moves, meter);
  }

  /// A box near `reach` that leaves out a point of another class.
  [[nodiscard]] Reach without(const Vector<Scalar>& intruder, const Reach& reach, Meter& meter) {
    remember(intruder);
    return climb(cleared(reach, false, meter), std::min<Index>(2 * reaches_.sides(), 60), meter);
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
  std::vector<Reach> intruders_;  ///< A box holds one if it reaches as far on every side.
};

/// A box, and an estimate of the share of it that has the instance's class.
struct LooseBox {
  Vector<double> reach;
  double precision = 1;
};

/// Ever larger boxes around a pure one, until their precision seems well under `precision`. Each step adds
/// the thin slab in which samples show the fewest other classes.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<LooseBox> looser_boxes(const BlackBox<Scalar>& model,
                                                 const Reaches<Scalar>& reaches, const Box<Scalar>& pure,
                                                 double precision, std::uint64_t seed, Meter& meter) {
  Random random(seed);
  const Index own = model.predict(reaches.instance());
  const auto moved_out = [&](Vector<double> reach, Index side) {
    const double further = reach[side] + 0.04 * reaches.width(reach, side) + 0.001;
    reach[side] = std::max(further, reach[side] + reaches.unit(side));
    // An integer's side that has reached its last value is at its end.
    if (reach[side] + 0.75 * reaches.unit(side) >= reaches.whole()[side]) reach[side] = reaches.whole()[side];
    return reach;
  };
  const auto purity = [&](const Vector<double>& reach, Index side, int samples) {
    const Index i = reaches.feature(side);
    const Box<Scalar> inner = reaches.box(reach);
    Box<Scalar> slab = reaches.box(moved_out(reach, side));
    const Scalar gap = reaches.integers()[i] ? 1 : 0;
    if (reaches.is_upper(side)) {
      slab.lower[i] = std::min(inner.upper[i] + gap, slab.upper[i]);
    } else {
      slab.upper[i] = std::max(inner.lower[i] - gap, slab.lower[i]);
    }
    int kept = 0;
    for (int n = 0; n < samples; ++n)
      kept += model.predict(reaches.random_point(slab, random)) == own ? 1 : 0;
    return static_cast<double>(kept) / samples;
  };
  std::vector<LooseBox> path{{reaches.of(pure)}};
  while (1 - path.back().precision < 1.25 * (1 - precision) && meter.spend()) {
    const LooseBox& last = path.back();
    Index side = -1;
    double best = -1;
    for (Index s = 0; s < reaches.sides(); ++s) {
      if (last.reach[s] + 0.75 * reaches.unit(s) >= reaches.whole()[s]) continue;
      if (s % 32 == 31 && !meter.spend()) return path;
      // Among slabs that seem equally pure, the narrowest feature's comes first.
      const double merit = purity(last.reach, s, 96) - 1e-3 * reaches.width(last.reach, s);
      if (merit > best) std::tie(best, side) = std::pair(merit, s);
    }
    if (side < 0) break;
    const Vector<double> reach = moved_out(last.reach, side);
    const double old_share = reaches.width(last.reach, side) / reaches.width(reach, side);
    path.push_back({reach, old_share * last.precision + (1 - old_share) * purity(last.reach, side, 256)});
  }
  return path;
}

}  // namespace explore::detail
