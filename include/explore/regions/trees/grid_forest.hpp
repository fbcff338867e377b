#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/geometry/halfspaces.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore::detail {

/// The operations that work on a grid books in a second, about, on a current processor. It turns a meter's
/// patience into counted work.
inline constexpr double tree_operations_a_second = 1.5e9;

/// Euclid's algorithm, which is exact on sums of leaves. 0 if both are.
template <std::floating_point Real>
[[nodiscard]] Real common_divisor(Real a, Real b) {
  while (a != 0) b = std::exchange(a, std::fmod(b, a));
  return b;
}

/// The steps first to last, both included, along one axis of a Grid.
struct Steps {
  std::int32_t first = 0;
  std::int32_t last = 0;
};
using GridBox = std::vector<Steps>;
using GridPoint = std::vector<std::int32_t>;  ///< A step for each axis.

/// A split sends steps up to `cut` to the node after it, and the others `right` places on.
struct GridNode {
  std::int32_t axis = -1;  ///< Negative for a leaf.
  std::int32_t cut = 0;    ///< For a leaf, its row of scores.
  std::int32_t right = 0;

  [[nodiscard]] bool is_leaf() const { return axis < 0; }
};

[[nodiscard]] inline const GridNode* child_at(const GridNode* split, const GridPoint& point) {
  return split + (point[split->axis] <= split->cut ? 1 : split->right);
}

[[nodiscard]] inline const GridNode* leaf_at(const GridNode* node, const GridPoint& point) {
  while (!node->is_leaf()) node = child_at(node, point);
  return node;
}

/// Trees as one box sees them: every split that is left cuts the box, and trees of one leaf are summed.
template <std::floating_point Scalar>
struct GridForest {
  std::vector<GridNode> nodes;
  std::vector<std::int32_t> roots;
  std::vector<Working<Scalar>> constant;  ///< For each class.
};

/// The thresholds of an ensemble cut each varying feature of a box into steps. Everything after this works
/// on whole numbers of steps, so no tolerance is needed, and a step may be a single value.
template <std::floating_point Scalar>
class Grid {
 public:
  using Real = Working<Scalar>;  ///< Sums of leaves are exact in it.

  /// A feature that `is_integer` must have whole ends. Its steps then hold just their whole values, and
  /// thresholds with none between them are one cut.
  /// @throws GaveOut if splits that share children unfold into too many nodes.
  Grid(const TreeEnsemble<Scalar>& ensemble, const Box<Scalar>& box, std::vector<bool> is_integer = {})
      : box_(box),
        is_integer_(std::move(is_integer)),
        classes_(std::ssize(ensemble.classes())),
        axis_of_(box.lower.size(), -1) {
    is_integer_.resize(box.lower.size());
    std::vector<std::vector<Cut>> by_feature(box.lower.size());
    for (const Tree<Scalar>& tree : ensemble.trees()) collect_cuts(tree, by_feature);
    for (Index i = 0; i < box.lower.size(); ++i) {
      std::vector<Cut>& cuts = by_feature[i];
      if (cuts.empty()) continue;
      std::sort(cuts.begin(), cuts.end(), [](const Cut& a, const Cut& b) {
        return std::pair(a.last_left, a.edge) < std::pair(b.last_left, b.edge);
      });
      cuts.erase(std::unique(cuts.begin(), cuts.end(),
                             [](const Cut& a, const Cut& b) { return a.last_left == b.last_left; }),
                 cuts.end());
      axis_of_[i] = std::ssize(features_);
      features_.push_back(i);
      whole_.push_back({0, static_cast<std::int32_t>(cuts.size())});
      cuts_.push_back(std::move(cuts));
    }
    forest_.constant.assign(ensemble.options().base_scores.begin(), ensemble.options().base_scores.end());
    // With this, the highest sum wins and ties go to the lowest class, as in the ensemble itself.
    for (Index k = 0; k < classes_; ++k)
      forest_.constant[k] -= static_cast<Real>(k) * ensemble.options().tie_margin;
    GridBox reached = whole_;
    for (const Tree<Scalar>& tree : ensemble.trees()) {
      const std::size_t root = forest_.nodes.size();
      copy(tree, 0, reached);
      close_tree(forest_, root);
    }
  }

