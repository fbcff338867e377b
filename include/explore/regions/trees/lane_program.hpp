#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// One sum of leaves, rounded to 16 bits each, in the form that TreeSummation runs.
///
/// A sample's value in a tree starts as the leftmost leaf's. Each split at which it turns right flips the
/// bits in which the leftmost leaves of the two sides differ. So it ends as that of its own leaf.
///
/// Invariant: the true sum is within `error` of constant + unit * (the sum of the trees' values).
struct LaneProgram {
  /// Set 0 holds all samples. A tree's split k parts those of its `set` into the sets 2k + 1 and 2k + 2.
  struct Split {
    std::int32_t cut = 0;  ///< In the list of all cuts.
    std::int32_t set = 0;
    std::uint16_t flips = 0;
  };
  struct RoundedTree {
    Index first_split = 0;
    Index splits = 0;
    std::uint16_t leftmost = 0;
    int bytes = 0;  ///< That its values need.
  };

  std::vector<Split> splits;
  std::vector<RoundedTree> trees;
  Index sets = 1;    ///< The most that one tree has.
  int sum_bits = 0;  ///< At most 31.
  double constant = 0;
  double unit = 1;
  double error = 0;
};

/// Writes the program for one value of the leaves, such as a class's score.
template <std::floating_point Scalar>
class LaneCompiler {
 public:
  using Real = Working<Scalar>;
  using ValueOf = std::function<Real(const Real* scores)>;

  /// `first_cuts` has each axis's place in the list of all cuts. It and `grid` must outlive this.
  LaneCompiler(const Grid<Scalar>& grid, ValueOf value_of, const std::vector<Index>& first_cuts)
      : grid_(grid), forest_(grid.forest()), value_of_(std::move(value_of)), first_cuts_(first_cuts) {}

  [[nodiscard]] LaneProgram run() {
    choose_unit();
    Real constant = value_of_(forest_.constant.data());
    double greatest_sum = 0;
    for (std::size_t t = 0; t < forest_.roots.size(); ++t) {
      least_ = ranges_[t].lower;
      constant += least_;
      if (ranges_[t].upper == least_) continue;
      greatest_sum += units_of(ranges_[t].upper);
      add_tree(&forest_.nodes[forest_.roots[t]], units_of(ranges_[t].upper) < 256 ? 1 : 2);
    }
    program_.sum_bits = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(greatest_sum)));
    program_.constant = static_cast<double>(constant);
    program_.error += 1e-14 * (std::abs(program_.constant) + static_cast<double>(total_spread_));
    return std::move(program_);
  }

 private:
  static constexpr double most_units = 65535;

  /// Whole votes are counted as they are, without error.
  void choose_unit() {
    Real widest = 0;
    Real granule = 0;
    for (std::size_t t = 0; t < forest_.roots.size(); ++t) {
      const Index end = t + 1 < forest_.roots.size() ? forest_.roots[t + 1] : std::ssize(forest_.nodes);
      const Real last = value_of_(grid_.scores(forest_.nodes[end - 1]));
      Interval<Real>& range = ranges_.emplace_back(Interval<Real>{last, last});
      for (Index n = forest_.roots[t]; n < end; ++n) {
        if (!forest_.nodes[n].is_leaf()) continue;
        const Real value = value_of_(grid_.scores(forest_.nodes[n]));
        range = {std::min(range.lower, value), std::max(range.upper, value)};
        if (granule * most_units >= widest) granule = common_divisor(granule, std::abs(value - last));
      }
      widest = std::max(widest, range.upper - range.lower);
      total_spread_ += range.upper - range.lower;
    }
    program_.unit =
        std::max({static_cast<double>(widest) / most_units, static_cast<double>(total_spread_) * 0x1p-30,
                  static_cast<double>(granule), std::numeric_limits<double>::min()});
  }

  [[nodiscard]] double units_of(Real value) const {
    return std::min(most_units, std::round(static_cast<double>(value - least_) / program_.unit));
  }

  /// The rounded value of a node's leftmost leaf.
  [[nodiscard]] std::uint16_t leftmost(const GridNode* node) {
    while (!node->is_leaf()) ++node;
    const Real value = value_of_(grid_.scores(*node));
    const double units = units_of(value);
    tree_error_ =
        std::max(tree_error_, std::abs(static_cast<double>(value - least_) - units * program_.unit));
    return static_cast<std::uint16_t>(units);
  }

  /// Level by level, so that a split seldom waits for the one before it.
  void add_tree(const GridNode* root, int bytes) {
    tree_error_ = 0;
    const Index first = std::ssize(program_.splits);
    std::vector<const GridNode*> by_set{root};
    for (std::int32_t set = 0; set < std::ssize(by_set); ++set) {
      const GridNode* node = by_set[set];
      if (node->is_leaf()) continue;
      program_.splits.push_back(
          {.cut = static_cast<std::int32_t>(first_cuts_[node->axis] + node->cut),
           .set = set,
           .flips = static_cast<std::uint16_t>(leftmost(node) ^ leftmost(node + node->right))});
      by_set.insert(by_set.end(), {node + 1, node + node->right});
    }
    program_.trees.push_back({first, std::ssize(program_.splits) - first, leftmost(root), bytes});
    program_.sets = std::max(program_.sets, std::ssize(by_set));
    program_.error += tree_error_;
  }

  const Grid<Scalar>& grid_;
  const GridForest<Scalar>& forest_;
  ValueOf value_of_;
  const std::vector<Index>& first_cuts_;
  std::vector<Interval<Real>> ranges_;  ///< Of each tree's values.
  Real total_spread_ = 0;
  Real least_ = 0;         ///< The current tree's lowest value, which its rounded ones are counted from.
  double tree_error_ = 0;  ///< The most that one of them is off.
  LaneProgram program_;
};

}  // namespace explore::detail
