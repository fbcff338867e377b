#pragma once

#include <algorithm>
#include <string>

#include "explore/present/rule_words.hpp"
#include "explore/view/scene/stage.hpp"

// The neighbourhood and the anchors, where the slice cuts them.
namespace explore::detail {

[[nodiscard]] inline Pen neighbourhood_pen() {
  return {"none", ink::text, 1.8, "0.1 4.4"};
}
[[nodiscard]] inline Pen anchor_pen() {
  return {"none", ink::anchor, 1.6, "6 4.5"};
}

/// Each class that has a share, with that, the greatest first.
template <std::floating_point Scalar, std::invocable<Index> NameOf>
[[nodiscard]] Names shares_in_words(const ClassProbabilities<Scalar>& shares, const NameOf& name_of_class) {
  Names lines;
  for (const Index k : by_weight(shares.probabilities)) {
    const std::string doubt = share_doubt(shares, k);
    lines.push_back(concat(name_of_class(k), "\u00A0", share_text(shares, k, "\u00A0"),
                           doubt.empty() ? "" : concat(" (", doubt, ")")));
  }
  return lines;
}

/// The findings must have one.
template <std::floating_point Scalar>
[[nodiscard]] Key neighbourhood_key(const PreparedModel<Scalar>& model, const Findings<Scalar>& f) {
  const Outline<Scalar>& outline = *f.neighbourhood;
  std::string text = outline.description.empty() ? "" : outline.description + ". ";
  if (f.probabilities) {
    const Names shares = shares_in_words(*f.probabilities, [&](Index k) { return class_title(model, k); });
    text += concat(f.x.size() > 2 ? "Across all features: " : "Its classes: ", listed(shares, shares.size()),
                   ".");
  }
  return {"neighbourhood",
          "Neighbourhood",
          text,
          {{neighbourhood_pen(), outline.round ? circle(8) : "M-11-6.6H11V6.6H-11Z"}}};
}

template <std::floating_point Scalar>
[[nodiscard]] Key anchor_key(const PreparedModel<Scalar>& model, const Anchor<Scalar>& anchor) {
  return {"anchor",
          "Anchor",
          concat(precision_text(anchor), " of this box is ", short_class_title(model, anchor.class_index),
                 ". It covers ", brief_percent(static_cast<double>(anchor.coverage)), " of the domain",
                 model.features().size() > 2 ? ", across all features." : "."),
          {{anchor_pen(), "M-11-7H11V7H-11Z"}}};
}

/// For the legend. Empty unless a box has no area in an oblique plane, as when the instance lies in its
/// corner.
template <std::floating_point Scalar>
[[nodiscard]] std::string_view thinness_note(const Stage<Scalar>& stage, const Box<Scalar>& box) {
  const bool is_thin = stage.sight.plane() != nullptr && !(area(stage.sight.section_of(box)) > 1e-12);
  return is_thin ? " This plane only touches it." : "";
}

template <std::floating_point Scalar>
void draw_neighbourhood(Stage<Scalar>& stage, const Outline<Scalar>& outline) {
  Polygon ring =
      outline.round ? stage.sight.section_of_ellipsoid(outline.box) : stage.sight.section_of(outline.box);
  const Window box = stage.span_of_ring(ring);
  ring = stage.sight.part_within(ring, domain_around(stage.model.features(), stage.findings.x));
  const Pen pen = neighbourhood_pen();
  for (const PlanePoint p : ring) stage.canvas.include(p);
  if (!ring.empty()) ring.push_back(ring[0]);
  stage.canvas.line("neighbourhood", pen, ring);

  if (stage.findings.probabilities) {
    Names lines =
        shares_in_words(*stage.findings.probabilities, [&](Index k) { return stage.class_name(k); });
    if (lines.size() > 4) lines = {lines[0], lines[1], lines[2], concat("and ", lines.size() - 3, " more")};
    stage.canvas.label({"neighbourhood", lines, ink::text, {}},
                       [box](const View& view) { return places_beside(box, view); });
  }
  Key key = neighbourhood_key(stage.model, stage.findings);
  key.text += thinness_note(stage, outline.box);
  stage.canvas.key(std::move(key));
}

/// Gives the span of its section in the unit square.
template <std::floating_point Scalar>
Window outline_box(Stage<Scalar>& stage, std::string_view layer, const Pen& pen, const Box<Scalar>& raw) {
  Polygon ring = stage.sight.section_of(raw);
  const Window box = stage.span_of_ring(ring);
  if (!ring.empty()) ring.push_back(ring[0]);
  stage.canvas.line(layer, pen, ring);
  return box;
}

template <std::floating_point Scalar>
void draw_anchor(Stage<Scalar>& stage, const Anchor<Scalar>& anchor) {
  const Pen pen = anchor_pen();
  const Window box = outline_box(stage, "anchor", pen, anchor.box);
  for (const PlanePoint corner : {box.lower, box.upper}) {
    const PlanePoint step = corner - stage.canvas.home();
    stage.canvas.include(stage.canvas.home() +
                         PlanePoint{std::clamp(step.x, -0.25, 0.25), std::clamp(step.y, -0.25, 0.25)});
  }
  const std::string precision = precision_text(anchor);
  const std::string coverage = brief_percent(static_cast<double>(anchor.coverage));
  stage.canvas.label({"anchor", {"precision " + precision, "coverage " + coverage}, ink::anchor, {}},
                     [box](const View& view) { return places_beside(box, view); });
  Key key = anchor_key(stage.model, anchor);
  key.text += thinness_note(stage, anchor.box);
  stage.canvas.key(std::move(key));
}

/// Brings the rule's limits on the axes into view. False if it has none.
template <std::floating_point Scalar>
bool include_ends_of(Stage<Scalar>& stage, const DataAnchor<Scalar>& anchor) {
  bool any = false;
  for (const RuleCondition<Scalar>& condition : anchor.conditions) {
    if (!stage.sight.moves(condition.feature)) continue;
    for (const Scalar end : {condition.lower, condition.upper}) {
      if (!std::isfinite(end)) continue;
      Vector<Scalar> point = stage.findings.x;
      point[condition.feature] = end;
      if (length(stage.place(point) - stage.canvas.home()) < 0.4) stage.canvas.include(stage.place(point));
      any = true;
    }
  }
  return any;
}

/// The instance meets the conditions on the held features, so the slice cuts the rule's box.
template <std::floating_point Scalar>
void draw_data_anchor(Stage<Scalar>& stage, const DataAnchor<Scalar>& anchor) {
  const Pen pen{"none", ink::rule, 1.8, "11 4 1 4"};
  Key key{"rule", "Anchor for the data", "", {{pen, "M-11-7H11V7H-11Z"}}};
  if (!anchor.found()) {
    key.text = anchor.status == Status::none ? "Proven: no short rule is precise enough." : "None was found.";
    return stage.canvas.key(std::move(key));
  }
  const Window box = outline_box(stage, "rule", pen, anchor.box);
  const bool limits_an_axis = include_ends_of(stage, anchor);
  const std::string precision = brief_percent(static_cast<double>(anchor.precision));
  const std::string coverage = brief_percent(static_cast<double>(anchor.background_coverage));
  if (limits_an_axis) {
    stage.canvas.label(
        {"rule", {"precision " + precision, concat("covers ", coverage, " of rows")}, ink::rule, {}},
        [box](const View& view) { return places_beside(box, view); });
  }
  key.text = concat(rule_caption(stage.model.features(), anchor), " It covers ", coverage, " of the rows",
                    limits_an_axis ? ". " : ", and this whole slice. ", "Of those, ", precision, " are ",
                    stage.class_name(anchor.class_index), " (", rule_limit_text(anchor),
                    anchor.throughout == Verdict::proven
                        ? ""
                        : concat(", with ", brief_percent(confidence_of_limits), " confidence"),
                    ").");
  stage.canvas.key(std::move(key));
}

}  // namespace explore::detail
