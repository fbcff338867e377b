#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "explore/core/vector_unit.hpp"
#include "explore/geometry/sample_block.hpp"
#include "explore/regions/trees/grid_forest.hpp"

namespace explore::detail {

/// One sum of leaves, as steps that evaluate each tree from its leaves up on many samples at once. A split is
/// one comparison and one choice between its children's values. The latest value stays in registers, and
/// earlier ones wait on a stack.
///
/// Invariant: the true sum is within `error` of constant + unit * (what the steps add up).
struct LaneProgram {
  enum class Kind : std::uint8_t {
    two_leaves,   ///< The value is `left` or `right`.
    left_leaf,    ///< The latest value is the right child's.
    right_leaf,   ///< The latest value is the left child's.
    two_values,   ///< The latest value is the right child's, and the left child's is on the stack.
    push,         ///< The latest value goes on the stack.
    first_tree,   ///< The latest value begins a group of trees, whose sum fits 16 bits.
    later_tree,   ///< It is added to the group.
    close_group,  ///< The group is added to the 32-bit sums.
  };
  struct Step {
    Kind kind;
    std::uint16_t left = 0;
    std::uint16_t right = 0;
    std::int32_t axis = 0;  ///< Of the block.
    std::int32_t cut = 0;   ///< In the list of all cuts.
  };

  std::vector<Step> steps;
  Index stack_size = 0;
  double constant = 0;
  double unit = 1;
  double error = 0;
};

/// Writes the program for one value of the leaves, such as a class's score.
template <std::floating_point Scalar>
class LaneCompiler {
 public:
  using Real = Working<Scalar>;
  using Kind = LaneProgram::Kind;
  using ValueOf = std::function<Real(const Real* scores)>;
  using PlaceOf = std::function<std::pair<Index, Index>(const GridNode& split)>;  ///< Its axis and cut.

  LaneCompiler(const Grid<Scalar>& grid, ValueOf value_of, PlaceOf place_of)
      : grid_(grid), forest_(grid.forest()), value_of_(std::move(value_of)), place_of_(std::move(place_of)) {}

  [[nodiscard]] LaneProgram run() {
    choose_unit();
    Real constant = value_of_(forest_.constant.data());
    double in_group = 0;  // The most that its trees can add up to.
    for (std::size_t t = 0; t < forest_.roots.size(); ++t) {
      least_ = ranges_[t].lower;
      constant += least_;
      if (ranges_[t].upper == least_) continue;
      const double most = units_of(ranges_[t].upper);
      if (in_group + most > most_units) {
        program_.steps.push_back({Kind::close_group});
        in_group = 0;
      }
      tree_error_ = 0;
      add_split(&forest_.nodes[forest_.roots[t]], 0);
      program_.steps.push_back({in_group == 0 ? Kind::first_tree : Kind::later_tree});
      in_group += std::max(most, 1.0);
      program_.error += tree_error_;
    }
    if (in_group > 0) program_.steps.push_back({Kind::close_group});
    program_.constant = static_cast<double>(constant);
    program_.error += 1e-14 * (std::abs(program_.constant) + static_cast<double>(total_spread_));
    return std::move(program_);
  }

 private:
  static constexpr double most_units = 65535;
  /// Larger groups are closed less often, and leave fewer digits to each tree.
  static constexpr double trees_in_a_group = 8;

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
    // The sum of all trees must fit 31 bits.
    const double groups = std::clamp(static_cast<double>(ranges_.size()) / trees_in_a_group, 1.0, 16384.0);
    const double finest =
        std::max(static_cast<double>(widest), static_cast<double>(total_spread_) / groups) / most_units;
    program_.unit = std::max({finest, static_cast<double>(granule), std::numeric_limits<double>::min()});
  }

  [[nodiscard]] double units_of(Real value) const {
    return std::min(most_units, std::round(static_cast<double>(value - least_) / program_.unit));
  }

  [[nodiscard]] std::uint16_t rounded(const GridNode& leaf) {
    const Real value = value_of_(grid_.scores(leaf));
    const double units = units_of(value);
    tree_error_ =
        std::max(tree_error_, std::abs(static_cast<double>(value - least_) - units * program_.unit));
    return static_cast<std::uint16_t>(units);
  }

