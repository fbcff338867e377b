#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace explore {

/// The ways to look at one decision (docs/pictures.md).
enum class ViewKind {
  slice,  ///< Along two features.
  plane,  ///< Along any two directions, by default the way to the nearest boundary.
  tour,   ///< That plane, turned through the other features.
  cube,   ///< The boundary's facets in three features.
  curve,  ///< The confidence along one feature.
  image,  ///< The features as pixels.
};

/// A direction, as features with their weights in range units.
using FeatureMix = std::vector<std::pair<std::string, double>>;

struct PictureOptions {
  /// The features on the axes: two, but three for a cube and one for a curve. Default: those that matter
  /// most.
  std::vector<std::string> plot{};
  std::string note{};                         ///< To say where the data comes from, for instance.
  std::string title = "Explained decisions";  ///< Of a report.
  bool show_regions = false;                  ///< A figure draws the linear regions too.
  std::function<bool()> cancelled{};          ///< What is not drawn by then stays blank.
  ViewKind view = ViewKind::slice;  ///< What a figure draws, and which of a report's views `plot` is for.
  std::vector<FeatureMix> along{};  ///< A plane's two directions. Default: those of the telling plane.
  std::size_t views = 4;            ///< So many of a report's most fragile rows get the views beside slices.
};

}  // namespace explore
