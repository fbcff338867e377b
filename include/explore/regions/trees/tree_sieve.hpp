#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "explore/core/vector_unit.hpp"
#include "explore/geometry/lanes.hpp"
#include "explore/model/tree_ensemble.hpp"
#include "explore/regions/coalitions.hpp"

namespace explore::detail {

/// A split's choices for so many values are made together, in loops that the compiler turns to vector code.
inline constexpr Index bundle_size = 32;
using Bundle = std::array<std::uint32_t, bundle_size>;

inline constexpr Bundle single_bits = [] {
  Bundle bits{};
  for (Index k = 0; k < bundle_size; ++k) bits[k] = 1U << k;
  return bits;
}();

/// For each of bundle_size values, all bits if it goes left and none if it goes right.
template <std::floating_point Scalar>
[[nodiscard, gnu::always_inline]] inline Bundle going_left(const TreeNode<Scalar>& split,
                                                           const Scalar* values) {
  Bundle left{};
  const auto mark = [&](const auto& holds) {
    for (Index k = 0; k < bundle_size; ++k) left[k] |= holds(values[k]) ? ~0U : 0U;
  };
  const Scalar threshold = split.threshold;
  if (split.rule == SplitRule::one_of) {
    if (split.missing_goes_left) mark([](Scalar value) { return std::isnan(value); });
    for (const Scalar code : split.categories) mark([code](Scalar value) { return value == code; });
  } else if (split.rule == SplitRule::less && split.missing_goes_left) {
    mark([threshold](Scalar value) { return !(value >= threshold); });  // Which a missing value meets.
  } else if (split.rule == SplitRule::less) {
    mark([threshold](Scalar value) { return value < threshold; });
  } else if (split.missing_goes_left) {
    mark([threshold](Scalar value) { return !(value > threshold); });
  } else {
    mark([threshold](Scalar value) { return value <= threshold; });
  }
  return left;
}

/// Sends sets of coalitions down a tree, for many games at once. A walk for one game mispredicts a branch at
/// most nodes; here a node handles a bundle of games without any.
///
/// A set is two numbers: what it needs of x, and what it needs of the game's row. Where x and the row part at
/// a split, the set is narrowed by the key of that split's player. `Sets` says how:
///
///     static std::uint32_t with_x(of_x, key, same_way)   // For those that go x's way.
///     static std::uint32_t away(of_row, key, same_way)   // For the others: none if `same_way` has all bits.
///     static bool has_any(of_x, of_row)
///
/// Invariant: the sets that wait at a node hold just those coalitions of their games that reach it.
template <std::floating_point Scalar, class Sets>
class TreeSieve {
 public:
  /// `mixing` must outlive this.
  TreeSieve(const Mixing<Scalar>& mixing, std::span<const Game> games)
      : mixing_(mixing),
        whole_((games.size() + bundle_size - 1) / bundle_size),
        rows_(Matrix<Scalar>::Zero(std::ssize(whole_) * bundle_size, mixing.x.size())),
        keys_(Keys::Zero(rows_.rows(), rows_.cols())) {
    for (Index i = 0; i < rows_.cols(); ++i) {
      for (Index g = 0; g < std::ssize(games); ++g) rows_(g, i) = mixing.background(games[g].row, i);
    }
    for (Index b = 0; b < std::ssize(whole_); ++b) whole_[b].first_game = b * bundle_size;
  }

  void set_key(Index game, Index player, std::uint32_t key) { keys_(game, player) = key; }

  /// Gives the set of all the game's coalitions.
  void set_whole(Index game, std::uint32_t of_x, std::uint32_t of_row) {
    BundledSets& sets = whole_[game / bundle_size];
    sets.of_x[game % bundle_size] = of_x;
    sets.of_row[game % bundle_size] = of_row;
    sets.occupied |= 1U << game % bundle_size;
  }

  /// Calls visit(leaf, for_each_set) for each way to a leaf that some coalition takes. for_each_set(use)
  /// calls use(game, of_x, of_row) for each set that arrives.
  template <class Visitor>
  void run(const Tree<Scalar>& tree, const Visitor& visit) {
    std::copy(whole_.begin(), whole_.end(), room_in(bundles_, std::ssize(whole_)));
    waiting_.push_back({.node = 0, .first = 0, .count = std::ssize(whole_)});
    while (!waiting_.empty()) {
      const Waiting top = waiting_.back();
      waiting_.pop_back();
      if (tree[top.node].is_leaf()) {
        visit(tree[top.node], [&](const auto& use) { for_each_set(top, use); });
      } else {
        Parting parting{*this, top, tree[top.node]};
        run_on(unit_, parting);
      }
    }
  }

