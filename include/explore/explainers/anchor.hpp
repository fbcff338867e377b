#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "explore/explainers/anchor_climb.hpp"
#include "explore/explainers/anchor_for_data.hpp"
#include "explore/explainers/anchor_trade.hpp"
#include "explore/explainers/loose_boxes.hpp"
#include "explore/explainers/pure_box.hpp"
#include "explore/sensitivity/check.hpp"
#include "explore/sensitivity/probabilities.hpp"

namespace explore {

struct AnchorOptions {
  double precision = 1;           ///< The least share of the box that must have the instance's class.
  std::vector<Index> features{};  ///< Only these vary. Empty means all.
  Matrix<double> background{};    ///< A row for each instance. Needed for `background_coverage` only.
  std::uint64_t seed = 0;         ///< Guides the choice of a shape, never the proof.
  Budget budget{};
  Engine engine{};
  int threads = 0;  ///< 0 is all.
};

template <std::floating_point Scalar>
struct Anchor {
  Box<Scalar> box;  ///< Closed, and holds the instance. Categories and missing values are the instance's.
  Index class_index = 0;
  Scalar precision = 1;        ///< The share of the box that has the class, from volumes.
  Scalar least_precision = 1;  ///< Proven, and never under what was asked for.
  Scalar coverage = 0;         ///< The box's share of the domain, over the features that vary.
  std::optional<Scalar> background_coverage{};  ///< The share of the background's rows that it holds.
  /// `exact`: no phase was cut short, the precision is exact, and if 1 was asked for, no side can move out
  /// by more than 1e-6 of its range. `bounded`: `least_precision` is proven all the same.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact`.
  Progress work{};
  std::vector<Index> pinned{};  ///< The integers that may vary, but that the box holds at one value.
};

namespace detail {

/// A proven box around the instance. It is `exact` if no side can move and no phase was cut short: many boxes
/// have no side that can move, and which of them is found must not depend on the clock.
template <std::floating_point Scalar>
[[nodiscard]] Anchor<Scalar> grow_pure_anchor(const PreparedModel<Scalar>& model,
                                              const Reaches<Scalar>& reaches, const AnchorOptions& options,
                                              Meter& meter) {
  constexpr Index most_features_to_climb = 8;
  const BlackBox<Scalar> black_box(model);
  const bool climbs = reaches.sides() <= 2 * most_features_to_climb;
  // The box is proven in any case. In many features its last room is seldom won, and worth little.
  PureBox<Scalar> pure(model, reaches, options.engine, meter.patience() * (climbs ? 1 : 0.3));
  Meter proving(meter, share_for::first_anchor_box);
  if (climbs) {
    pure.prove_a_guess(AnchorClimb<Scalar>(black_box, reaches, options.seed), proving);
  } else {
    pure.prove_a_guess(AnchorTrade<Scalar>(black_box, reaches, options.seed), proving);
  }
  // Short steps first, so that no one side takes all the room that the guess left. A trade leaves little.
  for (const double growth : {0.02, 0.1}) {
    Meter share(meter, share_for::short_anchor_pushes);
    if (climbs || meter.interruption()) pure.push_sides(growth, share);
  }
  const Stop unfinished = pure.push_sides(infinity<double>, meter);

  Anchor<Scalar> result{pure.box(), black_box.predict(reaches.instance())};
  result.stopped_by = graver(graver(unfinished, pure.outlook()), meter.interruption());
  if (!geometry_of(model).abilities().exact)
    result.stopped_by = graver(result.stopped_by, StopReason::tolerance);
  return result;
}

/// The phases' shares make sure of some box. If one was too small and budget is left, a second run without
/// shares may still end, and then gives the answer that no limit would.
template <std::floating_point Scalar>
[[nodiscard]] Anchor<Scalar> pure_anchor(const PreparedModel<Scalar>& model, const Reaches<Scalar>& reaches,
                                         const AnchorOptions& options, Meter& meter) {
  Anchor<Scalar> first = grow_pure_anchor(model, reaches, options, meter);
  if (!is_interruption(first.stopped_by) || !geometry_of(model).abilities().exact || !meter.spend(0))
    return first;
  Meter rest(meter, 1);
  rest.stop_dividing();
  Anchor<Scalar> second = grow_pure_anchor(model, reaches, options, rest);
  if (!second.stopped_by) return second;
  first.stopped_by = graver(first.stopped_by, second.stopped_by);
  return first;
}

/// Widens a pure anchor. Samples propose a chain of boxes, and volumes decide how far along it to go.
template <std::floating_point Scalar>
void loosen(const PreparedModel<Scalar>& model, const Reaches<Scalar>& reaches, const AnchorOptions& options,
            Meter& meter, Anchor<Scalar>& anchor) {
  constexpr int most_measurements = 6;
  Meter proposing(meter, share_for::proposing_loose_anchors);
  const std::vector<LooseBox> path =
      looser_boxes(BlackBox<Scalar>(model), reaches, anchor.box, options.precision, options.seed, proposing);
  anchor.stopped_by = graver(anchor.stopped_by, proposing.interruption());
  const ProbabilityOptions measuring{
      .tolerance = 2e-3, .seed = options.seed, .engine = options.engine, .threads = options.threads};
  Index good = 0;
  Index bad = std::ssize(path);
  double optimism = 0;  // By how much the last estimate exceeded what could be proven.
  for (int round = 0; good + 1 < bad && (round < most_measurements || good == 0); ++round) {
    Index at = bad - 1;
    while (at > good && path[at].precision - optimism < options.precision) --at;
    if (at == good && good > 0) return;
    if (at == good) at = bad / 2;
    if (!meter.spend()) {
      anchor.stopped_by = graver(anchor.stopped_by, meter.reason());
      return;
    }
    const Box<Scalar> box = reaches.box(path[at].reach);
    Meter share(meter, share_for::measuring_loose_anchor);
    const ClassProbabilities<Scalar> shares = probabilities_of(
        model, keeping_whole<Scalar>(reaches.integers(), {uniform_on(box)}), measuring, share);
    const auto pure_share =
        static_cast<Scalar>(std::exp(reaches.log_volume(path[0].reach) - reaches.log_volume(path[at].reach)));
    const Scalar least = std::max(shares.lower[anchor.class_index], pure_share);
    optimism = path[at].precision - static_cast<double>(least);
    anchor.stopped_by = graver(anchor.stopped_by, shares.stopped_by);
    if (static_cast<double>(least) < options.precision) {
      bad = at;
      continue;
    }
    good = at;
    anchor.box = box;
    anchor.precision = std::max(least, shares.probabilities[anchor.class_index]);
    anchor.least_precision = least;
  }
}

template <std::floating_point Scalar>
[[nodiscard]] Scalar share_of_rows_in(const Box<Scalar>& box, const Matrix<Scalar>& rows) {
  Index held = 0;
  for (Index r = 0; r < rows.rows(); ++r) {
    bool holds = true;
    for (Index i = 0; i < rows.cols() && holds; ++i)
      holds =
          same_value(rows(r, i), box.lower[i]) || (box.lower[i] <= rows(r, i) && rows(r, i) <= box.upper[i]);
    held += holds ? 1 : 0;
  }
  return static_cast<Scalar>(held) / static_cast<Scalar>(rows.rows());
}

/// `background` is checked already, and stands in for that of the options.
template <std::floating_point Scalar>
[[nodiscard]] Anchor<Scalar> find_anchor(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                         const Matrix<Scalar>& background, const AnchorOptions& options,
                                         Meter& meter) {
  if (!(options.precision > 0 && options.precision <= 1))
    fail("the precision is ", options.precision, ". Give a share above 0, up to 1.");
  const Reaches<Scalar> reaches(
      model.features(), x,
      only_varying(model.features(), domain_around(model.features(), x), x, options.features));

  Meter growing(meter, options.precision < 1 ? share_for::pure_box_of_loose_anchor : 1.0);
  Anchor<Scalar> result = pure_anchor(model, reaches, options, growing);
  if (options.precision < 1) loosen(model, reaches, options, meter, result);
  result.status = status_of(result.stopped_by, true);
  result.coverage = reaches.coverage(result.box);
  for (const Index i : varying_axes(reaches.domain())) {
    if (reaches.integers()[i] && result.box.lower[i] == result.box.upper[i]) result.pinned.push_back(i);
  }
  if (background.rows() > 0) result.background_coverage = share_of_rows_in(result.box, background);
  return result;
}
EXPLORE_COMPILED_ONCE(find_anchor);

}  // namespace detail

/// A large box around x in which x's class is proven to hold, throughout or on a share of its volume. No side
/// can move further, but another shape may cover more. An integer counts with its whole values only.
template <Explainable Model>
[[nodiscard]] Anchor<typename Model::Scalar> anchor(const Model& model, const Instance<Model>& x,
                                                    const AnchorOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    return detail::find_anchor(ready, x, detail::checked_background(ready.features(), options.background),
                               options, meter);
  });
}

}  // namespace explore
