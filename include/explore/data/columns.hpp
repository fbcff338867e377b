#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/data/option_style.hpp"

namespace explore {

/// A feature, or any other column of a table, by which an audit compares its rows.
struct Grouping {
  Grouping(const char* name) : column(name) {}
  Grouping(std::string name, std::vector<double> band_ends = {})
      : column(std::move(name)), cuts(std::move(band_ends)) {}

  std::string column;
  /// The bands between these numbers are the groups, and a value on a cut belongs below. Default: each value
  /// is a group, or for a feature with many values, each quarter of the background.
  std::vector<double> cuts{};
};

namespace detail {
/// Of one grouping's texts or numbers. More are no groups, and would make an audit's memory grow with its
/// rows.
inline constexpr std::size_t most_groups = 250;
}  // namespace detail

/// Where a table holds a model's inputs.
struct Columns {
  std::vector<std::size_t> inputs{};  ///< For each feature.
  std::optional<std::size_t> label{};
  std::optional<std::size_t> id{};
  std::vector<std::size_t> check_against{};
  std::vector<std::size_t> groups{};  ///< For each of WantedColumns::groups.
};

/// What a table must hold.
struct WantedColumns {
  std::size_t count = 0;
  std::vector<std::string> names{};  ///< Of the inputs. Empty to take the table's columns in order.
  std::string label{};               ///< The column of true classes, if the user names one.
  OptionStyle style = OptionStyle::fields;
  std::string id{};                          ///< As in StudyOptions.
  std::vector<std::string> check_against{};  ///< As in StudyOptions.
  /// The table has no header, so its columns are called 1, 2, ... Unless `names` are such, they are in order.
  bool numbered = false;
  /// Set for a regressor, whose label and check_against hold values. A true class is then a value's band.
  std::optional<std::vector<double>> value_cuts{};
  std::vector<Grouping> groups{};  ///< Those that are no features.

  /// The names for which a header has no column.
  [[nodiscard]] std::vector<std::string> lacking_in(const std::vector<std::string>& header) const;
  /// @throws Error, which begins with `place`, unless the header holds them all beyond doubt.
  [[nodiscard]] Columns find_in(const std::vector<std::string>& header, const std::string& place) const;
  /// Throws the Error for a header that does not hold them.
  [[noreturn]] void refuse(const std::vector<std::string>& header, const std::string& place) const;
};

/// The columns that have names, and so are not an index.
[[nodiscard]] std::vector<std::size_t> named_columns(const std::vector<std::string>& header);

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/data/columns.ipp"
#endif
