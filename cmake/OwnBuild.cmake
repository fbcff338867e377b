# Flags for this project's own executables. None of them reaches a user of the library.

include(CheckCXXCompilerFlag)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The library with every optional part that was found, and the warnings.
add_library(explore_own INTERFACE)
target_link_libraries(explore_own INTERFACE explore::explore)
foreach(component json onnx glpk openmp)
  if(TARGET explore::${component})
    target_link_libraries(explore_own INTERFACE explore::${component})
  endif()
endforeach()

add_library(explore_warnings INTERFACE)
target_compile_options(explore_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${EXPLORE_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(explore_own INTERFACE explore_warnings)
if(EXPLORE_SANITIZE)
  target_compile_options(explore_warnings INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(explore_warnings INTERFACE -fsanitize=address,undefined)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Before Clang 15, a reference to a finished call's variable goes unnoticed by default.
    target_compile_options(explore_warnings INTERFACE -fsanitize-address-use-after-return=always)
    # The same checks, in less time to compile.
    target_compile_options(explore_warnings INTERFACE
      -fsanitize-address-outline-instrumentation "SHELL:-mllvm -fast-isel")
  endif()
endif()

# For code whose speed matters less than its time to compile. A Debug build is left as it is. The sanitizers
# need these too: unoptimised, the tests run several times as long under them.
set(EXPLORE_QUICK_FLAGS $<$<NOT:$<CONFIG:Debug>>:-O1> $<$<NOT:$<CONFIG:Debug>>:-g0>)

# For code that is measured.
add_library(explore_tuned INTERFACE)
if(EXPLORE_SANITIZE)
  target_compile_options(explore_tuned INTERFACE ${EXPLORE_QUICK_FLAGS})
else()
  target_compile_options(explore_tuned INTERFACE -fno-math-errno)
  check_cxx_compiler_flag(-march=native EXPLORE_HAS_MARCH_NATIVE)
  if(EXPLORE_NATIVE AND EXPLORE_HAS_MARCH_NATIVE)
    # GCC 12 warns, wrongly, about its own AVX-512 intrinsics.
    target_compile_options(explore_tuned INTERFACE -march=native
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized;-Wno-array-bounds>")
  endif()
endif()
# Threads are spent on rows and cells. Eigen's own would also make sums depend on their number.
target_compile_definitions(explore_own INTERFACE EIGEN_DONT_PARALLELIZE)

find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY csv)
if(CSV_INCLUDE_DIR AND CSV_LIBRARY)
  add_library(explore_libcsv INTERFACE)
  target_include_directories(explore_libcsv SYSTEM INTERFACE ${CSV_INCLUDE_DIR})
  target_link_libraries(explore_libcsv INTERFACE ${CSV_LIBRARY})
endif()

# For SHA-256. Static where there is one: that takes a few kilobytes, and loading the whole library a millisecond.
find_path(CRYPTO_INCLUDE_DIR openssl/sha.h)
find_library(CRYPTO_LIBRARY NAMES ${CMAKE_STATIC_LIBRARY_PREFIX}crypto${CMAKE_STATIC_LIBRARY_SUFFIX} crypto)
if(CRYPTO_INCLUDE_DIR AND CRYPTO_LIBRARY)
  add_library(explore_libcrypto INTERFACE)
  target_include_directories(explore_libcrypto SYSTEM INTERFACE ${CRYPTO_INCLUDE_DIR})
  target_link_libraries(explore_libcrypto INTERFACE ${CRYPTO_LIBRARY})
  # The newer interface would link every algorithm.
  target_compile_definitions(explore_libcrypto INTERFACE OPENSSL_API_COMPAT=0x10101000L)
endif()

# For `explore serve`. Static where there is one, so that no other command waits for it to load and a wheel needs no
# more of its machine. Debian's cpp-httplib is only shared, and would more than double the time of a short run.
find_path(EVENT_INCLUDE_DIR event2/http.h)
foreach(part extra pthreads core)
  find_library(EVENT_${part}_LIBRARY
    NAMES ${CMAKE_STATIC_LIBRARY_PREFIX}event_${part}${CMAKE_STATIC_LIBRARY_SUFFIX} event_${part})
endforeach()
find_package(Threads QUIET)
if(EVENT_INCLUDE_DIR AND EVENT_extra_LIBRARY AND EVENT_pthreads_LIBRARY AND EVENT_core_LIBRARY AND Threads_FOUND)
  add_library(explore_libevent INTERFACE)
  target_include_directories(explore_libevent SYSTEM INTERFACE ${EVENT_INCLUDE_DIR})
  target_link_libraries(explore_libevent INTERFACE
    ${EVENT_extra_LIBRARY} ${EVENT_pthreads_LIBRARY} ${EVENT_core_LIBRARY} Threads::Threads)
endif()

# Leaves the calling folder out, saying why, unless every target exists. The library still installs.
macro(explore_skip_without what)
  foreach(needed ${ARGN})
    if(NOT TARGET ${needed})
      message(WARNING "Leaving out ${what}, since ${needed} was not found. docs/install.md lists the packages.")
      return()
    endif()
  endforeach()
endmacro()
