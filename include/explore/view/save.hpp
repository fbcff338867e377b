#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <string_view>

#include "explore/core/error.hpp"

namespace explore {
namespace detail {

/// As save, for what `write` puts out.
inline void save_stream(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  std::error_code fault;
  const fs::file_status old = fs::status(path, fault);
  if (fs::exists(old) && !fs::is_regular_file(old))
    fail(path.string(), ": this is not a plain file. Give the path of one.");
  const fs::path target = fs::exists(old) ? fs::canonical(path, fault) : path;
  const fs::path draft = target.parent_path() / concat(".explore-", std::random_device()(), ".part");
  errno = 0;
  std::ofstream file(draft, std::ios::binary);
  if (file && fs::exists(old)) fs::permissions(draft, old.permissions(), fault);
  try {
    write(file);
  } catch (...) {
    fs::remove(draft, fault);
    throw;
  }
  file.close();
  if (file) {
    fs::rename(draft, target, fault);
    if (!fault) return;
  } else {
    fault.assign(errno, std::generic_category());
  }
  const std::string cause = fault.message();
  fs::remove(draft, fault);
  fail(path.string(), ": cannot write the file (", cause, "). Check the folder and the free space.");
}

}  // namespace detail

/// Writes a file whole or not at all: `text` goes to a new file beside `path`, which then takes its place.
/// A link is followed, and a file that is replaced keeps its permissions.
/// @throws Error if it cannot. A file that was at `path` is then unchanged.
inline void save(const std::filesystem::path& path, std::string_view text) {
  detail::save_stream(path, [&](std::ostream& file) { file << text; });
}

}  // namespace explore
