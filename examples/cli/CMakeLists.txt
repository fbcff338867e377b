find_package(CLI11 2.1 QUIET)
explore_skip_without("the program" CLI11::CLI11 explore_libcsv explore::json explore::onnx)

# Of an inline function's copies the linker keeps the first, so the files that compute come first.
set(computing engines.cpp commands.cpp)
set(plumbing arguments.cpp inputs.cpp main.cpp model_files.cpp output.cpp table.cpp)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
  return()
endif()
set_source_files_properties(${plumbing} PROPERTIES COMPILE_OPTIONS "${EXPLORE_QUICK_FLAGS}")

add_executable(explore_cli ${computing} ${plumbing})
set_target_properties(explore_cli PROPERTIES OUTPUT_NAME explore)
target_link_libraries(explore_cli PRIVATE explore_own explore_tuned explore_libcsv CLI11::CLI11)
target_compile_definitions(explore_cli PRIVATE
  EXPLORE_PROGRAM_VERSION="${PROJECT_VERSION}" EXPLORE_PROGRAM_HAS_GLPK=$<TARGET_EXISTS:explore::glpk>)
