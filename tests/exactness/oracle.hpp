#pragma once

// Region counts, class volumes and distances of a small network, in rational arithmetic. It shares no
// geometry with the library, and has no tolerance: everything follows from Lasserre's recursion for volumes
// and from trying every set of tight constraints.

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "explore/model/network.hpp"

namespace explore::test::oracle {

using Q = mpq_class;
using Point = std::vector<Q>;
/// Coefficients, then a constant. As a constraint it means "at least 0".
using Form = std::vector<Q>;
using System = std::vector<Form>;

inline Form mix(const Form& a, const Q& factor, const Form& b) {
  Form result = a;
  for (std::size_t k = 0; k < a.size(); ++k) result[k] += factor * b[k];
  return result;
}

inline Form times(const Q& factor, const Form& form) {
  return mix(Form(form.size()), factor, form);
}

inline Q value(const Form& form, const Point& x) {
  Q sum = form.back();
  for (std::size_t k = 0; k < x.size(); ++k) sum += form[k] * x[k];
  return sum;
}

inline std::size_t first_variable(const Form& form) {
  return std::find_if(form.begin(), form.end() - 1, [](const Q& q) { return q != 0; }) - form.begin();
}

inline bool is_constant(const Form& form) {
  return first_variable(form) + 1 == form.size();
}

/// Of parallel constraints, keeps the tightest. Empty if a constant one fails.
inline std::optional<System> simplified(const System& system) {
  std::map<Form, Q> tightest;
  for (const Form& form : system) {
    if (is_constant(form)) {
      if (form.back() < 0) return std::nullopt;
      continue;
    }
    Form unit = times(1 / abs(form[first_variable(form)]), form);
    const Q constant = unit.back();
    unit.pop_back();
    Q& kept = tightest.try_emplace(unit, constant).first->second;
    kept = std::min(kept, constant);
  }
  System result;
  for (const auto& [normal, constant] : tightest) {
    result.push_back(normal);
    result.back().push_back(constant);
  }
  return result;
}

/// The sum over the facets of (distance from the origin) * (the facet's shadow along one axis) / d.
inline Q volume(const System& given) {
  const std::optional<System> system = simplified(given);
  if (!system) return 0;
  if (system->empty()) return 1;
  const std::size_t d = system->front().size() - 1;
  Q total = 0;
  for (const Form& facet : *system) {
    if (facet.back() == 0) continue;
    const std::size_t axis = first_variable(facet);
    System shadow;
    for (const Form& other : *system) {
      shadow.push_back(mix(other, -other[axis] / facet[axis], facet));
      shadow.back().erase(shadow.back().begin() + static_cast<std::ptrdiff_t>(axis));
    }
    total += facet.back() * volume(shadow);
  }
  return total / static_cast<int>(d);
}

/// The point where n forms of n variables are all 0, if there is just one.
inline std::optional<Point> solve(System forms) {
  const std::size_t n = forms.size();
  for (std::size_t k = 0; k < n; ++k) {
    std::size_t pivot = k;
    while (pivot < n && forms[pivot][k] == 0) ++pivot;
    if (pivot == n) return std::nullopt;
    std::swap(forms[k], forms[pivot]);
    for (std::size_t r = 0; r < n; ++r) {
      if (r != k && forms[r][k] != 0) forms[r] = mix(forms[r], -forms[r][k] / forms[k][k], forms[k]);
    }
  }
  Point x;
  for (std::size_t k = 0; k < n; ++k) x.emplace_back(-forms[k].back() / forms[k][k]);
  return x;
}

inline void for_each_subset(const System& all, std::size_t size,
                            const std::function<void(const System&)>& visit, System chosen = {},
                            std::size_t from = 0) {
  if (chosen.size() == size) return visit(chosen);
  for (std::size_t i = from; i < all.size(); ++i) {
    chosen.push_back(all[i]);
    for_each_subset(all, size, visit, chosen, i + 1);
    chosen.pop_back();
  }
}

inline bool holds(const System& system, const Point& x) {
  return std::all_of(system.begin(), system.end(), [&](const Form& form) { return value(form, x) >= 0; });
}

/// The points of the system where d of `planes` meet.
inline std::vector<Point> corners(const System& system, const System& planes) {
  std::vector<Point> found;
  for_each_subset(planes, planes.front().size() - 1, [&](const System& tight) {
    if (const auto x = solve(tight); x && holds(system, *x)) found.push_back(*x);
  });
  return found;
}

/// The nearest point to the origin is its projection onto the flat of some set of constraints.
inline double l2_distance(const System& system) {
  const std::size_t d = system.front().size() - 1;
  std::optional<Q> best;
  for (std::size_t size = 0; size <= d; ++size) {
    for_each_subset(system, size, [&](const System& tight) {
      System gram(size, Form(size + 1));
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j)
          gram[i][j] = value(tight[i], {tight[j].begin(), tight[j].end() - 1}) - tight[i].back();
        gram[i][size] = tight[i].back();
      }
      const auto multipliers = solve(gram);
      if (!multipliers) return;
      Point x(d);
      for (std::size_t i = 0; i < size; ++i) x = mix(x, (*multipliers)[i], tight[i]);
      Q square = 0;
      for (const Q& coordinate : x) square += coordinate * coordinate;
      if ((!best || square < *best) && holds(system, x)) best = square;
    });
  }
  return std::sqrt(best.value().get_d());
}

