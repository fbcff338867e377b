#include "table.hpp"

#include "numbers.hpp"

namespace explore::cli {
namespace {

constexpr std::size_t most_rows_ahead = 1000;

/// By its text, or by its value, since pandas writes the category 1 as 1.0 in a column with gaps.
std::optional<std::size_t> find_category(const Names& categories, std::string_view cell,
                                         std::optional<double> number) {
  if (const auto found = find_name(categories, cell, folded)) return found;
  for (std::size_t k = 0; number && k < categories.size(); ++k) {
    if (plain_number(categories[k]) == number) return k;
  }
  return std::nullopt;
}

bool heads_totals(std::string_view cell) {
  const std::string key = folded(cell);
  return key == "total" || key == "totals" || key == "grand total" || key == "sum";
}

[[noreturn]] void fail_on_number(std::string_view cell) {
  const std::string key = folded(cell);
  double ignored = 0;
  const char* const last = key.data() + key.size();
  const auto [end, error] = std::from_chars(key.data() + (key.starts_with('+') ? 1 : 0), last, ignored);
  if (end == last && error == std::errc::result_out_of_range) {
    fail(in_quotes(cell), " is too large or too small for a number. Correct the value.");
  }
  if (end == last && std::isinf(ignored)) fail(in_quotes(cell), " is not finite. Give a finite number.");
  if (cell.starts_with('#'))
    fail(in_quotes(cell), " is a spreadsheet's error. Mend the cell and export it again.");
  if (cell.ends_with('%')) {
    fail(in_quotes(cell),
         " is a percentage, not a number. Write it without the sign, in the model's own unit.");
  }
  fail(in_quotes(cell), " is not a number. Write it like -1234.5, with no unit or other text.");
}

}  // namespace

void set_value(Row& row, Index i, const Feature<double>& feature, std::string_view cell,
               std::optional<double> number) {
  const bool is_category = feature.kind == FeatureKind::category;
  if (const auto k = is_category ? find_category(feature.categories, cell, number) : std::nullopt) {
    row.x[i] = feature.code(*k);
  } else if (!is_category && number) {
    row.x[i] = *number;
  } else if (spells_missing(cell)) {
    if (!feature.accepts_missing) {
      fail("the value is missing", cell.empty() ? "" : concat(" (", in_quotes(cell), ")"),
           ", and the model has no rule for that. Fill it in, or leave the row out.");
    }
    row.x[i] = missing<double>;
  } else if (!is_category) {
    const std::string key = folded(cell);
    if (key != "true" && key != "false") fail_on_number(cell);
    row.x[i] = key == "true" ? 1 : 0;
  } else if (!is_utf8(cell)) {
    fail(in_quotes(cell), " is not UTF-8 text. Save the table as CSV in UTF-8.");
  } else if (feature.accepts_unknown) {
    row.x[i] = static_cast<double>(feature.categories.size());
    row.new_categories.emplace(i, cell);
  } else {
    fail(in_quotes(cell), " is not a category that the model knows. It knows ",
         listed(feature.categories, 50), ".");
  }
}

std::optional<Index> find_class(const Names& classes, std::string_view text) {
  const std::optional<double> number = plain_number(text);
  if (const auto named = find_category(classes, text, number)) return static_cast<Index>(*named);
  if (number && *number >= 0 && *number < static_cast<double>(classes.size()) &&
      *number == std::floor(*number)) {
    return static_cast<Index>(*number);
  }
  return std::nullopt;
}

Table::Table(std::FILE* file, std::string name, TableOptions options)
    : name_(std::move(name)),
      options_(std::move(options)),
      reader_(file, name_),
      columns_(find_columns(reader_, name_, {options_.features.size(), options_.columns, options_.label})) {}

Names Table::input_names() const {
  Names names;
  for (const std::size_t c : columns_.inputs) names.push_back(columns_.header.fields[c]);
  return names;
}

std::optional<Record> Table::next_record() {
  std::optional<Record> record;
  if (ahead_.empty()) {
    record = reader_.next();
    if (record) fit_to_header(*record);
  } else {
    record = std::move(ahead_.front());
    ahead_.pop_front();
  }
  if (record) ++rows_read_;
  if (rows_read_ == 0) fail(name_, " has a header but no rows. Add a line for each instance.");
  return record;
}

/// Gives the record one field for each of the header's, and notes its decimal marks.
void Table::fit_to_header(Record& record) {
  Names& fields = record.fields;
  const std::size_t width = columns_.header.fields.size();
  if (!has_row_names_) {
    // R's write.table leaves the column of row names out of the header. Any other extra field is an error,
    // since an unquoted decimal comma looks the same.
    has_row_names_ = fields.size() == width + 1 && !fields.back().empty() &&
                     (record.begins_with_quote || (fields[0] == "1" && record.separator != ','));
  }
  if (*has_row_names_) fields.erase(fields.begin());
  while (fields.size() > width && fields.back().empty()) fields.pop_back();
  if (fields.size() < columns_.named || fields.size() > width) {
    fail(name_, ", line ", record.line, " has ", counted(fields.size(), "value"), ", but the header on line ",
         columns_.header.line, " has ", counted(width, "column"), ". ",
         fields.size() > width
             ? "Put quotes around a value that holds the separator, such as a decimal comma."
             : "Give every column a value, or remove the line.");
  }
  fields.resize(width);
  note_marks(record);
}

void Table::note_marks(const Record& record) {
  for (std::size_t i = 0; i < columns_.inputs.size(); ++i) {
    const std::string& cell = record.fields[columns_.inputs[i]];
    if (options_.features[i].kind == FeatureKind::category) continue;
    if (cell.find_first_of(point_.line == 0 ? ".," : ",") == std::string::npos) continue;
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
double Table::resolve(const Record& record, const std::string& cell) {
  const char mark = cell.find(',') == std::string::npos ? '.' : ',';
  const bool usual = (mark == ',') == (record.separator == ';');
  while (!usual && point_.line + comma_.line == 0 && ahead_.size() < most_rows_ahead) {
    std::optional<Record> later = reader_.next();
    if (!later) break;
    fit_to_header(*later);
    ahead_.push_back(std::move(*later));
  }
  const Evidence& in_favour = mark == '.' ? point_ : comma_;
  const Evidence& against = mark == '.' ? comma_ : point_;
  const Readings readings(cell);
  if (against.line != 0 || (in_favour.line == 0 && !usual) || (guessed_mark_ != 0 && guessed_mark_ != mark)) {
    fail(name_, ", line ", record.line, ": ", in_quotes(cell), " is ambiguous: it is ", *readings.with_point,
         " with a decimal point and ", *readings.with_comma,
         " with a decimal comma. Remove the thousands separators, or give --decimal point or --decimal "
         "comma.");
  }
  if (guessed_mark_ == 0) guessed_ = {record.line, cell};
  guessed_mark_ = mark;
  return mark == '.' ? *readings.with_point : *readings.with_comma;
}

std::optional<Index> Table::true_class(const Record& record) const {
  if (!columns_.label) return std::nullopt;
  const std::string& cell = record.fields[*columns_.label];
  const std::optional<Index> found = find_class(options_.classes, cell);
  // A column that was only presumed to hold classes may hold anything.
  if (!found && !options_.label.empty() && !spells_missing(cell)) {
    fail(name_, ", line ", record.line, ", column ", in_quotes(options_.label), ": ", in_quotes(cell),
         " is none of the classes ", listed(options_.classes), ". Name them with --classes.");
  }
  return found;
}

std::optional<Row> Table::next() {
  const std::optional<Record> record = next_record();
  if (!record) return std::nullopt;
  // It would pass for an instance, and stretch the ranges of all the others.
  if (heads_totals(record->fields[0]) && std::count(columns_.inputs.begin(), columns_.inputs.end(), 0) == 0 &&
      columns_.label != 0) {
    fail(name_, ", line ", record->line, " starts with ", in_quotes(record->fields[0]),
         ", like a row of totals. Remove it, or rename it if it is an instance.");
  }
  Row row{Point(std::ssize(options_.features)), rows_read_ - 1, record->line, true_class(*record)};
  for (Index i = 0; i < row.x.size(); ++i) {
    const std::size_t column = columns_.inputs[i];
    const std::string& cell = record->fields[column];
    const Readings readings(cell);
    std::optional<double> number = readings.with_point ? readings.with_point : readings.with_comma;
    if (options_.decimal_mark != 0) {
      number = options_.decimal_mark == '.' ? readings.with_point : readings.with_comma;
    } else if (readings.ambiguous() && options_.features[i].kind != FeatureKind::category) {
      number = resolve(*record, cell);
    }
    try {
      if (!number && readings.any() && options_.features[i].kind != FeatureKind::category) {
        fail(in_quotes(cell), " does not have the mark that --decimal gives. Correct one of the two.");
      }
      set_value(row, i, options_.features[i], cell, number);
    } catch (const Error& error) {
      fail(name_, ", line ", record->line, ", column ", in_quotes(columns_.header.fields[column]), ": ",
           error.what());
    }
  }
  return row;
}

bool Table::skip() {
  return next_record().has_value();
}

}  // namespace explore::cli
