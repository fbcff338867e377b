#pragma once

// Region counts, class volumes and distances of a small network, in rational arithmetic. It shares no
// geometry with the library, lists no vertices, and has no tolerance: everything follows from Lasserre's
// recursion for volumes, a textbook simplex tableau, and trying sets of tight constraints.

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>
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

inline bool is_constant(const Form& form) {
  return std::all_of(form.begin(), form.end() - 1, [](const Q& q) { return q == 0; });
}

/// Volumes of parts of the unit cube, by Lasserre's recursion: the sum over the facets of (distance from the
/// origin) * (the facet's shadow along one axis) / d. A face is reached in many orders and from many regions,
/// so each is remembered.
class CubeVolumes {
 public:
  Q of(const System& system) {
    std::vector<Cut> cuts;
    for (const Form& form : system) {
      mpz_class denominator = 1;
      for (const Q& q : form) denominator = lcm(denominator, q.get_den());
      Cut cut;
      for (const Q& q : form) cut.emplace_back(q * denominator);
      cuts.push_back(cut);
    }
    return volume(std::move(cuts));
  }

 private:
  /// A Form in whole numbers, which are several times faster than fractions.
  using Cut = std::vector<mpz_class>;
  using Cuts = std::set<Cut>;

  Q volume(std::vector<Cut> given) {
    Cuts cuts;
    for (Cut& cut : given) {
      mpz_class lowest = cut.back();
      mpz_class highest = cut.back();
      for (std::size_t k = 0; k + 1 < cut.size(); ++k) {
        if (cut[k] < 0) {
          lowest += cut[k];
        } else {
          highest += cut[k];
        }
      }
      if (lowest >= 0) continue;
      if (highest <= 0) return 0;
      // In lowest terms equal constraints are equal, so no facet counts twice.
      cuts.insert(in_lowest_terms(std::move(cut)));
    }
    if (cuts.empty()) return 1;
    if (cuts.begin()->size() == 2) return length(cuts);
    if (const auto found = known_.find(cuts); found != known_.end()) return found->second;
    Q total = sum_over_facets(cuts);
    known_.emplace(std::move(cuts), total);
    return total;
  }

  static Q length(const Cuts& cuts) {
    Q lower = 0;
    Q upper = 1;
    for (const Cut& cut : cuts) {
      const Q root = Q(-cut[1]) / cut[0];
      if (cut[0] > 0) {
        lower = std::max(lower, root);
      } else {
        upper = std::min(upper, root);
      }
    }
    return std::max(Q(upper - lower), Q(0));
  }

  /// The cube's lower sides pass through the origin, so they add nothing.
  Q sum_over_facets(const Cuts& cuts) {
    const std::size_t d = cuts.begin()->size() - 1;
    Q total = 0;
    for (std::size_t axis = 0; axis < d; ++axis) total += shadow(cuts, upper_side(d, axis), axis);
    for (const Cut& facet : cuts) {
      if (facet.back() == 0) continue;
      std::size_t axis = 0;
      while (facet[axis] == 0) ++axis;
      total += shadow(cuts, facet, axis) * facet.back() / abs(facet[axis]);
    }
    return total / static_cast<int>(d);
  }

  /// The facet's volume as seen along `axis`, whose two sides become cuts of the smaller cube.
  Q shadow(const Cuts& cuts, const Cut& facet, std::size_t axis) {
    const std::size_t d = facet.size() - 1;
    std::vector<Cut> rest;
    for (const Cut& cut : cuts) rest.push_back(on_facet(cut, facet, axis));
    rest.push_back(on_facet(lower_side(d, axis), facet, axis));
    rest.push_back(on_facet(upper_side(d, axis), facet, axis));
    return volume(std::move(rest));
  }

  /// A positive multiple of `cut` where `facet` is 0, without the variable `axis`.
  static Cut on_facet(const Cut& cut, const Cut& facet, std::size_t axis) {
    Cut result(cut.size() - 1);
    for (std::size_t k = 0; k < result.size(); ++k) {
      const std::size_t from = k < axis ? k : k + 1;
      result[k] = cut[from] * facet[axis];
      mpz_submul(result[k].get_mpz_t(), cut[axis].get_mpz_t(), facet[from].get_mpz_t());
      if (facet[axis] < 0) result[k] = -result[k];
    }
    return result;
  }

  static Cut in_lowest_terms(Cut cut) {
    mpz_class divisor = 0;
    for (const mpz_class& term : cut) divisor = gcd(divisor, term);
    for (mpz_class& term : cut) term /= divisor;
    return cut;
  }

  static Cut lower_side(std::size_t d, std::size_t axis) {
    Cut side(d + 1);
    side[axis] = 1;
    return side;
  }

