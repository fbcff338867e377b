#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/view/scene.hpp"

namespace explore {

template <std::floating_point Scalar>
struct FigureOptions {
  std::optional<FeaturePair> pair{};  ///< Default: the two features that matter most.
  std::vector<Observation<Scalar>> data{};
  std::string note{};    ///< Printed under the picture, to say where the data comes from, for instance.
  bool regions = false;  ///< Draw the linear regions too.
  Budget budget{};
  Engine engine{};
};

namespace detail {

/// Puts the classes' areas under a scene's ground, and the regions if they are wanted.
inline void add_areas(Scene& scene, const Slice& plane, bool regions) {
  std::vector<Mark> under;
  for (Index k = 0; k < std::ssize(plane.areas); ++k)
    under.push_back({"", {{area_colour(k)}, ""}, {}, to_unit(plane.window, plane.areas[k])});
  if (regions) {
    under.push_back({"regions", {region_pen(), ""}});
    for (const Slice::Region& region : plane.regions) {
      Polygon& outline = under.back().lines.emplace_back(to_unit(plane.window, region.polygon));
      outline.push_back(outline.front());
    }
  } else {
    std::erase_if(scene.keys, [](const Key& key) { return key.layer == "regions"; });
  }
  scene.ground.insert(scene.ground.begin(), under.begin(), under.end());
}

/// Writes a scene as SVG 1.1 with plain attributes, which editors and converters all read.
class Figure {
 public:
  /// `scene` must outlive this.
  explicit Figure(const Scene& scene) : scene_(&scene) {}

  [[nodiscard]] std::string write(std::string_view title, std::string_view subtitle, const Slice& plane,
                                  std::array<std::string, 2> axes, const std::vector<std::string>& classes,
                                  std::string_view note) {
    const View& view = scene_->view;
    const Window& window = plane.window;
    const Window seen{to_raw(window, view.corner),
                      to_raw(window, view.corner + PlanePoint{view.size, view.size})};
    const std::vector<Tick> rows = round_ticks(seen.lower.y, seen.upper.y, 9, plane.whole[1]);
    std::vector<Tick> columns = round_ticks(seen.lower.x, seen.upper.x, 9, plane.whole[0]);
    if (!columns.empty() && columns.back().text.size() > 6)
      columns = round_ticks(seen.lower.x, seen.upper.x, 5, plane.whole[0]);
    double widest = 0;
    for (const Tick& tick : rows) widest = std::max(widest, text_width(tick.text, 12));
    left_ = std::ceil(margin + 30 + widest);
    const double legend = left_ + side + 26;
    const double width = legend + legend_width + margin;

    top_ = paragraph(margin, margin + 14, title, 17, width - 2 * margin, R"( font-weight="bold")");
    top_ = std::ceil(paragraph(margin, top_ - 2, subtitle, 12.5, width - 2 * margin, soft) + 2);
    panel("view", view, {left_, top_ + side}, side);
    for (const Label& label : scene_->labels) write_label(label);
    if (scene_->close_up) write_close_up(*scene_->close_up);
    write_axes(seen, columns, rows, axes);
    double bottom = std::max(top_ + side + 50, write_legend(legend, classes));
    if (!note.empty()) bottom = paragraph(margin, bottom + 18, note, 12, width - 2 * margin, soft) - 12;
    const double height = std::ceil(bottom + margin);
    return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img")",
                  numbers({{"width", width}, {"height", height}}), R"( viewBox="0 0 )", width, " ", height,
                  R"(" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" fill=")", ink::text,
                  R"(" stroke-linecap="round" stroke-linejoin="round">)", "\n<title>", xml_text(title),
                  "</title>\n<rect", numbers({{"width", width}, {"height", height}}), " fill=\"#ffffff\"/>\n",
                  svg_, "</svg>\n");
  }

 private:
  static constexpr double side = Scene::pixels;
  static constexpr double margin = 18;
  static constexpr double legend_width = 330;
  static constexpr std::string_view soft = R"( fill="#55606e")";

  [[nodiscard]] static std::string numbers(
      std::initializer_list<std::pair<std::string_view, double>> values) {
    std::string text;
    for (const auto& [name, value] : values) text += concat(" ", name, "=\"", pixel_text(value), "\"");
    return text;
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

  /// `origin` is the panel's lower left corner on the page.
  void panel(std::string_view id, const View& view, PlanePoint origin, double pixels) {
    const std::string frame = path_of(rectangle({0, 0}, {pixels, pixels}), true);
    svg_ += concat("<g transform=\"translate(", pixel_text(origin.x), " ", pixel_text(origin.y),
                   ")\">\n<clipPath id=\"", id, "\"><path d=\"", frame,
                   "\"/></clipPath>\n<g clip-path=\"url(#", id, ")\">\n");
    draw({{ink::paper}, frame}, {});
    for (const std::vector<Mark>* marks : {&scene_->ground, &scene_->data, &scene_->marks}) {
      for (const Mark& mark : *marks) {
        if (pixels < side && (mark.layer == "shap" || mark.layer == "data")) continue;  // They would fill it.
        if (!mark.glyph.path.empty()) {
          const PlanePoint at = view.place(mark.at, pixels);
          if (view.holds(mark.at)) draw(mark.glyph, {at.x, -at.y});
          continue;
        }
        Glyph shape{mark.glyph.pen, ""};
        for (Polygon line : mark.lines) {
          for (PlanePoint& p : line) p = view.place(p, pixels);
          shape.path += path_of(line, shape.pen.fill != "none");
        }
        if (!shape.path.empty()) draw(shape, {});
      }
    }
    svg_ += "</g>\n";
    draw({{"none", ink::soft, 1}, frame}, {});
    svg_ += "</g>\n";
  }

  void write_label(const Label& label) {
    if (label.places.empty()) return;
    const Window box = label_box(label.places[0], label.size(), scene_->view);
    if (const Polygon leader = leader_of(label, scene_->view); !leader.empty())
      draw({{"none", label.colour, 0.7}, path_of(leader, false)}, {left_, top_ + side});
    if (!label.names_area)
      draw({{ink::paper, ink::paper, 2, "", 0.88}, path_of(rectangle(box.lower, box.upper), true)},
           {left_, top_ + side});
    double y = top_ + side - box.upper.y - 1;
    for (const std::string& line : label.lines) {
      text(left_ + (box.lower.x + box.upper.x) / 2, y += Label::line_height, line, Label::font_size,
           concat(R"( text-anchor="middle" fill=")", label.colour, "\"",
                  label.names_area ? R"( font-weight="bold")" : ""));
    }
  }

  void write_close_up(const View& close_up) {
    constexpr double size = Scene::inset_pixels;
    const PlanePoint origin{left_ + scene_->inset.x, top_ + side - scene_->inset.y};
    draw({{ink::paper, ink::paper, 6}, path_of(rectangle({0, 0}, {size, size + 15}), true)}, origin);
    panel("close-up", close_up, origin, size);
    text(origin.x, origin.y - size - 5,
         concat("Close-up, ×", significant(scene_->view.size / close_up.size * size / side, 2)), 11, soft);
  }

  void write_axes(const Window& seen, const std::vector<Tick>& columns, const std::vector<Tick>& rows,
                  const std::array<std::string, 2>& names) {
    const Pen pen{"none", ink::soft, 1};
    for (const Tick& tick : columns) {
      const double x = left_ + side * to_unit(seen, {tick.value, 0}).x;
      draw({pen, "M0 0V5"}, {x, top_ + side});
      text(x, top_ + side + 19, tick.text, 12, R"( text-anchor="middle")");
    }
    for (const Tick& tick : rows) {
      const double y = top_ + side * (1 - to_unit(seen, {0, tick.value}).y);
      draw({pen, "M0 0H-5"}, {left_, y});
      text(left_ - 8, y + 4, tick.text, 12, R"( text-anchor="end")");
    }
    text(left_ + side / 2, top_ + side + 42, shortened(names[0], 14, side), 14, R"( text-anchor="middle")");
    text(-top_ - side / 2, margin + 10, shortened(names[1], 14, side), 14,
         R"svg( text-anchor="middle" transform="rotate(-90)")svg");
  }

  /// Gives its lower end.
  double write_legend(double left, const std::vector<std::string>& classes) {
    double x = 0;
    double y = top_ + 8;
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
    for (const Key& key : scene_->keys) {
      for (const Glyph& glyph : key.swatch) draw(glyph, {left + 14, y + 1});
      y = paragraph(left + 38, y, key.title, 12, legend_width - 50, R"( font-weight="bold")");
      y = paragraph(left + 38, y - 0.5, key.text, 11.5, legend_width - 38, soft) + 7;
    }
    return y - 18;
  }

  const Scene* scene_;
  std::string svg_;
  double left_ = 0;
  double top_ = 0;
};

