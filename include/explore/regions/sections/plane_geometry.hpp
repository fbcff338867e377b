#pragma once

#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "explore/regions/model_kinds.hpp"
#include "explore/regions/sections/class_cells.hpp"

// A model on a plane is a model of the same kind, whose two features are the plane's coordinates.
namespace explore::detail {

/// The inputs of a network's first layer, as a linear layer on the plane's coordinates.
template <std::floating_point Scalar>
[[nodiscard]] Layer<Scalar> inputs_on(const ObliquePlane<Scalar>& plane,
                                      const std::vector<EncodedInput<Scalar>>& encoding) {
  Layer<Scalar> inputs{Matrix<Scalar>(std::ssize(encoding), 2), Vector<Scalar>(std::ssize(encoding))};
  for (Index k = 0; k < std::ssize(encoding); ++k) {
    const PlanePoint slope = plane.slope_of(encoding[k].feature);
    inputs.weights.row(k) << static_cast<Scalar>(slope.x), static_cast<Scalar>(slope.y);
    inputs.bias[k] = encoding[k](plane.origin[encoding[k].feature]);
  }
  return inputs;
}

template <std::floating_point Scalar>
[[nodiscard]] Network<Scalar> on_plane(const Network<Scalar>& network, const ObliquePlane<Scalar>& plane) {
  const Layer<Scalar> inputs = inputs_on(plane, network.encoding());
  std::vector<Layer<Scalar>> layers = network.layers();
  layers[0].bias += layers[0].weights * inputs.bias;
  layers[0].weights = layers[0].weights.lazyProduct(inputs.weights).eval();
  return Network<Scalar>(std::move(layers));
}

template <std::floating_point Scalar>
[[nodiscard]] SparseNetwork<Scalar> on_plane(const SparseNetwork<Scalar>& network,
                                             const ObliquePlane<Scalar>& plane) {
  const Layer<Scalar> inputs = inputs_on(plane, network.encoding());
  const SparseNeurons<Scalar>& old = network.neurons();
  SparseNeurons<Scalar> neurons{.inputs = 2, .outputs = old.outputs};
  for (Index unit = old.inputs; unit < old.units(); ++unit) {
    Scalar bias = old.neuron(unit).bias;
    std::array<Scalar, 2> slopes{};
    for (const auto& [read, weight] : old.terms_of(unit)) {
      if (read >= old.inputs) {
        neurons.add_term(read - old.inputs + 2, weight);
        continue;
      }
      bias += weight * inputs.bias[read];
      for (const int axis : {0, 1}) slopes[axis] += weight * inputs.weights(read, axis);
    }
    for (const int axis : {0, 1}) neurons.add_term(axis, slopes[axis]);
    neurons.add_neuron(bias, old.neuron(unit).activation);
  }
  return SparseNetwork<Scalar>(std::move(neurons));
}

/// Bounds a rectangle of the plane by the bounds on the box around it. Their slopes carry over, so that what
/// is lost shrinks with the square of the rectangle's size.
template <std::floating_point Scalar>
class PlaneEncloser final : public Encloser<Scalar> {
 public:
  PlaneEncloser(std::shared_ptr<const Encloser<Scalar>> whole, ObliquePlane<Scalar> plane)
      : whole_(std::move(whole)), plane_(std::move(plane)) {}

  [[nodiscard]] const Features<Scalar>& features() const override { return features_; }
  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override {
    return whole_->scores(plane_.point_at(place_of(x)));
  }

  [[nodiscard]] Enclosure<Scalar> enclose(const Patch<Scalar>& patch) const override {
    const PolygonCell<Scalar> cell{&plane_, rectangle(place_of(patch.box.lower), place_of(patch.box.upper))};
    const Box<Scalar> box = bounding_box<Scalar>(cell, plane_.origin.size());
    const std::vector<Index> axes = varying_axes(box);
    Enclosure<Scalar> result = whole_->enclose({axes, box, plane_.point_at(place_of(patch.centre))});
    for (Enclosed<>& score : result.scores) {
      if (score.slopes.size() == 0) continue;
      PlanePoint slope;
      for (Index k = 0; k < score.slopes.size(); ++k)
        slope = slope + score.slopes[k] * plane_.slope_of(axes[k]);
      score.slopes.resize(patch.dimension());
      for (Index k = 0; k < patch.dimension(); ++k) score.slopes[k] = patch.axes[k] == 0 ? slope.x : slope.y;
      score.tighten(patch);
    }
    result.blame.setZero(patch.dimension());
    result.cuts.clear();
    return result;
  }

 private:
  [[nodiscard]] static PlanePoint place_of(const Vector<Scalar>& x) {
    return {static_cast<double>(x[0]), static_cast<double>(x[1])};
  }

  std::shared_ptr<const Encloser<Scalar>> whole_;
  ObliquePlane<Scalar> plane_;
  Features<Scalar> features_ = Features<Scalar>(2);
};

/// Rewrites the affine functions rows * x + constants in the plane's coordinates.
template <std::floating_point Scalar>
void move_onto(const ObliquePlane<Scalar>& plane, Matrix<Scalar>& rows, Vector<Scalar>& constants) {
  const Vector<Scalar> origin = plane.origin.array().isNaN().select(0, plane.origin);
  Matrix<Scalar> slopes(rows.rows(), 2);
  for (Index r = 0; r < rows.rows(); ++r) {
    const PlanePoint slope = slope_within(plane, rows.row(r));
    slopes.row(r) << static_cast<Scalar>(slope.x), static_cast<Scalar>(slope.y);
    constants[r] += rows.row(r).dot(origin);
  }
  rows = std::move(slopes);
}

/// Of a geometry that is not stepwise. Both arguments must outlive the result.
template <std::floating_point Scalar>
[[nodiscard]] SharedGeometry<Scalar> geometry_on_plane(const ModelGeometry<Scalar>& whole,
                                                       const ObliquePlane<Scalar>& plane) {
  const Index classes = whole.scores(plane.origin).size();
  const ScoreMap<Scalar> same{Matrix<Scalar>::Identity(classes, classes), Vector<Scalar>::Zero(classes)};
  const Makeup<Scalar> makeup = whole.makeup();
  if (const auto* network = std::get_if<const Network<Scalar>*>(&makeup))
    return network_geometry(on_plane(**network, plane), same);
  if (const auto* network = std::get_if<const SparseNetwork<Scalar>*>(&makeup))
    return sparse_geometry(on_plane(**network, plane), same);
  if (const auto* model = std::get_if<const BoundedModel<Scalar>*>(&makeup)) {
    return bounded_geometry<Scalar>(std::make_shared<const PlaneEncloser<Scalar>>((*model)->encloser, plane),
                                    (*model)->map);
  }
  const auto lifted = [&plane](const Vector<Scalar>& x) {
    return plane.point_at({static_cast<double>(x[0]), static_cast<double>(x[1])});
  };
  const auto region_at = [&whole, &plane, lifted](const Vector<Scalar>& x) {
    LinearRegion<Scalar> region = whole.region_at(lifted(x));
    move_onto(plane, region.T, region.c);
    Vector<Scalar> excess = -region.l;  // M x - l <= 0.
    move_onto(plane, region.M, excess);
    region.l = -excess;
    return region;
  };
  return custom_geometry<Scalar>(
      classes, [&whole, lifted](const Vector<Scalar>& x) { return whole.scores(lifted(x)); }, region_at);
}

}  // namespace explore::detail
