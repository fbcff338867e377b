#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "explore/data/data.hpp"
#include "explore/data/table_cursor.hpp"

namespace explore {
namespace detail {

/// The names that LightGBM and XGBoost make up for an array's columns.
[[nodiscard]] inline bool has_generated_names(const Features<double>& features) {
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (features[i].name != concat("f", i) && features[i].name != concat("Column_", i)) return false;
  }
  return true;
}

[[nodiscard]] inline bool is_numeric(const Feature<double>& feature) {
  return feature.kind != FeatureKind::category;
}

[[nodiscard]] inline bool all_differ(const Names& names) {
  return std::set(names.begin(), names.end()).size() == names.size();
}

[[nodiscard]] inline std::vector<Row> all_rows(RowReader& reader, std::optional<Row> (RowReader::*next)()) {
  std::vector<Row> rows;
  while (std::optional<Row> row = (reader.*next)()) rows.push_back(std::move(*row));
  return rows;
}

EXPLORE_INLINE StudyOptions with_output_settled(const std::optional<Link>& link, std::size_t classes,
                                                const Unsaid& unsaid, StudyOptions options) {
  const OptionNames option{options.style};
  const auto say = [&](const std::string& message) {
    if (options.on_warning) options.on_warning(concat(options.model_name, ": ", message));
  };
  for (const std::string& assumption : unsaid.assumptions) say(assumption);
  if (!options.image && looks_like_an_image(unsaid.input_shape)) options.image = unsaid.input_shape;
  DecisionRule& rule = options.rule;
  const std::optional<Link> stated = rule.link ? rule.link : link;
  if (stated && stated->gives_value()) {
    options.regressor = true;
  } else if (options.regressor || (unsaid.may_be_value && !rule.cuts.empty() && !rule.link)) {
    if (unsaid.kind_is_stated || classes != 2 || !stated || !LinkAccess::is_softmax(*stated))
      fail(option("regressor"), " is for a model with one raw output, and ", options.model_name,
           " is a classifier. Leave it out.");
    options.regressor = true;
    rule.link = Link::of(ScoreKind::value);
  } else if (unsaid.may_be_value && !unsaid.logit_is_the_rule && !rule.threshold && !rule.link &&
             options.classes.empty() && !(options.schema && !options.schema->classes.empty())) {
    say(
        concat("its one output is taken for the logit of class 1, which the file does not say. If it is a "
               "value, give ",
               option("cuts"), " or ", option("regressor"), ". If it is a logit, name the two ",
               option("classes"), "."));
  }
  if (unsaid.has_only_margins && !rule.link && (rule.threshold || !rule.cuts.empty())) {
    say(concat("it gives no probabilities, so ", option(rule.threshold ? "threshold" : "cuts"),
               " applies to the softmax of its scores. Export it with its probabilities, or if it has none, "
               "wrap it in CalibratedClassifierCV."));
  }
  if (options.regressor &&
      (rule.threshold || rule.argmin || (rule.cuts.empty() && !options.classes.empty()))) {
    fail(option(rule.threshold ? "threshold"
                : rule.argmin  ? "argmin"
                               : "classes"),
         " is for a classifier, and ", options.model_name, " is a regressor. Give ", option("cuts"),
         " to make bands of its value into classes.");
  }
  return options;
}

/// A network whose lone output is a value. Any other model is returned as it is.
[[nodiscard]] inline AnyModel<double> with_value_link(AnyModel<double> model) {
  const Network<double>* dense = model.network();
  if (dense != nullptr && dense->layers().back().bias.size() == 1)
    return AnyModel(Network(dense->layers(), dense->features(), {}, dense->encoding(), ScoreKind::value));
  const SparseNetwork<double>* sparse = AnyModelAccess::sparse_network(model);
  if (sparse != nullptr && sparse->neurons().outputs == 1)
    return AnyModel(
        SparseNetwork(sparse->neurons(), sparse->features(), {}, sparse->encoding(), ScoreKind::value));
  return model;
}

}  // namespace detail

EXPLORE_INLINE std::string_view to_string(RangeSource source) {
  constexpr std::array<std::string_view, 5> words{"schema", "model", "background", "box", "none"};
  return words.at(static_cast<std::size_t>(source));
}

