find_package(CLI11 2.1 QUIET)
explore_skip_without("the program" CLI11::CLI11 explore_libcsv explore::json explore::onnx)

# Of an inline function's copies the linker keeps the first, so the files that compute come first.
set(computing engines.cpp commands.cpp)
set(plumbing model_files.cpp arguments.cpp columns.cpp inputs.cpp job.cpp main.cpp pictures.cpp records.cpp
  table.cpp text.cpp)
set_source_files_properties(${plumbing} PROPERTIES COMPILE_OPTIONS "${EXPLORE_QUICK_FLAGS}")
if(NOT EXPLORE_SANITIZE)
  set_source_files_properties(commands.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()

add_executable(explore_cli ${computing} ${plumbing})
set_target_properties(explore_cli PROPERTIES OUTPUT_NAME explore)
target_link_libraries(explore_cli PRIVATE explore_own explore_tuned explore_libcsv CLI11::CLI11)
target_include_directories(explore_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(explore_cli PRIVATE
  EXPLORE_PROGRAM_VERSION="${PROJECT_VERSION}" EXPLORE_PROGRAM_HAS_GLPK=$<TARGET_EXISTS:explore::glpk>)

# Loading the C++ runtime would take a good part of a run of a few milliseconds.
include(CheckLinkerFlag)
check_linker_flag(CXX "-Werror;-static-libstdc++;-static-libgcc" EXPLORE_HAS_STATIC_RUNTIME)
if(EXPLORE_HAS_STATIC_RUNTIME AND NOT EXPLORE_SANITIZE)
  target_link_options(explore_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
