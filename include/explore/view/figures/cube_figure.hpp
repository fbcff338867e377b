#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "explore/view/figures/sheet.hpp"
#include "explore/view/scene/cube_view.hpp"

namespace explore::detail {

/// Draws a cube from above one of its corners, in parallel projection, with the third feature upwards. Facets
/// and points are painted from the back, and the marks last, so that none is hidden.
class CubeFigure {
 public:
  /// All must outlive this.
  CubeFigure(Sheet& sheet, const Viewer& viewer, const CubeView& cube)
      : sheet_(sheet), viewer_(viewer), cube_(cube) {
    choose_corner();
  }

  void write(Caption& caption) {
    caption.subtitle = cube_.held;
    const double legend = Sheet::margin + width + 20;
    const double top = sheet_.begin(caption, legend + Sheet::legend_width);
    middle_ = {Sheet::margin + width / 2 + 20, top + 0.78 * scale};
    write_box({{0, 0, 0}, {1, 1, 1}}, {"none", ink::soft, 0.7, "", 0.6});
    for (int axis = 0; axis < 3; ++axis) write_axis(axis);
    write_facets_and_data();
    write_marks();
    sheet_.write_legend({legend, top}, caption.classes, cube_.keys);
  }

 private:
  using Vector3 = Eigen::Vector3d;
  static constexpr double width = 640;
  static constexpr double scale = 340;  ///< Pixels for the cube's side.

  [[nodiscard]] static Vector3 from_middle(const SpacePoint& p) {
    return {p[0] - 0.5, p[1] - 0.5, p[2] - 0.5};
  }
  [[nodiscard]] double nearness_to_eye(const SpacePoint& p) const { return from_middle(p).dot(eye_); }
  /// From the middle, with y upwards.
  [[nodiscard]] PlanePoint seen(const SpacePoint& p) const {
    return scale * PlanePoint{from_middle(p).dot(right_), from_middle(p).dot(cross_product(eye_, right_))};
  }
  [[nodiscard]] PlanePoint on_sheet(const SpacePoint& p) const {
    return {middle_.x + seen(p).x, middle_.y - seen(p).y};
  }

  [[nodiscard]] std::vector<SpacePoint> unit_corners(const BoundaryFacets::Facet& facet) const {
    std::vector<SpacePoint> corners = facet.corners;
    for (SpacePoint& corner : corners) corner = to_unit(cube_.found.window, corner);
    return corners;
  }

  /// Towards the facet's second class, and twice as long as its area is large.
  [[nodiscard]] static Vector3 normal_of(const std::vector<SpacePoint>& corners) {
    Vector3 sum = Vector3::Zero();
    for (std::size_t k = 0; k < corners.size(); ++k)
      sum += cross_product(from_middle(corners[k]), from_middle(corners[(k + 1) % corners.size()]));
    return sum;
  }

  /// Of eight ways to look, the one from which most of the boundary is seen from the instance's side.
  void choose_corner() {
    constexpr double rise = 0.42;
    const Index own = predict(viewer_.model, viewer_.findings.x);
    Vector3 facing = Vector3::Zero();
    for (const BoundaryFacets::Facet& facet : cube_.found.facets) {
      if (facet.first == own) facing -= normal_of(unit_corners(facet));
      if (facet.second == own) facing += normal_of(unit_corners(facet));
    }
    // Seen squarely the step would be a point, and seen along its edge the boundary would be a line.
    constexpr double best_cosine = 0.55;
    double least = infinity<double>;
    for (int way = 0; way < 8; ++way) {
      const double turn = std::numbers::pi * (way / 4.0 - 0.375);
      const Vector3 eye{std::cos(turn) * std::cos(rise), std::sin(turn) * std::cos(rise), std::sin(rise)};
      const double miss = std::abs(eye.dot(facing.normalized()) - best_cosine);
      if (miss >= least) continue;
      least = miss;
      eye_ = eye;
      right_ = {-std::sin(turn), std::cos(turn), 0};
    }
  }

  void write_line(const std::vector<SpacePoint>& points, const Pen& pen) {
    Polygon line;
    for (const SpacePoint& p : points) line.push_back(seen(p));
    sheet_.draw({pen, path_of(line, pen.fill != "none")}, middle_);
  }

  /// The edges of its part within the cube.
  void write_box(SpaceWindow box, const Pen& pen) {
    for (int a = 0; a < 3; ++a) {
      box.lower[a] = std::max(box.lower[a], 0.0);
      box.upper[a] = std::min(box.upper[a], 1.0);
    }
    for (int a = 0; a < 3; ++a) {
      for (const SpacePoint& from : corners_of({a, 0, 0, box.lower, with(box.upper, a, box.lower[a])}))
        write_line({from, with(from, a, box.upper[a])}, pen);
    }
  }

  /// Its three great circles.
  void write_ellipsoid(const SpaceWindow& box, const Pen& pen) {
    for (int a = 0; a < 3; ++a) {
      std::vector<SpacePoint> ring;
      for (const PlanePoint p : regular(48, 0.5))
        ring.push_back(
            to_raw(box, with(with({0.5, 0.5, 0.5}, (a + 1) % 3, 0.5 + p.x), (a + 2) % 3, 0.5 + p.y)));
      ring.push_back(ring[0]);
      write_line(ring, pen);
    }
  }

  [[nodiscard]] static SpacePoint with(SpacePoint p, int axis, double value) {
    p[axis] = value;
    return p;
  }

