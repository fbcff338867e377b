#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "explore/model/decision.hpp"
#include "explore/regions/point_tracer.hpp"
#include "explore/regions/trees/tree_coalitions.hpp"
#include "explore/regions/trees/tree_lanes.hpp"
#include "explore/regions/trees/tree_search.hpp"
#include "explore/regions/trees/tree_shares.hpp"
#include "explore/regions/trees/tree_tracer.hpp"

namespace explore::detail {

/// For trees a region is a box on which every tree keeps its leaf, and a boundary is a face between boxes of
/// different classes.
template <std::floating_point Scalar>
class TreeGeometry final : public ModelGeometry<Scalar> {
 public:
  explicit TreeGeometry(TreeEnsemble<Scalar> ensemble) : ensemble_(std::move(ensemble)) {}

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override { return ensemble_.scores(x); }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    return ensemble_.region_at(x);
  }
  [[nodiscard]] Abilities abilities() const override {
    return {.any_marginals = true, .stepwise = true, .may_jump = true, .whole_numbers = true};
  }
  [[nodiscard]] Makeup<Scalar> makeup() const override { return &ensemble_; }
  [[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> coalitions() const override {
    return tree_coalitions(ensemble_);
  }

  [[nodiscard]] SharedGeometry<Scalar> centred_on_whole_values(
      const std::vector<Index>& features) const override {
    std::vector<Tree<Scalar>> trees = ensemble_.trees();
    for (Tree<Scalar>& tree : trees) {
      for (TreeNode<Scalar>& node : tree) {
        if (node.is_leaf() || std::count(features.begin(), features.end(), node.feature) == 0) continue;
        const Scalar below = std::floor(node.threshold);
        const Scalar halfway = below + (node.goes_left(below) ? Scalar(0.5) : Scalar(-0.5));
        if (halfway != std::round(halfway)) node.threshold = halfway;  // Large numbers have no halves.
      }
    }
    return std::make_shared<TreeGeometry>(
        TreeEnsemble<Scalar>(std::move(trees), ensemble_.features(), {}, ensemble_.options()));
  }

  [[nodiscard]] Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                     const PieceVisitor<Scalar>& visit) const override {
    return for_each_box(
        box, effort, [&](const Grid<Scalar>& grid, const GridBox& steps, Index winner, BatchedMeter& work) {
          Piece<Scalar> piece{{Matrix<Scalar>::Zero(grid.classes(), box.lower.size()),
                               scores(centre(grid.members(steps))),
                               {},
                               {}}};
          write_box(box, grid.closure(steps), piece.region.M, piece.region.l);
          piece.subspaces.push_back({winner, piece.region.M, piece.region.l});
          for (Index a = 0; a < grid.dimension(); ++a) {
            for (const bool up : {false, true}) add_faces(grid, box, steps, a, up, piece, work);
          }
          return visit(piece);
        });
  }

  [[nodiscard]] Count count_regions(const Box<Scalar>& box, const Effort& effort) const override {
    return for_each_box(box, effort,
                        [](const Grid<Scalar>&, const GridBox&, Index, BatchedMeter&) { return true; });
  }

  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double width,
                                      const Effort& effort) const override {
    try {
      return tree_shares(Grid<Scalar>(ensemble_, support(marginals)), marginals, width, effort);
    } catch (const GaveOut& stop) {
      return {Vector<Scalar>::Zero(std::ssize(ensemble_.classes())), stop.reason};
    }
  }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    try {
      return TreeSearch<Scalar>(ensemble_, query, effort.meter).run();
    } catch (const GaveOut& stop) {
      return {.stopped_by = stop.reason};
    }
  }

  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& box) const override {
    const std::vector<Index> axes = varying_axes(box);
    const auto is_category = [&](Index i) { return ensemble_.features()[i].kind == FeatureKind::category; };
    try {
      if (std::none_of(axes.begin(), axes.end(), is_category))
        return std::make_unique<TreeTracer<Scalar>>(ensemble_, box);
    } catch (const GaveOut&) {
      return std::make_unique<PointTracer<Scalar>>(*this);
    }
    return std::make_unique<PointTracer<Scalar>>(*this);
  }

  [[nodiscard]] std::unique_ptr<const BlockClassifier> block_classifier(
      const std::vector<Marginal<Scalar>>& marginals, Meter& /*meter*/) const override {
    try {
      return std::make_unique<TreeLanes<Scalar>>(ensemble_, marginals, widest_vector_unit());
    } catch (const GaveOut&) {
      return nullptr;
    }
  }

 private:
  /// A step between two thresholds that differ only by the rounding of inputs has no volume to speak of.
  static bool has_width(const Grid<Scalar>& grid, Index axis, Steps steps) {
    return grid.edge(axis, steps.first) < grid.edge(axis, steps.last + 1);
  }

  /// Calls visit(steps, class) for each region within `steps`. Cutting at the first tree's top split gives
  /// each choice of leaves once.
  template <class Visitor>
  static void walk(const Grid<Scalar>& grid, const GridForest<Scalar>& outer, GridBox& steps,
                   BatchedMeter& work, const Visitor& visit) {
    work.charge(16 * std::ssize(outer.nodes));
    GridForest<Scalar> forest;
    grid.restrict(outer, steps, forest);
    if (forest.roots.empty()) return visit(steps, argmax(forest.constant.data(), grid.classes()));
    const GridNode split = forest.nodes[0];
    const Steps whole = steps[split.axis];
    for (const Steps part : {Steps{whole.first, split.cut}, Steps{split.cut + 1, whole.last}}) {
      steps[split.axis] = part;
      if (has_width(grid, split.axis, part)) walk(grid, forest, steps, work, visit);
    }
    steps[split.axis] = whole;
  }

  template <class Visitor>
  [[nodiscard]] Count for_each_box(const Box<Scalar>& box, const Effort& effort, const Visitor& visit) const {
    Count count;
    try {
      const Grid<Scalar> grid(ensemble_, box);
      GridBox steps = grid.whole();
      BatchedMeter work(effort.meter);
      walk(grid, grid.forest(), steps, work, [&](const GridBox& region, Index winner) {
        ++count.regions;
        if (!visit(grid, region, winner, work)) throw GaveOut(StopReason::cancelled);
      });
      count.stopped_by = std::nullopt;
    } catch (const GaveOut& stop) {
      count.stopped_by = stop.reason;
    }
    return count;
  }

  static void write_box(const Box<Scalar>& whole, const Box<Scalar>& part, Matrix<Scalar>& M,
                        Vector<Scalar>& l) {
    const Frame<Scalar> frame(whole);
    frame.write(frame.box(), M, l);
    for (Index k = 0; k < frame.dimension(); ++k) {
      l[2 * k] = -part.lower[frame.axis(k)];
      l[2 * k + 1] = part.upper[frame.axis(k)];
    }
  }

  /// The parts of one side of a region behind which another class lies.
  static void add_faces(const Grid<Scalar>& grid, const Box<Scalar>& box, GridBox steps, Index axis, bool up,
                        Piece<Scalar>& piece, BatchedMeter& work) {
    const Scalar edge = grid.edge(axis, up ? steps[axis].last + 1 : steps[axis].first);
    std::int32_t behind = up ? steps[axis].last : steps[axis].first;
    do {
      behind += up ? 1 : -1;
      if (behind < 0 || behind > grid.whole()[axis].last) return;
    } while (!has_width(grid, axis, {behind, behind}));
    steps[axis] = {behind, behind};
    const Index own = piece.subspaces[0].class_index;
    const Index i = grid.feature(axis);
    walk(grid, grid.forest(), steps, work, [&](const GridBox& neighbour, Index winner) {
      if (winner == own) return;
      const Scalar sign = up ? 1 : -1;
      DecisionBoundary<Scalar> face{own,         winner, sign * Vector<Scalar>::Unit(box.lower.size(), i),
                                    sign * edge, {},     {}};
      Box<Scalar> part = grid.closure(neighbour);
      part.lower[i] = part.upper[i] = edge;
      write_box(box, part, face.M, face.l);
      piece.boundaries.push_back(std::move(face));
    });
  }

  TreeEnsemble<Scalar> ensemble_;
};

