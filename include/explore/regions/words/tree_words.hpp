#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "explore/model/tree_ensemble.hpp"
#include "explore/regions/words/word_model.hpp"

namespace explore::detail {

/// Trees on one text, without their splits on the words that it lacks.
///
/// The bound: a node is *worth* the best leaf that it leads to with no further removal. A removal turns a
/// path aside, and its word is credited with the rise in worth, at the place in the tree where that is
/// greatest. No leaf then passes the root's worth plus the credits of the words that were removed. So all
/// trees draw on the same few removals, where each one's best leaf would take its own.
class TreeWords final : public WordModel {
 public:
  /// `term_of` has each feature's term, or -1. `ensemble` reads only numbers, and must outlive this.
  TreeWords(const TreeEnsemble<double>& ensemble, const std::vector<Index>& term_of)
      : options_(&ensemble.options()) {
    for (const Tree<double>& tree : ensemble.trees()) add_tree(tree, term_of);
  }

  [[nodiscard]] Vector<double> scores(const Vector<double>& values, BatchedMeter& meter) override {
    Vector<double> sums(std::ssize(options_->base_scores));
    std::copy(options_->base_scores.begin(), options_->base_scores.end(), sums.begin());
    Index steps = 0;
    for (const Index root : roots_) {
      const Node* node = &nodes_[root];
      for (; node->scores == nullptr; ++steps)
        node = &nodes_[values[node->term] <= node->last_left ? node->left : node->right];
      for (Index k = 0; k < sums.size(); ++k) sums[k] += node->scores[k];
    }
    meter.charge(operations_a_node * (steps + std::ssize(roots_)));
    return with_ties(std::move(sums), options_->tie_margin);
  }

  [[nodiscard]] bool has_bounds() const override { return true; }

  [[nodiscard]] bool may_reach_zero(const Removals& texts, const ClassLead& lead, Vector<double>& gains,
                                    BatchedMeter& meter) override {
    Walk walk{.texts = &texts, .lead = &lead, .states = texts.states()};
    walk.credits.assign(texts.words(), 0);
    gains.setZero(texts.words());
    double worths = lead.offset + weighed(lead, options_->base_scores.data());
    double best_leaves = worths;
    double size = std::abs(worths);
    for (const Index root : roots_) {
      walk.best_leaf = -infinity<double>;
      const double own = worth(root, texts.count(), walk);
      worths += own;
      best_leaves += walk.best_leaf;
      size += std::abs(own) + std::abs(walk.best_leaf);
      for (const Index word : walk.credited) gains[word] += std::exchange(walk.credits[word], 0);
      walk.credited.clear();
    }
    meter.charge(2 * operations_a_node * walk.nodes);
    const double lost_to_ties =
        options_->tie_margin * static_cast<double>(lead.weights.size()) * lead.weights.cwiseAbs().sum();
    const double bound = std::min(best_leaves, worths + texts.best_gain(gains));
    return bound >= -(zero_tolerance<double> * size + lost_to_ties);
  }

 private:
  static constexpr Index operations_a_node = 5;

  /// A split, or with `scores` a leaf.
  struct Node {
    Index term = 0;
    double last_left = 0;
    Index left = 0;
    Index right = 0;
    const double* scores = nullptr;
  };

  /// One bound's way through the trees.
  struct Walk {
    const Removals* texts = nullptr;
    const ClassLead* lead = nullptr;
    WordStates states{};            ///< With the removals on the path.
    std::vector<double> credits{};  ///< Of each word, in this tree.
    std::vector<Index> credited{};  ///< The words that have one.
    double best_leaf = 0;
    Index nodes = 0;
  };

  [[nodiscard]] static double weighed(const ClassLead& lead, const double* scores) {
    double sum = 0;
    for (Index k = 0; k < lead.weights.size(); ++k) sum += lead.weights[k] * scores[k];
    return sum;
  }

  void add_tree(const Tree<double>& tree, const std::vector<Index>& term_of) {
    std::map<Index, Index> places;  // Splits may share a child.
    std::vector<Index> waiting;
    const auto place_of = [&](Index n) {
      while (!tree[n].is_leaf() && term_of[tree[n].feature] < 0)
        n = tree[n].goes_left(0) ? tree[n].left : tree[n].right;
      const auto [entry, is_new] = places.try_emplace(n, std::ssize(nodes_));
      if (is_new) {
        nodes_.emplace_back();
        waiting.push_back(n);
      }
      return entry->second;
    };
    roots_.push_back(place_of(0));
    while (!waiting.empty()) {
      const TreeNode<double>& own = tree[waiting.back()];
      const Index place = places[waiting.back()];
      waiting.pop_back();
      const Node node = own.is_leaf() ? Node{.scores = own.scores.data()}
                                      : Node{.term = term_of[own.feature],
                                             .last_left = last_left_of(own),
                                             .left = place_of(own.left),
                                             .right = place_of(own.right)};
      nodes_[place] = node;
    }
  }

  /// Also credits the words, for all paths from here with at most `removals` more.
  double worth(Index n, Index removals, Walk& walk) const {
    ++walk.nodes;
    const Node& node = nodes_[n];
    if (node.scores != nullptr) {
      const double lead = weighed(*walk.lead, node.scores);
      walk.best_leaf = std::max(walk.best_leaf, lead);
      return lead;
    }
    const Index word = node.term;
    const bool zero_goes_left = 0 <= node.last_left;
    const Index without_it = zero_goes_left ? node.left : node.right;
    if (walk.states[word] == WordState::removed) return worth(without_it, removals, walk);

    // Other words' removals raise its value under a norm, so both sides may be open.
    const double value = walk.texts->value(word);
    const bool may_go_left = value / walk.texts->norms().upper <= node.last_left;
    const bool may_go_right = value / walk.texts->norms().lower > node.last_left;
    double with_it = -infinity<double>;
    if (may_go_left) with_it = worth(node.left, removals, walk);
    if (may_go_right) with_it = std::max(with_it, worth(node.right, removals, walk));

    const bool is_covered = zero_goes_left ? may_go_left : may_go_right;
    if (is_covered || removals == 0 || walk.states[word] == WordState::kept) return with_it;
    walk.states[word] = WordState::removed;
    const double rise = worth(without_it, removals - 1, walk) - with_it;
    walk.states[word] = WordState::open;
    if (rise > walk.credits[word]) {
      if (walk.credits[word] == 0) walk.credited.push_back(word);
      walk.credits[word] = rise;
    }
    return with_it;
  }

  const EnsembleOptions<double>* options_;
  std::vector<Node> nodes_;
  std::vector<Index> roots_;
};

}  // namespace explore::detail
