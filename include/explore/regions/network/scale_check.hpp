#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "explore/model/network.hpp"

namespace explore::detail {

/// The point of a box that is nearest to `point`.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> closest_in(const Box<Scalar>& box, const Vector<Scalar>& point) {
  Vector<Scalar> closest = box.lower;
  for (const Index i : varying_axes(box)) closest[i] = std::clamp(point[i], box.lower[i], box.upper[i]);
  return closest;
}

/// Tells whether a box is too coarse for one frame.
///
/// A frame's tolerance is a share of the scores' terms over the whole box. Where a range or a weight is vast,
/// that share can exceed the scores themselves at points where the vast term is small or switched off. So the
/// largest varying term over the box is compared with the largest term at a few telling points. The same goes
/// for the input of a smooth activation, which bends on a scale of 1.
template <std::floating_point Scalar>
class ScaleCheck {
 public:
  using Real = Working<Scalar>;

  /// Ratios of those terms. In `double` the tolerance stays under 2.4e-7 of the scores up to the first, and
  /// under 1/16 of them up to the second.
  static constexpr Real coarse = 0x1p18;
  static constexpr Real blinding = 0x1p36;

  /// `layers` are the network's in the working precision. Both must outlive this.
  ScaleCheck(const Network<Scalar>& network, const std::vector<Layer<Real>>& layers)
      : encoding_(network.encoding()), layers_(layers) {}

