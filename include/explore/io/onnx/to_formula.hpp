#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "explore/io/onnx/forms.hpp"
#include "explore/io/onnx/network_inputs.hpp"
#include "explore/io/onnx/to_ensemble.hpp"
#include "explore/model/composite/simplest_model.hpp"

namespace explore::detail::onnx {

/// For each unit, whether one of the cells is computed from it. The first output of a part stands for all.
/// @throws Error if that holds for a part that cannot be explained.
[[nodiscard]] inline std::vector<bool> units_behind(Circuit& circuit, const Cells& cells) {
  for (const Cell cell : cells) static_cast<void>(circuit.affine(cell));  // That may add units.
  std::vector<bool> is_needed(circuit.units().size());
  const auto need = [&](Cell cell) {
    for (const auto& [unit, weight] : circuit.affine(cell).terms) {
      const Part* part = part_of(circuit, unit);
      if (weight != 0) is_needed[part != nullptr ? part->first_unit : unit] = true;
    }
  };
  std::for_each(cells.begin(), cells.end(), need);
  for (Index u = std::ssize(is_needed) - 1; u >= 0; --u) {
    if (!is_needed[u] || circuit.units()[u].depth == 0) continue;
    const Part* part = part_of(circuit, u);
    if (part == nullptr) {
      need(circuit.units()[u].argument);
      continue;
    }
    if (!part->refusal.empty()) fail(part->refusal);
    std::for_each(part->operands.begin(), part->operands.end(), need);
  }
  return is_needed;
}

/// Writes the units that a head needs as a Formula.
template <std::floating_point Scalar>
class FormulaWriter {
 public:
  FormulaWriter(Circuit& circuit, const std::vector<bool>& is_needed)
      : circuit_(circuit), nodes_(is_needed.size()) {
    const std::vector<Unit>& units = circuit.units();
    std::vector<Index> input_units;
    for (Index u = 0; u < std::ssize(nodes_); ++u) {
      if (is_needed[u] && units[u].depth == 0) input_units.push_back(u);
    }
    const NetworkInputs<Scalar> inputs(circuit, input_units);
    features_ = inputs.features();
    for (std::size_t k = 0; k < input_units.size(); ++k)
      nodes_[input_units[k]] = formula_.input(inputs.encoding()[k]);
    for (Index u = 0; u < std::ssize(nodes_); ++u) {
      if (!is_needed[u] || units[u].depth == 0) continue;
      if (const Part* part = part_of(circuit, u)) {
        const Nodes outputs = add_part(*part);
        std::copy(outputs.begin(), outputs.end(), nodes_.begin() + u);
      } else {
        nodes_[u] = formula_.curve(node_of(units[u].argument), Curve::of(units[u].activation));
      }
    }
  }

  [[nodiscard]] AnyModel<Scalar> model(const Head& head) && {
    const Nodes outputs = head.kind == ScoreKind::shares ? shares_of(head.scores) : nodes_of(head.scores);
    return simplest_model(std::move(formula_), outputs, features_, head.labels, head.kind);
  }

 private:
  static constexpr Index bytes_of_node = 128;

  [[nodiscard]] Index node_of(const Affine& value) {
    std::vector<SumNode::Term> terms;
    for (const auto& [unit, weight] : value.terms) terms.push_back({nodes_[unit], weight});
    if (terms.size() == 1 && terms[0].weight == 1 && value.constant == 0) return terms[0].node;
    return formula_.sum(std::move(terms), value.constant);
  }

  [[nodiscard]] Index node_of(Cell cell) { return node_of(pruned(circuit_, cell)); }

  [[nodiscard]] Nodes nodes_of(const Cells& cells) {
    Nodes nodes;
    for (const Cell cell : cells) nodes.push_back(node_of(cell));
    return nodes;
  }

