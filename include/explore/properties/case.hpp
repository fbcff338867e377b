#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/properties/domain.hpp"
#include "explore/properties/goals.hpp"
#include "explore/regions/pairs/pair_engine.hpp"

namespace explore::detail::pairs {

/// A property, checked against its model and worked out: the pairs that it is about, and what violates it.
class Case {
 public:
  /// All must outlive this.
  /// @throws Error if the property or the options do not fit the model.
  Case(const PreparedModel<double>& given, const Property& claimed, const Matrix<double>& background,
       const VerifyOptions& options)
      : model(given),
        property(checked(given, claimed)),
        second(claimed.same_as ? *claimed.same_as : given),
        domain(given.features(), second.features(), background, options),
        crowd(domain, background),
        space(domain.traits(), free_traits(), is_monotony()),
        cell(space.on_all_axes(domain.values())),
        of_class_(options.of_class) {
    check_lead();
    if (space.rises()) cell[space.low_axis()].levels = cell[space.high_axis()].levels = {};
    const std::size_t classes = model.classes().size();
    order_ = {in_order(classes),
              property.same_as ? matching_classes(model.classes(), second.classes()) : in_order(classes)};
    if (is_monotony()) {
      const SharedGeometry<double> scores = own_scores(model);
      engine_.emplace(space, scores, scores, false);
    } else {
      engine_.emplace(space, PreparedAccess::parts(model).geometry,
                      property.always ? nullptr : PreparedAccess::parts(second).geometry, true);
    }
    scale_ = scale_of(*engine_);
    list_violations();
  }
  /// Its parts point at each other.
  Case(const Case&) = delete;
  Case& operator=(const Case&) = delete;

  const PreparedModel<double>& model;
  const Property& property;
  const PreparedModel<double>& second;  ///< Of the second run.
  const Domain domain;
  const Crowd crowd;
  const PairSpace space;
  Cell cell;  ///< All its pairs.

  [[nodiscard]] bool is_monotony() const { return property.increasing || property.decreasing; }
  /// For the violations.
  [[nodiscard]] const PairEngine& engine() const { return *engine_; }
  [[nodiscard]] const std::vector<Goal>& violations() const { return violations_; }
  /// Those in which the first run has this class.
  [[nodiscard]] std::vector<Goal> violations_from(Index own) const { return goals_of_leaving(order_, own); }
  /// The size of the scores.
  [[nodiscard]] double scale() const { return scale_; }

  [[nodiscard]] Quest quest_for(const std::vector<Goal>& goals) const {
    return {space, engine_->runs(), goals, is_monotony() ? Quest::Aim::any_fall : Quest::Aim::any};
  }

  /// The classes whose leads count.
  [[nodiscard]] std::vector<Index> lead_classes() const {
    if (of_class_ || own_classes(model) == 2) return {of_class_.value_or(1)};
    return in_order(own_classes(model));
  }
  /// Among the models' own scores, which under cuts are not those of the classes.
  [[nodiscard]] ScoreOrder own_order() const {
    if (!decision_of(model).has_bands() && !decision_of(second).has_bands()) return order_;
    return {in_order(own_classes(model)), in_order(own_classes(second))};
  }

  /// The size of the scores that an engine's runs give in the domain, up to a limit: in a vast range, the
  /// scores of most points say nothing of those that matter.
  [[nodiscard]] double scale_of(const PairEngine& of) const {
    constexpr int probes = 16;
    constexpr double greatest_scale = 1024;
    Random random(0);
    double largest = 0;
    for (int n = 0; n < probes && space.has_a_pair(cell); ++n) {
      const Spot spot = random_pair(space, cell, random);
      for (const Side side : both_runs) {
        if (const ModelGeometry<double>* run = of.runs()[side])
          largest = std::max(largest, run->scores(space.point(spot, side)).cwiseAbs().maxCoeff());
      }
    }
    return largest > 0 ? std::min(largest, greatest_scale) : 1;
  }

