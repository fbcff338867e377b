#pragma once

#include <string_view>

#include "explore/core/compiled.hpp"

namespace explore::detail {

/// A page's HTML before its data, and after it.
struct PageHalves {
  std::string_view opening;
  std::string_view closing;

  [[nodiscard]] std::size_t size() const { return opening.size() + closing.size(); }
};

[[nodiscard]] PageHalves full_page();
/// Without the further views, the live page and the audit, and a third of the size.
[[nodiscard]] PageHalves plain_page();

}  // namespace explore::detail

#ifndef EXPLORE_COMPILED
#include "explore/view/page.ipp"
#endif
