#pragma once

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "explore/io/onnx/small_forests.hpp"

namespace explore::detail::onnx {

/// What operators have shown of the model as a whole.
struct Findings {
  bool has_regressor = false;
  bool has_nearest_lookup = false;
  std::optional<Index> two_class_svm{};  ///< The head of one that gives its scores, which are (z, -z).
};

/// Every value of a graph, as a function of the instance. Operators add cells, and none is ever changed.
class Circuit {
 public:
  using Weighted = std::vector<std::pair<Cell, double>>;

  [[nodiscard]] Columns& columns() { return columns_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
  [[nodiscard]] Head& head(Index id) { return heads_[id]; }
  [[nodiscard]] const Head& head(Index id) const { return heads_[id]; }
  [[nodiscard]] const std::deque<Part>& parts() const { return parts_; }
  /// The graph has a Part, or computes on with a classifier's outputs.
  [[nodiscard]] bool is_compound() const { return !parts_.empty() || !written_out_.empty(); }
  [[nodiscard]] Findings& findings() { return findings_; }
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
    for (const auto& part : parts) static_cast<void>(affine(part.first));  // That may use the slots too.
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

  /// As `activate`, but a column stays one, so that trees can still read it.
  [[nodiscard]] Cell clip(Cell cell, const Activation<double>& f, Interval<double> limits) {
    const auto* column = get<ColumnId>(cell);
    if (column == nullptr || columns_[column->id].cost >= Columns::longest) return activate(cell, f);
    const auto edges = std::make_shared<const Numbers>(Numbers{limits.lower, limits.upper});
    const Cell clipped = then(*column, {.kind = Step::Kind::clip, .edges = edges});
    if (columns_[column->id].binned < 0) folded(get<ColumnId>(clipped)->id) = affine(activate(cell, f));
    return clipped;
  }

  /// A cell for each of its outputs.
  [[nodiscard]] Cells add_part(Part part) {
    for (const Cell operand : part.operands) static_cast<void>(affine(operand));
    memory_.add(Index{sizeof(Part)} + std::ssize(part.refusal) +
                std::ssize(part.operands) * Index{sizeof(Cell)});
    memory_.add(std::ssize(part.curve.values), 2 * sizeof(double));
    part.first_unit = std::ssize(units_);
    Cells outputs;
    for (Index k = 0; k < part.outputs; ++k)
      outputs.push_back(add(Affine{{{add_unit({.depth = 1, .part = std::ssize(parts_)}), 1}}}));
    parts_.push_back(std::move(part));
    return outputs;
  }

  [[nodiscard]] Cell bend(Cell cell, Curve curve) {
    if (const Affine& z = affine(cell); z.terms.empty()) return constant(curve(z.constant));
    return add_part({.operands = {cell}, .curve = std::move(curve)}).front();
  }

  /// Of a kind that has an output for each operand.
  [[nodiscard]] Cells across(Part::Kind kind, const Cells& operands) {
    return add_part({.kind = kind, .operands = operands, .outputs = std::ssize(operands)});
  }

  /// The forest's scores.
  [[nodiscard]] Cells add_forest(Forest forest, Index count) {
    return scores_of(add_head({.class_count = count, .forest = std::move(forest)}));
  }

  /// One for each class, or one z for (0, z).
  [[nodiscard]] Cells scores_of(Index id) {
    const Head& head = heads_[id];
    if (!head.scores.empty()) return head.scores;
    const auto [entry, fresh] = forest_scores_.try_emplace(id);
    if (fresh) entry->second = add_part({.kind = Part::Kind::trees, .outputs = head.class_count, .head = id});
    return head.forest.has_one_score ? Cells{entry->second.back()} : entry->second;
  }

  /// For each class, 1 where it wins and otherwise 0. A single tree votes in its leaves, and so stays a tree.
  [[nodiscard]] Cells votes_of(Index id) {
    if (const auto found = votes_.find(id); found != votes_.end()) return found->second;
    const Head& head = heads_[id];
    if (head.forest.trees.size() == 1) {
      memory_.add(std::ssize(head.forest.trees[0]), Index{sizeof(TreeNode<double>)} + 8 * head.class_count);
      return votes_[id] = add_forest(voting_tree(head.forest), head.class_count);
    }
    Cells scores = scores_of(id);
    if (scores.size() == 1) scores.insert(scores.begin(), constant(0));
    return votes_[id] = across(Part::Kind::votes, scores);
  }

  /// The same value as an Affine, if the cell is a Share or a Label.
  [[nodiscard]] Cell written_out(Cell cell) {
    const auto* share = get<Share>(cell);
    const auto* label = get<Label>(cell);
    if (share == nullptr && label == nullptr) return cell;
    if (const auto found = written_out_.find(cell); found != written_out_.end()) return found->second;
    const Cells values = share != nullptr ? values_of(share->of) : votes_of(label->head);
    if (share != nullptr && share->position != Share::total)
      return written_out_[cell] = values.at(share->position);
    Weighted parts;
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (label != nullptr && !std::holds_alternative<double>(label->values.at(k)))
        fail("it computes with a class label that is text. Train the members on classes that are numbers.");
      parts.emplace_back(values[k], label != nullptr ? std::get<double>(label->values[k]) : 1);
    }
    return written_out_[cell] = sum(parts);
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
    if (column == nullptr) return affine(written_out(cell));
    if (folded(column->id).terms.empty()) folded(column->id) = unfolded(column->id);
    return folded(column->id);
  }

