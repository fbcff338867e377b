#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "explore/core/error.hpp"
#include "explore/core/types.hpp"

namespace explore {

enum class FeatureKind { number, integer, category };

/// What a change to an instance may do to one feature.
enum class Change { any, fixed, only_up, only_down };

/// Marks a feature as one of the columns of 0 and 1 that stand for a single category.
struct OneHotColumn {
  Index group = 0;            ///< Any number that the group's columns share.
  bool has_baseline = false;  ///< All of them at 0 is a level too, as when the first column was dropped.

  bool operator==(const OneHotColumn&) const = default;
};

/// One column of the user's data. An instance holds a number for each: the value itself, a category's
/// code, or `missing`.
template <std::floating_point Scalar>
struct Feature {
  std::string name{};  ///< Empty where the model names none.
  /// The range bounds every search and is the unit of distance.
  Scalar min = missing<Scalar>;
  Scalar max = missing<Scalar>;
  FeatureKind kind = FeatureKind::number;
  Change change = Change::any;
  std::vector<std::string> categories{};
  std::vector<Scalar> codes{};   ///< Of the categories. Empty means 0, 1, ...
  bool accepts_missing = false;  ///< The model has a rule for a missing value.
  bool accepts_unknown = false;  ///< And for a new category, whose code is categories.size().
  /// Numbers that stand for a missing value, such as -999. A search never proposes one.
  std::vector<Scalar> missing_values{};
  std::optional<OneHotColumn> one_hot{};

  [[nodiscard]] Scalar code(std::size_t category) const {
    return codes.empty() ? static_cast<Scalar>(category) : codes.at(category);
  }
  bool operator==(const Feature&) const = default;
};

namespace detail {

template <std::floating_point Scalar>
using Features = std::vector<Feature<Scalar>>;

/// How a message refers to feature `i`.
template <std::floating_point Scalar>
[[nodiscard]] std::string mention(const Features<Scalar>& features, Index i) {
  const std::string& name = features[i].name;
  return name.empty() ? concat("feature ", i) : concat("feature \"", name, "\"");
}

/// Whether the feature varies along an axis, and not by switching.
template <std::floating_point Scalar>
[[nodiscard]] bool has_axis(const Feature<Scalar>& feature) {
  return feature.kind != FeatureKind::category && !feature.one_hot;
}

/// For each feature, whether it is an integer.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<bool> integers_of(const Features<Scalar>& features) {
  std::vector<bool> result;
  for (const Feature<Scalar>& feature : features) result.push_back(feature.kind == FeatureKind::integer);
  return result;
}

/// The position of `code` among the feature's categories, or their count if it is none of them.
template <std::floating_point Scalar>
[[nodiscard]] std::size_t category_of(const Feature<Scalar>& feature, Scalar code) {
  std::size_t k = 0;
  while (k < feature.categories.size() && feature.code(k) != code) ++k;
  return k;
}

template <std::floating_point Scalar>
void check_features(const Features<Scalar>& features) {
  for (Index i = 0; i < std::ssize(features); ++i) {
    const Feature<Scalar>& f = features[i];
    const bool unset = std::isnan(f.min) && std::isnan(f.max);
    if (!unset && !(f.min <= f.max && std::isfinite(f.max - f.min))) {
      fail(mention(features, i), " has the range ", f.min, " to ", f.max,
           ". Give finite ends with min <= max.");
    }
    if (f.kind == FeatureKind::category && f.categories.empty()) {
      fail(mention(features, i), " is a category but lists none. Give its categories.");
    }
    if (f.kind == FeatureKind::category && f.one_hot)
      fail(mention(features, i), " is a category by itself. Leave it out of the one-hot group.");
    if (!f.codes.empty() && f.codes.size() != f.categories.size()) {
      fail(mention(features, i), " has ", f.codes.size(), " codes for ", f.categories.size(),
           " categories. Give one for each.");
    }
  }
}

template <std::floating_point Scalar>
void check_feature_index(const Features<Scalar>& features, Index i, std::string_view option) {
  if (i < 0 || i >= std::ssize(features)) {
    fail(option, " names feature ", i, ", but the model has ", features.size(), ". Count features from 0.");
  }
}

template <std::floating_point Scalar>
void check_size(const Features<Scalar>& features, Index size, std::string_view what) {
  if (size != std::ssize(features)) {
    fail(what, " has ", size, " values, but the model has ", features.size(),
         " features. Give one for each.");
  }
}

template <std::floating_point Scalar>
void check_instance(const Features<Scalar>& features, const Vector<Scalar>& x) {
  check_size(features, x.size(), "the instance");
  for (Index i = 0; i < x.size(); ++i) {
    const Feature<Scalar>& f = features[i];
    if (std::isnan(x[i])) {
      if (f.accepts_missing) continue;
      fail(mention(features, i), " is missing, and the model has no rule for that. Give a value.");
    }
    if (std::isinf(x[i])) fail(mention(features, i), " is infinite. Give a finite value.");
    if (f.kind == FeatureKind::category && !f.accepts_unknown &&
        category_of(f, x[i]) == f.categories.size()) {
      fail(mention(features, i), " has the code ", x[i], ", which is none of its ", f.categories.size(),
           " categories. Use Feature::code.");
    }
  }
}

/// The features' ranges, widened to hold `x`. Categories, one-hot groups and missing values are fixed at x.
template <std::floating_point Scalar>
[[nodiscard]] Box<Scalar> domain_around(const Features<Scalar>& features, const Vector<Scalar>& x) {
  check_instance(features, x);
  Box<Scalar> domain{x, x};
  for (Index i = 0; i < x.size(); ++i) {
    const Feature<Scalar>& f = features[i];
    if (!has_axis(f) || std::isnan(x[i])) continue;
    if (std::isnan(f.min)) fail(mention(features, i), " has no range. Give it a min and a max.");
    domain.lower[i] = std::min(f.min, x[i]);
    domain.upper[i] = std::max(f.max, x[i]);
    if (std::isinf(domain.upper[i] - domain.lower[i])) {
      fail(mention(features, i), " is ", x[i], ", too far from its range to compute with. Check the value.");
    }
  }
  return domain;
}

/// The features of positive width.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> varying_axes(const Box<Scalar>& box) {
  std::vector<Index> axes;
  for (Index i = 0; i < box.lower.size(); ++i) {
    if (box.lower[i] < box.upper[i]) axes.push_back(i);
  }
  return axes;
}