  /// `waiting` values are on the stack.
  void add_split(const GridNode* split, Index waiting) {
    const GridNode* left = split + 1;
    const GridNode* right = split + split->right;
    const auto [axis, cut] = place_of_(*split);
    LaneProgram::Step step{.kind = Kind::two_values,
                           .axis = static_cast<std::int32_t>(axis),
                           .cut = static_cast<std::int32_t>(cut)};
    if (left->is_leaf()) step.left = rounded(*left);
    if (right->is_leaf()) step.right = rounded(*right);
    if (left->is_leaf() && right->is_leaf()) {
      step.kind = Kind::two_leaves;
    } else if (left->is_leaf() || right->is_leaf()) {
      step.kind = left->is_leaf() ? Kind::left_leaf : Kind::right_leaf;
      add_split(left->is_leaf() ? right : left, waiting);
    } else {
      add_split(left, waiting);
      program_.steps.push_back({Kind::push});
      program_.stack_size = std::max(program_.stack_size, waiting + 1);
      add_split(right, waiting + 1);
    }
    program_.steps.push_back(step);
  }

  const Grid<Scalar>& grid_;
  const GridForest<Scalar>& forest_;
  ValueOf value_of_;
  PlaceOf place_of_;
  std::vector<Interval<Real>> ranges_;  ///< Of each tree's values.
  Real total_spread_ = 0;
  Real least_ = 0;         ///< The current tree's lowest value, which its rounded ones are counted from.
  double tree_error_ = 0;  ///< The most that one of them is off.
  LaneProgram program_;
};

/// Runs a program on a block, and writes its sums. `last_lefts` has, for each cut, the last level that goes
/// left.
struct LaneKernel {
  const LaneProgram& program;
  const SampleBlock& block;
  const std::vector<std::int16_t>& last_lefts;
  SampleBlock::Lanes<std::int32_t>& sums;

  template <int bytes>
  [[gnu::always_inline]] inline void run() {
    constexpr int registers = bytes == 64 ? 16 : 8;  // Half of those that the processor has.
    std::vector<SampleBlock::Lanes<std::uint16_t>> memory(program.stack_size + 1);
    sums.fill(0);
    for (Index first = 0; first < SampleBlock::size; first += registers * bytes / 2)
      run_from<bytes, registers>(first, memory.data());
  }

 private:
  template <int bytes, int registers>
  [[gnu::always_inline]] inline void run_from(Index first, SampleBlock::Lanes<std::uint16_t>* memory) {
    using Kind = LaneProgram::Kind;
    using Levels = typename Register<std::int16_t, bytes>::Type;
    using Values = typename Register<std::uint16_t, bytes>::Type;
    auto* group = reinterpret_cast<Values*>(memory);
    Values* top = group + registers;
    Values value[registers] = {};
    const SampleBlock::Lanes<std::int16_t>* all_levels = block.levels_of.data();
    const std::int16_t* cuts = last_lefts.data();
    for (const LaneProgram::Step& step : program.steps) {
      const auto* levels = reinterpret_cast<const Levels*>(all_levels[step.axis].data() + first);
      const Levels cut = Levels{} + cuts[step.cut];
      const Values left = Values{} + step.left;
      const Values right = Values{} + step.right;
      switch (step.kind) {
        case Kind::two_leaves:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) value[r] = levels[r] > cut ? right : left;
          break;
        case Kind::left_leaf:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) value[r] = levels[r] > cut ? value[r] : left;
          break;
        case Kind::right_leaf:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) value[r] = levels[r] > cut ? right : value[r];
          break;
        case Kind::two_values:
          top -= registers;
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) value[r] = levels[r] > cut ? value[r] : top[r];
          break;
        case Kind::push:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) top[r] = value[r];
          top += registers;
          break;
        case Kind::first_tree:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) group[r] = value[r];
          break;
        case Kind::later_tree:
          EXPLORE_UNROLLED for (int r = 0; r < registers; ++r) group[r] += value[r];
          break;
        case Kind::close_group:
          for (int n = 0; n < registers * bytes / 2; ++n) sums[first + n] += (*memory)[n];
          break;
      }
    }
  }
};

}  // namespace explore::detail
