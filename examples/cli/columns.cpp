#include "columns.hpp"

#include <algorithm>
#include <map>

#include "numbers.hpp"

namespace explore::cli {
namespace {

constexpr std::size_t absent = -1;
constexpr std::size_t repeated = -2;

/// For each name its column, `absent` or `repeated`. Closer spellings are matched first, so that a model may
/// have both `x` and `X`.
std::vector<std::size_t> match(const Names& names, const Names& header) {
  std::vector<std::size_t> columns(names.size(), absent);
  std::vector<bool> taken(header.size());
  const auto as_it_is = [](std::string_view name) { return std::string(trimmed(name)); };
  for (const auto key : {+as_it_is, &folded, &name_key}) {
    if (std::count(columns.begin(), columns.end(), absent) == 0) break;
    std::map<std::string, std::size_t> left;
    for (std::size_t c = 0; c < header.size(); ++c) {
      if (taken[c] || header[c].empty()) continue;
      const auto [entry, is_new] = left.emplace(key(header[c]), c);
      if (!is_new) entry->second = repeated;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto entry = columns[i] == absent ? left.find(key(names[i])) : left.end();
      if (entry == left.end()) continue;
      columns[i] = entry->second;
      if (columns[i] != repeated) taken[columns[i]] = true;
      left.erase(entry);
    }
  }
  return columns;
}

/// The columns that have names. pandas calls an index column "Unnamed: 0" once it has read it back.
std::vector<std::size_t> named_columns(const Names& header) {
  std::vector<std::size_t> columns;
  for (std::size_t c = 0; c < header.size(); ++c) {
    if (!header[c].empty() && !header[c].starts_with("Unnamed: ")) columns.push_back(c);
  }
  return columns;
}

std::size_t count_numbers(const Names& fields) {
  return std::count_if(fields.begin(), fields.end(),
                       [](const std::string& cell) { return Readings(cell).any(); });
}

/// True for words, and for the 0, 1, 2, ... that pandas puts above an array.
bool could_be_names(const Names& fields) {
  std::size_t next = 0;
  for (const std::string& field : fields) {
    if (Readings(field).any() && field != concat(next++)) return false;
  }
  return next != 1 || named_columns(fields).size() == 1;
}

/// With no names to look for, a header is a wide enough line of words above values.
bool heads_a_table(const Record& record, const Record* next, std::size_t inputs) {
  if (named_columns(record.fields).size() < inputs || !could_be_names(record.fields)) return false;
  if (next != nullptr && 2 * count_numbers(next->fields) >= inputs) return true;
  return record.separator != ' ' && (next == nullptr || next->fields.size() == record.fields.size());
}

[[noreturn]] void fail_on_count(const std::string& where, const Names& header, std::size_t inputs) {
  Names names;
  for (const std::size_t c : named_columns(header)) names.push_back(header[c]);
  fail(where, " has ", counted(names.size(), "column"), " (", listed(names), "), but the model takes ",
       counted(inputs, "input"), " and does not name them. List them in order with --columns.");
}

[[noreturn]] void fail_on_header(const std::string& file, const Record& closest,
                                 const WantedColumns& wanted) {
  if (closest.fields.empty())
    fail(file, " is empty. Give a CSV file with a header and a line for each instance.");
  const std::string where = concat(file, ", line ", closest.line);
  const std::vector<std::size_t> columns = match(wanted.names, closest.fields);
  Names lacking;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == absent) lacking.push_back(in_quotes(wanted.names[i]));
  }
  if (lacking.size() == columns.size() && !could_be_names(closest.fields)) {
    fail(where, " holds values, and no header names the columns. Add a line of names above it",
         wanted.names.empty() ? "" : concat(": ", listed(wanted.names)), ".");
  }
  if (wanted.names.empty()) fail_on_count(where, closest.fields, wanted.count);
  const bool utf8 = std::all_of(closest.fields.begin(), closest.fields.end(), is_utf8);
  fail(where, " has no column for ", listed(lacking), ". Its columns are ", listed(closest.fields),
       utf8 ? ". Rename them, or list the model's inputs in order with --columns."
            : ", which are not UTF-8 text. Save the table as CSV in UTF-8.");
}

Record find_header(RecordReader& reader, const std::string& file, const WantedColumns& wanted) {
  Record closest;
  std::pair<std::size_t, std::size_t> best_score;  // Names found, then columns.
  std::optional<Record> header = reader.find_header([&](const Record& record, const Record* next) {
    const std::vector<std::size_t> columns = match(wanted.names, record.fields);
    const std::size_t found = columns.size() - std::count(columns.begin(), columns.end(), absent);
    const std::pair score{found,
                          record.separator == ' ' && found == 0 ? 0 : named_columns(record.fields).size()};
    // Spaces also cut a line of another separator into pieces, which must not pass for the closer reading.
    if (closest.fields.empty() || (record.separator == ' ' ? found > best_score.first : score > best_score)) {
      closest = record;
      best_score = score;
    }
    return wanted.names.empty() ? heads_a_table(record, next, wanted.count) : found == wanted.count;
  });
  if (!header) fail_on_header(file, closest, wanted);
  return std::move(*header);
}

}  // namespace

Columns find_columns(RecordReader& reader, const std::string& file, const WantedColumns& wanted) {
  Columns columns{find_header(reader, file, wanted)};
  const Names& header = columns.header.fields;
  const std::string where = concat(file, ", line ", columns.header.line);
  const std::vector<std::size_t> named = named_columns(header);
  columns.named = named.empty() ? 0 : named.back() + 1;

  columns.label = find_name(header, wanted.label.empty() ? "label" : wanted.label);
  if (!columns.label && !wanted.label.empty()) {
    fail(where, " has no column ", in_quotes(wanted.label), " for --label. Its columns are ", listed(header),
         ".");
  }
  if (wanted.names.empty()) {
    if (named.size() > wanted.count + 1) fail_on_count(where, header, wanted.count);
    if (!columns.label && named.size() > wanted.count) columns.label = named.back();
    columns.inputs = named;
    if (columns.label) std::erase(columns.inputs, *columns.label);
    if (columns.inputs.size() != wanted.count) fail_on_count(where, header, wanted.count);
    for (const std::size_t c : columns.inputs) {
      if (!is_utf8(header[c])) fail(where, " is not UTF-8 text. Save the table as CSV in UTF-8.");
    }
    return columns;
  }

  columns.inputs = match(wanted.names, header);
  const auto is_input = [&](std::size_t c) {
    return std::count(columns.inputs.begin(), columns.inputs.end(), c) > 0;
  };
  for (std::size_t i = 0; i < wanted.count; ++i) {
    if (columns.inputs[i] == repeated) {
      fail(where, " has several columns for ", in_quotes(wanted.names[i]),
           ". Keep one, or rename the others.");
    }
  }
  if (columns.label && is_input(*columns.label) && wanted.label.empty()) columns.label.reset();
  if (!columns.label && named.size() == wanted.count + 1 && !is_input(named.back()))
    columns.label = named.back();
  return columns;
}

}  // namespace explore::cli
