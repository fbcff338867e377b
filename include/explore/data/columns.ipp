#pragma once

#include <algorithm>
#include <map>

#include "explore/data/columns.hpp"
#include "explore/data/names.hpp"

namespace explore {
namespace detail {

inline constexpr std::size_t absent_column = -1;
inline constexpr std::size_t repeated_column = -2;

/// For each name its column, `absent_column` or `repeated_column`. Closer spellings are matched first, so
/// that a model may have both `x` and `X`.
[[nodiscard]] inline std::vector<std::size_t> match_names(const Names& names, const Names& header) {
  std::vector<std::size_t> columns(names.size(), absent_column);
  std::vector<bool> taken(header.size());
  const auto as_it_is = [](std::string_view name) { return std::string(name); };
  const auto without_blanks = [](std::string_view name) { return std::string(trimmed(name)); };
  for (const auto key : {+as_it_is, +without_blanks, &folded, &as_exported, &name_key}) {
    if (std::count(columns.begin(), columns.end(), absent_column) == 0) break;
    std::map<std::string, std::size_t> left;
    for (std::size_t c = 0; c < header.size(); ++c) {
      if (taken[c] || header[c].empty()) continue;
      const auto [entry, is_new] = left.emplace(key(header[c]), c);
      if (!is_new) entry->second = repeated_column;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto entry = columns[i] == absent_column ? left.find(key(names[i])) : left.end();
      if (entry == left.end()) continue;
      columns[i] = entry->second;
      if (columns[i] != repeated_column) taken[columns[i]] = true;
      left.erase(entry);
    }
  }
  return columns;
}

[[noreturn]] inline void fail_on_count(const WantedColumns& wanted, const Names& header,
                                       const std::string& place) {
  Names names;
  for (const std::size_t c : named_columns(header)) names.push_back(header[c]);
  fail(place, " has ", counted(names.size(), "column"), " (", listed(names), "), but the model takes ",
       counted(wanted.count, "input"),
       wanted.numbered ? ". List their numbers in order with "
                       : " and does not name them. List them in order with ",
       OptionNames{wanted.style}("columns"), ".");
}

[[nodiscard]] inline std::size_t column_for(std::string_view field, const std::string& name,
                                            const WantedColumns& wanted, const Names& header,
                                            const std::string& place) {
  if (const std::optional<std::size_t> found = find_name(header, name)) return *found;
  fail(place, " has no column ", in_quotes(name), " for ", OptionNames{wanted.style}(field),
       ". Its columns are ", listed(header), ".");
}

/// Those that may be inputs or true classes: the named ones that no option has claimed.
[[nodiscard]] inline std::vector<std::size_t> unclaimed_columns(const Names& header, const Columns& columns) {
  std::vector<std::size_t> left = named_columns(header);
  std::erase_if(left, [&](std::size_t c) {
    const auto is_in = [c](const std::vector<std::size_t>& list) {
      return std::count(list.begin(), list.end(), c) > 0;
    };
    return (c == columns.id || is_in(columns.check_against)) && !is_in(columns.inputs) && c != columns.label;
  });
  return left;
}

[[nodiscard]] inline bool is_a_group(std::size_t column, const Columns& columns) {
  return std::count(columns.groups.begin(), columns.groups.end(), column) > 0;
}

/// The named columns are the inputs, but for one of labels.
inline void take_in_order(const WantedColumns& wanted, const Names& header, const std::string& place,
                          Columns& columns) {
  std::vector<std::size_t> named = unclaimed_columns(header, columns);
  if (named.size() < wanted.count) named = named_columns(header);  // The id is an input too.
  if (named.size() > wanted.count + 1) fail_on_count(wanted, header, place);
  // A group elsewhere may be an input, so only the last column is passed over.
  if (!columns.label && named.size() > wanted.count && is_a_group(named.back(), columns)) named.pop_back();
  if (!columns.label && named.size() > wanted.count) columns.label = named.back();
  columns.inputs = named;
  if (columns.label) std::erase(columns.inputs, *columns.label);
  if (columns.inputs.size() != wanted.count) fail_on_count(wanted, header, place);
  for (const std::size_t c : columns.inputs) {
    if (!is_utf8(header[c])) fail(place, " is not UTF-8 text. Save the table as CSV in UTF-8.");
  }
}

inline void take_by_name(const WantedColumns& wanted, const Names& header, const std::string& place,
                         Columns& columns) {
  columns.inputs = match_names(wanted.names, header);
  const auto is_input = [&](std::size_t c) {
    return std::count(columns.inputs.begin(), columns.inputs.end(), c) > 0;
  };
  if (is_input(absent_column)) wanted.refuse(header, place);
  for (std::size_t i = 0; i < wanted.count; ++i) {
    if (columns.inputs[i] == repeated_column)
      fail(place, " has several columns for ", in_quotes(wanted.names[i]),
           ". Keep one, or rename the others.");
  }
  if (columns.label && is_input(*columns.label) && wanted.label.empty()) columns.label.reset();
  std::vector<std::size_t> named = unclaimed_columns(header, columns);
  std::erase_if(named, [&](std::size_t c) { return is_a_group(c, columns) && !is_input(c); });
  if (!columns.label && named.size() == wanted.count + 1 && !is_input(named.back()))
    columns.label = named.back();
}

}  // namespace detail

EXPLORE_INLINE std::vector<std::size_t> named_columns(const std::vector<std::string>& header) {
  std::vector<std::size_t> columns;
  for (std::size_t c = 0; c < header.size(); ++c) {
    // pandas calls an index column "Unnamed: 0" once it has read it back.
    if (!header[c].empty() && !header[c].starts_with("Unnamed: ")) columns.push_back(c);
  }
  return columns;
}

EXPLORE_INLINE std::vector<std::string> WantedColumns::lacking_in(
    const std::vector<std::string>& header) const {
  const std::vector<std::size_t> columns = detail::match_names(names, header);
  std::vector<std::string> lacking;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == detail::absent_column) lacking.push_back(names[i]);
  }
  return lacking;
}

EXPLORE_INLINE void WantedColumns::refuse(const std::vector<std::string>& header,
                                          const std::string& place) const {
  using namespace detail;
  if (names.empty()) fail_on_count(*this, header, place);
  Names lacking;
  for (const std::string& name : lacking_in(header)) lacking.push_back(in_quotes(name));
  const std::string finding =
      concat(place, " has no column for ", listed(lacking), ". Its columns are ", listed(header));
  if (!std::all_of(header.begin(), header.end(), is_utf8))
    fail(finding, ", which are not UTF-8 text. Save the table as CSV in UTF-8.");
  fail(finding, ". Rename them, or list the model's inputs in order with ", OptionNames{style}("columns"),
       ".");
}

EXPLORE_INLINE Columns WantedColumns::find_in(const std::vector<std::string>& header,
                                              const std::string& place) const {
  using namespace detail;
  Columns columns;
  if (!id.empty()) columns.id = column_for("id", id, *this, header, place);
  for (const std::string& name : check_against)
    columns.check_against.push_back(column_for("check_against", name, *this, header, place));
  for (const Grouping& group : groups)
    columns.groups.push_back(column_for("group", group.column, *this, header, place));
  columns.label =
      label.empty() ? find_name(header, "label") : column_for("label", label, *this, header, place);
  if (names.empty() || (numbered && !lacking_in(header).empty())) {
    take_in_order(*this, header, place, columns);
  } else {
    take_by_name(*this, header, place, columns);
  }
  return columns;
}

}  // namespace explore
