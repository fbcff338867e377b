# Most of a source's compile time goes to Eigen and to templates that its neighbours need too.
#
# explore_join(OUTPUT SOURCE...) writes one source that holds them all: first their includes, then each in a
# namespace of its own, so that their names never clash. A source must not open a namespace of a header.
function(explore_join output)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(STRINGS ${source} lines REGEX "^#include")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "<(explore/.+)>" "\"\\1\"" line "${line}")
      if(line MATCHES "\"(.+)\"")
        if(EXISTS ${folder}/${CMAKE_MATCH_1})
          set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
        endif()
      endif()
      list(APPEND includes "${line}\n")
    endforeach()
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    # A fuzzer's entry point has C linkage, which a namespace does not hide.
    string(APPEND bodies "#define LLVMFuzzerTestOneInput ${name}_entry\n"
      "namespace ${name} {\n#include \"${source}\"\n}\n#undef LLVMFuzzerTestOneInput\n")
  endforeach()
  list(REMOVE_DUPLICATES includes)
  list(JOIN includes "" includes)
  file(CONFIGURE OUTPUT ${output} CONTENT "${includes}${bodies}" @ONLY)
endfunction()
