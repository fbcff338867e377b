#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "explore/view/slice.hpp"
#include "explore/view/text.hpp"

// What a picture consists of. The SVG and the report both draw from this, and know nothing of the methods.
// Places are in the slice's window as the unit square, and sizes are in pixels.
namespace explore::detail {

struct Pen {
  std::string fill = "none";
  std::string stroke = "none";
  double width = 0;
  std::string dash{};
  double opacity = 1;
};

/// A shape of fixed size: SVG path data around (0, 0), with y downwards.
struct Glyph {
  Pen pen;
  std::string path;
};

/// Either `lines`, which grow with the zoom and are closed if the pen fills, or a glyph at `at`.
struct Mark {
  std::string_view layer;
  Glyph glyph;
  PlanePoint at{};
  std::vector<Polygon> lines{};
};

/// Where a label may go: its box lies to one side of `at`, by -1, 0 or 1 along each axis.
struct Place {
  PlanePoint at;
  PlanePoint side{};
  double gap = 5;
  PlanePoint shift{};  ///< In pixels. Moves `at` to the tip of a glyph.
};

struct Label {
  static constexpr double font_size = 11.5;
  static constexpr double line_height = 14;
  static constexpr double near_gap = 15;  ///< From further away, a thin line leads to the place.

  std::string_view layer;
  std::vector<std::string> lines;
  std::string colour;
  std::vector<Place> places;  ///< The best first.
  bool names_area = false;    ///< It has no plate behind it, and is left out rather than cross a line.
  double clearance = 1;       ///< How far short of the place its thin line stops.

  [[nodiscard]] PlanePoint size() const {
    double width = 0;
    for (const std::string& line : lines) width = std::max(width, text_width(line, font_size));
    return {width + 8, line_height * static_cast<double>(lines.size()) + 4};
  }
};

/// One entry of the legend. Its swatch is 28 pixels wide.
struct Key {
  std::string_view layer;
  std::string title;
  std::string text;
  std::vector<Glyph> swatch;
};

/// A square part of the window.
struct View {
  PlanePoint corner;
  double size = 1;

  /// In a panel of `pixels` a side, with y upwards.
  [[nodiscard]] PlanePoint place(PlanePoint p, double pixels) const { return pixels / size * (p - corner); }
  [[nodiscard]] bool holds(PlanePoint p) const {
    const PlanePoint q = place(p, 1);
    return q.x >= 0 && q.x <= 1 && q.y >= 0 && q.y <= 1;
  }
};

struct Scene {
  static constexpr double pixels = 520;  ///< The side of the panel that labels are placed for.
  static constexpr double inset_pixels = 150;