 private:
  using Content = std::variant<ColumnId, Affine, Share, Label>;

  [[nodiscard]] Affine& folded(Index column) {
    if (std::ssize(folded_) <= column) folded_.resize(column + 1);
    return folded_[column];
  }

  [[nodiscard]] Affine unfolded(Index id) {
    const Column& column = columns_[id];
    if (column.binned >= 0) return on_bins(id);
    const Folded line = fold(id);
    if (column.clipped < 0) return on_input(line);
    if (!std::isnan(line.if_missing)) fail("it imputes a column after clipping it. Put the imputer first.");
    const Affine& clipped = folded(column.clipped);
    return {{{clipped.terms.front().unit, line.slope}}, line.offset};
  }

  /// All the columns that follow from one column of bins share one tree, with a score for each bin.
  [[nodiscard]] Affine on_bins(Index id) {
    const Index bins = columns_[id].binned;
    const Index count = std::ssize(*columns_[bins].step.edges) + 1;
    work_.add(count, columns_[id].cost);
    if (!in_bin_.contains(bins)) {
      memory_.add(count, count * Index{sizeof(double)});
      in_bin_[bins] = add_forest(tree_of_bins(bins, count), count);
    }
    const Numbers values = columns_.by_bin(id, bins);
    Weighted parts;
    for (Index bin = 0; bin < count; ++bin) parts.emplace_back(in_bin_[bins][bin], values[bin]);
    return affine(sum(parts));
  }

  /// What a tensor holds of a head, worked out once for each reading.
  [[nodiscard]] Cells values_of(const Reading& reading) {
    if (reading.form == Reading::Form::logarithms)
      fail("it computes with the logarithms of class probabilities. End the model at its LogSoftmax.");
    std::vector<std::pair<Reading, Cells>>& known = readings_[reading.head];
    work_.add(std::ssize(known));
    for (const auto& [other, values] : known) {
      if (other == reading) return values;
    }
    Cells scores = scores_of(reading.head);
    for (Cell& score : scores) score = sum({{score, reading.scale}});
    if (reading.form == Reading::Form::probabilities) {
      scores = probabilities_of(std::move(scores), reading);
    } else if (scores.size() == 1) {
      scores.insert(scores.begin(), sum({{scores[0], -1}}));
    }
    known.emplace_back(reading, scores);
    return scores;
  }

  [[nodiscard]] Cells probabilities_of(Cells scores, const Reading& reading) {
    if (reading.kind == ScoreKind::shares || heads_[reading.head].forest.options.scores_are_confidence)
      return scores;
    if (reading.kind == ScoreKind::softmax) {
      if (scores.size() > 2) return across(Part::Kind::softmax, scores);
      if (scores.size() == 2) scores = {sum({{scores[1], 1}, {scores[0], -1}})};
    }
    for (Cell& score : scores) score = activate(score, {ActivationKind::sigmoid});
    if (scores.size() == 1) return {sum({{scores[0], -1}}, 1), scores[0]};
    return reading.kind == ScoreKind::one_vs_rest ? scores : across(Part::Kind::normalised, scores);
  }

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
    if (column.parent < 0 || id == column.clipped || (column.encoded && column.clipped < 0)) return {id};
    if (step.kind == Step::Kind::replace_if || (step.kind == Step::Kind::cast && !is_real(step.type))) {
      if (columns_.is_category(column.feature) && column.clipped < 0) return {id};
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
  std::deque<Part> parts_;
  Findings findings_;
  std::map<Cell, Cell> written_out_;
  std::map<Index, Cells> in_bin_;         ///< By a column of bins.
  std::map<Index, Cells> forest_scores_;  ///< These three by head.
  std::map<Index, Cells> votes_;
  std::map<Index, std::vector<std::pair<Reading, Cells>>> readings_;
  std::deque<Affine> folded_;  ///< By column.
  std::vector<Unit> units_;
  std::vector<std::size_t> slots_;  ///< By unit: where `sum` last put its term.
  std::map<std::pair<Index, std::uint64_t>, Index> inputs_;
  Tally memory_{limits::graph_bytes};
  Tally work_{limits::graph_steps};
};

}  // namespace explore::detail::onnx
