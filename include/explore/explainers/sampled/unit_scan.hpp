#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/sampled/change_units.hpp"

namespace explore::detail {

/// Tries each unit of one setting at several values, and takes their effects on the margin to add up. The
/// cheapest way to a positive margin is then a knapsack problem, whose greedy answers it proposes. That needs
/// no slope, and so serves trees, categories and integers as it does smooth functions.
template <std::floating_point Scalar>
class UnitScan {
 public:
  /// No value costs more than `reach`, which may be infinite. A `held` unit stays as it is. `units` must
  /// outlive this.
  UnitScan(const ChangeUnits<Scalar>& units, Setting<Scalar> centre, Scalar reach, std::optional<Index> held,
           Random& random)
      : units_(units), centre_(std::move(centre)), reach_(reach), options_(units.size()) {
    for (Index u = 0; u < units.size(); ++u) {
      std::vector<Scalar> values{units.start()[u], centre_[u]};
      if (u != held && units[u].switches()) list_levels(u, random, values);
      if (u != held && !units[u].switches()) list_numbers(u, random, values);
      std::sort(values.begin(), values.end());
      values.erase(std::unique(values.begin(), values.end()), values.end());
      for (const Scalar value : values) options_[u].push_back({u, value, units.cost(u, value)});
    }
  }

  /// About the most settings that a scan of so many units lists.
  [[nodiscard]] static Index size_for(Index units) { return 1 + units * (3 * depth_for(units) + 4); }

  /// Appends the settings to run: the centre first.
  void list(std::vector<Setting<Scalar>>& settings) const {
    settings.push_back(centre_);
    for (const std::vector<Option>& of_unit : options_) {
      for (const Option& option : of_unit) {
        if (option.value == centre_[option.unit]) continue;
        settings.push_back(centre_);
        settings.back()[option.unit] = option.value;
      }
    }
  }

  /// Takes the margin of each setting that was listed, in order.
  void learn(const std::vector<double>& margins) {
    auto next = margins.begin();
    const double at_centre = *next++;
    at_start_ = at_centre;
    for (std::vector<Option>& of_unit : options_) {
      double without = at_centre;
      for (Option& option : of_unit) {
        option.gain = option.value == centre_[option.unit] ? at_centre : *next++;
        if (option.value == units_.start()[option.unit]) without = option.gain;
      }
      for (Option& option : of_unit) option.gain -= without;
      at_start_ -= at_centre - without;
      fronts_.push_back(front_of(of_unit));
    }
  }

  /// Settings from around the cheapest that is foreseen to cross, up to the reach. `noise` is the deviation
  /// of the logarithm of a factor on each unit's gains.
  [[nodiscard]] std::vector<Setting<Scalar>> propose(double noise, Random& random) const {
    constexpr int further_picks = 4;
    std::vector<double> favour;
    for (Index u = 0; u < units_.size(); ++u) favour.push_back(std::exp(noise * random.normal()));
    const std::vector<bool> is_free = free_units(favour, random);
    const Path path = path_of(ordered_steps(favour, is_free, random));
    const Index last = std::ssize(path.steps);
    Index crossing = 0;
    while (crossing < last && path.margins[crossing] <= 0) ++crossing;

    std::vector<Setting<Scalar>> proposals{after(path, crossing), after(path, last)};
    for (int pick = 0; pick < further_picks; ++pick) {
      const Index first = pick == 0 ? crossing / 2 : crossing;
      proposals.push_back(after(path, first + random.below(last - first + 1)));
    }
    for (Index count = std::max<Index>(0, crossing - 3); count < crossing; ++count)
      proposals.push_back(completed(after(path, count), -path.margins[count], is_free));
    return proposals;
  }

