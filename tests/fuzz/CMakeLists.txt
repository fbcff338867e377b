if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "The fuzzers need Clang. Use scripts/fuzz, or set CMAKE_CXX_COMPILER.")
endif()
explore_skip_without("the fuzzers" explore_libcsv explore::json explore::onnx)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE explore_own)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(fuzz_${name} PRIVATE
    -O1 -gline-tables-only -UNDEBUG -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer,address,undefined)
endforeach()

if(TARGET fuzz_table)
  set(program ${PROJECT_SOURCE_DIR}/cli)
  target_sources(fuzz_table PRIVATE
    ${program}/csv_header.cpp ${program}/csv_table.cpp ${program}/records.cpp)
  target_include_directories(fuzz_table PRIVATE ${program})
  target_link_libraries(fuzz_table PRIVATE explore_libcsv)
endif()
