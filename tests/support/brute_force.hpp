#pragma once

// Answers for the forests of models.hpp, whose thresholds are multiples of 1/4 in [-1, 1].

#include <functional>

#include "support/models.hpp"

namespace explore::test {

inline void for_each_combination(const std::vector<std::vector<double>>& values,
                                 const std::function<void(const Vec&)>& visit) {
  Vec x(values.size());
  const std::function<void(Index)> fill = [&](Index i) {
    if (i == x.size()) return visit(x);
    for (const double value : values[i]) {
      x[i] = value;
      fill(i + 1);
    }
  };
  fill(0);
}

/// `first`, first + step, ... up to -first.
inline std::vector<double> steps_from(double first, double step) {
  std::vector<double> values;
  for (int n = 0; first + n * step <= -first; ++n) values.push_back(first + n * step);
  return values;
}

/// Each class's mass, where cdf(i, t) is in proportion to feature i's mass below t.
inline Vec quarter_shares(const PreparedModel<double>& model, const Vec& x,
                          const std::function<double(Index, double)>& cdf) {
  Vec masses = Vec::Zero(std::ssize(model.classes()));
  for_each_combination(std::vector(x.size(), steps_from(-0.875, 0.25)), [&](const Vec& middle) {
    double mass = 1;
    for (Index i = 0; i < x.size(); ++i) mass *= cdf(i, middle[i] + 0.125) - cdf(i, middle[i] - 0.125);
    masses[predict(model, middle)] += mass;
  });
  return masses / masses.sum();
}

/// Two numbers that may be missing, a category of three and a category of two; two classes.
inline PreparedModel<double> random_mixed_model(Random& random, bool trees) {
  std::vector<Feature<double>> mixed = features(4);
  mixed[0].accepts_missing = mixed[1].accepts_missing = true;
  mixed[2].kind = mixed[3].kind = FeatureKind::category;
  mixed[2].categories = {"a", "b", "c"};
  mixed[3].categories = {"no", "yes"};
  if (trees) return PreparedModel(random_forest(random, mixed, 2, 6, 3));
  const std::vector<EncodedInput<double>> encoding{
      {0, {}, 0.2}, {1, {}, -0.1}, {2, {0, 0.3, 0, 0}}, {2, {0, 0, 0.3, 0}}, {3, {0, 0.3, 0}}};
  return PreparedModel(Network<double>(random_network(random, {5, 6, 2}).layers(), mixed, {}, encoding));
}

}  // namespace explore::test