  /// The centre with one change drawn back and up to two others at random, for effects that do not add up.
  [[nodiscard]] Setting<Scalar> exchange(Random& random) const {
    Setting<Scalar> setting = centre_;
    const std::vector<Index> moved = units_.moved(centre_);
    for (Index count = 1 + random.below(2); count > 0; --count) {
      const std::vector<Option>& of_unit = options_[random.below(units_.size())];
      const Option& option = of_unit[random.below(std::ssize(of_unit))];
      setting[option.unit] = option.value;
    }
    if (moved.empty()) return setting;
    const Index u = moved[random.below(std::ssize(moved))];
    const Scalar start = units_.start()[u];
    const auto kept = static_cast<Scalar>(units_[u].switches() ? 0 : std::max(0.0, random.uniform(-1, 1)));
    setting[u] = units_.allowed(u, start + kept * (centre_[u] - start));
    return setting;
  }

 private:
  struct Option {
    Index unit;
    Scalar value;
    Scalar cost;
    double gain = 0;  ///< In the margin, over the unit's start.
  };

  /// From the start, one unit after another takes a dearer value.
  struct Path {
    std::vector<const Option*> steps;
    std::vector<double> margins;  ///< Foreseen before each step, and last after all.
  };

  /// The rungs on each side of a value. Many units get few, to keep the scan within a call.
  [[nodiscard]] static Index depth_for(Index units) {
    return std::clamp<Index>(512 / std::max<Index>(units, 1), 1, 6);
  }

  void list_levels(Index u, Random& random, std::vector<Scalar>& values) const {
    constexpr Index most_levels = 64;
    const Index levels = std::ssize(units_[u].levels);
    for (Index k = 0; k < std::min(levels, most_levels); ++k) {
      const auto level = static_cast<Scalar>(levels <= most_levels ? k : random.below(levels));
      if (units_.cost(u, level) <= reach_) values.push_back(level);
    }
  }

  /// Some spread over the reach, and some ever closer to the centre. Each scan meets other values.
  void list_numbers(Index u, Random& random, std::vector<Scalar>& values) const {
    constexpr double finest_share = 0.003;
    const Interval<Scalar> span = units_.values_within(u, reach_);
    const auto add = [&](double value) {
      values.push_back(units_.allowed(u, std::clamp(static_cast<Scalar>(value), span.lower, span.upper)));
    };
    add(span.lower);
    add(span.upper);
    const Index depth = depth_for(units_.size());
    const auto rungs = static_cast<double>(depth);
    const double width = span.upper - span.lower;
    const double step = std::abs(centre_[u] - units_.start()[u]);
    for (Index k = 0; k < depth; ++k) {
      const auto share = [&] { return (static_cast<double>(k) + random.uniform()) / rungs; };
      add(span.lower + share() * width);
      for (const double side : {-1.0, 1.0})
        add(centre_[u] + side * (step > 0 ? step : width / 2) * std::pow(finest_share, share()));
    }
  }

  /// The options that gain more than every cheaper one, the cheapest first.
  [[nodiscard]] static std::vector<Option> front_of(const std::vector<Option>& options) {
    constexpr double rounding = 1e-9;
    std::multimap<double, const Option*> by_cost;
    for (const Option& option : options) by_cost.emplace(option.cost, &option);
    std::vector<Option> front;
    for (const auto& [cost, option] : by_cost) {
      if (option->gain <= rounding + (front.empty() ? 0 : front.back().gain)) continue;
      if (!front.empty() && front.back().cost == cost) front.pop_back();
      front.push_back(*option);
    }
    return front;
  }

  /// What adds up over the units, to the distance or its square.
  [[nodiscard]] double effort_of(Scalar cost) const {
    return units_.space().norm == Norm::l2 ? cost * cost : cost;
  }
  [[nodiscard]] double effort_at_start(Index u) const { return effort_of(units_.cost(u, units_.start()[u])); }

  /// Under a limit on changes, those that must change and then those that gain most.
  [[nodiscard]] std::vector<bool> free_units(const std::vector<double>& favour, Random& random) const {
    const Index most = units_.space().max_changes;
    std::vector<bool> is_free(units_.size(), most >= units_.size());
    if (most >= units_.size()) return is_free;
    const double affordable = reach_ * std::min(1.0, random.uniform(0.3, 1.3));
    std::multimap<double, Index> by_falling_gain;
    for (Index u = 0; u < units_.size(); ++u) {
      double gain = 0;
      for (const Option& option : fronts_[u]) {
        if (option.cost <= affordable) gain = option.gain;
      }
      by_falling_gain.emplace(effort_at_start(u) > 0 ? -infinity<double> : -favour[u] * gain, u);
    }
    auto next = by_falling_gain.begin();
    for (Index k = 0; k < most; ++k) is_free[(next++)->second] = true;
    return is_free;
  }

