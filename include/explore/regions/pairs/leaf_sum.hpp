#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/regions/pairs/leaf_walk.hpp"

// A margin of two ensembles, as a sum of terms. A term is one tree, or two laid over each other.
namespace explore::detail::pairs {

/// The ensembles of the two runs, read once for all searches.
class PairedForests {
 public:
  /// The second may be null, or the first. With `keeps_ties`, each score is lowered by its ensemble's margin
  /// for ties, so that the highest sum is the class. The ensembles must outlive this.
  PairedForests(const std::array<const TreeEnsemble<double>*, 2>& ensembles, const PairSpace& space,
                bool keeps_ties)
      : is_one_model_(ensembles[first_run] == ensembles[second_run]) {
    for (const Side side : both_runs) {
      if (ensembles[side] == nullptr) continue;
      const EnsembleOptions<double>& options = ensembles[side]->options();
      bases_[side] = options.base_scores;
      for (Index k = 0; keeps_ties && k < std::ssize(bases_[side]); ++k)
        bases_[side][k] -= static_cast<double>(k) * options.tie_margin;
      if (side == first_run || !is_one_model_) trees_[side] = trait_trees(*ensembles[side], space, side);
    }
  }

  [[nodiscard]] const std::vector<TraitTree>& trees(Side side) const {
    return trees_[is_one_model_ ? first_run : side];
  }
  [[nodiscard]] LeafPair bases() const { return {bases_[first_run].data(), bases_[second_run].data()}; }

  /// Calls take(trees, most) for each term of a margin. It returns false if the two trees have more than
  /// `most` pairs of leaves, and then gets each by itself. `twin_room` is that limit for a tree and itself,
  /// as a multiple of its size. Trees of two models are laid together only if they are much alike.
  template <std::predicate<const TreePair&, std::int64_t> Take>
  void for_each_term(const Margin& margin, std::int64_t twin_room, const Take& take) const {
    const std::size_t count = std::max(trees(first_run).size(), trees(second_run).size());
    const bool compares = margin.compares();
    for (std::size_t t = 0; t < count; ++t) {
      TreePair pair{};
      std::int64_t nodes = 0;
      for (const Side side : both_runs) {
        if (margin.weights[side].empty() || t >= trees(side).size()) continue;
        pair[side] = &trees(side)[t];
        nodes += std::ssize(*pair[side]);
      }
      const bool has_both = pair[first_run] != nullptr && pair[second_run] != nullptr;
      if (compares && has_both && take(pair, is_one_model_ ? twin_room * nodes : nodes / 2)) continue;
      if (pair[first_run] != nullptr) take({pair[first_run], nullptr}, Labour::unlimited);
      if (pair[second_run] != nullptr) take({nullptr, pair[second_run]}, Labour::unlimited);
    }
  }

 private:
  bool is_one_model_;
  std::array<std::vector<TraitTree>, 2> trees_;
  std::array<std::vector<double>, 2> bases_;
};

/// What two leaves add to a margin. Within one ensemble, sums of these are exact.
[[nodiscard]] inline double share_of(const Margin& margin, const LeafPair& leaves) {
  std::array<double, 2> sums{};
  for (const Side side : both_runs) {
    for (std::size_t k = 0; leaves[side] != nullptr && k < margin.weights[side].size(); ++k)
      sums[side] += margin.weights[side][k] * leaves[side][k];
  }
  return sums[first_run] + sums[second_run];
}

/// The margin's least and greatest value on the walk's cell, if each term could take its own. It stores
/// nothing, so it can afford to lay every tree over itself.
[[nodiscard]] inline Interval<double> term_by_term(const PairedForests& forests, const Margin& margin,
                                                   LeafWalk& walk) {
  constexpr std::int64_t twin_room = 1 << 20;
  const double base = share_of(margin, forests.bases());
  Interval<double> total{base, base};
  forests.for_each_term(margin, twin_room, [&](const TreePair& trees, std::int64_t most) {
    Interval<double> term{infinity<double>, -infinity<double>};
    const bool fits = walk.over(trees, most, [&](const LeafPair& leaves) {
      const double value = share_of(margin, leaves);
      term = {std::min(term.lower, value), std::max(term.upper, value)};
    });
    if (fits) total = {total.lower + term.lower, total.upper + term.upper};
    return fits;
  });
  return {total.lower + margin.constant, total.upper + margin.constant};
}

/// How one term depends on one axis.
struct Edge {
  Index axis = 0;
  std::vector<Values> conditions{};  ///< What its leaves ask of the axis. The first asks nothing.

