#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "explore/core/error.hpp"

namespace explore {

/// How messages and advice spell an option, so that they fit the front end that shows them.
enum class OptionStyle {
  fields,  ///< time_limit
  flags,   ///< --time-limit
};

namespace detail {

/// Spells options in one style.
struct OptionNames {
  OptionStyle style = OptionStyle::fields;

  /// `field` is the option's name in C++. A flag is followed by `form`, such as FILE.
  [[nodiscard]] std::string operator()(std::string_view field, std::string_view form = "") const {
    if (style == OptionStyle::fields) return concat("`", field, "`");
    std::string flag = concat("--", field);
    std::replace(flag.begin(), flag.end(), '_', '-');
    return concat(flag, form.empty() ? "" : " ", form);
  }
};

}  // namespace detail
}  // namespace explore
