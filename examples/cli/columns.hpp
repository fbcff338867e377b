#pragma once

#include "records.hpp"

namespace explore::cli {

/// What a table must hold.
struct WantedColumns {
  std::size_t count = 0;
  Names names{};        ///< Of the inputs. Empty to take the file's columns in order.
  std::string label{};  ///< The column of true classes, if the user names one.
};

/// Where a table holds it.
struct Columns {
  Record header{};  ///< Its empty names at the end are not counted in `named`.
  std::size_t named = 0;
  std::vector<std::size_t> inputs{};
  std::optional<std::size_t> label{};
};

/// Reads past any title, up to and including the header.
/// @throws Error if no line holds the wanted columns, describing the line that comes closest.
[[nodiscard]] Columns find_columns(RecordReader& reader, const std::string& file,
                                   const WantedColumns& wanted);

}  // namespace explore::cli
