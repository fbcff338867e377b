#pragma once

#include <memory>

#include "explore/model/any_model.hpp"
#include "options.hpp"
#include "table.hpp"

namespace explore::cli {

/// In order of precedence.
enum class RangeSource { schema, model, background, box, none };

[[nodiscard]] std::string_view to_string(RangeSource source);

/// A file, or standard input for "-", read as a table.
class TableFile {
 public:
  TableFile(const std::string& path, TableOptions options);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Table& table() { return table_; }
  /// False for a pipe or a terminal, where the next row may be long in coming.
  [[nodiscard]] bool is_regular() const;

 private:
  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Table table_;
};

/// The model, with the names, kinds and ranges that the options give it, and the instances to explain.
///
/// Rows are streamed, unless they must first give the ranges or --rows picks some.
class Inputs {
 public:
  /// `options` must outlive this. `used` holds the command's bits from `uses`.
  Inputs(const Options& options, unsigned used);

  [[nodiscard]] const AnyModel<double>& model() const { return model_; }
  [[nodiscard]] const Features& features() const { return model_.features(); }
  [[nodiscard]] const Names& classes() const { return model_.classes(); }
  [[nodiscard]] const std::vector<RangeSource>& range_sources() const { return range_sources_; }
  /// A sentence on where the ranges came from.
  [[nodiscard]] std::string describe_ranges() const;

  /// The reference data, for a command that has uses::background. Empty where no file was given.
  [[nodiscard]] const std::vector<Row>& background() const { return background_.value(); }
  /// The box of --box. A feature whose entry is empty stays as it is in `x`.
  [[nodiscard]] Box<double> box_at(const Point& x) const;

  [[nodiscard]] std::optional<Row> next();
  [[nodiscard]] bool has_labels() const { return data_ && data_->table().has_labels(); }
  /// Whether reading a row may have to wait for another program.
  [[nodiscard]] bool may_wait() const { return !loaded_ && !data_->is_regular(); }
  /// How a message refers to a row.
  [[nodiscard]] std::string place(const Row& row) const;

 private:
  void name_model();
  [[nodiscard]] std::unique_ptr<TableFile> open(const std::string& path, const std::string& label);
  void read_background();
  void read_box();
  [[nodiscard]] Row read_instance() const;
  void infer_ranges(bool required);
  void check_ranges() const;

  const Options* options_;
  AnyModel<double> model_;
  Names columns_;  ///< Empty until the features' columns are known.
  std::vector<RangeSource> range_sources_;
  std::unique_ptr<TableFile> data_;
  std::unique_ptr<TableFile> background_file_;
  std::optional<std::vector<Row>> background_;
  std::optional<std::deque<Row>> loaded_;  ///< The instances to come, where they are not streamed.
  Row box_lower_;
  Row box_upper_;
  std::vector<bool> box_gives_;
};

}  // namespace explore::cli
