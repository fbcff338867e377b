#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/pairs/circuits.hpp"
#include "explore/regions/pairs/curve_slopes.hpp"
#include "explore/regions/pairs/symbols.hpp"

namespace explore::detail::pairs {

/// A node of one run's circuit.
struct RunNode {
  Side side = first_run;
  Index node = 0;
};

/// Keeps to the pairs at which a node lies within `span`.
struct NodeLimit {
  RunNode of{};
  Interval<double> span{};
};

/// What is known of one number on a cell. The form keeps what several numbers have in common, and the range
/// is often closer.
struct Known {
  Form form{};
  Interval<double> range{};
  /// Of the terms that it is summed from: at most, and about at least. In a vast range they are far apart.
  double size = 0;
  double least_size = 0;

  [[nodiscard]] static Known constant(double value) {
    return {{.constant = value}, around(value, 0), std::abs(value), std::abs(value)};
  }

  /// For a number that is no sum. One that passes through 0 is taken to matter in units.
  void measure() {
    size = form.size();
    least_size = std::max({range.lower, -range.upper, std::min(1.0, magnitude(range))});
  }

  /// A sum's rounding goes into its form's error, so that no cancellation can hide it.
  void add(double weight, const Known& term) {
    form.add(weight, term.form);
    form.error += 4 * std::numeric_limits<double>::epsilon() * std::abs(weight) * term.size;
    range = range + weight * term.range;
    size += std::abs(weight) * term.size;
    least_size += std::abs(weight) * term.least_size;
  }
};

/// Where a bound's error comes from, and so what would lessen it.
struct Doubt {
  Index symbol = -1;               ///< Negative if it has none.
  std::optional<RunNode> curve{};  ///< A curve that is not straight there,
  struct Share {
    Index axis = 0;
    double weight = 0;
    std::optional<Parting> parting{};  ///< A tree's split. Without one, the axis is halved.
  };
  std::vector<Share> shares{};  ///< or else these axes.
};

/// What two accounts of one number agree on. If that is nothing, they differ by rounding or hold no pair.
[[nodiscard]] inline Interval<double> agreed(Interval<double> a, Interval<double> b) {
  const Interval<double> both = overlap(a, b);
  return {std::min(both.lower, both.upper), std::max(both.lower, both.upper)};
}

/// Encloses every node of both runs on a cell, by affine arithmetic in symbols that the runs share.
///
/// For twins it also follows each node's *change*, the second run's value less the first's, since that is far
/// smaller than the doubt about either. A curve multiplies a change by one of its slopes. Where a trait
/// rises, the change is its rise times a *rate*, whose sign can prove a model monotone at once.
class TwinBounds {
 public:
  /// All must outlive this.
  TwinBounds(const PairedCircuits& circuits, const PairSpace& space, Labour& labour)
      : circuits_(circuits), space_(space), labour_(labour) {
    for (const Side side : both_runs) {
      nodes_[side].resize(circuits.of(side).size());
      limits_[side].resize(nodes_[side].size());
    }
    twins_.resize(circuits.are_twins() ? nodes_[first_run].size() : 0);
  }

  /// Encloses the open circuits. False if no pair of the cell keeps the limits.
  /// @throws GaveOut
  [[nodiscard]] bool enclose(const Cell& cell, const std::vector<NodeLimit>& limits) {
    cell_ = &cell;
    is_empty_ = false;
    doubts_.clear();
    symbols_.lay_out(cell,
                     most_entries / (1 + std::ssize(nodes_[first_run]) + std::ssize(nodes_[second_run])));
    for (const Side side : both_runs) std::fill(limits_[side].begin(), limits_[side].end(), anything);
    for (const auto& [of, span] : limits)
      limits_[of.side][of.node] = overlap(limits_[of.side][of.node], span);
    if (space_.rises()) {
      const Values& low = cell[space_.low_axis()];
      const Values& high = cell[space_.high_axis()];
      rise_ = {std::max(0.0, high.lower - low.upper), high.upper - low.lower};
    }
    for (Index n = 0; n < std::ssize(nodes_[first_run]); ++n) {
      enclose(first_run, n);
      if (circuits_.are_twins()) enclose_twin(n);
    }
    for (Index n = 0; n < std::ssize(nodes_[second_run]) && !circuits_.are_twins(); ++n)
      enclose(second_run, n);
    labour_.charge(std::exchange(operations_, 0));
    return !is_empty_;
  }

