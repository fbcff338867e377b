#pragma once

// The library is header-only. This project's own build also compiles it once for `double` (compiled/), and
// defines EXPLORE_COMPILED so that the program, the tests and the examples link that instead of repeating it.
//
// EXPLORE_COMPILED_ONCE(f) follows a function template whose instance f<double> is in compiled/.
// EXPLORE_INLINE marks a definition in an .ipp file, which its header includes unless it is compiled.
#ifdef EXPLORE_COMPILED
#define EXPLORE_COMPILED_ONCE(function) extern template decltype(function<double>) function<double>
#define EXPLORE_INLINE
#else
#define EXPLORE_COMPILED_ONCE(function) static_assert(true)
#define EXPLORE_INLINE inline
#endif
