#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/regions/coalitions.hpp"
#include "explore/regions/trees/bundled_leaves.hpp"
#include "explore/regions/trees/tree_shapley.hpp"
#include "explore/regions/trees/tree_sieve.hpp"

namespace explore::detail {

/// For TreeSieve: the coalitions that hold every player of `in` and none of `out`. A player's key is its bit.
struct CoalitionCubes {
  /// Stands in every `in`, so that an `out` of all bits leaves nothing.
  static constexpr std::uint32_t everyone_holds = 1U << 31;

  static std::uint32_t with_x(std::uint32_t in, std::uint32_t key, std::uint32_t same_way) {
    return in | (key & ~same_way);
  }
  static std::uint32_t away(std::uint32_t out, std::uint32_t key, std::uint32_t same_way) {
    return out | key | same_way;
  }
  static bool has_any(std::uint32_t in, std::uint32_t out) { return (in & out) == 0; }
};

/// For TreeSieve: the steps of one order from `first` up to, but without, `end`. A player's key is the first
/// step that lacks it.
struct OrderStretches {
  static std::uint32_t with_x(std::uint32_t end, std::uint32_t key, std::uint32_t same_way) {
    return std::min(end, key | same_way);
  }
  static std::uint32_t away(std::uint32_t first, std::uint32_t key, std::uint32_t same_way) {
    return std::max(first, key | same_way);
  }
  static bool has_any(std::uint32_t end, std::uint32_t first) { return first < end; }
};

template <std::floating_point Scalar>
class TreeCoalitions final : public Coalitions<Scalar> {
  using typename Coalitions<Scalar>::BlockVisitor;
  using typename Coalitions<Scalar>::MayGoOn;

 public:
  explicit TreeCoalitions(const TreeEnsemble<Scalar>& ensemble)
      : ensemble_(ensemble), classes_(std::ssize(ensemble.classes())) {}

  /// Sums of leaves are exact in any order, so these are the model's own to the last bit.
  [[nodiscard]] Matrix<Scalar> scores_at(const Matrix<Scalar>& points) const override {
    BundledLeaves<Scalar> leaves(points, classes_);
    for (const Tree<Scalar>& tree : ensemble_.trees()) leaves.add(tree);
    const EnsembleOptions<Scalar>& options = ensemble_.options();
    Matrix<Scalar> scores(classes_, points.cols());
    for (Index n = 0; n < points.cols(); ++n) {
      Vector<Working<Scalar>> sums = leaves.sums().row(n);
      for (Index k = 0; k < classes_; ++k) sums[k] += options.base_scores[k];
      scores.col(n) = narrowed<Scalar>(with_ties<Working<Scalar>>(std::move(sums), options.tie_margin));
    }
    return scores;
  }

  [[nodiscard]] std::unique_ptr<ScoreShapley<Scalar>> score_shapley(
      const Matrix<Scalar>& background, const std::vector<Index>& player_of) const override {
    return std::make_unique<TreeShapley<Scalar>>(ensemble_, background, player_of);
  }

  void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                      const BlockVisitor& visit) const override {
    constexpr Index most_numbers = 1 << 17;  // Of the tables that are filled together, to stay in the cache.
    for (std::size_t first = 0; first < games.size();) {
      std::size_t end = first;
      for (Index numbers = 0; end < games.size() && numbers < most_numbers; ++end)
        numbers += classes_ << games[end].players.size();
      std::vector<Matrix<double>> tables = lead_tables(mixing, games.subspan(first, end - first));
      for (Matrix<double>& table : tables) {
        if (!visit(first++, 0, std::move(table))) return;
      }
    }
  }

  [[nodiscard]] double seconds_for_all_coalitions(Index players) const override {
    return seconds_for_the_trees() +
           std::ldexp(static_cast<double>(classes_), static_cast<int>(players)) * 5e-10;
  }