  [[nodiscard]] const Symbols& symbols() const { return symbols_; }
  [[nodiscard]] const std::vector<Doubt>& doubts() const { return doubts_; }

  [[nodiscard]] const Known& known(RunNode of) const {
    return nodes_[of.side == second_run && is_same(of.node) ? first_run : of.side][of.node];
  }
  /// Whether the node is proven equal in both runs.
  [[nodiscard]] bool is_same(Index n) const { return circuits_.are_twins() && twins_[n].is_same; }
  [[nodiscard]] Interval<double> change(Index n) const { return twins_[n].change; }

  /// Adds anything within `span` to a number's form. What is no more than rounding is no doubt.
  void add_doubt(Known& known, Interval<double> span, Doubt doubt) {
    if (half_width(span) <= zero_tolerance<double> / 16 * known.form.size()) return known.form.widen(span);
    doubt.symbol = symbols_.add_doubt(known.form, span);
    doubts_.push_back(std::move(doubt));
  }

  /// The change of a weighted sum of the scores of twins. The last sums are multiplied out first, since
  /// intervals would not see what the scores have in common.
  [[nodiscard]] Interval<double> change_of_scores(const std::vector<double>& weights) const {
    const Circuit& circuit = circuits_.of(first_run);
    std::vector<double> by_node(twins_.size());
    for (std::size_t k = 0; k < weights.size(); ++k) by_node[circuit.scores[k]] += weights[k];
    Twin total;
    for (Index n = std::ssize(by_node) - 1; n >= 0; --n) {
      if (by_node[n] == 0) continue;
      const auto* sum = circuit.formula.get<SumNode>(n);
      if (sum == nullptr || !circuits_.is_identical(n)) {
        total.add(by_node[n], twins_[n]);
        continue;
      }
      for (const auto& [node, weight] : sum->terms) by_node[node] += by_node[n] * weight;
    }
    return space_.rises() ? agreed(total.change, product(total.rate, rise_)) : total.change;
  }

 private:
  static constexpr Index most_entries = Index{1} << 23;  ///< Of all forms together.
  static constexpr Interval<double> anything{-infinity<double>, infinity<double>};

  struct Twin {
    Interval<double> change{};
    Interval<double> rate{};
    bool is_same = false;

    void add(double weight, const Twin& other) {
      change = change + weight * other.change;
      rate = rate + weight * other.rate;
    }
  };

  void enclose(Side side, Index n) {
    const Formula<double>& formula = circuits_.of(side).formula;
    Known& known = nodes_[side][n];
    known.size = 0;
    if (const auto* sum = formula.get<SumNode>(n)) {
      enclose_sum(side, *sum, known);
    } else if (const auto* bent = formula.get<CurveNode>(n)) {
      enclose_curve({side, n}, *bent, known);
    } else if (const auto* input = formula.get<EncodedInput<double>>(n)) {
      const auto at = [&](Value value) { return circuits_.input_at(*input, side, value); };
      const Index axis = space_.axis(space_.place_of(input->feature, side).trait, side);
      symbols_.write(axis, at, known.form);
      known.range = {infinity<double>, -infinity<double>};
      for (const Value vertex : symbols_.vertices(axis))
        known.range = hull(known.range, around(at(vertex), 0));
    } else {
      enclose_trees(side, *formula.get<TreesNode>(n), known);
    }
    known.range = agreed(known.range, symbols_.range_of(known.form));
    keep_limit(known, limits_[side][n]);
    if (formula.get<SumNode>(n) == nullptr) known.measure();
    if (!std::isfinite(known.size)) throw GaveOut(StopReason::arithmetic);
    operations_ += 60 + 3 * std::ssize(known.form.slopes);
    if (operations_ > (1 << 20)) labour_.charge(std::exchange(operations_, 0));
  }

