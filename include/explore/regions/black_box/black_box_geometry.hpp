#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "explore/regions/black_box/batched_coalitions.hpp"
#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// Of a model that can only be run: it has scores, and refuses all that rests on regions.
template <std::floating_point Scalar>
class BlackBoxGeometry final : public ModelGeometry<Scalar> {
 public:
  explicit BlackBoxGeometry(SharedRunner<Scalar> runner) : runner_(std::move(runner)) {}

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override {
    return runner_->deciding_scores(runner_->run_one(x));
  }
  [[nodiscard]] Abilities abilities() const override { return {.exact = false, .only_runs = true}; }
  [[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> coalitions() const override {
    return std::make_shared<const BatchedCoalitions<Scalar>>(runner_);
  }

  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& /*x*/) const override { refuse(); }
  [[nodiscard]] Count for_each_piece(const Box<Scalar>& /*box*/, const Effort& /*effort*/,
                                     const PieceVisitor<Scalar>& /*visit*/) const override {
    refuse();
  }
  [[nodiscard]] Count count_regions(const Box<Scalar>& /*box*/, const Effort& /*effort*/) const override {
    refuse();
  }
  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& /*marginals*/, double /*width*/,
                                      const Effort& /*effort*/) const override {
    refuse();
  }
  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& /*query*/, const Effort& /*effort*/) const override {
    refuse();
  }
  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& /*box*/) const override {
    refuse();
  }

 private:
  [[noreturn]] static void refuse() {
    fail("this call needs the model's regions, and a black box can only be run. Ask its Study for ",
         "probabilities, counterfactual, shap or lime.");
  }

  SharedRunner<Scalar> runner_;
};

template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> black_box_geometry(SharedRunner<Scalar> runner) {
  return std::make_shared<BlackBoxGeometry<Scalar>>(std::move(runner));
}
EXPLORE_COMPILED_ONCE(black_box_geometry);

}  // namespace explore::detail
