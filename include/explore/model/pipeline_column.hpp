#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "explore/model/network.hpp"
#include "explore/model/rounding.hpp"
#include "explore/model/tree.hpp"

namespace explore {

/// One thing that a pipeline does to a column. Only `impute` and `flag_missing` alter a missing value.
struct ColumnStep {
  enum class Kind {
    add,
    multiply,
    divide,
    round_to_float,  ///< To the nearest float32.
    impute,          ///< A missing value becomes the operand.
    flag_missing,    ///< 1 for a missing value, and 0 for any other.
    at_least,        ///< A number under the operand becomes it.
    at_most,
    bins,  ///< values[the number of edges at or under it].
  };

  Kind kind = Kind::add;
  double operand = 0;
  std::vector<double> edges{};   ///< For `bins`. They never fall.
  std::vector<double> values{};  ///< One more than there are edges.

  [[nodiscard]] double operator()(double value) const {
    switch (kind) {
      case Kind::add:
        return value + operand;
      case Kind::multiply:
        return value * operand;
      case Kind::divide:
        return value / operand;
      case Kind::round_to_float:
        return static_cast<float>(value);
      case Kind::impute:
        return std::isnan(value) ? operand : value;
      case Kind::flag_missing:
        return std::isnan(value) ? 1 : 0;
      case Kind::at_least:
        return value < operand ? operand : value;
      case Kind::at_most:
        return value > operand ? operand : value;
      case Kind::bins:
        if (std::isnan(value)) return value;
        return values.at(std::upper_bound(edges.begin(), edges.end(), value) - edges.begin());
    }
    return value;
  }
};

/// How a pipeline makes one of a model's inputs: it reads one of the user's features, and takes some steps.
struct PipelineColumn {
  EncodedInput<double> source{};  ///< A `by_category` has an entry for each category, and one for an unknown.
  std::vector<ColumnStep> steps{};

  [[nodiscard]] double operator()(double value) const {
    value = source(value);
    for (const ColumnStep& step : steps) value = step(value);
    return value;
  }
};

namespace detail {

/// The column's first step of that kind, or the end of its steps.
[[nodiscard]] inline auto first_step(const PipelineColumn& column, ColumnStep::Kind kind) {
  return std::find_if(column.steps.begin(), column.steps.end(),
                      [&](const ColumnStep& step) { return step.kind == kind; });
}

[[nodiscard]] inline bool has_step(const PipelineColumn& column, ColumnStep::Kind kind) {
  return first_step(column, kind) != column.steps.end();
}

/// For a column of a number with bins: the last value of the user's feature in each bin but the last. Each
/// step before the bins keeps or reverses the order of numbers, so each edge is passed once at most.
[[nodiscard]] inline std::vector<double> ends_of_bins(const PipelineColumn& column) {
  const auto bins = first_step(column, ColumnStep::Kind::bins);
  const PipelineColumn before{column.source, {column.steps.begin(), bins}};
  std::vector<double> ends;
  for (const double edge : bins->edges) {
    const bool low_is_under = before(std::numeric_limits<double>::lowest()) < edge;
    ends.push_back(last_where<double>([&](double x) { return (before(x) < edge) == low_is_under; }, edge));
  }
  return ends;
}

/// Each once and in order, without an end that no number passes.
inline void tidy_ends(std::vector<double>& ends) {
  std::erase(ends, std::numeric_limits<double>::max());
  std::sort(ends.begin(), ends.end());
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
}

/// The tree that has the leaf leaf_at(x) for each number x of one feature, and for a missing one. That is the
/// same between each of the `ends` and the next.
template <class LeafAt>
[[nodiscard]] Tree<double> tree_of_bins(Index feature, const std::vector<double>& ends,
                                        const LeafAt& leaf_at) {
  constexpr double largest = std::numeric_limits<double>::max();
  // Every number goes left at the root, so its right is for a missing value alone.
  Tree<double> tree{{.feature = feature, .threshold = largest, .left = 2, .right = 1},
                    leaf_at(missing<double>)};
  const auto add = [&](const auto& self, std::size_t first, std::size_t last) -> Index {
    const Index own = std::ssize(tree);
    tree.emplace_back();
    if (first == last) {
      tree[own] = leaf_at(last < ends.size() ? ends[last] : largest);
      return own;
    }
    const std::size_t middle = (first + last) / 2;
    const Index left = self(self, first, middle);
    const Index right = self(self, middle + 1, last);
    tree[own] = {.feature = feature, .threshold = ends[middle], .left = left, .right = right};
    return own;
  };
  add(add, 0, ends.size());
  return tree;
}

}  // namespace detail
}  // namespace explore
