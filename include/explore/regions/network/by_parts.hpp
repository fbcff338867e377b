#pragma once

// A box that is too coarse for one frame is halved along its vast feature until each part is not, and each
// part gets a frame of its own. One such feature takes a part for each bit of its excess.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/network/scale_check.hpp"

namespace explore::detail {

/// What is still too coarse after this many halvings stays unproven.
inline constexpr int most_halvings = 4096;

/// Empty if no number lies between the feature's ends.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<std::array<Box<Scalar>, 2>> halves_of(const Box<Scalar>& box, Index feature) {
  const Scalar middle = std::midpoint(box.lower[feature], box.upper[feature]);
  if (middle == box.lower[feature] || middle == box.upper[feature]) return std::nullopt;
  std::array halves{box, box};
  halves[0].upper[feature] = halves[1].lower[feature] = middle;
  return halves;
}

/// Halving does not end soon around a thin class that lies across the axes. One frame then does better, as
/// long as it can see that class at all.
template <std::floating_point Scalar>
[[nodiscard]] bool needs_parts(const ScaleCheck<Scalar>& scales, const Box<Scalar>& box,
                               const Vector<Scalar>& origin, Meter& meter) {
  constexpr int few_halvings = 256;
  if (!scales.vast_feature(box, origin)) return false;
  if (scales.vast_feature(box, origin, scales.blinding)) return true;
  std::vector open{box};
  for (int halvings = 0; !open.empty() && meter.spend();) {
    const Box<Scalar> part = std::move(open.back());
    open.pop_back();
    const std::optional<Index> vast = scales.vast_feature(part, closest_in(part, origin));
    if (!vast) continue;
    const auto halves = halves_of(part, *vast);
    if (!halves || ++halvings > few_halvings) return false;
    open.insert(open.end(), halves->begin(), halves->end());
  }
  return true;
}

/// `shares_in(part)` gives each class's share of a part. The largest parts go first.
template <std::floating_point Scalar, class SharesIn>
[[nodiscard]] Shares<Scalar> shares_by_parts(const ScaleCheck<Scalar>& scales, const Box<Scalar>& box,
                                             Index classes, Meter& meter, const SharesIn& shares_in) {
  using Real = Working<Scalar>;
  Vector<Real> proven = Vector<Real>::Zero(classes);
  Stop stop;
  std::multimap<Real, Box<Scalar>, std::greater<>> open{{1, box}};  // By volume.
  for (int halvings = 0; !open.empty();) {
    if (!meter.spend()) {
      stop = graver(stop, meter.reason());
      break;
    }
    const auto next = open.extract(open.begin());
    const Box<Scalar>& part = next.mapped();
    const bool is_negligible = next.key() < std::numeric_limits<Real>::epsilon();
    const std::optional<Index> vast = is_negligible ? std::nullopt : scales.vast_feature(part, part.lower);
    if (!vast) {
      const Shares<Scalar> found = shares_in(part);
      proven += next.key() * found.proven.template cast<Real>();
      stop = graver(stop, found.stopped_by);
    } else if (const auto halves = halves_of(part, *vast); halves && ++halvings <= most_halvings) {
      const auto width = [&](const Box<Scalar>& of) { return Real(of.upper[*vast]) - of.lower[*vast]; };
      for (const Box<Scalar>& half : *halves) open.emplace(next.key() * (width(half) / width(part)), half);
    } else {
      stop = graver(stop, StopReason::arithmetic);
    }
  }
  const Shares<Real> whole = stop ? Shares<Real>{proven, stop} : checked_whole(proven);
  return {whole.proven.template cast<Scalar>(), whole.stopped_by};
}

/// Answers a Query part by part, nearest first.
template <std::floating_point Scalar>
class NearestByParts {
 public:
  using Search = std::function<Hit<Scalar>(const Query<Scalar>&)>;

  /// `search` answers a query in one frame. The first two must outlive this.
  NearestByParts(const ScaleCheck<Scalar>& scales, const Query<Scalar>& query, Search search)
      : scales_(scales), query_(query), search_(std::move(search)) {}

