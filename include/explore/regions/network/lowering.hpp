#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/model/network.hpp"
#include "explore/regions/frame.hpp"
#include "explore/regions/network/reduced_network.hpp"

namespace explore::detail {

/// The most numbers that one reduced network may hold: 64 MB of doubles.
inline constexpr Index max_reduced_size = Index{1} << 23;

template <std::floating_point Real>
struct Lowered {
  ReducedNetwork<Real> network;
  Real shift = 0;        ///< The true scores are its outputs plus this, which keeps a large common part out.
  Real score_error = 0;  ///< Where smooth neurons were replaced by segments.
  Real rounding = 0;     ///< About how far the model's own arithmetic may move a score.
};

/// Rewrites a network's layers as a ReducedNetwork over a box.
///
/// Constants are summed in extended precision before anything is scaled, so that a feature far from the
/// origin costs no accuracy. Each hinge is scaled by a power of two to the size of its terms.
template <std::floating_point Scalar>
class Lowering {
 public:
  using Real = Working<Scalar>;

  /// `layers` are the network's in the working precision, and must outlive the result. If `segments` is
  /// positive, each smooth activation is replaced by that many.
  /// @throws GaveOut if the meter runs out or the result is too large.
  [[nodiscard]] static Lowered<Real> run(const Network<Scalar>& network,
                                         const std::vector<Layer<Real>>& layers, const Frame<Scalar>& frame,
                                         BatchedMeter& work, int segments = 0) {
    Lowering lowering(frame, work, segments);
    std::vector<Value> values = lowering.read_inputs(network, frame);
    for (const Layer<Real>& layer : layers) {
      values = lowering.apply_weights(layer, values);
      for (Index i = 0; i < std::ssize(values); ++i) {
        lowering.activate(values[i], layer.activations.empty()
                                         ? nullptr
                                         : &layer.activations[layer.activations.size() == 1 ? 0 : i]);
      }
    }
    values.insert(values.begin(), implied_scores(std::ssize(values)), Value{});
    return lowering.finish(values);
  }

 private:
  using Neuron = typename ReducedNetwork<Real>::Neuron;

  /// constant + dense . (columns) + sum of weight * (one column), where the columns are laid out as in a row.
  struct Value {
    long double constant = 0;
    std::vector<Real> dense{};
    std::vector<std::pair<Index, Real>> sparse{};
    Real spread = 0;  ///< The size of its varying terms before they cancel, as a root of a sum of squares.
    Real bulk = 0;    ///< The same for the constant.
    Real error = 0;

    [[nodiscard]] Real magnitude() const {
      return spread + std::abs(static_cast<Real>(constant)) + bulk * constant_precision;
    }
  };
  static constexpr Real constant_precision =
      std::numeric_limits<long double>::epsilon() / std::numeric_limits<Real>::epsilon() / 256;
  static constexpr Real rounding_of_terms = 16 * static_cast<Real>(std::numeric_limits<Scalar>::epsilon());

  Lowering(const Frame<Scalar>& frame, BatchedMeter& work, int segments)
      : d_(frame.dimension()), first_(padded(d_ + 1)), work_(work), segments_(segments), columns_(first_) {
    const Halfspaces<Real> box = frame.box();
    for (Index k = 0; k < d_; ++k) columns_[k] = {box.lower[k], box.upper[k]};
  }

  [[nodiscard]] std::vector<Value> read_inputs(const Network<Scalar>& network,
                                               const Frame<Scalar>& frame) const {
    std::vector<Index> coordinate(frame.origin().size(), -1);
    for (Index k = 0; k < d_; ++k) coordinate[frame.axis(k)] = k;
    std::vector<Value> values;
    for (const EncodedInput<Scalar>& input : network.encoding()) {
      Value value{input(frame.origin()[input.feature])};
      if (const Index k = coordinate[input.feature]; k >= 0) {
        if (!input.by_category.empty()) {
          throw GaveOut(StopReason::outlook);  // A table of categories is not affine in their code.
        }
        value.sparse = {{k, frame.scale(k)}};
        value.spread = frame.scale(k);
      }
      values.push_back(std::move(value));
    }
    return values;
  }

