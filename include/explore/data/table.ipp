#pragma once

#include <algorithm>
#include <utility>

#include "explore/data/reference_answer.hpp"
#include "explore/data/table.hpp"

namespace explore {

EXPLORE_INLINE RowReader::RowReader(TableSource& source, std::vector<Feature<double>> features,
                                    std::vector<std::string> classes, WantedColumns wanted,
                                    std::vector<std::string> missing)
    : source_(&source),
      name_(source.name()),
      features_(std::move(features)),
      classes_(std::move(classes)),
      wanted_(std::move(wanted)),
      rules_{std::move(missing), {wanted_.style}},
      header_(source.read_header(wanted_)),
      group_texts_(wanted_.groups.size()) {
  wanted_.numbered = !source.has_header();
  columns_ = wanted_.find_in(header_, place());
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    if (features_[i].kind != FeatureKind::category) numbers.push_back(columns_.inputs[i]);
  }
  for (std::size_t g = 0; g < wanted_.groups.size(); ++g) {
    refuse_an_input(g);
    if (!wanted_.groups[g].cuts.empty()) numbers.push_back(columns_.groups[g]);
  }
  source.expect_numbers(numbers);
}

EXPLORE_INLINE std::vector<std::string> RowReader::input_names() const {
  if (wanted_.numbered) return {};
  std::vector<std::string> names;
  for (const std::size_t c : columns_.inputs) names.push_back(header_[c]);
  return names;
}

EXPLORE_INLINE std::string RowReader::place() const {
  if (source_->line() > 0) return detail::concat(name_, ", line ", source_->line());
  return rows_read_ > 0 ? detail::concat(name_, ", row ", rows_read_ - 1) : name_;
}

EXPLORE_INLINE std::string RowReader::place(std::size_t column) const {
  return detail::concat(place(), ", column ", detail::in_quotes(header_[column]), ": ");
}

EXPLORE_INLINE bool RowReader::skip() {
  if (!source_->advance()) return false;
  ++rows_read_;
  return true;
}

EXPLORE_INLINE void RowReader::read_true_class(Row& row) {
  using namespace detail;
  row.labelled = columns_.label && !(wanted_.value_cuts && wanted_.value_cuts->empty());
  if (!row.labelled) return;
  const std::string& cell = source_->text(*columns_.label);
  const std::optional<double> value = wanted_.value_cuts ? source_->number(*columns_.label) : std::nullopt;
  if (value && is_stated_missing({}, cell, value, rules_)) return;
  const std::vector<double>* cuts = value ? &*wanted_.value_cuts : nullptr;
  row.true_class = value ? std::lower_bound(cuts->begin(), cuts->end(), *value) - cuts->begin()
                         : find_class(classes_, cell);
  if (row.true_class || spells_missing(cell) || is_stated_missing({}, cell, {}, rules_)) return;
  const std::string finding =
      concat(place(*columns_.label), in_quotes(cell), " is none of the classes ", listed(classes_));
  const std::string cure = concat("Name them with ", rules_.option("classes"));
  if (!wanted_.label.empty()) fail(finding, ". ", cure, ".");
  // A column that was only presumed to hold classes may hold anything.
  row.doubt = concat(finding, ", so the row has no true class. ", cure, ", or the right column with ",
                     rules_.option("label"), ".");
}

EXPLORE_INLINE void RowReader::read_reference(Row& row) {
  using namespace detail;
  ReferenceAnswer answer;
  for (const std::size_t column : columns_.check_against) {
    const std::string_view cell = trimmed(source_->text(column));
    if (spells_missing(cell) && !find_class(classes_, cell)) return;
    try {
      if (wanted_.value_cuts) {
        answer = reference_value(cell, source_->number(column));
      } else {
        add_reference_cell(answer, cell, source_->number(column), columns_.check_against.size() == 1,
                           classes_, rules_.option);
      }
    } catch (const Error& error) {
      fail(place(column), error.what());
    }
  }
  if (!columns_.check_against.empty()) row.reference = std::move(answer);
}

