#include <csignal>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "console.hpp"
#include "explore/core/version.hpp"
#include "options.hpp"

static_assert(explore::version == EXPLORE_PROGRAM_VERSION);

namespace {

using namespace explore::cli;

constexpr int failure = 1;
constexpr int bad_input = 2;

/// Each row takes and frees the same buffers. Handing them back to the system would cost page faults, under a
/// lock that all threads share.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int finish(int status, std::string_view message) {
  begin_writing();
  std::fflush(stdout);  // The finished rows come before the message.
  if (!interrupted) {
    tell(message);
    return status;
  }
  std::fwrite(interrupted_line.data(), 1, interrupted_line.size(), stderr);
  return interrupted_status;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A quota is then reported as a full disk is.
  handle_interruption();
  keep_freed_memory();
  int status = 0;
  try {
    Options options;
    if (const Command* command = parse_arguments(argc, argv, options)) status = run(*command, options);
    flush();
    return interrupted ? finish(interrupted_status, "") : status;
  } catch (const explore::Error& error) {
    return finish(bad_input, error.what());
  } catch (const OutputError& error) {
    return error.code() == std::errc::broken_pipe ? status : finish(failure, concat(error.what(), "."));
  } catch (const std::bad_alloc&) {
    return finish(failure, "out of memory. Vary fewer features, or use fewer threads.");
  } catch (const std::exception& error) {
    return finish(failure, concat("internal error: ", error.what()));
  }
}
