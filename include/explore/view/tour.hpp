#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/view/findings.hpp"
#include "explore/view/oblique.hpp"

namespace explore {

struct TourOptions {
  std::size_t most_features = 6;
  int frames_per_leg = 10;
  std::optional<Window> window{};  ///< Default: a square that holds the nearest step and the neighbourhood.
  Budget budget{};                 ///< For all frames together.
  Engine engine{};
};

/// The telling plane, turned about its horizontal axis. In frame k * frames_per_leg it holds the axis of
/// features[k]. The last leg leads back to the first feature.
template <std::floating_point Scalar>
struct Tour {
  std::vector<Index> features;
  int frames_per_leg = 0;
  std::vector<ObliqueSlice<Scalar>> frames;
};

namespace detail {

/// The planes that hold the way to the nearest boundary, and one feature's axis after another.
template <std::floating_point Scalar>
class TourPath {
 public:
  /// Without a step in `f`, the horizontal axis is the feature that matters most.
  /// @throws Error unless two features can be drawn.
  TourPath(const Features<Scalar>& features, const Findings<Scalar>& f,
           std::size_t most_features = std::numeric_limits<std::size_t>::max()) {
    const std::vector<Index> ranked = ranked_axes(features, f);
    if (ranked.size() < 2)
      fail("a plane needs two numeric features that have a value and a range, and this instance has fewer.");
    const Box<Scalar> domain = domain_around(features, f.x);
    Vector<Scalar> step = Vector<Scalar>::Zero(f.x.size());
    double neighbourhood = 0;
    for (const Index i : ranked) {
      const Scalar range = domain.upper[i] - domain.lower[i];
      if (f.nearest && f.nearest->boundary) step[i] = f.nearest->boundary->direction[i] / range;
      if (!f.neighbourhood) continue;
      const Box<Scalar>& box = f.neighbourhood->box;
      const Scalar reach = std::max(box.upper[i] - f.x[i], f.x[i] - box.lower[i]);
      neighbourhood = std::max(neighbourhood, static_cast<double>(reach / range));
    }
    const auto distance = static_cast<double>(step.norm());
    follows_step_ = distance > 0;
    along_ = follows_step_ ? unit_direction(step) : Vector<Scalar>::Unit(f.x.size(), ranked[0]);
    const double half = std::max({0.2, std::min(2 * neighbourhood, 0.7), 0.9 * distance});
    window_ = {{distance / 2 - half, -half}, {distance / 2 + half, half}};
    for (const Index i : ranked) {
      if (features_.size() < most_features) add_stop(i);
    }
  }

  [[nodiscard]] const std::vector<Index>& features() const { return features_; }
  [[nodiscard]] const Window& window() const { return window_; }
  [[nodiscard]] bool follows_step() const { return follows_step_; }

  /// At a whole position k the plane holds the axis of features()[k]. Between two it turns at a steady rate,
  /// by spherical interpolation.
  [[nodiscard]] Directions<Scalar> at(double position) const {
    const auto legs = static_cast<double>(stops_.size());
    const double within = std::fmod(std::fmod(position, legs) + legs, legs);
    const std::size_t leg = std::min(static_cast<std::size_t>(within), stops_.size() - 1);
    const Vector<Scalar>& from = stops_[leg];
    const Vector<Scalar>& to = stops_[(leg + 1) % stops_.size()];
    const auto share = static_cast<Scalar>(within - static_cast<double>(leg));
    if (share == 0 || stops_.size() == 1) return {along_, from};
    const Scalar angle = std::acos(from.dot(to));
    return {along_, std::sin((1 - share) * angle) * from + std::sin(share * angle) * to};
  }

 private:
  /// A feature whose axis lies in an earlier plane, or nearly, would show nothing new.
  void add_stop(Index feature) {
    constexpr auto least_sine = Scalar(0.02);
    const Vector<Scalar> across = Vector<Scalar>::Unit(along_.size(), feature) - along_[feature] * along_;
    if (across.norm() < least_sine) return;
    const Vector<Scalar> stop = unit_direction(across);
    for (const Vector<Scalar>& earlier : stops_) {
      if ((stop - stop.dot(earlier) * earlier).norm() < least_sine) return;
    }
    features_.push_back(feature);
    stops_.push_back(stop);
  }

  Vector<Scalar> along_;
  bool follows_step_ = false;
  Window window_;
  std::vector<Index> features_;
  std::vector<Vector<Scalar>> stops_;  ///< Of unit length, and at right angles to `along_`.
};

}  // namespace detail

/// The slice whose horizontal axis is the way to the findings' nearest boundary, and which holds the axis of
/// the feature that matters most beside it.
/// @throws Error if the instance has no two numeric features to draw, or the findings do not fit the model.
template <Explainable Model, std::floating_point Scalar = typename Model::Scalar>
[[nodiscard]] ObliqueSlice<Scalar> telling_plane(const Model& model,
                                                 const Findings<typename Model::Scalar>& findings,
                                                 SliceOptions options = {}) {
  const auto& ready = detail::prepared(model);
  detail::check_findings(ready, findings);
  const detail::TourPath<Scalar> path(ready.features(), findings, 1);
  options.window = options.window.value_or(path.window());
  return slice_along(ready, findings.x, path.at(0), options);
}

/// @throws Error as telling_plane, or if there is no third feature to turn to.
template <Explainable Model, std::floating_point Scalar = typename Model::Scalar>
[[nodiscard]] Tour<Scalar> tour(const Model& model, const Findings<typename Model::Scalar>& findings,
                                const TourOptions& options = {}) {
  using namespace detail;
  const auto& ready = prepared(model);
  check_findings(ready, findings);
  if (options.most_features < 2 || options.frames_per_leg < 1)
    fail("a tour needs two features or more, and a frame or more for each.");
  const TourPath<Scalar> path(ready.features(), findings, options.most_features);
  if (path.features().size() < 2)
    fail("a tour needs three numeric features that have a value and a range, and this instance has fewer.");
  Tour<Scalar> result{path.features(), options.frames_per_leg, {}};
  Meter meter(options.budget);
  for (Index frame = 0; frame < std::ssize(result.features) * options.frames_per_leg; ++frame) {
    const Directions<Scalar> directions = path.at(static_cast<double>(frame) / options.frames_per_leg);
    result.frames.push_back(slice_on(ready, plane_through(ready.features(), findings.x, directions),
                                     options.window.value_or(path.window()), {meter, options.engine}));
  }
  return result;
}

}  // namespace explore
