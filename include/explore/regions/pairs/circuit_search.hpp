#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/regions/pairs/circuit_split.hpp"
#include "explore/regions/pairs/closed_scores.hpp"
#include "explore/regions/pairs/frontier.hpp"
#include "explore/regions/pairs/relaxation.hpp"

namespace explore::detail::pairs {

/// The search for any models but two tree ensembles. A part is a cell with limits on some nodes. While many
/// curves bend in it, its axes are split and its forms give the bound. Then a linear program does, and the
/// curves are split at their corners, which ends on the exact answer where they are straight in pieces.
class CircuitSearch {
 public:
  struct Part {
    Index goal = 0;
    double bound = infinity<double>;
    Cell cell{};
    std::vector<NodeLimit> limits{};
  };

  /// All must outlive this. The cell holds a pair, and each run's circuit is open or closed.
  CircuitSearch(const PairedCircuits& circuits, const PairSpace& space, const Cell& cell, bool is_exact,
                Quest& quest, Labour& labour)
      : circuits_(circuits),
        space_(space),
        whole_(cell),
        is_exact_(is_exact),
        quest_(quest),
        labour_(labour),
        bounds_(circuits, space, labour) {}

  [[nodiscard]] Outcome run() && {
    std::vector<Part> roots;
    for (Index g = 0; g < std::ssize(quest_.goals()); ++g) roots.push_back({.goal = g, .cell = whole_});
    return Frontier<CircuitSearch>(*this, quest_, labour_).run(std::move(roots));
  }

  [[nodiscard]] bool is_exact() const { return is_exact_; }

  [[nodiscard]] std::size_t bytes_of(const Part& part) const {
    return 2 * (sizeof(Part) + sizeof(Values) * part.cell.size()) + sizeof(NodeLimit) * part.limits.size();
  }

  [[nodiscard]] std::optional<std::vector<Part>> expand(Part& part) {
    const std::vector<Part> settled;
    for (const Side side : both_runs) {
      const auto axis =
          circuits_.of(side).closed == nullptr ? std::nullopt : mixed_axis(space_, part.cell, side);
      if (axis)
        return parts_of(
            part, AxisParting{*axis, {.left_levels = LevelSet::only(part.cell[*axis].levels.list()[0])}});
    }
    if (!bounds_.enclose(part.cell, part.limits)) return settled;
    const Goal& goal = quest_.goals()[part.goal];
    const bool has_bounds = enclose_margins(goal, part.cell);
    const bool is_first_look = std::isinf(part.bound) && quest_.wants_greatest();
    for (std::size_t m = 0; m < margins_.size(); ++m) {
      if (rules_out(goal[m].is_strict, margins_[m].range.upper, tie_of(margins_[m]))) return settled;
      part.bound = std::min(part.bound, margins_[m].range.upper);
    }
    if (is_first_look && std::isfinite(part.bound))
      return std::vector{part};  // Every goal gets a bound first.

    symbols_.assign(bounds_.symbols().count(), 0);
    if (has_bounds) symbols_ = bounds_.symbols().highest_corner(tightest_margin().form);
    const Index doubts = bounds_.symbols().count() - bounds_.symbols().first_doubt();
    const bool has_few_axes = varying_axes_in(part.cell) <= few_axes;
    const bool solves = has_bounds && bounds_.symbols().count() <= most_symbols &&
                        (!has_few_axes || doubts <= doubts_for_a_program || !part.limits.empty());
    if (solves && !solve(part)) return settled;
    offer_pairs(part.cell, solves);
    if (quest_.is_over() || (quest_.wants_greatest() && rules_out(true, part.bound, tie()))) return settled;

    const SplitChooser chooser(circuits_, space_, whole_, part.cell, bounds_, margins_, symbols_);
    labour_.charge(8 * (doubts + 1) * (bounds_.symbols().count() + std::ssize(part.cell)));
    CircuitSplit split;
    if (solves && (!has_few_axes || doubts <= doubts_for_corners)) split = chooser.at_the_point();
    if (split.index() == 0 && (!solves || !bounds_.doubts().empty() || !has_bounds))
      split = chooser.of_an_axis();
    if (split.index() == 0 && solves) split = chooser.at_the_point();
    if (split.index() == 0 && has_bounds) split = chooser.of_a_vast_range();
    if (const auto* of_node = std::get_if<NodeParting>(&split)) return parts_of(part, *of_node);
    if (const auto* of_axis = std::get_if<AxisParting>(&split)) return parts_of(part, *of_axis);
    if (varying_axes_in(part.cell) == 0) return settled;  // The models have just been run at its one pair.
    return std::nullopt;
  }

