#pragma once

#include <variant>
#include <vector>

#include "explore/sensitivity/probabilities.hpp"
#include "explore/study/resolver.hpp"

namespace explore::detail {

/// The neighbourhood that a request asks for, as one type that meets the concept.
class ChosenNeighbourhood {
 public:
  using Shape = std::variant<Cuboid, GivenBox, Gaussian, Ball, Histograms, Relative>;

  /// `features` are those for the request. They and `names` must outlive this.
  ChosenNeighbourhood(const Resolver& names, const Features<double>& features, const Request& request)
      : names_(&names),
        features_(&features),
        varying_(names.varying(request)),
        shape_(shape_of(names, features, request)) {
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
            return keeping_whole<double>(integers_of(*features_),
                                         {uniform_on(only_varying(*features_, chosen.at(x), x, varying_))});
          } else {
            const Box<double> limits = std::same_as<Chosen, Relative> ? stated_part(x, domain) : domain;
            return placed(chosen, *features_, x, only_varying(*features_, limits, x, varying_));
          }
        },
        shape_);
  }

  [[nodiscard]] Density<double> around(const Vector<double>& x) const {
    return density(x, domain_around(*features_, x));
  }

 private:
  /// The domain without the ends that were only inferred, which must not cut an error of a stated size short.
  /// A flag has no values but its two.
  [[nodiscard]] Box<double> stated_part(const Vector<double>& x, Box<double> domain) const {
    for (Index i = 0; i < x.size(); ++i) {
      if (!has_axis((*features_)[i]) || std::isnan(x[i]) || !names_->has_inferred_range(i)) continue;
      if (DataAccess::is_flag(names_->data(), i)) continue;
      domain.lower[i] = -infinity<double>;
      domain.upper[i] = infinity<double>;
    }
    return domain;
  }

  /// A Cuboid or a Relative.
  template <class Sides>
  [[nodiscard]] static Sides sides_of(const Resolver& names, std::string_view field,
                                      const PerFeature<Radius>& given) {
    Sides sides{{}, {}};
    for (const Radius& radius : names.for_each(field, given, Radius(Cube{}.radius))) {
      sides.down.push_back(radius.down);
      sides.up.push_back(radius.up);
    }
    return sides;
  }

  [[nodiscard]] static Shape shape_of(const Resolver& names, const Features<double>& features,
                                      const Request& request) {
    Names given;
    if (!request.radius.empty()) given.push_back(names.option("radius"));
    if (!request.relative.empty()) given.push_back(names.option("relative"));
    if (!request.box.empty()) given.push_back(names.option("box"));
    if (!request.gaussian.empty()) given.push_back(names.option("gaussian"));
    if (request.ball) given.push_back(names.option("ball"));
    if (!request.histogram.empty()) given.push_back(names.option("histogram"));
    if (given.size() > 1) fail(listed(given), " each give a neighbourhood. Keep one.");

    if (!request.box.empty()) return GivenBox(features, request.box, names.option);
    if (!request.gaussian.empty())
      return Gaussian{names.for_each("gaussian", request.gaussian, Gaussian{}.deviations[0])};
    if (request.ball) return Ball{*request.ball};
    if (!request.histogram.empty()) return histograms_of(names, request);
    if (!request.relative.empty()) return sides_of<Relative>(names, "relative", request.relative);
    return sides_of<Cuboid>(names, "radius", request.radius);
  }

  [[nodiscard]] static Histograms histograms_of(const Resolver& names, const Request& request) {
    Histograms histograms{std::vector<Histograms::Bins>(names.feature_names().size())};
    for (const ErrorHistogram& given : request.histogram)
      histograms.errors[names.feature("histogram", given.feature)] = {given.edges, given.weights};
    return histograms;
  }

  const Resolver* names_;
  const Features<double>* features_;
  std::vector<Index> varying_;
  Shape shape_;
};

}  // namespace explore::detail
