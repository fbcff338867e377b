#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "explore/core/budget.hpp"
#include "explore/regions/sparse/envelope.hpp"
#include "explore/regions/sparse/lane_run.hpp"
#include "explore/regions/sparse/step_problem.hpp"

namespace explore::detail {

/// One output minus another, or alone if `rival` is negative.
struct OutputLead {
  Index target = 0;
  Index rival = -1;
};

/// Bounds a sparse network on the part of a box that lies within a radius of home, by substituting linear
/// bounds backwards, with slopes that are tuned for each bound (CROWN and alpha-CROWN).
///
/// A bound visits only its *cone*, the units that it depends on. So a convolution's neuron costs its
/// receptive field, and memory is in step with the units. An object serves one thread.
template <std::floating_point Real>
class ConeBounds {
 public:
  /// All must outlive this.
  ConeBounds(const SparseNeurons<Real>& network, const StepSpace<Real>& space, BatchedMeter& work)
      : network_(network),
        space_(space),
        work_(work),
        problem_(space),
        states_(network.units()),
        factors_(network.units()),
        shares_(network.units()),
        values_(network.units()),
        is_in_cone_(network.units()) {
    const std::vector<Index> depths = network.depths();
    levels_.resize(*std::max_element(depths.begin(), depths.end()) + 1);
    for (Index unit = network.inputs; unit < network.units(); ++unit) levels_[depths[unit]].push_back(unit);
    // Neurons that are bounded together should share their cone, as a convolution's channels do at one place.
    std::vector<Index> first_input(network.units(), network.inputs);
    std::iota(first_input.begin(), first_input.begin() + network.inputs, 0);
    for (Index unit = network.inputs; unit < network.units(); ++unit) {
      for (const auto& term : network.terms_of(unit))
        first_input[unit] = std::min(first_input[unit], first_input[term.unit]);
    }
    for (std::vector<Index>& level : levels_)
      std::stable_sort(level.begin(), level.end(),
                       [&](Index a, Index b) { return first_input[a] < first_input[b]; });
  }

  /// Finds each neuron's range within a positive radius, tuning each bound's slopes `tunings` times.
  /// @throws GaveOut
  void enclose(Real radius, int tunings) {
    radius_ = radius;
    for (Index k = 0; k < network_.inputs; ++k) {
      const Real reach = radius / space_.weights[k];
      states_[k].values = {std::max(space_.lower[k], space_.home[k] - reach),
                           std::min(space_.upper[k], space_.home[k] + reach)};
    }
    std::vector<Index> open;
    for (const std::vector<Index>& level : levels_) {
      open.clear();
      for (const Index unit : level) {
        enclose_by_intervals(unit);
        if (!states_[unit].envelope.is_linear()) open.push_back(unit);
      }
      constexpr std::size_t together = sparse_lanes / 2;  // Each takes a lane for either end.
      for (std::size_t first = 0; first < open.size(); first += together)
        narrow(std::span(open).subspan(first, std::min(together, open.size() - first)), tunings);
    }
  }

  /// After `enclose`: at least the highest value of each lead, of which there are at most `sparse_lanes`. The
  /// tuning ends once each is under its `enough`.
  /// @throws GaveOut
  [[nodiscard]] PerLane<Real> highest(std::span<const OutputLead> leads, const PerLane<Real>& enough,
                                      int tunings) {
    seeds_.clear();
    for (Index n = 0; n < std::ssize(leads); ++n) {
      seeds_.emplace_back(Seed{network_.first_output() + leads[n].target}).factor[n] = 1;
      if (leads[n].rival >= 0)
        seeds_.emplace_back(Seed{network_.first_output() + leads[n].rival}).factor[n] = -1;
    }
    return tuned_bounds(tunings, [&](const PerLane<Real>& bounds) {
      return std::equal(bounds.begin(), bounds.begin() + std::ssize(leads), enough.begin(), std::less<>());
    });
  }

  /// After `highest`: within the radius, lead n is at most at_home(n) + the sum of slope(k, n) * input k's
  /// step.
  [[nodiscard]] Real at_home(Index n) const { return at_home_[n]; }
  [[nodiscard]] Real slope(Index k, Index n) const { return is_in_cone_[k] != 0 ? factors_[k][n] : 0; }

 private:
  /// The first tuning may move a share by this much, and the last by that.
  static constexpr Real first_rate = 0.5;
  static constexpr Real last_rate = 0.04;
  static constexpr std::int64_t input_cost = 48 * sparse_lanes;

