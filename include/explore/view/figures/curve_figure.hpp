#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/view/figures/sheet.hpp"
#include "explore/view/scene.hpp"
#include "explore/view/scene/curve_view.hpp"

namespace explore::detail {

/// Draws a curve on the colours of the predicted classes. Categories stand at 0, 1, 2, ...
class CurveFigure {
 public:
  /// All must outlive this.
  CurveFigure(Sheet& sheet, const Viewer& viewer, const CurveView& view)
      : sheet_(sheet),
        viewer_(viewer),
        view_(view),
        curve_(view.curve),
        feature_(viewer.features()[curve_.feature]) {
    const double rim = curve_.is_discrete ? 0.5 : 0;
    const double above = (view.limits.upper - view.limits.lower) / 40;
    seen_ = {{position(curve_.at.front()) - rim, view.limits.lower - above},
             {position(curve_.at.back()) + rim, view.limits.upper + above}};
  }

  void write(Caption& caption) {
    caption.subtitle = view_.held;
    const std::vector<Tick> rows = round_ticks(view_.limits.lower, view_.limits.upper, 8, false);
    double widest = 0;
    for (const Tick& tick : rows) widest = std::max(widest, text_width(tick.text, 12));
    const double left = std::ceil(Sheet::margin + 30 + widest);
    const double legend = left + size.x + 26;
    const double top = sheet_.begin(caption, legend + Sheet::legend_width);
    origin_ = {left, top + size.y};
    write_classes();
    write_series();
    write_instance();
    const Window frame{{left, top}, {left + size.x, origin_.y}};
    if (is_category()) {
      sheet_.write_axes(frame, seen_, {}, rows, {"", view_.title});
      write_categories();
    } else {
      const bool is_whole = feature_.kind == FeatureKind::integer;
      sheet_.write_axes(frame, seen_, round_ticks(seen_.lower.x, seen_.upper.x, 8, is_whole), rows,
                        {axis_name(), view_.title});
    }
    sheet_.write_legend({legend, top}, caption.classes, keys());
  }

 private:
  static constexpr PlanePoint size{620, 380};

  [[nodiscard]] static Pen cutoff_pen() { return {"none", ink::text, 1.2, "6 4"}; }
  [[nodiscard]] static Pen crossing_pen() { return {"none", ink::text, 1}; }
  [[nodiscard]] static Pen pen_of(const CurveView::Series& series) {
    return {"none", series.class_index ? class_colour(*series.class_index, 1.35) : ink::text, 2.4};
  }

  [[nodiscard]] bool is_category() const { return !view_.categories.empty(); }
  [[nodiscard]] double position(double value) const {
    if (!is_category()) return value;
    return static_cast<double>(std::find(curve_.at.begin(), curve_.at.end(), value) - curve_.at.begin());
  }
  /// From the origin, with y upwards.
  [[nodiscard]] PlanePoint pixel(double across, double up) const {
    const PlanePoint unit = to_unit(seen_, {across, up});
    return {size.x * std::clamp(unit.x, 0.0, 1.0), size.y * unit.y};
  }
  void put(const Glyph& glyph, PlanePoint at) { sheet_.draw(glyph, {origin_.x + at.x, origin_.y - at.y}); }

  /// Slanted, so that long names fit. Of very many, it names the instance's own and evenly spaced others.
  void write_categories() {
    constexpr std::size_t most = 44;
    const std::size_t stride = (view_.categories.size() + most - 1) / most;
    const auto own = static_cast<std::size_t>(position(view_.own));
    double longest = 0;
    for (std::size_t k = own % stride; k < view_.categories.size(); k += stride) {
      const std::string name = shortened(view_.categories[k], 12, 130);
      const PlanePoint at{origin_.x + pixel(static_cast<double>(k), 0).x + 3, origin_.y + 12};
      sheet_.text(at.x, at.y, name, 12,
                  concat(Sheet::flush_right, k == own ? Sheet::bold : "", Sheet::turned_about(at, -60)));
      longest = std::max(longest, text_width(name, 12));
    }
    sheet_.text(origin_.x + size.x / 2, origin_.y + 34 + 0.87 * longest, axis_name(), 14, Sheet::centred);
  }

