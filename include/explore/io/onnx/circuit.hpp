#pragma once

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "explore/io/onnx/columns.hpp"
#include "explore/model/activation.hpp"
#include "explore/model/tree_ensemble.hpp"

namespace explore::detail::onnx {

/// constant + the sum of weight * unit. No unit occurs twice.
struct Affine {
  struct Term {
    Index unit;
    double weight;
  };
  std::vector<Term> terms{};
  double constant = 0;
};

/// An input of the network (depth 0), or a neuron one deeper than the deepest unit that it reads.
struct Unit {
  Index depth = 0;
  Cell argument{};
  Activation<double> activation{};
  Index column = 0;                     ///< For an input: a feature, or an encoded column.
  double if_missing = missing<double>;  ///< For a feature: the imputed value, in raw units.
};

/// A TreeEnsembleClassifier whose splits still refer to its own inputs.
struct Forest {
  std::vector<Tree<double>> trees{};
  std::vector<Index> columns{};
  EnsembleOptions<double> options{};
  bool has_missing_rule = false;
};

/// The scores of the classes: affine (a single z stands for (0, z)), or a forest's.
struct Head {
  Index class_count = 0;
  Cells scores{};
  Forest forest{};
  Texts labels{};
  ScoreKind kind = ScoreKind::softmax;
  double scale = 1;  ///< Of the scores, before they give the confidence.
};

/// What a tensor holds of a head, with a value for each class.
struct Reading {
  enum class Form { scores, probabilities, logarithms };
  Index head = 0;
  Form form = Form::scores;
  ScoreKind kind = ScoreKind::softmax;
  double scale = 1;

  bool operator==(const Reading&) const = default;
};

/// One class's value in a reading. Nothing may be computed from it but another reading, or the label.
struct Share {
  static constexpr Index total = -1;  ///< The position of the sum over all classes.
  Reading of;
  Index position;
};

/// The winning class of a head, written as one of `values`.
struct Label {
  Index head;
  std::vector<Value> values;
};

struct ColumnId {
  Index id;
};

/// Every value of a graph, as a function of the instance. Operators add cells, and none is ever changed.
class Circuit {
 public:
  using Weighted = std::vector<std::pair<Cell, double>>;

