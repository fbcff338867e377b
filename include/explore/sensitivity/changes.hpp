#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/core/one_hot.hpp"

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

/// What a change may do, beyond each Feature's own `kind` and `change`.
struct AllowedChanges {
  std::vector<Index> fixed{};
  std::vector<Index> only_up{};
  std::vector<Index> only_down{};
  std::vector<Within> within{};
  std::vector<Index> integer{};
  std::vector<std::vector<Index>> one_hot{};  ///< In each group, one feature ends up 1 and the others 0.
  std::optional<Index> max_changes{};         ///< A one-hot group counts as one.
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
  std::vector<std::vector<Scalar>> other_codes;  ///< For each feature, the categories that it may switch to.
  std::vector<std::vector<Scalar>> missing_values;  ///< For each feature, numbers that no change may end on.
  std::vector<std::vector<Index>> one_hot;
  std::vector<bool> may_be_all_zero;  ///< For each of those groups.
  Index max_changes;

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
        max_changes(allowed.max_changes.value_or(x.size())) {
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
      if (is_integer[i] || is_category[i]) pin(i);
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
