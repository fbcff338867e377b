#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/core/one_hot.hpp"
#include "explore/core/wording.hpp"
#include "explore/sensitivity/linear_rules.hpp"
#include "explore/sensitivity/missing_gaps.hpp"
#include "explore/sensitivity/step_grid.hpp"

namespace explore {

enum class Units {
  range,  ///< A feature's whole range is a distance of 1.
  raw,
};

/// What a change costs.
struct Metric {
  Norm norm = Norm::l2;
  Units units = Units::range;
  /// One for each feature, multiplying its change in those units. Switching a category is a change of 1.
  /// Empty means all 1.
  std::vector<double> weights{};
};

/// The values that one feature must end up within, in raw units.
struct Within {
  Index feature = 0;
  double lower = -detail::infinity<double>;
  double upper = detail::infinity<double>;
  bool widens_range = false;  ///< Its finite ends replace the range's, and do not only narrow it.
};

/// A number moves by whole multiples of `size` from its present value.
struct StepSize {
  Index feature = 0;
  double size = 1;
};

/// The categories that one feature must end up among, by their codes.
struct Levels {
  Index feature = 0;
  std::vector<double> codes{};
};

static_assert(detail::meet_vectors<StepSize, Levels>());

/// What a change may do, beyond each Feature's own `kind` and `change`.
struct AllowedChanges {
  std::vector<Index> fixed{};
  std::vector<Index> only_up{};
  std::vector<Index> only_down{};
  std::vector<Within> within{};
  std::vector<Index> integer{};
  std::vector<std::vector<Index>> one_hot{};  ///< In each group, one feature ends up 1 and the others 0.
  std::optional<Index> max_changes{};         ///< A one-hot group counts as one.
  std::vector<StepSize> step{};
  std::vector<Levels> levels{};
  std::vector<LinearRule> require{};
};

namespace detail {

/// The norm of a vector whose parts have the norms a and b.
template <std::floating_point Scalar>
[[nodiscard]] Scalar combine(Norm norm, Scalar a, Scalar b) {
  return norm == Norm::l2 ? std::hypot(a, b) : norm == Norm::l1 ? a + b : std::max(a, b);
}

/// The greatest b for which combine(norm, a, b) <= whole, given a <= whole.
template <std::floating_point Scalar>
[[nodiscard]] Scalar remainder(Norm norm, Scalar whole, Scalar a) {
  return norm == Norm::linf || a == 0 ? whole
         : norm == Norm::l1           ? whole - a
                                      : std::sqrt((whole - a) * (whole + a));
}

/// A Metric and AllowedChanges, checked and worked out for one instance.
template <std::floating_point Scalar>
struct ChangeSpace {
  Vector<Scalar> x;
  Box<Scalar> domain;
  Box<Scalar> box;         ///< The part of the domain that is allowed. Some lower may exceed its upper.
  Vector<Scalar> weights;  ///< For one raw unit, or for a switch of category.
  Norm norm;
  std::vector<bool> is_integer;
  std::vector<bool> is_category;
  /// For each feature, the categories that it may take besides the one in `box`, which is its own if that is
  /// allowed.
  std::vector<std::vector<Scalar>> other_codes;
  std::vector<std::vector<Scalar>> missing_values;  ///< For each feature, numbers that no change may end on.
  std::vector<std::vector<Index>> one_hot;
  std::vector<bool> may_be_all_zero;  ///< For each of those groups.
  Index max_changes;
  std::vector<Scalar> steps;   ///< 0 for a feature that has none.
  LinearLimits<Scalar> rules;  ///< Of several features. A rule of one narrows `box`.
  Box<Scalar> box_without_rules;

  ChangeSpace(const Features<Scalar>& features, const Vector<Scalar>& instance, const Metric& metric,
              const AllowedChanges& allowed, bool switch_categories)
      : x(instance),
        domain(domain_around(features, x)),
        box(domain),
        weights(x.size()),
        norm(metric.norm),
        is_integer(x.size()),
        is_category(x.size()),
        other_codes(x.size()),
        missing_values(x.size()),
        one_hot(allowed.one_hot),
        may_be_all_zero(one_hot.size()),
        max_changes(allowed.max_changes.value_or(x.size())),
        steps(x.size()) {
    if (max_changes < 0) fail("at most ", max_changes, " changes are allowed. Give 0 or more.");
    if (!metric.weights.empty()) check_size(features, std::ssize(metric.weights), "the list of weights");
    for (const OneHotGroup& group : one_hot_groups(features)) open(group);
    for (const Within& limit : allowed.within) widen(features, limit);
    for (Index i = 0; i < x.size(); ++i) describe(features, i, metric, switch_categories);
    for (const Index i : allowed.fixed) restrict(features, i, Change::fixed);
    for (const Index i : allowed.only_up) restrict(features, i, Change::only_up);
    for (const Index i : allowed.only_down) restrict(features, i, Change::only_down);
    for (const Index i : allowed.integer) {
      check_number(features, i, "the list of integers");
      is_integer[i] = true;
    }
    for (const Within& limit : allowed.within) keep_within(features, limit);
    check_groups(features);
    for (const StepSize& step : allowed.step) set_step(features, step);
    for (const Levels& levels : allowed.levels) keep_levels(features, levels);
    box_without_rules = box;
    for (const LinearRule& rule : allowed.require) add_rule(features, rule);
  }