  /// Along a lower edge in front, or the upright edge at the left.
  void write_axis(int axis) {
    SpacePoint edge{eye_[0] > 0 ? 1.0 : 0.0, eye_[1] > 0 ? 1.0 : 0.0, 0};
    if (axis == 2) edge = {right_[0] > 0 ? 0.0 : 1.0, right_[1] > 0 ? 0.0 : 1.0, 0};
    const PlanePoint along = on_sheet(with(edge, axis, 1)) - on_sheet(with(edge, axis, 0));
    const PlanePoint halfway = on_sheet(with(edge, axis, 0.5));
    PlanePoint out = 1 / length(along) * PlanePoint{along.y, -along.x};
    if (dot(out, halfway - middle_) < 0) out = -1 * out;
    const SpaceWindow& window = cube_.found.window;
    const std::string_view anchor = out.x < -0.5 ? Sheet::flush_right : out.x > 0.5 ? "" : Sheet::centred;
    double widest = 0;
    for (const Tick& tick : round_ticks(window.lower[axis], window.upper[axis], 5, cube_.found.whole[axis])) {
      const PlanePoint at =
          on_sheet(with(edge, axis, to_unit(window, with(window.lower, axis, tick.value))[axis]));
      sheet_.draw({{"none", ink::soft, 1}, path_of({{0, 0}, {5 * out.x, -5 * out.y}}, false)}, at);
      sheet_.text(at.x + 9 * out.x, at.y + 13 * out.y + 4, tick.text, 11.5, anchor);
      widest = std::max(widest, text_width(tick.text, 11.5));
    }
    const PlanePoint at = halfway + (26 + 12 * std::abs(out.y) + widest * std::abs(out.x)) * out;
    const double degrees = axis == 2 ? -90 : std::atan(along.y / along.x) * 180 / std::numbers::pi;
    sheet_.text(at.x, at.y + 4,
                shortened(name_of(viewer_.features(), cube_.found.features[axis]), 13, length(along) + 90),
                13, concat(Sheet::centred, Sheet::turned_about(at, degrees)));
  }

  void write_facets_and_data() {
    std::multimap<double, std::pair<Glyph, PlanePoint>> from_the_back;
    const Vector3 light = (eye_ - 0.5 * right_ + Vector3{0, 0, 0.8}).normalized();
    for (const BoundaryFacets::Facet& facet : cube_.found.facets) {
      const std::vector<SpacePoint> corners = unit_corners(facet);
      const Vector3 normal = normal_of(corners).normalized();
      const Index behind = normal.dot(eye_) > 0 ? facet.first : facet.second;
      Polygon outline;
      double depth = 0;
      for (const SpacePoint& corner : corners) {
        outline.push_back(seen(corner));
        depth += nearness_to_eye(corner) / static_cast<double>(corners.size());
      }
      const Pen pen{class_colour(behind, 1 - 0.62 * std::abs(normal.dot(light))), class_colour(behind, 1.3),
                    0.25, "", 0.85};
      from_the_back.insert({depth, {{pen, path_of(outline, true)}, middle_}});
    }
    for (std::size_t k = 0; k < cube_.nearness.size(); ++k) {
      const Dots<double>::Dot& dot = viewer_.dots.all()[k];
      const SpacePoint at = cube_.place(dot.x);
      if (!std::all_of(at.begin(), at.end(), [](double place) { return place >= 0 && place <= 1; })) continue;
      std::vector<Glyph> glyphs{dot_glyph(dot.shown)};
      if (dot.shown != dot.predicted) glyphs.push_back(wrong_glyph());
      for (Glyph& glyph : glyphs) {
        glyph.pen.opacity = Dots<double>::opacity(cube_.nearness[k]);
        from_the_back.insert({nearness_to_eye(at), {std::move(glyph), on_sheet(at)}});
      }
    }
    for (const auto& [depth, shape] : from_the_back) sheet_.draw(shape.first, shape.second);
  }

  void write_marks() {
    if (cube_.anchor) write_box(*cube_.anchor, anchor_pen());
    if (cube_.neighbourhood && cube_.is_round) write_ellipsoid(*cube_.neighbourhood, neighbourhood_pen());
    if (cube_.neighbourhood && !cube_.is_round) write_box(*cube_.neighbourhood, neighbourhood_pen());
    write_line({cube_.instance, with(cube_.instance, 2, 0)}, {"none", ink::soft, 0.8});  // Shows its depth.
    if (cube_.counterfactual) sheet_.draw(diamond_glyph(), on_sheet(cube_.counterfactual->to));
    if (cube_.nearest) {
      const std::vector<Glyph> arrow = arrow_swatch(cube_.nearest->is_projected);
      const PlanePoint step = seen(cube_.nearest->to) - seen(cube_.instance);
      write_line({cube_.instance, cube_.nearest->to}, arrow[0].pen);
      if (length(step) > 1) sheet_.draw({arrow[1].pen, arrowhead(step)}, on_sheet(cube_.nearest->to));
    }
    for (const Glyph& glyph : instance_key(viewer_.model, viewer_.findings).swatch)
      sheet_.draw(glyph, on_sheet(cube_.instance));
  }

  Sheet& sheet_;
  const Viewer& viewer_;
  const CubeView& cube_;
  Vector3 eye_;    ///< From the cube's middle, of unit length.
  Vector3 right_;  ///< Level, and at right angles to that.
  PlanePoint middle_;
};

}  // namespace explore::detail
