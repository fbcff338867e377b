find_package(Catch2 2.13 QUIET)
find_path(GMP_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMPXX_LIBRARY gmpxx)
if(GMP_INCLUDE_DIR AND GMP_LIBRARY AND GMPXX_LIBRARY)
  add_library(explore_gmp INTERFACE)
  target_include_directories(explore_gmp SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
  target_link_libraries(explore_gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
endif()
explore_skip_without("the tests" Catch2::Catch2 explore_gmp explore::json explore::onnx explore::glpk)

add_custom_target(explore_tests)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)

add_library(test_flags INTERFACE)
target_link_libraries(test_flags INTERFACE explore_own explore_gmp Catch2::Catch2)
target_include_directories(test_flags INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_flags INTERFACE ${EXPLORE_QUICK_FLAGS} -UNDEBUG)
target_compile_definitions(test_flags INTERFACE
  EXPLORE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" EXPLORE_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/explore")

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PRIVATE Catch2::Catch2)
target_compile_options(test_main PRIVATE -O0)

# What the suites share: tests/support/, and one precompiled header of the libraries that they all parse.
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_support STATIC ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp ${support})
target_link_libraries(test_support PUBLIC test_flags)
target_precompile_headers(test_support PRIVATE
  <Eigen/Core> <catch2/catch.hpp> <chrono> <filesystem> <fstream> <functional> <random> <thread> <variant>)

# Every other folder of sources is one suite: tests/X/ becomes bin/test_X.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites compile_fail fuzz package support)
if(NOT TARGET explore_cli)
  list(REMOVE_ITEM suites cli)
endif()
foreach(suite IN LISTS suites)
  file(GLOB sources ${suite}/*.cpp)
  add_executable(test_${suite} ${sources})
  target_link_libraries(test_${suite} PRIVATE test_main test_support)
  target_precompile_headers(test_${suite} REUSE_FROM test_support)
  add_dependencies(explore_tests test_${suite})
  add_test(NAME ${suite} COMMAND test_${suite})
endforeach()
if(TARGET test_cli)
  add_dependencies(explore_tests explore_cli)
endif()

option(EXPLORE_TEST_IN_BROWSER "Test the report in Chromium (needs Node.js, and npm ci first)" OFF)
if(EXPLORE_TEST_IN_BROWSER)
  find_program(EXPLORE_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)
  add_test(NAME browser COMMAND node --test tests/browser/report.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST browser PROPERTY ENVIRONMENT
    EXPLORE_PROGRAM=$<TARGET_FILE:explore_cli> EXPLORE_CHROMIUM=${EXPLORE_CHROMIUM})
endif()

# The rest test how the library builds, and have the label `build`.
function(add_build_test name)
  add_test(NAME ${name} COMMAND ${ARGN} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS build)
endfunction()

set(includes $<REMOVE_DUPLICATES:$<TARGET_PROPERTY:explore_own,INTERFACE_INCLUDE_DIRECTORIES>>)
set(parse ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only "-I$<JOIN:${includes},$<SEMICOLON>-I>")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header IN LISTS headers)
  add_build_test(alone/${header} ${parse} -include ${header} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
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
endforeach()

add_build_test(docs/quotes
  ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/package/quotes.cmake)
