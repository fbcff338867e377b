#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "explore/regions/coalitions.hpp"
#include "explore/regions/trees/tree_sieve.hpp"

namespace explore::detail {

/// One tree's Shapley values against a whole background, at a cost that does not grow with its rows.
///
/// The way to a leaf sets one condition on each of its players. A row matters to the leaf only by the set of
/// conditions that it fails, so the rows are counted once by that set. Against a row that fails the set R,
/// where x fails X, the leaf is reached by the coalitions that hold all of R and none of X. Each player of R
/// then wins the leaf's score in the orders where it is the last of R and before all of X, and each of X
/// loses it in those where it is the first of X and after all of R.
template <std::floating_point Scalar>
class PathCounts {
 public:
  /// Empty if the tree has too many players or splits on one path, or far more paths than nodes. `tree` must
  /// outlive the result.
  [[nodiscard]] static std::optional<PathCounts> unfold(const Tree<Scalar>& tree,
                                                        const std::vector<Index>& player_of) {
    PathCounts result;
    std::vector<Index> players;
    if (!result.list_branches(tree, 0, 0, player_of, players)) return std::nullopt;
    return result;
  }

  /// What count() takes for each row, in steps.
  [[nodiscard]] Index branches() const { return std::ssize(branches_); }

  /// A limit on the sets that count() will keep.
  [[nodiscard]] Index most_sets(Index rows) const {
    Index sets = 0;
    for (const Branch& branch : branches_) {
      if (branch.leaf != nullptr) sets += std::min(rows, Index{1} << branch.conditions);
    }
    return sets;
  }

  /// False if the meter ran out first.
  [[nodiscard]] bool count(const Matrix<Scalar>& background, Meter& meter) {
    const Index rows = background.rows();
    std::vector<std::vector<Failures>> by_depth(deepest + 1);
    by_depth[0].resize(rows);
    Tally tally;
    sets_.clear();
    Index unmetered_steps = 0;
    for (Branch& branch : branches_) {
      unmetered_steps += rows;
      if (unmetered_steps > 1 << 16) {
        if (!meter.spend(0)) return false;
        unmetered_steps = 0;
      }
      Failures* const below = room_in(by_depth[branch.depth + 1], rows);
      FailureKernel kernel{branch, background.col(branch.split->feature).data(), by_depth[branch.depth],
                           below};
      run_on(widest_vector_unit(), kernel);
      if (branch.leaf == nullptr) continue;
      tally.append({below, below + rows}, branch.conditions, sets_);
      branch.end_of_sets = static_cast<std::uint32_t>(sets_.size());
    }
    sets_.shrink_to_fit();
    return true;
  }

  /// What add_values works in, so that it allocates nothing for a tree.
  class Workspace;

  /// Adds each player's value, summed over the counted rows.
  void add_values(const Vector<Scalar>& x, Index class_index, Workspace& space,
                  Vector<double>& values) const {
    std::array<Failures, deepest + 1> by_depth{};
    std::array<Index, most_conditions> players{};
    std::size_t first_set = 0;
    for (const Branch& branch : branches_) {
      const bool fails = branch.split->goes_left(x[branch.split->feature]) != branch.is_left;
      const Failures of_x = by_depth[branch.depth] | Failures{fails} << branch.condition;
      by_depth[branch.depth + 1] = of_x;
      players[branch.condition] = branch.player;
      if (branch.leaf == nullptr) continue;
      const std::span<const CountedSet> sets(sets_.data() + first_set, branch.end_of_sets - first_set);
      first_set = branch.end_of_sets;
      const auto score = static_cast<double>(branch.leaf[class_index]);
      if (score != 0) space.add_leaf(score, of_x, sets, std::span(players).first(branch.conditions), values);
    }
  }

 private:
  using Failures = std::uint32_t;  ///< Bit k: condition k of the path is not met.
  static constexpr int most_conditions = 32;
  static constexpr int deepest = 64;