  /// A leaf is reached on one stretch of an order, so it adds its scores at the first step and takes them
  /// back at the end. Running sums then give the scores at every step, from one walk of each tree.
  [[nodiscard]] std::optional<Matrix<double>> along_orders(const Mixing<Scalar>& mixing,
                                                           std::span<const Game> games,
                                                           const MayGoOn& may_go_on) const override {
    // Steps are numbered through all games, so that they are rows of the result.
    const std::vector<Index> starts = starts_of_orders(games);
    TreeSieve<Scalar, OrderStretches> sieve(mixing, games);
    for (Index g = 0; g < std::ssize(games); ++g) {
      auto step = static_cast<std::uint32_t>(starts[g]);
      sieve.set_whole(g, static_cast<std::uint32_t>(starts[g + 1]), step);
      for (const Index player : games[g].players) sieve.set_key(g, player, ++step);
    }
    Matrix<double> scores = Matrix<double>::Zero(starts.back() + 1, classes_);
    const auto add = [&](const TreeNode<Scalar>& leaf, const auto& for_each_stretch) {
      for (Index k = 0; k < classes_; ++k) {
        const auto score = static_cast<double>(leaf.scores[k]);
        if (score == 0) continue;
        double* const changes = scores.col(k).data();
        for_each_stretch([&](Index /*game*/, std::uint32_t end, std::uint32_t first) {
          changes[first] += score;
          changes[end] -= score;
        });
      }
    };
    for (const Tree<Scalar>& tree : ensemble_.trees()) {
      if (!may_go_on()) return std::nullopt;
      sieve.run(tree, add);
    }
    for (Index k = 0; k < classes_; ++k) {
      scores(0, k) += static_cast<double>(ensemble_.options().base_scores[k]);
      std::partial_sum(scores.col(k).begin(), scores.col(k).end(), scores.col(k).begin());
    }
    return scores.topRows(starts.back());
  }

  [[nodiscard]] double seconds_for_an_order(Index players) const override {
    return seconds_for_the_trees() + static_cast<double>(classes_ * players) * 1e-9;
  }

  /// These are plain sums of leaves, where the model lowers a score that leads by less than the margin.
  [[nodiscard]] double slack() const override {
    return static_cast<double>(ensemble_.options().tie_margin) * static_cast<double>(classes_);
  }

 private:
  /// For one game.
  [[nodiscard]] double seconds_for_the_trees() const {
    return static_cast<double>(ensemble_.trees().size()) * 1e-8;
  }

  /// For each game, each class's sum of leaves minus class 0's. Row S is the coalition with the bits of S.
  ///
  /// Complexity of a game: O(leaves * 2^depth + classes * players * 2^players).
  [[nodiscard]] std::vector<Matrix<double>> lead_tables(const Mixing<Scalar>& mixing,
                                                        std::span<const Game> games) const {
    TreeSieve<Scalar, CoalitionCubes> sieve(mixing, games);
    std::vector<Matrix<double>> tables;
    for (Index g = 0; g < std::ssize(games); ++g) {
      const std::vector<Index>& players = games[g].players;
      for (std::size_t k = 0; k < players.size(); ++k) sieve.set_key(g, players[k], 1U << k);
      sieve.set_whole(g, CoalitionCubes::everyone_holds, 0);
      Matrix<double>& table = tables.emplace_back(Matrix<double>::Zero(Index{1} << players.size(), classes_));
      for (Index k = 1; k < classes_; ++k) table(0, k) = lead_in(ensemble_.options().base_scores, k);
    }
    const auto add = [&](const TreeNode<Scalar>& leaf, const auto& for_each_cube) {
      for (Index k = 1; k < classes_; ++k) {
        const double lead = lead_in(leaf.scores, k);
        if (lead == 0) continue;
        for_each_cube([&](Index game, std::uint32_t in, std::uint32_t out) {
          add_terms(lead, in & ~CoalitionCubes::everyone_holds, out, tables[game].col(k).data());
        });
      }
    };
    for (const Tree<Scalar>& tree : ensemble_.trees()) sieve.run(tree, add);
    for (Matrix<double>& table : tables) sum_subsets(table);
    return tables;
  }

  [[nodiscard]] static double lead_in(const std::vector<Scalar>& scores, Index class_index) {
    return static_cast<double>(static_cast<Working<Scalar>>(scores[class_index]) - scores[0]);
  }

  /// [S holds `in` and none of `out`] is the sum over subsets T of `out` of (-1)^|T| [S holds `in` and T].
  /// Each such term goes to the entry of `in` and T, from where sum_subsets spreads it.
  static void add_terms(double lead, std::uint32_t in, std::uint32_t out, double* terms) {
    std::uint32_t subset = 0;
    do {
      terms[in | subset] += lead * (1 - 2 * (std::popcount(subset) % 2));
      subset = (subset - out) & out;  // The next one, and after the last the empty one.
    } while (subset != 0);
  }

  /// Adds to each row those of its subsets, one player at a time. Class 0's column is zero.
  static void sum_subsets(Matrix<double>& table) {
    double* const end = table.data() + table.size();
    for (Index half = 1; half < table.rows(); half *= 2) {
      for (double* block = table.col(1).data(); block != end; block += 2 * half) {
        for (Index s = 0; s < half; ++s) block[half + s] += block[s];
      }
    }
  }

  const TreeEnsemble<Scalar>& ensemble_;
  Index classes_;
};

/// `ensemble` must outlive the result.
template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> tree_coalitions(
    const TreeEnsemble<Scalar>& ensemble) {
  return std::make_shared<TreeCoalitions<Scalar>>(ensemble);
}
EXPLORE_COMPILED_ONCE(tree_coalitions);

}  // namespace explore::detail
