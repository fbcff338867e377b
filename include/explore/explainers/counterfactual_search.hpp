#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/crossing.hpp"
#include "explore/explainers/recourse/firm_point.hpp"
#include "explore/sensitivity/nearest_change.hpp"

namespace explore {

struct CounterfactualOptions {
  Metric metric{};
  AllowedChanges allowed{};
  std::optional<Index> target{};  ///< This class only. If x has it, x itself is the answer.
  Index count = 1;                ///< At most this many.
  /// The model's confidence in the new class must reach this. Needs two classes, a tree or a forest.
  double least_confidence = 0;
  Matrix<double> background{};  ///< A row for each instance. Needed for plausibility and `near_background`.
  /// Keeps each feature within this share of its range of one background row that is predicted as the new
  /// class. Below 1, the categories must be that row's.
  std::optional<double> near_background{};
  Budget budget{};
  Engine engine{};
  /// The new class also holds wherever the changed numbers go further the same way, to the ends of their
  /// limits.
  bool or_more = false;
  /// It also holds if every number that may change ends up off by this share of its range, within that range.
  double margin = 0;
};

/// Valid: the model gives `point` the class `to_class`. Close: `distance`. Sparse: `changes`. Plausible:
/// `background_distance`.
template <std::floating_point Scalar>
struct Counterfactual {
  Index to_class = 0;
  Vector<Scalar> point;
  Vector<Scalar> direction;  ///< point - x in raw units; 1 for a switched category, 0 for a missing value.
  Scalar confidence = 0;     ///< The model's, in `to_class`.
  Scalar distance = 0;
  Index changes = 0;  ///< A one-hot group counts as one.
  /// The mean distance to the five nearest background rows, over the features that both have.
  std::optional<Scalar> background_distance{};
  std::optional<Box<Scalar>> box{};  ///< With `or_more` or a margin: `to_class` is proven throughout it.
  /// Whether it is all that `or_more` asks. Empty where a short check could not tell.
  std::optional<bool> holds_further{};
};

namespace detail {

template <std::floating_point Scalar>
[[nodiscard]] Counterfactual<Scalar> describe_counterfactual(const ChangeSpace<Scalar>& space,
                                                             const Matrix<Scalar>& background, Index to_class,
                                                             const Vector<Scalar>& point, Scalar confidence) {
  constexpr Index neighbours = 5;
  Counterfactual<Scalar> result{to_class, point, space.direction(point), confidence, space.distance(point)};
  result.changes = (result.direction.array() != 0).count();
  for (const std::vector<Index>& group : space.one_hot) {
    const auto moved =
        std::count_if(group.begin(), group.end(), [&](Index i) { return point[i] != space.x[i]; });
    result.changes -= std::max<Index>(moved - 1, 0);
  }
  if (background.rows() == 0) return result;
  ChangeSpace<Scalar> from_point = space;
  from_point.x = point;
  std::vector<Scalar> distances;
  for (Index r = 0; r < background.rows(); ++r) {
    const Vector<Scalar> row = background.row(r);
    distances.push_back(from_point.distance(row.array().isNaN().select(point, row)));
  }
  const Index count = std::min(neighbours, background.rows());
  std::partial_sort(distances.begin(), distances.begin() + count, distances.end());
  result.background_distance =
      std::accumulate(distances.begin(), distances.begin() + count, Scalar(0)) / static_cast<Scalar>(count);
  return result;
}

/// Finds confirmed counterfactuals of one instance, and remembers whether each was proven nearest.
template <std::floating_point Scalar>
class CounterfactualSearch {
 public:
  struct Found {
    std::optional<Counterfactual<Scalar>> best;
    Scalar lower_bound = infinity<Scalar>;
  };

  /// `background` is checked already, and stands in for that of the options. All must outlive this.
  CounterfactualSearch(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                       const Matrix<Scalar>& background, const CounterfactualOptions& options)
      : model_(model),
        geometry_(geometry_of(model)),
        options_(options),
        space_(model.features(), x, options.metric, options.allowed, true),
        promise_(space_, options.or_more, options.margin),
        background_(background) {
    if (options.count < 1) fail(options.count, " counterfactuals are wanted. Ask for 1 or more.");
    goal_.targets = rivals(model_.classes, model_.predict(x), options.target);
    if (options.least_confidence != 0) {
      // A demand depends on the target only where there are two classes, and so one target.
      const Demand<Scalar> demand =
          model_.decision.demand(goal_.targets[0], static_cast<Scalar>(options.least_confidence));
      goal_.lead = demand.lead;
      goal_.floor = demand.floor;
    }
    if (options.near_background && (!(*options.near_background >= 0) || background_.rows() == 0)) {
      fail("counterfactuals are to stay within ", *options.near_background, " of a background of ",
           background_.rows(), " rows. Give some rows, and a share of the range of 0 or more.");
    }
  }

  [[nodiscard]] const ChangeSpace<Scalar>& space() const { return space_; }

