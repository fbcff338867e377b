#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "explore/regions/bounded/bounded_pieces.hpp"
#include "explore/regions/bounded/bounded_search.hpp"
#include "explore/regions/bounded/bounded_shares.hpp"
#include "explore/regions/bounded/formula_encloser.hpp"
#include "explore/regions/point_tracer.hpp"
#include "explore/regions/trees/tree_geometry.hpp"

namespace explore::detail {

/// Of any model that can bound its scores on a box. Every answer comes from splitting boxes until those
/// bounds settle it. A stepwise model is split at its own thresholds, so its answers are exact.
template <std::floating_point Scalar>
class BoundedGeometry final : public ModelGeometry<Scalar> {
 public:
  explicit BoundedGeometry(BoundedModel<Scalar> model) : model_(std::move(model)) {}

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override { return model_.scores(x); }

  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    LinearRegion<Scalar> region = model_.encloser->region_at(x);
    region.T.setZero(model_.classes(), x.size());
    region.c = model_.map(region.c);
    return region;
  }

  [[nodiscard]] Abilities abilities() const override {
    const bool stepwise = model_.encloser->is_stepwise();
    return {.exact = stepwise,
            .any_marginals = true,
            .stepwise = stepwise,
            .may_jump = true,
            .whole_numbers = true};
  }
  [[nodiscard]] Makeup<Scalar> makeup() const override { return &model_; }

  [[nodiscard]] Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                     const PieceVisitor<Scalar>& visit) const override {
    if (!abilities().stepwise) return StandIn<Scalar>(model_, box, effort.meter, visit).run();
    try {
      const TreeEnsemble<Scalar> steps({tree_of_steps(model_, box, effort.meter)},
                                       model_.encloser->features());
      const Index classes = model_.classes();
      const SharedGeometry<Scalar> geometry = tree_geometry<Scalar>(
          steps, {Matrix<Scalar>::Identity(classes, classes), Vector<Scalar>::Zero(classes)});
      return visit ? geometry->for_each_piece(box, effort, visit) : geometry->count_regions(box, effort);
    } catch (const GaveOut& stop) {
      return {0, stop.reason};
    }
  }

  [[nodiscard]] Count count_regions(const Box<Scalar>& box, const Effort& effort) const override {
    return for_each_piece(box, effort, nullptr);
  }

  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double width,
                                      const Effort& effort) const override {
    return BoundedShares<Scalar>(model_, marginals, effort.meter).run(width);
  }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    return BoundedSearch<Scalar>(model_, query, effort.meter).run();
  }

  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& /*box*/) const override {
    return std::make_unique<PointTracer<Scalar>>(*this);
  }

 private:
  BoundedModel<Scalar> model_;
};

template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> bounded_geometry(std::shared_ptr<const Encloser<Scalar>> encloser,
                                                      const ScoreMap<Scalar>& map) {
  return std::make_shared<BoundedGeometry<Scalar>>(BoundedModel<Scalar>{std::move(encloser), map});
}
EXPLORE_COMPILED_ONCE(bounded_geometry);

/// `model` has no core.
template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> formula_geometry(const Composite<Scalar>& model,
                                                      const ScoreMap<Scalar>& map) {
  return bounded_geometry<Scalar>(std::make_shared<const FormulaEncloser<Scalar>>(model), map);
}
EXPLORE_COMPILED_ONCE(formula_geometry);

}  // namespace explore::detail