  static Cut upper_side(std::size_t d, std::size_t axis) {
    Cut side(d + 1);
    side[axis] = -1;
    side[d] = 1;
    return side;
  }

  std::map<Cuts, Q> known_;
};

/// The least `cost` where the rows hold and no variable is negative; empty if there is no such point.
/// No coefficient of `cost` may be negative, so the origin is the cheapest point. Each step trades a variable
/// for a violated row and keeps that so. Choosing both by the lowest name (Bland's rule) rules out cycles.
inline std::optional<Q> least(Form cost, System rows) {
  const std::size_t n = cost.size() - 1;
  std::vector<std::size_t> variable_names(n);
  std::vector<std::size_t> row_names(rows.size());
  std::iota(variable_names.begin(), variable_names.end(), 0);
  std::iota(row_names.begin(), row_names.end(), n);
  while (true) {
    std::size_t violated = rows.size();
    for (std::size_t r = 0; r < rows.size(); ++r) {
      if (rows[r].back() >= 0) continue;
      if (violated == rows.size() || row_names[r] < row_names[violated]) violated = r;
    }
    if (violated == rows.size()) return cost.back();

    const Form row = rows[violated];
    const auto price = [&](std::size_t k) { return std::pair(Q(cost[k] / row[k]), variable_names[k]); };
    std::size_t raised = n;
    for (std::size_t k = 0; k < n; ++k) {
      if (row[k] > 0 && (raised == n || price(k) < price(raised))) raised = k;
    }
    if (raised == n) return std::nullopt;

    // The raised variable, in terms of the others and of the row's value, which takes its place.
    Form solved = times(-1 / row[raised], row);
    solved[raised] = 1 / row[raised];
    const auto substitute = [&](Form& form) {
      const Q factor = std::exchange(form[raised], 0);
      if (factor != 0) form = mix(form, factor, solved);
    };
    substitute(cost);
    for (Form& other : rows) substitute(other);
    rows[violated] = solved;
    std::swap(row_names[violated], variable_names[raised]);
  }
}

/// The form with one more variable, which comes last.
inline Form widened(Form form, const Q& coefficient) {
  form.insert(form.end() - 1, coefficient);
  return form;
}

/// Whether some point without negative coordinates has all of `closed` at least 0 and all of `strict` above.
/// It has if the strict forms can fall short of 1 by less than 1.
inline bool has_point(const System& closed, const System& strict) {
  System rows;
  for (const Form& form : closed) rows.push_back(widened(form, 0));
  for (const Form& form : strict) {
    rows.push_back(widened(form, 1));
    rows.back().back() -= 1;
  }
  const Form shortfall = widened(Form(rows.front().size() - 1), 1);
  const std::optional<Q> found = least(shortfall, rows);
  return found && *found < 1;
}

/// Whether a system that holds only points without negative coordinates has any volume.
inline bool has_volume(const System& system) {
  System constant;
  System varying;
  for (const Form& form : system) {
    if (is_constant(form)) {
      constant.push_back(form);
    } else {
      varying.push_back(form);
    }
  }
  return has_point(constant, varying);
}

/// Without the constraints that the others imply. The first `kept` stay in any case.
inline System without_redundant(System system, std::size_t kept) {
  for (std::size_t i = system.size(); i > kept; --i) {
    System others = system;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i - 1));
    if (!has_point(others, {times(-1, system[i - 1])})) system = others;
  }
  return system;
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

inline bool holds(const System& system, const Point& x) {
  return std::all_of(system.begin(), system.end(), [&](const Form& form) { return value(form, x) >= 0; });
}

/// The origin's projection onto the flat where all of `tight` are 0, if it is also the nearest point at which
/// they hold: that is, if it is a sum of their normals without negative multipliers.
inline std::optional<Point> projection(const System& tight, std::size_t d) {
  const std::size_t size = tight.size();
  System gram(size, Form(size + 1));
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      gram[i][j] = value(tight[i], {tight[j].begin(), tight[j].end() - 1}) - tight[i].back();
    gram[i][size] = tight[i].back();
  }
  const std::optional<Point> multipliers = solve(gram);
  if (!multipliers) return std::nullopt;
  Point x(d);
  for (std::size_t i = 0; i < size; ++i) {
    if ((*multipliers)[i] < 0) return std::nullopt;
    x = mix(x, (*multipliers)[i], tight[i]);
  }
  return x;
}

/// The nearest point to the origin of a few constraints, and those that hold it there. Tries every subset.
inline std::pair<Point, System> nearest_of_few(const System& few, std::size_t d) {
  for (std::size_t subset = std::size_t{1} << few.size(); subset > 0; --subset) {
    System tight;
    for (std::size_t i = 0; i < few.size(); ++i) {
      if (((subset - 1) >> i) % 2 == 1) tight.push_back(few[i]);
    }
    if (const auto x = projection(tight, d); x && holds(few, *x)) return {*x, tight};
  }
  throw std::logic_error("the oracle was asked for the nearest point of an empty set");
}

