#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <utility>
#include <variant>
#include <vector>

#include "explore/model/composite/curve.hpp"
#include "explore/model/composite/kernel_machine.hpp"
#include "explore/model/network.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore::detail {

/// Positions in a Formula.
using Nodes = std::vector<Index>;

/// constant + the sum of weight * node.
struct SumNode {
  struct Term {
    Index node;
    double weight;
  };
  std::vector<Term> terms{};
  double constant = 0;
};

struct CurveNode {
  Index argument;
  Curve curve;
};

/// own / (own + rest), where a negative one counts as 0.
struct RatioNode {
  Index own;
  Index rest;
  double if_zero = 0;  ///< Where both are. From 0 to 1.

  [[nodiscard]] double operator()(double own_value, double rest_value) const {
    own_value = std::max(own_value, 0.0);
    const double total = own_value + std::max(rest_value, 0.0);
    return total > 0 ? own_value / total : if_zero;
  }
};

/// The greatest of some nodes, or with the rank 1 the second greatest, and so on.
struct RankNode {
  Nodes operands;
  Index rank = 0;

  /// It reorders the operands' values.
  [[nodiscard]] double operator()(std::vector<double>& values) const {
    std::nth_element(values.begin(), values.begin() + rank, values.end(), std::greater{});
    return values[rank];
  }
};

/// One score of an ensemble. Those of one ensemble follow each other, in order.
struct TreesNode {
  Index ensemble;
  Index score;
};

/// One output of a kernel machine. Those of one machine follow each other, in order.
struct KernelNode {
  Index machine;
  Index output;
};

/// An amount that is added to each output of one kernel machine.
struct KernelNudge {
  Index machine = -1;
  double amount = 0;
};

/// Numbers that are computed from an instance, each from some before it. It says what a model of several
/// parts does: calibrated, voting or with a kernel. Trees read the features themselves, so that a search can
/// cut at their thresholds. All else is computed in `double`.
///
/// Each function that adds nodes returns their positions, and throws Error if its arguments do not fit.
template <std::floating_point Scalar>
class Formula {
 public:
  using Node =
      std::variant<EncodedInput<Scalar>, SumNode, CurveNode, RatioNode, RankNode, TreesNode, KernelNode>;

  struct Machine {
    Nodes inputs;
    std::shared_ptr<const KernelMachine<>> kernel;
  };

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Machine>& machines() const { return machines_; }
  [[nodiscard]] const std::vector<TreeEnsemble<Scalar>>& ensembles() const { return ensembles_; }
  /// One may be replaced by another with as many scores.
  [[nodiscard]] std::vector<TreeEnsemble<Scalar>>& ensembles() { return ensembles_; }

  /// Null unless the node is of that kind.
  template <class Kind>
  [[nodiscard]] const Kind* get(Index node) const {
    return std::get_if<Kind>(&nodes_[node]);
  }

  Index input(EncodedInput<Scalar> source) { return add(std::move(source)); }

  Index constant(double value) { return sum({}, value); }

  Index sum(std::vector<SumNode::Term> terms, double constant = 0) {
    const auto is_finite = [](const SumNode::Term& term) { return std::isfinite(term.weight); };
    if (!std::isfinite(constant) || !std::all_of(terms.begin(), terms.end(), is_finite))
      fail("a sum has a weight that is not finite. Export the model again.");
    return add(SumNode{std::move(terms), constant});
  }

  Index curve(Index argument, Curve f) {
    f.check();
    return add(CurveNode{argument, std::move(f)});
  }

  Index ratio(Index own, Index rest, double if_zero) {
    if (!(if_zero >= 0 && if_zero <= 1)) fail("a ratio of zeros is ", if_zero, ". Give a share from 0 to 1.");
    return add(RatioNode{own, rest, if_zero});
  }

  Index rank(Nodes operands, Index rank) {
    if (rank < 0 || rank >= std::ssize(operands))
      fail("the rank ", rank, " is not among ", operands.size(), " values. Count ranks from 0.");
    return add(RankNode{std::move(operands), rank});
  }

  /// A node for each score. Its link is not applied.
  Nodes trees(const TreeEnsemble<Scalar>& ensemble) {
    ensembles_.push_back(ensemble);
    Nodes scores;
    for (Index k = 0; k < std::ssize(ensemble.classes()); ++k)
      scores.push_back(add(TreesNode{std::ssize(ensembles_) - 1, k}));
    return scores;
  }

  /// A node for each output.
  Nodes kernel(Nodes inputs, KernelMachine<> machine) {
    machine.check(std::ssize(inputs));
    const Index count = machine.coefficients.cols();
    machines_.push_back({std::move(inputs), std::make_shared<const KernelMachine<>>(std::move(machine))});
    Nodes outputs;
    for (Index k = 0; k < count; ++k) outputs.push_back(add(KernelNode{std::ssize(machines_) - 1, k}));
    return outputs;
  }

