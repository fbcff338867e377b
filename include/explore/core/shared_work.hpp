#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "explore/core/budget.hpp"
#include "explore/core/parallel.hpp"

namespace explore::detail {

/// Tasks whose results many calls need. Each is done once, by whichever call comes to it first and at the
/// cost of that call's time. What one call has no time for is left to the next.
///
/// The work counts as no cells, so a limit on those gives the same answer whichever call did it.
class SharedWork {
 public:
  /// Writes only its own result, which depends on nothing but its number. False if it broke off.
  using Task = std::function<bool(std::size_t)>;

  explicit SharedWork(std::size_t tasks) : tasks_(tasks) {}

  /// Works, or waits for the work of others, until all is done or the meter is out. The first `least` tasks
  /// are done even then. Returns how many leading tasks are done: their results may be read.
  [[nodiscard]] std::size_t advance(Meter& meter, int threads, std::size_t least, const Task& task) {
    if (leading_ == tasks_) return tasks_;
    const int workers = thread_count(threads);
    parallel_for(workers, workers, [&](std::size_t /*worker*/) {
      while (leading_ < tasks_ && (leading_ < least || meter.spend(0))) {
        if (const std::optional<std::size_t> number = claim()) {
          run(*number, task);
        } else {
          std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
      }
    });
    return leading_;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> claim() {
    const std::scoped_lock lock(mutex_);
    if (!broken_off_.empty()) return broken_off_.extract(broken_off_.begin()).value();
    if (next_ == tasks_) return std::nullopt;
    return next_++;
  }

  void run(std::size_t number, const Task& task) {
    try {
      hand_back(number, task(number));
    } catch (...) {
      hand_back(number, false);  // Each call that needs it meets the failure itself.
      throw;
    }
  }

  void hand_back(std::size_t number, bool done) {
    const std::scoped_lock lock(mutex_);
    (done ? done_early_ : broken_off_).insert(number);
    while (done_early_.erase(leading_) > 0) ++leading_;
  }

  std::size_t tasks_;
  std::atomic<std::size_t> leading_ = 0;  ///< All tasks before this one are done.
  std::mutex mutex_;                      ///< Guards the rest, and changes of leading_.
  std::size_t next_ = 0;                  ///< No task from here on was ever claimed.
  std::set<std::size_t> done_early_;
  std::set<std::size_t> broken_off_;
};

/// A value that is made when it is first asked for, by one of any number of threads.
template <class Value>
class Lazy {
 public:
  template <class... Arguments>
  [[nodiscard]] Value& get(const Arguments&... arguments) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(arguments...);
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

}  // namespace explore::detail
