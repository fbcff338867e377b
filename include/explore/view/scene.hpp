#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "explore/present/rule_words.hpp"
#include "explore/view/canvas.hpp"
#include "explore/view/dots.hpp"

namespace explore::detail {

/// Gives each finding its mark and its entry in the legend.
template <std::floating_point Scalar>
class Composer {
 public:
  /// All must outlive this.
  Composer(const PreparedModel<Scalar>& model, const Findings<Scalar>& findings, const Slice& plane)
      : model_(&model), f_(&findings), plane_(&plane), canvas_(plane, in_plane(findings.x, plane.pair)) {}

  [[nodiscard]] Scene run(const Dots<Scalar>& dots) {
    describe_boundaries();
    if (f_->neighbourhood) draw_neighbourhood(*f_->neighbourhood);
    if (f_->data_anchor) draw_data_anchor(*f_->data_anchor);
    if (f_->anchor) draw_anchor(*f_->anchor);
    if (f_->lime) draw_lime(*f_->lime);
    if (f_->counterfactuals) draw_discs(*f_->counterfactuals);
    if (f_->shap) draw_shap(*f_->shap);
    canvas_.boundaries(boundary_pen());
    if (f_->featurewise) draw_whiskers(*f_->featurewise);
    if (f_->counterfactuals) draw_counterfactuals(*f_->counterfactuals);
    if (f_->nearest) draw_nearest(*f_->nearest);
    draw_instance();
    if (!dots.all().empty()) canvas_.key(dots.key());
    Scene scene = canvas_.finish(class_titles(*model_),
                                 [&](const View& view) { return dots.marks(*plane_, f_->x, view); });
    // The legend starts with what matters most, which was drawn last to lie on top.
    std::reverse(scene.keys.begin() + 2, scene.keys.end() - (dots.all().empty() ? 0 : 1));
    std::rotate(scene.keys.begin() + 1, scene.keys.begin() + 2, scene.keys.end());
    return scene;
  }

 private:
  static constexpr std::array<PlanePoint, 2> axis_ways{{{1, 0}, {0, 1}}};

  [[nodiscard]] std::array<Index, 2> axes() const { return {plane_->pair.horizontal, plane_->pair.vertical}; }
  [[nodiscard]] PlanePoint place(const Vector<Scalar>& point) const {
    return canvas_.unit(in_plane(point, plane_->pair));
  }
  [[nodiscard]] std::string class_name(Index k) const { return shortened(class_title(*model_, k), 12, 150); }
  [[nodiscard]] bool has_other_features() const { return f_->x.size() > 2; }

  /// How many features a step changes that the slice holds.
  template <class Step>
  [[nodiscard]] Index held_changes(const Step& step) const {
    Vector<Scalar> sizes = importances(*model_, f_->x, step);
    for (const Index i : axes()) sizes[i] = 0;
    return (sizes.array() > zero_tolerance<double>).count();
  }

  void label_projection(std::string_view layer, PlanePoint at) {
    canvas_.label({layer, {"projection"}, ink::soft, {}, false, 11},
                  [at](const View&) { return places_around(at, 14.5); });
  }

  [[nodiscard]] static Pen boundary_pen() { return {"none", ink::text, 1.7}; }

  void describe_boundaries() {
    const Pen pen = boundary_pen();
    Key key{
        "", "Decision boundary", "Exact, from the model's own linear regions.", {{pen, "M-12 6-2 2 12-6"}}};
    if (plane_->boundaries.empty())
      key.text = plane_->complete ? "There is none in this slice." : "None was found in this slice.";
    if (!plane_->doubtful.empty()) {
      canvas_.ground("band", {ink::text, "none", 0, "", 0.13}, to_unit(plane_->window, plane_->doubtful));
      key.swatch.push_back({{"none", ink::text, 8, "", 0.13}, key.swatch[0].path});
      key.text =
          plane_->line_error < 1
              ? concat("The model is curved. Its true boundary lies in the grey band, at most ",
                       brief_percent(plane_->line_error, Rounding::up), " of the ranges from the line.")
              : "The model is curved. Classes are proven only outside the grey band.";
    }
    if (plane_->whole[0] || plane_->whole[1]) key.text += " An integer takes only its whole values.";
    if (!plane_->complete)
      key.text += concat(" ", limit_in_words(plane_->stopped_by), " left the blank part undrawn.");
    canvas_.key(std::move(key));
    Pen faint = region_pen();
    faint.opacity *= 2;
    canvas_.key({"regions",
                 concat("Linear regions: ", plane_->complete ? "" : "at least ", plane_->regions.size()),
                 is_curved(*plane_) ? "Within each, the scores are close to one linear formula."
                                    : "Within each, the scores are one linear formula.",
                 {{faint, "M-12-5 12 3M-5 8 1-8M4 8 11-7"}}});
  }