  /// Adds a copy of what the `wanted` nodes of another formula need, and returns their copies. Each input
  /// becomes the node that copy_input(input) adds, and each ensemble the nodes of copy_trees(ensemble).
  template <class CopyInput, class CopyTrees>
  Nodes copy(const Formula& other, const Nodes& wanted, const CopyInput& copy_input,
             const CopyTrees& copy_trees) {
    const std::vector<bool> is_needed = other.needed_for(wanted);
    Nodes places(other.nodes_.size());
    const auto placed = [&](Nodes list) {
      for (Index& node : list) node = places[node];
      return list;
    };
    for (Index n = 0; n < std::ssize(places); ++n) {
      if (!is_needed[n]) continue;
      const auto* score = other.get<TreesNode>(n);
      const auto* output = other.get<KernelNode>(n);
      Nodes made;
      if (const auto* source = other.get<EncodedInput<Scalar>>(n)) {
        made = {copy_input(*source)};
      } else if (score != nullptr) {
        if (score->score == 0) made = copy_trees(other.ensembles_[score->ensemble]);
      } else if (output != nullptr) {
        const Machine& machine = other.machines_[output->machine];
        if (output->output == 0) made = kernel(placed(machine.inputs), *machine.kernel);
      } else {
        made = {add(reading(other.nodes_[n], places))};
      }
      std::copy(made.begin(), made.end(), places.begin() + n);
    }
    return placed(wanted);
  }

  Nodes copy(const Formula& other, const Nodes& wanted) {
    return copy(
        other, wanted, [&](const EncodedInput<Scalar>& source) { return input(source); },
        [&](const TreeEnsemble<Scalar>& ensemble) { return trees(ensemble); });
  }

  /// For each node, whether one of `wanted` is computed from it. The first node of an ensemble or a machine
  /// stands for them all.
  [[nodiscard]] std::vector<bool> needed_for(const Nodes& wanted) const {
    std::vector<bool> is_needed(nodes_.size());
    for (const Index node : wanted) is_needed[checked(node)] = true;
    for (Index n = std::ssize(nodes_) - 1; n >= 0; --n) {
      if (!is_needed[n]) continue;
      for (const Index operand : operands_of(nodes_[n])) is_needed[operand] = true;
      if (const auto* score = get<TreesNode>(n)) is_needed[n - score->score] = true;
      if (const auto* output = get<KernelNode>(n)) is_needed[n - output->output] = true;
    }
    return is_needed;
  }

  /// The value of every node at a valid instance.
  [[nodiscard]] std::vector<double> values_at(const Vector<Scalar>& x, KernelNudge nudge = {}) const {
    std::vector<double> values;
    values.reserve(nodes_.size());
    std::vector<double> picked;
    const auto values_of = [&](const Nodes& list) -> std::vector<double>& {
      picked.clear();
      for (const Index node : list) picked.push_back(values[node]);
      return picked;
    };
    while (values.size() < nodes_.size()) {
      const Index n = std::ssize(values);
      if (const auto* total = get<SumNode>(n)) {
        double value = total->constant;
        for (const auto& [node, weight] : total->terms) value += weight * values[node];
        values.push_back(value);
      } else if (const auto* bent = get<CurveNode>(n)) {
        values.push_back(bent->curve(values[bent->argument]));
      } else if (const auto* source = get<EncodedInput<Scalar>>(n)) {
        values.push_back(static_cast<double>((*source)(x[source->feature])));
      } else if (const auto* share = get<RatioNode>(n)) {
        values.push_back((*share)(values[share->own], values[share->rest]));
      } else if (const auto* ranked = get<RankNode>(n)) {
        values.push_back((*ranked)(values_of(ranked->operands)));
      } else if (const auto* first = get<TreesNode>(n)) {
        for (const Scalar score : ensembles_[first->ensemble].scores(x))
          values.push_back(static_cast<double>(score));
      } else {
        const Index m = get<KernelNode>(n)->machine;
        const Machine& machine = machines_[m];
        const std::vector<double>& z = values_of(machine.inputs);
        for (const double output :
             machine.kernel->outputs(Eigen::Map<const Vector<double>>(z.data(), std::ssize(z))))
          values.push_back(m == nudge.machine ? output + nudge.amount : output);
      }
    }
    return values;
  }

 private:
  [[nodiscard]] Index checked(Index node) const {
    if (node < 0 || node >= std::ssize(nodes_))
      fail("the node ", node, " is read where there are only ", nodes_.size(), ". Read only earlier nodes.");
    return node;
  }

  Index add(Node node) {
    for (const Index operand : operands_of(node)) (void)checked(operand);
    nodes_.push_back(std::move(node));
    return std::ssize(nodes_) - 1;
  }

  [[nodiscard]] Nodes operands_of(const Node& node) const {
    if (const auto* bent = std::get_if<CurveNode>(&node)) return {bent->argument};
    if (const auto* share = std::get_if<RatioNode>(&node)) return {share->own, share->rest};
    if (const auto* ranked = std::get_if<RankNode>(&node)) return ranked->operands;
    if (const auto* output = std::get_if<KernelNode>(&node)) return machines_[output->machine].inputs;
    Nodes operands;
    if (const auto* total = std::get_if<SumNode>(&node)) {
      for (const SumNode::Term& term : total->terms) operands.push_back(term.node);
    }
    return operands;
  }

  /// The same sum, curve, ratio or rank, of the nodes that `places` gives for its operands.
  [[nodiscard]] static Node reading(Node node, const Nodes& places) {
    if (auto* bent = std::get_if<CurveNode>(&node)) bent->argument = places[bent->argument];
    if (auto* share = std::get_if<RatioNode>(&node))
      *share = {places[share->own], places[share->rest], share->if_zero};
    if (auto* ranked = std::get_if<RankNode>(&node)) {
      for (Index& operand : ranked->operands) operand = places[operand];
    }
    if (auto* total = std::get_if<SumNode>(&node)) {
      for (SumNode::Term& term : total->terms) term.node = places[term.node];
    }
    return node;
  }

  std::vector<Node> nodes_;
  std::vector<TreeEnsemble<Scalar>> ensembles_;
  std::vector<Machine> machines_;
};

}  // namespace explore::detail
