#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <vector>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "explore/core/error.hpp"

namespace explore::detail {

/// The threads that a request gets: 0 asks for all, and without OpenMP there is one.
[[nodiscard]] inline int thread_count(int requested) {
  if (requested < 0) fail("threads is ", requested, ". Give a positive number, or 0 for all.");
#ifdef _OPENMP
  return requested > 0 ? requested : omp_get_max_threads();
#else
  return 1;
#endif
}

/// Runs task(0) to task(count - 1), starting them in order. Each task writes its own result, and the
/// caller combines them in order, so the bytes do not depend on the threads. Rethrows the first failure.
inline void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  const int team = thread_count(threads);
  if (team == 1 || count < 2) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  std::vector<std::exception_ptr> failures(count);
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads(team)
#endif
  for (std::size_t i = 0; i < count; ++i) {
    try {
      task(i);
    } catch (...) {
      failures[i] = std::current_exception();
    }
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace explore::detail