  void draw_instance() {
    const std::vector<Glyph> glyphs{
        {{ink::text, ink::paper, 1.5}, circle(6.5)},
        {{class_colour(f_->true_class.value_or(predict(*model_, f_->x))), ink::paper, 1}, circle(3.4)}};
    for (const Glyph& glyph : glyphs) canvas_.glyph("", glyph, canvas_.home(), 8);
    canvas_.key(
        {"", f_->name,
         f_->true_class ? "In the colour of its true class." : "In the colour of its predicted class.",
         glyphs});
  }

  void draw_neighbourhood(const Outline<Scalar>& outline) {
    const Window box{place(outline.box.lower), place(outline.box.upper)};
    Polygon ring = rectangle(box.lower, box.upper);
    if (outline.round) {
      ring = regular(48, 0.5);
      for (PlanePoint& p : ring) p = to_raw(box, p + PlanePoint{0.5, 0.5});
    }
    for (const PlanePoint way : axis_ways) ring = clip(clip(ring, way, 1), -1 * way, 0);
    const Pen pen{"none", ink::text, 1.8, "0.1 4.4"};
    for (const PlanePoint p : ring) canvas_.include(p);
    if (!ring.empty()) ring.push_back(ring[0]);
    canvas_.line("neighbourhood", pen, ring);

    std::string text = outline.description.empty() ? "" : outline.description + ". ";
    if (f_->probabilities) {
      const Vector<Scalar>& shares = f_->probabilities->probabilities;
      std::multimap<Scalar, Index, std::greater<>> ranked;
      for (Index k = 0; k < shares.size(); ++k) ranked.emplace(shares[k], k);
      Names lines;
      Names in_legend;
      for (const auto& [share, k] : ranked) {
        if (!(share > 0)) continue;
        const std::string doubt = share_doubt(*f_->probabilities, k);
        const std::string figure = concat("\u00A0", share_text(*f_->probabilities, k, "\u00A0"),
                                          doubt.empty() ? "" : concat(" (", doubt, ")"));
        lines.push_back(class_name(k) + figure);
        in_legend.push_back(class_title(*model_, k) + figure);
      }
      text += concat(has_other_features() ? "Across all features: " : "Its classes: ",
                     listed(in_legend, in_legend.size()), ".");
      if (lines.size() > 4) lines = {lines[0], lines[1], lines[2], concat("and ", lines.size() - 3, " more")};
      canvas_.label({"neighbourhood", lines, ink::text, {}},
                    [box](const View& view) { return places_beside(box, view); });
    }
    canvas_.key({"neighbourhood",
                 "Neighbourhood",
                 text,
                 {{pen, outline.round ? circle(8) : "M-11-6.6H11V6.6H-11Z"}}});
  }

  /// Gives the box in the unit square.
  Window outline_box(std::string_view layer, const Pen& pen, const Box<Scalar>& raw) {
    const Window box{place(raw.lower), place(raw.upper)};
    Polygon ring = rectangle(box.lower, box.upper);
    ring.push_back(ring[0]);
    canvas_.line(layer, pen, ring);
    return box;
  }

  void draw_anchor(const Anchor<Scalar>& anchor) {
    const Pen pen{"none", ink::anchor, 1.6, "6 4.5"};
    const Window box = outline_box("anchor", pen, anchor.box);
    for (const PlanePoint corner : {box.lower, box.upper}) {
      const PlanePoint step = corner - canvas_.home();
      canvas_.include(canvas_.home() +
                      PlanePoint{std::clamp(step.x, -0.25, 0.25), std::clamp(step.y, -0.25, 0.25)});
    }
    const std::string precision = precision_text(anchor);
    const std::string coverage = brief_percent(static_cast<double>(anchor.coverage));
    canvas_.label({"anchor", {"precision " + precision, "coverage " + coverage}, ink::anchor, {}},
                  [box](const View& view) { return places_beside(box, view); });
    canvas_.key({"anchor",
                 "Anchor",
                 concat(precision, " of this box is ", class_name(anchor.class_index), ". It covers ",
                        coverage, " of the domain", has_other_features() ? ", across all features." : "."),
                 {{pen, "M-11-7H11V7H-11Z"}}});
  }

