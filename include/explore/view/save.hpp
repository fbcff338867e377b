#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <string_view>

#include "explore/core/error.hpp"

namespace explore {

/// Writes a file whole or not at all: `text` goes to a new file beside `path`, which then takes its place.
/// A link is followed, and a file that is replaced keeps its permissions.
/// @throws Error if it cannot. A file that was at `path` is then unchanged.
inline void save(const std::filesystem::path& path, std::string_view text) {
  namespace fs = std::filesystem;
  std::error_code fault;
  const fs::file_status old = fs::status(path, fault);
  if (fs::exists(old) && !fs::is_regular_file(old))
    detail::fail(path.string(), ": this is not a plain file. Give the path of one.");
  const fs::path target = fs::exists(old) ? fs::canonical(path, fault) : path;
  const fs::path draft = target.parent_path() / detail::concat(".explore-", std::random_device()(), ".part");
  errno = 0;
  std::ofstream file(draft, std::ios::binary);
  if (file && fs::exists(old)) fs::permissions(draft, old.permissions(), fault);
  file << text;
  file.close();
  if (file) {
    fs::rename(draft, target, fault);
    if (!fault) return;
  } else {
    fault.assign(errno, std::generic_category());
  }
  const std::string cause = fault.message();
  fs::remove(draft, fault);
  detail::fail(path.string(), ": cannot write the file (", cause, "). Check the folder and the free space.");
}

}  // namespace explore