  [[nodiscard]] bool is_changed(Index i, Scalar value) const { return !std::isnan(value) && value != x[i]; }
  /// Whether a number takes only separate values.
  [[nodiscard]] bool is_discrete(Index i) const { return is_integer[i] || steps[i] > 0; }
  /// Those values.
  [[nodiscard]] StepGrid<Scalar> grid(Index i) const {
    return steps[i] > 0 ? StepGrid<Scalar>{x[i], steps[i]} : StepGrid<Scalar>{};
  }

  /// Set if feature i may not be changed to this value, since it stands for a missing one.
  [[nodiscard]] std::optional<Interval<Scalar>> gap_at(Index i, Scalar value) const {
    return is_changed(i, value) ? gap_around(value, missing_values[i]) : std::nullopt;
  }

  /// The first value from `end` on, upwards or downwards, that number i may take, but for its limits. An
  /// integer that is held at a fraction keeps it; one that may move must become whole.
  [[nodiscard]] Scalar first_allowed(Index i, Scalar end, bool upwards) const {
    while (true) {
      if (steps[i] > 0) {
        end = grid(i).first_from(end, upwards);
      } else if (is_integer[i] && box.lower[i] < box.upper[i]) {
        end = upwards ? std::ceil(end) : std::floor(end);
      }
      const auto gap = gap_at(i, end);
      if (!gap) return end;
      end = upwards ? gap->upper : gap->lower;
    }
  }

  /// All that category i may take.
  [[nodiscard]] std::vector<Scalar> codes_of(Index i) const {
    std::vector<Scalar> codes = other_codes[i];
    if (!(box.lower[i] > box.upper[i])) codes.insert(codes.begin(), box.lower[i]);
    return codes;
  }

  template <std::predicate<Scalar> Keeps>
  void keep_codes(Index i, const Keeps& keeps) {
    std::vector<Scalar> codes = codes_of(i);
    std::erase_if(codes, [&](Scalar code) { return !keeps(code); });
    box.lower[i] = codes.empty() ? x[i] + 1 : codes.front();
    box.upper[i] = codes.empty() ? x[i] : codes.front();
    other_codes[i].assign(codes.begin() + (codes.empty() ? 0 : 1), codes.end());
  }

  /// The point of a box that is nearest to x.
  [[nodiscard]] Vector<Scalar> closest_in(const Box<Scalar>& part) const {
    Vector<Scalar> point = x;
    for (Index i = 0; i < point.size(); ++i)
      point[i] = std::min(std::max(point[i], part.lower[i]), part.upper[i]);
    return point;
  }

  /// The distance from x.
  [[nodiscard]] Scalar distance(const Vector<Scalar>& point) const {
    Scalar total = 0;
    for (Index i = 0; i < x.size(); ++i) total = combine(norm, total, cost(i, point[i]));
    return total;
  }

  [[nodiscard]] Scalar cost(Index i, Scalar value) const {
    if (std::isnan(x[i]) || value == x[i]) return 0;
    return is_category[i] ? weights[i] : weights[i] * std::abs(value - x[i]);
  }

  /// point - x, with 1 for a switched category and 0 for a missing value.
  [[nodiscard]] Vector<Scalar> direction(const Vector<Scalar>& point) const {
    Vector<Scalar> step = point - x;
    for (Index i = 0; i < x.size(); ++i) {
      if (is_category[i] || std::isnan(x[i])) step[i] = std::isnan(x[i]) || step[i] == 0 ? 0 : 1;
    }
    return step;
  }

