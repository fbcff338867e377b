#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>
#include <vector>

#include "explore/regions/pairs/twin_bounds.hpp"

namespace explore::detail::pairs {

/// Parts the pairs by the side of `at` on which a node lies.
struct NodeParting {
  RunNode of{};
  double at = 0;
};

/// Empty if nothing is left to split.
using CircuitSplit = std::variant<std::monostate, AxisParting, NodeParting>;

/// Chooses how to split a cell that TwinBounds has enclosed.
class SplitChooser {
 public:
  /// `margins` are the goal's, and `symbols` the point at which their bound is reached. `whole` is the cell
  /// that the search began with. All must outlive this.
  SplitChooser(const PairedCircuits& circuits, const PairSpace& space, const Cell& whole, const Cell& cell,
               const TwinBounds& bounds, const std::vector<Known>& margins,
               const std::vector<double>& symbols)
      : circuits_(circuits),
        space_(space),
        whole_(whole),
        cell_(cell),
        bounds_(bounds),
        margins_(margins),
        symbols_(symbols),
        stakes_(bounds.symbols().count()),
        axis_stakes_(cell.size()) {
    double total = std::numeric_limits<double>::min();
    for (const Known& margin : margins) {
      for (Index s = 0; s < std::ssize(stakes_); ++s) stakes_[s] += std::abs(margin.form.slope(s));
      for (Index a = 0; a < std::ssize(cell); ++a)
        axis_stakes_[a] += 2 * half_width(bounds.symbols().range_by(a, margin.form));
      total += margin.form.size();
    }
    // What no margin sees may still loosen a limit.
    least_stake_ = 1e-6 * total;
  }

  /// The split that would most lessen the error at the point of a linear program: at a curve's corner, or
  /// between the values that it mixes. Empty if the trees or a closed model are more to blame.
  [[nodiscard]] CircuitSplit at_the_point() const {
    CircuitSplit best;
    double highest = 0;
    const auto consider = [&](double score, CircuitSplit split) {
      if (score <= highest) return;
      highest = score;
      best = std::move(split);
    };
    for (const Doubt& doubt : bounds_.doubts()) {
      if (doubt.symbol < 0) continue;
      const double stake = stakes_[doubt.symbol] + least_stake_;
      if (!doubt.curve) {
        consider(stake, {});
      } else if (const std::optional<NodeParting> parting = parting_of(*doubt.curve)) {
        consider(stake * (misfit_of(doubt) + unseen_misfit), *parting);
      }
    }
    for (Index a = 0; a < std::ssize(cell_); ++a) {
      if (const auto mixed = mixture_on(a))
        consider((axis_stakes_[a] + least_stake_) * mixed->share, mixed->split);
    }
    return best;
  }

  /// The axis that most of the doubt can be traced back to, or else the widest.
  [[nodiscard]] CircuitSplit of_an_axis() const {
    std::vector<double> blames(cell_.size());
    std::vector<const Doubt::Share*> heaviest(cell_.size());
    std::vector<double> stakes = stakes_;
    for (auto doubt = bounds_.doubts().rbegin(); doubt != bounds_.doubts().rend(); ++doubt) {
      const double stake = (doubt->symbol < 0 ? 0 : stakes[doubt->symbol]) + least_stake_;
      if (doubt->curve) pass_back(stake, argument_of(*doubt->curve).form, blames, stakes);
      double total = 0;
      for (const Doubt::Share& share : doubt->shares) total += share.weight;
      for (const Doubt::Share& share : doubt->shares) {
        blames[share.axis] += stake * (share.weight / total);
        if (heaviest[share.axis] == nullptr || share.weight > heaviest[share.axis]->weight)
          heaviest[share.axis] = &share;
      }
    }
    CircuitSplit best;
    std::pair<double, double> highest{-1, 0};
    for (Index a = 0; a < std::ssize(cell_); ++a) {
      const bool has_a_cut = heaviest[a] != nullptr && heaviest[a]->parting;
      const std::optional<Parting> parting = has_a_cut ? heaviest[a]->parting : halves_of(a);
      const std::pair rank{blames[a], cell_[a].levels.empty() ? share_of_whole(a) : 1};
      if (!parting || rank <= highest) continue;
      highest = rank;
      best = AxisParting{a, *parting};
    }
    return best;
  }

  /// For a cell that nothing else would split. If its terms differ much in size, the axis that moves them
  /// most.
  [[nodiscard]] CircuitSplit of_a_vast_range() const {
    constexpr double like_in_size = 64;
    const auto is_vast = [](const Known& margin) { return margin.size > like_in_size * margin.least_size; };
    if (std::none_of(margins_.begin(), margins_.end(), is_vast)) return {};
    std::vector<double> moves(cell_.size());
    for (const Side side : both_runs) {
      for (Index n = 0; n < circuits_.of(side).size(); ++n) {
        for (Index a = 0; a < std::ssize(cell_); ++a)
          moves[a] += half_width(bounds_.symbols().range_by(a, bounds_.known({side, n}).form));
      }
    }
    const Index a = argmax(moves.data(), std::ssize(moves));
    const std::optional<Parting> parting = halves_of(a);
    if (!parting) return {};
    return AxisParting{a, *parting};
  }

