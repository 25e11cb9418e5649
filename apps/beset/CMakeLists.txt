beset_require(CLI11 CLI11::CLI11 https://github.com/CLIUtils/CLI11 v2.5.0)

add_library(beset_command_settings INTERFACE)
target_link_libraries(beset_command_settings INTERFACE beset_program CLI11::CLI11)
target_include_directories(beset_command_settings INTERFACE .)
set(command_definitions BESET_VERSION="${PROJECT_VERSION}")

find_path(BESET_LIBEDIT_INCLUDE histedit.h)
find_library(BESET_LIBEDIT edit)
if(BESET_LIBEDIT AND BESET_LIBEDIT_INCLUDE)
    target_link_libraries(beset_command_settings INTERFACE ${BESET_LIBEDIT})
    target_include_directories(beset_command_settings SYSTEM INTERFACE ${BESET_LIBEDIT_INCLUDE})
    list(APPEND command_definitions BESET_HAS_LIBEDIT)
endif()
target_compile_definitions(beset_command_settings INTERFACE ${command_definitions})

# The suite is the longest compilation, so Ninja keeps a core free to start it at once.
if(BESET_TESTS)
    cmake_host_system_information(RESULT pool_size QUERY NUMBER_OF_LOGICAL_CORES)
    if(pool_size GREATER 1)
        math(EXPR pool_size "${pool_size} - 1")
    endif()
    set_property(GLOBAL APPEND PROPERTY JOB_POOLS beset_command=${pool_size})
endif()

# Adds the object library beset_command_`name`. A unity build makes it one translation unit, so that its headers are
# parsed and their code compiled once. RELEASE_OPTIONS are for g++ and clang.
function(add_command_objects name)
    cmake_parse_arguments(PARSE_ARGV 1 argument "" "" "SOURCES;RELEASE_OPTIONS")
    set(target beset_command_${name})
    add_library(${target} OBJECT ${argument_SOURCES})
    target_link_libraries(${target} PRIVATE beset_command_settings)
    target_compile_definitions(${target} PRIVATE BESET_COMPILED)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${BESET_COMMAND_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    if(BESET_TESTS)
        set_target_properties(${target} PROPERTIES JOB_POOL_COMPILE beset_command)
    endif()
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE "$<$<CONFIG:Release>:${argument_RELEASE_OPTIONS}>")
    endif()
endfunction()

file(GLOB_RECURSE frontend_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER frontend_sources EXCLUDE REGEX "/beset/(main|odds_backends)\\.cpp$")
file(GLOB engine_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/engine/*.cpp)
# The suite links these objects in place of beset::compiled, so it needs the rest of that library's sources too.
if(BESET_TESTS)
    file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp)
endif()

# Only the engine, the simulator and the exact solver gain enough from -O2 to pay for it. The library throws nothing,
# and the cleanup code for exceptions is slow to optimise. main.cpp is CLI11, which runs once.
add_command_objects(frontend SOURCES ${frontend_sources} RELEASE_OPTIONS -fno-exceptions -O1)
add_command_objects(engine SOURCES ${engine_sources} odds_backends.cpp RELEASE_OPTIONS -fno-exceptions)
add_command_objects(main SOURCES main.cpp RELEASE_OPTIONS -O0)

# The linker keeps the first copy of an inline function, so the objects go from the most optimised to the least.
set(library_objects $<TARGET_OBJECTS:beset_command_engine> $<TARGET_OBJECTS:beset_command_frontend>)

add_executable(beset_command ${library_objects} $<TARGET_OBJECTS:beset_command_main>)
set_target_properties(beset_command PROPERTIES OUTPUT_NAME beset)
target_link_libraries(beset_command PRIVATE beset_command_settings)

# All but main, for the tests and the benchmark.
add_library(beset_command_lib INTERFACE)
target_link_libraries(beset_command_lib INTERFACE beset_command_engine beset_command_frontend ${library_objects}
                                                  beset_command_settings)
