#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "explore/model/any_model.hpp"

// What ensembles do with their members, written as nodes of a Formula.
namespace explore::detail {

/// A model's scores in a formula, with how they give its confidence.
struct Member {
  Nodes scores;
  ScoreKind kind = ScoreKind::softmax;
};

template <std::floating_point Scalar>
[[nodiscard]] Index difference(Formula<Scalar>& formula, Index a, Index b) {
  return formula.sum({{a, 1}, {b, -1}});
}

/// From nodes for a model's outputs, one for each class: a single z stands for (0, z), or a single share p
/// for (1 - p, p).
template <std::floating_point Scalar>
[[nodiscard]] Nodes with_implied_score(Formula<Scalar>& formula, Nodes outputs, ScoreKind kind) {
  if (outputs.size() != 1) return outputs;
  return {kind == ScoreKind::shares ? formula.sum({{outputs[0], -1}}, 1) : formula.constant(0), outputs[0]};
}

/// The outputs of some layers, whose inputs are `values`.
template <std::floating_point Scalar>
[[nodiscard]] Nodes add_layers(Formula<Scalar>& formula, const std::vector<Layer<Scalar>>& layers,
                               Nodes values) {
  for (const Layer<Scalar>& layer : layers) {
    Nodes next;
    for (Index row = 0; row < layer.weights.rows(); ++row) {
      std::vector<SumNode::Term> terms;
      for (Index i = 0; i < layer.weights.cols(); ++i) {
        if (layer.weights(row, i) != 0)
          terms.push_back({values[i], static_cast<double>(layer.weights(row, i))});
      }
      next.push_back(formula.sum(std::move(terms), static_cast<double>(layer.bias[row])));
      const Activation<Scalar> f = layer.activation(row);
      if (f.kind == ActivationKind::identity) continue;
      next.back() =
          formula.curve(next.back(), Curve::of({f.kind, static_cast<double>(f.slope),
                                                static_cast<double>(f.lower), static_cast<double>(f.upper)}));
    }
    values = std::move(next);
  }
  return values;
}

// Each add_member takes a model that reads the formula's own features.

template <std::floating_point Scalar>
[[nodiscard]] Member add_member(Formula<Scalar>& formula, const Network<Scalar>& network) {
  Nodes inputs;
  for (const EncodedInput<Scalar>& input : network.encoding()) inputs.push_back(formula.input(input));
  const Nodes outputs = add_layers(formula, network.layers(), std::move(inputs));
  return {with_implied_score(formula, outputs, ScoreKind::softmax), network.score_kind()};
}

template <std::floating_point Scalar>
[[nodiscard]] Member add_member(Formula<Scalar>& formula, const TreeEnsemble<Scalar>& ensemble) {
  const EnsembleOptions<Scalar>& options = ensemble.options();
  return {formula.trees(ensemble), options.scores_are_confidence ? ScoreKind::shares : options.score_kind};
}

template <std::floating_point Scalar>
[[nodiscard]] Member add_member(Formula<Scalar>& formula, const Composite<Scalar>& composite) {
  return {formula.copy(composite.formula(), composite.outputs()), composite.score_kind()};
}

template <Classifier Model>
[[nodiscard]] constexpr bool can_be_member(const Model& /*model*/) {
  using Scalar = typename Model::Scalar;
  return std::same_as<Model, Network<Scalar>> || std::same_as<Model, TreeEnsemble<Scalar>> ||
         std::same_as<Model, Composite<Scalar>>;
}

template <std::floating_point Scalar>
[[nodiscard]] bool can_be_member(const AnyModel<Scalar>& model) {
  return AnyModelAccess::visit(model, [](const auto& held) { return can_be_member(held); });
}

template <std::floating_point Scalar>
[[nodiscard]] Member add_member(Formula<Scalar>& formula, const AnyModel<Scalar>& model) {
  if (const Network<Scalar>* network = model.network()) return add_member(formula, *network);
  if (const TreeEnsemble<Scalar>* ensemble = model.ensemble()) return add_member(formula, *ensemble);
  if (!can_be_member(model)) fail("a member is too large to be combined with others. Explain it by itself.");
  return add_member(formula, *AnyModelAccess::composite(model));
}

/// Each of some values over their sum, or equal shares where that is 0.
template <std::floating_point Scalar>
[[nodiscard]] Nodes normalised_shares(Formula<Scalar>& formula, const Nodes& values) {
  Nodes shares;
  for (std::size_t k = 0; k < values.size(); ++k) {
    std::vector<SumNode::Term> others;
    for (std::size_t j = 0; j < values.size(); ++j) {
      if (j != k) others.push_back({values[j], 1});
    }
    shares.push_back(
        formula.ratio(values[k], formula.sum(std::move(others)), 1 / static_cast<double>(values.size())));
  }
  return shares;
}

/// Share k is 1 / (1 + the sum over j of exp(score j - score k)), so that it depends on differences alone.
template <std::floating_point Scalar>
[[nodiscard]] Nodes softmax_shares(Formula<Scalar>& formula, const Nodes& scores) {
  if (scores.size() == 2) {
    const Index second =
        formula.curve(difference(formula, scores[1], scores[0]), Curve::of({ActivationKind::sigmoid}));
    return with_implied_score(formula, {second}, ScoreKind::shares);
  }
  // It keeps exp finite, and alters no share by more than exp(-100).
  const Curve capped = Curve::of({.kind = ActivationKind::clip, .lower = -infinity<double>, .upper = 100});
  Nodes shares;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    std::vector<SumNode::Term> odds;
    for (std::size_t j = 0; j < scores.size(); ++j) {
      if (j == k) continue;
      const Index gap = formula.curve(difference(formula, scores[j], scores[k]), capped);
      odds.push_back({formula.curve(gap, {.kind = Curve::Kind::exp}), 1});
    }
    const Index rest = formula.sum(std::move(odds));
    shares.push_back(formula.ratio(formula.constant(1), rest, 0));
  }
  return shares;
}

