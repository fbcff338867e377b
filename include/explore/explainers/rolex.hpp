#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "explore/explainers/black_box.hpp"
#include "explore/explainers/small_tree.hpp"
#include "explore/explainers/wide_ridge.hpp"

namespace explore {

struct RolexOptions {
  Index samples = 500;  ///< From each sphere that is tried, and from the neighbourhood to choose among them.
  Index leaves = 10;
  double linear_from = 0.95;  ///< Two classes meet linearly if a plane gets this share of a sphere right.
  std::uint64_t seed = 0;
  Budget budget{};  ///< If it runs out, fewer spheres are tried.
};

/// A surrogate, fitted in a sphere between the instance and its nearest background row of another class.
template <std::floating_point Scalar>
struct RolexExplanation {
  std::optional<Index> opposite_row{};  ///< Empty if there is none; the spheres are then centred on x.
  Vector<Scalar> centre{};
  Scalar radius = 0;                                ///< In range units.
  std::optional<LinearSurrogate<Scalar>> linear{};  ///< Where the boundary is linear.
  Tree<Scalar> tree{};                              ///< Otherwise.
  double fidelity = 0;  ///< On the samples of the neighbourhood that chose the sphere.
  Status status = Status::estimated;
  std::optional<StopReason> stopped_by{};  ///< `tolerance` if it did all that was asked.
  Progress work{};

  [[nodiscard]] Index predict(const Vector<Scalar>& z) const {
    if (linear) return linear->predict(z);
    const TreeNode<Scalar>* node = &tree.at(0);
    while (!node->is_leaf()) node = &tree[node->goes_left(z[node->feature]) ? node->left : node->right];
    return detail::argmax(node->scores.data(), std::ssize(node->scores));
  }
};

namespace detail {

template <std::floating_point Scalar>
class Rolex {
 public:
  Rolex(const BlackBox<Scalar>& model, const Vector<Scalar>& x, const RolexOptions& options, Meter& meter)
      : model_(model), x_(x), options_(options), random_(options.seed) {
    if (options.samples < 2 || options.leaves < 1) {
      fail("the ROLEX-style baseline has ", options.samples, " samples and ", options.leaves,
           " leaves. Give at least 2 and 1.");
    }
    const Box<Scalar> domain = domain_around(model.features, x);
    axes_ = varying_axes(domain);
    ranges_ = domain.upper - domain.lower;
    ball_.resize(std::ssize(axes_), options.samples);
    for (Index n = 0; n < options.samples; ++n) {
      if (n >= least_samples && !meter.spend(0)) {
        ball_.conservativeResize(Eigen::NoChange, n);
        break;
      }
      auto point = ball_.col(n);
      for (double& value : point) value = random_.normal();
      point *= std::pow(random_.uniform(), 1 / static_cast<double>(axes_.size())) / point.norm();
    }
  }

  [[nodiscard]] RolexExplanation<Scalar> run(const Matrix<Scalar>& background, const Density<Scalar>& density,
                                             Meter& meter) {
    const std::optional<Index> row = opposite_row(background, meter);
    const Vector<Scalar> opposite = row ? comparable(background, *row) : x_;
    const Scalar gap = row ? distance(opposite) : Scalar(0.2);
    const Probes<Scalar> probes(model_, density, options_.samples, random_, &meter);
    std::optional<RolexExplanation<Scalar>> best;
    for (const Scalar along : {Scalar(0.5), Scalar(0.1)}) {
      for (const Scalar size : {Scalar(1), Scalar(2), Scalar(0.5)}) {
        if (best && (best->fidelity == 1 || !meter.spend())) break;
        RolexExplanation<Scalar> next = fit(x_ + along * (opposite - x_), size * gap, meter);
        next.fidelity = probes.fidelity_of(next);
        if (!best || next.fidelity > best->fidelity) best = std::move(next);
      }
    }
    best->opposite_row = row;
    best->stopped_by = meter.interruption().value_or(StopReason::tolerance);
    return *best;
  }

 private:
  static constexpr Index least_samples = 100;  ///< Taken even when the budget is spent.

  /// The row's numbers with x's categories, and x's values where either has none.
  [[nodiscard]] Vector<Scalar> comparable(const Matrix<Scalar>& background, Index row) const {
    Vector<Scalar> z = x_;
    for (const Index i : axes_) {
      if (!std::isnan(background(row, i))) z[i] = background(row, i);
    }
    return z;
  }

  [[nodiscard]] Scalar distance(const Vector<Scalar>& z) const {
    Scalar squares = 0;
    for (const Index i : axes_) squares += std::pow((z[i] - x_[i]) / ranges_[i], Scalar(2));
    return std::sqrt(squares);
  }