  [[nodiscard]] std::vector<Value> apply_weights(const Layer<Real>& layer, const std::vector<Value>& inputs) {
    const Index count = layer.weights.rows();
    const Index width = std::ssize(columns_);
    if (count * width > max_reduced_size) throw GaveOut(StopReason::capacity);
    std::vector<Value> sums(count);
    for (Index i = 0; i < count; ++i) sums[i] = {layer.bias[i], std::vector<Real>(width)};
    for (Index j = 0; j < std::ssize(inputs); ++j) {
      const Value& input = inputs[j];
      if (count * width > 4096) work_.charge(count * (8 + std::ssize(input.dense)));
      const Real size = std::abs(static_cast<Real>(input.constant)) + input.bulk;
      if (size == 0 && input.spread == 0 && input.error == 0) continue;
      for (Index i = 0; i < count; ++i) {
        const Real weight = layer.weights(i, j);
        if (weight == 0) continue;
        Value& sum = sums[i];
        sum.constant += weight * input.constant;
        add_scaled(sum.dense.data(), input.dense.data(), weight, std::ssize(input.dense));
        for (const auto& [column, factor] : input.sparse) sum.dense[column] += weight * factor;
        sum.spread = grown(sum.spread, weight * input.spread);
        sum.bulk = std::max(sum.bulk, std::abs(weight) * size);
        sum.error += std::abs(weight) * input.error;
      }
    }
    return sums;
  }

  /// About hypot(a, b), and safe from underflow, at a tenth of the cost.
  static Real grown(Real a, Real b) {
    const Real large = std::max(a, std::abs(b));
    const Real small = std::min(a, std::abs(b));
    return large > 0 ? large + small * (small / large) / 2 : 0;
  }

  [[nodiscard]] Interval<Real> range(const Value& value) const {
    Interval<Real> result{static_cast<Real>(value.constant), static_cast<Real>(value.constant)};
    for (std::size_t c = 0; c < value.dense.size(); ++c) {
      result.lower += std::min(value.dense[c] * columns_[c].lower, value.dense[c] * columns_[c].upper);
      result.upper += std::max(value.dense[c] * columns_[c].lower, value.dense[c] * columns_[c].upper);
    }
    if (!std::isfinite(result.upper - result.lower)) throw GaveOut(StopReason::arithmetic);
    return result;
  }

  /// f(z) = start + slope * z + sum of bend * max(z - knot, 0).
  struct Bends {
    Real start = 0;
    Real slope = 0;
    std::vector<std::pair<Real, Real>> knots{};
    Real error = 0;
  };

  [[nodiscard]] Bends bends_of(const Activation<Real>& f, const Value& z) const {
    if (f.kind == ActivationKind::relu) return {0, 0, {{0, 1}}};
    if (f.kind == ActivationKind::leaky_relu) return {0, f.slope, {{0, 1 - f.slope}}};
    if (f.kind == ActivationKind::clip) {
      Bends bends = std::isinf(f.lower) ? Bends{0, 1} : Bends{f.lower, 0, {{f.lower, 1}}};
      if (f.lower == f.upper) return {f.lower};
      if (!std::isinf(f.upper)) bends.knots.emplace_back(f.upper, -1);
      return bends;
    }
    return segments_of(f, z);
  }

  /// Chords between knots that are evenly spaced where the function bends, with one at 0.
  [[nodiscard]] Bends segments_of(const Activation<Real>& f, const Value& z) const {
    const Interval<Real> span = range(z);
    const Real start = std::clamp(Real(-6), span.lower, span.upper);
    const Real end = std::clamp(Real(6), span.lower, span.upper);
    std::vector<Real> knots{span.lower, span.upper};
    for (int s = 0; s <= segments_; ++s)
      knots.push_back(std::lerp(start, end, static_cast<Real>(s) / static_cast<Real>(segments_)));
    if (f.kind == ActivationKind::elu) knots.push_back(std::clamp(Real(0), span.lower, span.upper));
    std::sort(knots.begin(), knots.end());
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    Bends bends{f(span.lower)};
    Real slope = 0;
    for (std::size_t s = 0; s + 1 < knots.size(); ++s) {
      const Line<Real> line = relax(f, {knots[s], knots[s + 1]});
      const Real off_chord = std::abs(line.offset + line.slope * knots[s] - f(knots[s]));
      bends.error = std::max(bends.error, line.error + off_chord);
      bends.knots.emplace_back(knots[s], line.slope - std::exchange(slope, line.slope));
    }
    return bends;
  }