  [[nodiscard]] Hit<Scalar> run(Meter& meter) {
    std::multimap<Scalar, Box<Scalar>> open{{distance_to(closest(query_.box)), query_.box}};
    for (int halvings = 0; !open.empty() && open.begin()->first < limit();) {
      const auto next = open.extract(open.begin());
      const Box<Scalar>& part = next.mapped();
      if (query_.any && best_.found()) {
        lower_bound_ = std::min(lower_bound_, next.key());
        break;
      }
      if (!meter.spend()) {
        leave(next.key(), meter.reason());
        break;
      }
      const std::optional<Index> vast = scales_.vast_feature(part, closest(part));
      if (!vast) {
        search_in(part, next.key());
      } else if (const auto halves = halves_of(part, *vast); halves && ++halvings <= most_halvings) {
        for (const Box<Scalar>& half : *halves) open.emplace(distance_to(closest(half)), half);
      } else {
        search_in(part, next.key());  // A point holds, even where its absence proves nothing.
        leave(next.key(), StopReason::arithmetic);
      }
    }
    // What was left unproven matters only if it could be nearer by more than rounding.
    const bool is_settled = (query_.any && best_.found()) || unproven_ >= limit() * (1 - Scalar(1e-9));
    best_.stopped_by = is_settled && !is_interruption(stop_) ? std::nullopt : stop_;
    best_.lower_bound = std::min({best_.distance, lower_bound_, is_settled ? infinity<Scalar> : unproven_});
    return best_;
  }

 private:
  /// A frame reaches from the origin, so it resolves a part poorly that is this many of its widths away.
  static constexpr Scalar far_widths = 1024;

  [[nodiscard]] Scalar limit() const { return std::min(query_.horizon, best_.distance); }

  [[nodiscard]] Vector<Scalar> closest(const Box<Scalar>& part) const {
    return closest_in(part, query_.origin);
  }

  [[nodiscard]] Scalar joined(Scalar a, Scalar b) const {
    if (query_.norm == Norm::l2) return std::hypot(a, b);
    return query_.norm == Norm::l1 ? a + b : std::max(a, b);
  }

  [[nodiscard]] Scalar distance_to(const Vector<Scalar>& point) const {
    Scalar total = 0;
    for (const Index i : varying_axes(query_.box))
      total = joined(total, query_.weights[i] * std::abs(point[i] - query_.origin[i]));
    return total;
  }

  void leave(Scalar bound, Stop why) {
    unproven_ = std::min(unproven_, bound);
    stop_ = graver(stop_, why);
  }

  /// Where it must, this moves the origin up to the part. A step of g to there and t onward costs at least
  /// joined(g, t) in every norm, so the search still gives a lower bound, and a point.
  void search_in(const Box<Scalar>& part, Scalar bound) {
    Query<Scalar> query = query_;
    query.box = part;
    query.horizon = limit();
    if (scales_.vast_feature(part, query_.origin)) {
      const Vector<Scalar> entry = closest(part);
      for (const Index i : varying_axes(part)) {
        if (std::abs(entry[i] - query_.origin[i]) > far_widths * (part.upper[i] - part.lower[i]))
          query.origin[i] = entry[i];
      }
    }
    const Scalar moved = distance_to(query.origin);
    Hit<Scalar> hit = search_(query);
    bound = std::max(bound, joined(moved, hit.lower_bound));
    if (!hit.complete()) leave(bound, hit.stopped_by);
    if (!hit.found()) return;
    if (moved > 0) {
      hit.distance = distance_to(hit.point);
      leave(bound, StopReason::arithmetic);
    } else {
      lower_bound_ = std::min(lower_bound_, bound);
    }
    if (hit.distance < limit()) best_ = std::move(hit);
  }

  const ScaleCheck<Scalar>& scales_;
  const Query<Scalar>& query_;
  Search search_;
  Hit<Scalar> best_;
  Scalar lower_bound_ = infinity<Scalar>;  ///< Of the parts that have a point; a smooth network leaves a gap.
  Scalar unproven_ = infinity<Scalar>;     ///< The least bound of a part that was left unfinished.
  Stop stop_;
};

}  // namespace explore::detail
