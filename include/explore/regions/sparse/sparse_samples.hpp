#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/sparse/lane_run.hpp"
#include "explore/regions/sparse/restriction.hpp"

namespace explore::detail {

/// Classifies blocks of samples, one in each lane, on the network that is left within their box. A sample
/// whose scores tie but for rounding is classified by the model itself.
template <std::floating_point Scalar>
class SparseSamples final : public BlockClassifier {
 public:
  using Real = Working<Scalar>;

  /// `part` is `model` within the marginals' support. `model` must outlive this.
  SparseSamples(const ModelGeometry<Scalar>& model, Restriction<Scalar> part,
                std::vector<Marginal<Scalar>> marginals)
      : model_(model), part_(std::move(part)), marginals_(std::move(marginals)) {}

  [[nodiscard]] const std::vector<Index>& features() const override { return part_.features; }

  void classify(const SampleBlock& block, Classes& classes) const override {
    LaneRun<Real> run(part_.network);
    Vector<Scalar> x = support(marginals_).lower;
    for (Index first = 0; first < SampleBlock::size; first += sparse_lanes) {
      for (Index a = 0; a < part_.network.inputs; ++a) {
        const Marginal<Scalar>& marginal = marginals_[part_.features[a]];
        for (Index n = 0; n < sparse_lanes; ++n)
          run.input(a)[n] = marginal.quantile(block.share(a, first + n));
      }
      run.run();
      for (Index n = 0; n < sparse_lanes; ++n) {
        Index winner = clear_winner(run, n);
        if (winner < 0) {
          for (Index a = 0; a < part_.network.inputs; ++a)
            x[part_.features[a]] = static_cast<Scalar>(run.input(a)[n]);
          winner = argmax(model_.scores(x));
        }
        classes[first + n] = static_cast<std::int32_t>(winner);
      }
    }
  }

 private:
  /// -1 if there is none.
  [[nodiscard]] Index clear_winner(const LaneRun<Real>& run, Index n) const {
    Index winner = 0;
    Real second = -infinity<Real>;
    for (Index k = 1; k < part_.network.outputs; ++k) {
      second = std::max(second, std::min(run.output(k)[n], run.output(winner)[n]));
      if (run.output(k)[n] > run.output(winner)[n]) winner = k;
    }
    const Real top = run.output(winner)[n];
    return top - second > zero_tolerance<Real> * (1 + std::abs(top)) ? winner : -1;
  }

  const ModelGeometry<Scalar>& model_;
  Restriction<Scalar> part_;
  std::vector<Marginal<Scalar>> marginals_;
};

}  // namespace explore::detail
