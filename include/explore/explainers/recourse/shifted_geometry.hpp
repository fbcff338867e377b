#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "explore/explainers/recourse/promise.hpp"
#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// A model whose every input is off by a fixed error. A counterfactual with a margin has its class there too,
/// so a search of this gives a lower bound, and most often the answer.
///
/// It only scores and searches. In a feature that varies, the error must not lead out of the outer box.
template <std::floating_point Scalar>
class ShiftedGeometry final : public ModelGeometry<Scalar> {
 public:
  /// All must outlive this.
  ShiftedGeometry(const ModelGeometry<Scalar>& model, const Promise<Scalar>& promise,
                  const Vector<Scalar>& error)
      : model_(model), promise_(promise), error_(error) {}

  [[nodiscard]] Vector<Scalar> shifted(Vector<Scalar> x) const {
    for (Index i = 0; i < error_.size(); ++i) x[i] = promise_.off_by(i, x[i], error_[i]);
    return x;
  }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override {
    return model_.scores(shifted(x));
  }
  [[nodiscard]] Abilities abilities() const override { return model_.abilities(); }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    Query<Scalar> moved = query;
    moved.box = {shifted(query.box.lower), shifted(query.box.upper)};
    for (Index i = 0; i < error_.size(); ++i) {
      if (error_[i] == 0) continue;
      const bool is_fixed = query.box.lower[i] == query.box.upper[i];
      moved.origin[i] = paper_sum(query.origin[i], error_[i]);
      if (query.M.rows() > 0)
        moved.l += query.M.col(i) * (is_fixed ? moved.box.lower[i] - query.box.lower[i] : error_[i]);
    }
    Hit<Scalar> hit = model_.nearest(moved, effort);
    for (Index i = 0; i < error_.size() && hit.found(); ++i) {
      if (error_[i] == 0) continue;
      for (Scalar* value : {&hit.point[i], &hit.inside[i]}) {
        const Scalar back = *value == moved.origin[i] ? query.origin[i] : paper_sum(*value, -error_[i]);
        *value = std::clamp(back, query.box.lower[i], query.box.upper[i]);
      }
    }
    return hit;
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
  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& /*box*/) const override {
    refuse();
  }

 private:
  [[noreturn]] static void refuse() { fail("a shifted model can only be searched. Ask the model itself."); }

  const ModelGeometry<Scalar>& model_;
  const Promise<Scalar>& promise_;
  const Vector<Scalar>& error_;  ///< Empty for none.
};

}  // namespace explore::detail
