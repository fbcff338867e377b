#pragma once

#include <openssl/sha.h>

#include <array>
#include <cstdio>
#include <memory>

#include "console.hpp"
#include "inputs.hpp"

namespace explore::cli {

/// An input that can be read again and again, with its hash. What comes through a pipe is kept in a temporary
/// file.
class KeptFile {
 public:
  /// "-" is standard input.
  explicit KeptFile(const std::string& path)
      : name_(path == "-" ? "standard input" : path), file_(open_for_reading(path), std::fclose) {
    const bool is_regular = path != "-" && is_regular_file(file_.get());
    File copy(is_regular ? nullptr : std::tmpfile(), std::fclose);
    check(is_regular || copy, "keep a copy of it");

    SHA256_CTX hash;
    SHA256_Init(&hash);
    std::array<char, 1 << 14> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get())) {
      SHA256_Update(&hash, block.data(), size);
      check(!copy || std::fwrite(block.data(), 1, size, copy.get()) == size, "keep a copy of it");
    }
    check(std::ferror(file_.get()) == 0, "read the file");
    check(!copy || std::fflush(copy.get()) == 0, "keep a copy of it");
    if (copy) file_ = std::move(copy);

    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &hash);
    constexpr std::string_view digits = "0123456789abcdef";
    for (const unsigned char byte : digest) sha256_ += {digits[byte / 16], digits[byte % 16]};
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& sha256() const { return sha256_; }

  /// An earlier reader must be done.
  [[nodiscard]] std::FILE* from_the_start() {
    std::rewind(file_.get());
    return file_.get();
  }

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void check(bool has_worked, std::string_view what) const {
    if (has_worked) return;
    fail(name_, ": cannot ", what, " (", std::generic_category().message(errno),
         "). Check the path and the free space.");
  }

  std::string name_;
  File file_;
  std::string sha256_;
};

}  // namespace explore::cli