  /// Spares the next search, of space(), if it would only repeat the one that found the nearest boundary.
  void start_from(Hit<Scalar> nearest) {
    const auto is_empty = [](const std::vector<Scalar>& codes) { return codes.empty(); };
    const bool is_the_same = options_.least_confidence == 0 && !options_.near_background && !must_hold() &&
                             options_.allowed.levels.empty() &&
                             std::all_of(space_.other_codes.begin(), space_.other_codes.end(), is_empty);
    if (is_the_same && !is_interruption(nearest.stopped_by)) known_ = std::move(nearest);
  }

  /// Why the counterfactuals so far are not proven nearest, or their absence not proven.
  [[nodiscard]] Stop stopped_by(bool found) const {
    if (found && !geometry_.abilities().exact) return graver(stopped_by_, StopReason::tolerance);
    return stopped_by_;
  }

  /// Says of each how far it holds.
  void add_boxes(std::vector<Counterfactual<Scalar>>& all, Meter& meter) const {
    for (Counterfactual<Scalar>& found : all) {
      if (options_.or_more || options_.margin > 0) found.box = promise_.box_at(found.point);
      found.holds_further =
          options_.or_more ? true : holds_further(geometry_, space_, found.to_class, found.point, meter);
    }
  }

  /// Notes it if the caller has to leave work undone.
  [[nodiscard]] bool may_go_on(Meter& meter) {
    if (meter.spend()) return true;
    stopped_by_ = graver(stopped_by_, meter.reason());
    return false;
  }

  /// `space` is a part of space().
  [[nodiscard]] Found nearest(const ChangeSpace<Scalar>& space, Meter& meter) {
    Found found;
    if (!options_.near_background) {
      search(space, goal_, meter, found);
      return found;
    }
    std::multimap<Scalar, Index> rows;
    for (Index r = 0; r < background_.rows(); ++r) {
      if (const auto near = near_row(space, r)) rows.emplace(least_distance(*near), r);
    }
    int late_rows = 0;
    for (const auto& [bound, r] : rows) {
      if (found.best && bound >= found.best->distance) break;
      const bool is_late = !may_go_on(meter);
      if (is_late) {
        found.lower_bound = std::min(found.lower_bound, bound);
        if (found.best || meter.cancelled() || ++late_rows > most_late_rows) break;
      }
      Query<Scalar> goal = goal_;
      goal.targets = {model_.predict(background_.row(r))};
      if (std::count(goal_.targets.begin(), goal_.targets.end(), goal.targets[0]) == 0) continue;
      const ChangeSpace<Scalar> near = *near_row(space, r);
      if (is_late && !is_an_answer(near, r, goal.targets[0])) continue;
      search(near, goal, meter, found);
      if (is_late) break;
    }
    return found;
  }

 private:
  static constexpr int most_detours = 32;
  static constexpr int most_late_rows =
      1024;  ///< Classified once the budget is spent, to have a point to show.

  /// Whether a hair past the nearest boundary may not do.
  [[nodiscard]] bool must_hold() const {
    return options_.or_more || options_.margin > 0 || !space_.rules.empty();
  }

  /// The part of `space` that is near one background row, if there is any.
  [[nodiscard]] std::optional<ChangeSpace<Scalar>> near_row(ChangeSpace<Scalar> space, Index row) const {
    const auto share = static_cast<Scalar>(*options_.near_background);
    for (Index i = 0; i < space.x.size(); ++i) {
      const Scalar value = background_(row, i);
      if (std::isnan(value) || std::isnan(space.x[i]) || (space.is_category[i] && share >= 1)) continue;
      if (space.is_category[i]) {
        space.keep_codes(i, [&](Scalar code) { return code == value; });
        if (space.box.lower[i] > space.box.upper[i]) return std::nullopt;
        continue;
      }
      const bool may_move = space.box.lower[i] < space.box.upper[i];
      const Scalar reach = share * (space.domain.upper[i] - space.domain.lower[i]);
      Scalar& lower = space.box.lower[i];
      Scalar& upper = space.box.upper[i];
      lower = std::max(lower, value - reach);
      upper = std::min(upper, value + reach);
      if (space.is_integer[i] && may_move)
        std::tie(lower, upper) = std::pair(std::ceil(lower), std::floor(upper));
      if (lower > upper) return std::nullopt;
    }
    return space;
  }

  /// Whether a background row keeps its class, and changes few enough features, once it is moved into
  /// `space`.
  [[nodiscard]] bool is_an_answer(const ChangeSpace<Scalar>& space, Index row, Index its_class) const {
    Vector<Scalar> z = space.box.lower;
    for (const Index i : varying_axes(space.box)) {
      const Scalar value = std::isnan(background_(row, i)) ? space.x[i] : background_(row, i);
      z[i] = std::clamp(value, space.box.lower[i], space.box.upper[i]);
    }
    return (space.direction(z).array() != 0).count() <= space.max_changes && model_.predict(z) == its_class;
  }

  [[nodiscard]] static Scalar least_distance(const ChangeSpace<Scalar>& space) {
    return space.distance(space.x.cwiseMax(space.box.lower).cwiseMin(space.box.upper));
  }

