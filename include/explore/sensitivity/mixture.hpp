#pragma once

#include <algorithm>
#include <queue>
#include <utility>
#include <vector>

#include "explore/core/neighbourhood.hpp"
#include "explore/core/one_hot.hpp"
#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// A density together with the chances that categories switch, as a weighted sum of simple densities: one
/// for each choice of categories and, where a geometry needs uniform marginals, of a bin in each histogram
/// and a value of each integer.
template <std::floating_point Scalar>
class Mixture {
 public:
  /// One case of a Factor: a marginal for each of its features.
  struct Part {
    Scalar weight = 0;
    std::vector<Marginal<Scalar>> marginals{};
  };

  /// The parts that the distribution of one feature, or of one one-hot group, is a sum of; the heaviest
  /// first.
  struct Factor {
    std::vector<Index> features{};
    std::vector<Part> parts{};
  };

  Mixture(const Features<Scalar>& features, const Density<Scalar>& density,
          const std::vector<double>& switch_chances, const std::vector<Index>& chosen)
      : density_(density), box_(support(density.marginals)) {
    std::vector<Scalar> chances;
    for (Index i = 0; i < std::ssize(features); ++i) {
      const double chance = size_for(switch_chances, i, std::ssize(features), "the chance of switching");
      if (chance > 1) fail("the chance of switching is ", chance, ". Give one from 0 to 1.");
      const bool varies = chosen.empty() || std::count(chosen.begin(), chosen.end(), i) > 0;
      chances.push_back(varies ? static_cast<Scalar>(chance) : 0);
    }
    for (Index i = 0; i < std::ssize(features); ++i) {
      if (features[i].kind == FeatureKind::category && chances[i] > 0)
        add_category(features[i], i, chances[i]);
    }
    for (const OneHotGroup& group : one_hot_groups(features)) {
      Scalar chance = 0;
      for (const Index i : group.columns) chance = std::max(chance, chances[i]);
      if (chance > 0) add_group(group, chance);
    }
  }

  [[nodiscard]] const Density<Scalar>& density() const { return density_; }
  [[nodiscard]] const std::vector<Factor>& switches() const { return switches_; }

  /// The features that are not the same throughout, in order.
  [[nodiscard]] std::vector<Index> varied() const {
    std::vector<Index> features = varying_axes(box_);
    for (const Factor& factor : switches_)
      features.insert(features.end(), factor.features.begin(), factor.features.end());
    std::sort(features.begin(), features.end());
    return features;
  }

  /// Sets the features that switch, from a number in (0, 1) for each of switches().
  void draw_switches(const double* uniforms, Vector<Scalar>& x) const {
    for (const Factor& factor : switches_) {
      double rest = *uniforms++;
      auto part = factor.parts.begin();
      while (part + 1 != factor.parts.end() && (rest -= static_cast<double>(part->weight)) >= 0) ++part;
      for (std::size_t k = 0; k < factor.features.size(); ++k)
        x[factor.features[k]] = part->marginals[k].lower();
    }
  }

  /// Whether the sum has a term for each combination of the integers' values.
  [[nodiscard]] bool lists_whole_values(const ModelGeometry<Scalar>& geometry) const {
    return !geometry.abilities().any_marginals &&
           std::any_of(density_.marginals.begin(), density_.marginals.end(),
                       [](const Marginal<Scalar>& marginal) { return marginal.is_whole(); });
  }

  /// Whether the geometry can measure the terms, and there are few enough of them to try.
  [[nodiscard]] bool is_exact_for(const ModelGeometry<Scalar>& geometry) const {
    if (density_.coupling) return varying_axes(box_).empty();
    if (geometry.abilities().any_marginals) return true;
    double combinations = 1;
    bool has_volume = false;
    for (const Index i : varying_axes(box_)) {
      const Marginal<Scalar>& marginal = density_.marginals[i];
      if (marginal.is_whole()) {
        combinations *= static_cast<double>(marginal.upper() - marginal.lower() + 1);
      } else if (marginal.is_normal()) {
        return false;
      } else {
        has_volume = true;
      }
    }
    return combinations <= (has_volume ? most_whole_boxes : most_whole_points);
  }

  /// Adds up the terms, the heaviest first. Each may spend a few times its weight's share of what is left.
  [[nodiscard]] Shares<Scalar> shares(const ModelGeometry<Scalar>& geometry, Index classes, double width,
                                      const Effort& effort) const {
    using Real = Working<Scalar>;
    const std::vector<Factor> factors = factors_for(geometry);
    const auto weighed = [&](std::vector<std::size_t> choice, std::size_t first_free) {
      Scalar weight = 1;
      for (std::size_t f = 0; f < factors.size(); ++f) weight *= factors[f].parts[choice[f]].weight;
      return Term{weight, std::move(choice), first_free};
    };
    std::priority_queue<Term> terms;
    terms.push(weighed(std::vector<std::size_t>(factors.size()), 0));
    Vector<Real> proven = Vector<Real>::Zero(classes);
    Stop stop;
    std::vector<Marginal<Scalar>> marginals = density_.marginals;
    Real left = 1;
    while (!terms.empty() && terms.size() * factors.size() < max_waiting && effort.meter.spend()) {
      const Term term = terms.top();
      terms.pop();
      for (std::size_t f = 0; f < factors.size(); ++f) {
        const Factor& factor = factors[f];
        for (std::size_t k = 0; k < factor.features.size(); ++k)
          marginals[factor.features[k]] = factor.parts[term.choice[f]].marginals[k];
        if (f < term.first_free || term.choice[f] + 1 == factor.parts.size()) continue;
        std::vector<std::size_t> next = term.choice;  // Advancing factors in order reaches each choice once.
        ++next[f];
        terms.push(weighed(std::move(next), f));
      }
      const Real claim = overdraft * term.weight;
      Meter share(effort.meter, left > claim ? static_cast<double>(claim / left) : 1.0);
      const Shares<Scalar> part =
          shares_of_term(geometry, marginals, classes, width, {share, effort.engine, effort.threads});
      proven += (term.weight * part.proven).template cast<Real>();
      stop = graver(stop, part.stopped_by);
      left -= term.weight;
      if (stop == StopReason::outlook && effort.meter.is_thrifty())
        return {proven.template cast<Scalar>(), stop};
    }
    if (!terms.empty())
      stop = graver(stop, effort.meter.out() ? effort.meter.reason() : StopReason::capacity);
    if (stop || factors.empty()) return {proven.template cast<Scalar>(), stop};
    return checked_whole<Scalar>(proven.template cast<Scalar>());
  }

