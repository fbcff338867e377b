#pragma once

#include "options.hpp"

namespace explore::cli {

/// Serves the live page until Ctrl-C or SIGTERM, and returns the exit status.
[[nodiscard]] int serve(const Command& command, const Options& options);

}  // namespace explore::cli
