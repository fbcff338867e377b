#include "inputs.hpp"

#include <sys/stat.h>

#include <set>

#include "console.hpp"
#include "lists.hpp"
#include "model_files.hpp"

namespace explore::cli {
namespace {

std::FILE* open_for_reading(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr)
    fail(path, ": cannot open the file (", std::generic_category().message(errno), "). Check the path.");
  return file;
}

/// The names that LightGBM and XGBoost make up for an array's columns.
bool has_generated_names(const Features& features) {
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (features[i].name != concat("f", i) && features[i].name != concat("Column_", i)) return false;
  }
  return true;
}

/// Reads no further than the lists reach, and takes the values of their rows only.
std::vector<Row> read_rows(Table& table, const RowList& one, const RowList& other) {
  std::vector<Row> rows;
  for (std::size_t number = 0; !interrupted && !(one.ends_before(number) && other.ends_before(number));
       ++number) {
    if (one.holds(number) || other.holds(number)) {
      std::optional<Row> row = table.next();
      if (!row) break;
      rows.push_back(std::move(*row));
    } else if (!table.skip()) {
      break;
    }
  }
  if (interrupted) fail("interrupted");
  return rows;
}

std::vector<Row> read_rows(TableFile& file, const RowList& list) {
  const std::vector<Row> rows = read_rows(file.table(), list, list);
  return list.pick(rows, file.table().rows_read(), file.name());
}

/// The items of an option that has one for each feature.
Names split_by_feature(std::string_view option, std::string_view text, const Features& features) {
  Names items = split_list(text);
  if (items.size() != features.size()) {
    fail(option, " has ", counted(items.size(), "value"), ", but the model has ",
         counted(features.size(), "feature"), ": ", listed(names_of(features)),
         ". Give one for each, with decimal points.");
  }
  return items;
}

void set_from_option(std::string_view option, Row& row, Index i, const Feature<double>& feature,
                     std::string_view text) {
  try {
    set_value(row, i, feature, text, plain_number(text));
  } catch (const Error& error) {
    fail(option, ", feature ", in_quotes(feature.name), ": ", error.what());
  }
}

bool is_numeric(const Feature<double>& feature) {
  return feature.kind != FeatureKind::category;
}

}  // namespace

std::string_view to_string(RangeSource source) {
  constexpr std::array<std::string_view, 5> words{"schema", "model", "background", "box", ""};
  return words.at(static_cast<std::size_t>(source));
}

TableFile::TableFile(const std::string& path, TableOptions options)
    : name_(path == "-" ? "standard input" : path),
      file_(open_for_reading(path), std::fclose),
      table_(file_.get(), name_, std::move(options)) {}

bool TableFile::is_regular() const {
  struct stat status {};
  return fstat(fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode);
}

Inputs::Inputs(const Options& options, unsigned used)
    : options_(&options), model_(load_model(options.model)) {
  const bool needs_instances = (used & uses::instances) != 0;
  if (needs_instances && options.data.empty() && !options.instance && options.box.empty()) {
    fail("there is no instance to explain. Give --data FILE or --instance=V1,V2,...");
  }
  if (options.data == "-" && options.background == "-") {
    fail("--data and --background cannot both read standard input. Leave out --background.");
  }
  name_model();
  if (!options.box.empty()) read_box();
  // A command without instances describes the model, and so shows the ranges where there are any.
  if ((used & (uses::ranges | uses::no_ranges)) == uses::ranges || !needs_instances)
    infer_ranges(needs_instances);
  if ((used & uses::background) != 0) read_background();
  if (!needs_instances || loaded_) return;
  if (!data_) {
    loaded_.emplace({read_instance()});
  } else if (!options.rows.empty()) {
    const std::vector<Row> rows = read_rows(*data_, RowList("--rows", options.rows));
    loaded_.emplace(rows.begin(), rows.end());
  }
}