  [[nodiscard]] Columns& columns() { return columns_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
  [[nodiscard]] Head& head(Index id) { return heads_[id]; }
  [[nodiscard]] Tally& memory() { return memory_; }
  [[nodiscard]] Tally& work() { return work_; }

  /// Null unless the cell is of that kind.
  template <class Kind>
  [[nodiscard]] const Kind* get(Cell cell) const {
    return std::get_if<Kind>(&cells_[static_cast<Index>(cell)]);
  }

  template <class Kind>
  [[nodiscard]] Cell add(Kind value) {
    memory_.add(sizeof(Content));
    cells_.emplace_back(std::move(value));
    return static_cast<Cell>(std::ssize(cells_) - 1);
  }

  [[nodiscard]] Index add_head(Head head) {
    limits::classes.check(head.class_count);
    memory_.add(Index{sizeof(Head)} + head.class_count * Index{sizeof(Value)});
    heads_.push_back(std::move(head));
    return std::ssize(heads_) - 1;
  }

  [[nodiscard]] Cell constant(double value) { return add(Affine{{}, value}); }

  [[nodiscard]] Cell then(ColumnId column, Step step) {
    memory_.add(sizeof(Column));
    return add(ColumnId{columns_.add(column.id, std::move(step))});
  }

  /// cell + operand, cell * operand or cell / operand. A column stays one.
  [[nodiscard]] Cell arithmetic(Cell cell, Step::Kind kind, double operand, Type type) {
    if (!is_real(type)) fail("it computes with whole numbers. Cast the input to float first.");
    const auto* column = get<ColumnId>(cell);
    const bool keeps_order = std::isfinite(operand) && (operand != 0 || kind == Step::Kind::add);
    if (column != nullptr && keeps_order && columns_[column->id].cost < Columns::longest) {
      return then(*column, {kind, type, operand});
    }
    if (kind == Step::Kind::add) return sum({{cell, 1}}, operand);
    return sum({{cell, kind == Step::Kind::divide ? 1 / operand : operand}});
  }

  /// Costs a step for each term of each part.
  [[nodiscard]] Cell sum(const Weighted& parts, double constant = 0) {
    if (parts.size() == 1 && parts[0].second == 1 && constant == 0) return parts[0].first;
    Affine total{{}, constant};
    for (const auto& [cell, weight] : parts) {
      const Affine& part = affine(cell);
      if (weight == 0) continue;
      work_.add(std::ssize(part.terms));
      total.constant += weight * part.constant;
      for (const Affine::Term& term : part.terms) {
        std::size_t& slot = slots_[term.unit];
        if (slot >= total.terms.size() || total.terms[slot].unit != term.unit) {
          slot = total.terms.size();
          total.terms.push_back({term.unit, 0});
        }
        total.terms[slot].weight += weight * term.weight;
      }
    }
    total.terms.shrink_to_fit();
    memory_.add(std::ssize(total.terms), sizeof(Affine::Term));
    return add(std::move(total));
  }

  [[nodiscard]] Cell activate(Cell cell, const Activation<double>& f) {
    const Affine& z = affine(cell);
    if (z.terms.empty()) return constant(f(z.constant));
    work_.add(std::ssize(z.terms));
    Index depth = 0;
    for (const Affine::Term& term : z.terms) depth = std::max(depth, units_[term.unit].depth);
    return add(Affine{{{add_unit({depth + 1, cell, f}), 1}}});
  }

  /// z, if the cell is offset + weight * f(z) for an activation f of this kind.
  [[nodiscard]] std::optional<Cell> argument_of(Cell cell, ActivationKind kind, double weight = 1,
                                                double offset = 0) const {
    const auto* value = get<Affine>(cell);
    if (value == nullptr || value->terms.size() != 1 || value->constant != offset) return std::nullopt;
    const Unit& unit = units_[value->terms.front().unit];
    if (value->terms.front().weight != weight || unit.activation.kind != kind) return std::nullopt;
    return unit.argument;
  }

  /// max(a, b) = a + relu(b - a), and with sign -1, min(a, b) = a - relu(a - b).
  [[nodiscard]] Cell extreme(Cell a, Cell b, double sign) {
    return sum({{a, 1}, {activate(sum({{b, sign}, {a, -sign}}), {ActivationKind::relu}), sign}});
  }

  [[nodiscard]] const Affine& affine(Cell cell) {
    if (const auto* value = get<Affine>(cell)) return *value;
    const auto* column = get<ColumnId>(cell);
    if (column == nullptr) {
      fail("it computes with class probabilities or labels, which only the end of a model may give. Export ",
           "the classifier alone, without calibration, voting or an inner softmax. For LightGBM's rf, ",
           "use its JSON.");
    }
    if (std::ssize(folded_) <= column->id) folded_.resize(column->id + 1);
    if (folded_[column->id].terms.empty()) folded_[column->id] = on_input(fold(column->id));
    return folded_[column->id];
  }

 private:
  using Content = std::variant<ColumnId, Affine, Share, Label>;

  Index add_unit(const Unit& unit) {
    limits::neurons.check(std::ssize(units_) + 1);
    units_.push_back(unit);
    slots_.push_back(0);
    return std::ssize(units_) - 1;
  }

  /// slope * input + offset, where the input is `column`, or `if_missing` in its absence.
  struct Folded {
    Index column = 0;
    double if_missing = missing<double>;
    double slope = 1;
    double offset = 0;
  };

  [[nodiscard]] Folded fold(Index id) const {
    const Column& column = columns_[id];
    const Step& step = column.step;
    if (column.encoded || column.parent < 0) return {id};
    if (step.kind == Step::Kind::replace_if || (step.kind == Step::Kind::cast && !is_real(step.type))) {
      if (columns_.is_category(column.feature)) return {id};
      fail("it reads a number that was rounded to an integer. Leave that cast out of the model.");
    }
    Folded line = fold(column.parent);
    if (step.kind == Step::Kind::add) line.offset += step.operand;
    for (double* part : {&line.slope, &line.offset}) {
      if (step.kind == Step::Kind::multiply) *part *= step.operand;
      if (step.kind == Step::Kind::divide) *part /= step.operand;
    }
    if (step.kind == Step::Kind::impute && std::isnan(line.if_missing)) {
      line.if_missing = (step.operand - line.offset) / line.slope;
    }
    return line;
  }

  [[nodiscard]] Affine on_input(const Folded& line) {
    const auto [entry, fresh] =
        inputs_.try_emplace({line.column, std::bit_cast<std::uint64_t>(line.if_missing)});
    if (fresh) entry->second = add_unit({.column = line.column, .if_missing = line.if_missing});
    return {{{entry->second, line.slope}}, line.offset};
  }

  Columns columns_;
  std::deque<Content> cells_;  // A deque keeps references valid.
  std::deque<Head> heads_;
  std::deque<Affine> folded_;  ///< By column.
  std::vector<Unit> units_;
  std::vector<std::size_t> slots_;  ///< By unit: where `sum` last put its term.
  std::map<std::pair<Index, std::uint64_t>, Index> inputs_;
  Tally memory_{limits::graph_bytes};
  Tally work_{limits::graph_steps};
};

}  // namespace explore::detail::onnx
