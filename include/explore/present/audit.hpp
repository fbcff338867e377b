#pragma once

#include <string>
#include <vector>

#include "explore/present/present.hpp"
#include "explore/study/audit/findings.hpp"

// An audit's findings in the forms that the program prints (docs/audit.md).
namespace explore {

/// All rows of one audit have the same columns.
[[nodiscard]] NamedValues to_columns(const AuditRow& row);
[[nodiscard]] std::vector<ColumnType> column_types(const AuditRow& row);

[[nodiscard]] std::string to_text(const AuditSummary& summary);
/// One object, without a line end.
[[nodiscard]] std::string to_json(const AuditSummary& summary);

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/present/audit.ipp"
#endif
