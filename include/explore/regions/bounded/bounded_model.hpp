#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/forecasts.hpp"
#include "explore/model/decision.hpp"
#include "explore/regions/bounded/enclosure.hpp"
#include "explore/regions/model_geometry.hpp"

// What the searches of a BoundedGeometry share.
namespace explore::detail {

/// An Encloser with its decision.
template <std::floating_point Scalar>
struct BoundedModel {
  std::shared_ptr<const Encloser<Scalar>> encloser;
  ScoreMap<Scalar> map;

  [[nodiscard]] Index classes() const { return map.offsets.size(); }
  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const { return map(encloser->scores(x)); }

  /// Class `own`'s deciding score, less the rival's unless that is negative. It is made from the model's own
  /// scores, so that what the two have in common cancels.
  [[nodiscard]] Enclosed<> lead(const Enclosure<Scalar>& enclosure, const Patch<Scalar>& patch, Index own,
                                Index rival) const {
    const auto offset = static_cast<double>(map.offsets[own] - (rival < 0 ? 0 : map.offsets[rival]));
    Enclosed<> result = Enclosed<>::within(around(offset, 0));
    for (Index k = 0; k < map.weights.cols(); ++k)
      result.add(static_cast<double>(map.weights(own, k) - (rival < 0 ? 0 : map.weights(rival, k))),
                 enclosure.scores[k]);
    result.tighten(patch);
    return result;
  }
};

/// Parts a box along one feature. The second part begins at the next value that the feature can take.
template <std::floating_point Scalar>
struct BoxSplit {
  Index feature = 0;
  Scalar last_left = 0;
  bool is_whole = false;

  [[nodiscard]] std::array<Box<Scalar>, 2> parts_of(const Box<Scalar>& box) const {
    std::array<Box<Scalar>, 2> parts{box, box};
    const Scalar end = is_whole ? std::floor(last_left) : last_left;
    const Scalar next = std::nextafter(end, infinity<Scalar>);
    parts[0].upper[feature] = end;
    parts[1].lower[feature] = is_whole ? std::ceil(next) : next;
    return parts;
  }
};

/// The split that the enclosure blames most, or else across the side that is widest beside the `root`'s.
/// Empty if every side is as thin as rounding. `is_whole` is by feature, and may be empty.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<BoxSplit<Scalar>> best_split(const Enclosure<Scalar>& enclosure,
                                                         const Patch<Scalar>& patch, const Box<Scalar>& root,
                                                         const std::vector<bool>& is_whole) {
  std::optional<BoxSplit<Scalar>> best;
  std::pair<double, Scalar> most{0, 0};
  for (Index k = 0; k < patch.dimension(); ++k) {
    const Index i = patch.axes[k];
    const Scalar lower = patch.box.lower[i];
    const Scalar upper = patch.box.upper[i];
    const Scalar width = (upper - lower) / (root.upper[i] - root.lower[i]);
    const TreeCut<Scalar> cut = enclosure.cuts.empty() ? TreeCut<Scalar>{} : enclosure.cuts[k];
    const bool at_threshold = cut.blame > 0 && cut.blame >= enclosure.blame[k];
    BoxSplit<Scalar> split{i, at_threshold ? cut.last_left : std::midpoint(lower, upper),
                           !is_whole.empty() && is_whole[i]};
    if (!at_threshold &&
        (split.last_left >= upper || (!split.is_whole && width < zero_tolerance<Working<Scalar>>)))
      continue;
    const std::pair<double, Scalar> gain{cut.blame + enclosure.blame[k], width};
    if (gain <= most) continue;
    most = gain;
    best = split;
  }
  return best;
}

/// Counts a search's work, and under a thrifty budget ends one that cannot finish.
class BoxWork {
 public:
  explicit BoxWork(Meter& meter)
      : meter_(meter), batch_(meter), allowed_(share_of_patience * meter.patience() * operations_a_second) {}
  BoxWork(const BoxWork&) = delete;
  BoxWork& operator=(const BoxWork&) = delete;
  ~BoxWork() { meter_.book_effort(static_cast<double>(batch_.operations()) / operations_a_second); }

  [[nodiscard]] BatchedMeter& batch() { return batch_; }

  /// @throws GaveOut
  void charge(std::int64_t operations) { batch_.charge(operations + operations_a_box); }

  /// `gap` is between the bounds, at most 1, and has to reach `width`. Empty if it may close all at once.
  /// @throws GaveOut for `outlook`.
  void foresee(std::optional<double> gap, double width) {
    const auto work = static_cast<double>(batch_.operations());
    if (work > allowed_) throw GaveOut(StopReason::outlook);
    if (!gap || work < next_note_) return;
    next_note_ = 1.25 * work;
    narrowing_.note(work, *gap);
    if (work > allowed_ / trials && narrowing_.work_to_reach(width) > benefit_of_doubt * allowed_ &&
        narrowing_.work_to_reach(*gap / 2) > allowed_)
      throw GaveOut(StopReason::outlook);
  }

 private:
  static constexpr double operations_a_second = 2e9;
  static constexpr std::int64_t operations_a_box = 3000;  ///< For its place in a queue, and its leads.
  static constexpr double share_of_patience = 0.4;  ///< The last digits of a bound are seldom worth more.
  static constexpr double trials = 16;              ///< A forecast waits for this part of the work.
  static constexpr double benefit_of_doubt = 4;

  Meter& meter_;
  BatchedMeter batch_;
  double allowed_;
  double next_note_ = 0;
  Narrowing narrowing_;
};

/// The boxes that a search may hold at a time.
[[nodiscard]] inline std::size_t most_open_boxes(Index features) {
  constexpr std::size_t most_numbers = std::size_t{1} << 24;
  return most_numbers / static_cast<std::size_t>(2 * features + 24);
}

}  // namespace explore::detail