  struct State {
    Interval<Real> argument{};
    Interval<Real> values{};
    Envelope<Real> envelope{};
    Real rounding = 0;  ///< Allowed for in the argument, whenever it is substituted.
  };
  /// Each lane bounds the sum of factor * the argument of `unit`, over the seeds.
  struct Seed {
    Index unit = 0;
    PerLane<Real> factor{};
  };

  void set_argument(Index unit, Interval<Real> span) {
    if (!std::isfinite(span.upper - span.lower)) throw GaveOut(StopReason::arithmetic);
    const Activation<Real>& f = network_.neuron(unit).activation;
    states_[unit].argument = span;
    states_[unit].values = image_of(f, span);
    states_[unit].envelope = Envelope<Real>(f, span);
  }

  void enclose_by_intervals(Index unit) {
    const Real bias = network_.neuron(unit).bias;
    Interval<Real> span{bias, bias};
    Real size = std::abs(bias);
    for (const auto& term : network_.terms_of(unit)) {
      const Real at_lower = term.weight * states_[term.unit].values.lower;
      const Real at_upper = term.weight * states_[term.unit].values.upper;
      span = {span.lower + std::min(at_lower, at_upper), span.upper + std::max(at_lower, at_upper)};
      size += std::max(std::abs(at_lower), std::abs(at_upper));
    }
    const Real rounding = states_[unit].rounding = zero_tolerance<Real> * size;
    set_argument(unit, {span.lower - rounding, span.upper + rounding});
    work_.charge(cost_of(unit));
  }

  [[nodiscard]] std::int64_t cost_of(Index unit) const {
    return lanes_unit_cost + lanes_term_cost * std::ssize(network_.terms_of(unit));
  }

  /// None of `units` reads another.
  void narrow(std::span<const Index> units, int tunings) {
    seeds_.clear();
    for (Index n = 0; n < std::ssize(units); ++n) {
      Seed& seed = seeds_.emplace_back(Seed{units[n]});
      seed.factor[2 * n] = -1;
      seed.factor[2 * n + 1] = 1;
    }
    const PerLane<Real> bounds = tuned_bounds(tunings, [](const PerLane<Real>& /*so_far*/) { return false; });
    for (Index n = 0; n < std::ssize(units); ++n) {
      const Interval<Real> known = states_[units[n]].argument;
      const Real lower = std::clamp(-bounds[2 * n], known.lower, known.upper);
      set_argument(units[n], {lower, std::clamp(bounds[2 * n + 1], lower, known.upper)});
    }
  }

  /// Lists the cone's inputs, and its neurons in order. It ends at a neuron that is constant.
  void find_cone() {
    for (const Index unit : cone_) is_in_cone_[unit] = 0;
    for (const Index k : cone_inputs_) is_in_cone_[k] = 0;
    cone_.clear();
    cone_inputs_.clear();
    cone_cost_ = 0;
    const auto add_what_is_read_by = [&](Index unit) {
      cone_cost_ += cost_of(unit);
      for (const auto& term : network_.terms_of(unit)) {
        if (is_in_cone_[term.unit] != 0) continue;
        is_in_cone_[term.unit] = 1;
        (term.unit < network_.inputs ? cone_inputs_ : cone_).push_back(term.unit);
      }
    };
    for (const Seed& seed : seeds_) add_what_is_read_by(seed.unit);
    for (std::size_t next = 0; next < cone_.size(); ++next) {
      if (!is_constant(cone_[next])) add_what_is_read_by(cone_[next]);
    }
    std::sort(cone_.begin(), cone_.end());
    work_.charge(cone_cost_);
  }

  [[nodiscard]] bool is_constant(Index unit) const {
    return states_[unit].envelope.slope == 0 && states_[unit].envelope.is_linear();
  }

  /// The least that any of the tunings gave, since each is valid.
  template <class IsEnough>
  [[nodiscard]] PerLane<Real> tuned_bounds(int tunings, const IsEnough& is_enough) {
    find_cone();
    bool has_choices = false;
    for (const Index unit : cone_) {
      const State& state = states_[unit];
      if (state.envelope.bend == 0) continue;
      has_choices = true;
      // The line that leaves the least area.
      shares_[unit].fill(state.argument.lower + state.argument.upper > 2 * state.envelope.kink ? 1 : 0);
    }
    PerLane<Real> best;
    best.fill(infinity<Real>);
    for (int tuning = 0;; ++tuning) {
      substitute();
      maximise(best);
      work_.charge(cone_cost_ + input_cost * std::ssize(cone_inputs_));
      if (tuning == tunings || !has_choices || is_enough(best)) return best;
      tune(first_rate *
           std::pow(last_rate / first_rate, static_cast<Real>(tuning) / static_cast<Real>(tunings)));
      work_.charge(cone_cost_);
    }
  }

