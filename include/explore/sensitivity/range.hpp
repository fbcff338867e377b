#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "explore/sensitivity/greatest_sum.hpp"
#include "explore/sensitivity/probabilities.hpp"

namespace explore {

struct RangeOptions {
  std::vector<Index> features{};  ///< Only these vary. Empty means all.
  Budget budget{};
  Engine engine{};
};

/// One end of a range.
template <std::floating_point Scalar>
struct Extreme {
  Scalar value = 0;  ///< The model gives it at `point`.
  Vector<Scalar> point{};
  Scalar bound =
      0;  ///< Proven: no point passes it. It is `value` where the status is `exact`, and may be infinite.
};

/// How far a regressor's value, or a classifier's confidence in one class, goes in a neighbourhood.
template <std::floating_point Scalar>
struct OutputRange {
  Extreme<Scalar> least;
  Extreme<Scalar> greatest;
  Index class_index = 0;  ///< Whose confidence: the instance's class. For a regressor, and under cuts, 1.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact`.
  Progress work{};
};

namespace detail {

template <std::floating_point Scalar>
class RangeSearch {
 public:
  /// All must outlive this.
  RangeSearch(const PreparedModel<Scalar>& model, const Vector<Scalar>& x, const Box<Scalar>& box,
              const Effort& effort)
      : model_(model),
        parts_(PreparedAccess::parts(model)),
        box_(box),
        effort_(effort),
        is_whole_(integers_of(model.features())),
        start_(x),
        classes_(parts_.own_scores(x).size()),
        link_(parts_.decision.own_link()) {
    const bool has_own_class = !parts_.decision.has_bands() && !link_.gives_value();
    result_.class_index = has_own_class ? argmax(model.scores(x)) : 1;
    for (Index i = 0; i < x.size(); ++i) {
      // A box need not hold the instance, and an integer's ends are whole already.
      const bool is_inside =
          box.lower[i] <= x[i] && x[i] <= box.upper[i] && (!is_whole_[i] || x[i] == std::round(x[i]));
      if (!is_inside) start_[i] = box.lower[i];
    }
    result_.least = result_.greatest = {output_at(start_), start_};
  }

  [[nodiscard]] OutputRange<Scalar> run() && {
    constexpr std::size_t most_axes_for_boxes = 8;
    if (follows_one_sum()) {
      by_one_sum();
    } else if (parts_.add_to && varying_axes(box_).size() <= most_axes_for_boxes) {
      by_formula();
    } else {
      by_each_score();
    }
    result_.least.bound = std::min(result_.least.bound, result_.least.value);
    result_.greatest.bound = std::max(result_.greatest.bound, result_.greatest.value);
    result_.status = status_of(result_.stopped_by, true);
    for (Extreme<Scalar>* end : {&result_.least, &result_.greatest}) {
      if (!result_.stopped_by) end->bound = end->value;
    }
    return result_;
  }

 private:
  [[nodiscard]] Scalar output_at(const Vector<Scalar>& z) const {
    return confidence_before_bands(model_, z)[result_.class_index];
  }

  [[nodiscard]] Vector<Scalar> unit(Index k) const { return Vector<Scalar>::Unit(classes_, k); }

  [[nodiscard]] bool follows_own_score() const {
    return LinkAccess::is_votes(link_) || LinkAccess::is_sigmoids(link_);
  }
  [[nodiscard]] bool follows_one_sum() const {
    return follows_own_score() || (classes_ == 2 && !LinkAccess::is_one_vs_rest(link_));
  }

  /// Proven bounds on weights . scores. The points that it finds are offered. `searches_left` counts this
  /// one.
  [[nodiscard]] Interval<Scalar> range_of(const Vector<Scalar>& weights, const ModelFunction<Scalar>& scores,
                                          const GeometryUnder<Scalar>& geometry_under, Index searches_left) {
    const auto greatest = [&](const Vector<Scalar>& signed_weights, Index ends_left) {
      Meter share(effort_.meter, 1 / static_cast<double>(ends_left));
      const Greatest<Scalar> found = GreatestSum<Scalar>(scores, signed_weights, box_, is_whole_, start_)
                                         .run(geometry_under, {share, effort_.engine});
      const Scalar output = output_at(found.point);
      if (output < result_.least.value) result_.least = {output, found.point};
      if (output > result_.greatest.value) result_.greatest = {output, found.point};
      result_.stopped_by = graver(result_.stopped_by, found.stopped_by);
      return found.bound;
    };
    const Scalar upper = greatest(weights, 2 * searches_left);
    return {-greatest(-weights, 2 * searches_left - 1), upper};
  }

  /// The scores that the link takes: negated under argmin.
  [[nodiscard]] Interval<Scalar> range_of(const Vector<Scalar>& weights, Index searches_left) {
    return range_of(parts_.decision.sign() * weights, parts_.own_scores, parts_.geometry_under,
                    searches_left);
  }

