#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/explainers/rules/cut_table.hpp"

namespace explore::detail {

/// The level of a one-hot group whose columns are neither all 0 nor a single 1 among zeros.
inline constexpr Index mixed_level = -2;

/// What one condition of a rule can be about: a feature, or a one-hot group. A point has a key in it: its
/// number, its level as RuleCondition counts them, or `missing`.
template <std::floating_point Scalar>
struct RankedColumn {
  std::vector<Index> features;
  Feature<Scalar> first;       ///< Of those features.
  std::vector<Scalar> keys{};  ///< Those of the background, ascending and each once, without `missing`.
  CutTable::Ranks ranks{};     ///< For each row, its key's position. `missing` comes after the last.
  bool has_missing = false;

  RankedColumn(const Features<Scalar>& all, std::vector<Index> own, const Matrix<Scalar>& background)
      : features(std::move(own)), first(all[features.front()]) {
    std::vector<Scalar> of_rows;
    for (Index row = 0; row < background.rows(); ++row) {
      of_rows.push_back(key_of(background.row(row)));
      if (!std::isnan(of_rows.back())) keys.push_back(of_rows.back());
    }
    has_missing = keys.size() < of_rows.size();
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (const Scalar key : of_rows) {
      const auto place = std::isnan(key) ? keys.end() : std::lower_bound(keys.begin(), keys.end(), key);
      ranks.push_back(static_cast<std::int32_t>(place - keys.begin()));
    }
  }

  [[nodiscard]] bool is_ordered() const { return has_axis(first); }

  template <class Point>
  [[nodiscard]] Scalar key_of(const Point& point) const {
    if (!first.one_hot) {
      const Scalar value = point[features.front()];
      return is_ordered() || std::isnan(value) ? value : static_cast<Scalar>(category_of(first, value));
    }
    Index level = OneHotGroup::baseline;
    for (const Index i : features) {
      if (std::isnan(point[i])) return missing<Scalar>;
      if (point[i] != 0) level = point[i] == 1 && level == OneHotGroup::baseline ? i : mixed_level;
    }
    return static_cast<Scalar>(level);
  }

  [[nodiscard]] Scalar key_at(Index row) const {
    return ranks[row] < std::ssize(keys) ? keys[ranks[row]] : missing<Scalar>;
  }

  /// A number that x lacks has no value for two chains to end at. Each then runs over all of them, and so
  /// needs a table's column of its own.
  [[nodiscard]] Index columns_in_a_table(const Vector<Scalar>& x) const {
    return is_ordered() && std::isnan(key_of(x)) ? 2 : 1;
  }

  /// Adds the conditions that hold `x`.
  void add_to(CutTable& table, const Vector<Scalar>& x) const {
    const Scalar own = key_of(x);
    const auto missing_rank = static_cast<std::int32_t>(keys.size());
    CutTable::Ranks below;
    CutTable::Ranks above;
    std::vector<CutTable::Ranks> chains;
    for (std::int32_t rank = 0; rank < missing_rank; ++rank) {
      if (keys[rank] == own) continue;
      if (is_ordered()) {
        (keys[rank] < own ? below : above).push_back(rank);
      } else {
        chains.push_back({rank});
      }
    }
    if (columns_in_a_table(x) == 2) {
      table.add_column(ranks, missing_rank + 1, {above});
      return table.add_column(ranks, missing_rank + 1, {CutTable::Ranks(above.rbegin(), above.rend())}, true);
    }
    chains.push_back(std::move(below));
    chains.emplace_back(above.rbegin(), above.rend());
    if (!std::isnan(own)) chains.push_back({missing_rank});
    table.add_column(ranks, missing_rank + 1, chains);
  }
};

/// The table of the rules on these columns that hold `x`. `agrees` is as for a CutTable.
template <std::floating_point Scalar>
[[nodiscard]] CutTable table_of_rules(const std::vector<const RankedColumn<Scalar>*>& columns,
                                      std::vector<std::uint8_t> agrees, const Vector<Scalar>& x) {
  Index width = 0;
  for (const RankedColumn<Scalar>* column : columns) width += column->columns_in_a_table(x);
  CutTable table(std::move(agrees), width);
  for (const RankedColumn<Scalar>* column : columns) column->add_to(table, x);
  return table;
}

/// One for each feature or one-hot group, in the features' order.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<RankedColumn<Scalar>> ranked_columns(const Features<Scalar>& features,
                                                               const Matrix<Scalar>& background) {
  const std::vector<OneHotGroup> groups = one_hot_groups(features);
  std::vector<RankedColumn<Scalar>> columns;
  for (Index i = 0; i < std::ssize(features); ++i) {
    if (!features[i].one_hot) columns.emplace_back(features, std::vector{i}, background);
    for (const OneHotGroup& group : groups) {
      if (group.columns.front() == i) columns.emplace_back(features, group.columns, background);
    }
  }
  return columns;
}

}  // namespace explore::detail