  /// By falling gain for the effort, along the upper hull of each unit's front. In L-infinity all units rise
  /// together, except on some paths that seek to spare the lesser changes.
  [[nodiscard]] std::multimap<double, const Option*> ordered_steps(const std::vector<double>& favour,
                                                                   const std::vector<bool>& is_free,
                                                                   Random& random) const {
    const bool rise_together = units_.space().norm == Norm::linf && random.below(4) > 0;
    std::multimap<double, const Option*> steps;
    for (Index u = 0; u < units_.size(); ++u) {
      if (!is_free[u]) continue;
      const std::vector<Option>& front = fronts_[u];
      double effort = effort_at_start(u);
      double gain = 0;
      const auto slope_to = [&](const Option& option) {
        const double more = effort_of(option.cost) - effort;
        return more > 0 ? (option.gain - gain) / more : infinity<double>;
      };
      for (std::size_t k = 0; k < front.size(); ++k) {
        for (std::size_t later = k + 1; !rise_together && later < front.size(); ++later) {
          if (slope_to(front[later]) > slope_to(front[k])) k = later;
        }
        steps.emplace(rise_together ? front[k].cost : -favour[u] * slope_to(front[k]), &front[k]);
        effort = effort_of(front[k].cost);
        gain = front[k].gain;
      }
    }
    return steps;
  }

  /// Leaves out the steps that would pass the reach.
  [[nodiscard]] Path path_of(const std::multimap<double, const Option*>& steps) const {
    std::vector<double> gains(units_.size());
    std::vector<double> efforts;
    double total = 0;
    for (Index u = 0; u < units_.size(); ++u) total += efforts.emplace_back(effort_at_start(u));
    Path path{{}, {at_start_}};
    for (const auto& [order, step] : steps) {
      const double more = effort_of(step->cost) - efforts[step->unit];
      if (step->gain <= gains[step->unit]) continue;
      if (units_.space().norm != Norm::linf && total + more > effort_of(reach_)) continue;
      total += more;
      efforts[step->unit] += more;
      path.steps.push_back(step);
      path.margins.push_back(path.margins.back() + step->gain - std::exchange(gains[step->unit], step->gain));
    }
    return path;
  }

  [[nodiscard]] Setting<Scalar> after(const Path& path, Index steps) const {
    Setting<Scalar> setting = units_.start();
    for (Index k = 0; k < steps; ++k) setting[path.steps[k]->unit] = path.steps[k]->value;
    return setting;
  }

  /// With the cheapest single step that gains what is lacking. A greedy one may gain far more, at a price.
  [[nodiscard]] Setting<Scalar> completed(Setting<Scalar> setting, double lacking,
                                          const std::vector<bool>& is_free) const {
    const Option* best = nullptr;
    double least_effort = infinity<double>;
    for (Index u = 0; u < units_.size(); ++u) {
      if (!is_free[u]) continue;
      double gain = 0;
      for (const Option& option : fronts_[u]) {
        if (option.value == setting[u]) gain = option.gain;
        const double effort = effort_of(option.cost) - effort_of(units_.cost(u, setting[u]));
        if (effort <= 0 || effort >= least_effort || option.gain - gain <= lacking) continue;
        best = &option;
        least_effort = effort;
      }
    }
    if (best != nullptr) setting[best->unit] = best->value;
    return setting;
  }

  const ChangeUnits<Scalar>& units_;
  Setting<Scalar> centre_;
  Scalar reach_;
  std::vector<std::vector<Option>> options_;  ///< By unit.
  std::vector<std::vector<Option>> fronts_;   ///< The same, once it has learnt.
  double at_start_ = 0;                       ///< The margin that is foreseen there.
};

}  // namespace explore::detail
