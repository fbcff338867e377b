find_package(CLI11 2.1 QUIET)
explore_skip_without("the program" CLI11::CLI11 explore_libcsv explore_libcrypto explore_compiled)

explore_executable(explore_cli arguments.cpp audit.cpp audit_inputs.cpp commands.cpp csv_header.cpp csv_table.cpp
  inputs.cpp main.cpp pictures.cpp printer.cpp records.cpp request.cpp server.cpp)
set_target_properties(explore_cli PROPERTIES OUTPUT_NAME explore)
target_link_libraries(explore_cli_objects PUBLIC explore_libcsv explore_libcrypto CLI11::CLI11)
target_compile_definitions(explore_cli_objects PRIVATE
  EXPLORE_PROGRAM_VERSION="${PROJECT_VERSION}" EXPLORE_PROGRAM_HAS_GLPK=$<TARGET_EXISTS:explore::glpk>
  EXPLORE_PROGRAM_HAS_SERVER=$<TARGET_EXISTS:explore_libevent>)
if(TARGET explore_libevent)
  target_link_libraries(explore_cli_objects PUBLIC explore_libevent)
else()
  message(WARNING "Leaving out `explore serve`, since libevent was not found. docs/install.md lists the packages.")
endif()
target_compile_options(explore_cli_objects PRIVATE ${EXPLORE_QUICK_FLAGS})
# As one source, so that the library's headers are parsed once.
set_target_properties(explore_cli_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Loading the C++ runtime would take a good part of a run of a few milliseconds.
include(CheckLinkerFlag)
check_linker_flag(CXX "-Werror;-static-libstdc++;-static-libgcc" EXPLORE_HAS_STATIC_RUNTIME)
if(EXPLORE_HAS_STATIC_RUNTIME AND NOT EXPLORE_SANITIZE)
  target_link_options(explore_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
