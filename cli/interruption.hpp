#pragma once

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

// The first Ctrl-C asks the work to stop, and also ends a wait for input. Steps that cannot be asked, such as
// parsing a large model, get a moment to end; then the program leaves without them, as soon as no output is
// half written. A second Ctrl-C ends it at once.
namespace explore::cli {

inline constexpr int interrupted_status = 128 + SIGINT;
inline constexpr std::string_view interrupted_line =
    "explore: interrupted. The rows that were printed are complete.\n";

/// Set by Ctrl-C.
inline std::atomic<bool> interrupted = false;

enum class OutputState { whole, half_written, abandoned };
inline std::atomic<OutputState> output_state = OutputState::whole;

/// Keeps the program from leaving until end_writing. One thread writes at a time.
inline void begin_writing() {
  OutputState before = OutputState::whole;
  output_state.compare_exchange_strong(before, OutputState::half_written);
  while (before == OutputState::abandoned) pause();  // Another thread is ending the program.
}

inline void end_writing() {
  OutputState before = OutputState::half_written;
  output_state.compare_exchange_strong(before, OutputState::whole);
}

inline void handle_interruption() {
  struct sigaction on_alarm {};
  on_alarm.sa_flags = SA_RESTART;
  on_alarm.sa_handler = [](int) {
    OutputState before = OutputState::whole;
    if (!output_state.compare_exchange_strong(before, OutputState::abandoned)) return;
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, interrupted_line.data(), interrupted_line.size());
    _exit(interrupted_status);
  };
  sigaction(SIGALRM, &on_alarm, nullptr);

  struct sigaction on_interrupt {};
  on_interrupt.sa_flags = SA_RESETHAND;
  on_interrupt.sa_handler = [](int) {
    interrupted = true;
    const itimerval grace{.it_interval = {.tv_sec = 0, .tv_usec = 20'000},
                          .it_value = {.tv_sec = 0, .tv_usec = 350'000}};
    setitimer(ITIMER_REAL, &grace, nullptr);
  };
  sigaction(SIGINT, &on_interrupt, nullptr);
}

}  // namespace explore::cli
