#pragma once

#include <chrono>
#include <concepts>
#include <thread>

#include "conversions.hpp"

// Once the interpreter exits, it ends any other thread that asks for the GIL by unwinding its stack, which
// aborts the process in a destructor or among OpenMP's threads. Such a thread sleeps here until the exit.
namespace explore::python {

[[noreturn]] inline void sleep_until_exit() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// `call` is one of Python's C functions, which throws nothing else.
template <std::invocable Call>
auto outliving_the_interpreter(Call call) {
  try {
    return call();
  } catch (...) {
    sleep_until_exit();
  }
}

class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    outliving_the_interpreter([&] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// For a thread that does not hold it.
class WithGil {
 public:
  WithGil() {
    if (Py_IsInitialized() == 0) sleep_until_exit();
    state_ = outliving_the_interpreter(PyGILState_Ensure);
  }
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

/// Python code lets go of the GIL now and then.
inline nb::object call(nb::handle function, nb::handle argument) {
  PyObject* result = outliving_the_interpreter(
      [&] { return PyObject_CallFunctionObjArgs(function.ptr(), argument.ptr(), nullptr); });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

}  // namespace explore::python
