#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/concepts.hpp"
#include "explore/model/packed_trees.hpp"
#include "explore/model/signature.hpp"

namespace explore {

template <std::floating_point Scalar>
struct EnsembleOptions {
  std::vector<Scalar> base_scores{};  ///< Added to every sum, if given.
  /// True for a tree or forest, whose scores are its confidence. False for boosting, where that is their
  /// softmax.
  bool scores_are_confidence = false;
  /// Class k beats class j < k only by more than (k - j) times this. It keeps a forest's tied votes tied
  /// when their weights were rounded on export.
  Scalar tie_margin = 0;
  ScoreKind score_kind = ScoreKind::softmax;  ///< Unless the scores are the confidence.
};

/// A decision tree, a random forest or a boosted ensemble: the scores are a sum of one leaf from each tree.
///
/// Invariant: every leaf value is a multiple of one power of two, so that sums of them are exact in any
/// order, in `double` or wider. A prediction and a bound on it can then never disagree by rounding. That
/// power is about 1e-15 of the greatest sum, and a leaf that is smaller keeps its sign.
template <std::floating_point Real>
class TreeEnsemble : public detail::Signature<Real> {
 public:
  using Scalar = Real;

  /// @throws Error if a tree is malformed or a number is not finite.
  TreeEnsemble(std::vector<Tree<Scalar>> trees, std::vector<Feature<Scalar>> features,
               std::vector<std::string> classes = {}, EnsembleOptions<Scalar> options = {})
      : detail::Signature<Scalar>(std::move(features), class_count(trees), std::move(classes)),
        trees_(std::make_shared<std::vector<Tree<Scalar>>>(std::move(trees))),
        options_(std::move(options)) {
    if (options_.base_scores.empty()) options_.base_scores.resize(this->classes().size());
    Scalar largest_sum = largest_of(options_.base_scores, "the base scores");
    for (std::size_t t = 0; t < trees_->size(); ++t) largest_sum += check_tree(t);
    if (!std::isfinite(8 * largest_sum) || !(options_.tie_margin >= 0 && options_.tie_margin < 1)) {
      detail::fail("the trees' scores overflow, or the tie margin is not in [0, 1). Export the model again.");
    }
    // Three spare bits hold a difference of two classes and a threshold's offset.
    const int exponent = std::ilogb(std::max(largest_sum, std::numeric_limits<Scalar>::epsilon())) + 3;
    quantum_ = std::ldexp(Sum(1), exponent - std::numeric_limits<Sum>::digits);
    options_.tie_margin = quantised(options_.tie_margin);
    for (Scalar& score : options_.base_scores) score = quantised(score);
    for (Tree<Scalar>& tree : *trees_) {
      for (TreeNode<Scalar>& node : tree) {
        for (Scalar& score : node.scores) score = quantised(score);
        if (!node.is_leaf() && node.rule == SplitRule::one_of) this->read_as_category(node.feature);
      }
    }
    packed_ = std::make_shared<detail::PackedTrees<Scalar>>(*trees_, std::ssize(this->features()));
  }

  [[nodiscard]] const std::vector<Tree<Scalar>>& trees() const { return *trees_; }
  [[nodiscard]] const EnsembleOptions<Scalar>& options() const { return options_; }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const;

  [[nodiscard]] Link link() const {
    return options_.scores_are_confidence ? Link::votes() : Link::of(options_.score_kind);
  }
  [[nodiscard]] Vector<Scalar> confidence(const Vector<Scalar>& x) const {
    return link().confidence(scores(x));
  }

  /// The closure of the box on which every tree keeps x's leaf.
  [[nodiscard]] LinearRegion<Scalar> region_at(const Vector<Scalar>& x) const;

 private:
  using Sum = detail::Working<Scalar>;

  static Index class_count(const std::vector<Tree<Scalar>>& trees) {
    if (trees.empty() || trees.front().empty() || !trees.front().back().is_leaf()) {
      detail::fail("the ensemble has no tree that ends in a leaf. Give it at least one.");
    }
    return std::ssize(trees.front().back().scores);
  }

  [[nodiscard]] Scalar quantised(Scalar score) const {
    if (score == 0) return score;
    const Sum quanta = std::max<Sum>(1, std::round(std::abs(score) / quantum_));
    return std::copysign(static_cast<Scalar>(quanta * quantum_), score);
  }

  [[nodiscard]] Scalar largest_of(const std::vector<Scalar>& scores, std::string_view where) const {
    Scalar largest = 0;
    bool finite = true;
    for (const Scalar score : scores) {
      largest = std::max(largest, std::abs(score));
      finite = finite && std::isfinite(score);
    }
    if (!finite || scores.size() != this->classes().size()) {
      detail::fail(where, ": expected a finite score for each of the ", this->classes().size(), " classes.");
    }
    return largest;
  }

