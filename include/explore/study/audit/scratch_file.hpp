#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <span>
#include <system_error>

#include "explore/core/error.hpp"

namespace explore::detail {

/// Holds what grows with an audit's rows. It is made when it is first needed, has no name, and is gone with
/// the process. It serves one thread at a time.
class ScratchFile {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  void append(std::span<const std::byte> bytes) {
    if (!file_) file_.reset(std::tmpfile());
    check(file_ && std::fseek(file_.get(), 0, SEEK_END) == 0 &&
          std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
          std::fflush(file_.get()) == 0);
    size_ += bytes.size();
  }

  /// Fills `bytes` with what was appended from `position` on.
  void read(std::size_t position, std::span<std::byte> bytes) const {
    check(std::fseek(file_.get(), static_cast<long>(position), SEEK_SET) == 0 &&
          std::fread(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
  }

 private:
  static void check(bool has_worked) {
    if (has_worked) return;
    fail("cannot keep the audit's temporary file (", std::generic_category().message(errno),
         "). Check the free space in the system's folder for those.");
  }

  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Closer> file_;
  std::size_t size_ = 0;
};

}  // namespace explore::detail