  /// The instance meets the conditions on the held features, so the rule's part of the slice is a box.
  void draw_data_anchor(const DataAnchor<Scalar>& anchor) {
    const Pen pen{"none", ink::rule, 1.8, "11 4 1 4"};
    Key key{"rule", "Anchor for the data", "", {{pen, "M-11-7H11V7H-11Z"}}};
    if (!anchor.found()) {
      key.text =
          anchor.status == Status::none ? "Proven: no short rule is precise enough." : "None was found.";
      return canvas_.key(std::move(key));
    }
    const Window box = outline_box("rule", pen, anchor.box);
    const bool limits_an_axis = include_ends_of(anchor);
    const std::string precision = brief_percent(static_cast<double>(anchor.precision));
    const std::string coverage = brief_percent(static_cast<double>(anchor.background_coverage));
    if (limits_an_axis) {
      canvas_.label(
          {"rule", {"precision " + precision, concat("covers ", coverage, " of rows")}, ink::rule, {}},
          [box](const View& view) { return places_beside(box, view); });
    }
    key.text = concat(rule_caption(model_->features(), anchor), " It covers ", coverage, " of the rows",
                      limits_an_axis ? ". " : ", and this whole slice. ", "Of those, ", precision, " are ",
                      class_name(anchor.class_index), " (", rule_limit_text(anchor),
                      anchor.throughout == Verdict::proven
                          ? ""
                          : concat(", with ", brief_percent(confidence_of_limits), " confidence"),
                      ").");
    canvas_.key(std::move(key));
  }

  /// Brings the rule's limits on the axes into view. False if it has none.
  bool include_ends_of(const DataAnchor<Scalar>& anchor) {
    bool any = false;
    for (const RuleCondition<Scalar>& condition : anchor.conditions) {
      if (condition.feature != axes()[0] && condition.feature != axes()[1]) continue;
      for (const Scalar end : {condition.lower, condition.upper}) {
        if (!std::isfinite(end)) continue;
        Vector<Scalar> point = f_->x;
        point[condition.feature] = end;
        if (length(place(point) - canvas_.home()) < 0.4) canvas_.include(place(point));
        any = true;
      }
    }
    return any;
  }

  /// Of the lines that enclose the fit's class at the instance, the nearest.
  void draw_lime(const LimeExplanation<Scalar>& lime) {
    constexpr double half_length = 0.13;
    const LinearSurrogate<Scalar>& fit = lime.surrogate;
    const Vector<Scalar> scores = fit.scores(f_->x);
    const Index own = argmax(scores);
    const PlanePoint home = canvas_.home();
    const PlanePoint size = plane_->window.upper - plane_->window.lower;
    Polygon cell = rectangle({0, 0}, {1, 1});
    for (Index k = 0; k < scores.size(); ++k) {
      const PlanePoint slope =
          in_plane(fit.slopes.row(k), plane_->pair) - in_plane(fit.slopes.row(own), plane_->pair);
      const PlanePoint normal{slope.x * size.x, slope.y * size.y};
      cell = clip(cell, normal, dot(normal, home) + static_cast<double>(scores[own] - scores[k]));
    }
    Polygon segment;
    double least = infinity<double>;
    for (std::size_t c = 0; c < cell.size(); ++c) {
      const PlanePoint a = cell[c];
      const PlanePoint b = cell[(c + 1) % cell.size()];
      const bool on_frame = (a.x == b.x && (a.x == 0 || a.x == 1)) || (a.y == b.y && (a.y == 0 || a.y == 1));
      const PlanePoint near = foot(home, a, b);
      if (on_frame || a == b || length(near - home) >= least) continue;
      least = length(near - home);
      const PlanePoint along = half_length / length(b - a) * (b - a);
      segment = {foot(near - along, a, b), near, foot(near + along, a, b)};
    }
    const Pen pen{"none", ink::lime, 2.8};
    if (!segment.empty()) {
      for (const PlanePoint end : {segment[0], segment[2]}) canvas_.include(0.5 * (segment[1] + end));
      canvas_.line("lime", pen, {segment[0], segment[2]});
      canvas_.label({"lime", {"LIME"}, ink::lime, {}, false, 3}, [segment](const View&) {
        std::vector<Place> places;
        for (const PlanePoint at : {segment[0], segment[2], segment[1]}) {
          for (const Place& around : places_around(at, 5)) places.push_back(around);
        }
        return places;
      });
    }
    canvas_.key({"lime",
                 "LIME",
                 concat(segment.empty() ? "Its linear fit has no decision line in this slice."
                                        : "The decision line of its linear fit, not the model's.",
                        " The two agree on ", brief_percent(lime.fidelity), " of the neighbourhood."),
                 {{pen, "M-11 5 11-5"}}});
  }