  View view{};
  std::optional<View> close_up{};  ///< Where the nearest boundary is too near to make out in `view`.
  PlanePoint inset{};              ///< The lower left corner of the close-up in the panel, in pixels.
  std::vector<Mark> ground{};      ///< Below the data.
  std::vector<Mark> data{};
  std::vector<Mark> marks{};  ///< Above the data.
  std::vector<Label> labels{};
  std::vector<Key> keys{};
};

namespace ink {
inline constexpr const char* text = "#1b2430";
inline constexpr const char* soft = "#55606e";
inline constexpr const char* paper = "#ffffff";
inline constexpr const char* shap = "#c2187a";
inline constexpr const char* lime = "#00794c";
inline constexpr const char* anchor = "#3b2fa8";
inline constexpr const char* rule = "#8a3b00";
}  // namespace ink

/// Of red, green and blue from 0 to 255.
[[nodiscard]] inline std::string colour_text(const std::array<double, 3>& channels) {
  std::string text = "#";
  for (const double channel : channels) {
    const long level = std::lround(channel);
    text += {"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]};
  }
  return text;
}

/// Class k's colour, mixed with white where `strength` is under 1, and with black where it is over.
/// The ten are from M. Petroff's "Accessible Color Sequences for Data Visualization".
[[nodiscard]] inline std::string class_colour(Index k, double strength = 1) {
  constexpr std::array<unsigned, 10> colours{0x3f90da, 0xffa90e, 0xbd1f01, 0x94a4a2, 0x832db6,
                                             0xa96b59, 0xe76300, 0xb9ac70, 0x717581, 0x92dadd};
  const auto channel = [&](unsigned shift) {
    const double full = colours[static_cast<std::size_t>(k) % colours.size()] >> shift & 0xFFU;
    return strength <= 1 ? std::lerp(255.0, full, strength) : full / strength;
  };
  return colour_text({channel(16), channel(8), channel(0)});
}

/// Equal tints would run together, so each has the strength that keeps the closest two furthest apart in
/// CIELAB, under normal vision and simulated protanopia, deuteranopia and tritanopia.
[[nodiscard]] inline std::string area_colour(Index k) {
  constexpr std::array<double, 10> strengths{0.4, 0.35, 0.3, 0.55, 0.45, 0.6, 0.55, 0.3, 0.6, 0.5};
  return class_colour(k, strengths[static_cast<std::size_t>(k) % strengths.size()]);
}

[[nodiscard]] inline std::string pixel_text(double value) {
  return concat(std::round(value * 100) / 100 + 0.0);
}

/// Path data for points whose y runs upwards.
[[nodiscard]] inline std::string path_of(const Polygon& points, bool closed) {
  std::string path;
  for (const PlanePoint p : points)
    path += concat(path.empty() ? "M" : " ", pixel_text(p.x), " ", pixel_text(-p.y));
  return closed ? path + "Z" : path;
}

[[nodiscard]] inline std::string circle(double r) {
  return concat("M", -r, " 0a", r, " ", r, " 0 1 0 ", 2 * r, " 0a", r, " ", r, " 0 1 0 ", -2 * r, " 0Z");
}

/// `corners` points on a circle, the first `turn` of a full turn past the top. A star dents each side.
[[nodiscard]] inline Polygon regular(int corners, double radius, double turn = 0, bool star = false) {
  Polygon points;
  const int count = star ? 2 * corners : corners;
  for (int k = 0; k < count; ++k) {
    const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(k) / count);
    points.push_back((star && k % 2 == 1 ? 0.5 : 1) * radius * PlanePoint{-std::sin(angle), std::cos(angle)});
  }
  return points;
}

/// A polygon that is given along the x axis, turned to point along the unit vector `way`.
[[nodiscard]] inline Polygon turned(Polygon points, PlanePoint way) {
  for (PlanePoint& p : points) p = p.x * way + p.y * PlanePoint{-way.y, way.x};
  return points;
}

/// An observation of class k. Shape repeats what colour says.
[[nodiscard]] inline Glyph dot_glyph(Index k) {
  const auto shape = [](int corners, double radius, double turn = 0, bool star = false) {
    return path_of(regular(corners, radius, turn, star), true);
  };
  static const std::array<std::string, 10> shapes{
      circle(3.2),          shape(4, 4.1, 0.125),
      shape(3, 4.7),        shape(3, 4.7, 0.5),
      shape(5, 5, 0, true), "M-1.5-4.4H1.5V-1.5H4.4V1.5H1.5V4.4H-1.5V1.5H-4.4V-1.5H-1.5Z",
      shape(3, 4.7, 0.25),  "M-4.5-1.8H4.5V1.8H-4.5Z",
      shape(3, 4.7, 0.75),  "M-1.8-4.5H1.8V4.5H-1.8Z"};
  return {{class_colour(k), class_colour(k, 1.7), 0.7}, shapes[static_cast<std::size_t>(k) % shapes.size()]};
}

[[nodiscard]] inline Glyph wrong_glyph() {
  return {{"none", ink::text, 0.9}, "M-4-4 4 4M-4 4 4-4"};
}

[[nodiscard]] inline Pen region_pen() {
  return {"none", ink::text, 0.5, "", 0.22};
}

}  // namespace explore::detail
