#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/model/activation.hpp"
#include "explore/model/concepts.hpp"
#include "explore/model/region_sides.hpp"
#include "explore/model/signature.hpp"

namespace explore {

static_assert(detail::meet_vectors<Activation<float>, Activation<double>, Activation<long double>>());

/// Gives activation(weights * input + bias).
template <std::floating_point Scalar>
struct Layer {
  Matrix<Scalar> weights;  ///< A row for each neuron.
  Vector<Scalar> bias;
  /// None (the identity), one for all neurons, or one for each. Identity neurons beside others carry
  /// values forward, which is how skip connections and max pooling are written.
  std::vector<Activation<Scalar>> activations{};

  [[nodiscard]] Activation<Scalar> activation(Index neuron) const {
    return activations.empty() ? Activation<Scalar>{} : activations[activations.size() == 1 ? 0 : neuron];
  }
};

/// How one input of the first layer is read from an instance: imputing and encoding.
template <std::floating_point Scalar>
struct EncodedInput {
  Index feature = 0;
  /// For a category: the input's value for the codes 0, 1, 2, ..., and last for an unknown category.
  /// Empty for a number, which is passed on as it is.
  std::vector<Scalar> by_category{};
  Scalar if_missing = missing<Scalar>;

  [[nodiscard]] Scalar operator()(Scalar value) const {
    if (std::isnan(value)) return if_missing;
    if (by_category.empty()) return value;
    const bool known = value >= 0 && value < static_cast<Scalar>(by_category.size());
    return known ? by_category[static_cast<std::size_t>(value)] : by_category.back();
  }
};

/// A feed-forward network, or with one layer a linear classifier. Its scores are the last layer's outputs;
/// a single output z gives the scores (0, z).
template <std::floating_point Real>
class Network : public detail::Signature<Real> {
 public:
  using Scalar = Real;

  /// Without `features`, they have no names or ranges. Without `encoding`, feature i is input i.
  /// @throws Error if shapes disagree or a number is not finite.
  explicit Network(std::vector<Layer<Scalar>> layers, std::vector<Feature<Scalar>> features = {},
                   std::vector<std::string> classes = {}, std::vector<EncodedInput<Scalar>> encoding = {},
                   ScoreKind score_kind = ScoreKind::softmax)
      : detail::Signature<Scalar>(features_or_default(layers, std::move(features)), class_count(layers),
                                  std::move(classes)),
        layers_(std::move(layers)),
        encoding_(std::move(encoding)),
        score_kind_(score_kind) {
    if (encoding_.empty()) {
      for (Index i = 0; i < std::ssize(this->features()); ++i) encoding_.push_back({i});
    }
    for (const EncodedInput<Scalar>& input : encoding_) {
      detail::check_feature_index(this->features(), input.feature, "the encoding");
      if (!input.by_category.empty()) this->read_as_category(input.feature);
    }
    Index inputs = std::ssize(encoding_);
    for (std::size_t k = 0; k < layers_.size(); ++k) {
      check_layer(k, inputs);
      inputs = layers_[k].weights.rows();
    }
  }

  [[nodiscard]] const std::vector<Layer<Scalar>>& layers() const { return layers_; }
  /// One entry for each input of the first layer.
  [[nodiscard]] const std::vector<EncodedInput<Scalar>>& encoding() const { return encoding_; }

  [[nodiscard]] ScoreKind score_kind() const { return score_kind_; }
  [[nodiscard]] Link link() const { return Link::of(score_kind_); }

  /// A smooth network has no linear regions of its own, and its answers are `bounded`.
  [[nodiscard]] bool is_smooth() const {
    return std::any_of(layers_.begin(), layers_.end(), [](const Layer<Scalar>& layer) {
      return std::any_of(layer.activations.begin(), layer.activations.end(),
                         [](const Activation<Scalar>& f) { return f.is_smooth(); });
    });
  }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const {
    Vector<Scalar> values = encode(x);
    for (const Layer<Scalar>& layer : layers_) {
      Vector<Scalar> next = layer.bias;
      next.noalias() += layer.weights * values;
      for (Index i = 0; i < next.size(); ++i) next[i] = layer.activation(i)(next[i]);
      values = std::move(next);
    }
    if (!values.allFinite()) detail::fail("the model's scores overflow at this instance. Check its values.");
    return detail::as_scores(std::move(values));
  }