  /// Leaves the bound as an affine function of the inputs, in `at_home_` and their factors. Each neuron keeps
  /// the factor that its value had.
  void substitute() {
    for (const Index unit : cone_) factors_[unit] = {};
    for (const Index k : cone_inputs_) factors_[k] = {};
    PerLane<Real> constant{};
    const auto substitute_argument = [&](Index unit, const PerLane<Real>& factor) {
      const Real bias = network_.neuron(unit).bias;
      const Real rounding = states_[unit].rounding;
      for (Index n = 0; n < sparse_lanes; ++n)
        constant[n] += factor[n] * bias + std::abs(factor[n]) * rounding;
      products_.scatter(network_.terms_of(unit), factor, factors_.data());
    };
    for (const Seed& seed : seeds_) substitute_argument(seed.unit, seed.factor);
    for (auto unit = cone_.rbegin(); unit != cone_.rend(); ++unit) {
      const Envelope<Real> envelope = states_[*unit].envelope;
      PerLane<Real> factor = factors_[*unit];
      for (Index n = 0; n < sparse_lanes; ++n) {
        const Line<Real> line = envelope.line_for(factor[n], shares_[*unit][n]);
        constant[n] += factor[n] * line.offset;
        factor[n] *= line.slope;
      }
      if (!is_constant(*unit)) substitute_argument(*unit, factor);
    }
    for (const Index k : cone_inputs_) {
      for (Index n = 0; n < sparse_lanes; ++n) constant[n] += factors_[k][n] * space_.home[k];
    }
    at_home_ = constant;
  }

  /// Lowers `best` to the highest value of each affine function, and leaves its place in the inputs' values.
  void maximise(PerLane<Real>& best) {
    for (const Index k : cone_inputs_) values_[k].fill(space_.home[k]);
    for (Index n = 0; n < sparse_lanes; ++n) {
      problem_.clear();
      for (const Index k : cone_inputs_) problem_.add(k, factors_[k][n], space_.home[k]);
      const Real bound = at_home_[n] + problem_.greatest_gain(radius_);
      if (std::isfinite(bound)) best[n] = std::min(best[n], bound);
      problem_.for_each_step([&](Index k, Real step) { values_[k][n] += step; });
    }
  }

  /// Runs the chosen lines forwards from where each bound is reached. A line through a kink is loose unless
  /// it follows the side on which its argument then lies, so it is turned that way.
  void tune(Real rate) {
    for (const Index unit : cone_) {
      const Envelope<Real> envelope = states_[unit].envelope;
      if (is_constant(unit)) {
        values_[unit].fill(envelope.above);
        continue;
      }
      PerLane<Real> z;
      products_.gather(network_.terms_of(unit), network_.neuron(unit).bias, values_.data(), z);
      for (Index n = 0; n < sparse_lanes; ++n) {
        const Line<Real> line = envelope.line_for(factors_[unit][n], shares_[unit][n]);
        values_[unit][n] = line.slope * z[n] + line.offset;
      }
      if (envelope.bend == 0) continue;
      // Within an eighth of the range from the kink, the turn is in proportion.
      const Real scale = 8 / (states_[unit].argument.upper - states_[unit].argument.lower);
      for (Index n = 0; n < sparse_lanes; ++n) {
        const Real turn = std::min(std::max(scale * (z[n] - envelope.kink), Real(-1)), Real(1));
        shares_[unit][n] = std::min(std::max(shares_[unit][n] + rate * turn, Real(0)), Real(1));
      }
    }
  }

  const SparseNeurons<Real>& network_;
  const StepSpace<Real>& space_;
  BatchedMeter& work_;
  LaneProducts<Real> products_;
  StepProblem<Real> problem_;
  std::vector<std::vector<Index>> levels_;  ///< The neurons, by depth.
  Real radius_ = 0;
  // By unit.
  std::vector<State> states_;
  std::vector<PerLane<Real>> factors_;
  std::vector<PerLane<Real>> shares_;  ///< Of the bend, in a line through the kink.
  std::vector<PerLane<Real>> values_;
  std::vector<char> is_in_cone_;

  std::vector<Seed> seeds_;
  std::vector<Index> cone_;
  std::vector<Index> cone_inputs_;
  std::int64_t cone_cost_ = 0;
  PerLane<Real> at_home_{};
};

}  // namespace explore::detail
