# Settings and checks for the Python wheel, which must run on other machines and may be given to anyone.

set(EXPLORE_BUILD_PROGRAM ON)
set(EXPLORE_BUILD_TESTS OFF)
set(EXPLORE_INSTALL OFF)
set(EXPLORE_NATIVE OFF)
set(GLPK_LIBRARY OFF) # It is under the GPL.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_package(Eigen3 QUIET NO_MODULE)
find_package(nlohmann_json 3.10 QUIET)
find_package(CLI11 2.1 QUIET)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp)
find_path(CRYPTO_INCLUDE_DIR openssl/sha.h)
find_path(EVENT_INCLUDE_DIR event2/http.h)
# Static where there is one, since few machines have libcsv.
find_library(CSV_LIBRARY NAMES ${CMAKE_STATIC_LIBRARY_PREFIX}csv${CMAKE_STATIC_LIBRARY_SUFFIX} csv)

# Elsewhere a part whose dependency is missing is left out. A wheel without it would be of no use.
set(lacking_names)
set(lacking_packages)
macro(explore_wheel_needs found name debian_package)
  if(NOT ${found})
    list(APPEND lacking_names "${name}")
    list(APPEND lacking_packages ${debian_package})
  endif()
endmacro()
explore_wheel_needs(Eigen3_FOUND "Eigen 3.4" libeigen3-dev)
explore_wheel_needs(nlohmann_json_FOUND "nlohmann/json 3.10" nlohmann-json3-dev)
explore_wheel_needs(PROTOZERO_INCLUDE_DIR protozero libprotozero-dev)
explore_wheel_needs(CLI11_FOUND "CLI11 2.1" libcli11-dev)
explore_wheel_needs(CSV_LIBRARY libcsv libcsv-dev)
explore_wheel_needs(CRYPTO_INCLUDE_DIR OpenSSL libssl-dev)
explore_wheel_needs(EVENT_INCLUDE_DIR libevent libevent-dev)
if(lacking_names)
  list(JOIN lacking_names ", " lacking_names)
  list(JOIN lacking_packages " " lacking_packages)
  message(FATAL_ERROR "To build explore, this machine lacks: ${lacking_names}. On Debian or Ubuntu, run\n"
    "  sudo apt-get install ${lacking_packages}\n"
    "Elsewhere, install them and name their prefix in CMAKE_PREFIX_PATH. Then run pip again.")
endif()
