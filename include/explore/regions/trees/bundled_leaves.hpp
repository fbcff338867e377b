#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "explore/regions/trees/tree_sieve.hpp"

namespace explore::detail {

/// Sums the leaves of many points, one tree at a time. Each node is fetched once for all of them, where
/// running a large ensemble point by point fetches it from far memory every time.
///
/// Invariant: the arrivals that wait at a node mark just those points that reach it.
template <std::floating_point Scalar>
class BundledLeaves {
 public:
  /// `points` has a column for each.
  BundledLeaves(const Matrix<Scalar>& points, Index classes)
      : count_(points.cols()),
        rows_(Matrix<Scalar>::Zero((count_ + bundle_size - 1) / bundle_size * bundle_size, points.rows())),
        sums_(Matrix<Working<Scalar>>::Zero(rows_.rows(), classes)) {
    rows_.topRows(count_) = points.transpose();
  }

  void add(const Tree<Scalar>& tree) {
    Descent descent{*this, tree};
    run_on(unit_, descent);
  }

  /// A row for each point, and a column for each class.
  [[nodiscard]] auto sums() const { return sums_.topRows(count_); }

 private:
  struct Arrivals {
    Index first_point;
    std::uint32_t present;  ///< Bit k: point k of the bundle.
  };

  /// A node's part of arrivals_. That of the last to wait comes last, so all behind it is free.
  struct Waiting {
    Index node;
    Index first;
    Index count;
  };

  /// Has descend() compiled for each vector unit.
  struct Descent {
    BundledLeaves& leaves;
    const Tree<Scalar>& tree;

    template <int bytes>
    [[gnu::always_inline]] void run() {
      leaves.descend(tree);
    }
  };

  [[gnu::always_inline]] void descend(const Tree<Scalar>& tree) {
    const Index bundles = rows_.rows() / bundle_size;
    Arrivals* const all = room_in(arrivals_, bundles);
    for (Index b = 0; b < bundles; ++b) all[b] = {b * bundle_size, ~0U};
    waiting_.push_back({.node = 0, .first = 0, .count = bundles});
    while (!waiting_.empty()) {
      const Waiting top = waiting_.back();
      waiting_.pop_back();
      if (tree[top.node].is_leaf()) {
        add_leaf(top, tree[top.node].scores);
      } else {
        part(top, tree[top.node]);
      }
    }
  }

  [[gnu::always_inline]] void add_leaf(Waiting top, const std::vector<Scalar>& scores) {
    for (Index class_index = 0; class_index < sums_.cols(); ++class_index) {
      const Working<Scalar> score = scores[class_index];
      if (score == 0) continue;
      for (Index b = top.first; b < top.first + top.count; ++b) {
        const Arrivals arrivals = arrivals_[b];
        Working<Scalar>* const sums = &sums_(arrivals.first_point, class_index);
        for (Index k = 0; k < bundle_size; ++k)
          sums[k] += (arrivals.present & single_bits[k]) != 0 ? score : 0;
      }
    }
  }

  [[gnu::always_inline]] void part(Waiting top, const TreeNode<Scalar>& split) {
    Arrivals* const to_left = room_in(arrivals_, top.first + 2 * top.count) + top.first;
    Arrivals* const to_right = to_left + top.count;
    const Scalar* const values = rows_.col(split.feature).data();
    Index count_left = 0;
    Index count_right = 0;
    for (Index b = 0; b < top.count; ++b) {
      const Arrivals arrivals = to_left[b];
      const Bundle left = going_left(split, values + arrivals.first_point);
      std::uint32_t left_bits = 0;
      for (Index k = 0; k < bundle_size; ++k) left_bits |= left[k] & single_bits[k];
      // Both are written, and an empty one is overwritten by the next.
      to_left[count_left] = {arrivals.first_point, arrivals.present & left_bits};
      to_right[count_right] = {arrivals.first_point, arrivals.present & ~left_bits};
      count_left += static_cast<Index>((arrivals.present & left_bits) != 0);
      count_right += static_cast<Index>((arrivals.present & ~left_bits) != 0);
    }
    if (count_left > 0) waiting_.push_back({split.left, top.first, count_left});
    if (count_right > 0) waiting_.push_back({split.right, top.first + top.count, count_right});
  }

  VectorUnit unit_ = widest_vector_unit();
  Index count_;
  Matrix<Scalar> rows_;  ///< One for each point, and zeros to fill the last bundle.
  Matrix<Working<Scalar>> sums_;
  std::vector<Arrivals> arrivals_;
  std::vector<Waiting> waiting_;
};

}  // namespace explore::detail
