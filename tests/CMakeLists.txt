beset_require(Catch2 Catch2::Catch2 https://github.com/catchorg/Catch2 v3.8.1)

add_library(beset_test_settings INTERFACE)
target_include_directories(beset_test_settings INTERFACE .)
target_link_libraries(beset_test_settings INTERFACE beset_program Catch2::Catch2)
# CATCH_CONFIG_FAST_COMPILE omits the try block of each assertion: an unexpected exception ends its test case.
target_compile_definitions(beset_test_settings INTERFACE BESET_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                         CATCH_CONFIG_FAST_COMPILE)
# Both versions may be on the include path, so the one that is linked decides. Only version 2 is header-only.
get_target_property(catch_type Catch2::Catch2 TYPE)
if(catch_type STREQUAL "INTERFACE_LIBRARY")
    target_compile_definitions(beset_test_settings INTERFACE BESET_CATCH2_V2)
endif()

# In version 2, main.cpp compiles all of Catch2, so a prebuilt library is preferred if it has the same standard library.
add_library(beset_catch_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(beset_catch_main PRIVATE beset_test_settings)
add_library(beset_test_main INTERFACE)
if(TARGET Catch2::Catch2WithMain AND NOT BESET_FMT_INLINE)
    target_link_libraries(beset_test_main INTERFACE Catch2::Catch2WithMain beset_test_settings)
else()
    target_link_libraries(beset_test_main INTERFACE beset_catch_main beset_test_settings)
endif()

# Compiles `target` as one translation unit, so that the rulesets and the engine are instantiated once. The macro
# BESET_TEST_FILE differs in each source: a namespace of that name keeps its names and using-directives local.
function(enable_unity_build target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                               UNITY_BUILD_UNIQUE_ID BESET_TEST_FILE)
endfunction()

# Adds the target `name`, which checks the remaining arguments as sources and generates no code.
function(add_syntax_check name)
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
    target_link_libraries(${name} PRIVATE beset_test_settings beset_command_settings)
    target_compile_definitions(${name} PRIVATE BESET_COMPILED)
    target_compile_options(${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/Zs,-fsyntax-only>)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Lets a standalone program join a unity build: generates a source that includes `program` in the namespace
# BESET_TEST_FILE, followed by the code `epilogue`, and appends its path to the list `list_name`.
function(append_program_wrapper list_name program epilogue)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${program})
    file(STRINGS ${program} includes REGEX "^#include ")
    list(JOIN includes "\n" includes)
    file(RELATIVE_PATH relative_path ${PROJECT_SOURCE_DIR} ${program})
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${list_name}/${relative_path})
    file(CONFIGURE OUTPUT ${wrapper} @ONLY CONTENT [[
#include "test.hpp"
@includes@
namespace BESET_TEST_FILE {
#include "@program@"
@epilogue@
}
]])
    set(${list_name} ${${list_name}} ${wrapper} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(main\\.cpp|(compile_fail|consumers|fuzz|threads)/)")
get_target_property(command_definitions beset_command_settings INTERFACE_COMPILE_DEFINITIONS)
if(NOT "BESET_HAS_LIBEDIT" IN_LIST command_definitions)
    list(FILTER test_sources EXCLUDE REGEX "/line_history_test\\.cpp$")
endif()
file(GLOB example_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*_test.cpp)
file(GLOB example_programs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp)
list(REMOVE_ITEM example_programs ${example_tests})

# For work on one layer, the target test_DIRECTORY compiles only that directory, with no unity build.
set(directories_without_command base dice rules testing examples)
foreach(source IN LISTS test_sources example_tests)
    file(RELATIVE_PATH relative_path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REGEX MATCH "[^/.]+" directory ${relative_path})
    if(NOT TARGET test_${directory})
        add_executable(test_${directory} EXCLUDE_FROM_ALL)
        target_link_libraries(test_${directory} PRIVATE beset_test_main)
        if(NOT directory IN_LIST directories_without_command)
            target_link_libraries(test_${directory} PRIVATE beset_command_lib)
        endif()
        set_target_properties(test_${directory} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    target_sources(test_${directory} PRIVATE ${source})
    file(STRINGS ${source} first_test_case REGEX "TEST_CASE|SCENARIO" LIMIT_COUNT 1)
    if(first_test_case)
        get_filename_component(name ${source} NAME_WE)
        add_test(NAME ${directory}/${name} COMMAND beset_tests --filenames-as-tags "[#${name}]")
    endif()
endforeach()

# The whole suite, which also calls the main() of each example and of each program in the manual.
set(example_sources "")
foreach(source IN LISTS example_tests)
    append_program_wrapper(example_sources ${source} "")
endforeach()
foreach(source IN LISTS example_programs)
    get_filename_component(name ${source} NAME_WE)
    append_program_wrapper(example_sources ${source}
                           "TEST_CASE(\"The example ${name} succeeds\", \"[examples]\") { CHECK(main() == 0); }")
    add_test(NAME examples/${name} COMMAND beset_tests "The example ${name} succeeds"
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
add_subdirectory(manual)
set(suite_sources ${test_sources} ${example_sources} ${manual_sources})
add_executable(beset_tests ${suite_sources})
target_link_libraries(beset_tests PRIVATE beset_test_main beset_command_lib)
target_compile_definitions(beset_tests PRIVATE BESET_COMPILED)
enable_unity_build(beset_tests)

if(TARGET beset_command)
    file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cases/*.beset)
    foreach(script IN LISTS scripts)
        add_test(NAME ${script} COMMAND beset_command run ${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    endforeach()
    if(UNIX)
        add_test(NAME command/process_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command/process_test.sh
                                                   $<TARGET_FILE:beset_command>)
    endif()
endif()

add_subdirectory(compile_fail)

# The longest tests start first. They repeat code that shorter tests also run, so under AddressSanitizer they omit the
# detection of stack use after return, which takes a third of the running time.
foreach(name json/random_rules_test testing/conformance_test odds/hit_outcome_cache_test cases/odds.beset
             text/word_context_test odds/agreement_test odds/distribution_test)
    if(TEST ${name})
        set_tests_properties(${name} PROPERTIES COST 10 ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=0)
    endif()
endforeach()
# Its million fights take two minutes under the sanitizers, and reach no code that shorter simulations do not.
if(TEST cases/odds.beset AND CMAKE_CXX_FLAGS_DEBUG MATCHES -fsanitize)
    set_tests_properties(cases/odds.beset PROPERTIES DISABLED ON)
endif()

# The suite cannot detect a missing include in a program, so this target compiles each program alone.
add_syntax_check(check_example_programs ${example_programs})
add_custom_target(check_programs)
add_dependencies(check_programs check_example_programs check_manual_programs)

# For another toolchain: check_toolchain compiles the command and the suite, and links a subset of the tests.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cpp
                                                    ${PROJECT_SOURCE_DIR}/apps/beset/*.cpp)
add_syntax_check(check_command ${command_sources})
enable_unity_build(check_command)
add_syntax_check(check_suite ${suite_sources})
enable_unity_build(check_suite)

set(sample_sources ${test_sources})
list(FILTER sample_sources INCLUDE REGEX "/tests/(base/|dice/|rules/|testing/catch2_test)[^/]*$")
add_executable(beset_sample_tests EXCLUDE_FROM_ALL ${sample_sources} ${example_sources})
target_link_libraries(beset_sample_tests PRIVATE beset_test_main)
set_target_properties(beset_sample_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
enable_unity_build(beset_sample_tests)
add_custom_target(check_toolchain)
add_dependencies(check_toolchain check_command check_suite beset_sample_tests)

# The linter analyses every header of a translation unit again, so its input is only two, besides main.cpp. One is the
# command with the engine. The other is the suite, every header, the benchmark and the remaining programs.
set_target_properties(check_command PROPERTIES EXPORT_COMPILE_COMMANDS ON)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
file(GLOB lint_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bench/*.cpp)
file(GLOB programs CONFIGURE_DEPENDS consumers/*.cpp fuzz/*.cpp threads/*.cpp ${PROJECT_SOURCE_DIR}/bench/fights/*.cpp)
foreach(source IN LISTS programs)
    append_program_wrapper(lint_sources ${source} "")
endforeach()
add_syntax_check(check_all_tests ${suite_sources} ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp ${lint_sources})
target_include_directories(check_all_tests PRIVATE fuzz)
target_compile_definitions(check_all_tests PRIVATE BESET_COMPILER="c++" BESET_COMMAND="beset"
                                                   BESET_BASELINE_FIGHTS="baseline_fights")
set_target_properties(check_all_tests PROPERTIES EXPORT_COMPILE_COMMANDS ON)
enable_unity_build(check_all_tests)
