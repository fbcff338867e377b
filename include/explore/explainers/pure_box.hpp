#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/explainers/reaches.hpp"
#include "explore/sensitivity/box_search.hpp"

namespace explore::detail {

/// Grows a box of one class. Invariant: box() is proven at all times, starting from the instance alone.
///
/// Under a thrifty meter it drops the hope of a box whose sides cannot move, once one search is out of reach
/// or those that remain look too many. It then spends only a little more, on short searches.
template <std::floating_point Scalar>
class PureBox {
 public:
  /// `patience` is for all its searches, in seconds' worth of counted work.
  PureBox(const PreparedModel<Scalar>& model, const Reaches<Scalar>& reaches, const Engine& engine,
          double patience)
      : geometry_(geometry_of(model)),
        reaches_(reaches),
        engine_(engine),
        patience_(patience),
        rivals_(rivals(std::ssize(model.classes()), predict(model, reaches.instance()))),
        box_{reaches.instance(), reaches.instance()},
        is_final_(reaches.sides()) {}

  [[nodiscard]] const Box<Scalar>& box() const { return box_; }
  /// Set if it has dropped that hope.
  [[nodiscard]] Stop outlook() const { return has_dropped_ ? Stop(StopReason::outlook) : std::nullopt; }

  /// Takes the guesses of an AnchorClimb or an AnchorTrade until one can be proven.
  template <class Shape>
  void prove_a_guess(Shape shape, Meter& meter) {
    constexpr int attempts = 40;
    Meter guessing(meter, share_for::guessing_anchor);
    Vector<double> guess = shape.guess(guessing);
    for (int attempt = 0; attempt < attempts && meter.spend(); ++attempt) {
      const Box<Scalar> box = reaches_.box(guess);
      Meter share(meter, share_for::proving_anchor_guess);
      share.set_patience(has_dropped_ ? patience_once_dropped : share_for_a_search * patience_);
      const Hit<Scalar> hit = any_point_in(geometry_, box, reaches_.integers(), rivals_, {share, engine_});
      look_ahead(hit.stopped_by, meter, 0);
      if (!hit.found() && hit.complete()) {
        box_ = box;
        return;
      }
      Meter mending(meter, share_for::mending_anchor_guess);
      guess = hit.found() ? shape.without(hit.inside, mending) : shape.easier(mending);
    }
  }

  /// Moves each side out as far as it can go, but by at most `growth` times the box's width. A side that is
  /// blocked stays blocked as the others move out. Returns why any search was not finished.
  Stop push_sides(double growth, Meter& meter) {
    Stop stop;
    const double effort_before = meter.effort();
    double pushes = 0;
    for (Index side = 0; side < reaches_.sides(); ++side) {
      if (is_final_[side]) continue;
      if (!meter.spend()) return graver(stop, meter.reason());
      const auto left = static_cast<double>(std::count(is_final_.begin() + side, is_final_.end(), false));
      Meter share(meter, std::min(1.0, 2 / left));
      share.set_patience(has_dropped_ ? patience_once_dropped / static_cast<double>(reaches_.sides())
                                      : share_for_a_search * patience_);
      const Stop own = push(side, static_cast<Scalar>(growth), share);
      stop = graver(stop, own);
      ++pushes;
      // One push is no measure of the others, so the mean counts two free ones too.
      look_ahead(own, meter, (left - 1) * (meter.effort() - effort_before) / (pushes + 2));
    }
    return stop;
  }

 private:
  static constexpr double share_for_a_search = 0.3;  ///< Of the patience.
  static constexpr double patience_once_dropped = 0.1;
  /// A side stops this share of its range short of the boundary, which may belong to the other class.
  static constexpr auto clearance = Scalar(4e-7);

  /// After a search. `foreseen` is the effort that the rest of its round will take.
  void look_ahead(Stop stop, const Meter& meter, double foreseen) {
    if (meter.is_thrifty() && (stop == StopReason::outlook || meter.effort() + foreseen > patience_))
      has_dropped_ = true;
  }

  /// One search, in which only this side's feature costs anything, covers the whole slab beyond the side.
  Stop push(Index side, Scalar growth, Meter& meter) {
    const Index i = reaches_.feature(side);
    const bool up = reaches_.is_upper(side);
    const Scalar sign = up ? 1 : -1;
    const Scalar range = reaches_.range(i);
    const Box<Scalar>& domain = reaches_.domain();
    Scalar& end = (up ? box_.upper : box_.lower)[i];
    const bool is_integer = reaches_.integers()[i];
    const Scalar longest = growth * (box_.upper[i] - box_.lower[i] + range / 100);
    const Scalar furthest = std::clamp(end + sign * (is_integer ? std::ceil(longest) : longest),
                                       domain.lower[i], domain.upper[i]);
    is_final_[side] = end == (up ? domain.upper : domain.lower)[i];
    if (furthest == end) return std::nullopt;

    Query<Scalar> query{centre(box_), box_, Vector<Scalar>::Unit(box_.lower.size(), i) / range, Norm::linf,
                        rivals_};
    query.origin[i] = end;
    query.box.lower[i] = std::min(end, furthest);
    query.box.upper[i] = std::max(end, furthest);
    const Hit<Scalar> hit = nearest_in_box(geometry_, query, reaches_.integers(), {meter, engine_});
    is_final_[side] = hit.complete() && hit.found();
    if (hit.complete() && !hit.found()) {
      end = furthest;
    } else if (is_integer) {
      // Every whole value that is nearer than the bound is proven. The bound may be one, up to rounding.
      const Scalar proven = std::ceil(hit.lower_bound * range * (1 - clearance) - Scalar(0.01)) - 1;
      end += sign * std::clamp<Scalar>(proven, 0, std::abs(furthest - end) - 1);
    } else if (hit.lower_bound > clearance) {
      const Scalar reached = std::nextafter(end + sign * (hit.lower_bound - clearance) * range, end);
      end = std::clamp(reached, query.box.lower[i], query.box.upper[i]);
    }
    return hit.stopped_by;
  }

  const ModelGeometry<Scalar>& geometry_;
  const Reaches<Scalar>& reaches_;
  const Engine& engine_;
  double patience_;
  std::vector<Index> rivals_;
  Box<Scalar> box_;
  std::vector<bool> is_final_;  ///< For each side: it is blocked, or at the domain's end.
  bool has_dropped_ = false;
};

}  // namespace explore::detail
