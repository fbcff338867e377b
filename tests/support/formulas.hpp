#pragma once

#include <cmath>
#include <vector>

#include "explore/model/composite/simplest_model.hpp"
#include "support/models.hpp"

// Models of several parts on [-1, 1]^d.
namespace explore::test {

using Formula = detail::Formula<double>;
using Kernel = detail::KernelMachine<>;

inline detail::Nodes inputs_of(Formula& formula, Index d) {
  detail::Nodes inputs;
  for (Index i = 0; i < d; ++i) inputs.push_back(formula.input({i}));
  return inputs;
}

inline Mat random_matrix(Random& random, Index rows, Index columns) {
  Mat matrix(rows, columns);
  for (double& entry : matrix.reshaped()) entry = random.uniform(-1, 1);
  return matrix;
}

/// Class 1 within `radius` of `centre`, by one support vector.
inline AnyModel<double> ball_machine(const Vec& centre, double radius) {
  Formula formula;
  const Index bump =
      formula.kernel(inputs_of(formula, centre.size()),
                     {.gamma = 0.5, .vectors = centre.transpose(), .coefficients = Mat::Ones(1, 1)})[0];
  const Index lead = formula.sum({{bump, 1}}, -std::exp(-0.5 * radius * radius));
  return detail::simplest_model(formula, {lead}, features(centre.size()), {}, ScoreKind::softmax);
}

/// Its inputs are scaled, and the first is mixed with the last and clipped. More than two classes vote in
/// pairs.
inline AnyModel<double> random_machine(Random& random, Index d, Index classes, Kernel::Kind kind) {
  Formula formula;
  detail::Nodes inputs = inputs_of(formula, d);
  const Index mixed = formula.sum({{inputs.front(), 1}, {inputs.back(), 0.5}});
  for (Index& input : inputs)
    input = formula.sum({{input, random.uniform(0.5, 2)}}, random.uniform(-0.2, 0.2));
  inputs.front() = formula.curve(mixed, detail::Curve::of({ActivationKind::clip, 0, -0.9, 0.9}));
  const detail::Nodes decisions =
      formula.kernel(inputs, {.kind = kind,
                              .gamma = 1.5 / static_cast<double>(d),
                              .offset = random.uniform(),
                              .degree = 2 + static_cast<int>(random.below(3)),
                              .vectors = random_matrix(random, 12, d),
                              .coefficients = random_matrix(random, 12, classes * (classes - 1) / 2)});
  const detail::Nodes scores =
      classes == 2 ? decisions : detail::pairwise_scores(formula, decisions, classes);
  return detail::simplest_model(formula, scores, features(d), {}, ScoreKind::softmax);
}

/// The mean confidence of the members, or of their hard votes.
inline AnyModel<double> committee(const std::vector<AnyModel<double>>& members, bool hard = false) {
  Formula formula;
  std::vector<std::vector<detail::SumNode::Term>> terms(members[0].classes().size());
  for (const AnyModel<double>& model : members) {
    const detail::Member member = detail::add_member(formula, model);
    const detail::Nodes shares =
        hard ? detail::hard_votes(formula, member.scores) : detail::confidence_of(formula, member);
    for (std::size_t k = 0; k < terms.size(); ++k)
      terms[k].push_back({shares[k], 1 / static_cast<double>(members.size())});
  }
  detail::Nodes means;
  for (const auto& of_class : terms) means.push_back(formula.sum(of_class));
  return detail::simplest_model(formula, means, members[0].features(), {}, ScoreKind::shares);
}

/// Three boosted ensembles, whose mean confidence is constant between multiples of 1/4.
inline AnyModel<double> random_tree_committee(Random& random, Index d, Index classes) {
  std::vector<AnyModel<double>> members;
  for (int m = 0; m < 3; ++m) members.emplace_back(random_forest(random, features(d), classes, 3, 3));
  return committee(members);
}

/// Every kind of node comes up as `kind` runs from 0 to 5.
inline AnyModel<double> random_composite(Random& random, Index d, int kind) {
  if (kind < 2) return random_machine(random, d, 2 + kind, Kernel::Kind::rbf);
  if (kind == 2) return random_machine(random, d, 2 + random.below(3), Kernel::Kind::polynomial);
  const Index classes = 2 + random.below(2);
  const AnyModel<double> trees(random_forest(random, features(d), classes, 3, 3));
  const AnyModel<double> network(
      random_network(random, {d, 4, classes}, kind == 3 ? relu : Activation<double>{ActivationKind::gelu}));
  if (kind < 5)
    return committee({trees, network, random_machine(random, d, classes, Kernel::Kind::rbf)}, kind == 4);
  Formula formula;
  detail::Nodes shares = detail::add_member(formula, network).scores;
  for (Index& share : shares) {
    share = formula.curve(formula.curve(share, {.kind = detail::Curve::Kind::square}),
                          {.kind = detail::Curve::Kind::lines,
                           .knots = {0.01, 0.1, 0.5, 2},
                           .values = {0, random.uniform(), 0.4, 1}});
  }
  const detail::Nodes outputs = detail::normalised_shares(formula, shares);
  return detail::simplest_model(formula, outputs, features(d), {}, ScoreKind::shares);
}

}  // namespace explore::test