  [[nodiscard]] std::optional<Index> opposite_row(const Matrix<Scalar>& background, Meter& meter) const {
    std::vector<std::pair<Scalar, Index>> rows;
    for (Index r = 0; r < background.rows(); ++r) rows.emplace_back(distance(comparable(background, r)), r);
    std::sort(rows.begin(), rows.end());
    const Index own = model_.predict(x_);
    for (const auto& row : rows) {
      if (model_.predict(comparable(background, row.second)) != own) return row.second;
      if (!meter.spend(0)) break;
    }
    return std::nullopt;
  }

  [[nodiscard]] RolexExplanation<Scalar> fit(const Vector<Scalar>& centre, Scalar radius,
                                             Meter& meter) const {
    Matrix<Scalar> points(x_.size(), ball_.cols());
    std::vector<Index> labels;
    Vector<Scalar> z = x_;
    for (Index n = 0; n < ball_.cols() && (n < least_samples || meter.spend(0)); ++n) {
      for (Index k = 0; k < ball_.rows(); ++k) {
        const Index i = axes_[k];
        z[i] = centre[i] + radius * ranges_[i] * static_cast<Scalar>(ball_(k, n));
        if (model_.features[i].kind == FeatureKind::integer) z[i] = std::round(z[i]);
      }
      points.col(n) = z;
      labels.push_back(model_.predict(z));
    }
    const Index count = std::ssize(labels);
    RolexExplanation<Scalar> result{.centre = centre, .radius = radius};
    if (std::set(labels.begin(), labels.end()).size() == 2) {
      result.linear = plane(labels, centre, radius, meter);
      double right = 0;
      for (Index n = 0; n < count; ++n) right += result.linear->predict(points.col(n)) == labels[n] ? 1 : 0;
      if (right >= options_.linear_from * static_cast<double>(count)) return result;
      result.linear.reset();
    }
    result.tree = SmallTree<Scalar>::fit(points, labels, model_.classes, axes_, options_.leaves, meter);
    return result;
  }

  /// Ridge regression on each class's indicator, in the coordinates of the unit ball.
  [[nodiscard]] LinearSurrogate<Scalar> plane(const std::vector<Index>& labels, const Vector<Scalar>& centre,
                                              Scalar radius, Meter& meter) const {
    const Index count = std::ssize(labels);
    Matrix<double> indicators = Matrix<double>::Zero(model_.classes, count);
    for (Index n = 0; n < count; ++n) indicators(labels[n], n) = 1;
    Matrix<double> inputs = ball_.leftCols(count);
    const RidgeFit<double> fitted =
        ridge_within<double>(meter, inputs, indicators, Vector<double>::Ones(count), 1);
    LinearSurrogate<Scalar> result{centre, fitted.intercepts.cast<Scalar>(),
                                   Matrix<Scalar>::Zero(model_.classes, x_.size()),
                                   std::vector<bool>(x_.size())};
    for (Index k = 0; k < ball_.rows(); ++k)
      result.slopes.col(axes_[k]) = fitted.weights.col(k).cast<Scalar>() / (radius * ranges_[axes_[k]]);
    result.at_instance = result.scores(x_);
    result.instance = x_;
    return result;
  }

  const BlackBox<Scalar>& model_;
  const Vector<Scalar>& x_;
  const RolexOptions& options_;
  Random random_;
  std::vector<Index> axes_;
  Vector<Scalar> ranges_;
  Matrix<double> ball_;  ///< Uniform points of the unit ball, as columns.
};

/// `background` is checked already.
template <std::floating_point Scalar>
[[nodiscard]] RolexExplanation<Scalar> rolex_of(const BlackBox<Scalar>& model, const Vector<Scalar>& x,
                                                const Matrix<Scalar>& background,
                                                const Density<Scalar>& density, const RolexOptions& options,
                                                Meter& meter) {
  return Rolex<Scalar>(model, x, options, meter).run(background, density, meter);
}
EXPLORE_COMPILED_ONCE(rolex_of);

}  // namespace detail

/// A baseline after the description of ROLEX. Of six spheres between x and the nearest background row of
/// another class, it keeps the one whose fit is most faithful in the neighbourhood. Categories and missing
/// values stay as in x.
template <Classifier Model, Neighbourhood<typename Model::Scalar> Shape = Cube>
[[nodiscard]] RolexExplanation<typename Model::Scalar> rolex_style(
    const Model& model, const Instance<Model>& x, const Matrix<typename Model::Scalar>& background,
    const Shape& neighbourhood = {}, const RolexOptions& options = {}) {
  using Scalar = typename Model::Scalar;
  const detail::BlackBox<Scalar> black_box(model);
  detail::check_rows(black_box.features, background);
  const Density<Scalar> density = detail::placed(neighbourhood, black_box.features, x);
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    return detail::rolex_of(black_box, x, background, density, options, meter);
  });
}

}  // namespace explore