  /// Improves `found`. If the search gives out, a cheap point may be better than what it has.
  void search(const ChangeSpace<Scalar>& space, const Query<Scalar>& goal, Meter& meter, Found& found) {
    if (must_hold()) return search_what_holds(space, goal, meter, found);
    const Stop stop = search_with_detours(space, goal, meter, found);
    stopped_by_ = graver(stopped_by_, stop);
    // No detour leads round a step that lands on a threshold.
    const bool has_steps =
        std::any_of(space.steps.begin(), space.steps.end(), [](Scalar step) { return step > 0; });
    if (stop == StopReason::arithmetic && has_steps) search_what_holds(space, goal, meter, found);
    if (!stop || meter.cancelled() || (found.best && !is_interruption(stop) && stop != StopReason::outlook))
      return;
    const Hit<Scalar> cheap = CheapPoint<Scalar>(geometry_, space, goal).find(background_);
    if (cheap.found()) offer(space, cheap, crossing_at(space, cheap).run(), found);
  }

  void search_what_holds(const ChangeSpace<Scalar>& space, Query<Scalar> goal, Meter& meter, Found& found) {
    if (found.best) goal.horizon = found.best->distance;
    const Hit<Scalar> hit = nearest_that_holds(model_, geometry_, space, promise_, goal,
                                               static_cast<Scalar>(options_.least_confidence), background_,
                                               {meter, options_.engine});
    found.lower_bound = std::min(found.lower_bound, hit.lower_bound);
    stopped_by_ = graver(stopped_by_, hit.stopped_by);
    if (hit.found()) offer(space, hit, typename Crossing<Scalar>::Result{hit.point}, found);
  }

  [[nodiscard]] Crossing<Scalar> crossing_at(const ChangeSpace<Scalar>& space, const Hit<Scalar>& hit) const {
    return {model_, geometry_.abilities().may_jump, space, hit,
            static_cast<Scalar>(options_.least_confidence)};
  }

  void offer(const ChangeSpace<Scalar>& space, const Hit<Scalar>& hit,
             const std::optional<typename Crossing<Scalar>::Result>& past, Found& found) const {
    if (past && (!found.best || space.distance(past->point) < found.best->distance))
      found.best = describe_counterfactual(space_, background_, hit.to_class, past->point,
                                           model_.confidence(past->point)[hit.to_class]);
  }

  /// Where the nearest piece of the class is too thin for float32, it leaves out a slab
  /// through that piece and searches on both sides of it; the answer is then not proven nearest.
  Stop search_with_detours(const ChangeSpace<Scalar>& space, Query<Scalar> goal, Meter& meter, Found& found) {
    Stop stop;
    std::multimap<Scalar, Query<Scalar>> open;
    open.emplace(0, std::move(goal));
    for (int detours = 0; !open.empty() && detours < most_detours; ++detours) {
      Query<Scalar> query = std::move(open.extract(open.begin()).mapped());
      if (found.best) query.horizon = found.best->distance;
      const Hit<Scalar> hit = known_ ? *std::exchange(known_, std::nullopt)
                                     : search_changes(geometry_, space, query, {meter, options_.engine});
      found.lower_bound = std::min(found.lower_bound, hit.lower_bound);
      stop = graver(stop, hit.stopped_by);
      if (!hit.found()) continue;
      const Crossing<Scalar> crossing = crossing_at(space, hit);
      const auto past = crossing.run();
      offer(space, hit, past, found);
      if (!past || !past->is_as_near) stop = graver(stop, StopReason::arithmetic);
      if (past && past->by_a_hair) continue;
      // Integers that a branch has fixed leave no normal.
      const Vector<Scalar> normal = hit.normal.isZero(0) ? normal_along_step(space, hit.point) : hit.normal;
      Scalar depth = 0;
      Scalar thickness = 0;
      for (const Index i : varying_axes(space.box)) {
        depth += normal[i] * hit.point[i];
        thickness += std::abs(normal[i]) * crossing.hair(i) * std::exp2(static_cast<Scalar>(query.M.rows()));
      }
      if (!(thickness > 0)) continue;
      for (const Scalar side : {Scalar(-1), Scalar(1)}) {
        Query<Scalar> part = query;
        const Index row = part.M.rows();
        part.M.conservativeResize(row + 1, space.x.size());
        part.l.conservativeResize(row + 1);
        part.M.row(row) = side * normal;
        part.l[row] = side * depth - thickness;
        open.emplace(hit.distance, std::move(part));
      }
    }
    return stop;
  }

  BlackBox<Scalar> model_;
  const ModelGeometry<Scalar>& geometry_;
  const CounterfactualOptions& options_;
  ChangeSpace<Scalar> space_;
  Promise<Scalar> promise_;
  const Matrix<Scalar>& background_;
  Query<Scalar> goal_;
  std::optional<Hit<Scalar>> known_;
  Stop stopped_by_;  ///< Of any search so far.
};

}  // namespace detail
}  // namespace explore