/// L1 and L-infinity are linear between certain planes, so their least value is at a corner among those.
inline double polyhedral_distance(const System& system, Norm norm) {
  const std::size_t d = system.front().size() - 1;
  System planes = system;
  for (std::size_t i = 0; i < d; ++i) {
    Form axis(d + 1);
    axis[i] = 1;
    planes.push_back(axis);
    for (std::size_t j = 0; j < 2 * i && norm == Norm::linf; ++j) {
      planes.push_back(axis);
      planes.back()[j / 2] = j % 2 == 0 ? 1 : -1;
    }
  }
  double best = HUGE_VAL;
  for (const Point& x : corners(system, planes)) {
    Q length = 0;
    for (const Q& coordinate : x)
      length = norm == Norm::l1 ? Q(length + abs(coordinate)) : std::max(length, Q(abs(coordinate)));
    best = std::min(best, length.get_d());
  }
  return best;
}

/// The regions of a ReLU or leaky-ReLU network over its domain, in range units around an instance.
class Regions {
 public:
  Regions(const Network<double>& network, const Vector<double>& x) : network_(network) {
    const auto d = static_cast<std::size_t>(x.size());
    System box;
    System inputs(d, Form(d + 1));
    for (std::size_t k = 0; k < d; ++k) {
      const Feature<double>& feature = network.features()[k];
      inputs[k][k] = Q(feature.max) - feature.min;
      inputs[k][d] = x[static_cast<Index>(k)];
      box.push_back(inputs[k]);
      box.back()[d] -= feature.min;
      box.push_back(times(-1, inputs[k]));
      box.back()[d] += feature.max;
    }
    descend(box, 0, inputs, {});
  }

  [[nodiscard]] std::size_t count() const { return regions_.size(); }

  [[nodiscard]] double share(std::size_t own) const {
    Q total = 0;
    for (const Region& region : regions_) {
      const bool loses_tie = std::find(region.scores.begin(), region.scores.end(), region.scores[own]) !=
                             region.scores.begin() + static_cast<std::ptrdiff_t>(own);
      if (!loses_tie) total += volume(subspace(region, own));
    }
    return total.get_d();
  }

  /// To the closure of the set where `target` is predicted; infinite if there is none.
  [[nodiscard]] double distance(std::size_t target, Norm norm) const {
    double best = HUGE_VAL;
    for (const Region& region : regions_) {
      const std::optional<System> system = simplified(subspace(region, target));
      if (!system) continue;
      // The mean of the corners beats every lower class strictly, if any point does.
      const std::vector<Point> points = corners(*system, *system);
      bool wins = !points.empty();
      for (std::size_t lower = 0; lower < target; ++lower) {
        const Form lead = mix(region.scores[target], -1, region.scores[lower]);
        wins = wins &&
               std::any_of(points.begin(), points.end(), [&](const Point& x) { return value(lead, x) > 0; });
      }
      if (!wins) continue;
      System facets;
      for (const Form& form : *system) {
        if (std::any_of(points.begin(), points.end(), [&](const Point& x) { return value(form, x) == 0; }))
          facets.push_back(form);
      }
      best = std::min(best, norm == Norm::l2 ? l2_distance(facets) : polyhedral_distance(facets, norm));
    }
    return best;
  }

 private:
  struct Region {
    System system;
    System scores;
  };

  static System subspace(const Region& region, std::size_t own) {
    System system = region.system;
    for (const Form& rival : region.scores) system.push_back(mix(region.scores[own], -1, rival));
    return system;
  }

  void descend(const System& cell, std::size_t depth, const System& inputs, System outputs) {
    if (depth == network_.layers().size()) {
      regions_.push_back({cell, inputs});
      if (inputs.size() == 1) regions_.back().scores = {Form(inputs[0].size()), inputs[0]};
      return;
    }
    const Layer<double>& layer = network_.layers()[depth];
    const Index neuron = std::ssize(outputs);
    if (neuron == layer.bias.size()) return descend(cell, depth + 1, outputs, {});
    Form z(inputs[0].size());
    z.back() = layer.bias[neuron];
    for (Index j = 0; j < layer.weights.cols(); ++j) z = mix(z, layer.weights(neuron, j), inputs[j]);
    outputs.push_back(z);
    if (layer.activation(neuron).kind == ActivationKind::identity)
      return descend(cell, depth, inputs, outputs);
    for (const int side : {1, -1}) {
      System part = cell;
      part.push_back(times(side, z));
      if ((side == 1 && is_constant(z) && z.back() == 0) || volume(part) == 0) continue;
      outputs.back() = side == 1 ? z : times(layer.activation(neuron).slope, z);
      descend(part, depth, inputs, outputs);
    }
  }

  const Network<double>& network_;
  std::vector<Region> regions_;
};

}  // namespace explore::test::oracle
