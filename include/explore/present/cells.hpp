#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "explore/explainers/anchor.hpp"
#include "explore/explainers/crossing.hpp"
#include "explore/present/printed_steps.hpp"

// The entries that the terminal's tables and the page's share.
namespace explore::detail {

/// "A, B or C", however many there are.
[[nodiscard]] inline std::string alternatives(const Names& names) {
  std::string text;
  for (std::size_t k = 0; k < names.size(); ++k)
    text += concat(k == 0 ? "" : k + 1 == names.size() ? " or " : ", ", names[k]);
  return text;
}

/// A bare number would be taken for a count or a value.
[[nodiscard]] inline std::string class_in_words(const std::string& name) {
  return concat(plain_number(name) ? "class " : "", name);
}

/// A value in the user's terms, which reads back as it is.
template <std::floating_point Scalar>
[[nodiscard]] std::string value_text(const Feature<Scalar>& feature, Scalar value,
                                     std::string_view new_category = "a new category") {
  if (std::isnan(value)) return "missing";
  if (feature.kind != FeatureKind::category) return in_full(as_written(value));
  const std::size_t k = category_of(feature, value);
  return k < feature.categories.size() ? feature.categories[k] : std::string(new_category);
}

/// The names of the categories, or of the levels of a one-hot group, to which feature i alone can switch to
/// alter the class.
template <std::floating_point Scalar>
[[nodiscard]] Names other_categories(const Features<Scalar>& features, Index i,
                                     const FeatureDistances<Scalar>& distances) {
  Names names;
  for (const CategoryChange& change : distances.categories)
    names.push_back(features[i].categories.at(change.category));
  for (const CategoryChange& change : distances.levels)
    names.push_back(change.category == OneHotGroup::baseline ? "all at 0"
                                                             : features.at(change.category).name);
  return names;
}

/// One feature's step to a boundary.
struct PrintedStep {
  double from;
  double exact;
  double printed;
};

/// Whether the value sits on the boundary but for rounding, as on a tree's threshold in float32. Any step
/// that a reader would make then crosses it. A small share of a wide range can be a real amount, and is no
/// hair.
[[nodiscard]] inline bool is_a_hair(const Feature<double>& feature, const PrintedStep& step) {
  const double range = feature.max - feature.min;
  const double rounding = std::max(hair_of_range * std::abs(step.from), rounding_noise * range);
  return feature.kind != FeatureKind::integer && std::abs(step.exact) <= rounding &&
         std::abs(step.printed) < std::min(hair_of_range * range, 0.5);
}

/// The size of a step.
[[nodiscard]] inline std::string amount_text(const Feature<double>& feature, const PrintedStep& step) {
  return step.printed == 0 || is_a_hair(feature, step) ? "a hair" : in_full(std::abs(step.printed));
}

/// Stands where the search of one feature's way stopped before it found a change or ruled one out.
inline constexpr std::string_view not_searched = "?";

/// An anchor's sides, rounded inwards but never past the instance, so that the rule holds as it is printed.
template <std::floating_point Scalar>
class AnchorSides {
 public:
  /// All must outlive this.
  AnchorSides(const Features<Scalar>& features, const Vector<Scalar>& x, const Box<Scalar>& box)
      : features_(features), x_(x), box_(box), domain_(domain_around(features, x)) {}

  /// The feature keeps the instance's value.
  [[nodiscard]] bool is_held(Index i) const { return !(box_.lower[i] < box_.upper[i]); }
  [[nodiscard]] bool is_free(Index i) const {
    if (features_[i].kind == FeatureKind::integer && x_[i] == std::round(x_[i]))
      return box_.lower[i] <= std::ceil(domain_.lower[i]) && box_.upper[i] >= std::floor(domain_.upper[i]);
    return box_.lower[i] <= domain_.lower[i] && box_.upper[i] >= domain_.upper[i];
  }
  [[nodiscard]] std::string lower(Index i) const { return end(i, box_.lower[i], Rounding::up); }
  [[nodiscard]] std::string upper(Index i) const { return end(i, box_.upper[i], Rounding::down); }

 private:
  [[nodiscard]] std::string end(Index i, Scalar side, Rounding way) const {
    const double exact = as_written(side);
    const double x = as_written(x_[i]);
    const auto is_inside = [&](double value) {
      return std::min(x, exact) <= value && value <= std::max(x, exact);
    };
    const double whole = way == Rounding::down ? std::floor(exact) : std::ceil(exact);
    if (features_[i].kind == FeatureKind::integer && is_inside(whole)) return in_full(whole);
    const auto width = static_cast<double>(box_.upper[i] - box_.lower[i]);
    for (const double share : {1e-3, 1e-5, 1e-7}) {
      const double unit = std::pow(10, std::floor(std::log10(share * width)));
      for (const double near : {exact, way == Rounding::down ? exact - unit : exact + unit}) {
        if (const double brief = with_few_digits(near, 2 * unit); is_inside(brief)) return in_full(brief);
      }
    }
    return in_full(exact);
  }

  const Features<Scalar>& features_;
  const Vector<Scalar>& x_;
  const Box<Scalar>& box_;
  Box<Scalar> domain_;
};

/// An anchor's precision in a picture: what is proven of it, unless all is.
template <std::floating_point Scalar>
[[nodiscard]] std::string precision_text(const Anchor<Scalar>& anchor) {
  if (anchor.precision == anchor.least_precision) return brief_percent(static_cast<double>(anchor.precision));
  return "≥ " + brief_percent(static_cast<double>(anchor.least_precision), Rounding::down);
}

}  // namespace explore::detail
