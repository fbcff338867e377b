#pragma once

// Kernels that are compiled for several vector units, of which the processor's widest is chosen at run time.
// A program that was built for any x86-64 then runs them as fast as one that was tuned.
namespace explore::detail {

/// Before a loop over registers. Unless it is unrolled they live in memory.
#define EXPLORE_UNROLLED _Pragma("GCC unroll 16")

/// Its value is the width of a register in bytes.
enum class VectorUnit { basic = 16, avx2 = 32, avx512 = 64 };

/// One register of numbers, which the usual operators work on lane by lane. In memory it must be aligned.
template <class Number, int bytes>
struct Register {
  // GCC drops the attribute from an alias.
  typedef Number Type __attribute__((vector_size(bytes), may_alias));
  static constexpr int lanes = bytes / static_cast<int>(sizeof(Number));
};

/// Puts `value` in every lane.
inline void fill_register(Register<float, 16>::Type& lanes, float value) {
  lanes = value - Register<float, 16>::Type{};
}

#if defined(__x86_64__)

// Outside a function for its own unit, GCC would fill a register one lane at a time, even once it is inlined.
[[gnu::target("avx2")]] inline void fill_register(Register<float, 32>::Type& lanes, float value) {
  lanes = value - Register<float, 32>::Type{};
}

[[gnu::target("avx512f")]] inline void fill_register(Register<float, 64>::Type& lanes, float value) {
  lanes = value - Register<float, 64>::Type{};
}

[[nodiscard]] inline VectorUnit widest_vector_unit() {
  if (__builtin_cpu_supports("avx512bw")) return VectorUnit::avx512;
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? VectorUnit::avx2
                                                                         : VectorUnit::basic;
}

template <class Kernel>
[[gnu::target("avx512f,avx512bw,avx2,fma"), gnu::noinline]] void run_with_avx512(Kernel& kernel) {
  kernel.template run<64>();
}

template <class Kernel>
[[gnu::target("avx2,fma"), gnu::noinline]] void run_with_avx2(Kernel& kernel) {
  kernel.template run<32>();
}

/// Calls kernel.run<bytes>(), which must be [[gnu::always_inline]], as must all that it calls on registers.
/// The processor has `unit`.
template <class Kernel>
void run_on(VectorUnit unit, Kernel&& kernel) {
  if (unit == VectorUnit::avx512) return run_with_avx512(kernel);
  if (unit == VectorUnit::avx2) return run_with_avx2(kernel);
  kernel.template run<16>();
}

#else

[[nodiscard]] inline VectorUnit widest_vector_unit() {
  return VectorUnit::basic;
}

template <class Kernel>
void run_on(VectorUnit /*unit*/, Kernel&& kernel) {
  kernel.template run<16>();
}

#endif

}  // namespace explore::detail
