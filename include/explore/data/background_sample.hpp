#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/data/row.hpp"

namespace explore {

/// A background of bounded size, from a table of any length. It gives the ranges and the kinds that the whole
/// table would: beside a seeded random sample it keeps, for each feature, the rows of its least and greatest
/// value, of its first fraction and of its first missing value.
class BackgroundSample {
 public:
  /// A table of no more rows is kept whole.
  explicit BackgroundSample(std::size_t size) : size_(size) {}

  /// The rows have one length, and no flaw.
  void add(const Row& row) {
    const Entry entry{rows_seen_++, row};
    columns_.resize(row.x.size());
    for (Index i = 0; i < row.x.size(); ++i) {
      Column& column = columns_[i];
      const double value = row.x[i];
      if (std::isnan(value)) {
        if (!column.lacking) column.lacking = entry;
        continue;
      }
      if (!column.least || value < column.least->row.x[i]) column.least = entry;
      if (!column.greatest || value > column.greatest->row.x[i]) column.greatest = entry;
      if (!column.fraction && value != std::round(value)) column.fraction = entry;
    }
    // The rows with the lowest lots are a uniform sample of those seen so far.
    by_lot_.emplace(random_.bits(), entry);
    if (by_lot_.size() > size_) by_lot_.erase(std::prev(by_lot_.end()));
  }

  [[nodiscard]] bool is_whole() const { return rows_seen_ <= size_; }

  /// In the table's order.
  [[nodiscard]] std::vector<Row> rows() const {
    std::map<std::size_t, const Row*> kept;
    for (const auto& [lot, entry] : by_lot_) kept[entry.position] = &entry.row;
    for (const Column& column : columns_) {
      for (const auto* entry : {&column.least, &column.greatest, &column.fraction, &column.lacking}) {
        if (*entry) kept[(*entry)->position] = &(*entry)->row;
      }
    }
    std::vector<Row> result;
    result.reserve(kept.size());
    for (const auto& [position, row] : kept) result.push_back(*row);
    return result;
  }

 private:
  struct Entry {
    std::size_t position;
    Row row;
  };
  struct Column {
    std::optional<Entry> least, greatest, fraction, lacking;
  };

  std::size_t size_;
  std::size_t rows_seen_ = 0;
  detail::Random random_{0};
  std::multimap<std::uint64_t, Entry> by_lot_;
  std::vector<Column> columns_;
};

}  // namespace explore
