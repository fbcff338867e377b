#pragma once

#include <variant>
#include <vector>

#include "explore/sensitivity/probabilities.hpp"
#include "explore/study/resolver.hpp"

namespace explore::detail {

/// The neighbourhood that a request asks for, as one type that meets the concept.
class ChosenNeighbourhood {
 public:
  using Shape = std::variant<Cuboid, GivenBox, Gaussian, Ball, Histograms>;

  /// The resolver's data must outlive this.
  ChosenNeighbourhood(const Resolver& names, const Request& request)
      : features_(&names.data().features()),
        varying_(names.features("features", request.features)),
        shape_(shape_of(names, request)) {
    if (std::holds_alternative<GivenBox>(shape_) || std::holds_alternative<Histograms>(shape_)) return;
    // The others check their sizes when they are laid around an instance, and any will do.
    const Vector<double> origin = Vector<double>::Zero(std::ssize(*features_));
    (void)density(origin, {origin, origin});
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// Empty means all.
  [[nodiscard]] const std::vector<Index>& varying() const { return varying_; }

  [[nodiscard]] Density<double> density(const Vector<double>& x, const Box<double>& domain) const {
    return std::visit(
        [&]<class Chosen>(const Chosen& chosen) -> Density<double> {
          if constexpr (std::same_as<Chosen, GivenBox>) {
            return {uniform_on(only_varying(*features_, chosen.at(x), x, varying_))};
          } else {
            return chosen.density(x, only_varying(*features_, domain, x, varying_));
          }
        },
        shape_);
  }

  [[nodiscard]] Density<double> around(const Vector<double>& x) const {
    return density(x, domain_around(*features_, x));
  }

 private:
  [[nodiscard]] static Shape shape_of(const Resolver& names, const Request& request) {
    Names given;
    if (!request.radius.empty()) given.push_back(names.option("radius"));
    if (!request.box.empty()) given.push_back(names.option("box"));
    if (!request.gaussian.empty()) given.push_back(names.option("gaussian"));
    if (request.ball) given.push_back(names.option("ball"));
    if (!request.histogram.empty()) given.push_back(names.option("histogram"));
    if (given.size() > 1) fail(listed(given), " each give a neighbourhood. Keep one.");

    if (!request.box.empty()) return GivenBox(names.data().features(), request.box, names.option("box"));
    if (!request.gaussian.empty())
      return Gaussian{names.for_each("gaussian", request.gaussian, Gaussian{}.deviations[0])};
    if (request.ball) return Ball{*request.ball};
    if (!request.histogram.empty()) return histograms_of(names, request);
    Cuboid cuboid{{}, {}};
    for (const Radius& radius : names.for_each("radius", request.radius, Radius(Cube{}.radius))) {
      cuboid.down.push_back(radius.down);
      cuboid.up.push_back(radius.up);
    }
    return cuboid;
  }

  [[nodiscard]] static Histograms histograms_of(const Resolver& names, const Request& request) {
    Histograms histograms{std::vector<Histograms::Bins>(names.feature_names().size())};
    for (const ErrorHistogram& given : request.histogram)
      histograms.errors[names.feature("histogram", given.feature)] = {given.edges, given.weights};
    return histograms;
  }

  const Features<double>* features_;
  std::vector<Index> varying_;
  Shape shape_;
};

}  // namespace explore::detail
