#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "explore/geometry/simplex.hpp"
#include "explore/regions/pairs/twin_bounds.hpp"

namespace explore::detail::pairs {

/// The linear program over a cell's symbols: what the forms say, with the limits on nodes, the sides of each
/// bent curve, and the slopes between twins. Where no doubt is left, it is the models themselves.
class Relaxation {
 public:
  struct Solution {
    double value = -infinity<double>;  ///< With room for rounding. -infinity if no pair is left.
    std::vector<double> symbols{};
  };

  /// `bounds` has enclosed the cell under these limits. It and `labour` must outlive this.
  Relaxation(const PairedCircuits& circuits, const PairSpace& space, const TwinBounds& bounds,
             const std::vector<NodeLimit>& limits, Labour& labour)
      : bounds_(bounds),
        labour_(labour),
        polytope_(Halfspaces<double>::unit_cube(bounds.symbols().count() + 1)) {
    polytope_.lower.back() = -1;
    for (const Form& rest : bounds.symbols().limits()) add_row(rest, 1, 0);
    if (space.rises()) {
      Form rise;
      Form low;
      bounds.symbols().write(
          space.high_axis(), [](Value value) { return value.number; }, rise);
      bounds.symbols().write(
          space.low_axis(), [](Value value) { return value.number; }, low);
      rise.add(-1, low);
      if (space.trait(space.low_axis()).is_whole) rise.constant -= 1;
      require(rise);
    }
    for (const NodeLimit& limit : limits) require_within(bounds.known(limit.of).form, limit.span);
    for (const Doubt& doubt : bounds.doubts()) {
      if (!doubt.curve) continue;
      const auto [side, n] = *doubt.curve;
      const CurveNode& bent = *circuits.of(side).formula.get<CurveNode>(n);
      add_sides(bent.curve, bounds.known({side, bent.argument}), bounds.known(*doubt.curve).form, side);
      if (circuits.is_identical(n) && !bounds.is_same(n) && n != last_twin_) add_slopes(n, bent);
    }
  }

  /// The greatest value that all the `raised` forms reach together, while the `kept` ones are not negative.
  /// Empty if rounding defeats the solver.
  /// @throws GaveOut if the work must stop.
  [[nodiscard]] std::optional<Solution> maximise(const std::vector<const Form*>& raised,
                                                 const std::vector<const Form*>& kept = {}) {
    const std::size_t own_rows = polytope_.rows.size();
    const Index d = polytope_.dimension();
    double scale = std::numeric_limits<double>::min();
    for (const Form* form : raised) scale = std::max(scale, form->size());
    for (const Form* form : raised) add_row(*form, scale, -1);
    for (const Form* form : kept) require(*form);
    std::vector<double> objective(d + 1);
    objective[d - 1] = 1;
    BatchedMeter pivots(labour_.meter());
    DualSimplex<double> simplex(&pivots);
    std::optional<Solution> solution;
    try {
      const double value = simplex.maximise(polytope_, objective.data(), -infinity<double>);
      solution.emplace();
      if (!std::isinf(value))
        solution = {scale * (value + zero_tolerance<double> / 16),
                    {simplex.point(), simplex.point() + d - 1}};
    } catch (const GaveOut& stop) {
      if (stop.reason != StopReason::arithmetic) throw;
    }
    // The solver books only the pivots of a large program, and generously. A small one takes about d.
    labour_.charge(std::max(pivots.operations() / 12, (polytope_.size() + 8) * (d + 16) * d / 2));
    polytope_.rows.resize(own_rows);
    return solution;
  }

 private:
  /// The last variable is the value that is raised, in units of `scale`.
  void add_row(const Form& form, double scale, double of_value) {
    for (Index s = 0; s + 1 < polytope_.dimension(); ++s) polytope_.rows.push_back(form.slope(s) / scale);
    polytope_.rows.insert(polytope_.rows.end(), {of_value, (form.constant + form.error) / scale});
  }

  /// A form that cancels to its own rounding says nothing. `size` is that of what it was computed from.
  void require(const Form& form, double size = 0) {
    if (bounds_.symbols().range_of(form).lower >= -zero_tolerance<double> / 16 * size) return;
    add_row(form, std::max(form.size(), size), 0);
  }

  void require_within(const Form& form, Interval<double> span, double size = 0) {
    for (const double sign : {1.0, -1.0}) {
      const double end = sign > 0 ? span.lower : span.upper;
      if (std::isinf(end)) continue;
      Form slack{.constant = -sign * end};
      slack.add(sign, form);
      require(slack, std::max(size, form.size()));
    }
  }

  /// y - slope * z lies within `span`.
  void require_near(const Form& y, double slope, const Form& z, Interval<double> span, double size = 0) {
    Form gap = y;
    gap.add(-slope, z);
    require_within(gap, span, std::max(size, y.size() + std::abs(slope) * z.size()));
  }

  /// A curve with one corner lies on the inner side of both its pieces. The first run's form keeps to the
  /// band around the chord by itself.
  void add_sides(const Curve& f, const Known& z, const Form& y, Side side) {
    if (side == second_run) {
      const Line<double> chord = line_along(f, z.range);
      require_near(y, chord.slope, z.form, around(chord.offset, chord.error));
    }
    if (!is_straight_in_pieces(f)) return;
    const std::vector<Line<double>> pieces = pieces_on(f, z.range);
    if (pieces.size() != 2) return;
    const bool is_convex = pieces[0].slope < pieces[1].slope;
    for (const Line<double>& piece : pieces) {
      require_near(y, piece.slope, z.form,
                   is_convex ? Interval<double>{piece.offset, infinity<double>}
                             : Interval<double>{-infinity<double>, piece.offset});
    }
  }

  /// The curve's change is its argument's times a slope. So it lies under the chord of the greatest such
  /// product, which is convex, and over that of the least.
  void add_slopes(Index n, const CurveNode& bent) {
    last_twin_ = n;
    const Interval<double> span = bounds_.change(bent.argument);
    if (!(span.lower < span.upper)) return;
    const Known& first = bounds_.known({first_run, bent.argument});
    const Known& second = bounds_.known({second_run, bent.argument});
    const Interval<double> slopes = slopes_on(bent.curve, hull(first.range, second.range));
    Form of_argument = second.form;
    of_argument.add(-1, first.form);
    Form of_curve = bounds_.known({second_run, n}).form;
    of_curve.add(-1, bounds_.known({first_run, n}).form);
    const double size = bounds_.known({first_run, n}).form.size() + magnitude(slopes) * first.form.size();
    const Interval<double> at_start = span.lower * slopes;
    const Interval<double> at_end = span.upper * slopes;
    const double over = (at_end.upper - at_start.upper) / (span.upper - span.lower);
    const double under = (at_end.lower - at_start.lower) / (span.upper - span.lower);
    require_near(of_curve, over, of_argument, {-infinity<double>, at_start.upper - over * span.lower}, size);
    require_near(of_curve, under, of_argument, {at_start.lower - under * span.lower, infinity<double>}, size);
  }

  const TwinBounds& bounds_;
  Labour& labour_;
  Halfspaces<double> polytope_;
  Index last_twin_ = -1;
};

}  // namespace explore::detail::pairs