/// As Link::confidence, so a regressor's value is the second node.
template <std::floating_point Scalar>
[[nodiscard]] Nodes confidence_of(Formula<Scalar>& formula, const Member& member) {
  const Curve sigmoid = Curve::of({ActivationKind::sigmoid});
  if (member.kind == ScoreKind::shares) return member.scores;
  if (member.kind == ScoreKind::softmax) return softmax_shares(formula, member.scores);
  if (member.kind >= ScoreKind::value) {
    Index value = difference(formula, member.scores[1], member.scores[0]);
    if (member.kind != ScoreKind::value)
      value = formula.curve(
          value, member.kind == ScoreKind::logit_value ? sigmoid : Curve{.kind = Curve::Kind::exp});
    if (member.kind == ScoreKind::log1p_value) value = formula.sum({{value, 1}}, -1);
    return {formula.constant(0), value};
  }
  Nodes sigmoids;
  for (const Index score : member.scores) sigmoids.push_back(formula.curve(score, sigmoid));
  return member.kind == ScoreKind::one_vs_rest ? sigmoids : normalised_shares(formula, sigmoids);
}

/// For each score, 1 where it wins and otherwise 0. Ties go to the first.
template <std::floating_point Scalar>
[[nodiscard]] Nodes hard_votes(Formula<Scalar>& formula, const Nodes& scores) {
  const Index count = std::ssize(scores);
  std::vector<SumNode> wins(count);  // How many others each one beats.
  for (Index later = 1; later < count; ++later) {
    for (Index earlier = 0; earlier < later; ++earlier) {
      const Index beats =
          formula.curve(difference(formula, scores[later], scores[earlier]), Curve::is_positive());
      wins[later].terms.push_back({beats, 1});
      wins[earlier].terms.push_back({beats, -1});
      wins[earlier].constant += 1;
    }
  }
  Nodes votes;
  for (const SumNode& beaten : wins) {
    const Index surplus = formula.sum(beaten.terms, beaten.constant - (static_cast<double>(count) - 1.5));
    votes.push_back(formula.curve(surplus, Curve::is_positive()));
  }
  return votes;
}

/// Scores for classes that vote in pairs, as a support vector machine's do. `decisions` are for the pairs
/// (0, 1), (0, 2), ..., (1, 2), ..., and positive where the first wins. The most votes win, and ties go to
/// the lowest class.
///
/// A count of votes has no slope to follow, so each score is a margin that is positive just for the winner.
/// Class k has more than v votes where its margin of rank v is positive. It wins where, for some v, it has
/// more than v, no class before it has more than v, and none after it more than v + 1. "And" is a least
/// margin, and "for some" a greatest.
template <std::floating_point Scalar>
[[nodiscard]] Nodes pairwise_scores(Formula<Scalar>& formula, const Nodes& decisions, Index classes) {
  if (classes < 2 || std::ssize(decisions) != classes * (classes - 1) / 2)
    fail(decisions.size(), " decisions are not one for each pair of ", classes,
         " classes. Give one for each.");
  const auto negated = [&](Index node) { return formula.sum({{node, -1}}); };
  std::vector<Nodes> margins(classes);
  auto decision = decisions.begin();
  for (Index first = 0; first < classes; ++first) {
    for (Index second = first + 1; second < classes; ++second, ++decision) {
      margins[first].push_back(*decision);
      margins[second].push_back(negated(*decision));
    }
  }
  std::vector<Nodes> has_more(classes);  // By class and v.
  std::vector<Nodes> has_no_more(classes);
  for (Index k = 0; k < classes; ++k) {
    for (Index v = 0; v < classes - 1; ++v) {
      has_more[k].push_back(formula.rank(margins[k], v));
      has_no_more[k].push_back(negated(has_more[k].back()));
    }
  }
  Nodes scores;
  for (Index k = 0; k < classes; ++k) {
    Nodes ways;
    for (Index v = classes / 2 - 1; v < classes - 1; ++v) {  // A winner has at least the mean of the votes.
      Nodes conditions{has_more[k][v]};
      for (Index j = 0; j < classes; ++j) {
        const Index most = j < k ? v : v + 1;
        if (j != k && most < classes - 1) conditions.push_back(has_no_more[j][most]);
      }
      ways.push_back(formula.rank(conditions, std::ssize(conditions) - 1));
    }
    scores.push_back(formula.rank(std::move(ways), 0));
  }
  return scores;
}

}  // namespace explore::detail
