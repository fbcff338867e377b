#pragma once

#include <deque>

#include "explore/study.hpp"
#include "job.hpp"

// Many rows of findings as the columns of a data frame.
namespace explore::python {

/// Without the GIL: a long batch takes a while to word, and the text runs a black box.
template <class Found, std::invocable<const Found&> Visit>
void for_each(const std::deque<Found>& all, const Visit& visit) {
  run_job([&](Job& job) {
    for (auto found = all.begin(); found != all.end() && !job.cancelled; ++found) visit(*found);
  });
}

[[nodiscard]] inline double number_in(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  return missing<double>;
}

/// The columns' names and types; a list of texts or None for each column of text; and a matrix of the other
/// columns, with NaN for an empty cell. There is at least one row.
template <class Found>
[[nodiscard]] nb::tuple columns_of(const std::deque<Found>& all) {
  const std::vector<ColumnType> types = column_types(all.at(0));
  const auto text_count = std::count(types.begin(), types.end(), ColumnType::text);
  std::vector<std::vector<std::optional<std::string>>> texts(text_count);
  Matrix<double> numbers(std::ssize(all), std::ssize(types) - text_count);
  Names names;
  Index row = 0;
  for_each(all, [&](const Found& found) {
    NamedValues cells = to_columns(found);
    std::size_t text_column = 0;
    Index number_column = 0;
    for (std::size_t c = 0; c < types.size(); ++c) {
      auto& [name, value] = cells.at(c);
      if (row == 0) names.push_back(std::move(name));
      if (types[c] != ColumnType::text) {
        numbers(row, number_column++) = number_in(value);
      } else if (auto* text = std::get_if<std::string>(&value)) {
        texts[text_column++].emplace_back(std::move(*text));
      } else {
        texts[text_column++].emplace_back();
      }
    }
    ++row;
  });
  return nb::make_tuple(text_objects(names), types, texts, array_of(std::move(numbers)));
}

}  // namespace explore::python
