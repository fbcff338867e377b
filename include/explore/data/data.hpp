#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "explore/data/given_box.hpp"
#include "explore/data/image_shape.hpp"
#include "explore/data/kinds.hpp"
#include "explore/data/table.hpp"
#include "explore/io/schema.hpp"
#include "explore/model/decision.hpp"

namespace explore {

/// What the user knows of a model and its data. It holds for every request.
struct StudyOptions {
  DecisionRule rule{};
  std::vector<std::string> columns{};  ///< The columns that are the model's inputs, in order.
  std::vector<std::string> classes{};  ///< The classes' names, in output order.
  std::optional<Schema<double>> schema{};
  /// The instances' column of true classes. Default: `label`, or a trailing extra column.
  std::string label{};

  // For messages.
  std::string model_name = "the model";
  std::string schema_name{};
  OptionStyle style = OptionStyle::fields;
  /// Told of what is doubtful but no error, one message at a time.
  std::function<void(const std::string&)> on_warning{};

  std::vector<std::string> missing{};  ///< These cells count as missing too, as text or as numbers.
  /// These are integers. "auto" stands for every column that holds only whole numbers in the background.
  std::vector<std::string> integer{};
  /// These are numbers, whatever the model or the data suggest. "all" stands for all that neither `integer`
  /// nor the schema makes integers.
  std::vector<std::string> continuous{};
  std::string id{};  ///< The instances' column that each answer carries.
  /// The instances' column with the classes or confidences of the user's own framework, or a column of
  /// confidences for each class.
  std::vector<std::string> check_against{};
  /// The model's lone output is a value and no logit. Cuts say so too, where a model's file does not say
  /// which.
  bool regressor = false;
  /// The features are the pixels of an array of this shape, row by row: height and width, with 1 or 3
  /// channels before or after them. An empty one says that they are not. Default: the shape of the model's
  /// input.
  std::optional<std::vector<Index>> image{};
};

/// Where a feature's range came from, in order of precedence.
enum class RangeSource { schema, model, background, box, none };

[[nodiscard]] std::string_view to_string(RangeSource source);

namespace detail {
struct DataAccess;

[[nodiscard]] StudyOptions with_output_settled(const std::optional<Link>& link, std::size_t classes,
                                               const Unsaid& unsaid, StudyOptions options);

/// Sets `regressor` if the model is one, gives it its link, and warns of what was assumed.
template <Classifier Model>
[[nodiscard]] StudyOptions with_output_settled(const Model& model, StudyOptions options) {
  Unsaid unsaid;
  if constexpr (std::same_as<Model, AnyModel<double>>) unsaid = AnyModelAccess::unsaid(model);
  return with_output_settled(link_of(model), model.classes().size(), unsaid, std::move(options));
}
}  // namespace detail

/// A model's features and classes in the user's terms, with its reference data. Names come from the model,
/// else from `columns`, the schema or the first table. Ranges come from the first RangeSource that has one.
///
/// A Study makes its own from a Table. A front end that streams its tables fills one in and hands it over.
class Data {
 public:
  /// @throws Error if the options do not fit the model.
  template <Classifier Model>
  requires std::same_as<typename Model::Scalar, double> Data(const Model& model, StudyOptions options)
      : Data(model.features(), model.classes(), detail::may_gain_categories(model),
             detail::with_output_settled(model, std::move(options))) {}

  [[nodiscard]] const std::vector<Feature<double>>& features() const { return features_; }
  /// Empty for a regressor without cuts.
  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }
  [[nodiscard]] const std::vector<RangeSource>& range_sources() const { return range_sources_; }
  [[nodiscard]] const StudyOptions& options() const { return options_; }
  /// A row for each instance of the reference data.
  [[nodiscard]] const Matrix<double>& background() const { return background_; }

  /// Reads the header of a table of instances, or of reference data, to which `label` does not apply.
  [[nodiscard]] RowReader reader(TableSource& source) const;
  /// For an audit, whose rows also carry the cells of its groups.
  [[nodiscard]] RowReader reader(TableSource& source, std::vector<Grouping> groups) const;
  [[nodiscard]] RowReader background_reader(TableSource& source) const;
  /// If the features' columns are not known yet, they are this table's from now on.
  void adopt_columns(const RowReader& reader);

  /// Whether some range would come from reference data.
  [[nodiscard]] bool needs_background_for_ranges() const;
  /// Whether it could make some feature an integer. Without `first_rows` of it, whether any data could.
  [[nodiscard]] bool needs_background_for_kinds(const std::optional<std::vector<Row>>& first_rows = {}) const;
  /// Rows with a `flaw` are left out with a warning, unless most have one.
  void set_background(const std::vector<Row>& rows, std::string name);
  /// Reads it from a table, whose columns it adopts.
  void set_background(const Table& table);
  /// The box gives the ranges that nothing else does.
  void set_box(const Spans& box);

