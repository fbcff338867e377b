find_package(CLI11 2.1 QUIET)
explore_skip_without("the program" CLI11::CLI11 explore_libcsv explore::json explore::onnx)

add_library(program_flags INTERFACE)
target_link_libraries(program_flags INTERFACE explore_own explore_tuned explore_libcsv CLI11::CLI11)
target_include_directories(program_flags INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(program_flags INTERFACE
  EXPLORE_PROGRAM_VERSION="${PROJECT_VERSION}" EXPLORE_PROGRAM_HAS_GLPK=$<TARGET_EXISTS:explore::glpk>)

# What reads and writes is compiled as one source, so that Eigen and the JSON library are parsed once.
add_library(program_plumbing OBJECT arguments.cpp columns.cpp inputs.cpp job.cpp main.cpp model_files.cpp
  pictures.cpp records.cpp table.cpp text.cpp)
set_target_properties(program_plumbing PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(program_plumbing PUBLIC program_flags)
target_compile_options(program_plumbing PRIVATE ${EXPLORE_QUICK_FLAGS})

# Of an inline function's copies the linker keeps the first, so the files that compute come first.
add_executable(explore_cli engines.cpp commands.cpp)
set_target_properties(explore_cli PROPERTIES OUTPUT_NAME explore)
target_link_libraries(explore_cli PRIVATE program_plumbing)
if(NOT EXPLORE_SANITIZE)
  set_source_files_properties(commands.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()

# Loading the C++ runtime would take a good part of a run of a few milliseconds.
include(CheckLinkerFlag)
check_linker_flag(CXX "-Werror;-static-libstdc++;-static-libgcc" EXPLORE_HAS_STATIC_RUNTIME)
if(EXPLORE_HAS_STATIC_RUNTIME AND NOT EXPLORE_SANITIZE)
  target_link_options(explore_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
