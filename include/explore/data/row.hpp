#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "explore/core/types.hpp"

namespace explore {

/// A cell in the user's terms: nothing, a truth value, a number or a text. A category is its text.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// What the user's own framework made of a row. A 0.0 or a 1.0 may be a class or a confidence, and is both.
struct ReferenceAnswer {
  /// A figure as it was written, and by how much its last digit may have been rounded.
  struct Confidence {
    double value = 0;
    double rounding = 0;
  };

  std::string text{};  ///< The cells, for messages.
  std::optional<Index> class_index{};
  /// One for each class; or one alone, in the second of two classes or else in the predicted one. For a
  /// regressor, its value.
  std::vector<Confidence> confidences{};
};

/// One instance as the model reads it, and where it came from.
struct Row {
  Vector<double> x{};
  std::optional<std::size_t> number{};  ///< Among its table's rows, from 0.
  std::string table{};                  ///< That table's name.
  std::size_t line = 0;                 ///< From 1, if the table has lines.
  bool labelled = false;                ///< The table has a column of true classes.
  std::optional<Index> true_class{};
  /// By feature, the text of a category that the model has never seen, which x does not keep.
  std::map<Index, std::string> new_categories{};
  /// By feature, a text that was taken for a category which is spelled a little differently.
  std::map<Index, std::string> loose_categories{};
  std::optional<std::string> id{};
  std::optional<ReferenceAnswer> reference{};
  std::string doubt{};  ///< A warning about its true class, with the place.
  std::string flaw{};   ///< From RowReader::next_of_background: why the model cannot take it, with the place.
  /// By column, the cells of the groupings that are no features: a number where there are cuts, else a text.
  std::map<std::string, Value> group_cells{};
};

}  // namespace explore
