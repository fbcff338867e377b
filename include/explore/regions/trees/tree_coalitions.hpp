#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/model/tree_ensemble.hpp"
#include "explore/regions/coalitions.hpp"

namespace explore::detail {

/// Walks trees for all coalitions at once.
///
/// Invariant: the current node is reached by just those coalitions that hold every player of `in` and none
/// of `out`.
template <std::floating_point Scalar>
class CoalitionWalk {
 public:
  explicit CoalitionWalk(const Game<Scalar>& game) : game_(game), source_(game.x.size(), Source::either) {}

  /// Calls visit(leaf, in, out) for each leaf that some coalition reaches.
  template <class Visitor>
  void run(const TreeEnsemble<Scalar>& model, const Visitor& visit) {
    for (const Tree<Scalar>& tree : model.trees()) descend(tree, 0, visit);
  }

 private:
  enum class Source : std::uint8_t { either, x, other };

  template <class Visitor>
  void descend(const Tree<Scalar>& tree, Index at, const Visitor& visit) {
    while (!tree[at].is_leaf()) {
      const TreeNode<Scalar>& node = tree[at];
      const Index i = game_.player_of[node.feature];
      const Index by_x = node.goes_left(game_.x[node.feature]) ? node.left : node.right;
      const Index by_other = node.goes_left(game_.other[node.feature]) ? node.left : node.right;
      if (by_x == by_other || source_[i] != Source::either) {
        at = source_[i] == Source::x ? by_x : by_other;
        continue;
      }
      for (const bool from_x : {true, false}) {
        source_[i] = from_x ? Source::x : Source::other;
        (from_x ? in_ : out_).push_back(i);
        descend(tree, from_x ? by_x : by_other, visit);
        (from_x ? in_ : out_).pop_back();
      }
      source_[i] = Source::either;
      return;
    }
    visit(tree[at], in_, out_);
  }

  const Game<Scalar>& game_;
  std::vector<Source> source_;
  std::vector<Index> in_;
  std::vector<Index> out_;
};

/// The Shapley values of one class's sum of leaves, against one row. A leaf is a game of its own: a player
/// of `in` wins its value by coming last of `in` and before all of `out`, and the first of `out` then loses
/// it.
///
/// Complexity: O(leaves * depth).
template <std::floating_point Scalar>
[[nodiscard]] Vector<double> tree_shapley(const TreeEnsemble<Scalar>& model, Index class_index,
                                          const Game<Scalar>& game) {
  Vector<double> values = Vector<double>::Zero(game.x.size());
  CoalitionWalk<Scalar>(game).run(model, [&](const auto& leaf, const auto& in, const auto& out) {
    const auto score = static_cast<double>(leaf.scores[class_index]);
    if (score == 0) return;
    const Index players = std::ssize(in) + std::ssize(out);
    const double won = score * shapley_weight(players, std::ssize(in) - 1);
    const double lost = score * shapley_weight(players, std::ssize(in));
    for (const Index i : in) values[i] += won;
    for (const Index i : out) values[i] -= lost;
  });
  return values;
}

/// Each class's sum of leaves minus class 0's, in a column for each class. Row S is the coalition that
/// holds players[k] where S has bit k. `players` includes every one in which the instances differ.
///
/// Complexity: O(leaves * 2^depth + classes * players * 2^players).
template <std::floating_point Scalar>
[[nodiscard]] Matrix<double> coalition_scores(const TreeEnsemble<Scalar>& model,
                                              const std::vector<Index>& players, const Game<Scalar>& game) {
  std::vector<Index> bit(game.x.size());
  for (Index k = 0; k < std::ssize(players); ++k) bit[players[k]] = Index{1} << k;
  Matrix<double> leads = Matrix<double>::Zero(Index{1} << players.size(), std::ssize(model.classes()));
  // [S holds `in` and none of `out`] is the sum over subsets T of `out` of (-1)^|T| [S holds `in` and T].
  const auto add = [&](const std::vector<Scalar>& scores, Index in, Index out) {
    for (Index k = 1; k < leads.cols(); ++k) {
      const auto lead = static_cast<double>(static_cast<Working<Scalar>>(scores[k]) - scores[0]);
      for (Index subset = out; lead != 0; subset = (subset - 1) & out) {
        leads(in | subset, k) += std::popcount(static_cast<std::uint64_t>(subset)) % 2 == 0 ? lead : -lead;
        if (subset == 0) break;
      }
    }
  };
  const auto mask = [&](const std::vector<Index>& features) {
    Index bits = 0;
    for (const Index i : features) bits |= bit[i];
    return bits;
  };
  add(model.options().base_scores, 0, 0);
  CoalitionWalk<Scalar>(game).run(model, [&](const auto& leaf, const auto& in, const auto& out) {
    add(leaf.scores, mask(in), mask(out));
  });
  // Sums each row's subsets into it, one player at a time.
  for (Index half = 1; half < leads.rows(); half *= 2) {
    for (double* block = leads.col(1).data(); block != leads.data() + leads.size(); block += 2 * half) {
      for (Index s = 0; s < half; ++s) block[half + s] += block[s];
    }
  }
  return leads;
}

template <std::floating_point Scalar>
class TreeCoalitions final : public Coalitions<Scalar> {
 public:
  explicit TreeCoalitions(const TreeEnsemble<Scalar>& ensemble) : ensemble_(ensemble) {}

  [[nodiscard]] bool solves_scores() const override { return true; }
  [[nodiscard]] Vector<double> score_shapley(Index class_index, const Game<Scalar>& game) const override {
    return tree_shapley(ensemble_, class_index, game);
  }

  [[nodiscard]] bool for_each_block(const std::vector<Index>& players, const Game<Scalar>& game,
                                    const typename Coalitions<Scalar>::BlockVisitor& visit) const override {
    return visit(0, coalition_scores(ensemble_, players, game));
  }

  /// These are plain sums of leaves, where the model lowers a score that leads by less than the margin.
  [[nodiscard]] double slack() const override {
    return static_cast<double>(ensemble_.options().tie_margin) *
           static_cast<double>(ensemble_.classes().size());
  }

 private:
  const TreeEnsemble<Scalar>& ensemble_;
};

/// `ensemble` must outlive the result.
template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> tree_coalitions(
    const TreeEnsemble<Scalar>& ensemble) {
  return std::make_shared<TreeCoalitions<Scalar>>(ensemble);
}
EXPLORE_COMPILED_ONCE(tree_coalitions);

}  // namespace explore::detail
