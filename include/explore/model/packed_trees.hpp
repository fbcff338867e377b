#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "explore/model/tree.hpp"

namespace explore::detail {

/// Trees laid out for finding one instance's leaves. Several trees descend side by side, and a number picks
/// its child without a branch, so the processor neither waits for memory nor guesses wrong.
///
/// Invariant: a leaf is its own child, and an instance reaches the leaf that TreeNode::goes_left leads to.
template <std::floating_point Scalar>
class PackedTrees {
 public:
  PackedTrees() = default;

  PackedTrees(const std::vector<Tree<Scalar>>& trees, Index features) : features_(features) {
    for (const Tree<Scalar>& tree : trees) {
      const auto root = static_cast<std::int32_t>(nodes_.size());
      roots_.push_back(root);
      for (const TreeNode<Scalar>& node : tree) add(node, root);
    }
  }

  /// Adds x's leaf in each tree to `sums`, which has an entry for each class. x is finite or missing.
  void add_leaves(const Vector<Scalar>& x, Vector<Working<Scalar>>& sums) const {
    // Each feature stands twice: with a missing value below every threshold, and with it above.
    Vector<Scalar> inputs(2 * features_);
    for (Index i = 0; i < features_; ++i) {
      inputs[i] = std::isnan(x[i]) ? -infinity<Scalar> : x[i];
      inputs[features_ + i] = std::isnan(x[i]) ? infinity<Scalar> : x[i];
    }
    for (std::size_t first = 0; first < roots_.size(); first += abreast) {
      std::array<std::int32_t, abreast> at{};
      for (std::size_t t = 0; t < abreast; ++t) at[t] = roots_[std::min(first + t, roots_.size() - 1)];
      for (std::int32_t moved = 1; moved != 0;) {
        moved = 0;
        for (std::int32_t& position : at) {
          const Node& node = nodes_[position];
          const std::int32_t next = node.children[goes_right(node, inputs[node.input]) ? 1 : 0];
          moved |= next ^ position;
          position = next;
        }
      }
      for (std::size_t t = 0; t < std::min(abreast, roots_.size() - first); ++t) {
        const Scalar* scores = &leaf_scores_[nodes_[at[t]].detail * sums.size()];
        for (Index k = 0; k < sums.size(); ++k) sums[k] += scores[k];
      }
    }
  }

 private:
  static constexpr std::size_t abreast = 8;

  struct Node {
    Scalar last_left = 0;  ///< The greatest number that goes left.
    std::int32_t input = 0;
    /// A leaf's row of scores. Negative for a split by category: the complement of its place in `sets_`.
    std::int32_t detail = 0;
    std::array<std::int32_t, 2> children{};
  };

  /// The codes that go left. Small whole ones, which are the rule, are bits.
  struct CodeSet {
    std::uint64_t small = 0;
    std::vector<Scalar> all{};
  };

  [[nodiscard]] static bool is_small(Scalar code) {
    return code >= 0 && code < 64 && static_cast<Scalar>(static_cast<int>(code)) == code;
  }

  [[nodiscard]] bool goes_right(const Node& node, Scalar value) const {
    if (node.detail >= 0) return value > node.last_left;
    const CodeSet& set = sets_[~node.detail];
    if (is_small(value)) return (set.small >> static_cast<int>(value) & 1U) == 0;
    if (std::isinf(value)) return value > 0;
    return std::find(set.all.begin(), set.all.end(), value) == set.all.end();
  }

  void add(const TreeNode<Scalar>& node, std::int32_t root) {
    const auto own = static_cast<std::int32_t>(nodes_.size());
    Node& packed = nodes_.emplace_back();
    if (node.is_leaf()) {
      packed.detail = static_cast<std::int32_t>(leaf_scores_.size() / node.scores.size());
      packed.children = {own, own};
      leaf_scores_.insert(leaf_scores_.end(), node.scores.begin(), node.scores.end());
      return;
    }
    packed.last_left = std::min(last_left_of(node), std::numeric_limits<Scalar>::max());
    packed.input = static_cast<std::int32_t>(node.feature + (node.missing_goes_left ? 0 : features_));
    packed.children = {root + static_cast<std::int32_t>(node.left),
                       root + static_cast<std::int32_t>(node.right)};
    if (node.rule != SplitRule::one_of) return;
    packed.detail = ~static_cast<std::int32_t>(sets_.size());
    CodeSet& set = sets_.emplace_back(CodeSet{.all = node.categories});
    for (const Scalar code : set.all)
      set.small |= is_small(code) ? std::uint64_t{1} << static_cast<int>(code) : 0;
  }

  Index features_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::int32_t> roots_;
  std::vector<Scalar> leaf_scores_;
  std::vector<CodeSet> sets_;
};

}  // namespace explore::detail
