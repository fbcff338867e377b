#pragma once

#include <array>
#include <charconv>
#include <cmath>

#include "conversions.hpp"
#include "explore/data/table.hpp"

namespace explore::python {

/// A copy of a table's columns, which is read without the GIL. It can be read once.
class Frame final : public TableSource {
 public:
  /// `table` is an explore._tables.Table. Each column is an array of doubles or a list of texts and None.
  Frame(nb::handle table, std::string name)
      : name_(std::move(name)),
        header_(nb::cast<Names>(table.attr("names"))),
        rows_(nb::len(table)),
        columns_(header_.size()) {
    const nb::list given(table.attr("columns"));
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      Column& column = columns_[c];
      if (nb::isinstance<nb::list>(given[c])) {
        for (const nb::handle cell : nb::list(given[c])) {
          column.is_none.push_back(cell.is_none());
          column.texts.push_back(cell.is_none() ? "" : nb::cast<std::string>(cell));
        }
      } else {
        const auto array = nb::cast<nb::ndarray<const double, nb::ndim<1>, nb::device::cpu>>(given[c]);
        column.numbers.resize(array.shape(0));
        for (std::size_t r = 0; r < array.shape(0); ++r) column.numbers[r] = array(r);
      }
      if (column.texts.size() + column.numbers.size() != rows_)
        throw Error(name_ + " has columns of different lengths. Give a value in each for every row.");
    }
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] Names read_header(const WantedColumns& /*wanted*/) override { return header_; }

  [[nodiscard]] bool advance() override {
    if (rows_read_ == rows_) return false;
    for (Column& column : columns_) {
      if (column.texts.empty()) spell(column.numbers[rows_read_], column.spelled);
    }
    ++rows_read_;
    return true;
  }

  [[nodiscard]] const std::string& text(std::size_t c) const override {
    return columns_[c].texts.empty() ? columns_[c].spelled : columns_[c].texts[rows_read_ - 1];
  }

  [[nodiscard]] std::optional<bool> is_missing(std::size_t c) const override {
    const Column& column = columns_[c];
    return column.texts.empty() ? std::isnan(column.numbers[rows_read_ - 1]) : column.is_none[rows_read_ - 1];
  }

  [[nodiscard]] std::optional<double> number(std::size_t c) override {
    double value = missing<double>;
    if (columns_[c].texts.empty()) {
      value = columns_[c].numbers[rows_read_ - 1];
    } else {
      const std::string& cell = text(c);
      const char* const end = cell.data() + cell.size();
      if (std::from_chars(cell.data(), end, value).ptr != end) return std::nullopt;
    }
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

 private:
  /// It has numbers or texts.
  struct Column {
    std::vector<double> numbers;
    Names texts;
    std::vector<bool> is_none;  ///< For each text.
    std::string spelled;        ///< The current row's number.
  };

  /// A whole number is written out, as in the name of a category: 100000, and not 1e+05.
  static void spell(double value, std::string& text) {
    std::array<char, 32> digits{};
    char* const limit = digits.data() + digits.size();
    char* end = digits.data();
    if (value == std::floor(value) && std::abs(value) < 0x1p53) {
      end = std::to_chars(digits.data(), limit, static_cast<std::int64_t>(value)).ptr;
    } else if (!std::isnan(value)) {
      end = std::to_chars(digits.data(), limit, value).ptr;
    }
    text.assign(digits.data(), end);
  }

  std::string name_;
  Names header_;
  std::size_t rows_;
  std::vector<Column> columns_;
  std::size_t rows_read_ = 0;
};

}  // namespace explore::python
