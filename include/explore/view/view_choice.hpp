#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/study/resolver.hpp"
#include "explore/view/facets.hpp"
#include "explore/view/picture_options.hpp"

namespace explore::detail {

/// What the user has chosen for each view, by the model's positions. The rest goes by what matters most.
struct ViewChoice {
  std::optional<FeaturePair> pair{};
  std::optional<Directions<double>> directions{};
  std::optional<FeatureTriple> triple{};
  std::optional<Index> feature{};  ///< Of the curve.
  std::optional<ImageShape> image{};
};

/// `field` is the option that names it.
[[nodiscard]] inline Index numeric_feature(const Resolver& names, std::string_view field,
                                           const std::string& name) {
  const Index i = names.feature(field, name);
  if (names.data().features()[i].kind == FeatureKind::category)
    fail(names.option(field), ": ", in_quotes(name),
         " is a category, so it has no axis. Give numeric features.");
  return i;
}

[[nodiscard]] inline std::vector<Index> plotted_features(const Resolver& names,
                                                         const PictureOptions& options) {
  const std::string option = names.option("plot");
  if (options.view == ViewKind::plane || options.view == ViewKind::tour || options.view == ViewKind::image) {
    fail(option, " is for a slice, a cube or a curve. Leave it out",
         options.view == ViewKind::plane
             ? concat(", or give two directions with ", names.option("along"), ".")
             : ".");
  }
  const std::size_t wanted = options.view == ViewKind::curve ? 1 : options.view == ViewKind::cube ? 3 : 2;
  constexpr std::array forms{"one for a curve", "two, as in A,B", "three for a cube, as in A,B,C"};
  if (options.plot.size() != wanted)
    fail(option, " names ", counted(options.plot.size(), "feature"), ". Give ", forms.at(wanted - 1), ".");
  if (options.view == ViewKind::curve) return {names.feature("plot", options.plot[0])};
  std::vector<Index> axes;
  for (const std::string& name : options.plot) {
    axes.push_back(numeric_feature(names, "plot", name));
    if (std::count(axes.begin(), axes.end(), axes.back()) > 1)
      fail(option, " names ", in_quotes(name), " twice. Give different features.");
  }
  return axes;
}

[[nodiscard]] inline Directions<double> directions_along(const Resolver& names,
                                                         const std::vector<FeatureMix>& along) {
  if (along.size() != 2)
    fail(names.option("along"), " gives ", counted(along.size(), "direction"),
         ". Give two, the horizontal one first.");
  Directions<double> directions;
  for (const int axis : {0, 1}) {
    directions[axis].setZero(std::ssize(names.feature_names()));
    for (const auto& [name, weight] : along[axis])
      directions[axis][numeric_feature(names, "along", name)] += weight;
  }
  return directions;
}

/// @throws Error if the options do not fit the data.
[[nodiscard]] inline ViewChoice choice_of(const Resolver& names, const PictureOptions& options) {
  ViewChoice choice{.image = DataAccess::image(names.data())};
  if (options.view == ViewKind::image && !choice.image)
    fail("the features are not known to be pixels. Give their height and width with ", names.option("image"),
         ".");
  if (!options.along.empty()) choice.directions = directions_along(names, options.along);
  if (options.plot.empty()) return choice;
  const std::vector<Index> axes = plotted_features(names, options);
  if (axes.size() == 1) choice.feature = axes[0];
  if (axes.size() == 2) choice.pair = {axes[0], axes[1]};
  if (axes.size() == 3) choice.triple = {axes[0], axes[1], axes[2]};
  return choice;
}

}  // namespace explore::detail
