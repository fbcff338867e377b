#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/trees/grid_masses.hpp"
#include "explore/regions/trees/lane_program.hpp"

namespace explore::detail {

/// Classifies blocks of samples by running the trees in 16-bit lanes.
///
/// Invariant: each sample gets the class that the ensemble gives its steps. The comparisons are exact, and a
/// sample whose rounded scores are too close to call is done again with the true leaves.
template <std::floating_point Scalar>
class TreeLanes final : public BlockClassifier {
 public:
  using Real = Working<Scalar>;

  /// @throws GaveOut
  TreeLanes(const TreeEnsemble<Scalar>& ensemble, const std::vector<Marginal<Scalar>>& marginals,
            VectorUnit unit)
      : grid_(ensemble, support(marginals)), unit_(unit), lane_of_(grid_.dimension()) {
    const GridMasses<Real> masses = masses_of(grid_, marginals);
    for (const Index a : axes_by_influence()) {
      lane_of_[a] = std::ssize(features_);
      features_.push_back(grid_.feature(a));
      first_cuts_.push_back(std::ssize(cut_levels_));
      for (std::int32_t cut = 0; cut < grid_.whole()[a].last; ++cut)
        cut_levels_.push_back(static_cast<double>(masses.below[a][cut + 1]) * SampleBlock::levels);
    }
    first_cuts_.push_back(std::ssize(cut_levels_));
    const auto place_of = [&](const GridNode& split) {
      const Index lane = lane_of_[split.axis];
      return std::pair(lane, first_cuts_[lane] + split.cut);
    };
    // Of two classes only the lead matters.
    for (Index k = grid_.classes() == 2 ? 1 : 0; k < grid_.classes(); ++k) {
      const auto value_of = [&](const Real* scores) {
        return scores[k] - (grid_.classes() == 2 ? scores[0] : 0);
      };
      programs_.push_back(LaneCompiler<Scalar>(grid_, value_of, place_of).run());
    }
  }

  [[nodiscard]] const std::vector<Index>& features() const override { return features_; }

  void classify(const SampleBlock& block, Classes& classes) const override {
    const std::vector<std::int16_t> last_lefts = last_left_levels(block);
    SampleBlock::Lanes<std::int32_t> sums;
    // For each sample: the least that its leader may score, and the most that any other class may.
    SampleBlock::Lanes<double> least;
    SampleBlock::Lanes<double> most;
    SampleBlock::Lanes<double> rival;
    const double first_score = grid_.classes() == 2 ? 0 : -infinity<double>;
    least.fill(first_score);
    most.fill(first_score);
    rival.fill(-infinity<double>);
    classes.fill(0);
    auto k = static_cast<std::int32_t>(grid_.classes() - std::ssize(programs_));
    for (const LaneProgram& program : programs_) {
      LaneKernel kernel{program, block, last_lefts, sums};
      run_on(unit_, kernel);
      for (Index n = 0; n < SampleBlock::size; ++n) {
        const double score = program.constant + program.unit * sums[n];
        const bool leads = score - program.error > least[n];
        rival[n] = std::max(rival[n], leads ? most[n] : score + program.error);
        most[n] = leads ? score + program.error : most[n];
        least[n] = std::max(least[n], score - program.error);
        classes[n] = leads ? k : classes[n];
      }
      ++k;
    }
    for (Index n = 0; n < SampleBlock::size; ++n) {
      if (least[n] <= rival[n]) classes[n] = true_class(block, last_lefts, n);
    }
  }

 private:
  /// Sobol's first axes are its most even. A split counts by how likely it is reached, as if each halved
  /// that.
  [[nodiscard]] std::vector<Index> axes_by_influence() const {
    const std::vector<GridNode>& nodes = grid_.forest().nodes;
    std::vector<double> reach(nodes.size(), 1);
    std::vector<double> influence(grid_.dimension());
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      if (nodes[n].is_leaf()) continue;
      influence[nodes[n].axis] += reach[n];
      reach[n + 1] = reach[n + nodes[n].right] = reach[n] / 2;
    }
    return by_falling(influence);
  }

  /// For each cut, the last level whose point lies below it; -1 if none does.
  [[nodiscard]] std::vector<std::int16_t> last_left_levels(const SampleBlock& block) const {
    std::vector<std::int16_t> levels(cut_levels_.size());
    for (Index lane = 0; lane < std::ssize(features_); ++lane) {
      const double rest = 1 - block.offsets[lane];  // Adding 1 makes the truncation a floor.
      for (Index c = first_cuts_[lane]; c < first_cuts_[lane + 1]; ++c)
        levels[c] = static_cast<std::int16_t>(static_cast<std::int32_t>(cut_levels_[c] + rest) - 1);
    }
    return levels;
  }

  [[nodiscard]] std::int32_t true_class(const SampleBlock& block, const std::vector<std::int16_t>& last_lefts,
                                        Index n) const {
    GridPoint point(grid_.dimension());
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Index lane = lane_of_[a];
      const auto first = last_lefts.begin() + first_cuts_[lane];
      const auto end = last_lefts.begin() + first_cuts_[lane + 1];
      point[a] = static_cast<std::int32_t>(std::lower_bound(first, end, block.levels_of[lane][n]) - first);
    }
    return static_cast<std::int32_t>(argmax(grid_.scores_at(point).data(), grid_.classes()));
  }

  Grid<Scalar> grid_;
  VectorUnit unit_;
  std::vector<Index> features_;     ///< By the block's axis, which is called its lane here.
  std::vector<Index> lane_of_;      ///< By the grid's axis.
  std::vector<Index> first_cuts_;   ///< By lane, in `cut_levels_`.
  std::vector<double> cut_levels_;  ///< The mass below each cut, in levels.
  std::vector<LaneProgram> programs_;
};

}  // namespace explore::detail