  /// A change of the lead by less is rounding.
  [[nodiscard]] static double tolerance_at(double scale) { return 64 * zero_tolerance<double> * scale; }

  [[nodiscard]] static Index own_classes(const PreparedModel<double>& of) {
    return decision_of(of).score_map().weights.cols();
  }

  /// Of the model's own scores, negated under argmin.
  [[nodiscard]] static SharedGeometry<double> own_scores(const PreparedModel<double>& of) {
    const Index classes = own_classes(of);
    return PreparedAccess::parts(of).geometry_under(
        {decision_of(of).sign() * Matrix<double>::Identity(classes, classes), Vector<double>::Zero(classes)});
  }

 private:
  [[nodiscard]] static const Property& checked(const PreparedModel<double>& model, const Property& property) {
    const std::array given{!property.ignores.empty(), property.increasing.has_value(),
                           property.decreasing.has_value(), property.same_as.has_value(),
                           property.always.has_value()};
    if (const auto count = std::count(given.begin(), given.end(), true); count != 1)
      fail("the property has ", count, " of ignores, increasing, decreasing, same_as and always. Give one.");
    for (const PreparedModel<double>* one : {&model, property.same_as ? &*property.same_as : &model}) {
      if (geometry_of(*one).abilities().only_runs)
        fail("a proof needs the model's regions, and a black box can only be run. Give the model itself.");
      if (!property.increasing && !property.decreasing) (void)prepared(*one);
    }
    if (const Index k = property.always.value_or(0); k < 0 || k >= std::ssize(model.classes()))
      fail("the class that is always to hold is ", k, ". Give one from 0 to ", model.classes().size() - 1,
           ".");
    return property;
  }

  [[nodiscard]] std::vector<Index> free_traits() const {
    std::vector<Index> features = property.ignores;
    if (is_monotony()) features = {property.increasing ? *property.increasing : *property.decreasing};
    std::vector<Index> traits;
    for (const Index i : features) {
      check_feature_index(model.features(), i, "the property");
      if (is_monotony() && !has_axis(model.features()[i])) {
        fail(mention(model.features(), i), " is ", model.features()[i].one_hot ? "part of " : "",
             "a category, and has no order in which to rise. Ask whether the model ignores it.");
      }
      traits.push_back(domain.trait_of(i));
    }
    std::sort(traits.begin(), traits.end());
    traits.erase(std::unique(traits.begin(), traits.end()), traits.end());
    return traits;
  }

  void check_lead() const {
    const Index classes = own_classes(model);
    if (of_class_ && (decision_of(model).has_bands() || decision_of(model).gives_value()))
      fail("the lead of a regressor, or under cuts, is not that of a class. Leave out the class.");
    if (const Index k = of_class_.value_or(0); k < 0 || k >= classes)
      fail("the class of the lead is ", k, ". Give one from 0 to ", classes - 1, ".");
    if (is_monotony() && classes > 2 && !of_class_)
      fail("the model has ", classes, " classes, each with a lead of its own. Say of which class you ask.");
  }

  void list_violations() {
    if (property.always) {
      violations_ = goals_against(order_, *property.always);
    } else if (is_monotony()) {
      violations_ =
          goals_of_excess(own_order(), property.increasing ? first_run : second_run, lead_classes()[0]);
      for (Goal& goal : violations_) {
        for (Margin& margin : goal) margin.constant = -tolerance_at(scale_);
      }
    } else {
      for (Index own = 0; own < std::ssize(model.classes()); ++own) {
        for (Goal& goal : violations_from(own)) violations_.push_back(std::move(goal));
      }
    }
  }

  std::optional<Index> of_class_;
  ScoreOrder order_;
  std::optional<PairEngine> engine_;
  std::vector<Goal> violations_;
  double scale_ = 1;
};

}  // namespace explore::detail::pairs
