#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore::detail {

/// Fits a classification tree, always splitting the leaf that lowers the Gini impurity most.
template <std::floating_point Scalar>
class SmallTree {
 public:
  /// `points` has a column for each label. Only `axes` are split, and if the meter runs out only some.
  [[nodiscard]] static Tree<Scalar> fit(const Matrix<Scalar>& points, const std::vector<Index>& labels,
                                        Index classes, const std::vector<Index>& axes, Index most_leaves,
                                        Meter& meter) {
    SmallTree builder(points, labels, classes, axes, meter);
    std::vector<Index> all(labels.size());
    std::iota(all.begin(), all.end(), 0);
    builder.add_leaf(std::move(all));
    while (std::ssize(builder.leaves_) < most_leaves && builder.split_best()) continue;
    return std::move(builder.tree_);
  }

 private:
  struct Leaf {
    Index node = 0;
    std::vector<Index> members;
    double gain = 0;  ///< Of its best split.
    Index feature = 0;
    Scalar threshold = 0;
  };

  SmallTree(const Matrix<Scalar>& points, const std::vector<Index>& labels, Index classes,
            const std::vector<Index>& axes, Meter& meter)
      : points_(points), labels_(labels), classes_(classes), axes_(axes), meter_(meter) {}

  void add_leaf(std::vector<Index> members) {
    Vector<double> counts = Vector<double>::Zero(classes_);
    for (const Index n : members) ++counts[labels_[n]];
    const auto size = static_cast<double>(members.size());
    Leaf leaf{std::ssize(tree_), std::move(members)};
    tree_.emplace_back();
    for (const double count : counts) tree_.back().scores.push_back(static_cast<Scalar>(count / size));

    // Size times impurity is size - |counts|^2 / size.
    for (const Index i : counts.maxCoeff() < size ? axes_ : std::vector<Index>{}) {
      if (i > many_features && !meter_.spend(0)) break;
      std::vector<std::pair<Scalar, Index>> sorted;
      for (const Index n : leaf.members) sorted.emplace_back(points_(i, n), labels_[n]);
      std::sort(sorted.begin(), sorted.end());
      Vector<double> left = Vector<double>::Zero(classes_);
      for (std::size_t k = 1; k < sorted.size(); ++k) {
        ++left[sorted[k - 1].second];
        const auto on_left = static_cast<double>(k);
        const double gain = left.squaredNorm() / on_left + (counts - left).squaredNorm() / (size - on_left) -
                            counts.squaredNorm() / size;
        const Scalar threshold = std::midpoint(sorted[k - 1].first, sorted[k].first);
        if (gain > leaf.gain && threshold < sorted[k].first)
          std::tie(leaf.gain, leaf.feature, leaf.threshold) = std::tuple(gain, i, threshold);
      }
    }
    leaves_.push_back(std::move(leaf));
  }

  bool split_best() {
    const auto best = std::max_element(leaves_.begin(), leaves_.end(),
                                       [](const Leaf& a, const Leaf& b) { return a.gain < b.gain; });
    if (!(best->gain > 0)) return false;
    Leaf leaf = std::move(*best);
    leaves_.erase(best);
    tree_[leaf.node] = {leaf.feature, leaf.threshold, std::ssize(tree_), std::ssize(tree_) + 1};
    const auto middle = std::stable_partition(leaf.members.begin(), leaf.members.end(), [&](Index n) {
      return points_(leaf.feature, n) <= leaf.threshold;
    });
    add_leaf({leaf.members.begin(), middle});
    add_leaf({middle, leaf.members.end()});
    return true;
  }

  const Matrix<Scalar>& points_;
  const std::vector<Index>& labels_;
  Index classes_;
  const std::vector<Index>& axes_;
  Meter& meter_;
  Tree<Scalar> tree_;
  std::vector<Leaf> leaves_;
};

}  // namespace explore::detail
