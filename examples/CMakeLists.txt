# Each example is a test. It runs in a scratch folder in which examples/models/ is at hand.
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)
file(MAKE_DIRECTORY ${scratch})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${scratch}/examples SYMBOLIC)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  explore_executable(example_${name} ${source})
  target_compile_options(example_${name}_objects PRIVATE -O0 -UNDEBUG)
  add_dependencies(explore_tests example_${name})
  add_test(NAME example/${name} COMMAND example_${name} WORKING_DIRECTORY ${scratch})
endforeach()
