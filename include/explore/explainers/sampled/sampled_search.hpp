#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/explainers/sampled/trials.hpp"
#include "explore/explainers/sampled/unit_scan.hpp"

namespace explore::detail {

/// Looks for a near point of a wanted class by running the model alone, in a few dozen calls.
///
/// A few walkers move side by side. A round takes two calls for all of them: a UnitScan around each, and what
/// those scans propose. A walker that has its class moves to the nearest point that keeps it. One that has
/// not climbs its margin, no further out than the best answer. One that is stuck starts again.
template <std::floating_point Scalar>
class SampledSearch {
 public:
  /// All must outlive this.
  SampledSearch(const BatchRunner<Scalar>& runner, const ChangeSpace<Scalar>& space,
                const WantedClasses& wanted, std::uint64_t seed, Meter& meter)
      : runner_(runner),
        wanted_(wanted),
        meter_(meter),
        units_(space),
        trials_(runner, units_, wanted),
        random_(seed) {}
  SampledSearch(const SampledSearch&) = delete;
  SampledSearch& operator=(const SampledSearch&) = delete;

  /// `hints` are points that may have a wanted class, and need not keep the limits.
  [[nodiscard]] std::optional<ConfirmedPoint<Scalar>> run(const std::vector<Vector<Scalar>>& hints) {
    if (!units_.has_room() || !meter_.spend()) return std::nullopt;
    ConfirmedPoint<Scalar> start{units_.space().x, 0, {}};
    units_.write(units_.start(), start.point.data());
    start.own = runner_.run_one(start.point);
    if (const std::optional<Index> to_class = trials_.class_reached(start.own.data())) {
      start.to_class = *to_class;
      return start;
    }
    if (units_.size() == 0) return std::nullopt;
    try {
      place_walkers(hints, start.own);
      walk();
    } catch (const GaveOut&) {
      if (meter_.cancelled()) return std::nullopt;
    }
    return trials_.confirmed();
  }

 private:
  using Settings = std::vector<Setting<Scalar>>;

  static constexpr int most_rounds = 12;
  static constexpr int most_idle_rounds = 4;
  /// A round that gains a smaller share of the distance is idle.
  static constexpr auto least_gain = Scalar(1e-3);

  struct Walker {
    Setting<Scalar> at;
    Index target = 0;
    double margin = -infinity<double>;
    Scalar price = infinity<Scalar>;
    std::optional<Index> held{};  ///< A unit that it does without until it has its class.

    [[nodiscard]] bool has_class() const { return margin > 0; }
  };

  [[nodiscard]] Index walker_count() const {
    return std::clamp<Index>(runner_.points_at_a_time() / UnitScan<Scalar>::size_for(units_.size()), 2, 6);
  }

  /// Some begin at the instance, and the rest at answers of any distance, drawn back towards it.
  void place_walkers(const std::vector<Vector<Scalar>>& hints, const Vector<Scalar>& at_start) {
    std::multimap<double, Index> likeliest;
    for (const Index target : wanted_.targets)
      likeliest.emplace(-trials_.margin(at_start.data(), target), target);
    for (const auto& [lack, target] : likeliest) {
      if (2 * std::ssize(walkers_) < walker_count()) walkers_.push_back({units_.start(), target, -lack});
    }
    const Settings first = first_settings(hints);
    const Matrix<Scalar> own = trials_.run(first, meter_);
    std::multimap<double, Walker> ranked = nearest_answers(first, own);
    if (ranked.empty()) ranked = nearest_misses(first, own);
    for (auto& [rank, walker] : ranked) {
      if (std::ssize(walkers_) < walker_count()) walkers_.push_back(std::move(walker));
    }
  }

  /// Each unit alone, the hints, and random points that change few units or many.
  [[nodiscard]] Settings first_settings(const std::vector<Vector<Scalar>>& hints) {
    constexpr int random_points = 1024;
    Settings settings;
    UnitScan<Scalar>(units_, units_.start(), infinity<Scalar>, std::nullopt, random_).list(settings);
    for (const Vector<Scalar>& hint : hints)
      settings.push_back(units_.thinned(units_.setting_near(hint), random_));
    for (int n = 0; n < random_points; ++n) {
      const double chance = random_.uniform();
      Setting<Scalar> setting = units_.start();
      for (Index u = 0; u < units_.size(); ++u) {
        // Some land on the ends, where a rare class most often is.
        const auto share = static_cast<Scalar>(std::clamp(random_.uniform(-0.25, 1.25), 0.0, 1.0));
        if (random_.uniform() < chance)
          setting[u] = units_.allowed(u, std::lerp(units_[u].ends.lower, units_[u].ends.upper, share));
      }
      settings.push_back(units_.thinned(std::move(setting), random_));
    }
    std::erase_if(settings,
                  [&](const Setting<Scalar>& setting) { return !units_.is_sparse_enough(setting); });
    return settings;
  }