  [[nodiscard]] static Glyph force(double from, double to, PlanePoint way) {
    const double neck = std::max(from, to - 9);
    const Polygon shape{{from, -3.5}, {neck, -3.5}, {neck, -8}, {to, 0}, {neck, 8}, {neck, 3.5}, {from, 3.5}};
    return {{"#e069ac", ink::paper, 1}, path_of(turned(shape, way), true)};
  }

  /// Forces are no distances, so they keep their size under zoom. The greatest of all features sets the
  /// scale.
  void draw_shap(const ShapValues<Scalar>& shap) {
    constexpr double start = 8;
    constexpr double longest = 76;
    const Scalar greatest = shap.values.cwiseAbs().maxCoeff();
    const PlanePoint home = canvas_.home();
    for (const int a : {0, 1}) {
      const Scalar value = shap.values[axes()[a]];
      if (value == 0) continue;
      const PlanePoint way = (value > 0 ? 1 : -1) * axis_ways[a];
      const double tip = start + longest * static_cast<double>(std::abs(value) / greatest);
      canvas_.glyph("shap", force(start, tip, way), home, 5, (tip - 5) * way);
      if (tip < start + 9) continue;  // Too short to show which arrow a label means.
      const bool longer = std::abs(value) >= std::abs(shap.values[axes()[1 - a]]);
      canvas_.label({"shap",
                     {(longer ? "SHAP " : "") + typeset(with_sign(static_cast<double>(value), 2))},
                     ink::shap,
                     {},
                     false,
                     5},
                    [=](const View&) {
                      std::vector<Place> places = places_around(home, 10, (tip - 4) * way);
                      for (const Place& beside : places_around(home, 10, (start + tip) / 2 * way))
                        places.push_back(beside);
                      return places;
                    });
    }
    canvas_.key({"shap",
                 "SHAP",
                 concat("Forces, not distances: right or up is for ",
                        decision_of(*model_).gives_value() ? "a higher value" : class_name(shap.class_index),
                        ", left or down against."),
                 {force(-12, 12, {1, 0})}});
  }

  void draw_whiskers(const FeaturewiseDistances<Scalar>& distances) {
    const Pen pen{"none", ink::soft, 1.2};
    bool any = false;
    for (const int a : {0, 1}) {
      for (const Scalar sign : {Scalar(-1), Scalar(1)}) {
        const FeatureDistances<Scalar>& feature = distances.features[axes()[a]];
        const auto& change = sign > 0 ? feature.up : feature.down;
        if (!change) continue;
        Vector<Scalar> end = f_->x;
        end[axes()[a]] += sign * change->amount;
        if (length(place(end) - canvas_.home()) < 0.4) canvas_.include(place(end));
        canvas_.line("featurewise", pen, {canvas_.home(), place(end)});
        canvas_.glyph("featurewise", {pen, a == 0 ? "M0-5V5" : "M-5 0H5"}, place(end), 4);
        any = true;
      }
    }
    canvas_.key({"featurewise",
                 "Feature-wise distances",
                 any ? "The change in one feature alone that alters the class."
                     : "No change in either feature alone was found to alter the class.",
                 {{pen, "M-12 0H12M12-5V5M-12-5V5"}}});
  }