EXPLORE_INLINE Data::Data(std::vector<Feature<double>> features, std::vector<std::string> classes,
                          bool may_gain_categories, StudyOptions options)
    : options_(std::move(options)),
      option_{options_.style},
      features_(std::move(features)),
      classes_(std::move(classes)),
      has_stated_kind_(features_.size()),
      wholeness_(features_.size(), detail::Wholeness::fractions),
      background_(0, std::ssize(features_)) {
  using namespace detail;
  if (options_.regressor) classes_.clear();
  if (!options_.rule.cuts.empty()) classes_ = bare_codes(std::ssize(options_.rule.cuts) + 1);
  for (const Feature<double>& feature : features_) {
    const bool has_range = is_numeric(feature) && !std::isnan(feature.min);
    range_sources_.push_back(has_range ? RangeSource::model : RangeSource::none);
  }
  const Names own_names = names_of(features_);
  apply_columns();
  if (options_.schema) apply_schema(may_gain_categories);
  if (!options_.classes.empty()) rename_classes(options_.classes, option_("classes"));
  apply_missing();
  if (options_.image && !options_.image->empty())
    image_ = checked_image_shape(*options_.image, features_, option_("image"));
  if (options_.regressor && options_.check_against.size() > 1)
    fail(option_("check_against"), " names several columns. Give the one with your regressor's values.");
  const std::size_t own_classes = options_.rule.cuts.empty() ? classes_.size() : 2;
  if (options_.check_against.size() > 1 && options_.check_against.size() != own_classes) {
    fail(option_("check_against"), " names ", counted(options_.check_against.size(), "column"),
         ". Give one, or one for each of the ", own_classes, " classes.");
  }

  for (std::size_t i = 0; i < features_.size(); ++i) {
    has_made_up_name_.push_back(features_[i].name.empty());
    if (has_made_up_name_[i]) features_[i].name = own_names[i].empty() ? concat("x", i) : own_names[i];
  }
  if (columns_.empty() && std::count(has_made_up_name_.begin(), has_made_up_name_.end(), true) == 0)
    columns_ = names_of(features_);
}

EXPLORE_INLINE void Data::apply_columns() {
  using namespace detail;
  columns_ = options_.columns;
  if (!columns_.empty()) check_one_each(option_("columns"), columns_.size(), features_);
  if (!all_differ(columns_)) fail(option_("columns"), " names a column twice. Give each input its own.");
  const bool generated = has_generated_names(features_);
  for (std::size_t i = 0; i < features_.size(); ++i) {
    if (generated || features_[i].name.empty()) features_[i].name = columns_.empty() ? "" : columns_[i];
  }
}

EXPLORE_INLINE void Data::apply_schema(bool may_gain_categories) {
  using namespace detail;
  const Schema<double>& schema = *options_.schema;
  within(options_.schema_name.empty() ? option_("schema") : options_.schema_name, [&] {
    const std::vector<Index> matches = apply_feature_schemas(schema.features, features_, may_gain_categories);
    for (std::size_t k = 0; k < matches.size(); ++k) {
      if (schema.features[k].min || schema.features[k].max) range_sources_[matches[k]] = RangeSource::schema;
      has_stated_kind_[matches[k]] = schema.features[k].kind.has_value();
      if (!is_numeric(features_[matches[k]])) range_sources_[matches[k]] = RangeSource::none;
    }
    schema_matches_ = matches;
    if (!schema.classes.empty() && !classes_.empty()) rename_classes(schema.classes, "the schema");
  });
}

EXPLORE_INLINE void Data::apply_missing() {
  for (std::string& cell : options_.missing) {
    cell = std::string(detail::trimmed(cell));
    const std::optional<double> number = detail::plain_number(cell);
    if (!number) continue;
    for (Feature<double>& feature : features_) {
      std::vector<double>& values = feature.missing_values;
      if (std::count(values.begin(), values.end(), *number) == 0) values.push_back(*number);
    }
  }
}

EXPLORE_INLINE void Data::rename_classes(const std::vector<std::string>& names, std::string_view source) {
  if (names.size() != classes_.size() || !detail::all_differ(names)) {
    detail::fail(source, " must give a different name for each of the model's ", classes_.size(),
                 " classes, in order.");
  }
  classes_ = names;
}

EXPLORE_INLINE std::optional<std::vector<double>> Data::value_cuts() const {
  return options_.regressor ? std::optional(options_.rule.cuts) : std::nullopt;
}

