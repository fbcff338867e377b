#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "explore/regions/model_geometry.hpp"
#include "explore/regions/trees/grid_masses.hpp"
#include "explore/regions/trees/lane_kernels.hpp"

namespace explore::detail {

/// Classifies blocks of samples by running the trees in vector lanes.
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
    std::vector<Index> first_cuts_by_axis;
    for (const Index lane : lane_of_) first_cuts_by_axis.push_back(first_cuts_[lane]);
    // Of two classes only the lead matters.
    for (Index k = grid_.classes() == 2 ? 1 : 0; k < grid_.classes(); ++k) {
      const auto value_of = [&](const Real* scores) {
        return scores[k] - (grid_.classes() == 2 ? scores[0] : 0);
      };
      programs_.push_back(LaneCompiler<Scalar>(grid_, value_of, first_cuts_by_axis).run());
      most_sets_ = std::max(most_sets_, programs_.back().sets);
    }
  }

  [[nodiscard]] const std::vector<Index>& features() const override { return features_; }

  void classify(const SampleBlock& block, Classes& classes) const override {
    const std::vector<std::uint16_t> first_rights = first_right_levels(block);
    const auto right_of_cuts = std::make_unique_for_overwrite<Plane[]>(first_rights.size() + most_sets_);
    for (Index lane = 0; lane < std::ssize(features_); ++lane) {
      const Index first = first_cuts_[lane];
      run_on(unit_, LevelComparison{block.levels_of[lane], &first_rights[first],
                                    first_cuts_[lane + 1] - first, &right_of_cuts[first]});
    }
    const Index first_class = grid_.classes() - std::ssize(programs_);
    Standings standings;
    standings.leader.fill(0);
    standings.least.fill(first_class == 1 ? 0 : -infinity<double>);
    standings.most = standings.least;
    standings.rival.fill(-infinity<double>);
    PlaneSum sum;
    for (Index k = first_class; k < grid_.classes(); ++k) {
      const LaneProgram& program = programs_[k - first_class];
      run_on(unit_, TreeSummation{program, right_of_cuts.get(), &right_of_cuts[first_rights.size()], sum});
      run_on(unit_, Ranking{program, sum, static_cast<double>(k), standings});
    }
    for (Index n = 0; n < SampleBlock::size; ++n) classes[n] = static_cast<std::int32_t>(standings.leader[n]);
    for (Index n = 0; n < SampleBlock::size; ++n) {
      if (standings.least[n] <= standings.rival[n]) classes[n] = true_class(block, first_rights, n);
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

  /// For each cut, the first level whose point lies beyond it.
  [[nodiscard]] std::vector<std::uint16_t> first_right_levels(const SampleBlock& block) const {
    std::vector<std::uint16_t> levels(cut_levels_.size());
    for (Index lane = 0; lane < std::ssize(features_); ++lane) {
      const double rest = 1 - block.offsets[lane];
      for (Index c = first_cuts_[lane]; c < first_cuts_[lane + 1]; ++c)
        levels[c] = static_cast<std::uint16_t>(cut_levels_[c] + rest);
    }
    return levels;
  }

  [[nodiscard]] std::int32_t true_class(const SampleBlock& block,
                                        const std::vector<std::uint16_t>& first_rights, Index n) const {
    GridPoint point(grid_.dimension());
    for (Index a = 0; a < grid_.dimension(); ++a) {
      const Index lane = lane_of_[a];
      const auto first = first_rights.begin() + first_cuts_[lane];
      const auto end = first_rights.begin() + first_cuts_[lane + 1];
      point[a] = static_cast<std::int32_t>(std::upper_bound(first, end, block.levels_of[lane][n]) - first);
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
  Index most_sets_ = 1;
};

}  // namespace explore::detail
