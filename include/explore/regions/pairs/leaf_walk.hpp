#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "explore/model/tree_ensemble.hpp"
#include "explore/regions/pairs/quest.hpp"

namespace explore::detail::pairs {

/// A tree's node in terms of traits.
struct TraitNode {
  const double* scores = nullptr;  ///< Of a leaf, in the ensemble.
  Index trait = 0;
  Parting parting{};
  Index left = 0;
  Index right = 0;
  bool reaches_free = false;  ///< It, or a node below it, splits on a free trait.
};
using TraitTree = std::vector<TraitNode>;

/// The ensemble must outlive the result.
[[nodiscard]] inline std::vector<TraitTree> trait_trees(const TreeEnsemble<double>& ensemble,
                                                        const PairSpace& space, Side side) {
  std::vector<TraitTree> trees;
  for (const Tree<double>& tree : ensemble.trees()) {
    TraitTree& nodes = trees.emplace_back(tree.size());
    for (Index n = std::ssize(tree) - 1; n >= 0; --n) {
      const TreeNode<double>& node = tree[n];
      if (node.is_leaf()) {
        nodes[n].scores = node.scores.data();
        continue;
      }
      const auto [t, position] = space.place_of(node.feature, side);
      Parting parting{last_left_of(node)};
      const std::vector<std::vector<double>>& levels = space.trait(t).coding[side].levels;
      for (Index level = 0; level < std::ssize(levels); ++level) {
        if (node.goes_left(levels[level][position])) parting.left_levels.insert(level);
      }
      nodes[n] = {.trait = t,
                  .parting = std::move(parting),
                  .left = node.left,
                  .right = node.right,
                  .reaches_free =
                      space.is_free(t) || nodes[node.left].reaches_free || nodes[node.right].reaches_free};
    }
  }
  return trees;
}

/// A tree for each run. Either may be null, and they may be one tree.
using TreePair = std::array<const TraitTree*, 2>;
/// The scores of a leaf of each. Null for no tree, and both are null where the two are known to be one leaf.
using LeafPair = std::array<const double*, 2>;

/// A way to split a cell.
struct AxisParting {
  Index axis = 0;
  Parting parting{};
};

/// Lays two trees over each other: visits the pairs of their leaves that some pair of points in a cell
/// reaches. Where both runs are at one node of one tree with no free trait below, it goes no further.
class LeafWalk {
 public:
  /// `space` and `labour` must outlive this.
  LeafWalk(const PairSpace& space, Cell cell, Labour& labour)
      : space_(space), cell_(std::move(cell)), labour_(labour) {}

  /// False if there are more than `most` pairs of leaves, of which it has then visited some.
  template <std::invocable<const LeafPair&> Visit>
  [[nodiscard]] bool over(const TreePair& trees, std::int64_t most, const Visit& visit) {
    trees_ = trees;
    room_ = most;
    first_split_.reset();
    descend({0, 0}, visit);
    labour_.charge(std::exchange(unbooked_, 0));
    return room_ >= 0;
  }

  /// During a visit: the part of the cell that reaches the leaves, and the axes on which it may be narrower.
  [[nodiscard]] const Cell& cell() const { return cell_; }
  [[nodiscard]] const std::vector<Index>& narrowed() const { return narrowed_; }

  /// Of the last walk: the axis and the node at which it first went both ways, if it did.
  [[nodiscard]] const std::optional<std::pair<Index, const TraitNode*>>& first_split() const {
    return first_split_;
  }

 private:
  using Positions = std::array<Index, 2>;
  static constexpr std::int64_t operations_a_node = 12;
  static constexpr std::int64_t operations_a_split = 120;
  static constexpr std::int64_t operations_a_booking = 1 << 16;

  /// Follows a tree from a node for as long as the cell decides the way.
  [[nodiscard]] Index settled(Side side, Index n) {
    const TraitTree& tree = *trees_[side];
    for (; tree[n].scores == nullptr; unbooked_ += operations_a_node) {
      const TraitNode& node = tree[n];
      const Values& values = cell_[space_.axis(node.trait, side)];
      const bool left = node.parting.sends_left(values);
      if (left && node.parting.sends_right(values)) break;
      n = left ? node.left : node.right;
    }
    return n;
  }

  [[nodiscard]] bool is_at_one_leaf(const Positions& at) const {
    if (trees_[first_run] != trees_[second_run] || at[first_run] != at[second_run]) return false;
    return !(*trees_[first_run])[at[first_run]].reaches_free;
  }

  template <class Visit>
  void descend(Positions at, const Visit& visit) {
    if (room_ < 0) return;
    LeafPair leaves{};
    std::optional<Side> next;  // The run that is behind splits first, so that twins stay together.
    for (const Side side : both_runs) {
      if (trees_[side] != nullptr) at[side] = settled(side, at[side]);
    }
    for (const Side side : both_runs) {
      if (trees_[side] == nullptr || is_at_one_leaf(at)) continue;
      leaves[side] = (*trees_[side])[at[side]].scores;
      if (leaves[side] == nullptr && (!next || at[side] < at[*next])) next = side;
    }
    if (next) return split(at, *next, visit);
    if (--room_ >= 0) visit(leaves);
  }

  template <class Visit>
  void split(Positions at, Side side, const Visit& visit) {
    const TraitNode& node = (*trees_[side])[at[side]];
    const Index axis = space_.axis(node.trait, side);
    if (!first_split_) first_split_.emplace(axis, &node);
    unbooked_ += operations_a_split;
    if (unbooked_ > operations_a_booking) labour_.charge(std::exchange(unbooked_, 0));
    Values whole = std::move(cell_[axis]);
    narrowed_.push_back(axis);
    for (const bool left : {true, false}) {
      cell_[axis] = space_.trait(axis).part(whole, node.parting, left);
      at[side] = left ? node.left : node.right;
      if (space_.has_a_pair(cell_)) descend(at, visit);
    }
    narrowed_.pop_back();
    cell_[axis] = std::move(whole);
  }

  const PairSpace& space_;
  Cell cell_;
  Labour& labour_;
  TreePair trees_{};
  std::int64_t room_ = 0;  ///< For more pairs of leaves.
  std::int64_t unbooked_ = 0;
  std::vector<Index> narrowed_;
  std::optional<std::pair<Index, const TraitNode*>> first_split_;
};

}  // namespace explore::detail::pairs
