#pragma once

#include <algorithm>
#include <queue>
#include <utility>
#include <vector>

#include "explore/core/neighbourhood.hpp"
#include "explore/regions/model_geometry.hpp"

namespace explore::detail {

/// A density together with the chances that categories switch, as a weighted sum of simple densities: one
/// for each choice of categories and, where a geometry needs uniform marginals, of a bin in each histogram.
template <std::floating_point Scalar>
class Mixture {
 public:
  /// The parts that one feature's distribution is a sum of, the heaviest first.
  struct Factor {
    Index feature = 0;
    std::vector<std::pair<Scalar, Marginal<Scalar>>> parts{};
  };

  Mixture(const Features<Scalar>& features, const Density<Scalar>& density,
          const std::vector<double>& switch_chances, const std::vector<Index>& chosen)
      : density_(density) {
    for (Index i = 0; i < std::ssize(features); ++i) {
      const auto chance =
          static_cast<Scalar>(size_for(switch_chances, i, std::ssize(features), "the chance of switching"));
      if (chance > 1) fail("the chance of switching is ", chance, ". Give one from 0 to 1.");
      const Feature<Scalar>& feature = features[i];
      const Scalar own = density.marginals[i].lower();
      const bool varies = chosen.empty() || std::count(chosen.begin(), chosen.end(), i) > 0;
      if (feature.kind != FeatureKind::category || !varies || chance == 0 || std::isnan(own)) continue;
      const std::size_t count = feature.categories.size();
      const auto others = static_cast<Scalar>(category_of(feature, own) < count ? count - 1 : count);
      if (others == 0) continue;
      Factor factor{i, {{1 - chance, density.marginals[i]}}};
      for (std::size_t k = 0; k < count; ++k) {
        if (feature.code(k) != own)
          factor.parts.emplace_back(chance / others,
                                    Marginal<Scalar>::uniform(feature.code(k), feature.code(k)));
      }
      switches_.push_back(tidied(std::move(factor)));
    }
  }

  [[nodiscard]] const Density<Scalar>& density() const { return density_; }
  [[nodiscard]] const std::vector<Factor>& switches() const { return switches_; }

  [[nodiscard]] bool is_exact_for(const ModelGeometry<Scalar>& geometry) const {
    if (density_.coupling) return varying_axes(support(density_.marginals)).empty();
    return geometry.abilities().any_marginals ||
           std::none_of(density_.marginals.begin(), density_.marginals.end(),
                        [](const Marginal<Scalar>& marginal) { return marginal.is_normal(); });
  }

  /// Adds up the terms, the heaviest first. Each may spend a few times its weight's share of what is left.
  [[nodiscard]] Shares<Scalar> shares(const ModelGeometry<Scalar>& geometry, Index classes, double width,
                                      const Effort& effort) const {
    const std::vector<Factor> factors = factors_for(geometry);
    const auto weighed = [&](std::vector<std::size_t> choice, std::size_t first_free) {
      Scalar weight = 1;
      for (std::size_t f = 0; f < factors.size(); ++f) weight *= factors[f].parts[choice[f]].first;
      return Term{weight, std::move(choice), first_free};
    };
    std::priority_queue<Term> terms;
    terms.push(weighed(std::vector<std::size_t>(factors.size()), 0));
    Shares<Scalar> total{Vector<Scalar>::Zero(classes), std::nullopt};
    std::vector<Marginal<Scalar>> marginals = density_.marginals;
    Scalar left = 1;
    while (!terms.empty() && terms.size() * factors.size() < max_waiting && effort.meter.spend()) {
      const Term term = terms.top();
      terms.pop();
      for (std::size_t f = 0; f < factors.size(); ++f) {
        marginals[factors[f].feature] = factors[f].parts[term.choice[f]].second;
        if (f < term.first_free || term.choice[f] + 1 == factors[f].parts.size()) continue;
        std::vector<std::size_t> next = term.choice;  // Advancing factors in order reaches each choice once.
        ++next[f];
        terms.push(weighed(std::move(next), f));
      }
      const Scalar claim = overdraft * term.weight;
      Meter share(effort.meter, left > claim ? static_cast<double>(claim / left) : 1.0);
      const Shares<Scalar> part = geometry.shares(marginals, width, {share, effort.engine, effort.threads});
      total.proven += term.weight * part.proven;
      total.stopped_by = graver(total.stopped_by, part.stopped_by);
      left -= term.weight;
    }
    if (!terms.empty())
      total.stopped_by =
          graver(total.stopped_by, effort.meter.out() ? effort.meter.reason() : StopReason::capacity);
    return total;
  }

 private:
  static constexpr std::size_t max_waiting = 1 << 24;
  static constexpr Scalar overdraft =
      16;  ///< Most terms settle at once, and leave their share to the few that do not.

  struct Term {
    Scalar weight;
    std::vector<std::size_t> choice;
    std::size_t first_free;
    bool operator<(const Term& other) const {
      return weight != other.weight ? weight < other.weight : choice > other.choice;
    }
  };

  static Factor tidied(Factor factor) {
    std::erase_if(factor.parts, [](const auto& part) { return part.first == 0; });
    std::stable_sort(factor.parts.begin(), factor.parts.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    return factor;
  }

  [[nodiscard]] std::vector<Factor> factors_for(const ModelGeometry<Scalar>& geometry) const {
    std::vector<Factor> factors = switches_;
    if (geometry.abilities().any_marginals) return factors;
    for (Index i = 0; i < std::ssize(density_.marginals); ++i) {
      const Marginal<Scalar>& marginal = density_.marginals[i];
      const std::vector<Scalar> edges = marginal.edges();
      if (edges.size() <= 2) continue;
      Factor factor{i};
      for (std::size_t b = 1; b < edges.size(); ++b) {
        factor.parts.emplace_back(marginal.cdf(edges[b]) - marginal.cdf(edges[b - 1]),
                                  Marginal<Scalar>::uniform(edges[b - 1], edges[b]));
      }
      factors.push_back(tidied(std::move(factor)));
    }
    return factors;
  }

  const Density<Scalar>& density_;
  std::vector<Factor> switches_;
};

}  // namespace explore::detail
