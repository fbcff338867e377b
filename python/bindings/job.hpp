#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <utility>

#include "gil.hpp"

namespace explore::python {

/// The library's warnings on this thread, until Python raises them. So calls that share a study never get
/// each other's.
inline thread_local Names pending_warnings;

/// What running work and the thread that waits for it share.
class Job {
 public:
  std::atomic<bool> cancelled = false;
  std::atomic<std::size_t> rows_done = 0;

  [[nodiscard]] std::function<bool()> is_cancelled() const {
    return [this] { return cancelled.load(); };
  }

  /// Takes those of the calling thread.
  void collect_warnings() {
    const std::scoped_lock lock(mutex_);
    for (std::string& message : std::exchange(pending_warnings, {})) warnings_.push_back(std::move(message));
  }
  [[nodiscard]] const Names& warnings() const { return warnings_; }

 private:
  std::mutex mutex_;
  Names warnings_;
};

/// Runs the work without the GIL. Only Python's main thread can heed a signal, and inside the library it may
/// idle for as long as another thread's row takes. So the work gets a thread of its own, and this one waits,
/// heeds signals and calls on_tick(rows done). If either raises, the work is cancelled and awaited first.
inline void run_job(const std::function<void(Job&)>& work, nb::handle on_tick = nb::none()) {
  constexpr std::chrono::milliseconds tick(50);
  Job job;
  std::future<void> finished = std::async(std::launch::async, [&] {
    try {
      work(job);
    } catch (...) {
      job.collect_warnings();  // Some are given only once for a study.
      throw;
    }
    job.collect_warnings();
  });
  const auto finishes_within_a_tick = [&] {
    const WithoutGil released;
    return finished.wait_for(tick) == std::future_status::ready;
  };
  try {
    while (!finishes_within_a_tick()) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!on_tick.is_none()) call(on_tick, nb::int_(job.rows_done.load()));
    }
  } catch (const nb::python_error&) {
    job.cancelled = true;
    const WithoutGil released;  // A black box needs the GIL to finish its call.
    finished.wait();
    throw;
  }
  pending_warnings.insert(pending_warnings.end(), job.warnings().begin(), job.warnings().end());
  finished.get();
}

}  // namespace explore::python
