#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "explore/core/types.hpp"

namespace explore {

/// A cell in the user's terms: nothing, a truth value, a number or a text. A category is its text.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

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
};

}  // namespace explore
