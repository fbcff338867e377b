#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "explore/explainers/anchor_shape.hpp"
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

/// Grows a box of one class. Invariant: box() is proven at all times, starting from the instance alone.
template <std::floating_point Scalar>
class PureBox {
 public:
  PureBox(const PreparedModel<Scalar>& model, const Reaches<Scalar>& reaches, const Engine& engine)
      : geometry_(geometry_of(model)),
        reaches_(reaches),
        engine_(engine),
        rivals_(rivals(std::ssize(model.classes()), predict(model, reaches.instance()))),
        box_{reaches.instance(), reaches.instance()} {}

  [[nodiscard]] const Box<Scalar>& box() const { return box_; }

  /// Takes the shape's guess, mended by counterexamples and shrunk ever faster until it can be proven.
  void prove_a_guess(AnchorShape<Scalar>& shape, Meter& meter) {
    constexpr int attempts = 40;
    constexpr int patient_attempts = 12;
    Meter guessing(meter, share_for::guessing_anchor);
    Vector<double> guess = shape.guess(guessing);
    double scale = 0.99;
    for (int attempt = 0; attempt < attempts && meter.spend(); ++attempt) {
      const Box<Scalar> box = reaches_.box(scale * guess);
      Meter share(meter, share_for::proving_anchor_guess);
      const Hit<Scalar> hit = any_point_in(geometry_, box, reaches_.integers(), rivals_, {share, engine_});
      if (!hit.found() && hit.complete()) {
        box_ = box;
        return;
      }
      Meter mending(meter, share_for::mending_anchor_guess);
      if (hit.found()) guess = shape.without(hit.inside, guess, mending);
      scale *= !hit.found()                 ? 0.5
               : attempt < patient_attempts ? 0.995
                                            : std::pow(0.97, attempt + 1 - patient_attempts);
    }
  }

  /// Moves each side out as far as it can go, but by at most `growth` times the box's width. A side that is
  /// blocked stays blocked as the others move out. Returns why any search was not finished.
  Stop push_sides(double growth, Meter& meter) {
    Stop stop;
    for (Index side = 0; side < reaches_.sides(); ++side) {
      if (!meter.spend()) return graver(stop, meter.reason());
      Meter share(meter, std::min(1.0, 2.0 / static_cast<double>(reaches_.sides() - side)));
      stop = graver(stop, push(side, static_cast<Scalar>(growth), share));
    }
    return stop;
  }

 private:
  /// A side stops this share of its range short of the boundary, which may belong to the other class.
  static constexpr auto clearance = Scalar(4e-7);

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
    if (furthest == end) return std::nullopt;

    Query<Scalar> query{centre(box_), box_, Vector<Scalar>::Unit(box_.lower.size(), i) / range, Norm::linf,
                        rivals_};
    query.origin[i] = end;
    query.box.lower[i] = std::min(end, furthest);
    query.box.upper[i] = std::max(end, furthest);
    const Hit<Scalar> hit = nearest_in_box(geometry_, query, reaches_.integers(), {meter, engine_});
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
  std::vector<Index> rivals_;
  Box<Scalar> box_;
};

/// A proven box around the instance. It is `exact` if no side can move and no phase was cut short: many boxes
/// have no side that can move, and which of them is found must not depend on the clock.
template <std::floating_point Scalar>
[[nodiscard]] Anchor<Scalar> grow_pure_anchor(const PreparedModel<Scalar>& model,
                                              const Reaches<Scalar>& reaches, const AnchorOptions& options,
                                              Meter& meter) {
  const BlackBox<Scalar> black_box(model);
  PureBox<Scalar> pure(model, reaches, options.engine);
  AnchorShape<Scalar> shape(black_box, reaches, options.seed);
  Meter proving(meter, share_for::first_anchor_box);
  pure.prove_a_guess(shape, proving);
  // Short steps first, so that no one side takes all the room that the guess left.
  for (const double growth : {0.02, 0.1}) {
    Meter share(meter, share_for::short_anchor_pushes);
    pure.push_sides(growth, share);
  }
  const Stop unfinished = pure.push_sides(infinity<double>, meter);

  Anchor<Scalar> result{pure.box(), black_box.predict(reaches.instance())};
  result.stopped_by = graver(unfinished, meter.interruption());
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
      .tolerance = 1e-3, .seed = options.seed, .engine = options.engine, .threads = options.threads};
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
