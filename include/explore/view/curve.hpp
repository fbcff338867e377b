#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/view/slice.hpp"

namespace explore {

struct CurveOptions {
  Budget budget{};
  Engine engine{};
};

/// A model's confidence as one feature runs over its range, with the others held at an instance's values.
/// A one-hot group counts as one category, whose codes are its columns' positions, and -1 for none of them.
struct ConfidenceCurve {
  /// The predicted class from one value to another. An integer's ends are whole, and a category's are its
  /// code.
  struct Stretch {
    double from = 0;
    double to = 0;
    Index class_index = 0;
  };

  Index feature = 0;
  /// Rising, and the same twice at a jump. They hold the ends of every linear region, and enough values
  /// between for straight lines to follow the curve to a thousandth of its height. For a category, its codes.
  std::vector<double> at{};
  /// A row for each of `at`: the model's own confidences. Under cuts, those in its own two classes, of which
  /// the second is a regressor's value.
  Matrix<double> confidence{};
  bool is_discrete = false;       ///< `at` holds every value that the feature can take.
  std::vector<double> cutoffs{};  ///< The confidences in class 1, or the values, at which the class changes.
  std::vector<Stretch> stretches{};  ///< The class changes where one ends and the next begins.
  bool complete = false;             ///< Otherwise the work stopped, and the stretches come from samples.
  /// `exact` if no change of class can have been missed. Those that are listed are the model's own either
  /// way.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty if the status is `exact`.
  Progress work{};
};

namespace detail {

/// Empty unless the feature is a column of one.
template <std::floating_point Scalar>
[[nodiscard]] std::optional<OneHotGroup> group_of(const Features<Scalar>& features, Index feature) {
  for (OneHotGroup& group : one_hot_groups(features)) {
    if (std::count(group.columns.begin(), group.columns.end(), feature) > 0) return std::move(group);
  }
  return std::nullopt;
}

/// For each of a curve's values, its category's name. None for a number.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<std::string> category_names(const Features<Scalar>& features,
                                                      const ConfidenceCurve& curve) {
  if (!features[curve.feature].one_hot) return features[curve.feature].categories;
  std::vector<std::string> names;
  for (const double level : curve.at)
    names.push_back(level < 0 ? "none of them" : features[static_cast<std::size_t>(level)].name);
  return names;
}

template <std::floating_point Scalar>
class CurveTracer {
 public:
  /// `model` must outlive this.
  CurveTracer(const PreparedModel<Scalar>& model, Vector<Scalar> x, Index feature)
      : model_(model),
        x_(std::move(x)),
        feature_(model.features()[feature]),
        group_(group_of(model.features(), feature)),
        curve_{feature} {}

  [[nodiscard]] ConfidenceCurve run(const CurveOptions& options) {
    Meter meter(options.budget);
    if (const std::vector<double> values = few_values(); !values.empty()) {
      for (const double value : values) add_point(value, confidence_at(value));
      add_runs(values);
      curve_.is_discrete = curve_.complete = true;
      curve_.status = Status::exact;
    } else {
      const std::vector<double> knots = find_knots({meter, options.engine});
      trace_between(knots);
      if (feature_.kind == FeatureKind::integer) {
        add_runs(whole_values_beside(curve_.status == Status::exact ? knots : ends_of_sampled_stretches()));
      } else if (curve_.status == Status::exact) {
        add_exact_stretches(knots);
      } else {
        add_sampled_stretches();
      }
    }
    curve_.confidence.resize(std::ssize(rows_), rows_[0].size());
    for (Index r = 0; r < std::ssize(rows_); ++r) curve_.confidence.row(r) = rows_[r];
    curve_.cutoffs = cutoffs();
    return std::move(curve_);
  }

 private:
  static constexpr double most_whole_values = 100;  ///< More are drawn as a line.
  static constexpr double samples = 64;      ///< At least, across the range of a model that is not stepwise.
  static constexpr double tolerance = 5e-4;  ///< At the middle of a line, as a share of the height.
  static constexpr int most_halvings = 8;

  [[nodiscard]] Vector<Scalar> point_at(double value) const {
    if (group_) return group_->switched(x_, static_cast<Index>(value));
    Vector<Scalar> point = x_;
    point[curve_.feature] = static_cast<Scalar>(value);
    return point;
  }
  [[nodiscard]] Index class_at(double value) const { return predict(model_, point_at(value)); }
  [[nodiscard]] Vector<double> confidence_at(double value) const {
    return confidence_before_bands(model_, point_at(value)).template cast<double>();
  }

