#pragma once

#include <algorithm>
#include <array>
#include <variant>
#include <vector>

#include "explore/model/composite/members.hpp"
#include "explore/regions/bounded/bounded_model.hpp"
#include "explore/regions/pairs/curve_slopes.hpp"
#include "explore/regions/pairs/leaf_sum.hpp"

namespace explore::detail::pairs {

/// One run's model as inputs, trees, sums and curves without jumps. A model that has other parts is *closed*:
/// it only bounds its own scores. If it cannot do that either, nothing is known of it.
struct Circuit {
  Formula<double> formula{};
  Nodes scores{};
  const BoundedModel<double>* closed = nullptr;

  [[nodiscard]] bool is_open() const { return !scores.empty(); }
  [[nodiscard]] Index size() const { return std::ssize(formula.nodes()); }
};

[[nodiscard]] inline bool has_only_plain_nodes(const Formula<double>& formula) {
  return std::all_of(formula.nodes().begin(), formula.nodes().end(), [](const Formula<double>::Node& node) {
    if (const auto* bent = std::get_if<CurveNode>(&node)) return bent->curve.kind != Curve::Kind::steps;
    return std::holds_alternative<SumNode>(node) || std::holds_alternative<TreesNode>(node) ||
           std::holds_alternative<EncodedInput<double>>(node);
  });
}

[[nodiscard]] inline Nodes add_neurons(Formula<double>& formula, const SparseNetwork<double>& network) {
  const SparseNeurons<double>& all = network.neurons();
  Nodes units;
  for (const EncodedInput<double>& input : network.encoding()) units.push_back(formula.input(input));
  for (Index unit = all.inputs; unit < all.units(); ++unit) {
    std::vector<SumNode::Term> terms;
    for (const auto& term : all.terms_of(unit)) terms.push_back({units[term.unit], term.weight});
    units.push_back(formula.sum(std::move(terms), all.neuron(unit).bias));
    if (const Activation<double>& f = all.neuron(unit).activation; f.kind != ActivationKind::identity)
      units.back() = formula.curve(units.back(), Curve::of(f));
  }
  return with_implied_score(formula, {units.end() - all.outputs, units.end()}, ScoreKind::softmax);
}

/// The geometry must outlive the result.
[[nodiscard]] inline Circuit circuit_of(const ModelGeometry<double>& geometry) {
  Circuit circuit;
  const Makeup<double> makeup = geometry.makeup();
  if (const auto* ensemble = std::get_if<const TreeEnsemble<double>*>(&makeup))
    circuit.scores = circuit.formula.trees(**ensemble);
  if (const auto* network = std::get_if<const Network<double>*>(&makeup))
    circuit.scores = add_member(circuit.formula, **network).scores;
  if (const auto* sparse = std::get_if<const SparseNetwork<double>*>(&makeup))
    circuit.scores = add_neurons(circuit.formula, **sparse);
  const auto* bounded = std::get_if<const BoundedModel<double>*>(&makeup);
  if (bounded == nullptr) return circuit;

  const Composite<double>* composite = (*bounded)->encloser->composite();
  if (composite == nullptr || !has_only_plain_nodes(composite->formula())) return {.closed = *bounded};
  const Nodes own = add_member(circuit.formula, *composite).scores;
  const ScoreMap<double>& map = (*bounded)->map;
  for (Index row = 0; row < map.offsets.size(); ++row) {
    std::vector<SumNode::Term> terms;
    for (Index k = 0; k < std::ssize(own); ++k) terms.push_back({own[k], map.weights(row, k)});
    circuit.scores.push_back(circuit.formula.sum(std::move(terms), map.offsets[row]));
  }
  return circuit;
}

/// The circuits of the two runs, and what they have in common. They are *twins* if they have the same kinds
/// of node in the same order, as one model has, or two versions of one network.
class PairedCircuits {
 public:
  /// The runs and the space must outlive this.
  PairedCircuits(const Runs& runs, const PairSpace& space)
      : space_(space),
        is_one_model_(runs[first_run] == runs[second_run]),
        has_second_(runs[second_run] != nullptr) {
    circuits_[first_run] = circuit_of(*runs[first_run]);
    if (has_second_ && !is_one_model_) circuits_[second_run] = circuit_of(*runs[second_run]);
    are_twins_ = has_second_ && have_one_shape();
    for (Index n = 0; are_twins_ && n < of(first_run).size(); ++n) is_identical_.push_back(computes_alike(n));
    for (const Side side : both_runs) {
      const std::vector<TreeEnsemble<double>>& ensembles = of(side).formula.ensembles();
      for (std::size_t e = 0; e < ensembles.size() && !(are_twins_ && side == second_run); ++e) {
        std::array<const TreeEnsemble<double>*, 2> pair{};
        pair[side] = &ensembles[e];
        if (are_twins_) pair[second_run] = &of(second_run).formula.ensembles()[e];
        forests_[side].emplace_back(pair, space, false);
      }
    }
  }