/// Names come from the model, else --columns, else the schema, else the first table's header.
void Inputs::name_model() {
  const Options& o = *options_;
  const Names own_names = names_of(features());
  Features named = features();
  if (has_generated_names(named)) {
    for (Feature<double>& feature : named) feature.name.clear();
  }
  const auto fill_names = [&](const Names& names) {
    for (std::size_t i = 0; i < named.size(); ++i) {
      if (named[i].name.empty()) named[i].name = names[i];
    }
    model_.set_features(named);
  };
  if (!o.columns.empty()) columns_ = split_by_feature("--columns", o.columns, features());
  if (std::set(columns_.begin(), columns_.end()).size() != columns_.size()) {
    fail("--columns names a column twice. Give each input its own.");
  }
  fill_names(columns_.empty() ? Names(named.size()) : columns_);

  const std::vector<bool> from_schema =
      o.schema.empty() ? std::vector<bool>(named.size()) : load_schema(o.schema, model_);
  named = features();
  for (std::size_t i = 0; i < named.size(); ++i) {
    const bool has_range = is_numeric(named[i]) && !std::isnan(named[i].min);
    range_sources_.push_back(!has_range       ? RangeSource::none
                             : from_schema[i] ? RangeSource::schema
                                              : RangeSource::model);
  }
  if (!o.classes.empty()) {
    const Names names = split_list(o.classes);
    if (names.size() != classes().size() || std::set(names.begin(), names.end()).size() != names.size()) {
      fail("--classes must give a different name for each of the model's ", classes().size(),
           " classes, in order.");
    }
    model_.set_classes(names);
  }

  const Names known = names_of(named);
  if (columns_.empty() && std::count(known.begin(), known.end(), "") == 0) columns_ = known;
  if (!o.data.empty()) data_ = open(o.data, o.label);
  if (!o.background.empty()) background_file_ = open(o.background, "");
  Names fallback = columns_.empty() ? own_names : columns_;
  for (std::size_t i = 0; i < fallback.size(); ++i) {
    if (fallback[i].empty()) fallback[i] = concat("x", i);
  }
  fill_names(fallback);
}

std::unique_ptr<TableFile> Inputs::open(const std::string& path, const std::string& label) {
  const std::string& decimal = options_->decimal;
  const char mark = decimal == "point" ? '.' : decimal == "comma" ? ',' : '\0';
  auto file = std::make_unique<TableFile>(path, TableOptions{features(), classes(), columns_, label, mark});
  if (columns_.empty()) columns_ = file->table().input_names();
  return file;
}

void Inputs::read_box() {
  const Names items = split_by_feature("--box", options_->box, features());
  box_lower_.x = box_upper_.x = Point::Constant(std::ssize(items), missing<double>);
  for (Index i = 0; i < std::ssize(items); ++i) {
    const Feature<double>& feature = features()[i];
    box_gives_.push_back(!items[i].empty() || (!data_ && !options_->instance));
    if (!box_gives_.back()) continue;
    const bool whole = std::count(feature.categories.begin(), feature.categories.end(), items[i]) > 0;
    const auto [low, high] =
        whole ? std::pair<std::string_view, std::string_view>(items[i], items[i]) : sides_of(items[i]);
    set_from_option("--box", box_lower_, i, feature, low);
    set_from_option("--box", box_upper_, i, feature, high);
  }
  // Stands in for the instance where the box leaves a feature to it.
  Point any(std::ssize(items));
  for (Index i = 0; i < any.size(); ++i) any[i] = is_numeric(features()[i]) ? 0 : features()[i].code(0);
  detail::check_box(features(), box_at(any));
}

Box<double> Inputs::box_at(const Point& x) const {
  Box<double> box{box_lower_.x, box_upper_.x};
  for (Index i = 0; i < x.size(); ++i) {
    if (!box_gives_[i]) box.lower[i] = box.upper[i] = x[i];
  }
  return box;
}

Row Inputs::read_instance() const {
  Row row{Point(std::ssize(features()))};
  if (!options_->instance) {
    row = box_lower_;
    row.x = detail::centre(Box<double>{box_lower_.x, box_upper_.x});
    return row;
  }
  const Names items = split_by_feature("--instance", *options_->instance, features());
  for (Index i = 0; i < row.x.size(); ++i) set_from_option("--instance", row, i, features()[i], items[i]);
  return row;
}