  // A StepGrid fills in the rest. Steps that no condition tells apart are one *class*.
  std::vector<std::int32_t> class_of{};              ///< By step.
  std::vector<std::vector<std::int32_t>> members{};  ///< By condition: the classes that meet it.
  std::size_t first_message = 0;                     ///< Each class of each edge of a sum has one.

  [[nodiscard]] std::size_t classes() const { return members[0].size(); }
};

/// Its leaves are boxes that part the cell's pairs among them.
struct LeafTerm {
  std::vector<Edge> edges{};
  std::vector<double> values{};            ///< By leaf.
  std::vector<std::int32_t> conditions{};  ///< By leaf, and within that by edge.
};

struct LeafSum {
  double constant = 0;  ///< Without the margin's own, which would spoil exact sums.
  std::vector<LeafTerm> terms{};
  double size = 0;  ///< The sum of the terms' greatest sizes.
  std::size_t messages = 0;
};

/// Writes down a margin on a cell.
class LeafSumWriter {
 public:
  /// All must outlive this.
  LeafSumWriter(const PairSpace& space, const Cell& cell, const Margin& margin, Labour& labour)
      : cell_(cell), margin_(margin), labour_(labour), walk_(space, cell, labour) {}

  /// @throws GaveOut
  [[nodiscard]] LeafSum of(const PairedForests& forests) && {
    constexpr std::int64_t twin_room = 4;
    sum_.constant = share_of(margin_, forests.bases());
    forests.for_each_term(margin_, twin_room, [&](const TreePair& trees, std::int64_t most) {
      term_ = {};
      asked_.clear();
      const bool fits = walk_.over(trees, most, [&](const LeafPair& leaves) { add_leaf(leaves); });
      if (fits) finish_term();
      return fits;
    });
    return std::move(sum_);
  }

 private:
  static constexpr std::size_t most_entries = std::size_t{1} << 26;
  /// A walk comes back to a condition soon or seldom, and one that is listed twice does no harm.
  static constexpr Index conditions_looked_back = 32;

  struct Asked {
    std::size_t leaf;
    std::size_t edge;
    std::int32_t condition;
  };

  void add_leaf(const LeafPair& leaves) {
    for (const Index axis : walk_.narrowed()) {
      const auto is_its = [&](const Edge& edge) { return edge.axis == axis; };
      const auto e = static_cast<std::size_t>(std::find_if(term_.edges.begin(), term_.edges.end(), is_its) -
                                              term_.edges.begin());
      if (e == term_.edges.size()) term_.edges.push_back({axis, {cell_[axis]}});
      asked_.push_back({term_.values.size(), e, position_in(term_.edges[e].conditions, walk_.cell()[axis])});
    }
    term_.values.push_back(share_of(margin_, leaves));
  }

  [[nodiscard]] static std::int32_t position_in(std::vector<Values>& conditions, const Values& asked) {
    const auto last = conditions.rbegin() + std::min(conditions_looked_back, std::ssize(conditions));
    const auto found = std::find(conditions.rbegin(), last, asked);
    if (found != last) return static_cast<std::int32_t>(conditions.rend() - found - 1);
    conditions.push_back(asked);
    return static_cast<std::int32_t>(conditions.size() - 1);
  }

  void finish_term() {
    labour_.charge(30 * std::ssize(asked_));
    const auto [least, greatest] = std::minmax_element(term_.values.begin(), term_.values.end());
    if (*least == *greatest) {
      sum_.constant += *least;
      return;
    }
    sum_.size += std::max(-*least, *greatest);
    entries_ += term_.values.size() * term_.edges.size();
    if (entries_ > most_entries) throw GaveOut(StopReason::capacity);
    term_.conditions.resize(term_.values.size() * term_.edges.size());
    for (const Asked& one : asked_)
      term_.conditions[one.leaf * term_.edges.size() + one.edge] = one.condition;
    sum_.terms.push_back(std::move(term_));
  }

  const Cell& cell_;
  const Margin& margin_;
  Labour& labour_;
  LeafWalk walk_;
  LeafSum sum_;
  LeafTerm term_;
  std::vector<Asked> asked_;
  std::size_t entries_ = 0;
};

}  // namespace explore::detail::pairs