 private:
  static constexpr std::size_t max_waiting = 1 << 24;
  /// Most terms settle at once, and leave their share to the few that do not.
  static constexpr Scalar overdraft = 16;
  /// A point takes one run of the model, and a box a walk through its regions.
  static constexpr double most_whole_points = 1 << 18;
  static constexpr double most_whole_boxes = 1 << 12;

  struct Term {
    Scalar weight;
    std::vector<std::size_t> choice;
    std::size_t first_free;
    bool operator<(const Term& other) const {
      return weight != other.weight ? weight < other.weight : choice > other.choice;
    }
  };

  [[nodiscard]] static Marginal<Scalar> fixed_at(Scalar value) {
    return Marginal<Scalar>::uniform(value, value);
  }

  static Factor tidied(Factor factor) {
    std::erase_if(factor.parts, [](const Part& part) { return part.weight == 0; });
    std::stable_sort(factor.parts.begin(), factor.parts.end(),
                     [](const Part& a, const Part& b) { return a.weight > b.weight; });
    return factor;
  }

  /// A single point has the class that the model itself gives it, also on a boundary.
  [[nodiscard]] static Shares<Scalar> shares_of_term(const ModelGeometry<Scalar>& geometry,
                                                     const std::vector<Marginal<Scalar>>& marginals,
                                                     Index classes, double width, const Effort& effort) {
    const Box<Scalar> box = support(marginals);
    if (!varying_axes(box).empty()) return geometry.shares(marginals, width, effort);
    return {Vector<Scalar>::Unit(classes, argmax(geometry.scores(box.lower))), std::nullopt};
  }

  /// The features keep their values but for `chance`, which the `others` share evenly.
  void add_switch(std::vector<Index> features, const std::vector<Vector<Scalar>>& others, Scalar chance) {
    if (others.empty()) return;
    Factor factor{std::move(features)};
    const auto add = [&](Scalar weight, const Vector<Scalar>& values) {
      factor.parts.push_back({weight, uniform_on(Box<Scalar>{values, values})});
    };
    add(1 - chance, box_.lower(factor.features));
    for (const Vector<Scalar>& values : others) add(chance / static_cast<Scalar>(others.size()), values);
    switches_.push_back(tidied(std::move(factor)));
  }

  void add_category(const Feature<Scalar>& feature, Index i, Scalar chance) {
    if (std::isnan(box_.lower[i])) return;
    std::vector<Vector<Scalar>> others;
    for (std::size_t k = 0; k < feature.categories.size(); ++k) {
      if (feature.code(k) != box_.lower[i]) others.push_back(Vector<Scalar>::Constant(1, feature.code(k)));
    }
    add_switch({i}, others, chance);
  }

  void add_group(const OneHotGroup& group, Scalar chance) {
    std::vector<Vector<Scalar>> others;
    for (const Index level : group.other_levels(box_.lower))
      others.emplace_back(group.switched(box_.lower, level)(group.columns));
    add_switch(group.columns, others, chance);
  }

  [[nodiscard]] std::vector<Factor> factors_for(const ModelGeometry<Scalar>& geometry) const {
    std::vector<Factor> factors = switches_;
    if (geometry.abilities().any_marginals) return factors;
    for (Index i = 0; i < std::ssize(density_.marginals); ++i) {
      const Marginal<Scalar>& marginal = density_.marginals[i];
      Factor factor{{i}};
      for (Scalar value = marginal.lower(); marginal.is_whole() && value <= marginal.upper(); ++value)
        factor.parts.push_back({marginal.cdf(value) - marginal.cdf(value - 1), {fixed_at(value)}});
      const std::vector<Scalar> edges = marginal.edges();
      for (std::size_t b = 1; b < edges.size(); ++b) {
        factor.parts.push_back({marginal.cdf(edges[b]) - marginal.cdf(edges[b - 1]),
                                {Marginal<Scalar>::uniform(edges[b - 1], edges[b])}});
      }
      if (factor.parts.size() > 1) factors.push_back(tidied(std::move(factor)));
    }
    return factors;
  }

  const Density<Scalar>& density_;
  Box<Scalar> box_;  ///< The density's support.
  std::vector<Factor> switches_;
};

}  // namespace explore::detail