 private:
  /// In so few, halving an axis steadies many curves at once.
  static constexpr Index few_axes = 10;
  static constexpr Index doubts_for_a_program = 32;  ///< At most, where the axes are few.
  static constexpr Index doubts_for_corners = 12;    ///< Likewise.
  static constexpr Index most_symbols = 400;         ///< Of a linear program.
  /// A fall that counts as rounding between neighbours adds up over at most so many of them.
  static constexpr double most_neighbours = 1024;
  static constexpr double widest_scale =
      4096;  ///< Of the terms within one cell, for which a tie is a tie throughout.

  [[nodiscard]] static Index varying_axes_in(const Cell& cell) {
    return std::count_if(cell.begin(), cell.end(), [](const Values& values) { return !values.is_single(); });
  }

  /// A margin within so much of 0 is a tie. Every bound has room for its own rounding, and this alone errs
  /// towards a proof. So it follows the least size of the terms too: what is rounding at the far end of a
  /// vast range may decide the class at the near one.
  [[nodiscard]] static double tie_of(const Known& margin) {
    return zero_tolerance<double> * std::min(margin.size, widest_scale * margin.least_size);
  }
  [[nodiscard]] double tie() const {
    double least = margins_.empty() ? 0 : infinity<double>;
    for (const Known& margin : margins_) least = std::min(least, tie_of(margin));
    return least;
  }

  /// A tie fails a strict margin, and meets any other.
  [[nodiscard]] bool rules_out(bool is_strict, double bound, double tie) const {
    return quest_.rules_out({.is_strict = is_strict},
                            is_strict || quest_.wants_greatest() ? bound - tie : bound + tie);
  }

  /// Of an open circuit.
  [[nodiscard]] const Known& score(Side side, std::size_t k) const {
    return bounds_.known({side, circuits_.of(side).scores[k]});
  }

  [[nodiscard]] const Known& tightest_margin() const {
    return *std::min_element(margins_.begin(), margins_.end(),
                             [](const Known& a, const Known& b) { return a.range.upper < b.range.upper; });
  }

  /// False, with no margins, if a closed model has no bounds on the cell.
  [[nodiscard]] bool enclose_margins(const Goal& goal, const Cell& cell) {
    margins_.clear();
    std::array<std::vector<Known>, 2> closed;
    for (const Side side : both_runs) {
      if (circuits_.of(side).closed == nullptr) continue;
      closed[side] = closed_scores(*circuits_.of(side).closed, space_, cell, side, bounds_, labour_);
      if (closed[side].empty()) return false;
    }
    for (const Margin& margin : goal) {
      std::array<Known, 2> sums;  // Apart, so that equal runs cancel exactly.
      for (const Side side : both_runs) {
        for (std::size_t k = 0; k < margin.weights[side].size(); ++k) {
          sums[side].add(margin.weights[side][k], closed[side].empty() ? score(side, k) : closed[side][k]);
        }
      }
      Known& total = sums[first_run];
      total.add(1, sums[second_run]);
      total.range = agreed(total.range, bounds_.symbols().range_of(total.form));
      if (circuits_.are_twins() && margin.compares())
        total.range = agreed(total.range, bounds_.change_of_scores(margin.weights[second_run]));
      total.form.constant += margin.constant;
      total.range = total.range + around(margin.constant, 0);
      margins_.push_back(std::move(total));
    }
    return true;
  }

  /// Lowers the part's bound by the linear program, and takes its point. False if that rules the part out.
  [[nodiscard]] bool solve(Part& part) {
    const Goal& goal = quest_.goals()[part.goal];
    std::vector<const Form*> all;
    std::vector<const Form*> strict;
    std::vector<const Form*> loose;
    for (std::size_t m = 0; m < goal.size(); ++m) {
      all.push_back(&margins_[m].form);
      (goal[m].is_strict ? strict : loose).push_back(all.back());
    }
    Relaxation program(circuits_, space_, bounds_, part.limits, labour_);
    std::optional<Relaxation::Solution> solution = program.maximise(all);
    if (!solution) return true;
    if (rules_out(loose.empty(), solution->value, tie())) return false;
    part.bound = std::min(part.bound, solution->value);
    symbols_ = std::move(solution->symbols);
    if (quest_.wants_greatest() || solution->value > tie() || strict.empty()) return true;

    // The margins only just reach 0 together, so ties decide.
    solution = program.maximise(strict, loose);
    if (!solution) return true;
    if (rules_out(true, solution->value, tie())) return false;
    symbols_ = std::move(solution->symbols);
    return true;
  }

