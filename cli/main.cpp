#include <csignal>
#include <new>

#include "console.hpp"
#include "options.hpp"

namespace {

using namespace explore::cli;

constexpr int failure = 1;
constexpr int bad_input = 2;
constexpr int stopped = 128 + SIGINT;

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  // The first Ctrl-C asks the work to stop, and also ends a wait for input. A second ends the program.
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

int finish(int status, std::string_view message) {
  std::fflush(stdout);  // The finished rows come before the message.
  tell(interrupted ? "interrupted. The rows that were printed are complete." : message);
  return interrupted ? stopped : status;
}

}  // namespace

int main(int argc, char** argv) {
  handle_signals();
  try {
    Options options;
    if (const Command* command = parse_arguments(argc, argv, options)) run(*command, options);
    flush();
    return interrupted ? finish(stopped, "") : 0;
  } catch (const explore::Error& error) {
    return finish(bad_input, error.what());
  } catch (const OutputError& error) {
    return error.code() == std::errc::broken_pipe ? 0 : finish(failure, concat(error.what(), "."));
  } catch (const std::bad_alloc&) {
    return finish(failure, "out of memory. Vary fewer features, or use fewer threads.");
  } catch (const std::exception& error) {
    return finish(failure, concat("internal error: ", error.what()));
  }
}