  /// The range, widened to hold the instance's value if it has one.
  [[nodiscard]] Interval<double> span() const {
    const Scalar own = x_[curve_.feature];
    return {static_cast<double>(std::fmin(feature_.min, own)),
            static_cast<double>(std::fmax(feature_.max, own))};
  }

  /// All values of a category or a narrow integer. Otherwise none.
  [[nodiscard]] std::vector<double> few_values() const {
    std::vector<double> values;
    if (group_) {
      if (group_->has_baseline) values.push_back(OneHotGroup::baseline);
      for (const Index column : group_->columns) values.push_back(static_cast<double>(column));
    } else if (feature_.kind == FeatureKind::category) {
      for (std::size_t k = 0; k < feature_.categories.size(); ++k)
        values.push_back(static_cast<double>(feature_.code(k)));
    } else if (feature_.kind == FeatureKind::integer && span().upper - span().lower <= most_whole_values) {
      const double first = std::ceil(span().lower);
      for (int k = 0; k <= std::floor(span().upper) - first; ++k) values.push_back(first + k);
    }
    return values;
  }

  /// The ends of the class subspaces along the range, between which the scores are linear and the class
  /// stays.
  [[nodiscard]] std::vector<double> find_knots(const Effort& effort) {
    const Interval<double> whole = span();
    std::vector<double> knots{whole.lower, whole.upper};
    const auto add = [&](const Piece<Scalar>& piece) {
      for (const ClassSubspace<Scalar>& part : piece.subspaces) {
        double end = whole.upper;
        for (Index r = 0; r < part.M.rows(); ++r) {
          const Scalar slope = part.M(r, curve_.feature);
          if (slope > 0) end = std::min(end, static_cast<double>(part.l[r] / slope));
        }
        knots.push_back(std::max(end, whole.lower));
      }
      return true;
    };
    const Box<Scalar> line{point_at(whole.lower), point_at(whole.upper)};
    note_ending(curve_, model_, geometry_of(model_).for_each_piece(line, effort, add).stopped_by,
                effort.meter);
    std::sort(knots.begin(), knots.end());
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    return knots;
  }

  void add_point(double value, Vector<double> confidence) {
    curve_.at.push_back(value);
    rows_.push_back(std::move(confidence));
  }

  void trace_between(const std::vector<double>& knots) {
    const bool is_stepwise = geometry_of(model_).abilities().stepwise && curve_.complete;
    if (!is_stepwise) add_point(knots[0], confidence_at(knots[0]));
    if (decision_of(model_).gives_value()) measure_height(knots);
    for (std::size_t k = 1; k < knots.size(); ++k) {
      const double from = knots[k - 1];
      const double to = knots[k];
      if (is_stepwise) {
        add_step(from, to);
        continue;
      }
      const int parts = static_cast<int>(std::ceil(samples * (to - from) / (knots.back() - knots[0])));
      for (int part = 1; part <= parts; ++part)
        follow_to(std::lerp(from, to, static_cast<double>(part) / parts), most_halvings);
    }
  }

  void measure_height(const std::vector<double>& knots) {
    std::vector<double> values;
    values.reserve(knots.size());
    for (const double knot : knots) values.push_back(confidence_at(knot)[1]);
    const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
    height_ = *greatest > *least ? *greatest - *least : 1;
  }

  void add_step(double from, double to) {
    const Vector<double> level = confidence_at(std::midpoint(from, to));
    if (!rows_.empty() && rows_.back() == level) {
      curve_.at.back() = to;
      return;
    }
    add_point(from, level);
    add_point(to, level);
  }

  /// Goes on from the last point, and halves the way until a straight line is close enough.
  void follow_to(double end, int halvings) {
    const double middle = std::midpoint(curve_.at.back(), end);
    const Vector<double> at_end = confidence_at(end);
    const double miss = (confidence_at(middle) - (rows_.back() + at_end) / 2).cwiseAbs().maxCoeff();
    if (halvings == 0 || miss <= tolerance * height_) return add_point(end, at_end);
    follow_to(middle, halvings - 1);
    follow_to(end, halvings - 1);
  }

