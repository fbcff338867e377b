#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "explore/view/marks.hpp"

namespace explore::detail {

/// The words around a figure.
struct Caption {
  std::string title;
  std::string subtitle;
  std::vector<std::string> classes;
  std::string note;
};

/// A page of SVG 1.1 with plain attributes, which editors and converters all read. Its y runs downwards, and
/// it is as high as its text reaches.
class Sheet {
 public:
  static constexpr double margin = 18;
  static constexpr double legend_width = 330;
  static constexpr std::string_view soft = R"( fill="#55606e")";
  static constexpr std::string_view bold = R"( font-weight="bold")";
  static constexpr std::string_view centred = R"( text-anchor="middle")";
  static constexpr std::string_view flush_right = R"( text-anchor="end")";

  /// An attribute that turns a text clockwise.
  [[nodiscard]] static std::string turned_about(PlanePoint pivot, double degrees) {
    return concat(" transform=\"rotate(", pixel_text(degrees), " ", pixel_text(pivot.x), " ",
                  pixel_text(pivot.y), ")\"");
  }

  /// Writes the heading over content that ends at `right`, and gives the top of the room below.
  double begin(const Caption& caption, double right) {
    width_ = right + margin;
    const double below_title = paragraph(margin, margin + 14, caption.title, 17, width_ - 2 * margin, bold);
    return std::ceil(paragraph(margin, below_title - 2, caption.subtitle, 12.5, width_ - 2 * margin, soft) +
                     2);
  }

  [[nodiscard]] std::string finish(const Caption& caption) {
    paragraph(margin, bottom_ + 24, caption.note, 12, width_ - 2 * margin, soft);
    const double height = std::ceil(bottom_ + 3 + margin);
    return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")",
                  numbers({{"width", width_}, {"height", height}}), R"( viewBox="0 0 )", width_, " ", height,
                  R"(" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" fill=")", ink::text,
                  R"(" stroke-linecap="round" stroke-linejoin="round">)", "\n<title>",
                  xml_text(caption.title), "</title>\n<rect",
                  numbers({{"width", width_}, {"height", height}}), " fill=\"#ffffff\"/>\n", svg_,
                  "</svg>\n");
  }

  void draw(const Glyph& glyph, PlanePoint at) {
    const Pen& pen = glyph.pen;
    svg_ +=
        concat("<path transform=\"translate(", pixel_text(at.x), " ", pixel_text(at.y), ")\" fill=\"",
               pen.fill, "\" stroke=\"", pen.stroke, "\"", numbers({{"stroke-width", pen.width}}),
               pen.dash.empty() ? "" : concat(" stroke-dasharray=\"", pen.dash, "\""),
               pen.opacity == 1 ? "" : numbers({{"opacity", pen.opacity}}), " d=\"", glyph.path, "\"/>\n");
  }

  void text(double x, double y, std::string_view content, double size, std::string_view attributes) {
    bottom_ = std::max(bottom_, y);
    svg_ += concat("<text", numbers({{"x", x}, {"y", y}, {"font-size", size}}), attributes, ">",
                   xml_text(content), "</text>\n");
  }

  /// Gives the baseline after its last.
  double paragraph(double x, double y, std::string_view content, double size, double width,
                   std::string_view attributes) {
    for (const std::string& line : wrapped(content, size, width)) {
      text(x, y, line, size, attributes);
      y += 1.25 * size;
    }
    return y;
  }

  /// Until end_clip, places are from `origin`, and only what lies within `frame` shows.
  void begin_clip(std::string_view id, std::string_view frame, PlanePoint origin) {
    svg_ += concat("<g transform=\"translate(", pixel_text(origin.x), " ", pixel_text(origin.y),
                   ")\">\n<clipPath id=\"", id, "\"><path d=\"", frame,
                   "\"/></clipPath>\n<g clip-path=\"url(#", id, ")\">\n");
  }
  void end_clip() { svg_ += "</g>\n</g>\n"; }

  /// Of a plot that shows `seen` in `frame`, whose lower corner is its top left on the page.
  void write_axes(const Window& frame, const Window& seen, const std::vector<Tick>& columns,
                  const std::vector<Tick>& rows, const std::array<std::string, 2>& names) {
    const Pen pen{"none", ink::soft, 1};
    const PlanePoint size = frame.upper - frame.lower;
    for (const Tick& tick : columns) {
      const double x = frame.lower.x + size.x * to_unit(seen, {tick.value, 0}).x;
      draw({pen, "M0 0V5"}, {x, frame.upper.y});
      text(x, frame.upper.y + 19, tick.text, 12, centred);
    }
    for (const Tick& tick : rows) {
      const double y = frame.upper.y - size.y * to_unit(seen, {0, tick.value}).y;
      draw({pen, "M0 0H-5"}, {frame.lower.x, y});
      text(frame.lower.x - 8, y + 4, tick.text, 12, flush_right);
    }
    text(frame.lower.x + size.x / 2, frame.upper.y + 42, shortened(names[0], 14, size.x), 14, centred);
    text(-frame.lower.y - size.y / 2, margin + 10, shortened(names[1], 14, size.y), 14,
         R"svg( text-anchor="middle" transform="rotate(-90)")svg");
  }

  void write_legend(PlanePoint corner, const std::vector<std::string>& classes,
                    const std::vector<Key>& keys) {
    const double left = corner.x;
    double x = 0;
    double y = corner.y + 8;
    for (Index k = 0; k < std::ssize(classes); ++k) {
      const std::string name = shortened(classes[k], 12, legend_width - 28);
      const double width = 25 + text_width(name, 12);
      if (x > 0 && x + width > legend_width) {
        x = 0;
        y += 21;
      }
      draw({{area_colour(k)}, "M-10-8H10V8H-10Z"}, {left + x + 10, y});
      draw(dot_glyph(k), {left + x + 10, y});
      text(left + x + 25, y + 4, name, 12, "");
      x += width + 11;
    }
    y += 32;
    for (const Key& key : keys) {
      for (const Glyph& glyph : key.swatch) draw(glyph, {left + 14, y + 1});
      y = paragraph(left + 38, y, key.title, 12, legend_width - 50, bold);
      y = paragraph(left + 38, y - 0.5, key.text, 11.5, legend_width - 38, soft) + 7;
    }
  }

 private:
  [[nodiscard]] static std::string numbers(
      std::initializer_list<std::pair<std::string_view, double>> values) {
    std::string text;
    for (const auto& [name, value] : values) text += concat(" ", name, "=\"", pixel_text(value), "\"");
    return text;
  }

  std::string svg_;
  double width_ = 0;
  double bottom_ = 0;
};

}  // namespace explore::detail