EXPLORE_INLINE RowReader Data::reader(TableSource& source) const {
  return reader(source, {});
}

EXPLORE_INLINE RowReader Data::reader(TableSource& source, std::vector<Grouping> groups) const {
  const std::vector<std::string> names = detail::names_of(features_);
  std::erase_if(groups,
                [&](const Grouping& group) { return detail::find_feature(names, group.column).has_value(); });
  return {source,
          features_,
          classes_,
          {.count = features_.size(),
           .names = columns_,
           .label = options_.label,
           .style = options_.style,
           .id = options_.id,
           .check_against = options_.check_against,
           .value_cuts = value_cuts(),
           .groups = std::move(groups)},
          options_.missing};
}

EXPLORE_INLINE RowReader Data::background_reader(TableSource& source) const {
  return {source,
          features_,
          classes_,
          {.count = features_.size(), .names = columns_, .style = options_.style, .value_cuts = value_cuts()},
          options_.missing};
}

EXPLORE_INLINE void Data::adopt_columns(const RowReader& reader) {
  if (!columns_.empty()) return;
  columns_ = reader.input_names();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (has_made_up_name_[i]) features_[i].name = columns_[i];
  }
}

EXPLORE_INLINE bool Data::needs_background_for_ranges() const {
  for (std::size_t i = 0; i < features_.size(); ++i) {
    if (detail::is_numeric(features_[i]) && range_sources_[i] >= RangeSource::background) return true;
  }
  return false;
}

EXPLORE_INLINE bool Data::needs_background_for_kinds(
    const std::optional<std::vector<Row>>& first_rows) const {
  using namespace detail;
  if (NamedNumbers(features_, options_.integer, "auto", option_("integer")).has_word) return true;
  if (NamedNumbers(features_, options_.continuous, "all", option_("continuous")).has_word) return false;
  for (Index i = 0; i < std::ssize(features_); ++i) {
    const Feature<double>& f = features_[i];
    const bool has_room_for_a_flag = std::isnan(f.min) || (f.min == std::round(f.min) && f.max == f.min + 1);
    if (f.kind != FeatureKind::number || has_stated_kind_[i] || !has_room_for_a_flag) continue;
    const auto has_fraction = [&](const Row& row) { return std::abs(row.x[i] - std::round(row.x[i])) > 0; };
    if (!first_rows || (std::ssize(*first_rows) >= least_rows_of_a_flag &&
                        std::none_of(first_rows->begin(), first_rows->end(), has_fraction)))
      return true;
  }
  return false;
}

EXPLORE_INLINE std::vector<const Row*> Data::usable(const std::vector<Row>& rows,
                                                    const std::string& name) const {
  using namespace detail;
  std::vector<const Row*> kept;
  const Row* first_flawed = nullptr;
  for (const Row& row : rows) {
    if (row.flaw.empty()) {
      kept.push_back(&row);
    } else if (first_flawed == nullptr) {
      first_flawed = &row;
    }
  }
  if (first_flawed == nullptr) return kept;
  if (2 * kept.size() <= rows.size()) throw Error(first_flawed->flaw);
  warn(*this, concat("the background leaves out ", counted(rows.size() - kept.size(), "row"), " of ", name,
                     " that the model cannot take. The first is ", first_flawed->flaw));
  return kept;
}

EXPLORE_INLINE void Data::set_background(const std::vector<Row>& rows, std::string name) {
  const std::vector<const Row*> kept = usable(rows, name);
  Matrix<double> background(std::ssize(kept), std::ssize(features_));
  std::vector<std::optional<Index>> classes;
  std::vector<std::size_t> numbers;
  for (Index r = 0; r < background.rows(); ++r) {
    try {
      detail::check_instance(features_, kept[r]->x);
    } catch (const Error& error) {
      detail::fail(name, ", row ", kept[r] - rows.data(), ": ", error.what());
    }
    background.row(r) = kept[r]->x;
    classes.push_back(kept[r]->true_class);
    numbers.push_back(kept[r]->number.value_or(kept[r] - rows.data()));
  }
  for (Index i = 0; i < background.cols(); ++i) wholeness_[i] = detail::wholeness_of(background.col(i));
  background_ = std::move(background);
  background_classes_ = std::move(classes);
  background_numbers_ = std::move(numbers);
  background_name_ = std::move(name);
  infer_ranges();
}

