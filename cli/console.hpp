#pragma once

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "interruption.hpp"
#include "text.hpp"

namespace explore::cli {

/// Standard output took no more: a closed pipe or a full disk.
class OutputError : public std::system_error {
 public:
  OutputError() : std::system_error(errno, std::generic_category(), "cannot write the output") {}
};

/// On a terminal, takes back a line of progress.
inline constexpr std::string_view clear_line = "\r\033[K";

inline void print(std::string_view text) {
  begin_writing();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) throw OutputError();
}

inline void flush() {
  if (std::fflush(stdout) != 0) throw OutputError();
  end_writing();
}

/// One line on standard error.
inline void tell(std::string_view message) {
  std::fputs(concat("explore: ", printable(message), "\n").c_str(), stderr);
}

inline void warn(std::string_view message) {
  tell(concat("warning: ", message));
}

}  // namespace explore::cli
