#pragma once

#include "explore/present/audit.hpp"
#include "explore/study/audit/options.hpp"

// A whole table: each row's findings, their summary, and the files of both (docs/audit.md).
//
// Of the request, an audit reads the options of `explain`. Its limits bind only the recourse. `methods` may
// leave out `shap`, and with it the reasons, or `counterfactual`.
namespace explore {

/// Writes the files that the options name, and holds no row longer than that takes. The rows come from
/// Data::reader(source, options.group). On resuming, they are all given again, and so is `on_row` given all.
/// @throws Error for bad input or a file that cannot be written. The rows until then are kept.
[[nodiscard]] AuditSummary audit(const Study& study, const RowStream& rows, const Request& request = {},
                                 const AuditOptions& options = {}, const AuditRowHandler& on_row = {});

/// The same, for a table in memory.
[[nodiscard]] AuditSummary audit(const Study& study, const Table& table, const Request& request = {},
                                 const AuditOptions& options = {}, const AuditRowHandler& on_row = {});

// An audit in two steps, for a table whose parts are examined in different places.

/// The rows alone. It writes no file.
void audit_rows(const Study& study, const RowStream& rows, const Request& request,
                const AuditOptions& options, const AuditRowHandler& on_row);

/// All else, from a table of those rows' to_columns. They were made with the same request and options.
[[nodiscard]] AuditSummary summarise_audit(const Study& study, TableSource& audited, const Request& request,
                                           const AuditOptions& options, const AuditRowHandler& on_row = {});

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/view/audit.ipp"
#endif
