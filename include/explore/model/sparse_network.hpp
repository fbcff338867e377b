#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/network.hpp"
#include "explore/model/sparse_neurons.hpp"

namespace explore::detail {

/// A network whose dense layers would be nearly all zeros, such as a convolutional one. It reads its inputs
/// and gives its scores as a Network does. Copies share the neurons.
template <std::floating_point Real>
class SparseNetwork : public Signature<Real> {
 public:
  using Scalar = Real;

  /// Without `features`, they have no names or ranges. Without `encoding`, feature i is input i.
  /// @throws Error if a neuron reads a later one or a number is not finite.
  explicit SparseNetwork(SparseNeurons<Scalar> neurons, std::vector<Feature<Scalar>> features = {},
                         std::vector<std::string> classes = {},
                         std::vector<EncodedInput<Scalar>> encoding = {},
                         ScoreKind score_kind = ScoreKind::softmax)
      : Signature<Scalar>(features.empty() ? Features<Scalar>(neurons.inputs) : std::move(features),
                          implied_scores(neurons.outputs) + neurons.outputs, std::move(classes)),
        neurons_(std::make_shared<const SparseNeurons<Scalar>>(std::move(neurons))),
        encoding_(std::move(encoding)),
        score_kind_(score_kind) {
    if (encoding_.empty()) {
      for (Index i = 0; i < std::ssize(this->features()); ++i) encoding_.push_back({i});
    }
    for (const EncodedInput<Scalar>& input : encoding_) {
      check_feature_index(this->features(), input.feature, "the encoding");
      if (!input.by_category.empty()) this->read_as_category(input.feature);
    }
    if (std::ssize(encoding_) != neurons_->inputs) {
      fail("the network has ", neurons_->inputs, " inputs, but is given ", encoding_.size(),
           ". Give a feature, or an entry of the encoding, for each.");
    }
    for (Index unit = neurons_->inputs; unit < neurons_->units(); ++unit) check_neuron(unit);
  }

  [[nodiscard]] const SparseNeurons<Scalar>& neurons() const { return *neurons_; }
  [[nodiscard]] const std::vector<EncodedInput<Scalar>>& encoding() const { return encoding_; }
  [[nodiscard]] ScoreKind score_kind() const { return score_kind_; }
  [[nodiscard]] Link link() const { return Link::of(score_kind_); }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const {
    const std::vector<Scalar> values = values_at(x);
    Vector<Scalar> outputs(neurons_->outputs);
    std::copy(values.end() - outputs.size(), values.end(), outputs.data());
    if (!outputs.allFinite()) fail("the model's scores overflow at this instance. Check its values.");
    return as_scores(std::move(outputs));
  }

  /// As Network::region_at. It holds a number for each unit and feature.
  /// @throws Error if the network is smooth, or if those are too many.
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    const SparseNeurons<Scalar>& all = *neurons_;
    const Index d = x.size();
    if (all.is_smooth() || all.units() * d > most_numbers_in_a_region) {
      fail("this network is smooth or too large, so its linear region at a point cannot be written down. ",
           "Use for_each_region on a box in which few features vary.");
    }
    const std::vector<Scalar> values = values_at(x);
    // Each unit as an affine function of x. The last column is constant.
    Rows<Scalar> map = Rows<Scalar>::Zero(all.units(), d + 1);
    for (Index k = 0; k < all.inputs; ++k) {
      const Index f = encoding_[k].feature;
      const bool varies = !std::isnan(x[f]) && this->features()[f].kind != FeatureKind::category;
      map(k, varies ? f : d) = varies ? 1 : values[k];
    }
    RegionSides<Scalar> sides;
    for (Index unit = all.inputs; unit < all.units(); ++unit) {
      for (const auto& term : all.terms_of(unit)) map.row(unit) += term.weight * map.row(term.unit);
      map(unit, d) += all.neuron(unit).bias;
      const Line<Scalar> piece =
          sides.hold(map.row(unit).transpose(), all.neuron(unit).activation, all.sum_at(unit, values.data()));
      map.row(unit) *= piece.slope;
      map(unit, d) += piece.offset;
    }
    return sides.region_of(as_scores(Rows<Scalar>(map.bottomRows(all.outputs))));
  }

 private:
  static constexpr Index most_numbers_in_a_region = Index{1} << 26;

