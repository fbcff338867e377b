#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/model/tree.hpp"
#include "explore/regions/bounded/bounded_model.hpp"
#include "explore/regions/linear_scores.hpp"

// A BoundedModel on a box, as pieces that a picture can draw.
namespace explore::detail {

/// The one tree that has a stepwise model's deciding scores on a box.
/// @throws GaveOut
template <std::floating_point Scalar>
[[nodiscard]] Tree<Scalar> tree_of_steps(const BoundedModel<Scalar>& model, const Box<Scalar>& root,
                                         Meter& meter) {
  constexpr std::size_t most_nodes = 1 << 21;
  const std::vector<Index> axes = varying_axes(root);
  BatchedMeter work(meter);
  Tree<Scalar> tree(1);
  std::vector<std::pair<Index, Box<Scalar>>> waiting{{0, root}};
  while (!waiting.empty()) {
    if (tree.size() > most_nodes) throw GaveOut(StopReason::capacity);
    const auto [n, box] = std::move(waiting.back());
    waiting.pop_back();
    const Patch<Scalar> patch(axes, box, box.lower);
    const Enclosure<Scalar> enclosure = model.encloser->enclose(patch);
    work.charge(enclosure.operations);
    const auto split = enclosure.cuts.empty() ? std::nullopt : best_split(enclosure, patch, root, {});
    if (!split) {
      const Vector<Scalar> scores = model.scores(box.lower);
      tree[n].scores.assign(scores.begin(), scores.end());
      continue;
    }
    tree[n] = {.feature = split->feature,
               .threshold = split->last_left,
               .left = std::ssize(tree),
               .right = std::ssize(tree) + 1};
    for (Box<Scalar>& part : split->parts_of(box)) {
      waiting.emplace_back(std::ssize(tree), std::move(part));
      tree.emplace_back();
    }
  }
  return tree;
}

/// A stand-in for any other: boxes with linear scores of known error, which are small where classes meet.
template <std::floating_point Scalar>
class StandIn {
 public:
  using Real = Working<Scalar>;

  /// All must outlive this.
  StandIn(const BoundedModel<Scalar>& model, const Box<Scalar>& root, Meter& meter,
          const PieceVisitor<Scalar>& visit)
      : model_(model), root_(root), axes_(varying_axes(root)), work_(meter), visit_(visit) {}

  [[nodiscard]] Count run() {
    try {
      refine(root_, 0);
      count_.stopped_by = std::nullopt;
    } catch (const GaveOut& stop) {
      count_.stopped_by = stop.reason;
    }
    return count_;
  }

 private:
  /// In a plane: a box of a 256th each way, or a band that no screen would show.
  static constexpr int deepest_in_a_plane = 16;
  static constexpr int deepest_otherwise = 8;
  static constexpr double thin_band = 1e-3;

  void refine(const Box<Scalar>& box, int depth) {
    const Patch<Scalar> patch(axes_, box, centre(box));
    const Enclosure<Scalar> enclosure = model_.encloser->enclose(patch);
    work_.charge(enclosure.operations);
    std::vector<Enclosed<>> scores;
    double error = 0;
    for (Index k = 0; k < model_.classes(); ++k) {
      scores.push_back(model_.lead(enclosure, patch, k, -1));
      // On a large box the plain range may be the closer account.
      if (half_width(scores[k].range) < half_width(scores[k].rest))
        scores[k] = Enclosed<>::within(scores[k].range);
      if (scores[k].slopes.size() == 0) scores[k].slopes.setZero(patch.dimension());
      error = std::max(error, half_width(scores[k].rest));
    }
    const bool may_split = depth < (axes_.size() <= 2 ? deepest_in_a_plane : deepest_otherwise);
    const auto split = may_split && is_in_doubt(scores, error, patch)
                           ? best_split(enclosure, patch, root_, {})
                           : std::nullopt;
    if (!split) return describe(scores, error, patch);
    for (const Box<Scalar>& part : split->parts_of(box)) {
      if (part.lower[split->feature] < part.upper[split->feature]) refine(part, depth + 1);
    }
  }

  /// Whether the band in which the stand-in proves no class meets the patch, and is wide enough to show.
  [[nodiscard]] bool is_in_doubt(const std::vector<Enclosed<>>& scores, double error,
                                 const Patch<Scalar>& patch) const {
    if (!std::isfinite(error)) return true;
    const auto own = std::max_element(
        scores.begin(), scores.end(),
        [](const Enclosed<>& a, const Enclosed<>& b) { return middle(a.rest) < middle(b.rest); });
    const Vector<double> sides = (root_.upper - root_.lower)(axes_).template cast<double>();
    return std::any_of(scores.begin(), scores.end(), [&](const Enclosed<>& rival) {
      const Vector<double> slopes = own->slopes - rival.slopes;
      const double least = middle(own->rest) - middle(rival.rest) + patch.range_of(slopes).lower;
      return &rival != &*own && least <= 2 * error &&
             2 * error > thin_band * slopes.cwiseProduct(sides).norm();
    });
  }

  void describe(const std::vector<Enclosed<>>& scores, double error, const Patch<Scalar>& patch) {
    if (!std::isfinite(error)) throw GaveOut(StopReason::arithmetic);
    ++count_.regions;
    if (!visit_) return;
    const Frame<Scalar> frame(patch.box, patch.centre);
    LinearScores<Real> linear;
    for (Index c = 0; c < model_.classes(); ++c) {
      std::vector<Real> function;
      for (Index k = 0; k < frame.dimension(); ++k)
        function.push_back(static_cast<Real>(scores[c].slopes[k]) * frame.scale(k));
      function.push_back(static_cast<Real>(middle(scores[c].rest)));
      Real size = std::numeric_limits<Real>::min();
      for (const Real term : function) size = std::max(size, std::abs(term));
      linear.scores.push_back({c, size, std::move(function)});
    }
    Piece<Scalar> piece = describe_piece(frame, frame.box(), linear, Real(0), simplex_);
    piece.score_error = static_cast<Scalar>(error);
    if (!visit_(piece)) throw GaveOut(StopReason::cancelled);
  }

  const BoundedModel<Scalar>& model_;
  const Box<Scalar>& root_;
  std::vector<Index> axes_;
  BatchedMeter work_;
  const PieceVisitor<Scalar>& visit_;  ///< Empty if they are only counted.
  DualSimplex<Real> simplex_;
  Count count_;
};

}  // namespace explore::detail