  /// The values that each feature may take near `point`, which is one value for a discrete one.
  [[nodiscard]] Box<Scalar> room_at(const Vector<Scalar>& point) const {
    Box<Scalar> room = box;
    const auto pin = [&](Index i) { room.lower[i] = room.upper[i] = point[i]; };
    for (Index i = 0; i < x.size(); ++i) {
      if (is_discrete(i) || is_category[i]) pin(i);
    }
    for (const std::vector<Index>& group : one_hot) std::for_each(group.begin(), group.end(), pin);
    return room;
  }

  void fix(Index i) {
    box.lower[i] = std::max(box.lower[i], x[i]);
    box.upper[i] = std::min(box.upper[i], x[i]);
    other_codes[i].clear();
  }

 private:
  /// Lets a group of the features' own switch, unless the allowed changes name its columns themselves.
  void open(const OneHotGroup& group) {
    if (x(group.columns).hasNaN()) return;
    for (const Index i : group.columns) {
      box.lower[i] = domain.lower[i] = std::min<Scalar>(0, x[i]);
      box.upper[i] = domain.upper[i] = std::max<Scalar>(1, x[i]);
    }
    const auto is_the_same = [&](const std::vector<Index>& named) {
      return std::is_permutation(named.begin(), named.end(), group.columns.begin(), group.columns.end());
    };
    if (std::any_of(one_hot.begin(), one_hot.end(), is_the_same)) return;
    one_hot.push_back(group.columns);
    may_be_all_zero.push_back(group.has_baseline || x(group.columns).isZero(0));
  }

  /// The domain stays, since it is the unit of distance.
  void widen(const Features<Scalar>& features, const Within& limit) {
    const Index i = limit.feature;
    check_number(features, i, "a range to keep within");
    if (!limit.widens_range || std::isnan(x[i])) return;
    if (std::isfinite(limit.lower)) box.lower[i] = std::min(box.lower[i], static_cast<Scalar>(limit.lower));
    if (std::isfinite(limit.upper)) box.upper[i] = std::max(box.upper[i], static_cast<Scalar>(limit.upper));
    if (std::isinf(box.upper[i] - box.lower[i]))
      fail("the limits of ", mention(features, i), " are too far apart to compute with. Give nearer ones.");
  }

  void describe(const Features<Scalar>& features, Index i, const Metric& metric, bool switch_categories) {
    const Feature<Scalar>& feature = features[i];
    const double weight = metric.weights.empty() ? 1 : metric.weights[i];
    if (!(weight > 0 && std::isfinite(weight))) {
      fail(mention(features, i), " has the weight ", weight, ". Give a positive one, or fix the feature.");
    }
    const Scalar range = domain.upper[i] - domain.lower[i];
    weights[i] = static_cast<Scalar>(weight) / (metric.units == Units::range && range > 0 ? range : 1);
    is_integer[i] = feature.kind == FeatureKind::integer;
    is_category[i] = feature.kind == FeatureKind::category;
    missing_values[i] = feature.missing_values;
    if (is_category[i] && switch_categories && !std::isnan(x[i])) {
      for (std::size_t k = 0; k < feature.categories.size(); ++k) {
        if (feature.code(k) != x[i]) other_codes[i].push_back(feature.code(k));
      }
    }
    restrict(features, i, feature.change);
  }

  static void check_number(const Features<Scalar>& features, Index i, std::string_view option) {
    check_feature_index(features, i, option);
    if (features[i].kind == FeatureKind::category) {
      fail(option, " names ", mention(features, i),
           ", which is a category. A category is either free or fixed.");
    }
  }

  void restrict(const Features<Scalar>& features, Index i, Change change) {
    check_feature_index(features, i, "the list of allowed changes");
    if (change == Change::fixed) fix(i);
    if (change != Change::only_up && change != Change::only_down) return;
    check_number(features, i, "a direction of change");
    if (change == Change::only_up) {
      box.lower[i] = x[i];
    } else {
      box.upper[i] = x[i];
    }
  }

  void keep_within(const Features<Scalar>& features, const Within& limit) {
    const Index i = limit.feature;
    if (!(limit.lower <= limit.upper)) {
      fail(mention(features, i), " is to stay within ", limit.lower, " and ", limit.upper,
           ". Give the lower end first.");
    }
    box.lower[i] = std::max(box.lower[i], static_cast<Scalar>(limit.lower));
    box.upper[i] = std::min(box.upper[i], static_cast<Scalar>(limit.upper));
  }

