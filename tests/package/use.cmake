# Builds the downstream project beside this file as a user would, by the ROUTE installed, git or subdirectory.
cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SCRATCH} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/CMakeLists.txt ${SOURCE_DIR}/examples/quickstart.cpp DESTINATION ${SCRATCH}/user)
file(COPY ${SOURCE_DIR}/CMakeLists.txt ${SOURCE_DIR}/LICENSE ${SOURCE_DIR}/cmake ${SOURCE_DIR}/include
  DESTINATION ${SCRATCH}/explore)
file(COPY ${SOURCE_DIR}/examples/models DESTINATION ${SCRATCH}/explore/examples)

if(ROUTE STREQUAL installed)
  run(${CMAKE_COMMAND} -S explore -B explore-build -DCMAKE_CXX_COMPILER=${COMPILER}
    -DEXPLORE_BUILD_PROGRAM=OFF -DEXPLORE_BUILD_TESTS=OFF)
  run(${CMAKE_COMMAND} --install explore-build --prefix prefix)
  file(REMOVE_RECURSE ${SCRATCH}/explore ${SCRATCH}/explore-build)
elseif(ROUTE STREQUAL git)
  # A repository of its own, so that the test sees uncommitted work and also runs from a source archive.
  run(git -C explore init --quiet)
  run(git -C explore add .)
  run(git -C explore -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false
    commit --quiet -m Snapshot)
endif()

run(${CMAKE_COMMAND} -S user -B build -DCMAKE_CXX_COMPILER=${COMPILER} -DROUTE=${ROUTE}
  -DCMAKE_PREFIX_PATH=${SCRATCH}/prefix -DEXPLORE_COPY=${SCRATCH}/explore -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
file(READ ${SCRATCH}/build/compile_commands.json commands)
if(commands MATCHES " -(W|O|march|DEIGEN)[^ ]*")
  message(FATAL_ERROR "The flag${CMAKE_MATCH_0} reached the user's build.")
endif()

if(ROUTE STREQUAL subdirectory)
  run(${CMAKE_COMMAND} --build build --target two_units)
  run(build/two_units)
else()
  run(${CMAKE_COMMAND} --build build --target quickstart)
  run(build/quickstart)
endif()