 private:
  /// A curve that fits the point may not fit the next one.
  static constexpr double unseen_misfit = 1e-3;
  /// Of the whole or of its numbers, below which an interval is as thin as rounding.
  static constexpr double thinnest = 1e-10;

  [[nodiscard]] const CurveNode& curve_of(RunNode of) const {
    return *circuits_.of(of.side).formula.get<CurveNode>(of.node);
  }
  [[nodiscard]] const Known& argument_of(RunNode of) const {
    return bounds_.known({of.side, curve_of(of).argument});
  }

  /// At the middle corner, or halfway along a smooth curve.
  [[nodiscard]] std::optional<NodeParting> parting_of(RunNode of) const {
    const CurveNode& bent = curve_of(of);
    const Interval<double> span = argument_of(of).range;
    const std::vector<double> corners = corners_of(bent.curve, span);
    if (is_straight_in_pieces(bent.curve) && !corners.empty())
      return NodeParting{{of.side, bent.argument}, corners[corners.size() / 2]};
    if (half_width(span) <= 1e-6 * (1 + magnitude(span))) return std::nullopt;
    return NodeParting{{of.side, bent.argument}, middle(span)};
  }

  /// How far the point lies off the curve, as a share of the doubt.
  [[nodiscard]] double misfit_of(const Doubt& doubt) const {
    const Form& y = bounds_.known(*doubt.curve).form;
    const double on_curve = curve_of(*doubt.curve).curve(argument_of(*doubt.curve).form.at(symbols_));
    return std::min(1.0, std::abs(y.at(symbols_) - on_curve) / y.slope(doubt.symbol));
  }

  struct Mixture {
    double share;  ///< How far the point is from a value that the axis can take.
    AxisParting split;
  };

  [[nodiscard]] std::optional<Mixture> mixture_on(Index a) const {
    constexpr double rounding = 16 * zero_tolerance<double>;
    const std::vector<Value>& vertices = bounds_.symbols().vertices(a);
    const std::vector<double> shares = bounds_.symbols().shares_at(a, symbols_);
    std::optional<Mixture> mixed;
    for (std::size_t k = 0; k < vertices.size(); ++k) {
      const double share = std::min(shares[k], 1 - shares[k]);
      if (vertices[k].is_level() && share > (mixed ? mixed->share : rounding))
        mixed = {share, {a, {.left_levels = LevelSet::only(vertices[k].level)}}};
    }
    const Values& values = cell_[a];
    if (mixed || !(values.lower < values.upper)) return mixed;
    const double number = std::lerp(values.lower, values.upper, std::clamp(shares[1], 0.0, 1.0));
    const double share = std::abs(number - space_.trait(a).nearest_number(values, number).number) /
                         (values.upper - values.lower);
    if (share <= rounding) return std::nullopt;
    return Mixture{share, {a, {number}}};
  }

  /// Shares a stake out among what moves a form: the axes, and earlier doubts.
  void pass_back(double stake, const Form& form, std::vector<double>& blames,
                 std::vector<double>& stakes) const {
    const Symbols& symbols = bounds_.symbols();
    const double width = 2 * half_width(symbols.range_of(form));
    if (!(width > 0)) return;
    for (Index a = 0; a < std::ssize(blames); ++a)
      blames[a] += stake * 2 * half_width(symbols.range_by(a, form)) / width;
    for (Index s = symbols.first_doubt(); s < std::ssize(form.slopes); ++s)
      stakes[s] += stake * std::abs(form.slopes[s]) / width;
  }

  [[nodiscard]] double share_of_whole(Index a) const {
    return cell_[a].lower < cell_[a].upper
               ? (cell_[a].upper - cell_[a].lower) / (whole_[a].upper - whole_[a].lower)
               : 0;
  }

  /// Numbers are parted from levels first.
  [[nodiscard]] std::optional<Parting> halves_of(Index a) const {
    const Values& values = cell_[a];
    if (values.is_single()) return std::nullopt;
    if (values.has_numbers() && !values.levels.empty()) return Parting{infinity<double>};
    if (values.has_numbers()) {
      const double scale =
          std::min(whole_[a].upper - whole_[a].lower, std::max(1.0, magnitude({values.lower, values.upper})));
      if (values.upper - values.lower < thinnest * scale && !space_.trait(a).is_whole) return std::nullopt;
      return Parting{
          std::min(middle({values.lower, values.upper}), std::nextafter(values.upper, values.lower))};
    }
    Parting parting;
    const std::vector<Index> levels = values.levels.list();
    for (std::size_t k = 0; k < levels.size() / 2; ++k) parting.left_levels.insert(levels[k]);
    return parting;
  }

  const PairedCircuits& circuits_;
  const PairSpace& space_;
  const Cell& whole_;
  const Cell& cell_;
  const TwinBounds& bounds_;
  const std::vector<Known>& margins_;
  const std::vector<double>& symbols_;
  std::vector<double> stakes_;  ///< By symbol: how far it moves the margins.
  std::vector<double> axis_stakes_;
  double least_stake_ = 0;
};

}  // namespace explore::detail::pairs
