#pragma once

// Small random models of every kind of feature, and a grid of all their instances.

#include <algorithm>
#include <cmath>
#include <vector>

#include "explore/model/composite/simplest_model.hpp"
#include "explore/properties/verify.hpp"
#include "support/brute_force.hpp"

namespace explore::test {

/// The features of a random subject, by position.
enum Column : Index { amount, count, colour, first_flag, second_flag, columns };

enum class Kind { trees, network, vote };

/// `amount` is a number if `is_continuous`, and otherwise an integer. It may be missing. `count` is an
/// integer whose 1 may stand for a missing value. The flags are a one-hot group.
inline std::vector<Feature<double>> mixed_features(Random& random, bool is_continuous) {
  std::vector<Feature<double>> all = features(columns);
  if (!is_continuous) all[amount] = {.name = "x0", .min = -2, .max = 2, .kind = FeatureKind::integer};
  all[amount].accepts_missing = true;
  all[count] = {.name = "x1", .min = -1, .max = 2.5, .kind = FeatureKind::integer};
  if (random.below(4) == 0) all[count].missing_values = {1};
  all[colour] = {.name = "x2",
                 .min = 0,
                 .max = 2,
                 .kind = FeatureKind::category,
                 .categories = {"red", "green", "blue"}};
  const OneHotColumn group{0, random.below(2) == 0};
  for (const Index i : {first_flag, second_flag})
    all[i] = {.name = all[i].name, .min = 0, .max = 1, .kind = FeatureKind::integer, .one_hot = group};
  return all;
}

/// Weights are often small multiples of 1/2, so that ties and level stretches are common. With `rising`, none
/// that `amount` passes through is negative.
inline Network<double> mixed_network(Random& random, const std::vector<Feature<double>>& all, Index outputs,
                                     Activation<double> hidden, bool rising = false) {
  const std::vector<EncodedInput<double>> encoding{{amount, {}, 0.5},      {count},
                                                   {colour, {0, 1, 0, 0}}, {colour, {-0.5, 0, 1, 0}},
                                                   {first_flag},           {second_flag}};
  std::vector<Index> sizes{6, 2 + random.below(4), 2 + random.below(3), outputs};
  if (random.below(2) == 0) sizes.erase(sizes.begin() + 2);
  const bool is_coarse = random.below(2) == 0;
  const auto draw = [&] {
    return is_coarse ? 0.5 * static_cast<double>(random.below(5) - 2) : random.uniform(-1, 1);
  };
  std::vector<Layer<double>> layers;
  for (std::size_t k = 1; k < sizes.size(); ++k) {
    Layer<double>& layer = layers.emplace_back(Layer<double>{Mat(sizes[k], sizes[k - 1]), Vec(sizes[k])});
    for (double& weight : layer.weights.reshaped()) weight = draw();
    for (double& bias : layer.bias) bias = draw();
    for (Index j = 0; rising && j < (k == 1 ? 1 : sizes[k - 1]); ++j)
      layer.weights.col(j) = layer.weights.col(j).cwiseAbs();
    if (k + 1 < sizes.size()) layer.activations = {hidden};
  }
  return Network<double>(std::move(layers), all, {}, encoding);
}

inline AnyModel<double> mixed_model(Random& random, const std::vector<Feature<double>>& all, Kind kind,
                                    Index classes) {
  const auto forest = [&] {
    return random_forest(random, all, classes, 1 + static_cast<int>(random.below(6)), 3);
  };
  if (kind == Kind::trees) return AnyModel(forest());
  const std::vector<Activation<double>> bends{relu,
                                              relu,
                                              {ActivationKind::leaky_relu, 0.25},
                                              {ActivationKind::leaky_relu, -1},
                                              {ActivationKind::clip, 0, -0.5, 1}};
  const Network<double> network = mixed_network(random, all, classes == 2 ? 1 + random.below(2) : classes,
                                                bends[random.below(std::ssize(bends))], random.below(5) == 0);
  if (kind == Kind::network) return AnyModel(network);
  detail::Formula<double> formula;
  const detail::Nodes of_trees = detail::add_member(formula, forest()).scores;
  const detail::Nodes of_network = detail::add_member(formula, network).scores;
  detail::Nodes scores;
  for (Index k = 0; k < classes; ++k) scores.push_back(formula.sum({{of_trees[k], 1}, {of_network[k], 0.5}}));
  return detail::simplest_model(formula, scores, all, {}, ScoreKind::softmax);
}

inline bool meets(const RuleCondition<double>& condition, const Vec& x) {
  double value = x[condition.feature];
  if (condition.feature == first_flag) value = x[first_flag] == 1 ? 3 : x[second_flag] == 1 ? 4 : -1;
  if (std::isnan(value)) return condition.admits_missing;
  if (condition.feature < colour) return condition.lower <= value && value <= condition.upper;
  const auto listed = std::count(condition.levels.begin(), condition.levels.end(), static_cast<Index>(value));
  return listed == (condition.excludes_levels ? 0 : 1);
}

/// Every instance, where a number takes each multiple of 1/8. For trees that is every cell.
inline std::vector<Vec> all_instances(const std::vector<Feature<double>>& all, bool has_missing,
                                      const VerifyOptions& options) {
  const bool is_continuous = all[amount].kind == FeatureKind::number;
  std::vector<std::vector<double>> values{
      is_continuous ? steps_from(-1, 0.125) : steps_from(-2, 1), {-1, 0, 1, 2}, {0, 1, 2}, {0, 1}, {0, 1}};
  if (has_missing) values[amount].push_back(missing<double>);
  if (!all[count].missing_values.empty()) std::erase(values[count], 1);
  for (const Within& limit : options.within)
    std::erase_if(values[limit.feature],
                  [&](double value) { return !(limit.lower <= value && value <= limit.upper); });
  for (const auto& [feature, codes] : options.levels) values[feature] = codes;
  std::vector<Vec> instances;
  for_each_combination(values, [&](const Vec& x) {
    const double flags = x[first_flag] + x[second_flag];
    if (flags == 1 || (flags == 0 && all[first_flag].one_hot->has_baseline)) instances.push_back(x);
  });
  return instances;
}

}  // namespace explore::test
