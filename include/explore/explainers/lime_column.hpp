#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/core/random.hpp"

namespace explore::detail {

/// How LIME draws one feature: a number from a normal with the background's moments, an integer or a category
/// by its frequency there. Where the background has no values, the feature's range or categories stand in.
template <std::floating_point Scalar>
class LimeColumn {
 public:
  double mean = 0;
  double scale = 0;  ///< 0 holds the feature at the instance's value, or leaves it to its group's speaker.

  LimeColumn(const Features<Scalar>& features, const Vector<Scalar>& x, const Matrix<Scalar>& background,
             Index i)
      : feature_(i), own_(static_cast<double>(x[i])) {
    const Feature<Scalar>& feature = features[i];
    if (std::isnan(x[i]) || feature.one_hot) return;
    std::vector<double> seen;
    for (Index r = 0; r < background.rows(); ++r) {
      if (!std::isnan(background(r, i))) seen.push_back(static_cast<double>(background(r, i)));
    }
    if (feature.kind != FeatureKind::category) {
      fit_number(feature, std::move(seen));
      return;
    }
    scale = 1;
    is_category_ = true;
    values_ = seen;
    for (std::size_t k = 0; seen.empty() && k < feature.categories.size(); ++k)
      values_.push_back(static_cast<double>(feature.code(k)));
  }

  /// For a group's speaker. Its values are the group's levels.
  LimeColumn(const OneHotGroup& group, const Vector<Scalar>& x, const Matrix<Scalar>& background)
      : feature_(group.speaker(x)), own_(static_cast<double>(group.level_of(x))) {
    const std::vector<Index> others = group.other_levels(x);
    if (others.empty()) return;
    scale = 1;
    is_category_ = true;
    group_ = group;
    for (Index r = 0; r < background.rows(); ++r)
      values_.push_back(static_cast<double>(group.level_of<Scalar>(background.row(r))));
    if (!values_.empty()) return;
    values_.assign(others.begin(), others.end());
    values_.push_back(own_);
  }

  [[nodiscard]] bool is_category() const { return is_category_; }

  /// Sets the feature, or its group, in z.
  void draw(Random& random, Vector<Scalar>& z) const {
    if (!(scale > 0)) return;
    double value =
        values_.empty() ? mean + scale * random.normal() : values_[random.below(std::ssize(values_))];
    if (whole_range_) value = std::clamp(std::round(value), whole_range_->lower, whole_range_->upper);
    if (group_) {
      z = group_->switched(std::move(z), static_cast<Index>(value));
    } else {
      z[feature_] = static_cast<Scalar>(value);
    }
  }

  [[nodiscard]] double input(const Vector<Scalar>& z) const {
    const double value = group_ ? static_cast<double>(group_->level_of(z)) : static_cast<double>(z[feature_]);
    if (is_category_) return value == own_ ? 1 : 0;
    return scale > 0 ? (value - mean) / scale : 0;
  }

 private:
  void fit_number(const Feature<Scalar>& feature, std::vector<double> seen) {
    const bool is_integer = feature.kind == FeatureKind::integer;
    // A copy is aligned. Summed in place, the last bits would depend on the address, and so on the thread.
    const Eigen::ArrayXd values = Eigen::Map<const Eigen::ArrayXd>(seen.data(), std::ssize(seen));
    if (!seen.empty() && values.minCoeff() < values.maxCoeff()) {
      mean = values.mean();
      scale = std::sqrt((values - mean).square().mean());
      if (!is_integer) return;
      whole_range_ = {std::round(values.minCoeff()), std::round(values.maxCoeff())};
      values_ = std::move(seen);
      return;
    }
    const auto least = static_cast<double>(feature.min);
    const auto greatest = static_cast<double>(feature.max);
    scale = (greatest - least) / std::sqrt(12.0);
    mean = scale > 0 ? least + (greatest - least) / 2 : own_;
    if (is_integer) whole_range_ = {std::round(least), std::round(greatest)};
  }

  Index feature_;
  double own_;
  bool is_category_ = false;
  std::vector<double> values_;  ///< If there are any, one of them is drawn.
  std::optional<Interval<double>> whole_range_;
  std::optional<OneHotGroup> group_;
};

}  // namespace explore::detail