  /// The region of x's activation pattern, with one row for each neuron's side, redundant ones included.
  /// @throws Error if the network is smooth.
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const {
    if (is_smooth()) {
      detail::fail(
          "a network with smooth activations has no linear region at a point. Use for_each_region, "
          "which replaces them by segments of known error.");
    }
    const Index d = x.size();
    Vector<Scalar> values = encode(x);
    // The first layer's sums as affine functions of x. The last column is constant.
    detail::Rows<Scalar> map = detail::Rows<Scalar>::Zero(layers_[0].bias.size(), d + 1);
    for (Index i = 0; i < values.size(); ++i) {
      const Index f = encoding_[i].feature;
      const bool varies = !std::isnan(x[f]) && this->features()[f].kind != FeatureKind::category;
      map.col(varies ? f : d) += (varies ? 1 : values[i]) * layers_[0].weights.col(i);
    }
    detail::RegionSides<Scalar> sides;
    for (const Layer<Scalar>& layer : layers_) {
      values = (layer.weights * values + layer.bias).eval();
      if (&layer != &layers_[0]) map = layer.weights.lazyProduct(map).eval();
      map.col(d) += layer.bias;
      for (Index i = 0; i < values.size(); ++i) {
        const detail::Line<Scalar> piece = sides.hold(map.row(i).transpose(), layer.activation(i), values[i]);
        values[i] = piece.slope * values[i] + piece.offset;
        map.row(i) *= piece.slope;
        map(i, d) += piece.offset;
      }
    }
    return sides.region_of(detail::as_scores(std::move(map)));
  }

 private:
  static Index class_count(const std::vector<Layer<Scalar>>& layers) {
    // A network without outputs is refused for that, and not for its classes.
    const Index outputs = layers.empty() ? 1 : std::max<Index>(1, layers.back().weights.rows());
    return detail::implied_scores(outputs) + outputs;
  }

  static std::vector<Feature<Scalar>> features_or_default(const std::vector<Layer<Scalar>>& layers,
                                                          std::vector<Feature<Scalar>> features) {
    if (layers.empty()) detail::fail("the network has no layers. Give it at least one.");
    if (features.empty()) features.resize(layers.front().weights.cols());
    return features;
  }

  void check_layer(std::size_t k, Index inputs) const {
    const Layer<Scalar>& layer = layers_[k];
    const Index neurons = layer.weights.rows();
    if (neurons == 0) detail::fail("layer ", k, " has no neurons. Give its weights a row for each output.");
    if (layer.weights.cols() != inputs) {
      detail::fail("layer ", k, " has weights for ", layer.weights.cols(), " inputs, but is given ", inputs,
                   ". Its weights need a row for each output and a column for each input.");
    }
    if (layer.bias.size() != neurons) {
      detail::fail("layer ", k, " has ", layer.bias.size(), " biases for ", neurons,
                   " neurons. Give one for each.");
    }
    if (layer.activations.size() > 1 && std::ssize(layer.activations) != neurons) {
      detail::fail("layer ", k, " has ", layer.activations.size(), " activations for ", neurons,
                   " neurons. Give one for all, or one for each.");
    }
    if (!layer.weights.allFinite() || !layer.bias.allFinite()) {
      detail::fail("layer ", k, " has a weight or bias that is not finite. Export the model again.");
    }
    for (const Activation<Scalar>& f : layer.activations) {
      const bool ordered = f.lower <= f.upper && std::isfinite(f(0));
      if (!std::isfinite(f.slope) || !ordered) {
        detail::fail("layer ", k, " has an activation with the slope ", f.slope, " and the limits ", f.lower,
                     " and ", f.upper, ". Give a finite slope, and the lower limit first.");
      }
    }
  }

  [[nodiscard]] Vector<Scalar> encode(const Vector<Scalar>& x) const {
    detail::check_instance(this->features(), x);
    Vector<Scalar> inputs(std::ssize(encoding_));
    for (Index i = 0; i < inputs.size(); ++i) {
      inputs[i] = encoding_[i](x[encoding_[i].feature]);
      if (std::isnan(inputs[i])) {
        detail::fail(detail::mention(this->features(), encoding_[i].feature),
                     " is missing, and the network's encoding has no value for that. Give a value.");
      }
    }
    return inputs;
  }

  std::vector<Layer<Scalar>> layers_;
  std::vector<EncodedInput<Scalar>> encoding_;
  ScoreKind score_kind_;
};

}  // namespace explore