  /// The feature to blame, if the box is too coarse for a frame that has to reach `origin` too. An ordinary
  /// network costs one pass over its weights.
  [[nodiscard]] std::optional<Index> vast_feature(const Box<Scalar>& box, const Vector<Scalar>& origin,
                                                  Real ratio = coarse) const {
    const auto varies = [&](const EncodedInput<Scalar>& input) {
      return !input.by_category.empty() && box.lower[input.feature] < box.upper[input.feature];
    };
    if (std::any_of(encoding_.begin(), encoding_.end(), varies)) return std::nullopt;
    const std::vector<Term> largest = largest_terms(box, origin);
    for (std::size_t n = 0; n < layers_.size(); ++n) {
      const Term& term = largest[n];
      if (!is_checked(n) || !(term.size > ratio * least_scale(n))) continue;
      for (const Vector<Scalar>& point : telling_points(box, origin, term.feature)) {
        const Real scale = scale_at(point, n);
        if (scale > 0 && term.size > ratio * scale) return term.feature;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr Index most_kinks = 64;

  /// How much one feature moves a value along one path through the network.
  struct Term {
    Real size = 0;
    Index feature = 0;
  };

  [[nodiscard]] bool is_smooth(std::size_t layer) const {
    const std::vector<Activation<Real>>& all = layers_[layer].activations;
    return std::any_of(all.begin(), all.end(), [](const Activation<Real>& f) { return f.is_smooth(); });
  }

  [[nodiscard]] bool is_checked(std::size_t layer) const {
    return layer + 1 == layers_.size() || is_smooth(layer);
  }

  /// The part of a layer's scale that is the same at every point.
  [[nodiscard]] Real least_scale(std::size_t layer) const {
    return std::max<Real>(layers_[layer].bias.cwiseAbs().maxCoeff(), is_smooth(layer) ? 1 : 0);
  }

  [[nodiscard]] Vector<Real> inputs_at(const Vector<Scalar>& x) const {
    Vector<Real> inputs(encoding_.size());
    for (Index j = 0; j < inputs.size(); ++j) inputs[j] = encoding_[j](x[encoding_[j].feature]);
    return inputs;
  }

  /// For each layer. Interval arithmetic leaves out the units that are constant on the box.
  [[nodiscard]] std::vector<Term> largest_terms(const Box<Scalar>& box, const Vector<Scalar>& origin) const {
    std::vector<Interval<Real>> spans;
    std::vector<Term> terms;
    for (const EncodedInput<Scalar>& input : encoding_) {
      const Index i = input.feature;
      spans.push_back({input(box.lower[i]), input(box.upper[i])});
      const Real extent = std::max(box.upper[i], origin[i]) - std::min(box.lower[i], origin[i]);
      terms.push_back({box.lower[i] < box.upper[i] ? extent : 0, i});
    }
    std::vector<Term> largest(layers_.size());
    for (std::size_t n = 0; n < layers_.size(); ++n) {
      const Layer<Real>& layer = layers_[n];
      Vector<Real> middle = layer.bias;
      Vector<Real> radius = Vector<Real>::Zero(middle.size());
      std::vector<Term> sums(middle.size());
      for (Index j = 0; j < layer.weights.cols(); ++j) {
        middle += layer.weights.col(j) * ((spans[j].lower + spans[j].upper) / 2);
        if (terms[j].size == 0) continue;
        for (Index i = 0; i < middle.size(); ++i) {
          const Real weight = std::abs(layer.weights(i, j));
          radius[i] += weight * (spans[j].upper - spans[j].lower) / 2;
          if (weight * terms[j].size > sums[i].size) sums[i] = {weight * terms[j].size, terms[j].feature};
        }
      }
      spans.clear();
      for (Index i = 0; i < middle.size(); ++i) {
        if (sums[i].size > largest[n].size) largest[n] = sums[i];
        const Activation<Real> f = layer.activation(i);
        spans.push_back(image(f, {middle[i] - radius[i], middle[i] + radius[i]}));
        const Real width = spans[i].upper - spans[i].lower;
        if (f.is_smooth() || width == 0) sums[i].size = std::min(sums[i].size, width);
      }
      terms = std::move(sums);
    }
    return largest;
  }

  /// Every activation is monotone but for a turn at 0 or, for GELU, near -0.75.
  [[nodiscard]] static Interval<Real> image(const Activation<Real>& f, Interval<Real> span) {
    const Real turn = f.kind == ActivationKind::gelu || f.kind == ActivationKind::gelu_tanh ? Real(-0.75) : 0;
    const Real at_turn = f(std::min(std::max(turn, span.lower), span.upper));
    const auto [least, greatest] = std::minmax({f(span.lower), at_turn, f(span.upper)});
    return {least, greatest};
  }

  /// Where terms are likely to be small: two corners, the points nearest to the origin and to raw zero, and
  /// the first layer's kinks along `feature` from the last of those.
  [[nodiscard]] std::vector<Vector<Scalar>> telling_points(const Box<Scalar>& box,
                                                           const Vector<Scalar>& origin,
                                                           Index feature) const {
    const Vector<Scalar> near_zero = closest_in<Scalar>(box, Vector<Scalar>::Zero(origin.size()));
    std::vector<Vector<Scalar>> points{closest_in(box, origin), near_zero, box.lower, box.upper};
    const Layer<Real>& first = layers_.front();
    const Vector<Real> sums = first.weights * inputs_at(near_zero) + first.bias;
    Vector<Real> slopes = Vector<Real>::Zero(sums.size());
    for (Index j = 0; j < first.weights.cols(); ++j) {
      if (encoding_[j].feature == feature) slopes += first.weights.col(j);
    }
    for (Index i = 0; i < sums.size() && std::ssize(points) < most_kinks; ++i) {
      const auto kink = static_cast<Scalar>(near_zero[feature] - sums[i] / slopes[i]);
      if (!(kink > box.lower[feature] && kink < box.upper[feature])) continue;
      points.push_back(near_zero);
      points.back()[feature] = kink;
    }
    return points;
  }

  /// The largest term of a layer's sums at x. Where all are zero, the least that a resting unit would add if
  /// it were as far on as it is off.
  [[nodiscard]] Real scale_at(const Vector<Scalar>& x, std::size_t layer) const {
    Vector<Real> values = inputs_at(x);
    Vector<Real> sums = values;
    for (std::size_t n = 0; n < layer; ++n) {
      sums = layers_[n].weights * values + layers_[n].bias;
      const Vector<Real> noise = zero_tolerance<Real> * (layers_[n].weights.cwiseAbs() * values.cwiseAbs());
      values.resize(sums.size());
      for (Index i = 0; i < sums.size(); ++i) {
        if (std::abs(sums[i]) <= noise[i]) sums[i] = 0;
        values[i] = layers_[n].activation(i)(sums[i]);
      }
    }
    Real largest = least_scale(layer);
    Real least_resting = infinity<Real>;
    for (Index j = 0; j < values.size(); ++j) {
      const Real weight = layers_[layer].weights.col(j).cwiseAbs().maxCoeff();
      const Real least_value = layer > 0 && layers_[layer - 1].activation(j).is_smooth() ? 1 : 0;
      largest = std::max(largest, weight * std::max(std::abs(values[j]), least_value));
      if (weight * sums[j] != 0) least_resting = std::min(least_resting, weight * std::abs(sums[j]));
    }
    return largest > 0 ? largest : least_resting;
  }

  const std::vector<EncodedInput<Scalar>>& encoding_;
  const std::vector<Layer<Real>>& layers_;
};

}  // namespace explore::detail