  void keep_limit(Known& known, Interval<double> limit) {
    const double excess = std::max(limit.lower - known.range.upper, known.range.lower - limit.upper);
    if (excess > 0 && excess > zero_tolerance<double> * std::max(known.size, known.form.size()))
      is_empty_ = true;
    known.range = {std::min(std::max(known.range.lower, limit.lower), limit.upper),
                   std::min(std::max(known.range.upper, limit.lower), limit.upper)};
  }

  void enclose_sum(Side side, const SumNode& sum, Known& total) {
    total.form.reset(sum.constant);
    total.range = around(sum.constant, 0);
    total.size = total.least_size = std::abs(sum.constant);
    for (const auto& [node, weight] : sum.terms) {
      const Known& term = known({side, node});
      total.add(weight, term);
      operations_ += 10 + std::ssize(term.form.slopes) / 3;
    }
  }

  void enclose_curve(RunNode of, const CurveNode& bent, Known& result) {
    const Known& argument = known({of.side, bent.argument});
    const Curve& f = bent.curve;
    result.range = image_of(f, argument.range);
    if (result.range.lower == result.range.upper) return result.form.reset(result.range.lower);
    const bool is_straight = is_straight_in_pieces(f) && corners_of(f, argument.range).empty();
    const Line<double> line =
        is_straight ? piece_of(f, middle(argument.range)) : line_along(f, argument.range);
    operations_ += is_straight_in_pieces(f) ? 100 : 600;
    if (of.side == second_run && !is_straight && follows_first(of.node, bent, line, result)) return;
    result.form.reset(line.offset);
    result.form.add(line.slope, argument.form);
    if (!is_straight) add_doubt(result, around(0, line.error), {.curve = of});
  }

  /// Writes the second run's curve as the first's plus its change, if that leaves less doubt about the change
  /// than a line of its own.
  [[nodiscard]] bool follows_first(Index n, const CurveNode& bent, const Line<double>& own, Known& result) {
    if (!circuits_.is_identical(n)) return false;
    const Interval<double> slopes = slopes_between_runs(bent);
    const double error = half_width(slopes) * magnitude(twins_[bent.argument].change);
    if (!(error < own.error)) return false;
    result.form = nodes_[first_run][n].form;
    result.form.add(middle(slopes), known({second_run, bent.argument}).form);
    result.form.add(-middle(slopes), known({first_run, bent.argument}).form);
    add_doubt(result, around(0, error), {.curve = RunNode{second_run, n}});
    return true;
  }

  [[nodiscard]] Interval<double> slopes_between_runs(const CurveNode& bent) const {
    return slopes_on(bent.curve,
                     hull(known({first_run, bent.argument}).range, known({second_run, bent.argument}).range));
  }

