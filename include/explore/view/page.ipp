#pragma once

#include "explore/view/page.hpp"
#include "explore/view/report_page.hpp"

namespace explore::detail {

EXPLORE_INLINE std::string_view page_opening() {
  return page_before_data;
}

EXPLORE_INLINE std::string_view page_closing() {
  return page_after_data;
}

}  // namespace explore::detail