/// The map is linear but for its offsets, so it applies to each leaf, and they go into the base scores.
template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> tree_geometry(const TreeEnsemble<Scalar>& ensemble,
                                                   const ScoreMap<Scalar>& map) {
  if (map.is_identity()) return std::make_shared<TreeGeometry<Scalar>>(ensemble);
  const auto apply = [&](std::vector<Scalar>& scores) {
    const Vector<Scalar> mapped =
        map.weights * Eigen::Map<const Vector<Scalar>>(scores.data(), std::ssize(scores));
    scores.assign(mapped.begin(), mapped.end());
  };
  std::vector<Tree<Scalar>> trees = ensemble.trees();
  for (Tree<Scalar>& tree : trees) {
    for (TreeNode<Scalar>& node : tree) {
      if (node.is_leaf()) apply(node.scores);
    }
  }
  EnsembleOptions<Scalar> options = ensemble.options();
  apply(options.base_scores);
  for (Index k = 0; k < map.offsets.size(); ++k) options.base_scores[k] += map.offsets[k];
  return std::make_shared<TreeGeometry<Scalar>>(
      TreeEnsemble<Scalar>(std::move(trees), ensemble.features(), {}, std::move(options)));
}
EXPLORE_COMPILED_ONCE(tree_geometry);

}  // namespace explore::detail