 private:
  using Keys = Eigen::Matrix<std::uint32_t, Eigen::Dynamic, Eigen::Dynamic>;

  struct alignas(64) BundledSets {
    Bundle of_x{};
    Bundle of_row{};
    Index first_game = 0;
    std::uint32_t occupied = 0;  ///< Bit k: set k is not empty.
  };

  /// A node's part of bundles_. That of the last to wait comes last, so all behind it is free.
  struct Waiting {
    Index node;
    Index first;
    Index count;
  };

  /// Has part() compiled for each vector unit.
  struct Parting {
    TreeSieve& sieve;
    Waiting top;
    const TreeNode<Scalar>& split;

    template <int bytes>
    [[gnu::always_inline]] void run() {
      sieve.part(top, split);
    }
  };

  template <class Use>
  void for_each_set(Waiting top, const Use& use) const {
    for (const BundledSets& sets : std::span(bundles_).subspan(top.first, top.count)) {
      for (std::uint32_t rest = sets.occupied; rest != 0; rest &= rest - 1) {
        const int k = std::countr_zero(rest);
        use(sets.first_game + k, sets.of_x[k], sets.of_row[k]);
      }
    }
  }

  [[gnu::always_inline]] void part(Waiting top, const TreeNode<Scalar>& split) {
    BundledSets* const with_x = room_in(bundles_, top.first + 2 * top.count) + top.first;
    BundledSets* const away = with_x + top.count;
    const Scalar* const values = rows_.col(split.feature).data();
    const std::uint32_t* const keys = keys_.col(mixing_.player_of[split.feature]).data();
    const bool x_goes_left = split.goes_left(mixing_.x[split.feature]);
    const std::uint32_t flip = x_goes_left ? 0U : ~0U;
    Index count_with_x = 0;
    Index count_away = 0;
    for (Index b = 0; b < top.count; ++b) {
      const BundledSets sets = with_x[b];
      const Bundle left = going_left(split, values + sets.first_game);
      Bundle of_x;
      Bundle of_row;
      std::uint32_t occupied_with_x = 0;
      std::uint32_t occupied_away = 0;
      for (Index k = 0; k < bundle_size; ++k) {
        const std::uint32_t same_way = left[k] ^ flip;
        of_x[k] = Sets::with_x(sets.of_x[k], keys[sets.first_game + k], same_way);
        of_row[k] = Sets::away(sets.of_row[k], keys[sets.first_game + k], same_way);
        occupied_with_x |= single_bits[k] & (Sets::has_any(of_x[k], sets.of_row[k]) ? ~0U : 0U);
        occupied_away |= single_bits[k] & (Sets::has_any(sets.of_x[k], of_row[k]) ? ~0U : 0U);
      }
      // Both are written, and an empty one is overwritten by the next.
      with_x[count_with_x] = {of_x, sets.of_row, sets.first_game, occupied_with_x & sets.occupied};
      away[count_away] = {sets.of_x, of_row, sets.first_game, occupied_away & sets.occupied};
      count_with_x += static_cast<Index>((occupied_with_x & sets.occupied) != 0);
      count_away += static_cast<Index>((occupied_away & sets.occupied) != 0);
    }
    if (count_with_x > 0)
      waiting_.push_back({x_goes_left ? split.left : split.right, top.first, count_with_x});
    if (count_away > 0)
      waiting_.push_back({x_goes_left ? split.right : split.left, top.first + top.count, count_away});
  }

  const Mixing<Scalar>& mixing_;
  VectorUnit unit_ = widest_vector_unit();
  std::vector<BundledSets> whole_;
  Matrix<Scalar> rows_;  ///< Each game's, and zeros to fill the last bundle.
  Keys keys_;            ///< By game and player.
  std::vector<BundledSets> bundles_;
  std::vector<Waiting> waiting_;
};

}  // namespace explore::detail
