# A user's project. use.cmake copies it out of the checkout and builds it.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

if(ROUTE STREQUAL installed)
  find_package(explore 1.0 REQUIRED COMPONENTS json onnx glpk)
elseif(ROUTE STREQUAL git)
  include(FetchContent)
  FetchContent_Declare(explore GIT_REPOSITORY file://${EXPLORE_COPY} GIT_TAG HEAD)
  FetchContent_MakeAvailable(explore)
else()
  add_subdirectory(${EXPLORE_COPY} explore)
endif()

add_executable(quickstart quickstart.cpp)
target_link_libraries(quickstart PRIVATE explore::explore)

# Two translation units that hold every header: a definition that lacks `inline` fails to link.
file(GLOB_RECURSE headers RELATIVE ${EXPLORE_COPY}/include ${EXPLORE_COPY}/include/*.hpp)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE ${CMAKE_BINARY_DIR}/first.cpp ${headers} "int main() { return 0; }\n")
file(WRITE ${CMAKE_BINARY_DIR}/second.cpp ${headers} "")
add_executable(two_units ${CMAKE_BINARY_DIR}/first.cpp ${CMAKE_BINARY_DIR}/second.cpp)
target_link_libraries(two_units PRIVATE explore::json explore::onnx explore::glpk
  $<TARGET_NAME_IF_EXISTS:explore::openmp>)
