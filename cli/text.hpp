#pragma once

#include "explore/core/wording.hpp"

namespace explore::cli {

using namespace wording;

/// Bad input, which ends the program with the status 2.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(concat(parts...));
}

}  // namespace explore::cli
