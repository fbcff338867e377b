#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "explore/data/columns.hpp"

namespace explore {

/// Something that an audit was made from. The page records it, and a resumed audit must have the same.
struct AuditSource {
  std::string role{};    ///< Such as "model" or "data".
  std::string name{};    ///< It may change between runs.
  std::string sha256{};  ///< Of its bytes. Empty if that is not known.
};

struct AuditProgress {
  enum class Stage { rows, proofs, pictures, writing };

  Stage stage = Stage::rows;
  std::size_t rows_done = 0;
  std::size_t rows_resumed = 0;  ///< Of those, the ones that an earlier run had done.
};

/// What an audit takes beside a Request. They are the program's options of the same names (docs/audit.md).
struct AuditOptions {
  std::vector<Grouping> group{};
  std::string favourable{};  ///< Rows of any other class get reasons and recourse.
  Index reasons = 4;         ///< The most for one row.

  std::filesystem::path output{};  ///< A CSV file of the rows. Its journal is this path and ".journal".
  bool resume = false;             ///< Go on from the journal, if there is one.

  std::filesystem::path report{};  ///< The page.
  std::string title = "Audit";
  std::string note{};
  std::vector<std::string> plot{};
  std::vector<AuditSource> sources{};
  /// Options of the caller's own that steer the rows, by name. They count as the sources do.
  std::vector<std::pair<std::string, std::string>> settings{};
  std::function<std::vector<std::string>()> warnings{};  ///< Those given so far, for the page to repeat.

  std::function<void(const AuditProgress&)> on_progress{};  ///< From any thread, but one at a time.
};

}  // namespace explore