  /// An infinite score leaves what any confidence keeps to.
  void set_bounds(const Vector<Scalar>& worst, const Vector<Scalar>& best) {
    const Scalar widest = link_.gives_value() ? infinity<Scalar> : 1;
    const Index k = result_.class_index;
    result_.least.bound = worst.allFinite() ? link_.confidence(worst)[k] : link_.gives_value() ? -widest : 0;
    result_.greatest.bound = best.allFinite() ? link_.confidence(best)[k] : widest;
    if (link_.gives_value()) return;
    // Rounded votes may pass 0 or 1 a little, and a bound still holds what was found.
    result_.least.bound = std::max(result_.least.bound, std::min<Scalar>(result_.least.value, 0));
    result_.greatest.bound = std::min(result_.greatest.bound, std::max<Scalar>(result_.greatest.value, 1));
  }

  /// The output rises with its own score, or with its lead.
  void by_one_sum() {
    const Index k = result_.class_index;
    const Interval<Scalar> sum = range_of(follows_own_score() ? unit(k) : unit(k) - unit(1 - k), 1);
    set_bounds(sum.lower * unit(k), sum.upper * unit(k));
  }

  /// A softmax of several classes is a model of its own, which can bound its scores on a box.
  void by_formula() {
    Formula<Scalar> formula;
    Member member = parts_.add_to(formula);
    member.kind = LinkAccess::is_softmax(link_) ? ScoreKind::softmax : ScoreKind::one_vs_rest_normalised;
    for (Index& score : member.scores)
      score = formula.sum({{score, static_cast<double>(parts_.decision.sign())}});
    const Index share = confidence_of(formula, member)[result_.class_index];
    const Nodes outputs = with_implied_score(formula, {share}, ScoreKind::value);
    const Composite<Scalar> confidence(formula, outputs, model_.features(), {}, ScoreKind::value);
    const Interval<Scalar> bounds = range_of(
        Vector<Scalar>::Unit(2, 1), [&](const Vector<Scalar>& z) { return confidence.scores(z); },
        [&](const ScoreMap<Scalar>& map) { return formula_geometry(confidence, map); }, 1);
    result_.least.bound = std::max<Scalar>(bounds.lower, 0);
    result_.greatest.bound = std::min<Scalar>(bounds.upper, 1);
  }

  /// The confidence rises with its own score and falls with each other, so their extremes bound it. They need
  /// not be reached together.
  void by_each_score() {
    const Index k = result_.class_index;
    const bool takes_differences = LinkAccess::is_softmax(link_);
    Vector<Scalar> worst = Vector<Scalar>::Zero(classes_);
    Vector<Scalar> best = worst;
    for (Index j = 0; j < classes_; ++j) {
      if (takes_differences && j == k) continue;
      const Interval<Scalar> score = range_of(takes_differences ? unit(j) - unit(k) : unit(j), classes_ - j);
      worst[j] = j == k ? score.lower : score.upper;
      best[j] = j == k ? score.upper : score.lower;
    }
    set_bounds(worst, best);
    if (!varying_axes(box_).empty()) result_.stopped_by = graver(result_.stopped_by, StopReason::tolerance);
  }

  const PreparedModel<Scalar>& model_;
  const PreparedParts<Scalar>& parts_;
  const Box<Scalar>& box_;
  const Effort& effort_;
  std::vector<bool> is_whole_;
  Vector<Scalar> start_;
  Index classes_;  ///< The model's own.
  Link link_;
  OutputRange<Scalar> result_;
};

template <std::floating_point Scalar>
[[nodiscard]] OutputRange<Scalar> find_range(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                             const Box<Scalar>& box, const Effort& effort) {
  check_box(model.features(), box);
  return RangeSearch<Scalar>(model, x, box, effort).run();
}
EXPLORE_COMPILED_ONCE(find_range);

}  // namespace detail

/// The least and the greatest output in the smallest box that holds a neighbourhood of x: a regressor's
/// value, or else the model's confidence in x's class. An integer takes only whole values, and categories
/// stay.
///
/// Exact for trees and piecewise-linear networks unless the budget runs out. A softmax of more than two
/// classes is exact only for trees in up to eight features.
template <Explainable Model, Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] OutputRange<typename Model::Scalar> output_range(const Model& model, const Instance<Model>& x,
                                                               const Shape& neighbourhood = {},
                                                               const RangeOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared_as_it_is(model);
    const auto domain = detail::only_varying(ready.features(), detail::domain_around(ready.features(), x), x,
                                             options.features);
    const auto box = detail::support(detail::placed(neighbourhood, ready.features(), x, domain).marginals);
    return detail::find_range(ready, x, box, {meter, options.engine});
  });
}

}  // namespace explore
