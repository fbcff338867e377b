#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/captions.hpp"
#include "explore/present/layout.hpp"
#include "explore/present/phrases.hpp"
#include "explore/present/pixels.hpp"

// Where the features are pixels, the terminal sketches them and lists only those that matter most.
namespace explore::detail {

inline constexpr std::size_t most_listed_pixels = 5;

[[nodiscard]] inline bool is_image(const Telling& told) {
  return DataAccess::image(told.asked.study->data).has_value();
}

[[nodiscard]] inline std::string unlisted_pixels_note(const Telling& told, std::size_t count) {
  const bool is_program = told.asked.names.option.style == OptionStyle::flags;
  return concat("and ", count, " more, which ", is_program ? "--json lists" : "the records list");
}

/// An aligned table in which the rows from `first` on are the features'. Of an image it keeps those of the
/// greatest `sizes`, the greatest first.
[[nodiscard]] inline std::string feature_table(const Telling& told, std::string_view alignment,
                                               const std::vector<Names>& rows, const Vector<double>& sizes,
                                               Index first = 1) {
  if (!is_image(told)) return aligned(alignment, rows);
  std::vector<Index> order = by_weight(sizes);
  order.resize(std::min(order.size(), most_listed_pixels));
  std::vector<Names> kept(rows.begin(), rows.begin() + first);
  for (const Index i : order) kept.push_back(rows[first + i]);
  const std::size_t lines_before_note = kept.size();
  kept.insert(kept.end(), rows.begin() + first + sizes.size(), rows.end());
  if (kept.size() == 1) return "";
  std::string text = aligned(alignment, kept);
  std::size_t place = 0;
  for (std::size_t line = 0; line < lines_before_note; ++line) place = text.find('\n', place) + 1;
  const std::size_t rest = sizes.size() - order.size();
  return rest == 0 ? text : text.insert(place, concat("  ", unlisted_pixels_note(told, rest), "\n"));
}

/// A character for each pixel, row by row.
[[nodiscard]] inline std::string sketch_of(const PixelLayer& layer, const ImageShape& shape,
                                           Interval<double> range) {
  constexpr std::string_view shades = " .:o*#@";
  const Vector<double> sums = sums_by_pixel(shape, layer.values);
  const double greatest = sums.cwiseAbs().maxCoeff();
  std::string cells;
  for (const double sum : sums) {
    if (std::isnan(sum)) {
      cells += '?';
    } else if (layer.is_signed) {
      cells += std::abs(sum) <= greatest / 4 ? ' ' : sum > 0 ? '+' : '-';
    } else {
      const double share =
          (sum / static_cast<double>(shape.channels) - range.lower) / (range.upper - range.lower);
      cells += shades[std::lround(std::clamp(share, 0.0, 1.0) * (shades.size() - 1))];
    }
  }
  return cells;
}

/// The image and what is known of its pixels, side by side, as far as they fit on a page. Empty for other
/// models.
[[nodiscard]] inline std::string image_sketches(const Telling& told) {
  constexpr Index page_width = 98;
  constexpr Index most_rows = 32;
  const std::optional<ImageShape>& shape = DataAccess::image(told.asked.study->data);
  if (!shape || shape->height > most_rows || shape->width + 4 > page_width) return "";
  std::vector<PixelLayer> layers = pixel_layers(told.answer);
  // Two characters make a pixel about square.
  const Index repeats = (2 * shape->width + 4) * std::ssize(layers) <= page_width + 2 ? 2 : 1;
  const auto fitting = static_cast<std::size_t>((page_width + 2) / (repeats * shape->width + 4));
  if (layers.size() > fitting)
    std::erase_if(layers, [](const PixelLayer& one) { return one.key == "counterfactual"; });
  layers.resize(std::min(layers.size(), fitting));
  std::vector<Names> rows(shape->height + 1);
  for (const PixelLayer& layer : layers) {
    const std::string cells = sketch_of(layer, *shape, pixel_range(told.features, told.x));
    rows[0].emplace_back(layer.title);
    for (Index row = 0; row < shape->height; ++row) {
      std::string line;
      for (const char cell : cells.substr(row * shape->width, shape->width)) line.append(repeats, cell);
      rows[row + 1].push_back(concat("|", line, "|"));
    }
  }
  const bool has_signs = layers.back().is_signed;
  return concat("\n", aligned(std::string(layers.size(), 'l'), rows),
                has_signs ? paragraph("+ and - mark what is over a quarter of that sketch's greatest.") : "");
}

}  // namespace explore::detail
