#pragma once

#include "explore/data/table_cursor.hpp"
#include "explore/view/audit.hpp"
#include "explore/view/audit/run.hpp"

namespace explore {

EXPLORE_INLINE AuditSummary audit(const Study& study, const RowStream& rows, const Request& request,
                                  const AuditOptions& options, const AuditRowHandler& on_row) {
  detail::AuditWriter writer(study, request, options, on_row);
  detail::RowAuditor auditor(writer.plan(), request, rows);
  writer.resume(auditor);
  return writer.finish(!writer.is_cancelled() && auditor.run([&](const AuditRow& row) { writer.add(row); }));
}

EXPLORE_INLINE AuditSummary audit(const Study& study, const Table& table, const Request& request,
                                  const AuditOptions& options, const AuditRowHandler& on_row) {
  // A bad row is found before a file is replaced.
  detail::TableCursor to_check(table);
  for (RowReader reader = study.data().reader(to_check, options.group); reader.next();) continue;
  detail::TableCursor cursor(table);
  RowReader reader = study.data().reader(cursor, options.group);
  return audit(study, RowStream{[&] { return reader.next(); }}, request, options, on_row);
}

EXPLORE_INLINE void audit_rows(const Study& study, const RowStream& rows, const Request& request,
                               const AuditOptions& options, const AuditRowHandler& on_row) {
  if (!on_row) detail::fail("audit_rows needs a function for its rows.");
  detail::RowAuditor(std::make_shared<const detail::AuditPlan>(study, request, options), request, rows)
      .run(on_row);
}

EXPLORE_INLINE AuditSummary summarise_audit(const Study& study, TableSource& audited, const Request& request,
                                            const AuditOptions& options, const AuditRowHandler& on_row) {
  using namespace detail;
  if (options.resume)
    fail(OptionNames{study.data().options().style}("resume"),
         " does not apply to rows that are audited already. Leave it out.");
  AuditWriter writer(study, request, options, on_row);
  const Names names = audited.read_header({});
  const auto cell_at = [&](std::size_t column) {
    const std::string& text = audited.untrimmed_text(column);
    return audited.is_missing(column).value_or(text.empty()) ? Value() : Value(text);
  };
  while (!writer.is_cancelled() && audited.advance())
    writer.add(within(audited.name(), [&] { return read_audit_row(writer.plan(), names, cell_at); }));
  return writer.finish(!writer.is_cancelled());
}

}  // namespace explore
