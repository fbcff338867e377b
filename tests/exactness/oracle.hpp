#pragma once

// Region counts, class volumes and distances of a small network, in rational arithmetic. It shares no
// geometry with the library, lists no vertices, and has no tolerance: everything follows from Lasserre's
// recursion for volumes, a textbook simplex tableau, and trying sets of tight constraints.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "exactness/rational/distances.hpp"
#include "exactness/rational/linear_programs.hpp"
#include "exactness/rational/volumes.hpp"
#include "explore/model/network.hpp"

namespace explore::test::oracle {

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