template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> centre(const Box<Scalar>& box) {
  return box.lower + (box.upper - box.lower) / 2;
}

/// The centre, with each integer at a nearest whole value if the box holds one.
template <std::floating_point Scalar>
[[nodiscard]] Vector<Scalar> middle_of(const Features<Scalar>& features, const Box<Scalar>& box) {
  Vector<Scalar> middle = centre(box);
  for (const Index i : varying_axes(box)) {
    const Scalar whole = std::floor(middle[i] + Scalar(0.5));
    if (features[i].kind == FeatureKind::integer && box.lower[i] <= whole && whole <= box.upper[i])
      middle[i] = whole;
  }
  return middle;
}

template <std::floating_point Scalar>
void check_box(const Features<Scalar>& features, const Box<Scalar>& box) {
  check_size(features, box.lower.size(), "the box");
  check_size(features, box.upper.size(), "the box");
  check_instance(features, box.lower);
  for (Index i = 0; i < box.lower.size(); ++i) {
    const Scalar lower = box.lower[i];
    const Scalar upper = box.upper[i];
    if (std::isnan(lower) && std::isnan(upper)) continue;
    if (!(lower <= upper && std::isfinite(upper - lower))) {
      fail("the box gives ", mention(features, i), " the ends ", lower, " and ", upper,
           ". Give finite ends, the lower first.");
    }
    if (!has_axis(features[i]) && lower != upper) {
      fail("the box varies ", mention(features, i), ", which is ", features[i].one_hot ? "part of " : "",
           "a category. Give it equal ends.");
    }
  }
}

}  // namespace detail
}  // namespace explore
