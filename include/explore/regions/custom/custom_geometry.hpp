#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "explore/geometry/volume.hpp"
#include "explore/regions/incumbent.hpp"
#include "explore/regions/linear_scores.hpp"
#include "explore/regions/point_tracer.hpp"

namespace explore::detail {

/// A model that is known only by its scores and by the region at a point. Its regions are found by asking at
/// a point of what is left of the box, and cutting the answer out. Nothing can be pruned.
template <std::floating_point Scalar>
class CustomGeometry final : public ModelGeometry<Scalar> {
 public:
  using Real = Working<Scalar>;

  CustomGeometry(Index classes, std::function<Vector<Scalar>(const Vector<Scalar>&)> scores,
                 std::function<LinearRegion<Scalar>(const Vector<Scalar>&)> region_at)
      : classes_(classes), scores_(std::move(scores)), region_at_(std::move(region_at)) {}

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override {
    Vector<Scalar> result = scores_(x);
    if (result.size() != classes_ || !result.allFinite())
      fail("the model's scores() must give ", classes_, " finite scores, one for each class.");
    return result;
  }

  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    LinearRegion<Scalar> region = region_at_(x);
    if (region.T.rows() != classes_ || region.T.cols() != x.size() || region.c.size() != classes_ ||
        region.l.size() != region.M.rows() || (region.M.rows() > 0 && region.M.cols() != x.size()) ||
        !(region.T.allFinite() && region.c.allFinite() && region.M.allFinite() && region.l.allFinite())) {
      fail("the model's region_at() must give finite T and c with a row for each of the ", classes_,
           " classes, and M and l with a row for each inequality. T and M need ", x.size(), " columns.");
    }
    return region;
  }

  [[nodiscard]] Abilities abilities() const override { return {}; }

