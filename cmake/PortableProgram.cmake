# Run by cpack in a build that is tuned for its own processor. A package must run on others, so this builds the
# program again without the tuning and puts that one in the package.

message(STATUS "Building the program again with EXPLORE_NATIVE=OFF, for the package")
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_COMMAND} -S ${CPACK_EXPLORE_SOURCE_DIR} -B ${CPACK_EXPLORE_PORTABLE_DIR}
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=${CPACK_EXPLORE_COMPILER}
    "-DCMAKE_PREFIX_PATH=${CPACK_EXPLORE_PREFIX_PATH}" -DCMAKE_EXE_LINKER_FLAGS=-s
    -DEXPLORE_NATIVE=OFF -DEXPLORE_BUILD_TESTS=OFF)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_COMMAND} --build ${CPACK_EXPLORE_PORTABLE_DIR} --target explore_cli)
file(COPY_FILE ${CPACK_EXPLORE_PORTABLE_DIR}/bin/explore
  ${CPACK_TEMPORARY_DIRECTORY}/${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_EXPLORE_BINDIR}/explore)