  [[nodiscard]] Nodes add_part(const Part& part) {
    using Kind = Part::Kind;
    if (part.kind == Kind::trees) return add_trees(circuit_.head(part.head));
    Nodes operands = nodes_of(part.operands);
    if (part.kind == Kind::curve) return {formula_.curve(operands[0], part.curve)};
    if (part.kind == Kind::ratio) return {formula_.ratio(operands[0], operands[1], 0)};
    if (part.kind == Kind::kernel) return add_kernel(*part.support, std::move(operands));
    // The others take a few nodes for each pair of an operand and an output.
    circuit_.memory().add(std::ssize(operands) * part.outputs, 4 * bytes_of_node);
    if (part.kind == Kind::softmax) return softmax_shares(formula_, operands);
    if (part.kind == Kind::normalised) return normalised_shares(formula_, operands);
    if (part.kind == Kind::votes) return hard_votes(formula_, operands);
    return pairwise_scores(formula_, operands, part.outputs);
  }

  /// The model accepts only what each of its parts does.
  [[nodiscard]] Nodes add_trees(Head& head) {
    circuit_.memory().add(std::ssize(features_), sizeof(Feature<Scalar>));
    const TreeEnsemble<Scalar> ensemble = translated<Scalar>(circuit_, head);
    for (std::size_t i = 0; i < features_.size(); ++i) {
      circuit_.memory().add(std::ssize(features_[i].categories), sizeof(std::string));
      features_[i].accepts_missing = features_[i].accepts_missing && ensemble.features()[i].accepts_missing;
      features_[i].accepts_unknown = features_[i].accepts_unknown && ensemble.features()[i].accepts_unknown;
    }
    return formula_.trees(ensemble);
  }

  [[nodiscard]] Nodes add_kernel(const SupportVectors& support, Nodes inputs) {
    using Machine = KernelMachine<>;
    using Table = Eigen::Map<const Matrix<double>>;
    const Index count = std::ssize(support.vectors) / std::ssize(inputs);
    Machine machine{support.is_rbf ? Machine::Kind::rbf : Machine::Kind::polynomial, support.gamma,
                    support.offset, support.degree};
    machine.vectors = Table(support.vectors.data(), std::ssize(inputs), count).transpose();
    machine.coefficients =
        Table(support.coefficients.data(), count, std::ssize(support.coefficients) / count);
    return formula_.kernel(std::move(inputs), std::move(machine));
  }

  /// The least number of votes of which each weight is a whole count, if these are shares of hard votes.
  [[nodiscard]] std::optional<double> vote_count(const std::vector<Affine>& shares) const {
    constexpr int most_votes = 1'000;
    std::set<double> weights;
    for (const Affine& share : shares) {
      if (share.constant != 0) return std::nullopt;
      for (const auto& [unit, weight] : share.terms) {
        const Part* part = part_of(circuit_, unit);
        if (part == nullptr || (part->kind != Part::Kind::votes && part->kind != Part::Kind::trees))
          return std::nullopt;
        weights.insert(weight);
      }
    }
    for (int count = 1; count <= most_votes; ++count) {
      const auto is_whole = [&](double weight) {
        return std::abs(std::remainder(weight * count, 1)) <=
               std::abs(weight) * count * std::numeric_limits<float>::epsilon();
      };
      if (std::all_of(weights.begin(), weights.end(), is_whole)) return count;
    }
    return std::nullopt;
  }

  /// The file rounds each member's weight to float32. Votes are counted in whole numbers again, so that those
  /// which tie in scikit-learn still do, and other shares are scaled to add up to 1.
  [[nodiscard]] Nodes shares_of(const Cells& cells) {
    std::vector<Affine> shares;
    for (const Cell cell : cells) shares.push_back(pruned(circuit_, cell));
    const std::optional<double> votes = vote_count(shares);
    const double whole = votes ? *votes : constant_total(circuit_, cells).value_or(1);
    // The second of two alone shows when it rises with one member's score.
    if (!votes && shares.size() == 2) shares.erase(shares.begin());
    Nodes nodes;
    for (Affine& share : shares) {
      for (Affine::Term& term : share.terms)
        term.weight = votes ? std::round(term.weight * *votes) : term.weight;
      nodes.push_back(whole == 1 ? node_of(share) : formula_.sum({{node_of(share), 1 / whole}}));
    }
    return nodes;
  }

  Circuit& circuit_;
  Formula<Scalar> formula_;
  Features<Scalar> features_;
  Nodes nodes_;  ///< By unit.
};

}  // namespace explore::detail::onnx