  [[nodiscard]] static Pen disc_pen(Index k) { return {area_colour(k), class_colour(k, 1.5), 1, "2.5 2.5"}; }

  /// One off the slice sits on a disc of its own class, so the colour under it cannot be taken for its own.
  void draw_discs(const Counterfactuals<Scalar>& found) {
    for (const Counterfactual<Scalar>& other : found.counterfactuals) {
      if (held_changes(other) > 0)
        canvas_.glyph("counterfactual", {disc_pen(other.to_class), circle(11.5)}, place(other.point), 12);
    }
  }

  void draw_counterfactuals(const Counterfactuals<Scalar>& found) {
    const Glyph diamond{{"none", ink::text, 1.4}, path_of(regular(4, 8.5), true)};
    Key key{"counterfactual",
            "Counterfactual",
            found.status == Status::none ? "Proven not to exist within the limits." : "None was found.",
            {diamond}};
    for (const Counterfactual<Scalar>& other : found.counterfactuals) {
      const PlanePoint at = place(other.point);
      const Index held = held_changes(other);
      canvas_.resolve(at);
      canvas_.line("counterfactual", {"none", ink::text, 0.9, held > 0 ? "3 3" : ""}, {canvas_.home(), at});
      canvas_.glyph("counterfactual", diamond, at, 8);
      const bool beside_arrow = f_->nearest && f_->nearest->boundary &&
                                held_changes(*f_->nearest->boundary) > 0 &&
                                length(place(f_->nearest->boundary->point) - at) < 0.02;
      if (held > 0 && !beside_arrow) label_projection("counterfactual", at);
      if (&other != &found.counterfactuals.front()) continue;
      key.text = concat("Predicted ", class_name(other.to_class), ", but never observed.");
      if (held == 0) continue;
      key.title += " (projection)";
      key.text += " It lies off the slice, on a disc of its own class.";
      key.swatch = {{disc_pen(other.to_class), circle(9.5)}, {diamond.pen, path_of(regular(4, 6.5), true)}};
    }
    canvas_.key(std::move(key));
  }

  void draw_nearest(const NearestBoundary<Scalar>& nearest) {
    const Index held = nearest.boundary ? held_changes(*nearest.boundary) : 0;
    const Pen shaft{"none", ink::text, 1.8, held > 0 ? "3 3.5" : ""};
    const Pen head{held > 0 ? ink::paper : ink::text, ink::text, 1.3};
    Key key{"nearest",
            held > 0 ? "Nearest boundary (projection)" : "Nearest boundary",
            nearest.status == Status::none ? "Proven not to exist within the limits." : "None was found.",
            {{shaft, "M-12 0H4"}, {head, "M12 0 3-3.8V3.8Z"}}};
    if (nearest.boundary) {
      const PlanePoint tip = place(nearest.boundary->point);
      const PlanePoint step = tip - canvas_.home();
      canvas_.resolve(tip);
      if (length(step) > 1e-9) {
        canvas_.line("nearest", shaft, {canvas_.home(), tip});
        canvas_.glyph("nearest",
                      {head, path_of(turned({{0, 0}, {-8, 3.2}, {-8, -3.2}}, 1 / length(step) * step), true)},
                      tip, 6);
      }
      key.text =
          concat(nearest.status == Status::exact ? "The shortest step to " : "The shortest step found to ",
                 class_name(nearest.boundary->to_class), ", of length ",
                 significant(nearest.boundary->distance), ".");
      if (held > 0) {
        key.text +=
            concat(" It leaves the slice along ", held, held == 1 ? " other feature." : " other features.");
        label_projection("nearest", tip);
      }
    }
    canvas_.key(std::move(key));
  }

  const PreparedModel<Scalar>* model_;
  const Findings<Scalar>* f_;
  const Slice* plane_;
  Canvas canvas_;
};

/// Everything but the classes' areas and the regions, which each format stores in its own way.
template <std::floating_point Scalar>
[[nodiscard]] Scene compose(const PreparedModel<Scalar>& model, const Findings<Scalar>& findings,
                            const Slice& plane, const Dots<Scalar>& dots) {
  return Composer<Scalar>(model, findings, plane).run(dots);
}

}  // namespace explore::detail
