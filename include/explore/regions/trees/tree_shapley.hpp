#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/shared_work.hpp"
#include "explore/regions/trees/path_counts.hpp"

namespace explore::detail {

/// The Shapley values of a tree's scores against one row, by one walk for all coalitions. It needs no memory,
/// and takes trees of any shape.
///
/// Invariant: the current node is reached by just those coalitions that hold `in` given players and none of
/// `out` others. A leaf is a game of its own, in which the former win and the latter lose.
template <std::floating_point Scalar>
class CoalitionWalk {
 public:
  CoalitionWalk(const Mixing<Scalar>& mixing, Index class_index)
      : mixing_(mixing),
        class_(class_index),
        source_(mixing.x.size(), Source::either),
        values_(Vector<double>::Zero(mixing.x.size())) {}

  void add(const Tree<Scalar>& tree, Index row) {
    row_ = row;
    descend(tree, 0, {.in = 0, .out = 0, .orders = 1});
  }

  [[nodiscard]] const Vector<double>& values() const { return values_; }
  [[nodiscard]] Index steps() const { return steps_; }

 private:
  static constexpr Index steps_a_leaf = 4;  ///< With its divisions, and the fork that led to it.

  enum class Source : std::uint8_t { either, x, row };

  struct Path {
    double in;
    double out;
    double orders;  ///< in! out! / (in + out)!: the share in which all of `in` come before all of `out`.
  };

  /// What each player of `in` wins at the leaves below a node, and each of `out` loses.
  struct Stakes {
    double won;
    double lost;
  };

  Stakes descend(const Tree<Scalar>& tree, Index at, Path path) {
    for (; !tree[at].is_leaf(); ++steps_) {
      const TreeNode<Scalar>& node = tree[at];
      const Index player = mixing_.player_of[node.feature];
      const Index by_x = node.goes_left(mixing_.x[node.feature]) ? node.left : node.right;
      const Index by_row = node.goes_left(mixing_.background(row_, node.feature)) ? node.left : node.right;
      if (by_x == by_row || source_[player] != Source::either) {
        at = source_[player] == Source::x ? by_x : by_row;
        continue;
      }
      const double orders = path.orders / (path.in + path.out + 1);
      source_[player] = Source::x;
      const Stakes with = descend(tree, by_x, {path.in + 1, path.out, orders * (path.in + 1)});
      source_[player] = Source::row;
      const Stakes without = descend(tree, by_row, {path.in, path.out + 1, orders * (path.out + 1)});
      source_[player] = Source::either;
      values_[player] += with.won - without.lost;
      return {with.won + without.won, with.lost + without.lost};
    }
    steps_ += steps_a_leaf;
    // In those orders, the last of `in` wins the score and the first of `out` loses it.
    const double stake = static_cast<double>(tree[at].scores[class_]) * path.orders;
    return {stake / std::max(path.in, 1.0), stake / std::max(path.out, 1.0)};
  }

  const Mixing<Scalar>& mixing_;
  Index class_;
  Index row_ = 0;
  Index steps_ = 0;
  std::vector<Source> source_;  ///< By player.
  Vector<double> values_;
};

/// Counts the background once where the counts fit in memory, and otherwise walks the trees for each row.
/// The choice depends on no earlier call, and so neither do the bytes.
template <std::floating_point Scalar>
class TreeShapley final : public ScoreShapley<Scalar> {
 public:
  TreeShapley(const TreeEnsemble<Scalar>& ensemble, const Matrix<Scalar>& background,
              std::vector<Index> player_of)
      : trees_(ensemble.trees()),
        background_(background),
        player_of_(std::move(player_of)),
        counting_(trees_.size()) {
    constexpr Index most_sets = Index{1} << 25;  // Of 8 bytes. Real rows fill a small part of them.
    Index sets = 0;
    for (const Tree<Scalar>& tree : trees_) {
      std::optional<PathCounts<Scalar>> paths = PathCounts<Scalar>::unfold(tree, player_of_);
      if (paths) sets += paths->most_sets(background.rows());
      if (!paths || sets > most_sets) {
        counts_.clear();
        seconds_to_count_ = infinity<double>;
        return;
      }
      seconds_to_count_ += static_cast<double>(paths->branches() * background.rows()) * seconds_a_count_step;
      counts_.push_back(std::move(*paths));
    }
  }