  [[nodiscard]] Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                     const PieceVisitor<Scalar>& visit) const override {
    const Frame<Scalar> frame(box);
    DualSimplex<Real> simplex;
    return for_each_local(frame, effort, [&](const Local& region) {
      return visit(describe_piece(frame, region.polytope, region.scores, Real(0), simplex));
    });
  }

  [[nodiscard]] Count count_regions(const Box<Scalar>& box, const Effort& effort) const override {
    return for_each_local(Frame<Scalar>(box), effort, [](const Local&) { return true; });
  }

  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double /*width*/,
                                      const Effort& effort) const override {
    const Frame<Scalar> frame(support(marginals));
    Vector<Real> masses = Vector<Real>::Zero(classes_);
    if (frame.dimension() > max_vertex_dimension)
      return {Vector<Scalar>::Zero(classes_), StopReason::capacity};
    BatchedMeter work(effort.meter);
    Volumes<Real> volumes(work);
    DualSimplex<Real> simplex;
    const auto add = [&](const Local& region) {
      for (Index k = 0; k < classes_; ++k) {
        Halfspaces<Real> own = region.polytope;
        if (region.scores.add_subspace(k, own, simplex)) masses[k] += volumes.of(own);
      }
      return true;
    };
    const Count count = for_each_local(frame, effort, add);
    const Shares<Real> found =
        count.complete() ? checked_whole(masses) : Shares<Real>{masses, count.stopped_by};
    return {found.proven.template cast<Scalar>(), found.stopped_by};
  }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    const Frame<Scalar> frame(query.box, query.origin);
    const LocalQuery<Real> local(query, frame);
    Incumbent<Real> best(local);
    Real reached = 0;
    const auto distance = [&](const Halfspaces<Real>& part) { return best.projection().solve(part); };
    const auto offer = [&](const Local& region, Real bound) {
      reached = bound;
      if (bound >= best.distance() || (query.any && best.found())) return false;
      for (const Index target : query.targets) offer_class(region, target, local, best);
      return true;
    };
    try {
      explore_from(frame, local.domain, effort, distance, offer);
    } catch (const GaveOut& stop) {
      return best.hit(frame, reached, stop.reason);
    }
    return best.hit(frame, infinity<Real>, std::nullopt);
  }

  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& /*box*/) const override {
    return std::make_unique<PointTracer<Scalar>>(*this);
  }

 private:
  static constexpr int most_misses = 64;  ///< Random points in a row that fall on a face.
  static constexpr std::size_t most_numbers = std::size_t{1} << 25;

  struct Local {
    Halfspaces<Real> polytope;
    LinearScores<Real> scores;
  };

  void offer_class(const Local& region, Index target, const LocalQuery<Real>& query,
                   Incumbent<Real>& best) const {
    const auto conditions = query.conditions(target, classes_);
    const auto& scores = region.scores.scores;
    Halfspaces<Real> own = region.polytope;
    for (const auto& [rival, least, strict] : conditions) {
      std::vector<Real> row = scores[target].function;
      if (rival >= 0) add_scaled(row.data(), scores[rival].function.data(), Real(-1), std::ssize(row));
      row.back() -= least;
      own.add(row.data(), 1 / std::max({scores[target].magnitude,
                                        scores[rival < 0 ? target : rival].magnitude, std::abs(least)}));
    }
    best.offer_region(target, own, conditions);
  }

  template <class Visitor>
  [[nodiscard]] Count for_each_local(const Frame<Scalar>& frame, const Effort& effort,
                                     const Visitor& visit) const {
    Count count{0, std::nullopt};
    Real order = 0;  // Falling, so that the walk is depth first.
    try {
      explore_from(
          frame, frame.box(), effort, [&](const Halfspaces<Real>&) { return --order; },
          [&](const Local& region, Real /*order*/) {
            ++count.regions;
            if (!visit(region)) count.stopped_by = StopReason::cancelled;
            return count.complete();
          });
    } catch (const GaveOut& stop) {
      count.stopped_by = stop.reason;
    }
    return count;
  }

  /// Visits each region in the domain once, taking the parts that are left by rising `rank`.
  template <class Rank, class Visitor>
  void explore_from(const Frame<Scalar>& frame, const Halfspaces<Real>& domain, const Effort& effort,
                    const Rank& rank, const Visitor& visit) const {
    std::multimap<Real, Halfspaces<Real>> left{{rank(domain), domain}};
    std::set<std::vector<Real>> seen;
    std::size_t numbers_seen = 0;
    DualSimplex<Real> simplex;
    Random random(0);
    for (int misses = 0; !left.empty();) {
      if (misses > most_misses) throw GaveOut(StopReason::arithmetic);
      if (numbers_seen > most_numbers) throw GaveOut(StopReason::capacity);
      effort.meter.charge();
      auto next = left.extract(left.begin());
      Halfspaces<Real>& part = next.mapped();
      std::vector<Real> point;
      if (!random_inner_point(part, random, simplex, point)) continue;
      const Local region = local_region(frame, domain, frame.raw(point.data()));
      if (!region.polytope.holds(point.data(), Real(1e-4)))
        fail("the model's region_at() gave a region that does not hold the point. M x <= l must hold there.");
      Halfspaces<Real> overlap = part;
      overlap.rows.insert(overlap.rows.end(), region.polytope.rows.begin(), region.polytope.rows.end());
      if (!has_room(overlap, 0, simplex)) {  // The point fell on a face.
        left.insert(std::move(next));
        ++misses;
        continue;
      }
      misses = 0;
      if (seen.insert(region.polytope.rows).second && !visit(region, next.key())) return;
      for (Index r = domain.size(); r < region.polytope.size(); ++r) {
        Halfspaces<Real> outside = part;
        outside.add(region.polytope.row(r), -1);
        if (!has_room(outside, 0, simplex)) continue;
        numbers_seen += outside.rows.size();
        left.emplace(rank(outside), std::move(outside));
        part.add(region.polytope.row(r));
      }
    }
  }

  [[nodiscard]] Local local_region(const Frame<Scalar>& frame, const Halfspaces<Real>& domain,
                                   const Vector<Scalar>& x) const {
    const LinearRegion<Scalar> region = region_at(x);
    Local result{domain, {}};
    for (Index r = 0; r < region.M.rows(); ++r) {
      const std::vector<Real> row =
          Frame<Scalar>::normalised(frame.local_function(region.M.row(r), -region.l[r]));
      if (domain.range(row.data()).upper > zero_tolerance<Real>) result.polytope.add(row.data(), -1);
    }
    for (Index k = 0; k < classes_; ++k) {
      std::vector<Real> function = frame.local_function(region.T.row(k), region.c[k]);
      Real magnitude = std::numeric_limits<Real>::min();
      for (const Real term : function) magnitude = std::max(magnitude, std::abs(term));
      result.scores.scores.push_back({k, magnitude, std::move(function)});
    }
    return result;
  }

  /// Between the deepest point and a random one of the box, clear of every row and side.
  static bool random_inner_point(const Halfspaces<Real>& part, Random& random, DualSimplex<Real>& simplex,
                                 std::vector<Real>& point) {
    Halfspaces<Real> scratch;
    const Index d = part.dimension();
    const Real depth = deepest_point(
        part, [](Index) { return true; }, simplex, scratch);
    if (!(depth > zero_tolerance<Real> / 4)) return false;
    const Real share =
        depth / static_cast<Real>(2 * d + 2);  // A row's terms are at most 1, and the box is 1 wide.
    for (Index k = 0; k < d; ++k) {
      const Real anywhere =
          std::lerp(part.lower[k], part.upper[k], static_cast<Real>(random.uniform(0.25, 0.75)));
      point.push_back(std::lerp(simplex.point()[k], anywhere, share));
    }
    return true;
  }

  Index classes_;
  std::function<Vector<Scalar>(const Vector<Scalar>&)> scores_;
  std::function<LinearRegion<Scalar>(const Vector<Scalar>&)> region_at_;
};

template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> custom_geometry(
    Index classes, std::function<Vector<Scalar>(const Vector<Scalar>&)> scores,
    std::function<LinearRegion<Scalar>(const Vector<Scalar>&)> region_at) {
  return std::make_shared<CustomGeometry<Scalar>>(classes, std::move(scores), std::move(region_at));
}
EXPLORE_COMPILED_ONCE(custom_geometry);

}  // namespace explore::detail
