#pragma once

#include <exception>
#include <limits>
#include <mutex>

#include "answer.hpp"
#include "console.hpp"
#include "explore/core/budget.hpp"

namespace explore::cli {

/// Prints answers in the order of their turns, whichever thread finishes them when. No thread waits for
/// another's answer. A failure takes a turn too, so the output before it is the same for any threads.
class OrderedOutput {
 public:
  explicit OrderedOutput(bool flush_each) : flush_each_(flush_each) {}

  /// Whether the answer of this turn could still be printed.
  [[nodiscard]] bool wants(std::size_t turn) const { return !interrupted && turn < failed_turn_; }

  void deliver(std::size_t turn, Answer answer) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(turn, std::move(answer));
    while (!waiting_.empty() && waiting_.begin()->first == printed_) print_first();
  }

  void deliver_failure(std::size_t turn) {
    const std::scoped_lock lock(mutex_);
    if (turn >= failed_turn_) return;
    failed_turn_ = turn;
    failure_ = std::current_exception();
  }

  /// Shows a line of progress on a terminal, once the run has lasted long enough for anyone to wonder.
  void show(const Row& row, const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (progress.seconds < 0.3) return;
    const std::string line = concat("\r\033[K", row.number ? concat("row ", *row.number, ": ") : "",
                                    counted(progress.cells, "cell"), " in ", rounded(progress.seconds, 2),
                                    " s; ", counted(printed_, "row"), " done");
    std::fputs(line.c_str(), stderr);
    showing_ = true;
  }

  /// Call when all threads are done. After Ctrl-C, it prints the answers that waited behind an unfinished
  /// one.
  void finish() {
    hide_progress();
    while (interrupted && !waiting_.empty()) print_first();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void hide_progress() {
    if (std::exchange(showing_, false)) std::fputs("\r\033[K", stderr);
  }

  void print_first() {
    hide_progress();
    const Answer answer = std::move(waiting_.extract(waiting_.begin()).mapped());
    if (printed_ == 0) print(answer.heading);
    print(answer.text);
    if (flush_each_) flush();
    if (answer.when_printed) answer.when_printed();
    ++printed_;
  }

  bool flush_each_;
  std::mutex mutex_;
  std::map<std::size_t, Answer> waiting_;
  std::size_t printed_ = 0;
  std::atomic<std::size_t> failed_turn_ = std::numeric_limits<std::size_t>::max();
  std::exception_ptr failure_;
  bool showing_ = false;
};

}  // namespace explore::cli