  [[nodiscard]] Vector<double> summed_values(const Vector<Scalar>& x, Index class_index, Meter& meter,
                                             int threads) override {
    constexpr double negligible_seconds = 0.25;
    const Mixing<Scalar> mixing{x, background_, player_of_};
    // Where counting is quick, it is preferred even to a quicker walk, since it serves every later instance.
    const double walking =
        seconds_to_count_ < negligible_seconds ? infinity<double> : seconds_to_walk(mixing);
    if (std::min(seconds_to_count_, walking) > meter.patience()) throw GaveOut(StopReason::outlook);
    if (walking < seconds_to_count_) return by_walks(mixing, class_index, meter, threads);
    return by_counts(x, class_index, meter, threads);
  }

 private:
  static constexpr double seconds_a_count_step = 3e-10;
  static constexpr double seconds_a_walk_step = 1.5e-8;  ///< Most mispredict a branch.

  [[nodiscard]] double seconds_to_walk(const Mixing<Scalar>& mixing) const {
    constexpr Index least_walks = 256;
    const Index walks = std::max(least_walks, std::ssize(trees_));
    CoalitionWalk<Scalar> pilot(mixing, 0);
    for (Index k = 0; k < walks; ++k) pilot.add(trees_[k % trees_.size()], k * background_.rows() / walks);
    const double steps_a_walk = static_cast<double>(pilot.steps()) / static_cast<double>(walks);
    return steps_a_walk * static_cast<double>(std::ssize(trees_) * background_.rows()) * seconds_a_walk_step;
  }

  [[nodiscard]] Vector<double> by_counts(const Vector<Scalar>& x, Index class_index, Meter& meter,
                                         int threads) {
    const auto count = [&](std::size_t tree) { return counts_[tree].count(background_, meter); };
    if (counting_.advance(meter, threads, 0, count) < counts_.size()) throw GaveOut(meter.reason());
    meter.charge(background_.rows());
    Vector<double> values = Vector<double>::Zero(x.size());
    typename PathCounts<Scalar>::Workspace space;
    for (const PathCounts<Scalar>& tree : counts_) tree.add_values(x, class_index, space, values);
    return values;
  }

  /// A job takes one tree through a block of rows, so that a large tree stays in the cache.
  [[nodiscard]] Vector<double> by_walks(const Mixing<Scalar>& mixing, Index class_index, Meter& meter,
                                        int threads) const {
    constexpr Index most_tasks = 64;
    constexpr Index rows_a_block = 256;
    const Index rows = background_.rows();
    const Index jobs = (rows + rows_a_block - 1) / rows_a_block * std::ssize(trees_);
    const Index tasks = std::min(most_tasks, jobs);
    std::vector<Vector<double>> sums(tasks);
    parallel_for(sums.size(), threads, [&](std::size_t task) {
      CoalitionWalk<Scalar> walk(mixing, class_index);
      for (auto job = static_cast<Index>(task); job < jobs; job += tasks) {
        const Index first = job / std::ssize(trees_) * rows_a_block;
        meter.charge();
        for (Index row = first; row < std::min(first + rows_a_block, rows); ++row)
          walk.add(trees_[job % trees_.size()], row);
      }
      sums[task] = walk.values();
    });
    Vector<double> values = Vector<double>::Zero(mixing.x.size());
    for (const Vector<double>& sum : sums) values += sum;
    return values;
  }

  const std::vector<Tree<Scalar>>& trees_;
  const Matrix<Scalar>& background_;
  std::vector<Index> player_of_;
  std::vector<PathCounts<Scalar>> counts_;  ///< For each tree, or empty.
  double seconds_to_count_ = 0;
  SharedWork counting_;
};

}  // namespace explore::detail
