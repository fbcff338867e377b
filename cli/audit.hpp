#pragma once

#include "options.hpp"

namespace explore::cli {

/// The command `audit`. Returns the exit status.
[[nodiscard]] int audit_file(const Command& command, const Options& options);

}  // namespace explore::cli