  /// The step from a split to one child. They are listed as a depth-first walk takes them.
  struct Branch {
    const TreeNode<Scalar>* split;
    const Scalar* leaf;  ///< The child's scores, if it is a leaf.
    Index player;
    std::uint32_t end_of_sets;  ///< A leaf's sets follow those of the leaf before it.
    bool is_left;
    std::uint8_t depth;       ///< Of the split.
    std::uint8_t condition;   ///< The one that the split belongs to.
    std::uint8_t conditions;  ///< On the path to the child.
  };

  struct CountedSet {
    Failures failures;
    std::uint32_t rows;
  };

  /// Counts equal sets.
  class Tally {
   public:
    /// May reorder `of_rows`.
    void append(std::span<Failures> of_rows, int conditions, std::vector<CountedSet>& sets) {
      constexpr int most_for_a_table = 16;
      if (conditions > most_for_a_table) return append_by_sorting(of_rows, sets);
      const Index possible = Index{1} << conditions;
      if (2 * tables * possible <= std::ssize(of_rows)) return append_of_many_rows(of_rows, possible, sets);
      std::uint32_t* const counts = room_in(counts_, possible);
      Failures* const met = room_in(met_, std::ssize(of_rows));
      Index distinct = 0;
      for (const Failures failures : of_rows) {
        met[distinct] = failures;
        distinct += static_cast<Index>(counts[failures]++ == 0);
      }
      for (Index k = 0; k < distinct; ++k) sets.push_back({met[k], std::exchange(counts[met[k]], 0)});
    }

   private:
    /// Rows take turns among so many tables, so that a count need not wait for the same one just before.
    static constexpr Index tables = 4;

    void append_of_many_rows(std::span<const Failures> of_rows, Index possible,
                             std::vector<CountedSet>& sets) {
      std::uint32_t* const counts = room_in(counts_, tables * possible);
      Index r = 0;
      for (; r + tables <= std::ssize(of_rows); r += tables) {
        std::array<Failures, tables> next{};
        std::copy_n(&of_rows[r], tables, next.begin());
        for (Index t = 0; t < tables; ++t) ++counts[tables * next[t] + t];
      }
      for (; r < std::ssize(of_rows); ++r) ++counts[tables * of_rows[r]];
      for (Failures failures = 0; failures < possible; ++failures) {
        std::uint32_t rows = 0;
        for (Index t = 0; t < tables; ++t) rows += std::exchange(counts[tables * failures + t], 0);
        if (rows > 0) sets.push_back({failures, rows});
      }
    }

    static void append_by_sorting(std::span<Failures> of_rows, std::vector<CountedSet>& sets) {
      std::sort(of_rows.begin(), of_rows.end());
      for (std::size_t r = 0; r < of_rows.size(); ++r) {
        if (r == 0 || of_rows[r] != of_rows[r - 1]) sets.push_back({of_rows[r], 0});
        ++sets.back().rows;
      }
    }

    std::vector<std::uint32_t> counts_;  ///< By set. All zero between calls.
    std::vector<Failures> met_;
  };

  /// Sets each row's failures below the branch, from its value and its failures above.
  struct FailureKernel {
    const Branch& branch;
    const Scalar* values;
    std::span<const Failures> above;
    Failures* below;

    template <int bytes>
    [[gnu::always_inline]] void run() {
      const Failures bit = Failures{1} << branch.condition;
      const std::uint32_t flip = branch.is_left ? ~0U : 0U;
      Index r = 0;
      for (; r + bundle_size <= std::ssize(above); r += bundle_size) {
        Bundle failures = going_left(*branch.split, values + r);
        for (Index k = 0; k < bundle_size; ++k) failures[k] = above[r + k] | ((failures[k] ^ flip) & bit);
        std::copy(failures.begin(), failures.end(), below + r);
      }
      for (; r < std::ssize(above); ++r)
        below[r] = branch.split->goes_left(values[r]) == branch.is_left ? above[r] : above[r] | bit;
    }
  };