  /// While there is doubt, the symbols may well make no rise at all, so the longest is tried too.
  void offer_pairs(const Cell& cell, bool is_solved) {
    Spot spot = spot_in(cell);
    quest_.offer(spot);
    if (!space_.rises() || (is_solved && bounds_.doubts().empty())) return;
    spot[space_.low_axis()] = {cell[space_.low_axis()].lower};
    spot[space_.high_axis()] = {cell[space_.high_axis()].upper};
    quest_.offer(spot);
  }

  /// The values nearest to the present symbols.
  [[nodiscard]] Spot spot_in(const Cell& cell) const {
    Spot spot;
    for (Index a = 0; a < std::ssize(cell); ++a) {
      const std::vector<Value>& vertices = bounds_.symbols().vertices(a);
      std::vector<double> shares = bounds_.symbols().shares_at(a, symbols_);
      double along = 0;
      if (cell[a].lower < cell[a].upper) {
        shares[0] += shares[1];
        along = shares[0] > 0 ? std::clamp(std::exchange(shares[1], 0) / shares[0], 0.0, 1.0) : 0;
      }
      const Value likeliest = vertices[argmax(shares.data(), std::ssize(shares))];
      spot.push_back(likeliest.is_level() ? likeliest
                                          : space_.trait(a).nearest_number(
                                                cell[a], std::lerp(cell[a].lower, cell[a].upper, along)));
    }
    return space_.as_a_pair(std::move(spot), cell);
  }

  [[nodiscard]] std::vector<Part> parts_of(const Part& part, const NodeParting& split) const {
    std::vector<Part> parts(2, part);
    parts[0].limits.push_back({split.of, {-infinity<double>, split.at}});
    parts[1].limits.push_back({split.of, {split.at, infinity<double>}});
    if (bounds_.known(split.of).form.at(symbols_) > split.at) std::swap(parts[0], parts[1]);
    return parts;
  }

  [[nodiscard]] std::vector<Part> parts_of(const Part& part, const AxisParting& split) const {
    const Index a = split.axis;
    std::vector<Part> parts(2, part);
    parts[0].cell[a] = space_.trait(a).part(part.cell[a], split.parting, true);
    parts[1].cell[a] = space_.trait(a).part(part.cell[a], split.parting, false);
    if (keeps_to_neighbours(part, a) && parts[0].cell[a].lower < parts[0].cell[a].upper) {
      parts[1].cell[a].lower = parts[0].cell[a].upper;
      for (Part& half : parts)
        half.cell[space_.low_axis()] = half.cell[space_.high_axis()] = Values(half.cell[a]);
    }
    if (!quest_.best().spot.empty() && parts[1].cell[a].contains(quest_.best().spot[a]))
      std::swap(parts[0], parts[1]);
    for (Part& half : parts) keep_order(half.cell);
    std::erase_if(parts, [&](const Part& half) { return !space_.has_a_pair(half.cell); });
    return parts;
  }

  /// A model that never falls within either of two halves that share a point never falls across them. So both
  /// axes of the rising trait can be halved as one.
  [[nodiscard]] bool keeps_to_neighbours(const Part& part, Index a) const {
    if (quest_.aim() != Quest::Aim::any_fall || !part.limits.empty()) return false;
    const Values& low = part.cell[space_.low_axis()];
    const Values& whole = whole_[space_.low_axis()];
    return (a == space_.low_axis() || a == space_.high_axis()) && low == part.cell[space_.high_axis()] &&
           most_neighbours * (low.upper - low.lower) > whole.upper - whole.lower;
  }

  void keep_order(Cell& cell) const {
    if (!space_.rises() || !space_.has_a_pair(cell)) return;
    Values& low = cell[space_.low_axis()];
    Values& high = cell[space_.high_axis()];
    low.upper = std::min(low.upper, high.upper);
    high.lower = std::max(high.lower, low.lower);
  }

  const PairedCircuits& circuits_;
  const PairSpace& space_;
  const Cell& whole_;
  bool is_exact_;
  Quest& quest_;
  Labour& labour_;
  TwinBounds bounds_;
  // Of the part in hand.
  std::vector<Known> margins_;
  std::vector<double> symbols_;  ///< Where its bound is reached.
};

}  // namespace explore::detail::pairs