template <std::floating_point Scalar>
[[nodiscard]] std::string draw_figure(const PreparedModel<Scalar>& model, const Findings<Scalar>& findings,
                                      const FigureOptions<Scalar>& options) {
  check_findings(model, findings);
  const std::vector<FeaturePair> pairs = pairs_to_plot(model.features(), findings, 1);
  if (!options.pair && pairs.empty())
    fail("a figure needs two numeric features that have a value and a range, and this instance has fewer.");
  const FeaturePair pair = options.pair ? *options.pair : pairs[0];
  const Slice plane = slice(model, findings.x, pair, {{}, options.budget, options.engine});
  const Dots dots(model, options.data);
  Scene scene = compose(model, findings, plane, dots);
  add_areas(scene, plane, options.regions);
  return Figure(scene).write(
      headline(model, findings), held_values(model.features(), findings.x, pair.horizontal, pair.vertical),
      plane, {name_of(model.features(), pair.horizontal), name_of(model.features(), pair.vertical)},
      class_titles(model), options.note);
}
EXPLORE_COMPILED_ONCE(draw_figure);

}  // namespace detail

/// An SVG figure of one decision: the slice through the instance, with the findings and the data on it.
/// @throws Error if the instance has no two numeric features to draw, or the findings do not fit the model.
template <Explainable Model>
[[nodiscard]] std::string figure_svg(const Model& model, const Findings<typename Model::Scalar>& findings,
                                     const FigureOptions<typename Model::Scalar>& options = {}) {
  return detail::draw_figure(detail::prepared(model), findings, options);
}

}  // namespace explore
