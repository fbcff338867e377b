#pragma once

#include "explore/data/columns.hpp"
#include "records.hpp"

namespace explore::cli {

/// Reads past any title, up to and including the header.
/// @throws Error if no line holds the wanted columns, describing the line that comes closest.
[[nodiscard]] Record find_header(RecordReader& reader, const std::string& file, const WantedColumns& wanted);

/// The first line of a file without a header.
/// @throws Error if it is too short under every separator.
[[nodiscard]] Record find_first_row(RecordReader& reader, const std::string& file,
                                    const WantedColumns& wanted);

}  // namespace explore::cli