  void check_neuron(Index unit) const {
    const auto& neuron = neurons_->neuron(unit);
    const Activation<Scalar>& f = neuron.activation;
    bool is_finite = std::isfinite(neuron.bias);
    for (const auto& term : neurons_->terms_of(unit)) {
      is_finite = is_finite && std::isfinite(term.weight);
      if (term.unit < 0 || term.unit >= std::min(unit, neurons_->first_output())) {
        fail("unit ", unit, " reads unit ", term.unit,
             ". A neuron may read only inputs, and hidden neurons that come before it.");
      }
    }
    if (!is_finite) fail("unit ", unit, " has a weight or bias that is not finite. Export the model again.");
    if (!std::isfinite(f.slope) || !(f.lower <= f.upper) || !std::isfinite(f(0))) {
      fail("unit ", unit, " has an activation with the slope ", f.slope, " and the limits ", f.lower, " and ",
           f.upper, ". Give a finite slope, and the lower limit first.");
    }
    if (unit >= neurons_->first_output() && f.kind != ActivationKind::identity)
      fail("unit ", unit, " gives a score, but has an activation. End with a layer of identity neurons.");
  }

  /// Of each unit.
  [[nodiscard]] std::vector<Scalar> values_at(const Vector<Scalar>& x) const {
    check_instance(this->features(), x);
    const SparseNeurons<Scalar>& all = *neurons_;
    std::vector<Scalar> values(all.units());
    for (Index k = 0; k < all.inputs; ++k) {
      values[k] = encoding_[k](x[encoding_[k].feature]);
      if (std::isnan(values[k])) {
        fail(mention(this->features(), encoding_[k].feature),
             " is missing, and the network's encoding has no value for that. Give a value.");
      }
    }
    for (Index unit = all.inputs; unit < all.units(); ++unit)
      values[unit] = all.neuron(unit).activation(all.sum_at(unit, values.data()));
    return values;
  }

  std::shared_ptr<const SparseNeurons<Scalar>> neurons_;
  std::vector<EncodedInput<Scalar>> encoding_;
  ScoreKind score_kind_;
};

/// The same function, without the zeros and without the neurons that only carry a value.
template <std::floating_point Scalar>
[[nodiscard]] SparseNetwork<Scalar> sparse_network_of(const Network<Scalar>& network) {
  using Term = typename SparseNeurons<Scalar>::Term;
  SparseNeurons<Scalar> sparse{.inputs = std::ssize(network.encoding())};
  std::vector<Index> units(sparse.inputs);  // Of the layer before.
  std::iota(units.begin(), units.end(), 0);
  for (const Layer<Scalar>& layer : network.layers()) {
    std::vector<std::vector<Term>> rows(layer.bias.size());
    for (Index j = 0; j < layer.weights.cols(); ++j) {  // In the order of memory.
      for (Index i = 0; i < layer.weights.rows(); ++i) {
        if (layer.weights(i, j) != 0)
          rows[i].push_back({static_cast<std::int32_t>(units[j]), layer.weights(i, j)});
      }
    }
    units.clear();
    for (Index i = 0; i < std::ssize(rows); ++i) {
      const bool only_carries = rows[i].size() == 1 && rows[i][0].weight == 1 && layer.bias[i] == 0 &&
                                layer.activation(i).kind == ActivationKind::identity;
      if (only_carries) {
        units.push_back(rows[i][0].unit);
      } else {
        sparse.terms.insert(sparse.terms.end(), rows[i].begin(), rows[i].end());
        units.push_back(sparse.add_neuron(layer.bias[i], layer.activation(i)));
      }
    }
  }
  for (const Index unit : units) {
    sparse.add_term(unit, 1);
    sparse.add_neuron(0);
  }
  sparse.outputs = std::ssize(units);
  return SparseNetwork<Scalar>(std::move(sparse), network.features(), network.classes(), network.encoding(),
                               network.score_kind());
}

/// Whether it is so large, and so full of zeros, that it runs much faster as a SparseNetwork.
template <std::floating_point Scalar>
[[nodiscard]] bool is_better_sparse(const Network<Scalar>& network) {
  constexpr Index many_weights = Index{1} << 21;
  constexpr Index weights_for_each_used = 8;
  Index weights = 0;
  for (const Layer<Scalar>& layer : network.layers()) weights += layer.weights.size();
  if (weights < many_weights) return false;
  Index used = 0;
  for (const Layer<Scalar>& layer : network.layers()) used += (layer.weights.array() != 0).count();
  return used * weights_for_each_used <= weights;
}

}  // namespace explore::detail