/// Under its column's name, a feature would pass for something that the model does not read.
EXPLORE_INLINE void RowReader::refuse_an_input(std::size_t g) const {
  const auto input = std::find(columns_.inputs.begin(), columns_.inputs.end(), columns_.groups[g]);
  const bool will_name_it = wanted_.names.empty() && !wanted_.numbered;
  if (input == columns_.inputs.end() || will_name_it) return;
  detail::fail(place(columns_.groups[g]), "this is the model's feature ",
               detail::in_quotes(features_[input - columns_.inputs.begin()].name), ". Give ",
               rules_.option("group"), " that name.");
}

EXPLORE_INLINE Value RowReader::group_cell(std::size_t g) {
  using namespace detail;

  const std::size_t column = columns_.groups[g];
  const std::string_view cell = trimmed(source_->text(column));
  const std::optional<double> number = source_->number(column);
  const bool has_cuts = !wanted_.groups[g].cuts.empty();
  const auto marks_it = [&](const std::string& mark) {
    return mark == cell || (number && plain_number(mark) == number);
  };
  // Among texts, NA may be a region, so it is a group of its own.
  if (cell.empty() || (has_cuts && spells_missing(cell)) ||
      std::any_of(rules_.missing.begin(), rules_.missing.end(), marks_it))
    return {};
  if (has_cuts && number) return *number;
  if (has_cuts) {
    fail(place(column), in_quotes(cell),
         " is not a number, and so lies in no band. Correct it, or leave the ", "cuts out of ",
         rules_.option("group"), ".");
  }
  if (!is_utf8(cell))
    fail(place(column), in_quotes(cell), " is not UTF-8 text. Save the table as CSV in UTF-8.");
  group_texts_[g].emplace(cell);
  if (group_texts_[g].size() > most_groups) {
    fail(place(column), "it has more than ", most_groups, " values, which are too many to compare. Give ",
         rules_.option("group"), " cuts for it, or another column.");
  }
  return std::string(cell);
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
  std::optional<Row> row = next_of_background();
  if (row && !row->flaw.empty()) throw Error(row->flaw);
  return row;
}

EXPLORE_INLINE std::optional<Row> RowReader::next_of_background() {
  if (!skip()) return std::nullopt;
  refuse_totals();
  Row row{.x = Vector<double>(std::ssize(features_)),
          .number = rows_read_ - 1,
          .table = name_,
          .line = source_->line()};
  if (columns_.id) row.id = source_->text(*columns_.id);
  read_true_class(row);
  read_reference(row);
  for (std::size_t g = 0; g < wanted_.groups.size(); ++g)
    row.group_cells[wanted_.groups[g].column] = group_cell(g);
  for (Index i = 0; i < row.x.size(); ++i) {
    const std::size_t column = columns_.inputs[i];
    const std::optional<double> number = source_->number(column);
    try {
      const std::optional<bool> is_missing = source_->is_missing(column);
      if (is_missing.value_or(false)) {
        detail::set_missing(row, i, features_[i], "");
      } else {
        detail::set_value(row, i, features_[i], source_->untrimmed_text(column), number, rules_,
                          !is_missing.has_value());
      }
    } catch (const detail::UnusableValue& error) {
      row.x[i] = detail::infinity<double>;  // No measure takes this.
      if (row.flaw.empty()) row.flaw = place(column) + error.what();
    } catch (const Error& error) {
      const bool may_be_header = wanted_.numbered && rows_read_ == 1 && wanted_.style == OptionStyle::flags;
      if (!may_be_header) detail::fail(place(column), error.what());
      detail::fail(place(column), error.what(), " But if this line is a header, leave out ",
                   rules_.option("no_header"), ".");
    }
  }
  return row;
}

}  // namespace explore