  [[nodiscard]] Index dimension() const { return std::ssize(features_); }
  [[nodiscard]] Index classes() const { return classes_; }
  [[nodiscard]] Index feature(Index axis) const { return features_[axis]; }
  [[nodiscard]] bool is_integer(Index feature) const { return is_integer_[feature]; }
  /// Negative for a feature that no threshold cuts.
  [[nodiscard]] Index axis_of(Index feature) const { return axis_of_[feature]; }
  [[nodiscard]] const GridBox& whole() const { return whole_; }
  [[nodiscard]] const GridForest<Scalar>& forest() const { return forest_; }
  [[nodiscard]] const Real* scores(const GridNode& leaf) const { return &leaf_scores_[leaf.cut * classes_]; }
  [[nodiscard]] Index leaf_count() const { return std::ssize(leaf_scores_) / classes_; }

  [[nodiscard]] std::vector<Real> scores_at(const GridPoint& point) const {
    std::vector<Real> sums = forest_.constant;
    for (const std::int32_t root : forest_.roots)
      add_scaled(sums.data(), scores(*leaf_at(&forest_.nodes[root], point)), Real(1), classes_);
    return sums;
  }

  /// Where a step begins; for the step after the last, where the box ends.
  [[nodiscard]] Scalar edge(Index axis, Index step) const {
    if (step == 0) return box_.lower[features_[axis]];
    return step > whole_[axis].last ? box_.upper[features_[axis]] : cuts_[axis][step - 1].edge;
  }

  /// The greatest number that is really in a step.
  [[nodiscard]] Scalar last_in(Index axis, Index step) const {
    return step < whole_[axis].last ? cuts_[axis][step].last_left : box_.upper[features_[axis]];
  }

  [[nodiscard]] std::int32_t step_at(Index axis, Scalar value) const {
    const auto after = std::partition_point(cuts_[axis].begin(), cuts_[axis].end(),
                                            [&](const Cut& cut) { return cut.last_left < value; });
    return static_cast<std::int32_t>(after - cuts_[axis].begin());
  }

  [[nodiscard]] Interval<Scalar> closure(Index axis, Steps steps) const {
    const bool ends_before_edge = is_integer_[features_[axis]] && steps.last < whole_[axis].last;
    return {edge(axis, steps.first),
            ends_before_edge ? cuts_[axis][steps.last].last_left : edge(axis, steps.last + 1)};
  }

  [[nodiscard]] Box<Scalar> closure(const GridBox& steps) const {
    Box<Scalar> result = box_;
    for (Index a = 0; a < dimension(); ++a) {
      const Interval<Scalar> span = closure(a, steps[a]);
      result.lower[features_[a]] = span.lower;
      result.upper[features_[a]] = span.upper;
    }
    return result;
  }

  /// The least and greatest numbers that are really in those steps.
  [[nodiscard]] Box<Scalar> members(const GridBox& steps) const {
    Box<Scalar> result = closure(steps);
    for (Index a = 0; a < dimension(); ++a) {
      if (is_integer_[features_[a]]) continue;
      if (steps[a].first > 0)
        result.lower[features_[a]] = std::nextafter(cuts_[a][steps[a].first - 1].last_left, infinity<Scalar>);
      if (steps[a].last < whole_[a].last) result.upper[features_[a]] = cuts_[a][steps[a].last].last_left;
    }
    return result;
  }

  /// Writes what is left of a forest within some steps.
  void restrict(const GridForest<Scalar>& from, const GridBox& steps, GridForest<Scalar>& to) const {
    to.nodes.clear();
    to.roots.clear();
    to.constant = from.constant;
    for (const std::int32_t root : from.roots) {
      const std::size_t start = to.nodes.size();
      restrict(&from.nodes[root], steps, to.nodes);
      close_tree(to, start);
    }
  }

  /// Ends the tree that was written from `root` on. A single leaf goes into the constant.
  void close_tree(GridForest<Scalar>& forest, std::size_t root) const {
    if (forest.nodes[root].is_leaf()) {
      add_scaled(forest.constant.data(), scores(forest.nodes[root]), Real(1), classes_);
      forest.nodes.pop_back();
    } else {
      forest.roots.push_back(static_cast<std::int32_t>(root));
    }
  }

 private:
  struct Cut {
    Scalar last_left;  ///< The greatest number that goes left.
    Scalar edge;       ///< Where the next step begins.
  };

  [[nodiscard]] Cut cut_of(const TreeNode<Scalar>& node) const {
    const Scalar last_left = last_left_of(node);
    if (!is_integer_[node.feature]) return {last_left, node.threshold};
    return {std::floor(last_left), std::ceil(std::nextafter(std::floor(last_left), infinity<Scalar>))};
  }