  /// The features for a first schema, in which every column of whole numbers is an integer unless the user
  /// has said otherwise.
  [[nodiscard]] std::vector<Feature<double>> proposed_features() const;
  /// A schema file with those, the classes, and what the present schema says of recourse.
  [[nodiscard]] std::string proposed_schema() const;

  /// The model for which this was made, with these names, kinds and ranges.
  [[nodiscard]] AnyModel<double> describe(AnyModel<double> model) const;

  /// From a value for each feature, in the model's order.
  [[nodiscard]] Row row(const std::vector<Value>& values) const;
  [[nodiscard]] std::vector<Row> rows(const Table& table) const;
  [[nodiscard]] Row centre_of(const Spans& box) const;

 private:
  friend struct detail::DataAccess;

  Data(std::vector<Feature<double>> features, std::vector<std::string> classes, bool may_gain_categories,
       StudyOptions options);

  [[nodiscard]] std::optional<std::vector<double>> value_cuts() const;
  void apply_columns();
  void apply_schema(bool may_gain_categories);
  void rename_classes(const std::vector<std::string>& names, std::string_view source);
  void apply_missing();
  [[nodiscard]] std::vector<const Row*> usable(const std::vector<Row>& rows, const std::string& name) const;
  void infer_ranges();
  void settle_kinds();
  void check_ranges() const;

  StudyOptions options_;
  detail::OptionNames option_;
  std::vector<Feature<double>> features_;
  std::vector<std::string> classes_;
  std::vector<std::string> columns_;    ///< Empty until the features' columns are known.
  std::vector<bool> has_made_up_name_;  ///< Until then.
  std::vector<RangeSource> range_sources_;
  std::vector<bool> has_stated_kind_;  ///< By the schema or an option.
  std::vector<Index> schema_matches_;  ///< The feature that each entry of the schema speaks of.
  std::vector<detail::Wholeness> wholeness_;
  Matrix<double> background_;
  std::vector<std::optional<Index>> background_classes_;
  std::vector<std::size_t> background_numbers_;
  std::optional<std::string> background_name_;
  std::optional<detail::GivenBox> box_;
  std::optional<detail::ImageShape> image_;
};

namespace detail {

struct DataAccess {
  /// Once the names and the background are known.
  static void settle_kinds(Data& data) { data.settle_kinds(); }
  /// Nobody has said what it is, and it is a number though its background holds only whole ones.
  [[nodiscard]] static bool looks_whole(const Data& data, Index i) {
    return data.features_[i].kind == FeatureKind::number && !data.has_stated_kind_[i] &&
           data.wholeness_[i] == Wholeness::whole;
  }
  /// Of the columns that `integer` "auto" stands for.
  [[nodiscard]] static bool is_whole(const Data& data, Index i) {
    return data.features_[i].kind != FeatureKind::category && data.wholeness_[i] != Wholeness::fractions;
  }
  /// Null if no schema speaks of the feature.
  [[nodiscard]] static const FeatureSchema<double>* schema_of(const Data& data, Index i) {
    const std::vector<Index>& matches = data.schema_matches_;
    const auto match = std::find(matches.begin(), matches.end(), i);
    return match == matches.end() ? nullptr : &data.options_.schema->features[match - matches.begin()];
  }
  [[nodiscard]] static bool is_flag(const Data& data, Index i) {
    return data.features_[i].kind == FeatureKind::integer && data.wholeness_[i] == Wholeness::flag;
  }
  /// @throws Error if nothing could ever change. Warns of ranges of zero width.
  static void check_ranges(const Data& data) { data.check_ranges(); }
  [[nodiscard]] static std::string background_name(const Data& data) {
    return data.background_name_.value_or("");
  }
  [[nodiscard]] static const std::optional<ImageShape>& image(const Data& data) { return data.image_; }
  /// A copy with another threshold, or as many other cuts. A regressor's true classes were bands of the old.
  [[nodiscard]] static Data with_rule(Data data, const DecisionRule& rule) {
    if (data.options_.regressor && rule.cuts != data.options_.rule.cuts)
      std::fill(data.background_classes_.begin(), data.background_classes_.end(), std::nullopt);
    data.options_.rule = rule;
    return data;
  }
  static void set_on_warning(Data& data, std::function<void(const std::string&)> listener) {
    data.options_.on_warning = std::move(listener);
  }
  /// In its table, of which the background may be a part.
  [[nodiscard]] static std::size_t background_number(const Data& data, Index background_row) {
    return data.background_numbers_[background_row];
  }
  [[nodiscard]] static std::optional<Index> true_class(const Data& data, Index background_row) {
    return data.background_classes_[background_row];
  }
};

inline void warn(const Data& data, const std::string& message) {
  if (data.options().on_warning) data.options().on_warning(message);
}

}  // namespace detail
}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/data/data.ipp"
#endif
