find_package(Catch2 2.13 QUIET)
find_path(GMP_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMPXX_LIBRARY gmpxx)
if(GMP_INCLUDE_DIR AND GMP_LIBRARY AND GMPXX_LIBRARY)
  add_library(explore_gmp INTERFACE)
  target_include_directories(explore_gmp SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
  target_link_libraries(explore_gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
endif()
explore_skip_without("the tests" Catch2::Catch2 explore_gmp explore_compiled explore::glpk)

set(EXPLORE_TESTS_MATCHING "." CACHE STRING "Build only the test sources whose paths match this")
include(${PROJECT_SOURCE_DIR}/cmake/Join.cmake)
add_custom_target(explore_tests)

add_library(test_flags INTERFACE)
target_link_libraries(test_flags INTERFACE explore_compiled)
target_include_directories(test_flags INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_flags INTERFACE -UNDEBUG)
target_compile_definitions(test_flags INTERFACE
  EXPLORE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" EXPLORE_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/explore")

add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_features(test_main PRIVATE cxx_std_20)
target_compile_options(test_main PRIVATE -O0)

# The sources in these folders are compiled as one, into bin/test_NAME. Each is a test of its own for ctest.
function(add_suite name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  list(FILTER sources INCLUDE REGEX ${EXPLORE_TESTS_MATCHING})
  if(NOT sources)
    return()
  endif()
  explore_join(joined_${name}.cpp ${sources})
  explore_executable(test_${name} ${CMAKE_CURRENT_BINARY_DIR}/joined_${name}.cpp)
  target_link_libraries(test_${name}_objects PUBLIC test_flags explore_gmp Catch2::Catch2)
  target_compile_options(test_${name}_objects PRIVATE ${EXPLORE_QUICK_FLAGS})
  target_link_libraries(test_${name} PRIVATE test_models test_main)
  add_dependencies(explore_tests test_${name})
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    add_test(NAME ${source} COMMAND test_${name} --filenames-as-tags --warn NoTests "[#${stem}]~[.]")
  endforeach()
endfunction()

add_library(test_models OBJECT support/models.cpp)
target_link_libraries(test_models PUBLIC test_flags)
target_compile_options(test_models PRIVATE ${EXPLORE_QUICK_FLAGS})
add_suite(library geometry model measures explainers properties io study view interface)
add_suite(exactness exactness)
# It compiles the whole engine for two more scalar types, and runs it on tiny models.
add_suite(scalars scalars)
if(TARGET test_scalars)
  target_compile_options(test_scalars_objects PRIVATE -O0)
endif()
if(TARGET explore_cli)
  add_suite(program cli)
  add_dependencies(explore_tests explore_cli)
endif()

# Never built: scripts/lint reads the small programs through it.
file(GLOB programs CONFIGURE_DEPENDS ../examples/*.cpp ../benchmarks/*.cpp fuzz/*.cpp)
explore_join(joined_small_programs.cpp ${programs})
add_library(small_programs OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/joined_small_programs.cpp)
target_link_libraries(small_programs PRIVATE test_flags)
target_include_directories(small_programs PRIVATE ${PROJECT_SOURCE_DIR}/cli)

option(EXPLORE_TEST_IN_BROWSER "Test the report in Chromium (needs Node.js, pdftotext, and npm ci first)" OFF)
if(EXPLORE_TEST_IN_BROWSER)
  find_program(EXPLORE_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
  file(GLOB browser_tests CONFIGURE_DEPENDS browser/*.test.js)
  add_test(NAME browser COMMAND node --test ${browser_tests} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST browser PROPERTY ENVIRONMENT
    EXPLORE_PROGRAM=$<TARGET_FILE:explore_cli> EXPLORE_CHROMIUM=${EXPLORE_CHROMIUM})
endif()

add_test(NAME docs/quotes
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/quotes.cmake)
add_test(NAME layout
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/layout.cmake)

# The rest test how the library builds as a user has it, header-only. They have the label `build`.
function(add_build_test name)
  add_test(NAME ${name} COMMAND ${ARGN} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS build)
endfunction()

set(includes $<REMOVE_DUPLICATES:$<TARGET_PROPERTY:explore_own,INTERFACE_INCLUDE_DIRECTORIES>>)
set(compile ${CMAKE_CXX_COMPILER} -std=c++20 "-I$<JOIN:${includes},$<SEMICOLON>-I>")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # A source that is only parsed fits in a gigabyte or two, so collecting its garbage is a waste of time.
  list(APPEND compile --param=ggc-min-heapsize=2000000)
endif()
# Eigen is no system header here, and its warnings would bury an error.
set(parse ${compile} -fsyntax-only -w)

# Headers that many others include are parsed once. The heaviest come first.
set(hubs present/record.hpp study/inquiry.hpp regions/model_kinds.hpp io/json/document.hpp io/onnx/call.hpp
  geometry/halfspaces.hpp core/types.hpp)
set(hub_dir ${CMAKE_CURRENT_BINARY_DIR}/hubs)
file(CONFIGURE OUTPUT ${hub_dir}/empty.cpp CONTENT "")
foreach(hub IN LISTS hubs)
  file(CONFIGURE OUTPUT ${hub_dir}/${hub} CONTENT "#include <explore/${hub}>\n")
  add_build_test(alone/prepare/${hub}
    ${compile} -DEXPLORE_COMPILED -w -x c++-header ${hub_dir}/${hub} -o ${hub_dir}/${hub}.gch)
  set_tests_properties(alone/prepare/${hub} PROPERTIES FIXTURES_SETUP hubs)
  list(APPEND precompiled ${hub_dir}/${hub}.gch)
endforeach()
# Together they take more than a gigabyte.
add_build_test(alone/clean_up ${CMAKE_COMMAND} -E rm -f ${precompiled})
set_tests_properties(alone/clean_up PROPERTIES FIXTURES_CLEANUP hubs)

list(JOIN hubs , hubs)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header IN LISTS headers)
  add_build_test(alone/${header} ${CMAKE_COMMAND} -DHEADER=${header} -DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include
    -DHUBS=${hubs} -DHUB_DIR=${hub_dir} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/alone.cmake -- ${parse})
  set_tests_properties(alone/${header} PROPERTIES FIXTURES_REQUIRED hubs)
endforeach()

# The first line of each is a comment that ends in the phrase, in double quotes, that the compiler must print.
file(GLOB sources CONFIGURE_DEPENDS compile_fail/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_build_test(compile_fail/${name}
    ${CMAKE_COMMAND} -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/must_not_compile.cmake -- ${parse})
endforeach()

foreach(route installed git subdirectory)
  add_build_test(package/${route} ${CMAKE_COMMAND} -DROUTE=${route} -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/package/${route} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/package/use.cmake)
  # The longest tests start first, so that no core waits for them at the end.
  set_tests_properties(package/${route} PROPERTIES COST 60)
endforeach()
