#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/properties/case.hpp"

namespace explore::detail::pairs {

/// Of scores whose differences are the model's leads.
/// @throws Error if a regressor's value bends with its output, and cannot be written as a formula.
[[nodiscard]] inline SharedGeometry<double> lead_scores(const PreparedModel<double>& model) {
  const PreparedParts<double>& parts = PreparedAccess::parts(model);
  if (!parts.decision.gives_value() || LinkAccess::is_identity(parts.decision.own_link()))
    return Case::own_scores(model);
  Formula<double> formula;
  const Member member = parts.add_to ? parts.add_to(formula) : Member{};
  if (member.kind < ScoreKind::value) {
    fail(
        "the regressor's value is a curve of its output, which cannot be bounded for this kind of model. "
        "Verify ",
        "the output itself, with the link of ScoreKind::value.");
  }
  const Nodes outputs = confidence_of(formula, member);
  return formula_geometry(Composite<double>(formula, outputs, model.features(), {}, ScoreKind::value),
                          {Matrix<double>::Identity(2, 2), Vector<double>::Zero(2)});
}

/// The points of a pair as the first model takes them: two if they may differ.
[[nodiscard]] inline std::vector<Vector<double>> points_of(const PairSpace& space, Spot spot) {
  std::vector<Vector<double>> points{space.point(spot, first_run)};
  if (space.free().empty()) return points;
  for (const Index t : space.free()) spot[t] = spot[space.axis(t, second_run)];
  points.push_back(space.point(spot, first_run));
  return points;
}

/// How far the lead differs between the two runs.
class EffectSearch {
 public:
  /// `asked` must outlive this.
  explicit EffectSearch(const Case& asked)
      : asked_(asked),
        order_(asked.own_order()),
        first_(lead_scores(asked.model)),
        second_(asked.property.same_as ? lead_scores(asked.second) : first_) {}

  /// Of a class, in one run.
  [[nodiscard]] double lead_at(const Spot& spot, Side side, Index own) const {
    Vector<double> scores = (side == first_run ? first_ : second_)->scores(asked_.space.point(spot, side));
    const double score = std::exchange(scores[order_[side][own]], -infinity<double>);
    return score - scores.maxCoeff();
  }

  /// Two models have no leads to compare if one has cuts, and the other more than two classes.
  [[nodiscard]] bool has_leads() const { return order_[first_run].size() == order_[second_run].size(); }

  /// Fills in the result's effect, and returns why that is not proven greatest. `start` is a pair, or empty.
  [[nodiscard]] Stop run(const Spot& start, Meter& meter, Verification& result) const {
    std::vector<Goal> goals;
    std::vector<Index> classes;  // By goal.
    for (const Index own : asked_.lead_classes()) {
      for (const Side high : higher_runs()) {
        for (Goal& goal : goals_of_excess(order_, high, own)) goals.push_back(std::move(goal));
      }
      classes.resize(goals.size(), own);
    }
    const PairEngine engine(asked_.space, first_, second_, false);
    const double tolerance = Case::tolerance_at(asked_.scale_of(engine));
    Quest quest(asked_.space, engine.runs(), goals, Quest::Aim::greatest, tolerance);
    if (!start.empty()) quest.offer(start);
    const Outcome outcome = engine.solve(asked_.cell, quest, meter);
    const Trial& best = quest.best();
    const bool is_more_than_rounding = best.worth > tolerance || (best.worth > 0 && !start.empty());
    result.effect = is_more_than_rounding ? best.worth : 0;
    result.effect_bound = std::max(*result.effect, outcome.bound);
    if (is_more_than_rounding) {
      result.effect_points = points_of(asked_.space, best.spot);
      result.of_class = classes[best.goal];
    }
    return outcome.stopped_by;
  }

 private:
  /// The runs in which the lead may be the higher. A change of ignored features can be made either way.
  [[nodiscard]] std::vector<Side> higher_runs() const {
    if (asked_.property.same_as) return {first_run, second_run};
    return {asked_.property.decreasing ? second_run : first_run};
  }

  const Case& asked_;
  ScoreOrder order_;
  SharedGeometry<double> first_;
  SharedGeometry<double> second_;
};

}  // namespace explore::detail::pairs
