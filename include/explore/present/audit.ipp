#pragma once

#include "explore/present/audit.hpp"
#include "explore/present/audit/columns.hpp"
#include "explore/present/audit/summary_json.hpp"
#include "explore/present/audit/summary_text.hpp"

namespace explore {
namespace detail {

inline void for_each_cell(AuditRow row,
                          const std::function<void(const std::string&, ColumnType, const Value&)>& visit) {
  (void)plan_of(row);
  AuditColumns::pass(row, [&](const std::string& name, ColumnType type, Value cell) {
    visit(name, type, cell);
    return cell;
  });
}

}  // namespace detail

EXPLORE_INLINE NamedValues to_columns(const AuditRow& row) {
  NamedValues cells;
  detail::for_each_cell(row, [&](const std::string& name, ColumnType /*type*/, const Value& cell) {
    cells.emplace_back(name, cell);
  });
  return cells;
}

EXPLORE_INLINE std::vector<ColumnType> column_types(const AuditRow& row) {
  std::vector<ColumnType> types;
  detail::for_each_cell(row, [&](const std::string& /*name*/, ColumnType type, const Value& /*cell*/) {
    types.push_back(type);
  });
  return types;
}

EXPLORE_INLINE std::string to_text(const AuditSummary& summary) {
  return detail::summary_text(summary);
}

EXPLORE_INLINE std::string to_json(const AuditSummary& summary) {
  return detail::summary_json(summary).dump(-1, ' ', false, detail::Json::error_handler_t::replace);
}

}  // namespace explore
