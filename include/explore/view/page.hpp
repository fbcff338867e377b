#pragma once

#include <string_view>

#include "explore/core/compiled.hpp"

namespace explore::detail {

/// The page's HTML before its data, and after it.
[[nodiscard]] std::string_view page_opening();
[[nodiscard]] std::string_view page_closing();

}  // namespace explore::detail

#ifndef EXPLORE_COMPILED
#include "explore/view/page.ipp"
#endif
