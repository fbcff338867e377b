#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/io/onnx/circuit.hpp"

namespace explore::detail::onnx {

/// A column's value for each category of its feature. A one-hot column lists only its own category, so that
/// all the columns of an encoder together take as much room as its keys.
struct CategoryTable {
  struct Entry {
    Index category;
    double value;
  };
  std::vector<Entry> listed{};      ///< In rising order of category.
  double usual = 0;                 ///< For the categories that are not listed.
  std::optional<double> unknown{};  ///< For a new category. None where the runtime fails.

  [[nodiscard]] Numbers in_full(Index categories) const {
    Numbers values(categories, usual);
    for (const Entry& entry : listed) values[entry.category] = entry.value;
    return values;
  }
};

/// Works out the tables of a circuit's columns, each once.
class CategoryTables {
 public:
  explicit CategoryTables(Circuit& circuit) : circuit_(circuit), columns_(circuit.columns()) {}

  /// @throws Error if the runtime would fail on one of the feature's categories.
  [[nodiscard]] const CategoryTable& of(Index column) {
    const auto [entry, fresh] = tables_.try_emplace(column);
    if (fresh) entry->second = work_out(column);
    return entry->second;
  }

 private:
  using Categories = std::vector<Index>;

  [[nodiscard]] const Columns::Source& source_of(Index column) const {
    return columns_.source(columns_[column].feature);
  }

  void charge(Index column, Index evaluations) {
    circuit_.work().add(evaluations, 4 * (columns_[column].cost + 1));
    circuit_.memory().add(evaluations, sizeof(CategoryTable::Entry));
  }

  [[noreturn]] void fail_on(Index column, Index category) const {
    fail("the encoders of \"", source_of(column).name, "\" do not all give a number for \"",
         name_of(source_of(column).categories[category]), "\". Give them the same categories.");
  }

  [[nodiscard]] double number(Index column, Index category) {
    charge(column, 1);
    const std::optional<double> value = columns_.number(column, source_of(column).categories[category]);
    if (!value) fail_on(column, category);
    return *value;
  }

  [[nodiscard]] CategoryTable work_out(Index column) {
    const Index count = std::ssize(source_of(column).categories);
    CategoryTable table{.unknown = columns_.number(column, Unknown{})};
    if (count == 0) table.usual = table.unknown.value_or(missing<double>);
    const std::optional<Index> indicator = indicator_behind(column);
    if (!indicator) {
      for (Index k = 0; k < count; ++k) table.listed.push_back({k, number(column, k)});
      return table;
    }
    Index first_other = 0;
    for (const Index k : categories_of(*indicator)) {
      table.listed.push_back({k, number(column, k)});
      if (k == first_other) ++first_other;
    }
    if (first_other < count) table.usual = number(column, first_other);
    return table;
  }

  /// The output of a one-hot encoder from which the column follows by arithmetic alone.
  [[nodiscard]] std::optional<Index> indicator_behind(Index column) const {
    for (; columns_[column].parent >= 0; column = columns_[column].parent) {
      const Step::Kind kind = columns_[column].step.kind;
      if (kind == Step::Kind::equals) return column;
      if (kind == Step::Kind::look_up || kind == Step::Kind::replace_if) break;
    }
    return std::nullopt;
  }

  /// Those for which the indicator is 1. They are sorted out once for all the outputs of its encoder.
  [[nodiscard]] const Categories& categories_of(Index indicator) {
    const Column& column = columns_[indicator];
    const Lookup& encoder = *column.step.lookup;
    const auto [entry, fresh] = by_position_.try_emplace({column.parent, &encoder});
    const std::vector<Value>& categories = source_of(indicator).categories;
    for (Index k = 0; fresh && k < std::ssize(categories); ++k) {
      charge(indicator, 1);
      const std::optional<Value> key = columns_.value(column.parent, categories[k]);
      const std::optional<Value> position = key ? encoder(*key) : std::nullopt;
      if (!position) fail_on(indicator, k);
      entry->second[std::get<double>(*position)].push_back(k);
    }
    return entry->second[column.step.operand];
  }

  Circuit& circuit_;
  const Columns& columns_;
  std::map<Index, CategoryTable> tables_;
  /// By an encoder's input and the encoder.
  std::map<std::pair<Index, const Lookup*>, std::map<double, Categories>> by_position_;
};

}  // namespace explore::detail::onnx
