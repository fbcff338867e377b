# cmake -DHEADER=explore/... -DINCLUDE_DIR=... -DHUBS=A,B -DHUB_DIR=... -P alone.cmake -- COMPILER FLAGS...
#
# Compiles a source that includes HEADER and nothing else. The first of HUBS that HEADER itself includes, directly
# or not, is read precompiled from HUB_DIR. So HEADER sees nothing that it would not see anyway.
#
# The .ipp files take most of the time to parse, and are left out. They stay in where one of them includes HEADER
# in turn, as its own does: only then can they depend on which header came first.
cmake_minimum_required(VERSION 3.21)

set(included ${HEADER})
set(unread ${HEADER})
while(unread)
  list(POP_FRONT unread file)
  file(STRINGS ${INCLUDE_DIR}/${file} lines REGEX "^#include \"explore/")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "explore/[^\"]+" name "${line}")
    if(name STREQUAL HEADER)
      set(is_included_back TRUE)
    elseif(NOT name IN_LIST included)
      list(APPEND included ${name})
      list(APPEND unread ${name})
    endif()
  endforeach()
endwhile()

set(first_argument 8)
math(EXPR last_argument "${CMAKE_ARGC} - 1")
foreach(i RANGE ${first_argument} ${last_argument})
  list(APPEND compile "${CMAKE_ARGV${i}}")
endforeach()

if(NOT is_included_back)
  list(APPEND compile -DEXPLORE_COMPILED)
  string(REPLACE "," ";" HUBS ${HUBS})
  foreach(hub IN LISTS HUBS)
    if("explore/${hub}" IN_LIST included)
      list(APPEND compile -include ${HUB_DIR}/${hub})
      break()
    endif()
  endforeach()
endif()
execute_process(COMMAND ${compile} -include ${HEADER} ${HUB_DIR}/empty.cpp COMMAND_ERROR_IS_FATAL ANY)
