#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/composite/formula.hpp"

namespace explore::detail {

/// The one ensemble whose scores are these nodes, if they are weighted sums of trees' scores.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<TreeEnsemble<Scalar>> as_ensemble(const Formula<Scalar>& formula,
                                                              const Nodes& outputs,
                                                              const Features<Scalar>& features,
                                                              const std::vector<std::string>& classes,
                                                              ScoreKind kind) {
  const Index count = std::ssize(outputs);
  const std::vector<bool> is_needed = formula.needed_for(outputs);
  // Column n is what one unit of node n adds to each output.
  Matrix<double> effects = Matrix<double>::Zero(count, std::ssize(is_needed));
  Vector<double> base = Vector<double>::Zero(count);
  for (Index k = 0; k < count; ++k) effects(k, outputs[k]) += 1;
  for (Index n = effects.cols() - 1; n >= 0; --n) {
    if (!is_needed[n] || formula.template get<TreesNode>(n) != nullptr) continue;
    const auto* sum = formula.template get<SumNode>(n);
    if (sum == nullptr) return std::nullopt;
    base += sum->constant * effects.col(n);
    for (const auto& [node, weight] : sum->terms) effects.col(node) += weight * effects.col(n);
  }

  std::vector<Tree<Scalar>> trees;
  EnsembleOptions<Scalar> options{.scores_are_confidence = kind == ScoreKind::shares, .score_kind = kind};
  for (Index n = 0; n < effects.cols(); ++n) {
    const auto* first = formula.template get<TreesNode>(n);
    if (!is_needed[n] || first == nullptr || first->score != 0) continue;
    const TreeEnsemble<Scalar>& part = formula.ensembles()[first->ensemble];
    const auto effect_of = [&](const std::vector<Scalar>& scores) {
      Vector<double> effect = Vector<double>::Zero(count);
      for (Index k = 0; k < std::ssize(scores); ++k)
        effect += static_cast<double>(scores[k]) * effects.col(n + k);
      return effect;
    };
    base += effect_of(part.options().base_scores);
    options.tie_margin = std::max(options.tie_margin, part.options().tie_margin);
    for (Tree<Scalar> tree : part.trees()) {
      for (TreeNode<Scalar>& node : tree) {
        if (!node.is_leaf()) continue;
        const Vector<double> effect = effect_of(node.scores);
        node.scores.assign(effect.begin(), effect.end());
      }
      trees.push_back(std::move(tree));
    }
  }
  if (trees.empty()) return std::nullopt;
  options.base_scores.assign(base.begin(), base.end());
  // Tied votes stay tied, though each weighted leaf is rounded.
  options.tie_margin += 8 * std::numeric_limits<Scalar>::epsilon() * static_cast<Scalar>(trees.size());
  if (!options.scores_are_confidence) options.tie_margin = 0;
  return TreeEnsemble<Scalar>(std::move(trees), features, classes, std::move(options));
}

}  // namespace explore::detail
