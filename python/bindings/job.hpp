#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>

#include "conversions.hpp"

namespace explore::python {

/// What running work and the thread that waits for it share.
struct Job {
  std::atomic<bool> cancelled = false;
  std::atomic<std::size_t> rows_done = 0;

  [[nodiscard]] std::function<bool()> is_cancelled() const {
    return [this] { return cancelled.load(); };
  }
};

/// Runs the work without the GIL. Only Python's main thread can heed a signal, and inside the library it may
/// idle for as long as another thread's row takes. So the work gets a thread of its own, and this one waits,
/// heeds signals and calls on_tick(rows done). If either raises, the work is cancelled and awaited first.
inline void run_job(const std::function<void(Job&)>& work, nb::handle on_tick = nb::none()) {
  constexpr std::chrono::milliseconds tick(50);
  Job job;
  std::future<void> finished = std::async(std::launch::async, [&] { work(job); });
  const auto finishes_within_a_tick = [&] {
    const nb::gil_scoped_release released;
    return finished.wait_for(tick) == std::future_status::ready;
  };
  try {
    while (!finishes_within_a_tick()) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!on_tick.is_none()) on_tick(job.rows_done.load());
    }
  } catch (const nb::python_error&) {
    job.cancelled = true;
    const nb::gil_scoped_release released;  // A black box needs the GIL to finish its call.
    finished.wait();
    throw;
  }
  finished.get();
}

}  // namespace explore::python
