#include "csv_header.hpp"

#include <algorithm>

#include "numbers.hpp"

namespace explore::cli {
namespace {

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

[[noreturn]] void fail_on_header(const std::string& file, const Record& closest,
                                 const WantedColumns& wanted) {
  if (closest.fields.empty())
    fail(file, " is empty. Give a CSV file with a header and a line for each instance.");
  const std::string where = concat(file, ", line ", closest.line);
  if (wanted.lacking_in(closest.fields).size() == wanted.names.size() && !could_be_names(closest.fields)) {
    fail(where,
         " holds values, and no header names the columns. Give --no-header, or add a line of names above it",
         wanted.names.empty() ? "" : concat(": ", listed(wanted.names)), ".");
  }
  try {
    wanted.refuse(closest.fields, where);
  } catch (const Error& error) {
    const bool has_no_name =
        !wanted.names.empty() && wanted.lacking_in(closest.fields).size() == wanted.count;
    fail(error.what(), has_no_name ? " If that line is an instance, give --no-header." : "");
  }
}

}  // namespace

Record find_header(RecordReader& reader, const std::string& file, const WantedColumns& wanted) {
  Record closest;
  std::pair<std::size_t, std::size_t> best_score;  // Names found, then columns.
  std::optional<Record> header = reader.find_header([&](const Record& record, const Record* next) {
    const std::size_t found = wanted.names.size() - wanted.lacking_in(record.fields).size();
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

Record find_first_row(RecordReader& reader, const std::string& file, const WantedColumns& wanted) {
  std::size_t first_line = 0;
  std::optional<Record> first = reader.find_header([&](const Record& record, const Record* /*next*/) {
    if (first_line == 0) first_line = record.line;
    // Decimal commas would cut 1,5;2,5 into more pieces than its semicolon does.
    std::size_t other_separators = 0;
    for (const std::string& field : record.fields)
      other_separators +=
          std::count_if(field.begin(), field.end(), [](char c) { return c == ';' || c == '\t'; });
    const bool has_decimal_commas =
        record.separator == ',' && other_separators > 0 && other_separators + 1 >= wanted.count;
    return record.line == first_line && record.fields.size() >= wanted.count && !has_decimal_commas;
  });
  if (first) return std::move(*first);
  if (first_line == 0) fail(file, " is empty. Give a CSV file with a line for each instance.");
  fail(file, ", line ", first_line, " has too few values for the model's ", counted(wanted.count, "input"),
       ". With --no-header, the first line must be an instance.");
}

}  // namespace explore::cli
