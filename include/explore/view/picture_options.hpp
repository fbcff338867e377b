#pragma once

#include <functional>
#include <string>
#include <vector>

namespace explore {

struct PictureOptions {
  std::vector<std::string>
      plot{};          ///< The horizontal and the vertical feature. Default: the two that matter most.
  std::string note{};  ///< To say where the data comes from, for instance.
  std::string title = "Explained decisions";  ///< Of a report.
  bool show_regions = false;                  ///< A figure draws the linear regions too.
  std::function<bool()> cancelled{};          ///< What is not drawn by then stays blank.
};

}  // namespace explore
