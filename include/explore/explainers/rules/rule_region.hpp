#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/explainers/rules/ranked_column.hpp"
#include "explore/explainers/rules/rule_condition.hpp"

namespace explore::detail {

/// The points of the domain that meet a rule: a box for each choice of levels and of missing values.
///
/// The domain has the features' ranges and levels, and whatever else the instance or a background row has.
template <std::floating_point Scalar>
class RuleRegion {
 public:
  /// The rule holds `x`. The columns must outlive this.
  RuleRegion(const std::vector<RuleCondition<Scalar>>& conditions,
             const std::vector<RankedColumn<Scalar>>& columns, const Matrix<Scalar>& background,
             const Vector<Scalar>& x)
      : columns_(columns), x_(x) {
    for (const RankedColumn<Scalar>& column : columns) {
      RuleCondition<Scalar> condition{.excludes_levels = true, .admits_missing = true};
      for (const RuleCondition<Scalar>& stated : conditions) {
        if (stated.feature == column.features.front()) condition = stated;
      }
      choices_.emplace_back();
      if (column.is_ordered()) {
        add_number(column, condition);
      } else {
        add_levels(column, condition, background);
      }
    }
  }

  /// Of the domain. Each level and each whole value counts alike, and missing values are left aside.
  [[nodiscard]] double share() const { return share_; }

  /// The least box around it. A category that has several levels in it has `missing` for its ends.
  [[nodiscard]] Box<Scalar> hull() const {
    Box<Scalar> box{x_, x_};
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      for (std::size_t k = 0; k < columns_[c].features.size(); ++k) {
        const Index i = columns_[c].features[k];
        for (const Choice& choice : choices_[c]) {
          box.lower[i] = std::fmin(box.lower[i], choice[k].lower);
          box.upper[i] = std::fmax(box.upper[i], choice[k].upper);
        }
        if (columns_[c].first.kind == FeatureKind::category && choices_[c].size() > 1)
          box.lower[i] = box.upper[i] = missing<Scalar>;
      }
    }
    return box;
  }

  [[nodiscard]] double boxes() const {
    double count = 1;
    for (const std::vector<Choice>& choices : choices_) count *= static_cast<double>(choices.size());
    return count;
  }

  /// `number` is under boxes().
  [[nodiscard]] Box<Scalar> box(std::uint64_t number) const {
    Box<Scalar> box{x_, x_};
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      put(c, number % choices_[c].size(), box);
      number /= choices_[c].size();
    }
    return box;
  }

  [[nodiscard]] Box<Scalar> random_box(Random& random) const {
    Box<Scalar> box{x_, x_};
    for (std::size_t c = 0; c < columns_.size(); ++c) put(c, random.below(std::ssize(choices_[c])), box);
    return box;
  }

 private:
  using Choice = std::vector<Interval<Scalar>>;  ///< For each feature of a column.

  void put(std::size_t c, std::size_t choice, Box<Scalar>& box) const {
    for (std::size_t k = 0; k < columns_[c].features.size(); ++k) {
      box.lower[columns_[c].features[k]] = choices_[c][choice][k].lower;
      box.upper[columns_[c].features[k]] = choices_[c][choice][k].upper;
    }
  }

  void add_number(const RankedColumn<Scalar>& column, const RuleCondition<Scalar>& condition) {
    const Scalar own = column.key_of(x_);
    if (condition.admits_missing && (column.has_missing || std::isnan(own)))
      choices_.back().push_back({{missing<Scalar>, missing<Scalar>}});
    Interval<Scalar> range{std::fmin(column.first.min, own), std::fmax(column.first.max, own)};
    if (!column.keys.empty())
      range = {std::fmin(range.lower, column.keys.front()), std::fmax(range.upper, column.keys.back())};
    if (std::isnan(range.lower)) return;
    const Interval<Scalar> part{std::max(range.lower, condition.lower),
                                std::min(range.upper, condition.upper)};
    if (part.lower > part.upper) return;
    choices_.back().push_back({part});
    const auto size = [&](Interval<Scalar> span) {
      if (column.first.kind != FeatureKind::integer)
        return static_cast<double>(span.upper / 2 - span.lower / 2);
      return static_cast<double>(std::floor(span.upper) - std::ceil(span.lower) + 1);
    };
    if (size(range) > 0) share_ *= size(part) / size(range);
  }

  void add_levels(const RankedColumn<Scalar>& column, const RuleCondition<Scalar>& condition,
                  const Matrix<Scalar>& background) {
    double known = 0;
    double admitted = 0;
    const auto add = [&](const Vector<Scalar>& point) {
      const Scalar key = column.key_of(point);
      if (!admits(condition, false, key)) return false;
      Choice choice;
      for (const Index i : column.features) choice.push_back({point[i], point[i]});
      const auto is_the_same = [&](const Choice& other) { return have_same_values(choice, other); };
      if (std::none_of(choices_.back().begin(), choices_.back().end(), is_the_same))
        choices_.back().push_back(std::move(choice));
      return true;
    };
    Vector<Scalar> point = x_;
    const Feature<Scalar>& first = column.first;
    for (std::size_t k = 0; k < first.categories.size(); ++k, ++known) {
      point[column.features.front()] = first.code(k);
      admitted += add(point) ? 1 : 0;
    }
    if (first.one_hot) {
      const OneHotGroup group{column.features};
      std::vector<Index> levels = column.features;
      if (first.one_hot->has_baseline) levels.push_back(OneHotGroup::baseline);
      known += static_cast<double>(levels.size());
      for (const Index level : levels) admitted += add(group.switched(x_, level)) ? 1 : 0;
    }
    if (admitted > 0) share_ *= admitted / known;
    add(x_);
    for (Index row = 0; row < background.rows(); ++row) {
      const Scalar key = column.key_at(row);
      const bool is_known = key >= 0 && (first.one_hot || key < static_cast<Scalar>(first.categories.size()));
      if (!is_known) add(background.row(row));
    }
  }

  [[nodiscard]] static bool have_same_values(const Choice& one, const Choice& other) {
    return std::equal(one.begin(), one.end(), other.begin(), [](Interval<Scalar> a, Interval<Scalar> b) {
      return a.lower == b.lower || (std::isnan(a.lower) && std::isnan(b.lower));
    });
  }

  const std::vector<RankedColumn<Scalar>>& columns_;
  Vector<Scalar> x_;
  std::vector<std::vector<Choice>> choices_;  ///< For each column. None is empty, since one holds x.
  double share_ = 1;
};

}  // namespace explore::detail