  /// By price, once one more call has drawn each of the nearest back.
  [[nodiscard]] std::multimap<double, Walker> nearest_answers(const Settings& settings,
                                                              const Matrix<Scalar>& own) {
    constexpr std::size_t most_drawn_back = 48;
    constexpr int steps = 16;
    std::multimap<double, Index> by_price;
    for (Index n = 0; n < own.cols(); ++n) {
      const std::optional<Index> reached = trials_.class_reached(&own(0, n));
      if (reached && trials_.margin(&own(0, n), *reached) > 0) by_price.emplace(units_.price(settings[n]), n);
    }
    std::vector<Walker> found;
    std::vector<Settings> ways_back;
    for (const auto& [price, n] : by_price) {
      const Index target = runner_.class_of(&own(0, n));
      // Points that move the same single unit lead to one answer.
      const std::vector<Index> moved = units_.moved(settings[n]);
      const auto is_alike = [&](const Walker& other) { return units_.moved(other.at) == moved; };
      if (moved.size() == 1 && std::any_of(found.begin(), found.end(), is_alike)) continue;
      found.push_back({settings[n], target, trials_.margin(&own(0, n), target), static_cast<Scalar>(price)});
      ways_back.emplace_back();
      for (int k = 1; k < steps; ++k)
        ways_back.back().push_back(
            units_.between(units_.start(), settings[n], static_cast<double>(k) / steps));
      if (found.size() == most_drawn_back) break;
    }
    advance(found, ways_back);
    std::multimap<double, Walker> ranked;
    for (Walker& walker : found) ranked.emplace(walker.price, std::move(walker));
    return ranked;
  }

  /// By falling margin.
  [[nodiscard]] std::multimap<double, Walker> nearest_misses(const Settings& settings,
                                                             const Matrix<Scalar>& own) const {
    std::multimap<double, Walker> ranked;
    for (Index n = 0; n < own.cols(); ++n) {
      for (const Index target : wanted_.targets) {
        const double margin = trials_.margin(&own(0, n), target);
        ranked.emplace(-margin, Walker{settings[n], target, margin});
        if (std::ssize(ranked) > walker_count()) ranked.erase(std::prev(ranked.end()));
      }
    }
    return ranked;
  }

  void walk() {
    for (int round = 0, idle = 0; round < most_rounds && idle < most_idle_rounds; ++round) {
      const std::vector<Walker> before = walkers_;
      const Scalar price_before = trials_.best_price();
      take_round();
      bool any_climbed = false;
      for (std::size_t w = 0; w < walkers_.size(); ++w) {
        Walker& walker = walkers_[w];
        const bool has_gained = before[w].has_class() ? walker.price < before[w].price * (1 - 10 * least_gain)
                                                      : walker.margin > before[w].margin;
        any_climbed = any_climbed || has_gained;
        if (!has_gained && trials_.has_answer() && walker.price > trials_.best_price()) walker = restarted();
      }
      keep_a_walker_at_the_best();
      const bool has_gained =
          trials_.has_answer() ? trials_.best_price() < price_before * (1 - least_gain) : any_climbed;
      idle = has_gained ? 0 : idle + 1;
    }
  }

  /// A walker may come by an answer of another class than its own.
  void keep_a_walker_at_the_best() {
    const auto is_cheaper = [](const Walker& a, const Walker& b) { return a.price < b.price; };
    const auto [nearest, furthest] = std::minmax_element(walkers_.begin(), walkers_.end(), is_cheaper);
    if (trials_.has_answer() && nearest->price > trials_.best_price())
      *furthest = {trials_.best(), trials_.best_class(), infinity<double>, trials_.best_price()};
  }

  [[nodiscard]] Walker restarted() {
    return random_.below(2) == 0 ? with_part_of_the_best() : at_random_within_reach();
  }

  /// Changes that gain only together show in no scan until one of them is made.
  [[nodiscard]] Walker at_random_within_reach() {
    Walker walker{units_.start(), trials_.best_class()};
    const Scalar reach = units_.distance(trials_.best());
    for (Index u = 0; u < units_.size(); ++u) {
      if (units_[u].switches()) continue;
      const Interval<Scalar> span = units_.values_within(u, reach);
      walker.at[u] = units_.allowed(u, static_cast<Scalar>(random_.uniform(span.lower, span.upper)));
    }
    walker.at = units_.thinned(std::move(walker.at), random_);
    return walker;
  }

