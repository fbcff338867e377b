#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/data/coding.hpp"
#include "explore/data/table.hpp"

namespace explore::detail {

/// Reads a Table through the same text as a file, so that both give one result.
class TableCursor final : public TableSource {
 public:
  /// `table` must outlive this.
  explicit TableCursor(const Table& table) : table_(&table) {}

  [[nodiscard]] std::string name() const override { return table_->name; }

  [[nodiscard]] Names read_header(const WantedColumns& wanted) override {
    Names header = table_->columns.empty() ? wanted.names : table_->columns;
    if (header.empty()) {
      for (std::size_t i = 0; i < wanted.count; ++i) header.push_back(concat("x", i));
    }
    cells_.resize(header.size());
    return header;
  }

  [[nodiscard]] bool advance() override {
    if (next_ == table_->rows.size()) return false;
    const std::vector<Value>& row = table_->rows[next_];
    if (row.size() != cells_.size()) {
      fail(name(), ", row ", next_, " has ", counted(row.size(), "value"), " for ",
           counted(cells_.size(), "column"), ". Give one for each.");
    }
    for (std::size_t c = 0; c < row.size(); ++c) cells_[c] = text_of(row[c]);
    ++next_;
    return true;
  }

  [[nodiscard]] const std::string& text(std::size_t column) const override { return cells_[column]; }
  [[nodiscard]] std::optional<double> number(std::size_t column) override {
    return plain_number(trimmed(cells_[column]));
  }

 private:
  const Table* table_;
  std::size_t next_ = 0;
  Names cells_;
};

}  // namespace explore::detail
