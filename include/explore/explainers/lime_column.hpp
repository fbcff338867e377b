#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/core/random.hpp"
#include "explore/core/shared_work.hpp"

namespace explore::detail {

/// What LIME draws one feature from, whatever the instance: for a number a normal with the background's
/// moments, and for an integer or a category its values there. Where the background has none, the feature's
/// range or categories stand in.
struct LimeSource {
  double mean = 0;
  double scale = 0;
  std::vector<double> values{};  ///< If there are any, one of them is drawn.
  std::optional<Interval<double>> whole_range{};

  /// From the first `rows` of the background.
  template <std::floating_point Scalar>
  [[nodiscard]] static LimeSource of(const Feature<Scalar>& feature, const Matrix<Scalar>& background,
                                     Index i, Index rows) {
    if (feature.one_hot) return {};
    std::vector<double> seen;
    for (Index r = 0; r < rows; ++r) {
      if (!std::isnan(background(r, i))) seen.push_back(static_cast<double>(background(r, i)));
    }
    if (feature.kind != FeatureKind::category) return of_number(feature, std::move(seen));
    if (seen.empty()) {
      for (std::size_t k = 0; k < feature.categories.size(); ++k)
        seen.push_back(static_cast<double>(feature.code(k)));
    }
    return {.scale = 1, .values = std::move(seen)};
  }

  /// Its values are the group's levels.
  template <std::floating_point Scalar>
  [[nodiscard]] static LimeSource of(const OneHotGroup& group, const Matrix<Scalar>& background, Index rows) {
    LimeSource source{.scale = 1};
    for (Index r = 0; r < rows; ++r) {
      const auto is_set = [&](Index i) { return background(r, i) == 1; };
      const auto set = std::find_if(group.columns.begin(), group.columns.end(), is_set);
      source.values.push_back(static_cast<double>(set == group.columns.end() ? OneHotGroup::baseline : *set));
    }
    if (rows > 0) return source;
    source.values.assign(group.columns.begin(), group.columns.end());
    if (group.has_baseline) source.values.push_back(OneHotGroup::baseline);
    return source;
  }

  [[nodiscard]] double draw(Random& random) const {
    const double value =
        values.empty() ? mean + scale * random.normal() : values[random.below(std::ssize(values))];
    return whole_range ? std::clamp(std::round(value), whole_range->lower, whole_range->upper) : value;
  }

 private:
  template <std::floating_point Scalar>
  [[nodiscard]] static LimeSource of_number(const Feature<Scalar>& feature, std::vector<double> seen) {
    const bool is_integer = feature.kind == FeatureKind::integer;
    LimeSource source;
    // A copy is aligned. Summed in place, the last bits would depend on the address, and so on the thread.
    const Eigen::ArrayXd numbers = Eigen::Map<const Eigen::ArrayXd>(seen.data(), std::ssize(seen));
    if (!seen.empty() && numbers.minCoeff() < numbers.maxCoeff()) {
      source.mean = numbers.mean();
      source.scale = std::sqrt((numbers - source.mean).square().mean());
      if (!is_integer) return source;
      source.whole_range = {std::round(numbers.minCoeff()), std::round(numbers.maxCoeff())};
      source.values = std::move(seen);
      return source;
    }
    const auto least = static_cast<double>(feature.min);
    const auto greatest = static_cast<double>(feature.max);
    source.scale = (greatest - least) / std::sqrt(12.0);
    source.mean = least + (greatest - least) / 2;
    if (is_integer) source.whole_range = {std::round(least), std::round(greatest)};
    return source;
  }
};

/// A source for each feature and then for each one-hot group, found once for all instances. Any threads may
/// use this at a time.
template <std::floating_point Scalar>
class LimeBackground {
 public:
  /// The rows are checked already. They and the features must outlive this.
  LimeBackground(const Features<Scalar>& features, const Matrix<Scalar>& rows)
      : features_(features),
        rows_(rows),
        groups_(one_hot_groups(features)),
        sources_(features.size() + groups_.size()),
        work_(sources_.size()) {}

  [[nodiscard]] const std::vector<OneHotGroup>& groups() const { return groups_; }

  /// If the meter runs out first, they come from some leading rows only.
  [[nodiscard]] const std::vector<LimeSource>& sources(Meter& meter) const {
    const auto find = [&](std::size_t k) {
      sources_[k] = source(k, rows_.rows());
      return true;
    };
    if (work_.advance(meter, 1, 0, find) == sources_.size()) return sources_;
    return hurried_.get(*this).sources;
  }

 private:
  struct Hurried {
    explicit Hurried(const LimeBackground& whole) {
      constexpr Index most_rows = 256;
      for (std::size_t k = 0; k < whole.sources_.size(); ++k)
        sources.push_back(whole.source(k, std::min(most_rows, whole.rows_.rows())));
    }
    std::vector<LimeSource> sources;
  };

  [[nodiscard]] LimeSource source(std::size_t k, Index rows) const {
    if (k < features_.size()) return LimeSource::of(features_[k], rows_, static_cast<Index>(k), rows);
    return LimeSource::of(groups_[k - features_.size()], rows_, rows);
  }

  const Features<Scalar>& features_;
  const Matrix<Scalar>& rows_;
  std::vector<OneHotGroup> groups_;
  mutable std::vector<LimeSource> sources_;  ///< Written by the tasks of work_.
  mutable SharedWork work_;
  Lazy<Hurried> hurried_;
};

/// How LIME draws and reads one feature for one instance.
template <std::floating_point Scalar>
class LimeColumn {
 public:
  double mean = 0;
  double scale = 0;  ///< 0 holds the feature at the instance's value, or leaves it to its group's speaker.

  /// `source` must outlive this.
  LimeColumn(const Feature<Scalar>& feature, const Vector<Scalar>& x, Index i, const LimeSource& source)
      : source_(&source), feature_(i), own_(static_cast<double>(x[i])) {
    if (std::isnan(x[i]) || feature.one_hot) return;
    is_category_ = feature.kind == FeatureKind::category;
    scale = source.scale;
    mean = scale > 0 ? source.mean : own_;
  }

  /// For a group's speaker. The group must outlive this too.
  LimeColumn(const OneHotGroup& group, const Vector<Scalar>& x, const LimeSource& source)
      : source_(&source), feature_(group.speaker(x)), own_(static_cast<double>(group.level_of(x))) {
    if (group.other_levels(x).empty()) return;
    scale = 1;
    is_category_ = true;
    group_ = &group;
  }

  [[nodiscard]] bool is_category() const { return is_category_; }

  /// Sets the feature, or its group, in z.
  void draw(Random& random, Vector<Scalar>& z) const {
    if (!(scale > 0)) return;
    const double value = source_->draw(random);
    if (group_ != nullptr) {
      z = group_->switched(std::move(z), static_cast<Index>(value));
    } else {
      z[feature_] = static_cast<Scalar>(value);
    }
  }

  [[nodiscard]] double input(const Vector<Scalar>& z) const {
    const double value =
        group_ != nullptr ? static_cast<double>(group_->level_of(z)) : static_cast<double>(z[feature_]);
    if (is_category_) return value == own_ ? 1 : 0;
    return scale > 0 ? (value - mean) / scale : 0;
  }

 private:
  const LimeSource* source_;
  const OneHotGroup* group_ = nullptr;
  Index feature_;
  double own_;
  bool is_category_ = false;
};

}  // namespace explore::detail