  /// Each tree takes its own least and greatest leaf, and blames its first open split.
  void enclose_trees(Side side, const TreesNode& score, Known& result) {
    const TreeEnsemble<double>& ensemble = circuits_.of(side).formula.ensembles()[score.ensemble];
    const std::vector<double>& bases = ensemble.options().base_scores;
    result.range = around(bases[score.score], 0);
    Doubt doubt;
    bool is_constant = true;
    LeafWalk walk(space_, *cell_, labour_);
    for (const TraitTree& tree : circuits_.forests(side, score.ensemble).trees(side)) {
      TreePair alone{};
      alone[side] = &tree;
      Interval<double> leaves{infinity<double>, -infinity<double>};
      (void)walk.over(alone, Labour::unlimited,
                      [&](const LeafPair& at) { leaves = hull(leaves, around(at[side][score.score], 0)); });
      result.range = result.range + leaves;
      if (!walk.first_split()) continue;
      is_constant = false;
      const auto [axis, node] = *walk.first_split();
      doubt.shares.push_back({axis, half_width(leaves) + std::numeric_limits<double>::min(), node->parting});
    }
    if (is_constant) {
      result.range = around(ensemble.scores(space_.point(corner_of(*cell_), side))[score.score], 0);
    } else {  // The ensemble lowers a score to a tie by less than this.
      result.range.lower -= static_cast<double>(bases.size()) * ensemble.options().tie_margin;
    }
    result.form.reset(0);
    if (result.range.lower == result.range.upper) return result.form.reset(result.range.lower);
    add_doubt(result, result.range, std::move(doubt));
  }

  /// After the first run's node n.
  void enclose_twin(Index n) {
    Twin& twin = twins_[n];
    twin = change_from_operands(n);
    if (space_.rises()) twin.change = agreed(twin.change, product(twin.rate, rise_));
    if (twin.change.lower == 0 && twin.change.upper == 0) {
      twin = {.is_same = true};
      return keep_limit(nodes_[first_run][n], limits_[second_run][n]);
    }
    enclose(second_run, n);
    const Known& first = nodes_[first_run][n];
    Known& second = nodes_[second_run][n];
    difference_ = second.form;
    difference_.add(-1, first.form);
    twin.change =
        agreed(twin.change, agreed(symbols_.range_of(difference_), second.range + -1 * first.range));
    second.range = agreed(second.range, first.range + twin.change);
    keep_limit(second, limits_[second_run][n]);
    operations_ += 60 + 3 * std::ssize(difference_.slopes);
  }

  [[nodiscard]] Twin change_from_operands(Index n) {
    const Formula<double>& formula = circuits_.of(first_run).formula;
    if (const auto* score = formula.get<TreesNode>(n)) return {change_of_trees(*score), anything};
    if (!circuits_.is_identical(n)) return {anything, anything};
    Twin twin;
    if (const auto* sum = formula.get<SumNode>(n)) {
      for (const auto& [node, weight] : sum->terms) twin.add(weight, twins_[node]);
      operations_ += 4 * std::ssize(sum->terms);
    } else if (const auto* bent = formula.get<CurveNode>(n)) {
      const Twin& argument = twins_[bent->argument];
      if (argument.is_same) return {};
      const Interval<double> slopes = slopes_between_runs(*bent);
      twin = {product(slopes, argument.change), product(slopes, argument.rate)};
    } else if (space_.is_free(
                   space_.place_of(formula.get<EncodedInput<double>>(n)->feature, first_run).trait)) {
      twin = {anything, space_.rises() ? Interval<double>{1, 1} : anything};
    }
    return twin;
  }

  [[nodiscard]] Interval<double> change_of_trees(const TreesNode& score) {
    const std::size_t classes = circuits_.of(first_run).formula.ensembles()[score.ensemble].classes().size();
    Margin change{{std::vector<double>(classes), std::vector<double>(classes)}};
    change.weights[first_run][score.score] = -1;
    change.weights[second_run][score.score] = 1;
    LeafWalk walk(space_, *cell_, labour_);
    return term_by_term(circuits_.forests(first_run, score.ensemble), change, walk);
  }

  const PairedCircuits& circuits_;
  const PairSpace& space_;
  Labour& labour_;
  const Cell* cell_ = nullptr;
  Symbols symbols_;
  std::array<std::vector<Known>, 2> nodes_;
  std::array<std::vector<Interval<double>>, 2> limits_;
  std::vector<Twin> twins_;
  std::vector<Doubt> doubts_;
  Interval<double> rise_{};
  Form difference_;
  bool is_empty_ = false;
  std::int64_t operations_ = 0;
};

}  // namespace explore::detail::pairs