  void activate(Value& value, const Activation<Real>* f) {
    if (f == nullptr || f->kind == ActivationKind::identity) return;
    const Interval<Real> span = range(value);
    if (f->is_smooth() && segments_ == 0 && span.lower < span.upper) {
      const Line<Real> line = relax(*f, span);
      const Real ends[] = {line.slope * span.lower + line.offset, line.slope * span.upper + line.offset};
      const Interval<Real> output{std::min(ends[0], ends[1]) - line.error,
                                  std::max(ends[0], ends[1]) + line.error};
      const Index column = add_neuron(value, 0, 1, {0, 0, span, f}, output);
      value = {0, {}, {{column, 1}}, std::max(-output.lower, output.upper)};
      return;
    }
    const Bends bends = bends_of(*f, value);
    Value result{bends.start};
    Real slope = bends.slope;
    for (const auto& [knot, bend] : bends.knots) {
      if (bend == 0) continue;
      const Real size =
          value.spread + std::abs(static_cast<Real>(value.constant - knot)) + value.bulk * constant_precision;
      const Real scale = std::ldexp(Real(1), std::ilogb(std::max(size, std::numeric_limits<Real>::min())));
      const Interval<Real> scaled{(span.lower - knot) / scale, (span.upper - knot) / scale};
      const Side side = side_of(scaled);
      if (side == Side::on) {
        slope += bend;
        result.constant -= static_cast<long double>(bend) * knot;
      } else if (side == Side::open) {
        result.sparse.emplace_back(add_neuron(value, knot, scale, {0, 0, scaled}, {0, scaled.upper}),
                                   bend * scale);
        result.spread = grown(result.spread, bend * size);
      }
    }
    if (slope != 0) {
      result.constant += slope * value.constant;
      result.dense = std::move(value.dense);
      for (Real& weight : result.dense) weight *= slope;
      result.spread = grown(result.spread, slope * value.spread);
      result.bulk = std::abs(slope) * value.bulk;
    }
    // No activation here is steeper than this; GELU's slope reaches 1.13.
    const Real steepest = f->kind == ActivationKind::sigmoid ? Real(0.25)
                          : f->kind >= ActivationKind::gelu  ? Real(1.13)
                                                             : 1;
    result.error = bends.error + value.error * std::max(steepest, std::abs(f->slope));
    value = std::move(result);
  }

  /// Returns its column.
  Index add_neuron(const Value& z, Real knot, Real scale, Neuron neuron, Interval<Real> output) {
    std::vector<Real> row = z.dense;
    row[d_] = static_cast<Real>(z.constant - knot);
    for (Real& weight : row) weight /= scale;
    while (std::ssize(row) > first_ && row.back() == 0) row.pop_back();
    neuron.id = static_cast<std::int32_t>(neurons_.size());
    neuron.inputs = static_cast<std::int32_t>(std::ssize(row) - first_);
    neurons_.push_back(neuron);
    rows_.push_back(std::move(row));
    columns_.push_back(output);
    if (std::ssize(neurons_) * std::ssize(columns_) > max_reduced_size) throw GaveOut(StopReason::capacity);
    return std::ssize(columns_) - 1;
  }

  [[nodiscard]] Lowered<Real> finish(std::vector<Value>& scores) {
    Lowered<Real> result;
    ReducedNetwork<Real>& network = result.network;
    network.reset(d_, std::ssize(neurons_), std::ssize(scores));
    network.neurons = neurons_;
    for (Index r = 0; r < network.size(); ++r) std::copy(rows_[r].begin(), rows_[r].end(), network.row(r));
    const auto top = std::max_element(scores.begin(), scores.end(),
                                      [](const Value& a, const Value& b) { return a.constant < b.constant; });
    result.shift = static_cast<Real>(top->constant);
    for (Index k = 0; k < std::ssize(scores); ++k) {
      Value& score = scores[k];
      Real* row = network.output_row(k);
      result.rounding = std::max(result.rounding, (score.magnitude() + score.bulk) * rounding_of_terms);
      score.constant -= result.shift;
      std::copy(score.dense.begin(), score.dense.end(), row);
      for (const auto& [column, factor] : score.sparse) row[column] += factor;
      row[d_] = static_cast<Real>(score.constant);
      if (!std::isfinite(score.magnitude())) throw GaveOut(StopReason::arithmetic);
      network.outputs.push_back({k, std::max(score.magnitude(), std::numeric_limits<Real>::min())});
      result.score_error = std::max(result.score_error, score.error);
    }
    return result;
  }

  Index d_;
  Index first_;
  BatchedMeter& work_;
  int segments_;
  std::vector<Interval<Real>> columns_;  ///< The range of each column's value.
  std::vector<Neuron> neurons_;
  std::vector<std::vector<Real>> rows_;
};

}  // namespace explore::detail