  void set_step(const Features<Scalar>& features, const StepSize& step) {
    const Index i = step.feature;
    check_feature_index(features, i, "a step");
    const auto holds_it = [&](const std::vector<Index>& group) {
      return std::count(group.begin(), group.end(), i) > 0;
    };
    if (!has_axis(features[i]) || std::any_of(one_hot.begin(), one_hot.end(), holds_it))
      fail(mention(features, i), " has a step, but is a category. Give steps to numbers only.");
    if (!(step.size > 0 && std::isfinite(step.size)))
      fail(mention(features, i), " has the step ", step.size, ". Give a positive one.");
    if (is_integer[i] && step.size != std::round(step.size))
      fail(mention(features, i), " is an integer, and has the step ", step.size, ". Give a whole one.");
    if (std::isnan(x[i])) return;
    constexpr Scalar finest = std::max(Scalar(1e-12), 4 * std::numeric_limits<Scalar>::epsilon());
    if (step.size < finest * std::max(-box.lower[i], box.upper[i])) {
      fail(mention(features, i), " has the step ", step.size,
           ", which is lost in rounding. Give a larger one, or none.");
    }
    steps[i] = static_cast<Scalar>(step.size);
    if (x[i] != std::round(x[i])) is_integer[i] = false;  // No step would make it whole.
  }

  void keep_levels(const Features<Scalar>& features, const Levels& levels) {
    const Index i = levels.feature;
    check_feature_index(features, i, "a list of levels");
    if (!is_category[i]) fail(mention(features, i), " has levels, but is no category. Give it a range.");
    const std::vector<Scalar> codes(levels.codes.begin(), levels.codes.end());
    for (const Scalar code : codes) {
      if (category_of(features[i], code) == features[i].categories.size())
        fail(mention(features, i), " has no category with the code ", code, ". Use Feature::code.");
    }
    if (std::isnan(x[i])) return;
    keep_codes(i, [&](Scalar code) { return std::count(codes.begin(), codes.end(), code) > 0; });
  }

  void add_rule(const Features<Scalar>& features, const LinearRule& rule) {
    const std::string name = rule.text.empty() ? "a rule" : "the rule " + in_quotes(rule.text);
    Vector<Scalar> normal = Vector<Scalar>::Zero(x.size());
    for (const auto& [i, coefficient] : rule.terms) {
      check_number(features, i, name);
      normal[i] += static_cast<Scalar>(coefficient);
    }
    std::vector<Index> named;
    for (Index i = 0; i < x.size(); ++i) {
      if (normal[i] != 0) named.push_back(i);
    }
    const bool has_values = rule.lower < infinity<double> && rule.upper > -infinity<double>;
    if (named.empty() || !normal.allFinite() || !has_values || rule.lower > rule.upper)
      fail(name, " is malformed. Give it a feature, finite coefficients, and the lower end first.");
    if (std::any_of(named.begin(), named.end(), [&](Index i) { return std::isnan(x[i]); })) return;
    if (named.size() == 1) return keep_multiple_within(named[0], normal[named[0]], rule);
    const bool is_equation = rule.lower == rule.upper;
    if (std::isfinite(rule.upper)) rules.push_back({normal, static_cast<Scalar>(rule.upper), is_equation});
    if (std::isfinite(rule.lower)) rules.push_back({-normal, static_cast<Scalar>(-rule.lower), is_equation});
  }

  /// For a rule of feature i alone.
  void keep_multiple_within(Index i, Scalar coefficient, const LinearRule& rule) {
    const auto end = [&](double sum) {
      const Scalar value = static_cast<Scalar>(sum) / coefficient;
      return std::abs(coefficient) == 1 ? value : without_noise(value, std::abs(value));
    };
    Interval<Scalar> ends{end(rule.lower), end(rule.upper)};
    if (coefficient < 0) std::swap(ends.lower, ends.upper);
    if (is_integer[i] && box.lower[i] < box.upper[i]) ends = {std::ceil(ends.lower), std::floor(ends.upper)};
    box.lower[i] = std::max(box.lower[i], ends.lower);
    box.upper[i] = std::min(box.upper[i], ends.upper);
  }

  void check_groups(const Features<Scalar>& features) const {
    std::vector<bool> grouped(x.size());
    for (const std::vector<Index>& group : one_hot) {
      if (group.size() < 2) fail("a one-hot group has ", group.size(), " features. Give it at least two.");
      for (const Index i : group) {
        check_number(features, i, "a one-hot group");
        if (grouped[i] || std::isnan(x[i])) {
          fail(mention(features, i),
               " is missing, or is in one-hot groups twice. Name each present feature once.");
        }
        grouped[i] = true;
      }
    }
  }
};

}  // namespace detail
}  // namespace explore
