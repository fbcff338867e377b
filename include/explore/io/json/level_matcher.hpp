#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explore/core/types.hpp"
#include "explore/io/limits.hpp"

// LightGBM keeps a list of levels for each column of pandas' category type, in order, and does not say which
// columns those are. It splits an ordered one as a number, and notes nothing of one that it could not use.
namespace explore::detail::json {

/// What a file shows of one column's values in training.
struct TrainedColumn {
  enum class Use { none, number, category };
  Use use = Use::none;
  double least = 0;
  double greatest = 0;
  bool may_be_codes = true;  ///< Nothing shows a value that is negative or not whole.
};

/// What a list of levels shows.
struct LevelList {
  Index count = 0;
  bool are_numbers = false;
};

struct ColumnSpan {
  Index first = 0;
  Index last = 0;
};

/// Finds the columns that the lists belong to: the likeliest match that keeps their order.
class LevelMatcher {
 public:
  LevelMatcher(std::vector<LevelList> lists, std::vector<TrainedColumn> columns)
      : lists_(std::move(lists)), columns_(std::move(columns)) {}

  /// For each list, the first and the last column that a likeliest match gives it. Empty if there is no
  /// match.
  [[nodiscard]] std::vector<ColumnSpan> columns() const {
    std::vector<ColumnSpan> plain = categories_alone();
    if (!plain.empty() || lists_.size() > columns_.size()) return plain;
    const Index count = std::ssize(lists_);
    const Index spare = std::ssize(columns_) - count;
    Tally(limits::tree_values).add(count + 1, spare + 2);
    // best(k, s) is for the lists from k on, once s columns have been passed over.
    Matrix<float> best = Matrix<float>::Constant(count + 1, spare + 2, impossible);
    best.row(count).head(spare + 1).setZero();
    const auto if_taken = [&](Index k, Index s) { return likelihood(k, k + s) + best(k + 1, s); };
    for (Index k = count - 1; k >= 0; --k) {
      for (Index s = spare; s >= 0; --s) best(k, s) = std::max(if_taken(k, s), best(k, s + 1));
    }
    if (best(0, 0) == impossible) return {};
    std::vector<ColumnSpan> found;
    for (Index k = 0, early = 0, late = 0; k < count; ++k) {
      while (if_taken(k, early) < best(k, early)) ++early;
      while (best(k, late + 1) == best(k, late)) ++late;
      found.push_back({k + early, k + late});
    }
    return found;
  }

  /// Whether it changes a prediction which of these columns has the list.
  [[nodiscard]] bool matters(Index list, ColumnSpan among) const {
    for (Index i = among.first; among.first < among.last && i <= among.last; ++i) {
      const bool rival = i == among.first || i == among.last || likelihood(list, i) >= unused;
      if (rival && columns_[i].use != TrainedColumn::Use::none) return true;
    }
    return false;
  }

 private:
  static constexpr float impossible = -infinity<float>;
  static constexpr float doubtful = 1;
  static constexpr float unused = 2;
  static constexpr float likely = 3;
  static constexpr float very_likely = 4;
  static constexpr float near_certain = 6;

  /// The usual case: a list for each column that is split by category.
  [[nodiscard]] std::vector<ColumnSpan> categories_alone() const {
    std::vector<ColumnSpan> found;
    for (Index i = 0; i < std::ssize(columns_); ++i) {
      if (columns_[i].use != TrainedColumn::Use::category) continue;
      if (found.size() == lists_.size() || likelihood(std::ssize(found), i) == impossible) return {};
      found.push_back({i, i});
    }
    if (found.size() != lists_.size()) found.clear();
    return found;
  }

  [[nodiscard]] float likelihood(Index list, Index i) const {
    const TrainedColumn& column = columns_[i];
    const LevelList& levels = lists_[list];
    const auto last_code = static_cast<double>(levels.count - 1);
    if (column.use == TrainedColumn::Use::none) return unused;
    if (!column.may_be_codes || column.greatest > last_code) return impossible;
    if (column.use == TrainedColumn::Use::category) return near_certain;
    const bool spans_levels = column.least == 0 && column.greatest == last_code;
    if (column.greatest >= 2) return spans_levels ? very_likely : likely;
    // Any flag looks like two codes. Text levels would be refused in a column that is read as a number, but
    // levels that are numbers would pass in silence, so they never yield to an unused column.
    if (!levels.are_numbers) return doubtful;
    return spans_levels ? likely : unused;
  }

  std::vector<LevelList> lists_;
  std::vector<TrainedColumn> columns_;
};

}  // namespace explore::detail::json
