#pragma once

#include <string_view>

namespace explore {

/// As in CMakeLists.txt, which the program's build checks.
inline constexpr std::string_view version = "1.0.0";

}  // namespace explore
