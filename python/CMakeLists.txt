find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind 2.4 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The optimised objects come first, as in explore_executable.
add_library(explore_bindings OBJECT bindings/module.cpp)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS)
get_target_property(nanobind_runtime _core LINK_LIBRARIES)
target_link_libraries(explore_bindings PRIVATE explore_compiled ${nanobind_runtime} Threads::Threads)
target_compile_definitions(explore_bindings PRIVATE EXPLORE_PACKAGE_VERSION="${PROJECT_VERSION}")
target_compile_options(explore_bindings PRIVATE ${EXPLORE_QUICK_FLAGS})
target_link_libraries(_core PRIVATE explore_compiled explore_bindings Threads::Threads)

install(TARGETS _core LIBRARY DESTINATION explore)
install(TARGETS explore_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
