#pragma once

#include <array>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "explore/io/limits.hpp"

namespace explore::detail {

[[nodiscard]] inline std::string read_bytes(const std::filesystem::path& path) {
  std::error_code fault;
  if (std::filesystem::is_directory(path, fault)) fail("this is a folder. Give the path of a file.");
  if (fault) fail("cannot open the file (", fault.message(), "). Check the path.");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("cannot open the file. Check its permissions.");
  // A pipe has no size, so the limit is checked while reading too.
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (!fault) limits::file_bytes.check(static_cast<std::int64_t>(size));
  std::string bytes;
  if (!fault) bytes.reserve(size);
  std::array<char, 1 << 14> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    limits::file_bytes.check(std::ssize(bytes) + file.gcount());
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) fail("cannot read the file. Check the disk.");
  if (bytes.empty()) fail("the file is empty. Save it again.");
  return bytes;
}

[[nodiscard]] inline std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// Gives parse(the file's bytes). Every error names the file.
template <std::invocable<std::string_view> Parse>
[[nodiscard]] auto parse_file(const std::filesystem::path& path, const Parse& parse) {
  return within(path.string(), [&] { return parse(read_bytes(path)); });
}

}  // namespace explore::detail
