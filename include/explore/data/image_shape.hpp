#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "explore/core/feature.hpp"

namespace explore::detail {

/// How a model's features make up an image.
struct ImageShape {
  Index height = 0;
  Index width = 0;
  Index channels = 1;
  bool channels_first = false;

  [[nodiscard]] Index pixels() const { return height * width; }
  /// Pixels are counted row by row.
  [[nodiscard]] Index feature(Index pixel, Index channel) const {
    return channels_first ? channel * pixels() + pixel : pixel * channels + channel;
  }
};

[[nodiscard]] inline std::optional<ImageShape> image_shape_of(const std::vector<Index>& sizes) {
  const auto is_channels = [](Index size) { return size == 1 || size == 3; };
  if (sizes.size() == 2) return ImageShape{sizes[0], sizes[1]};
  if (sizes.size() != 3) return std::nullopt;
  if (is_channels(sizes[0])) return ImageShape{sizes[1], sizes[2], sizes[0], true};
  if (is_channels(sizes[2])) return ImageShape{sizes[0], sizes[1], sizes[2], false};
  return std::nullopt;
}

/// Of a model's input. Two axes alone are as often a time series with several channels, unless they are
/// equal.
[[nodiscard]] inline bool looks_like_an_image(const std::vector<Index>& sizes) {
  constexpr Index least_side = 4;
  const std::optional<ImageShape> shape = image_shape_of(sizes);
  return shape && std::min(shape->height, shape->width) >= least_side &&
         (sizes.size() == 3 || shape->height == shape->width);
}

/// @throws Error unless the features can be the pixels of that shape. `option` is for the message.
[[nodiscard]] inline ImageShape checked_image_shape(const std::vector<Index>& sizes,
                                                    const Features<double>& features,
                                                    const std::string& option) {
  std::string text;
  double count = 1;  // A product of whole numbers could overflow.
  for (const Index size : sizes) {
    text += concat(text.empty() ? "" : "x", size);
    count *= static_cast<double>(std::max<Index>(size, 0));
  }
  const std::optional<ImageShape> shape = image_shape_of(sizes);
  if (!shape)
    fail(option, " is ", text, ". Give the height and the width, with 1 or 3 channels before or after them.");
  if (count != static_cast<double>(features.size())) {
    fail(option, " is ", text, ", but the model has ", features.size(),
         " features. Give sizes that multiply to that.");
  }
  for (Index i = 0; i < std::ssize(features); ++i) {
    if (features[i].kind == FeatureKind::category)
      fail(option, ": ", mention(features, i), " is a category, and so no pixel. Leave the option out.");
  }
  return *shape;
}

}  // namespace explore::detail