  /// `players` are those of the conditions above `node`.
  [[nodiscard]] bool list_branches(const Tree<Scalar>& tree, Index node, int depth,
                                   const std::vector<Index>& player_of, std::vector<Index>& players) {
    const TreeNode<Scalar>& split = tree[node];
    if (split.is_leaf()) return true;
    constexpr std::size_t most_paths_to_a_node = 16;  // On average. Splits may share a child.
    if (depth == deepest || branches_.size() > most_paths_to_a_node * tree.size()) return false;
    const Index player = player_of[split.feature];
    const std::size_t conditions_above = players.size();
    const Index condition = std::find(players.begin(), players.end(), player) - players.begin();
    if (condition == most_conditions) return false;
    if (condition == std::ssize(players)) players.push_back(player);
    for (const bool is_left : {true, false}) {
      const Index child = is_left ? split.left : split.right;
      branches_.push_back({.split = &split,
                           .leaf = tree[child].is_leaf() ? tree[child].scores.data() : nullptr,
                           .player = player,
                           .end_of_sets = 0,
                           .is_left = is_left,
                           .depth = static_cast<std::uint8_t>(depth),
                           .condition = static_cast<std::uint8_t>(condition),
                           .conditions = static_cast<std::uint8_t>(players.size())});
      if (!list_branches(tree, child, depth + 1, player_of, players)) return false;
    }
    players.resize(conditions_above);
    return true;
  }

  std::vector<Branch> branches_;
  std::vector<CountedSet> sets_;
};

template <std::floating_point Scalar>
class PathCounts<Scalar>::Workspace {
 public:
  Workspace() {
    for (int byte = 0; byte < 256; ++byte) {
      for (int k = 0; k < 8; ++k) bits_of_(k, byte) = byte >> k & 1;
    }
    // shapley_weight(in + out, in), by its recurrence in `in`. A winner's is a loser's with one more out.
    for (int out = 1; out <= most_conditions + 1; ++out) {
      loss_[out][0] = 1.0 / out;
      for (int in = 1; in <= most_conditions; ++in) loss_[out][in] = loss_[out][in - 1] * in / (in + out);
    }
    for (int out = 0; out <= most_conditions; ++out) {
      for (int in = 1; in <= most_conditions; ++in) win_[out][in] = loss_[out + 1][in - 1];
    }
  }

  void add_leaf(double score, Failures of_x, std::span<const CountedSet> sets, std::span<const Index> players,
                Vector<double>& values) {
    // No coalition meets a condition that both fail.
    CountedSet* const reaching = room_in(reaching_, std::ssize(sets));
    Index count = 0;
    for (const CountedSet& set : sets) {
      reaching[count] = set;
      count += static_cast<Index>((set.failures & of_x) == 0);
    }
    if (count == 0) return;

    const int out = std::popcount(of_x);
    for (std::size_t first = 0; first < players.size(); first += 8) {
      Eight won = Eight::Zero();
      double lost = 0;
      for (const CountedSet& set : std::span(reaching, count)) {
        const int in = std::popcount(set.failures);
        won += set.rows * win_[out][in] * bits_of_.col(set.failures >> first & 255);
        lost += set.rows * loss_[out][in];
      }
      const Eight net = score * (won - lost * bits_of_.col(of_x >> first & 255));
      for (std::size_t k = first; k < std::min(first + 8, players.size()); ++k)
        values[players[k]] += net[static_cast<Index>(k - first)];
    }
  }

 private:
  using Eight = Eigen::Array<double, 8, 1>;  ///< For that many conditions at a time.
  /// The share of orders in which one given player wins or loses, by the sizes of X and then of R.
  using Weights = std::array<std::array<double, most_conditions + 1>, most_conditions + 2>;

  Weights win_{};
  Weights loss_{};
  Eigen::Array<double, 8, 256> bits_of_;
  std::vector<CountedSet> reaching_;
};

}  // namespace explore::detail