  [[nodiscard]] const Circuit& of(Side side) const { return circuits_[is_one_model_ ? first_run : side]; }
  [[nodiscard]] bool are_twins() const { return are_twins_; }
  /// Whether both are open, and all their curves are straight in pieces.
  [[nodiscard]] bool are_piecewise_linear() const {
    const auto is_straight = [](const Formula<double>::Node& node) {
      const auto* bent = std::get_if<CurveNode>(&node);
      return bent == nullptr || is_straight_in_pieces(bent->curve);
    };
    return std::all_of(circuits_.begin(), circuits_.end(), [&](const Circuit& circuit) {
      const std::vector<Formula<double>::Node>& nodes = circuit.formula.nodes();
      return circuit.closed == nullptr && std::all_of(nodes.begin(), nodes.end(), is_straight);
    });
  }
  /// Whether node n of twins is one function of the same nodes in both.
  [[nodiscard]] bool is_identical(Index n) const { return are_twins_ && is_identical_[n]; }

  /// Holds that run's ensemble, and of twins the other's too.
  [[nodiscard]] const PairedForests& forests(Side side, Index ensemble) const {
    return forests_[are_twins_ ? first_run : side][ensemble];
  }

  /// What an input is at one value of its trait.
  [[nodiscard]] double input_at(const EncodedInput<double>& input, Side side, Value value) const {
    if (!value.is_level()) return value.number;
    const auto [t, position] = space_.place_of(input.feature, side);
    return input(space_.trait(t).coding[side].levels[value.level][position]);
  }

 private:
  [[nodiscard]] bool have_one_shape() const {
    const std::vector<Formula<double>::Node>& first = of(first_run).formula.nodes();
    const std::vector<Formula<double>::Node>& second = of(second_run).formula.nodes();
    const auto is_one_kind = [](const Formula<double>::Node& a, const Formula<double>::Node& b) {
      const auto* score = std::get_if<TreesNode>(&a);
      return a.index() == b.index() && (score == nullptr || score->score == std::get<TreesNode>(b).score);
    };
    return of(first_run).is_open() && of(first_run).scores == of(second_run).scores &&
           std::equal(first.begin(), first.end(), second.begin(), second.end(), is_one_kind);
  }

  [[nodiscard]] bool computes_alike(Index n) const {
    if (is_one_model_) return true;
    const Formula<double>& first = of(first_run).formula;
    const Formula<double>& second = of(second_run).formula;
    if (const auto* a = first.get<SumNode>(n)) {
      const SumNode& b = *second.get<SumNode>(n);
      const auto is_one_term = [](SumNode::Term x, SumNode::Term y) {
        return x.node == y.node && x.weight == y.weight;
      };
      return a->constant == b.constant &&
             std::equal(a->terms.begin(), a->terms.end(), b.terms.begin(), b.terms.end(), is_one_term);
    }
    if (const auto* a = first.get<CurveNode>(n)) {
      const CurveNode& b = *second.get<CurveNode>(n);
      return a->argument == b.argument && a->curve.kind == b.curve.kind &&
             a->curve.activation == b.curve.activation && a->curve.knots == b.curve.knots &&
             a->curve.values == b.curve.values;
    }
    const auto* input = first.get<EncodedInput<double>>(n);
    return input != nullptr && reads_alike(*input, *second.get<EncodedInput<double>>(n));
  }

  [[nodiscard]] bool reads_alike(const EncodedInput<double>& first,
                                 const EncodedInput<double>& second) const {
    const Index t = space_.place_of(first.feature, first_run).trait;
    if (t != space_.place_of(second.feature, second_run).trait) return false;
    for (Index level = 0; level < space_.trait(t).level_count(); ++level) {
      if (input_at(first, first_run, {.level = level}) != input_at(second, second_run, {.level = level}))
        return false;
    }
    return true;
  }

  const PairSpace& space_;
  bool is_one_model_;
  bool has_second_;
  std::array<Circuit, 2> circuits_;
  bool are_twins_ = false;
  std::vector<bool> is_identical_;
  std::array<std::vector<PairedForests>, 2> forests_;
};

}  // namespace explore::detail::pairs
