explore_skip_without("the compiled library" explore::json explore::onnx)

# The library for `double`, compiled once for everything that this project builds. Eigen's memory layout
# depends on the processor, so whatever links it is tuned alike.
add_library(explore_compiled OBJECT
  geometries.cpp bounded.cpp measures.cpp properties.cpp readers.cpp studies.cpp audits.cpp
  views.cpp pictures.cpp page.cpp)
target_link_libraries(explore_compiled PUBLIC explore_own explore_tuned)
target_compile_definitions(explore_compiled PUBLIC EXPLORE_COMPILED)
set_source_files_properties(readers.cpp studies.cpp audits.cpp pictures.cpp
  PROPERTIES COMPILE_OPTIONS "${EXPLORE_QUICK_FLAGS}")
if(EXPLORE_SANITIZE)
  target_compile_options(explore_compiled PRIVATE -UNDEBUG)
else()
  set_source_files_properties(bounded.cpp measures.cpp properties.cpp views.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()

# explore_executable(NAME SOURCE...) links it. The sources become the object library NAME_objects, which takes the
# options: of an inline function's copies the linker keeps the first, so the optimised ones must come before them.
function(explore_executable name)
  add_library(${name}_objects OBJECT ${ARGN})
  target_link_libraries(${name}_objects PUBLIC explore_compiled)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE explore_compiled ${name}_objects)
endfunction()
