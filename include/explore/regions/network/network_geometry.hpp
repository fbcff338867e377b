#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "explore/model/decision.hpp"
#include "explore/regions/network/by_parts.hpp"
#include "explore/regions/network/lowering.hpp"
#include "explore/regions/network/network_coalitions.hpp"
#include "explore/regions/network/network_lanes.hpp"
#include "explore/regions/network/network_search.hpp"
#include "explore/regions/network/network_shares.hpp"
#include "explore/regions/network/network_tracer.hpp"
#include "explore/regions/network/region_count.hpp"
#include "explore/regions/point_tracer.hpp"
#include "explore/regions/sparse/sparse_search.hpp"

namespace explore::detail {

template <std::floating_point Scalar>
class NetworkGeometry final : public ModelGeometry<Scalar> {
 public:
  using Real = Working<Scalar>;

  explicit NetworkGeometry(Network<Scalar> network)
      : network_(std::move(network)), smooth_(network_.is_smooth()) {
    for (const Layer<Scalar>& layer : network_.layers()) {
      layers_.push_back({layer.weights.template cast<Real>(), layer.bias.template cast<Real>()});
      for (const Activation<Scalar>& f : layer.activations)
        layers_.back().activations.push_back({f.kind, f.slope, f.lower, f.upper});
    }
  }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override { return network_.scores(x); }
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const override {
    return network_.region_at(x);
  }
  [[nodiscard]] Abilities abilities() const override { return {.exact = !smooth_}; }
  [[nodiscard]] Makeup<Scalar> makeup() const override { return &network_; }
  [[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> coalitions() const override {
    return network_coalitions(network_);
  }

  [[nodiscard]] Count for_each_piece(const Box<Scalar>& box, const Effort& effort,
                                     const PieceVisitor<Scalar>& visit) const override {
    const Frame<Scalar> frame(box);
    Count count;
    try {
      const Lowered<Real> lowered = lower(frame, effort.meter, segments_for(frame));
      Walk<Real> walk(effort.engine, effort.meter, Pruning::none);
      DualSimplex<Real> simplex;
      const auto descend = [&](const auto& self, const Cell<Real>& cell) -> void {
        if (!cell.is_linear()) return walk.split(cell, [&](const Cell<Real>& part) { self(self, part); });
        Piece<Scalar> piece = describe_piece(frame, facets_of(cell, walk), cell.network.linear_scores(),
                                             lowered.shift, simplex);
        piece.score_error = static_cast<Scalar>(lowered.score_error);
        ++count.regions;
        if (!visit(piece)) throw GaveOut(StopReason::cancelled);
        walk.work().charge(1 << 16);
      };
      descend(descend, walk.root(lowered.network).cell);
      count.stopped_by = std::nullopt;
    } catch (const GaveOut& stop) {
      count.stopped_by = stop.reason;
    }
    return count;
  }

  [[nodiscard]] Count count_regions(const Box<Scalar>& box, const Effort& effort) const override {
    const Frame<Scalar> frame(box);
    try {
      return count_network_regions(lower(frame, effort.meter, segments_for(frame)).network, effort);
    } catch (const GaveOut& stop) {
      return {1, stop.reason};
    }
  }

  [[nodiscard]] Shares<Scalar> shares(const std::vector<Marginal<Scalar>>& marginals, double width,
                                      const Effort& effort) const override {
    const Box<Scalar> box = without_unread_features(support(marginals));
    const auto shares_in = [&](const Box<Scalar>& part) { return shares_in_one_frame(part, width, effort); };
    if (!needs_parts(scales_, box, box.lower, effort.meter)) return shares_in(box);
    return shares_by_parts(scales_, box, std::ssize(network_.classes()), effort.meter, shares_in);
  }

  [[nodiscard]] Hit<Scalar> nearest(const Query<Scalar>& query, const Effort& effort) const override {
    Hit<Scalar> hit = exact_nearest(query, effort);
    if (hit.stopped_by != StopReason::capacity || hit.found()) return hit;
    try {
      const Restriction<Scalar> part = restricted(sparse_network_of(network_), query.box);
      return SparseSearch<Scalar>(part, query, effort)
          .run([&](const Query<Scalar>& near, const Effort& rest) { return exact_nearest(near, rest); });
    } catch (const GaveOut& stop) {
      return {.stopped_by = stop.reason};
    }
  }

  /// As nearest, but it stops for `capacity`, with nothing, if too many neurons bend within the box.
  [[nodiscard]] Hit<Scalar> exact_nearest(const Query<Scalar>& query, const Effort& effort) const {
    const auto search = [&](const Query<Scalar>& part) { return nearest_in_one_frame(part, effort); };
    if (!needs_parts(scales_, query.box, query.origin, effort.meter)) return search(query);
    return NearestByParts<Scalar>(scales_, query, search).run(effort.meter);
  }

  [[nodiscard]] std::unique_ptr<Tracer<Scalar>> tracer(const Box<Scalar>& box) const override {
    if (scales_.vast_feature(box, box.lower, scales_.blinding))
      return std::make_unique<PointTracer<Scalar>>(*this);
    const Frame<Scalar> frame(box);
    const Budget brief{.seconds = 0, .cells = max_tracer_cells};
    Meter meter(brief);
    try {
      return std::make_unique<NetworkTracer<Scalar>>(lower(frame, meter).network, frame);
    } catch (const GaveOut&) {
      return std::make_unique<PointTracer<Scalar>>(*this);
    }
  }

  [[nodiscard]] std::unique_ptr<const BlockClassifier> block_classifier(
      const std::vector<Marginal<Scalar>>& marginals, Meter& meter) const override {
    const Box<Scalar> box = support(marginals);
    const Frame<Scalar> frame(box);
    const bool is_normal =
        std::any_of(marginals.begin(), marginals.end(), [](const auto& one) { return one.is_normal(); });
    const bool prefers_lines =
        !smooth_ && frame.dimension() <= (is_normal ? normal_lines_until : lines_until);
    if (prefers_lines || scales_.vast_feature(box, box.lower, scales_.blinding)) return nullptr;
    try {
      return std::make_unique<NetworkLanes<Scalar>>(*this, lower(frame, meter).network, frame, marginals,
                                                    widest_vector_unit());
    } catch (const GaveOut&) {
      return nullptr;
    }
  }

 private:
  /// In so few features, integrating along one of them gains more than vector lanes do.
  static constexpr Index lines_until = 2;
  static constexpr Index normal_lines_until = 6;  ///< A normal quantile costs more than a small network.
  /// A cell is one input of a wide layer here. A larger network is faster run as it is.
  static constexpr std::uint64_t max_tracer_cells = 512;

  [[nodiscard]] Lowered<Real> lower(const Frame<Scalar>& frame, Meter& meter, int segments = 0) const {
    BatchedMeter work(meter);
    return Lowering<Scalar>::run(network_, layers_, frame, work, segments);
  }

  [[nodiscard]] Shares<Scalar> shares_in_one_frame(const Box<Scalar>& box, double width,
                                                   const Effort& effort) const {
    const Frame<Scalar> frame(box);
    try {
      const Shares<Real> found = network_shares(lower(frame, effort.meter).network, width, effort);
      return {found.proven.template cast<Scalar>(), found.stopped_by};
    } catch (const GaveOut& stop) {
      return {Vector<Scalar>::Zero(std::ssize(network_.classes())), stop.reason};
    }
  }

  [[nodiscard]] Hit<Scalar> nearest_in_one_frame(const Query<Scalar>& query, const Effort& effort) const {
    const Frame<Scalar> frame(query.box, query.origin);
    try {
      const Lowered<Real> lowered = lower(frame, effort.meter);
      LocalQuery<Real> local(query, frame, lowered.shift);
      if (query.ties_win) local.lead -= lowered.rounding;
      return NetworkSearch<Real>(lowered.network, local, grid_of(query, frame), effort).run(frame);
    } catch (const GaveOut& stop) {
      return {.stopped_by = stop.reason};
    }
  }

  /// The regions grow as the d-th power of the segments that stand in for each smooth activation.
  [[nodiscard]] static int segments_for(const Frame<Scalar>& frame) {
    return frame.dimension() <= 2 ? 24 : 2;
  }

  /// Fixing a feature that no neuron reads changes no share.
  [[nodiscard]] Box<Scalar> without_unread_features(const Box<Scalar>& box) const {
    Box<Scalar> result{box.lower, box.lower};
    for (Index i = 0; i < std::ssize(network_.encoding()); ++i) {
      const Index feature = network_.encoding()[i].feature;
      if (!layers_.front().weights.col(i).isZero(0)) result.upper[feature] = box.upper[feature];
    }
    return result;
  }

  /// The visited cell's polytope, without the cuts that later ones made redundant.
  [[nodiscard]] static Halfspaces<Real> facets_of(const Cell<Real>& cell, Walk<Real>& walk) {
    const Halfspaces<Real>& path = walk.polytope();
    const Index d = path.dimension();
    Halfspaces<Real> result = Halfspaces<Real>::unit_cube(d);
    if (cell.listed) {
      for (FacetMask rest = cell.vertices.facets(); rest != 0; rest &= rest - 1) {
        if (const Index label = cell.vertices.label(std::countr_zero(rest)); label >= 2 * d)
          result.add(path.row(label - 2 * d));
      }
      return result;
    }
    return path;
  }

  Network<Scalar> network_;
  std::vector<Layer<Real>> layers_;
  ScaleCheck<Scalar> scales_{network_, layers_};
  bool smooth_;
};

/// The map becomes one more layer.
template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> network_geometry(const Network<Scalar>& network,
                                                      const ScoreMap<Scalar>& map) {
  if (map.is_identity()) return std::make_shared<NetworkGeometry<Scalar>>(network);
  std::vector<Layer<Scalar>> layers = network.layers();
  const Index outputs = layers.back().bias.size();
  layers.push_back({map.weights.rightCols(outputs), map.offsets});  // An implied score is 0.
  return std::make_shared<NetworkGeometry<Scalar>>(
      Network<Scalar>(std::move(layers), network.features(), {}, network.encoding()));
}
EXPLORE_COMPILED_ONCE(network_geometry);

}  // namespace explore::detail
