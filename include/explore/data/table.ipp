#pragma once

#include <algorithm>
#include <utility>

#include "explore/data/coding.hpp"
#include "explore/data/table.hpp"

namespace explore {

EXPLORE_INLINE RowReader::RowReader(TableSource& source, std::vector<Feature<double>> features,
                                    std::vector<std::string> classes, WantedColumns wanted)
    : source_(&source),
      name_(source.name()),
      features_(std::move(features)),
      classes_(std::move(classes)),
      wanted_(std::move(wanted)),
      header_(source.read_header(wanted_)) {
  columns_ = wanted_.find_in(header_, place());
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    if (features_[i].kind != FeatureKind::category) numbers.push_back(columns_.inputs[i]);
  }
  source.expect_numbers(numbers);
}

EXPLORE_INLINE std::vector<std::string> RowReader::input_names() const {
  std::vector<std::string> names;
  for (const std::size_t c : columns_.inputs) names.push_back(header_[c]);
  return names;
}

EXPLORE_INLINE std::string RowReader::place() const {
  if (source_->line() > 0) return detail::concat(name_, ", line ", source_->line());
  return rows_read_ > 0 ? detail::concat(name_, ", row ", rows_read_ - 1) : name_;
}

EXPLORE_INLINE bool RowReader::skip() {
  if (!source_->advance()) return false;
  ++rows_read_;
  return true;
}

EXPLORE_INLINE std::optional<Index> RowReader::true_class() const {
  using namespace detail;
  if (!columns_.label) return std::nullopt;
  const std::string& cell = source_->text(*columns_.label);
  const std::optional<Index> found = find_class(classes_, cell);
  // A column that was only presumed to hold classes may hold anything.
  if (!found && !wanted_.label.empty() && !spells_missing(cell)) {
    fail(place(), ", column ", in_quotes(wanted_.label), ": ", in_quotes(cell), " is none of the classes ",
         listed(classes_), ". Name them with ", OptionNames{wanted_.style}("classes"), ".");
  }
  return found;
}

/// A row of totals would pass for an instance, and stretch the ranges of all the others.
EXPLORE_INLINE void RowReader::refuse_totals() const {
  const bool first_is_read =
      std::count(columns_.inputs.begin(), columns_.inputs.end(), 0) > 0 || columns_.label == std::size_t{0};
  if (first_is_read) return;
  const std::string key = detail::folded(source_->text(0));
  if (key == "total" || key == "totals" || key == "grand total" || key == "sum") {
    detail::fail(place(), " starts with ", detail::in_quotes(source_->text(0)),
                 ", like a row of totals. Remove it, or rename it if it is an instance.");
  }
}

EXPLORE_INLINE std::optional<Row> RowReader::next() {
  if (!skip()) return std::nullopt;
  refuse_totals();
  Row row{.x = Vector<double>(std::ssize(features_)),
          .number = rows_read_ - 1,
          .table = name_,
          .line = source_->line(),
          .labelled = columns_.label.has_value(),
          .true_class = true_class()};
  for (Index i = 0; i < row.x.size(); ++i) {
    const std::size_t column = columns_.inputs[i];
    const std::optional<double> number = source_->number(column);
    try {
      detail::set_value(row, i, features_[i], source_->text(column), number);
    } catch (const Error& error) {
      detail::fail(place(), ", column ", detail::in_quotes(header_[column]), ": ", error.what());
    }
  }
  return row;
}

}  // namespace explore