  [[nodiscard]] bool cuts_the_box(const TreeNode<Scalar>& node) const {
    return node.goes_left(box_.lower[node.feature]) != node.goes_left(box_.upper[node.feature]);
  }

  void collect_cuts(const Tree<Scalar>& tree, std::vector<std::vector<Cut>>& by_feature) const {
    std::vector<char> reached(tree.size());
    reached[0] = 1;
    for (std::size_t n = 0; n < tree.size(); ++n) {
      if (reached[n] == 0 || tree[n].is_leaf()) continue;
      const TreeNode<Scalar>& node = tree[n];
      if (cuts_the_box(node)) {
        by_feature[node.feature].push_back(cut_of(node));
        reached[node.left] = reached[node.right] = 1;
      } else {
        reached[node.goes_left(box_.lower[node.feature]) ? node.left : node.right] = 1;
      }
    }
  }

  void copy(const Tree<Scalar>& tree, Index n, GridBox& steps, int depth = 0) {
    if (depth > 1 << 12 || leaf_scores_.size() > std::size_t{1} << 25) throw GaveOut(StopReason::capacity);
    while (!tree[n].is_leaf()) {
      const TreeNode<Scalar>& node = tree[n];
      if (!cuts_the_box(node)) {
        n = node.goes_left(box_.lower[node.feature]) ? node.left : node.right;
        continue;
      }
      const Index axis = axis_of_[node.feature];
      const std::int32_t cut = step_at(axis, cut_of(node).last_left);
      const Steps own = steps[axis];
      if (cut < own.first || cut >= own.last) {
        n = cut >= own.last ? node.left : node.right;
        continue;
      }
      const std::size_t at = forest_.nodes.size();
      forest_.nodes.push_back({static_cast<std::int32_t>(axis), cut});
      steps[axis] = {own.first, cut};
      copy(tree, node.left, steps, depth + 1);
      forest_.nodes[at].right = static_cast<std::int32_t>(forest_.nodes.size() - at);
      steps[axis] = {cut + 1, own.last};
      copy(tree, node.right, steps, depth + 1);
      steps[axis] = own;
      return;
    }
    forest_.nodes.push_back({-1, static_cast<std::int32_t>(leaf_count())});
    leaf_scores_.insert(leaf_scores_.end(), tree[n].scores.begin(), tree[n].scores.end());
  }

  static void restrict(const GridNode* node, const GridBox& steps, std::vector<GridNode>& out) {
    while (!node->is_leaf()) {
      const Steps own = steps[node->axis];
      if (node->cut >= own.first && node->cut < own.last) {
        const std::size_t at = out.size();
        out.push_back(*node);
        restrict(node + 1, steps, out);
        out[at].right = static_cast<std::int32_t>(out.size() - at);
      }
      node += node->cut >= own.last ? 1 : node->right;
    }
    out.push_back(*node);
  }

  Box<Scalar> box_;
  std::vector<bool> is_integer_;
  Index classes_;
  std::vector<Index> axis_of_;
  std::vector<Index> features_;
  std::vector<std::vector<Cut>> cuts_;
  GridBox whole_;
  GridForest<Scalar> forest_;
  std::vector<Real> leaf_scores_;
};

/// Adds up how much splitting at each cut would help, and names the best.
class CutVotes {
 public:
  explicit CutVotes(const GridBox& whole) {
    for (const Steps& steps : whole) {
      starts_.push_back(std::ssize(votes_));
      votes_.resize(votes_.size() + steps.last + 1);
    }
  }

  void add(const GridNode& split, double weight) {
    double& votes = votes_[starts_[split.axis] + split.cut];
    if (votes == 0) named_.push_back(split);
    votes += weight + std::numeric_limits<double>::min();
  }

  /// Forgets the votes. The result is a leaf if there were none.
  GridNode take_best() {
    GridNode best;
    double most = 0;
    for (const GridNode& split : named_) {
      const double votes = std::exchange(votes_[starts_[split.axis] + split.cut], 0);
      if (votes > most) std::tie(best, most) = std::pair(split, votes);
    }
    named_.clear();
    return best;
  }

 private:
  std::vector<Index> starts_;
  std::vector<double> votes_;
  std::vector<GridNode> named_;
};

}  // namespace explore::detail
