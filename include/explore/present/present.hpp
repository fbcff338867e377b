#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/present/column_type.hpp"
#include "explore/study/study.hpp"

// A study's findings in the three forms that the program prints (docs/program.md). Each figure in the text
// holds as printed, and each number in the other two reads back exactly.
namespace explore {

/// One row of a table, with each column's name. All answers to one request have the same columns.
using NamedValues = std::vector<std::pair<std::string, Value>>;

/// Sentences and tables, for a fixed-width font.
[[nodiscard]] std::string to_text(const Answer& answer);
/// What goes once above the text of all the answers to one request.
[[nodiscard]] std::string text_heading(const Answer& answer);
/// One object, without a line end.
[[nodiscard]] std::string to_json(const Answer& answer);
[[nodiscard]] NamedValues to_columns(const Answer& answer);
/// One for each of those columns. All answers to one request have the same.
[[nodiscard]] std::vector<ColumnType> column_types(const Answer& answer);

/// What was understood of the model and its data.
[[nodiscard]] std::string to_text(const Study& study);
[[nodiscard]] std::string to_json(const Study& study);
[[nodiscard]] NamedValues to_columns(const Study& study);

[[nodiscard]] std::string to_text(const std::vector<MethodEvaluation>& evaluations);
[[nodiscard]] std::string to_json(const MethodEvaluation& evaluation);
[[nodiscard]] NamedValues to_columns(const MethodEvaluation& evaluation);

[[nodiscard]] std::string to_text(const CheckedClaim& checked);
[[nodiscard]] std::string to_json(const CheckedClaim& checked);
[[nodiscard]] NamedValues to_columns(const CheckedClaim& checked);

/// One line, without its end.
[[nodiscard]] std::string to_text(const BatchProgress& progress);

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/present/present.ipp"
#endif
