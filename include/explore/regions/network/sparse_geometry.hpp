#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "explore/regions/network/network_geometry.hpp"
#include "explore/regions/sparse/sparse_coalitions.hpp"
#include "explore/regions/sparse/sparse_samples.hpp"
#include "explore/regions/sparse/sparse_search.hpp"
#include "explore/regions/sparse/sparse_shares.hpp"

namespace explore::detail {

/// Each question is put to what is left of the network within its box. Where few features vary that is small,
/// and goes to the exact engines as a dense network. Otherwise it is searched, bounded and sampled as it is.
template <std::floating_point Scalar>
class SparseGeometry final : public ModelGeometry<Scalar> {
 public:
  explicit SparseGeometry(SparseNetwork<Scalar> network)
      : network_(std::move(network)), smooth_(network_.neurons().is_smooth()) {}

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override { return network_.scores(x); }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    return network_.region_at(x);
  }
  [[nodiscard]] Abilities abilities() const override { return {.exact = !smooth_}; }
  [[nodiscard]] Makeup<Scalar> makeup() const override { return &network_; }
  [[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> coalitions() const override {
    return sparse_coalitions(network_);
  }

  [[nodiscard]] Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                     const PieceVisitor<Scalar>& visit) const override {
    try {
      return dense(restricted(network_, box))->for_each_piece(box, effort, visit);
    } catch (const GaveOut& stop) {
      return {0, stop.reason};
    }
  }

  [[nodiscard]] Count count_regions(const Box<Scalar>& box, const Effort& effort) const override {
    try {
      return dense(restricted(network_, box))->count_regions(box, effort);
    } catch (const GaveOut& stop) {
      return {1, stop.reason};
    }
  }

  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double width,
                                      const Effort& effort) const override {
    const Box<Scalar> box = support(marginals);
    try {
      const Restriction<Scalar> part = restricted(network_, box);
      if (part.network.inputs <= many_features) {
        const Shares<Scalar> exact = exact_shares(part, marginals, width, effort);
        if (exact.stopped_by != StopReason::capacity || !exact.proven.isZero(0)) return exact;
      }
      return shares_by_concentration(part, box, argmax(scores(centre(box))), effort.meter);
    } catch (const GaveOut& stop) {
      return {Vector<Scalar>::Zero(std::ssize(network_.classes())), stop.reason};
    }
  }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    try {
      const Restriction<Scalar> part = restricted(network_, query.box);
      SparseSearch<Scalar> search(part, query, effort);
      if (part.network.inputs <= few_features || std::ssize(part.network.neurons) <= few_neurons) {
        if (search.is_plainly_empty()) return {.lower_bound = infinity<Scalar>, .stopped_by = std::nullopt};
        Hit<Scalar> hit = exact_nearest(part, query, effort);
        if (hit.stopped_by != StopReason::capacity) return hit;
      }
      return search.run([&](const Query<Scalar>& near, const Effort& rest) {
        return exact_nearest(restricted(network_, near.box), near, rest);
      });
    } catch (const GaveOut& stop) {
      return {.stopped_by = stop.reason};
    }
  }

  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& box) const override {
    try {
      if (std::ssize(varying_axes(box)) <= few_features)
        return std::make_unique<DenseTracer>(dense(restricted(network_, box)), box);
    } catch (const GaveOut&) {
      // The model itself serves in any box.
    }
    return std::make_unique<PointTracer<Scalar>>(*this);
  }

  [[nodiscard]] std::unique_ptr<const BlockClassifier> block_classifier(
      const std::vector<Marginal<Scalar>>& marginals, Meter& /*meter*/) const override {
    try {
      Restriction<Scalar> part = restricted(network_, support(marginals));
      if (part.network.inputs == 0 || part.network.terms.size() > most_terms_for_blocks) return nullptr;
      return std::make_unique<SparseSamples<Scalar>>(*this, std::move(part), marginals);
    } catch (const GaveOut&) {
      return nullptr;
    }
  }

 private:
  /// Up to either, the exact search needs no first point and no smaller box.
  static constexpr Index few_features = 2;
  static constexpr Index few_neurons = 256;
  /// An estimate's first blocks are drawn whatever the budget, and with more they would take seconds.
  static constexpr std::size_t most_terms_for_blocks = std::size_t{1} << 21;

  /// Keeps the geometry that its tracer refers to.
  class DenseTracer final : public Tracer<Scalar> {
   public:
    DenseTracer(SharedGeometry<Scalar> geometry, const Box<Scalar>& box)
        : geometry_(std::move(geometry)), tracer_(geometry_->tracer(box)) {}

    Index classify(const Vector<Scalar>& x) override { return tracer_->classify(x); }
    bool trace(const Vector<Scalar>& x, Index axis, Interval<Scalar> span,
               std::vector<Stretch<Scalar>>& stretches) override {
      return tracer_->trace(x, axis, span, stretches);
    }

   private:
    SharedGeometry<Scalar> geometry_;
    std::unique_ptr<Tracer<Scalar>> tracer_;
  };

  /// @throws GaveOut
  [[nodiscard]] std::shared_ptr<const NetworkGeometry<Scalar>> dense(const Restriction<Scalar>& part) const {
    return std::make_shared<const NetworkGeometry<Scalar>>(
        dense_network_of(part, std::ssize(network_.features())));
  }

  [[nodiscard]] Shares<Scalar> exact_shares(const Restriction<Scalar>& part,
                                            const std::vector<Marginal<Scalar>>& marginals, double width,
                                            const Effort& effort) const {
    try {
      return dense(part)->shares(marginals, width, effort);
    } catch (const GaveOut& stop) {
      return {Vector<Scalar>::Zero(part.network.outputs), stop.reason};
    }
  }

  [[nodiscard]] Hit<Scalar> exact_nearest(const Restriction<Scalar>& part, const Query<Scalar>& query,
                                          const Effort& effort) const {
    try {
      return dense(part)->exact_nearest(query, effort);
    } catch (const GaveOut& stop) {
      return {.stopped_by = stop.reason};
    }
  }

  SparseNetwork<Scalar> network_;
  bool smooth_;
};

/// The map becomes more neurons.
template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> sparse_geometry(const SparseNetwork<Scalar>& network,
                                                     const ScoreMap<Scalar>& map) {
  if (map.is_identity()) return std::make_shared<SparseGeometry<Scalar>>(network);
  SparseNeurons<Scalar> neurons = network.neurons();
  const Index first = neurons.first_output();
  const Index implied = map.weights.cols() - neurons.outputs;  // An implied score is 0.
  for (Index row = 0; row < map.weights.rows(); ++row) {
    for (Index k = 0; k < neurons.outputs; ++k) neurons.add_term(first + k, map.weights(row, implied + k));
    neurons.add_neuron(map.offsets[row]);
  }
  neurons.outputs = map.weights.rows();
  return std::make_shared<SparseGeometry<Scalar>>(
      SparseNetwork<Scalar>(std::move(neurons), network.features(), {}, network.encoding()));
}
EXPLORE_COMPILED_ONCE(sparse_geometry);

}  // namespace explore::detail
