#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "explore/model/tree_ensemble.hpp"
#include "explore/regions/bounded/enclosure.hpp"

namespace explore::detail {

/// Bounds ensembles on one patch, by the least and the greatest leaf that each tree reaches there.
template <std::floating_point Scalar>
class TreeBounds {
 public:
  /// `patch` must outlive this.
  explicit TreeBounds(const Patch<Scalar>& patch) : patch_(patch), box_(patch.box) {
    if (patch.reach == nullptr) return;
    const bool squares = patch.reach->norm == Norm::l2;
    room_ = (squares ? patch.reach->radius * patch.reach->radius : patch.reach->radius) *
            (1 + zero_tolerance<double>);
    for (const Index i : patch.axes) room_ -= cost(i);
  }

  /// An interval for each score.
  [[nodiscard]] std::vector<Interval<double>> of(const TreeEnsemble<Scalar>& ensemble) {
    const EnsembleOptions<Scalar>& options = ensemble.options();
    const std::size_t classes = options.base_scores.size();
    std::vector<Interval<double>> sums;
    for (const Scalar base : options.base_scores) sums.push_back(around(static_cast<double>(base), 0));
    for (const Tree<Scalar>& tree : ensemble.trees()) {
      leaves_.assign(classes, {infinity<double>, -infinity<double>});
      top_split_ = nullptr;
      visit(tree, 0, std::max(room_, 0.0));
      double spread = std::numeric_limits<double>::min();
      for (std::size_t k = 0; k < classes; ++k) {
        sums[k] = sums[k] + leaves_[k];
        spread += half_width(leaves_[k]);
      }
      if (top_split_ != nullptr) votes_.push_back({top_split_->feature, last_left_of(*top_split_), spread});
    }
    // The ensemble lowers a score to a tie by less than this, and rounds it to Scalar.
    const double ties = static_cast<double>(classes) * static_cast<double>(options.tie_margin);
    for (Interval<double>& sum : sums) {
      const double rounding =
          2 * static_cast<double>(std::numeric_limits<Scalar>::epsilon()) * magnitude(sum);
      sum = {sum.lower - ties - rounding, sum.upper + rounding};
    }
    return sums;
  }

  /// Each tree so far blames its first split that parts the patch, by the spread of its leaves. An axis gets
  /// the threshold in the middle of its blame.
  [[nodiscard]] std::vector<TreeCut<Scalar>> cuts() {
    if (votes_.empty()) return {};
    std::stable_sort(votes_.begin(), votes_.end(),
                     [](const Vote& a, const Vote& b) { return a.last_left < b.last_left; });
    const auto axis_of = [&](const Vote& vote) {
      return std::lower_bound(patch_.axes.begin(), patch_.axes.end(), vote.feature) - patch_.axes.begin();
    };
    std::vector<TreeCut<Scalar>> result(patch_.axes.size());
    for (const Vote& vote : votes_) result[axis_of(vote)].blame += vote.blame;
    std::vector<double> below(result.size());
    for (const Vote& vote : votes_) {
      const auto k = axis_of(vote);
      if (2 * below[k] < result[k].blame) result[k].last_left = vote.last_left;
      below[k] += vote.blame;
    }
    return result;
  }

  /// So far, those that have a split within the patch.
  [[nodiscard]] std::size_t trees_parted() const { return votes_.size(); }
  [[nodiscard]] std::int64_t operations() const { return 12 * visits_; }

 private:
  struct Vote {
    Index feature;
    Scalar last_left;
    double blame;
  };

  /// What reaching the present box costs in feature i: a distance, or in L2 its square.
  [[nodiscard]] double cost(Index i) const {
    if (patch_.reach == nullptr) return 0;
    const Scalar from = patch_.reach->origin[i];
    const Scalar gap = std::max({box_.lower[i] - from, from - box_.upper[i], Scalar(0)});
    // Scalar's rounding must not put a leaf out of reach.
    const double distance = static_cast<double>(patch_.reach->weights[i] * gap) *
                            (1 - 4 * static_cast<double>(std::numeric_limits<Scalar>::epsilon()));
    return patch_.reach->norm == Norm::l2 ? distance * distance : distance;
  }

  /// `room` is what the reach leaves for further steps. The side of the origin always has room.
  void visit(const Tree<Scalar>& tree, Index n, double room) {
    for (; !tree[n].is_leaf(); ++visits_) {
      const TreeNode<Scalar>& node = tree[n];
      const Index i = node.feature;
      const bool low_goes_left = node.goes_left(box_.lower[i]);
      if (low_goes_left == node.goes_left(box_.upper[i])) {
        n = low_goes_left ? node.left : node.right;
        continue;
      }
      if (top_split_ == nullptr) top_split_ = &node;
      const double room_without_i = room + cost(i);
      const Interval<Scalar> whole{box_.lower[i], box_.upper[i]};
      const auto enter = [&](Index child, Scalar lower, Scalar upper) {
        const double before = cost(i);
        box_.lower[i] = lower;
        box_.upper[i] = upper;
        if (cost(i) == before) {
          visit(tree, child, room);
        } else if (cost(i) <= room_without_i) {
          visit(tree, child, room_without_i - cost(i));
        }
        box_.lower[i] = whole.lower;
        box_.upper[i] = whole.upper;
      };
      enter(node.left, whole.lower, last_left_of(node));
      enter(node.right, std::nextafter(last_left_of(node), infinity<Scalar>), whole.upper);
      visits_ += 4;
      return;
    }
    for (std::size_t k = 0; k < leaves_.size(); ++k)
      leaves_[k] = hull(leaves_[k], around(static_cast<double>(tree[n].scores[k]), 0));
    ++visits_;
  }

  const Patch<Scalar>& patch_;
  Box<Scalar> box_;  ///< The patch's, narrowed by the splits on the way to the present node.
  double room_ = 0;
  std::vector<Interval<double>> leaves_;
  const TreeNode<Scalar>* top_split_ = nullptr;
  std::vector<Vote> votes_;
  std::int64_t visits_ = 0;
};

}  // namespace explore::detail
