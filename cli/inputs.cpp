#include "inputs.hpp"

#include <sys/stat.h>

#include "console.hpp"
#include "explore/io/read_model.hpp"
#include "request.hpp"
#include "row_list.hpp"

namespace explore::cli {
namespace {

/// Reads no further than the lists reach, and takes the values of their rows only. Those may have flaws.
std::vector<Row> read_rows(RowReader& table, const RowList& one, const RowList& other) {
  std::vector<Row> rows;
  for (std::size_t number = 0; !interrupted && !(one.ends_before(number) && other.ends_before(number));
       ++number) {
    if (one.holds(number) || other.holds(number)) {
      std::optional<Row> row = table.next_of_background();
      if (!row) break;
      rows.push_back(std::move(*row));
    } else if (!table.skip()) {
      break;
    }
  }
  if (interrupted) fail("interrupted");
  return rows;
}

std::deque<Row> as_instances(std::vector<Row> rows) {
  for (const Row& row : rows) {
    if (!row.flaw.empty()) fail(row.flaw);
  }
  return {std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end())};
}

}  // namespace

std::FILE* open_for_reading(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr)
    fail(path, ": cannot open the file (", std::generic_category().message(errno), "). Check the path.");
  return file;
}

bool is_regular_file(std::FILE* file) {
  struct stat status {};
  return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

void check_standard_input(const Options& options) {
  if (options.data == "-" && options.background == "-")
    fail("--data and --background cannot both read standard input. Leave out --background.");
}

std::vector<Row> read_rows(RowReader& table, const RowList& list) {
  std::vector<Row> rows = read_rows(table, list, list);
  return list.pick(std::move(rows), table.rows_read(), table.table_name());
}

CsvFormat format_of(const Options& o) {
  const char mark = o.decimal == "point" ? '.' : o.decimal == "comma" ? ',' : '\0';
  return {.decimal_mark = mark, .has_header = !o.no_header, .on_warning = warn};
}

StudyOptions study_options(const Options& o) {
  StudyOptions options{.rule = {.threshold = o.threshold, .argmin = o.argmin},
                       .label = o.label,
                       .model_name = o.model,
                       .schema_name = o.schema,
                       .style = OptionStyle::flags,
                       .on_warning = warn,
                       .missing = names_in(o.missing),
                       .integer = names_in(o.integer),
                       .continuous = names_in(o.continuous),
                       .id = o.id};
  options.regressor = o.regressor;
  if (!o.image.empty()) options.image = image_shape_in(o.image);
  if (!o.cuts.empty()) options.rule.cuts = numbers_in("--cuts", o.cuts);
  if (!o.check_against.empty()) options.check_against = split_list(o.check_against);
  if (!o.columns.empty()) options.columns = split_list(o.columns);
  if (!o.classes.empty()) options.classes = split_list(o.classes);
  if (!o.schema.empty()) options.schema = read_schema(o.schema);
  return options;
}

TableFile::TableFile(const std::string& path, const CsvFormat& format, Role role, Data& data)
    : file_(open_for_reading(path), std::fclose),
      table_(file_.get(), path == "-" ? "standard input" : path, format),
      rows_(role == Role::instances ? data.reader(table_) : data.background_reader(table_)) {
  data.adopt_columns(rows_);
}

bool TableFile::is_regular() const {
  return is_regular_file(file_.get());
}

Inputs::Inputs(const Options& options, unsigned used) : model_(read_model(options.model)) {
  const bool needs_instances = (used & uses::instances) != 0;
  if (needs_instances && options.data.empty() && !options.instance && options.box.empty()) {
    fail("there is no instance to explain. Give --data FILE or --instance=V1,V2,...");
  }
  check_standard_input(options);
  Data data(model_, study_options(options));
  const CsvFormat format = format_of(options);
  if (!options.data.empty()) data_file_.emplace(options.data, format, TableFile::Role::instances, data);
  if (!options.background.empty())
    background_file_.emplace(options.background, format, TableFile::Role::background, data);
  if (!options.box.empty()) data.set_box(spans_in(options.box, data.features()));

  // A command without instances describes the model, and so shows the ranges where there are any.
  const bool shows_ranges = (used & (uses::ranges | uses::no_ranges)) == uses::ranges || !needs_instances;
  const bool has_groups = !options.one_hot.empty();  // Only the background shows whether one may be all 0.
  if ((used & uses::background) != 0 || !options.write_schema.empty() || !options.write_model.empty() ||
      (shows_ranges && (has_groups || data.needs_background_for_ranges() || may_show_kinds(options, data))))
    read_background(options, needs_instances, data);
  if (needs_instances && !loaded_) load_instances(options, data);
  study_.emplace(model_, std::move(data));
}

/// Whether to read the background though the ranges are known. --data is streamed if it can be, so a second
/// reader looks at its first rows.
bool Inputs::may_show_kinds(const Options& options, Data& data) const {
  constexpr std::size_t rows_to_look_at = 100;
  if (!data.needs_background_for_kinds()) return false;
  if (background_file_) return true;
  std::vector<Row> first_rows;
  if (data_file_ && options.data != "-" && data_file_->is_regular()) {
    CsvFormat quiet = format_of(options);
    quiet.on_warning = nullptr;
    try {
      TableFile again(options.data, quiet, TableFile::Role::instances, data);
      while (first_rows.size() < rows_to_look_at) {
        std::optional<Row> row = again.rows().next_of_background();
        if (!row) break;
        first_rows.push_back(std::move(*row));
      }
    } catch (const Error&) {
      first_rows.clear();  // The fault is reported if its row is asked for.
    }
  }
  return data.needs_background_for_kinds(first_rows);
}

/// Without a file of its own, it comes from --data, which is then read for the instances too.
void Inputs::read_background(const Options& options, bool needs_instances, Data& data) {
  const RowList wanted("--background-rows", options.background_rows);
  if (background_file_) {
    RowReader& table = background_file_->rows();
    data.set_background(read_rows(table, wanted), table.table_name());
  } else if (data_file_) {
    RowReader& table = data_file_->rows();
    const RowList instances("--rows", options.rows);
    std::vector<Row> rows = read_rows(table, wanted, instances);
    if (needs_instances) loaded_ = as_instances(instances.pick(rows, table.rows_read(), table.table_name()));
    data.set_background(wanted.pick(std::move(rows), table.rows_read(), table.table_name()),
                        table.table_name());
  }
}

void Inputs::load_instances(const Options& options, const Data& data) {
  if (options.instance) {
    const Names cells = split_cells(*options.instance);
    loaded_.emplace(1, data.row({cells.begin(), cells.end()}));
  } else if (!data_file_) {
    loaded_.emplace(1, data.centre_of(spans_in(options.box, data.features())));
  } else if (!options.rows.empty()) {
    loaded_ = as_instances(read_rows(data_file_->rows(), RowList("--rows", options.rows)));
  }
}

std::optional<Row> Inputs::next() {
  if (!loaded_) return data_file_->rows().next();
  if (loaded_->empty()) return std::nullopt;
  Row row = std::move(loaded_->front());
  loaded_->pop_front();
  return row;
}

}  // namespace explore::cli