void Inputs::read_background() {
  if (background_) return;
  const RowList wanted("--background-rows", options_->background_rows);
  background_.emplace();
  if (background_file_) {
    background_ = read_rows(*background_file_, wanted);
  } else if (data_) {
    const RowList instances("--rows", options_->rows);
    const std::vector<Row> rows = read_rows(data_->table(), wanted, instances);
    background_ = wanted.pick(rows, data_->table().rows_read(), data_->name());
    std::vector<Row> picked = instances.pick(rows, data_->table().rows_read(), data_->name());
    loaded_.emplace(std::make_move_iterator(picked.begin()), std::make_move_iterator(picked.end()));
  }
}

void Inputs::infer_ranges(bool required) {
  Features ranged = features();
  for (Index i = 0; i < std::ssize(ranged); ++i) {
    Feature<double>& f = ranged[i];
    if (!is_numeric(f) || range_sources_[i] != RangeSource::none) continue;
    read_background();
    for (const Row& row : background()) {
      f.min = std::fmin(f.min, row.x[i]);  // fmin and fmax pass over missing values.
      f.max = std::fmax(f.max, row.x[i]);
    }
    if (!std::isnan(f.min)) range_sources_[i] = RangeSource::background;
    if (!(f.min < f.max) && !box_gives_.empty() && !std::isnan(box_lower_.x[i])) {
      f.min = box_lower_.x[i];
      f.max = box_upper_.x[i];
      range_sources_[i] = RangeSource::box;
    }
  }
  model_.set_features(std::move(ranged));
  if (required) check_ranges();
}

void Inputs::check_ranges() const {
  constexpr std::string_view cure =
      "Give --background FILE with more varied rows, or the ranges in --schema FILE.";
  Names lacking;
  Names constant;
  bool any_varies = false;
  for (std::size_t i = 0; i < features().size(); ++i) {
    const Feature<double>& f = features()[i];
    any_varies = any_varies || (is_numeric(f) && f.min < f.max);
    if (is_numeric(f) && range_sources_[i] == RangeSource::none) lacking.push_back(f.name);
    if (range_sources_[i] == RangeSource::background && f.min == f.max) constant.push_back(f.name);
  }
  if (!lacking.empty() && !data_ && !background_file_) {
    fail(options_->model, " gives no range for ", listed(lacking, 5),
         ", and answers depend on the ranges. Give --background FILE, --schema FILE or --box.");
  }
  constant.insert(constant.end(), lacking.begin(), lacking.end());
  if (constant.empty()) return;
  const std::string& file = (background_file_ ? background_file_ : data_)->name();
  if (!any_varies) {
    fail("the ranges would come from ", file, ", but no feature varies in the ",
         counted(background_->size(), "row"), " taken from it, so nothing could ever change. ", cure);
  }
  warn(concat(file, " has no two different values of ", listed(constant), ", so that range has zero width. ",
              cure));
}

std::string Inputs::describe_ranges() const {
  Names sources;
  const auto add = [&](RangeSource source, const auto& describe) {
    if (std::count(range_sources_.begin(), range_sources_.end(), source) > 0) sources.push_back(describe());
  };
  add(RangeSource::schema, [&] { return concat("the schema ", options_->schema); });
  add(RangeSource::model, [] { return "the model file"; });
  add(RangeSource::background, [&] {
    return concat("the least and greatest values in ", counted(background_->size(), "row"), " of ",
                  (background_file_ ? background_file_ : data_)->name());
  });
  add(RangeSource::box, [] { return "--box"; });
  return sources.empty() ? "No feature has a range."
                         : concat("The features' ranges come from ", listed(sources), ".");
}

std::optional<Row> Inputs::next() {
  if (!loaded_) return data_->table().next();
  if (loaded_->empty()) return std::nullopt;
  Row row = std::move(loaded_->front());
  loaded_->pop_front();
  return row;
}

std::string Inputs::place(const Row& row) const {
  return row.number ? concat(data_->name(), ", line ", row.line, " (row ", *row.number, "): ") : "";
}

}  // namespace explore::cli