/// Each violated constraint moves the point strictly farther, so no set of tight constraints comes twice.
inline double l2_distance(const System& system) {
  const std::size_t d = system.front().size() - 1;
  Point x(d);
  System tight;
  while (!holds(system, x)) {
    const auto is_lower = [&](const Form& a, const Form& b) { return value(a, x) < value(b, x); };
    tight.push_back(*std::min_element(system.begin(), system.end(), is_lower));
    std::tie(x, tight) = nearest_of_few(tight, d);
  }
  Q square = 0;
  for (const Q& coordinate : x) square += coordinate * coordinate;
  return std::sqrt(square.get_d());
}

/// L1 or L-infinity, as a linear program. The variables are each coordinate's rise, then each one's fall,
/// then the length.
inline double polyhedral_distance(const System& system, Norm norm) {
  const std::size_t d = system.front().size() - 1;
  const Form length = widened(Form(2 * d + 1), 1);
  System rows;
  for (const Form& form : system) {
    Form row(length.size());
    for (std::size_t k = 0; k < d; ++k) {
      row[k] = form[k];
      row[d + k] = -form[k];
    }
    row.back() = form.back();
    rows.push_back(row);
  }
  // The length covers the sum of all the moves, or each of them.
  for (std::size_t k = 0; k < d; ++k) {
    if (k == 0 || norm == Norm::linf) rows.push_back(length);
    rows.back()[k] = -1;
    rows.back()[d + k] = -1;
  }
  return least(length, rows).value().get_d();
}

/// The regions of a ReLU or leaky-ReLU network over its domain, which is taken as the unit cube.
class Regions {
 public:
  /// Distances are from `x`, in range units.
  Regions(const Network<double>& network, const Vector<double>& x) : network_(network) {
    const auto d = static_cast<std::size_t>(x.size());
    System cube;
    System inputs(d, Form(d + 1));
    for (std::size_t k = 0; k < d; ++k) {
      const Feature<double>& feature = network.features()[k];
      const Q width = Q(feature.max) - feature.min;
      inputs[k][k] = width;
      inputs[k][d] = feature.min;
      instance_.emplace_back((Q(x[static_cast<Index>(k)]) - feature.min) / width);
      Form side(d + 1);
      side[k] = 1;
      cube.push_back(side);
      side[k] = -1;
      side[d] = 1;
      cube.push_back(side);
    }
    descend(cube, 0, inputs, {});
  }

  [[nodiscard]] std::size_t count() const { return regions_.size(); }

  /// Each class's volume. Each is measured on its own, so that their sum checks the oracle.
  [[nodiscard]] std::vector<double> shares() const {
    CubeVolumes volumes;
    std::vector<double> result;
    Q whole = 0;
    for (std::size_t own = 0; own < network_.classes().size(); ++own) {
      Q total = 0;
      for (const Region& region : regions_) {
        const bool loses_tie = std::find(region.scores.begin(), region.scores.end(), region.scores[own]) !=
                               region.scores.begin() + static_cast<std::ptrdiff_t>(own);
        const System system = subspace(region, own);
        if (!loses_tie && has_volume(system))
          total += volumes.of(without_redundant(system, 2 * instance_.size()));
      }
      result.push_back(total.get_d());
      whole += total;
    }
    if (whole != 1) throw std::logic_error("the oracle's volumes add up to " + whole.get_str());
    return result;
  }

  /// To the closure of the set where `target` is predicted; infinite if there is none.
  [[nodiscard]] double distance(std::size_t target, Norm norm) const {
    double best = HUGE_VAL;
    for (const Region& region : regions_) {
      System system = subspace(region, target);
      // Ties go to the lower class.
      System leads;
      for (std::size_t lower = 0; lower < target; ++lower)
        leads.push_back(mix(region.scores[target], -1, region.scores[lower]));
      if (!has_point(system, leads)) continue;
      for (Form& form : system) form.back() = value(form, instance_);
      best = std::min(best, norm == Norm::l2 ? l2_distance(system) : polyhedral_distance(system, norm));
    }
    return best;
  }

 private:
  struct Region {
    System system;  ///< The cube's sides come first.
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
      if ((side == 1 && is_constant(z) && z.back() == 0) || !has_volume(part)) continue;
      outputs.back() = side == 1 ? z : times(layer.activation(neuron).slope, z);
      descend(part, depth, inputs, outputs);
    }
  }

  const Network<double>& network_;
  Point instance_;
  std::vector<Region> regions_;
};

}  // namespace explore::test::oracle