EXPLORE_INLINE void Data::set_background(const Table& table) {
  detail::TableCursor cursor(table);
  RowReader rows = background_reader(cursor);
  if (!table.columns.empty()) adopt_columns(rows);
  set_background(detail::all_rows(rows, &RowReader::next_of_background), table.name);
}

EXPLORE_INLINE void Data::set_box(const Spans& box) {
  box_ = detail::GivenBox(features_, box, option_);
  infer_ranges();
}

EXPLORE_INLINE void Data::infer_ranges() {
  for (Index i = 0; i < std::ssize(features_); ++i) {
    Feature<double>& f = features_[i];
    if (!detail::is_numeric(f) || range_sources_[i] < RangeSource::background) continue;
    f.min = f.max = missing<double>;
    for (const double value : background_.col(i)) {
      f.min = std::fmin(f.min, value);  // fmin and fmax pass over missing values.
      f.max = std::fmax(f.max, value);
    }
    range_sources_[i] = std::isnan(f.min) ? RangeSource::none : RangeSource::background;
    if (!(f.min < f.max) && box_ && !std::isnan(box_->ends(i).lower)) {
      f.min = box_->ends(i).lower;
      f.max = box_->ends(i).upper;
      range_sources_[i] = RangeSource::box;
    }
  }
}

/// A feature's name in an option comes first, then `auto`, the schema, `all`, the model, and last the data.
EXPLORE_INLINE void Data::settle_kinds() {
  using namespace detail;
  const NamedNumbers integer(features_, options_.integer, "auto", option_("integer"));
  const NamedNumbers continuous(features_, options_.continuous, "all", option_("continuous"));
  for (Index i = 0; i < std::ssize(features_); ++i) {
    Feature<double>& f = features_[i];
    if (!is_numeric(f)) continue;
    if (integer.names(i) && continuous.names(i))
      fail(option_("integer"), " and ", option_("continuous"), " both name ", in_quotes(f.name),
           ". Keep one.");
    if (continuous.names(i)) {
      f.kind = FeatureKind::number;
    } else if (integer.names(i) || (integer.has_word && wholeness_[i] != Wholeness::fractions)) {
      f.kind = FeatureKind::integer;
    } else if (has_stated_kind_[i]) {
      continue;
    } else if (continuous.has_word) {
      f.kind = FeatureKind::number;
    } else {
      if (wholeness_[i] == Wholeness::flag) f.kind = FeatureKind::integer;
      continue;
    }
    has_stated_kind_[i] = true;
  }
}

EXPLORE_INLINE std::vector<Feature<double>> Data::proposed_features() const {
  std::vector<Feature<double>> features = features_;
  for (Index i = 0; i < std::ssize(features); ++i) {
    const FeatureSchema<double>* entry = detail::DataAccess::schema_of(*this, i);
    const double step = entry != nullptr ? entry->step.value_or(0) : 0;
    if (detail::DataAccess::looks_whole(*this, i) && step == std::round(step))
      features[i].kind = FeatureKind::integer;
  }
  return features;
}

EXPLORE_INLINE std::string Data::proposed_schema() const {
  using namespace detail;
  Index next = 0;
  const auto keys = [&](const Feature<double>& f) {
    const FeatureSchema<double>* entry = DataAccess::schema_of(*this, next++);
    std::string text = json::feature_keys(f, true);
    if (entry != nullptr && entry->step) text += concat(", \"step\": ", json::literal(*entry->step));
    if (entry != nullptr && !entry->levels.empty())
      text += concat(", \"levels\": ", json::list_of(entry->levels));
    return text;
  };
  std::string text = json::opening(json::schema_version, proposed_features(), classes_, keys);
  if (const std::optional<Schema<double>>& schema = options_.schema) {
    if (!schema->require.empty()) text += concat(",\n  \"require\": ", json::list_of(schema->require));
    if (schema->or_more) text += ",\n  \"or_more\": true";
    if (schema->margin) text += concat(",\n  \"margin\": ", json::literal(*schema->margin));
  }
  return text + "\n}\n";
}