  void extend(const ConfidenceCurve::Stretch& next) {
    const bool goes_on = !curve_.stretches.empty() &&
                         curve_.stretches.back().class_index == next.class_index && has_axis(feature_);
    if (goes_on) {
      curve_.stretches.back().to = next.to;
    } else {
      curve_.stretches.push_back(next);
    }
  }

  /// A class may also hold at one knot alone, as where a lead only touches a tie.
  void add_exact_stretches(const std::vector<double>& knots) {
    for (std::size_t k = 1; k < knots.size(); ++k) {
      const double from = knots[k - 1];
      const Index inside = class_at(std::midpoint(from, knots[k]));
      const Index at_knot = class_at(from);
      const bool goes_on = k > 1 && at_knot == curve_.stretches.back().class_index;
      if (at_knot != inside && !goes_on) extend({from, from, at_knot});
      extend({from, knots[k], inside});
    }
    extend({knots.back(), knots.back(), class_at(knots.back())});
  }

  /// The class must stay between two of these rising values that are not neighbours.
  void add_runs(const std::vector<double>& values) {
    for (const double value : values) extend({value, value, class_at(value)});
  }

  [[nodiscard]] std::vector<double> whole_values_beside(const std::vector<double>& knots) const {
    std::set<double> values;
    for (const double knot : knots) {
      for (const double value : {std::round(knot) - 1, std::round(knot), std::round(knot) + 1}) {
        if (value >= span().lower && value <= span().upper) values.insert(value);
      }
    }
    return {values.begin(), values.end()};
  }

  /// Bisects between the curve's points, wherever the model gives two neighbours different classes.
  void add_sampled_stretches() {
    double from = curve_.at[0];
    for (const double next : curve_.at) {
      while (class_at(from) != class_at(next)) {
        const Index own = class_at(from);
        double inside = from;
        double outside = next;
        for (double middle = std::midpoint(inside, outside); inside < middle && middle < outside;
             middle = std::midpoint(inside, outside)) {
          if (class_at(middle) == own) {
            inside = middle;
          } else {
            outside = middle;
          }
        }
        extend({from, outside, own});
        from = outside;
      }
      extend({from, next, class_at(next)});
      from = next;
    }
  }

  [[nodiscard]] std::vector<double> ends_of_sampled_stretches() {
    add_sampled_stretches();
    std::vector<double> ends{span().lower};
    for (const ConfidenceCurve::Stretch& stretch : std::exchange(curve_.stretches, {}))
      ends.push_back(stretch.to);
    return ends;
  }

  /// Of two classes the higher score wins at one half, unless the model's link says otherwise.
  [[nodiscard]] std::vector<double> cutoffs() const {
    const Decision<Scalar>& decision = decision_of(model_);
    if (!decision.cutoffs().empty() || decision.classes() != 2) return decision.cutoffs();
    for (const double value : curve_.at) {
      if (confidence_at(value)[class_at(value)] < 0.5 - 1e-4) return {};
    }
    return {0.5};
  }

  const PreparedModel<Scalar>& model_;
  Vector<Scalar> x_;
  const Feature<Scalar>& feature_;
  std::optional<OneHotGroup> group_;
  ConfidenceCurve curve_;
  std::vector<Vector<double>> rows_;  ///< The confidence at each of curve_.at.
  double height_ = 1;
};

/// Whether the feature has values to run through.
template <std::floating_point Scalar>
[[nodiscard]] bool has_curve(const Feature<Scalar>& feature) {
  return !has_axis(feature) || feature.min < feature.max;
}

template <std::floating_point Scalar>
[[nodiscard]] ConfidenceCurve curve_of(const PreparedModel<Scalar>& model, const Vector<Scalar>& x,
                                       Index feature, const CurveOptions& options) {
  const Features<Scalar>& features = model.features();
  check_instance(features, x);
  check_feature_index(features, feature, "the curve");
  if (!has_curve(features[feature]))
    fail(mention(features, feature), " has no width to draw. Plot another feature.");
  return CurveTracer<Scalar>(model, x, feature).run(options);
}
EXPLORE_COMPILED_ONCE(curve_of);

}  // namespace detail

/// The model's confidence and its classes along one feature, with the others held at x's values.
/// @throws Error if the feature has no range.
template <Explainable Model>
[[nodiscard]] ConfidenceCurve confidence_curve(const Model& model, const Instance<Model>& x, Index feature,
                                               const CurveOptions& options = {}) {
  return detail::curve_of(detail::prepared(model), x, feature, options);
}

}  // namespace explore