  /// Without one of its larger changes, and without some others.
  [[nodiscard]] Walker with_part_of_the_best() {
    Walker walker{trials_.best(), trials_.best_class()};
    const std::vector<Index> moved = units_.moved(walker.at);
    const double chance = random_.uniform();
    double largest = 0;
    for (const Index u : moved) {
      const double size = units_.cost(u, walker.at[u]) * random_.uniform();
      if (size > largest) walker.held = u;
      largest = std::max(largest, size);
      if (random_.uniform() < chance) walker.at[u] = units_.start()[u];
    }
    if (walker.held) walker.at[*walker.held] = units_.start()[*walker.held];
    return walker;
  }

  [[nodiscard]] Scalar reach_of(const Walker& walker) const {
    if (walker.has_class()) return units_.distance(walker.at);
    return trials_.has_answer() ? units_.distance(trials_.best()) : infinity<Scalar>;
  }

  void take_round() {
    std::vector<UnitScan<Scalar>> scans;
    std::vector<Settings> settings(walkers_.size());
    for (std::size_t w = 0; w < walkers_.size(); ++w) {
      const Walker& walker = walkers_[w];
      scans.emplace_back(units_, walker.at, reach_of(walker), walker.has_class() ? std::nullopt : walker.held,
                         random_);
      scans[w].list(settings[w]);
    }
    const std::vector<std::vector<double>> margins = advance(walkers_, settings);
    for (std::size_t w = 0; w < walkers_.size(); ++w) {
      scans[w].learn(margins[w]);
      settings[w] = proposals(scans[w], walkers_[w]);
    }
    advance(walkers_, settings);
  }

  /// The scan holds only near its centre, so each of its proposals also comes in part.
  [[nodiscard]] Settings proposals(const UnitScan<Scalar>& scan, const Walker& walker) {
    constexpr int paths = 12;
    constexpr int exchanges = 96;
    constexpr int steps_back = 16;
    const Setting<Scalar>& start = units_.start();
    Settings result;
    for (int path = 0; path < paths; ++path) {
      for (Setting<Scalar>& proposal : scan.propose(static_cast<double>(path) / paths, random_)) {
        const Setting<Scalar> blend = units_.between(walker.at, proposal, random_.uniform());
        result.push_back(units_.between(start, blend, 1 - 0.2 * std::pow(0.01, random_.uniform())));
        result.push_back(units_.between(start, proposal, random_.uniform(0.85, 1.15)));
        Setting<Scalar>& mixed = result.emplace_back(walker.at);
        for (Index u = 0; u < units_.size(); ++u) {
          if (random_.below(2) == 0) mixed[u] = proposal[u];
        }
        result.push_back(std::move(proposal));
      }
    }
    for (int n = 0; n < exchanges; ++n) result.push_back(scan.exchange(random_));
    for (int k = 0; k < steps_back; ++k)
      result.push_back(units_.between(start, walker.at, 1 - std::pow(0.6, k + random_.uniform())));

    const Scalar dearest = walker.has_class() ? walker.price : Scalar(1.2) * trials_.best_price();
    std::erase_if(result, [&](const Setting<Scalar>& setting) {
      return units_.price(setting) >= dearest || !units_.is_sparse_enough(setting);
    });
    return result;
  }

  /// Runs each walker's settings, all in one go, and moves it to the best of them. Returns their margins.
  std::vector<std::vector<double>> advance(std::vector<Walker>& walkers,
                                           const std::vector<Settings>& settings) {
    Settings all;
    for (const Settings& of_walker : settings) all.insert(all.end(), of_walker.begin(), of_walker.end());
    const Matrix<Scalar> own = trials_.run(all, meter_);
    std::vector<std::vector<double>> margins(walkers.size());
    Index n = 0;
    for (std::size_t w = 0; w < walkers.size(); ++w) {
      for (const Setting<Scalar>& setting : settings[w]) {
        margins[w].push_back(trials_.margin(&own(0, n++), walkers[w].target));
        offer(walkers[w], setting, margins[w].back());
      }
    }
    return margins;
  }

  void offer(Walker& walker, const Setting<Scalar>& setting, double margin) const {
    if (margin <= 0 && margin <= walker.margin) return;
    const Scalar price = units_.price(setting);
    const bool is_better =
        margin > 0 ? !walker.has_class() || price < walker.price : price <= trials_.best_price();
    if (!is_better || !units_.is_sparse_enough(setting)) return;
    walker.at = setting;
    walker.margin = margin;
    walker.price = margin > 0 ? price : infinity<Scalar>;
  }

  const BatchRunner<Scalar>& runner_;
  const WantedClasses& wanted_;
  Meter& meter_;
  ChangeUnits<Scalar> units_;
  Trials<Scalar> trials_;
  Random random_;
  std::vector<Walker> walkers_;
};

}  // namespace explore::detail