EXPLORE_INLINE AnyModel<double> Data::describe(AnyModel<double> model) const {
  using namespace detail;
  Features<double> features = features_;
  for (std::size_t i = 0; i < features.size(); ++i) {
    // Under a made-up name, a table's columns would no longer be taken in order.
    if (columns_.empty() && has_made_up_name_[i]) features[i].name.clear();
  }
  model.set_features(std::move(features));
  const DecisionRule& rule = options_.rule;
  if (rule.cuts.empty() && !options_.regressor) model.set_classes(classes_);
  if (options_.regressor && !model.link().gives_value()) model = with_value_link(std::move(model));
  if (options_.regressor && !model.link().gives_value())
    warn(*this, concat("the model's output is written as a logit. Give ", option_("regressor"),
                       " whenever you use the file."));
  if (rule.threshold || rule.argmin || !rule.cuts.empty()) {
    warn(*this, concat("a model file holds no decision rule. Give ",
                       option_(rule.threshold ? "threshold"
                               : rule.argmin  ? "argmin"
                                              : "cuts"),
                       " again whenever you use it."));
  }
  if (const std::optional<Schema<double>>& schema = options_.schema) {
    const auto limits_recourse = [](const FeatureSchema<double>& f) { return f.step || !f.levels.empty(); };
    if (!schema->require.empty() || schema->or_more || schema->margin ||
        std::any_of(schema->features.begin(), schema->features.end(), limits_recourse)) {
      warn(*this, concat("a model file holds no steps, levels, rules or margins. Give ", option_("schema"),
                         " again whenever you use it."));
    }
  }
  return model;
}

EXPLORE_INLINE void Data::check_ranges() const {
  using namespace detail;
  Names lacking;
  Names constant;
  Names sparse_flags;
  bool any_varies = false;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    const Feature<double>& f = features_[i];
    any_varies = any_varies || (is_numeric(f) && f.min < f.max);
    if (is_numeric(f) && range_sources_[i] == RangeSource::none) lacking.push_back(f.name);
    if (range_sources_[i] != RangeSource::background || f.min != f.max) continue;
    const bool is_sparse_flag = f.min == 1 && takes_zero_for_missing(f);
    (is_sparse_flag ? sparse_flags : constant).push_back(f.name);
  }
  if (!lacking.empty() && !background_name_) {
    // In C++, a request's box is a neighbourhood and nothing else.
    const std::string schema = option_("schema", "FILE");
    fail(
        options_.model_name, " gives no range for ", listed(lacking, 5),
        ", and answers depend on the ranges. Give ", option_("background", "FILE"),
        options_.style == OptionStyle::flags ? concat(", ", schema, " or ", option_("box")) : " or " + schema,
        ".");
  }
  constant.insert(constant.end(), lacking.begin(), lacking.end());
  if (constant.empty() && sparse_flags.empty()) return;
  const std::string cure =
      concat("Give ", option_("background", "FILE"), " with more varied rows, or the ranges in ",
             option_("schema", "FILE"), ".");
  if (!any_varies) {
    fail("the ranges would come from ", *background_name_, ", but no feature varies in the ",
         counted(background_.rows(), "row"), " taken from it, so nothing could ever change. ", cure);
  }
  if (!sparse_flags.empty()) {
    warn(*this,
         concat(*background_name_, " has only 1 and the missing 0 in ", listed(sparse_flags),
                ". Such a column stays as it is, unless ", option_("one_hot"), " names it in a group."));
  }
  if (constant.empty()) return;
  warn(*this, concat(*background_name_, " has no two different values of ", listed(constant),
                     ", so that range has zero width. ", cure));
}

EXPLORE_INLINE Row Data::row(const std::vector<Value>& values) const {
  const std::string option = options_.style == OptionStyle::flags ? option_("instance") : "the instance";
  detail::check_one_each(option, values.size(), features_);
  Row result{Vector<double>(std::ssize(features_))};
  for (Index i = 0; i < result.x.size(); ++i)
    detail::set_from_option(option, result, i, features_[i], values[i], {options_.missing, option_});
  return result;
}

EXPLORE_INLINE std::vector<Row> Data::rows(const Table& table) const {
  detail::TableCursor cursor(table);
  RowReader instances = reader(cursor);
  return detail::all_rows(instances, &RowReader::next);
}

EXPLORE_INLINE Row Data::centre_of(const Spans& box) const {
  Spans whole = box;
  for (std::optional<Span>& span : whole) span = span.value_or(Span{});  // With no instance, it is missing.
  Data settled = *this;
  settled.settle_kinds();
  return detail::GivenBox(features_, whole, option_).middle(settled.features_);
}

}  // namespace explore
