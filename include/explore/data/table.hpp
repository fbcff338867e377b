#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "explore/core/feature.hpp"
#include "explore/data/coding.hpp"
#include "explore/data/columns.hpp"
#include "explore/data/row.hpp"

namespace explore {

static_assert(detail::meet_vectors<std::vector<Value>>());

/// A table that is held in memory.
struct Table {
  std::vector<std::string> columns{};  ///< Empty if the cells are just the model's inputs, in its order.
  std::vector<std::vector<Value>> rows{};
  std::string name = "the table";  ///< For messages.
};

/// A table that is read a row at a time, from a file or anything else. It knows its own format, and nothing
/// of the model. Its methods are called in the order in which they stand here, and may throw Error.
class TableSource {
 public:
  TableSource() = default;
  TableSource(const TableSource&) = delete;
  TableSource& operator=(const TableSource&) = delete;
  virtual ~TableSource() = default;

  /// For messages.
  [[nodiscard]] virtual std::string name() const = 0;
  /// The columns' names. A source that has to search for them can tell them by `wanted`.
  [[nodiscard]] virtual std::vector<std::string> read_header(const WantedColumns& wanted) = 0;
  /// These columns must hold numbers.
  virtual void expect_numbers(const std::vector<std::size_t>& /*columns*/) {}

  /// Moves to the next row. False at the end.
  [[nodiscard]] virtual bool advance() = 0;
  /// Of the current row, or before the first of the header, from 1. It is 0 if the table has no lines.
  [[nodiscard]] virtual std::size_t line() const { return 0; }
  /// A cell of the current row, valid until the next.
  [[nodiscard]] virtual const std::string& text(std::size_t column) const = 0;
  /// Its value, if it spells a finite number.
  [[nodiscard]] virtual std::optional<double> number(std::size_t column) = 0;

  /// The same cell, with any blanks at its ends that `text` leaves out.
  [[nodiscard]] virtual const std::string& untrimmed_text(std::size_t column) const { return text(column); }
  /// A source whose cells have types says whether this one is missing. A category's text, such as NA or an
  /// empty one, is then never taken for missing.
  [[nodiscard]] virtual std::optional<bool> is_missing(std::size_t /*column*/) const { return std::nullopt; }
  /// False if the table names no columns, and read_header has numbered them from 1.
  [[nodiscard]] virtual bool has_header() const { return true; }
};

/// Turns a source's rows into instances. Every Error names the table, the place and the column.
/// Data::reader makes one.
class RowReader {
 public:
  /// Reads the header. `source` must outlive this. The cells in `missing` count as missing too.
  RowReader(TableSource& source, std::vector<Feature<double>> features, std::vector<std::string> classes,
            WantedColumns wanted, std::vector<std::string> missing = {});

  /// The header's name for each feature. Empty if the table has no header.
  [[nodiscard]] std::vector<std::string> input_names() const;
  [[nodiscard]] const std::string& table_name() const { return name_; }
  [[nodiscard]] std::size_t rows_read() const { return rows_read_; }

  [[nodiscard]] std::optional<Row> next();
  /// As next, but a value that is well written and that the model cannot take, such as `inf`, sets the row's
  /// `flaw` and throws nothing.
  [[nodiscard]] std::optional<Row> next_of_background();
  /// Passes over a row without reading its values. False at the end.
  bool skip();

 private:
  [[nodiscard]] std::string place() const;
  [[nodiscard]] std::string place(std::size_t column) const;
  void read_true_class(Row& row);
  void read_reference(Row& row);
  void refuse_an_input(std::size_t g) const;
  [[nodiscard]] Value group_cell(std::size_t g);
  void refuse_totals() const;

  TableSource* source_;
  std::string name_;
  std::vector<Feature<double>> features_;
  std::vector<std::string> classes_;
  WantedColumns wanted_;
  detail::CellRules rules_;
  std::vector<std::string> header_;
  Columns columns_;
  std::size_t rows_read_ = 0;
  std::vector<std::set<std::string>> group_texts_;  ///< Those seen so far in each grouping without cuts.
};

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/data/table.ipp"
#endif
