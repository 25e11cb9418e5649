beset_require(benchmark benchmark::benchmark https://github.com/google/benchmark v1.9.4)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(beset_bench ${sources})
target_link_libraries(beset_bench PRIVATE beset_program beset_command_lib benchmark::benchmark)
target_compile_definitions(beset_bench PRIVATE BESET_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BESET_COMPILER="${CMAKE_CXX_COMPILER}")

# The baseline's optimisation level is part of the targets, so it does not follow the build type.
add_executable(baseline_fights fights/baseline_fights.cpp)
target_compile_options(baseline_fights PRIVATE -O2)

add_dependencies(beset_bench beset_command baseline_fights)
target_compile_definitions(beset_bench PRIVATE BESET_COMMAND="$<TARGET_FILE:beset_command>"
                                               BESET_BASELINE_FIGHTS="$<TARGET_FILE:baseline_fights>")

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(libtcod QUIET IMPORTED_TARGET libtcod)
endif()
if(TARGET PkgConfig::libtcod)
    target_link_libraries(beset_bench PRIVATE PkgConfig::libtcod)
    target_compile_definitions(beset_bench PRIVATE BESET_HAS_LIBTCOD)
endif()