  /// Returns the size of the tree's largest score.
  [[nodiscard]] Scalar check_tree(std::size_t t) const {
    const Tree<Scalar>& tree = (*trees_)[t];
    const std::string name = detail::concat("tree ", t);
    if (tree.empty()) detail::fail(name, " has no nodes. Give it at least a leaf.");
    Scalar largest = 0;
    for (Index n = 0; n < std::ssize(tree); ++n) {
      const TreeNode<Scalar>& node = tree[n];
      if (node.is_leaf()) {
        largest = std::max(largest, largest_of(node.scores, name));
        continue;
      }
      detail::check_feature_index(this->features(), node.feature, name);
      if (std::min(node.left, node.right) <= n || std::max(node.left, node.right) >= std::ssize(tree)) {
        detail::fail(name, ", node ", n, " has the children ", node.left, " and ", node.right,
                     ". Both must be nodes that come after it.");
      }
      if (std::isnan(node.threshold))
        detail::fail(name, ", node ", n, " has no threshold. Give it a number.");
      if (node.rule == SplitRule::one_of && this->features()[node.feature].kind != FeatureKind::category) {
        detail::fail(name, ", node ", n, " splits ", detail::mention(this->features(), node.feature),
                     " by category. Make that feature a category.");
      }
    }
    return largest;
  }

  // Copies share these two, which never change once the constructor has ended.
  std::shared_ptr<std::vector<Tree<Scalar>>> trees_;
  std::shared_ptr<const detail::PackedTrees<Scalar>> packed_;
  EnsembleOptions<Scalar> options_;
  Sum quantum_ = 0;
};

namespace detail {

/// Lowers the scores that lead by less than the margin to a tie, so that the highest score wins as ever.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> with_ties(Vector<Scalar> scores, Scalar margin) {
  Index winner = 0;
  for (Index k = 1; k < scores.size(); ++k) {
    if (scores[k] - scores[winner] > static_cast<Scalar>(k - winner) * margin) winner = k;
  }
  for (Scalar& score : scores) score = std::min(score, scores[winner]);
  return scores;
}

/// How far a sum of leaves may lie from that of the trained model, whose mean of 2 and 2 and 2 is stored as
/// three rounded thirds. Leaves that are all floats are taken to have been rounded to float, at most twice.
template <std::floating_point Scalar>
[[nodiscard]] Scalar sum_rounding(const TreeEnsemble<Scalar>& ensemble) {
  Scalar largest_sum = 0;
  for (const Scalar base : ensemble.options().base_scores) largest_sum += std::abs(base);
  bool are_floats = true;
  for (const Tree<Scalar>& tree : ensemble.trees()) {
    Scalar largest = 0;
    for (const TreeNode<Scalar>& node : tree) {
      for (const Scalar score : node.scores) {
        largest = std::max(largest, std::abs(score));
        are_floats =
            are_floats && largest <= std::numeric_limits<float>::max() && static_cast<float>(score) == score;
      }
    }
    largest_sum += largest;
  }
  // TreeEnsemble itself moves each leaf by up to 4 epsilons of the largest sum.
  const auto trees = static_cast<Scalar>(ensemble.trees().size());
  const Scalar moved = 8 * static_cast<Scalar>(std::numeric_limits<Working<Scalar>>::epsilon()) * trees;
  return largest_sum * (moved + (are_floats ? std::numeric_limits<float>::epsilon() : 0));
}

/// The sums in a narrower type. Where rounding would tie the winner with a lower class, it stays just ahead.
template <std::floating_point Scalar, std::floating_point Sum>
[[nodiscard]] Vector<Scalar> narrowed(Vector<Sum> sums) {
  if constexpr (std::same_as<Scalar, Sum>) {
    return sums;
  } else {
    const Index winner = argmax(sums);
    Vector<Scalar> scores = sums.template cast<Scalar>();
    if (argmax(scores) != winner) scores[winner] = std::nextafter(scores[winner], infinity<Scalar>);
    return scores;
  }
}

}  // namespace detail

template <std::floating_point Real>
Vector<Real> TreeEnsemble<Real>::scores(const Vector<Real>& x) const {
  detail::check_instance(this->features(), x);
  Vector<Sum> sums(std::ssize(options_.base_scores));
  std::copy(options_.base_scores.begin(), options_.base_scores.end(), sums.begin());
  packed_->add_leaves(x, sums);
  return detail::narrowed<Real>(detail::with_ties<Sum>(std::move(sums), options_.tie_margin));
}

template <std::floating_point Real>
LinearRegion<Real> TreeEnsemble<Real>::region_at(const Vector<Real>& x) const {
  const Index d = x.size();
  LinearRegion<Real> region{Matrix<Real>::Zero(std::ssize(this->classes()), d), scores(x), {}, {}};
  Vector<Real> limits = Vector<Real>::Constant(2 * d, detail::infinity<Real>);  // Of x_i and -x_i, in turn.
  for (const Tree<Real>& tree : *trees_) {
    for (const TreeNode<Real>* node = tree.data(); !node->is_leaf();) {
      const bool left = node->goes_left(x[node->feature]);
      if (!std::isnan(x[node->feature]) && this->features()[node->feature].kind != FeatureKind::category) {
        Real& limit = limits[2 * node->feature + (left ? 0 : 1)];
        limit = std::min(limit, left ? node->threshold : -node->threshold);
      }
      node = &tree[left ? node->left : node->right];
    }
  }
  region.M.setZero(limits.array().isFinite().count(), d);
  region.l.resize(region.M.rows());
  for (Index side = 0, row = 0; side < 2 * d; ++side) {
    if (std::isinf(limits[side])) continue;
    region.M(row, side / 2) = side % 2 == 0 ? 1 : -1;
    region.l[row++] = limits[side];
  }
  return region;
}

}  // namespace explore
