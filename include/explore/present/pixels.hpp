#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "explore/data/image_shape.hpp"
#include "explore/study/findings.hpp"

// The findings that have a value for each pixel. The terminal and the pictures show the same ones.
namespace explore::detail {

struct PixelLayer {
  std::string_view key;
  std::string_view title;
  Vector<double> values;  ///< For each feature.
  bool is_signed = true;  ///< Otherwise it is an image itself.
};

[[nodiscard]] inline std::vector<PixelLayer> pixel_layers(const Findings<double>& f) {
  std::vector<PixelLayer> layers{{"image", "Image", f.x, false}};
  if (f.counterfactuals && !f.counterfactuals->counterfactuals.empty()) {
    const Counterfactual<double>& other = f.counterfactuals->counterfactuals[0];
    layers.push_back({"counterfactual", "Counterfactual", other.point, false});
    layers.push_back({"difference", "Difference", other.direction});
  } else if (f.nearest && f.nearest->boundary) {
    layers.push_back({"step", "Nearest step", f.nearest->boundary->direction});
  }
  if (f.shap) layers.push_back({"shap", "SHAP", f.shap->values});
  if (f.lime) layers.push_back({"lime", "LIME", f.lime->weights});
  return layers;
}

/// One scale for all pixels, of some width, that holds their ranges and this image.
[[nodiscard]] inline Interval<double> pixel_range(const Features<double>& features, const Vector<double>& x) {
  Interval<double> range{infinity<double>, -infinity<double>};
  for (Index i = 0; i < x.size(); ++i) {
    range.lower = std::fmin(range.lower, std::fmin(features[i].min, x[i]));
    range.upper = std::fmax(range.upper, std::fmax(features[i].max, x[i]));
  }
  if (range.lower > range.upper) return {0, 1};
  return {range.lower, range.lower < range.upper ? range.upper : range.lower + 1};
}

/// Over each pixel's channels.
[[nodiscard]] inline Vector<double> sums_by_pixel(const ImageShape& shape, const Vector<double>& values) {
  Vector<double> sums = Vector<double>::Zero(shape.pixels());
  for (Index pixel = 0; pixel < shape.pixels(); ++pixel) {
    for (Index c = 0; c < shape.channels; ++c) sums[pixel] += values[shape.feature(pixel, c)];
  }
  return sums;
}

}  // namespace explore::detail
