#include "audit_inputs.hpp"

#include "explore/data/background_sample.hpp"
#include "explore/io/read_model.hpp"
#include "request.hpp"

namespace explore::cli {

AuditInputs::AuditInputs(const Options& options, const std::function<void(const std::string&)>& on_warning)
    : wanted_("--rows", options.rows) {
  if (options.data.empty()) fail("an audit is of a whole file. Give --data FILE.");
  check_standard_input(options);
  const AnyModel<double> model = read_model(options.model);
  StudyOptions settings = study_options(options);
  settings.on_warning = on_warning;
  Data data(model, std::move(settings));
  groups_ = groups_in(options.group, data.features());
  add_source("model", options.model);
  add_source("schema", options.schema);

  CsvFormat format = format_of(options);
  format.on_warning = on_warning;
  file_.emplace(options.data);
  sources_.push_back({"data", file_->name(), file_->sha256()});

  table_.emplace(file_->from_the_start(), file_->name(), format);
  RowReader first_reading = data.reader(*table_, groups_);
  data.adopt_columns(first_reading);
  if (!options.background.empty()) read_background(options, format, data);
  survey(options, first_reading, data);
  if (!options.box.empty()) data.set_box(spans_in(options.box, data.features()));
  study_.emplace(model, std::move(data));

  format.on_warning = nullptr;
  table_.emplace(file_->from_the_start(), file_->name(), format);
  reader_.emplace(study_->data().reader(*table_, groups_));
}

/// What came through a pipe is gone, and has no hash.
void AuditInputs::add_source(std::string role, const std::string& path) {
  if (path.empty()) return;
  std::error_code fault;
  const bool is_regular = std::filesystem::is_regular_file(path, fault);
  sources_.push_back({std::move(role), path, is_regular ? KeptFile(path).sha256() : ""});
}

void AuditInputs::read_background(const Options& options, const CsvFormat& format, Data& data) {
  KeptFile file(options.background);
  sources_.push_back({"background", file.name(), file.sha256()});
  CsvTable table(file.from_the_start(), file.name(), format);
  RowReader rows = data.background_reader(table);
  data.set_background(read_rows(rows, RowList("--background-rows", options.background_rows)), file.name());
}

void AuditInputs::survey(const Options& options, RowReader& table, Data& data) {
  constexpr std::size_t most_background_rows = 5000;
  const bool gives_background = options.background.empty();
  const RowList of_background("--background-rows", options.background_rows);
  BackgroundSample sample(most_background_rows);
  std::size_t flawed = 0;
  for (std::size_t number = 0; !interrupted; ++number) {
    const bool is_background = gives_background && of_background.holds(number);
    if (!is_background && !wanted_.holds(number)) {
      if (table.skip()) continue;
      break;
    }
    const std::optional<Row> row = wanted_.holds(number) ? table.next() : table.next_of_background();
    if (!row) break;
    if (wanted_.holds(number)) ++row_count_;
    if (!row->flaw.empty()) ++flawed;
    if (is_background && row->flaw.empty()) sample.add(*row);
  }
  if (interrupted) fail("interrupted");
  wanted_.check(table.rows_read(), table.table_name());
  if (!gives_background) return;
  of_background.check(table.rows_read(), table.table_name());
  if (flawed > 0) {
    data.options().on_warning(concat("the background leaves out ", counted(flawed, "row"), " of ",
                                     table.table_name(), " that the model cannot take."));
  }
  data.set_background(sample.rows(), concat(table.table_name(),
                                            sample.is_whole() ? "" : " (a sample with all its extremes)"));
}

std::optional<Row> AuditInputs::next() {
  while (!wanted_.holds(reader_->rows_read())) {
    if (wanted_.ends_before(reader_->rows_read()) || !reader_->skip()) return std::nullopt;
  }
  return reader_->next();
}

}  // namespace explore::cli
