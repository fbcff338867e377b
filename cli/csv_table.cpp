#include "csv_table.hpp"

#include "csv_header.hpp"

namespace explore::cli {

constexpr std::size_t most_rows_ahead = 1000;
constexpr std::size_t most_warnings = 10;

CsvTable::CsvTable(std::FILE* file, std::string name, CsvFormat format)
    : name_(std::move(name)), format_(std::move(format)), reader_(file, name_) {}

Names CsvTable::read_header(const WantedColumns& wanted) {
  if (format_.has_header) {
    header_ = find_header(reader_, name_, wanted);
  } else {
    first_row_ = find_first_row(reader_, name_, wanted);
    header_.line = first_row_->line;
    for (std::size_t c = 1; c <= first_row_->fields.size(); ++c) header_.fields.push_back(concat(c));
  }
  const std::vector<std::size_t> named = named_columns(header_.fields);
  least_width_ = named.empty() ? 0 : named.back() + 1;
  holds_numbers_.resize(header_.fields.size());
  return header_.fields;
}

void CsvTable::expect_numbers(const std::vector<std::size_t>& columns) {
  number_columns_ = columns;
  for (const std::size_t column : columns) holds_numbers_[column] = true;
}

/// A line of separators alone is how spreadsheets save an unused row, and how pandas saves an instance whose
/// values are all missing. So it is left out, but named, as is a blank line amid a single column. pandas
/// writes "" there, which leaves no doubt.
std::optional<Record> CsvTable::next_instance() {
  if (first_row_) return std::exchange(first_row_, std::nullopt);
  const bool has_one_column = header_.fields.size() == 1;
  std::optional<std::pair<std::size_t, std::size_t>> doubtful;  // The first line and the last.
  std::optional<Record> record;
  while ((record = reader_.next()) && record->has_no_values() &&
         !(has_one_column && record->begins_with_quote)) {
    if (has_one_column || record->fields.size() > 1)
      doubtful = {doubtful ? doubtful->first : record->line, record->line};
  }
  const bool only_ends_the_file = has_one_column && !record;
  if (doubtful && !only_ends_the_file && format_.on_warning && ++warnings_ <= most_warnings) {
    const auto [first, last] = *doubtful;
    format_.on_warning(
        concat(name_, ", line ", first, last > first ? concat(" to line ", last) : "",
               ": a line with no values is left out, and counts as no row. If it is an instance "
               "whose values are all missing, write NaN in a cell.",
               warnings_ == most_warnings ? " Further ones are not named." : ""));
  }
  return record;
}

bool CsvTable::read_ahead() {
  std::optional<Record> record = next_instance();
  if (!record) return false;
  fit_to_header(*record);
  ahead_.push_back(std::move(*record));
  return true;
}

bool CsvTable::advance() {
  if (ahead_.empty() && !read_ahead()) {
    if (row_.line == 0) fail(name_, " has a header but no rows. Add a line for each instance.");
    return false;
  }
  row_ = std::move(ahead_.front());
  ahead_.pop_front();
  return true;
}

/// Gives the record one field for each of the header's, and notes its decimal marks.
void CsvTable::fit_to_header(Record& record) {
  Names& fields = record.fields;
  const std::size_t width = header_.fields.size();
  if (!has_row_names_) {
    // R's write.table leaves the column of row names out of the header. Any other extra field is an error,
    // since an unquoted decimal comma looks the same.
    has_row_names_ = fields.size() == width + 1 && !fields.back().empty() &&
                     (record.begins_with_quote || (fields[0] == "1" && record.separator != ','));
  }
  if (*has_row_names_) {
    fields.erase(fields.begin());
    if (!record.untrimmed.empty()) record.untrimmed.erase(record.untrimmed.begin());
  }
  while (fields.size() > width && fields.back().empty()) fields.pop_back();
  if (fields.size() < least_width_ || fields.size() > width) {
    fail(name_, ", line ", record.line, " has ", counted(fields.size(), "value"), ", but the ",
         format_.has_header ? "header" : "first row", " on line ", header_.line, " has ",
         counted(width, "column"), ". ",
         fields.size() > width
             ? "Put quotes around a value that holds the separator, such as a decimal comma."
             : "Give every column a value, or remove the line.");
  }
  fields.resize(width);
  note_marks(record);
}

void CsvTable::note_marks(const Record& record) {
  for (const std::size_t column : number_columns_) {
    const std::string& cell = record.fields[column];
    const bool may_tell_more =
        cell.find(',') != std::string::npos || (point_.line == 0 && cell.find('.') != std::string::npos);
    if (!may_tell_more) continue;
    const Readings readings(cell);
    if (readings.with_point.has_value() == readings.with_comma.has_value()) continue;
    Evidence& evidence = readings.with_point ? point_ : comma_;
    if (evidence.line == 0) evidence = {record.line, cell};
    if (guessed_mark_ == (readings.with_point ? ',' : '.')) {
      fail(name_, ", line ", record.line, " has the number ", in_quotes(cell), ", which makes ",
           in_quotes(guessed_.cell), " on line ", guessed_.line,
           " ambiguous. Remove the thousands separators, or give --decimal point or --decimal comma.");
    }
  }
}

/// The value of `1,234` or `1.234`. Its mark is taken for a decimal mark if the file's other numbers say so,
/// or if they are silent and the separator suggests it. It is never guessed to set off thousands.
double CsvTable::resolve(const std::string& cell, const Readings& readings) {
  const char mark = cell.find(',') == std::string::npos ? '.' : ',';
  const bool usual = (mark == ',') == (row_.separator == ';');
  while (!usual && point_.line + comma_.line == 0 && ahead_.size() < most_rows_ahead) {
    if (!read_ahead()) break;
  }
  const Evidence& in_favour = mark == '.' ? point_ : comma_;
  const Evidence& against = mark == '.' ? comma_ : point_;
  if (against.line != 0 || (in_favour.line == 0 && !usual) || (guessed_mark_ != 0 && guessed_mark_ != mark)) {
    fail(name_, ", line ", row_.line, ": ", in_quotes(cell), " is ambiguous: it is ", *readings.with_point,
         " with a decimal point and ", *readings.with_comma,
         " with a decimal comma. Remove the thousands separators, or give --decimal point or --decimal "
         "comma.");
  }
  if (guessed_mark_ == 0) guessed_ = {row_.line, cell};
  guessed_mark_ = mark;
  return mark == '.' ? *readings.with_point : *readings.with_comma;
}

std::optional<double> CsvTable::number(std::size_t column) {
  const std::string& cell = row_.fields[column];
  const Readings readings(cell);
  if (format_.decimal_mark == 0) {
    if (readings.ambiguous() && holds_numbers_[column]) return resolve(cell, readings);
    return readings.with_point ? readings.with_point : readings.with_comma;
  }
  const std::optional<double> value = format_.decimal_mark == '.' ? readings.with_point : readings.with_comma;
  if (!value && readings.any() && holds_numbers_[column]) {
    fail(name_, ", line ", row_.line, ", column ", in_quotes(header_.fields[column]), ": ", in_quotes(cell),
         " does not have the mark that --decimal gives. Correct one of the two.");
  }
  return value;
}

}  // namespace explore::cli