  [[nodiscard]] std::string axis_name() const {
    return concat(feature_.one_hot ? "The group of " : "", name_of(viewer_.features(), curve_.feature));
  }

  void write_classes() {
    const double rim = feature_.kind == FeatureKind::number ? 0 : 0.5;
    for (const auto& [from, to, class_index] : curve_.stretches) {
      const Polygon band =
          rectangle(pixel(position(from) - rim, seen_.lower.y), pixel(position(to) + rim, seen_.upper.y));
      sheet_.draw({{area_colour(class_index), "none", 0, "", 0.7}, path_of(band, true)}, origin_);
    }
    for (const double cutoff : curve_.cutoffs)
      sheet_.draw(
          {cutoff_pen(), path_of({pixel(seen_.lower.x, cutoff), pixel(seen_.upper.x, cutoff)}, false)},
          origin_);
    for (const CurveView::ClassChange& change : view_.crossings)
      sheet_.draw({crossing_pen(),
                   path_of({pixel(change.at, seen_.lower.y), pixel(change.at, seen_.upper.y)}, false)},
                  origin_);
    sheet_.draw({{"none", ink::soft, 1}, path_of(rectangle({0, 0}, size), true)}, origin_);
  }

  void write_series() {
    for (const CurveView::Series& series : view_.series) {
      Polygon line;
      for (Index k = 0; k < std::ssize(curve_.at); ++k)
        line.push_back(pixel(position(curve_.at[k]), curve_.confidence(k, series.column)));
      const Glyph dot = dot_glyph(series.class_index.value_or(0));
      if (curve_.is_discrete) {
        for (const PlanePoint p : line) put(dot, p);
        continue;
      }
      sheet_.draw({pen_of(series), path_of(line, false)}, origin_);
      // Its class's shape, where it is highest, tells it from a line of a like colour.
      const auto is_lower = [](PlanePoint a, PlanePoint b) { return a.y < b.y; };
      if (view_.series.size() > 1) put(dot, *std::max_element(line.begin(), line.end(), is_lower));
    }
  }

  void write_instance() {
    const double own = view_.own;
    if (std::isnan(own) || position(own) > seen_.upper.x) return;  // It is missing, or a new category.
    const Index column = view_.series.size() > 1 ? predict(viewer_.model, viewer_.findings.x) : 1;
    for (const Glyph& glyph : instance_key(viewer_.model, viewer_.findings).swatch)
      put(glyph, pixel(position(own), view_.own_confidence[column]));
  }

  [[nodiscard]] std::vector<Key> keys() const {
    const std::string_view what = view_.series.size() > 1 ? "Each class's, in its colour. " : "";
    std::vector<Key> all{{"",
                          view_.title,
                          concat(what, "The ground has the colour of the predicted class."),
                          {curve_.is_discrete ? dot_glyph(view_.series[0].class_index.value_or(0))
                                              : Glyph{pen_of(view_.series[0]), "M-12 6C0 6 0-6 12-6"}}},
                         instance_key(viewer_.model, viewer_.findings)};
    Names cutoffs;
    for (const double cutoff : curve_.cutoffs) cutoffs.push_back(typeset(in_full(cutoff)));
    if (!cutoffs.empty())
      all.push_back({"",
                     "Cut-off",
                     concat("The class changes above ", listed(cutoffs), "."),
                     {{cutoff_pen(), "M-12 0H12"}}});
    if (is_category()) return all;
    const std::vector<CurveView::ClassChange>& changes = view_.crossings;
    std::string text;
    constexpr std::size_t most_listed = 10;
    for (std::size_t k = 0; k < std::min(most_listed, changes.size()); ++k)
      text += concat(k == 0 ? "As it rises: " : "; ", changes[k].text);
    if (changes.size() > most_listed) text += concat("; and ", changes.size() - most_listed, " more");
    all.push_back({"",
                   changes.empty() ? "No crossing" : counted(changes.size(), "crossing"),
                   text.empty() ? "" : text + ".",
                   {{crossing_pen(), "M0-8V8"}}});
    return all;
  }

  Sheet& sheet_;
  const Viewer& viewer_;
  const CurveView& view_;
  const ConfidenceCurve& curve_;
  const Feature<double>& feature_;
  Window seen_;
  PlanePoint origin_;  ///< The plot's lower left corner on the sheet.
};

}  // namespace explore::detail
