#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/composite/formula.hpp"

namespace explore::detail {

/// Writes a formula of sums, activations and lines as dense layers.
template <std::floating_point Scalar>
class NetworkWriter {
 public:
  /// False if the outputs need another kind of node, or no input.
  [[nodiscard]] bool read(const Formula<Scalar>& formula, const Nodes& outputs) {
    const std::vector<bool> is_needed = formula.needed_for(outputs);
    std::vector<Form> forms(is_needed.size());
    for (Index n = 0; n < std::ssize(forms); ++n) {
      if (!is_needed[n]) continue;
      const auto* bent = formula.template get<CurveNode>(n);
      if (const auto* input = formula.template get<EncodedInput<Scalar>>(n)) {
        encoding_.push_back(*input);
        forms[n] = add_unit({});
      } else if (const auto* sum = formula.template get<SumNode>(n)) {
        forms[n].constant = sum->constant;
        for (const auto& [node, weight] : sum->terms) forms[n].add(weight, forms[node]);
      } else if (bent != nullptr && bent->curve.kind == Curve::Kind::activation) {
        forms[n] = neuron(forms[bent->argument], bent->curve.activation);
      } else if (bent != nullptr && bent->curve.kind == Curve::Kind::lines) {
        forms[n] = ramps(forms[bent->argument], bent->curve);
      } else {
        return false;
      }
    }
    for (const Index output : outputs) scores_.push_back(forms[output]);
    return !encoding_.empty();
  }

  /// A unit that is read more than one layer later is carried there by identity neurons.
  [[nodiscard]] Network<Scalar> network(const Features<Scalar>& features,
                                        const std::vector<std::string>& classes, ScoreKind kind) {
    Index deepest = 0;
    for (const Unit& unit : units_) deepest = std::max(deepest, unit.depth);
    for (const Form& score : scores_) keep_until(score, deepest);
    std::vector<Layer<Scalar>> layers;
    for (Index depth = 1; depth <= deepest; ++depth) {
      std::vector<Form> sums;
      std::vector<Activation<Scalar>> activations;
      for (const Index u : units_at(depth)) {
        const bool is_carried = units_[u].depth < depth;
        const Activation<double> f = is_carried ? Activation<double>{} : units_[u].activation;
        sums.push_back(is_carried ? Form{{{u, 1}}} : units_[u].argument);
        activations.push_back({f.kind, static_cast<Scalar>(f.slope), static_cast<Scalar>(f.lower),
                               static_cast<Scalar>(f.upper)});
      }
      layers.push_back(layer_of(sums, units_at(depth - 1)));
      layers.back().activations = std::move(activations);
    }
    layers.push_back(layer_of(scores_, units_at(deepest)));
    return Network<Scalar>(std::move(layers), features, classes, encoding_, kind);
  }

 private:
  /// constant + the sum of weight * unit.
  struct Form {
    std::map<Index, double> weights{};
    double constant = 0;

    void add(double factor, const Form& other) {
      constant += factor * other.constant;
      for (const auto& [unit, weight] : other.weights) weights[unit] += factor * weight;
    }
  };

  /// An input, at depth 0, or a neuron.
  struct Unit {
    Index depth = 0;
    Index last_depth = 0;  ///< Until which it is carried.
    Form argument{};
    Activation<double> activation{};
  };

  [[nodiscard]] Form add_unit(Unit unit) {
    units_.push_back(std::move(unit));
    return {{{std::ssize(units_) - 1, 1}}};
  }

  void keep_until(const Form& form, Index depth) {
    for (const auto& [u, weight] : form.weights) units_[u].last_depth = std::max(units_[u].last_depth, depth);
  }

  [[nodiscard]] Form neuron(const Form& argument, const Activation<double>& f) {
    if (argument.weights.empty()) return {.constant = f(argument.constant)};
    Index depth = 0;
    for (const auto& [u, weight] : argument.weights) depth = std::max(depth, units_[u].depth);
    keep_until(argument, depth);
    return add_unit({depth + 1, depth + 1, argument, f});
  }

  /// Each line that is not level is a neuron that runs from 0 to 1 between its knots.
  [[nodiscard]] Form ramps(const Form& argument, const Curve& curve) {
    Form total{.constant = curve.values[0]};
    for (std::size_t k = 1; k < curve.knots.size(); ++k) {
      const double rise = curve.values[k] - curve.values[k - 1];
      const double run = curve.knots[k] - curve.knots[k - 1];
      if (rise == 0) continue;
      Form along{.constant = -curve.knots[k - 1] / run};
      along.add(1 / run, argument);
      total.add(rise, neuron(along, {.kind = ActivationKind::clip, .lower = 0, .upper = 1}));
    }
    return total;
  }

  [[nodiscard]] std::vector<Index> units_at(Index depth) const {
    std::vector<Index> present;
    for (Index u = 0; u < std::ssize(units_); ++u) {
      if (units_[u].depth <= depth && depth <= units_[u].last_depth) present.push_back(u);
    }
    return present;
  }

  [[nodiscard]] static Layer<Scalar> layer_of(const std::vector<Form>& sums,
                                              const std::vector<Index>& inputs) {
    Layer<Scalar> layer{Matrix<Scalar>::Zero(std::ssize(sums), std::ssize(inputs)),
                        Vector<Scalar>(std::ssize(sums))};
    for (Index row = 0; row < std::ssize(sums); ++row) {
      layer.bias[row] = static_cast<Scalar>(sums[row].constant);
      for (const auto& [u, weight] : sums[row].weights) {
        const Index column = std::lower_bound(inputs.begin(), inputs.end(), u) - inputs.begin();
        layer.weights(row, column) = static_cast<Scalar>(weight);
      }
    }
    return layer;
  }

  std::vector<Unit> units_;
  std::vector<EncodedInput<Scalar>> encoding_;
  std::vector<Form> scores_;
};

/// The network whose outputs are these nodes, if there is one.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<Network<Scalar>> as_network(const Formula<Scalar>& formula, const Nodes& outputs,
                                                        const Features<Scalar>& features,
                                                        const std::vector<std::string>& classes,
                                                        ScoreKind kind) {
  NetworkWriter<Scalar> writer;
  if (!writer.read(formula, outputs)) return std::nullopt;
  return writer.network(features, classes, kind);
}

}  // namespace explore::detail
