#pragma once

#include "explore/view/page.hpp"
#include "explore/view/report_page.hpp"

namespace explore::detail {

EXPLORE_INLINE PageHalves full_page() {
  return {full_page_before_data, full_page_after_data};
}

EXPLORE_INLINE PageHalves plain_page() {
  return {plain_page_before_data, plain_page_after_data};
}

}  // namespace explore::detail
